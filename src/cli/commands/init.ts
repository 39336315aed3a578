import { resolve } from "node:path";
import { confirm, isCancel } from "@clack/prompts";
import { detectHosts } from "../../app/hosts/installation.ts";
import { takesStopHook } from "../../app/hosts/stop-hook.ts";
import { applyInit, type InitChoices, type InitPlan, planInit, rulesAfter } from "../../app/init/init.ts";
import { findProject } from "../../app/project.ts";
import type { Host } from "../../core/host.ts";
import { printable } from "../../core/render.ts";
import { verdictOf, waiting } from "../../core/verdict.ts";
import { designPaths, pathOf } from "../../guard/layout.ts";
import type { Report } from "../report.ts";
import { isInteractive, type OutputOptions, print } from "../terminal.ts";
import { renderTable } from "../views.ts";

interface InitOptions extends OutputOptions, InitChoices {
  readonly yes?: boolean;
  readonly agent?: readonly Host[];
  readonly stopHook?: boolean;
}

const STOP_QUESTION =
  "Prove the agent's work before it may stop? Your tests then run at the end of each turn that changed code.";
const NEXT = [
  "Commit what changed. To see that the gates hold: routelock doctor",
  "Next, ask your agent for a change. To see what waits for you: routelock status",
];
const OR_RUN = 'Or have the pipeline build it: routelock run "<request>"';

export async function init(options: InitOptions): Promise<Report> {
  const project = await findProject(process.cwd());
  const hosts = options.agent ?? detectHosts(project.root);
  const asks = !options.yes && isInteractive(options);
  const proposed = await planInit(project, hosts, options.stopHook);
  const offersStop =
    asks && options.stopHook === undefined && proposed.stopHooks.length === 0 && hosts.some(takesStopHook);
  const stopHook = offersStop && (await confirm({ message: STOP_QUESTION }));
  const plan = stopHook === true ? await planInit(project, hosts, true) : proposed;
  const { gateTasks, claudeMd, key } = options;
  const given = { gateTasks, claudeMd, key: key && resolve(key) };

  const shown = { data: dataOf(plan), ...(!asks && { before: describe(plan, given) }) };
  const choices = asks ? !isCancel(stopHook) && (await askFor(plan, given)) : options.yes && given;
  if (!choices) {
    const verdict = verdictOf([waiting("Nothing was written.", "To accept this, run it again with --yes.")]);
    return { ...shown, verdict, exit: "waiting" };
  }
  return {
    ...shown,
    verdict: await applyInit(project, plan, choices),
    after: [...NEXT, ...(plan.proposal.checks.length > 0 ? [OR_RUN] : [])].join("\n"),
  };
}

/** Undefined when the user declines. */
async function askFor(plan: InitPlan, choices: InitChoices): Promise<InitChoices | undefined> {
  print(`\n${describe(plan, choices)}`);
  const answer = await confirm({
    message: "Set Routelock up like this? You can edit routelock.json afterwards.",
  });
  return answer === true ? choices : undefined;
}

function dataOf({
  approver,
  installations,
  stopHooks,
  layout,
  proposal: { setup, checks },
}: InitPlan): object {
  const agents = installations.map(({ host }) => host);
  return { approver, agents, layout: layout ?? null, setup: setup ?? null, checks, stopHooks };
}

function describe(plan: InitPlan, choices: InitChoices): string {
  const { layout, code } = rulesAfter(plan, choices);
  const { setup, checks } = plan.proposal;
  const plans = [
    layout.planFiles.map((file) => pathOf(`${layout.change}/${file}`, "<change>")),
    layout.plans ? `${layout.plans}/*` : [],
  ];
  const rows = (label: string, values: readonly string[]) =>
    values.map((value, index) => [index === 0 ? label : "", value]);
  return printable(
    renderTable([
      ["approver", plan.approver],
      ["agents", plan.installations.map(({ host }) => host).join(", ")],
      ["layout", plan.layout ?? "superpowers, since no other was found"],
      ...rows("packages", plan.packages),
      ...rows(
        "design",
        designPaths(
          { ...layout, designFiles: [...new Set([...layout.designFiles, ...layout.specFiles])] },
          "<change>",
        ),
      ),
      ...rows("plans", plans.flat()),
      ["code gate", code ? "on" : "off"],
      ["stop hook", plan.stopHooks.join(", ") || "off"],
      ...rows("for `routelock run`", [...(setup ? [setup] : []), ...checks]),
    ]),
  );
}
