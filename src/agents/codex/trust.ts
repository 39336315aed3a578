import { type Finding, findingsOf } from "../../core/verdict.ts";
import type { HostPlace } from "../set-up.ts";
import { isStopLine } from "../stop-entries.ts";
import { CODEX_HOOKS } from "./files.ts";
import { type ListedHook, type Listing, listHooks } from "./list-hooks.ts";

export const TRUST_STEPS =
  "Start codex here and trust the project, then type /hooks and trust Routelock's hooks.";

/** Codex skips an untrusted hook without a word, and only Codex knows how it hashes one. So we ask it. */
export async function trustObstacles({ root, hasProgram }: HostPlace): Promise<Finding[]> {
  const { block, unknown, warn } = findingsOf("codex-trust", CODEX_HOOKS);
  if (!hasProgram) {
    const says = "codex is not on PATH, so its trust in the project and in the hook was not checked.";
    return [warn(says, TRUST_STEPS)];
  }
  const listing = await listHooks(root);
  if (!listing)
    return [unknown("Codex did not list its hooks.", "See that codex starts here, and update it.")];

  const gate = listing.hooks.find(
    ({ eventName, command }) => eventName === "preToolUse" && command?.includes("routelock-hook"),
  );
  if (!gate) return [whyUnlisted(listing)];
  if (!gate.enabled) return [block("The hook is disabled in Codex.", "In codex, type /hooks and enable it.")];
  if (isTrusted(gate)) {
    const skipped = listing.hooks.some(
      (each) => isStopLine(each.command) && !(each.enabled && isTrusted(each)),
    );
    const fix = "In codex, type /hooks, and trust and enable all of Routelock's hooks.";
    return skipped ? [warn("Codex skips an entry of the Stop hook.", fix)] : [];
  }
  const says = `Codex skips the hook, which it lists as ${gate.trustStatus}.`;
  return [block(says, "In codex, type /hooks and trust Routelock's hooks.")];
}

const isTrusted = ({ trustStatus }: ListedHook) => ["trusted", "managed"].includes(trustStatus);

function whyUnlisted({ warnings, distrustsProject }: Listing): Finding {
  const { block } = findingsOf("codex-trust", CODEX_HOOKS);
  if (distrustsProject)
    return block("Codex does not trust this project, so it reads none of its hooks.", TRUST_STEPS);
  if (warnings.length > 0) {
    const says = "Codex rejects the file, and with it Routelock's hook.";
    return findingsOf("codex-settings", CODEX_HOOKS).block(
      says,
      "Correct what it names.",
      warnings.join("\n"),
    );
  }
  return block(
    "Codex does not load the hook.",
    "Remove `hooks = false` from [features] in Codex's config.toml. In a linked worktree, run `routelock init` in the main checkout, whose hooks Codex reads.",
  );
}
