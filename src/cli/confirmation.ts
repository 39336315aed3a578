import { confirm } from "@clack/prompts";
import { type ApprovalView, isConfirmedBy, renderExhibits } from "../core/approval-view.ts";
import { findingsOf, verdictOf, waiting } from "../core/verdict.ts";
import { shellWord } from "../shell/quote.ts";
import { page } from "./pager.ts";
import type { Report } from "./report.ts";
import { isInteractive, type OutputOptions, paintFor, print } from "./terminal.ts";

export interface ConfirmOptions extends OutputOptions {
  readonly confirm?: string;
}

/** Undefined once the owner has confirmed this very content; until then, the report to end with. */
export async function confirmation(view: ApprovalView, options: ConfirmOptions): Promise<Report | undefined> {
  const { question, code, exhibits, link, stakes } = view;
  const { id, stage } = question;
  const command = `routelock approve ${shellWord(id)} ${stage}`;

  if (options.confirm !== undefined) {
    const says = "That code is mistyped, or the content has changed since it was shown.";
    const wrong = findingsOf("confirmation").block(says, `Read it again: ${command}`);
    return isConfirmedBy(view, options.confirm) ? undefined : { verdict: verdictOf([wrong]) };
  }
  const shown = renderExhibits(exhibits, paintFor(process.stdout));
  if (isInteractive(options)) {
    await page(shown);
    if (stakes) print(`\n${stakes}`);
    const answer = await confirm({ message: `Approve the ${stage} of ${id}?`, initialValue: false });
    return answer === true
      ? undefined
      : { verdict: verdictOf([waiting("Nothing was approved.", command)]), exit: "waiting" };
  }
  const verdict = verdictOf([
    waiting(`The ${stage} of ${id} waits for your confirmation.`, `${command} --confirm ${code}`),
  ]);
  return {
    before: stakes ? `${shown}\n\n${stakes}` : shown,
    verdict,
    data: { code, exhibits, link },
    exit: "waiting",
  };
}
