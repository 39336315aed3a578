import { join } from "node:path";
import { seenTests } from "../../../artifacts/cases.ts";
import { picturesOf } from "../../../core/evidence.ts";
import { sha256 } from "../../../core/sha256.ts";
import { blocks, type Finding } from "../../../core/verdict.ts";
import { checkCommands } from "../../../pipeline/checks.ts";
import { isPlainRevert } from "../../../pipeline/item.ts";
import { landsHistory } from "../../../pipeline/landing.ts";
import type { PassedChecks, ProofRecord } from "../../../pipeline/machine/events.ts";
import type { Patch } from "../../../pipeline/stages/gates.ts";
import { isRefused } from "../../../proof/findings.ts";
import { treeOf } from "../../../system/clone/read.ts";
import { type Proof, prove } from "../../prove/prove.ts";
import type { Range } from "../../prove/read-patch.ts";
import { type Records, recordsIn } from "../../prove/records.ts";
import { surroundingsOf } from "../../runner/sandbox.ts";
import { isDocumentOf, itemFolder, passedChecks, proofsOf } from "../facts.ts";
import { hostedForgeOf } from "../services.ts";
import type { Job } from "./job.ts";
import { watchingRules } from "./rules-watch.ts";

interface Checked {
  /** Of the lines. */
  readonly findings: readonly Finding[];
  /** Undefined unless all passed. */
  readonly passed?: PassedChecks | undefined;
}

interface Proved extends Checked {
  /** Those of the proof, in which `unknown` is for the owner. */
  readonly proved: readonly Finding[];
  /** Undefined unless the lines passed and nothing was refused. */
  readonly proof?: ProofRecord | undefined;
}

/** `where` completes "Passes …". */
interface Wording {
  readonly where: string;
  readonly fix: string;
}

export const UNCHECKED: Proved = { findings: [], proved: [] };

const HOW_TO_DECLARE =
  "write `refactor`, or `untestable: <why>`, to the file that $ROUTELOCK_DECLARATION names";

/**
 * `setup` and `checks` on a commit. Lines that have passed on the very same files are not run again, so an approval on
 * a base that stood still lands at once. If one of them read the history, it has to be the very same commit.
 */
export async function runChecks(job: Job, commit: string, wording: Wording): Promise<Checked> {
  const digestFor = await digestsOf(job, commit);
  const earlier = (await passedChecks(job, job.item)).find(({ digest, runs }) => digest === digestFor(runs));
  if (earlier)
    return checked(digestFor, earlier.runs, {
      ...wording,
      where: "on these very files, going by an earlier run",
    });
  const { runs, findings: flaky } = await runProof(job, { base: commit, head: commit });
  const { findings, passed } = checked(digestFor, runs, wording);
  return { findings: [...findings, ...flaky], passed };
}

/** The checks, and the proof of the patch on that base. A patch is proved once for each base that it meets. */
export async function proveWork(job: Job, range: Range, patch: Patch, wording: Wording): Promise<Proved> {
  const { item } = job;
  if (isPlainRevert(item)) return { ...(await runChecks(job, range.head, wording)), proved: [] };
  const digest = await digestOf(job, range.base, patch.sha256, item.declaration, job.config.tolerances);
  const earlier = (await proofsOf(job, item)).find((each) => each.digest === digest);
  if (earlier)
    return { ...(await runChecks(job, range.head, wording)), proved: earlier.findings, proof: earlier };

  const { runs, findings: proved, tests, evidence } = await runProof(job, range);
  const lines = checked(await digestsOf(job, range.head), runs, wording);
  if (lines.findings.some(blocks) || isRefused(proved)) return { ...lines, proved };
  const seen = seenTests(await itemFolder(job, item), tests);
  // The owner may look at them on another machine.
  const { pictures } = recordsOf(job);
  for (const picture of picturesOf(evidence))
    await job.store.keepPicture(item.id, picture.sha256, pictures.read(picture).toString("base64"));
  return { ...lines, proved, proof: { digest, findings: proved, evidence, ...seen } };
}

/** All that the results depend on, besides the files. */
const conditionsOf = ({ config }: Job) => [config.setup, config.checks, surroundingsOf(config)];

/** They are the project's, so the files that one item lands are a base that the next need not check. */
export const recordsOf = (job: Job): Records =>
  recordsIn(join(job.project.state, "results"), conditionsOf(job));

async function digestOf(job: Job, commit: string, ...more: unknown[]): Promise<string> {
  return sha256(JSON.stringify([await treeOf(job.clone, commit), ...conditionsOf(job), ...more]));
}

type DigestFor = (runs: Proof["runs"]) => string;

/** Names what runs on a commit depended on: its files, and for those that read the history the commit itself. */
async function digestsOf(job: Job, commit: string): Promise<DigestFor> {
  const ofFiles = await digestOf(job, commit);
  return (runs) => (runs.some(({ readsHistory }) => readsHistory) ? sha256(ofFiles + commit) : ofFiles);
}

function checked(digestFor: DigestFor, runs: Proof["runs"], { where, fix }: Wording): Checked {
  const hasPassed = runs.length > 0 && !runs.some(({ failure }) => failure);
  return {
    findings: checkCommands(runs, where, fix),
    passed: hasPassed ? { digest: digestFor(runs), runs } : undefined,
  };
}

function runProof(job: Job, range: Range): Promise<Proof> {
  const { item, runner, config } = job;
  return watchingRules(job, () =>
    prove({
      ...range,
      runner,
      checks: config.checks,
      declaration: (range.base !== range.head && item.declaration) || undefined,
      howToDeclare: HOW_TO_DECLARE,
      minutes: config.proofMinutes,
      tolerances: config.tolerances,
      records: recordsOf(job),
      withHistory: landsHistory(item) || hostedForgeOf(job) !== undefined,
      checksMustPass: true,
      isInPatch: (path) => !isDocumentOf(item, path),
      onProgress: (text) => runner.log("proof", { type: "notice", text }),
    }),
  );
}
