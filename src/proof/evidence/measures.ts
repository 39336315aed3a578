// Sizes, times and other figures of which less is better.
import * as z from "zod";
import { type ComparedMeasure, describeMeasure } from "../../core/evidence.ts";
import type { Fact } from "../../core/fact.ts";
import { counted } from "../../core/render.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { few } from "../findings.ts";
import { readJson } from "./json.ts";

const measure = z.object({ name: z.string().min(1).max(200), unit: z.string().max(50), value: z.number() });
const measures = z
  .array(measure)
  .min(1, "it holds none")
  .max(1000)
  .refine((all) => new Set(all.map(({ name }) => name)).size === all.length, "two have the same name");

export type Measure = z.infer<typeof measure>;

export function readMeasures(text: string): Fact<Measure[]> {
  return readJson(text, measures, "a list of { name, unit, value }");
}

const twinIn = (others: readonly Measure[], { name, unit }: Measure) =>
  others.find((other) => other.name === name && other.unit === unit);

/** Each take is all the measures of one file, and the first says which there are. */
export interface Takes {
  readonly base: readonly (readonly Measure[])[];
  readonly head: readonly (readonly Measure[])[];
}

/**
 * Noise only ever makes a figure larger, so the patch's best counts. Of the base the middle one does, since its first
 * may be from a time when the machine was quicker, and one slow take must not excuse the patch.
 */
export function compareMeasures(file: string, { base, head }: Takes, percent: number): ComparedMeasure[] {
  return (head[0] ?? []).map((each) => {
    const { name, unit } = each;
    const [old = [], now = []] = [base, head].map((takes) =>
      takes.flatMap((take) => twinIn(take, each)?.value ?? []).sort((a, b) => a - b),
    );
    const [before, after = each.value] = [old[(old.length - 1) >> 1], now[0]];
    if (before === undefined) return { file, name, unit, after, isWorse: false };
    // Rounded, so that 0.3 to 0.33 is not a hair over 10%.
    const growth = Number(((100 * (after - before)) / Math.abs(before)).toPrecision(12));
    return { file, name, unit, before, after, isWorse: growth > percent };
  });
}

export function judgeLostMeasures(
  file: string,
  base: readonly Measure[],
  head: readonly Measure[],
): Finding[] {
  return few(
    base
      .filter((each) => !twinIn(head, each))
      .map(({ name, unit }) =>
        findingsOf("measure", file).unknown(
          `"${name}" is no longer measured${unit && ` in ${unit}`}.`,
          "Bring it back, or have the owner accept its loss.",
        ),
      ),
  );
}

/** The figures are in the detail, since they waver, and the owner is asked again when what a finding says changes. */
export function judgeMeasures(compared: readonly ComparedMeasure[], percent: number): Finding[] {
  const worse = compared.filter(({ isWorse }) => isWorse);
  const count = compared.filter(({ before }) => before !== undefined).length;
  if (worse.length === 0 && count > 0)
    return [
      findingsOf("measure").pass(
        `${counted(count, "measure is", "measures are")} at most ${percent}% worse.`,
      ),
    ];
  return few(
    worse.map((each) =>
      findingsOf("measure", each.file).unknown(
        `"${each.name}" is over ${percent}% worse than on the base.`,
        "Win it back, or have the owner accept the cost.",
        describeMeasure(each),
      ),
    ),
  );
}
