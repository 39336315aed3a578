import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { OWN_FOLDER, SIGNERS_FILE } from "../../config/files.ts";
import { known } from "../../core/fact.ts";
import { problem } from "../../core/problem.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { signerLine } from "../../system/signing.ts";
import { readText } from "../../system/text-file.ts";
import { allows, type SignerLine, signerLines } from "./signer-lines.ts";

/** In allowed_signers these characters would make a pattern, a list or a comment of the name. */
export function isPlainAddress(address: string): boolean {
  return /^[^\s"*?!,#][^\s"*?!,]*$/.test(address);
}

function signersText(root: string): string {
  const file = readText(join(root, SIGNERS_FILE));
  if (file.is === "unreadable")
    throw problem("signers", `Cannot read ${SIGNERS_FILE}: ${file.why}.`, "Save it as UTF-8 text.");
  return known(file) ?? "";
}

export function listSigners(root: string): SignerLine[] {
  return signerLines(signersText(root));
}

export function isAllowed(root: string, address: string, key: string): boolean {
  return listSigners(root).some((line) => line.key === key && allows(line, address));
}

/** A warning for each line that allows nobody. */
export function signerFaults(root: string): Finding[] {
  return listSigners(root).flatMap(({ number, fault }) =>
    fault
      ? findingsOf("signers", `${SIGNERS_FILE}:${number}`).warn(
          `This line ${fault}, so it allows nobody.`,
          "Remove it, and run: routelock signer add <email> <key>",
        )
      : [],
  );
}

/** False when this address already has this key. */
export function addSigner(root: string, address: string, key: string): boolean {
  if (isAllowed(root, address, key)) return false;
  const text = signersText(root);
  mkdirSync(join(root, OWN_FOLDER), { recursive: true });
  appendFileSync(
    join(root, SIGNERS_FILE),
    `${text === "" || text.endsWith("\n") ? "" : "\n"}${signerLine(address, key)}\n`,
  );
  return true;
}
