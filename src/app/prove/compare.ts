// Screenshots and measures waver, so one that looks worse is taken again, on both sides, before anyone is troubled.
import { isDeepStrictEqual } from "node:util";
import type { PipelineConfig } from "../../config/schema.ts";
import type { ComparedScreenshot, Evidence } from "../../core/evidence.ts";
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

const MOST_TAKES = 3;

export async function compareEvidence(
  sides: Sides,
  comparing: Comparing,
): Promise<{ findings: Finding[]; evidence: Evidence }> {
  const { measurePercent, pixels } = comparing.tolerances;
  const takes = [sides];
  const shots = filesOf("screenshot", sides.head).map((file) => ({
    file,
    seen: compareScreenshot(twinOf(file, filesOf("screenshot", sides.base)), file, comparing),
    isSteady: false,
  }));
  const lists = filesOf("measures", sides.head);
  const measuresIn = (list: FileOf<"measures">) =>
    compareMeasures(
      list.file,
      { base: takesOf(list, takes, "base"), head: takesOf(list, takes, "head") },
      measurePercent,
    );

  while (takes.length < MOST_TAKES) {
    const doubted = shots.filter(({ seen, isSteady }) => !isSteady && looksDifferent(seen, pixels));
    const files = [
      ...doubted.map(({ file }) => file),
      ...lists.filter((list) => measuresIn(list).some(({ isWorse }) => isWorse)),
    ];
    const again = files.length > 0 && (await comparing.takeAgain(files.map(({ from }) => from)));
    if (!again) break;
    takes.push(again);
    for (const shot of doubted) {
      const [old, now] = [again.base, again.head].map((side) =>
        twinOf(shot.file, filesOf("screenshot", side)),
      );
      const seen = old && now ? compareScreenshot(old, now, comparing) : shot.seen;
      Object.assign(shot, { seen, isSteady: isDeepStrictEqual(seen, shot.seen) });
    }
  }

  const [screenshots, measures] = [shots.map(({ seen }) => seen), lists.flatMap(measuresIn)];
  const lost = lists.flatMap((list) =>
    judgeLostMeasures(list.file, takesOf(list, [sides], "base").flat(), list.measures),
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

const takesOf = (list: FileOf<"measures">, takes: readonly Sides[], side: keyof Sides) =>
  takes.map((take) => twinOf(list, filesOf("measures", take[side]))?.measures ?? []);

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
