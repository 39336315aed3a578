import { type Finding, headlineOf, type Verdict } from "./verdict.ts";

export type Paint = (colour: "green" | "yellow" | "red" | "dim" | "bold", text: string) => string;

export const unpainted: Paint = (_colour, text) => text;

const MARKS = {
  pass: ["green", "✓"],
  skip: ["dim", "-"],
  warn: ["yellow", "!"],
  block: ["red", "✗"],
  unknown: ["red", "?"],
  waiting: ["yellow", "◆"],
} as const;

export function renderFinding(finding: Finding, paint: Paint = unpainted): string {
  const [colour, mark] = MARKS[finding.check === "waiting" ? "waiting" : finding.status];
  const lines = [`${paint(colour, mark)} ${printable(headlineOf(finding)).replaceAll("\n", "\n  ")}`];
  for (const line of finding.detail?.trimEnd().split("\n") ?? []) {
    lines.push(`  ${paint("dim", "│")} ${printable(line)}`);
  }
  if ("fix" in finding) lines.push(`  ${paint("bold", "→")} ${printable(finding.fix)}`);
  return lines.join("\n");
}

export function renderFindings(findings: readonly Finding[], paint: Paint = unpainted): string {
  return findings.map((finding) => renderFinding(finding, paint)).join("\n");
}

export function renderJson(gate: string, { open, findings }: Verdict, data: object): string {
  return JSON.stringify({ schema: 1, gate, open, findings, data }, null, 2);
}

/**
 * Agents write much of what we show. Control and bidirectional characters could move the cursor or reorder
 * a line, and tag characters spell words that only a model sees. Either would hide something from the person about
 * to approve it.
 */
export function printable(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(/[^\P{Cc}\n\t]|[\u2028-\u202E\u2066-\u2069\u200B\u{E0000}-\u{E007F}]/gu, "\uFFFD");
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

export function listed(names: readonly string[], most = 20): string {
  const more = names.length > most ? ` and ${names.length - most} more` : "";
  return names.slice(0, most).join(", ") + more;
}

export function duration(seconds: number): string {
  const whole = Math.round(seconds);
  return whole < 60 ? `${whole} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`;
}

export function tokenCount(tokens: number): string {
  return `${tokens.toLocaleString("en-US")} ${tokens === 1 ? "token" : "tokens"}`;
}

export function dollars(usd: number): string {
  return `$${usd.toFixed(usd > 0 && usd < 0.01 ? 4 : 2)}`;
}
