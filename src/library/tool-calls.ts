import { resolve } from "node:path";
import * as z from "zod";
import { PROTOCOLS } from "../agents/protocols.ts";
import { explainCall } from "../app/guard/explain.ts";
import type { Effects } from "../core/effects.ts";
import { HOSTS, type Host } from "../core/host.ts";
import { problem } from "../core/problem.ts";
import type { ToolCall } from "../core/tool-call.ts";
import type { Verdict } from "../core/verdict.ts";

export interface ToolCallVerdict extends Verdict {
  /** The gate is open only for `allow`. `ask` comes from `gates.onUnknown`. */
  readonly answer: "allow" | "ask" | "deny";
  /** What the hook would tell the agent. Absent when the call is allowed. */
  readonly reason?: string;
  readonly effects: Effects;
}

const text = z.string();
const replacement = z.object({ from: text, to: text, all: z.boolean() });

// A JavaScript caller has no compiler, and an action that is not understood would be let through.
const toolCall = z.object({
  tool: text,
  cwd: text,
  actions: z.array(
    z.discriminatedUnion("kind", [
      z.object({ kind: z.literal("write"), path: text, content: text.optional() }),
      z.object({ kind: z.literal("edit"), path: text, replacements: z.array(replacement) }),
      z.object({ kind: z.literal("delete"), path: text }),
      z.object({ kind: z.literal("shell"), command: text }),
      z.object({ kind: z.literal("patch"), text }),
      z.object({ kind: z.literal("dispatch"), text, file: text.optional() }),
      z.object({ kind: z.literal("unknown"), why: text }),
    ]),
  ),
});

/**
 * What the approval gates say to a tool call, by the `routelock.json` of the repository that it touches. Without one,
 * every call is allowed. Nothing is run, written or logged. Rejects with a Problem for what is no ToolCall.
 */
export async function judgeToolCall(call: ToolCall): Promise<ToolCallVerdict> {
  const { error } = toolCall.safeParse(call);
  if (error) throw problem("call", "This is no tool call.", "Mend what is listed.", z.prettifyError(error));
  const { verdict, answer, effects } = await explainCall({ ...call, cwd: resolve(call.cwd) });
  return { ...verdict, answer: answer.is, ...("reason" in answer && { reason: answer.reason }), effects };
}

/**
 * The tool call in a host's hook event, such as Claude Code's `PreToolUse`. Undefined for its other events.
 * Throws a Problem for what is no event of that host.
 */
export function readToolCall(host: Host, event: unknown): ToolCall | undefined {
  if (!HOSTS.includes(host))
    throw problem("event", `"${host}" is no host.`, `Name one of ${HOSTS.join(", ")}.`);
  try {
    const read = PROTOCOLS[host].read(event, {});
    return read.is === "call" ? read.call : undefined;
  } catch (error) {
    const says = `This is no hook event of ${host}: ${(error as Error).message}.`;
    throw problem("event", says, "Pass the parsed JSON that the host gives to its hooks.");
  }
}
