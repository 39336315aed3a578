// Which of a scanner's alerts on the patch are those that it raised on the base.
import type { Side } from "../patch.ts";
import type { Fate, LineMap } from "./lines.ts";
import type { Alert } from "./sarif.ts";

/** What two alerts of one rule must share to be the same. Nothing, for one that this way cannot place. */
type Way = (alert: Alert, fate: Fate, side: Side) => false | readonly unknown[];

/** The surest first. */
const BY_PLACE: readonly Way[] = [
  // On a line that the patch left alone.
  ({ file, name, digest }, fate) => fate.is === "kept" && [file, fate.line, name, digest],
  ({ file, name }, fate) => fate.is === "kept" && !!(fate.line ?? name) && [file, fate.line, name],
  // On a line that was moved, perhaps to another file.
  ({ digest }, fate) => fate.is === "changed" && [fate.text, digest],
  // On a line that was edited.
  ({ file, digest }, fate) => fate.is === "changed" && [file, fate.hunk, digest],
  // Its line stands, and the scanner now points at another that was there before, if only in another form.
  ({ file, digest, level, isSuppressed }, fate, side) =>
    (fate.is === "kept" || (side === "after" && !fate.isInserted)) && [file, digest, level, isSuppressed],
];

/** Each old alert answers for one of today's at most, so a second of its kind is always new. */
export function matchAlerts(old: readonly Alert[], now: readonly Alert[], lines: LineMap): Map<Alert, Alert> {
  const matches = new Map<Alert, Alert>();
  const taken = new Set<Alert>();
  for (const way of waysFor(old, now)) {
    const keyOf = (alert: Alert, side: Side) => {
      const shared = way(alert, lines(side, alert.file, alert.line), side);
      return shared && JSON.stringify([alert.key, shared]);
    };
    const waiting = new Map<unknown, Alert[]>();
    for (const alert of old.filter((each) => !taken.has(each)).reverse()) {
      const key = keyOf(alert, "before");
      if (key && !waiting.get(key)?.push(alert)) waiting.set(key, [alert]);
    }
    for (const alert of now.filter((each) => !matches.has(each))) {
      const earlier = waiting.get(keyOf(alert, "after"))?.pop();
      if (!earlier) continue;
      matches.set(alert, earlier);
      taken.add(earlier);
    }
  }
  return matches;
}

/** Fingerprints decide, of the kinds that both reports have. A scanner's next version may bring another kind. */
function waysFor(old: readonly Alert[], now: readonly Alert[]): Way[] {
  const [before, after] = [old, now].map(
    (alerts) => new Set(alerts.flatMap(({ fingerprints }) => fingerprints.map(({ name }) => name))),
  );
  function printsOf({ fingerprints }: Alert): string[] {
    const shared = fingerprints.filter(({ name }) => before?.has(name) && after?.has(name));
    const whole = shared.filter(({ isPartial }) => !isPartial);
    return (whole.length > 0 ? whole : shared).map(({ name, digest }) => `${name} ${digest}`).sort();
  }
  const hasPrints = (alert: Alert) => printsOf(alert).length > 0;
  return [
    (alert) => hasPrints(alert) && [alert.file, printsOf(alert)],
    (alert) => hasPrints(alert) && printsOf(alert),
    ...BY_PLACE.map(
      (way): Way =>
        (alert, ...rest) =>
          !hasPrints(alert) && way(alert, ...rest),
    ),
  ];
}
