// macOS has no mounts. So the run's own folders are reached through HOME and links, and the user's are denied.
import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
// Not its manager, which starts proxies and keeps one policy for the whole process.
import { wrapCommandWithSandboxMacOS } from "@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js";
import { liesIn, type Place, type Policy } from "../sandbox/policy.ts";
import type { Variables } from "../sandbox/variables.ts";
import { shellWord } from "../shell/quote.ts";
import { disk } from "./file-view.ts";

interface Command {
  readonly argv: readonly string[];
  /** The user's. */
  readonly home: string;
  readonly variables: Variables;
  readonly scratch: string;
}

// The system's own programs, certificates and name service are reached through these.
const NEEDED = ["/private/var/run"];

const onDisk = (place: Place) => (place.is === "hidden" ? place.path : place.source);

/** A shell line, and its environment. */
export function inSeatbelt(
  { places, links, network }: Policy,
  { argv, home, variables, scratch }: Command,
): { line: string; env: Variables } {
  const ownHome = places.flatMap((place) => (place.path === home ? onDisk(place) : []))[0] ?? home;
  const moved = (path: string) => (liesIn(home, path) ? ownHome + path.slice(home.length) : path);
  const reached = [
    ...places.flatMap((place) => (place.is === "hidden" ? [] : { path: place.path, target: onDisk(place) })),
    ...links,
  ];
  for (const { path, target } of reached) {
    if (path === home || !liesIn(home, path) || disk.entry(moved(path))) continue;
    mkdirSync(dirname(moved(path)), { recursive: true });
    symlinkSync(target, moved(path));
  }
  const temporary = join(scratch, "tmp");
  mkdirSync(temporary, { recursive: true });

  const those = (...kinds: Place["is"][]) => places.filter(({ is }) => kinds.includes(is));
  const written = [...those("write", "replaced").map(onDisk), temporary];
  const line = wrapCommandWithSandboxMacOS({
    // The library sets a temporary folder that all runs would share.
    command: `export TMPDIR=${shellWord(temporary)}; exec ${argv.map(shellWord).join(" ")}`,
    binShell: "/bin/sh",
    needsNetworkRestriction: !network,
    allowLocalBinding: true,
    allowUnixSockets: [temporary],
    allowPty: true,
    allowGitConfig: true,
    // Go's programs check certificates through a system service.
    enableWeakerNetworkIsolation: network,
    readConfig: {
      denyOnly: those("hidden", "replaced").map(({ path }) => path),
      allowWithinDeny: [
        ...NEEDED,
        ...those("read").map(onDisk),
        ...links.map(({ path }) => path),
        ...written,
      ],
    },
    writeConfig: { allowOnly: [...written, "/dev"], denyWithinAllow: [] },
  });
  const env = Object.fromEntries(
    Object.entries(variables).map(([name, value]) => [name, MOVED.test(name) ? moved(value) : value]),
  );
  return { line, env };
}

const MOVED = /^(HOME|XDG_\w+_HOME|GO(PATH|MODCACHE|CACHE)|npm_config_cache|pnpm_config_store_dir)$/;
