// Screenshots and measures waver, so one that looks worse is taken again, on both sides, before anyone is troubled.
import { isDeepStrictEqual } from "node:util";
import type { PipelineConfig } from "../../config/schema.ts";
import type { ComparedMeasure, ComparedScreenshot, Evidence } from "../../core/evidence.ts";
import type { Finding } from "../../core/verdict.ts";
import { type FileOf, filesOf, judgeFiles, type Sides, twinOf } from "../../proof/evidence/files.ts";
import { compareMeasures, judgeLostMeasures, judgeMeasures } from "../../proof/evidence/measures.ts";
import { judgeScreenshots, looksDifferent } from "../../proof/evidence/screenshots.ts";
import { comparePngs } from "../../system/png.ts";
import type { Pictures } from "./pictures.ts";

export type Tolerances = PipelineConfig["tolerances"];

export interface Comparing {
  readonly tolerances: Tolerances;
  readonly pictures: Pictures;
  /** Runs those checks again. Undefined when the time is up. */
  takeAgain(checks: readonly number[]): Promise<Sides | undefined>;
}

type Reading = { readonly from: number; readonly isWorse: boolean } & (
  | { readonly screenshot: ComparedScreenshot }
  | { readonly measure: ComparedMeasure }
);

const MOST_TAKES = 3;

export async function compareEvidence(
  sides: Sides,
  comparing: Comparing,
): Promise<{ findings: Finding[]; evidence: Evidence }> {
  const { measurePercent, pixels } = comparing.tolerances;
  const readings = await steadyReadings(sides, comparing);
  const screenshots = readings.flatMap((each) => ("screenshot" in each ? each.screenshot : []));
  const measures = readings.flatMap((each) => ("measure" in each ? each.measure : []));
  const lost = filesOf("measures", sides.head).flatMap((now) =>
    judgeLostMeasures(now.file, earlierMeasures(now, sides), now.measures),
  );
  return {
    findings: [
      ...judgeFiles(sides),
      ...judgeScreenshots(screenshots, pixels),
      ...lost,
      ...judgeMeasures(measures, measurePercent),
    ],
    evidence: {
      screenshots: screenshots.filter((each) => !each.before || looksDifferent(each, pixels)),
      measures,
    },
  };
}

/** Something is worse only if it is in every take. A take that repeats the last one exactly settles it. */
async function steadyReadings(sides: Sides, comparing: Comparing): Promise<Reading[]> {
  const readings = readingsOf(sides, comparing);
  let unsettled = [...readings].filter(([, { isWorse }]) => isWorse);
  for (let take = 1; take < MOST_TAKES && unsettled.length > 0; take += 1) {
    const again = await comparing.takeAgain([...new Set(unsettled.map(([, { from }]) => from))]);
    if (!again) break;
    const retaken = readingsOf(again, comparing);
    unsettled = unsettled.flatMap(([key, last]) => {
      const reading = retaken.get(key);
      if (!reading || !hasBothSides(reading) || isDeepStrictEqual(reading, last)) return [];
      readings.set(key, reading);
      return reading.isWorse ? [[key, reading] as [string, Reading]] : [];
    });
  }
  return [...readings.values()];
}

const hasBothSides = (reading: Reading) =>
  ("measure" in reading ? reading.measure : reading.screenshot).before !== undefined;

const earlierMeasures = (now: FileOf<"measures">, { base }: Sides) =>
  twinOf(now, filesOf("measures", base))?.measures ?? [];

/** By what each is of. */
function readingsOf(sides: Sides, comparing: Comparing): Map<string, Reading> {
  const { measurePercent, pixels } = comparing.tolerances;
  const readings = new Map<string, Reading>();
  for (const now of filesOf("screenshot", sides.head)) {
    const { from, file } = now;
    const screenshot = compareScreenshot(twinOf(now, filesOf("screenshot", sides.base)), now, comparing);
    readings.set(JSON.stringify([from, file]), {
      from,
      screenshot,
      isWorse: looksDifferent(screenshot, pixels),
    });
  }
  for (const now of filesOf("measures", sides.head)) {
    const { from, file } = now;
    for (const measure of compareMeasures(file, earlierMeasures(now, sides), now.measures, measurePercent))
      readings.set(JSON.stringify([from, file, measure.name]), { from, measure, isWorse: measure.isWorse });
  }
  return readings;
}

function compareScreenshot(
  old: FileOf<"screenshot"> | undefined,
  { file, picture: after }: FileOf<"screenshot">,
  { pictures, tolerances }: Comparing,
): ComparedScreenshot {
  if (!old) return { file, after };
  const before = old.picture;
  if (before.sha256 === after.sha256) return { file, before, after };
  const { pixels, bytes, ...size } = comparePngs(
    pictures.read(before),
    pictures.read(after),
    tolerances.colour,
  );
  return { file, before, after, difference: { pixels, picture: pictures.keep(bytes, size) } };
}
