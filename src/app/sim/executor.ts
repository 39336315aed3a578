import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { AgentSettings } from "../../config/roles.ts";
import type { Assignment, Ending } from "../../core/agent.ts";
import { fill } from "../../markdown/template.ts";
import type { Card } from "../../sim/card/card.ts";
import type { Directive } from "../../sim/directive/directive.ts";
import { skillDirective } from "../../sim/directive/names.ts";
import { playOperator } from "../../sim/run/operator.ts";
import { createRecorder } from "../../sim/run/recorder.ts";
import type { TraceEntry } from "../../sim/trace.ts";
import { masked, maskKnown } from "../../system/masking.ts";
import { asset } from "../../system/package.ts";
import { agentProgram } from "./agents.ts";
import { fillPlaceholders } from "./fixture.ts";
import { watchFixture } from "./fixture-files.ts";
import { objectionTo, runIsolated, streamTo } from "./isolation.ts";
import type { SimWorkspace } from "./workspace.ts";

/** All that the Executor is told. It is built from these parts of the card alone, so nothing else can leak. */
export function executorPrompt({
  entry,
  stop,
}: Pick<Card, "entry" | "stop">): Pick<Assignment, "instructions" | "prompt"> {
  const whenToStop = stop.rule ? [] : fill(asset("sim/executor-stop.md"), { stop: stop.text });
  return {
    instructions: [asset("sim/executor.md"), whenToStop].flat().join("\n"),
    prompt: [entry.skill, entry.message].filter(Boolean).join(" "),
  };
}

interface Execution {
  readonly workspace: SimWorkspace;
  readonly card: Card;
  readonly directives: readonly Directive[];
  readonly settings: AgentSettings;
  readonly fixtureRoot: string;
  readonly scratch: string;
  /** The file for the raw stream. */
  readonly stream: string;
  readonly signal: AbortSignal;
  onLine(entry: TraceEntry): void;
}

interface Executed {
  readonly entries: readonly TraceEntry[];
  readonly fault: string | undefined;
  readonly model: string | undefined;
  readonly costUsd: number;
  readonly tokens: number;
}

export async function execute(execution: Execution): Promise<Executed> {
  const { workspace, card, settings, fixtureRoot, signal } = execution;
  const filled = (text: string) => fillPlaceholders(workspace, fixtureRoot, text);
  const recorder = createRecorder(card, execution.directives, fixtureRoot);
  const changes = watchFixture(fixtureRoot);
  const over = new AbortController();
  const operator = playOperator({
    recorder,
    changes,
    answers: card.script.map(({ text }) => filled(text)),
    objection: (call) => objectionTo(call, fixtureRoot, workspace.root),
    end: () => over.abort(),
  });

  const { instructions, prompt } = executorPrompt(card);
  const { skill } = card.entry;
  const mounted = skill && skillDirective(skill, execution.directives);
  let [model, fault]: (string | undefined)[] = [];
  const { ending, costUsd, tokens } = await runIsolated(
    workspace,
    { path: fixtureRoot, scratch: execution.scratch },
    {
      settings,
      assignment: {
        instructions: filled(instructions),
        prompt: filled(prompt),
        ...(skill &&
          mounted && {
            skill: {
              name: skill.slice(1),
              path: mounted.path,
              text: readFileSync(join(fixtureRoot, mounted.path), "utf8"),
            },
          }),
        limits: settings.limits,
        isolated: { folder: fixtureRoot, as: "interactive" },
      },
      signal: AbortSignal.any([signal, over.signal]),
      onRaw: streamTo(execution.stream),
      onEvent(event, reply) {
        if (event.type === "ready" && model === undefined) {
          model = event.model;
          if (!skill || event.commands.includes(skill.slice(1))) recorder.began();
          else {
            fault = `The agent knows no ${skill}. Mount the skill at .claude/skills${skill}/SKILL.md.`;
            over.abort();
          }
        }
        if (fault) return;
        const before = recorder.entries.length;
        // Only secrets that we know to be real: a card may make up a token, and have a rule about it.
        operator.onEvent(masked(event, maskKnown), reply);
        for (const entry of recorder.entries.slice(before)) execution.onLine(entry);
      },
    },
  );

  if (!operator.isOver()) {
    const neverBegan = recorder.entries.every(({ kind }) => kind === "directive");
    const needsAdvice = neverBegan && ending.is === "failed" && !ending.why.includes("signed in");
    const advice = needsAdvice
      ? `\n(Start \`${agentProgram(settings)}\` yourself, to see that it works and is signed in.)`
      : "";
    fault ??= signal.aborted ? "The run was interrupted." : describeEnding(ending) + advice;
    recorder.changed(changes());
    recorder.noted(fault);
  }
  return { entries: recorder.entries, fault, model: model ?? settings.model, costUsd, tokens };
}

export function describeEnding(ending: Ending): string {
  if (ending.is === "finished") return "The agent exited in the middle of the run.";
  return `${ending.is === "rate-limited" ? "The agent met a rate limit" : "The agent failed"}: ${maskKnown(ending.why)}`;
}
