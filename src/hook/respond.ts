import { readSync, writeSync } from "node:fs";
import { PROTOCOLS } from "../agents/protocols.ts";
import { type JudgeOptions, judgeCall } from "../app/guard/judge.ts";
import { appendToLog, entryFor } from "../app/guard/log.ts";
import { repositoryAround } from "../app/guard/repositories.ts";
import type { Limit } from "../core/effects.ts";
import { HOSTS, type HookAnswer, type HookEvent, type Host } from "../core/host.ts";
import { type Fields, fieldsOf, textAt } from "../core/json.ts";
import type { ToolCall } from "../core/tool-call.ts";
import { isWithin } from "../core/within.ts";
import type { Confinement } from "../core/write-scope.ts";
import { realPath } from "../system/real-path.ts";
import { userFolders } from "../system/user-folders.ts";

/** A model's longest answer is well under a tenth of this. */
const MAX_EVENT_MIB = 16;
const CHUNK_BYTES = 64 * 1024;

const ALLOW: HookAnswer = { is: "allow" };
const USAGE = `routelock-hook <${HOSTS.join("|")}> answers one event from that host, read on stdin. \`routelock init\` registers it.\n`;

/** Hosts let a call through when a hook crashes, so every path here ends in an answer and exit code 0. */
export async function respond([name, flag, value]: readonly string[], installed: string): Promise<void> {
  const host = HOSTS.find((each) => each === name);
  if (!host) {
    writeSync(2, USAGE);
    // Not 2, which a host would take for a denial of every call.
    process.exit(name === "--help" ? 0 : 1);
  }

  const options = {
    installed,
    confinement: flag === "--confine" && value ? (JSON.parse(value) as Confinement) : undefined,
  };
  const protocol = PROTOCOLS[host];
  const trigger = flag === "--clear" ? value : undefined;
  const isForProof = flag === "--prove";
  let payload: unknown;
  let answer: HookAnswer;
  try {
    payload = readInput();
    answer = isForProof
      ? await answerToTurn(fieldsOf(payload), value, options)
      : await answerTo(protocol.read(payload, process.env, trigger), host, options);
  } catch (error) {
    // A denial at the end of a turn would keep the agent from ever stopping.
    answer = isForProof
      ? ALLOW
      : await answerToCall(unknownCall(error), host, { ...options, limits: limitsIn(error) }).catch(
          () => ALLOW,
        );
  }
  const output = protocol.write(answer, payload);
  // Exiting outright skips Node's teardown, and ends a check that ran out of time and still waits for git.
  if (output) process.stdout.write(output, () => process.exit(0));
  else process.exit(0);
}

/** An event that cannot be read is judged as any call that is not understood: by `gates.onUnknown`, unless it is past a limit. */
function unknownCall(error: unknown): ToolCall {
  const why = `the event could not be handled (${error instanceof Error ? error.message : error})`;
  return { tool: "", cwd: process.cwd(), actions: [{ kind: "unknown", why }] };
}

class TooLarge extends Error {}

function limitsIn(error: unknown): Limit[] {
  const fix = "Split it into several smaller calls.";
  return error instanceof TooLarge || error instanceof RangeError ? [{ why: error.message, fix }] : [];
}

async function answerTo(event: HookEvent, host: Host, options: JudgeOptions): Promise<HookAnswer> {
  switch (event.is) {
    case "answered":
      return event.answer;
    case "call":
      return event.call.actions.length === 0 || yieldsToPipeline(event.call, options)
        ? ALLOW
        : answerToCall(event.call, host, options);
    case "approve":
      return repositoryAround(event.cwd) ? (await import("./approve.ts")).answerApprove(event) : ALLOW;
    case "clear-gate":
      return yieldsToPipeline(event, options)
        ? ALLOW
        : (await import("./clear-answer.ts")).answerClear(event);
    case "session-start": {
      const text = repositoryAround(event.cwd)?.configFault;
      return text ? { is: "notice", text } : ALLOW;
    }
  }
}

/** The hosts that have a Stop hook agree on the fields of its events. */
async function answerToTurn(
  event: Fields,
  moment: string | undefined,
  options: JudgeOptions,
): Promise<HookAnswer> {
  return yieldsToPipeline({ cwd: textAt(event, "cwd") }, options)
    ? ALLOW
    : (await import("./stop-answer.ts")).answerTurn(event, moment, options.installed);
}

async function answerToCall(call: ToolCall, host: Host, options: JudgeOptions): Promise<HookAnswer> {
  const judged = await judgeCall(call, options);
  const entry = entryFor(host, call, judged);
  if (judged.repository?.configFault) writeSync(2, `${judged.repository.configFault}\n`);
  if (!entry) return judged.answer;
  // A reason names paths with the variables filled in. Most calls get none, and are spared loading this.
  const { masked } = await import("../system/masking.ts");
  // A role's hook is in the sandbox, so the pipeline logs for it.
  if (!options.confinement) appendToLog(masked(entry));
  return masked(judged.answer);
}

/** In a pipeline's work tree, the project's own entry leaves the call to the one that the pipeline registered. */
function yieldsToPipeline({ cwd }: { readonly cwd: string }, { confinement }: JudgeOptions): boolean {
  return (
    !confinement &&
    process.env.ROUTELOCK_ROLE !== undefined &&
    isWithin(realPath(userFolders().state), realPath(cwd))
  );
}

/** The JSON on stdin. Throws when it is too large or is no JSON. */
function readInput(): unknown {
  const limit = MAX_EVENT_MIB * 1024 * 1024;
  const chunks: Buffer[] = [];
  let size = 0;
  // What is past the limit is still read, and dropped: a host whose write fails takes the hook for broken.
  for (let chunk = readChunk(); chunk.length > 0; chunk = readChunk()) {
    size += chunk.length;
    if (size <= limit) chunks.push(chunk);
  }
  if (size > limit) throw new TooLarge(`the call is larger than the limit of ${MAX_EVENT_MIB} MiB`);
  return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
}

function readChunk(): Buffer {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  return buffer.subarray(0, readSync(0, buffer));
}
