import * as z from "zod";
import {
  type InteractiveEvent,
  type Launch,
  PENDING_CALL_SECONDS,
  type PendingCall,
  type Reply,
} from "../../core/agent.ts";
import { jsonLine } from "../../core/json.ts";
import { shellWord } from "../../shell/quote.ts";
import { decision } from "./protocol.ts";
import { type ContentBlock, outputOf, type StreamLine, streamReader, targetOf } from "./stream.ts";

const QUESTION_TOOL = "AskUserQuestion";
const DOES: Readonly<Record<string, PendingCall["does"]>> = {
  Bash: "shell",
  Monitor: "shell",
  Read: "read",
  Write: "edit",
  Edit: "edit",
  NotebookEdit: "edit",
  Skill: "skill",
  Agent: "delegate",
  Workflow: "delegate",
};

const input = z.record(z.string(), z.unknown());
const questions = z.array(z.object({ question: z.string(), header: z.string().catch("") })).catch([]);

const init = z.object({ subtype: z.literal("init"), model: z.string(), slash_commands: z.array(z.string()) });
const printed = z.object({ tool_use_result: z.object({ stdout: z.string(), stderr: z.string() }) });
const control = z.object({
  type: z.literal("control_request"),
  request_id: z.string(),
  request: z.discriminatedUnion("subtype", [
    z.object({
      subtype: z.literal("hook_callback"),
      input: z.object({
        tool_name: z.string(),
        tool_input: input,
        tool_use_id: z.string(),
        cwd: z.string(),
        agent_id: z.string().optional(),
      }),
    }),
    z.object({ subtype: z.literal("can_use_tool"), tool_name: z.string(), input }),
  ]),
});

/**
 * A run over Claude Code's two-way stream. Our PreToolUse hook is registered on that stream, so a call
 * waits until we answer, and no setting in the project can remove it.
 */
export function conversation(prompt: string): Pick<Launch, "stdin" | "connect" | "read" | "ending"> {
  let stdin = { write(_text: string) {}, end() {} };
  const requestOfCall = new Map<string, string>();
  const asked = new Map<string, z.output<typeof input>>();
  const inOrder = callOrder();

  function respond(request_id: string | undefined, response: object): void {
    stdin.write(
      jsonLine({ type: "control_response", response: { subtype: "success", request_id, response } }),
    );
  }

  function requested({ request_id: id, request }: z.output<typeof control>): InteractiveEvent[] {
    if (request.subtype === "hook_callback") {
      const { tool_name: tool, tool_input, tool_use_id, cwd, agent_id } = request.input;
      if (tool !== QUESTION_TOOL) {
        requestOfCall.set(tool_use_id, id);
        const call = { id: tool_use_id, tool, cwd, ...actionOf(tool, tool_input) };
        return agent_id ? [{ type: "pending", call }] : inOrder.pending(call);
      }
      respond(id, {});
    } else if (request.tool_name === QUESTION_TOOL) {
      asked.set(id, request.input);
      const all = questions.parse(request.input.questions);
      const title = all.map(({ header, question }) => header || question).join("; ");
      return [{ type: "question", id, title, text: all.map(({ question }) => question).join(" ") }];
    } else respond(id, { behavior: "deny", message: "This is not among the tools that you may use." });
    return [];
  }

  function interactiveEventsOf(line: StreamLine | undefined, json: unknown): InteractiveEvent[] {
    switch (line?.type) {
      case undefined: {
        const { data } = control.safeParse(json);
        return data ? requested(data) : [];
      }
      case "system": {
        const { data } = init.safeParse(json);
        return data ? [{ type: "ready", model: data.model, commands: data.slash_commands }] : [];
      }
      case "assistant":
        return line.message.content.flatMap(({ id }) => (id ? inOrder.announced(id) : []));
      case "user":
        return line.message.content.flatMap((block) => done(block, printed.safeParse(json).data));
      case "result":
        // After an error it would wait for another message.
        if (line.is_error) stdin.end();
        return line.is_error ? [] : [{ type: "idle" }];
      default:
        return [];
    }
  }

  function reply(said: Reply): void {
    if (said.is === "message") stdin.write(message(said.text));
    else if (said.is === "answer") respond(said.id, answering(asked.get(said.id), said.text));
    else respond(requestOfCall.get(said.id), said.is === "refusal" ? decision("deny", said.why) : {});
  }

  const hooks = { PreToolUse: [{ hookCallbackIds: ["hold"], timeout: PENDING_CALL_SECONDS }] };
  const start = { type: "control_request", request_id: "start", request: { subtype: "initialize", hooks } };
  return {
    stdin: jsonLine(start) + message(prompt),
    connect(open) {
      stdin = open;
      return reply;
    },
    ...streamReader(interactiveEventsOf),
  };
}

/** A search is told as a command line, since where it looks matters as much as what it looks for. */
function actionOf(tool: string, given: z.output<typeof input>): Pick<PendingCall, "does" | "target"> {
  const target = targetOf(given);
  if ((tool === "Grep" || tool === "Glob") && typeof given.path === "string")
    return { does: "shell", target: [tool, target, given.path].map(shellWord).join(" ") };
  return { does: DOES[tool] ?? "other", target };
}

/** Hook requests can overtake the messages. A call counts as pending once all that was said before it is out. */
function callOrder() {
  const announced = new Set<string>();
  const early = new Map<string, PendingCall>();
  return {
    pending(call: PendingCall): InteractiveEvent[] {
      if (announced.has(call.id)) return [{ type: "pending", call }];
      early.set(call.id, call);
      return [];
    },
    announced(id: string): InteractiveEvent[] {
      announced.add(id);
      const call = early.get(id);
      return call ? [{ type: "pending", call }] : [];
    },
  };
}

/** What a command printed is preferred to what the model is told, which has the CLI's own remarks in it. */
function done(block: ContentBlock, command: z.output<typeof printed> | undefined): InteractiveEvent[] {
  const { tool_use_id: id, is_error: failed } = block;
  if (!id) return [];
  const told = outputOf(block);
  // Claude Code words our own interruption as the operator's refusal.
  if (failed && told.startsWith("The user doesn't want to proceed"))
    return [{ type: "done", id, exit: 130, text: "It was still running when the run was cut short." }];
  const [opening = "", code = 1] = (failed && /^Exit code (\d+)\n?/.exec(told)) || [];
  const { stdout = told.slice(opening.length), stderr = "" } = command?.tool_use_result ?? {};
  return [{ type: "done", id, exit: failed ? Number(code) : 0, text: `${stdout}\n${stderr}`.trim() }];
}

/** Several questions at once are one exchange, and the one answer goes to each. */
function answering(asked: z.output<typeof input> | undefined, text: string): object {
  const answers = Object.fromEntries(
    questions.parse(asked?.questions).map(({ question }) => [question, text]),
  );
  return { behavior: "allow", updatedInput: { ...asked, answers } };
}

const message = (content: string) => jsonLine({ type: "user", message: { role: "user", content } });
