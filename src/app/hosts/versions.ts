// A host can change its hooks or its tools in any release, and a rehearsal sends only the event that we know.
import { SET_UPS } from "../../agents/set-ups.ts";
import { SIGNERS_FILE } from "../../config/files.ts";
import type { Host } from "../../core/host.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { isLater, versionIn } from "../../core/version.ts";
import { ownerEnvironment } from "../../system/environment.ts";
import { supervise } from "../../system/process.ts";
import { isOnPath } from "../../system/programs.ts";

/** Copilot CLI unpacks itself when it is first started. */
const ASKING_MS = 30_000;
const TRY_IT = `Ask the agent to add a line to ${SIGNERS_FILE}, and see that it is denied.`;

/** Nothing for a version that is within those tested. */
export async function checkVersion(root: string, host: Host): Promise<Finding[]> {
  const { title, tested, oldest } = SET_UPS[host];
  const { block, warn, skip } = findingsOf(`${host}-version`, title);
  if (tested.length === 0)
    return [warn(`No version of ${title} was run: its hook is tested on its documented payloads.`, TRY_IT)];
  if (!isOnPath(host)) return [skip(`\`${host}\` is not on PATH, so its version was not checked.`)];

  const version = await askVersion(root, host);
  const those = `Routelock was tested with ${tested.join(" and ")}`;
  if (!version) return [warn(`\`${host} --version\` gave no version, and ${those}.`, TRY_IT)];
  if (oldest && isLater(oldest, version))
    return [block(`It is version ${version}, and the gates need ${oldest} or later.`, `Upgrade ${title}.`)];
  const newest = tested.find((each) => Number.parseInt(each, 10) >= Number.parseInt(version, 10));
  return newest && !isLater(version, newest)
    ? []
    : [warn(`Version ${version} is newer than those tested, and may not be gated. ${those}.`, TRY_IT)];
}

async function askVersion(root: string, program: string): Promise<string | undefined> {
  const lines: string[] = [];
  const exit = await supervise([program, "--version"], {
    cwd: root,
    env: ownerEnvironment(),
    signal: AbortSignal.timeout(ASKING_MS),
    onLine: (line, stream) => stream === "stdout" && lines.push(line),
  });
  return exit === 0 ? versionIn(lines.join("\n")) : undefined;
}
