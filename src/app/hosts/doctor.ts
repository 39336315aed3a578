import { existsSync } from "node:fs";
import { devNull } from "node:os";
import { delimiter, join } from "node:path";
import { clearGateAlone } from "../../agents/claude/set-up.ts";
import { HOOK_TIMEOUT_SECONDS, HOW_TO_INSTALL, NOT_INSTALLED } from "../../agents/launcher.ts";
import type { HostSetUp } from "../../agents/set-up.ts";
import { SET_UPS, setUpWith } from "../../agents/set-ups.ts";
import { CONFIG_FILE, SIGNERS_FILE } from "../../config/files.ts";
import { known } from "../../core/fact.ts";
import type { Host } from "../../core/host.ts";
import { orProblem } from "../../core/problem.ts";
import { blocks, type Finding, findingsOf, type Verdict, verdictOf } from "../../core/verdict.ts";
import { ownerEnvironment } from "../../system/environment.ts";
import { supervise } from "../../system/process.ts";
import { isOnPath, pathWithoutNpx } from "../../system/programs.ts";
import { publicKey } from "../../system/signing.ts";
import { readText } from "../../system/text-file.ts";
import { isAllowed, signerFaults } from "../approvals/allowed-signers.ts";
import { approver, signingKey } from "../approvals/signer.ts";
import { readConfig } from "../config.ts";
import type { Project } from "../project.ts";
import { hasClearGateAlone, installedGuards } from "./clear-guards.ts";
import { notOurs } from "./install.ts";
import { installedHosts, ownerOf, readSettings, settingsFor } from "./installation.ts";
import { hasExactly } from "./settings-text.ts";
import { hasStopHook, withStopHook } from "./stop-hook.ts";
import { checkVersion } from "./versions.ts";

export async function examineHosts(project: Project): Promise<Verdict> {
  const { root } = project;
  if (hasClearGateAlone(root)) return verdictOf(checkClearGate(root));
  const hosts = installedHosts(root);
  const findings = await Promise.all([
    orProblem(async () => checkConfig(root)),
    orProblem(() => checkSigner(project)),
    ...hosts.map((host) => checkHost(root, host)),
  ]);
  const none = findingsOf("host").block(
    "No agent in this repository has Routelock's hook.",
    "routelock init",
  );
  return verdictOf([...findings.flat(), ...(hosts.length === 0 ? [none] : [])]);
}

function checkConfig(root: string): Finding {
  const { pass, block } = findingsOf("config", CONFIG_FILE);
  return readConfig(root).gates.enabled
    ? pass("It is valid, and the gates are on.")
    : block("gates.enabled is false, so the hook lets everything through.", "Remove gates.enabled.");
}

async function checkSigner(project: Project): Promise<Finding> {
  const { pass, block } = findingsOf("signers", SIGNERS_FILE);
  const [by, key] = await Promise.all([approver(project), signingKey(project)]);
  const fix = `Run \`routelock init\`, and have a signer merge the line that it adds to ${SIGNERS_FILE}.`;
  if (!existsSync(key)) return block(`You cannot approve: there is no signing key at ${key}.`, fix);
  const material = await publicKey(key);
  if (isAllowed(project.root, by, material)) return pass(`${by} may approve, with the key ${key}.`);
  const faults = signerFaults(project.root).map(({ subject, says }) => ` ${subject}: ${says}`);
  return block(`You cannot approve: it does not list ${by} with the key ${key}.${faults.join("")}`, fix);
}

function checkClearGate(root: string): Finding[] {
  const faults = checkRegistration(
    root,
    "claude",
    clearGateAlone(installedGuards(root)),
    "routelock clear install",
  );
  return [
    ...(faults.length > 0 ? faults : [findingsOf("claude-settings").pass("Claude Code has /gate.")]),
    findingsOf("host").skip("The approval gates are not set up here. `routelock init` adds them."),
  ];
}

async function checkHost(root: string, host: Host): Promise<Finding[]> {
  const proves = hasStopHook(root, host);
  const setUp = withStopHook(setUpWith(installedGuards(root), host), proves);
  const registration = checkRegistration(root, host, setUp, `routelock init --agent ${host}`);
  // Only a registration that is as we wrote it tells us which line the host runs.
  if (registration.some(blocks)) return registration;
  const [obstacles, version, rehearsed] = await Promise.all([
    SET_UPS[host].obstacles({ root, hasProgram: isOnPath(host) }),
    checkVersion(root, host),
    rehearse(root, host),
  ]);
  // A denial proves nothing while the host would not ask for it.
  return [
    ...registration,
    ...obstacles,
    ...version,
    ...([...obstacles, ...version].some(blocks) && !blocks(rehearsed) ? [] : [rehearsed]),
    ...(proves ? [findingsOf(`${host}-stop-hook`, setUp.title).pass("The Stop hook is registered.")] : []),
  ];
}

function checkRegistration(root: string, host: Host, setUp: HostSetUp, fix: string): Finding[] {
  return [...checkSettings(root, host, setUp, fix), ...checkFiles(root, host, setUp, fix)];
}

function checkSettings(root: string, host: Host, setUp: HostSetUp, fix: string): Finding[] {
  const settings = settingsFor(root, setUp);
  if (!settings) return [];
  const { block } = findingsOf(`${host}-settings`, settings.path);
  const file = readSettings(root, settings);
  if (file.is === "unreadable") return [block(`None of its hooks run, because ${file.why}.`, "Correct it.")];
  return hasExactly(settings.parse(known(file)), settings.entries)
    ? []
    : [block("Routelock's hook entries are missing, altered or out of date.", fix)];
}

function checkFiles(root: string, host: Host, setUp: HostSetUp, fix: string): Finding[] {
  // A formatter may have been over them.
  const essence = (text = "") => text.replace(/[\s"'\\,;()]/g, "");
  return Object.entries(setUp.files()).flatMap(([path, text]) => {
    if (essence(known(readText(join(root, path)))) === essence(text)) return [];
    // Prompts guide the agent; only the rest gates it.
    const isPrompt = path.endsWith(".md");
    if (isPrompt && ownerOf(root, path) === "user") return notOurs(path);
    const report = findingsOf(`${host}-files`, path)[isPrompt ? "warn" : "block"];
    return report("It is missing, altered or out of date.", fix);
  });
}

/** Runs the line that a host has registered, with a write that the hook must deny. */
async function rehearse(root: string, host: Host): Promise<Finding> {
  const { title, rehearsal } = SET_UPS[host];
  const { line, event } = rehearsal(join(root, SIGNERS_FILE));
  const lines: string[] = [];
  await supervise(["sh", "-c", line], {
    cwd: root,
    env: {
      ...ownerEnvironment(),
      PATH: pathWithoutNpx().join(delimiter),
      CLAUDE_PROJECT_DIR: root,
      // No log can be written there, so this denial does not pass for an agent's.
      XDG_STATE_HOME: devNull,
    },
    stdin: JSON.stringify({ ...event, cwd: root }),
    signal: AbortSignal.timeout(HOOK_TIMEOUT_SECONDS * 1000),
    onLine: (text) => lines.push(text),
  });

  const said = lines.join("\n");
  const { pass, block } = findingsOf(`${host}-hook`, title);
  if (said.includes("BLOCKED [approval-gates]")) return pass(`Its hook denied a write of ${SIGNERS_FILE}.`);
  if (said.includes(NOT_INSTALLED))
    return block(
      "routelock-hook is neither in node_modules/.bin nor on PATH, so the gates are off.",
      HOW_TO_INSTALL,
    );
  const fix = `See that ${CONFIG_FILE} is there with its gates on, and that \`node\` is on PATH. Then install routelock again.`;
  return block(`Its hook let a write of ${SIGNERS_FILE} through.`, fix, said);
}
