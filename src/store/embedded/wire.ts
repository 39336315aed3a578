import type { Socket } from "node:net";
import { text } from "node:stream/consumers";
import { Problem, problem } from "../../core/problem.ts";
import type { Finding } from "../../core/verdict.ts";
import { invoke, METHODS, type StoreCall } from "../calls.ts";
import { STORE_VERSION } from "../migrations.ts";
import type { Store } from "../store.ts";

/** As it arrives, perhaps from another release. */
interface ReceivedCall extends StoreCall {
  readonly version: number;
}

type Reply =
  { readonly value?: unknown } | { readonly problem: readonly Finding[] } | { readonly bug: string };

const PATIENCE_SECONDS = 60;

/** One call per connection. Undefined when the holder went away before it answered. */
export async function ask(socket: Socket, call: StoreCall): Promise<{ value?: unknown } | undefined> {
  socket.setTimeout(PATIENCE_SECONDS * 1000, () => {
    const fix = "If it is suspended, resume it with `fg`; if it hangs, end it.";
    socket.destroy(problem("store", "Another routelock process holds the store and does not answer.", fix));
  });
  let reply: Reply;
  try {
    reply = JSON.parse(await text(socket.end(JSON.stringify({ ...call, version: STORE_VERSION }))));
  } catch (error) {
    if (error instanceof Problem) throw error;
    return undefined;
  }
  if ("problem" in reply) throw new Problem(reply.problem);
  if ("bug" in reply) throw new Error(`The process that holds the store failed: ${reply.bug}`);
  return reply;
}

/** Undefined for a connection that only checks whether we are alive, or that speaks something else. */
export async function readCall(socket: Socket): Promise<ReceivedCall | undefined> {
  try {
    const call: ReceivedCall = JSON.parse(await text(socket.iterator({ destroyOnReturn: false })));
    // JSON has turned each argument that was left undefined into null.
    return { ...call, args: call.args.map((argument) => argument ?? undefined) };
  } catch {
    return undefined;
  }
}

export async function replyTo(store: Store, call: ReceivedCall): Promise<Reply> {
  try {
    if (call.version !== STORE_VERSION || !METHODS.includes(call.method))
      throw problem(
        "store",
        `Process ${process.pid}, of another release of Routelock, is using the store.`,
        "Stop it and try again.",
      );
    return { value: await invoke(store, call) };
  } catch (error) {
    if (error instanceof Problem) return { problem: error.findings };
    return { bug: String(error instanceof Error ? error.stack : error) };
  }
}
