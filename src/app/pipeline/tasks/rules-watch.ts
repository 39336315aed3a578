import { join } from "node:path";
import { CONFIG_FILE, SIGNERS_FILE } from "../../../config/files.ts";
import { problem } from "../../../core/problem.ts";
import { listed } from "../../../core/render.ts";
import { disk } from "../../../system/file-view.ts";
import { confines } from "../../runner/sandbox.ts";
import type { Job } from "./job.ts";

/** Without our sandbox, an agent or its code can rewrite the rules that judge it. Its work then counts for nothing. */
export async function watchingRules<T>(
  { runner, project, rulesRoot }: Job,
  run: () => Promise<T>,
): Promise<T> {
  if (confines(await runner.sandbox())) return run();
  const paths = [...new Set([project.root, rulesRoot])].flatMap((root) =>
    [CONFIG_FILE, SIGNERS_FILE].map((name) => join(root, name)),
  );
  const before = paths.map(disk.read);
  const result = await run();
  const changed = paths.filter((path, index) => disk.read(path) !== before[index]);
  if (changed.length === 0) return result;
  throw problem(
    "rules-changed",
    `${listed(changed)} changed while an agent or its code ran without the sandbox, so that run is thrown away.`,
    "Look at the change with `git diff`. If it is not yours, undo it before you retry.",
  );
}
