import type { Fact } from "../core/fact.ts";
import type { Dated } from "./dated.ts";
import type { Roadmap } from "./roadmap.ts";

export const MODES = ["mid", "end"] as const;
export type Mode = (typeof MODES)[number];

export type Sync =
  | { readonly is: "no commits" | "no remote" }
  | { readonly is: "no upstream"; readonly branch: string; readonly remote: string }
  | { readonly is: "detached"; readonly ahead: number; readonly remote: string }
  /** Against the upstream as it was last fetched. */
  | { readonly is: "tracking"; readonly upstream: string; readonly ahead: number; readonly behind: number };

export interface CheckoutStatus {
  readonly changes: readonly Dated[];
  /** A merge, a rebase or the like that has begun and not ended. */
  readonly operation: string | undefined;
  readonly sync: Sync;
}

export interface Handoff extends Dated {
  readonly text: Fact<string>;
}

export interface HandoffFacts {
  /** Undefined when the project has no GSD and names no handoff file. */
  readonly handoffs: readonly Handoff[] | undefined;
  /** Those that the config names, whether they exist or not. */
  readonly named: readonly string[];
  /** A changed file or a commit. */
  readonly newestWork: Dated | undefined;
}

export type VaultSearch =
  | { readonly is: "unused" }
  /** `absent` when we know which folder it should be, and know that it is not there. */
  | { readonly is: "absent" | "undetermined"; readonly why: string }
  /** A file that may name it cannot be read. */
  | { readonly is: "unreadable"; readonly file: string; readonly why: string }
  | { readonly is: "found"; readonly path: string };

export type Vault =
  | Exclude<VaultSearch, { is: "found" }>
  | {
      readonly is: "found";
      readonly path: string;
      /** Undefined when git does not track the vault. */
      readonly checkout: CheckoutStatus | undefined;
      readonly files: readonly Dated[];
      readonly logs: readonly Dated[];
    };

export interface Verification {
  readonly phase: string;
  readonly report: { readonly path: string; readonly text: Fact<string> } | undefined;
  /** It turned out to belong to an earlier milestone. */
  readonly isEarlier: boolean;
  /** Why GSD would call the report stale. */
  readonly stale: string | undefined;
}

export interface RoadmapFacts {
  /** Of the roadmap or, where that is what cannot be read, of its STATE.md. */
  readonly path: string;
  readonly roadmap: Fact<Roadmap>;
  /** One for each Complete phase. */
  readonly verifications: readonly Verification[];
}

export type Health =
  | { readonly is: "no GSD" | "left out" | "not installed" }
  | { readonly is: "failed"; readonly why: string }
  | { readonly is: "answered"; readonly output: string };
