// Why the owner is asked again about something that they have seen.
import { renderFindings } from "../../core/render.ts";
import { blocks } from "../../core/verdict.ts";
import type { ItemEvent } from "../machine/events.ts";
import { type ApprovalStage, isWorkStage } from "../stages/stages.ts";
import { narrate } from "./timeline.ts";

/** Empty at a first look. */
export function whyAgain(events: readonly ItemEvent[], stage: ApprovalStage): string {
  const asked = events.flatMap((event, index) => (asks(event, stage) ? index : []));
  const [earlier, last] = asked.slice(-2);
  if (earlier === undefined || last === undefined) return "";
  const between = events.slice(earlier + 1, last);
  const reasons = between.flatMap(reasonIn);
  const final = events[last];
  // Then landing alone knows: the patch has changed, or a newer base leaves more to decide.
  const isUnexplained = reasons.length === 0 && final?.type === "landing.judged";
  return (isUnexplained ? final.verdict.findings.filter(blocks).map(({ says }) => says) : reasons).join(
    "\n\n",
  );
}

function asks(event: ItemEvent, stage: ApprovalStage): boolean {
  if (isWorkStage(stage))
    return event.type === "gate.judged" && event.stage === stage && event.ruling.is === "open";
  return event.type === "landing.judged" && event.ruling.is === "unapproved";
}

function reasonIn(event: ItemEvent): string | [] {
  // Asking for the delivery sends nothing back.
  if (asks(event, "delivery")) return [];
  switch (event.type) {
    case "owner.rejected":
    case "owner.told":
    case "owner.revoked":
    case "owner.committed":
    case "commits.found":
    case "person.pushed":
    case "push.found":
      return narrate(event).says;
    case "person.objected":
    case "objection.found":
      return `${narrate(event).says}: ${event.objection.text}`;
    case "landing.judged":
    case "ci.judged": {
      const { says, findings } = narrate(event);
      const faults = findings.filter(blocks).map(({ detail: _detail, ...finding }) => finding);
      return faults.length > 0 ? `${says}\n${renderFindings(faults)}` : [];
    }
    default:
      return [];
  }
}
