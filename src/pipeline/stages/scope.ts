import { FILES, folderOf, MESSAGES } from "../../artifacts/files.ts";
import { listed } from "../../core/render.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import {
  describeScope,
  literalGlob,
  matcher,
  outsideScope,
  type WriteScope,
} from "../../core/write-scope.ts";
import type { Item } from "../item.ts";
import { type ApprovalStage, CODE_STAGE, isApproved, isWorkStage, STAGES, type WorkStage } from "./stages.ts";

/** The globs of the artifacts that a stage's role writes. */
export function artifactGlobs(item: string, stage: WorkStage): string[] {
  return STAGES[stage].documents.map((glob) => `${literalGlob(folderOf(item))}/${glob}`);
}

/** Those of the names within the item's folder that the stages' roles write, in the stages' order. */
export function documentsOf(stages: readonly WorkStage[], names: readonly string[]): string[] {
  return stages.flatMap((stage) => STAGES[stage].documents).flatMap((glob) => names.filter(matcher([glob])));
}

/** A stage's own documents for its approval. For the patch, those that the owner has not signed for before. */
export function documentsToRead({ route }: Item, asked: ApprovalStage, names: readonly string[]): string[] {
  return documentsOf(
    isWorkStage(asked) ? [asked] : route.stages.filter((stage) => !isApproved(stage)),
    names,
  );
}

/** `ownFiles` are the files and folders of Routelock's own configuration. */
export function scopeOf(item: string, stage: WorkStage, ownFiles: readonly string[]): WriteScope {
  // "folder/**" also matches "folder" itself, as a file or a link.
  const whole = (path: string) => `${literalGlob(path)}/**`;
  const deny = [`**/${FILES.approval}`, ...ownFiles.map(whole)];
  const inFolder = (name: string) => `${literalGlob(folderOf(item))}/${name}`;
  return stage === CODE_STAGE
    ? { allow: ["**"], deny: [...deny, whole(folderOf(item))], always: Object.values(MESSAGES).map(inFolder) }
    : { allow: artifactGlobs(item, stage), deny, always: [inFolder(MESSAGES.question)] };
}

export function checkScope(stage: WorkStage, scope: WriteScope, changed: readonly string[]): Finding {
  const { pass, block } = findingsOf("write-scope");
  const { role } = STAGES[stage];
  const breaches = outsideScope(scope, changed);
  if (breaches.length === 0) return pass(`The ${role} stayed within its scope.`);

  return block(
    `The ${role} changed ${listed(breaches)}, outside its scope, so the whole run was discarded.`,
    `Do the work again. ${describeScope(scope)}`,
  );
}
