// Secrets that are known by their shape, as secretlint's rules have them. Its engine is not used: it answers only
// asynchronously, keeps a timing mark of every scan, and lets a comment in the text switch it off.
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { SecretLintRuleContext, SecretLintSourceCode } from "@secretlint/types";

export interface FoundSecret {
  /** Such as "github" or "privatekey". */
  readonly kind: string;
  readonly start: number;
  readonly end: number;
}

let found: FoundSecret[] = [];

const scanners = rules
  .filter(({ meta }) => meta.type === "scanner")
  .map(({ meta, create }) => {
    const kind = meta.id.replace(/.*-rule-/, "");
    const context: SecretLintRuleContext = {
      sharedOptions: {},
      createTranslator: () => (id) => ({ message: "", messageId: String(id), data: undefined }),
      report: ({ range: [start, end] }) => found.push({ kind, start, end }),
      ignore() {},
    };
    return create(context, {});
  });

// Common ones that those rules lack.
const OTHER_SHAPES = {
  stripe: /\b[rs]k_live_[A-Za-z\d]{20,}/g,
  google: /\bAIza[\w-]{35}\b/g,
  aws: /\bA[KS]IA(?!\w*EXAMPLE)[A-Z2-7]{16}\b/g,
};

/** In the order of the text. */
export function secretsShapedIn(content: string): FoundSecret[] {
  found = [];
  // Given no file's name, the rules read nothing else of it, and none waits for anything.
  for (const scanner of scanners) scanner.file?.({ content } as SecretLintSourceCode);
  for (const [kind, shape] of Object.entries(OTHER_SHAPES))
    for (const { index, 0: secret } of content.matchAll(shape))
      found.push({ kind, start: index, end: index + secret.length });
  return found.sort((one, other) => one.start - other.start);
}

// A key whose end is missing, which no rule knows.
const KEY_START = /(?<=-----BEGIN [A-Z ]*PRIVATE KEY-----\r?\n)([-+ ]?[A-Za-z\d+/=]{16,}\r?(\n|$))+/g;
const KEY_LINE = /^[A-Za-z\d+/=]+$/;

export function maskShapes(text: string): string {
  let [masked, done] = ["", 0];
  for (const { start, end } of secretsShapedIn(text)) {
    if (end <= done) continue;
    const from = Math.max(start, done);
    masked += text.slice(done, from) + maskOf(text.slice(from, end));
    done = end;
  }
  return (masked + text.slice(done)).replace(KEY_START, maskOf);
}

/**
 * An owner must see all of a patch, and code can be written so that it looks like part of a secret. So only unbroken
 * words are masked, and never a quote, a bracket or a semicolon.
 */
function maskOf(secret: string): string {
  const [, before = "", password, after] = /^([^:]*:\/\/[^:/]*:)(.*)(@[^@]*)$/.exec(secret) ?? [];
  if (password === undefined) return secret.replace(/[\w+/=.-]{16,}(?<!-)/g, "[masked]");
  return before + password.replace(/^[^"'`;()\s]+$|\w{8,}(?![\w(])/g, "[masked]") + after;
}

/** For a text that comes a line at a time, in which no single line shows that it is part of a private key. */
export function keyLineMasker(): (line: string) => string {
  let isInKey = false;
  return (line) => {
    const isPart = isInKey && KEY_LINE.test(line.trim());
    isInKey = isPart || /-----BEGIN [A-Z ]*PRIVATE KEY-----\s*$/.test(line);
    return isPart ? "[masked]" : line;
  };
}
