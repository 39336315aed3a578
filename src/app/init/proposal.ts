import { existsSync } from "node:fs";
import { join } from "node:path";
import { known } from "../../core/fact.ts";
import { problem } from "../../core/problem.ts";
import { MAX_TEXT_BYTES } from "../../core/text.ts";
import { disk } from "../../system/file-view.ts";
import { askGit } from "../../system/git.ts";
import { readBytes, readText } from "../../system/text-file.ts";
import { readManifest } from "../package-manifest.ts";

export interface Proposal {
  readonly stack: readonly string[];
  readonly setup: string | undefined;
  readonly checks: readonly string[];
}

interface Toolchain {
  readonly name: string;
  readonly setup?: string | undefined;
  readonly checks: readonly string[];
}

interface ProjectFiles {
  /** Whether a fresh work tree would have this file, once it is committed. */
  has(name: string): Promise<boolean>;
  text(name: string): string;
  names(folder: string): string[];
}

/** Throws a Problem for a manifest that cannot be read. */
export async function propose(root: string): Promise<Proposal> {
  const files: ProjectFiles = {
    has: async (name) =>
      existsSync(join(root, name)) && (await askGit(root, ["check-ignore", name])) === undefined,
    text: (name) => (MANIFESTS.includes(name) ? manifestText(root, name) : looseText(join(root, name))),
    names: (folder) => [...disk.list(join(root, folder)).keys()],
  };
  const languages = (await Promise.all([node, cargo, go, python].map((detect) => detect(files)))).flatMap(
    (found) => found ?? [],
  );
  // A Makefile with a test target is the project's front door, and its recipes call the rest.
  const front = make(files);
  return {
    stack: [...languages, ...(front ? [front] : [])].map(({ name }) => name),
    setup: front?.setup ?? (languages.flatMap(({ setup }) => setup ?? []).join(" && ") || undefined),
    checks: front?.checks ?? languages.flatMap(({ checks }) => checks),
  };
}

const MANIFESTS = ["package.json", "pyproject.toml"];

function manifestText(root: string, name: string): string {
  const file = readText(join(root, name));
  if (file.is === "unreadable")
    throw problem("manifest", `Cannot read ${name}: ${file.why}.`, "It must be a small UTF-8 text file.");
  return known(file) ?? "";
}

/** Make takes Latin-1 and pip takes UTF-16. Only ASCII words are looked for, and those survive either. */
function looseText(path: string): string {
  return new TextDecoder().decode(known(readBytes(path, MAX_TEXT_BYTES))).replaceAll("\0", "");
}

const NODE_MANAGERS = [
  { lock: "pnpm-lock.yaml", tool: "pnpm", setup: "pnpm install --frozen-lockfile" },
  { lock: "yarn.lock", tool: "yarn", setup: "yarn install --frozen-lockfile" },
  { lock: "package-lock.json", tool: "npm", setup: "npm ci" },
];

async function node({ has, text }: ProjectFiles): Promise<Toolchain | undefined> {
  if (!(await has("package.json"))) return undefined;
  const { scripts, hasDependencies } = readManifest(text("package.json"));
  const locks = await Promise.all(NODE_MANAGERS.map(({ lock }) => has(lock)));
  const { tool, setup } = NODE_MANAGERS[locks.indexOf(true)] ?? {
    tool: "npm",
    setup: hasDependencies ? "npm install --no-package-lock" : undefined,
  };
  const checks = ["lint", "typecheck", "build", "test"]
    .filter((name) => scripts[name] && !scripts[name].includes("no test specified"))
    .map((name) => (name === "test" ? `${tool} test` : `${tool} run ${name}`));
  return { name: `Node.js with ${tool}`, setup, checks };
}

async function cargo({ has }: ProjectFiles): Promise<Toolchain | undefined> {
  return (await has("Cargo.toml"))
    ? { name: "Rust with Cargo", setup: "cargo fetch", checks: ["cargo test"] }
    : undefined;
}

async function go({ has }: ProjectFiles): Promise<Toolchain | undefined> {
  return (await has("go.mod"))
    ? { name: "Go", setup: "go mod download", checks: ["go vet ./...", "go test ./..."] }
    : undefined;
}

async function python({ has, text, names }: ProjectFiles): Promise<Toolchain | undefined> {
  const requirements = names(".").filter((name) => /^requirements(-dev|-test)?\.txt$/.test(name));
  const configured = ["pyproject.toml", "setup.cfg", "tox.ini", ...requirements].some((name) =>
    text(name).includes("pytest"),
  );
  const tested = [".", "tests", "test"]
    .flatMap(names)
    .some((name) => /^(test_.*\.py|conftest\.py|pytest\.ini)$/.test(name));
  if (!configured && !tested) return undefined;

  const name = "Python with pytest";
  if (await has("uv.lock")) return { name, setup: "uv sync", checks: ["uv run pytest"] };
  if (await has("poetry.lock")) return { name, setup: "poetry install", checks: ["poetry run pytest"] };
  if (requirements.length === 0) return { name, checks: ["python3 -m pytest"] };
  const install = `.venv/bin/pip install pytest ${requirements.map((file) => `-r ${file}`).join(" ")}`;
  return { name, setup: `python3 -m venv .venv && ${install}`, checks: [".venv/bin/python -m pytest"] };
}

function make({ text }: ProjectFiles): Toolchain | undefined {
  const makefile = ["GNUmakefile", "Makefile", "makefile"].map(text).find(Boolean) ?? "";
  const targets = new Set(makefile.match(/^[\w -]+(?=:(?!:?=))/gm)?.flatMap((rule) => rule.split(" ")));
  const test = ["test", "check"].find((target) => targets.has(target));
  // Not `install`, which by custom installs the project into the system.
  const setup = ["setup", "deps", "bootstrap"].find((target) => targets.has(target));
  const checks = [...(targets.has("lint") ? ["make lint"] : []), `make ${test}`];
  return test ? { name: "Make", setup: setup && `make ${setup}`, checks } : undefined;
}
