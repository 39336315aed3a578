export type Environment = Readonly<Record<string, string | undefined>>;

// Set when Routelock is started from a git hook or alias. They would aim every git command at that repository.
const GIT_LOCATION = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|PREFIX)$/;

const AGENT_MARKS = [
  "CLAUDECODE",
  "AI_AGENT",
  "CODEX_THREAD_ID",
  "GEMINI_CLI",
  "OPENCODE",
  "DSH_SHELL",
  "COPILOT_CLI",
  "CURSOR_AGENT",
  "ROUTELOCK_ITEM",
];

/** For what the owner runs through us, such as git and `deploy`: everything but our own settings and secrets. */
export function ownerEnvironment(): Readonly<Record<string, string>> {
  return Object.fromEntries(
    Object.entries(process.env).flatMap(([name, value]) =>
      value === undefined || name.startsWith("ROUTELOCK_") || GIT_LOCATION.test(name) ? [] : [[name, value]],
    ),
  );
}

/** The variable that shows this process to be running inside an agent's shell, if there is one. */
export function agentMark(): string | undefined {
  return AGENT_MARKS.find((name) => process.env[name]);
}

/** Undefined for a variable that is not set, or blank. */
export const secret = (name: string): string | undefined => process.env[name]?.trim() || undefined;
