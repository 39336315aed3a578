import { titleOf } from "../../../artifacts/request.ts";
import { firstCharacters } from "../../../core/text.ts";
import type { Item } from "../../../pipeline/item.ts";
import { withoutClosingWords } from "../../../pipeline/views/messages.ts";
import type { Runner } from "../../runner/runner.ts";
import type { Pipeline } from "../pipeline.ts";

/** One go at an item's task. */
export interface Job extends Pipeline {
  readonly item: Item;
  readonly runner: Runner;
  /** Aborts when the task is no longer ours. Whatever it then answers is dropped. */
  readonly signal: AbortSignal;
  /** Asks the store, and throws unless the task is still ours. For just before a push, a merge or a deploy. */
  fence(): Promise<void>;
}

export function commitMessage({ id, text }: Item, step: string): string {
  return withoutClosingWords(`${id} ${step}: ${firstCharacters(titleOf(text), 60)}`);
}
