import { basename, resolve } from "node:path";
import type { Effects, Write } from "../../core/effects.ts";
import type { Action, Replacement, ToolCall } from "../../core/tool-call.ts";
import type { Protection } from "../../shell/protection.ts";
import { disk } from "../../system/file-view.ts";
import { absolute, realPath } from "../../system/real-path.ts";

const NONE: Effects = { writes: [], runs: [], unknown: [] };

/** What all of a call's actions would do. Never rejects. The shell analyser is loaded only for an action that needs it. */
export async function effectsOf(call: ToolCall, protection?: Protection): Promise<Effects> {
  const failed = (error: unknown): Effects => ({ ...NONE, unknown: [`the analysis failed: ${error}`] });
  const all = await Promise.all(
    call.actions.map((action) => effectsOfAction(action, call, protection).catch(failed)),
  );
  const limits = all.flatMap((each) => each.limits ?? []);
  return {
    ...(limits.length > 0 && { limits }),
    writes: all.flatMap(({ writes }) => writes),
    runs: all.flatMap(({ runs }) => runs),
    unknown: all.flatMap(({ unknown }) => unknown),
  };
}

async function effectsOfAction(
  action: Action,
  { cwd, tool }: ToolCall,
  protection?: Protection,
): Promise<Effects> {
  switch (action.kind) {
    case "shell":
    case "patch": {
      const { analyseShell, analysePatch } = await import("../../shell/analyse.ts");
      const place = { cwd: realPath(cwd), env: process.env, view: disk, protection };
      return action.kind === "shell" ? analyseShell(action.command, place) : analysePatch(action.text, place);
    }
    case "delete": {
      // It may be a whole folder, which the analyser knows how to walk.
      const { analyseShell } = await import("../../shell/analyse.ts");
      const place = {
        cwd: realPath(cwd),
        env: { TARGET: absolute(action.path, cwd) },
        view: disk,
        protection,
      };
      const removal = analyseShell('rm -rf -- "$TARGET"', place);
      return { ...removal, runs: [], writes: removal.writes.map((write) => ({ ...write, by: tool })) };
    }
    case "write":
    case "edit": {
      const given = absolute(action.path, cwd);
      const content =
        action.kind === "write" ? action.content : edited(disk.read(given), action.replacements);
      const fragment = action.kind === "edit" ? action.replacements.map(({ to }) => to).join("\n\n") : "";
      // Some tools follow a link and some replace it; some resolve ".." before links and some after.
      const paths = new Set([
        realPath(given),
        resolve(realPath(resolve(given, "..")), basename(resolve(given))),
      ]);
      return {
        ...NONE,
        writes: [...paths].map(
          (path): Write => ({
            path,
            how: "write",
            by: tool,
            ...(content === undefined ? { fragment } : { content }),
          }),
        ),
      };
    }
    case "dispatch":
      return NONE;
    case "unknown":
      return { ...NONE, unknown: [action.why] };
  }
}

/** Undefined when a text to replace is not there: some hosts then look for something like it. */
function edited(before: string | undefined, replacements: readonly Replacement[]): string | undefined {
  let text = before ?? "";
  for (const { from, to, all } of replacements) {
    const wanted = from.replaceAll("\r\n", "\n");
    if (wanted === "" ? text !== "" : !text.includes(wanted)) return undefined;
    text = all && wanted !== "" ? text.replaceAll(wanted, () => to) : text.replace(wanted, () => to);
  }
  return text;
}
