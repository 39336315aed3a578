// Git commands that throw uncommitted work away. Their words do not say which files that is: only git knows.
import { posix } from "node:path";
import type { Run } from "../core/effects.ts";
import { type Options, parseOptions, rowOf } from "../shell/programs/options.ts";

export interface Discard {
  readonly by: string;
  readonly cwd: string;
  /** Relative to `cwd`. */
  readonly pathspecs: readonly string[];
  /** Which untracked files it removes. */
  readonly untracked?: "not ignored" | "ignored" | "all" | undefined;
  /** Set when it does not enter folders that hold no tracked file. */
  readonly sparesFolders?: boolean;
  /** Patterns of untracked files that it leaves. */
  readonly spared?: readonly string[];
  /** What it puts tracked files back to. */
  readonly resetsTo?: "HEAD" | "index" | undefined;
}

type Reach = Omit<Discard, "by" | "cwd">;

interface GitRun extends Options {
  readonly command: string;
  readonly args: readonly string[];
  readonly cwd: string;
}

const WHOLE_TREE = ":/";

/** Once an earlier run has committed all work, only ignored files are left to lose. */
export function discardsIn(runs: readonly Run[]): Discard[] {
  const all = runs.flatMap(gitRun);
  const staged = all.findIndex(addsAll);
  const committed = all.findIndex(
    ({ command }, index) => command === "commit" && staged >= 0 && index > staged,
  );
  return all.flatMap((run, index): Discard | [] => {
    const reach = !run.has("h help") && rowOf(REACHES, run.command)?.(run);
    if (!reach) return [];
    const discard = { ...reach, by: `git ${run.command}`, cwd: run.cwd };
    if (committed < 0 || index < committed) return discard;
    const takesIgnored = reach.untracked === "all" || reach.untracked === "ignored";
    return takesIgnored ? { ...discard, untracked: "ignored", resetsTo: undefined } : [];
  });
}

function gitRun({ argv: [program = "", ...words], cwd }: Run): GitRun | [] {
  if (posix.basename(program) !== "git") return [];
  const { operands, values } = parseOptions(words, "C c git-dir work-tree namespace", "leading");
  const [command = "", ...args] = operands;
  const options = parseOptions(args, "e exclude m message s source pathspec-from-file");
  return { ...options, command, args, cwd: posix.resolve(cwd, ...values("C")) };
}

function addsAll({ command, operands, has }: GitRun): boolean {
  return command === "add" && (operands.length > 0 ? operands.includes(".") : has("A all"));
}

const REACHES: Readonly<Record<string, (run: GitRun) => Reach | undefined>> = {
  clean({ operands, has, values }) {
    if (has("n dry-run")) return undefined;
    return {
      pathspecs: operands.length > 0 ? operands : ["."],
      untracked: has("x") ? "all" : has("X") ? "ignored" : "not ignored",
      sparesFolders: !has("d") && operands.length === 0,
      spared: has("X") ? [] : values("e exclude"),
    };
  },
  stash({ args: [first = "push"], operands, has }) {
    if (!/^(push$|save$|-)/.test(first)) return undefined;
    const paths = first === "save" ? [] : operands.slice(Number(first === "push"));
    return {
      pathspecs: paths.length > 0 ? paths : [WHOLE_TREE],
      untracked: has("a all") ? "all" : has("u include-untracked") ? "not ignored" : undefined,
      resetsTo: has("k keep-index") ? "index" : "HEAD",
    };
  },
  reset: ({ has }) => (has("hard") ? { pathspecs: [WHOLE_TREE], resetsTo: "HEAD" } : undefined),
  "checkout restore"({ operands, has }) {
    const pathspecs = operands.filter((word) => word === "." || word === WHOLE_TREE);
    if (pathspecs.length === 0 || (has("S staged") && !has("W worktree"))) return undefined;
    return { pathspecs, resetsTo: has("S staged") || operands.includes("HEAD") ? "HEAD" : "index" };
  },
};
