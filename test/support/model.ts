import { once } from "node:events";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { json } from "node:stream/consumers";
import { WIRE_FORMATS } from "./model-wire.ts";
import { newFolder } from "./repository.ts";

/**
 * A scripted model on loopback that speaks each agent CLI's API. `answer(request)` gives the next turn:
 * `{ text }`, `{ tools: [{ name, input }] }`, or an HTTP error as `{ status, headers, error }`.
 * A turn uses 120 tokens, and on all APIs but Anthropic's any number of `cached` ones besides.
 */
export async function scriptedModel(answer) {
  const requests = [];
  let serial = 0;
  const server = createServer(async (request, response) => {
    const format = WIRE_FORMATS.find(({ path }) => path.test(request.url.split("?")[0]));
    if (request.method !== "POST" || !format) return response.writeHead(404).end();
    const body = await json(request);
    requests.push(body);
    const turn = await answer(body);
    if (turn.status) {
      response.writeHead(turn.status, { "content-type": "application/json", ...turn.headers });
      return response.end(JSON.stringify({ type: "error", error: turn.error }));
    }
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of format.events(body.model, turn, ++serial)) {
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end(format.end);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

/** All that the real Claude Code CLI gets: a made-up credential, the scripted model, and no way to phone home. */
export function claudeEnvironment(model, credential = { ANTHROPIC_API_KEY: "made-up" }) {
  return {
    ...credential,
    PATH: [join(import.meta.dirname, "../../node_modules/.bin"), process.env.PATH].join(delimiter),
    HOME: process.env.HOME,
    TMPDIR: process.env.TMPDIR,
    CLAUDE_CODE_TMPDIR: newFolder("claude"),
    ANTHROPIC_BASE_URL: model.url,
    CLAUDE_CODE_MAX_RETRIES: "0",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
    DISABLE_TELEMETRY: "1",
  };
}

export const isFirstTurn = ({ messages }) => !messages.some(({ role }) => role === "assistant");

/** Makes these tool calls, one a turn. Side requests, such as for a session's title, offer no tools and get none. */
export function modelCalling(calls) {
  const left = [...calls];
  return scriptedModel(({ tools }) =>
    tools?.length && left.length > 0 ? { tools: [left.shift()] } : { text: "Done." },
  );
}
