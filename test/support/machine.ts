import { newItem, taskOf } from "../../src/pipeline/item.ts";
import { transition } from "../../src/pipeline/machine/transition.ts";
import { routeNamed } from "../../src/pipeline/routes.ts";

export const OPEN = { open: true, findings: [] };
export const CLOSED = {
  open: false,
  findings: [{ check: "any", status: "block", says: "No.", fix: "Mend it." }],
};
export const commits = { base: "base", head: "head" };
export const objection = { id: "7", author: "collaborator", text: "Rename it." };
export const approval = (sha256) => ({ by: "owner", at: "then", sha256, signature: "signed" });

export const builtIn = (name) => routeNamed({ design: false, routes: {}, forge: { kind: "local" } }, name);

export const fresh = (route = builtIn("full"), forgeCi = false) =>
  newItem({
    id: "RL-1",
    text: "Do it",
    priority: "medium",
    branch: "main",
    createdAt: "then",
    route,
    rules: { maxAttempts: 3, maxReturns: 3, allowRedBase: false, forgeCi, land: "merge" },
  });

export const ran = (stage, outcome) => ({ type: "agent.ended", stage, outcome, seconds: 1, costUsd: 1 });
export const judged = (stage, ruling, verdict = OPEN) => ({ type: "gate.judged", stage, ruling, verdict });
export const landed = (ruling, verdict = OPEN) => ({ type: "landing.judged", ruling, verdict });

export const told = (item) => ({
  type: "owner.told",
  words: { id: String(item.told.length), text: "Also." },
});

/** What happens next when all goes well. The commit that lands is named after the patch that it holds. */
export function hoped(item, covers = "A") {
  if (item.state.is === "waiting")
    return { type: "owner.approved", stage: item.state.stage, approval: approval(item.state.sha256) };
  if (item.state.is === "asking") return told(item);
  const { kind, stage } = taskOf(item) ?? {};
  return (
    {
      intake: { type: "intake.judged", verdict: OPEN, commits },
      agent: { ...ran(stage, { is: "finished", commits }), heard: item.told.length },
      gate: judged(stage, { is: "open", covers }),
      "commit-approval": { type: "approval.committed", head: "head" },
      adopt: { type: "push.adopted", commits },
      join: { type: "commits.joined", commits, tip: "theirs" },
      landing: landed({ is: "mergeable", covers, base: "base", commit: covers }),
      ci: { type: "ci.judged", verdict: OPEN },
      merge: { type: "merge.tried", landing: { is: "merged" } },
      deploy: { type: "deploy.ended", verdict: OPEN },
      accept: { type: "delivery.judged", verdict: OPEN },
      pause: { type: "pause.ended" },
      close: { type: "item.closed" },
    }[kind] ?? { type: "owner.retried" }
  );
}

export const apply = (item, event) => transition(item, { serial: item.serial, ...event });

/** The item once all has gone well up to that task, or with the kind "waiting" up to that question. */
export function upTo(kind, stage = undefined, item = fresh()) {
  const now = taskOf(item) ?? { kind: item.state.is, stage: item.state.stage };
  return now.kind === kind && now.stage === stage ? item : upTo(kind, stage, apply(item, hoped(item)));
}
