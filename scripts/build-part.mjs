import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";

/** What esbuild must be told to make a part's code. */
export const AS_PART = {
  format: "cjs",
  supported: { "dynamic-import": false },
  define: { "import.meta.dirname": "__dirname", "import.meta.url": "__url" },
};

/** Writes that code as src/system/cached-code.ts loads it: one function, and then its fingerprint. */
export function writePart(path, code) {
  const url = code.includes("__url")
    ? 'const __url = require("node:url").pathToFileURL(__filename).href;'
    : "";
  const body = `"use strict";${url}\n${code}`;
  const fingerprint = createHash("sha256").update(body).digest("hex").slice(0, 12);
  writeFileSync(path, `(function (module, require, __filename, __dirname) {${body}}) // ${fingerprint}`);
}
