import { counted } from "../core/render.ts";
import { type Finding, findingsOf } from "../core/verdict.ts";
import { shellWord } from "../shell/quote.ts";
import { fileList, newest, TOLERANCE_SECONDS, timeSpan } from "./dated.ts";
import type { CheckoutStatus, Mode, Vault } from "./facts.ts";

const NO_VAULT = "This project has no vault of notes.";
const SAVE = "/mm save, or bring it up to date by hand; then commit and push the vault";
const LINK = "/mm vault, or name the folder with --vault or clear.vault in routelock.json";

export function checkVaultRepo(vault: Vault): Finding[] {
  const { skip, warn, block, unknown } = findingsOf("vault-repo");
  if (vault.is === "unused") return [skip(NO_VAULT)];
  if (vault.is === "unreadable") {
    const says = `Cannot read ${vault.file}, which may name a vault: ${vault.why}.`;
    return [unknown(says, "Mend that file, or name the vault with --vault.")];
  }
  if (vault.is !== "found")
    return [(vault.is === "absent" ? warn : unknown)(`The vault was not found: ${vault.why}.`, LINK)];
  if (vault.checkout) return checkVaultCheckout(vault.path, vault.checkout);
  return [
    block(
      `Git does not track the vault ${vault.path}, so it has no history and no copy.`,
      `/mm vault, or: git init ${shellWord(vault.path)}`,
    ),
  ];
}

function checkVaultCheckout(path: string, { changes, operation, sync }: CheckoutStatus): Finding[] {
  const { pass, warn, block, unknown } = findingsOf("vault-repo");
  const git = `git -C ${shellWord(path)}`;
  const findings: Finding[] = [];
  if (operation)
    findings.push(block(`A ${operation} is in progress in the vault.`, `${git} ${operation} --continue`));
  if (changes.length > 0) {
    findings.push(
      block(
        `Not committed in the vault: ${counted(changes.length, "file")}.`,
        `${git} add . && ${git} commit && ${git} push`,
        fileList(changes),
      ),
    );
  }
  if (sync.is !== "tracking") {
    const why = sync.is === "detached" ? "a detached HEAD" : sync.is;
    return [
      ...findings,
      unknown(
        `The vault has ${why}, so whether it is pushed cannot be told.`,
        `Give it a branch and a remote, then: ${git} push -u origin HEAD`,
      ),
    ];
  }
  if (sync.ahead > 0)
    findings.push(block(`Not pushed from the vault: ${counted(sync.ahead, "commit")}.`, `${git} push`));
  if (sync.behind > 0)
    findings.push(
      warn(`The vault was ${counted(sync.behind, "commit")} behind when it was last fetched.`, `${git} pull`),
    );
  return findings.length > 0 ? findings : [pass(`The vault ${path} is committed and pushed.`)];
}

/** A vault can be clean and pushed, and still describe last week. Between phases nobody reads it, so that only warns. */
export function checkVaultFiles(vault: Vault, mode: Mode, lastCommit: number | undefined): Finding[] {
  const { skip } = findingsOf("vault-files");
  if (vault.is === "unused") return [skip(NO_VAULT)];
  // What is wrong with the vault itself is said once, by vault-repo.
  if (vault.is !== "found" || !vault.checkout) return [skip("There are no vault files to compare.")];
  if (vault.files.length === 0) return [skip("The vault has no handoff.md or dashboard.md.")];
  if (lastCommit === undefined) return [skip("There is no commit to compare the vault's files with.")];

  return vault.files.map(({ path, at }) => {
    const { pass, warn, block, unknown } = findingsOf("vault-files", path);
    const fault = vault.faults.get(path);
    if (fault) return unknown(`Cannot read the vault's file: ${fault}.`, SAVE);
    if (lastCommit - at <= TOLERANCE_SECONDS) return pass("The vault's file is as new as the last commit.");
    return (mode === "end" ? block : warn)(
      `The vault's file is ${timeSpan(lastCommit - at)} behind the last commit.`,
      SAVE,
    );
  });
}

export function checkSessionLog(vault: Vault, mode: Mode, lastCommit: number | undefined): Finding {
  const { skip, block } = findingsOf("session-log");
  if (vault.is === "unused") return skip(NO_VAULT);
  if (mode === "mid") return skip("A session log is needed only at the end of a session.");
  if (vault.is !== "found") return skip("There is no vault to hold a session log.");
  if (lastCommit === undefined) return skip("There is no commit to compare a session log with.");

  const log = newest(vault.logs);
  if (!log) return block(`There is no session log in ${vault.path}/sessions.`, SAVE);
  const about = findingsOf("session-log", log.path);
  const fault = vault.faults.get(log.path);
  if (fault) return about.unknown(`Cannot read the newest session log: ${fault}.`, SAVE);
  return log.at >= lastCommit
    ? about.pass("The session log is as new as the last commit.")
    : about.block(`The newest session log is ${timeSpan(lastCommit - log.at)} behind the last commit.`, SAVE);
}
