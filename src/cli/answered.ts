import type { Answered } from "../app/pipeline/owner.ts";
import { type Pipeline, withPipeline } from "../app/pipeline/pipeline.ts";
import { findProject } from "../app/project.ts";
import type { Item } from "../pipeline/item.ts";
import { positionOf, summaryOf } from "../pipeline/views/status.ts";
import type { Report } from "./report.ts";

export async function withItem(
  id: string,
  act: (pipeline: Pipeline, item: Item) => Promise<Report>,
): Promise<Report> {
  return withPipeline(await findProject(process.cwd()), async (pipeline) =>
    act(pipeline, await pipeline.store.get(id)),
  );
}

/** The report of a command with which the owner steers an item. */
export function reportAnswer({ item, verdict }: Answered): Report {
  const position = positionOf(item);
  const isClosed = item.state.is === "closed";
  const next = "fix" in position && (!isClosed || item.followUp) ? `Next: ${position.fix}` : position.says;
  return { verdict, data: { item: summaryOf(item) }, ...(verdict.open && { after: next }) };
}
