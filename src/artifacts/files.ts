// Apart from their readers, because the config and the command line load these and need no parser.

export const WORK_ITEMS = "docs/work-items";

export const FILES = {
  request: "00-business-request.md",
  brd: "01-brd.md",
  trz: "02-trz.md",
  criteria: "03-acceptance-criteria.md",
  testPlan: "04-test-plan.yaml",
  adrs: "06-adr",
  design: "07-ui-design.md",
  review: "12-review.md",
  report: "13-test-report.md",
  approval: "approval.md",
} as const;

/** What a role writes to the owner. These are taken out of its work, and are in no commit. */
export const MESSAGES = { question: "question.md", note: "note.md" } as const;

export function folderOf(item: string): string {
  return `${WORK_ITEMS}/${item}`;
}

export const ANALYSIS_FILES = [FILES.brd, FILES.trz, FILES.criteria, FILES.testPlan] as const;
