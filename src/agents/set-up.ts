import type { Host } from "../core/host.ts";
import type { Fields } from "../core/json.ts";
import type { Finding } from "../core/verdict.ts";
import { asset } from "../system/package.ts";
import { launcher } from "./launcher.ts";

export interface Registration {
  readonly event: string;
  /** Its matcher, if it has one. Undefined for a host that lists its handlers without groups. */
  readonly group: Fields | undefined;
  readonly handler: Fields;
  /** One of our files, without which this entry would take over something of the user's. */
  readonly needs?: string;
}

/** A file that we share with the user. */
export interface HookSettings {
  readonly path: string;
  readonly entries: readonly Registration[];
  /** Of the file's format, for a host that wants one. */
  readonly version?: number;
  readonly statusLine?: Fields | undefined;
  /** As the host does. Undefined for a text that it would reject. */
  parse(text: string | undefined): Fields | undefined;
}

export interface HostPlace {
  readonly root: string;
  /** Whether the host's own command is on PATH, so that it can be asked. */
  readonly hasProgram: boolean;
}

/** What `init`, `uninstall` and `doctor` know of a host. Paths are relative to the repository's root. */
export interface HostSetUp {
  readonly title: string;
  /** The versions that the host tests run: one for each major version, oldest first. */
  readonly tested: readonly string[];
  /** The first version that loads what `init` writes, where that is known. */
  readonly oldest?: string;
  /** Files and folders that show a repository to be used with this host. */
  readonly markers: readonly string[];
  readonly settings?: HookSettings;
  /** Those of the Stop hook, which is opt-in. Undefined for a host whose stop event cannot hand text back. */
  readonly stopEntries?: readonly Registration[];
  /** What the user must do or know before the gates work. */
  readonly firstStep?: string;
  /** What `uninstall` leaves to the user, because it lies outside the repository. */
  readonly lastStep?: string;
  /** The files that are wholly ours, with their texts. */
  files(): Readonly<Record<string, string>>;
  /** The line that is registered, and the event that it would get for a write of `path`. */
  rehearsal(path: string): { readonly line: string; readonly event: Fields };
  /** What would keep the host from running the hook. Asked only once it is registered. */
  obstacles(place: HostPlace): Promise<Finding[]>;
}

export const skill = () => asset("hosts/claude-plugin/skills/routelock/SKILL.md");

/** A plugin of ours, with the line that starts the hook in its place. */
export function pluginSource(name: string, host: Host): string {
  return asset(`hosts/${name}`).replace('"{{hook}}"', () => JSON.stringify(launcher(host)));
}
