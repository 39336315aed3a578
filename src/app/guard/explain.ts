import type { ToolCall } from "../../core/tool-call.ts";
import { findingsOf, type Verdict, verdictOf } from "../../core/verdict.ts";
import { masked } from "../../system/masking.ts";
import { packagePath } from "../../system/package.ts";
import { type Judged, judgeCall } from "./judge.ts";

/** The hook's answer to a call, with a verdict that also says what was not understood and why a call goes through. */
export async function explainCall(
  call: ToolCall,
): Promise<Pick<Judged, "answer" | "effects"> & { verdict: Verdict }> {
  const { repository, effects, findings, answer } = await judgeCall(call, { installed: packagePath("dist") });
  const { pass, skip, warn, unknown } = findingsOf("guard");
  const isAllowed = answer.is === "allow";
  const doubt = isAllowed || findings.length > 0 ? warn : unknown;
  const setting = `gates.onUnknown is "${repository?.rules.onUnknown ?? "allow"}".`;
  const doubts = effects.unknown.map((why) => doubt(`Not understood: ${why}.`, setting));
  const fault = isAllowed && repository?.configFault;
  const broken = fault ? [findingsOf("config").warn(fault, "Mend the file.")] : [];
  const through = repository
    ? pass("It would go through.")
    : skip("It would go through: no gates are switched on here.");
  const verdict = verdictOf([...findings, ...broken, ...doubts, ...(isAllowed ? [through] : [])]);
  return masked({ answer, effects, verdict });
}
