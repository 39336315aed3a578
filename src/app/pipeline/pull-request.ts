import { folderOf } from "../../artifacts/files.ts";
import { titleOf } from "../../artifacts/request.ts";
import { branchOf } from "../../core/branches.ts";
import type { Pull, Remark } from "../../core/pulls.ts";
import { firstCharacters } from "../../core/text.ts";
import { Raced } from "../../forges/remote/branches.ts";
import { type Item, taskOf } from "../../pipeline/item.ts";
import type { Objection } from "../../pipeline/machine/events.ts";
import { landsDocuments } from "../../pipeline/routes.ts";
import { withoutClosingWords } from "../../pipeline/views/messages.ts";
import { isKept } from "../../system/clone/clone.ts";
import { isAncestor } from "../../system/git.ts";
import { gather } from "./commits.ts";
import type { Pipeline } from "./pipeline.ts";
import type { HostedForge } from "./services.ts";

export const pullTitle = ({ id, text }: Item): string =>
  withoutClosingWords(`${id}: ${firstCharacters(titleOf(text), 200)}`);

/** Undefined until it has been opened. */
export async function findPull(
  { store }: Pipeline,
  { pulls }: HostedForge,
  { id }: Item,
): Promise<Pull | undefined> {
  const { pull } = await store.marks(id);
  return pull === undefined ? undefined : pulls.get(Number(pull));
}

/** The item's branch must be on the forge. */
export async function openPull(
  { store, tracker }: Pipeline,
  { pulls }: HostedForge,
  item: Item,
): Promise<Pull> {
  const { id } = item;
  const origin = tracker?.owns(id) ? `[${id}](${tracker.link(id)})` : id;
  const documents = landsDocuments(item.route) ? `, with its documents in \`${folderOf(id)}/\`` : "";
  const text = `The work on ${origin}${documents}. ${item.rules.land === "branch" ? "It is yours to merge" : "Routelock merges it"} once its gates are open.

A review that requests changes sends it back to the developer, with your comments. A push reopens the gates.`;
  const pull = await pulls.open({ branch: branchOf(id), base: item.branch, title: pullTitle(item), text });
  await store.mark(id, "pull-link", pull.link);
  await store.mark(id, "pull", String(pull.number));
  return pull;
}

interface Sharing {
  readonly commit: string;
  /** Otherwise a later commit may stay, since we may be looking at an older item. */
  readonly exactly: boolean;
  /** Throws when we may no longer push. */
  fence(): Promise<void>;
}

/** Puts a recorded commit on the item's branch. False, and nothing pushed, when a person has pushed there. */
export function share(...what: Parameters<typeof tryToShare>): Promise<boolean> {
  // A task and a sync job often push the same commit at once.
  return tryToShare(...what).catch((error) =>
    error instanceof Raced ? tryToShare(...what) : Promise.reject(error),
  );
}

async function tryToShare(
  pipeline: Pipeline,
  { branches }: HostedForge,
  item: Item,
  { commit, exactly, fence }: Sharing,
): Promise<boolean> {
  const { clone } = pipeline;
  const tip = await branches.tipOfItem(item.id);
  if (tip === commit) return true;
  if (tip && !(await gather(pipeline, item, () => isKept(clone, item.id, tip)))) return false;
  if (tip && !exactly && !(await isAncestor(clone.path, tip, commit))) {
    if ((await isAncestor(clone.path, commit, tip)) || (await mayBeAdopted(pipeline, item))) return true;
  }
  await fence();
  await branches.moveItem(item.id, tip, commit);
  return true;
}

/** A person's commit is kept like one of ours from the moment it is adopted, before the item says so. */
async function mayBeAdopted({ store }: Pipeline, item: Item): Promise<boolean> {
  const kind = taskOf(item)?.kind;
  return kind === "adopt" || kind === "close" || (await store.get(item.id)).serial !== item.serial;
}

export function newObjection({ handledObjections }: Item, remarks: readonly Remark[]): Objection | undefined {
  const remark = remarks.find(
    ({ id, requestsChanges }) => requestsChanges && !handledObjections.includes(id),
  );
  return remark && { id: remark.id, author: remark.author, text: remark.text };
}
