/** A word or a sign in its plain spelling, and where it stands in the text. */
interface Token {
  readonly plain: string;
  readonly start: number;
  readonly end: number;
}

const TOKEN = new RegExp(
  [
    // A word holds its inner hyphens, and whatever a formatter or emphasis left in it.
    /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:[*_`\\'’\p{Pd}]{1,8}[\p{L}\p{N}][\p{L}\p{N}\p{M}]*)*/u,
    // The mark of a block quote is part of its wrapping.
    /\n[ \t]*>[ \t>]*/u,
    /-{1,2}>|=>|&(?:lt|gt|amp|quot|apos);/u,
    // The dashes of a flag or a negative number.
    /-{1,2}(?=[\p{L}\p{N}])/u,
    /[^\s*_`\\"'„‚\p{Pi}\p{Pf}\p{Pd}\p{M}\p{Cf}]/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);

const SIGNS = new Map(
  Object.entries({
    "->": "→",
    "-->": "→",
    "=>": "→",
    "⇒": "→",
    "⟶": "→",
    "&lt;": "<",
    "&gt;": ">",
    "&amp;": "&",
    "&quot;": "",
    "&apos;": "",
  }),
);

const CLOSING = new Set(".,;:!?");

/**
 * The form in which texts are compared: words and signs in lower case, one space apart. Wrapping, emphasis,
 * backticks, escapes, quotation marks, free-standing dashes and closing punctuation are gone, so it may be empty.
 */
export function normalise(text: string): string {
  const plain = tokensOf(text).map((token) => token.plain);
  return plain.slice(0, plain.findLastIndex((token) => !CLOSING.has(token)) + 1).join(" ");
}

export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: written, index: start } of text.matchAll(TOKEN)) {
    const plain = written.startsWith("\n") ? "" : plainly(written);
    if (plain) tokens.push({ plain, start, end: start + written.length });
  }
  return tokens;
}

function plainly(written: string): string {
  if (/^[a-z\d]+$/i.test(written)) return written.toLowerCase();
  return (
    SIGNS.get(written) ??
    written
      .normalize()
      .toLowerCase()
      .replace(/[*_`\\'’]/g, "")
      .replace(/\p{Pd}+/gu, "-")
  );
}

/** The normalised pieces between the ellipses of an excerpt. */
export function fragmentsOf(excerpt: string): string[] {
  return excerpt
    .split(/\[(?:…|\.{3})\]|\((?:…|\.{3})\)|…|\.{3,}/)
    .map((piece) => normalise(piece).replace(/^(?:[.,;:!?)] )+/, ""))
    .filter((fragment) => /[\p{L}\p{N}]/u.test(fragment));
}

/** Whether a normalised text holds each fragment, as whole words and in order. */
export function containsFragments(plain: string, fragments: readonly string[]): boolean {
  const searched = ` ${plain} `;
  let from = 0;
  for (const fragment of fragments) {
    const at = searched.indexOf(` ${fragment} `, from);
    if (at < 0) return false;
    from = at + fragment.length + 1;
  }
  return fragments.length > 0;
}
