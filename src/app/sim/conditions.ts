import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import type { AgentSettings } from "../../config/roles.ts";
import { sha256 } from "../../core/sha256.ts";
import { fillPlaceholders } from "./fixture.ts";
import type { FlowCard } from "./flow-cards.ts";
import type { SimWorkspace } from "./workspace.ts";

interface Agents {
  readonly executor: AgentSettings;
  readonly verifier: AgentSettings | undefined;
}

/**
 * Gives a digest of what a card's run depends on besides the card and its directives. A trace does not tell which
 * scripts and data were used, so all that are mounted count.
 */
export function conditionsFinder(workspace: SimWorkspace, { executor, verifier }: Agents) {
  const known = new Map<string, string>();
  function digestOf(source: string): string {
    const digest = known.get(source) ?? fileDigest(source);
    known.set(source, digest);
    return digest;
  }

  return ({ loaded, flow }: FlowCard): string => {
    const directives = new Set(flow.directives.map(({ path }) => path));
    const files = flow.files.filter(({ path }) => !directives.has(path));
    return sha256(
      JSON.stringify([
        executor,
        loaded.card.checkpoints.some(({ rules }) => rules.length === 0) && verifier,
        fillPlaceholders(workspace, "", loaded.text),
        files.map(({ path, source }) => [path, digestOf(source)]),
      ]),
    );
  };
}

/** A file that cannot be read is for its card's run to report. */
function fileDigest(path: string): string {
  try {
    return createHash("sha256")
      .update(`${statSync(path).mode} `)
      .update(readFileSync(path))
      .digest("hex");
  } catch {
    return "unreadable";
  }
}
