/** An item or an event as an earlier release stored it. Today's types do not describe it. */
export type Stored = Readonly<Record<string, unknown>>;

/** One step from a version of the store to the next. `item` and `event` apply to the database and to snapshots. */
export interface Migration {
  readonly sql?: string;
  readonly item?: (item: Stored) => Stored;
  readonly event?: (event: Stored) => Stored;
  /** The values of new columns of `items`, by their names. It is given what `item` has made. */
  readonly columns?: (item: Stored) => Stored;
}

// Documents are text, since jsonb refuses the NUL characters and lone surrogates that a command's output may hold.
const TABLES = `
  CREATE TABLE items (
    id text PRIMARY KEY,
    position integer GENERATED ALWAYS AS IDENTITY UNIQUE,
    revision integer NOT NULL,
    task text,
    closed boolean NOT NULL,
    document text NOT NULL
  );
  CREATE UNIQUE INDEX ON items (lower(id));
  CREATE INDEX ON items (position) WHERE NOT closed;

  CREATE TABLE events (
    position bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    item text NOT NULL REFERENCES items,
    key text NOT NULL,
    document text NOT NULL,
    UNIQUE (item, key)
  );
  CREATE INDEX ON events (item, position);

  CREATE TABLE logs (
    position bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    item text NOT NULL REFERENCES items,
    key text NOT NULL,
    document text NOT NULL,
    UNIQUE (item, key)
  );
  CREATE INDEX ON logs (item, position);

  CREATE TABLE marks (
    item text NOT NULL REFERENCES items,
    key text NOT NULL,
    document text NOT NULL,
    PRIMARY KEY (item, key)
  );

  CREATE TABLE bundles (
    item text PRIMARY KEY REFERENCES items,
    base64 text NOT NULL
  );

  CREATE TABLE workers (
    id text PRIMARY KEY,
    host text NOT NULL,
    pid integer NOT NULL,
    item text NOT NULL,
    seen_at timestamptz NOT NULL,
    claim text
  );

  CREATE TABLE errands (
    key text PRIMARY KEY,
    subject text NOT NULL,
    due_at timestamptz NOT NULL DEFAULT now(),
    earliest_at timestamptz NOT NULL DEFAULT now(),
    failures integer NOT NULL DEFAULT 0,
    hinted boolean NOT NULL DEFAULT true,
    lease text,
    worker text
  );
  CREATE INDEX ON errands (due_at);
  CREATE INDEX ON errands (lease) WHERE lease IS NOT NULL;

  CREATE TABLE deliveries (
    key text PRIMARY KEY,
    at timestamptz NOT NULL DEFAULT now()
  );
  CREATE INDEX ON deliveries (at);`;

/** Version 1 told only in its feedback who had sent the work back. */
function withClosedGate({ state, feedback }: Stored): unknown {
  const escalation = (state as Stored).escalation as Stored | undefined;
  if (escalation?.cause !== "returns" && escalation?.cause !== "security") return state;
  const stages: Stored = {
    "the architect": "architecture",
    "the reviewer": "review",
    "the tester": "testing",
  };
  const closedAt = stages[String((feedback as Stored[])[0]?.from)] ?? "landing";
  return { ...(state as Stored), escalation: { ...escalation, closedAt } };
}

/**
 * Version 1 had the one route that is now called `staged`, its last gate also did what landing does now, and it kept no
 * evidence. Its table `errands` goes once pg-boss has started: see `queueErrands`.
 */
const VERSION_2: Migration = {
  sql: `
    CREATE TABLE pictures (
      item text NOT NULL REFERENCES items,
      sha256 text NOT NULL,
      base64 text NOT NULL,
      PRIMARY KEY (item, sha256)
    );
    ALTER TABLE items ADD status text, ADD stage text, ADD route text, ADD priority text, ADD words text;
    CREATE TABLE sync_workers (job text PRIMARY KEY, worker text NOT NULL);
    UPDATE items SET task = 'gate' WHERE task = 'QG-6';`,

  item({ rules, passed, analysisRead, heard, ...item }) {
    const { design, ...kept } = rules as Stored;
    const stages = [
      "analysis",
      "architecture",
      ...(design ? ["design"] : []),
      "development",
      "review",
      "testing",
    ];
    // It asked for a merge approval before it noted that the tester's report had passed.
    const { is, stage, sha256 } = item.state as Stored;
    const reported = is === "waiting" && stage === "merge" ? { testing: sha256 } : {};
    return {
      ...item,
      state: withClosedGate(item),
      route: { name: "staged", stages, delivery: "after-deploy" },
      rules: { ...kept, land: "merge" },
      passed: { ...(passed as Stored), ...reported },
      lastRead: { analysis: analysisRead },
      handledObjections: heard,
      documents: {},
      repeats: 0,
      rejections: [],
      declaration: null,
      doubts: [],
      offer: null,
      joined: null,
      isShared: false,
      told: [],
      heard: {},
      interrupted: null,
      note: "",
      revertedBy: null,
      isCancelling: false,
    };
  },

  columns({ id, text, state, stage, priority }) {
    const { is, outcome } = state as Stored;
    const words = `${id} ${text}`.normalize().toLowerCase().replaceAll("\0", " ");
    return { status: outcome ?? is, stage, route: "staged", priority, words };
  },

  event(event) {
    if (event.type !== "gate.judged") return event;
    const ruling = event.ruling as Stored;
    const today: Readonly<Record<string, Stored>> = {
      mergeable: { is: "open" },
      sensitive: { is: "red" },
      conflict: { is: "returned", to: "development" },
    };
    return { ...event, ruling: { ...ruling, ...today[String(ruling.is)] } };
  },
};

/**
 * Append only: a released migration never changes. Add one, even an empty one, for whatever an older release could
 * not read, such as a new kind of event or a new schema of pg-boss. That is what makes it refuse the store.
 */
export const MIGRATIONS: readonly Migration[] = [{ sql: TABLES }, VERSION_2];

export const STORE_VERSION = MIGRATIONS.length;
