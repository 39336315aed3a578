// The statuses, check runs and branch protection of the fake in github.ts.
const LONGEST_DESCRIPTION = 140;
const PASSING = ["success", "neutral", "skipped"];

export function checkRoutes(github) {
  const { repo, refuse } = github;
  const [statuses, runs, workflowRuns] = [[], [], []];
  const newestOf = (all, sha) => all.filter((each) => (each.sha ?? each.head_sha) === sha).reverse();
  const latestRuns = (sha) => newestOf(runs, sha).filter(({ isRepeated }) => !isRepeated);

  Object.assign(github, {
    /** Each run of a workflow has a check suite of its own. Give the answer to `addCheckRun`. */
    addWorkflowRun(head_sha, workflow_id, { event = "pull_request", status = "completed" } = {}) {
      const ids = { id: github.nextId(), check_suite_id: github.nextId() };
      workflowRuns.push({ ...ids, head_sha, workflow_id, event, status });
      return workflowRuns.at(-1);
    },

    /** Begins another attempt at a workflow's job, in the same suite. */
    repeatCheckRun(run, conclusion) {
      run.isRepeated = true;
      return github.addCheckRun(run.head_sha, run.name, conclusion, null, {
        check_suite_id: run.check_suite.id,
      });
    },

    /** Without a `conclusion` it is still running. An app has one suite for a commit. Only it can do this through the API. */
    addCheckRun(head_sha, name, conclusion = null, title = null, { check_suite_id = 1 } = {}) {
      const [id, status] = [github.nextId(), conclusion ? "completed" : "in_progress"];
      const check_run = {
        id,
        head_sha,
        name,
        status,
        conclusion,
        output: { title },
        check_suite: { id: check_suite_id },
        app: {
          slug: workflowRuns.some((run) => run.check_suite_id === check_suite_id) ? "github-actions" : "ci",
        },
        html_url: github.link(`/runs/${id}`),
      };
      runs.push(check_run);
      github.emit("check_run", github.users.owner, {
        action: conclusion ? "completed" : "created",
        check_run,
      });
      return check_run;
    },

    /** What keeps a required check from passing, in GitHub's words. */
    lackOf(sha, name) {
      const status = newestOf(statuses, sha).find(({ context }) => context === name);
      const run = newestOf(runs, sha).find((each) => each.name === name);
      const outcomes = [status?.state, run && (run.conclusion ?? "pending")].filter(Boolean);
      if (outcomes.length === 0) return "expected";
      if (outcomes.includes("pending")) return "in progress";
      return outcomes.every((outcome) => PASSING.includes(outcome)) ? undefined : "failing";
    },
  });

  repo.post("/statuses/:sha", async (c) => {
    github.need(c, "write");
    const { state, context = "default", description = null, target_url = null } = await c.req.json();
    const sha = c.req.param("sha");
    if (
      !["error", "failure", "pending", "success"].includes(state) ||
      description?.length > LONGEST_DESCRIPTION
    )
      refuse(422, "Validation Failed");
    if (!statuses.some((status) => status.sha === sha))
      await github.git("cat-file", "-e", sha).catch(() => refuse(422, `No commit found for SHA: ${sha}`));
    const status = { id: github.nextId(), sha, state, context, description, target_url };
    statuses.push(status);
    github.emit("status", c.get("user"), { ...status, branches: github.branchesAt(sha) });
    return c.json(status, 201);
  });
  repo.get("/commits/:sha/statuses", (c) => github.page(c, newestOf(statuses, c.req.param("sha"))));

  // `filter=latest` drops a job's earlier attempts, and never a run for the sake of one in another suite.
  repo.get("/commits/:sha/check-runs", (c) => {
    const sha = c.req.param("sha");
    const all = c.req.query("filter") === "all" ? newestOf(runs, sha) : latestRuns(sha);
    return github.page(c, all, (check_runs) => ({ total_count: all.length, check_runs }));
  });

  repo.get("/actions/runs", (c) => {
    const all = newestOf(workflowRuns, c.req.query("head_sha"));
    return github.page(c, all, (workflow_runs) => ({ total_count: all.length, workflow_runs }));
  });
}

export function protectionRoutes(github) {
  const { repo, refuse } = github;
  /** For the default branch. An admin may still push to it. */
  github.protect = ({ as = "ruleset", ...rule } = {}) => {
    github.protection = {
      as,
      approvals: 1,
      dismissesStale: true,
      checks: [],
      isStrict: false,
      isLinear: false,
      needsCodeOwners: false,
      teamApprovals: 0,
      holdsAdmins: false,
      /** More rules, and those for the branches of items, by their types in a ruleset. */
      others: [],
      onItems: [],
      /** The ruleset's `current_user_can_bypass`, for everyone. */
      bypass: "never",
      ...rule,
    };
  };
  const ruleOf = (c, as) =>
    c.req.param("branch") === github.repository.default_branch && github.protection?.as === as
      ? github.protection
      : undefined;

  repo.get("/branches/:branch", (c) => {
    const name = c.req.param("branch");
    const sha = github.branches.get(name) ?? refuse(404, "Branch not found");
    const classic = ruleOf(c, "classic");
    const protection = { enabled: !!classic, required_status_checks: { contexts: classic?.checks ?? [] } };
    return c.json({ name, commit: { sha }, protected: !!(classic ?? ruleOf(c, "ruleset")), protection });
  });

  repo.get("/branches/:branch/protection", (c) => {
    if (!github.may(c.get("user"), "admin")) refuse(404, "Not Found");
    const rule = ruleOf(c, "classic") ?? refuse(404, "Branch not protected");
    return c.json({
      required_status_checks: { strict: rule.isStrict, contexts: rule.checks },
      required_pull_request_reviews: {
        required_approving_review_count: rule.approvals,
        dismiss_stale_reviews: rule.dismissesStale,
        require_code_owner_reviews: rule.needsCodeOwners,
      },
      required_signatures: { enabled: rule.others.includes("required_signatures") },
      required_linear_history: { enabled: rule.isLinear },
      enforce_admins: { enabled: rule.holdsAdmins },
    });
  });

  repo.get("/rules/branches/:branch", (c) => {
    const rule = ruleOf(c, "ruleset");
    const onItems = c.req.param("branch").startsWith("routelock/") && github.protection?.onItems;
    const rules = rule ? rulesOf(rule) : (onItems || []).map(ruleNamed);
    return github.page(
      c,
      rules.map((each) => ({ ...each, ruleset_id: 1 })),
    );
  });

  repo.get("/rulesets/1", (c) => c.json({ id: 1, current_user_can_bypass: github.protection.bypass }));
}

const PARAMETERS = { required_deployments: { required_deployment_environments: ["staging"] } };
const ruleNamed = (type) => ({ type, parameters: PARAMETERS[type] });

function rulesOf({
  approvals,
  dismissesStale,
  checks,
  isStrict,
  isLinear,
  needsCodeOwners,
  teamApprovals,
  others,
}) {
  const reviews = {
    required_approving_review_count: approvals,
    dismiss_stale_reviews_on_push: dismissesStale,
    require_code_owner_review: needsCodeOwners,
    required_reviewers: [{ file_patterns: ["*"], minimum_approvals: teamApprovals }],
  };
  const required = {
    required_status_checks: checks.map((context) => ({ context })),
    strict_required_status_checks_policy: isStrict,
  };
  return [
    { type: "pull_request", parameters: reviews },
    ...(checks.length > 0 ? [{ type: "required_status_checks", parameters: required }] : []),
    ...(isLinear ? [{ type: "required_linear_history" }] : []),
    ...others.map(ruleNamed),
  ];
}
