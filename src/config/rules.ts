import { posix } from "node:path";
import { type Fact, known } from "../core/fact.ts";
import { fieldsOf, isFields, jsonIn } from "../core/json.ts";
import { type GuardRules, isFolderLayout, LAYOUTS, type Layout } from "../guard/layout.ts";
import { INNER_PATH } from "./files.ts";
import { GATE_DEFAULTS } from "./gate-defaults.ts";
import type { LayoutName } from "./layouts.ts";
import type { Config } from "./schema.ts";

type Gates = Config["gates"];

const isBoolean = (value: unknown) => typeof value === "boolean";
const isPath = (value: unknown) => typeof value === "string" && INNER_PATH.test(value);
const isPaths = (value: unknown) => Array.isArray(value) && value.length > 0 && value.every(isPath);

// Loading zod would double the hook's time. A test keeps these in step with the schema.
const VALID: Record<keyof Gates, (value: unknown) => boolean> = {
  enabled: isBoolean,
  code: isBoolean,
  requireSpec: isBoolean,
  onUnknown: (value) => value === "allow" || value === "ask" || value === "deny",
  layout: (value) => typeof value === "string" && Object.hasOwn(LAYOUTS, value),
  plans: isPath,
  planFile: (value) => isPath(value) || isPaths(value),
  designFiles: (value) => isPath(value) || isPaths(value),
};

/** The `gates` of a routelock.json. When they are broken, the defaults and why: a typo must not open the gates. */
export function readGates(file: Fact<string>): { gates: Gates; fault?: string } {
  const broken = (fault: string) => ({ gates: GATE_DEFAULTS, fault });
  if (file.is !== "present") return broken(file.is === "unreadable" ? file.why : "it is missing");
  const config = jsonIn(file.value);
  if (config === undefined) return broken("it is not valid JSON");
  const gates = isFields(config) && ("gates" in config ? config.gates : {});
  if (!isFields(gates)) return broken("it, or its `gates`, is not an object");

  const wrong = Object.entries(gates).find(
    ([key, value]) => !Object.hasOwn(VALID, key) || !VALID[key as keyof Gates](value),
  );
  return wrong ? broken(`gates.${wrong[0]} is not valid`) : { gates: { ...GATE_DEFAULTS, ...gates } };
}

/** Whether it has settings, and all are for parts of Routelock that work without the approval gates. */
export function isForOtherParts(file: Fact<string>): boolean {
  const keys = Object.keys(fieldsOf(jsonIn(known(file) ?? ""))).filter((key) => key !== "$schema");
  return keys.length > 0 && keys.every((key) => ["clear", "sim", "spec", "pipeline"].includes(key));
}

/** `detect` is asked only when the config names no layout. */
export function rulesOf(
  { layout: name, plans, planFile, designFiles, ...switches }: Gates,
  detect: () => LayoutName | undefined,
): GuardRules {
  const chosen = name ?? detect();
  const listOf = (files: string | string[]) => [files].flat().map((file) => posix.normalize(file));
  const configured = (layout: Layout): Layout => ({
    ...layout,
    plans: plans ? posix.normalize(plans).replace(/\/$/, "") : layout.plans,
    planFiles: planFile && isFolderLayout(layout) ? listOf(planFile) : layout.planFiles,
    designFiles: designFiles ? listOf(designFiles) : layout.designFiles,
  });
  // The settings name the files of one workflow, so a package with another keeps its own.
  const ofPackage = (each: LayoutName) =>
    (chosen ?? each) === each ? configured(LAYOUTS[each]) : LAYOUTS[each];
  return {
    ...switches,
    layout: configured(LAYOUTS[chosen ?? "superpowers"]),
    packageLayouts: {
      openspec: ofPackage("openspec"),
      superpowers: ofPackage("superpowers"),
      "spec-kit": ofPackage("spec-kit"),
    },
  };
}
