// Managed by Routelock: `routelock init` replaces this file.
import { execFile } from "node:child_process";

const HOOK = "{{hook}}";
const TIMEOUT_MS = 15_000;

/** Undefined lets the call through. A hook that fails does so too, with a notice. */
function askHook(event) {
  return new Promise((resolve) => {
    const hook = execFile("sh", ["-c", HOOK], { cwd: event.cwd, timeout: TIMEOUT_MS }, (error, stdout) => {
      try {
        if (error) throw error;
        resolve(stdout.trim() ? JSON.parse(stdout) : undefined);
      } catch {
        resolve({
          is: "notice",
          text: "Routelock's hook failed, so the gates are off. Run routelock doctor.",
        });
      }
    });
    hook.stdin.on("error", () => {}).end(JSON.stringify(event));
  });
}

/** Throwing denies the call. */
async function obey(event, warn) {
  const answer = await askHook(event);
  if (answer?.reason) throw new Error(answer.reason);
  if (answer?.text) await warn(answer.text);
}

// opencode 1 calls `server`, and opencode 2 calls `setup`.
export default {
  id: "routelock",
  async server({ client, directory: cwd }) {
    const toast = (message) => client.tui.showToast({ body: { message, variant: "warning" } });
    return {
      event: async ({ event }) =>
        event.type === "session.created" && obey({ event: "session-start", cwd }, toast),
      "tool.execute.before": ({ tool }, { args }) => obey({ event: "call", cwd, tool, input: args }, toast),
    };
  },
  async setup(context) {
    const cwd = context.location.directory;
    await context.tool.hook("execute.before", ({ tool, input }) =>
      obey({ event: "call", cwd, tool, input }, console.warn),
    );
  },
};
