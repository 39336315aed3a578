// How the tokens of Codex, Gemini CLI and opencode are counted.
import { appendFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { codexUsage } from "../../src/agents/codex/usage.ts";
import { geminiUsage } from "../../src/agents/gemini/usage.ts";
import { opencodeReader } from "../../src/agents/opencode/stream.ts";
import { tokenMeter } from "../../src/agents/relay/meter.ts";
import { jsonLine } from "../../src/core/json.ts";
import { newFolder, write } from "../support/repository.ts";

const codexRecord = (usage, total_tokens = 1) => ({
  type: "token_usage_record",
  payload: { response_id: "resp", usage, thread_token_usage: { total_tokens } },
});
const geminiAnswer = (id, input) => jsonLine({ id, type: "gemini", tokens: { input } });

test("Codex's cached input counts a tenth, and its reasoning once", () => {
  const usage = {
    input_tokens: 1000,
    cached_input_tokens: 900,
    output_tokens: 50,
    reasoning_output_tokens: 30,
  };
  expect(codexUsage(codexRecord(usage)).tokens).toBe(100 + 90 + 50);
});

test("Codex's answers are told apart when a provider gives them all one id", () => {
  expect(codexUsage(codexRecord({}, 120)).id).not.toBe(codexUsage(codexRecord({}, 240)).id);
});

test("Gemini CLI's cached input counts a tenth, and its thoughts are added", () => {
  const tokens = { input: 1000, cached: 900, output: 50, thoughts: 30, tool: 7, total: 1087 };
  expect(geminiUsage({ id: "a", tokens })).toEqual({ id: "a", tokens: 100 + 90 + 50 + 30 + 7 });
});

test("no counts, however odd, take from the total", () => {
  const count = fc.oneof(fc.jsonValue(), fc.integer(), fc.double());
  fc.assert(
    fc.property(count, count, count, (input, cached, output) =>
      [
        codexUsage(codexRecord({ input_tokens: input, cached_input_tokens: cached, output_tokens: output })),
        geminiUsage({ id: "a", tokens: { input, cached, output } }),
      ].every(({ tokens }) => Number.isInteger(tokens) && tokens >= 0),
    ),
  );
});

test("opencode's step counts once, by its cost if it has one and else by its tokens", () => {
  const reader = opencodeReader();
  const tokens = { input: 100, output: 50, reasoning: 30, cache: { read: 900, write: 7 } };
  const step = (id, cost) => ({ part: { type: "step-finish", id, reason: "tool-calls", cost, tokens } });
  expect([
    ...reader.hook({ event: "spent", ...step("a", 0) }),
    ...reader.line(step("a", 0)),
    ...reader.line(step("b", 0.5)),
    ...reader.hook({ event: "spent", ...step("b", 0.5) }),
    ...reader.hook({ event: "spent", ...step("a subagent's", 0) }),
  ]).toEqual([
    { type: "tokens", total: 277 },
    { type: "cost", usd: 0.5 },
    { type: "tokens", total: 554 },
  ]);
});

describe("the meter", () => {
  function metered() {
    const folder = join(newFolder(), "sessions");
    return { folder, meter: tokenMeter({ of: "gemini", folder }) };
  }

  test("adds up the transcripts as they appear, with each answer once", () => {
    const { folder, meter } = metered();
    expect(meter()).toBe(0);
    write(folder, {
      "main.jsonl": `${geminiAnswer("a", 100)}not JSON\nnull\n${geminiAnswer("a", 100)}`,
      "sub/agent.jsonl": geminiAnswer("b", 20),
      "output.txt": geminiAnswer("c", 3),
    });
    expect([meter(), meter()]).toEqual([120, 120]);
  });

  test("waits for the rest of a line", () => {
    const { folder, meter } = metered();
    const line = geminiAnswer("é", 100);
    write(folder, { "main.jsonl": geminiAnswer("è", 1) + line.slice(0, 20) });
    expect(meter()).toBe(1);
    appendFileSync(join(folder, "main.jsonl"), line.slice(20));
    expect(meter()).toBe(101);
  });

  test("keeps its count when a transcript is replaced or removed", () => {
    const { folder, meter } = metered();
    write(folder, { "main.jsonl": geminiAnswer("a", 100) });
    expect(meter()).toBe(100);
    write(folder, { new: geminiAnswer("b", 200) + geminiAnswer("a", 100) });
    renameSync(join(folder, "new"), join(folder, "main.jsonl"));
    expect(meter()).toBe(300);
    rmSync(folder, { recursive: true });
    expect(meter()).toBe(300);
  });
});
