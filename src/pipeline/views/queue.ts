import type { Item, Task } from "../item.ts";

/** An item's task, and whether a worker has claimed it. */
export interface OpenTask {
  readonly item: string;
  readonly kind: Task["kind"];
  readonly isRunning: boolean;
}

/**
 * The ids of the items that a queued one waits for, those at work first. It is empty when the item only waits for a
 * worker, and undefined when it is not queued. `tasks` are in the order of the queue.
 */
export function queuedBehind({ id, state }: Item, tasks: readonly OpenTask[]): string[] | undefined {
  const place = tasks.findIndex(({ item }) => item === id);
  const own = tasks[place];
  if (state.is !== "working" || !own || own.isRunning) return undefined;
  const ahead = tasks.filter(
    (other, index) => holdsUp(other, own) || (other.kind === own.kind && takesTurns(own) && index < place),
  );
  return [...ahead.filter(({ isRunning }) => isRunning), ...ahead.filter(({ isRunning }) => !isRunning)].map(
    ({ item }) => item,
  );
}

const takesTurns = ({ kind }: OpenTask) => kind === "agent" || kind === "landing" || kind === "merge";

/** One item at a time goes from its landing checks to its merge. */
function holdsUp(other: OpenTask, own: OpenTask): boolean {
  if (other.kind === own.kind) return other.isRunning && takesTurns(own);
  return own.kind === "landing" && (other.kind === "ci" || other.kind === "merge");
}
