// What registers the Stop hook: one entry notes the files as a turn starts, and one proves them as it ends.
import type { HookAnswer, Host } from "../core/host.ts";
import type { Fields } from "../core/json.ts";
import { ourEntries } from "./hook-settings.ts";
import { HOOK_TIMEOUT_SECONDS, HOW_TO_INSTALL, launcher, PROOF_TIMEOUT_SECONDS } from "./launcher.ts";
import type { Registration } from "./set-up.ts";

const NOT_PROVED: HookAnswer = {
  is: "notice",
  text: `Routelock is not installed here, so this work is not proved. ${HOW_TO_INSTALL}`,
};

/** `events` are the host's names for the two moments. */
export function stopEntries(
  host: Host,
  events: { readonly start: string; readonly stop: string },
  handlerFor: (line: string, seconds: number) => Fields,
): Registration[] {
  const start = launcher(host, ["--prove", "start"], { is: "allow" });
  const stop = launcher(host, ["--prove", "stop"], NOT_PROVED);
  return [
    { event: events.start, group: {}, handler: handlerFor(start, HOOK_TIMEOUT_SECONDS) },
    { event: events.stop, group: {}, handler: handlerFor(stop, PROOF_TIMEOUT_SECONDS) },
  ];
}

export const isStopLine = (command: unknown): boolean => String(command).includes(" --prove ");

/** Also when one of the two is lost, or an older release registered another line. */
export function hasStopEntries(settings: Fields | undefined): boolean {
  return ourEntries(settings).some(({ handler }) => isStopLine(handler.command));
}
