import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { andThen, type Fact, known, present, unreadable } from "../../core/fact.ts";
import { fieldsOf, isFields, jsonIn } from "../../core/json.ts";
import { readText } from "../../system/text-file.ts";
import { PLANNING } from "./notes.ts";

export const GSD_CONFIG = `${PLANNING}/config.json`;

interface GsdConfig {
  /** Absolute. */
  readonly subRepositories: readonly string[];
  /** The older way to say that every repository directly below the project is a part of it. */
  readonly isMultiRepo: boolean;
  readonly numbersByMilestone: boolean;
}

/** `folder` is the one that holds `.planning/`. */
export function readGsdConfig(folder: string): Fact<GsdConfig> {
  return andThen(readText(join(folder, GSD_CONFIG)), (text) => {
    const config = jsonIn(text);
    if (!isFields(config)) return unreadable("it is not a valid JSON object");
    const paths = [config.sub_repos, fieldsOf(config.planning).sub_repos].flatMap((list) => list || []);
    if (!paths.every((path) => typeof path === "string"))
      return unreadable("`sub_repos` is not a list of paths");
    return present({
      subRepositories: paths.map((path) => resolve(folder, path.replaceAll("\\", "/"))),
      isMultiRepo: config.multiRepo === true,
      numbersByMilestone: config.phase_id_convention === "milestone-prefixed",
    });
  });
}

/** Once a project has sub-repositories, GSD takes every repository directly below it for one. */
export function takesAllBelow(folder: string, config: Fact<GsdConfig>): boolean {
  const { subRepositories = [], isMultiRepo = false } = known(config) ?? {};
  return subRepositories.length > 0 || isMultiRepo || existsSync(join(folder, "WORKSPACE.md"));
}
