import type { Write } from "../core/effects.ts";
import { type Fact, known } from "../core/fact.ts";
import type { HostFile } from "../core/host.ts";
import { type Finding, findingsOf } from "../core/verdict.ts";
import { isWithin } from "../core/within.ts";
import { formerIds, type GuardRules, idIn, type Layout } from "./layout.ts";

export const BOUNDED_FILE = ".bounded";

// Deleting these is allowed, as part of reinstalling. The host then warns that the hook is missing.
const INSTALLED_HOOK = /^node_modules\/(\.bin\/routelock-hook$|routelock\/)/;
const OWN_PATHS = ["routelock.json", ".routelock"];

/** How a denial begins: who would do what to which file. */
export function describeWrite({ how, by }: Write, shown: string): string {
  const verbs = {
    write: "would write",
    delete: "would remove",
    metadata: "would alter",
    handed: "is a program that we do not know, and is handed",
  };
  return `\`${by}\` ${verbs[how]} ${shown}`;
}

const FORMATTER = /prettier|biome|fmt$|dprint|markdownlint/;

/** The agent seldom meant to touch the file at all, and then there is an honest way on. */
export function withHint({ how, by }: Write, fix: string): string {
  if (FORMATTER.test(by))
    return "Format only the files that you changed, or have the formatter ignore this one.";
  return how === "handed" ? `To read it, use your file-reading tool or \`cat\`. ${fix}` : fix;
}

/** Gate C, and the gates' own files. `path` is the write's, relative to the repository's root. */
export function checkProtected(write: Write, path: string, { code }: GuardRules): Finding | undefined {
  const deny = (check: string, why: string, fix: string) =>
    findingsOf(check, path).block(`${describeWrite(write, path)}. ${why}`, withHint(write, fix));

  if (/(^|\/)approval\.md$/i.test(path)) {
    return deny(
      "approval-file",
      "Only the owner's approval writes an approval.md.",
      "Ask the owner to run /approve <change> design|plan, or `routelock approve` or `revoke` in a terminal.",
    );
  }
  if (OWN_PATHS.some((own) => isWithin(own, path))) {
    return deny(
      "gate-files",
      "That is the gates' own configuration.",
      "Tell the owner what should change in it, and why.",
    );
  }
  if (write.how === "delete" ? path === ".git" : write.how !== "handed" && INSTALLED_HOOK.test(path)) {
    return deny("gate-files", "Without it as it is, the gates would be off.", "Leave it to the owner.");
  }
  if (code && write.how !== "delete" && path.toLowerCase() === BOUNDED_FILE) {
    return deny(
      "gate-files",
      "That file lifts the code gate.",
      `If this is a bounded task, ask the owner to create ${BOUNDED_FILE}.`,
    );
  }
  return undefined;
}

/** For what lies outside the repository: the signing key, the store and the log, or the repository as a whole. */
export function checkOutside(write: Write, ownFolders: readonly string[], root: string): Finding | undefined {
  const { path, folder, how } = write;
  const removes = (inner: string) => folder === true && how === "delete" && isWithin(path, inner);
  const inOwn = how !== "handed" && ownFolders.some((own) => isWithin(own, path) || removes(own));
  if (!inOwn && !removes(root)) return undefined;
  const why = inOwn
    ? "Routelock keeps the signing key and its records there."
    : "That holds this whole repository.";
  return findingsOf("gate-files", path).block(
    `${describeWrite(write, path)}. ${why}`,
    "Leave it to the owner.",
  );
}

export function checkHostFile(write: Write, file: HostFile, existing: Fact<string>): Finding | undefined {
  const { block, unknown } = findingsOf("gate-files", file.path);
  const what = describeWrite(write, file.path);
  if (existing.is === "unreadable") {
    return unknown(
      `${what}, which can switch the gates off and cannot be read, as ${existing.why}.`,
      "Leave it to the owner.",
    );
  }
  const before = known(existing);
  if (!file.weakening) {
    return before === undefined
      ? undefined
      : block(`${what}, which is part of the gates.`, withHint(write, "Leave it to the owner."));
  }
  if (write.how === "metadata") {
    const couldHideOurs = /^ch(mod|own)/.test(write.by) && file.weakening(before, undefined) !== undefined;
    return couldHideOurs
      ? block(`${what}, which the host must be able to read.`, "Leave it to the owner.")
      : undefined;
  }
  if (write.how !== "delete" && write.content === undefined) {
    const fix = "Change it with your file-writing or editing tool, so that the result can be checked.";
    return block(
      `${what}, which can switch the gates off, and its new text cannot be known.`,
      withHint(write, fix),
    );
  }
  const weakening = file.weakening(before, write.content);
  return weakening === undefined
    ? undefined
    : block(
        `${what}, and that ${weakening}.`,
        "Make the change without that part, or leave it to the owner.",
      );
}

/** Whether a rename moves one whole change into the archive under its own name. Both paths are relative. */
export function isArchiving(layout: Layout, from: string, to: string): boolean {
  const id = idIn(layout.change, from);
  const name = layout.archive && idIn(`${layout.archive}/{id}`, to);
  return id !== undefined && name !== undefined && formerIds(name).includes(id);
}
