import type { IssueSettings } from "../../config/services.ts";
import { Problem } from "../../core/problem.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { unlessRefused } from "../../forges/access.ts";
import type { Issues, Webhook } from "./issues.ts";
import { hasLabel } from "./requests.ts";

const webhook = findingsOf("tracker-webhook");

export async function examine(settings: IssueSettings, issues: Issues): Promise<Finding[]> {
  const findings: Finding[] = [];
  try {
    findings.push(await examineToken(settings, issues));
    findings.push(...(await examineWebhooks(settings, issues)));
    findings.push(await examineLabel(settings, issues));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    findings.push(...error.findings);
  }
  return findings;
}

async function examineToken({ owner, repo }: IssueSettings, issues: Issues): Promise<Finding> {
  const { pass, block } = findingsOf("tracker-token");
  const [{ login }, name] = [await issues.me(), `${owner}/${repo}`];
  const { hasIssues, isArchived, mayWrite } = await issues.repository();
  if (!hasIssues) return block(`${name} has its issues turned off.`, "Turn them on in its settings.");
  if (isArchived) return block(`${name} is archived.`, "Unarchive it in its settings.");
  if (!mayWrite)
    return block(`${login} may not write to the issues of ${name}.`, `Give ${login} write access.`);
  // A token can have fewer rights than its account.
  await issues.openedBy(login);
  return pass(`${login} may read and write the issues of ${name}.`);
}

async function examineLabel({ owner, repo, label }: IssueSettings, issues: Issues): Promise<Finding> {
  const { pass, skip } = findingsOf("tracker-label");
  return (await hasLabel(issues, label))
    ? pass(`The label "${label}" starts work.`)
    : skip(`${owner}/${repo} has no label "${label}" yet. \`serve\` makes it as it starts.`);
}

async function examineWebhooks({ kind }: IssueSettings, issues: Issues): Promise<Finding[]> {
  const [route, advice] = [`/webhooks/${kind}`, issues.deliveryAdvice];
  const hooks = await unlessRefused(issues.webhooks(), 403, 404);
  if (!hooks) return [webhook.skip(`Only an admin's token can see the repository's webhooks. ${advice}`)];
  const ours = hooks.filter(({ url }) => url.replace(/\?.*/, "").endsWith(route));
  if (ours.length > 0) return ours.map((hook) => examineWebhook(hook, advice));
  return [
    webhook.skip(`The repository has no webhook to ${route}. Without one, changes are found by polling.`),
  ];
}

// Named by its id, since its URL can hold a password.
function examineWebhook(
  { id, isActive, sendsJson, missingEvents, lastAnswer }: Webhook,
  advice: string,
): Finding {
  const name = `Webhook ${id}`;
  if (!isActive) return webhook.warn(`${name} is turned off.`, "Make it active.");
  if (!sendsJson) return webhook.warn(`${name} sends a form.`, "Set its content type to application/json.");
  if (missingEvents.length > 0)
    return webhook.warn(`${name} is not sent ${missingEvents.join(" or ")} events.`, "Add them to it.");
  if (!lastAnswer) return webhook.skip(`${name} is set up, but no delivery can be seen from here. ${advice}`);
  const { status, says } = lastAnswer;
  if (status >= 200 && status < 300) return webhook.pass(`${name} made its last delivery.`);
  const fix = status === 401 ? "Give it the secret that is in ROUTELOCK_WEBHOOK_SECRET." : advice;
  return webhook.warn(`${name} failed its last delivery with ${status} (${says}).`, fix);
}
