// Small GSD projects with dated files and commits, for the clear gate's tests.

import { execFileSync } from "node:child_process";
import { utimesSync } from "node:fs";
import { basename, join } from "node:path";
import { clearGate } from "../../src/app/clear/clear.ts";
import { git, newFolder, write } from "./repository.ts";

export const HOUR = 3600;
export const NOW = Math.floor(Date.now() / 1000);
export const HANDOFF = ".planning/HANDOFF.json";
export const ROADMAP = ".planning/ROADMAP.md";
export const handoff = (next = "Go on") => ({ [HANDOFF]: JSON.stringify({ next_action: next }) });
export const roadmap = (...rows) => ({
  [ROADMAP]: `| Phase | Plans Complete | Status | Completed |\n|-|-|-|-|\n${rows.map((row) => `| ${row} | 1/1 | Complete | - |\n`).join("")}`,
});
export const report = (folder, keys = "status: passed") => ({
  [`.planning/${folder}/${basename(folder).split("-")[0]}-VERIFICATION.md`]: `---\n${keys}\n---\n`,
});
export const VAULT = {
  "handoff.md": "Notes.",
  "dashboard.md": "Notes.",
  "sessions/2026-01-01-1200-work.md": "Log.",
};

export const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");

export function writeAt(root, ago, files) {
  write(root, files);
  for (const name of Object.keys(files)) utimesSync(join(root, name), NOW - ago, NOW - ago);
}

export function commitAt(root, ago, files = {}) {
  writeAt(root, ago, files);
  const env = { ...process.env, GIT_COMMITTER_DATE: `${NOW - ago} +0000` };
  execFileSync("sh", ["-c", "git add -A && git commit -q --allow-empty -m Work"], { cwd: root, env });
}

export function published(ago, files, root = newFolder("mon café")) {
  git(root, "init");
  commitAt(root, ago, files);
  execFileSync(
    "sh",
    [
      "-c",
      'git init --bare "$0" && git remote add origin "$0" && git push -u origin main',
      newFolder("remote"),
    ],
    { cwd: root, stdio: "ignore" },
  );
  return root;
}

/** Everything written, committed and pushed two hours ago. */
export function saved(files = {}) {
  const root = published(2 * HOUR, {
    "app.js": "1",
    ...handoff(),
    ...roadmap("1. Start"),
    ...report("phases/01-start"),
    ...files,
  });
  return { root, vault: published(2 * HOUR, VAULT) };
}

export const findings = async ({ root, vault }, check, mode = "end") =>
  (await clearGate({ cwd: root, vault, mode })).verdict.findings.filter((finding) => finding.check === check);

export async function bar(setting, check) {
  const worst = (some) =>
    ["block", "unknown", "warn", "pass", "skip"].find((status) =>
      some.some((finding) => finding.status === status),
    );
  return `${worst(await findings(setting, check, "mid"))} ${worst(await findings(setting, check))}`;
}
