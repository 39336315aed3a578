// All that the owner is to know of a patch before they approve it. A terminal and a page show it in their own ways.
import { checkCasesSeen } from "../../artifacts/cases.ts";
import { FILES, folderOf } from "../../artifacts/files.ts";
import type { Exhibit } from "../../core/approval-view.ts";
import { branchOf } from "../../core/branches.ts";
import { NO_EVIDENCE } from "../../core/evidence.ts";
import { counted } from "../../core/render.ts";
import { blocks } from "../../core/verdict.ts";
import type { Item } from "../../pipeline/item.ts";
import { landsDocuments } from "../../pipeline/routes.ts";
import { documentsOf } from "../../pipeline/stages/scope.ts";
import type { ApprovalStage } from "../../pipeline/stages/stages.ts";
import { checksExhibit, type Delivery } from "../../pipeline/views/exhibits.ts";
import { cloneArgs } from "../../system/clone/clone.ts";
import { type Comparison, changesBetween, diffStat, diffText } from "../../system/clone/read.ts";
import { askGit } from "../../system/git.ts";
import { maskCode, masked } from "../../system/masking.ts";
import { strayWork } from "./checkout.ts";
import { itemFolder, passedChecks, patchOf, proofsOf, sensitiveIn } from "./facts.ts";
import type { Pipeline } from "./pipeline.ts";

/** Masked. `written` are the names of the item's documents. */
export async function readDelivery(
  pipeline: Pipeline,
  item: Item,
  stage: ApprovalStage,
  written: readonly string[],
): Promise<Delivery> {
  const { clone, config } = pipeline;
  const { id, route, branch, merged } = item;
  const range = merged ? { from: `${merged}^`, to: merged } : { from: item.base, to: item.head };
  const documents = landsDocuments(route)
    ? [FILES.request, FILES.approval, ...documentsOf(route.stages, written)]
    : [];
  const code = { ...range, except: documents.map((name) => `${folderOf(id)}/${name}`) };
  const sensitive = merged ? [] : await sensitiveIn(pipeline, item, await patchOf(pipeline, item));
  const checks = (await passedChecks(pipeline, item)).at(-1);
  const proof = (await proofsOf(pipeline, item)).at(-1);
  const cases = proof ? checkCasesSeen(await itemFolder(pipeline, item), proof) : [];
  const changes = await changesSinceRead(pipeline, item, stage, code);

  return {
    ...masked({
      destination: merged
        ? `Merged into ${branch} as ${merged.slice(0, 10)}`
        : `To land on ${item.rules.land === "branch" ? branchOf(id) : branch}`,
      files: await diffStat(clone, code),
      beside: documents.length > 0 ? `${counted(documents.length, "document")} in ${folderOf(id)}/` : "",
      doubts: item.doubts,
      proved: [...(proof?.findings ?? []), ...cases].filter((finding) => !blocks(finding)),
      stray: merged ? [] : await strayWork(pipeline.project.root, item),
      evidence: proof?.evidence ?? NO_EVIDENCE,
      checks: checks && checksExhibit(checks.runs, merged ? [] : config.checks),
    }),
    changes: changes && masked(changes, maskCode),
    from: range.from,
    diff: maskCode(await diffText(clone, code)),
    sensitive,
    sensitiveDiff: sensitive.length > 0 ? maskCode(await diffText(clone, { ...range, only: sensitive })) : "",
  };
}

// More do not fit on a command line, and what came with a newer base is then shown too.
const MOST_PATHS = 1000;

/** Undefined when the owner has read no earlier patch. */
async function changesSinceRead(
  { clone }: Pipeline,
  item: Item,
  stage: ApprovalStage,
  code: Comparison,
): Promise<Exhibit | undefined> {
  const { approved, rejected } = item.lastRead[stage] ?? {};
  const from = rejected ?? approved;
  if (!from || item.merged) return undefined;
  const earlierBase = (await askGit(clone.path, cloneArgs("merge-base", from, item.base))) ?? item.base;
  const patches = await Promise.all([
    changesBetween(clone, earlierBase, from),
    changesBetween(clone, item.base, item.head),
  ]);
  const paths = [...new Set(patches.flat().map(({ path }) => path))];
  const text = await diffText(clone, { ...code, from, only: paths.length > MOST_PATHS ? [] : paths });
  return {
    title: `Changes since you ${rejected ? "were last asked" : "approved it"}`,
    kind: "diff",
    text: text || "Nothing changed.",
  };
}
