import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { signApproval } from "../../src/app/approvals/signer.ts";
import { findChange } from "../../src/app/changes/find.ts";
import { revokeChange } from "../../src/app/changes/revoke.ts";
import { statusOf } from "../../src/app/changes/status.ts";
import { verifyApprovals } from "../../src/app/changes/verify.ts";
import { openChangeWorkspace } from "../../src/app/changes/workspace.ts";
import { withApproval } from "../../src/artifacts/approval-file.ts";
import { renderFindings } from "../../src/core/render.ts";
import { blocks } from "../../src/core/verdict.ts";
import { digestOf } from "../../src/markdown/digest.ts";
import * as valid from "../support/artifacts.mjs";
import { APPROVAL, changeFiles, gated, PLAN, planFor } from "../support/gated.ts";
import { commit, git, read, write } from "../support/repository.ts";

const DESIGN = "openspec/changes/demo/design.md";
const faults = async (root, base) =>
  renderFindings((await verifyApprovals(root, base)).findings.filter(blocks));

function archive(root) {
  mkdirSync(join(root, "openspec/changes/archive"), { recursive: true });
  renameSync(join(root, "openspec/changes/demo"), join(root, "openspec/changes/archive/2026-01-02-demo"));
}

describe("approving", () => {
  test("status follows a change through its life, and each precondition is named", async () => {
    const { root, project, approve } = await gated({
      files: { ...changeFiles("demo"), "openspec/changes/demo/builder-check.md": " \n" },
    });
    const status = () => statusOf(openChangeWorkspace(root), "demo");
    await expect(approve("dmeo", "design")).rejects.toThrow(/Did you mean demo\?/);
    await expect(approve("demo", "design")).rejects.toThrow(/builder-check.md: It is empty/);
    expect(await status()).toMatchObject({
      stage: "design",
      waitingFor: null,
      next: expect.stringContaining("builder-check.md"),
    });

    write(root, changeFiles("demo"));
    await expect(approve("demo", "plan")).rejects.toThrow(
      /design not approved.*→ First: routelock approve demo design\n.*demo has no plan/s,
    );
    expect(await status()).toMatchObject({ stage: "design", waitingFor: "design" });
    await approve("demo", "design");
    expect(await status()).toMatchObject({ stage: "plan", waitingFor: null });

    write(root, { [PLAN]: planFor(), "openspec/changes/demo/plan.md": "Second." });
    expect(await status()).toMatchObject({ stage: "plan", waitingFor: "plan" });
    const designOnly = read(root, APPROVAL);
    await approve("demo", "plan");
    expect(read(root, APPROVAL).startsWith(designOnly.replace("...\n", ""))).toBe(true);
    expect(await status()).toMatchObject({ stage: "ready" });

    const place = await findChange(openChangeWorkspace(root), "demo");
    expect(revokeChange(project, place, "plan").open).toBe(true);
    expect(read(root, APPROVAL)).toBe(designOnly);
    expect(revokeChange(project, place, "plan").open).toBe(false);
    await approve("demo", "plan");
    revokeChange(project, place, "design");
    expect(read(root, APPROVAL)).toBeUndefined();
  });

  test("under a reused name, the plan that the archived change never had approved does not count", async () => {
    const { root, approve } = await gated();
    commit(root, { [PLAN]: planFor() });
    archive(root);
    commit(root);
    write(root, { ...changeFiles("demo"), "docs/superpowers/plans/new.md": `${planFor()}New.\n` });
    await approve("demo", "design");
    await approve("demo", "plan");
    expect((await statusOf(openChangeWorkspace(root), "demo")).next).toContain("new.md");
  });

  test("a design file or a plan that cannot be read is named with the cause, and not taken for missing", async () => {
    const { root, approve, writing } = await gated();
    const says = async () => (await statusOf(openChangeWorkspace(root), "demo")).says;
    const asUtf16 = (path, text) => writeFileSync(join(root, path), `\uFEFF${text}`, "utf16le");
    asUtf16(DESIGN, "Design.");
    expect(await says()).toMatch(/design\.md: Cannot read it: .*UTF-/);
    expect(await writing(PLAN, planFor())).toMatch(/design\.md: Cannot read it: .*UTF-/);

    write(root, { ...changeFiles("demo"), [PLAN]: "" });
    await approve("demo", "design");
    asUtf16(PLAN, planFor());
    expect(await says()).toMatch(/demo\.md: Cannot read it: .*UTF-/);
    write(root, { [PLAN]: planFor() + "я".repeat(300_000) });
    await expect(approve("demo", "plan")).rejects.toThrow(/larger than the limit of 512 KiB/);
    expect(await writing(PLAN, read(root, PLAN))).toMatch(/larger than the limit of 512 KiB/);
  });

  test("a design file and a change's own plan count in any letter case", async () => {
    const { root, approve } = await gated();
    renameSync(join(root, DESIGN), join(root, "openspec/changes/demo/Design.MD"));
    await approve("demo", "design");
    write(root, { "openspec/changes/demo/PLAN.md": "- [ ] Build it\n" });
    expect(await faults(root)).toMatch(/PLAN\.md: plan not approved/);
    await approve("demo", "plan");
    renameSync(join(root, APPROVAL), join(root, "openspec/changes/demo/Approval.md"));
    expect(await faults(root)).toBe("");

    write(root, {
      "openspec/changes/demo/plan.md": "- [ ] Build it\n",
      "openspec/changes/demo/PLAN.md": "Other\n",
    });
    expect(await faults(root)).toMatch(/PLAN\.md/);
  });

  test("a name with a space and an accent goes through the loop, however it is typed and stored", async () => {
    const [stored, typed] = ["cafe\u0301 menu", "caf\u00E9 menu"];
    const { root, approve, writing, dispatching } = await gated({ files: changeFiles(stored) });
    const plan = (id) => `docs/superpowers/plans/${id}.md`;
    expect(await writing(plan(stored), planFor(typed))).toContain(`routelock approve '${stored}' design`);
    await approve(typed.toUpperCase(), "design");
    commit(root, { [plan(stored)]: planFor(typed) });
    expect(await dispatching(`Do ${plan(typed)}`)).toMatch(/plan not approved for/);
    await approve(typed, "plan");
    expect(await dispatching(`Do ${plan(typed)}`)).toBeNull();

    renameSync(join(root, "openspec/changes", stored), join(root, "openspec/changes", typed));
    expect(await faults(root)).toBe("");
  });

  test("asking again shows what changed, from our own copy or from git", async () => {
    const { root, project, brief, approve } = await gated();
    await approve("demo", "design");
    commit(root);
    write(root, { [DESIGN]: "# design\n\nOther.\n" });
    const diff = [{ kind: "diff", text: expect.stringMatching(/design\.md.*-Text\.\n\+Other\.\n$/s) }];
    expect((await brief("demo", "design")).exhibits).toMatchObject(diff);
    rmSync(project.state, { recursive: true });
    expect((await brief("demo", "design")).exhibits).toMatchObject(diff);

    write(root, { [APPROVAL]: read(root, APPROVAL).replace("owner@", "forger@") });
    expect((await brief("demo", "design")).exhibits.map(({ kind }) => kind)).toEqual([
      "document",
      "document",
      "document",
    ]);
  });
});

describe("verify", () => {
  test("old plans and archived changes are history, until a plan's text changes", async () => {
    const old = "docs/superpowers/plans/old.md";
    const history = {
      [old]: planFor(),
      "docs/superpowers/plans/older.md": "No spec.",
      "openspec/changes/archive/2020-01-01-x/approval.md": "design:\n  by: me\n",
    };
    const { root, approveBoth } = await gated({
      files: { ...changeFiles("demo"), ...history, [old]: `${planFor()}Old.\n` },
    });
    write(root, { [old]: `${planFor().replace("[ ]", "[x]")}Old.\n` });
    expect(await faults(root)).toBe("");
    await approveBoth();
    git(root, "mv", "docs/superpowers/plans/older.md", "docs/superpowers/plans/renamed.md");
    write(root, { [`${PLAN}~`]: planFor() });
    expect(await faults(root)).toBe("");
    write(root, { "docs/superpowers/plans/older.md": "Still no spec." });
    expect(await faults(root)).toMatch(/older\.md: plan not approved/);
  });

  test("a plan is vouched for by its archived change, which does not count for a new one of that name", async () => {
    const { root, approve, approveBoth } = await gated();
    await approveBoth();
    archive(root);
    commit(root, changeFiles("demo"));
    expect(await faults(root)).toBe("");

    await approve("demo", "design");
    await expect(approve("demo", "plan")).rejects.toThrow(/has no plan/);
    write(root, { "docs/superpowers/plans/again.md": `${planFor()}Again.\n` });
    expect(await faults(root)).toMatch(/again\.md: plan not approved/);
    await approve("demo", "plan");
    expect(await faults(root)).toBe("");
  });

  test("a plan that names its change by the bare id is still vouched for once that is archived", async () => {
    const { root, approve } = await gated();
    await approve("demo", "design");
    write(root, { [PLAN]: "**Spec:** `demo`\n" });
    await approve("demo", "plan");
    archive(root);
    expect(await faults(root)).toBe("");
    await expect(approve("demo", "plan")).rejects.toThrow(/demo is archived/);
  });

  test("a fault is listed once", async () => {
    const { root, approveBoth } = await gated();
    await approveBoth();
    write(root, { [DESIGN]: "Other." });
    expect((await verifyApprovals(root)).findings.map(({ subject }) => subject)).toEqual([
      APPROVAL,
      PLAN,
      undefined,
    ]);
  });

  test("with a base, a branch cannot bring its own signer or its own rules", async () => {
    const { root, approve } = await gated();
    const signers = read(root, ".routelock/allowed_signers");
    git(root, "switch", "--create", "feature");
    git(root, "config", "user.email", "stranger@example.test");
    write(root, {
      ".routelock/allowed_signers": signers.replace("owner@", "stranger@"),
      "routelock.json": '{ "gates": { "requireSpec": false } }',
      [PLAN]: "No spec.",
    });
    await approve("demo", "design");
    commit(root);

    expect(await faults(root)).toBe("");
    expect(await faults(root, "main")).toMatch(/no valid signature.*no \*\*Spec:\*\* line/s);
    await expect(verifyApprovals(root, "--nowhere")).rejects.toThrow(/not a commit/);
    await expect(verifyApprovals(root, "main~1")).rejects.toThrow(/has no routelock\.json/);
  });

  test("a branch cannot change the layout under it, and a shallow clone is no proof", async () => {
    const { root } = await gated({ files: { ".specify/memory": "" } });
    git(root, "switch", "--create", "feature");
    commit(root, { "specs/001-a/plan.md": "Plan.", "openspec/decoy": "" });
    expect(await faults(root, "main")).toMatch(/plan not approved for 001-a/);
    write(root, { ".git/shallow": `${git(root, "rev-parse", "HEAD")}\n` });
    await expect(verifyApprovals(root)).rejects.toThrow(/shallow/);
  });

  test("an approval that no longer matches, of a change or of a work item, fails", async () => {
    const { root, project, approveBoth } = await gated();
    const folder = join(root, "docs/work-items/RL-1");
    write(folder, { ...valid.analysis("RL-1"), ...valid.review("RL-1") });
    expect(await faults(root)).toMatch(/analysis not approved for RL-1/);
    const question = {
      id: "RL-1",
      stage: "analysis",
      sha256: digestOf(new Map(Object.entries(valid.analysis("RL-1")))),
    };
    write(folder, { "approval.md": withApproval("", "analysis", await signApproval(project, question)) });
    await approveBoth();
    expect(await faults(root)).toBe("");

    write(root, { [DESIGN]: "Other.", "docs/work-items/RL-1/02-trz.md": "Other." });
    expect(await faults(root)).toMatch(
      /design not approved for demo: it changed.*RL-1: it changed after approval/s,
    );
  });
});

describe("a file that is saved as UTF-16 after its approval", () => {
  const SPEC = "openspec/changes/demo/specs/empty.md";

  test.each([DESIGN, SPEC, PLAN])("is named, and is neither changed nor empty: %s", async (path) => {
    const { root, approve } = await gated();
    write(root, { [SPEC]: "", [PLAN]: planFor() });
    await approve("demo", "design");
    await approve("demo", "plan");
    expect(await faults(root)).toBe("");

    writeFileSync(join(root, path), Buffer.from(read(root, path) || "New.", "utf16le"));
    const said = await faults(root);
    expect(said).toContain(`cannot read ${path}, as it is not UTF-8 text`);
    expect(said).not.toMatch(/changed after approval|has none/);
  });

  test("is named in a work item", async () => {
    const { root, project } = await gated();
    const documents = valid.analysis("RL-1");
    const sha256 = digestOf(new Map(Object.entries(documents)));
    const approval = await signApproval(project, { id: "RL-1", stage: "analysis", sha256 });
    write(join(root, "docs/work-items/RL-1"), {
      ...documents,
      "01-brd.md": Buffer.from(documents["01-brd.md"], "utf16le"),
      "approval.md": withApproval("", "analysis", approval),
    });
    expect(await faults(root)).toContain("cannot read 01-brd.md, as it is not UTF-8 text");
  });
});
