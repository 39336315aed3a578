import { resolve } from "node:path";
import { clearGate } from "../app/clear/clear.ts";
import { MODES } from "../clear/facts.ts";
import { problem } from "../core/problem.ts";
import type { Verdict } from "../core/verdict.ts";

export interface ClearGateOptions {
  /** Any folder of the project. Default: the working folder. */
  readonly cwd?: string | undefined;
  /** `mid` is between phases, and the default. `end` is at the end of a session. */
  readonly mode?: "mid" | "end" | undefined;
  /** The project's vault of notes. Default: looked for. */
  readonly vault?: string | undefined;
}

/**
 * Whether an agent's context is safe to clear: the verdict of `routelock clear`. It changes nothing.
 * Rejects with a Problem outside a git checkout, and for a broken config.
 */
export async function runClearGate({
  cwd = ".",
  mode = "mid",
  vault,
}: ClearGateOptions = {}): Promise<Verdict> {
  if (!MODES.includes(mode)) throw problem("usage", `"${mode}" is no mode.`, `Use ${MODES.join(" or ")}.`);
  const { verdict } = await clearGate({ cwd: resolve(cwd), mode, vault: vault && resolve(vault) });
  return verdict;
}
