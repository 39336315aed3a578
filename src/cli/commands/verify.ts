import { verifyApprovals } from "../../app/changes/verify.ts";
import { findProject } from "../../app/project.ts";
import type { Report } from "../report.ts";

export async function verify({ base }: { readonly base?: string }): Promise<Report> {
  return { verdict: await verifyApprovals((await findProject(process.cwd())).root, base) };
}
