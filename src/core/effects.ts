/** One path that a tool call would change. */
export interface Write {
  /** Absolute, with the links resolved that the operation would follow. `__unknown__` stands for a part that cannot be known. */
  readonly path: string;
  /**
   * `write` creates, replaces or alters it, or links over it. `metadata` is a mode, an owner or a time.
   * `handed` means that a program which we do not know is given the path, and may do anything with it.
   */
  readonly how: "write" | "delete" | "metadata" | "handed";
  /** Set when the path is a folder that is deleted, moved, replaced or changed as a whole. */
  readonly folder?: true;
  /** The whole text that the file is left with, where that can be known. */
  readonly content?: string;
  /** Where `content` is not known: text that may end up somewhere in the file. */
  readonly fragment?: string;
  /** The rename that this is a part of. Both are absolute, and `to` is the final name. */
  readonly move?: { readonly from: string; readonly to: string };
  /** The program or redirection that does it, for messages. */
  readonly by: string;
}

/** A program that would be started. A wrapper and the command that it wraps are a run each. */
export interface Run {
  /** Expanded. A word that cannot be known is given as it was written. */
  readonly argv: readonly string[];
  readonly cwd: string;
  readonly stdin?: string;
}

/** A limit that hid some of what a call would change. */
export interface Limit {
  readonly why: string;
  /** How to do the same within the limit. */
  readonly fix: string;
  /** Set when all that is hidden lies below these folders. They are absolute. */
  readonly folders?: readonly string[];
}

/** What a tool call would do, as far as that can be told without running it. */
export interface Effects {
  readonly writes: readonly Write[];
  readonly runs: readonly Run[];
  /** Why something may be missing: bad syntax, a write to a path that cannot be known, a limit that was reached. */
  readonly unknown: readonly string[];
  /** Those causes in `unknown` that are limits of ours. Absent when there is none. */
  readonly limits?: readonly Limit[];
}
