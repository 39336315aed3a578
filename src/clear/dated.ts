import { counted } from "../core/render.ts";

/** A file or a commit. `at` is in seconds since the epoch, as all of this gate's times are. */
export interface Dated {
  readonly path: string;
  readonly at: number;
}

/** A handoff is written, and the commit follows it: so a few minutes behind is not stale. */
export const TOLERANCE_SECONDS = 300;

export function fileList(files: readonly Dated[]): string {
  return files.map(({ path }) => path).join("\n");
}

export function newest<T extends Dated>(files: readonly T[]): T | undefined {
  return files.reduce<T | undefined>((most, file) => (most && most.at >= file.at ? most : file), undefined);
}

export function timeSpan(seconds: number): string {
  if (seconds < 120) return counted(seconds, "second");
  return seconds < 7200
    ? counted(Math.floor(seconds / 60), "minute")
    : counted(Math.round(seconds / 3600), "hour");
}
