import * as z from "zod";
import type { Ending } from "../../core/agent.ts";
import { targetOf } from "../relay/call.ts";
import type { CliEvent, Reader } from "../relay/relayed-cli.ts";
import { countedTokens, countOf } from "../relay/tokens.ts";
import { endingForError, rateLimited } from "../usage-limit.ts";

const state = z.object({
  input: z.unknown(),
  output: z.string().catch(""),
  error: z.string().optional(),
  metadata: z.object({ exit: z.number().nullable() }).optional().catch(undefined),
});

const count = z.unknown().optional().transform(countOf);
const step = z.object({
  type: z.literal("step-finish"),
  id: z.string(),
  reason: z.string(),
  cost: z.number().catch(0),
  // None of these includes another.
  tokens: z
    .object({
      input: count,
      output: count,
      reasoning: count,
      cache: z.object({ read: count, write: count }).catch({ read: 0, write: 0 }),
    })
    .optional()
    .catch(undefined),
});

const part = z.discriminatedUnion("type", [
  z.object({ type: z.literal("step-start"), id: z.string(), sessionID: z.string() }),
  step,
  z.object({ type: z.literal("text"), id: z.string(), text: z.string() }),
  z.object({ type: z.literal("tool"), id: z.string(), callID: z.string(), tool: z.string(), state }),
]);

const error = z.object({
  name: z.string(),
  data: z.object({ message: z.string().optional(), statusCode: z.number().optional() }).catch({}),
});
const line = z.union([z.object({ part }), z.object({ error })]);

// From our plugin, assets/hosts/opencode-relay.mjs.
const hookEvent = z.discriminatedUnion("event", [
  z.object({ event: z.literal("started"), model: z.string() }),
  z.object({ event: z.literal("part"), part }),
  z.object({ event: z.literal("spent"), part: step }),
  z.object({ event: z.literal("call"), id: z.string(), tool: z.string(), input: z.unknown() }),
  z.object({ event: z.literal("retry"), message: z.string(), next: z.number().min(0).max(1e14) }),
]);

const LONGEST_RETRY_MS = 60_000;

/** Reads `opencode run --format json`, which has no closing line. A part may come both there and from the plugin. */
export function opencodeReader(): Reader {
  const [seen, charged] = [new Set<string>(), new Set<string>()];
  let [usd, total, hasFailed] = [0, 0, false];

  /** A model whose price opencode does not know has a cost of 0. */
  function charge({ id, cost, tokens }: z.output<typeof step>): CliEvent[] {
    if (charged.has(id)) return [];
    charged.add(id);
    usd += cost;
    if (cost > 0 || !tokens) return [{ type: "cost", usd }];
    const { input, output, reasoning, cache } = tokens;
    total += countedTokens({ fresh: input + output + reasoning + cache.write, cached: cache.read });
    return [{ type: "tokens", total }];
  }

  function eventsOf(read: z.output<typeof part>): CliEvent[] {
    if (seen.has(read.id)) return [];
    seen.add(read.id);
    switch (read.type) {
      case "step-start":
        hasFailed = false;
        return [{ type: "session", id: read.sessionID }, { type: "turn" }];
      case "step-finish":
        return [...charge(read), ...(hasFailed ? [] : resultAfter(read.reason))];
      case "text":
        return [{ type: "text", text: read.text }];
      case "tool":
        return used(read);
    }
  }

  return {
    line(json) {
      const { data } = line.safeParse(json);
      if (!data || "part" in data) return data ? eventsOf(data.part) : [];
      hasFailed = true;
      const { name, data: about } = data.error;
      const why = about.message || `opencode ended with ${name}.`;
      return [{ type: "result", ending: about.statusCode === 429 ? rateLimited(why) : endingForError(why) }];
    },

    hook(event) {
      const { data } = hookEvent.safeParse(event);
      switch (data?.event) {
        case "started":
          return [{ type: "hooked", model: data.model }];
        case "part":
          return eventsOf(data.part);
        case "spent":
          return charge(data.part);
        case "call":
          return [{ type: "asked", id: data.id, tool: data.tool, input: data.input }];
        case "retry": {
          // It would wait in silence, for days if the API says so.
          const ending: Ending = {
            is: "rate-limited",
            why: data.message,
            resetsAt: new Date(data.next).toISOString(),
          };
          if (data.next > Date.now() + LONGEST_RETRY_MS) return [{ type: "result", ending, waits: true }];
          return [{ type: "notice", text: `opencode will try again after: ${data.message}` }];
        }
        default:
          return [];
      }
    },
  };
}

function used({ callID: id, tool, state }: Extract<z.output<typeof part>, { type: "tool" }>): CliEvent[] {
  const { input, output, error, metadata = { exit: 0 } } = state;
  const exit = error === undefined ? (metadata.exit ?? 1) : 1;
  const text =
    error ?? output.replace(/^\(no output\)$|^<path>.*\n<type>.*\n<content>|<\/content>$/g, "").trim();
  return [
    { type: "tool", tool, target: targetOf(input) },
    { type: "output", text, failed: exit !== 0 },
    { type: "ended", id, exit, text },
  ];
}

/** Only a step that asks for no tool, and was not cut off, finishes a run. */
function resultAfter(reason: string): CliEvent[] {
  if (reason === "tool-calls") return [];
  const why = `opencode's last step ended for the reason "${reason}".`;
  return [{ type: "result", ending: reason === "stop" ? { is: "finished" } : { is: "failed", why } }];
}
