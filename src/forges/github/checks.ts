import type { RestEndpointMethodTypes } from "@octokit/rest";
import type { CommitStatus } from "../../core/pulls.ts";
import { unlessRefused } from "../access.ts";
import type { Calls } from "../hosted/calls.ts";
import type { GithubClient } from "./client.ts";

type CheckRun = RestEndpointMethodTypes["checks"]["get"]["response"]["data"];
type WorkflowRun = RestEndpointMethodTypes["actions"]["getWorkflowRun"]["response"]["data"];

const PASSING = ["success", "neutral", "skipped"];

export function statusCalls({ api, path, list }: GithubClient) {
  const { repos, checks, actions } = api.rest;

  /** None for a token that may not see them, and then no suite takes another's place. */
  async function workflowRunsOn(head_sha: string): Promise<WorkflowRun[]> {
    const listing = api.paginate(actions.listWorkflowRunsForRepo, { ...list, head_sha });
    return (await unlessRefused(listing, 403, 404)) ?? [];
  }

  return {
    async statuses(ref) {
      const all = await api.paginate(repos.listCommitStatusesForRef, { ...list, ref });
      const oldestFirst = all.toSorted((one, other) => one.id - other.id);
      const latest = new Map(oldestFirst.map((status) => [status.context.toLowerCase(), status]));
      return [...latest.values()].map((status) => ({
        name: status.context,
        state: stateOf(status.state === "pending" ? null : status.state),
        says: status.description ?? "",
        link: status.target_url || undefined,
      }));
    },

    async checkRuns(ref) {
      // The filter drops a job's earlier attempts. It works within a suite, and each run of a workflow has its own.
      const all = await api.paginate(checks.listForRef, { ...list, ref, filter: "latest" });
      const statuses = all.map(statusOf);
      if (statuses.every(({ state }) => state === "success")) return statuses;
      const workflowRuns = await workflowRunsOn(ref);
      return all.flatMap((check) => standingOf(check, all, workflowRuns) ?? []);
    },

    async addStatus(sha, { name, state, says, link = null }) {
      await repos.createCommitStatus({
        ...path,
        sha,
        context: name,
        state,
        description: says,
        target_url: link,
      });
    },
  } satisfies Partial<Calls>;
}

/** Undefined when the same job has run again since. A name alone does not tell that: any two jobs may share one. */
function standingOf(
  check: CheckRun,
  all: readonly CheckRun[],
  workflowRuns: readonly WorkflowRun[],
): CommitStatus | undefined {
  const suite = check.check_suite?.id;
  const namesakesIn = (id: number | undefined) =>
    all.filter(({ name, check_suite }) => name === check.name && check_suite && check_suite.id === id);
  const own = workflowRuns.find(({ check_suite_id }) => suite !== undefined && check_suite_id === suite);
  if (!own) {
    // An app other than Actions reports anew by adding a check run to its one suite.
    const isRenewed =
      check.app?.slug !== "github-actions" && namesakesIn(suite).some(({ id }) => id > check.id);
    return isRenewed ? undefined : statusOf(check);
  }

  // Another event may test other code, as a pull request tests the merge. But its run can cancel this one.
  const later = workflowRuns.filter(
    ({ id, workflow_id, event }) =>
      id > own.id &&
      workflow_id === own.workflow_id &&
      (event === own.event || check.conclusion === "cancelled"),
  );
  const repeats = later.flatMap(({ check_suite_id }) => namesakesIn(check_suite_id));
  if (repeats.some(({ conclusion }) => conclusion !== "skipped")) return undefined;
  const mayBeRepeated = later.some(({ status }) => status !== "completed");
  return { ...statusOf(check), ...(mayBeRepeated && { state: "pending" }) };
}

function statusOf({ name, status, conclusion, output, html_url }: CheckRun): CommitStatus {
  return {
    name,
    state: stateOf(status === "completed" ? conclusion : null),
    says: output.title ?? conclusion ?? status,
    link: html_url ?? undefined,
  };
}

function stateOf(outcome: string | null): CommitStatus["state"] {
  if (outcome === null) return "pending";
  return PASSING.includes(outcome) ? "success" : "failure";
}
