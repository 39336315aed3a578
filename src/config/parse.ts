import type * as z from "zod";
import { en } from "zod/locales";
import { toDotPath } from "zod/v4/core";
import type { Fact } from "../core/fact.ts";
import { isFields } from "../core/json.ts";
import { nearest } from "../core/nearest.ts";
import { Problem, problem } from "../core/problem.ts";
import { type Finding, findingsOf } from "../core/verdict.ts";
import { WORK_STAGES } from "../pipeline/stages/stages.ts";
import { CONFIG_FILE } from "./files.ts";
import { parseConfigJson } from "./json.ts";
import { type Config, configSchema, jsonSchema } from "./schema.ts";

type Schema = z.core.JSONSchema.BaseSchema;

const ROUTE_ADVICE = `A route has a name of its own, and some of these stages, in this order: ${WORK_STAGES.join(", ")}.`;

/** Throws a Problem that lists every fault, each with its path and the nearest valid choice. */
export function parseConfig(file: Fact<string>): Config {
  if (file.is === "absent")
    throw problem("config", `This repository has no ${CONFIG_FILE}.`, "routelock init");
  if (file.is === "unreadable") {
    throw problem(
      "config",
      `Cannot read ${CONFIG_FILE}: ${file.why}.`,
      "It must be a small UTF-8 text file.",
    );
  }
  const parsed = configSchema.safeParse(parseConfigJson(file.value), {
    reportInput: true,
    error: en().localeError,
  });
  if (!parsed.success) throw new Problem(parsed.error.issues.flatMap(explain));
  return parsed.data;
}

function explain(issue: z.core.$ZodIssue): Finding[] {
  const { block } = findingsOf("config", CONFIG_FILE);
  const path = toDotPath(issue.path) || "The top level";
  const given = JSON.stringify(issue.input)?.slice(0, 80) ?? "missing";

  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) =>
      block(`${toDotPath([...issue.path, key])} is not a known key.`, keyAdvice(issue.path, key)),
    );
  }
  if (issue.code === "invalid_union" && isFields(issue.input))
    return (issue.errors.at(-1) ?? []).flatMap((inner) =>
      explain({ ...inner, path: [...issue.path, ...inner.path] }),
    );
  if (issue.code === "invalid_value") {
    const choices = issue.values.map(String);
    const fix = `Did you mean "${nearest(String(issue.input), choices)}"? The choices are: ${choices.join(", ")}.`;
    return [block(`${path} cannot be ${given}.`, fix)];
  }
  if (issue.code === "custom") return [block(`${path} ${issue.message}.`, ROUTE_ADVICE)];
  const fix =
    (issue.code === "invalid_type" && typeAdvice(issue.expected, issue.input)) || `Correct ${path}.`;
  return [block(`${path} is ${given}: ${issue.message.replace("Invalid input: ", "")}.`, fix)];
}

function typeAdvice(expected: string, given: unknown): string | undefined {
  if (given === null) return "Give it a value, or leave the key out.";
  if (typeof given !== "string") return undefined;
  if (expected === "array") return `Make it a list, such as ${JSON.stringify([given])}.`;
  const isQuoted =
    expected === "boolean" ? /^(true|false)$/.test(given) : expected !== "object" && /^\d[\d.]*$/.test(given);
  return isQuoted ? `Write it without the quotes: ${given}` : undefined;
}

function keyAdvice(path: readonly PropertyKey[], key: string): string {
  const root = jsonSchema();
  const here = path.reduce<Schema | undefined>((schema, step) => membersOf(schema).get(String(step)), root);
  const members = membersOf(here);
  const home = [...members].find(([, member]) => membersOf(member).has(key));
  if (home) return `Did you mean ${toDotPath([...path, home[0], key])}?`;

  const choices = [...members.keys()];
  return `Did you mean "${nearest(key, choices)}"? The keys here are: ${choices.join(", ")}.`;
}

function membersOf(schema: Schema | undefined): Map<string, Schema> {
  return new Map(Object.entries((schema?.anyOf?.at(-1) ?? schema)?.properties ?? {}) as [string, Schema][]);
}
