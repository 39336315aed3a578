// From what PATH and a command line name, to the files that those programs need.
import { posix } from "node:path";
import type { FileView } from "../core/file-view.ts";
import { followLinks } from "./links.ts";

// They hold thousands of links, and none leads to a user's files.
const SYSTEM_FOLDER = /^(\/usr)?\/s?bin$/;
// A folder with one of these is an installation and nothing else: a virtual environment, conda, Go, a JDK, Node.
const INSTALLATION_MARKS = ["pyvenv.cfg", "conda-meta", "pkg/tool", "lib/jvm.cfg", "lib/jrt-fs.jar"];
const BESIDE_BIN = ["bin", "lib", "lib64", "libexec", "include"];

/** The folders on PATH, and the installations that they and their links belong to. */
export function programsOn(path: readonly string[], view: FileView): string[] {
  return path
    .filter((folder) => folder.startsWith("/") && !SYSTEM_FOLDER.test(folder))
    .flatMap((folder) => {
      const links = [...view.list(folder)].flatMap(([name, is]) =>
        is === "link" ? `${folder}/${name}` : [],
      );
      return [folder, ...installationOf(followLinks(folder, view).path, view), ...programsAt(links, view)];
    });
}

export function programsAt(files: readonly string[], view: FileView): string[] {
  const folders = new Set(files.map((file) => posix.dirname(followLinks(file, view).path)));
  return [...files, ...[...folders].flatMap((folder) => installationOf(folder, view))];
}

/** Whether a path belongs to installed packages, and not to the project around them. */
export function isInstalled(path: string, view: FileView): boolean {
  const isMarked = (folder: string) => INSTALLATION_MARKS.some((mark) => view.entry(`${folder}/${mark}`));
  return (
    /\/node_modules(\/|$)/.test(path) || [path, posix.dirname(path), posix.join(path, "../..")].some(isMarked)
  );
}

/** `folder` holds programs. The one above it may be ~/.local or a project, so that is taken whole only with a mark. */
function installationOf(folder: string, view: FileView): string[] {
  const packages = /^.*?\/node_modules(?=\/|$)/.exec(folder);
  if (packages) return [packages[0]];
  const { dir, base } = posix.parse(folder);
  // They lead into their version manager, wherever that is installed.
  if (base === "shims") return [dir];
  if (base !== "bin") return [];
  if (dir.endsWith("/.cargo")) return [folder, dir.replace(/cargo$/, "rustup")];
  return INSTALLATION_MARKS.some((mark) => view.entry(`${dir}/${mark}`))
    ? [dir]
    : BESIDE_BIN.map((name) => `${dir}/${name}`);
}

// The user's file of that name would be shown read-only, in the place of the one that the command means to write.
const OUTPUT =
  /(>\|?|\btee( -a)?|\s-o|--[\w-]*(out|junit|report|log|cover|dest)[\w-]*=?)\s*["']?[/~$][^\s;|&]*/gi;

export const withoutOutputs = (word: string): string => word.replace(OUTPUT, " ");

/** The absolute paths in a command's words, each of which may itself be a shell line. They need not exist. */
export function pathsNamedIn(words: readonly string[], home: string, view: FileView): string[] {
  const found = words.flatMap((word) => {
    const line = word.replace(/(?<=^|[\s"'=:])(~|\$HOME|\$\{HOME\})(?=\/)/g, () => home);
    // Cut at a space, such a path would name another.
    const quoted = Array.from(line.matchAll(/(["'])(\/[^"'\n]+)\1/g), ([, , path = ""]) => path);
    const whole = [line, ...quoted].filter((path) => path.startsWith("/") && view.entry(path));
    const rest = whole.reduce((left, path) => left.replace(path, " "), line);
    return [...whole, ...(rest.match(/(?<![\w./:~-])\/[^\s"'`;|&<>(),:]+/g) ?? [])];
  });
  return [...new Set(found.map((path) => posix.resolve(path)))];
}
