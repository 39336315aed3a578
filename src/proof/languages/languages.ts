import { go } from "./go.ts";
import { javascript } from "./javascript.ts";
import type { Language } from "./language.ts";
import { python } from "./python.ts";
import { rust } from "./rust.ts";

export function languageOf(path: string): Language | undefined {
  return [javascript, python, go, rust].find((language) => language.grammarFor(path));
}
