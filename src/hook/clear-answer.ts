import { setTimeout } from "node:timers/promises";
import { CLEAR_TIMEOUT_SECONDS } from "../agents/launcher.ts";
import { clearGate } from "../app/clear/clear.ts";
import { nearestPlanning } from "../app/clear/project.ts";
import { repositoryAround } from "../app/guard/repositories.ts";
import { renderClear, verdictLine } from "../clear/render.ts";
import type { ClearTrigger, HookAnswer, HookEvent } from "../core/host.ts";
import type { Problem } from "../core/problem.ts";
import { printable, renderFindings } from "../core/render.ts";
import { blocks, type Verdict } from "../core/verdict.ts";
import { gitFolderAround } from "../system/git-folder.ts";
import { realPath } from "../system/real-path.ts";

const DEADLINE_SECONDS = CLEAR_TIMEOUT_SECONDS - 5;
const ALLOW: HookAnswer = { is: "allow" };

const reply = (ok: boolean, text: string): HookAnswer => ({ is: "reply", ok, text });
const notice = (text: string): HookAnswer => ({ is: "notice", text });
const blockers = ({ findings }: Verdict) => renderFindings(findings.filter(blocks));

interface Answers {
  judged(verdict: Verdict): HookAnswer;
  /** A gate that could not run says so, and leaves the person a way on. */
  failed(why: string): HookAnswer;
}

const ANSWERS: Record<ClearTrigger, Answers> = {
  gate: {
    judged: (verdict) => reply(verdict.open, renderClear(verdict)),
    failed: (why) => reply(false, `The clear gate could not run.\n${why}`),
  },
  "status-line": {
    judged: (verdict) => ({ is: "status-line", text: verdictLine(verdict) }),
    failed: () => ({ is: "status-line", text: "? The clear gate could not run. /gate says why." }),
  },
  notice: {
    judged: (verdict) =>
      verdict.open
        ? ALLOW
        : notice(
            `The context was cleared while the clear gate was closed.\n${blockers(verdict)}\nTo return to that conversation and save its work, type /resume.`,
          ),
    failed: (why) =>
      notice(`The clear gate could not run, so it is not known whether the work was saved.\n${why}`),
  },
  compact: {
    judged: (verdict) =>
      verdict.open
        ? ALLOW
        : reply(false, `Nothing was compacted, because the clear gate is closed.\n${blockers(verdict)}`),
    failed: (why) => notice(`The clear gate could not run, so this compaction was not checked.\n${why}`),
  },
  // Our command takes the name of the built-in, whose other names still clear.
  shadow: {
    judged: (verdict) =>
      reply(
        verdict.open,
        `${renderClear(verdict)}\n${verdict.open ? "Nothing was cleared yet. To clear, type /reset." : "Nothing was cleared. Mend the blockers, then type /clear again."}`,
      ),
    failed: (why) =>
      reply(
        false,
        `The clear gate could not run.\n${why}\nNothing was cleared. To clear unchecked, type /reset.`,
      ),
  },
};

/** Never rejects. */
export async function answerClear({
  cwd,
  trigger,
  words,
}: Extract<HookEvent, { is: "clear-gate" }>): Promise<HookAnswer> {
  const mode = words.join(" ").toLowerCase() || "mid";
  if (mode !== "mid" && mode !== "end")
    return reply(false, "Usage: /gate between two stages of work, and /gate end when the session ends.");

  const { judged, failed } = ANSWERS[trigger];
  try {
    // Health is slow and can only warn, so it runs only when the person asks for the whole report.
    const gate = clearGate({ cwd: projectOf(cwd), mode, health: trigger === "gate" });
    const result = await Promise.race([gate, setTimeout(DEADLINE_SECONDS * 1000, undefined, { ref: false })]);
    return result ? judged(result.verdict) : failed(`It gave no verdict in ${DEADLINE_SECONDS} seconds.`);
  } catch (error) {
    return failed(isProblem(error) ? renderFindings(error.findings) : printable(String(error)));
  }
}

/** The agent's shell may have gone into a package, a submodule or the vault. The hook itself starts in the project. */
function projectOf(cwd: string): string {
  const project = repositoryAround(cwd)?.root ?? process.cwd();
  const packages = [process.cwd(), realPath(cwd)]
    .filter((folder) => gitFolderAround(folder) === gitFolderAround(project))
    .map((folder) => nearestPlanning(folder, project));
  return packages.find((folder) => folder && folder !== project) ?? project;
}

// Each of the hook's bundles has a Problem class of its own.
const isProblem = (error: unknown): error is Problem => error instanceof Error && error.name === "Problem";
