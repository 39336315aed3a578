// What the owner is shown of the screenshots and measures that the checks left, on the base and with the patch.

/** A PNG file, which is kept under its digest. */
export interface Picture {
  readonly sha256: string;
  readonly width: number;
  readonly height: number;
}

interface PixelChange {
  readonly pixels: number;
  /** Shows those pixels in red. */
  readonly picture: Picture;
}

/** One that is new has only `after`. */
export interface ComparedScreenshot {
  readonly file: string;
  readonly before?: Picture;
  readonly after: Picture;
  readonly difference?: PixelChange;
}

export interface ComparedMeasure {
  readonly file: string;
  readonly name: string;
  readonly unit: string;
  /** Undefined for one that is new. */
  readonly before?: number;
  readonly after: number;
  /** By more than is tolerated. */
  readonly isWorse: boolean;
}

export interface Evidence {
  /** Only those that changed, or are new. */
  readonly screenshots: readonly ComparedScreenshot[];
  readonly measures: readonly ComparedMeasure[];
}

/** The check that names a critical security finding of a scanner. */
export const CRITICAL_CHECK = "security-scan";

export const NO_EVIDENCE: Evidence = { screenshots: [], measures: [] };

export const hasEvidence = ({ screenshots, measures }: Evidence): boolean =>
  screenshots.length + measures.length > 0;

export function picturesOf({ screenshots }: Evidence): Picture[] {
  return screenshots.flatMap(({ before, after, difference }) =>
    [before, after, difference?.picture].filter((picture) => picture !== undefined),
  );
}

const figure = (value: number) => value.toLocaleString("en", { maximumSignificantDigits: 7 });

export const amount = (value: number, unit: string): string => `${figure(value)} ${unit}`.trim();

export function growthOf({ before, after }: ComparedMeasure): string {
  if (before === undefined) return "new";
  if (before === after) return "the same";
  if (before === 0) return "from nothing";
  return `${after > before ? "+" : "−"}${Math.abs((100 * (after - before)) / before).toFixed(1)}%`;
}

export function describeMeasure(measure: ComparedMeasure): string {
  const { before, after, unit } = measure;
  return `${before === undefined ? "" : `${amount(before, unit)} → `}${amount(after, unit)} (${growthOf(measure)})`;
}

export const sizeOf = ({ width, height }: Picture): string => `${width} × ${height}`;

export function describeScreenshot({ before, after, difference }: ComparedScreenshot): string {
  if (!before || !difference) return `It is new, at ${sizeOf(after)} pixels.`;
  if (sizeOf(before) !== sizeOf(after)) return `It was ${sizeOf(before)} pixels, and is ${sizeOf(after)}.`;
  return `Changed pixels: ${figure(difference.pixels)} of ${figure(after.width * after.height)}.`;
}
