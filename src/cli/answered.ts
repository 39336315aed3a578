import type { Answered } from "../app/pipeline/owner.ts";
import { positionOf, summaryOf } from "../pipeline/views/status.ts";
import type { Report } from "./report.ts";

/** The report of a command with which the owner steers an item. */
export function reportAnswer({ item, verdict }: Answered): Report {
  const position = positionOf(item);
  const isClosed = item.state.is === "closed";
  const next = "fix" in position && (!isClosed || item.followUp) ? `Next: ${position.fix}` : position.says;
  return { verdict, data: { item: summaryOf(item) }, ...(verdict.open && { after: next }) };
}
