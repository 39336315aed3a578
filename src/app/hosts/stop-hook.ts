// The Stop hook is recorded nowhere but in its entries.
import { join } from "node:path";
import type { HostSetUp } from "../../agents/set-up.ts";
import { SET_UPS } from "../../agents/set-ups.ts";
import { hasStopEntries } from "../../agents/stop-entries.ts";
import { known } from "../../core/fact.ts";
import type { Host } from "../../core/host.ts";
import { readText } from "../../system/text-file.ts";

export const takesStopHook = (host: Host): boolean => SET_UPS[host].stopEntries !== undefined;

export function hasStopHook(root: string, host: Host): boolean {
  const { settings } = SET_UPS[host];
  return hasStopEntries(settings?.parse(known(readText(join(root, settings.path)))));
}

export function withStopHook(setUp: HostSetUp, isWanted: boolean): HostSetUp {
  const { settings, stopEntries = [] } = setUp;
  return isWanted && settings
    ? { ...setUp, settings: { ...settings, entries: [...settings.entries, ...stopEntries] } }
    : setUp;
}
