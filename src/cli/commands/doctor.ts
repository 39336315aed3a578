import { readConfig } from "../../app/config.ts";
import { installedGuards } from "../../app/hosts/clear-guards.ts";
import { examineHosts } from "../../app/hosts/doctor.ts";
import { installedHosts } from "../../app/hosts/installation.ts";
import { findProject, type Project } from "../../app/project.ts";
import { examineSandbox } from "../../app/runner/doctor.ts";
import { examineServer } from "../../app/server/doctor.ts";
import { type Finding, verdictOf } from "../../core/verdict.ts";
import type { Report } from "../report.ts";

export async function doctor(): Promise<Report> {
  const project = await findProject(process.cwd());
  const [hosts, sandbox, server] = await Promise.all([
    examineHosts(project),
    sandboxFindings(project),
    examineServer(project),
  ]);
  return {
    verdict: verdictOf([...hosts.findings, ...sandbox, ...server]),
    data: { agents: installedHosts(project.root), clearGuards: installedGuards(project.root) },
  };
}

/** None without a pipeline, or with a config that cannot be read, which the hosts' findings report. */
async function sandboxFindings(project: Project): Promise<readonly Finding[]> {
  const config = await Promise.resolve(project.root)
    .then(readConfig)
    .catch(() => undefined);
  return config && config.pipeline.checks.length > 0 ? examineSandbox(project, config.pipeline) : [];
}
