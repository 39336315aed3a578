import { existsSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { HookSettings } from "../../agents/set-up.ts";
import { SET_UPS, setUpWith } from "../../agents/set-ups.ts";
import { CONFIG_FILE, OWN_FOLDER } from "../../config/files.ts";
import { known } from "../../core/fact.ts";
import { CLEAR_GUARDS, HOSTS, type Host } from "../../core/host.ts";
import { type Finding, findingsOf, type Verdict, verdictOf } from "../../core/verdict.ts";
import { disk } from "../../system/file-view.ts";
import type { Project } from "../project.ts";
import { installedHosts, ownerOf, readSettings } from "./installation.ts";
import { withoutEntries, withoutLoneVersion, withoutStatusLine } from "./settings-text.ts";

/** Takes out our hook entries and files, and nothing else. */
export function uninstallHosts({ root }: Project, hosts: readonly Host[] = HOSTS): Verdict {
  const installed = installedHosts(root);
  const staying = installed.filter((host) => !hosts.includes(host));
  const stillUsed = staying.flatMap((host) => Object.keys(SET_UPS[host].files()));

  const findings = hosts.flatMap((host) => {
    const { title, settings, files, lastStep } = setUpWith(CLEAR_GUARDS, host);
    const ours = Object.keys(files()).filter(
      (path) => ownerOf(root, path) === "us" && !stillUsed.includes(path),
    );
    return [
      ...(settings && installed.includes(host) ? unregister(root, settings) : []),
      ...ours.map((path) => {
        remove(root, path);
        return findingsOf("uninstall", path).pass("Removed.");
      }),
      ...(lastStep && installed.includes(host)
        ? [findingsOf("uninstall", title).warn("Its own copy still gates.", lastStep)]
        : []),
    ];
  });
  const { pass, skip } = findingsOf("uninstall");
  const kept = `Kept ${CONFIG_FILE}, ${OWN_FOLDER}/ with the allowed signers, every approval and your signing key.`;
  return verdictOf([
    ...(findings.length > 0 ? findings : [skip("Routelock has no hooks or files to remove here.")]),
    ...(existsSync(join(root, OWN_FOLDER)) ? [pass(kept)] : []),
  ]);
}

function unregister(root: string, settings: HookSettings): Finding[] {
  const { pass, block } = findingsOf("uninstall", settings.path);
  const file = readSettings(root, settings);
  if (file.is === "unreadable")
    return [block(`Left as it is, because ${file.why}.`, "Correct it and run `routelock uninstall` again.")];
  const before = known(file) ?? "";
  const rest = withoutEntries(withoutStatusLine(before, settings.parse), settings.parse);
  if (rest === before) return [];
  const after = withoutLoneVersion(rest, settings);

  const path = join(root, settings.path);
  if (after === "" && disk.entry(path)?.is === "file") remove(root, settings.path);
  else writeFileSync(path, after || "{}\n");
  return [pass("Removed Routelock's hook entries.")];
}

/** With the folders that held nothing else. */
function remove(root: string, path: string): void {
  rmSync(join(root, path));
  for (let folder = dirname(path); folder !== "."; folder = dirname(folder)) {
    const place = join(root, folder);
    if (disk.entry(place)?.is !== "folder" || disk.list(place).size > 0) return;
    rmdirSync(place);
  }
}
