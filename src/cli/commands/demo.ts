import { agentRefusal } from "../../app/approvals/signer.ts";
import { DEMO_REQUEST, setUpDemo } from "../../app/demo.ts";
import type { ItemApprovalView } from "../../app/pipeline/approval-view.ts";
import { openItem } from "../../app/pipeline/open-item.ts";
import { type Answered, approve } from "../../app/pipeline/owner.ts";
import { type Pipeline, withPipeline } from "../../app/pipeline/pipeline.ts";
import { preflight } from "../../app/pipeline/preflight.ts";
import { renderExhibits } from "../../core/approval-view.ts";
import { verdictOf, waiting } from "../../core/verdict.ts";
import type { Item } from "../../pipeline/item.ts";
import { routeNamed } from "../../pipeline/routes.ts";
import { shellWord } from "../../shell/quote.ts";
import { atTerminal } from "../ask.ts";
import { follow } from "../follow.ts";
import type { Report } from "../report.ts";
import { isInteractive, type OutputOptions, paintFor } from "../terminal.ts";
import { routeLines } from "../views.ts";

const INTRODUCTION = `The agent in this demo is a script, not a model. The gates, checks, signatures and merge are real.
Watch a gate catch a false "tests pass", and the work go back once. Nothing lands before you approve the diff.
`;

const UNCONFINED = `No sandbox can start here. The demo runs only Routelock's own script, and goes on without one. \`routelock doctor\` names the cure.
`;

export async function demo(options: OutputOptions & { readonly yes?: boolean }): Promise<Report> {
  if (!options.yes && (!isInteractive(options) || agentRefusal())) {
    const unattended = waiting(
      "The demo asks for two approvals, and there is nobody to ask.",
      "routelock demo --yes",
    );
    return { verdict: verdictOf([unattended]), exit: "waiting" };
  }

  const { project, stateHome, isConfined } = await setUpDemo();
  return withPipeline(project, async (pipeline) => {
    await preflight(pipeline);
    const { id, route } = await openItem(pipeline, {
      text: DEMO_REQUEST,
      priority: "medium",
      branch: "main",
      route: routeNamed(pipeline.config),
      allowRedBase: false,
    });
    process.stderr.write(
      `${INTRODUCTION}${isConfined ? "" : UNCONFINED}\n${id}: ${DEMO_REQUEST}\n${routeLines(route)}\n`,
    );
    const report = await follow(pipeline, id, {
      patient: false,
      owner: options.yes ? { decide: approveInView } : atTerminal,
    });
    const inSample = `XDG_STATE_HOME=${shellWord(stateHome)} routelock`;
    const after = [
      "The sample project is left for you to look at:",
      `  cd ${shellWord(project.root)}`,
      "  git log --graph --oneline",
      `  ${inSample} item show ${id} --logs`,
      ...(report.verdict.open ? [] : [`  ${inSample} run --item ${id}`]),
      "",
      'In a project of your own: routelock init, then: routelock run "<request>"',
    ].join("\n");
    return { ...report, data: { ...report.data, project: project.root }, after };
  });
}

/** The demo is there to be watched, so the delivery is shown though nobody is asked. */
function approveInView(pipeline: Pipeline, item: Item, view: ItemApprovalView): Promise<Answered> {
  if (view.question.stage === "delivery")
    process.stderr.write(`\n${renderExhibits(view.exhibits, paintFor(process.stderr))}\n\n`);
  return approve(pipeline, item, view);
}
