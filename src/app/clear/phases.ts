import { join, relative } from "node:path";
import type { CheckoutStatus, RoadmapFacts, Verification } from "../../clear/facts.ts";
import { phaseFinder } from "../../clear/phase-files.ts";
import { readRoadmap } from "../../clear/roadmap.ts";
import { known, present } from "../../core/fact.ts";
import { spelledIn } from "../../core/file-view.ts";
import { frontMatterText } from "../../markdown/front-matter.ts";
import { disk } from "../../system/file-view.ts";
import { PLANNING, readNote } from "./notes.ts";
import type { TrackedFolder } from "./repository.ts";
import { type Staleness, stalenessIn } from "./staleness.ts";

/** The project's roadmap and each workstream's, with the reports of their Complete phases. */
export function readRoadmaps(
  repository: TrackedFolder,
  checkout: Promise<CheckoutStatus>,
): Promise<RoadmapFacts[]> {
  const { root } = repository;
  const staleness = stalenessIn(repository, checkout);
  const workstreams = [...disk.list(join(root, PLANNING, "workstreams")).keys()].map(
    (name) => `${PLANNING}/workstreams/${name}`,
  );
  return Promise.all([PLANNING, ...workstreams].map((planning) => readPlanning(root, planning, staleness)));
}

async function readPlanning(root: string, planning: string, staleness: Staleness): Promise<RoadmapFacts> {
  const pathOf = (name: string) => `${planning}/${spelledIn(disk, join(root, planning), name)}`;
  const [path, statePath] = [pathOf("ROADMAP.md"), pathOf("STATE.md")];
  const text = readNote(join(root, path));
  if (text.is !== "present") return { path, roadmap: text, verifications: [] };
  const state = readNote(join(root, statePath));
  // It may name another milestone than the one that we would guess.
  if (state.is === "unreadable") return { path: statePath, roadmap: state, verifications: [] };

  const stated = (key: string) => frontMatterText(known(state), key);
  const roadmap = readRoadmap(text.value, stated("milestone"), stated("milestone_name"));
  const filesOf = phaseFinder(disk, join(root, planning), roadmap.milestone);
  const verifications = roadmap.phases
    .filter((claim) => claim.state === "complete")
    .map(async (claim): Promise<Verification> => {
      const files = filesOf(claim);
      const report = files.report
        ? { path: relative(root, files.report), text: readNote(files.report) }
        : undefined;
      const stale = await staleness(files, known(report?.text));
      return { phase: claim.phase, isEarlier: files.isEarlier, report, stale };
    });
  return { path, roadmap: present(roadmap), verifications: await Promise.all(verifications) };
}
