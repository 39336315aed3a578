import { join } from "node:path";
import { addSigner } from "../../src/app/approvals/allowed-signers.ts";
import { approveChange, viewChangeApproval } from "../../src/app/changes/approve.ts";
import { openChangeWorkspace } from "../../src/app/changes/workspace.ts";
import { judgeCall } from "../../src/app/guard/judge.ts";
import { findProject } from "../../src/app/project.ts";
import { renderFindings } from "../../src/core/render.ts";
import { ensureKey, publicKey } from "../../src/system/signing.ts";
import { commit, repository, write } from "./repository.ts";

export const PLAN = "docs/superpowers/plans/2026-10-25-demo.md";
export const APPROVAL = "openspec/changes/demo/approval.md";

export const planFor = (id = "demo") => `# Plan\n\n**Spec:** \`openspec/changes/${id}/\`\n\n- [ ] Build it\n`;

export const changeFiles = (id) =>
  Object.fromEntries(
    ["proposal", "design", "builder-check"].map((name) => [
      `openspec/changes/${id}/${name}.md`,
      `# ${name}\n\nText.\n`,
    ]),
  );

/** A repository with the gates on and the change `demo`, committed. Each way to call a tool answers with the denial, or null. */
export async function gated({ files = changeFiles("demo"), gates = {} } = {}) {
  const root = repository({ "src/index.js": "", ...files });
  const project = await findProject(root);
  const key = join(project.folders.config, "signing_key");
  await ensureKey(key);
  addSigner(root, "owner@example.test", await publicKey(key));
  commit(root, { "routelock.json": JSON.stringify({ gates }) });

  const brief = (id, stage) => viewChangeApproval(project, openChangeWorkspace(root), id, stage);
  async function approve(id, stage) {
    const view = await brief(id, stage);
    const { open, findings } =
      "findings" in view ? view : await approveChange(project, openChangeWorkspace(root), view);
    if (!open) throw new Error(renderFindings(findings));
  }
  async function call(action, { cwd = root, confinement = undefined } = {}) {
    const { answer } = await judgeCall(
      { tool: "Tool", cwd, actions: [action] },
      { installed: "/opt/ours", confinement },
    );
    return answer.reason ?? null;
  }
  return {
    root,
    project,
    key,
    brief,
    approve,
    call,
    writing: (path, content = "text", around = {}) => call({ kind: "write", path, content }, around),
    editing: (path, from, to) => call({ kind: "edit", path, replacements: [{ from, to, all: false }] }),
    shell: (command, around = {}) => call({ kind: "shell", command }, around),
    dispatching: (text, around = {}) => call({ kind: "dispatch", text }, around),
    async approveBoth() {
      await approve("demo", "design");
      write(root, { [PLAN]: planFor() });
      await approve("demo", "plan");
    },
  };
}
