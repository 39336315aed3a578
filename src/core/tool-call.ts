export interface Replacement {
  readonly from: string;
  readonly to: string;
  readonly all: boolean;
}

/** Paths may be relative to the call's `cwd`. */
export type Action =
  /** Without `content` when the tool leaves a text that we cannot know. */
  | { readonly kind: "write"; readonly path: string; readonly content?: string }
  | { readonly kind: "edit"; readonly path: string; readonly replacements: readonly Replacement[] }
  | { readonly kind: "delete"; readonly path: string }
  | { readonly kind: "shell"; readonly command: string }
  /** In the `*** Begin Patch` format, or a unified diff. */
  | { readonly kind: "patch"; readonly text: string }
  /** Starts a subagent, a workflow, a skill or a scheduled prompt. `file` holds more of its text. */
  | { readonly kind: "dispatch"; readonly text: string; readonly file?: string }
  /** A tool that we know to write, whose input is not as we know it. It is denied. */
  | { readonly kind: "unknown"; readonly why: string };

/** Any host's tool call. One that only reads has no actions. */
export interface ToolCall {
  readonly tool: string;
  /** Absolute, but the library resolves one that is not. */
  readonly cwd: string;
  /** Set when the host may run the command in another folder than `cwd` without saying so. */
  readonly cwdInDoubt?: true;
  readonly actions: readonly Action[];
}
