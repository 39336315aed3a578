import type { Hosted } from "../config/services.ts";
import { Outage, Problem, problem } from "../core/problem.ts";
import { findingsOf } from "../core/verdict.ts";
import { patientFetch } from "../system/http.ts";

const SERVICE_NAMES = { gitea: "Gitea", github: "GitHub" };

const LONGEST_MESSAGE = 500;

/** The service understood a call and said no. */
export class Refusal extends Problem {
  readonly status: number;
  /** The service's own words. */
  readonly said: string;

  constructor(status: number, said: string, says: string, fix: string) {
    super([findingsOf("access").block(says, fix)]);
    this.status = status;
    this.said = said;
  }
}

export function isRefusal(error: unknown, ...statuses: number[]): error is Refusal {
  return error instanceof Refusal && statuses.includes(error.status);
}

/** Undefined when the call is refused with one of these statuses. */
export function unlessRefused<T>(call: Promise<T>, ...statuses: number[]): Promise<T | undefined> {
  return call.catch((error: unknown) => {
    if (isRefusal(error, ...statuses)) return undefined;
    throw error;
  });
}

/** Both services answer 404 for a repository that the token cannot see, so "gone" needs a second look. */
export async function unlessGone<T>(
  call: Promise<T>,
  readRepository: () => Promise<unknown>,
): Promise<T | undefined> {
  const found = await unlessRefused(call, 301, 404, 410);
  if (found === undefined) await readRepository();
  return found;
}

/** A `fetch` that alone knows the token. It answers with a complete success, or throws a Problem. */
export function fetchAs(hosted: Hosted, token: string, variable: string) {
  const secret = token.trim();
  return async (input: string | URL | Request, init?: RequestInit): Promise<Response> => {
    // Node's own complaint about such a header would quote it.
    if (!/^[!-~]+$/.test(secret))
      throw problem("access", `${variable} is empty or is not a token.`, "Set it to the token alone.");
    // Following a redirect would turn a POST into a GET, which then seems to have worked.
    const request = new Request(new Request(input, init), { redirect: "manual" });
    request.headers.set("authorization", `token ${secret}`);
    const response = await patientFetch(request);
    const text = await response
      .clone()
      .text()
      .catch(() => {
        throw new Outage(`${hosted.url} broke off its answer.`);
      });

    const { ok, status, headers } = response;
    if (ok && (text === "" || headers.get("content-type")?.includes("json"))) return response;
    const call = `${request.method} ${new URL(request.url).pathname}`;
    const said = (messageOf(text) ?? response.statusText).replaceAll(secret, "…").slice(0, LONGEST_MESSAGE);
    const says = `${hosted.url} answered ${call} with ${ok ? "a web page" : `${status} (${said})`}, for ${variable}.`;
    throw new Refusal(status, said, says, fixOf(status, hosted, variable));
  };
}

function messageOf(text: string): string | undefined {
  try {
    const { message, errors }: { message?: string; errors?: (string | { message?: string })[] } =
      JSON.parse(text);
    const reasons = (errors ?? []).map((error) => (typeof error === "string" ? error : error.message));
    return [message, ...reasons].filter(Boolean).join(": ") || undefined;
  } catch {
    return undefined;
  }
}

/** Where a token is made, and what it needs. */
export function tokenAdvice({ kind, url }: Hosted): string {
  return kind === "gitea"
    ? `Make one at ${url}/user/settings/applications, with write:repository, write:issue and read:user.`
    : `Make a classic one at ${url}/settings/tokens, with the scope repo, and workflow if it is to push changes to workflows.`;
}

function fixOf(status: number, hosted: Hosted, variable: string): string {
  const service = SERVICE_NAMES[hosted.kind];
  const name = `${hosted.owner}/${hosted.repo}`;
  if (status < 400) return `See that url and repo in routelock.json say where ${name} is today.`;
  if (status === 401)
    return `Set ${variable} to a ${service} token that is still valid. ${tokenAdvice(hosted)}`;
  if (status === 403) return `Give ${variable} and its account the right to write to ${name}.`;
  if (status !== 404) return `Mend what ${service} reports and try again.`;
  return hosted.url.endsWith(`/${name}`) || hosted.url.endsWith(`/${name}.git`)
    ? `In routelock.json, leave ${name} out of url: it is the address of ${service} itself.`
    : `Check url and repo in routelock.json, and that the account of ${variable} can see ${name}.`;
}
