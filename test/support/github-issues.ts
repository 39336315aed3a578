// The issues, labels and comments of the fake in github.ts. A pull request shares all three.
const LONGEST_BODY = 65_536;
const sameName = (one, other) => one.toLowerCase() === other.toLowerCase();

export function issueRoutes(github) {
  github.labels = [];
  Object.assign(github, issueHelpers(github), labelHelpers(github));
  for (const add of [ticketRoutes, labelRoutes, commentRoutes]) add(github);
}

function issueHelpers(github) {
  const { account, now, refuse } = github;
  return {
    /** `fields` may hold a `pull_request`. Its `labels` are put on unchecked, as an issue template does. */
    addIssue(user, { labels = [], ...fields }) {
      const number = github.issues.size + 1;
      const issue = {
        id: github.nextId(),
        number,
        html_url: github.link(`/${fields.pull_request ? "pull" : "issues"}/${number}`),
        state: "open",
        state_reason: null,
        user: account(user),
        created_at: now(),
        updated_at: now(),
        ...fields,
        body: fields.body || null,
        labels: [],
        thread: [],
        events: [],
      };
      github.issues.set(number, issue);
      for (const name of labels) github.putLabel(issue, user, name);
      if (!issue.pull_request)
        github.emit("issues", user, { action: "opened", issue: github.issueJson(issue) });
      return issue;
    },

    issueJson: ({ thread, events, isDeleted, lastEdit, ...issue }) => ({ ...issue, comments: thread.length }),

    issueOf(c) {
      const issue = github.issues.get(Number(c.req.param("number"))) ?? refuse(404, "Not Found");
      return issue.isDeleted ? refuse(410, "This issue was deleted") : issue;
    },

    /** The REST API cannot do this; an admin does it on the web site. */
    deleteIssue(number) {
      const issue = Object.assign(github.issues.get(number), { isDeleted: true });
      github.emit("issues", github.users.owner, { action: "deleted", issue: github.issueJson(issue) });
    },

    record(issue, user, event, more = {}) {
      issue.updated_at = now();
      issue.events.push({ id: github.nextId(), event, actor: account(user), created_at: now(), ...more });
      if (!issue.pull_request)
        github.emit("issues", user, { action: event, issue: github.issueJson(issue), ...more });
    },
  };
}

function labelHelpers(github) {
  const findLabel = (name) => github.labels.find((label) => sameName(label.name, name));
  function addLabel({ name, color = "ededed", description = null }) {
    github.labels.push({ id: github.nextId(), name, color, description });
    return github.labels.at(-1);
  }
  return {
    findLabel,
    addLabel,
    putLabel(issue, user, name) {
      const label = findLabel(name) ?? addLabel({ name });
      if (issue.labels.includes(label)) return;
      issue.labels.push(label);
      github.record(issue, user, "labeled", { label: { name: label.name, color: label.color } });
    },
  };
}

async function fieldsOf({ refuse }, c) {
  const fields = await c.req.json();
  if (fields.body?.length > LONGEST_BODY || fields.title?.length > 256) refuse(422, "Validation Failed");
  return fields;
}

function ticketRoutes(github) {
  const { repo, issueOf, issueJson } = github;
  repo.get("/issues", (c) => {
    const { state = "open", labels = "", creator, direction = "desc" } = c.req.query();
    const wanted = labels.split(",").filter(Boolean);
    const all = [...github.issues.values()]
      .filter((issue) => !issue.isDeleted && [issue.state, "all"].includes(state))
      .filter((issue) => !creator || issue.user.login === creator)
      .filter((issue) => wanted.every((name) => issue.labels.some((label) => sameName(label.name, name))));
    return github.page(c, (direction === "desc" ? all.reverse() : all).map(issueJson));
  });

  repo.post("/issues", async (c) => {
    const { title, body, labels } = await fieldsOf(github, c);
    const user = c.get("user");
    // Labels from someone who cannot push are dropped without a word.
    const issue = github.addIssue(user, { title, body, labels: github.may(user, "write") ? labels : [] });
    return c.json(issueJson(issue), 201);
  });

  repo.get("/issues/:number{[0-9]+}", (c) => c.json(issueJson(issueOf(c))));
  repo.get("/issues/:number/events", (c) => github.page(c, issueOf(c).events));

  github.site.post("/api/graphql", async (c) => {
    const { lastEdit = { lastEditedAt: null, editor: null } } = github.issues.get(
      (await c.req.json()).variables.number,
    );
    return c.json({ data: { repository: { issue: lastEdit } } });
  });

  repo.patch("/issues/:number{[0-9]+}", async (c) => {
    const [issue, user, fields] = [issueOf(c), c.get("user"), await fieldsOf(github, c)];
    if (issue.user.id !== user.id) github.need(c, "triage");
    const was = issue.state;
    if (fields.body) issue.lastEdit = { lastEditedAt: github.now(), editor: { login: user.login } };
    if (fields.title) github.record(issue, user, "renamed");
    Object.assign(issue, fields, { updated_at: github.now() });
    if (issue.state !== was) github.record(issue, user, was === "open" ? "closed" : "reopened");
    return c.json(issueJson(issue));
  });
}

function labelRoutes(github) {
  const { repo, issueOf, refuse } = github;
  repo.get("/labels", (c) => github.page(c, github.labels));

  repo.post("/labels", async (c) => {
    github.need(c, "write");
    const fields = await c.req.json();
    const invalid = (code, field) =>
      refuse(422, "Validation Failed", { errors: [{ resource: "Label", code, field }] });
    if (github.findLabel(fields.name)) invalid("already_exists", "name");
    if (fields.color && !/^[0-9a-f]{6}$/i.test(fields.color)) invalid("invalid", "color");
    return c.json(github.addLabel(fields), 201);
  });

  repo.post("/issues/:number/labels", async (c) => {
    github.need(c, "triage");
    for (const name of (await c.req.json()).labels) github.putLabel(issueOf(c), c.get("user"), name);
    return c.json(issueOf(c).labels);
  });

  repo.delete("/issues/:number/labels/:name", (c) => {
    github.need(c, "triage");
    const issue = issueOf(c);
    const label =
      issue.labels.find(({ name }) => sameName(name, c.req.param("name"))) ??
      refuse(404, "Label does not exist");
    issue.labels = issue.labels.filter((each) => each !== label);
    github.record(issue, c.get("user"), "unlabeled", { label: { name: label.name, color: label.color } });
    return c.json(issue.labels);
  });
}

function commentRoutes(github) {
  const { repo, issueOf, now } = github;
  const announce = (c, action, issue, comment) =>
    github.emit("issue_comment", c.get("user"), { action, issue: github.issueJson(issue), comment });

  /** Anyone who may write can change a comment, and it stays its author's. */
  function changeable(c) {
    const isIt = ({ id }) => id === Number(c.req.param("id"));
    const issue =
      [...github.issues.values()].find(({ thread }) => thread.some(isIt)) ?? github.refuse(404, "Not Found");
    const comment = issue.thread.find(isIt);
    if (comment.user.id !== c.get("user").id) github.need(c, "write");
    return { issue, comment };
  }

  repo.get("/issues/:number/comments", (c) => github.page(c, issueOf(c).thread));

  repo.post("/issues/:number/comments", async (c) => {
    const { body } = await fieldsOf(github, c);
    const [issue, user, id, time] = [issueOf(c), c.get("user"), github.nextId(), now()];
    const comment = {
      id,
      node_id: `IC_${id}`,
      html_url: `${issue.html_url}#issuecomment-${id}`,
      body,
      user: github.account(user),
      author_association: { admin: "OWNER", read: "NONE" }[user.role] ?? "COLLABORATOR",
      created_at: time,
      updated_at: time,
    };
    issue.thread.push(comment);
    issue.updated_at = time;
    announce(c, "created", issue, comment);
    return c.json(comment, 201);
  });

  repo.patch("/issues/comments/:id", async (c) => {
    const { issue, comment } = changeable(c);
    Object.assign(comment, { body: (await fieldsOf(github, c)).body, updated_at: now() });
    announce(c, "edited", issue, comment);
    return c.json(comment);
  });

  repo.delete("/issues/comments/:id", (c) => {
    const { issue, comment } = changeable(c);
    issue.thread = issue.thread.filter((each) => each !== comment);
    announce(c, "deleted", issue, comment);
    return c.body(null, 204);
  });
}
