// The only SQL on a table of pg-boss. Its `fetch` takes a job of one queue at once, whereas we must see which job of two
// queues is next, and lock that job's item first. test/store/job-table.test.ts fails when the table changes.
import { type Sql, select } from "./database.ts";

export interface NextJob {
  readonly item: string;
  readonly rank: number;
}

// The one partition of `job` that our queues use. Naming it spares the planner the work of finding it.
const JOBS = "pgboss.job_common";
const RUNNING = `FROM ${JOBS} WHERE state = 'active' AND group_id IS NOT NULL`;
// A subquery and not a join, so that no plan reads the items that have no job.
const TASK = "(SELECT task FROM items WHERE items.id = group_id)";
const IS_MERGE = `${TASK} = 'merge'`;
// Landing checks the work on today's base, so a merge of another item would make it start over.
const LANDING = `SELECT FROM ${JOBS}
  WHERE name = 'steps' AND (${TASK} IN ('ci', 'merge') OR (state = 'active' AND ${TASK} = 'landing'))`;
const AWAITED = "SELECT item FROM workers WHERE seen_at > now() - interval '10 seconds'";

/**
 * The first job that the limits allow, given $1 agents at once. With an item in $2, only its job and the agents
 * that other such commands are waiting for stand in line, and it waits for no landing, which nobody may be driving.
 */
const FIRST_IN_LINE = `
  SELECT first.* FROM (VALUES ('agents'), ('steps')) AS queue (name), LATERAL (
    SELECT group_id AS item, priority AS rank FROM ${JOBS}
    WHERE name = queue.name AND state < 'active' AND NOT blocked AND start_after <= now()
      AND (queue.name = 'steps' OR (SELECT count(*) ${RUNNING} AND name = 'agents') < $1)
      AND NOT (EXISTS (SELECT ${RUNNING} AND name = 'steps' AND ${IS_MERGE}) AND ${IS_MERGE})
      AND NOT ($2::text IS NULL AND EXISTS (${LANDING}) AND ${TASK} = 'landing')
      AND ($2 IS NULL OR group_id = $2 OR (
        name = 'agents' AND (SELECT task FROM items WHERE id = $2) = 'agent' AND group_id IN (${AWAITED})))
    ORDER BY priority DESC LIMIT 1
  ) AS first ORDER BY rank DESC LIMIT 1`;

/** With `only`, undefined unless the first job is that item's. */
export async function firstInLine(
  sql: Sql,
  concurrency: number,
  only?: string,
): Promise<NextJob | undefined> {
  const [job] = await select<NextJob>(sql, FIRST_IN_LINE, concurrency, only ?? null);
  return only === undefined || job?.item === only ? job : undefined;
}
