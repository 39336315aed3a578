// SARIF 2.1.0, as far as it takes to tell what a scanner found, how grave it is, and whether we have seen it before.
import { posix } from "node:path";
import * as z from "zod";
import { type Fact, present, unreadable } from "../../core/fact.ts";
import { sha256 } from "../../core/sha256.ts";
import { abridged, oneLine } from "../../core/text.ts";
import { readJson } from "./json.ts";

/** One result of a scanner. What identifies it is held as digests, which masking leaves alone. */
export interface Alert {
  readonly tool: string;
  readonly rule: string;
  readonly message: string;
  readonly level: "error" | "warning" | "note" | "none";
  readonly isCritical: boolean;
  readonly isSuppressed: boolean;
  /** Within the tree, or a page's address. Empty when it names no place. */
  readonly file: string;
  readonly line?: number | undefined;
  /** What it is about, where that is not a line: a selector, a function or a package. */
  readonly name?: string | undefined;
  /** Of its tool and rule. */
  readonly key: string;
  /** Of what it says, without the numbers, which change as code moves. */
  readonly digest: string;
  readonly fingerprints: readonly { readonly name: string; readonly digest: string }[];
}

export interface Scan {
  readonly tools: readonly string[];
  readonly alerts: readonly Alert[];
}

const MOST_RESULTS = 50_000;
const MESSAGE_LENGTH = 600;
/** Where CVSS's "critical" begins. Scanners give that score as `security-severity`. */
const CRITICAL_SCORE = 9;
const ADDRESS = /^(?!file:)[a-z][\w+.-]+:/i;

const text = z.string().nullish();
const index = z.int().nullish();
const listOf = <T extends z.ZodType>(each: T) => z.array(each).nullish();
const byName = <T extends z.ZodType>(each: T) => z.record(z.string(), each).nullish();
const level = z.enum(["error", "warning", "note", "none"]).nullish();
const configuration = z.object({ level }).nullish();
const properties = z.object({ "security-severity": z.unknown().optional() }).nullish();
const messageStrings = byName(z.object({ text }));
const address = z.object({ uri: text, uriBaseId: text, index });
const reference = z.object({ id: text, index, toolComponent: z.object({ index }).nullish() });

const component = z.object({
  name: text,
  globalMessageStrings: messageStrings,
  rules: listOf(
    z.object({
      id: text,
      shortDescription: z.object({ text }).nullish(),
      defaultConfiguration: configuration,
      messageStrings,
      properties,
    }),
  ),
});

const result = z.object({
  ruleId: text,
  ruleIndex: index,
  rule: reference.nullish(),
  kind: text,
  level,
  baselineState: text,
  message: z.object({ text, id: text, arguments: listOf(z.string()) }).nullish(),
  locations: listOf(
    z.object({
      physicalLocation: z
        .object({
          artifactLocation: address.nullish(),
          region: z.object({ startLine: index, snippet: z.object({ text }).nullish() }).nullish(),
        })
        .nullish(),
      logicalLocations: listOf(z.object({ fullyQualifiedName: text, name: text })),
    }),
  ),
  fingerprints: byName(text),
  partialFingerprints: byName(text),
  suppressions: listOf(z.object({ status: text })),
  properties,
});

const run = z.object({
  tool: z.object({ driver: component, extensions: listOf(component) }),
  invocations: listOf(
    z.object({
      executionSuccessful: z.boolean().nullish(),
      ruleConfigurationOverrides: listOf(z.object({ descriptor: reference, configuration })),
    }),
  ),
  originalUriBaseIds: byName(address),
  artifacts: listOf(z.object({ location: address.nullish() })),
  results: listOf(result),
});

const log = z.object({ version: z.literal("2.1.0"), runs: z.array(run) });

type Run = z.infer<typeof run>;
type Result = z.infer<typeof result>;

/** `tree` is the folder in which the scanner ran. */
export function readSarif(source: string, tree: string): Fact<Scan> {
  const read = readJson(source, log, "SARIF 2.1.0");
  if (read.is !== "present") return read;
  const { runs } = read.value;
  if (runs.length === 0) return unreadable("it holds no run");
  // A scanner that found nothing gives an empty list.
  if (runs.some(({ results, invocations }) => !results || invocations?.at(-1)?.executionSuccessful === false))
    return unreadable("it says that the scan did not finish");
  if (runs.reduce((sum, { results }) => sum + (results?.length ?? 0), 0) > MOST_RESULTS)
    return unreadable(`it holds more than ${MOST_RESULTS} results`);
  return present({
    tools: [...new Set(runs.map(toolOf))],
    alerts: runs.flatMap((run) =>
      (run.results ?? []).filter(isFault).map((each) => alertOf(each, run, tree)),
    ),
  });
}

const toolOf = ({ tool }: Run) => tool.driver.name ?? "The scanner";

/** A result may also say that a rule was kept, or that a fault is gone. */
const isFault = ({ kind, baselineState }: Result) =>
  (kind ?? "fail") === "fail" && baselineState !== "absent";

function alertOf(result: Result, run: Run, tree: string): Alert {
  const rule = ruleOf(run, { id: result.ruleId, index: result.ruleIndex, ...result.rule });
  const id = result.ruleId ?? result.rule?.id ?? rule?.id ?? "";
  const [{ physicalLocation, logicalLocations } = {}] = result.locations ?? [];
  const { startLine, snippet } = physicalLocation?.region ?? {};
  const file = steady(pathOf(physicalLocation?.artifactLocation, run, tree), tree);
  // All that axe finds on a page is said to be on its first line.
  const line = startLine && startLine > 0 && !ADDRESS.test(file) ? startLine : undefined;
  const [about] = logicalLocations ?? [];
  const message = steady(messageOf(result, rule, run), tree);
  const score = result.properties?.["security-severity"] ?? rule?.properties?.["security-severity"];
  return {
    tool: toolOf(run),
    rule: id,
    message: abridged(oneLine(message), MESSAGE_LENGTH),
    level: result.level ?? usualLevel(rule, run),
    isCritical: Number(score) >= CRITICAL_SCORE,
    isSuppressed: isSuppressed(result),
    file,
    line,
    name: about?.fullyQualifiedName ?? about?.name ?? undefined,
    key: digestOf(toolOf(run), id),
    digest: digestOf(message.replace(/\d+/g, ""), line ? "" : (snippet?.text ?? "")),
    fingerprints: fingerprintsOf(result),
  };
}

const digestOf = (...parts: string[]) => sha256(JSON.stringify(parts)).slice(0, 16);

/** The tree's folder and a test server's port differ from run to run. */
const steady = (words: string, tree: string) =>
  words.replaceAll(`${tree}/`, "").replace(/(localhost|127\.0\.0\.1|\[::1\]):\d+/g, "$1");

function ruleOf({ tool }: Run, { id, index, toolComponent }: z.infer<typeof reference>) {
  const { rules } = tool.extensions?.[toolComponent?.index ?? -1] ?? tool.driver;
  // A result's id may be its rule's with a further part.
  const named = (name: typeof id) => rules?.find((rule) => name && rule.id === name);
  return rules?.[index ?? -1] ?? named(id) ?? named(id?.replace(/\/[^/]*$/, ""));
}

type Rule = ReturnType<typeof ruleOf>;

function usualLevel(rule: Rule, run: Run): Alert["level"] {
  const overrides = run.invocations?.flatMap((each) => each.ruleConfigurationOverrides ?? []);
  const override = rule && overrides?.find(({ descriptor }) => ruleOf(run, descriptor) === rule);
  return override?.configuration?.level ?? rule?.defaultConfiguration?.level ?? "warning";
}

function messageOf({ message }: Result, rule: Rule, { tool }: Run): string {
  const id = message?.id ?? "";
  const template =
    message?.text ??
    rule?.messageStrings?.[id]?.text ??
    tool.driver.globalMessageStrings?.[id]?.text ??
    rule?.shortDescription?.text ??
    "";
  return template.replace(/\{(\d+)\}/g, (blank, at) => message?.arguments?.[Number(at)] ?? blank);
}

function isSuppressed({ suppressions }: Result): boolean {
  return !!suppressions?.length && suppressions.every(({ status }) => (status ?? "accepted") === "accepted");
}

function pathOf(given: z.infer<typeof address> | null | undefined, run: Run, tree: string): string {
  const { uri, uriBaseId } = (given?.uri ? given : run.artifacts?.[given?.index ?? -1]?.location) ?? {};
  if (!uri || ADDRESS.test(uri)) return uri ?? "";
  const local = (address: string) => decoded(address.replace(/^file:(\/\/(localhost)?(?=\/)|\/\/)?/i, ""));
  return posix.resolve(tree, local(run.originalUriBaseIds?.[uriBaseId ?? ""]?.uri ?? ""), local(uri));
}

/** Not every scanner escapes its paths, so a stray "%" stays as it is. */
function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Some scanners fill the field with nothing, or with words such as "requires login". */
function fingerprintsOf({ fingerprints, partialFingerprints }: Result): Alert["fingerprints"] {
  return Object.entries({ ...partialFingerprints, ...fingerprints }).flatMap(([name, value]) =>
    value && !/^[a-z]+( [a-z]+)+$/i.test(value) ? { name, digest: digestOf(value) } : [],
  );
}
