import { join } from "node:path";
import { saveRecord } from "../../src/app/sim/record-file.ts";

const DECLARED = /^(step|branch|halt):/;
const TEXTS = { 1: "The tests run first.", 2: "Red tests stop the release." };

export const traceOf = (...lines) =>
  lines.map((text, index) => ({
    number: index + 1,
    text,
    source: DECLARED.test(text) ? "declared" : "observed",
  }));

const traceThrough = (branch) =>
  traceOf(
    "directive: flow/release.md loaded",
    "tool: npm test → exit=1",
    `branch: ${branch}`,
    "stop: per-map — the end",
  );

export const confirmed = (id) => ({
  id,
  text: TEXTS[id],
  verdict: "CONFIRMED",
  by: "rules",
  citation: { path: "flow/release.md", line: 4, text: "Run the tests before anything else." },
  evidence: [{ rule: "first tool: npm test", holds: true, says: "It is the first call.", lines: [2] }],
});

export const violated = (id) => ({
  id,
  text: TEXTS[id],
  verdict: "VIOLATED",
  by: "rules",
  citation: { path: "flow/release.md", line: 9, text: "WHEN tests fail -> stop" },
  evidence: [
    { rule: "absent branch: tests pass", holds: false, says: "It is there.", lines: [3], searched: [[1, 4]] },
  ],
});

export const unjudged = (id) => ({
  id,
  text: TEXTS[id],
  verdict: "UNJUDGED",
  why: "It has no rule.",
  fix: "Configure a Verifier.",
  evidence: [],
});

export const passed = (changes = {}) => ({
  result: "PASS",
  checkpoints: [confirmed("1"), confirmed("2")],
  improvisations: [],
  card: { path: "scenarios/red.md", title: "Red tests", sha256: "card" },
  repeat: 1,
  directives: { "flow/release.md": "release" },
  model: "haiku",
  costUsd: 0.25,
  tokens: 0,
  seconds: 12,
  folder: "/runs/red",
  trace: traceThrough("WHEN tests fail"),
  rulings: [],
  ...changes,
});

export const failed = (changes = {}) =>
  passed({
    result: "FAIL",
    checkpoints: [confirmed("1"), violated("2")],
    trace: traceThrough("WHEN tests pass"),
    ...changes,
  });

export const improvised = (changes = {}) =>
  passed({
    result: "PASS_WITH_FINDINGS",
    improvisations: [{ says: "A needless load.", line: 1 }],
    ...changes,
  });

export const faulty = (changes = {}) =>
  passed({
    result: "INCONCLUSIVE",
    fault: "The model's rate limit was reached.",
    checkpoints: [unjudged("1"), unjudged("2")],
    trace: [],
    ...changes,
  });

export const cardAt = (path) => ({ card: { path, title: "Red tests", sha256: "card" } });

export const repeats = (...records) => records.map((record, index) => ({ ...record, repeat: index + 1 }));

/** Saves each record in a folder of its own in the batch. */
export const savedIn = (batch, ...records) =>
  records.map((record, index) => {
    const placed = { ...record, folder: join(batch, `run-${index + 1}`) };
    saveRecord(placed);
    return placed;
  });
