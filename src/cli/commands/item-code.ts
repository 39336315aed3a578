import { resolve } from "node:path";
import { agentRefusal } from "../../app/approvals/signer.ts";
import { checkOutItem } from "../../app/pipeline/checkout.ts";
import { gatherCommits } from "../../app/pipeline/commits.ts";
import { codeOf } from "../../app/pipeline/facts.ts";
import * as owner from "../../app/pipeline/owner.ts";
import { preflight } from "../../app/pipeline/preflight.ts";
import { openRevert } from "../../app/pipeline/revert.ts";
import { isStoreShared } from "../../app/pipeline/store.ts";
import { renderExhibits } from "../../core/approval-view.ts";
import { branchOf } from "../../core/branches.ts";
import { printable } from "../../core/render.ts";
import { findingsOf, verdictOf } from "../../core/verdict.ts";
import { isPlainRevert } from "../../pipeline/item.ts";
import { nothingTo, summaryOf } from "../../pipeline/views/status.ts";
import { diffText, patchBytes } from "../../system/clone/read.ts";
import { withItem } from "../answered.ts";
import { atTerminal } from "../ask.ts";
import { follow, type Owner } from "../follow.ts";
import { page } from "../pager.ts";
import type { Report } from "../report.ts";
import { isInteractive, type OutputOptions, paintFor } from "../terminal.ts";

export function diff(id: string, { json }: OutputOptions): Promise<Report> {
  return withItem(id, async (pipeline, item) => {
    const { clone } = pipeline;
    const code = await codeOf(pipeline, item);
    if (!code && item.head) return { verdict: nothingTo(item, "show"), exit: "wrong" };
    const verdict = verdictOf([]);
    if (json || !process.stdout.isTTY) {
      const patch = code ? await patchBytes(clone, code) : Buffer.alloc(0);
      return { verdict, data: { patch: patch.toString() }, bytes: patch };
    }
    const text = (code && (await diffText(clone, code))) || "No code has changed yet.";
    await page(renderExhibits([{ title: item.id, kind: "diff", text }], paintFor(process.stdout)));
    return { verdict, bytes: Buffer.alloc(0) };
  });
}

export function checkout(id: string, folder: string | undefined): Promise<Report> {
  return withItem(id, async (pipeline, item) => {
    if (!item.head || item.merged || item.state.is === "closed")
      return { verdict: nothingTo(item, "check out") };
    await gatherCommits(pipeline, item);
    const { path, findings } = await checkOutItem(pipeline, item, folder && resolve(folder));
    const how = isStoreShared()
      ? `Commit there, and then: git push origin HEAD:${branchOf(item.id)}`
      : `What you commit there joins the item at its next step: routelock run --item ${item.id}`;
    return {
      verdict: verdictOf([findingsOf("checkout").pass(`${item.id} is checked out in ${path}`), ...findings]),
      data: { path, item: summaryOf(item) },
      after: how,
    };
  });
}

/** `--yes` speaks for what git alone has made, and not for an agent's work on top of it. */
const agreeing: Owner = {
  decide: async (pipeline, item, view) =>
    isPlainRevert(item) ? owner.approve(pipeline, item, view) : undefined,
};

export function revert(id: string, options: OutputOptions & { readonly yes?: boolean }): Promise<Report> {
  const refusal = agentRefusal();
  return withItem(id, async (pipeline, landed) => {
    if (refusal && options.yes) return { verdict: verdictOf([refusal]) };
    await preflight(pipeline);
    const opened = await openRevert(pipeline, landed);
    const item = await owner.resume(pipeline, opened, { retry: false, allowRedBase: false });
    process.stderr.write(printable(`${item.id} takes ${landed.id} out of ${item.branch}.\n`));
    const patient = isInteractive(options);
    const asked = patient && !refusal ? atTerminal : undefined;
    return follow(pipeline, item.id, { patient, owner: options.yes ? agreeing : asked });
  });
}
