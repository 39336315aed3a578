import * as z from "zod";
import type { Ending } from "../../core/agent.ts";
import { textsIn } from "../../core/json.ts";
import { targetOf } from "../relay/call.ts";
import type { CliEvent, Reader } from "../relay/relayed-cli.ts";
import { endingForError } from "../usage-limit.ts";

const error = z.object({ message: z.string() }).optional().catch(undefined);

const line = z.discriminatedUnion("type", [
  z.object({ type: z.literal("init"), session_id: z.string(), model: z.string() }),
  z.object({ type: z.literal("message"), role: z.literal("assistant"), content: z.string() }),
  z.object({
    type: z.literal("tool_use"),
    tool_id: z.string(),
    tool_name: z.string(),
    parameters: z.unknown(),
  }),
  z.object({ type: z.literal("tool_result"), tool_id: z.string(), output: z.string().catch(""), error }),
  z.object({ type: z.literal("error"), message: z.string() }),
  z.object({ type: z.literal("result"), status: z.string(), error }),
  z.object({ type: z.literal("routelock.exit") }),
]);

const response = z.object({ llmContent: z.unknown(), returnDisplay: z.unknown(), error });
const hookEvent = z.discriminatedUnion("hook_event_name", [
  z.object({ hook_event_name: z.literal("SessionStart") }),
  z.object({ hook_event_name: z.literal("BeforeTool"), tool_name: z.string(), tool_input: z.unknown() }),
  z.object({ hook_event_name: z.literal("AfterTool"), tool_name: z.string(), tool_response: response }),
]);

type Line = z.output<typeof line>;

/** Reads `--output-format stream-json`, which has a message in pieces, and results only after a turn's last call. */
export function geminiReader(): Reader {
  // A hook's event has no id, and is matched with the call that the stream announced.
  let announced: { readonly id: string; readonly tool: string; readonly target: string }[] = [];
  let [words, complaint, isInTurn, unannounced] = ["", "", false, 0];

  function turn(): CliEvent[] {
    const cliEvents: CliEvent[] = isInTurn ? [] : [{ type: "turn" }];
    isInTurn = true;
    return cliEvents;
  }

  function said(): CliEvent[] {
    const text = words;
    words = "";
    return text.trim() ? [{ type: "text", text }] : [];
  }

  function eventsOf(read: Exclude<Line, { type: "message" }>): CliEvent[] {
    switch (read.type) {
      case "init":
        [complaint, isInTurn] = ["", false];
        return [{ type: "session", id: read.session_id, model: read.model }];
      case "tool_use": {
        const [tool, target] = [read.tool_name, targetOf(read.parameters)];
        announced.push({ id: read.tool_id, tool, target });
        return [...turn(), { type: "tool", tool, target }];
      }
      case "tool_result": {
        [announced, isInTurn] = [[], false];
        const [text, failed] = [read.error?.message ?? read.output, read.error !== undefined];
        return [
          { type: "output", text, failed },
          { type: "ended", id: read.tool_id, exit: failed ? 1 : 0, text },
        ];
      }
      case "error":
        complaint = read.message;
        return [{ type: "notice", text: read.message }];
      case "result":
        return [{ type: "result", ending: endingOf(read, complaint) }];
      case "routelock.exit":
        return [];
    }
  }

  function asked(tool: string, input: unknown): CliEvent {
    const place = announced.findIndex((each) => each.tool === tool && each.target === targetOf(input));
    const id = announced[place]?.id ?? `call ${++unannounced}`;
    announced = announced.filter((each) => each.id !== id);
    return { type: "asked", id, tool, input, overtakes: place > 0 };
  }

  return {
    line(json) {
      const { data } = line.safeParse(json);
      if (data?.type !== "message") return data ? [...said(), ...eventsOf(data)] : [];
      words += data.content;
      return turn();
    },

    hook(event) {
      const { data } = hookEvent.safeParse(event);
      if (!data) return [];
      if (data.hook_event_name === "SessionStart") return [{ type: "hooked" }];
      const tool = data.tool_name;
      if (data.hook_event_name === "BeforeTool") return [...said(), asked(tool, data.tool_input)];
      // A subagent's call was over once it began, and another may be running by now.
      return tool === "invoke_agent" ? [] : [ended(tool, data.tool_response)];
    },
  };
}

/** It calls a run a success although it stopped it for a loop. */
function endingOf({ status, error }: Extract<Line, { type: "result" }>, complaint: string): Ending {
  if (status === "success" && !complaint.startsWith("Loop detected")) return { is: "finished" };
  return endingForError(error?.message || complaint || "gemini failed, and gave no reason.");
}

function ended(tool: string, { llmContent, returnDisplay, error }: z.output<typeof response>): CliEvent {
  const told = textsIn(llmContent)
    .join("\n")
    .replace(/<\/?untrusted_context>/g, "")
    .trim();
  if (tool !== "run_shell_command")
    return { type: "ended", exit: error ? 1 : 0, text: error?.message ?? told };
  // A command's exit code is only in the lines that follow its output.
  const [, code = error ? 1 : 0] =
    /\nExit Code: (\d+)(\n(Signal|Background PIDs|Process Group PGID): .*)*$/.exec(told) ?? [];
  return {
    type: "ended",
    exit: Number(code),
    text: typeof returnDisplay === "string" ? returnDisplay : told,
  };
}
