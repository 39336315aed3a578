import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { Problem, problem } from "../../core/problem.ts";
import type { RunRecord } from "../../sim/result.ts";
import { isFolder } from "../../system/file-view.ts";
import { RECORD_FILE, readRecord } from "./record-file.ts";
import type { SimWorkspace } from "./workspace.ts";

const KEPT_BATCHES = 50;
const BATCH_NAME = /^\d{8}T\d{6}\.\d{3}Z-\w{6}$/;

/** A folder that only the user can open, for the runs of one command. Old batches make room for it. */
export function newBatch(workspace: SimWorkspace): string {
  mkdirSync(workspace.runs, { recursive: true, mode: 0o700 });
  for (const batch of batches(workspace).slice(KEPT_BATCHES - 1)) {
    if (!mayHaveRulings(batch)) rmSync(batch, { recursive: true, force: true });
  }
  return mkdtempSync(join(workspace.runs, `${new Date().toISOString().replace(/[-:]/g, "")}-`));
}

/** The newest batch in which a run has finished. */
export function latestBatch(workspace: SimWorkspace): string | undefined {
  return batches(workspace).find((batch) => runFolders(batch).length > 0);
}

/** The records of a batch, or the one in a run's own folder. */
export function readRecords(folder: string): RunRecord[] {
  const folders = runFolders(resolve(folder));
  if (folders.length === 0) {
    throw problem(
      "run-record",
      `${folder} is not a folder of runs: there is no ${RECORD_FILE} in it or directly below.`,
      "Name the folder that `routelock sim run` printed, or none for the latest.",
    );
  }
  return folders.map(readRecord);
}

/** Newest first. */
function batches({ runs }: SimWorkspace): string[] {
  const names = namesIn(runs).filter((name) => BATCH_NAME.test(name));
  return names.reverse().map((name) => join(runs, name));
}

function runFolders(folder: string): string[] {
  const hasRecord = (path: string) => existsSync(join(path, RECORD_FILE));
  if (hasRecord(folder)) return [folder];
  return namesIn(folder)
    .map((name) => join(folder, name))
    .filter(hasRecord);
}

function namesIn(folder: string): string[] {
  return isFolder(folder) ? readdirSync(folder).sort() : [];
}

/** A ruling is a person's work and cannot be made again by a run, so a record that cannot be read stays too. */
function mayHaveRulings(batch: string): boolean {
  try {
    return runFolders(batch).some((folder) => readRecord(folder).rulings.length > 0);
  } catch (error) {
    if (error instanceof Problem) return true;
    throw error;
  }
}
