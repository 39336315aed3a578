// What the fake Plane stores, and what a change does to it, whether it comes from the API or the web site.
import { randomUUID } from "node:crypto";

export const ROLES = { admin: 20, member: 15, guest: 5 };

const STATES = {
  Backlog: "backlog",
  Todo: "unstarted",
  Doing: "started",
  Done: "completed",
  Cancelled: "cancelled",
};

/** As lxml and nh3 leave it: one root, no script, no handler, a `rel` on each link, and their own spelling. */
export function sanitised(html) {
  const clean = html
    .replace(/<script.*?<\/script>/gs, "")
    .replace(/<[a-z][^>]*>/g, (tag) => tag.replace(/ on\w+="[^"]*"| href="javascript:[^"]*"| \/(?=>)/g, ""))
    .replace(/<a( [^>]*)?>/g, '<a$1 rel="noopener noreferrer">')
    .replace(/&quot;(?![^<]*>)/g, '"');
  return /<\/(p|ul|pre|blockquote)>\s*</.test(clean) ? `<div>${clean}</div>` : clean;
}

/** `announce(kind, action, row, by, fields)` hears of what Plane's webhooks report. */
export function planeWorld({ stampsAuthor }, announce) {
  let tick = 0;
  function now() {
    tick = Math.max(tick + 1, Date.now() * 1000);
    return new Date(tick / 1000).toISOString().replace("Z", `${String(tick % 1000).padStart(3, "0")}Z`);
  }

  const account = (name, role) => ({
    id: randomUUID(),
    email: `${name}@example.test`,
    display_name: name,
    role,
  });
  const world = {
    now,
    workspace: randomUUID(),
    project: { id: randomUUID(), identifier: "APP", is_member: true, archived_at: null },
    accounts: {
      bot: account("bot", ROLES.member),
      owner: account("owner", ROLES.admin),
      colleague: account("colleague", ROLES.member),
      guest: account("guest", ROLES.guest),
    },
    states: Object.entries(STATES).map(([name, group], at) => ({
      id: randomUUID(),
      name,
      group,
      sequence: at,
    })),
    triage: { id: randomUUID(), name: "Triage", group: "triage" },
    // The open-source edition has none, and no route for them.
    types: undefined,
    labels: [],
    items: [],
    comments: [],
    activities: [],
    relations: [],
    stateIn: (group) => world.states.find((state) => state.group === group).id,
    isListed: (item) =>
      !(item.deleted_at || item.archived_at || item.is_draft || world.project.archived_at) &&
      item.state !== world.triage.id,

    addLabel(name) {
      world.labels.push({ id: randomUUID(), name });
      return world.labels.at(-1);
    },

    record(item, by, field, { from = null, to = null } = {}) {
      world.activities.push({
        issue: item.id,
        actor: by.id,
        field,
        old_identifier: from,
        new_identifier: to,
      });
      item.updated_at = now();
    },

    addItem(by, fields) {
      const item = {
        id: randomUUID(),
        sequence_id: world.items.length + 1,
        project: world.project.id,
        priority: "none",
        state: world.stateIn("backlog"),
        labels: [],
        type_id: world.types?.find((type) => type.is_default)?.id ?? null,
        ...{ parent: null, external_source: null, external_id: null, archived_at: null, is_draft: false },
        created_by: by.id,
        created_at: now(),
        ...fields,
        description_html: sanitised(fields.description_html ?? "<p></p>"),
      };
      world.items.push(item);
      // The labels that it is made with leave no history, and the history takes `created_by` at its word.
      world.record(item, { id: item.created_by }, null);
      announce("issue", "created", item, by, [null]);
      return item;
    },

    changeItem(by, item, fields) {
      const { labels = item.labels, type_id = item.type_id } = fields;
      for (const to of labels.filter((id) => !item.labels.includes(id)))
        world.record(item, by, "labels", { to });
      for (const from of item.labels.filter((id) => !labels.includes(id)))
        world.record(item, by, "labels", { from });
      if (type_id !== item.type_id) world.record(item, by, "type", { from: item.type_id, to: type_id });
      if ("name" in fields && fields.name !== item.name) world.record(item, by, "name");
      if ("description_html" in fields) world.record(item, by, "description");
      Object.assign(item, fields, { updated_at: now() });
      const changed = Object.keys(fields).flatMap((field) => [field, `${field}_id`, "updated_at"]);
      announce("issue", "updated", item, by, changed);
    },

    addComment(by, item, fields) {
      const comment = {
        id: randomUUID(),
        issue: item.id,
        project: world.project.id,
        ...{ external_source: null, external_id: null, edited_at: null },
        created_by: by.id,
        created_at: undefined,
        ...fields,
        comment_html: sanitised(fields.comment_html),
        actor: by.id,
        updated_by: stampsAuthor ? by.id : null,
        updated_at: now(),
      };
      comment.created_at ??= comment.updated_at;
      world.comments.push(comment);
      item.updated_at = now();
      announce("issue_comment", "created", comment, by, [null]);
      return comment;
    },

    changeComment(by, comment, fields) {
      const comment_html = sanitised(fields.comment_html);
      Object.assign(comment, fields, { comment_html, updated_by: by.id, updated_at: now() });
      world.items.find(({ id }) => id === comment.issue).updated_at = now();
      announce("issue_comment", "updated", comment, by, ["comment_html"]);
    },
  };
  return world;
}
