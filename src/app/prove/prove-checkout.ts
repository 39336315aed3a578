// `routelock prove`: the proof of all that a checkout has over its base.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_FILE } from "../../config/files.ts";
import { parseConfig } from "../../config/parse.ts";
import type { PipelineConfig } from "../../config/schema.ts";
import type { Declaration } from "../../core/declaration.ts";
import { NO_EVIDENCE } from "../../core/evidence.ts";
import { present } from "../../core/fact.ts";
import { Problem } from "../../core/problem.ts";
import { type Finding, findingsOf, verdictOf } from "../../core/verdict.ts";
import { isRefused } from "../../proof/findings.ts";
import type { ProofVerdict } from "../../proof/verdict.ts";
import { readFiles, treeOf } from "../../system/clone/read.ts";
import { disk } from "../../system/file-view.ts";
import { inScratch, removeTree } from "../../system/files.ts";
import { ageOf, DAY_MS } from "../../system/time.ts";
import { propose } from "../init/proposal.ts";
import { findProject, type Project } from "../project.ts";
import { openSandbox, sandboxOwner } from "../runner/open-sandbox.ts";
import { confines, type Sandbox } from "../runner/sandbox.ts";
import { baseOf } from "./base.ts";
import { type Installed, installedIn, lend, lends, stampOf } from "./borrow.ts";
import { copyOfCheckout, declaredInCommits } from "./checkout.ts";
import { keepProof, stateOf } from "./last-proof.ts";
import { prove } from "./prove.ts";
import { recordsIn } from "./records.ts";

export interface ProofRequest {
  readonly cwd: string;
  readonly base?: string | undefined;
  readonly checks?: readonly string[] | undefined;
  readonly declaration?: Declaration | undefined;
  readonly minutes?: number | undefined;
  readonly signal: AbortSignal;
  onProgress(doing: string): void;
}

const HOW_TO_DECLARE = 'say so: routelock prove --refactor, or --untestable "<why>"';

/** Also leaves the verdict and the declaration for the Stop hook. */
export async function proveAndKeep(request: ProofRequest): Promise<ProofVerdict> {
  const { cwd, checks, minutes, declaration } = request;
  const project = await findProject(cwd);
  const state = await stateOf(project);
  const verdict = await proveCheckout(request);
  const isUsual = checks === undefined && minutes === undefined;
  keepProof(project, { ...state, declaration, verdict: isUsual ? verdict : undefined });
  return verdict;
}

export async function proveCheckout(request: ProofRequest): Promise<ProofVerdict> {
  const project = await findProject(request.cwd);
  const { root } = project;
  const base = await baseOf(root, request.base);
  const copies = join(project.state, "copies");
  await removeLeftovers(copies);

  return inScratch(join(copies, "copy-"), async (folder) => {
    const { clone, head, objects } = await copyOfCheckout(project, folder);
    // The base's, so that a patch cannot choose its own judges.
    const written = (await readFiles(clone, base, CONFIG_FILE)).get(CONFIG_FILE);
    const config = parseConfig(written ?? present("{}")).pipeline;
    const installed = await installedIn(root);
    const { setup, checks } = await commandsFor(root, config, installed, request.checks);
    const records = recordsIn(join(project.state, "results"), [setup, checks, stampOf(root, installed)]);
    const concluded = (findings: readonly Finding[], evidence = NO_EVIDENCE): ProofVerdict => {
      const verdict = verdictOf(findings);
      return {
        ...verdict,
        result: verdict.open ? "proved" : isRefused(findings) ? "refused" : "undecided",
        base,
        checks,
        evidence,
        pictures: records.pictures.folder,
      };
    };
    if ((await treeOf(clone, base)) === (await treeOf(clone, head)))
      return concluded([
        findingsOf("patch").skip(
          `Nothing differs from ${base.slice(0, 10)}. To look further back, name a --base.`,
        ),
      ]);

    // A trailer does not speak for work that is in no commit.
    const isCommitted = (await treeOf(clone, head)) === (await treeOf(clone, `${head}^`));
    let opened: Promise<Sandbox> | undefined;
    const { findings, evidence } = await prove({
      runner: {
        clone,
        trees: join(folder, "trees"),
        settings: { setup, commandMinutes: config.commandMinutes },
        sandbox: () => (opened ??= sandboxOrNone(project, config)),
        readable: [objects, ...[...installed.packages, ...installed.linked].map((path) => join(root, path))],
        variables: {},
        signal: request.signal,
        log() {},
      },
      base,
      head,
      checks,
      declaration: request.declaration ?? (isCommitted ? await declaredInCommits(root, base) : undefined),
      howToDeclare: HOW_TO_DECLARE,
      minutes: request.minutes ?? config.proofMinutes,
      tolerances: config.tolerances,
      records,
      withHistory: true,
      checksMustPass: false,
      isInPatch: () => true,
      furnish: (tree) => lend(root, installed, tree.path),
      onProgress: request.onProgress,
    });
    const isUnconfined = opened !== undefined && !confines(await opened);
    const note = findingsOf("sandbox").skip(
      "There is no sandbox here, so the tests ran with your own rights and variables.",
    );
    return concluded([...(isUnconfined ? [note] : []), ...findings], evidence);
  });
}

/** What is installed in the checkout is borrowed, and then nothing is set up. */
async function commandsFor(
  root: string,
  config: PipelineConfig,
  installed: Installed,
  given: readonly string[] = [],
) {
  const proposal = await propose(root);
  const environment = installed.linked.find((path) => disk.entry(join(root, path, "pyvenv.cfg")));
  const found = proposal.checks
    .filter(
      (line) =>
        /\b(py)?test\b|\bmake check\b/.test(line) || (/\bbuild\b/.test(line) && installed.hasBuildOutput),
    )
    .map((line) => (environment && line.endsWith("pytest") ? `${environment}/bin/python -m pytest` : line));
  const checks = [given, config.checks, found].find((lines) => lines.length > 0) ?? [];
  return {
    checks,
    setup: lends(installed)
      ? undefined
      : (config.setup ?? (checks === found || !config.checks.length ? proposal.setup : undefined)),
  };
}

/** Where none can start, the tests run as their user would run them. */
async function sandboxOrNone(project: Project, config: PipelineConfig): Promise<Sandbox> {
  const owner = await sandboxOwner(project, config);
  return openSandbox(owner).catch((error) => {
    if (!(error instanceof Problem && error.findings[0]?.check === "sandbox")) throw error;
    const passEnv = Object.keys(process.env).filter((name) => name !== "NODE_TEST_CONTEXT");
    return { ...owner, settings: { sandbox: false, wrap: [], passEnv }, mechanism: { is: "off" } };
  });
}

/** Of a run that was killed outright. */
async function removeLeftovers(copies: string): Promise<void> {
  mkdirSync(copies, { recursive: true });
  for (const name of disk.list(copies).keys()) {
    if (ageOf(join(copies, name)) > DAY_MS) await removeTree(join(copies, name)).catch(() => {});
  }
}
