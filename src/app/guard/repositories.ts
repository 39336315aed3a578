import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { CONFIG_FILE, SIGNERS_FILE } from "../../config/files.ts";
import { detectLayout } from "../../config/layouts.ts";
import { isForOtherParts, readGates, rulesOf } from "../../config/rules.ts";
import type { GatedRepository } from "../../guard/gated-repository.ts";
import { changesFolder } from "../../guard/layout.ts";
import { disk } from "../../system/file-view.ts";
import { realPath } from "../../system/real-path.ts";
import { readText } from "../../system/text-file.ts";

type RepositoryFinder = (folder: string) => GatedRepository | undefined;

/** Where a tool call comes from. */
export interface Origin {
  /** With links resolved. */
  readonly cwd: string;
  /** The repository that the agent works in, if that has its gates on. */
  readonly home: GatedRepository | undefined;
  readonly repositoryAt: RepositoryFinder;
}

export function originAt(folder: string): Origin {
  const [cwd, repositoryAt] = [realPath(folder), repositoryFinder()];
  const here = repositoryAt(cwd);
  return { cwd, home: here?.rules.enabled ? here : undefined, repositoryAt };
}

/** The nearest repository with a routelock.json at or above a folder, whether or not its gates are on. */
export function repositoryAround(folder: string): GatedRepository | undefined {
  return repositoryFinder()(realPath(folder));
}

/** It takes real folders, starts no git, and reads each config once. */
function repositoryFinder(): RepositoryFinder {
  const found = new Map<string, GatedRepository | undefined>();
  return function repositoryAt(folder) {
    if (!found.has(folder)) {
      const isRoot = existsSync(`${folder}/.git`) && disk.entry(`${folder}/${CONFIG_FILE}`);
      found.set(
        folder,
        isRoot
          ? readRepository(folder)
          : dirname(folder) === folder
            ? undefined
            : repositoryAt(dirname(folder)),
      );
    }
    return found.get(folder);
  };
}

function readRepository(root: string): GatedRepository {
  const file = readText(`${root}/${CONFIG_FILE}`);
  const { gates, fault } = readGates(file);
  // A plugin's hook meets every repository. Until `init` has listed a signer, nobody could open a gate there.
  const isUnwanted = isForOtherParts(file) && !disk.entry(`${root}/${SIGNERS_FILE}`);
  const configFault =
    fault &&
    `${CONFIG_FILE} is broken (${fault}), so the default gates apply. \`routelock doctor\` says more.`;
  const rules = rulesOf({ ...gates, enabled: gates.enabled && !isUnwanted }, () => detectLayout(disk, root));
  const folders = [rules.layout.plans ?? [], changesFolder(rules.layout)].flat();
  return {
    root,
    rules,
    configFault,
    aliases: folders.map((folder) => ({ folder, real: realPath(`${root}/${folder}`) })),
  };
}
