/** What the caller guards. With it, what is too large to go through one by one is searched for just that. */
export interface Protection {
  /** Whether a file at this absolute path may be protected, there or in a copy of its folder. Asked very often. */
  covers(path: string): boolean;
  /** The names of protected files, in lower case. */
  readonly names: readonly string[];
  /** A protected name or folder that the file on disk mentions, however long the file is. */
  mentionIn(path: string): string | undefined;
  /** Whether a file on disk is text that is too long for the view to read. */
  isLongText(path: string): boolean;
}
