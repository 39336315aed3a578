import { join, relative } from "node:path";
import type { Report, RoadmapFacts, Verification } from "../../clear/facts.ts";
import { type PhaseFolder, phaseFinder } from "../../clear/phase-files.ts";
import { milestoneNumberOf, phasesOfName } from "../../clear/phase-ids.ts";
import { readRoadmap } from "../../clear/roadmap.ts";
import { type Fact, known, unreadable } from "../../core/fact.ts";
import { spelledIn } from "../../core/file-view.ts";
import { frontMatterText } from "../../markdown/front-matter.ts";
import { disk } from "../../system/file-view.ts";
import type { FoundCheckout } from "./checkouts.ts";
import { readGsdConfig } from "./gsd-config.ts";
import { PLANNING, readNote } from "./notes.ts";
import { type Staleness, stalenessIn } from "./staleness.ts";

const NO_PROJECT =
  /^[._]|^(milestones|workstreams|phases|research|templates?)$|^v\d|archiv|backup|(^|[-_.])(old|bak)$/i;

interface Reading {
  /** Paths in findings are given from here. */
  readonly root: string;
  readonly staleness: Staleness;
  readonly numbersByMilestone: boolean;
}

/** Every roadmap in the `.planning/` of `folder`, with the reports of its Complete phases. */
export function readRoadmaps(
  root: string,
  folder: string,
  checkouts: readonly FoundCheckout[],
): Promise<RoadmapFacts[]> {
  const reading = {
    root,
    staleness: stalenessIn(folder, checkouts),
    numbersByMilestone: known(readGsdConfig(folder))?.numbersByMilestone ?? false,
  };
  const planning = join(folder, PLANNING);
  const all = [planning, ...namedProjects(planning)].flatMap((project) => [
    project,
    ...[...disk.list(join(project, "workstreams")).keys()].map((name) => join(project, "workstreams", name)),
  ]);
  return Promise.all(all.map((each) => readPlanning(each, reading)));
}

/** GSD_PROJECT moves a project's whole tree to a folder of that name. The gate may be run without the variable. */
function namedProjects(planning: string): string[] {
  const hasTree = (name: string) =>
    ["STATE.md", "phases", "workstreams"].some((part) => disk.entry(join(planning, name, part)));
  return [...disk.list(planning).keys()]
    .filter((name) => name === process.env.GSD_PROJECT || (!NO_PROJECT.test(name) && hasTree(name)))
    .map((name) => join(planning, name));
}

async function readPlanning(planning: string, reading: Reading): Promise<RoadmapFacts> {
  const read = (name: string) => readFile(reading.root, join(planning, spelledIn(disk, planning, name)));
  const { path, text } = read("ROADMAP.md");
  if (text.is !== "present") return { path, roadmap: text, verifications: [] };
  const state = read("STATE.md");
  // It may name another milestone than the one that we would guess.
  if (state.text.is === "unreadable") return { path: state.path, roadmap: state.text, verifications: [] };

  const stated = (key: string) => frontMatterText(known(state.text), key);
  const byMilestone = reading.numbersByMilestone || hasFoldersByMilestone(planning);
  const roadmap = readRoadmap(text.value, stated("milestone"), stated("milestone_name"), byMilestone);
  if (roadmap.is !== "present") return { path, roadmap, verifications: [] };
  const filesOf = phaseFinder(disk, planning, roadmap.value);
  const verifications = roadmap.value.phases
    .filter((claim) => claim.state === "complete" || claim.state === "unknown")
    .map(async (claim): Promise<Verification> => {
      const { folders, withoutFolder, isEarlier } = filesOf(claim);
      const bare = folders.filter(({ reports }) => reports.length === 0);
      return {
        phase: claim.phase,
        unknownStatus:
          claim.state === "unknown" ? { written: claim.status ?? "", line: claim.line } : undefined,
        isEarlier,
        reports: (await Promise.all(folders.map((folder) => readReports(folder, reading)))).flat(),
        unreported: [...bare.map((folder) => relative(reading.root, folder.path)), ...withoutFolder],
      };
    });
  return { path, roadmap, verifications: await Promise.all(verifications) };
}

function hasFoldersByMilestone(planning: string): boolean {
  const numbers = [...disk.list(join(planning, "phases")).keys()].flatMap(
    (name) => phasesOfName(name).find((phase) => /^\d/.test(phase)) ?? [],
  );
  return numbers.length > 0 && numbers.every((phase) => milestoneNumberOf(phase) !== undefined);
}

function readReports(folder: PhaseFolder, { root, staleness }: Reading): Promise<Report[]> {
  const reports = folder.reports.map(async (path) => {
    const report = readFile(root, path);
    return { ...report, stale: await staleness(folder, path, known(report.text)) };
  });
  return Promise.all(reports);
}

function readFile(root: string, path: string): { path: string; text: Fact<string> } {
  const text = readNote(path);
  const isBroken = text.is === "absent" && disk.entry(path);
  return { path: relative(root, path), text: isBroken ? unreadable("it is a broken link") : text };
}
