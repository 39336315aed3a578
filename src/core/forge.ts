export type MergeResult =
  /** `as` is the commit that a forge made of it, if it made one. */
  | { readonly is: "merged"; readonly as?: string }
  /** For the owner to merge: on a branch of their repository, or in a pull request that we go on watching. */
  | { readonly is: "left" | "offered" }
  /** The branch is no longer at the commit that the checks were run against. */
  | { readonly is: "moved" }
  /** Only a person can clear the way. Nothing was changed. */
  | { readonly is: "blocked"; readonly why: string; readonly fix: string };

/** Where finished work goes. */
export interface Forge {
  /** Brings today's tip of `branch` into our clone and names it. Throws a Problem when there is no such branch. */
  fetch(branch: string): Promise<string>;
  /**
   * Moves `branch` from `base` to `commit`, a descendant of `base` in our clone, and never anywhere else.
   * Safe to repeat: a branch that already contains the commit answers "merged".
   */
  merge(branch: string, base: string, commit: string): Promise<MergeResult>;
  /** Makes a branch at a commit of our clone. Safe to repeat, and never drops a commit of the owner's. */
  leave(branch: string, commit: string): Promise<MergeResult>;
}
