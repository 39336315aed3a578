import * as z from "zod";
import { targetOf } from "../relay/call.ts";
import type { CliEvent, Reader } from "../relay/relayed-cli.ts";
import { endingForError } from "../usage-limit.ts";

const item = z.object({
  id: z.string(),
  type: z.string(),
  text: z.string().catch(""),
  message: z.string().catch(""),
  command: z.string().catch(""),
  aggregated_output: z.string().catch(""),
  exit_code: z.number().optional().catch(undefined),
  changes: z.array(z.object({ path: z.string() })).catch([]),
  tool: z.string().optional().catch(undefined),
});

const line = z.discriminatedUnion("type", [
  z.object({ type: z.literal("thread.started"), thread_id: z.string() }),
  z.object({ type: z.literal("item.started"), item }),
  z.object({ type: z.literal("item.completed"), item }),
  z.object({ type: z.literal("error"), message: z.string() }),
  z.object({ type: z.literal("turn.completed") }),
  z.object({ type: z.literal("turn.failed"), error: z.object({ message: z.string() }) }),
]);

// A command that turns out to be a patch is asked about again, as a child of itself.
const call = {
  tool_use_id: z.string(),
  parent_tool_use_id: z.string().nullish(),
  tool_name: z.string(),
  tool_input: z.unknown(),
};
const hookEvent = z.discriminatedUnion("hook_event_name", [
  z.object({ hook_event_name: z.literal("SessionStart"), model: z.string() }),
  z.object({ hook_event_name: z.literal("PreToolUse"), ...call }),
  z.object({ hook_event_name: z.literal("PostToolUse"), ...call, tool_response: z.unknown() }),
]);

const TURN = { type: "turn" } as const;

/**
 * Reads `codex exec --json`, whose "turn" is the whole run. So each call counts as one of ours, and the last message
 * as another. Calls are counted at the hook where there is one, as a denied call is not in the stream.
 */
export function codexReader(): Reader {
  let [isHooked, isInTurn] = [false, false];

  function turn(endsIt: boolean): CliEvent[] {
    const cliEvents = isInTurn ? [] : [TURN];
    isInTurn = !endsIt;
    return cliEvents;
  }

  function started({ id, type, command, changes, tool = type }: z.output<typeof item>): CliEvent[] {
    const target = command || changes.map(({ path }) => path).join(", ");
    const told: CliEvent[] = isHooked ? [] : [...turn(true), { type: "tool", tool, target }];
    return type === "command_execution" ? [...told, { type: "began", id }] : told;
  }

  function completed({
    id,
    type,
    text,
    message,
    aggregated_output,
    exit_code: exit,
  }: z.output<typeof item>): CliEvent[] {
    if (type === "agent_message") return [...turn(false), { type: "text", text }];
    if (type === "error") return [{ type: "notice", text: message }];
    if (type !== "command_execution") return [];
    return [
      { type: "output", text: aggregated_output, failed: exit !== 0 },
      { type: "ended", id, exit, text: aggregated_output.trim() },
    ];
  }

  return {
    line(json) {
      const { data } = line.safeParse(json);
      switch (data?.type) {
        case "thread.started":
          isInTurn = false;
          return [{ type: "session", id: data.thread_id }];
        case "item.started":
          return started(data.item);
        case "item.completed":
          return completed(data.item);
        case "error":
          return [{ type: "notice", text: data.message }];
        case "turn.completed":
          return [{ type: "result", ending: { is: "finished" } }];
        case "turn.failed":
          return [
            {
              type: "result",
              ending: endingForError(data.error.message || "codex failed, and gave no reason."),
            },
          ];
        default:
          return [];
      }
    },

    hook(event) {
      const { data } = hookEvent.safeParse(event);
      if (!data) return [];
      isHooked = true;
      if (data.hook_event_name === "SessionStart") return [{ type: "hooked", model: data.model }];
      const { tool_name: tool, tool_input: input } = data;
      const id = data.parent_tool_use_id ?? data.tool_use_id;
      if (data.hook_event_name === "PreToolUse") {
        const files = tool === "apply_patch" && targetOf(input).match(/(?<=^\*\*\* \w+ File: ).*/gm);
        const target = files ? files.join(", ") : targetOf(input);
        return [...turn(true), { type: "tool", tool, target }, { type: "asked", id, tool, input }];
      }
      // Only the stream has a command's exit code.
      if (tool === "Bash") return [];
      const { tool_response: response = "" } = data;
      return [
        {
          type: "ended",
          id,
          exit: 0,
          text: typeof response === "string" ? response : JSON.stringify(response),
        },
      ];
    },
  };
}
