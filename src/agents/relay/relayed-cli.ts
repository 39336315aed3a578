import type { AgentEvent, Assignment, Ending } from "../../core/agent.ts";
import type { Host } from "../../core/host.ts";
import type { CliSetUp, Transcripts } from "./wire.ts";

/** What a line of a CLI's stream, or an event of its hooks, tells us. */
export type CliEvent =
  | AgentEvent
  | CallRequest
  | { readonly type: "session"; readonly id: string; readonly model?: string }
  /** Our hooks are loaded. */
  | { readonly type: "hooked"; readonly model?: string }
  /** The stream's own id for the command that was just released. */
  | { readonly type: "began"; readonly id: string }
  /** Without an id, it is whichever call runs. */
  | { readonly type: "ended"; readonly id?: string; readonly exit: number | undefined; readonly text: string }
  /** The last one counts. With `waits`, the CLI would sit there and must be ended. */
  | { readonly type: "result"; readonly ending: Ending; readonly waits?: true };

export interface CallRequest {
  readonly type: "asked";
  readonly id: string;
  readonly tool: string;
  readonly input: unknown;
  /** Its hook came before that of a call which the model made first. */
  readonly overtakes?: boolean;
}

/** Both take any JSON, and pass over what they do not know. */
export interface Reader {
  line(json: unknown): readonly CliEvent[];
  hook(event: unknown): readonly CliEvent[];
}

/**
 * What keeps a CLI's calls from simply being released one by one. With `ends-unseen`, it may go on without a word on how a call ended.
 * With `asks-together`, it runs none of several parallel calls until all have been answered.
 */
export type Quirk = "ends-unseen" | "asks-together";

/** One run of a CLI that is driven through the relay. */
export interface RelayedCli extends CliSetUp {
  readonly host: Host;
  readonly prompt: string;
  readonly reader: Reader;
  /** To start, or with `session` to go on. The message comes on stdin. */
  argv(session: string | undefined): readonly string[];
  readonly quirk?: Quirk;
  /** For a CLI whose stream does not tell its usage as it goes. */
  readonly transcripts?: Transcripts;
}

/** `folder` is the run's own, and does not exist yet. */
export type CliFactory = (assignment: Assignment, folder: string) => RelayedCli;
