// The lines of an allowed_signers file. ssh-keygen decides whether a signature holds, but does not say why one fails.
import { SIGNERS_FILE } from "../../config/files.ts";
import { folded, withPlainSpaces } from "../../core/text.ts";
import { NAMESPACE } from "../../system/signing.ts";

export const PUBLIC_KEY = /\b(?:ssh|ecdsa|sk)-[\w@.-]+ AAAA[\w+/]*=*/;

const OPTION = '(?:cert-authority|(?:namespaces|valid-after|valid-before)="[^"]*")';
const OPTIONS = new RegExp(`(?:^| )${OPTION}(?:,${OPTION})*$`, "i");
const PRINCIPALS = /^(?:"[^"]+"|[^\s"]+)$/;

export interface SignerLine {
  readonly number: number;
  /** Addresses, or patterns of them. */
  readonly principals: readonly string[];
  readonly options: string;
  /** Its type and its base64. */
  readonly key: string;
  /** Why it allows nobody, as what follows "line 3". */
  readonly fault: string | undefined;
}

export function signerLines(text: string): SignerLine[] {
  return text.split("\n").flatMap((written, index) => {
    const line = withPlainSpaces(written).replace(/\s+/g, " ").trim();
    if (line === "" || line.startsWith("#")) return [];
    const key = PUBLIC_KEY.exec(line);
    const head = line.slice(0, key?.index).trim();
    const options = OPTIONS.exec(head)?.[0] ?? "";
    const names = head.slice(0, head.length - options.length).replaceAll(", ", ",");
    return {
      number: index + 1,
      principals: names.replaceAll('"', "").split(","),
      options: options.trim(),
      key: key?.[0] ?? "",
      fault: key ? faultOf(names, options) : "holds no public key",
    };
  });
}

function faultOf(names: string, options: string): string | undefined {
  if (names === "") return "has a key with no address before it";
  if (!PRINCIPALS.test(names)) return "has more than addresses and options before its key";
  const [, namespaces] = /namespaces="([^"]*)"/i.exec(options) ?? [];
  return namespaces === undefined || matches(namespaces.split(","), NAMESPACE)
    ? undefined
    : `allows its key for "${namespaces}" and not for "${NAMESPACE}"`;
}

/** As SSH matches a list: `*` and `?` are wildcards, and `!` excludes. */
function matches(patterns: readonly string[], name: string): boolean {
  const fitting = patterns.filter((pattern) => {
    const literal = pattern.replace(/^!/, "").replace(/[$()+.[\\\]^{|}]/g, "\\$&");
    return new RegExp(`^${literal.replaceAll("?", ".").replace(/\*+/g, ".*")}$`).test(name);
  });
  return fitting.length > 0 && !fitting.some((pattern) => pattern.startsWith("!"));
}

/** An address is the same in any letter case. */
export function allows({ principals, fault }: SignerLine, address: string): boolean {
  return !fault && matches(principals.map(folded), folded(address));
}

/** An allowed_signers file of the lines that could vouch for this signature. Their addresses are matched already. */
export function signersFor(lines: readonly SignerLine[], address: string, signature: string): string {
  const signedWith = keyIn(signature);
  return lines
    .filter(
      (line) => allows(line, address) && (holds(line, signedWith) || /cert-authority/i.test(line.options)),
    )
    .map(({ options, key }) => `* ${options} ${key}\n`)
    .join("");
}

/** For a signature that no line could vouch for. Undefined when it is no signature at all. */
export function causeOfRefusal(
  lines: readonly SignerLine[],
  address: string,
  signature: string,
): string | undefined {
  const signedWith = keyIn(signature);
  if (signedWith === "") return undefined;
  const withKey = lines.filter((line) => holds(line, signedWith));
  const ofAddress = lines.filter(({ principals }) => folded(principals.join()).includes(folded(address)));
  const faulty = [...withKey, ...ofAddress].find(({ fault }) => fault);
  if (faulty) return `line ${faulty.number} of ${SIGNERS_FILE} ${faulty.fault}`;
  const others = withKey.flatMap(({ principals }) => principals);
  return others.length > 0
    ? `${SIGNERS_FILE} has this key for ${others.join(", ")} and not for ${address}`
    : `${address} with this key is not in ${SIGNERS_FILE}`;
}

const unpadded = (base64: string) => base64.replace(/=+$/, "");

const holds = ({ key }: SignerLine, base64: string) => base64 !== "" && unpadded(key).endsWith(` ${base64}`);

/** An SSH signature begins with six letters, a version, and the length and bytes of the key that made it. */
function keyIn(signature: string): string {
  const bytes = Buffer.from(signature, "base64");
  if (bytes.length < 14 || bytes.toString("latin1", 0, 6) !== "SSHSIG") return "";
  return unpadded(bytes.toString("base64", 14, 14 + bytes.readUInt32BE(10)));
}
