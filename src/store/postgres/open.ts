import { invoke, storeThrough } from "../calls.ts";
import { type Engine, type SignatureCheck, startEngine } from "../engine.ts";
import type { Store } from "../store.ts";
import { connectPostgres } from "./database.ts";
import { setUpFault } from "./faults.ts";

/** The store in the PostgreSQL database at `url`. It connects at the first call, and at each one until that works. */
export function openPostgresStore(url: string, hasValidSignature: SignatureCheck): Store {
  let opening: Promise<Engine> | undefined;

  function open(): Promise<Engine> {
    opening ??= openPostgresEngine(url, hasValidSignature).catch((error) => {
      opening = undefined;
      throw error;
    });
    return opening;
  }

  return storeThrough(
    async (call) => invoke(await open(), call),
    async () => (await opening?.catch(() => undefined))?.close(),
  );
}

export async function openPostgresEngine(url: string, hasValidSignature: SignatureCheck): Promise<Engine> {
  const database = await connectPostgres(url);
  try {
    return await startEngine(database, hasValidSignature);
  } catch (error) {
    await database.close();
    throw setUpFault(error);
  }
}
