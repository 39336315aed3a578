import { problem } from "../core/problem.ts";
import type { PipelineConfig } from "./schema.ts";

/** A repository on Gitea or GitHub. */
export interface Hosted {
  readonly kind: "gitea" | "github";
  /** Of the web site, with no slash at the end. */
  readonly url: string;
  readonly owner: string;
  readonly repo: string;
}

export type ForgeSettings = Hosted & Pick<PipelineConfig["forge"], "merge">;
export type IssueSettings = Hosted & Pick<PipelineConfig["tracker"], "label" | "apps">;

export interface PlaneSettings {
  readonly kind: "plane";
  readonly url: string;
  readonly workspace: string;
  readonly project: string;
  readonly label: string;
  readonly type: string | undefined;
}

const USUAL_URLS = { gitea: undefined, github: "https://github.com", plane: "https://api.plane.so" };

/** Undefined for the local forge. */
export function forgeSettings({ forge }: PipelineConfig): ForgeSettings | undefined {
  const { kind, merge } = forge;
  return kind === "local" ? undefined : { ...hosted("forge", kind, forge), merge };
}

/** Undefined for the local tracker. */
export function trackerSettings({
  forge,
  tracker,
}: PipelineConfig): IssueSettings | PlaneSettings | undefined {
  const { kind, label, apps, type } = tracker;
  if (kind === "local") return undefined;
  if (kind !== "plane") {
    const inherited = forge.kind === kind ? forge : undefined;
    const place = { url: tracker.url ?? inherited?.url, repo: tracker.repo ?? inherited?.repo };
    return { ...hosted("tracker", kind, place), label, apps };
  }
  const workspace = needed("tracker.workspace", tracker.workspace, "acme");
  const project = needed("tracker.project", tracker.project, "APP");
  return { kind, url: urlOf("tracker", kind, tracker.url), workspace, project, label, type };
}

function hosted(
  key: string,
  kind: Hosted["kind"],
  place: Pick<PipelineConfig["forge"], "url" | "repo">,
): Hosted {
  const [owner = "", repo = ""] = needed(`${key}.repo`, place.repo, "owner/app")
    .replace(/\.git$/, "")
    .split("/");
  return { kind, url: urlOf(key, kind, place.url), owner, repo };
}

function urlOf(key: string, kind: keyof typeof USUAL_URLS, url: string | undefined): string {
  return needed(`${key}.url`, url ?? USUAL_URLS[kind], "https://git.example.com").replace(/\/+$/, "");
}

function needed(key: string, value: string | undefined, example: string): string {
  if (value !== undefined) return value;
  throw problem("config", `routelock.json has no pipeline.${key}.`, `Set it, such as "${example}".`);
}
