import { type ComparedScreenshot, describeScreenshot, sizeOf } from "../../core/evidence.ts";
import { counted, listed } from "../../core/render.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { few } from "../findings.ts";

/** `tolerated` is a number of pixels. */
export function looksDifferent(
  { before, after, difference }: ComparedScreenshot,
  tolerated: number,
): boolean {
  if (!before) return false;
  return sizeOf(before) !== sizeOf(after) || (difference?.pixels ?? 0) > tolerated;
}

export function judgeScreenshots(compared: readonly ComparedScreenshot[], tolerated: number): Finding[] {
  const changed = compared.filter((each) => looksDifferent(each, tolerated));
  const added = compared.filter(({ before }) => !before).map(({ file }) => file);
  const same = compared.length - changed.length - added.length;
  const { pass, warn } = findingsOf("screenshot");
  return [
    ...few(
      changed.map((each) =>
        findingsOf("screenshot", each.file).unknown(
          "It looks different than on the base.",
          "If that is meant, the owner has to agree.",
          describeScreenshot(each),
        ),
      ),
    ),
    ...(added.length > 0
      ? [warn(`The base has no screenshot ${listed(added, 5)}.`, "Later patches are compared with it.")]
      : []),
    ...(same > 0 ? [pass(`${counted(same, "screenshot looks", "screenshots look")} as on the base.`)] : []),
  ];
}
