import { shortTitleOf } from "../../artifacts/request.ts";
import { renderFindings } from "../../core/render.ts";
import { fenced } from "../../markdown/quote.ts";
import type { Item } from "../../pipeline/item.ts";
import { standingOf } from "../../pipeline/views/status.ts";
import { mask } from "../../system/masking.ts";
import { gatherCommits } from "./commits.ts";
import { itemFolder } from "./facts.ts";
import type { Pipeline } from "./pipeline.ts";
import { trackerOf } from "./services.ts";

/**
 * Makes the local tracker show the item as it is now; `serve` keeps a team's up to date. A closed item's documents
 * are in the repository, or in the store.
 */
export async function publish(pipeline: Pipeline, item: Item): Promise<void> {
  if (trackerOf(pipeline, item.id)) return;
  if (item.state.is !== "closed") await gatherCommits(pipeline, item);
  const files = item.state.is === "closed" ? [] : (await itemFolder(pipeline, item)).files;
  const documents = new Map(
    [...files].flatMap(([name, file]) => (file.is === "present" ? [[name, mask(file.value)] as const] : [])),
  );
  const summary = fenced(renderFindings(standingOf(item).findings));
  pipeline.localTracker.publish(item.id, { title: shortTitleOf(item.text), summary, documents });
}
