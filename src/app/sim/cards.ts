import { existsSync, readdirSync, statSync } from "node:fs";
import { isAbsolute, join, relative, resolve } from "node:path";
import { spelledIn } from "../../core/file-view.ts";
import { problem } from "../../core/problem.ts";
import { sha256 } from "../../core/sha256.ts";
import type { Card } from "../../sim/card/card.ts";
import { parseCard } from "../../sim/card/read.ts";
import { looksLikeCard } from "../../sim/card/sections.ts";
import { disk } from "../../system/file-view.ts";
import { readText } from "../../system/text-file.ts";
import type { SimWorkspace } from "./workspace.ts";

export interface LoadedCard {
  /** Absolute. */
  readonly path: string;
  readonly text: string;
  readonly sha256: string;
  readonly card: Card;
}

const MAX_CHECKPOINTS = 1000;

const NAME_A_CARD = "Name a card or a folder of cards, or write one with `routelock sim new`.";

export function loadCard(path: string): LoadedCard {
  const file = readText(path);
  if (file.is === "absent") throw problem("card", `There is no card at ${shownPath(path)}.`, NAME_A_CARD);
  if (file.is === "unreadable") {
    const says = `${shownPath(path)} cannot be read: ${file.why}.`;
    throw problem("card", says, "A card is one Markdown file, saved as UTF-8.");
  }
  const text = file.value;
  const card = parseCard(text, shownPath(path));
  if (card.checkpoints.length > MAX_CHECKPOINTS) {
    const says = `${shownPath(path)} has more than ${MAX_CHECKPOINTS} checkpoints.`;
    throw problem("card", says, "Split it into several cards.");
  }
  return { path: resolve(path), text, sha256: sha256(text), card };
}

/** A path, or else the name of a card in the cards folder. */
export function cardPlace({ root, config }: SimWorkspace, named: string): string {
  const folder = resolve(root, config.cards);
  const inFolder = resolve(folder, spelledIn(disk, folder, `${named.replace(/\.md$/i, "")}.md`));
  return !existsSync(named) && existsSync(inFolder) ? inFolder : resolve(named);
}

/** Absolute paths, each once. A file that is named counts as a card whatever it holds. */
export function findCards(workspace: SimWorkspace, paths: readonly string[]): string[] {
  const { root, config } = workspace;
  const places =
    paths.length > 0 ? paths.map((path) => cardPlace(workspace, path)) : [resolve(root, config.cards)];
  const cards = places.flatMap((place) => {
    const stats = existsSync(place) ? statSync(place) : undefined;
    const found = stats?.isDirectory() ? cardsIn(place) : [place];
    if (stats && found.length > 0) return found;
    throw problem("card", `There is no card ${stats ? "in" : "at"} ${shownPath(place)}.`, NAME_A_CARD);
  });
  return [...new Set(cards)];
}

/** From the working folder, when it lies there. */
export function shownPath(path: string): string {
  const near = relative(".", path);
  return near.startsWith("..") || isAbsolute(near) ? resolve(path) : near || ".";
}

function cardsIn(folder: string): string[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .sort((a, b) => compare(a.name, b.name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return cardsIn(path);
      if (!/\.(md|markdown)$/i.test(entry.name)) return [];
      // One that cannot be read may be a card, and loading it will say what is wrong.
      const file = readText(path);
      return file.is !== "present" || looksLikeCard(file.value) ? [path] : [];
    });
}
