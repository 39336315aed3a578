// What the Stop hook does at the two ends of an agent's turn, which runs from a prompt to the agent's last word.
import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Declaration } from "../../core/declaration.ts";
import { known } from "../../core/fact.ts";
import { jsonIn } from "../../core/json.ts";
import { sha256 } from "../../core/sha256.ts";
import type { ProofVerdict } from "../../proof/verdict.ts";
import { disk } from "../../system/file-view.ts";
import { writeWhole } from "../../system/files.ts";
import { git, isAncestor } from "../../system/git.ts";
import { readText } from "../../system/text-file.ts";
import { ageOf, DAY_MS } from "../../system/time.ts";
import type { Project } from "../project.ts";
import { baseOf } from "./base.ts";
import { type CheckoutState, lastProofOf, stateOf } from "./last-proof.ts";

const MOST_RETURNS = 3;
const KEPT_MS = 7 * DAY_MS;

interface Turn {
  /** As the agent found it. Undefined when the turn's start was not seen. */
  readonly found?: CheckoutState;
  readonly isOver: boolean;
  /** The checkout at each time that the agent was sent back to work. */
  readonly returns: readonly CheckoutState[];
}

export type Stop =
  { readonly is: "unchanged" } | { readonly is: "let go" | "sent back"; readonly verdict: ProofVerdict };

const fileOf = ({ root, state }: Project, session: string) =>
  join(state, "turns", `${sha256(JSON.stringify([root, session]))}.json`);
const read = (file: string) => jsonIn(known(readText(file)) ?? "") as Turn | undefined;
const write = (file: string, turn: Turn) => writeWhole(file, JSON.stringify(turn));

export async function startTurn(project: Project, session: string): Promise<void> {
  const file = fileOf(project, session);
  // A prompt that interrupts the agent, or that the host makes of our findings, neither excuses its work so far nor
  // renews its allowance.
  if (read(file)?.isOver === false) return;
  write(file, { found: await stateOf(project), isOver: false, returns: [] });
  removeOld(dirname(file));
}

/** Rejects when `prove` does, or when a return cannot be counted. */
export async function stopTurn(
  project: Project,
  session: string,
  prove: (base: string, declaration: Declaration | undefined) => Promise<ProofVerdict>,
): Promise<Stop> {
  const file = fileOf(project, session);
  const turn = read(file) ?? { isOver: false, returns: [] };
  const now = await stateOf(project);
  // First, so that a proof which fails or is cut short is not tried again at every later answer.
  write(file, { found: now, isOver: true, returns: [] });
  if (turn.found?.files === now.files) return { is: "unchanged" };

  const base = await baseOfTurn(project.root, turn);
  const last = lastProofOf(project, now.files);
  // A refusal can be mended in the commits alone, by a trailer or by taking a secret out of them.
  const stands =
    last?.verdict?.base === base && (last.verdict.result !== "refused" || last.commit === now.commit);
  const verdict = (stands && last?.verdict) || (await prove(base, last?.declaration));
  // An agent that was told and changed nothing has something to say to its user.
  const wasTold = turn.returns.some(({ files, commit }) => files === now.files && commit === now.commit);
  if (verdict.result !== "refused" || wasTold || turn.returns.length >= MOST_RETURNS)
    return { is: "let go", verdict };
  write(file, { ...turn, isOver: false, returns: [...turn.returns, now] });
  return { is: "sent back", verdict };
}

/** A commit on the main branch moves the usual base past itself. What a remote has, the agent may only have pulled. */
async function baseOfTurn(root: string, { found }: Turn): Promise<string> {
  const usual = await baseOf(root, undefined);
  if (!found?.commit || !(await isAncestor(root, found.commit, usual))) return usual;
  const own = await git(root, [
    "rev-list",
    "--first-parent",
    "--count",
    usual,
    "--not",
    found.commit,
    "--remotes",
  ]);
  return git(root, ["rev-parse", `${usual}~${own}`]);
}

function removeOld(folder: string): void {
  for (const name of disk.list(folder).keys())
    if (ageOf(join(folder, name)) > KEPT_MS) rmSync(join(folder, name), { force: true });
}
