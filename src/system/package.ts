import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { problem } from "../core/problem.ts";

/** A file of the installed package. This module runs from dist/ when bundled and from src/system/ under test. */
export function packagePath(...parts: string[]): string {
  let folder = import.meta.dirname;
  while (!existsSync(join(folder, "package.json"))) {
    if (folder === dirname(folder))
      throw problem("install", "Routelock was removed while it ran.", "Install it, and start it again.");
    folder = dirname(folder);
  }
  return join(folder, ...parts);
}

export function asset(name: string): string {
  return readFileSync(packagePath("assets", name), "utf8");
}

export function manifest(): { version: string; dependencies: Record<string, string> } {
  return JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
}
