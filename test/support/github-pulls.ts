// Pull requests that really merge, for the fake in github.ts: `await fakeGithub(pullRoutes)`, then push `main`
// to `github.gitUrl()`. See also `protect` and `addCheckRun` in github-checks.ts.
import { checkRoutes, protectionRoutes } from "./github-checks.ts";
import { gitRoutes } from "./github-git.ts";

const STATES = { APPROVE: "APPROVED", REQUEST_CHANGES: "CHANGES_REQUESTED", COMMENT: "COMMENTED" };
const METHODS = {
  merge: ["allow_merge_commit", "Merge commits"],
  squash: ["allow_squash_merge", "Squash merges"],
};
const VIOLATIONS = {
  update: "Cannot update this protected ref.",
  required_signatures: "Commits must have verified signatures.",
  required_deployments: "Missing successful active staging deployment.",
  code_scanning: "Waiting for Code Scanning results.",
};
const CLOSING = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? #(\d+)/gi;

export function pullRoutes(github) {
  let turn = Promise.resolve();
  Object.assign(github.repository, { archived: false, allow_merge_commit: true, allow_squash_merge: true });
  Object.assign(github, pullHelpers(github), {
    /** By number, each as `{ issue, branch, base, head, mergedAs, reviews }`. */
    pulls: new Map(),
    /** Their tips, by name. */
    branches: new Map(),
    /** For how long after a push a pull request cannot be merged yet. */
    checkingMs: 0,
    /** Whatever reads refs and then changes state runs alone. */
    inTurn(work) {
      const done = turn.then(work);
      turn = done.catch(() => {});
      return done;
    },
  });
  gitRoutes(github, (user) => github.inTurn(() => noticePush(github, user)));
  for (const add of [checkRoutes, protectionRoutes, requestRoutes, reviewRoutes, mergeRoute]) add(github);
}

function pullHelpers(github) {
  const repo = () => github.repositoryJson();
  const pullJson = ({ issue, branch, base, head, mergedAs }) => ({
    ...github.issueJson(issue),
    head: { label: `owner:${branch}`, ref: branch, sha: head, repo: repo() },
    base: { ref: base, sha: github.branches.get(base), repo: repo() },
    merged: mergedAs !== undefined,
    merged_at: issue.pull_request.merged_at,
    // Until the merge it is that of a trial, which is on no branch.
    merge_commit_sha: mergedAs ?? "7".repeat(40),
  });
  return {
    pullJson,
    pullOf: (c) => github.pulls.get(Number(c.req.param("number"))) ?? github.refuse(404, "Not Found"),
    branchesAt: (sha) =>
      [...github.branches].filter(([, tip]) => tip === sha).map(([name]) => ({ name, commit: { sha } })),
    announce: (pull, user, action, event = "pull_request", more = {}) =>
      github.emit(event, user, { action, number: pull.issue.number, pull_request: pullJson(pull), ...more }),
    contains: (newer, older) =>
      github.git("merge-base", "--is-ancestor", older, newer).then(
        () => true,
        () => false,
      ),
  };
}

const openPulls = ({ pulls }) => [...pulls.values()].filter(({ issue }) => issue.state === "open");

async function setHead(github, pull, head) {
  await github.git("update-ref", `refs/pull/${pull.issue.number}/head`, head);
  Object.assign(pull, { head, pushedAt: Date.now() });
}

async function noticePush(github, user) {
  const before = github.branches;
  const refs = await github.git("for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", "refs/heads");
  github.branches = new Map(refs.split("\n").map((line) => line.split(" ")));
  for (const [name, after] of github.branches)
    if (after !== before.get(name)) github.emit("push", user, { ref: `refs/heads/${name}`, after });

  for (const pull of openPulls(github)) {
    const tip = github.branches.get(pull.branch);
    if (tip === pull.head) continue;
    if (tip) await setHead(github, pull, tip);
    else pull.issue.state = "closed";
    if (github.protection?.dismissesStale)
      for (const review of pull.reviews.filter(({ state }) => state === "APPROVED"))
        review.state = "DISMISSED";
    github.announce(pull, user, tip ? "synchronize" : "closed");
  }
}

function requestRoutes(github) {
  const { repo, pullOf, pullJson } = github;
  const invalid = (message) =>
    github.refuse(422, "Validation Failed", {
      errors: [{ resource: "PullRequest", code: "custom", message }],
    });

  repo.get("/pulls", (c) => {
    const { state = "open", head = "", base } = c.req.query();
    const all = [...github.pulls.values()]
      .filter((pull) => [pull.issue.state, "all"].includes(state) && (!base || pull.base === base))
      .filter(({ branch }) => !head.includes(":") || head === `owner:${branch}`);
    return github.page(c, all.reverse().map(pullJson));
  });

  repo.post("/pulls", async (c) => {
    github.need(c, "write");
    const { head: branch, base, title, body } = await c.req.json();
    return github.inTurn(async () => {
      const [head, baseTip] = [branch, base].map(
        (name) => github.branches.get(name) ?? invalid(`No ${name}`),
      );
      if (await github.contains(baseTip, head)) invalid(`No commits between ${base} and ${branch}`);
      if (openPulls(github).some((pull) => pull.branch === branch && pull.base === base))
        invalid(`A pull request already exists for owner:${branch}.`);
      const issue = github.addIssue(c.get("user"), { title, body, pull_request: { merged_at: null } });
      const pull = { issue, branch, base, reviews: [], comments: [] };
      await setHead(github, pull, head);
      github.pulls.set(issue.number, pull);
      github.announce(pull, c.get("user"), "opened");
      return c.json(pullJson(pull), 201);
    });
  });

  repo.get("/pulls/:number", async (c) => {
    const pull = pullOf(c);
    return c.json({
      ...pullJson(pull),
      mergeable_state: (await isBehind(github, pull)) ? "behind" : "unknown",
    });
  });

  repo.patch("/pulls/:number", async (c) => {
    github.need(c, "write");
    const [pull, fields] = [pullOf(c), await c.req.json()];
    const was = pull.issue.state;
    if (pull.mergedAs && fields.state === "open")
      invalid("state cannot be changed. The pull request is merged.");
    Object.assign(pull.issue, fields);
    if (pull.issue.state !== was)
      github.announce(pull, c.get("user"), was === "open" ? "closed" : "reopened");
    return c.json(pullJson(pull));
  });
}

function reviewRoutes(github) {
  const { repo, pullOf } = github;
  const invalid = (reason) => github.refuse(422, "Unprocessable Entity", { errors: [reason] });

  repo.get("/pulls/:number/reviews", (c) => {
    const isVisible = ({ state, user }) => state !== "PENDING" || user.id === c.get("user").id;
    return github.page(c, pullOf(c).reviews.filter(isVisible));
  });
  repo.get("/pulls/:number/comments", (c) => github.page(c, pullOf(c).comments));

  repo.post("/pulls/:number/reviews", async (c) => {
    const [pull, user] = [pullOf(c), c.get("user")];
    const { event, body = "", commit_id = pull.head, comments = [] } = await c.req.json();
    const state = event
      ? (STATES[event] ?? invalid("Variable $event was provided invalid value"))
      : "PENDING";
    if (user.id === pull.issue.user.id && ["APPROVE", "REQUEST_CHANGES"].includes(event))
      invalid("Can not review your own pull request");
    if ((event === "REQUEST_CHANGES" && !body) || body.length > 65_536) invalid("Body is invalid");

    const by = { user: github.account(user), commit_id };
    const review = { id: github.nextId(), ...by, state, body, submitted_at: event && github.now() };
    pull.reviews.push(review);
    if (!event) return c.json(review);
    for (const comment of comments)
      pull.comments.push({ id: github.nextId(), ...by, ...comment, pull_request_review_id: review.id });
    github.announce(pull, user, "submitted", "pull_request_review", {
      review: { ...review, state: state.toLowerCase() },
    });
    return c.json(review);
  });

  repo.put("/pulls/:number/reviews/:id/dismissals", (c) => {
    github.need(c, "write");
    const review = pullOf(c).reviews.find(({ id }) => id === Number(c.req.param("id")));
    review.state = "DISMISSED";
    github.announce(pullOf(c), c.get("user"), "dismissed", "pull_request_review", { review });
    return c.json(review);
  });
}

async function isBehind(github, { issue, head, base }) {
  if (!github.protection?.isStrict || issue.state !== "open") return false;
  return !(await github.contains(head, github.branches.get(base)));
}

async function violationOf(github, pull, method) {
  const { approvals, checks, isLinear, others, bypass } = github.protection;
  if (bypass !== "never") return undefined;
  const broken = others.find((type) => type in VIOLATIONS);
  if (broken) return VIOLATIONS[broken];
  const counting = pull.reviews.filter(
    ({ state, user }) =>
      !["COMMENTED", "PENDING"].includes(state) && github.may(github.users[user.login], "write"),
  );
  const verdicts = [...new Map(counting.map(({ user, state }) => [user.id, state])).values()];
  if (verdicts.includes("CHANGES_REQUESTED"))
    return "1 review requesting changes by reviewers with write access.";
  if (verdicts.filter((state) => state === "APPROVED").length < approvals)
    return `At least ${approvals} approving review is required by reviewers with write access.`;
  for (const name of checks) {
    const lack = (await isBehind(github, pull)) ? "expected" : github.lackOf(pull.head, name);
    if (lack) return `Required status check "${name}" is ${lack}.`;
  }
  return isLinear && method === "merge" ? "This branch must not contain merge commits." : undefined;
}

function mergeRoute(github) {
  const { refuse, git } = github;
  const notMergeable = () => refuse(405, "Pull Request is not mergeable");

  async function openFromTicket(pull, sha, method) {
    if (pull.issue.state !== "open" || Date.now() < pull.pushedAt + github.checkingMs) notMergeable();
    if (sha && sha !== pull.head) refuse(409, "Head branch was modified. Review and try the merge again.");
    const [setting, name] = METHODS[method];
    if (!github.repository[setting]) refuse(405, `${name} are not allowed on this repository.`);
    const violation = github.protection && (await violationOf(github, pull, method));
    const preface = github.protection?.as === "ruleset" ? "Repository rule violations found\n\n" : "";
    if (violation) refuse(405, preface + violation);
  }

  async function merge(pull, user, { sha, merge_method = "merge", commit_title, commit_message }) {
    await openFromTicket(pull, sha, merge_method);
    const { issue, head, base } = pull;
    const tip = github.branches.get(base);
    const tree = await git("merge-tree", "--write-tree", tip, head).catch(notMergeable);
    const text = commit_message ?? (await git("log", "--format=%B", `${tip}..${head}`));
    const message = `${commit_title ?? issue.title}\n\n${text}`;
    const author = ["-c", `user.name=${user.login}`, "-c", `user.email=${user.login}@example.test`];
    const parents = merge_method === "merge" ? ["-p", tip, "-p", head] : ["-p", tip];
    const commit = await git(...author, "commit-tree", tree, ...parents, "-m", message);
    await git("update-ref", `refs/heads/${base}`, commit, tip).catch(() =>
      refuse(405, "Base branch was modified. Review and try the merge again."),
    );

    github.branches.set(base, commit);
    pull.mergedAs = commit;
    Object.assign(issue, { state: "closed", pull_request: { merged_at: github.now() } });
    github.emit("push", user, { ref: `refs/heads/${base}`, after: commit });
    github.announce(pull, user, "closed");
    closeNamed(github, user, `${issue.body}\n${message}`);
    return { sha: commit, merged: true, message: "Pull Request successfully merged" };
  }

  github.repo.put("/pulls/:number/merge", async (c) => {
    github.need(c, "write");
    const how = await c.req.json();
    return c.json(await github.inTurn(() => merge(github.pullOf(c), c.get("user"), how)));
  });
}

function closeNamed(github, user, text) {
  for (const [, number] of text.matchAll(CLOSING)) {
    const issue = github.issues.get(Number(number));
    if (issue?.state === "open") github.record(Object.assign(issue, { state: "closed" }), user, "closed");
  }
}
