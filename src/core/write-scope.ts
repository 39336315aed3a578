import picomatch from "picomatch";

/** Globs relative to the repository's root. A path must match `allow` and must not match `deny`. */
export interface WriteScope {
  readonly allow: readonly string[];
  readonly deny: readonly string[];
  /** Allowed, whatever the others say. */
  readonly always?: readonly string[];
}

export function outsideScope({ allow, deny, always = [] }: WriteScope, paths: readonly string[]): string[] {
  const allowed = picomatch([...allow], { dot: true, flags: "s" });
  const [denied, isFree] = [matcher(deny), matcher(always)];
  return paths.filter((path) => !isFree(path) && (denied(path) || !allowed(path)));
}

/** Ignores letter case, because the file systems of macOS and Windows do. */
export function matcher(globs: readonly string[]): (path: string) => boolean {
  const matches = picomatch([...globs], { dot: true, flags: "is" });
  return (path) => matches(path);
}

/** A glob that matches this path and no other. */
export function literalGlob(path: string): string {
  return path.replace(/[\\*?[\]{}()!+@|^$]/g, "\\$&");
}

export function describeScope({ allow, deny }: WriteScope): string {
  const shown = (globs: readonly string[]) =>
    globs.map((glob) => `\`${glob.replace(/\\|\/\*\*$/g, "")}\``).join(", ");
  return allow.includes("**")
    ? `You may change anything except ${shown(deny)}.`
    : `You may change only ${shown(allow)}.`;
}

/** A pipeline role's work tree and what it may write there. It takes the place of that tree's own gates. */
export interface Confinement {
  readonly role: string;
  readonly tree: string;
  readonly scope: WriteScope;
  /** The user's own checkout, which a role has no business in. */
  readonly checkout: string;
}
