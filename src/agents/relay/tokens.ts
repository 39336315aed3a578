/** One answer of a model. A transcript may hold it several times, under the same id. */
interface Usage {
  readonly id: string;
  readonly tokens: number;
}

/** Takes any JSON from a line of a CLI's transcript. */
export type UsageReader = (line: unknown) => Usage | undefined;

// Every turn reads the whole conversation again, mostly from a cache that is priced at about a tenth.
const CACHED_FOR_ONE = 10;

/** What counts against `limits.tokens`. `fresh` is the output, and the input that was not cached. */
export function countedTokens({
  fresh,
  cached,
}: {
  readonly fresh: number;
  readonly cached: number;
}): number {
  return Math.round(Math.max(fresh, 0) + cached / CACHED_FOR_ONE);
}

/** Zero for a count that is missing or makes no sense. */
export const countOf = (value: unknown): number =>
  typeof value === "number" && Number.isSafeInteger(value) && value > 0 ? value : 0;
