import createClient from "openapi-fetch";
import type { Hosted } from "../../config/services.ts";
import { Outage } from "../../core/problem.ts";
import { fetchAs, unlessGone, unlessRefused } from "../access.ts";
import { briefly } from "../briefly.ts";
import type { components, paths } from "./api.generated.ts";

export type Gitea = components["schemas"];
export type GiteaClient = ReturnType<typeof giteaClient>;

const PAGE_SIZE = 50;
const WRITING = ["write", "admin", "owner"];

/** Any call that does not succeed throws: a Refusal that names `variable`, or an Outage. */
export function giteaClient(hosted: Hosted, token: string, variable: string) {
  const api = createClient<paths>({
    baseUrl: `${hosted.url}/api/v1`,
    fetch: fetchAs(hosted, token, variable),
  });
  const path = { owner: hosted.owner, repo: hosted.repo };
  const repository = () => bodyOf(api.GET("/repos/{owner}/{repo}", { params: { path } }));
  let account: Gitea["User"] | undefined;

  /** The names of the teams that may see the repository and not write to it. */
  async function readingTeams(): Promise<string[]> {
    // A person's repository has no teams, and answers 405.
    const teams = await unlessRefused(api.GET("/repos/{owner}/{repo}/teams", { params: { path } }), 405);
    const writes = ({ permission, units_map }: Gitea["Team"]) =>
      ["admin", "owner"].includes(permission) || WRITING.includes(units_map["repo.code"] ?? "none");
    return (teams?.data ?? []).filter((team) => !writes(team)).map(({ name }) => name);
  }

  // Only a repository's admin may ask for another's rights. The rest of us can see who may be assigned work,
  // which is the writers and the reading teams. So where there is such a team, that list proves nothing.
  async function mayWrite(collaborator: string): Promise<boolean> {
    const asking = api.GET("/repos/{owner}/{repo}/collaborators/{collaborator}/permission", {
      params: { path: { ...path, collaborator } },
    });
    const rights = await unlessRefused(bodyOf(asking), 403, 404);
    if (rights) return WRITING.includes(rights.permission);
    const assignees = await bodyOf(api.GET("/repos/{owner}/{repo}/assignees", { params: { path } }));
    return assignees.some(({ login }) => login === collaborator) && (await readingTeams()).length === 0;
  }

  return {
    api,
    /** The repository, as path parameters. */
    path,
    repository,
    readingTeams,
    /** By login. False where the token cannot tell. */
    mayWrite: briefly(mayWrite),
    /** The token's own account. */
    async me(): Promise<Gitea["User"]> {
      account ??= await bodyOf(api.GET("/user"));
      return account;
    },
    /** Undefined when the thing is gone. Throws when our access to the repository is. */
    find: <T>(call: Promise<T>) => unlessGone(call, repository),
  };
}

export async function bodyOf<T>(call: Promise<{ data?: T; response: Response }>): Promise<NonNullable<T>> {
  const { data } = await call;
  if (data === undefined || data === null) throw new Outage("Gitea gave an empty answer.");
  return data;
}

/**
 * Reads on until a page brings nothing new. No other sign of the end holds for every list: a server may cap
 * the page size, some lists are filtered after paging, some count one page as the total, and some are not paged.
 */
export async function allPages<T extends { id: number }>(
  read: (query: { page: number; limit: number }) => Promise<{ data?: readonly T[] | null | undefined }>,
): Promise<T[]> {
  const all = new Map<number, T>();
  for (let page = 1; ; page += 1) {
    const before = all.size;
    for (const entry of (await read({ page, limit: PAGE_SIZE })).data ?? []) all.set(entry.id, entry);
    if (all.size === before) return [...all.values()];
  }
}
