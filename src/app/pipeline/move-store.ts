import { existsSync } from "node:fs";
import { problem } from "../../core/problem.ts";
import type { Item } from "../../pipeline/item.ts";
import { withExclusiveStore } from "../../store/embedded/open.ts";
import { type Moved, moveItems } from "../../store/move.ts";
import { openPostgresEngine } from "../../store/postgres/open.ts";
import { packItem } from "../../system/clone/bundle.ts";
import { readConfig } from "../config.ts";
import type { Project } from "../project.ts";
import { clonePath } from "../state-folder.ts";
import { databaseUrl, signatureCheckFor, storeFolder } from "./store.ts";

/** Copies the embedded store into the shared one, and leaves it where it is. */
export async function moveStore(project: Project): Promise<Moved & { readonly from: string }> {
  const [from, url] = [storeFolder(project), databaseUrl()];
  if (!url)
    throw problem(
      "store",
      "ROUTELOCK_DATABASE_URL is not set.",
      "Set it to the PostgreSQL database to move to.",
    );
  if (!existsSync(from))
    throw problem(
      "store",
      "This repository has no embedded store.",
      "Run this in the checkout where the items were started.",
    );

  const hasValidSignature = signatureCheckFor(async () => project.root);
  const { bot } = readConfig(project.root).pipeline;
  const clone = { path: clonePath(project), author: bot };
  const bundleOf = async ({ id, state, head, base }: Item) =>
    state.is !== "closed" && head ? packItem(clone, id, base) : undefined;
  const target = await openPostgresEngine(url, hasValidSignature);
  try {
    return {
      from,
      ...(await withExclusiveStore(from, hasValidSignature, "read", (source) =>
        moveItems(source, target, bundleOf),
      )),
    };
  } finally {
    await target.close();
  }
}
