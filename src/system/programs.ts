import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const pathFolders = (): string[] => (process.env.PATH ?? "").split(delimiter).filter(Boolean);

/** PATH as a host will have it: without the folder that npx lends to this one command. */
export function pathWithoutNpx(): string[] {
  return pathFolders().filter((folder) => !folder.includes("/_npx/"));
}

export function isOnPath(program: string): boolean {
  return pathWithoutNpx().some((folder) => existsSync(join(folder, program)));
}
