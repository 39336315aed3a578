// What `import … from "routelock"` gives. Every name and field here is a promise: add to it, and take nothing away.

export type { Declaration } from "./core/declaration.ts";
export type { Effects, Limit, Run, Write } from "./core/effects.ts";
export type { Evidence } from "./core/evidence.ts";
export type { Host } from "./core/host.ts";
export { Problem } from "./core/problem.ts";
export type { Action, Replacement, ToolCall } from "./core/tool-call.ts";
export type { Finding, Verdict } from "./core/verdict.ts";
export { type JudgeCardOptions, judgeCard, readCard } from "./library/cards.ts";
export { type ClearGateOptions, runClearGate } from "./library/clear.ts";
export { type ProveOptions, prove } from "./library/prove.ts";
export { analyseShell, type ShellOptions } from "./library/shell.ts";
export { judgeToolCall, readToolCall, type ToolCallVerdict } from "./library/tool-calls.ts";
export type { ProofVerdict } from "./proof/verdict.ts";
export type { CardSummary } from "./sim/card/summary.ts";
export type { Assessment, Judgement, Result } from "./sim/result.ts";
