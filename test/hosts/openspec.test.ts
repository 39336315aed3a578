// The real OpenSpec CLI, run by the real Claude Code, whose model is scripted with the steps of OpenSpec's own commands.
import { readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { linkHook } from "../agents/gated.ts";
import { json } from "../support/cli.ts";
import { scriptedModel } from "../support/model.ts";
import { commit, git, read, repository } from "../support/repository.ts";
import { CLAUDE, claudeUser, run } from "./clis.ts";

const AT = "openspec/changes/add-search";
const REQUIREMENT = "The system SHALL find a contact by name.";
const SPEC = `## ADDED Requirements

### Requirement: Search

${REQUIREMENT}

#### Scenario: A match

- **WHEN** the user searches for a name
- **THEN** that contact is listed
`;
const PROPOSAL =
  "## Why\n\nPeople with many contacts cannot find the one that they want.\n\n## What Changes\n\n- Add a search.\n";

const shell = (command) => ({ name: "Bash", input: { command } });
const put = (file_path, content) => ({ name: "Write", input: { file_path, content } });
const mark = (task, from, to) => ({
  name: "Edit",
  input: { file_path: `${AT}/tasks.md`, old_string: `[${from}] ${task}`, new_string: `[${to}] ${task}` },
});

test("a change goes from proposal to archive with two approvals, and only early steps are denied", async () => {
  const script = [];
  const model = await scriptedModel(({ tools }) =>
    tools?.length && script.length > 0 ? { tools: [script.shift()] } : { text: "Done." },
  );
  const user = claudeUser(model);
  const PATH = [user.PATH, join(import.meta.dirname, "node_modules/.bin")].join(delimiter);
  const env = { ...user, PATH, OPENSPEC_TELEMETRY: "0", DO_NOT_TRACK: "1", OPENSPEC_NO_UPDATE_CHECK: "1" };
  const root = repository({ "src/app.js": "", ".gitignore": "node_modules\n" });
  linkHook(join(root, "node_modules/.bin"));
  await run(root, ["openspec", "init", "--tools", "claude"], env);
  expect(await json(root, ["init", "--yes", "--agent", "claude"], env)).toMatchObject({ exit: 0 });
  commit(root, {}, "Set up");
  git(root, "switch", "--create", "work");

  /** The text of each call that failed in a session that makes these calls. */
  async function failures(...calls) {
    script.push(...calls);
    await run(root, CLAUDE, env);
    const results = model.requests
      .findLast(({ tools }) => tools?.length)
      .messages.flatMap(({ content }) => content)
      .filter(({ type }) => type === "tool_result");
    expect(results).toHaveLength(calls.length);
    return results.filter(({ is_error }) => is_error).map(({ content }) => JSON.stringify(content));
  }
  async function approve(stage) {
    const { code } = (await json(root, ["approve", "add-search", stage], env)).data;
    expect(await json(root, ["approve", "add-search", stage, "--confirm", code], env)).toMatchObject({
      exit: 0,
    });
  }
  const tasks = put(`${AT}/tasks.md`, "## 1. Search\n\n- [ ] 1.1 Build it\n- [ ] 1.2 Test it\n");
  const source = put("src/search.js", "export const search = () => [];\n");
  const archive = shell("openspec archive add-search --yes");

  expect(
    await failures(
      shell("openspec new change add-search && openspec status --change add-search --json"),
      put(`${AT}/proposal.md`, PROPOSAL),
      put(`${AT}/specs/search/spec.md`, SPEC),
      put(`${AT}/design.md`, "## Decisions\n\nScan the list.\n"),
      put(`${AT}/builder-check.md`, "Ready to plan.\n"),
      tasks,
      archive,
    ),
  ).toEqual([
    expect.stringMatching(/BLOCKED.*tasks\.md: design not approved/),
    expect.stringMatching(/BLOCKED.*Only an approved change may be archived/),
  ]);
  await approve("design");

  expect(await failures(tasks, shell("openspec validate add-search"), source)).toEqual([
    expect.stringMatching(/BLOCKED.*\/approve add-search plan/),
  ]);
  await approve("plan");

  expect(
    await failures(
      shell("openspec instructions apply --change add-search --json"),
      { name: "Read", input: { file_path: `${AT}/tasks.md` } },
      mark("1.1", " ", "~"),
      source,
      mark("1.1", "~", "x"),
      mark("1.2", " ", "x"),
      shell("echo '// Tested.' >> src/search.js"),
      archive,
    ),
  ).toEqual([]);
  commit(root);
  expect(readdirSync(join(root, "openspec/changes/archive"))).toContainEqual(
    expect.stringMatching(/-add-search$/),
  );
  expect(read(root, "openspec/specs/search/spec.md")).toContain(REQUIREMENT);
  expect(await json(root, ["verify", "--base", "main"], env)).toMatchObject({
    exit: 0,
    findings: expect.arrayContaining([expect.objectContaining({ check: "plan-approved", status: "pass" })]),
  });
});
