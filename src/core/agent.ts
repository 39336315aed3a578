import type { Confinement } from "./write-scope.ts";

/** What any agent did, whichever CLI it ran on. */
export type AgentEvent =
  | { readonly type: "turn" }
  | { readonly type: "text"; readonly text: string }
  | { readonly type: "tool"; readonly tool: string; readonly target: string }
  | { readonly type: "output"; readonly text: string; readonly failed: boolean }
  | { readonly type: "denied"; readonly tool: string; readonly why: string }
  | { readonly type: "notice"; readonly text: string }
  /** The whole run's cost so far, not an increment. */
  | { readonly type: "cost"; readonly usd: number }
  /** The whole run's tokens so far for which the CLI reports no cost. Cached input counts a tenth. */
  | { readonly type: "tokens"; readonly total: number }
  | InteractiveEvent;

/** The timeout of the hook in which a call waits. It may wait behind a long one, and a timeout would let it through. */
export const PENDING_CALL_SECONDS = 7 * 24 * 3600;

/** A tool call that runs only once it is released. */
export interface PendingCall {
  readonly id: string;
  readonly tool: string;
  /** `delegate` starts a subagent, whose own calls come before this one ends. So may a `skill`. */
  readonly does: "shell" | "read" | "edit" | "skill" | "delegate" | "other";
  /** The command, the path or the name. */
  readonly target: string;
  /** The further paths of an edit of several files. */
  readonly others?: readonly string[];
  readonly cwd: string;
}

/** Only in an interactive run. After `pending`, `question` and `idle`, the agent waits for a Reply. */
export type InteractiveEvent =
  | { readonly type: "ready"; readonly model: string; readonly commands: readonly string[] }
  | { readonly type: "pending"; readonly call: PendingCall }
  /** `exit` is undefined when the CLI reported none. */
  | { readonly type: "done"; readonly id: string; readonly exit: number | undefined; readonly text: string }
  | { readonly type: "question"; readonly id: string; readonly title: string; readonly text: string }
  | { readonly type: "idle" };

export type Reply =
  | { readonly is: "release"; readonly id: string }
  | { readonly is: "refusal"; readonly id: string; readonly why: string }
  | { readonly is: "answer"; readonly id: string; readonly text: string }
  | { readonly is: "message"; readonly text: string };

/** `finished` says that the agent stopped by itself. Whether it did the job is for a gate to say. */
export type Ending =
  | { readonly is: "finished" }
  | { readonly is: "failed"; readonly why: string }
  | { readonly is: "rate-limited"; readonly why: string; readonly resetsAt?: string };

export interface Limits {
  readonly minutes: number;
  readonly silentMinutes: number;
  readonly turns: number;
  readonly costUsd: number;
  readonly tokens: number;
}

export interface Assignment {
  /** Who the agent is. */
  readonly instructions: string;
  /** What it is to do now. */
  readonly prompt: string;
  /** The slash command that the prompt begins with, for a CLI that does not look for it where it is mounted. */
  readonly skill?: { readonly name: string; readonly path: string; readonly text: string };
  readonly limits: Limits;
  /** For a CLI with hooks to enforce as the agent works. */
  readonly confinement?: Confinement;
  /** When it runs in our sandbox, within which its own cannot start. `temporary` is the folder for such files there. */
  readonly sandbox?: { readonly temporary: string };
  /**
   * Runs in this folder without the user's own instructions, plugins and memory. An `interactive` agent gets the
   * folder's instructions, and waits before each tool call. A `read-only` one gets none, and can only read.
   */
  readonly isolated?: { readonly folder: string; readonly as: "interactive" | "read-only" };
}

export interface Exit {
  /** Null when a signal ended the process. */
  readonly code: number | null;
  readonly stderr: string;
}

/** One run of an agent's CLI: how to start it and how to read it. Running it is the same for every kind. */
export interface Launch {
  readonly argv: readonly string[];
  readonly stdin: string;
  /** For a run that goes on talking: takes its open stdin, and gives the way to reply. `emit` is for events that no line brings. */
  connect?(
    stdin: { write(text: string): void; end(): void },
    emit: (event: AgentEvent) => void,
  ): (reply: Reply) => void;
  /** How to ask it to stop. */
  readonly stopSignal: "SIGINT" | "SIGTERM";
  /** Takes each line of stdout in turn. Never throws: a line that it cannot read is passed on as text. */
  read(line: string): readonly AgentEvent[];
  /** Called once, after the last line. */
  ending(exit: Exit): Ending;
}

export type Agent = (assignment: Assignment) => Launch;
