import { join, posix } from "node:path";
import { known } from "../../core/fact.ts";
import { spelledIn } from "../../core/file-view.ts";
import { problem } from "../../core/problem.ts";
import type { Templates } from "../../pipeline/stages/prompt.ts";
import type { Role } from "../../pipeline/stages/stages.ts";
import { disk } from "../../system/file-view.ts";
import { asset } from "../../system/package.ts";
import { readText } from "../../system/text-file.ts";
import type { Pipeline } from "./pipeline.ts";

// An agent's CLI may take its instructions as one argument, which Linux caps at 128 KiB.
const MAX_PROMPT_BYTES = 100 * 1024;

export function templatesFor({ rulesRoot, config }: Pipeline, role: Role): Templates {
  const name = posix.join(config.prompts, spelledIn(disk, join(rulesRoot, config.prompts), `${role}.md`));
  const own = readText(join(rulesRoot, name), MAX_PROMPT_BYTES);
  if (own.is === "unreadable") {
    const fix = "Save it as UTF-8 text. If it is long, move the details to files that it names.";
    throw problem("prompt", `Cannot read ${name}: ${own.why}.`, fix);
  }
  if (known(own)?.trim() === "")
    throw problem(
      "prompt",
      `${name} is empty.`,
      "Write the role's prompt, or delete the file for the default.",
    );
  const [ours = "", format] = asset(`roles/${role}.md`).split(/^(?=## What you deliver$)/m);
  if (!format) throw new Error(`roles/${role}.md lacks the heading "What you deliver".`);
  return { role: known(own) ?? ours, format, task: asset("task.md") };
}
