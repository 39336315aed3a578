import type { Octokit } from "@octokit/rest";
import { isRefusal } from "../access.ts";

type Answer = Awaited<ReturnType<Octokit["request"]>>;

const KEPT_ANSWERS = 2000;

/** Makes each repeated GET conditional. GitHub does not count an answer of 304 against the hourly limit. */
export function askOnlyForChanges(api: Octokit, pageSize: number): void {
  const answers = new Map<string, Answer>();
  api.hook.wrap("request", async (request, options) => {
    if (options.method !== "GET") return request(options);
    const { url } = api.request.endpoint.parse(options);
    const kept = answers.get(url);
    if (kept) options.headers = { ...options.headers, "if-none-match": kept.headers.etag };
    const answer = await Promise.resolve(request(options)).catch((error: unknown) => {
      if (kept && isRefusal(error, 304)) return kept;
      throw error;
    });

    // Put back last, so that the first is the longest unused.
    answers.delete(url);
    // A full last page would look unchanged when another page has come after it.
    const mayGrow = answer.data?.length === pageSize && !answer.headers.link?.includes('rel="next"');
    if (answer.headers.etag && !mayGrow) answers.set(url, answer);
    const [oldest] = answers.keys();
    if (oldest && answers.size > KEPT_ANSWERS) answers.delete(oldest);
    // Paging takes apart a list that comes inside an object.
    return structuredClone(answer);
  });
}
