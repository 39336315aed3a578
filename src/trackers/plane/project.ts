import * as z from "zod";
import type { PlaneSettings } from "../../config/services.ts";
import { problem } from "../../core/problem.ts";
import { keptFor } from "../../system/time.ts";
import type { Api } from "./api.ts";

/** The `external_source` of all that we make. */
export const SOURCE = "routelock";

const FRESH_MS = 5 * 60_000;
const LABEL_COLOUR = "#6b7280";

const named = z.object({ id: z.string(), name: z.string() });
const state = z.object({ id: z.string(), group: z.string(), sequence: z.number() });
const account = z.object({ id: z.string(), email: z.string().nullable() });
const member = z.object({ id: z.string(), role: z.number() });
const project = z.object({
  id: z.string(),
  identifier: z.string(),
  is_member: z.boolean(),
  archived_at: z.string().nullish(),
});

export type Group = "backlog" | "unstarted" | "started" | "completed" | "cancelled";
export type PlaneProject = ReturnType<typeof planeProject>;

export const isSame = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase();

/** What seldom changes about the project, kept for some minutes. */
export function planeProject(api: Api, settings: PlaneSettings) {
  const workspace = `workspaces/${settings.workspace}`;
  const me = kept(() => api.get("users/me/", account));
  const found = kept(async () => ourProject(await api.list(`${workspace}/projects/`, project), settings));
  const path = async (rest: string) => `${workspace}/projects/${(await found()).id}/${rest}`;

  const states = catalogue(async () => api.list(await path("states/"), state));
  const labels = catalogue(async () => api.list(await path("labels/"), named));
  const members = catalogue(() => api.get(`${workspace}/members/`, z.array(member)));
  const types = catalogue(async () => (await api.find(await path("work-item-types/"), z.array(named))) ?? []);

  async function stateIn(...groups: Group[]) {
    const all = (await states.all()).toSorted((one, other) => one.sequence - other.sequence);
    const [first] = groups.flatMap((group) => all.filter((each) => each.group === group));
    if (first) return first;
    const says = `${settings.project} has no state in the group "${groups[0]}".`;
    throw problem("tracker", says, "Add one in Plane, under the project's settings.");
  }

  /** Makes those that are missing. */
  async function labelIds(names: readonly string[]): Promise<string[]> {
    // Plane refuses the id of a label that was deleted meanwhile.
    const all = await labels.all("afresh");
    const ids: string[] = [];
    for (const name of names) {
      const known = all.find((label) => isSame(label.name, name));
      ids.push((known ?? (await api.create(await path("labels/"), { name, color: LABEL_COLOUR }))).id);
    }
    return ids;
  }

  return { api, settings, workspace, me, found, path, states, labels, members, types, stateIn, labelIds };
}

function ourProject(all: readonly z.infer<typeof project>[], { workspace, project: name }: PlaneSettings) {
  const ours = all.find(({ identifier }) => isSame(identifier, name));
  if (!ours?.is_member)
    throw problem(
      "tracker",
      `The account of ROUTELOCK_TRACKER_TOKEN is in no project ${name} of the workspace ${workspace}.`,
      "Check pipeline.tracker.project, and add the account to that project as a Member.",
    );
  if (ours.archived_at) throw problem("tracker", `The project ${name} is archived.`, "Restore it in Plane.");
  return ours;
}

export const kept = <T>(load: () => Promise<T>) => keptFor(FRESH_MS, load);

function catalogue<T extends { readonly id: string }>(load: () => Promise<T[]>) {
  const all = kept(load);
  const sought = new Set<string>();
  /** An id that the list lacks may be newer than the list, so it is sought once more. */
  async function get(id: string | null | undefined): Promise<T | undefined> {
    if (!id) return undefined;
    const known = (await all()).find((each) => each.id === id);
    if (known || sought.has(id)) return known;
    const fresh = await all("afresh");
    sought.add(id);
    return fresh.find((each) => each.id === id);
  }
  return { all, get };
}
