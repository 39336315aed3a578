import type { InteractiveEvent, PendingCall } from "../../core/agent.ts";
import type { CliEvent, Quirk } from "./relayed-cli.ts";

interface PendingCallsOptions {
  settle(caller: number, refusal?: string): void;
  emit(event: InteractiveEvent): void;
  readonly quirk: Quirk | undefined;
}

// Codex goes on without a command that has run for 30 seconds.
const END_TIMEOUT_MS = { shell: 35_000, other: 5000 };
const DEFERRAL = "It was not run, as tools cannot run in parallel here. Call it again, by itself.";

/** Keeps an interactive run's calls waiting, and sees to it that the one released is reported as done. */
export function pendingCalls({ settle, emit, quirk }: PendingCallsOptions) {
  const waiting = new Map<string, { readonly call: PendingCall; readonly caller: number }>();
  let running: { readonly call: PendingCall; alias?: string } | undefined;
  let endTimeout: NodeJS.Timeout | undefined;

  function finish(exit: number | undefined, text: string): InteractiveEvent[] {
    const id = running?.call.id;
    clearTimeout(endTimeout);
    [running, endTimeout] = [undefined, undefined];
    return id === undefined ? [] : [{ type: "done", id, exit, text }];
  }

  const abandon = () =>
    finish(undefined, "The CLI reported no end of this call: it failed to start, or still ran.");

  /** Otherwise the next call would wait for ever for an end that nobody will report. */
  function watch(): void {
    if (!running || waiting.size === 0 || quirk !== "ends-unseen") return;
    endTimeout ??= setTimeout(
      () => abandon().forEach(emit),
      END_TIMEOUT_MS[running.call.does === "shell" ? "shell" : "other"],
    );
  }

  function answer(id: string, refusal?: string): PendingCall | undefined {
    const pending = waiting.get(id);
    waiting.delete(id);
    if (pending) settle(pending.caller, refusal);
    return pending?.call;
  }

  return {
    abandon,
    /** Where a turn waits for all its calls, the next one shows that they are over. */
    newTurn: () => (quirk === "asks-together" ? abandon() : []),
    refuse: (id: string, why: string) => void answer(id, why),

    add(call: PendingCall, caller: number, overtakes = false): InteractiveEvent[] {
      // Codex asks again when a command turns out to be a patch.
      if (call.id === running?.call.id) {
        settle(caller);
        return [];
      }
      if (quirk === "asks-together" && (overtakes || running || waiting.size > 0)) {
        settle(caller, DEFERRAL);
        return [];
      }
      waiting.set(call.id, { call, caller });
      watch();
      return [{ type: "pending", call }];
    },

    release(id: string): void {
      const call = answer(id);
      running = call && call.does !== "delegate" ? { call } : undefined;
      watch();
    },

    follow(cliEvent: Extract<CliEvent, { type: "began" | "ended" }>): InteractiveEvent[] {
      if (!running) return [];
      if (cliEvent.type === "ended")
        return [undefined, running.call.id, running.alias].includes(cliEvent.id)
          ? finish(cliEvent.exit, cliEvent.text)
          : [];
      running.alias ??= cliEvent.id;
      return [];
    },
  };
}
