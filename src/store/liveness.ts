import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { isAlive } from "../system/process.ts";
import type { Worker } from "./store.ts";

const [BOOT, NAMESPACE] = ["/proc/sys/kernel/random/boot_id", "/proc/self/ns/pid"];

// Containers and cloned machines can share a host name, and a process id means nothing outside its own.
// Only Linux says which it is. Elsewhere the host name alone tells machines apart.
const PROCESS_TABLE =
  existsSync(BOOT) && existsSync(NAMESPACE)
    ? ` ${readFileSync(BOOT, "utf8").trim()} ${readlinkSync(NAMESPACE)}`
    : "";

export function newWorker(): Worker {
  return { id: randomUUID(), host: hostname(), pid: process.pid };
}

/** To be called in the worker's own process. */
export function placed(worker: Worker): Worker {
  return { ...worker, host: worker.host + PROCESS_TABLE };
}

/** Whether what `holder` holds can be freed at once: it is known to be dead, or it is asking for something new. */
export function hasLetGo(holder: Worker, asking: Worker): boolean {
  return holder.id === asking.id || (holder.host === hostname() + PROCESS_TABLE && !isAlive(holder.pid));
}
