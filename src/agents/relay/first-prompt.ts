import { dirname } from "node:path";
import type { Assignment } from "../../core/agent.ts";
import { frontMatterText } from "../../markdown/front-matter.ts";
import { fill } from "../../markdown/template.ts";
import { asset } from "../../system/package.ts";

interface FirstPrompt {
  /** A skill that Codex and opencode find by themselves, and which is theirs to start. */
  readonly listed: string | undefined;
  /** The prompt without its slash command. */
  readonly request: string;
  /** The prompt for a CLI that cannot start the skill. It holds the skill's text, since reading that would be a call. */
  readonly spelledOut: string;
}

export function firstPromptOf({ prompt, skill }: Assignment): FirstPrompt {
  if (!skill) return { listed: undefined, request: prompt, spelledOut: prompt };
  const { name, path, text } = skill;
  const request = prompt.slice(name.length + 1).trim();
  const isListed =
    [".claude", ".agents"].some((root) => path === `${root}/skills/${name}/SKILL.md`) &&
    /^[a-z0-9-]{1,64}$/.test(name) &&
    frontMatterText(text, "name") === name &&
    frontMatterText(text, "description") !== "";
  const values = { path, folder: dirname(path), text: text.replaceAll("$ARGUMENTS", () => request), request };
  return {
    listed: isListed ? name : undefined,
    request,
    spelledOut: fill(asset("sim/skill-entry.md"), values),
  };
}
