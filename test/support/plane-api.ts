// The routes of Plane's API that Routelock uses, written from Plane's source and documentation.
import { Hono } from "hono";
import { ROLES } from "./plane-world.ts";

export const tokenOf = (who) => `made-up-plane-key-of-${who}`;

const WORKSPACE = "/api/v1/workspaces/acme";
const PROJECT = `${WORKSPACE}/projects/:project`;
const ITEM = `${PROJECT}/work-items/:item`;

const pick = (row, names) => Object.fromEntries(Object.entries(row).filter(([name]) => names.includes(name)));
const refuse = (c) => c.json({ detail: "You do not have permission to perform this action." }, 403);
const missing = (c) => c.json({ error: "The requested resource does not exist." }, 404);

function paged(c, rows) {
  const size = Number(c.req.query("per_page") ?? 100);
  if (size > 100) return c.json({ detail: "Invalid per_page value. Cannot exceed 100." }, 400);
  const page = Number(c.req.query("cursor")?.split(":")[1] ?? 0);
  const fields = c.req.query("fields")?.split(",");
  return c.json({
    results: rows.slice(page * size, (page + 1) * size).map((row) => (fields ? pick(row, fields) : row)),
    next_cursor: `${size}:${page + 1}:0`,
    next_page_results: (page + 1) * size < rows.length,
    total_results: rows.length,
  });
}

const latestFirst = (rows, field) => rows.toSorted((one, other) => other[field].localeCompare(one[field]));

/** An external id is taken for the whole project. */
const holderOf = (rows, { external_id, external_source }) =>
  external_id &&
  rows.find(
    (row) => !row.deleted_at && row.external_id === external_id && row.external_source === external_source,
  );

/** The window slides, and the reset that a success announces is always a whole window away. */
function throttle({ limit, windowSeconds }) {
  const histories = new Map();
  return async (c, next) => {
    const [key, now, window] = [c.req.header("x-api-key"), Date.now(), windowSeconds * 1000];
    const history = (histories.get(key) ?? []).filter((at) => at > now - window);
    histories.set(key, history);
    c.header("Date", new Date(now).toUTCString());
    if (history.length >= limit) {
      c.header("Retry-After", String(Math.ceil((history[0] + window - now) / 1000)));
      return c.json({ error_code: 5900, error_message: "RATE_LIMIT_EXCEEDED" }, 429);
    }
    c.header("X-RateLimit-Remaining", String(limit - history.push(now)));
    c.header("X-RateLimit-Reset", String(Math.floor((now + window) / 1000)));
    await next();
  };
}

export function planeRoutes(world, options, calls) {
  const app = new Hono();
  app.notFound(missing);
  app.use(async (c, next) => {
    const who = Object.keys(world.accounts).find((name) => tokenOf(name) === c.req.header("x-api-key"));
    if (!who) return c.json({ detail: "Given API token is not valid" }, 403);
    c.set("by", world.accounts[who]);
    await next();
    calls.push({ who, method: c.req.method, path: c.req.path, status: c.res.status });
  });
  app.use(throttle(options));

  app.get("/api/v1/users/me/", (c) => c.json(pick(c.get("by"), ["id", "email", "display_name"])));
  app.use("/api/v1/workspaces/:slug/*", (c, next) => (c.req.param("slug") === "acme" ? next() : refuse(c)));
  app.get(`${WORKSPACE}/members/`, (c) =>
    c.get("by").role < ROLES.member ? refuse(c) : c.json(Object.values(world.accounts)),
  );
  app.get(`${WORKSPACE}/projects/`, (c) => paged(c, [world.project]));
  app.get(`${WORKSPACE}/work-items/:key/`, (c) => {
    if (!world.project.is_member) return refuse(c);
    const item = world.items.find(({ sequence_id }) => `APP-${sequence_id}` === c.req.param("key"));
    return item && world.isListed(item) ? c.json(item) : missing(c);
  });

  app.use(`${PROJECT}/*`, (c, next) => {
    // A guest may write comments, other people's too.
    const mayWrite = c.get("by").role >= ROLES.member || c.req.path.includes("/comments/");
    const isInside = c.req.param("project") === world.project.id && world.project.is_member;
    return isInside && (c.req.method === "GET" || mayWrite) ? next() : refuse(c);
  });
  app.get(`${PROJECT}/states/`, (c) => paged(c, world.states));
  app.get(`${PROJECT}/work-item-types/`, (c) => (world.types ? c.json(world.types) : missing(c)));
  app.get(`${PROJECT}/labels/`, (c) => paged(c, world.labels));
  app.post(`${PROJECT}/labels/`, async (c) => {
    const { name } = await c.req.json();
    const taken = world.labels.find((label) => label.name === name);
    return taken ? c.json({ id: taken.id }, 409) : c.json(world.addLabel(name), 201);
  });
  // Before 1.1.0 they were below issues/ alone.
  if (options.hasWorkItems !== false) itemRoutes(app, world, options);
  commentRoutes(app, world);
  return app;
}

const itemIn = (c, world) =>
  world.items.find(({ id, deleted_at }) => id === c.req.param("item") && !deleted_at);

function itemRoutes(app, world, { hasRelations }) {
  const has = (rows, id) => rows.some((row) => row.id === id);
  const isValid = ({ name = "x", description_html, labels = [], state }) =>
    name !== "" &&
    [...name].length <= 255 &&
    description_html !== "" &&
    labels.every((id) => has(world.labels, id)) &&
    (!state || has(world.states, state));
  const invalid = (c) => c.json({ error: "The payload is not valid" }, 400);

  app.get(`${PROJECT}/work-items/`, (c) => {
    if (c.req.query("external_id")) {
      const item = holderOf(world.items, c.req.query());
      return item ? c.json(item) : missing(c);
    }
    const field = c.req.query("order_by") === "-updated_at" ? "updated_at" : "created_at";
    return paged(c, latestFirst(world.items.filter(world.isListed), field));
  });
  app.post(`${PROJECT}/work-items/`, async (c) => {
    const body = await c.req.json();
    if (!isValid(body)) return invalid(c);
    const taken = holderOf(world.items, body);
    return taken ? c.json({ id: taken.id }, 409) : c.json(world.addItem(c.get("by"), body), 201);
  });
  app.get(`${ITEM}/`, (c) => {
    const item = itemIn(c, world);
    return item && world.isListed(item) ? c.json(item) : missing(c);
  });
  app.patch(`${ITEM}/`, async (c) => {
    const [item, body] = [itemIn(c, world), await c.req.json()];
    if (!item) return missing(c);
    if (!isValid(body)) return invalid(c);
    world.changeItem(c.get("by"), item, body);
    return c.json(item);
  });
  app.get(`${ITEM}/activities/`, (c) =>
    paged(
      c,
      world.activities.filter(({ issue }) => issue === c.req.param("item")),
    ),
  );
  app.post(`${ITEM}/relations/`, async (c) => {
    if (!hasRelations) return missing(c);
    const { relation_type, issues } = await c.req.json();
    world.relations.push(...issues.map((to) => ({ relation_type, from: c.req.param("item"), to })));
    return c.json([], 201);
  });
}

function commentRoutes(app, world) {
  const WRITABLE = ["comment_html", "external_source", "external_id"];
  const actorOf = ({ actor }) =>
    pick(
      Object.values(world.accounts).find(({ id }) => id === actor),
      ["id", "email", "display_name"],
    );

  app.get(`${ITEM}/comments/`, (c) => {
    const comments = world.comments.filter(({ issue }) => issue === c.req.param("item"));
    const shown = (row) => (c.req.query("expand") === "actor" ? { ...row, actor: actorOf(row) } : row);
    return paged(c, latestFirst(comments, "created_at").map(shown));
  });
  app.post(`${ITEM}/comments/`, async (c) => {
    const body = pick(await c.req.json(), [...WRITABLE, "created_by", "created_at"]);
    const taken = holderOf(world.comments, body);
    if (taken) return c.json({ id: taken.id }, 409);
    return c.json(world.addComment(c.get("by"), itemIn(c, world), body), 201);
  });
  app.patch(`${ITEM}/comments/:comment/`, async (c) => {
    const comment = world.comments.find(({ id }) => id === c.req.param("comment"));
    if (!comment) return missing(c);
    world.changeComment(c.get("by"), comment, pick(await c.req.json(), WRITABLE));
    return c.json(comment);
  });
}
