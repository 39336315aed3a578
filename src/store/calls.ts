import { placed } from "./liveness.ts";
import type { Store } from "./store.ts";

export const METHODS = [
  "create",
  "get",
  "find",
  "list",
  "unfinished",
  "browse",
  "browseLog",
  "tasks",
  "history",
  "logs",
  "tell",
  "prioritise",
  "claim",
  "claimNext",
  "heartbeat",
  "finish",
  "release",
  "recordStop",
  "bundle",
  "keepPicture",
  "picture",
  "nextChange",
  "requestSync",
  "lastDelivery",
  "takeSyncJob",
  "renewSyncJob",
  "endSyncJob",
  "marks",
  "mark",
] as const satisfies readonly (keyof Store)[];

export interface StoreCall {
  readonly method: (typeof METHODS)[number];
  readonly args: readonly unknown[];
}

export function invoke(store: Store, { method, args }: StoreCall): Promise<unknown> {
  return Reflect.apply(store[method], store, args);
}

/** A store whose every method goes through `call`, which finds or opens the real one. */
export function storeThrough(call: (call: StoreCall) => Promise<unknown>, close: Store["close"]): Store {
  const store: Pick<Store, StoreCall["method"]> = Object.fromEntries(
    METHODS.map((method) => [method, (...args: unknown[]) => call({ method, args })]),
  ) as never;
  return {
    ...store,
    close,
    claim: (worker, id, concurrency) => store.claim(placed(worker), id, concurrency),
    claimNext: (worker, concurrency) => store.claimNext(placed(worker), concurrency),
    takeSyncJob: (worker) => store.takeSyncJob(placed(worker)),
  };
}
