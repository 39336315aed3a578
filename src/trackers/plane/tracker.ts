import * as z from "zod";
import type { PlaneSettings } from "../../config/services.ts";
import { PRIORITIES } from "../../core/priority.ts";
import { problem } from "../../core/problem.ts";
import { sha256 } from "../../core/sha256.ts";
import { firstCharacters } from "../../core/text.ts";
import type { Display, Draft, Tracker } from "../../core/tracker.ts";
import { planeApi } from "./api.ts";
import { commentOf, inOrder, planeComments } from "./comments.ts";
import { examine } from "./examine.ts";
import { htmlOf, markdownOf } from "./html.ts";
import { isOpen, mirrorOf, type WorkItem, workItem } from "./items.ts";
import { isSame, type PlaneProject, planeProject, SOURCE } from "./project.ts";
import { requestJudge } from "./requests.ts";
import { answeredStages, cancelStages, showStages, stageOf } from "./stages.ts";

const LONGEST_NAME = 255;

export function planeTracker(settings: PlaneSettings, token: string): Tracker {
  const api = planeApi(settings.url, token);
  const project = planeProject(api, settings);
  const mirror = mirrorOf(project);
  const comments = planeComments(project);
  const isRequest = requestJudge(project);

  const prefix = `${settings.project.toUpperCase()}-`;
  const site = settings.url.replace(/^https:\/\/api\.plane\.so$/, "https://app.plane.so");
  const keyOf = ({ sequence_id }: WorkItem) => `${prefix}${sequence_id}`;
  const owns = (id: string) => id.startsWith(prefix) && /^[1-9]\d*$/.test(id.slice(prefix.length));
  const link = (id: string) => `${site}/${settings.workspace}/browse/${id}/`;

  async function find(id: string): Promise<WorkItem | undefined> {
    if (!owns(id)) return undefined;
    const listed = [...(await mirror.current()).values()].find((item) => keyOf(item) === id);
    const item = listed ?? (await api.find(`${project.workspace}/work-items/${id}/`, workItem));
    // The items of an archived project are not found either, and they are not gone.
    if (!item) await project.found("afresh");
    return item;
  }

  async function need(id: string): Promise<WorkItem> {
    const item = await find(id);
    if (item) return item;
    throw problem("tracker", `Plane has no work item ${id}.`, "Restore it, if it was archived.");
  }

  return {
    owns,
    link,
    examine: () => examine(project),

    async prepare() {
      if (!settings.type) await project.labelIds([settings.label]);
    },

    async requests() {
      const marked: WorkItem[] = [];
      for (const item of (await mirror.current()).values())
        if ((await isOpen(project, item)) && (await isRequest(item))) marked.push(item);
      return marked.sort((one, other) => one.sequence_id - other.sequence_id).map(keyOf);
    },

    async resolve(reference) {
      const [id = "", projectId] = reference.split("@");
      if (projectId && projectId !== (await project.found()).id) return undefined;
      comments.forget(id);
      const all = mirror.known().has(id) ? mirror.known() : await mirror.current();
      const named = all.get(id);
      const item = named && all.get(stageOf(named)?.of ?? id);
      return item && keyOf(item);
    },

    async read(id) {
      const item = await find(id);
      if (!item) return undefined;
      const stages = answeredStages(item, mirror.known());
      const threads = await Promise.all([
        comments.on(item, "afresh"),
        ...stages.map((each) => comments.on(each)),
      ]);
      const linkTo = (issue: string) => link(keyOf(stages.find((each) => each.id === issue) ?? item));
      return {
        id,
        title: item.name,
        text: markdownOf(item.description_html ?? ""),
        priority: PRIORITIES.find((each) => each === item.priority) ?? "medium",
        labels: (await Promise.all(item.labels.map(project.labels.get))).flatMap(
          (label) => label?.name ?? [],
        ),
        isOpen: await isOpen(project, item),
        isRequest: await isRequest(item),
        comments: inOrder(threads.flat()).map((comment) => commentOf(comment, linkTo(comment.issue))),
      };
    },

    async show(id, display) {
      const item = await need(id);
      await comments.showStatus(item, display.status);
      await showStages(project, item, mirror.known(), display.stages);
      await showLabels(project, item, display);
    },

    say: async (id, key, text) => comments.say(await need(id), key, text),

    async file(draft) {
      const about = draft.about ? await find(draft.about) : undefined;
      const text = about ? `${draft.text}\n\nAbout [${keyOf(about)}](${link(keyOf(about))}).` : draft.text;
      return keyOf(await fileItem(project, { ...draft, text }, about));
    },

    async close(id, as) {
      const item = await find(id);
      if (!item) return;
      await cancelStages(project, item, mirror.known());
      if (!(await isOpen(project, item))) return;
      const { id: state } = await project.stateIn(as === "done" ? "completed" : "cancelled");
      await api.patch(await project.path(`work-items/${item.id}/`), { state });
    },
  };
}

async function showLabels(project: PlaneProject, item: WorkItem, { labels, isOurs }: Display): Promise<void> {
  const named = async (ids: readonly string[]) =>
    (await Promise.all(ids.map(project.labels.get))).filter((label) => label !== undefined);
  const isStale = (name: string) => isOurs(name) && !labels.some((label) => isSame(label, name));
  const names = (await named(item.labels)).map(({ name }) => name);
  if (!names.some(isStale) && labels.every((label) => names.some((name) => isSame(label, name)))) return;

  const wanted = await project.labelIds(labels);
  // Plane replaces the whole set, so people's own labels are read at the last moment.
  const path = await project.path(`work-items/${item.id}/`);
  const present = await named((await project.api.get(path, workItem)).labels);
  const staying = present.filter(({ name }) => !isStale(name)).map(({ id }) => id);
  await project.api.patch(path, { labels: [...new Set([...staying, ...wanted])] });
}

async function fileItem(project: PlaneProject, draft: Draft, about: WorkItem | undefined): Promise<WorkItem> {
  const { api, path } = project;
  const mark = { external_source: SOURCE, external_id: `${draft.kind}/${sha256(draft.key)}` };
  const { id } = await api.create(await path("work-items/"), {
    ...mark,
    name: firstCharacters(draft.title, LONGEST_NAME),
    description_html: htmlOf(draft.text),
    priority: draft.priority,
    labels: draft.kind === "bug" ? await project.labelIds(["bug"]) : [],
  });
  // A Plane without relations in its API leaves only the link in the text.
  const relation = about && { relation_type: "relates_to", issues: [about.id] };
  if (relation) await api.find(await path(`work-items/${id}/relations/`), z.unknown(), relation);
  // Unlike a look-up by id, this one finds an item that has been archived since.
  return api.get(await path(`work-items/?${new URLSearchParams(mark)}`), workItem);
}
