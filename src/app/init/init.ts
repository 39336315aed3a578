import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { applyEdits, modify } from "jsonc-parser/lib/esm/main.js";
import { setUpWith } from "../../agents/set-ups.ts";
import { CONFIG_FILE, SCHEMA_FILE, SIGNERS_FILE } from "../../config/files.ts";
import { GATE_DEFAULTS } from "../../config/gate-defaults.ts";
import { detectLayout, type LayoutName } from "../../config/layouts.ts";
import { parseConfig } from "../../config/parse.ts";
import { rulesOf } from "../../config/rules.ts";
import { type Config, jsonSchema } from "../../config/schema.ts";
import { known } from "../../core/fact.ts";
import { HOSTS, type Host } from "../../core/host.ts";
import { problem } from "../../core/problem.ts";
import { type Finding, findingsOf, type Verdict, verdictOf } from "../../core/verdict.ts";
import { type GuardRules, LAYOUTS } from "../../guard/layout.ts";
import { disk } from "../../system/file-view.ts";
import { git } from "../../system/git.ts";
import { ensureKey, publicKey } from "../../system/signing.ts";
import { readText } from "../../system/text-file.ts";
import { addSigner } from "../approvals/allowed-signers.ts";
import { approver, defaultKey, KEY_SETTING, signingKey } from "../approvals/signer.ts";
import { allLayouts } from "../changes/find.ts";
import { installedGuards } from "../hosts/clear-guards.ts";
import { type Installation, installHosts, planInstallation } from "../hosts/install.ts";
import { styleOf } from "../hosts/settings-text.ts";
import { hasStopHook, takesStopHook, withStopHook } from "../hosts/stop-hook.ts";
import type { Project } from "../project.ts";
import { writeClaudeMd } from "./claude-md.ts";
import { type Proposal, propose } from "./proposal.ts";

export interface InitPlan {
  readonly approver: string;
  /** With the commands of the existing config, if there is one. */
  readonly proposal: Proposal;
  readonly hasConfig: boolean;
  readonly gates: Config["gates"];
  /** The packages that have a workflow of their own. */
  readonly packages: readonly string[];
  /** That of the existing config, or else the one that the repository shows signs of. */
  readonly layout: LayoutName | undefined;
  readonly installations: readonly Installation[];
  /** The hosts that will have the Stop hook. */
  readonly stopHooks: readonly Host[];
}

export interface InitChoices {
  /** Mend the settings that leave a plan file or the source without a gate. */
  readonly gateTasks?: boolean | undefined;
  readonly claudeMd?: boolean | undefined;
  /** An SSH key of the user's own, in place of the default one. */
  readonly key?: string | undefined;
}

/** Looks and writes nothing. Unless `stopHook` says otherwise, a host keeps the Stop hook or stays without it. */
export async function planInit(
  project: Project,
  hosts: readonly Host[] = [],
  stopHook?: boolean,
): Promise<InitPlan> {
  const { root } = project;
  const stopHooks = hosts.filter((host) => takesStopHook(host) && (stopHook ?? hasStopHook(root, host)));
  if (stopHook && stopHooks.length === 0)
    throw problem(
      "usage",
      `--stop-hook is for ${HOSTS.filter(takesStopHook).join(", ")}, and none of them is being set up.`,
      "Name one with --agent, or leave the flag out.",
    );
  const file = readText(join(root, CONFIG_FILE));
  const existing = file.is === "absent" ? undefined : parseConfig(file);
  const proposal = await propose(root);
  const guards = installedGuards(root);
  const gates = existing?.gates ?? GATE_DEFAULTS;
  const layout = existing?.gates.layout ?? detectLayout(disk, root);
  const layouts = await allLayouts({ root, rules: rulesOf(gates, () => layout) });
  return {
    approver: await approver(project),
    proposal: existing
      ? { ...proposal, setup: existing.pipeline.setup, checks: existing.pipeline.checks }
      : proposal,
    hasConfig: existing !== undefined,
    gates,
    packages: layouts.flatMap(({ base }) => base || []),
    layout,
    installations: hosts.map((host) =>
      planInstallation(root, host, withStopHook(setUpWith(guards, host), stopHooks.includes(host))),
    ),
    stopHooks,
  };
}

/** The rules that the hook will go by. */
export function rulesAfter({ gates, layout }: InitPlan, choices: InitChoices): GuardRules {
  return rulesOf({ ...gates, ...(choices.gateTasks && widened(gates, layout)) }, () => layout);
}

/** The settings with the layout's own plan files and the code gate put back. */
function widened(gates: Config["gates"], layout: LayoutName | undefined): Partial<Config["gates"]> {
  const usual = LAYOUTS[layout ?? "superpowers"].planFiles;
  const planFile = gates.planFile && [...new Set([gates.planFile, usual].flat())];
  return { ...(!gates.code && { code: true }), ...(planFile && { planFile }) };
}

/** Adds what is missing, overwrites nothing of the user's and commits nothing. */
export async function applyInit(
  project: Project,
  plan: InitPlan,
  choices: InitChoices = {},
): Promise<Verdict> {
  const { root } = project;
  const signer = await allowSigner(project, plan.approver, choices.key);
  writeSchema(root);
  if (!plan.hasConfig) writeConfig(root, plan.layout, plan.proposal);
  if (choices.gateTasks) setGates(root, widened(plan.gates, plan.layout));
  const existing = choices.gateTasks ? "All plan files and the source are gated." : "Kept as it is.";
  return verdictOf([
    signer,
    findingsOf("config", CONFIG_FILE).pass(plan.hasConfig ? existing : "Written."),
    ...installHosts(root, plan.installations),
    ...(choices.claudeMd ? [await writeClaudeMd(root, plan.proposal)] : []),
  ]);
}

async function allowSigner(project: Project, by: string, ownKey: string | undefined): Promise<Finding> {
  const key = ownKey ?? (await signingKey(project));
  if (key === defaultKey(project)) await ensureKey(key);
  if (!existsSync(key)) throw problem("signing", `There is no key at ${key}.`, "Name an SSH key with --key.");
  const material = await publicKey(key);
  if (ownKey) await git(project.root, ["config", "--local", KEY_SETTING, ownKey]);

  const { pass } = findingsOf("signers", SIGNERS_FILE);
  return addSigner(project.root, by, material)
    ? pass(`Added ${by}, with the key ${key}.`)
    : pass(`${by} may approve, with the key ${key}.`);
}

const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;

/** The schema is ours and follows the installed version. A formatter's changes to it are no reason to rewrite it. */
function writeSchema(root: string): void {
  const [path, schema] = [join(root, SCHEMA_FILE), json(jsonSchema())];
  const compact = (text = "") => text.replace(/\s/g, "");
  if (compact(known(readText(path))) !== compact(schema)) writeFileSync(path, schema);
}

function writeConfig(root: string, layout: LayoutName | undefined, { setup, checks }: Proposal): void {
  const pipeline = setup || checks.length > 0 ? { setup, checks } : undefined;
  const config = { $schema: `./${SCHEMA_FILE}`, gates: layout && { layout }, pipeline };
  writeFileSync(join(root, CONFIG_FILE), json(config), { flag: "wx" });
}

/** Edits the config as text, so that the user's order and line endings stay. */
function setGates(root: string, gates: Partial<Config["gates"]>): void {
  const path = join(root, CONFIG_FILE);
  const before = new TextDecoder().decode(readFileSync(path));
  const options = { formattingOptions: styleOf(before) };
  const after = Object.entries(gates).reduce(
    (text, [key, value]) => applyEdits(text, modify(text, ["gates", key], value, options)),
    before,
  );
  writeFileSync(path, after);
}
