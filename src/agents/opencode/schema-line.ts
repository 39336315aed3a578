import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser/lib/esm/main.js";
import { known } from "../../core/fact.ts";
import { fieldsOf } from "../../core/json.ts";
import { realPath } from "../../system/real-path.ts";
import { readText } from "../../system/text-file.ts";
import { OPENCODE_CONFIGS } from "./files.ts";

const LINE = '\n  "$schema": "https://opencode.ai/config.json",';

/** opencode writes this line into each config that lacks it, whenever it reads one. */
export function addSchemaLines(project: string): void {
  for (const name of OPENCODE_CONFIGS.filter((each) => !each.startsWith("~"))) {
    // This runs outside the sandbox, so it follows no link out of the project.
    const path = realPath(join(project, name));
    const text = path.startsWith(`${realPath(project)}/`) ? known(readText(path)) : undefined;
    if (text === undefined || fieldsOf(parse(text)).$schema) continue;
    writeFileSync(
      path,
      text.replace(/^\s*\{/, (start) => start + LINE),
    );
  }
}
