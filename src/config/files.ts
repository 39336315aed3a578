import { posix } from "node:path";

export const CONFIG_FILE = "routelock.json";
export const OWN_FOLDER = ".routelock";
export const SIGNERS_FILE = `${OWN_FOLDER}/allowed_signers`;
export const REVOKED_FOLDER = `${OWN_FOLDER}/revoked`;
export const SCHEMA_FILE = `${OWN_FOLDER}/schema.json`;
export const PROMPTS_FOLDER = `${OWN_FOLDER}/prompts`;

/** Routelock's own configuration within the repository, which no role may change. */
export function ownFiles(promptsFolder: string): string[] {
  const prompts = posix.normalize(promptsFolder).replace(/\/$/, "");
  return [CONFIG_FILE, OWN_FOLDER, ...(prompts.startsWith(`${OWN_FOLDER}/`) ? [] : [prompts])];
}

/** Relative, and never leaving its folder. */
export const INNER_PATH = /^(?!\/|\.\/?$)(?!(.*\/)?\.\.(\/|$)).+$/;
