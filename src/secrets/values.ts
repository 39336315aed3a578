// Secrets that are known by their value, as the environment has them.
import { escapeRegex } from "../core/text.ts";

/** A value, and the name to show in its place. */
export type Secrets = ReadonlyMap<string, string>;

const SECRET_NAME =
  /TOKEN|SECRET|PASSW(OR)?D|PASSPHRASE|CREDENTIAL|APIKEY|COOKIE|(^|[_:])(KEY|PASS|PWD|PAT|AUTH|DSN|WEBHOOK)(_|$)/i;
// They say where a secret is or how it is used, or how many tokens a model may use.
const ABOUT_A_SECRET =
  /^(OLD)?PWD$|^GIT_CONFIG_KEY_|MAX_\w*TOKENS$|(?<!WEBHOOK)_(FILE|PATH|DIR|SOCK|HELPER|PROVIDER|TYPE|MODE|URL|HOST|DOMAIN|ENABLED)$/i;
// A shorter value turns up in ordinary text, where its mask would give it away.
const LEAST_LENGTH = 6;
const USER_INFO = /(?<=\b[a-z][a-z\d+.-]{0,20}:\/\/)([^\s/@:]*)(?::([^\s/@]*))?@/gi;

export const isSecretName = (name: string): boolean => SECRET_NAME.test(name) && !ABOUT_A_SECRET.test(name);

/** For a variable whose name tells nothing. */
export const looksRandom = (value: string): boolean =>
  /^[\w+=.~-][\w+/=.~-]{15,}$/.test(value) && /\d/.test(value) && /[a-z]/i.test(value);

export const withoutUserInfo = (text: string): string => text.replace(USER_INFO, "");

/** A web address with a long user name and no password has a token there. */
export function passwordsIn(text: string): string[] {
  return Array.from(
    text.matchAll(USER_INFO),
    ([, user = "", password]) => password || (looksRandom(user) ? user : ""),
  );
}

export function secretsIn(variables: Readonly<Record<string, string | undefined>>): Secrets {
  return new Map(
    Object.entries(variables).flatMap(([name, value = ""]) => {
      const isPath = /^\/[\w.-]+\/[\w./-]*\.\w+$/.test(value);
      const values = [...(isSecretName(name) && !isPath ? [value] : []), ...passwordsIn(value)];
      return values.map((each) => [each, name] as const);
    }),
  );
}

/** As programs print it: line by line, in JSON, in a URL, and in base64. */
function spellingsOf(value: string): string[] {
  const whole = value.trim();
  if (whole.length < LEAST_LENGTH) return [];
  const bytes = String.fromCharCode(...new TextEncoder().encode(whole).subarray(0, 3000));
  // Three bytes make four characters, so there is a spelling for each number of bytes that may come before it.
  const base64 = [0, 1, 2].map((skipped) =>
    btoa(bytes.slice(skipped, skipped + Math.floor((bytes.length - skipped) / 3) * 3)),
  );
  const lines = whole.split(/\r?\n/).map((line) => line.trim());
  const others = [
    JSON.stringify(whole).slice(1, -1),
    encodeURIComponent(whole),
    ...base64.filter(({ length }) => length >= 8),
  ];
  return [...new Set([whole, ...lines.filter((line) => line.length >= 16), ...others])];
}

export const withSpellings = (secrets: Secrets): Secrets =>
  new Map(
    [...secrets].flatMap(([value, name]) => spellingsOf(value).map((spelling) => [spelling, name] as const)),
  );

export function maskValues(text: string, secrets: Secrets): string {
  const found = [...secrets.keys()].filter((value) => text.includes(value));
  if (found.length === 0) return text;
  // In one pass, and the longest first, so that no rest of a secret is left beside the mask of a shorter one.
  const any = found.sort((one, other) => other.length - one.length).map(escapeRegex);
  return text.replace(new RegExp(any.join("|"), "g"), (value) => `[masked ${secrets.get(value)}]`);
}
