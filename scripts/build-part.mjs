import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";

/** Writes CommonJS code as src/system/cached-code.ts loads it: one function, and then its fingerprint. */
export function writePart(path, code) {
  const fingerprint = createHash("sha256").update(code).digest("hex").slice(0, 12);
  writeFileSync(path, `(function (module, require, __filename, __dirname) {${code}}) // ${fingerprint}`);
}
