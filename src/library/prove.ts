import { resolve } from "node:path";
import { proveCheckout } from "../app/prove/prove-checkout.ts";
import type { Declaration } from "../core/declaration.ts";
import type { ProofVerdict } from "../proof/verdict.ts";

export interface ProveOptions {
  /** Any folder of the checkout. Default: the working folder. */
  readonly cwd?: string | undefined;
  /** What to compare with. Default: where the work left the main branch. */
  readonly base?: string | undefined;
  /** Shell lines that run the tests. Default: the base's `pipeline.checks`, or else they are looked for. */
  readonly checks?: readonly string[] | undefined;
  readonly declaration?: Declaration | undefined;
  /** What takes longer is left unproved. Default: 10. */
  readonly minutes?: number | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Is told of each run as it begins. */
  readonly onProgress?: ((doing: string) => void) | undefined;
}

/**
 * Whether the tests really test all that a checkout changes: the verdict of `routelock prove`. The checkout is only
 * read. Rejects with a Problem outside a git checkout or for an unknown base, and with its reason when `signal` aborts.
 */
export function prove({
  cwd = ".",
  signal = new AbortController().signal,
  onProgress = () => {},
  ...rest
}: ProveOptions = {}): Promise<ProofVerdict> {
  return proveCheckout({ ...rest, cwd: resolve(cwd), signal, onProgress });
}
