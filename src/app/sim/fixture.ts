import {
  appendFileSync,
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { devNull } from "node:os";
import { dirname, join, resolve } from "node:path";
import { problem } from "../../core/problem.ts";
import type { FixtureFile } from "../../sim/card/card.ts";
import { git } from "../../system/git.ts";
import { realPath } from "../../system/real-path.ts";
import type { LoadedCard } from "./cards.ts";
import type { Flow } from "./flow.ts";
import type { SimWorkspace } from "./workspace.ts";

const [NAME, EMAIL] = ["Routelock simulator", "sim@routelock.invalid"];

// The repository's own settings outrank the user's, for the agent's git as for ours.
const SETTINGS = `[user]
\tname = ${NAME}
\temail = ${EMAIL}
[core]
\tautocrlf = false
\texcludesFile = ${devNull}
\tattributesFile = ${devNull}
\thooksPath = .git/hooks
\tfsmonitor = false
[commit]
\tgpgSign = false
[maintenance]
\tauto = false
`;

const OUR_GIT = {
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_CONFIG_COUNT: undefined,
  GIT_CONFIG_PARAMETERS: undefined,
  GIT_AUTHOR_NAME: NAME,
  GIT_AUTHOR_EMAIL: EMAIL,
  GIT_COMMITTER_NAME: NAME,
  GIT_COMMITTER_EMAIL: EMAIL,
};

/** Makes `folder` a repository with the card's files in one commit, and the flow beside them, unseen by git. */
export async function buildFixture(
  workspace: SimWorkspace,
  { card }: LoadedCard,
  flow: Flow,
  folder: string,
): Promise<{ baseline: string }> {
  const fixtureRoot = resolve(folder);
  claim(fixtureRoot);
  const inFixture = (...args: string[]) => git(fixtureRoot, args, { env: OUR_GIT });
  const write = ({ path, content, executable }: FixtureFile) => {
    writeFileSync(placeFor(fixtureRoot, path), fillPlaceholders(workspace, fixtureRoot, content));
    chmodSync(join(fixtureRoot, path), executable ? 0o755 : 0o644);
  };

  await inFixture("init", "--quiet", "--initial-branch=main", "--template=");
  appendFileSync(join(fixtureRoot, ".git/config"), SETTINGS);
  for (const file of card.fixture.files) if (!file.afterBaseline) write(file);
  await inFixture("add", "--all", "--force");
  await inFixture("commit", "--quiet", "--allow-empty", "--message=fixture-baseline");

  for (const { path, source } of flow.files) copyFileSync(source, placeFor(fixtureRoot, path));
  writeFileSync(
    placeFor(fixtureRoot, ".git/info/exclude"),
    flow.files.map(({ path }) => exclusion(path)).join(""),
  );
  for (const file of card.fixture.files) if (file.afterBaseline) write(file);
  return { baseline: await inFixture("rev-parse", "HEAD") };
}

/** Fills each `<NAME>` that has a value, in one pass. */
export function fillPlaceholders({ root, config }: SimWorkspace, fixtureRoot: string, text: string): string {
  return text.replace(/<([^<>\s]+)>/g, (written, name: string) => {
    if (name === "SANDBOX") return fixtureRoot;
    const value = Object.hasOwn(config.placeholders, name) ? config.placeholders[name] : undefined;
    return value && /^\.\.?\//.test(value) ? resolve(root, value) : (value ?? written);
  });
}

/** Codex's sandbox puts an empty .git in /tmp, and leaves it there if it is stopped. Git passes over that one. */
function isRepository(folder: string): boolean {
  const dotGit = statSync(join(folder, ".git"), { throwIfNoEntry: false });
  return dotGit !== undefined && (!dotGit.isDirectory() || existsSync(join(folder, ".git/HEAD")));
}

function claim(fixtureRoot: string): void {
  const refusal = (why: string) =>
    problem("fixture", `${fixtureRoot} ${why}.`, "Name a new or empty folder outside any repository.");
  if (existsSync(fixtureRoot) && !statSync(fixtureRoot).isDirectory()) throw refusal("is a file");
  if (existsSync(fixtureRoot) && readdirSync(fixtureRoot).length > 0) throw refusal("is not empty");
  for (let folder = realPath(fixtureRoot); folder !== dirname(folder); ) {
    folder = dirname(folder);
    if (isRepository(folder)) throw refusal(`lies inside the repository at ${folder}`);
  }
  try {
    mkdirSync(fixtureRoot, { recursive: true });
  } catch (error) {
    throw refusal(`cannot be made (${(error as NodeJS.ErrnoException).code})`);
  }
}

function placeFor(fixtureRoot: string, path: string): string {
  mkdirSync(dirname(join(fixtureRoot, path)), { recursive: true });
  return join(fixtureRoot, path);
}

const exclusion = (path: string) => `/${path.replace(/[\\*?[ ]/g, "\\$&").replaceAll("\n", "?")}\n`;
