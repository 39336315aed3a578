import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { jsonIn } from "../../core/json.ts";
import { Outage, type Problem, problem } from "../../core/problem.ts";
import { abridged } from "../../core/text.ts";
import { patientFetch } from "../../system/http.ts";

/** Paths start below /api/v1/. */
export interface Api {
  get<T>(path: string, shape: z.ZodType<T>): Promise<T>;
  /** Undefined for a 404. With a body it is a POST. */
  find<T>(path: string, shape: z.ZodType<T>, body?: object): Promise<T | undefined>;
  page<T>(path: string, row: z.ZodType<T>, size: number, cursor?: string): Promise<RowPage<T>>;
  list<T>(path: string, row: z.ZodType<T>): Promise<T[]>;
  /** Plane answers a repeated `external_id`, or a label's repeated name, with the id that has it. */
  create(path: string, body: object): Promise<{ readonly id: string; readonly isNew: boolean }>;
  patch(path: string, body: object): Promise<void>;
}

export interface RowPage<T> {
  readonly rows: readonly T[];
  /** The cursor of the next page, if there is one. */
  readonly next: string | undefined;
  readonly total: number;
}

/** The most that Plane's documentation allows. */
export const PAGE_SIZE = 100;

export const OLDEST_PLANE = "1.1.0";

const SPARE_REQUESTS = 10;
const LONGEST_WINDOW_MS = 60_000;

export function planeApi(url: string, token: string): Api {
  let turn: Promise<unknown> = Promise.resolve();
  let notBefore = 0;

  /** One at a time, so that each request knows what the last answer said of the rate limit. */
  function send(method: string, path: string, body?: object): Promise<Answer> {
    const answer = turn.then(async () => {
      if (notBefore > performance.now()) await sleep(notBefore - performance.now());
      const response = await patientFetch(`${url}/api/v1/${path}`, {
        method,
        headers: { "X-Api-Key": token, "Content-Type": "application/json" },
        body: body ? JSON.stringify(body) : null,
        // A redirect would carry the key to wherever it leads.
        redirect: "manual",
      });
      notBefore = performance.now() + pauseAfter(response);
      const text = await response.text().catch(() => Promise.reject(new Outage(`${url} broke off.`)));
      return { call: `${method} ${path.replace(/\?.*/, "")}`, status: response.status, text };
    });
    turn = answer.catch(() => {});
    return answer;
  }

  const api: Api = {
    get: async (path, shape) => bodyOf(await send("GET", path), shape),
    async find(path, shape, body) {
      const answer = await send(body ? "POST" : "GET", path, body);
      return answer.status === 404 ? undefined : bodyOf(answer, shape);
    },
    async page(path, row, size, cursor) {
      const query = new URLSearchParams({ per_page: String(size), ...(cursor && { cursor }) });
      const page = await api.get(`${path}${path.includes("?") ? "&" : "?"}${query}`, pageOf(row));
      // The cursor is filled on the last page too.
      const next = page.next_page_results ? page.next_cursor : undefined;
      return { rows: page.results, next, total: page.total_results };
    },
    async list(path, row) {
      let page = await api.page(path, row, PAGE_SIZE);
      const rows = [...page.rows];
      while (page.next) {
        page = await api.page(path, row, PAGE_SIZE, page.next);
        rows.push(...page.rows);
      }
      return rows;
    },
    async create(path, body) {
      const answer = await send("POST", path, body);
      const isNew = answer.status !== 409;
      return { ...bodyOf(isNew ? answer : { ...answer, status: 200 }, z.object({ id: z.string() })), isNew };
    },
    patch: async (path, body) => void bodyOf(await send("PATCH", path, body), z.unknown()),
  };
  return api;
}

const pageOf = <T>(row: z.ZodType<T>) =>
  z.object({
    results: z.array(row),
    next_cursor: z.string(),
    next_page_results: z.boolean(),
    total_results: z.number(),
  });

/**
 * The count is of everyone who uses the key. The pause grows to a whole window as the count nears its end. The
 * window slides, so room comes free before the last request is taken, even by three processes at once.
 */
function pauseAfter({ headers }: Response): number {
  const remaining = Number(headers.get("x-ratelimit-remaining") ?? SPARE_REQUESTS);
  if (remaining >= SPARE_REQUESTS) return 0;
  const now = Date.parse(headers.get("date") ?? "") || Date.now();
  const window = Math.min(Number(headers.get("x-ratelimit-reset")) * 1000 - now, LONGEST_WINDOW_MS);
  return window * (1 - remaining / SPARE_REQUESTS);
}

interface Answer {
  readonly call: string;
  readonly status: number;
  readonly text: string;
}

const CHECK_URL = `Check pipeline.tracker.url: it is https://api.plane.so, or the address of your own Plane, ${OLDEST_PLANE} or later.`;

function bodyOf<T>(answer: Answer, shape: z.ZodType<T>): T {
  if (answer.status >= 300) throw refusal(answer);
  const body = shape.safeParse(jsonIn(answer.text));
  if (body.success) return body.data;
  const says = `The answer to ${answer.call} is not what Plane's API gives.`;
  throw problem("tracker", says, CHECK_URL, z.prettifyError(body.error));
}

function refusal({ call, status, text }: Answer): Problem {
  if (status === 401 || status === 403)
    return problem(
      "tracker",
      `Plane refused ROUTELOCK_TRACKER_TOKEN for ${call} (${status}).`,
      "Set ROUTELOCK_TRACKER_TOKEN to a live API key of a Member of pipeline.tracker.workspace and of pipeline.tracker.project.",
    );
  const says = `Plane answered ${status} to ${call}.`;
  return status === 400
    ? problem("tracker", says, "Mend in Plane what its answer names.", abridged(text, 500))
    : problem("tracker", says, CHECK_URL);
}
