// The small process of launcher.ts. It ends when its parent has gone and its last tool has finished.
import type { Reply, Request } from "./launcher.ts";
import { runTool } from "./process.ts";

// A service manager stops all of a service's processes at once, and the parent still needs git to wind down.
process.on("SIGTERM", () => {});

const send = (message: Reply | "ready") => process.send?.(message, () => {});

process.on("message", ({ id, call }: Request) =>
  runTool(...call).then(
    (output) => send({ id, output }),
    () => send({ id }),
  ),
);
send("ready");
