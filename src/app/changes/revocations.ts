// A signature stays valid for ever, so taking one back needs a record that git cannot undo along with the file.
// A record's name says all that matters, so that a listing of git's history is enough to read it.
import { join } from "node:path";
import { REVOKED_FOLDER } from "../../config/files.ts";
import { sha256 } from "../../core/sha256.ts";
import type { Decision } from "../../guard/change.ts";
import { disk } from "../../system/file-view.ts";
import { writeWhole } from "../../system/files.ts";
import { askGit } from "../../system/git.ts";
import { findProject, type Project } from "../project.ts";

const CLOCK_SLACK_MS = 7 * 24 * 60 * 60 * 1000;

const prefixOf = (id: string, stage: Decision) => `${sha256(id.normalize()).slice(0, 16)}-${stage}-`;

/** One that is committed, for teammates and CI, and one that no git command reaches. */
export function revocationFolders({ root, state }: Project): string[] {
  return [join(root, REVOKED_FOLDER), join(state, "revoked")];
}

/** Voids every approval given until now. `signedAt` is that of today's, whose signer's clock may be ahead. */
export function recordRevocation(project: Project, id: string, stage: Decision, signedAt: string): void {
  const now = new Date();
  const name = `${prefixOf(id, stage)}${now.getTime()}-${Date.parse(signedAt) || 0}`;
  for (const folder of revocationFolders(project))
    writeWhole(join(folder, name), `Revoked at ${now.toISOString()}: ${id} ${stage}\n`);
}

/** A record on any branch counts, and so does one that a later commit removed. */
export async function isRevoked(
  root: string,
  id: string,
  stage: Decision,
  signedAt: string,
): Promise<boolean> {
  const [prefix, signed] = [prefixOf(id, stage), Date.parse(signedAt)];
  if (Number.isNaN(signed)) return false;
  const since = `--since=${new Date(signed - CLOCK_SLACK_MS).toISOString()}`;
  const listing = ["--format=", "--name-only", "--no-renames", "--no-show-signature", "--no-follow"];
  const [project, committed = ""] = await Promise.all([
    findProject(root),
    askGit(root, ["log", "--all", "--full-history", since, ...listing, "--", REVOKED_FOLDER]),
  ]);
  const names = [
    ...revocationFolders(project).flatMap((folder) => [...disk.list(folder).keys()]),
    ...committed.split("\n").map((path) => path.slice(REVOKED_FOLDER.length + 1)),
  ];
  return names
    .filter((name) => name.startsWith(prefix))
    .map((name) => name.slice(prefix.length).split("-").map(Number))
    .some(([until = 0, exactly]) => signed <= until || signed === exactly);
}
