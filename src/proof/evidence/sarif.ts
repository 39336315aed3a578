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
  /** Of what it says, without the lone numbers, which change as code moves. */
  readonly digest: string;
  readonly fingerprints: readonly {
    readonly name: string;
    readonly digest: string;
    readonly isPartial: boolean;
  }[];
}

export const isGrave = ({ level, isCritical }: Alert): boolean => level === "error" || isCritical;

export interface Scan {
  readonly tools: readonly string[];
  readonly alerts: readonly Alert[];
}

const MOST_RESULTS = 50_000;
const MESSAGE_LENGTH = 600;
/** Where CVSS's "critical" begins. Scanners give that score as `security-severity`. */
const CRITICAL_SCORE = 9;
const MOST_FOLDERS = 10;
/** Such as a line's, and not one that is part of a name, a version or an advisory's id. */
const LONE_NUMBER = /(?<![\w.-])\d+(?!\w|[.-]\w)/g;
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
const reference = z.object({ id: text, index, toolComponent: z.object({ index, name: text }).nullish() });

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
      toolExecutionNotifications: listOf(result.pick({ level: true, message: true, locations: true })),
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

interface Surroundings {
  /** The folder in which the check ran. */
  readonly tree: string;
  mask(text: string): string;
}

export function readSarif(source: string, surroundings: Surroundings): Fact<Scan> {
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
    alerts: runs.flatMap((run) => alertsIn(run, surroundings)),
  });
}

const toolOf = ({ tool }: Run) => tool.driver.name ?? "The scanner";

/** A result may also say that a rule was kept, or that a fault is gone. */
const isFault = ({ kind, baselineState }: Result) =>
  (kind ?? "fail") === "fail" && baselineState !== "absent";

function alertsIn(run: Run, { tree, mask }: Surroundings): Alert[] {
  const ruleOf = rulesOf(run);
  const overrides = new Map(
    run.invocations
      ?.flatMap((each) => each.ruleConfigurationOverrides ?? [])
      .map(({ descriptor, configuration }) => [ruleOf(descriptor), configuration?.level]),
  );
  // A file that the scanner could not parse has no results, which must not pass for none found.
  const failures = (run.invocations ?? [])
    .flatMap((each) => each.toolExecutionNotifications ?? [])
    .filter(({ level }) => level === "error");

  return [...(run.results ?? []).filter(isFault), ...failures].map((result: Result): Alert => {
    const rule = ruleOf({ id: result.ruleId, index: result.ruleIndex, ...result.rule });
    const id = result.ruleId ?? result.rule?.id ?? rule?.id ?? "";
    const { file, line, name, snippet } = placeOf(result, run, tree);
    const message = steady(messageOf(result, rule, run), tree);
    const score = result.properties?.["security-severity"] ?? rule?.properties?.["security-severity"];
    return {
      tool: toolOf(run),
      rule: id,
      message: abridged(oneLine(mask(message)), MESSAGE_LENGTH),
      level: result.level ?? (rule && overrides.get(rule)) ?? rule?.defaultConfiguration?.level ?? "warning",
      isCritical: Number(score) >= CRITICAL_SCORE,
      isSuppressed: isSuppressed(result),
      file: mask(file),
      line,
      name: name && mask(name),
      key: digestOf(toolOf(run), id),
      digest: digestOf(message.replace(LONE_NUMBER, ""), line ? "" : snippet),
      fingerprints: fingerprintsOf(result),
    };
  });
}

function placeOf({ locations }: Result, run: Run, tree: string) {
  const [{ physicalLocation, logicalLocations } = {}] = locations ?? [];
  const { startLine, snippet } = physicalLocation?.region ?? {};
  const [about] = logicalLocations ?? [];
  const file = steady(pathOf(physicalLocation?.artifactLocation, run, tree), tree);
  // All that axe finds on a page is said to be on its first line.
  const line = startLine && startLine > 0 && !ADDRESS.test(file) ? startLine : undefined;
  return {
    file,
    line,
    name: about?.fullyQualifiedName ?? about?.name ?? undefined,
    snippet: snippet?.text ?? "",
  };
}

const digestOf = (...parts: string[]) => sha256(JSON.stringify(parts)).slice(0, 16);

/** The tree's folder and a test server's port differ from run to run. */
const steady = (words: string, tree: string) =>
  words.replaceAll(`${tree}/`, "").replace(/(localhost|127\.0\.0\.1|\[::1\]):\d+/g, "$1");

type Rule = NonNullable<z.infer<typeof component>["rules"]>[number] | undefined;

/** Finds the rule that a result refers to, among the scanner's own or a plugin's. */
function rulesOf({ tool }: Run): (to: z.infer<typeof reference>) => Rule {
  const { driver, extensions } = tool;
  const byId = new Map(
    [...(extensions ?? []), driver].flatMap(({ rules }) => rules ?? []).map((rule) => [rule.id, rule]),
  );
  return ({ id, index, toolComponent: of }) => {
    const { rules } =
      extensions?.find(({ name }, at) => at === of?.index || (name && name === of?.name)) ?? driver;
    // A result's id may be its rule's with a further part.
    return rules?.[index ?? -1] ?? (id ? (byId.get(id) ?? byId.get(id.replace(/\/[^/]*$/, ""))) : undefined);
  };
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
  const parts = [uri];
  // One folder may be given as lying within another.
  for (
    let base = uriBaseId;
    base && parts.length < MOST_FOLDERS;
    base = run.originalUriBaseIds?.[base]?.uriBaseId
  )
    parts.unshift(run.originalUriBaseIds?.[base]?.uri ?? "");
  const path = posix.resolve(tree, ...parts.map(local));
  // From a subfolder, `../` stays within the tree.
  return parts.map(local).some(posix.isAbsolute) ? path : posix.relative(tree, path);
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
    value && !/^[a-z]+( [a-z]+)+$/i.test(value)
      ? { name, digest: digestOf(value), isPartial: !fingerprints?.[name] }
      : [],
  );
}
