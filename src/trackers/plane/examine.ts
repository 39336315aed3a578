import * as z from "zod";
import { Problem, problem } from "../../core/problem.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { OLDEST_PLANE, PAGE_SIZE } from "./api.ts";
import { workItem } from "./items.ts";
import { isSame, type PlaneProject } from "./project.ts";
import { MEMBER_ROLE } from "./requests.ts";

const tracker = findingsOf("tracker");

const WEBHOOKS = findingsOf("webhook").skip(
  "Plane's API does not show webhooks. Look in the workspace's settings for one to /webhooks/plane. " +
    "A Plane of your own reaches a private address only if WEBHOOK_ALLOWED_IPS or WEBHOOK_ALLOWED_HOSTS names it.",
);

/** Each check needs those before it, so the first that fails is the last. */
export async function examine(project: PlaneProject): Promise<Finding[]> {
  const findings: Finding[] = [];
  try {
    for (const check of [key, workspace, items, states, mark]) findings.push(await check(project));
  } catch (error) {
    const unasked = () => tracker.unknown("Plane could not be asked.", "Check ROUTELOCK_TRACKER_TOKEN.");
    findings.push(...(error instanceof Problem ? error.findings : [unasked()]));
  }
  return [...findings, WEBHOOKS];
}

async function key({ me }: PlaneProject): Promise<Finding> {
  const { email, id } = await me("afresh");
  return tracker.pass(`ROUTELOCK_TRACKER_TOKEN is the Plane key of ${email ?? id}.`);
}

async function workspace({ me, members, settings }: PlaneProject): Promise<Finding> {
  const { id } = await me();
  if ((await members.all("afresh")).some((each) => each.id === id && each.role >= MEMBER_ROLE))
    return tracker.pass(`The account is a member of the workspace ${settings.workspace}.`);
  const says = `The account of ROUTELOCK_TRACKER_TOKEN is only a guest of ${settings.workspace}.`;
  throw problem("tracker", says, "Make it a Member.");
}

async function items({ api, found, path, settings }: PlaneProject): Promise<Finding> {
  await found("afresh");
  // No call of the API names its version, but older ones know work items only as issues.
  if (!(await api.find(await path("work-items/?per_page=1"), z.object({}))))
    throw problem(
      "tracker",
      "This Plane's API has no work items.",
      `Upgrade Plane to ${OLDEST_PLANE} or later.`,
    );
  const { total } = await api.page(await path("work-items/"), workItem, 1);
  const pages = Math.max(Math.ceil(total / PAGE_SIZE), 1);
  const says = `The account can read the work items of ${settings.project}.`;
  return pages <= 30
    ? tracker.pass(says)
    : tracker.warn(`${says} Listing all ${total} takes ${pages} requests.`, "Archive the closed ones.");
}

async function states(project: PlaneProject): Promise<Finding> {
  await project.states.all("afresh");
  await project.stateIn("unstarted", "backlog");
  for (const group of ["started", "completed", "cancelled"] as const) await project.stateIn(group);
  return tracker.pass("The project has states for waiting, started, completed and cancelled work.");
}

async function mark({ settings: { project, type, label }, types, labels }: PlaneProject): Promise<Finding> {
  const all = await (type ? types : labels).all("afresh");
  const what = type ? `work item type "${type}"` : `label "${label}"`;
  if (all.some(({ name }) => isSame(name, type ?? label))) return tracker.pass(`The ${what} starts work.`);
  const says = `${project} has no ${what}.`;
  return type
    ? tracker.block(says, "Add it in Plane, or remove pipeline.tracker.type to use a label.")
    : tracker.skip(`${says} \`serve\` makes it as it starts.`);
}
