import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type AgentRun, prepareFolder } from "../../../agents/run.ts";
import { folderOf, MESSAGES } from "../../../artifacts/files.ts";
import { ownFiles } from "../../../config/files.ts";
import { agentSettings } from "../../../config/roles.ts";
import type { Ending } from "../../../core/agent.ts";
import { type Declaration, declarationIn, describeDeclaration } from "../../../core/declaration.ts";
import { known } from "../../../core/fact.ts";
import { listed } from "../../../core/render.ts";
import { decodeSource } from "../../../core/text.ts";
import { findingsOf, type Verdict, verdictOf } from "../../../core/verdict.ts";
import { matcher, outsideScope, type WriteScope } from "../../../core/write-scope.ts";
import type { Documents } from "../../../pipeline/item.ts";
import type { TaskResult } from "../../../pipeline/machine/events.ts";
import { landsDocuments } from "../../../pipeline/routes.ts";
import { composePrompt } from "../../../pipeline/stages/prompt.ts";
import { messageIn, revisesNothing, settleRun } from "../../../pipeline/stages/run.ts";
import { scopeOf } from "../../../pipeline/stages/scope.ts";
import { CODE_STAGE, STAGES, type WorkStage } from "../../../pipeline/stages/stages.ts";
import { isRefused } from "../../../proof/findings.ts";
import { keep } from "../../../system/clone/clone.ts";
import {
  changesBetween,
  listEntries,
  type PathChange,
  readFiles,
  treeOf,
} from "../../../system/clone/read.ts";
import { commitTree, storeText, treeWith } from "../../../system/clone/write.ts";
import { disk } from "../../../system/file-view.ts";
import { maskCode } from "../../../system/masking.ts";
import { findSecrets } from "../../prove/read-patch.ts";
import { inPreparedTree } from "../../runner/runner.ts";
import { workInSubmodules } from "../../runner/submodules.ts";
import { folderAt } from "../facts.ts";
import { templatesFor } from "../prompts.ts";
import { commitMessage, type Job } from "./job.ts";
import { commentsOn } from "./on-forge.ts";
import { type Start, startFor } from "./starting-point.ts";

interface Worked extends AgentRun {
  readonly changes: readonly PathChange[];
  /** The whole work tree as the agent left it. */
  readonly tree: string;
  readonly declaration?: Declaration | undefined;
  /** What a developer did within submodules, which is not in `tree`. */
  readonly lost?: readonly string[];
}

type Ended = Extract<TaskResult, { type: "agent.ended" }>;

export async function runRole(job: Job, stage: WorkStage): Promise<Ended> {
  const { item } = job;
  const began = Date.now();
  // A base that is gone is noticed before an agent is paid.
  await job.forge.fetch(item.branch);
  const scope = scopeOf(item.id, stage, ownFiles(job.config.prompts));
  const start = await startFor(job, stage);
  const { changes: all, tree, declaration = null, lost = [], ...run } = await work(job, stage, start, scope);

  const isMessage = matcher(scope.always ?? []);
  const changes = all.filter(({ path }) => !isMessage(path));
  const changed = changes.map(({ path }) => path);
  const folder = await folderAt(job, item.id, tree);
  const settled = settleRun({ ...run, stage, scope, changed, folder, until: endOfPause(run.ending) });
  const ended = {
    type: "agent.ended",
    stage,
    heard: item.told.length,
    seconds: (Date.now() - began) / 1000,
    costUsd: run.costUsd,
  } as const;
  if (lost.length > 0) return { ...ended, outcome: { is: "breach", verdict: refuseLost(lost) } };
  if (!settled.keeps) return { ...ended, outcome: settled.outcome };

  const kept = await keepWork(job, stage, start, { tree, changes: within(scope, changes) });
  if ("findings" in kept) return { ...ended, outcome: { is: "breach", verdict: kept } };
  const { head, ...documents } = kept;
  return {
    ...ended,
    ...documents,
    outcome: { ...settled.outcome, commits: { base: start.base, head } },
    ...(stage === CODE_STAGE && { declaration, note: messageIn(folder, MESSAGES.note) ?? item.note }),
  };
}

function refuseLost(paths: readonly string[]): Verdict {
  return verdictOf([
    findingsOf("submodules").block(
      `Work within a submodule cannot be committed here, so the whole run was discarded: ${listed(paths, 10)}.`,
      "Do the work again, and leave submodules as they are. If one has to change, ask the owner.",
    ),
  ]);
}

/** Answers with a verdict when the work holds a secret. */
async function keepWork(
  job: Job,
  stage: WorkStage,
  start: Start,
  { tree, changes }: Pick<Worked, "tree" | "changes">,
): Promise<{ head: string; documents?: Documents } | Verdict> {
  const { item, clone } = job;
  const own = stage === CODE_STAGE ? changes : await withoutSecrets(job, tree, changes);
  const isAllKept = isDeepStrictEqual(own, await changesBetween(clone, start.commit, tree));
  const kept = isAllKept ? tree : await treeWith(clone, start.commit, own);
  const folderIn = (commit: string) => folderAt(job, item.id, commit);
  if (stage !== CODE_STAGE && !landsDocuments(item.route))
    return { head: item.head, documents: Object.fromEntries((await folderIn(kept)).files) };
  if (item.interrupted && revisesNothing(await folderIn(item.head), await folderIn(kept)))
    return { head: item.head };

  // A commit may reach the forge before its gate, and would stay in the history after it.
  const secrets = await findSecrets(clone, { base: start.commit, head: kept }, false);
  if (isRefused(secrets)) return verdictOf([...secrets, DISCARDED]);
  const commit = await commitTree(clone, kept, start.parents, commitMessage(item, stage));
  return { head: await keep(clone, item.id, commit) };
}

const DISCARDED = findingsOf("secrets").block(
  "So that it is in no commit, the whole run was discarded.",
  "Do the work again, without it.",
);

/** A review may well quote the secret that it has found. */
async function withoutSecrets(
  { clone, item }: Job,
  tree: string,
  changes: readonly PathChange[],
): Promise<PathChange[]> {
  const texts = await readFiles(clone, tree, `${folderOf(item.id)}/`, () => true, decodeSource);
  return Promise.all(
    changes.map(async (change) => {
      const text = known(texts.get(change.path)) ?? "";
      const shown = maskCode(text);
      return shown === text ? change : { ...change, object: await storeText(clone, shown) };
    }),
  );
}

async function work(job: Job, stage: WorkStage, start: Start, scope: WriteScope): Promise<Worked> {
  const { item, config, clone } = job;
  const { role } = STAGES[stage];
  const settings = agentSettings(config, role);
  const folder = folderOf(item.id);

  const remarks = stage === CODE_STAGE ? await commentsOn(job) : [];

  const runner = STAGES[stage].runsCode
    ? job.runner
    : { ...job.runner, settings: { ...config, setup: undefined } };

  return inPreparedTree(runner, start.commit, async (prepared) => {
    const { path, exchange, snapshot, setup, runAgent } = prepared;
    const setupFault =
      setup?.failure && `\`${setup.line}\` ${setup.failure}.\n${setup.output}${setup.hint ?? ""}`;
    // Only a developer, or a team sent to mend a red base, can do anything about it.
    if (setupFault && stage !== CODE_STAGE && !item.rules.allowRedBase) {
      const ending = { is: "failed", why: `It was not started, because ${setupFault}` } as const;
      const tree = await treeOf(clone, start.commit);
      return { ending, costUsd: 0, tokens: 0, denied: [], changes: [], tree };
    }

    mkdirSync(join(path, folder), { recursive: true });
    prepareFolder(settings, path);
    // Taken after `setup`, so that what it installs or generates is not held against the agent.
    const before = await snapshot();
    const inSubmodules = async (files: string): Promise<string[]> =>
      stage === CODE_STAGE ? workInSubmodules(clone, prepared, files, before) : [];
    const bySetup = await inSubmodules(before);
    const entries = await listEntries(clone, start.commit, `${folder}/`);
    const artifacts = entries.map(({ name }) => posix.relative(folder, name));
    const facts = {
      remarks,
      item,
      stage,
      base: start.base,
      artifacts,
      scope,
      checks: config.checks,
      setupFault,
    };
    const confinement = { role, scope, tree: realpathSync(path), checkout: job.project.root };
    const assignment = {
      ...composePrompt(templatesFor(job, role), facts),
      limits: settings.limits,
      confinement,
    };
    const declared = join(exchange, "declaration");
    writeFileSync(declared, item.declaration ? describeDeclaration(item.declaration) : "", { flag: "wx" });
    const variables = {
      ROUTELOCK_ROLE: role,
      ROUTELOCK_ITEM_DIR: join(path, folder),
      ROUTELOCK_DECLARATION: declared,
    };
    const run = await runAgent(role, { settings, assignment, variables });
    job.signal.throwIfAborted();

    const tree = await snapshot(folder);
    // The checks may be red because a tracked file that `setup` regenerates is out of date. The developer finds it
    // already right in the work tree, and could never commit it.
    const regenerated =
      stage === CODE_STAGE && item.faults.length > 0 ? await changesBetween(clone, start.commit, before) : [];
    const tracked = within(scope, regenerated).filter(({ was }) => /[^0]/.test(was));
    const declaration = declarationIn((disk.entry(declared)?.is === "file" && disk.read(declared)) || "");
    return {
      ...run,
      tree,
      declaration,
      lost: (await inSubmodules(tree)).filter((name) => !bySetup.includes(name)),
      changes: [...tracked, ...(await changesBetween(clone, before, tree))],
    };
  });
}

function within(scope: WriteScope, changes: readonly PathChange[]): PathChange[] {
  const outside = new Set(
    outsideScope(
      scope,
      changes.map(({ path }) => path),
    ),
  );
  return changes.filter(({ path }) => !outside.has(path));
}

// For a rate limit that names no end, or one that has already passed.
const DEFAULT_PAUSE_MS = 300_000;
const LEAST_PAUSE_MS = 2000;

function endOfPause(ending: Ending): string {
  const resetsAt = ending.is === "rate-limited" && ending.resetsAt;
  const named = resetsAt ? Date.parse(resetsAt) : Date.now() + DEFAULT_PAUSE_MS;
  return new Date(Math.max(named, Date.now() + LEAST_PAUSE_MS)).toISOString();
}
