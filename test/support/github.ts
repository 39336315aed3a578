// A stateful GitHub on loopback, written from its REST documentation: one repository, owner/app.
import { createHash, createHmac, randomUUID } from "node:crypto";
import { once } from "node:events";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { issueRoutes } from "./github-issues.ts";

const ROLES = ["none", "read", "triage", "write", "maintain", "admin"];
const PEOPLE = {
  owner: "admin",
  "claude-bot": "write",
  reviewer: "write",
  triager: "triage",
  outsider: "read",
};

/** Ends a request as GitHub does when it refuses one. */
export function refuse(status, message, more = {}) {
  throw new HTTPException(status, {
    res: Response.json({ message, status: `${status}`, ...more }, { status }),
  });
}

/** Scripted answers for `github.fail`. */
export const FAILURES = {
  tooMany: () => ({ status: 429, headers: { "retry-after": "1" } }),
  spent: (seconds = 1) => ({
    status: 403,
    headers: {
      "x-ratelimit-remaining": "0",
      "x-ratelimit-reset": `${Math.ceil(Date.now() / 1000) + seconds}`,
    },
  }),
  /** A secondary rate limit, of which only the message need tell. */
  tooFast: (status = 403) => ({
    status,
    headers: { "x-ratelimit-remaining": "4000" },
    message: "You have exceeded a secondary rate limit.",
  }),
  broken: () => ({ status: 502 }),
  /** The request takes effect, and its answer is lost. */
  lostAnswer: () => ({ status: 502, afterwards: true }),
};

/**
 * Each extension is called with the fake before it listens, to add routes: to `repo` (below
 * /api/v3/repos/owner/app), `api` (below /api/v3) or `site`. In the first two, `c.get("user")` is the caller.
 */
export async function fakeGithub(...extensions) {
  const site = new Hono();
  const api = site.basePath("/api/v3");
  const github = { site, api, repo: api.basePath("/repos/:owner/:repo"), ...state() };
  Object.assign(github, helpers(github), webhooks(github));
  for (const extend of [gateway, accountRoutes, issueRoutes, ...extensions]) await extend(github);
  site.notFound((c) => c.json({ message: "Not Found", status: "404" }, 404));

  const server = serve({ fetch: site.fetch, hostname: "127.0.0.1", port: 0, overrideGlobalObjects: false });
  await once(server.unref(), "listening");
  github.url = `http://127.0.0.1:${server.address().port}`;
  github.settings = { kind: "github", url: github.url, owner: "owner", repo: "app" };
  github.stop = () => server.close().closeAllConnections();
  return github;
}

function state() {
  const users = Object.entries(PEOPLE).map(([login, role], index) => [
    login,
    { login, id: index + 1, role, token: `made-up-${randomUUID()}`, scopes: ["repo", "workflow"] },
  ]);
  return {
    /** By login. Change a `role`, a `token` or its `scopes` to take a right away. A fine-grained token has no scopes. */
    users: Object.fromEntries(users),
    /** Merged into the repository's JSON. */
    repository: { id: 1, name: "app", full_name: "owner/app", default_branch: "main", has_issues: true },
    /** By number. A pull request is an issue with a `pull_request`. */
    issues: new Map(),
    /** Each as `{ method, path, login, status }`. */
    requests: [],
    failures: [],
    hooks: [],
    /** Every event, signed, as `{ event, headers, body }`, whether or not a hook was sent it. */
    deliveries: [],
    secret: "made-up-webhook-secret",
    /** Raise it to let time pass. */
    secondsAhead: 0,
  };
}

function helpers(github) {
  let lastId = 1000;
  const may = ({ role }, needed) => ROLES.indexOf(role) >= ROLES.indexOf(needed);
  const account = ({ login, id }) => ({ login, id, type: login.endsWith("[bot]") ? "Bot" : "User" });
  return {
    may,
    account,
    refuse,
    nextId: () => ++lastId,
    now: () => new Date(Date.now() + github.secondsAhead * 1000).toISOString().replace(/\.\d+/, ""),
    link: (path = "") => `${github.url}/owner/app${path}`,
    repositoryJson: () => ({
      ...github.repository,
      owner: account(github.users.owner),
      html_url: github.link(),
    }),

    need(c, role) {
      if (!may(c.get("user"), role)) refuse(403, "Resource not accessible by personal access token");
    },

    /** One page of a list, with its `Link` header. `wrap` is for lists that come inside an object. */
    page(c, all, wrap = (items) => items) {
      const size = Math.min(Number(c.req.query("per_page") ?? 30), 100);
      const [page, last] = [Number(c.req.query("page") ?? 1), Math.ceil(all.length / size)];
      const link = (rel, number) => {
        const url = new URL(c.req.url);
        url.searchParams.set("page", number);
        return `<${url}>; rel="${rel}"`;
      };
      const links = [
        ...(page > 1 ? [link("prev", page - 1), link("first", 1)] : []),
        ...(page < last ? [link("next", page + 1), link("last", last)] : []),
      ];
      if (links.length > 0) c.header("link", links.join(", "));
      return c.json(wrap(all.slice((page - 1) * size, page * size)));
    },

    /** The next requests whose "METHOD /path" matches get these answers, one each. */
    fail(pattern, ...answers) {
      github.failures.push(...answers.map((answer) => ({ pattern, ...answer })));
    },

    /** A person's own call, to a path below the repository. It meets no scripted failure and is not logged. */
    async as(login, method, path, body) {
      const answer = await github.site.request(`${github.url}/api/v3/repos/owner/app${path}`, {
        method,
        headers: { authorization: `token ${github.users[login].token}`, "x-test-person": "yes" },
        body: body && JSON.stringify(body),
      });
      const text = await answer.text();
      if (!answer.ok) throw new Error(`${method} ${path}: ${answer.status} ${text}`);
      return text && JSON.parse(text);
    },
  };
}

function webhooks(github) {
  /** Sends one delivery, again if need be: a redelivery keeps its id. */
  const deliver = (url, { headers, body }) => fetch(url, { method: "POST", headers, body });
  return {
    deliver,

    /** From now on these events are sent to `url`, once each and with no retry. */
    addHook(url, events = ["*"]) {
      const last_response = { code: null, status: "unused", message: null };
      const hook = {
        id: github.nextId(),
        active: true,
        events,
        config: { url, content_type: "json" },
        last_response,
      };
      github.hooks.push(hook);
      return hook;
    },

    emit(event, sender, payload) {
      const body = JSON.stringify({
        ...payload,
        repository: github.repositoryJson(),
        sender: github.account(sender),
      });
      const headers = {
        "content-type": "application/json",
        "x-github-event": event,
        "x-github-delivery": randomUUID(),
        "x-hub-signature-256": `sha256=${createHmac("sha256", github.secret).update(body).digest("hex")}`,
      };
      github.deliveries.push({ event, headers, body });
      const wanting = github.hooks.filter(
        ({ active, events }) => active && events.some((each) => [event, "*"].includes(each)),
      );
      for (const hook of wanting)
        deliver(hook.config.url, { headers, body })
          .then(
            ({ ok, status }) => ({
              code: status,
              status: ok ? "active" : "misconfigured",
              message: ok ? "OK" : `Invalid HTTP Response: ${status}`,
            }),
            () => ({ code: 502, status: "connection_error", message: "failed to connect to host" }),
          )
          .then((last_response) => Object.assign(hook, { last_response }));
    },
  };
}

/** What every API request passes: the log, scripted failures, ETags, the token and the repository's name. */
function gateway(github) {
  github.api.use(async (c, next) => {
    const token = c.req.header("authorization")?.replace(/^(token|bearer) /i, "");
    const user = Object.values(github.users).find((each) => each.token === token);
    c.set("user", user);
    if (c.req.header("x-test-person")) return next();

    const { method, path } = c.req;
    const scripted = github.failures.findIndex(({ pattern }) => pattern.test(`${method} ${path}`));
    const [failure] = scripted < 0 ? [] : github.failures.splice(scripted, 1);
    if (!failure || failure.afterwards) await next();
    const answer = failure
      ? Response.json({ message: failure.message ?? "Scripted failure" }, failure)
      : await conditional(c);
    if (user?.scopes) answer.headers.set("x-oauth-scopes", user.scopes.join(", "));
    c.res = undefined;
    c.res = answer;
    github.requests.push({ method, path, login: user?.login, status: answer.status });
  });
  github.api.use((c, next) => (c.get("user") ? next() : refuse(401, "Bad credentials")));
  // A private repository is not found by those who may not see it.
  github.repo.use(async (c, next) => {
    const name = `${c.req.param("owner")}/${c.req.param("repo")}`.toLowerCase();
    if (name !== github.repository.full_name || !github.may(c.get("user"), "read")) refuse(404, "Not Found");
    await next();
  });
}

// The tag is of the body alone, so a full page keeps its tag when a further page appears.
async function conditional({ req, res }) {
  if (req.method !== "GET" || res.status !== 200) return res;
  const body = await res.text();
  const etag = `W/"${createHash("sha256").update(body).digest("hex")}"`;
  if (req.header("if-none-match") === etag) return new Response(null, { status: 304, headers: { etag } });
  return new Response(body, { headers: { ...Object.fromEntries(res.headers), etag } });
}

function accountRoutes(github) {
  const { api, repo, may, account } = github;
  const permissions = (user) => ({
    admin: may(user, "admin"),
    maintain: may(user, "maintain"),
    push: may(user, "write"),
    triage: may(user, "triage"),
    pull: may(user, "read"),
  });
  api.get("/user", (c) => c.json(account(c.get("user"))));
  repo.get("/", (c) => c.json({ ...github.repositoryJson(), permissions: permissions(c.get("user")) }));

  repo.get("/collaborators/:login/permission", (c) => {
    if (!may(c.get("user"), "write")) refuse(403, "Must have push access to view collaborator permission.");
    const user = github.users[c.req.param("login")] ?? refuse(404, `${c.req.param("login")} is not a user`);
    return c.json({
      permission: { triage: "read", maintain: "write" }[user.role] ?? user.role,
      role_name: user.role,
      user: { ...account(user), permissions: permissions(user) },
    });
  });

  repo.get("/hooks", (c) =>
    may(c.get("user"), "admin") ? github.page(c, github.hooks) : refuse(404, "Not Found"),
  );
}
