import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { structuredPatch } from "diff";
import { absent, known, present } from "../../core/fact.ts";
import type { ChangeStage } from "../../guard/change.ts";
import { type ChangeDocument, contentOf, coveredBy } from "../../guard/documents.ts";
import { writeWhole } from "../../system/files.ts";
import { askGit } from "../../system/git.ts";
import type { Project } from "../project.ts";
import { filesOfCommit } from "./history.ts";

type Copy = [name: string, text: string, path?: string][];

const copyOf = ({ state }: Project, digest: string) => join(state, "approved", `${digest}.json`);

/** An approval is often edited over before it is ever committed, so git alone could not show the difference. */
export function keepCopy(project: Project, digest: string, documents: readonly ChangeDocument[]): void {
  const copy: Copy = documents.map(({ name, text, path }) => [name, known(text) ?? "", path]);
  writeWhole(copyOf(project, digest), JSON.stringify(copy));
}

/** A diff from the content that had this digest. Undefined when that content is not to be found, or is the same. */
export async function changesSince(
  project: Project,
  approval: { readonly path: string; readonly stage: ChangeStage; readonly sha256: string },
  documents: readonly ChangeDocument[],
): Promise<string | undefined> {
  const { path, stage, sha256 } = approval;
  const before =
    coveredBy(sha256, stage, documents) ??
    coveredBy(sha256, stage, kept(project, sha256)) ??
    coveredBy(sha256, stage, await committedWith(project, path, documents));
  if (!before) return undefined;

  const gone = [...before];
  const take = (fits: (old: ChangeDocument) => boolean) => {
    const index = gone.findIndex(fits);
    return index < 0 ? undefined : gone.splice(index, 1)[0];
  };
  const pairs = documents.map((now) => ({ now, old: take(({ path }) => path === now.path) }));
  const patches = pairs.map(({ now, old }) => {
    // A plan in the plans folder may have been renamed, and a copy from release 0.1 has no path.
    const isSame = ({ name, path }: ChangeDocument) => name === now.name || (path === "" && stage === "plan");
    return patchOf(now.path, old ?? take(isSame), now);
  });
  return (
    [...patches, ...gone.map((old) => patchOf(old.path || old.name, old, undefined))].join("") || undefined
  );
}

/** Of the meaning, whose lines are not the file's. So each part is placed by the heading above it. */
function patchOf(path: string, old: ChangeDocument | undefined, now: ChangeDocument | undefined): string {
  const [from = "", to = ""] = [old, now].map((document) => document && contentOf(document));
  if (old && now && from === to) return "";
  const lines = to.split("\n");
  const { hunks } = structuredPatch(path, path, from, to, undefined, undefined, { context: 0 });
  const parts = hunks.flatMap(({ newStart, lines: changed }) => [
    `@@ ${lines.slice(0, Math.max(0, newStart - 1)).findLast((line) => /^#+ /.test(line)) ?? ""}`.trimEnd(),
    ...changed,
  ]);
  return [`--- ${old ? path : "/dev/null"}`, `+++ ${now ? path : "/dev/null"}`, ...parts, ""].join("\n");
}

function kept(project: Project, digest: string): ChangeDocument[] {
  const file = copyOf(project, digest);
  const copy: Copy = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : [];
  return copy.map(([name, text, path = ""]) => ({ name, path, text: present(text), needed: true }));
}

// A teammate's approval reaches us through git, normally in one commit with what it approves.
async function committedWith(
  { root }: Project,
  approvalPath: string,
  documents: readonly ChangeDocument[],
): Promise<ChangeDocument[]> {
  const commit = await askGit(root, [
    "--literal-pathspecs",
    "rev-list",
    "--max-count=1",
    "HEAD",
    "--",
    approvalPath,
  ]);
  const files = await filesOfCommit(root, commit, (path) =>
    documents.some((document) => document.path === path),
  );
  return documents
    .map((document) => ({ ...document, text: files.get(document.path) ?? absent }))
    .filter(({ text }) => text.is !== "absent");
}
