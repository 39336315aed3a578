import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { problem } from "../../core/problem.ts";
import { inScratch } from "../files.ts";
import { git, gitFailure, tryGit } from "../git.ts";
import { type Clone, cloneArgs } from "./clone.ts";

const MAX_BUNDLE_MIB = 100;

/** All that is kept of an item and is not on the base, in base64. Undefined when that is nothing. */
export async function packItem({ path }: Clone, item: string, base: string): Promise<string | undefined> {
  const args = cloneArgs(
    "bundle",
    "create",
    "--quiet",
    "-",
    `--glob=refs/kept/${item}/*`,
    "--ignore-missing",
    "--not",
    "--glob=refs/bases/*",
    // It may have come with a branch that was fetched, and then has no such ref. Before intake there is none.
    ...(base ? [base] : []),
  );
  const output = await tryGit(path, args, { env: { LC_ALL: "C" } });
  if (output.code !== 0 && output.stderr.includes("empty bundle")) return undefined;
  if (output.code !== 0) throw gitFailure(path, args, output);
  if (output.stdout.length <= MAX_BUNDLE_MIB * 2 ** 20) return output.stdout.toString("base64");
  const says = `The commits of ${item} are larger than the limit of ${MAX_BUNDLE_MIB} MiB.`;
  throw problem("bundle", says, "Have git ignore what is generated, and retry.");
}

/** The clone must have the base that the bundle builds on. */
export async function unpackItem({ path }: Clone, bundle: string): Promise<void> {
  await inScratch(join(path, "bundle-"), async (scratch) => {
    writeFileSync(join(scratch, "bundle"), bundle, "base64");
    const heads = await git(path, cloneArgs("bundle", "unbundle", join(scratch, "bundle")));
    const stdin = `${heads.replace(/^(\w+) (.*)$/gm, "update $2 $1")}\n`;
    await git(path, cloneArgs("update-ref", "--stdin"), { stdin });
  });
}
