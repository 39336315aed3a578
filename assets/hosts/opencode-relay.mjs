// The plugin of an opencode that Routelock drives. It tells the relay what `opencode run` prints late or not at all.
import { setTimeout as sleep } from "node:timers/promises";
import { tell } from "./relay-hook.mjs";

export async function RoutelockRelay({ directory }, { socket, interactive }) {
  const [unfinishedTexts, announcedCalls] = [new Set(), new Set()];
  let told = Promise.resolve();

  function tellInOrder(event) {
    told = told.then(() => tell(socket, event));
  }

  function follow(part) {
    if (part.type === "tool") announcedCalls.add(part.callID);
    if (part.type === "text" && part.time) unfinishedTexts[part.time.end ? "delete" : "add"](part.id);
    if ((part.time ?? part.state?.time)?.end) tellInOrder({ event: "part", part });
  }

  /** A tool starts while its message is still being read, so the words before it may not be out yet. */
  async function wordsBefore(callID) {
    const deadline = Date.now() + 30_000;
    while ((!announcedCalls.has(callID) || unfinishedTexts.size > 0) && Date.now() < deadline)
      await sleep(10);
    await told;
  }

  return {
    async event({ event: { type, properties } }) {
      if (type === "session.status" && properties.status.type === "retry")
        tellInOrder({ event: "retry", ...properties.status });
      if (type !== "message.part.updated") return;
      // A subagent's steps are not printed.
      if (properties.part.type === "step-finish") tellInOrder({ event: "spent", part: properties.part });
      if (interactive) follow(properties.part);
    },
    async "chat.message"(_, { message: { model } }) {
      await tell(socket, { event: "started", model: `${model.providerID}/${model.modelID}` });
    },
    async "tool.execute.before"({ tool, callID }, { args }) {
      if (interactive) await wordsBefore(callID);
      const refusal = await tell(
        socket,
        { event: "call", id: callID, cwd: directory, tool, input: args },
        true,
      );
      if (refusal) throw new Error(refusal);
    },
  };
}
