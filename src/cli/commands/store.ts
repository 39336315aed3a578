import { restoreStore } from "../../app/pipeline/store.ts";
import { findProject } from "../../app/project.ts";
import { counted } from "../../core/render.ts";
import { findingsOf, verdictOf } from "../../core/verdict.ts";
import type { Report } from "../report.ts";

export async function restore(): Promise<Report> {
  const items = await restoreStore(await findProject(process.cwd()));
  const says = `Rebuilt with ${counted(items, "work item")}. Agents' logs and screenshots are kept where the old database could still be read.`;
  return { verdict: verdictOf([findingsOf("store").pass(says)]), data: { items } };
}

export async function move(): Promise<Report> {
  // It loads pg, which a restore must not do before the store has checked for memory.
  const { moveStore } = await import("../../app/pipeline/move-store.ts");
  const moved = await moveStore(await findProject(process.cwd()));
  const { pass } = findingsOf("store");
  const earlier = moved.present > 0 ? `, which had ${moved.present} from an earlier move` : "";
  const findings = [
    pass(`Copied ${counted(moved.copied, "work item")} to PostgreSQL${earlier}.`),
    pass(`The old store stays in ${moved.from}. Commands use it whenever ROUTELOCK_DATABASE_URL is not set.`),
  ];
  return { verdict: verdictOf(findings), data: { ...moved } };
}
