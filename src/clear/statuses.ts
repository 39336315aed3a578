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
  "discuss(ed|ing|ion)?|research(ed|ing)?|context|executed|execution|partial(ly)?|verifying|testing",
  "gaps?(?! (closed|fixed|resolved|closure (complete|done)))|(verification|review|uat) (pending|needed)",
  "(in|needs) (review|planning|testing|verification|uat|development)|human.needed|a?waiting|reopened|failed",
  "blocked|paused|on.hold|parked|deferred|postponed|skip(ped)?|cancell?ed|dropped|removed|abandoned",
  "superseded|obsolete|descoped|moved",
  "не|запланирован[оа]?|отложен[оа]?|отмен[её]н[оа]?|ожидает|未开始|待开始",
);
const OPEN_SIGN = /^(\[ \]|🚧|⏳|🔄|⬜|☐|○|◆|📋|❌|⏸|🔜)/;
const STRUCK_OUT = /~~[^~]+~~/g;
const LAST_STEP = /(?:→|->|=>|[&,+]| and)[^a-zа-яё\d&,+]*([a-zа-яё]+)[^a-zа-яё]*$/i;
const SHARE = /^(\d+) ?(?:%|(?:\/|of) ?(\d+)(?![/\d]))/;

/** It says Complete in words, where a tick alone might mean "mapped" or "planned". */
export const saysComplete = (status: string): boolean => COMPLETE.test(wordsOf(status));

const wordsOf = (status: string) => undecorated(withoutStruck(status).replace(TICK, ""));

/** Struck-out text is left out where a new status follows it. */
function withoutStruck(status: string): string {
  if (!status.includes("~~")) return status;
  const lastLetter = status.search(/\p{L}\P{L}*$/u);
  return status.replace(STRUCK_OUT, (struck, at) => (at + struck.length <= lastLetter ? "" : struck));
}

/** As "Executed and verified" does, and "In progress (two done, one verified)" does not. */
function endsComplete(words: string): boolean {
  const last = LAST_STEP.exec(words.replace(/\(.*\)/, ""))?.[1] ?? "";
  return COMPLETE.test(last) && !/^(not|не) /i.test(words);
}

/** Undefined for a blank or a dash, which say nothing. */
export function stateIn(written: string): PhaseState | undefined {
  const status = withoutStruck(written);
  if (/^[\s\-–—]*$/.test(status)) return undefined;
  const words = wordsOf(status);
  if (!COMPLETE.test(words) && endsComplete(words)) return TICK.test(status) ? "complete" : "unknown";
  if (UNDER_WAY.test(words) || UNDER_WAY.test(status)) return "under way";
  if (NOT_COMPLETE.test(words) || NOT_COMPLETE.test(status.trim())) return "other";
  if (COMPLETE.test(words) || TICK.test(status)) return "complete";
  return isShort(words) || OPEN_SIGN.test(status.trim()) ? "other" : "unknown";
}

/** A share, such as `1/3` or `40%`, that is less than the whole. */
function isShort(words: string): boolean {
  const [, done, all = "100"] = SHARE.exec(words) ?? [];
  return done !== undefined && (Number(done) < Number(all) || Number(done) === 0);
}
