/** Ignores letter case, because the file systems of macOS and Windows do. */
export function isWithin(folder: string | undefined, path: string): boolean {
  if (folder === undefined) return false;
  const start = folder.endsWith("/") ? folder : `${folder}/`;
  return `${path}/`.toLowerCase().startsWith(start.toLowerCase());
}
