// What the Stop hook does at the two ends of an agent's turn, which runs from a prompt to the agent's last word.
import { rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Declaration } from "../../core/declaration.ts";
import { known } from "../../core/fact.ts";
import { jsonIn } from "../../core/json.ts";
import { sha256 } from "../../core/sha256.ts";
import type { ProofVerdict } from "../../proof/verdict.ts";
import { disk } from "../../system/file-view.ts";
import { writeWhole } from "../../system/files.ts";
import { readText } from "../../system/text-file.ts";
import type { Project } from "../project.ts";
import { type CheckoutState, lastProofOf, stateOf } from "./last-proof.ts";

const MOST_RETURNS = 3;
const KEPT_MS = 7 * 86_400_000;

interface Turn {
  /** The files that the agent found. Undefined when the turn's start was not seen. */
  readonly found?: string;
  readonly isOver: boolean;
  /** The checkout at each time that the agent was sent back to work. */
  readonly returns: readonly CheckoutState[];
}

export type Stop =
  { readonly is: "unchanged" } | { readonly is: "let go" | "sent back"; readonly verdict: ProofVerdict };

const fileOf = ({ root, state }: Project, session: string) =>
  join(state, "turns", `${sha256(JSON.stringify([root, session]))}.json`);
const read = (file: string) => jsonIn(known(readText(file)) ?? "") as Turn | undefined;
const write = (file: string, turn: Turn) => writeWhole(file, JSON.stringify(turn));

export async function startTurn(project: Project, session: string): Promise<void> {
  const file = fileOf(project, session);
  // A prompt that interrupts the agent, or that the host makes of our findings, neither excuses its work so far nor
  // renews its allowance.
  if (read(file)?.isOver === false) return;
  write(file, { found: (await stateOf(project)).files, isOver: false, returns: [] });
  removeOld(dirname(file));
}

/** Rejects when `prove` does, or when a return cannot be counted. */
export async function stopTurn(
  project: Project,
  session: string,
  prove: (declaration: Declaration | undefined) => Promise<ProofVerdict>,
): Promise<Stop> {
  const file = fileOf(project, session);
  const turn = read(file) ?? { isOver: false, returns: [] };
  const now = await stateOf(project);
  // First, so that a proof which fails or is cut short is not tried again at every later answer.
  write(file, { found: now.files, isOver: true, returns: [] });
  if (turn.found === now.files) return { is: "unchanged" };

  const last = lastProofOf(project, now.files);
  // A refusal can be mended in the commits alone, by a trailer or by taking a secret out of them.
  const stands = last?.verdict?.result !== "refused" || last.commit === now.commit;
  const verdict = (stands && last?.verdict) || (await prove(last?.declaration));
  // An agent that was told and changed nothing has something to say to its user.
  const wasTold = turn.returns.some(({ files, commit }) => files === now.files && commit === now.commit);
  if (verdict.result !== "refused" || wasTold || turn.returns.length >= MOST_RETURNS)
    return { is: "let go", verdict };
  write(file, { ...turn, isOver: false, returns: [...turn.returns, now] });
  return { is: "sent back", verdict };
}

function removeOld(folder: string): void {
  for (const path of [...disk.list(folder).keys()].map((name) => join(folder, name))) {
    const written = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - written > KEPT_MS) rmSync(path, { force: true });
  }
}
