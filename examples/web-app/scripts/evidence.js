import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Routelock compares what a check leaves in its folder with what it leaves there on the base. */
export function leaveEvidence(name, content) {
  const folder = process.env.ROUTELOCK_EVIDENCE_DIR || "evidence";
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), content);
}
