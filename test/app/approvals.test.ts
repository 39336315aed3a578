import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkApproval, signApproval } from "../../src/app/approvals/signer.ts";
import { applyInit, planInit } from "../../src/app/init/init.ts";
import { readApproval, withApproval, withoutApprovals } from "../../src/artifacts/approval-file.ts";
import { judgeApproval } from "../../src/core/approval.ts";
import { present } from "../../src/core/fact.ts";
import { decodeText } from "../../src/core/text.ts";
import { scriptedProject } from "../support/project.ts";
import { git, newFolder, read, write } from "../support/repository.ts";

const SIGNERS = ".routelock/allowed_signers";
const question = { id: "RL-1", stage: "analysis", sha256: "a".repeat(64) };

async function judge(project, text, asked = question) {
  const approval = readApproval(decodeText(Buffer.from(text)), asked.stage);
  return judgeApproval(asked, await checkApproval(project, asked, approval));
}

test("an approval holds for its own id, stage, digest, approver and time, and for nothing else", async () => {
  const { project, root } = await scriptedProject();
  const signers = read(root, ".routelock/allowed_signers");
  write(root, {
    ".routelock/allowed_signers": `\uFEFF${signers}${signers.replace("owner@", "other@")}`.replaceAll(
      "\n",
      "\r\n",
    ),
  });
  const text = withApproval("", "analysis", await signApproval(project, question));
  const says = async (...given) => (await judge(project, ...given)).says;

  expect((await judge(project, `\uFEFF${text.replaceAll("\n", "\r\n")}`)).status).toBe("pass");
  expect(await says(text, { ...question, sha256: "b".repeat(64) })).toMatch(/changed after approval/);
  for (const forged of [
    [text, { ...question, id: "RL-2" }],
    [text.replace("analysis", "merge"), { ...question, stage: "merge" }],
    [text.replace(question.sha256, "b"), { ...question, sha256: "b" }],
    [text.replace("owner@", "other@")],
    [text.replace(/at: \d/, "at: 1")],
    ["analysis:\n  by: owner@example.test\n"],
  ]) {
    expect(await says(...forged)).toMatch(/no valid signature/);
  }
  expect(await judge(project, "analysis: [")).toMatchObject({
    status: "unknown",
    fix: expect.stringContaining("routelock approve RL-1 analysis"),
  });
});

test("a key of the user's own counts once it is an allowed signer", async () => {
  const { project, root } = await scriptedProject();
  const key = join(newFolder(), "own key");
  execFileSync("ssh-keygen", ["-q", "-t", "ecdsa", "-N", "", "-f", key]);
  git(root, "config", "routelock.signingKey", key);
  const text = withApproval("", "analysis", await signApproval(project, question));

  expect((await judge(project, text)).status).toBe("block");
  await applyInit(project, await planInit(project), { key });
  expect((await judge(project, text)).status).toBe("pass");
});

test("writing or removing one stage leaves the rest to the character", () => {
  const design = "#Signed at the review.\ndesign:\n      by:   'a'  #me\n      sha256: 0012e3\n";
  const approval = { by: "b", at: "now", sha256: "f1", signature: "s" };
  const plan = "plan:\n  by: b\n  at: now\n  sha256: f1\n  signature: s\n";

  const marked = (yaml) => `---\n${yaml}...\n`;

  expect(withApproval(design.trimEnd(), "plan", approval)).toBe(marked(design + plan));
  expect(withApproval(marked(design), "plan", approval)).toBe(marked(design + plan));
  expect(withApproval(`Plan:\n  by: old\n${design}`, "plan", approval)).toBe(marked(plan + design));
  expect(withApproval("{ design: { by: a } }", "plan", approval)).toBe(marked(`design:\n  by: a\n${plan}`));
  expect(withoutApprovals(marked(design + plan), ["plan"])).toBe(marked(design));
  expect(withoutApprovals(marked(plan), ["plan"])).toBeUndefined();
});

test("the markers that keep Prettier from flattening the file are optional to the reader", () => {
  const approval = { by: "b", at: "now", sha256: "f1", signature: "s" };
  const written = withApproval("", "plan", approval);
  for (const text of [written, written.trimEnd(), written.replaceAll("\n", " \n"), written.slice(4, -4)])
    expect(readApproval(present(text), "plan"), text).toEqual(present(approval));
});

test("a line of allowed_signers counts as it was meant, or is named as the cause", async () => {
  const { project, root } = await scriptedProject();
  const key = /ssh-\S+ \S+/.exec(read(root, SIGNERS))[0];
  const text = withApproval("", "analysis", await signApproval(project, question));
  const says = async (signers) => {
    write(root, { [SIGNERS]: signers });
    return (await judge(project, text)).says;
  };

  for (const signers of [
    `Owner@Example.TEST ${key}`,
    `*@EXAMPLE.test namespaces="git,routelock" ${key} my laptop`,
    `"a@example.test,owner@example.test" ${key}`,
    `a@example.test, owner@example.test\u00A0${key}`,
    `${key}\nowner@example.test ${key.slice(0, 30)}\nowner@example.test ${key}`,
  ]) {
    expect(await says(signers)).toMatch(/^owner@example.test approved/);
  }
  for (const [signers, cause] of [
    [`# Team\n${key} owner@example.test`, `line 2 of ${SIGNERS} has a key with no address before it`],
    [`The Owner <owner@example.test> ${key}`, "has more than addresses and options before its key"],
    [`owner@example.test namespaces="git" ${key}`, 'allows its key for "git" and not for "routelock"'],
    ["owner@example.test", "holds no public key"],
    [`onwer@example.test ${key}`, "has this key for onwer@example.test and not for owner@example.test"],
    [`*@example.test,!OWNER@example.test ${key}`, "and not for owner@example.test"],
    [`# owner@example.test ${key}`, "owner@example.test with this key is not in"],
    [`owner@example.test valid-before="20000101" ${key}`, "no valid signature"],
    [Buffer.from(`owner@example.test ${key}`, "utf16le"), "not UTF-8 text"],
  ]) {
    expect(await says(signers)).toContain(cause);
  }
});

test("init adds a line for a key that is listed bare, and none for an address in another letter case", async () => {
  const { project, root } = await scriptedProject();
  const line = read(root, SIGNERS);
  const bare = line.slice(line.indexOf("ssh-"));
  for (const [before, added] of [
    [bare, line],
    [line.replace("owner", "Owner"), ""],
  ]) {
    write(root, { [SIGNERS]: before });
    await applyInit(project, await planInit(project), {});
    expect(read(root, SIGNERS)).toBe(before + added);
  }
});

test("an approval that a formatter has flattened says so", () => {
  expect(readApproval(present("plan:\nby: a\nsignature: s\n"), "plan")).toEqual({
    is: "unreadable",
    why: "its lines have lost their indentation",
  });
});
