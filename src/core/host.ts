import type { ToolCall } from "./tool-call.ts";

export const HOSTS = ["claude", "codex", "gemini", "opencode", "dsh", "copilot", "cursor"] as const;
export type Host = (typeof HOSTS)[number];

/** The opt-in ways in which Claude Code meets the clear gate without being asked to. */
export const CLEAR_GUARDS = ["status-line", "notice", "compact", "shadow"] as const;
export type ClearGuard = (typeof CLEAR_GUARDS)[number];

/** Why the hook runs the clear gate: for a typed `/gate`, or for a guard. Its entry says so, after `--clear`. */
export type ClearTrigger = "gate" | ClearGuard;

export type HookEvent =
  | { readonly is: "call"; readonly call: ToolCall }
  /** It counts only when `typedByPerson`. `command` is its name there; `words` followed it: id, stage and perhaps the code. */
  | {
      readonly is: "approve";
      readonly cwd: string;
      readonly typedByPerson: boolean;
      readonly command: string;
      readonly words: readonly string[];
    }
  | { readonly is: "session-start"; readonly cwd: string }
  /** `words` followed the command, if one was typed. */
  | {
      readonly is: "clear-gate";
      readonly cwd: string;
      readonly trigger: ClearTrigger;
      readonly words: readonly string[];
    }
  /** Settled by the translation itself, such as an event that is none of our business. */
  | { readonly is: "answered"; readonly answer: HookAnswer };

export type HookAnswer =
  | { readonly is: "allow" }
  /** A host that cannot ask its user denies. */
  | { readonly is: "deny" | "ask"; readonly reason: string }
  /** Stops what a person typed, and is for them and not the model. While `approve` waits for confirmation it has the `code`, and `shown` for a host that asks by itself. */
  | {
      readonly is: "reply";
      readonly text: string;
      readonly ok: boolean;
      readonly code?: string;
      readonly shown?: string;
    }
  /** Keeps an agent that is about to stop at work, and is for the model. */
  | { readonly is: "go on"; readonly reason: string }
  /** Shown to the person, and stops nothing. */
  | { readonly is: "notice"; readonly text: string }
  | { readonly is: "status-line"; readonly text: string };

/** How one host talks to `routelock-hook`, which always exits 0. It runs on every tool call, so it imports next to nothing. */
export interface HookProtocol {
  /** Throws when the payload is not an event of this host. */
  read(payload: unknown, env: Readonly<Record<string, string | undefined>>, trigger?: string): HookEvent;
  /** What to print on stdout. `payload` is the event that is answered, if there is one that could be parsed. */
  write(answer: HookAnswer, payload?: unknown): string;
}

/** A file of a host's through which the gates could be switched off. */
export interface HostFile {
  /** Absolute, relative to the repository's root, or to the user's home when it starts with "~/". */
  readonly path: string;
  /**
   * For a file that we share with the user: how this change would weaken the gates, as a phrase such as
   * "removes Routelock's hook entry", or undefined. A text is undefined when the file does not exist.
   * A file without this method is wholly ours, and nothing may change it while it exists.
   */
  weakening?(before: string | undefined, after: string | undefined): string | undefined;
}
