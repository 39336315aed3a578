import type { Fact } from "../core/fact.ts";
import type { Dated } from "./dated.ts";
import type { Roadmap } from "./roadmap.ts";

export const MODES = ["mid", "end"] as const;
export type Mode = (typeof MODES)[number];

export type Sync =
  | { readonly is: "no commits" | "no remote" }
  | { readonly is: "no upstream"; readonly branch: string; readonly remote: string }
  | { readonly is: "detached"; readonly ahead: number; readonly remote: string }
  /** A worktree or a submodule needs no upstream, only that its commits are somewhere else too. */
  | { readonly is: "side"; readonly ahead: number }
  /** Against the upstream as it was last fetched. */
  | { readonly is: "tracking"; readonly upstream: string; readonly ahead: number; readonly behind: number };

export interface CheckoutStatus {
  readonly changes: readonly Dated[];
  /** The files and the whole folders that git ignores. */
  readonly ignored: readonly string[];
  /** A merge, a rebase or the like that has begun and not ended. */
  readonly operation: string | undefined;
  /** When the newest entry of the stash was made. */
  readonly stashedAt: number | undefined;
  readonly sync: Sync;
}

/** `other work` is a worktree or a package that another session may be working in. */
export type CheckoutKind = "own" | "agent's worktree" | "submodule" | "other work";

export interface Checkout extends CheckoutStatus {
  readonly kind: CheckoutKind;
  /** Undefined for the checkout that the gate was asked in. `path` is absolute. */
  readonly apart: { readonly name: string; readonly path: string } | undefined;
  /** Other branches with recent commits that neither HEAD nor a remote has. */
  readonly branches: readonly string[];
}

/** What keeps the gate from seeing all of the work. */
export type Unseen =
  | { readonly is: "config"; readonly path: string; readonly why: string }
  | { readonly is: "sub-repository"; readonly path: string };

export interface Handoff extends Dated {
  readonly text: Fact<string>;
}

export interface HandoffFacts {
  /** The package of a monorepo that they are for. */
  readonly project: string | undefined;
  readonly handoffs: readonly Handoff[];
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
      /** Why one of `files`, or the newest log, is no text; by path. */
      readonly faults: ReadonlyMap<string, string>;
    };

export interface Report {
  readonly path: string;
  readonly text: Fact<string>;
  /** Why GSD would call it stale. */
  readonly stale: string | undefined;
}

export interface Verification {
  readonly phase: string;
  /** The roadmap's status, where it is not understood. */
  readonly unknownStatus: { readonly written: string; readonly line: number } | undefined;
  /** From every folder with the phase's number. */
  readonly reports: readonly Report[];
  /** Folders and rows with that number that have no report. */
  readonly unreported: readonly string[];
  /** It turned out to belong to an earlier milestone. */
  readonly isEarlier: boolean;
}

export interface RoadmapFacts {
  /** Of the roadmap or, where that is what cannot be read, of its STATE.md. */
  readonly path: string;
  readonly roadmap: Fact<Roadmap>;
  /** One for each phase that is Complete, or may be. */
  readonly verifications: readonly Verification[];
}

export type Health =
  | { readonly is: "no GSD" | "left out" | "not installed" | "not yours" }
  | { readonly is: "failed"; readonly why: string }
  | { readonly is: "answered"; readonly output: string };
