import { basename, join } from "node:path";
import type { VaultSearch } from "../../clear/facts.ts";
import { known } from "../../core/fact.ts";
import { spelledIn } from "../../core/file-view.ts";
import { listed } from "../../core/render.ts";
import { frontMatterText } from "../../markdown/front-matter.ts";
import { headings } from "../../markdown/headings.ts";
import { visibleLines } from "../../markdown/lines.ts";
import { plain } from "../../markdown/plain.ts";
import { disk, isFolder } from "../../system/file-view.ts";
import { realPath } from "../../system/real-path.ts";
import { memoryFolder } from "./memory-config.ts";
import { placeOf, readNote } from "./notes.ts";

const NEWEST_LOGS = 10;

const VAULT_HEADING = /Obsidian\s+Knowledge\s+Vault/i;
const LABELLED_PATH =
  /^[-*_ ]*(?:Хранилище знаний|(?:knowledge )?vault(?: path)?|path)[*_ ]*:[*_ ]*(?:[`"]([^`"\n]+)[`"]|(\S.*\S))/im;
// A formatter that wraps prose may leave the label anywhere in a paragraph.
const WRAPPED_PATH = /(?:Хранилище\sзнаний|vault(?:\spath)?)[*_]*:[*_\s]*`([^`\n]+)`/i;

const undetermined = (why: string): VaultSearch => ({ is: "undetermined", why });

/** `named` is the absolute path from --vault or the config. The rest is where markdown-memory's skills and its own gate look. */
export function findVault(root: string, named: string | undefined): VaultSearch {
  if (named) return isFolder(named) ? { is: "found", path: named } : undetermined(`${named} is not a folder`);

  const instructions = readNote(join(root, spelledIn(disk, root, "CLAUDE.md")));
  if (instructions.is === "unreadable") return { ...instructions, file: "CLAUDE.md" };
  const declared = declaredIn(known(instructions) ?? "", root);
  const near = [declared, join(root, ".vault")].find((path) => path && isFolder(path));
  if (near) return { is: "found", path: near };

  const search = byPassport(root);
  // CLAUDE.md is shared, and may name a folder on a teammate's machine, which is why the search went on.
  return declared && search.is !== "found" && search.is !== "unreadable"
    ? undetermined(`${declared} is not a folder`)
    : search;
}

function declaredIn(instructions: string, root: string): string | undefined {
  const lines = visibleLines(instructions);
  const all = headings(lines);
  const index = all.findIndex(({ written }) => VAULT_HEADING.test(plain(written)));
  if (index < 0) return undefined;
  const section = instructions
    .split("\n")
    .slice(all[index]?.number, all[index + 1]?.number)
    .join("\n");
  const [, quoted, bare] = LABELLED_PATH.exec(section) ?? WRAPPED_PATH.exec(section) ?? [];
  const path = quoted ?? bare;
  return path && placeOf(path, root);
}

function byPassport(root: string): VaultSearch {
  const file = readNote(join(root, spelledIn(disk, root, "passport.md")));
  if (file.is === "unreadable") return { ...file, file: "passport.md" };
  const projects = memoryFolder("obsidian_projects");
  if (projects.is === "unreadable") return { ...projects, file: "markdown-memory's config" };

  const passport = known(file);
  if (projects.is === "present" && isFolder(projects.value))
    return amongProjects(root, passport, projects.value);
  return frontMatterText(passport, "project") || frontMatterText(passport, "mm_version")
    ? undetermined("passport.md says that there is one, and markdown-memory's projects folder is not there")
    : { is: "unused" };
}

function amongProjects(root: string, passport: string | undefined, projects: string): VaultSearch {
  const project = frontMatterText(passport, "project");
  const at = (name: string): VaultSearch | undefined => {
    const path = join(projects, spelledIn(disk, projects, name));
    return isFolder(path) ? { is: "found", path } : undefined;
  };
  if (project)
    return (
      at(project) ?? { is: "absent", why: `passport.md names ${project}, and ${projects} has no such folder` }
    );

  const claiming = [...disk.list(projects).keys()].filter((name) =>
    declaringFiles(join(projects, name)).some((file) => declaresPath(known(readNote(file)), root)),
  );
  if (claiming.length > 1) return undetermined(`several claim this project (${listed(claiming)})`);
  const unlinked = undetermined(`passport.md names no project, and none in ${projects} claims this one`);
  return at(claiming[0] ?? basename(root)) ?? (passport === undefined ? { is: "unused" } : unlinked);
}

function declaringFiles(vault: string): string[] {
  const logs = [...disk.list(join(vault, "sessions")).keys()].sort().slice(-NEWEST_LOGS);
  return ["passport.md", "handoff.md", ...logs.map((name) => `sessions/${name}`)].map((name) =>
    join(vault, name),
  );
}

export function declaresPath(text: string | undefined, root: string): boolean {
  const path = frontMatterText(text, "project_path");
  return path !== "" && realPath(placeOf(path, "/")) === root;
}
