// What registers the clear gate in Claude Code: `/gate` always, and each guard on request.
import { CLEAR_GUARDS, type ClearGuard, type ClearTrigger } from "../../core/host.ts";
import type { Fields } from "../../core/json.ts";
import { OUR_MARK, ourEntries, statusLineOwner } from "../hook-settings.ts";
import { CLEAR_TIMEOUT_SECONDS, HOW_TO_INSTALL, launcher } from "../launcher.ts";
import type { Registration } from "../set-up.ts";
import { CLAUDE_CLEAR_COMMAND, CLAUDE_GATE_COMMAND } from "./files.ts";

/** A hook starts wherever the agent's shell last went, which may be outside the project. */
export const inProject = (line: string) => `cd "\${CLAUDE_PROJECT_DIR:-.}"; ${line}`;

function commandFor(trigger: ClearTrigger): string {
  const text = `Routelock is not installed here, so the clear gate did not run. ${HOW_TO_INSTALL}`;
  const is = trigger === "status-line" ? trigger : "notice";
  return inProject(launcher("claude", ["--clear", trigger], { is, text }));
}

function entry(trigger: ClearTrigger, event: string, matcher: string): Registration {
  const handler = { type: "command", command: commandFor(trigger), timeout: CLEAR_TIMEOUT_SECONDS };
  return { event, group: { matcher }, handler };
}

export const GATE_ENTRY: Registration = {
  ...entry("gate", "UserPromptExpansion", "^gate$"),
  needs: CLAUDE_GATE_COMMAND,
};

export const GUARD_ENTRIES: Record<ClearGuard, readonly Registration[]> = {
  "status-line": [],
  notice: [entry("notice", "SessionStart", "clear")],
  compact: [entry("compact", "PreCompact", "manual")],
  shadow: [{ ...entry("shadow", "UserPromptExpansion", "^clear$"), needs: CLAUDE_CLEAR_COMMAND }],
};

export const STATUS_LINE: Fields = { type: "command", command: `${commandFor("status-line")} # ${OUR_MARK}` };

/** Whether any entry of ours is for something other than the clear gate. */
export function hasApprovalHooks(settings: Fields | undefined): boolean {
  return ourEntries(settings).some(({ handler }) => !String(handler.command).includes("--clear "));
}

/** Also those that an older release registered with another line. */
export function registeredGuards(settings: Fields | undefined): ClearGuard[] {
  const commands = ourEntries(settings).map(({ handler }) => String(handler.command));
  return CLEAR_GUARDS.filter((guard) =>
    guard === "status-line"
      ? statusLineOwner(settings) === "us"
      : commands.some((command) => command.includes(`--clear ${guard}`)),
  );
}
