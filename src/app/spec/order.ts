import { blocks, type Finding } from "../../core/verdict.ts";
import { cycleFault, partFaults } from "../../spec/check-portal.ts";
import { type Ordering, orderScopes } from "../../spec/order.ts";
import { listedScopesNamed } from "./scope-names.ts";
import { requirePortal, type SpecWorkspace } from "./workspace.ts";

/** There is no ordering when part of the graph could not be read: an arrow that we missed may reverse it. */
export function orderOf(
  workspace: SpecWorkspace,
  typed: readonly string[],
): { ordering?: Ordering; findings: Finding[] } {
  const portal = requirePortal(workspace);
  const named = listedScopesNamed(
    typed,
    [...portal.scopes.map(({ name }) => name), ...portal.drawn.keys()],
    workspace.written,
  );
  const unread = portal.faults.map(({ finding }) => finding).filter(({ check }) => check === "graph");
  const findings = [...unread, ...partFaults(portal)];
  const ordering = orderScopes(portal.edges, named);
  if ("cycle" in ordering) return { ordering, findings: [cycleFault(portal, ordering.cycle), ...findings] };
  return findings.some(blocks) ? { findings } : { ordering, findings };
}
