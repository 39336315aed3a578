import * as z from "zod";
import type { AgentEvent, Ending, Exit, Launch } from "../../core/agent.ts";
import { crashed } from "../crash.ts";
import { limitAnnouncedIn } from "../usage-limit.ts";

// Only what we use is named, and loosely: the CLI adds members and kinds of line in most releases.
const block = z.object({
  type: z.string(),
  text: z.string().optional(),
  id: z.string().optional(),
  tool_use_id: z.string().optional(),
  name: z.string().optional(),
  input: z.record(z.string(), z.unknown()).optional().catch(undefined),
  content: z
    .union([z.string(), z.array(z.object({ text: z.string().optional() }))])
    .optional()
    .catch(undefined),
  is_error: z.boolean().nullish(),
});

const message = z.object({ id: z.string().optional(), content: z.array(block).catch([]) });

const result = z.object({
  type: z.literal("result"),
  subtype: z.string().optional(),
  is_error: z.boolean(),
  api_error_status: z.number().nullish(),
  result: z.string().nullish(),
  errors: z.array(z.string()).catch([]),
  total_cost_usd: z.number().nullish(),
  permission_denials: z.array(z.object({ tool_name: z.string(), tool_use_id: z.string() })).catch([]),
});

const line = z.discriminatedUnion("type", [
  z.object({ type: z.literal("assistant"), message, parent_tool_use_id: z.string().nullish() }),
  z.object({ type: z.literal("user"), message }),
  z.object({
    type: z.literal("system"),
    subtype: z.string(),
    error_status: z.number().nullish(),
    attempt: z.number().optional(),
    tool_name: z.string().optional(),
    tool_use_id: z.string().optional(),
    message: z.string().optional(),
  }),
  z.object({
    type: z.literal("rate_limit_event"),
    rate_limit_info: z.object({
      status: z.string(),
      resetsAt: z.number().min(0).max(1e11).optional().catch(undefined),
    }),
  }),
  result,
]);

export type StreamLine = z.output<typeof line>;
export type ContentBlock = z.output<typeof block>;

/** Reads one run's `stream-json` output. `interactiveEventsOf` adds an interactive run's events, and gets the JSON too. */
export function streamReader(
  interactiveEventsOf: (known: StreamLine | undefined, json: unknown) => readonly AgentEvent[] = () => [],
): Pick<Launch, "read" | "ending"> {
  const turns = new Set<string | undefined>();
  const denials = new Set<string | undefined>();
  // Background work makes one run report several results.
  const results: z.output<typeof result>[] = [];
  let resetsAt: number | undefined;

  function denied(id: string | undefined, tool: string, why: string): AgentEvent[] {
    return isNew(denials, id) ? [{ type: "denied", tool, why }] : [];
  }

  function announced(read: Extract<StreamLine, { type: "system" }>): AgentEvent[] {
    const { subtype, tool_use_id, tool_name = "", message = "", error_status, attempt = 1 } = read;
    if (subtype === "permission_denied") return denied(tool_use_id, tool_name, message);
    if (subtype !== "api_retry") return [];
    return [{ type: "notice", text: `The API answered ${error_status ?? "nothing"}; retry ${attempt}.` }];
  }

  function eventsOf(read: StreamLine): AgentEvent[] {
    switch (read.type) {
      case "assistant": {
        // Each block of a message comes on a line of its own.
        const beginsTurn = !read.parent_tool_use_id && isNew(turns, read.message.id);
        return [...(beginsTurn ? [{ type: "turn" } as const] : []), ...read.message.content.flatMap(said)];
      }
      case "user":
        return read.message.content.flatMap(answered);
      case "system":
        return announced(read);
      case "rate_limit_event":
        resetsAt = read.rate_limit_info.status === "rejected" ? read.rate_limit_info.resetsAt : undefined;
        return [];
      case "result":
        results.push(read);
        return [
          ...read.permission_denials.flatMap((denial) =>
            denied(denial.tool_use_id, denial.tool_name, "A hook or a rule refused it."),
          ),
          { type: "cost", usd: read.total_cost_usd ?? 0 },
        ];
    }
  }

  return {
    read(text) {
      try {
        const json: unknown = JSON.parse(text);
        const { data } = line.safeParse(json);
        return [...(data ? eventsOf(data) : []), ...interactiveEventsOf(data, json)];
      } catch {
        return text.trim() === "" ? [] : [{ type: "notice", text }];
      }
    },
    ending: (exit) => endingOf(results, resetsAt, exit),
  };
}

// `subtype` is "success" even for an API error, and the exit code can be 0 with no result at all.
function endingOf(
  results: readonly z.output<typeof result>[],
  resetsAt: number | undefined,
  exit: Exit,
): Ending {
  const failure = results.findLast(({ is_error }) => is_error);
  if (!failure) {
    if (exit.code !== 0) return crashed("claude", exit);
    if (results.length === 0) return { is: "failed", why: "claude exited without a result." };
    return limitAnnouncedIn(results.at(-1)?.result ?? "") ?? { is: "finished" };
  }
  const why = failure.result || failure.errors.join(" ") || `claude ended with ${failure.subtype}.`;
  if (failure.api_error_status === 401 || /\/login\b/.test(why))
    return {
      is: "failed",
      why: `${why}\nClaude Code is not signed in. Start \`claude\` once and sign in, or correct its API key.`,
    };
  if (failure.api_error_status !== 429) return { is: "failed", why };
  return { is: "rate-limited", why, ...(resetsAt && { resetsAt: new Date(resetsAt * 1000).toISOString() }) };
}

function said({ type, text, name = "", input = {} }: ContentBlock): AgentEvent[] {
  if (type === "text" && text) return [{ type: "text", text }];
  return type === "tool_use" ? [{ type: "tool", tool: name, target: targetOf(input) }] : [];
}

export function targetOf(input: Readonly<Record<string, unknown>>): string {
  const keys = ["file_path", "notebook_path", "command", "pattern", "url", "skill", "description"];
  return keys.map((key) => input[key]).find((value) => typeof value === "string") ?? "";
}

function answered(block: ContentBlock): AgentEvent[] {
  if (block.type !== "tool_result") return [];
  return [{ type: "output", text: outputOf(block), failed: block.is_error === true }];
}

export function outputOf({ content = "" }: ContentBlock): string {
  return typeof content === "string" ? content : content.map((part) => part.text ?? "").join("\n");
}

/** Also notes it as seen. */
function isNew<T>(seen: Set<T>, value: T): boolean {
  if (seen.has(value)) return false;
  seen.add(value);
  return true;
}
