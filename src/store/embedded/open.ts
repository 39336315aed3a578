import type { Socket } from "node:net";
import { join } from "node:path";
import { problem } from "../../core/problem.ts";
import { invoke, type StoreCall, storeThrough } from "../calls.ts";
import type { Engine, SignatureCheck } from "../engine.ts";
import type { Store } from "../store.ts";
import { answerAtRest } from "./at-rest.ts";
import { explained } from "./faults.ts";
import { reachHolder, takeLock } from "./lock.ts";
import { claimVersion, refuseNewerStore } from "./version.ts";
import { ask, readCall, replyTo } from "./wire.ts";

type Purpose = "serve" | "rebuild" | "read";

interface LockedStore {
  readonly engine: Engine;
  /** For this process's own calls. Closing waits for them, and takes no new ones. */
  call(request: StoreCall): Promise<unknown>;
  close(): Promise<void>;
}

/**
 * The embedded store in `folder`. The first process to use it holds it and serves the others. Each call finds
 * the holder anew, so when that one exits or dies, the next caller takes over.
 */
export function openEmbeddedStore(folder: string, hasValidSignature: SignatureCheck): Store {
  // Also now, so that a command is refused before it has touched the clone that belongs to the store.
  refuseNewerStore(folder);
  let locked: Promise<LockedStore | undefined> = Promise.resolve(undefined);

  async function call(request: StoreCall): Promise<unknown> {
    for (;;) {
      const own = await locked;
      if (own) return own.call(request);
      refuseNewerStore(folder);
      const rested = answerAtRest(folder, request);
      if (rested) return rested.value;
      const socket = await reachHolder(join(folder, "lock"));
      const reply = socket && (await ask(socket, request));
      if (reply) return reply.value;
      const opening = locked.then(
        (meanwhile) => meanwhile ?? lockAndOpen(folder, hasValidSignature, "serve"),
      );
      // A server tries again at its next call, since the disk may have room by then.
      locked = opening.catch(() => undefined);
      await opening;
    }
  }

  return storeThrough(
    (request) => call(request).catch((error) => Promise.reject(explained(error, folder))),
    async () => (await locked)?.close(),
  );
}

/** Builds a new database, and then sets the old one aside. Answers with the number of items. */
export function restoreEmbeddedStore(folder: string, hasValidSignature: SignatureCheck): Promise<number> {
  return withExclusiveStore(
    folder,
    hasValidSignature,
    "rebuild",
    async (engine) => (await engine.list()).length,
  );
}

/** Nobody else gets at the store until `use` has ended. */
export async function withExclusiveStore<T>(
  folder: string,
  hasValidSignature: SignatureCheck,
  purpose: Exclude<Purpose, "serve">,
  use: (engine: Engine) => Promise<T>,
): Promise<T> {
  refuseNewerStore(folder);
  const own = await lockAndOpen(folder, hasValidSignature, purpose).catch((error) =>
    Promise.reject(explained(error, folder)),
  );
  if (!own) throw problem("store", "Another routelock process is using the store.", "Stop it and try again.");
  try {
    return await use(own.engine);
  } finally {
    await own.close();
  }
}

async function loadDatabaseCode() {
  // Throws where there is too little memory. Loading pg starts Node 20's own WebAssembly, whose failure nobody can catch.
  new WebAssembly.Memory({ initial: 1 });
  return import("./start.ts");
}

async function lockAndOpen(
  folder: string,
  hasValidSignature: SignatureCheck,
  purpose: Purpose,
): Promise<LockedStore | undefined> {
  const guests = new Set<Socket>();
  const busy = new Set<Promise<unknown>>();
  let state: "opening" | "open" | "closing" = "opening";
  const early: Socket[] = [];

  const lock = await takeLock(join(folder, "lock"), (socket) => {
    guests.add(socket.on("error", () => {}).on("close", () => guests.delete(socket)));
    if (state === "opening") early.push(socket);
    else void serve(socket);
  });
  if (!lock) return undefined;

  // A guest that gets no answer calls again, and so finds the next holder or becomes it.
  const leave = () => {
    lock.release();
    for (const socket of guests) socket.destroy();
  };
  const engine = await loadDatabaseCode()
    .then(async ({ rebuild, startLocked }) => {
      await claimVersion(folder);
      if (purpose === "rebuild") await rebuild(folder, hasValidSignature);
      return startLocked(folder, hasValidSignature);
    })
    .catch((error) => {
      leave();
      throw error;
    });

  // A change that came after the last snapshots would be missing from the store at rest.
  function beforeClosing<T>({ method }: StoreCall, answer: Promise<T>): Promise<T> {
    // Closing the engine ends that wait.
    if (method !== "nextChange") busy.add(answer);
    return answer.finally(() => busy.delete(answer));
  }

  async function serve(socket: Socket): Promise<void> {
    const request = await readCall(socket);
    if (!request) return void socket.destroy();
    if (state === "closing" || purpose !== "serve") return;
    const answered = replyTo(engine, request).then((reply) => socket.end(JSON.stringify(reply)));
    await beforeClosing(request, answered);
  }

  state = "open";
  for (const socket of early) void serve(socket);
  return {
    engine,
    async call(request) {
      if (state === "closing") throw new Error("The store is closed.");
      return beforeClosing(request, invoke(engine, request));
    },
    async close() {
      state = "closing";
      await Promise.allSettled(busy);
      await engine.close().finally(leave);
    },
  };
}
