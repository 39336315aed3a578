import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Item } from "../../pipeline/item.ts";
import { openEmbeddedStore, restoreEmbeddedStore } from "../../store/embedded/open.ts";
import { refuseNewerStore } from "../../store/embedded/version.ts";
import type { SignatureCheck } from "../../store/engine.ts";
import type { Store } from "../../store/store.ts";
import { secret } from "../../system/environment.ts";
import { isSigned } from "../approvals/signer.ts";
import type { Project } from "../project.ts";
import { claimState } from "../state-folder.ts";

/** The folder whose allowed signers count. */
type SignersRoot = () => Promise<string>;

export const storeFolder = ({ state }: Project) => join(state, "store");
export const databaseUrl = () => secret("ROUTELOCK_DATABASE_URL");

/** Whether other machines may be working on the same items. */
export const isStoreShared = () => databaseUrl() !== undefined;

export const signatureCheckFor =
  (root: SignersRoot): SignatureCheck =>
  async (question, approval) =>
    isSigned({ root: await root() }, question, approval);

/** The database is loaded at the first call to the store, if there is one. */
export async function withStore<T>(
  project: Project,
  use: (store: Store) => Promise<T>,
  signers: SignersRoot = async () => project.root,
): Promise<T> {
  const url = databaseUrl();
  // Nothing is written beside a store that is not ours to open.
  if (!url) refuseNewerStore(storeFolder(project));
  await claimState(project);
  const store = url
    ? (await import("../../store/postgres/open.ts")).openPostgresStore(url, signatureCheckFor(signers))
    : openEmbeddedStore(storeFolder(project), signatureCheckFor(signers));
  try {
    return await use(store);
  } finally {
    await store.close();
  }
}

export function restoreStore(project: Project): Promise<number> {
  return restoreEmbeddedStore(
    storeFolder(project),
    signatureCheckFor(async () => project.root),
  );
}

export async function listItems(project: Project): Promise<Item[]> {
  return isStoreShared() || existsSync(storeFolder(project))
    ? withStore(project, (store) => store.list())
    : [];
}
