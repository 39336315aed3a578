import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { type Fact, known, present } from "../../core/fact.ts";
import { problem } from "../../core/problem.ts";
import { listed } from "../../core/render.ts";
import { frontMatterText } from "../../markdown/front-matter.ts";
import { fill } from "../../markdown/template.ts";
import type { Directive } from "../../sim/directive/directive.ts";
import { firstInstruction } from "../../sim/directive/first-instruction.ts";
import { isAlwaysLoaded } from "../../sim/directive/given.ts";
import { disk } from "../../system/file-view.ts";
import { asset } from "../../system/package.ts";
import { shownPath } from "./cards.ts";
import { mountedByDefault, readDirectiveText } from "./flow.ts";
import type { SimWorkspace } from "./workspace.ts";

interface Skill {
  /** Without its slash. */
  readonly name: string;
  readonly text: Fact<string>;
  /** Set for a skill that a card has to mount itself. */
  readonly folder?: string;
}

const MOUNTED_SKILL = /^\.claude\/(?:skills\/([^/]+)\/SKILL|commands\/([^/]+))\.md$/;

const NAME = /^[\p{L}\d][\p{L}\p{M}\d ._-]{0,99}$/u;
const NO_QUOTE = "Quote a sentence of your instructions here.";

export interface StarterOptions {
  /** By default, the skill's. */
  readonly name?: string | undefined;
  /** By default, the project's first. */
  readonly skill?: string | undefined;
}

interface StarterCard {
  readonly path: string;
  readonly skill: string | undefined;
  /** Whether it quotes the project's instructions, and so can be run as it is. */
  readonly isReady: boolean;
}

export function writeStarterCard(workspace: SimWorkspace, options: StarterOptions): StarterCard {
  const directives = mountedByDefault(workspace);
  const skill = chosen(skillsOf(workspace, directives), options.skill);
  if (skill?.text.is === "unreadable") {
    const says = `Cannot read the SKILL.md of ${skill.name}: ${skill.text.why}.`;
    throw problem("skill", says, "Save it as UTF-8 text within the size limit.");
  }
  const name = options.name?.replace(/\.md$/i, "") ?? skill?.name ?? "first-card";
  if (!NAME.test(name)) {
    throw problem(
      "card",
      `"${name}" cannot name a card.`,
      "Use letters, digits and hyphens, as in asks-first.",
    );
  }
  const path = resolve(workspace.root, workspace.config.cards, `${name}.md`);
  const quote = firstInstruction(known(skill?.text) ?? directives.find(isAlwaysLoaded)?.text ?? "");
  const mount = skill?.folder && (relative(dirname(path), skill.folder) || ".");
  create(
    path,
    fill(asset("sim/starter-card.md"), {
      name,
      quote: quote ?? NO_QUOTE,
      skill: skill ? `Skill: \`/${skill.name}\`. ` : "",
      mount: mount ? `- mount: \`${mount}\` at \`.claude/skills/${skill.name}\`\n\n` : "",
    }),
  );
  return { path, skill: skill?.name, isReady: quote !== undefined };
}

// Routelock installs these itself, so they are seldom what an author wants to test.
const OUR_OWN = ["routelock", "approve", "gate", "sdd"];

function chosen(skills: readonly Skill[], wanted: string | undefined): Skill | undefined {
  if (wanted === undefined) return skills.find(({ name }) => !OUR_OWN.includes(name));
  const skill = skills.find(({ name }) => name === wanted.replace(/^\//, ""));
  if (skill) return skill;
  const fix =
    skills.length > 0
      ? `Name one of ${listed(skills.map(({ name }) => name))}.`
      : "Put its SKILL.md in .claude/skills/<name>, in skills/<name> or at the root.";
  throw problem("skill", `This project has no skill named "${wanted}".`, fix);
}

function create(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: "wx" });
  } catch (error) {
    if (existsSync(path)) {
      throw problem(
        "card",
        `${shownPath(path)} exists already.`,
        "Give the new card a name: routelock sim new <name>",
      );
    }
    throw problem(
      "card",
      `${shownPath(path)} cannot be written.`,
      "Check `sim.cards` in the config.",
      String(error),
    );
  }
}

/** Those among the `mounted` directives, then a SKILL.md at the root, then those in `skills`. */
function skillsOf({ root }: SimWorkspace, mounted: readonly Directive[]): Skill[] {
  const installed = mounted.flatMap(({ path, text }): Skill[] => {
    const [, skill, command] = MOUNTED_SKILL.exec(path) ?? [];
    const name = skill ?? command;
    return name ? [{ name, text: present(text) }] : [];
  });
  const below = [...disk.list(join(root, "skills")).keys()].sort().map((name) => join(root, "skills", name));
  const authored = [root, ...below]
    .filter((folder) => existsSync(join(folder, "SKILL.md")))
    .map((folder): Skill => {
      const text = readDirectiveText(join(folder, "SKILL.md"));
      const name = frontMatterText(known(text), "name") || basename(folder);
      return { name: name.normalize().replace(/[^\p{L}\d]+/gu, "-"), text, folder };
    });
  return [...installed, ...authored];
}
