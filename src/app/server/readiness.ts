import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { CONFIG_FILE, SIGNERS_FILE } from "../../config/files.ts";
import { orProblem } from "../../core/problem.ts";
import { listed } from "../../core/render.ts";
import { sha256 } from "../../core/sha256.ts";
import type { Tracker } from "../../core/tracker.ts";
import { blocks, type Finding, findingsOf } from "../../core/verdict.ts";
import { approver, isSigned, signApproval } from "../approvals/signer.ts";
import { readConfig } from "../config.ts";
import { type PipelineContext, setIt } from "../pipeline/pipeline.ts";
import { hostedForgeOf } from "../pipeline/services.ts";

const PATIENCE_SECONDS = 10;

/**
 * What is known of the forge, the tracker and the settings before any work is done. It reports and does not throw,
 * and changes nothing unless it is "preparing" for a server.
 */
export async function examineSetUp(context: PipelineContext, how?: "preparing"): Promise<Finding[]> {
  const { tracker, config } = context;
  const all = await Promise.all([
    inTime("forge", hostedForgeOf(context)?.pulls.examine({ signsCommits: config.bot.sign })),
    inTime("tracker", tracker && (how ? prepareTracker(tracker) : tracker.examine())),
    checkSettingsPushed(context),
    orProblem(() => checkApprovals(context)),
  ]);
  return all.flat();
}

/** Without the label a server still does the work that it has, so failing to make it is a warning. */
async function prepareTracker(tracker: Tracker): Promise<Finding[]> {
  const findings = await tracker.examine();
  if (findings.some(blocks)) return findings;
  const faults = await orProblem(() => tracker.prepare().then(() => []));
  const { warn } = findingsOf("tracker-label");
  return [
    ...findings,
    ...faults.map(({ says }) =>
      warn(`The label that starts work could not be made. ${says}`, "Add it by hand."),
    ),
  ];
}

/** A service that hangs must not keep the server from listening. */
function inTime(service: string, examining: Promise<readonly Finding[]> | undefined) {
  const late = findingsOf(service).unknown(
    `The ${service} did not answer within ${PATIENCE_SECONDS} seconds.`,
    "Check its url, and that it is up.",
  );
  return Promise.race([examining ?? [], sleep(PATIENCE_SECONDS * 1000, [late], { ref: false })]);
}

/**
 * Whether the server could not do its work at all. A service that did not answer may do so later, and people can give
 * a protected branch what it asks for.
 */
export const stopsServer = ({ status, check }: Finding): boolean =>
  status === "block" && check !== "protection";

function checkSettingsPushed({ project, config }: PipelineContext): Finding[] {
  const checkout = readConfig(project.root).pipeline;
  const inForce = new Map(Object.entries(config));
  const here = new Map(Object.entries(checkout));
  const differing = [...new Set([...here.keys(), ...inForce.keys()])]
    .filter((key) => !isDeepStrictEqual(here.get(key), inForce.get(key)))
    .map((key) => `pipeline.${key}`);
  if (differing.length === 0) return [];
  return [
    findingsOf("config", CONFIG_FILE).warn(
      `The forge's default branch, whose settings count, differs from this checkout in ${listed(differing)}.`,
      "Get your change onto that branch, or pull what is there.",
    ),
  ];
}

/** What a server needs in order to take approvals from its tracker. */
async function checkApprovals(context: PipelineContext): Promise<Finding[]> {
  const { tracker, config, project, rulesRoot } = context;
  if (!tracker) return [];
  const [owners, signers] = [findingsOf("owners"), findingsOf("signers", SIGNERS_FILE)];
  const question = { id: "", stage: "readiness", sha256: sha256("") };
  const signer = await approver(project);
  const maySign = await isSigned({ root: rulesRoot }, question, await signApproval(project, question));
  return [
    config.owners.length > 0
      ? owners.pass(`${config.owners.join(", ")} may approve in the tracker.`)
      : owners.block(
          "pipeline.owners is empty, so nobody could approve in the tracker.",
          setIt(context, '["your-login"]'),
        ),
    maySign
      ? signers.pass(`The server signs as ${signer}.`)
      : signers.block(
          `The server would sign as ${signer}, and the base does not allow that key.`,
          `Run \`routelock init\` as the server's user, and merge the line that it adds to ${SIGNERS_FILE}.`,
        ),
  ];
}
