import { undecorated } from "./numbering.ts";

export type PhaseState = "complete" | "under way" | "other";

const COMPLETE =
  /^(100 ?% )?(complete|completed|completo|shipped|done|verified|passed|готов[оа]?|заверш[её]н[оа]?)(?![a-zа-я])/i;
const UNDER_WAY = /^(in.progress|executing|active)|进行中/i;
const NOT_COMPLETE =
  /^(not|un|plan|pending|ready|defer|block|skip|cancel|execut|partial|todo|next|discuss|research|context|gap)/i;
export const TICK = /[✅✓✔☑]|\[x\]|:(white|heavy)_check_mark:/i;

/** Undefined for what is no status at all, such as a date. */
export function stateIn(status: string): PhaseState | undefined {
  const words = undecorated(status.replace(TICK, ""));
  if (UNDER_WAY.test(words) || UNDER_WAY.test(status)) return "under way";
  if (NOT_COMPLETE.test(words)) return "other";
  return COMPLETE.test(words) || TICK.test(status) ? "complete" : undefined;
}
