// What git says of an object never changes, and starting git costs a step more than anything else that it does.
import { gitFailure, tryGit } from "../git.ts";
import { type Clone, cloneArgs } from "./clone.ts";

const MOST_ANSWERS = 256;
const LARGEST_ANSWER = 128 * 1024;
const FULL_ID = /^[\da-f]{40,64}$/;

const answers = new Map<string, Buffer>();
const trees = new Map<string, string>();

export function noteTree({ path }: Pick<Clone, "path">, commit: string, tree: string): void {
  if (trees.size >= MOST_ANSWERS) trees.clear();
  if (FULL_ID.test(commit) && FULL_ID.test(tree)) trees.set(`${path} ${commit}`, tree);
}

/** Asking about a commit's files by their tree finds what was learnt before the commit was made. */
export const notedTree = ({ path }: Pick<Clone, "path">, commit: string): string | undefined =>
  trees.get(`${path} ${commit}`);

/** For a command whose output follows from `objects` alone. Where they are all full ids, git is asked only once. */
export async function askAbout(
  { path }: Pick<Clone, "path">,
  objects: readonly string[],
  args: readonly string[],
  stdin = "",
): Promise<Buffer> {
  const question = JSON.stringify([path, args, stdin]);
  const known = answers.get(question);
  if (known) return known;

  const output = await tryGit(path, cloneArgs(...args), { stdin });
  if (output.code !== 0) throw gitFailure(path, cloneArgs(...args), output);
  if (objects.every((id) => FULL_ID.test(id)) && output.stdout.length <= LARGEST_ANSWER) {
    if (answers.size >= MOST_ANSWERS) answers.clear();
    answers.set(question, output.stdout);
  }
  return output.stdout;
}
