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

const KEY_LINE = /[A-Za-z\d+/=]{16,}/g;

export function maskShapes(text: string): string {
  let [masked, done] = ["", 0];
  for (const { start, end } of secretsShapedIn(text)) {
    if (end <= done) continue;
    const from = Math.max(start, done);
    const secret = text.slice(from, end);
    // An owner must see all of a patch, so code cannot be hidden between the first and last line of a key.
    masked +=
      text.slice(done, from) + (/\s/.test(secret) ? secret.replace(KEY_LINE, "[masked]") : maskOf(secret));
    done = end;
  }
  return masked + text.slice(done);
}

/** Of an address, only the password is secret. */
function maskOf(secret: string): string {
  return secret.includes("@") ? secret.replace(/(?<=:\/\/[^:/]*:).*@/, "[masked]@") : "[masked]";
}

/** For a text that comes a line at a time, in which no single line shows that it is part of a private key. */
export function keyLineMasker(): (line: string) => string {
  let isInKey = false;
  return (line) => {
    if (line.includes("PRIVATE KEY")) isInKey = line.lastIndexOf("-----BEGIN") > line.lastIndexOf("-----END");
    else if (isInKey) return line.replace(KEY_LINE, "[masked]");
    return line;
  };
}
