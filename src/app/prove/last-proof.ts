// The last proof of each checkout is kept, so that the Stop hook neither repeats it nor forgets what was declared.
import { cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Declaration } from "../../core/declaration.ts";
import { known } from "../../core/fact.ts";
import { jsonIn } from "../../core/json.ts";
import { sha256 } from "../../core/sha256.ts";
import type { ProofVerdict } from "../../proof/verdict.ts";
import { inScratch, writeWhole } from "../../system/files.ts";
import { askGit, git } from "../../system/git.ts";
import { readText } from "../../system/text-file.ts";
import type { Project } from "../project.ts";

export interface CheckoutState {
  /** A digest of the files, which staging or committing them does not change. */
  readonly files: string;
  readonly commit: string;
}

export interface LastProof extends CheckoutState {
  readonly declaration: Declaration | undefined;
  /** Undefined when its checks or its time were chosen by hand, since it then answers another question. */
  readonly verdict: ProofVerdict | undefined;
}

const LITTER = ["node_modules", ".venv", "__pycache__", ".pytest_cache"];

/** Writes nothing to the repository, and reads only the files that git's index does not vouch for. */
export async function stateOf({ root, gitFolder, state }: Project): Promise<CheckoutState> {
  const [index, commit = ""] = await Promise.all([
    git(root, ["rev-parse", "--git-path", "index"]).then((path) => resolve(root, path)),
    askGit(root, ["rev-parse", "--verify", "--quiet", "HEAD"]),
  ]);
  const copies = join(state, "copies");
  mkdirSync(copies, { recursive: true });
  return inScratch(join(copies, "index-"), async (folder) => {
    const env = { GIT_INDEX_FILE: join(folder, "index"), GIT_OBJECT_DIRECTORY: folder };
    if (existsSync(index)) cpSync(index, env.GIT_INDEX_FILE, { preserveTimestamps: true });
    mkdirSync(join(folder, "info"));
    writeFileSync(join(folder, "info/alternates"), `${join(gitFolder, "objects")}\n`);
    const inCopy = (...args: string[]) =>
      git(root, ["-c", "core.splitIndex=false", "-c", "core.safecrlf=false", ...args], { env });
    await inCopy("add", "--all", "--", ".", ...LITTER.map((name) => `:(exclude,glob)**/${name}/**`));
    return { files: await inCopy("write-tree"), commit };
  });
}

const fileOf = ({ root, state }: Project) => join(state, "proofs", `${sha256(root)}.json`);

export function keepProof(project: Project, proof: LastProof): void {
  writeWhole(fileOf(project), JSON.stringify(proof));
}

/** Undefined unless it was of these very files. */
export function lastProofOf(project: Project, files: string): LastProof | undefined {
  const last = jsonIn(known(readText(fileOf(project))) ?? "") as LastProof | undefined;
  return last?.files === files ? last : undefined;
}
