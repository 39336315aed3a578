// What passes between a driver and the relay (src/hook/relay.ts), as lines of JSON.
import { join } from "node:path";

/** What one run needs on the disk and in its environment. Paths are relative to the run's private folder. */
export interface CliSetUp {
  readonly files: Readonly<Record<string, string>>;
  /** Each link's target. */
  readonly links: Readonly<Record<string, string>>;
  readonly env: Readonly<Record<string, string>>;
}

/** Where a CLI records its sessions, with their usage. `folder` is absolute, and holds no other run's. */
export interface Transcripts {
  readonly of: "codex" | "gemini";
  readonly folder: string;
}

/** The first line. The relay makes `folder`, and removes it at the end. */
export interface RelayPlan extends CliSetUp {
  readonly folder: string;
  /** The command that judges each call before the driver is told of it. */
  readonly guard: readonly string[] | undefined;
  readonly transcripts: Transcripts | undefined;
}

/** The later lines. The end of input ends the CLI and the relay. */
export type Order =
  | { readonly is: "start"; readonly argv: readonly string[]; readonly stdin: string }
  /** Lets a waiting call run, unless there is a `refusal`. */
  | { readonly is: "settle"; readonly caller: number; readonly refusal: string | undefined };

/** What the relay adds to the CLI's own lines. */
export type RelayReport =
  | { readonly type: "routelock.hook"; readonly event: unknown }
  /** It waits to be settled. `guardSaid` is what the guard printed. */
  | {
      readonly type: "routelock.call";
      readonly event: unknown;
      readonly caller: number;
      readonly guardSaid: string;
    }
  /** All that the transcripts hold. Zero comes only from a CLI that has exited without recording any. */
  | { readonly type: "routelock.tokens"; readonly total: number }
  | { readonly type: "routelock.exit"; readonly code: number | null };

export const socketIn = (folder: string) => join(folder, "socket");
