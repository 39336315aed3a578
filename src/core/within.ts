/** Ignores letter case, because the file systems of macOS and Windows do. */
export function isWithin(folder: string | undefined, path: string): boolean {
  if (folder === undefined) return false;
  const start = folder.endsWith("/") ? folder : `${folder}/`;
  return `${path}/`.toLowerCase().startsWith(start.toLowerCase());
}

/** `a/b/c` lies in `a` and `a/b`. */
export function foldersOf(path: string): string[] {
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));
}
