// For a host that does not say where a command runs: what its relative paths would be from another folder.
import { posix } from "node:path";
import { HOST_FILES } from "../../agents/host-files.ts";
import { CONFIG_FILE, SIGNERS_FILE } from "../../config/files.ts";
import type { Write } from "../../core/effects.ts";
import type { FileView } from "../../core/file-view.ts";
import type { ToolCall } from "../../core/tool-call.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { isWithin } from "../../core/within.ts";
import type { GatedRepository } from "../../guard/gated-repository.ts";
import { isPlan } from "../../guard/layout.ts";
import { describeWrite } from "../../guard/protected.ts";
import { disk, isFolder } from "../../system/file-view.ts";
import { realPath } from "../../system/real-path.ts";

/** On no disk, and deep enough for a path that climbs to stay below its top. */
const TOP = "/__elsewhere__";
const ELSEWHERE = `${TOP}${"/-".repeat(8)}`;

/** The disk, and a folder in which whatever a command names is there: `rm` and `sed -i` leave a missing file alone. */
const WITH_ELSEWHERE: FileView = {
  ...disk,
  entry(path) {
    if (!isWithin(TOP, path)) return disk.entry(path);
    const name = posix.basename(path);
    return { is: posix.extname(name) || name === posix.basename(SIGNERS_FILE) ? "file" : "folder" };
  },
};

/** Denies a write by a relative path that would be a plan or one of the gates' files if run from another folder. */
export async function checkOtherFolders(call: ToolCall, repository: GatedRepository): Promise<Finding[]> {
  const { analyseShell } = await import("../../shell/analyse.ts");
  const place = { cwd: ELSEWHERE, env: process.env, view: WITH_ELSEWHERE };
  const writes = call.actions.flatMap((action) =>
    action.kind === "shell" ? analyseShell(action.command, place).writes : [],
  );
  const relative = writes.filter(({ path, how }) => how !== "handed" && isWithin(TOP, path));
  return relative.flatMap((write) => {
    const given = posix.relative(ELSEWHERE, write.path);
    const gated = gatedReading(given, posix.resolve(realPath(call.cwd), given), repository);
    return gated ? doubt(write, given, gated, repository.root) : [];
  });
}

/** `seen` is the path as the other checks have judged it. */
function gatedReading(given: string, seen: string, repository: GatedRepository): string | undefined {
  const { root, rules } = repository;
  const tail = given.replace(/^(\.\.\/)+/, "");
  const exists = (path: string) => disk.entry(posix.resolve(root, path)) !== undefined;
  const own = [CONFIG_FILE, SIGNERS_FILE, ...HOST_FILES.map(({ path }) => path)].filter(
    (path) => `/${path}`.endsWith(`/${tail}`) && exists(path),
  );
  const plans = foldersOf(repository)
    .map((folder) => posix.join(folder, tail))
    .filter((path) => /\.md$/i.test(path) && isPlan(rules.layout, path) && exists(posix.dirname(path)));
  const readings = [...own, ...plans];
  if (readings.some((path) => `${root}/${path}` === seen)) return undefined;
  // A file that is there is meant sooner than a plan that is not, as README.md is.
  return readings.find((path) => exists(path) || !exists(seen));
}

/** The folders of plans and changes, with those above them and those directly in them. */
function foldersOf({ root, aliases }: GatedRepository): string[] {
  return aliases.flatMap(({ folder }) => {
    const above = folder.split("/").map((_, depth, names) => names.slice(0, depth).join("/"));
    const names = isFolder(`${root}/${folder}`) ? [...disk.list(`${root}/${folder}`).keys()] : [];
    return [
      ...above,
      folder,
      ...names.map((name) => `${folder}/${name}`).filter((path) => isFolder(`${root}/${path}`)),
    ];
  });
}

function doubt(write: Write, given: string, gated: string, root: string): Finding {
  return findingsOf("unknown-folder").block(
    `${describeWrite(write, given)}, which may be ${gated}: the host does not say in which folder the command runs.`,
    `Run it again with the absolute path, or begin it with a \`cd\` to one, as in \`cd ${root} && …\`.`,
  );
}
