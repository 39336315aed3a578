import { specPath } from "../../spec/layout.ts";
import { readPage } from "../../spec/page.ts";
import { isScopeType } from "../../spec/words.ts";
import { unwritten } from "./check.ts";
import { guidance } from "./guidance.ts";
import type { SpecState } from "./state.ts";
import { readDocument } from "./workspace.ts";

type Scope = SpecState["scopes"][number];

export type Progress = "missing" | "unreadable" | "unfinished" | "written";

/** How far each scope's spec is, with those of its modules, by the rules of `spec check`. Links are not followed. */
export function withProgress(root: string, scopes: readonly Scope[]): (Scope & { progress: Progress })[] {
  const prompts = guidance();

  function progressOf({ name, type, hasSpec, modules }: Scope): Progress {
    if (!hasSpec) return "missing";
    const specs = [
      { path: specPath(name), kind: isScopeType(type) ? type : undefined },
      ...modules.map((each) => ({ path: specPath(name, each), kind: "module" as const })),
    ];
    for (const { path, kind } of specs) {
      const file = readDocument(root, path);
      if (file.is !== "present") return "unreadable";
      if (unwritten(path, readPage(file.value), kind, prompts).length > 0) return "unfinished";
    }
    return "written";
  }
  return scopes.map((scope) => ({ ...scope, progress: progressOf(scope) }));
}
