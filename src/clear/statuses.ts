import { undecorated } from "./numbering.ts";

/** `unknown` is a status that is written and not understood, so it may mean Complete. */
export type PhaseState = "complete" | "under way" | "other" | "unknown";

export const TICK = /[✅✓✔☑]|\[x\]|:(white|heavy)_check_mark:/i;

const beginning = (...words: string[]) => new RegExp(`^(${words.join("|")})(?![a-zа-яё])`, "i");

const COMPLETE = beginning(
  "(100 ?% )?(complete|completed|completo|shipped|done|verified|passed|готов[оа]?|заверш[её]н[оа]?)",
);
const UNDER_WAY = /^(in.progress|executing|active|в работе|в процессе)|进行中/i;
const NOT_COMPLETE = beginning(
  "not|incomplete|un(started|planned|scheduled|verified|finished|der.?way|der review|der development)",
  "plan(ned|ning|s? (ready|created|written|drafted))|pending|ready|to.?do|tbd|n/a|next|up next|upcoming|queued",
  "scheduled|future|later|backlog|new|open|draft(ed)?|proposed|inserted|optional|current|started|ongoing|wip",
  "discuss(ed|ing|ion)?|research(ed|ing)?|context|gaps?|executed|execution|partial(ly)?|verifying|testing",
  "(in|needs) (review|planning|testing|verification|uat|development)|human.needed|a?waiting|reopened|failed",
  "blocked|paused|on.hold|parked|deferred|postponed|skip(ped)?|cancell?ed|dropped|removed|abandoned",
  "superseded|obsolete|descoped|moved",
  "не|запланирован[оа]?|отложен[оа]?|отмен[её]н[оа]?|ожидает|未开始|待开始",
);
const OPEN_SIGN = /^(\[ \]|🚧|⏳|🔄|⬜|☐|○|◆|📋|❌|⏸|🔜)/;
const SHARE = /^(\d+) ?(?:%|(?:\/|of) ?(\d+)(?![/\d]))/;

/** It says Complete in words, where a tick alone might mean "mapped" or "planned". */
export const saysComplete = (status: string): boolean => COMPLETE.test(undecorated(status.replace(TICK, "")));

/** Undefined for a blank or a dash, which say nothing. */
export function stateIn(status: string): PhaseState | undefined {
  if (/^[\s\-–—]*$/.test(status)) return undefined;
  const words = undecorated(status.replace(TICK, ""));
  if (UNDER_WAY.test(words) || UNDER_WAY.test(status)) return "under way";
  if (NOT_COMPLETE.test(words) || NOT_COMPLETE.test(status.trim())) return "other";
  if (COMPLETE.test(words) || TICK.test(status)) return "complete";
  const [, done, all = "100"] = SHARE.exec(words) ?? [];
  const isShort = done !== undefined && (Number(done) < Number(all) || Number(done) === 0);
  return isShort || OPEN_SIGN.test(status.trim()) ? "other" : "unknown";
}
