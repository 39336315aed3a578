// Playwright keeps its browsers in the user's cache folder, in whose place a run has its own.
import type { FileView } from "../core/file-view.ts";
import { followLinks } from "./links.ts";
import type { Variables } from "./variables.ts";

export interface Browsers {
  /** Where Playwright looks within a run. */
  readonly folder: string;
  /** The user's folder for each browser's place there. */
  readonly lent: ReadonlyMap<string, string>;
}

/**
 * Each browser is lent on its own. So `playwright install` can still lock the folder and add another version, and the
 * signed-in profiles that Playwright's tools keep beside the browsers stay hidden.
 */
export function browsersOf(home: string, variables: Variables, platform: string, view: FileView): Browsers {
  const isMac = platform === "darwin";
  const cache = `${home}/${isMac ? "Library/Caches" : ".cache"}`;
  const folder = `${cache}/ms-playwright`;
  const users = followLinks(`${(!isMac && variables.XDG_CACHE_HOME) || cache}/ms-playwright`, view).path;
  const installed = [...view.list(users).keys()].filter((name) =>
    view.entry(followLinks(`${users}/${name}/INSTALLATION_COMPLETE`, view).path),
  );
  return { folder, lent: new Map(installed.map((name) => [`${folder}/${name}`, `${users}/${name}`])) };
}
