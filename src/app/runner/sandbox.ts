import type { PipelineConfig } from "../../config/schema.ts";
import type { UserFolders } from "../../system/user-folders.ts";

export type SandboxSettings = Pick<PipelineConfig, "sandbox" | "passEnv" | "wrap">;

/** Whose commands are to be confined, and from what. */
export interface SandboxOwner {
  readonly settings: SandboxSettings;
  /** The user's checkout. Relative paths in the settings are within it. */
  readonly root: string;
  /** Further folders of theirs that no run may see, such as the repository's other checkouts. */
  readonly hidden: readonly string[];
  readonly folders: UserFolders;
  readonly signingKey: string | undefined;
  /** Where the runs' caches are kept. */
  readonly caches: string;
}

export type Mechanism =
  | { readonly is: "bubblewrap"; readonly program: string }
  | { readonly is: "seatbelt" }
  | { readonly is: "off" }
  /** `pipeline.wrap` is a sandbox that cannot start within ours. */
  | { readonly is: "wrap" };

/** One that has been seen to start. */
export interface Sandbox extends SandboxOwner {
  readonly mechanism: Mechanism;
}

export const confines = ({ mechanism }: Sandbox): boolean =>
  mechanism.is === "bubblewrap" || mechanism.is === "seatbelt";

export function describeMechanism({ mechanism }: Sandbox): string {
  return {
    bubblewrap: "Agents, setup and checks run in bubblewrap.",
    seatbelt: "Agents, setup and checks run in Seatbelt.",
    off: "The sandbox is off: agents, setup and checks run with all of your rights.",
    wrap: "pipeline.wrap cannot start within Routelock's sandbox, and takes its place: it alone confines agents, setup and checks.",
  }[mechanism.is];
}

/** What a command's result depends on, besides its line and its files. It may hold secrets, and is only for hashing. */
export function surroundingsOf({ sandbox, passEnv, wrap }: SandboxSettings): unknown[] {
  return [sandbox, wrap, passEnv.map((name) => [name, process.env[name]]), process.env.PATH, process.version];
}
