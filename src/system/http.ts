import { setTimeout as sleep } from "node:timers/promises";
import { Outage } from "../core/problem.ts";

const ATTEMPTS = 5;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 65_000;
// What GitHub asks for when a rate limit names no time.
const UNNAMED_PAUSE_MS = 60_000;
const TIMEOUT_MS = 30_000;

/**
 * `fetch` that backs off on a rate limit, a 5xx or a broken connection, and then throws an Outage. A POST may
 * have taken effect before it failed, so it is sent again only after a rate limit; its caller starts over and
 * looks first.
 */
export async function patientFetch(
  input: string | URL | Request,
  init?: RequestInit,
  wait: (ms: number) => Promise<void> = sleep,
): Promise<Response> {
  const request = new Request(input, init);
  for (let attempt = 1; ; attempt += 1) {
    const signal = AbortSignal.any([request.signal, AbortSignal.timeout(TIMEOUT_MS)]);
    const answer = await fetch(request.clone(), { signal }).catch((error: Error) => error);
    const isLimited = answer instanceof Response && (await isRateLimit(answer));
    if (answer instanceof Response && answer.status < 500 && !isLimited) return answer;

    const { why, askedMs } = await failureOf(answer, isLimited);
    const first = isLimited && askedMs === undefined ? UNNAMED_PAUSE_MS : FIRST_PAUSE_MS;
    const pause = askedMs || first * 2 ** (attempt - 1);
    if (attempt === ATTEMPTS || pause > LONGEST_PAUSE_MS || (request.method === "POST" && !isLimited))
      throw new Outage(`${new URL(request.url).origin} ${why}.`, pause / 1000);
    await wait(pause);
  }
}

async function failureOf(answer: Response | Error, isLimited: boolean) {
  if (answer instanceof Error) return { why: `did not answer (${answer.cause ?? answer.message})` };
  await answer.body?.cancel().catch(() => {});
  return {
    why: `answered ${answer.status}${isLimited ? ", a rate limit" : ""}`,
    askedMs: pauseAsked(answer),
  };
}

// GitHub answers 403 for a rate limit as well as for a missing right. Of a secondary limit only the message need tell.
async function isRateLimit(answer: Response): Promise<boolean> {
  if (answer.status !== 403) return answer.status === 429;
  if (answer.headers.has("retry-after") || answer.headers.get("x-ratelimit-remaining") === "0") return true;
  const said = await answer
    .clone()
    .text()
    .catch(() => "");
  return /rate limit|abuse detection/i.test(said);
}

/** Undefined when the answer names no time. */
function pauseAsked({ headers }: Response): number | undefined {
  const after = headers.get("retry-after");
  const reset = headers.get("x-ratelimit-remaining") === "0" && headers.get("x-ratelimit-reset");
  const times = [
    after ? Number(after) * 1000 : Number.NaN,
    Date.parse(after?.endsWith("GMT") ? after : "") - Date.now(),
    reset ? Number(reset) * 1000 - Date.now() : Number.NaN,
  ];
  const ms = times.find(Number.isFinite);
  return ms === undefined ? undefined : Math.max(ms, 0);
}
