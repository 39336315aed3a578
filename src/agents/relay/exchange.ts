import * as z from "zod";
import type { AgentEvent, Assignment, Ending, Exit, Launch, Reply } from "../../core/agent.ts";
import { fieldsOf, isFields, jsonIn, jsonLine } from "../../core/json.ts";
import { crashed } from "../crash.ts";
import { endingForError, limitAnnouncedIn } from "../usage-limit.ts";
import { callOf } from "./call.ts";
import { pendingCalls } from "./pending-calls.ts";
import type { CliEvent, RelayedCli } from "./relayed-cli.ts";
import type { Order, RelayReport } from "./wire.ts";

/** One start of the CLI. */
interface CliStart {
  /** Since its last call. */
  lastWords: string;
  /** The CLI's own word on how it ended. */
  result?: Ending | undefined;
  /** Why we ended it. */
  forced?: Ending;
  /** Missing when the relay did not live to report it. */
  code?: number | null;
}

const report: z.ZodType<RelayReport> = z.discriminatedUnion("type", [
  z.object({ type: z.literal("routelock.hook"), event: z.unknown() }),
  z.object({
    type: z.literal("routelock.call"),
    event: z.unknown(),
    caller: z.number(),
    guardSaid: z.string(),
  }),
  z.object({ type: z.literal("routelock.tokens"), total: z.number() }),
  z.object({ type: z.literal("routelock.exit"), code: z.number().nullable() }),
]);

/** Reads the relay's output, and answers it. */
export function exchange(
  cli: RelayedCli,
  { isolated, confinement, skill }: Assignment,
): Pick<Launch, "connect" | "read" | "ending"> {
  const { host, reader } = cli;
  const isInteractive = isolated?.as === "interactive";
  let stdin = { write(_text: string) {}, end() {} };
  let emit = (_event: AgentEvent) => {};
  let session: string | undefined;
  let model: string | undefined;
  let hooks: "unseen" | "loaded" | "missing" = "unseen";
  let run: CliStart = { lastWords: "" };

  const order = (what: Order) => stdin.write(jsonLine(what));
  const settle = (caller: number, refusal?: string) => order({ is: "settle", caller, refusal });
  const pending = pendingCalls({ settle, emit: (event) => emit(event), quirk: cli.quirk });

  function giveUp(ending: Ending): void {
    run.forced ??= ending;
    stdin.end();
  }

  function withoutHooks(): AgentEvent[] {
    hooks = "missing";
    const fault = `${host} did not load Routelock's hook: see whether its settings switch hooks off.`;
    if (isInteractive) giveUp({ is: "failed", why: fault });
    return confinement
      ? [{ type: "notice", text: `${fault} Its writes are checked only after the run.` }]
      : [];
  }

  function beforeTurn(): AgentEvent[] {
    const warning = hooks === "unseen" ? withoutHooks() : [];
    if (!isInteractive) return warning;
    return [
      { type: "ready", model: model ?? host, commands: skill ? [skill.name] : [] },
      ...pending.newTurn(),
    ];
  }

  function eventsOf(cliEvent: CliEvent): readonly AgentEvent[] {
    switch (cliEvent.type) {
      case "session":
        [session, model] = [cliEvent.id, cliEvent.model ?? model];
        return [];
      case "hooked":
        [hooks, model] = ["loaded", cliEvent.model ?? model];
        return [];
      case "asked":
        return [];
      case "began":
      case "ended":
        return pending.follow(cliEvent);
      case "result":
        run.result = cliEvent.ending;
        if (cliEvent.waits) giveUp(cliEvent.ending);
        return [];
      case "turn":
        // It went on, so what looked like its end was not.
        run.result = undefined;
        return [...beforeTurn(), cliEvent];
      case "tool":
        run.lastWords = "";
        return [cliEvent];
      case "text":
        run.lastWords = cliEvent.text;
        return [cliEvent];
      default:
        return [cliEvent];
    }
  }

  function called({
    event,
    caller,
    guardSaid,
  }: Extract<RelayReport, { type: "routelock.call" }>): AgentEvent[] {
    const cliEvents = reader.hook(event);
    const before = cliEvents.flatMap(eventsOf);
    const asked = cliEvents.find((cliEvent) => cliEvent.type === "asked");
    const call = asked && isInteractive && callOf(host, asked, event);
    if (call) return [...before, ...pending.add(call, caller, asked.overtakes)];
    const why = isInteractive ? "Routelock could not read this call." : refusalIn(guardSaid);
    settle(caller, why);
    return why ? [...before, { type: "denied", tool: asked?.tool ?? "a tool", why }] : before;
  }

  function exited(code: number | null): AgentEvent[] {
    run.code = code;
    const goesOn = isInteractive && endingOf(host, run, { code, stderr: "" }).is === "finished";
    if (!goesOn) stdin.end();
    return [...pending.abandon(), ...(goesOn ? [{ type: "idle" } as const] : [])];
  }

  function reply(said: Reply): void {
    if (said.is === "release") pending.release(said.id);
    if (said.is === "refusal") pending.refuse(said.id, said.why);
    if (said.is === "message") {
      run = { lastWords: "" };
      order({ is: "start", argv: cli.argv(session), stdin: said.text });
    }
  }

  return {
    connect(open, emitting) {
      [stdin, emit] = [open, emitting];
      return reply;
    },
    read(text) {
      if (text.trim() === "") return [];
      const json = jsonIn(text);
      if (!isFields(json)) {
        run.lastWords = text;
        return [{ type: "notice", text }];
      }
      const { data } = report.safeParse(json);
      if (data?.type === "routelock.call") return called(data);
      if (data?.type === "routelock.tokens") return [usageOf(host, data.total)];
      const cliEvents = data?.type === "routelock.hook" ? reader.hook(data.event) : reader.line(json);
      return [...cliEvents.flatMap(eventsOf), ...(data?.type === "routelock.exit" ? exited(data.code) : [])];
    },
    ending(exit) {
      pending.abandon();
      return endingOf(host, run, exit);
    },
  };
}

function usageOf(host: string, total: number): AgentEvent {
  if (total > 0) return { type: "tokens", total };
  return { type: "notice", text: `${host} recorded no usage, so the limit of tokens did not hold.` };
}

/** The hook words its denial in the host's own form. */
function refusalIn(guardSaid: string): string | undefined {
  const { reason, hookSpecificOutput } = fieldsOf(jsonIn(guardSaid));
  const why = reason ?? fieldsOf(hookSpecificOutput).permissionDecisionReason;
  return typeof why === "string" ? why : undefined;
}

/** `finished` takes both the CLI's own word and exit code 0. */
function endingOf(
  host: string,
  { forced, result, lastWords, code }: CliStart,
  { stderr, ...relay }: Exit,
): Ending {
  if (forced) return forced;
  if (result && result.is !== "finished") return result;
  const limit = limitAnnouncedIn(lastWords);
  if (limit) return limit;
  if (code === undefined) return crashed(`The command that starts ${host}`, { ...relay, stderr });
  if (code === 0 && result) return result;
  const complaint = endingForError(stderr.trim().split("\n").at(-1) ?? "");
  if (!result && complaint.is === "rate-limited") return complaint;
  return code === 0
    ? { is: "failed", why: `${host} exited without a result.\n${lastWords}\n${stderr}`.trim() }
    : crashed(host, { code, stderr });
}
