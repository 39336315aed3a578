import { FILES, folderOf } from "../../artifacts/artifact.ts";
import { listed } from "../../core/render.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { describeScope, literalGlob, outsideScope, type WriteScope } from "../../core/write-scope.ts";
import { WORK, type WorkStage } from "./stages.ts";

/** The globs of the artifacts that a stage's role writes. */
export function artifactGlobs(item: string, stage: WorkStage): string[] {
  return WORK[stage].writes.map((glob) => `${literalGlob(folderOf(item))}/${glob}`);
}

/** `ownFiles` are the files and folders of Routelock's own configuration. */
export function scopeOf(item: string, stage: WorkStage, ownFiles: readonly string[]): WriteScope {
  // "folder/**" also matches "folder" itself, as a file or a link.
  const whole = (path: string) => `${literalGlob(path)}/**`;
  const deny = [`**/${FILES.approval}`, ...ownFiles.map(whole)];
  return stage === "development"
    ? { allow: ["**"], deny: [...deny, whole(folderOf(item))] }
    : { allow: artifactGlobs(item, stage), deny };
}

export function checkScope(stage: WorkStage, scope: WriteScope, changed: readonly string[]): Finding {
  const { pass, block } = findingsOf("write-scope");
  const { role } = WORK[stage];
  const breaches = outsideScope(scope, changed);
  if (breaches.length === 0) return pass(`The ${role} stayed within its scope.`);

  return block(
    `The ${role} changed ${listed(breaches)}, outside its scope, so the whole run was discarded.`,
    `Do the work again. ${describeScope(scope)}`,
  );
}
