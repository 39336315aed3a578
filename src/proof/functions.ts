// Whether a test notices when a function of the patch does nothing.

import type { Declaration } from "../core/declaration.ts";
import { counted, listed } from "../core/render.ts";
import { edited } from "../core/syntax.ts";
import { type Finding, findingsOf } from "../core/verdict.ts";
import { few } from "./findings.ts";
import type { Sabotage } from "./languages/language.ts";
import type { FunctionOutline } from "./outline.ts";
import { type ChangedFile, changesBehaviour, changesCode, type Side } from "./patch.ts";

export interface Target {
  readonly file: ChangedFile;
  readonly after: FunctionOutline;
  /** Undefined for a new function. */
  readonly before: FunctionOutline | undefined;
}

/** New ones first, since only they can get a patch refused. One that was moved or renamed is neither new nor changed. */
export function targetsIn(files: readonly ChangedFile[]): Target[] {
  const changed = files.filter(changesCode);
  const oldOnes = (file: ChangedFile) => file.before?.outline?.functions ?? [];
  const newOnes = (file: ChangedFile) => file.after?.outline?.functions ?? [];
  const left = changed.flatMap((file) =>
    oldOnes(file).filter((old) => !old.name || !newOnes(file).some(({ name }) => name === old.name)),
  );

  const targets = changed.flatMap((file) =>
    newOnes(file).flatMap((after): Target[] => {
      const isUntouched = oldOnes(file).some(
        ({ name, essence }) => name === after.name && essence === after.essence,
      );
      const namesake = after.name ? oldOnes(file).find(({ name }) => name === after.name) : undefined;
      if (after.isEmpty || isUntouched || (!namesake && left.some(({ body }) => body === after.body)))
        return [];
      // A callback has no name to be known by. It is taken for the one that the file has lost, if there is one.
      const lost = oldOnes(file).find(
        (old) => !old.name && !newOnes(file).some(({ essence }) => essence === old.essence),
      );
      return [{ file, after, before: after.name ? namesake : lost }];
    }),
  );
  return targets.toSorted((one, other) => Number(!!one.before) - Number(!!other.before));
}

/** Whether the patch changes nothing else that code does. */
export function changesOnly(files: readonly ChangedFile[], { file, before, after }: Target): boolean {
  const rest = (side: Side, fn: FunctionOutline | undefined) =>
    file[side]?.outline?.essence.replace(fn?.essence ?? "", "");
  return (
    files.every((each) => each === file || !changesBehaviour(each)) &&
    rest("before", before) === rest("after", after)
  );
}

export function sabotaged(target: Target, side: Side, how: Sabotage): string {
  const { text = "", outline } = target.file[side] ?? {};
  const fn = target[side];
  return fn && outline ? edited(text, outline.language.sabotage(fn.node, how, target.file.path)) : text;
}

export type Trial =
  | "noticed"
  | "unnoticed"
  | "never ran"
  /** The function is old, and no test noticed it on the base either. */
  | "never noticed"
  /** It cannot be emptied, and was only made to throw. */
  | "only reached"
  | "old, and never ran"
  | "did not build"
  | "out of time";

export const nameOf = ({ after: { name } }: Target): string => (name ? `\`${name}\`` : "the function here");

export function judgeFunctions(
  trials: ReadonlyMap<Target, Trial>,
  declaration: Declaration | undefined,
): Finding[] {
  const those = (trial: Trial) => [...trials.keys()].filter((target) => trials.get(target) === trial);
  const at = ({ file, after }: Target) => findingsOf("functions-noticed", `${file.path}:${after.node.line}`);
  const ASSERT = "Have a test assert on what it returns or does.";
  const [noticed, late] = [those("noticed"), those("out of time")];
  const { pass, unknown } = findingsOf("functions-noticed");

  return [
    noticed.length > 0
      ? [
          pass(
            `A test fails when ${noticed.length === 1 ? "" : "any of "}${listed(noticed.map(nameOf), 5)} is emptied.`,
          ),
        ]
      : [],
    few(
      those("unnoticed").map((target) =>
        target.before
          ? at(target).unknown(
              `No test fails when ${nameOf(target)} is emptied, and on the base one did.`,
              ASSERT,
            )
          : at(target)[declaration ? "unknown" : "block"](
              `The tests run ${nameOf(target)}, and none fails when it is emptied.`,
              ASSERT,
            ),
      ),
    ),
    few(
      those("never ran").map((target) =>
        at(target).unknown(
          `No test runs ${nameOf(target)} here.`,
          "Add a test that does. If none can, the owner has to take it as it is.",
        ),
      ),
    ),
    few(
      those("did not build").map((target) =>
        at(target).unknown(
          `The tests do not start when ${nameOf(target)} is emptied, so nothing is known of it.`,
          "The owner has to read it.",
        ),
      ),
    ),
    few(
      those("never noticed").map((target) =>
        at(target).warn(`No test fails when ${nameOf(target)} is emptied, nor did one on the base.`, ASSERT),
      ),
    ),
    few(
      those("only reached").map((target) =>
        at(target).warn(
          `A test runs ${nameOf(target)}. It does not build when emptied, so no test was seen to check its result.`,
          "See that one asserts on what it returns or does.",
        ),
      ),
    ),
    few(
      those("old, and never ran").map((target) =>
        at(target).warn(`No test runs ${nameOf(target)} here.`, "Add a test that does."),
      ),
    ),
    late.length > 0
      ? [
          unknown(
            `The time was up before ${counted(late.length, "function")} could be tried: ${listed(late.map((target) => `${nameOf(target)} (${target.file.path}:${target.after.node.line})`))}.`,
            "Allow more minutes, or have the owner take them unproved.",
          ),
        ]
      : [],
  ].flat();
}
