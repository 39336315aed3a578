import { existsSync, linkSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { known } from "../core/fact.ts";
import { problem } from "../core/problem.ts";
import { inScratch } from "./files.ts";
import { launch } from "./launcher.ts";
import { runTool } from "./process.ts";
import { readText } from "./text-file.ts";

// Keeps a signature made for git or for SSH itself from passing as an approval, and the other way round.
export const NAMESPACE = "routelock";

/** Leaves a key that already exists alone, even one that another process made a moment ago. */
export async function ensureKey(path: string): Promise<void> {
  if (existsSync(path)) return;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  await inScratch(join(dirname(path), "routelock-"), async (scratch) => {
    const draft = join(scratch, "key");
    await sshKeygen(["-q", "-t", "ed25519", "-N", "", "-C", NAMESPACE, "-f", draft], "make a signing key");
    if (existsSync(path)) return;
    linkSync(draft, path);
    renameSync(`${draft}.pub`, `${path}.pub`);
  });
}

/** The key's type and its base64, for a private key or for the public half of one that an SSH agent holds. */
export async function publicKey(path: string): Promise<string> {
  const stored = readText(path.endsWith(".pub") ? path : `${path}.pub`);
  if (stored.is === "unreadable" && path.endsWith(".pub"))
    throw problem("signing", `Cannot read ${path}: ${stored.why}.`, "Save it as UTF-8 text.");
  const line = known(stored) ?? (await sshKeygen(["-y", "-f", path], `read the key ${path}`));
  return line.trim().split(/\s+/, 2).join(" ");
}

export function signerLine(principal: string, key: string): string {
  return `${principal} namespaces="${NAMESPACE}" ${key}`;
}

/** The signature as one line of base64. A passphrase or a touch is asked for on the terminal, by ssh-keygen. */
export async function sign(keyPath: string, text: string): Promise<string> {
  const armoured = await sshKeygen(
    ["-Y", "sign", "-n", NAMESPACE, "-f", keyPath],
    `sign with ${keyPath}`,
    text,
  );
  return armoured.replace(/-----[A-Z ]+-----|\s/g, "");
}

/** `signers` is the text of an allowed_signers file. */
export function verifies(
  signers: string,
  principal: string,
  text: string,
  signature: string,
): Promise<boolean> {
  return inScratch(resolve(tmpdir(), "routelock-"), async (scratch) => {
    const [signersFile, signatureFile] = [join(scratch, "signers"), join(scratch, "signature")];
    writeFileSync(signersFile, signers);
    writeFileSync(
      signatureFile,
      `-----BEGIN SSH SIGNATURE-----\n${signature}\n-----END SSH SIGNATURE-----\n`,
    );
    const args = ["-Y", "verify", "-n", NAMESPACE, "-f", signersFile, "-s", signatureFile, "-I", principal];
    return !principal.includes("\0") && (await launch(["ssh-keygen", ...args], { stdin: text })).code === 0;
  });
}

async function sshKeygen(args: readonly string[], purpose: string, stdin?: string): Promise<string> {
  // As a hook we have no terminal of our own, and a passphrase prompt would land in the middle of the host's.
  const detached = !process.stdin.isTTY && !process.stderr.isTTY;
  const { code, stdout, stderr } = await runTool(["ssh-keygen", ...args], { stdin, detached });
  if (code !== 0)
    throw problem("signing", `Cannot ${purpose}.`, "Mend what ssh-keygen reports and try again.", stderr);
  return stdout.toString();
}

export async function isPublicKey(key: string): Promise<boolean> {
  return (await runTool(["ssh-keygen", "-l", "-f", "-"], { stdin: key })).code === 0;
}
