import { Octokit } from "@octokit/rest";
import type { Hosted } from "../../config/services.ts";
import { Problem } from "../../core/problem.ts";
import { fetchAs, unlessGone } from "../access.ts";
import { briefly } from "../briefly.ts";
import { askOnlyForChanges } from "./conditional.ts";

export type GithubClient = ReturnType<typeof githubClient>;

const PAGE_SIZE = 100;

const quiet = () => {};

function apiUrlOf({ url }: Hosted): string {
  // Only an Enterprise Server has its API below the web site.
  const cloud = /^(?:www\.)?(github\.com|[^.]+\.ghe\.com)$/.exec(new URL(url).host)?.[1];
  return cloud ? `https://api.${cloud}` : `${url}/api/v3`;
}

/**
 * Any call that does not succeed throws: a Refusal that names `variable`, or an Outage. For a whole list, use
 * `api.paginate(method, { ...list, … })`.
 */
export function githubClient(hosted: Hosted, token: string, variable: string) {
  const log = { debug: quiet, info: quiet, warn: quiet, error: quiet };
  const api = new Octokit({
    baseUrl: apiUrlOf(hosted),
    userAgent: "routelock",
    log,
    request: { fetch: fetchAs(hosted, token, variable), log },
  });
  api.hook.before("request", ({ headers }) => {
    headers["x-github-api-version"] = "2022-11-28";
  });
  // Octokit wraps whatever `fetch` throws.
  api.hook.error("request", (error) => {
    throw error.cause instanceof Problem ? error.cause : error;
  });
  askOnlyForChanges(api, PAGE_SIZE);
  const path = { owner: hosted.owner, repo: hosted.repo };
  const repository = async () => (await api.rest.repos.get(path)).data;
  let account: { readonly id: number; readonly login: string } | undefined;

  async function mayWrite(username: string): Promise<boolean> {
    const asking = api.rest.repos.getCollaboratorPermissionLevel({ ...path, username });
    // The role "maintain" is reported as "write", and "triage" as "read".
    return ["write", "admin"].includes((await unlessGone(asking, repository))?.data.permission ?? "none");
  }

  return {
    api,
    /** The repository, as parameters. */
    path,
    /** The same, with the largest page size. */
    list: { ...path, per_page: PAGE_SIZE },
    repository,
    /** By login. */
    mayWrite: briefly(mayWrite),
    /** The token's own account. */
    async me() {
      account ??= (await api.rest.users.getAuthenticated()).data;
      return account;
    },
    /** Undefined when the thing is gone or was transferred. Throws when our access to the repository is gone. */
    find: <T>(call: Promise<T>) => unlessGone(call, repository),
  };
}
