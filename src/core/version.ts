const VERSION = /(\d+)\.(\d+)\.(\d+)(-[\w.]*\w)?/;

/** The first version number in what a program printed. */
export function versionIn(text: string): string | undefined {
  return VERSION.exec(text)?.[0];
}

/** A release is later than its previews. */
export function isLater(one: string, other: string): boolean {
  const [[release = "", preview], [otherRelease = "", otherPreview]] = [one.split("-"), other.split("-")];
  const compare = (left: string, right: string) => left.localeCompare(right, "en", { numeric: true });
  if (release !== otherRelease) return compare(release, otherRelease) > 0;
  return otherPreview !== undefined && (preview === undefined || compare(preview, otherPreview) > 0);
}
