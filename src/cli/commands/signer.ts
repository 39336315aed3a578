import { resolve } from "node:path";
import { addSigner, isPlainAddress, listSigners, signerFaults } from "../../app/approvals/allowed-signers.ts";
import { agentRefusal } from "../../app/approvals/signer.ts";
import { PUBLIC_KEY } from "../../app/approvals/signer-lines.ts";
import { findProject } from "../../app/project.ts";
import { SIGNERS_FILE } from "../../config/files.ts";
import { known, present } from "../../core/fact.ts";
import { problem } from "../../core/problem.ts";
import { printable } from "../../core/render.ts";
import { findingsOf, verdictOf } from "../../core/verdict.ts";
import { isPublicKey } from "../../system/signing.ts";
import { readText } from "../../system/text-file.ts";
import type { Report } from "../report.ts";
import { renderTable } from "../views.ts";

export async function add(address: string, given: string): Promise<Report> {
  const fromAgent = agentRefusal();
  if (fromAgent) return { verdict: verdictOf([fromAgent]) };
  if (!isPlainAddress(address))
    throw problem("signer", `"${address}" is not a plain address.`, "Give your teammate's git user.email.");
  const file = PUBLIC_KEY.test(given) ? present(given) : readText(resolve(given));
  if (file.is === "unreadable")
    throw problem("signer", `Cannot read ${given}: ${file.why}.`, "Give the key itself, in quotes.");
  const key = PUBLIC_KEY.exec(known(file) ?? "")?.[0];
  if (!key || !(await isPublicKey(key))) {
    throw problem(
      "signer",
      "That is neither an SSH public key nor a file that holds one.",
      "Ask your teammate for ~/.config/routelock/signing_key.pub.",
    );
  }
  const added = addSigner((await findProject(process.cwd())).root, address, key);
  const says = added
    ? `Added ${address}. In CI it counts once this is on the base branch.`
    : `${address} already has this key.`;
  return { verdict: verdictOf([findingsOf("signers", SIGNERS_FILE).pass(says)]) };
}

export async function list(): Promise<Report> {
  const { root } = await findProject(process.cwd());
  const signers = listSigners(root).flatMap(({ principals, key, fault }) =>
    fault ? [] : { principals, key },
  );
  const table = renderTable(signers.map(({ principals, key }) => [principals.join(", "), key]));
  return {
    verdict: verdictOf(signerFaults(root)),
    data: { signers },
    before: printable(table) || "Nobody may approve yet. Add yourself with: routelock init",
  };
}
