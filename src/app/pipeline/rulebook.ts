import { join } from "node:path";
import { CONFIG_FILE, ownFiles } from "../../config/files.ts";
import { parseConfig } from "../../config/parse.ts";
import type { PipelineConfig } from "../../config/schema.ts";
import { problem } from "../../core/problem.ts";
import { sha256 } from "../../core/sha256.ts";
import type { Clone } from "../../system/clone/clone.ts";
import { readFiles } from "../../system/clone/read.ts";
import { ensureFolder, writeWhole } from "../../system/files.ts";
import { keptFor } from "../../system/time.ts";
import { readConfig } from "../config.ts";
import type { Project } from "../project.ts";
import type { HostedForge } from "./services.ts";

/** The config, and the folder that holds it with the signers and the prompts. Never an item's branch. */
export interface Rulebook {
  readonly config: PipelineConfig;
  readonly rulesRoot: string;
}

/** Read anew at each call. */
export function checkoutRulebook({ root }: Project, first: PipelineConfig): () => Promise<Rulebook> {
  const servicesOf = ({ forge, tracker }: PipelineConfig) => JSON.stringify([forge, tracker]);
  return async () => {
    const config = readConfig(root).pipeline;
    if (servicesOf(config) === servicesOf(first)) return { config, rulesRoot: root };
    throw problem(
      "config",
      `The forge or the tracker in ${CONFIG_FILE} has changed since Routelock started.`,
      "Start it again.",
    );
  };
}

const FRESH_MS = 10_000;

/**
 * With a forge the rules are those of its default branch, read anew when they are ten seconds old. Only where the
 * forge and the tracker are stays as the checkout has it, so that no commit can send the tokens elsewhere.
 */
export function baseRulebook(
  project: Project,
  checkout: PipelineConfig,
  hosted: HostedForge,
  clone: Clone,
): (how?: "afresh") => Promise<Rulebook> {
  async function read(): Promise<Rulebook> {
    const branch = await hosted.pulls.defaultBranch();
    const base = await hosted.fetch(branch);
    const file = (await readFiles(clone, base, CONFIG_FILE)).get(CONFIG_FILE);
    if (!file)
      throw problem(
        "config",
        `The forge's ${branch} has no ${CONFIG_FILE}.`,
        "Commit what `routelock init` wrote, and push it.",
      );
    const config = parseConfig(file).pipeline;
    const rulesRoot = await exportRules(project, clone, base, config);
    const forge = { ...checkout.forge, checks: config.forge.checks };
    return { rulesRoot, config: { ...config, forge, tracker: checkout.tracker } };
  }

  return keptFor(FRESH_MS, read);
}

/** A folder for each version of the rules, so that one never changes under a task that reads it. */
async function exportRules(
  { state }: Project,
  clone: Clone,
  base: string,
  { prompts }: PipelineConfig,
): Promise<string> {
  const found = await Promise.all(ownFiles(prompts).map((path) => readFiles(clone, base, path)));
  const texts = found
    .flatMap((files) => [...files])
    .flatMap(([path, file]) => {
      if (file.is === "present") return [[path, file.value] as const];
      if (file.is === "absent" || !/(\.md|signers)$/i.test(path)) return [];
      throw problem(
        "config",
        `Cannot read ${path} on the base: ${file.why}.`,
        "Commit it as a UTF-8 text file.",
      );
    });
  const root = join(state, "rules", sha256(JSON.stringify(texts)).slice(0, 16));
  await ensureFolder(root, (draft) => {
    for (const [path, text] of texts) writeWhole(join(draft, path), text);
  });
  return root;
}
