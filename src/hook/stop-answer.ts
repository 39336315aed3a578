import { join } from "node:path";
import { PROOF_TIMEOUT_SECONDS } from "../agents/launcher.ts";
import { repositoryAround } from "../app/guard/repositories.ts";
import { findProject } from "../app/project.ts";
import { type Stop, startTurn, stopTurn } from "../app/prove/turns.ts";
import { withExcerpt } from "../cli/excerpt.ts";
import type { Declaration } from "../core/declaration.ts";
import type { HookAnswer } from "../core/host.ts";
import { type Fields, fieldsOf, jsonIn, textAt } from "../core/json.ts";
import { Problem } from "../core/problem.ts";
import { duration, printable, renderFindings } from "../core/render.ts";
import { abridged } from "../core/text.ts";
import { blocks, type Finding, type Verdict } from "../core/verdict.ts";
import type { ProofVerdict } from "../proof/verdict.ts";
import { supervise } from "../system/process.ts";

const DEADLINE_SECONDS = PROOF_TIMEOUT_SECONDS - 60;
/** Hosts cut a longer answer short, or put it in a file. */
const MOST_CHARACTERS = 8000;
const ALLOW: HookAnswer = { is: "allow" };

const shown = (findings: readonly Finding[]) =>
  abridged(renderFindings(findings.map(withExcerpt)), MOST_CHARACTERS);

/** `moment` is the one that the entry names, after `--prove`. Never rejects. */
export async function answerTurn(
  event: Fields,
  moment: string | undefined,
  installed: string,
): Promise<HookAnswer> {
  try {
    // The agent's shell may have left the project. The hook itself starts in it.
    const project = await findProject(repositoryAround(textAt(event, "cwd"))?.root ?? process.cwd());
    const session = textAt(event, "session_id");
    if (moment === "stop")
      return answerTo(
        await stopTurn(project, session, (base, said) => prove(installed, project.root, base, said)),
      );
    await startTurn(project, session);
    return ALLOW;
  } catch (error) {
    if (moment !== "stop") return ALLOW;
    const why = error instanceof Problem ? shown(error.findings) : printable(String(error));
    return { is: "notice", text: `Routelock's proof could not run, so this work is not proved.\n${why}` };
  }
}

const NOTICES = {
  proved: "Routelock proved this work.",
  undecided: "Routelock could not prove all of this work. What is marked ? is for you to decide.",
  refused: "The agent has stopped, but its work is not proved.",
};

function answerTo(stop: Stop): HookAnswer {
  if (stop.is === "unchanged") return ALLOW;
  const { result, findings, base } = stop.verdict;
  if (stop.is === "let go")
    return findings.every(({ status }) => status === "skip")
      ? ALLOW
      : { is: "notice", text: `${NOTICES[result]}\n${shown(findings)}` };
  const reason = [
    "NOT PROVED [prove]: Routelock ran the tests on all that this checkout changes. Mend what is marked ✗.",
    shown(findings.filter(blocks)),
    `What is marked ? is for the owner. \`routelock prove --base ${base.slice(0, 10)}\` shows where you stand. Do not weaken a test, or write one only to pass this. If a finding is not about your work, or you need the owner, say so and stop.`,
  ].join("\n");
  return { is: "go on", reason };
}

/** In a child, since the hook's bundles hold neither the parsers nor the sandbox. */
async function prove(
  installed: string,
  root: string,
  base: string,
  declaration: Declaration | undefined,
): Promise<ProofVerdict> {
  const flags = declaration
    ? [declaration.is === "refactor" ? "--refactor" : `--untestable=${declaration.reason}`]
    : [];
  const said = { stdout: "", stderr: "" };
  const signal = AbortSignal.timeout(DEADLINE_SECONDS * 1000);
  await supervise(
    [process.execPath, join(installed, "cli.js"), "prove", "--json", "--base", base, ...flags],
    {
      cwd: root,
      // An agent that works in a CI job has not finished it, so this is not the job's summary.
      env: { ...process.env, GITHUB_ACTIONS: undefined },
      signal,
      onLine(line, stream) {
        said[stream] += `${line}\n`;
      },
    },
  );
  if (signal.aborted) throw new Error(`It gave no verdict in ${duration(DEADLINE_SECONDS)}.`);
  const report = jsonIn(said.stdout) as (Verdict & { data: Omit<ProofVerdict, keyof Verdict> }) | undefined;
  if (!report) throw new Error(abridged(said.stderr.trim(), MOST_CHARACTERS));
  if (!fieldsOf(report.data).result) throw new Problem(report.findings);
  return { ...report.data, open: report.open, findings: report.findings };
}
