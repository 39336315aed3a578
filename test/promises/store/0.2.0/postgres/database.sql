--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: pgboss; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA pgboss;


--
-- Name: job_state; Type: TYPE; Schema: pgboss; Owner: -
--

CREATE TYPE pgboss.job_state AS ENUM (
    'created',
    'retry',
    'active',
    'completed',
    'cancelled',
    'failed'
);


--
-- Name: create_queue(text, jsonb); Type: FUNCTION; Schema: pgboss; Owner: -
--

CREATE FUNCTION pgboss.create_queue(queue_name text, options jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $_$
    DECLARE
      tablename varchar := CASE WHEN options->>'partition' = 'true'
                            THEN 'j' || encode(sha224(queue_name::bytea), 'hex')
                            ELSE 'job_common'
                            END;
      queue_created_on timestamptz;
    BEGIN

      WITH q as (
        INSERT INTO pgboss.queue (
          name,
          policy,
          retry_limit,
          retry_delay,
          retry_backoff,
          retry_delay_max,
          expire_seconds,
          retention_seconds,
          deletion_seconds,
          warning_queued,
          dead_letter,
          partition,
          table_name,
          heartbeat_seconds,
          notify,
          created_on,
          updated_on
        )
        VALUES (
          queue_name,
          options->>'policy',
          COALESCE((options->>'retryLimit')::int, 2),
          COALESCE((options->>'retryDelay')::int, 0),
          COALESCE((options->>'retryBackoff')::bool, false),
          (options->>'retryDelayMax')::int,
          COALESCE((options->>'expireInSeconds')::int, 900),
          COALESCE((options->>'retentionSeconds')::int, 1209600),
          COALESCE((options->>'deleteAfterSeconds')::int, 604800),
          COALESCE((options->>'warningQueueSize')::int, 0),
          options->>'deadLetter',
          COALESCE((options->>'partition')::bool, false),
          tablename,
          (options->>'heartbeatSeconds')::int,
          COALESCE((options->>'notify')::bool, false),
          pgboss.job_now(),
          pgboss.job_now()
        )
        ON CONFLICT DO NOTHING
        RETURNING created_on
      )
      SELECT created_on into queue_created_on from q;

      IF queue_created_on IS NULL OR options->>'partition' IS DISTINCT FROM 'true' THEN
        RETURN;
      END IF;

      EXECUTE format('CREATE TABLE pgboss.%I (LIKE pgboss.job INCLUDING DEFAULTS)', tablename);

      EXECUTE pgboss.job_table_format($cmd$ALTER TABLE pgboss.job ADD PRIMARY KEY (name, id)$cmd$, tablename);
      EXECUTE pgboss.job_table_format($cmd$ALTER TABLE pgboss.job ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES pgboss.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
      EXECUTE pgboss.job_table_format($cmd$ALTER TABLE pgboss.job ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES pgboss.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);

      EXECUTE pgboss.job_table_format($cmd$CREATE INDEX job_i11 ON pgboss.job (name, priority DESC, created_on, start_after) WHERE state < 'active' AND NOT blocked$cmd$, tablename);
      EXECUTE pgboss.job_table_format($cmd$CREATE UNIQUE INDEX job_i4 ON pgboss.job (name, singleton_on, COALESCE(singleton_key, '')) WHERE state <> 'cancelled' AND singleton_on IS NOT NULL$cmd$, tablename);
      EXECUTE pgboss.job_table_format($cmd$CREATE INDEX job_i7 ON pgboss.job (name, group_id) WHERE state = 'active' AND group_id IS NOT NULL$cmd$, tablename);
      EXECUTE pgboss.job_table_format($cmd$CREATE INDEX job_i9 ON pgboss.job (name, id) WHERE blocking AND state = 'completed'$cmd$, tablename);
      EXECUTE pgboss.job_table_format($cmd$CREATE INDEX job_i12 ON pgboss.job (source_root_id) WHERE source_root_id IS NOT NULL$cmd$, tablename);
      EXECUTE pgboss.job_table_format($cmd$CREATE UNIQUE INDEX job_i13 ON pgboss.job (name, singleton_key) WHERE state = 'created' AND upsert_by_key$cmd$, tablename);
      EXECUTE pgboss.job_table_format($cmd$CREATE INDEX job_i14 ON pgboss.job (name, state, blocked, start_after) WHERE state IN ('created', 'retry', 'active', 'failed')$cmd$, tablename);
      EXECUTE pgboss.job_table_format($cmd$CREATE INDEX job_i15 ON pgboss.job (name, created_on)$cmd$, tablename);
      EXECUTE pgboss.job_table_format($cmd$CREATE INDEX job_i16 ON pgboss.job (name, completed_on) WHERE completed_on IS NOT NULL$cmd$, tablename);
      EXECUTE pgboss.job_table_format($cmd$CREATE INDEX job_i17 ON pgboss.job (name, singleton_key, created_on) WHERE state < 'active' AND singleton_key IS NOT NULL$cmd$, tablename);

      IF options->>'policy' = 'short' THEN
        EXECUTE pgboss.job_table_format($cmd$CREATE UNIQUE INDEX job_i1 ON pgboss.job (name, COALESCE(singleton_key, '')) WHERE state = 'created' AND policy = 'short'$cmd$, tablename);
      ELSIF options->>'policy' = 'singleton' THEN
        EXECUTE pgboss.job_table_format($cmd$CREATE UNIQUE INDEX job_i2 ON pgboss.job (name, COALESCE(singleton_key, '')) WHERE state = 'active' AND policy = 'singleton'$cmd$, tablename);
      ELSIF options->>'policy' = 'stately' THEN
        EXECUTE pgboss.job_table_format($cmd$CREATE UNIQUE INDEX job_i3 ON pgboss.job (name, state, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'stately'$cmd$, tablename);
      ELSIF options->>'policy' = 'exclusive' THEN
        EXECUTE pgboss.job_table_format($cmd$CREATE UNIQUE INDEX job_i6 ON pgboss.job (name, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'exclusive'$cmd$, tablename);
      ELSIF options->>'policy' = 'key_strict_fifo' THEN
        EXECUTE pgboss.job_table_format($cmd$CREATE UNIQUE INDEX job_i8 ON pgboss.job (name, singleton_key) WHERE state IN ('active', 'retry', 'failed') AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE pgboss.job_table_format($cmd$CREATE INDEX job_i10 ON pgboss.job (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE state < 'active' AND NOT blocked AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE pgboss.job_table_format($cmd$ALTER TABLE pgboss.job ADD CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK (NOT (policy = 'key_strict_fifo' AND singleton_key IS NULL))$cmd$, tablename);
      END IF;

      EXECUTE format('ALTER TABLE pgboss.%I ADD CONSTRAINT cjc CHECK (name=%L)', tablename, queue_name);
      EXECUTE format('ALTER TABLE pgboss.job ATTACH PARTITION pgboss.%I FOR VALUES IN (%L)', tablename, queue_name);
    END;
    $_$;


--
-- Name: delete_queue(text); Type: FUNCTION; Schema: pgboss; Owner: -
--

CREATE FUNCTION pgboss.delete_queue(queue_name text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    DECLARE
      v_table varchar;
      v_partition bool;
    BEGIN
      
      SELECT table_name, partition
      FROM pgboss.queue
      WHERE name = queue_name
      INTO v_table, v_partition;

      IF v_partition THEN
        EXECUTE format('DROP TABLE IF EXISTS pgboss.%I', v_table);
      ELSE
        EXECUTE format('DELETE FROM pgboss.%I WHERE name = %L', v_table, queue_name);
      END IF;
    
      DELETE FROM pgboss.queue WHERE name = queue_name;
    END;
    $$;


--
-- Name: job_now(); Type: FUNCTION; Schema: pgboss; Owner: -
--

CREATE FUNCTION pgboss.job_now() RETURNS timestamp with time zone
    LANGUAGE sql STABLE
    AS $$
      SELECT pg_catalog.now();
    $$;


--
-- Name: job_table_format(text, text); Type: FUNCTION; Schema: pgboss; Owner: -
--

CREATE FUNCTION pgboss.job_table_format(command text, table_name text) RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $_$
      SELECT format(
        regexp_replace(
          regexp_replace(command, '\.job\y', '.%1$I', 'g'),
          '\yjob_i(\d+)', '%1$s_i\1', 'g'
        ),
        table_name
      );
    $_$;


--
-- Name: job_table_run(text, text, text); Type: FUNCTION; Schema: pgboss; Owner: -
--

CREATE FUNCTION pgboss.job_table_run(command text, tbl_name text DEFAULT NULL::text, queue_name text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    DECLARE
      tbl RECORD;
    BEGIN
      IF queue_name IS NOT NULL THEN
        SELECT table_name INTO tbl_name FROM pgboss.queue WHERE name = queue_name;
      END IF;

      IF tbl_name IS NOT NULL THEN
        EXECUTE pgboss.job_table_format(command, tbl_name);
        RETURN;
      END IF;

      EXECUTE pgboss.job_table_format(command, 'job_common');

      FOR tbl IN SELECT table_name FROM pgboss.queue WHERE partition = true
      LOOP
        EXECUTE pgboss.job_table_format(command, tbl.table_name);
      END LOOP;
    END;
    $$;


--
-- Name: job_table_run_async(text, integer, text, text, text); Type: FUNCTION; Schema: pgboss; Owner: -
--

CREATE FUNCTION pgboss.job_table_run_async(command_name text, version integer, command text, tbl_name text DEFAULT NULL::text, queue_name text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    BEGIN
      IF queue_name IS NOT NULL THEN
        SELECT table_name INTO tbl_name FROM pgboss.queue WHERE name = queue_name;
      END IF;

      IF tbl_name IS NOT NULL THEN
        INSERT INTO pgboss.bam (name, version, status, queue, table_name, command)
        VALUES (
          command_name,
          version,
          'pending',
          queue_name,
          tbl_name,
          pgboss.job_table_format(command, tbl_name)
        );
        RETURN;
      END IF;

      INSERT INTO pgboss.bam (name, version, status, queue, table_name, command)
      SELECT
        command_name,
        version,
        'pending',
        NULL,
        'job_common',
        pgboss.job_table_format(command, 'job_common')
      UNION ALL
      SELECT
        command_name,
        version,
        'pending',
        queue.name,
        queue.table_name,
        pgboss.job_table_format(command, queue.table_name)
      FROM pgboss.queue
      WHERE partition = true;
    END;
    $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: bam; Type: TABLE; Schema: pgboss; Owner: -
--

CREATE TABLE pgboss.bam (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    version integer NOT NULL,
    status text DEFAULT 'pending'::text NOT NULL,
    queue text,
    table_name text NOT NULL,
    command text NOT NULL,
    error text,
    created_on timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone
);


--
-- Name: instance; Type: TABLE; Schema: pgboss; Owner: -
--

CREATE TABLE pgboss.instance (
    id uuid NOT NULL,
    name text,
    host text NOT NULL,
    pid integer NOT NULL,
    version text NOT NULL,
    node_version text NOT NULL,
    application_name text,
    heartbeat_seconds integer NOT NULL,
    supervise boolean NOT NULL,
    schedule boolean NOT NULL,
    migrate boolean NOT NULL,
    persist_queue_stats boolean NOT NULL,
    persist_warnings boolean NOT NULL,
    pool_max integer,
    pool_total integer,
    pool_idle integer,
    pool_waiting integer,
    workers jsonb DEFAULT '[]'::jsonb NOT NULL,
    metrics jsonb,
    config jsonb DEFAULT '{}'::jsonb NOT NULL,
    crash_restarts integer DEFAULT 0 NOT NULL,
    crash_restarts_since timestamp with time zone,
    started_on timestamp with time zone DEFAULT now() NOT NULL,
    heartbeat_on timestamp with time zone DEFAULT now() NOT NULL,
    stopped_on timestamp with time zone
);


--
-- Name: job; Type: TABLE; Schema: pgboss; Owner: -
--

CREATE TABLE pgboss.job (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    data jsonb,
    state pgboss.job_state DEFAULT 'created'::pgboss.job_state NOT NULL,
    retry_limit integer DEFAULT 2 NOT NULL,
    retry_count integer DEFAULT 0 NOT NULL,
    retry_delay integer DEFAULT 0 NOT NULL,
    retry_backoff boolean DEFAULT false NOT NULL,
    retry_delay_max integer,
    expire_seconds integer DEFAULT 900 NOT NULL,
    deletion_seconds integer DEFAULT 604800 NOT NULL,
    singleton_key text,
    singleton_on timestamp without time zone,
    group_id text,
    group_tier text,
    start_after timestamp with time zone DEFAULT now() NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone,
    keep_until timestamp with time zone DEFAULT (now() + '336:00:00'::interval) NOT NULL,
    output jsonb,
    dead_letter text,
    policy text,
    heartbeat_on timestamp with time zone,
    heartbeat_seconds integer,
    blocked boolean DEFAULT false NOT NULL,
    blocking boolean DEFAULT false NOT NULL,
    pending_dependencies integer DEFAULT 0 NOT NULL,
    source_name text,
    source_id uuid,
    source_created_on timestamp with time zone,
    source_retry_count integer,
    source_output jsonb,
    source_root_id uuid,
    trace_context jsonb,
    upsert_by_key boolean
)
PARTITION BY LIST (name);


--
-- Name: job_common; Type: TABLE; Schema: pgboss; Owner: -
--

CREATE TABLE pgboss.job_common (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    data jsonb,
    state pgboss.job_state DEFAULT 'created'::pgboss.job_state NOT NULL,
    retry_limit integer DEFAULT 2 NOT NULL,
    retry_count integer DEFAULT 0 NOT NULL,
    retry_delay integer DEFAULT 0 NOT NULL,
    retry_backoff boolean DEFAULT false NOT NULL,
    retry_delay_max integer,
    expire_seconds integer DEFAULT 900 NOT NULL,
    deletion_seconds integer DEFAULT 604800 NOT NULL,
    singleton_key text,
    singleton_on timestamp without time zone,
    group_id text,
    group_tier text,
    start_after timestamp with time zone DEFAULT now() NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone,
    keep_until timestamp with time zone DEFAULT (now() + '336:00:00'::interval) NOT NULL,
    output jsonb,
    dead_letter text,
    policy text,
    heartbeat_on timestamp with time zone,
    heartbeat_seconds integer,
    blocked boolean DEFAULT false NOT NULL,
    blocking boolean DEFAULT false NOT NULL,
    pending_dependencies integer DEFAULT 0 NOT NULL,
    source_name text,
    source_id uuid,
    source_created_on timestamp with time zone,
    source_retry_count integer,
    source_output jsonb,
    source_root_id uuid,
    trace_context jsonb,
    upsert_by_key boolean,
    CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK ((NOT ((policy = 'key_strict_fifo'::text) AND (singleton_key IS NULL))))
);


--
-- Name: job_dependency; Type: TABLE; Schema: pgboss; Owner: -
--

CREATE TABLE pgboss.job_dependency (
    child_name text NOT NULL,
    child_id uuid NOT NULL,
    parent_name text NOT NULL,
    parent_id uuid NOT NULL
);


--
-- Name: queue; Type: TABLE; Schema: pgboss; Owner: -
--

CREATE TABLE pgboss.queue (
    name text NOT NULL,
    policy text NOT NULL,
    retry_limit integer NOT NULL,
    retry_delay integer NOT NULL,
    retry_backoff boolean NOT NULL,
    retry_delay_max integer,
    expire_seconds integer NOT NULL,
    retention_seconds integer NOT NULL,
    deletion_seconds integer NOT NULL,
    dead_letter text,
    partition boolean NOT NULL,
    table_name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    blocked_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    warning_queued integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    retained_count integer,
    retained_on timestamp with time zone,
    created_delta integer DEFAULT 0 NOT NULL,
    completed_delta integer DEFAULT 0 NOT NULL,
    failed_delta integer DEFAULT 0 NOT NULL,
    delta_on timestamp with time zone,
    delta_seconds integer,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    ready_history integer[] DEFAULT '{}'::integer[] NOT NULL,
    heartbeat_seconds integer,
    notify boolean DEFAULT false NOT NULL,
    paused_on timestamp with time zone,
    singletons_active text[],
    monitor_claim_on timestamp with time zone,
    monitor_on timestamp with time zone,
    maintain_on timestamp with time zone,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT queue_check CHECK ((dead_letter IS DISTINCT FROM name))
);


--
-- Name: queue_stats; Type: TABLE; Schema: pgboss; Owner: -
--

CREATE TABLE pgboss.queue_stats (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    created_delta integer,
    completed_delta integer,
    failed_delta integer,
    delta_seconds integer,
    delta_on timestamp with time zone,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    captured_on timestamp with time zone DEFAULT now() NOT NULL
)
PARTITION BY RANGE (captured_on);


--
-- Name: queue_stats_20261231; Type: TABLE; Schema: pgboss; Owner: -
--

CREATE TABLE pgboss.queue_stats_20261231 (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    created_delta integer,
    completed_delta integer,
    failed_delta integer,
    delta_seconds integer,
    delta_on timestamp with time zone,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    captured_on timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: queue_stats_20270101; Type: TABLE; Schema: pgboss; Owner: -
--

CREATE TABLE pgboss.queue_stats_20270101 (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    created_delta integer,
    completed_delta integer,
    failed_delta integer,
    delta_seconds integer,
    delta_on timestamp with time zone,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    captured_on timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: schedule; Type: TABLE; Schema: pgboss; Owner: -
--

CREATE TABLE pgboss.schedule (
    name text NOT NULL,
    key text DEFAULT ''::text NOT NULL,
    kind text DEFAULT 'cron'::text NOT NULL,
    cron text NOT NULL,
    timezone text DEFAULT 'UTC'::text,
    data jsonb,
    options jsonb,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL,
    last_job_id uuid,
    sent_on timestamp with time zone,
    CONSTRAINT schedule_kind_check CHECK ((kind = ANY (ARRAY['cron'::text, 'rrule'::text])))
);


--
-- Name: subscription; Type: TABLE; Schema: pgboss; Owner: -
--

CREATE TABLE pgboss.subscription (
    event text NOT NULL,
    name text NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: version; Type: TABLE; Schema: pgboss; Owner: -
--

CREATE TABLE pgboss.version (
    version integer NOT NULL,
    cron_on timestamp with time zone,
    bam_on timestamp with time zone,
    flow_on timestamp with time zone,
    reindex_on timestamp with time zone,
    monitor_backoff_on timestamp with time zone
);


--
-- Name: warning; Type: TABLE; Schema: pgboss; Owner: -
--

CREATE TABLE pgboss.warning (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    type text NOT NULL,
    message text NOT NULL,
    data jsonb,
    created_on timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: bundles; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.bundles (
    item text NOT NULL,
    base64 text NOT NULL
);


--
-- Name: deliveries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.deliveries (
    key text NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.events (
    "position" bigint NOT NULL,
    item text NOT NULL,
    key text NOT NULL,
    document text NOT NULL
);


--
-- Name: events_position_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.events ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.events_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: items; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.items (
    id text NOT NULL,
    "position" integer NOT NULL,
    revision integer NOT NULL,
    task text,
    closed boolean NOT NULL,
    document text NOT NULL,
    status text,
    stage text,
    route text,
    priority text,
    words text
);


--
-- Name: items_position_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.items ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.items_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: logs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.logs (
    "position" bigint NOT NULL,
    item text NOT NULL,
    key text NOT NULL,
    document text NOT NULL
);


--
-- Name: logs_position_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.logs ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.logs_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: marks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.marks (
    item text NOT NULL,
    key text NOT NULL,
    document text NOT NULL
);


--
-- Name: migrations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.migrations (
    version integer NOT NULL
);


--
-- Name: pictures; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pictures (
    item text NOT NULL,
    sha256 text NOT NULL,
    base64 text NOT NULL
);


--
-- Name: sync_workers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sync_workers (
    job text NOT NULL,
    worker text NOT NULL
);


--
-- Name: workers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.workers (
    id text NOT NULL,
    host text NOT NULL,
    pid integer NOT NULL,
    item text NOT NULL,
    seen_at timestamp with time zone NOT NULL,
    claim text
);


--
-- Name: job_common; Type: TABLE ATTACH; Schema: pgboss; Owner: -
--

ALTER TABLE ONLY pgboss.job ATTACH PARTITION pgboss.job_common DEFAULT;


--
-- Name: queue_stats_20261231; Type: TABLE ATTACH; Schema: pgboss; Owner: -
--

ALTER TABLE ONLY pgboss.queue_stats ATTACH PARTITION pgboss.queue_stats_20261231 FOR VALUES FROM ('2026-12-31 00:00:00+00') TO ('2027-01-01 00:00:00+00');


--
-- Name: queue_stats_20270101; Type: TABLE ATTACH; Schema: pgboss; Owner: -
--

ALTER TABLE ONLY pgboss.queue_stats ATTACH PARTITION pgboss.queue_stats_20270101 FOR VALUES FROM ('2027-01-01 00:00:00+00') TO ('2027-01-02 00:00:00+00');


--
-- Data for Name: bam; Type: TABLE DATA; Schema: pgboss; Owner: -
--



--
-- Data for Name: instance; Type: TABLE DATA; Schema: pgboss; Owner: -
--



--
-- Data for Name: job_common; Type: TABLE DATA; Schema: pgboss; Owner: -
--

INSERT INTO pgboss.job_common VALUES ('9a66477c-d73c-4826-9e13-61bd72595d23', 'syncs', 0, '{"subject": "{\"is\":\"item\",\"id\":\"RL-1\"}", "failures": 0}', 'created', 1000000, 0, 0, false, NULL, 1123200, 86400, 'item 6a73484f835590d9832428ec464433c1d0657a5c32adfd48bf819819f7610e5a', NULL, NULL, NULL, '2026-12-31 05:20:28.411143+00', '2026-12-31 05:20:28.411143+00', NULL, NULL, '2036-12-28 05:20:28.411143+00', NULL, NULL, 'stately', NULL, 15, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO pgboss.job_common VALUES ('a86c7693-94d5-4922-952c-888736f7c1a8', 'syncs', 0, '{"subject": "{\"is\":\"item\",\"id\":\"RL-2\"}", "failures": 0}', 'created', 1000000, 0, 0, false, NULL, 1123200, 86400, 'item e39139650bdb0fc7a75a84a8011c90c175fc2addb387d60b970a8ccb4cac3e04', NULL, NULL, NULL, '2026-12-31 05:20:38.3021+00', '2026-12-31 05:20:38.3021+00', NULL, NULL, '2036-12-28 05:20:38.3021+00', NULL, NULL, 'stately', NULL, 15, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO pgboss.job_common VALUES ('dc981ecd-4d9b-448e-94ff-69f32b5f4606', 'syncs', 0, '{"subject": "{\"is\":\"item\",\"id\":\"RL-3\"}", "failures": 0}', 'created', 1000000, 0, 0, false, NULL, 1123200, 86400, 'item 18000185893b81f183d054df308c1afd692153ee99f0eb3b8f9d1591fe80fcf6', NULL, NULL, NULL, '2026-12-31 05:20:40.075267+00', '2026-12-31 05:20:40.075267+00', NULL, NULL, '2036-12-28 05:20:40.075267+00', NULL, NULL, 'stately', NULL, 15, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO pgboss.job_common VALUES ('13575389-2d72-4db7-9362-6df662324fe0', 'syncs', 0, '{"subject": "{\"is\":\"item\",\"id\":\"RL-5\"}", "failures": 0}', 'created', 1000000, 0, 0, false, NULL, 1123200, 86400, 'item 0fd60ed44e35552e3ff15c7b1a4f54bb2b5bd731594dd740099e63b3d18adb65', NULL, NULL, NULL, '2026-12-31 05:20:45.529678+00', '2026-12-31 05:20:45.529678+00', NULL, NULL, '2036-12-28 05:20:45.529678+00', NULL, NULL, 'stately', NULL, 15, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO pgboss.job_common VALUES ('a8b93704-ca04-41c4-9a8d-ac84b5b2d09c', 'syncs', 0, '{"subject": "{\"is\":\"item\",\"id\":\"RL-4\"}", "failures": 0}', 'created', 1000000, 0, 0, false, NULL, 1123200, 86400, 'item c547404478972cd7cebbfea96daecff39e526e30cf000f7cb6d0bec9183732cc', NULL, NULL, NULL, '2026-12-31 05:20:44.414017+00', '2026-12-31 05:20:44.414017+00', NULL, NULL, '2036-12-28 05:20:44.414017+00', NULL, NULL, 'stately', NULL, 15, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO pgboss.job_common VALUES ('17b38238-f5e1-bcbe-ddde-d7f180823bad', 'agents', 999999995, '{"item": "RL-5"}', 'created', 1000000, 0, 0, false, NULL, 1123200, 86400, NULL, NULL, 'RL-5', NULL, '2026-12-31 05:20:46.527956+00', '2026-12-31 05:20:46.527956+00', NULL, NULL, '2036-12-28 05:20:46.527956+00', NULL, NULL, 'standard', NULL, 20, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO pgboss.job_common VALUES ('82b79858-c7b1-47b9-a9e8-3aa3282f45f7', 'syncs', 0, '{"subject": "{\"is\":\"item\",\"id\":\"RL-6\"}", "failures": 0}', 'created', 1000000, 0, 0, false, NULL, 1123200, 86400, 'item f278af2615b71716ed84dcacc51de0939671c04fad426e3a92fab376c56152fa', NULL, NULL, NULL, '2026-12-31 05:20:47.443524+00', '2026-12-31 05:20:47.443524+00', NULL, NULL, '2036-12-28 05:20:47.443524+00', NULL, NULL, 'stately', NULL, 15, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);


--
-- Data for Name: job_dependency; Type: TABLE DATA; Schema: pgboss; Owner: -
--



--
-- Data for Name: queue; Type: TABLE DATA; Schema: pgboss; Owner: -
--

INSERT INTO pgboss.queue VALUES ('agents', 'standard', 1000000, 0, false, NULL, 1123200, 315360000, 86400, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', 20, false, NULL, NULL, NULL, NULL, NULL, '2026-12-31 05:20:28.283616+00', '2026-12-31 05:20:28.283616+00');
INSERT INTO pgboss.queue VALUES ('steps', 'standard', 1000000, 0, false, NULL, 1123200, 315360000, 86400, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', 20, false, NULL, NULL, NULL, NULL, NULL, '2026-12-31 05:20:28.291548+00', '2026-12-31 05:20:28.291548+00');
INSERT INTO pgboss.queue VALUES ('syncs', 'stately', 1000000, 0, false, NULL, 1123200, 315360000, 86400, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', 15, false, NULL, NULL, NULL, NULL, NULL, '2026-12-31 05:20:28.297718+00', '2026-12-31 05:20:28.297718+00');


--
-- Data for Name: queue_stats_20261231; Type: TABLE DATA; Schema: pgboss; Owner: -
--



--
-- Data for Name: queue_stats_20270101; Type: TABLE DATA; Schema: pgboss; Owner: -
--



--
-- Data for Name: schedule; Type: TABLE DATA; Schema: pgboss; Owner: -
--



--
-- Data for Name: subscription; Type: TABLE DATA; Schema: pgboss; Owner: -
--



--
-- Data for Name: version; Type: TABLE DATA; Schema: pgboss; Owner: -
--

INSERT INTO pgboss.version VALUES (48, NULL, '2026-12-31 05:20:28.307909+00', NULL, NULL, NULL);


--
-- Data for Name: warning; Type: TABLE DATA; Schema: pgboss; Owner: -
--



--
-- Data for Name: bundles; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.bundles VALUES ('RL-2', 'IyB2MiBnaXQgYnVuZGxlCi0yNjJjZDkwOTc5MTU0ODYyY2RjN2Y2ZjI4M2M1N2YzMTUyNGUzNDk3IFJMLTEgbWVyZ2U6IENoYW5nZSB0aGUgaW5zdHJ1Y3Rpb25zCmZiYjhkMDY3ZjU4ZjliMzdlODc2YjJiZTQxYTViNmUxMzZmZjUwNzUgcmVmcy9rZXB0L1JMLTIvZmJiOGQwNjdmNThmOWIzN2U4NzZiMmJlNDFhNWI2ZTEzNmZmNTA3NQoKUEFDSwAAAAIAAAAElxB4nJ2OO27DMBBEe55i+8ABtVp+1ggCHyCVm9Q0tYSJSKZArAXk9mGKXCDTPcwHo10EhNCKW7yXyVJhLMkTJXQhWMfFRoccIt+i2VOXhwJ6zAtbDjw5ir+QQ/EF45xdKPPkkGQmDiY99d46XNtTZW35C95uTS/9D1/r40hrXd5hChw9E80RXuyQyW3bqqr8q2yuHyeERY4R3Lfx+AyfqSqU8UXvMpy1HtK/Ie17b2PF/AAPklEo+wEPbkLs9TVo9Z1SkyWfpXnfMpLY7nicu8Z4jXHCIRHJBWVN3/LrFZS1p21aoL1jX2b7qwoAq40M86gEeJwzNDAwMzFRCPLRNdQrqShhsPQPemV+JiB5tld689QgozSh4O0HDOFqjMBq2l7elv63Z2q//X21dS8qZ5g+P+W6HQBydBxoNXicC/LRNeICAAPEAQi3HlWEzryT88z3n44dlolACoygcQ==');
INSERT INTO public.bundles VALUES ('RL-3', 'IyB2MiBnaXQgYnVuZGxlCi0yNjJjZDkwOTc5MTU0ODYyY2RjN2Y2ZjI4M2M1N2YzMTUyNGUzNDk3IFJMLTEgbWVyZ2U6IENoYW5nZSB0aGUgaW5zdHJ1Y3Rpb25zCjIyNjRmODQwNmU3MzM0NzU5OWUzNGNkZDgxZGI3MjQxNmU4YzZjZjggcmVmcy9rZXB0L1JMLTMvMjI2NGY4NDA2ZTczMzQ3NTk5ZTM0Y2RkODFkYjcyNDE2ZThjNmNmOAoyYTU4MGMzZDYyZTRhMTA0ZDA4MTdkODAzNDg0ZTYzODg1NjlhYmExIHJlZnMva2VwdC9STC0zLzJhNTgwYzNkNjJlNGExMDRkMDgxN2Q4MDM0ODRlNjM4ODU2OWFiYTEKMmU3NTdkNmViNDkyMWZmNmIzMWU4NmFkMjU1NDUzYmI5YjdiYmQzNCByZWZzL2tlcHQvUkwtMy8yZTc1N2Q2ZWI0OTIxZmY2YjMxZTg2YWQyNTU0NTNiYjliN2JiZDM0CjRhOThjZTQ5MWU3OTUwOWNjYTY4MTY5OTQ1MjBjZTliMjRmOWRhNGYgcmVmcy9rZXB0L1JMLTMvNGE5OGNlNDkxZTc5NTA5Y2NhNjgxNjk5NDUyMGNlOWIyNGY5ZGE0Zgo1YmE5NDliMGE1YWE2OTY2MTg3YjlhYmMzNWRlNmYxZGJiODk2MDQwIHJlZnMva2VwdC9STC0zLzViYTk0OWIwYTVhYTY5NjYxODdiOWFiYzM1ZGU2ZjFkYmI4OTYwNDAKZGFlZWY3MDMyOTM5MzJhYzQ1NGUwNzVkMjUwODBkODcwZWE0ZmE5OCByZWZzL2tlcHQvUkwtMy9kYWVlZjcwMzI5MzkzMmFjNDU0ZTA3NWQyNTA4MGQ4NzBlYTRmYTk4CgpQQUNLAAAAAgAAACKZD3icnY5NCsIwEEb3OcXsRcnPNM2IiLh25Q3SyYSWtkZi9Px24wX8dg/eg69VEeiTOCspGOsMYXBJ8uCzRm0T0pANdp4cI6lnrPJogJECC5KRnjpNzNEH44mws5qFBouZUsSs4ruNpcK9vJsshWc4DaVd6g8P0+MTlymdwfQUPCGig53epris69Sa/BWr+23vIMlnE5/r9vgI1ypxhjYK8Cg8v9QXr0BM2OIDgCp4nPvJ+JNxgqmGUaq5qXmKWWqSiaWRYVqaWZKxYaqFWWKKkampialxUpJlknlSUoqxycTYOQCQlA+Ulg94nJ2LMQ7CMAwA97zCOwK5idskCCHEzNQfuI6rVgVShcD76cIHuO2ku1pUQVv0iuKJus6KjDhIM1BwEl1Ig1VuGlFJwaxc9Fkhsero0dnoorMs1JKib5NtMWAKHpVp5BgMv+uUC/T5XfWeZYHTkOul/PQwPz98n9MZGh9DF4nIwg43jOTHY65V/5pNf9s74HUteUuOcC3KC9RJQSaV5WW+a4VMWJoPeJydyz0OwjAMQOE9p/COQPlrkiKEEDNTb+A4rlq1EBRczg8LF+Bt3/CkMUPoSsw6lz6iyTkm5w1zGDtXMFs2NnIgHCmoJzZ+CFjskiZXgmWPRvuik4klaeeT5+BS6kKPGY3CTabaYKib8FppgVOucmk/HubHG9e5nMHEPoXee29hp78pqvf7LMJ/zWq47R1go2kWJtkaH+HaGBeQiYEmpuWlPmuSTZSVD3icncsxDgIhEEDRnlNMbzTLAAsYY4y1lTeA2SG7WRXFWc+vFl7A373iS2OG1NucPRXK2lh06ALq6MhRF5HL4JFDTiU5dU+NbwLYIw2xiz5qZ8MX5EtfMBhyvhjt0LKx0au0yFgbnOsifKk0wy5XObQfN9PtlS7TsAftY+ijtbaDVfdJUb1eJxH+a1bn09pA48fCT9nCsXGaQUYGGpnmp3oDieJLJpYPeJydyz0OwjAMQOE9p/COQCl13AQhhJiZuIGdGLXqT1AakLg9LFyAt33Dq0UV0DM2fk+OErHQnlpESalNXfKWvIsxcERrzYOLLhWccMAglh0zBaLGdxJYYuuS0r1JIj6QRWv4Wftc4JafVaccRzhKrufy425YXjwN6QRNFzwFRLSwsd9MzPM81Kp/zeZ23bbAC0/vdVgPcCnKI9ReIfYax9V8AOVCS83yBQ9uQuz1NWj1nVKTJZ+led8yktjueJwBUgCt/9YB9QGQejMgZqLZWhhDFCJxCuOHqDvN2wlPqTEwMDY0NCByZWQAyv7MecCFVobZ6XNIKXULch0f3byRjjQUbseWyDVWxkUOWxoEYI344v/WiXmPACRCpQJ4nDMxAAKF8vyibN3MktTcYgY10+CqhRNXm2+er3/26oMX+THbzaoB9iIPga4DeJwzMQAChSAfXUOGX6z1s8Ou7fuhbq+Y3mh2Y8f34IunTGDSxgwPbvYwfqyTTqvubI+tOuxwflaKzisA49oZtqYSeJwzNDAwMzFRMDDQTSotzsxLLS7WLUotLE0tLtHLTWHwZXx42G7f9faYmAmVzAd1u1hKVx43hOow1E0qSgEpKl7hy3491vD5TQmdRXFKx262R07kgCky0i0pqgIpstkQXNRkdCplyYbTq3xM9NZr5jJkwhQZ6yYmJ6cWlCTmJafqJhdllqQWZSaCNDWH6cSp2Rikz9UpYm68GPbqUOXB2TBNJrolQEfqFuQk5ulVJubmMJRZOD+2ffxrW99UuZfBhrvffTF/+tXEAAgUDMx0E1OKGEyyiv22891+PqPi+nftTv+SvMSXdVDTEgsKivLLEnNAlv4onTF1lwbT1b0lJ7eodgiH/2zYkQ0AwSxxQbUFeJwNyzEKgDAMBdA9p8gFMohbRmcnb1DrB0uxapMKvb1dHzwRIe8PlPdmqcBMKt4Gc0qOS3lbZSbz4M2UK8LR6UO1dBfliWR0WgZn9hMcT8Rs9AO8xhuftQR4nNPV1eUqqSxItVJIKkrhyixJzbVSCPLRNeYqLkksKS22UihKTUyp5CpLLSrOzM+zUjDk0gXq4PIsUcgsVshLTU1JTdHjAgDgzhTKvgV4nA3MPQqAMAyG4T2n+C4Qobhld3OxeIGCKRb8I42Cnt6uLzwvM5O/lwrcPiquuyCO3FP15HcVmKblpUetlvMQBOImiBGHiYNgXtUUpSIhl02RT4OvrbRTRz9GhBxttwZ4nA3MoQ7CUAwFUN+vuBJESV5wdQtBkGDYF6wpFRV7LK+FZH/P1HGHman2zQVq5ltpN2cbUT5C6WAVzE++UpbWNwXD9b3Tz0fGpwsa8TEQY7pxw2m+v7idBY9CJKJjyWHLhf6mRh7zuQZ4nBXLMQqAMAwF0D2n+Aewg7hlE1cncROHohkKtRYTCyLeXZ0fz64sDBM1l6NPFEw2xtC7htS8nco4xK8XFTk07IlR0+JVlAlwuBFWxti5ukKUIpFxpmAVlv0PjKn9bMZDLyRaIRarAnicMzQwMDMxUTAwMNTNz0vVTcvMSdXLTWEwfOryuTTJn6k7KaadY/VZ22i/JHMAGMIOYLoHeJw1y8EKwjAQRdH9+4qBrlMQd9nqUhT0C0L7hEA60cxU7N9bC91ezg0hwJcXo6SxITunKPdLOMI8+WxRGtO44MNmuWqUA8J6oOvkVNX5deAxpVL6rZ055L8Dbkp55sJ+t8b3TB1owLXq2n+tSSPnsxl4nD1OXW+CMAB891fwB2AtpdCSLJmCokMwbgiTt7ZUERENH37w6wd72CWXXO4ul1NVdcIqVr6aU2NPFIW/bOX6qGT9IZ/sciul1sqmHQLW2ooOdFOFuopgBLCtA9uAGjZoOsRNznRs2gqhkBCDciKtzJI6syijFuSGQAISamIKEKWcZYYk/GCaiFiZCc0MAWYxfBBonDodK9Z2tbSVHQxXO1AupyO2A91gVGuBwus6ic9BsYNBdB69YyiMHvey2MTc6xYO1XOwOX25+dFP/MQ7FnwfwCBPIHauY/9TXCjMvLjhelhP/5H2zJsPm6tBz6LRcVDYMweWqbuCYTTHf1dmBiJN3sZp6gN0817F/A5Kk5f+/YqevSj8Q+WuRB03bdEsF60osUNft6XT3X52W3auCel60rlTaXT5W5WQ/TfOH+f3iaZpk1+y/niPPHicS60oSE0uSU1RMDHiAgAd/QPjqAR4nDM0MDAzMVEI8tE11CupKGGw9A96ZX4mIHm2V3rz1CCjNKHg7QcM4WqMwWpCHqydyH5GrXrfs8mlJ5NPrOpkWlsLAGQeGz41eJwL8tE15gIAA8YBCf4BD25C7PU1aPWdUpMln6V53zKS2O54nLvGeI1xQpXIsiVvQ+pltn9pmul49+asV8btatHlE/s8AO0oD02lAnicMzEAAoXy/KJs3cyS1NxiBsG1SyeEv3zXeHCp9pePQQx7j4lG3gMACEMQYK4DeJwzMQAChSAfXUOGX6z1s8Ou7fuhbq+Y3mh2Y8f34IunTGDSxgyb9j5TTjgVYGfTtaxGoelb/pKCJx0A4ZEZ12mKd3icW8bUyjTh3sT/6gATvgRV/gEPbkLs9TVo9Z1SkyWfpXnfMpLY7nicu8Z4jXFClYhC2qKbURLOIkqFXI/bV1ifvc3pv3JinwcAutIMkf4BD25C7PU1aPWdUpMln6V53zKS2O54nLvGeI1xQpVIQSWz68RIxpVHBAy6i2ImTvwn4Zw3sc8DALgKDD+lAnicMzEAAoXy/KJs3cyS1Nxihmm2N+a+3Jf21jUh7tAqWc3w0xOyeQAHCg9HrgN4nDMxAAKFIB9dQ4ZfrPWzw67t+6Fur5jeaHZjx/fgi6dMYNLGDOGhXRr/5xuwf/wbIL25+dWnDftm8wMA3RcZ7mWMdnicW8ZkNMEIAAUzAZ3+AQ9uQuz1NWj1nVKTJZ+led8yktjueJy7xniNcUKVSO+KDbe6tPe47my4ZbVQsraqX6ZbfGKfBwDgVQ30pQJ4nDMxAAKF8vyibN3MktTcYoYdPzXrPQSFJkvJ93S2uJ0rDv363hUA69sOVa4DeJwzMQAChSAfXUOGX6z1s8Ou7fuhbq+Y3mh2Y8f34IunTGDSxgyXlouYxak5MaxWf5z+tof9doml+WkAypQX52aOM3icW8Z0j3HCPQAJbQL2EZgrFeRDhm+oJzjfmlQObOncoe0=');
INSERT INTO public.bundles VALUES ('RL-4', 'IyB2MiBnaXQgYnVuZGxlCi0yNjJjZDkwOTc5MTU0ODYyY2RjN2Y2ZjI4M2M1N2YzMTUyNGUzNDk3IFJMLTEgbWVyZ2U6IENoYW5nZSB0aGUgaW5zdHJ1Y3Rpb25zCjhmNjA1MzA0MDc5MWVjNTBkNjRiYTg4MmNkOGE2ODRhOWYwNjM1MDIgcmVmcy9rZXB0L1JMLTQvOGY2MDUzMDQwNzkxZWM1MGQ2NGJhODgyY2Q4YTY4NGE5ZjA2MzUwMgplZGRlNTJlYjMzZmZmMWI1MGE1YmVjZjgzNzZiNTM4ODA1N2U1MzkwIHJlZnMva2VwdC9STC00L2VkZGU1MmViMzNmZmYxYjUwYTViZWNmODM3NmI1Mzg4MDU3ZTUzOTAKClBBQ0sAAAACAAAAD5MQeJydjj1OxDAQRnufYnoE2tjjn1mh1R6Aahtq2xlrLbJxcCZI3B5TcAFe94r36ZPODInREydvCb0vzpLVDo0uZHMIzqWpJDbzjGqLnVcB7XSe6USeJovhV/LIig4mW1/MZDWyQfIqHnJvHW7tEF5a/oDX1OTa//Slrl9xqfMFJk/BEQ7g6TRQuT0eVYT/Favb2zNC58+DdznDe6wCZfyQO0Nc4/K91x3itvU2FtQPUFNQLJQQeJydjrFuAyEQRHu+YvvIEcfBAlEU5QNSuXG9B4uMcj5OeG0pf28a+wPyupnRjEY6M3inaQkZszHFYSnJTNGXVJDnwIwTJ5+iNYvaqfMmEApqN2urfRyZ0xntQiGYlANhsBSLxtlpo+gm59bh2G7Ca0u/8Lk0+e5P+V63O601f8HkY8BoB/CmByq1y6WK8L/K6vhzsEAbrX/Xev2AE1WBMo7ImV820L73NibUA3jrUXf+AQ9uQuz1NWj1nVKTJZ+led8yktjueJwBHgDh/9YB1gGQehQZHt/C+auUV8S/+O2iSv0oEVi58JGOSO/jECalAnicMzEAAoXy/KJs3cyS1Nxihj1ZH8yn7dp4vWnts1+Pas+LPtQzywAAGWQRS64DeJwzMQAChSAfXUOGX6z1s8Ou7fuhbq+Y3mh2Y8f34IunTGDSJgwRt41W3V65YHeOTpRX6XHNE9rqjLwA35gX8K4NeJwzNDAwMzFRMDDQTSotzsxLLS7WLUotLE0tLtHLTWH4bKrXUsnEKLHKRd7uoa3y/LYK2ZuGUB2GuklFKSBFWic8S0T97sfZh6r94TFt+sr0+3ARTJGRbklRFUhRf3Oazy7TqtPrHVX3nCj5H3HFOKEZpshYNzE5ObWgJDEvOVU3uSizJLUoMxGkSfThbIuKq/rOL99lf04PY95pLa5qD9NkolsCdKRuQU5inl5lYm4Ow4EQtUkX//RZXDTgLVQMvxAe+Km1EQCmzVEBZYBOeJy7x2g0wQgABkcB1LMGeJwNyzEOgzAMBdDdp/AFPCB1yhk6sXR2hVEt0ST4O0i5Pbz9iQjl7Fb4O+DVAAk7hyHJ0/6F17e8CKk5UDhMt0mXBbzVwgvJ0+mjnry34PwZa9VjwsHae7RLD7oBbY8hL/4BD25C7PU1aPWdUpMln6V53zKS2O54nAEeAOH/1gHWAZB6FKkV8t2m9AlFlr6FCPDKlbuBE7bokY5I65APxqUCeJwzMQAChfL8omzdzJLU3GKGD5J97mb/NXfoH/KdJpiQtmjR38UBAPVGDvquA3icMzEAAoUgH11Dhl+s9bPDru37oW6vmN5odmPH9+CLp0xg0iYMOfMb0/YenqfHkX7JYXXi7N1zV5ktBQDd8hl8tQR4nNPV1eUqqSxItVJIKkrhyixJzbVSCPLRNeEqLkksKS22UihKTUyp5CpLLSrOzM+zUjDk0gXq4PIsUcgsVshLTU1JTdHjAgDg/BTLvgV4nA3MPQqAMAyG4T2n+C4QoeCU3c3F4gUKpljwjzQKenq7vvC8zEz+Xipw+6i47oI4ck/Vk99VYJqWlx61Ws5DEIibIEYcJg6CeVVTlIqEXDZFPg2+ttJOHf1GyxxutwZ4nA3MsQrCUAwF0D1fcUcdIjxwylbEQXCxX9AQM2Tos7xEoX9vp7MdZqbaNxeomW+l3ZxtRPkIpYNVMD/5Slla3xQM1/dOPx8Zny5oxMdAjOnGDaf5/uJ2FjwKkYiOJYctF/oDpoYe9LkGeJwVyzEKgDAMBdA9p/gHsIPglE1cncRNHIpmKNRaTCyIeHd1fjy7sjBM1FyOPlEw2RhD7xpS83Yq4xC/XlTk0LAnRk2LV1EmwOFGWBlj5+oKUYpExpmCVVj2PzCm9rMZD70kqiEXiCNS/RCZDmXLtGC7LR7IS3EPEgw=');
INSERT INTO public.bundles VALUES ('RL-5', 'IyB2MiBnaXQgYnVuZGxlCi0yNjJjZDkwOTc5MTU0ODYyY2RjN2Y2ZjI4M2M1N2YzMTUyNGUzNDk3IFJMLTEgbWVyZ2U6IENoYW5nZSB0aGUgaW5zdHJ1Y3Rpb25zCmJhZDhjNmM4ZmE2ODk3YTU4YTk2MDExNjYwYWM3NDdjMTc2MzMzMjggcmVmcy9rZXB0L1JMLTUvYmFkOGM2YzhmYTY4OTdhNThhOTYwMTE2NjBhYzc0N2MxNzYzMzMyOApkZjA0ZjBlMGQzODdiYmI5MzJhMDA5NTdiMDk3NDBhZTdjZjAzMjc2IHJlZnMva2VwdC9STC01L2RmMDRmMGUwZDM4N2JiYjkzMmEwMDk1N2IwOTc0MGFlN2NmMDMyNzYKClBBQ0sAAAACAAAAD5gPeJydjkEKwjAQRfc5xexFmaZp0oiIB3ClJ5g0Ewy2idap4O3txgv4+ZsH/8GXmRlMSM4YS733XdJa+1Zb3UbbrXXYoG6IG9+jetDMRSAmNAkZY9u7EMI6J0TfuYDeGSR2Q8JWO6tokVud4VIX4bEOdziEKqf5h7tc3jTmeITG+d56s56ADa5RQ52mLMJ/yepy3nZAhcbPK7/2cBUqEXIBuTE8F15YfQF7BUtDlw94nJ2LSQ7CMAwA73mF7wjUJs5ihBAP4AQvMIkrKqCB4PJ+4MAHmNuMNNpEwLN3OXBKncuOiyBbstGVLg3iI8aAlgkJzZ2bTAo22Fyoo0i9x/SVHIcw2OSyj4PrvUVxSNHwrOfa4FBnlWvNF9icqu7aT1fj9OLrWLbQR0qBENHDovtgcr3dRlX5azaH/dJDk8csT13DUXkqME6gZ4FPm8W8AWxuSxH+AQ9uQuz1NWj1nVKTJZ+led8yktjueJwBHgDh/9YB1gGQehS4mG3FVrhln4+be2LjiBTclqKR4pGOSOrRD9WlAnicMzEAAoXy/KJs3cyS1Nxihmrmqbv/PM5cNNXPj0fzW2nCU+kjvQD9mw9hrgN4nDMxAAKFIB9dQ4ZfrPWzw67t+6Fur5jeaHZjx/fgi6dMYNKmDCzJXhNPac99nmTMoGPuouzccCpjOwDBkxcArg14nDM0MDAzMVEwMNBNKi3OzEstLtYtSi0sTS0u0ctNYejJ8v15Rl1z/pUv/VnT2d2/PJ6b1GII1WGom1SUAlL08qlbEk9M6BEzq9f28WktS9NXrleEKTLSLSmqAikKiGvousDd8ExdZcX2svjahs83HiXCFBnrJiYnpxaUJOYlp+omF2WWpBZlJoI0PZuSXMadGRGWtSP3pPLtVdLP5WxcYZpMdEuAjtQtyEnM06tMzM1hEDp6RrXHXvgEp+N6r/eNT14defbdAwByrVZUtwV4nA3LsQ2AMAwEwN5TeAEXFDSegQomCMpLpMBAbCNle7j+RIRi3FDe05vBXTqehAe1wKm8LjKTR4l05Y5SB73o3i5Tnkj+TlsUq9yM4wD/N0Ef9pMcYbUEeJzT1dXlKqksSLVSSCpK4cosSc21Ugjy0TXlKi5JLCkttlIoSk1MqeQqSy0qzszPs1Iw5NIF6uDyLFHILFbIS01NSU3R4wIA4SoUzL4FeJwNzD0KgDAMhuE9p/guEKGDS3Y3F4sXKJhiwT/SKOjp7frC8zIz+XupwO2j4roL4sg9VU9+V4FpWl561Go5D0EgboIYcZg4COZVTVEqEnLZFPk0+NpKO3X0A0cSHG+3BnicDcyhDsJQDAVQ36+4EkRJnsDULQRBgmFfsKZUVOyxvBaS/T1Txx1mpto3F6iZb6XdnG1E+Qilg1UwP/lKWVrfFAzX904/HxmfLmjEx0CM6cYNp/n+4nYWPAqRiI4lhy0X+gOmxh71uQZ4nBXLMQqAMAwF0D2n+Aewg4NLNnF1EjdxKJqhUGsxsSDi3dX58ezKwjBRczn6RMFkYwy9a0jN26mMQ/x6UZFDw54YNS1eRZkAhxthZYydqytEKRIZZwpWYdn/wJjaz2Y89AIk+iEY/gEPbkLs9TVo9Z1SkyWfpXnfMpLY7nicAR4A4f/WAdYBkHoUHNDqXdLY73sy7nrqMpv9Svbl29iRjkj9xhGhpQJ4nDMxAAKF8vyibN3MktTcYgZXnsLk28dLdOdM27BhmsXx4K/a3soA9JwOl64DeJwzMQAChSAfXUOGX6z1s8Ou7fuhbq+Y3mh2Y8f34IunTGDSpgyeyapZoX6Hm9rXT10SrrRbff8hyesAzgwYmGWFWHicu8doNMEIAAZHAdTHnBkEOyLeJRMcwBQyx/HMPJmZcQ==');


--
-- Data for Name: deliveries; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (1, 'RL-1', 'task 0.0', '{"at":"2026-12-31T05:20:28.777Z","key":"task 0.0","event":{"type":"intake.judged","verdict":{"open":true,"findings":[{"check":"request","status":"pass","says":"The request is not empty."},{"check":"checks","subject":"! cat red","status":"pass","says":"Passes in a clean checkout of main."}]},"commits":{"base":"92f400a693157ec6563380e6a1ef8f350314ad8c","head":"02e11342e112aa5c3a108c4fa0cc72fddc144633"},"serial":0}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (2, 'RL-1', 'task 1.0', '{"at":"2026-12-31T05:20:29.158Z","key":"task 1.0","event":{"type":"agent.ended","stage":"analysis","heard":0,"seconds":0.253,"costUsd":0,"outcome":{"is":"finished","commits":{"base":"92f400a693157ec6563380e6a1ef8f350314ad8c","head":"eead54344fc8cc27e3d6710b99e7f9603974dafb"}},"serial":1}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (3, 'RL-1', 'task 2.0', '{"at":"2026-12-31T05:20:29.258Z","key":"task 2.0","event":{"type":"gate.judged","stage":"analysis","verdict":{"open":true,"findings":[{"check":"artifact","status":"pass","says":"Artifacts 01 to 04 are valid."},{"check":"coverage","status":"pass","says":"1 requirement, 1 criterion, 1 test case: each is covered by the next."}]},"ruling":{"is":"open","covers":"d76667e7da9f508189126e3603d84f089cd10210577510ddfd70db155a8de14d"},"serial":2}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (4, 'RL-1', 'owner 6c72d553-be22-4165-b220-7289401d0a23', '{"at":"2026-12-31T05:20:29.653Z","key":"owner 6c72d553-be22-4165-b220-7289401d0a23","event":{"type":"owner.rejected","reason":"Say who needs it","serial":3}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (5, 'RL-1', 'task 4.0', '{"at":"2026-12-31T05:20:30.501Z","key":"task 4.0","event":{"type":"agent.ended","stage":"analysis","heard":0,"seconds":0.256,"costUsd":0,"outcome":{"is":"finished","commits":{"base":"92f400a693157ec6563380e6a1ef8f350314ad8c","head":"f6ae15d4c5c15e71337cd8696d9ef8337c98abff"}},"serial":4}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (6, 'RL-1', 'task 5.0', '{"at":"2026-12-31T05:20:30.579Z","key":"task 5.0","event":{"type":"gate.judged","stage":"analysis","verdict":{"open":true,"findings":[{"check":"artifact","status":"pass","says":"Artifacts 01 to 04 are valid."},{"check":"coverage","status":"pass","says":"1 requirement, 1 criterion, 1 test case: each is covered by the next."}]},"ruling":{"is":"open","covers":"63498132ddcb6188eca6500a67d2499412710e3002ec7518903a6472d13f8388"},"serial":5}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (7, 'RL-1', 'owner 533e5998-f582-46cb-abfd-10e93708e57b', '{"at":"2026-12-31T05:20:31.383Z","key":"owner 533e5998-f582-46cb-abfd-10e93708e57b","event":{"type":"owner.approved","stage":"analysis","approval":{"by":"owner@example.test","at":"2026-12-31T05:20:31.333Z","sha256":"63498132ddcb6188eca6500a67d2499412710e3002ec7518903a6472d13f8388","signature":"U1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgNc4z5zejOVbGuFC92h0OiRDhgKWKWGgjbYM1MhW15CoAAAAJcm91dGVsb2NrAAAAAAAAAAZzaGE1MTIAAABTAAAAC3NzaC1lZDI1NTE5AAAAQNqiy9OawqDVK4/b7wR4Qr5E5Y3gEJC1OI0jV3xAxxjdUUpypMSxz1ndlGd+nbi3cASp8od4UlgOjb4tJzLGUAY="}}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (8, 'RL-1', 'task 7.0', '{"at":"2026-12-31T05:20:31.882Z","key":"task 7.0","event":{"type":"approval.committed","head":"035442e9729ce674ee297a3eee8d7f31c2c67cb8","serial":7}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (9, 'RL-1', 'task 8.0', '{"at":"2026-12-31T05:20:32.284Z","key":"task 8.0","event":{"type":"agent.ended","stage":"architecture","heard":0,"seconds":0.268,"costUsd":0,"outcome":{"is":"finished","commits":{"base":"92f400a693157ec6563380e6a1ef8f350314ad8c","head":"3b55787ab13a51387a0e7f4bf2a565699743d9f4"}},"serial":8}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (10, 'RL-1', 'task 9.0', '{"at":"2026-12-31T05:20:32.352Z","key":"task 9.0","event":{"type":"gate.judged","stage":"architecture","verdict":{"open":true,"findings":[{"check":"adr","status":"pass","says":"1 valid ADR."}]},"ruling":{"is":"open","covers":"4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945"},"serial":9}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (11, 'RL-1', 'task 10.0', '{"at":"2026-12-31T05:20:32.722Z","key":"task 10.0","event":{"type":"agent.ended","stage":"development","heard":0,"seconds":0.254,"costUsd":0,"outcome":{"is":"finished","commits":{"base":"92f400a693157ec6563380e6a1ef8f350314ad8c","head":"88b6bd79f29a234d55dd54ba9005bcb72a057856"}},"declaration":null,"note":"","serial":10}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (12, 'RL-1', 'task 11.0', '{"at":"2026-12-31T05:20:33.028Z","key":"task 11.0","event":{"type":"gate.judged","stage":"development","verdict":{"open":true,"findings":[{"check":"code-change","status":"pass","says":"The patch changes 2 files."},{"check":"checks","subject":"! cat red","status":"pass","says":"Passes in a clean checkout."},{"check":"needs-no-test","status":"skip","says":"No test is needed for AGENTS.md."},{"check":"tests-ran","status":"warn","says":"The checks start no test runner that Routelock knows, so the change to src/RL-1.txt is not proved.","fix":"Name the command with --check or in pipeline.checks. Any runner can leave JUnit files in $ROUTELOCK_EVIDENCE_DIR."}]},"ruling":{"is":"open","covers":"757706e35675ac2f7492fbcd87df2ac4cc8d8446cb5842f9796477fa6950adcd"},"checks":{"digest":"d4cd696c65f54b358c3d08ccb2d54ad6cf5998f2b2f512ceac2a63309a9eab0b","runs":[{"key":"checks","line":"! cat red","output":"cat: red: No such file or directory\n"}]},"proof":{"digest":"f5e8268f9a8e334f6515a00e6deffa21d1e6ea7f15ec62289e0c52ec3960b049","findings":[{"check":"needs-no-test","status":"skip","says":"No test is needed for AGENTS.md."},{"check":"tests-ran","status":"unknown","says":"The checks start no test runner that Routelock knows, so the change to src/RL-1.txt is not proved.","fix":"Name the command with --check or in pipeline.checks. Any runner can leave JUnit files in $ROUTELOCK_EVIDENCE_DIR."}],"evidence":{"screenshots":[],"measures":[]},"named":[],"passed":[],"touched":[],"others":[]},"serial":11}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (13, 'RL-1', 'task 12.0', '{"at":"2026-12-31T05:20:33.428Z","key":"task 12.0","event":{"type":"agent.ended","stage":"review","heard":0,"seconds":0.264,"costUsd":0,"outcome":{"is":"finished","commits":{"base":"92f400a693157ec6563380e6a1ef8f350314ad8c","head":"3529daf1c966b6a17193bd1d5c496236a2f6f6de"}},"serial":12}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (14, 'RL-1', 'task 13.0', '{"at":"2026-12-31T05:20:33.491Z","key":"task 13.0","event":{"type":"gate.judged","stage":"review","verdict":{"open":true,"findings":[{"check":"review","status":"pass","says":"The review approves this code."}]},"ruling":{"is":"open","covers":"757706e35675ac2f7492fbcd87df2ac4cc8d8446cb5842f9796477fa6950adcd"},"serial":13}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (15, 'RL-1', 'task 14.0', '{"at":"2026-12-31T05:20:33.882Z","key":"task 14.0","event":{"type":"agent.ended","stage":"testing","heard":0,"seconds":0.258,"costUsd":0,"outcome":{"is":"finished","commits":{"base":"92f400a693157ec6563380e6a1ef8f350314ad8c","head":"f535d04a50092e32150e799b34fa411675e18691"}},"serial":14}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (16, 'RL-1', 'task 15.0', '{"at":"2026-12-31T05:20:33.960Z","key":"task 15.0","event":{"type":"gate.judged","stage":"testing","verdict":{"open":true,"findings":[{"check":"test-results","status":"pass","says":"The report has a pass for 1 case, the whole plan."},{"check":"cases-observed","status":"warn","says":"TC-1 rests on the tester''s word: no test for it was seen to pass.","fix":"The owner has to judge the report."}]},"ruling":{"is":"open","covers":"757706e35675ac2f7492fbcd87df2ac4cc8d8446cb5842f9796477fa6950adcd"},"serial":15}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (29, 'RL-2', 'task 4.0', '{"at":"2026-12-31T05:20:39.495Z","key":"task 4.0","event":{"type":"gate.judged","stage":"review","verdict":{"open":true,"findings":[{"check":"review","status":"pass","says":"The review approves this code."}]},"ruling":{"is":"open","covers":"9919261afd274599d441122ce22f9efa3eb3a3a356b1248bdd5fdc69ebcdfd23"},"serial":4}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (17, 'RL-1', 'task 16.0', '{"at":"2026-12-31T05:20:34.307Z","key":"task 16.0","event":{"type":"landing.judged","verdict":{"open":false,"findings":[{"check":"analysis-approved","status":"pass","says":"owner@example.test approved the analysis, and it has not changed since."},{"check":"checks","subject":"! cat red","status":"pass","says":"Passes merged with today''s main."},{"check":"tests-ran","status":"warn","says":"The checks start no test runner that Routelock knows, so the change to src/RL-1.txt is not proved.","fix":"Name the command with --check or in pipeline.checks. Any runner can leave JUnit files in $ROUTELOCK_EVIDENCE_DIR."},{"check":"cases-observed","status":"warn","says":"TC-1 rests on the tester''s word: no test for it was seen to pass.","fix":"The owner has to judge the report."},{"check":"waiting","status":"block","says":"Sensitive paths changed: AGENTS.md. Nothing lands before you approve the merge.","fix":"routelock approve RL-1 merge"}]},"ruling":{"is":"unapproved","covers":"757706e35675ac2f7492fbcd87df2ac4cc8d8446cb5842f9796477fa6950adcd","doubts":[{"check":"tests-ran","status":"unknown","says":"The checks start no test runner that Routelock knows, so the change to src/RL-1.txt is not proved.","fix":"Name the command with --check or in pipeline.checks. Any runner can leave JUnit files in $ROUTELOCK_EVIDENCE_DIR."},{"check":"cases-observed","status":"unknown","says":"TC-1 rests on the tester''s word: no test for it was seen to pass.","fix":"The owner has to judge the report."}]},"checks":{"digest":"192e7a116966a4661f7a74b6a41872f0343c93eb2161864bd552381155e8a86e","runs":[{"key":"checks","line":"! cat red","output":"cat: red: No such file or directory\n"}]},"proof":{"digest":"f5e8268f9a8e334f6515a00e6deffa21d1e6ea7f15ec62289e0c52ec3960b049","findings":[{"check":"needs-no-test","status":"skip","says":"No test is needed for AGENTS.md."},{"check":"tests-ran","status":"unknown","says":"The checks start no test runner that Routelock knows, so the change to src/RL-1.txt is not proved.","fix":"Name the command with --check or in pipeline.checks. Any runner can leave JUnit files in $ROUTELOCK_EVIDENCE_DIR."}],"evidence":{"screenshots":[],"measures":[]},"named":[],"passed":[],"touched":[],"others":[]},"serial":16}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (18, 'RL-1', 'owner 65677c5e-5dcd-4217-9da2-91744c7c3826', '{"at":"2026-12-31T05:20:35.353Z","key":"owner 65677c5e-5dcd-4217-9da2-91744c7c3826","event":{"type":"owner.approved","stage":"merge","approval":{"by":"owner@example.test","at":"2026-12-31T05:20:35.289Z","sha256":"757706e35675ac2f7492fbcd87df2ac4cc8d8446cb5842f9796477fa6950adcd","signature":"U1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgNc4z5zejOVbGuFC92h0OiRDhgKWKWGgjbYM1MhW15CoAAAAJcm91dGVsb2NrAAAAAAAAAAZzaGE1MTIAAABTAAAAC3NzaC1lZDI1NTE5AAAAQN1bMaPmZeXGqcvFN59a0SffxMbdm1rxhD/yXd1raYDrzZmATUl0cqNoeOqWcsPw9YA7WYAWMUMQTnD2cw4r1gM="}}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (19, 'RL-1', 'task 18.0', '{"at":"2026-12-31T05:20:36.069Z","key":"task 18.0","event":{"type":"landing.judged","verdict":{"open":true,"findings":[{"check":"analysis-approved","status":"pass","says":"owner@example.test approved the analysis, and it has not changed since."},{"check":"checks","subject":"! cat red","status":"pass","says":"Passes on these very files, going by an earlier run."},{"check":"tests-ran","status":"warn","says":"The checks start no test runner that Routelock knows, so the change to src/RL-1.txt is not proved.","fix":"Name the command with --check or in pipeline.checks. Any runner can leave JUnit files in $ROUTELOCK_EVIDENCE_DIR."},{"check":"cases-observed","status":"warn","says":"TC-1 rests on the tester''s word: no test for it was seen to pass.","fix":"The owner has to judge the report."},{"check":"merge-approved","status":"pass","says":"Sensitive paths changed: AGENTS.md. owner@example.test approved the merge, and it has not changed since."}]},"ruling":{"is":"mergeable","covers":"757706e35675ac2f7492fbcd87df2ac4cc8d8446cb5842f9796477fa6950adcd","base":"92f400a693157ec6563380e6a1ef8f350314ad8c","commit":"262cd90979154862cdc7f6f283c57f31524e3497"},"checks":{"digest":"192e7a116966a4661f7a74b6a41872f0343c93eb2161864bd552381155e8a86e","runs":[{"key":"checks","line":"! cat red","output":"cat: red: No such file or directory\n"}]},"proof":{"digest":"f5e8268f9a8e334f6515a00e6deffa21d1e6ea7f15ec62289e0c52ec3960b049","findings":[{"check":"needs-no-test","status":"skip","says":"No test is needed for AGENTS.md."},{"check":"tests-ran","status":"unknown","says":"The checks start no test runner that Routelock knows, so the change to src/RL-1.txt is not proved.","fix":"Name the command with --check or in pipeline.checks. Any runner can leave JUnit files in $ROUTELOCK_EVIDENCE_DIR."}],"evidence":{"screenshots":[],"measures":[]},"named":[],"passed":[],"touched":[],"others":[]},"serial":18}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (20, 'RL-1', 'task 19.0', '{"at":"2026-12-31T05:20:36.182Z","key":"task 19.0","event":{"type":"merge.tried","landing":{"is":"merged"},"serial":19}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (21, 'RL-1', 'task 20.0', '{"at":"2026-12-31T05:20:36.223Z","key":"task 20.0","event":{"type":"deploy.ended","verdict":{"open":true,"findings":[{"check":"deploy","status":"skip","says":"No deploy command is set."}]},"serial":20}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (22, 'RL-1', 'owner 7981097f-e8b2-4d79-a020-382d5b8c18b7', '{"at":"2026-12-31T05:20:37.267Z","key":"owner 7981097f-e8b2-4d79-a020-382d5b8c18b7","event":{"type":"owner.approved","stage":"delivery","approval":{"by":"owner@example.test","at":"2026-12-31T05:20:37.204Z","sha256":"dbdecc0fccc059e2442894bd97f282705fafa1ad1052a41c083d493dc4cd090d","signature":"U1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgNc4z5zejOVbGuFC92h0OiRDhgKWKWGgjbYM1MhW15CoAAAAJcm91dGVsb2NrAAAAAAAAAAZzaGE1MTIAAABTAAAAC3NzaC1lZDI1NTE5AAAAQKI/d5xSnnBVBlrv5WDPzjF6vC5OqP8D9bqbQvIDYwC7PWn7M6x/Tn6EgFSzfIllcq8pQW2rCQ2WwNmsctXjwQo="}}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (23, 'RL-1', 'task 22.0', '{"at":"2026-12-31T05:20:37.346Z","key":"task 22.0","event":{"type":"delivery.judged","verdict":{"open":true,"findings":[{"check":"delivery-approved","status":"pass","says":"owner@example.test approved the delivery, and it has not changed since."}]},"serial":22}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (24, 'RL-1', 'task 23.0', '{"at":"2026-12-31T05:20:37.401Z","key":"task 23.0","event":{"type":"item.closed","findings":[],"serial":23}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (25, 'RL-2', 'task 0.0', '{"at":"2026-12-31T05:20:38.424Z","key":"task 0.0","event":{"type":"intake.judged","verdict":{"open":true,"findings":[{"check":"request","status":"pass","says":"The request is not empty."},{"check":"checks","subject":"! cat red","status":"pass","says":"Passes on the files of main, going by an earlier run."}]},"commits":{"base":"262cd90979154862cdc7f6f283c57f31524e3497","head":"262cd90979154862cdc7f6f283c57f31524e3497"},"serial":0}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (26, 'RL-2', 'task 1.0', '{"at":"2026-12-31T05:20:38.807Z","key":"task 1.0","event":{"type":"agent.ended","stage":"development","heard":0,"seconds":0.267,"costUsd":0,"outcome":{"is":"finished","commits":{"base":"262cd90979154862cdc7f6f283c57f31524e3497","head":"fbb8d067f58f9b37e876b2be41a5b6e136ff5075"}},"declaration":null,"note":"","serial":1}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (27, 'RL-2', 'task 2.0', '{"at":"2026-12-31T05:20:39.084Z","key":"task 2.0","event":{"type":"gate.judged","stage":"development","verdict":{"open":true,"findings":[{"check":"code-change","status":"pass","says":"The patch changes 1 file."},{"check":"checks","subject":"! cat red","status":"pass","says":"Passes in a clean checkout."},{"check":"tests-ran","status":"warn","says":"The checks start no test runner that Routelock knows, so the change to src/RL-2.txt is not proved.","fix":"Name the command with --check or in pipeline.checks. Any runner can leave JUnit files in $ROUTELOCK_EVIDENCE_DIR."}]},"ruling":{"is":"open","covers":"9919261afd274599d441122ce22f9efa3eb3a3a356b1248bdd5fdc69ebcdfd23"},"checks":{"digest":"816842329f476b23285f9781f995c3eb12c78321e028dfe6aaadfe71238b6136","runs":[{"key":"checks","line":"! cat red","output":"cat: red: No such file or directory\n"}]},"proof":{"digest":"166ad3fa85d12259106537bbd3adab984153b1c3609df7bed3da65d1dd449086","findings":[{"check":"tests-ran","status":"unknown","says":"The checks start no test runner that Routelock knows, so the change to src/RL-2.txt is not proved.","fix":"Name the command with --check or in pipeline.checks. Any runner can leave JUnit files in $ROUTELOCK_EVIDENCE_DIR."}],"evidence":{"screenshots":[],"measures":[]},"named":[],"passed":[],"touched":[],"others":[]},"serial":2}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (28, 'RL-2', 'task 3.0', '{"at":"2026-12-31T05:20:39.440Z","key":"task 3.0","event":{"type":"agent.ended","stage":"review","heard":0,"seconds":0.262,"costUsd":0,"documents":{"12-review.md":{"is":"present","value":"---\ntype: review\nitem: RL-2\nstatus: ready\nversion: 1\nverdict: approved\n---\n\nGood.\n"}},"outcome":{"is":"finished","commits":{"base":"262cd90979154862cdc7f6f283c57f31524e3497","head":"fbb8d067f58f9b37e876b2be41a5b6e136ff5075"}},"serial":3}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (30, 'RL-2', 'task 5.0', '{"at":"2026-12-31T05:20:39.612Z","key":"task 5.0","event":{"type":"landing.judged","verdict":{"open":false,"findings":[{"check":"checks","subject":"! cat red","status":"pass","says":"Passes on these very files, going by an earlier run."},{"check":"tests-ran","status":"warn","says":"The checks start no test runner that Routelock knows, so the change to src/RL-2.txt is not proved.","fix":"Name the command with --check or in pipeline.checks. Any runner can leave JUnit files in $ROUTELOCK_EVIDENCE_DIR."},{"check":"waiting","status":"block","says":"Nothing lands before you approve the delivery.","fix":"routelock approve RL-2 delivery"}]},"ruling":{"is":"unapproved","covers":"9919261afd274599d441122ce22f9efa3eb3a3a356b1248bdd5fdc69ebcdfd23","doubts":[{"check":"tests-ran","status":"unknown","says":"The checks start no test runner that Routelock knows, so the change to src/RL-2.txt is not proved.","fix":"Name the command with --check or in pipeline.checks. Any runner can leave JUnit files in $ROUTELOCK_EVIDENCE_DIR."}]},"checks":{"digest":"816842329f476b23285f9781f995c3eb12c78321e028dfe6aaadfe71238b6136","runs":[{"key":"checks","line":"! cat red","output":"cat: red: No such file or directory\n"}]},"proof":{"digest":"166ad3fa85d12259106537bbd3adab984153b1c3609df7bed3da65d1dd449086","findings":[{"check":"tests-ran","status":"unknown","says":"The checks start no test runner that Routelock knows, so the change to src/RL-2.txt is not proved.","fix":"Name the command with --check or in pipeline.checks. Any runner can leave JUnit files in $ROUTELOCK_EVIDENCE_DIR."}],"evidence":{"screenshots":[],"measures":[]},"named":[],"passed":[],"touched":[],"others":[]},"serial":5}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (31, 'RL-3', 'task 0.0', '{"at":"2026-12-31T05:20:40.252Z","key":"task 0.0","event":{"type":"intake.judged","verdict":{"open":true,"findings":[{"check":"request","status":"pass","says":"The request is not empty."},{"check":"checks","subject":"! cat red","status":"pass","says":"Passes on the files of main, going by an earlier run."}]},"commits":{"base":"262cd90979154862cdc7f6f283c57f31524e3497","head":"5ba949b0a5aa6966187b9abc35de6f1dbb896040"},"serial":0}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (32, 'RL-3', 'task 1.0', '{"at":"2026-12-31T05:20:40.660Z","key":"task 1.0","event":{"type":"agent.ended","stage":"analysis","heard":0,"seconds":0.271,"costUsd":0,"outcome":{"is":"finished","commits":{"base":"262cd90979154862cdc7f6f283c57f31524e3497","head":"daeef703293932ac454e075d25080d870ea4fa98"}},"serial":1}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (33, 'RL-3', 'task 2.0', '{"at":"2026-12-31T05:20:40.738Z","key":"task 2.0","event":{"type":"gate.judged","stage":"analysis","verdict":{"open":true,"findings":[{"check":"artifact","status":"pass","says":"Artifacts 01 to 04 are valid."},{"check":"coverage","status":"pass","says":"1 requirement, 1 criterion, 1 test case: each is covered by the next."}]},"ruling":{"is":"open","covers":"8918849b8e7d7e2a79a971b4c3c1896590399bad4e8bf66387d616d30a7a5fc3"},"serial":2}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (34, 'RL-3', 'owner 917982ce-aa4a-4f4e-bcf6-b9a64ffe6e15', '{"at":"2026-12-31T05:20:41.613Z","key":"owner 917982ce-aa4a-4f4e-bcf6-b9a64ffe6e15","event":{"type":"owner.approved","stage":"analysis","approval":{"by":"owner@example.test","at":"2026-12-31T05:20:41.549Z","sha256":"8918849b8e7d7e2a79a971b4c3c1896590399bad4e8bf66387d616d30a7a5fc3","signature":"U1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgNc4z5zejOVbGuFC92h0OiRDhgKWKWGgjbYM1MhW15CoAAAAJcm91dGVsb2NrAAAAAAAAAAZzaGE1MTIAAABTAAAAC3NzaC1lZDI1NTE5AAAAQB438shtVZZK03pGyjEv0l6blKvo3xzcjKfnDIcrVstjsHFtcl5C9ypHCupXUQakr88uz8uDAe4uh/nW8YS5hwk="}}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (35, 'RL-3', 'task 4.0', '{"at":"2026-12-31T05:20:42.191Z","key":"task 4.0","event":{"type":"approval.committed","head":"2a580c3d62e4a104d0817d803484e6388569aba1","serial":4}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (36, 'RL-3', 'task 5.0', '{"at":"2026-12-31T05:20:42.603Z","key":"task 5.0","event":{"type":"agent.ended","stage":"architecture","heard":0,"seconds":0.274,"costUsd":0,"outcome":{"is":"finished","commits":{"base":"262cd90979154862cdc7f6f283c57f31524e3497","head":"2e757d6eb4921ff6b31e86ad255453bb9b7bbd34"}},"serial":5}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (37, 'RL-3', 'task 6.0', '{"at":"2026-12-31T05:20:42.669Z","key":"task 6.0","event":{"type":"gate.judged","stage":"architecture","verdict":{"open":true,"findings":[{"check":"adr","status":"pass","says":"1 valid ADR."}]},"ruling":{"is":"open","covers":"4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945"},"serial":6}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (38, 'RL-3', 'task 7.0', '{"at":"2026-12-31T05:20:43.046Z","key":"task 7.0","event":{"type":"agent.ended","stage":"development","heard":0,"seconds":0.26,"costUsd":0,"outcome":{"is":"finished","commits":{"base":"262cd90979154862cdc7f6f283c57f31524e3497","head":"4a98ce491e79509cca6816994520ce9b24f9da4f"}},"declaration":null,"note":"","serial":7}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (39, 'RL-3', 'task 8.0', '{"at":"2026-12-31T05:20:43.318Z","key":"task 8.0","event":{"type":"gate.judged","stage":"development","verdict":{"open":false,"findings":[{"check":"code-change","status":"pass","says":"The patch changes 2 files."},{"check":"checks","subject":"! cat red","status":"block","says":"It exited 1 in a clean checkout.","fix":"Make it pass. Files that git ignores are not in that checkout.","detail":"expected 42\n"}]},"ruling":{"is":"red"},"serial":8}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (40, 'RL-3', 'task 9.0', '{"at":"2026-12-31T05:20:43.676Z","key":"task 9.0","event":{"type":"agent.ended","stage":"development","heard":0,"seconds":0.237,"costUsd":0,"outcome":{"is":"finished","commits":{"base":"262cd90979154862cdc7f6f283c57f31524e3497","head":"2264f8406e73347599e34cdd81db72416e8c6cf8"}},"declaration":null,"note":"","serial":9}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (41, 'RL-3', 'task 10.0', '{"at":"2026-12-31T05:20:43.927Z","key":"task 10.0","event":{"type":"gate.judged","stage":"development","verdict":{"open":false,"findings":[{"check":"code-change","status":"pass","says":"The patch changes 2 files."},{"check":"checks","subject":"! cat red","status":"block","says":"It exited 1 in a clean checkout.","fix":"Make it pass. Files that git ignores are not in that checkout.","detail":"expected 42\n"}]},"ruling":{"is":"red"},"serial":10}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (42, 'RL-4', 'task 0.0', '{"at":"2026-12-31T05:20:44.588Z","key":"task 0.0","event":{"type":"intake.judged","verdict":{"open":true,"findings":[{"check":"request","status":"pass","says":"The request is not empty."},{"check":"checks","subject":"! cat red","status":"pass","says":"Passes on the files of main, going by an earlier run."}]},"commits":{"base":"262cd90979154862cdc7f6f283c57f31524e3497","head":"8f6053040791ec50d64ba882cd8a684a9f063502"},"serial":0}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (43, 'RL-4', 'task 1.0', '{"at":"2026-12-31T05:20:44.979Z","key":"task 1.0","event":{"type":"agent.ended","stage":"analysis","heard":0,"seconds":0.258,"costUsd":0,"outcome":{"is":"finished","commits":{"base":"262cd90979154862cdc7f6f283c57f31524e3497","head":"edde52eb33fff1b50a5becf8376b5388057e5390"}},"serial":1}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (44, 'RL-4', 'task 2.0', '{"at":"2026-12-31T05:20:45.051Z","key":"task 2.0","event":{"type":"gate.judged","stage":"analysis","verdict":{"open":true,"findings":[{"check":"artifact","status":"pass","says":"Artifacts 01 to 04 are valid."},{"check":"coverage","status":"pass","says":"1 requirement, 1 criterion, 1 test case: each is covered by the next."}]},"ruling":{"is":"open","covers":"2da38e08f4a9de664b1004486a3cb153b96d1be1ec1829918746246012461f4f"},"serial":2}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (45, 'RL-5', 'task 0.0', '{"at":"2026-12-31T05:20:45.706Z","key":"task 0.0","event":{"type":"intake.judged","verdict":{"open":true,"findings":[{"check":"request","status":"pass","says":"The request is not empty."},{"check":"checks","subject":"! cat red","status":"pass","says":"Passes on the files of main, going by an earlier run."}]},"commits":{"base":"262cd90979154862cdc7f6f283c57f31524e3497","head":"df04f0e0d387bbb932a00957b09740ae7cf03276"},"serial":0}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (46, 'RL-5', 'task 1.0', '{"at":"2026-12-31T05:20:46.113Z","key":"task 1.0","event":{"type":"agent.ended","stage":"analysis","heard":0,"seconds":0.27,"costUsd":0,"outcome":{"is":"finished","commits":{"base":"262cd90979154862cdc7f6f283c57f31524e3497","head":"bad8c6c8fa6897a58a96011660ac747c17633328"}},"serial":1}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (47, 'RL-5', 'task 2.0', '{"at":"2026-12-31T05:20:46.185Z","key":"task 2.0","event":{"type":"gate.judged","stage":"analysis","verdict":{"open":true,"findings":[{"check":"artifact","status":"pass","says":"Artifacts 01 to 04 are valid."},{"check":"coverage","status":"pass","says":"1 requirement, 1 criterion, 1 test case: each is covered by the next."}]},"ruling":{"is":"open","covers":"05cb29335bc5a06538e6f680728e4d107280a673a09fc1491d98919a91fb3af7"},"serial":2}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (48, 'RL-5', 'owner a25a2e4b-0c01-495f-b61a-9298a6e83fbc', '{"at":"2026-12-31T05:20:46.536Z","key":"owner a25a2e4b-0c01-495f-b61a-9298a6e83fbc","event":{"type":"owner.rejected","reason":"Say who needs it","serial":3}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (49, 'RL-5', 'owner 8a3b976a-c20a-48cc-adec-6e78134c0d8d', '{"at":"2026-12-31T05:20:46.901Z","key":"owner 8a3b976a-c20a-48cc-adec-6e78134c0d8d","event":{"type":"owner.told","words":{"id":"926ba98b-4eaf-47da-a487-69cd6d4429ad","text":"Keep it short"}}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (50, 'RL-6', 'task 0.0', '{"at":"2026-12-31T05:20:47.621Z","key":"task 0.0","event":{"type":"intake.judged","verdict":{"open":true,"findings":[{"check":"request","status":"pass","says":"The request is not empty."},{"check":"checks","subject":"! cat red","status":"pass","says":"Passes on the files of main, going by an earlier run."}]},"commits":{"base":"262cd90979154862cdc7f6f283c57f31524e3497","head":"a3a41c0d279df125023492a9a8fab3adaab8765f"},"serial":0}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (51, 'RL-6', 'task 1.0', '{"at":"2026-12-31T05:20:48.028Z","key":"task 1.0","event":{"type":"agent.ended","stage":"analysis","heard":0,"seconds":0.268,"costUsd":0,"outcome":{"is":"finished","commits":{"base":"262cd90979154862cdc7f6f283c57f31524e3497","head":"b0ecc34dc008f4f67ffc0c2fbab425d7b214db08"}},"serial":1}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (52, 'RL-6', 'task 2.0', '{"at":"2026-12-31T05:20:48.103Z","key":"task 2.0","event":{"type":"gate.judged","stage":"analysis","verdict":{"open":true,"findings":[{"check":"artifact","status":"pass","says":"Artifacts 01 to 04 are valid."},{"check":"coverage","status":"pass","says":"1 requirement, 1 criterion, 1 test case: each is covered by the next."}]},"ruling":{"is":"open","covers":"1380a54c6a0687cb2de4e1309481344c834074496faed04f7710300b0d761cf2"},"serial":2}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (53, 'RL-6', 'owner f6a90cbf-0fd4-403e-aecf-16d5830cbe1e', '{"at":"2026-12-31T05:20:48.459Z","key":"owner f6a90cbf-0fd4-403e-aecf-16d5830cbe1e","event":{"type":"owner.cancelled"}}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES (54, 'RL-6', 'task 4.0', '{"at":"2026-12-31T05:20:48.545Z","key":"task 4.0","event":{"type":"item.closed","findings":[],"serial":4}}');


--
-- Data for Name: items; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.items OVERRIDING SYSTEM VALUE VALUES ('RL-6', 6, 5, NULL, true, '{"text":"Be cancelled","priority":"medium","route":{"name":"full","stages":["analysis","architecture","development","review","testing"],"delivery":"before-landing"},"branch":"main","id":"RL-6","rules":{"maxAttempts":2,"maxReturns":3,"allowRedBase":false,"land":"merge","forgeCi":false},"createdAt":"2026-12-31T05:20:47.442Z","stage":"analysis","state":{"is":"closed","outcome":"cancelled"},"serial":5,"head":"b0ecc34dc008f4f67ffc0c2fbab425d7b214db08","base":"262cd90979154862cdc7f6f283c57f31524e3497","onto":null,"merged":null,"offer":null,"joined":null,"isShared":false,"documents":{},"passed":{"analysis":"1380a54c6a0687cb2de4e1309481344c834074496faed04f7710300b0d761cf2"},"approvals":{},"lastRead":{},"attempts":0,"returns":0,"repeats":0,"drafted":true,"feedback":[],"faults":[],"rejections":[],"told":[],"heard":{"analysis":0},"interrupted":null,"note":"","declaration":null,"doubts":[],"handledObjections":[],"costUsd":0,"followUp":null,"revertedBy":null,"isCancelling":false}', 'cancelled', 'analysis', 'full', 'medium', 'rl-6 be cancelled');
INSERT INTO public.items OVERRIDING SYSTEM VALUE VALUES ('RL-2', 2, 6, NULL, false, '{"text":"Wait for the delivery approval","priority":"medium","route":{"name":"quick","stages":["development","review"],"delivery":"before-landing"},"branch":"main","id":"RL-2","rules":{"maxAttempts":2,"maxReturns":3,"allowRedBase":false,"land":"merge","forgeCi":false},"createdAt":"2026-12-31T05:20:38.301Z","stage":"release","state":{"is":"waiting","stage":"delivery","sha256":"9919261afd274599d441122ce22f9efa3eb3a3a356b1248bdd5fdc69ebcdfd23"},"serial":6,"head":"fbb8d067f58f9b37e876b2be41a5b6e136ff5075","base":"262cd90979154862cdc7f6f283c57f31524e3497","onto":null,"merged":null,"offer":null,"joined":null,"isShared":false,"documents":{"12-review.md":{"is":"present","value":"---\ntype: review\nitem: RL-2\nstatus: ready\nversion: 1\nverdict: approved\n---\n\nGood.\n"}},"passed":{"development":"9919261afd274599d441122ce22f9efa3eb3a3a356b1248bdd5fdc69ebcdfd23","review":"9919261afd274599d441122ce22f9efa3eb3a3a356b1248bdd5fdc69ebcdfd23"},"approvals":{},"lastRead":{},"attempts":0,"returns":0,"repeats":0,"drafted":true,"feedback":[],"faults":[],"rejections":[],"told":[],"heard":{"development":0,"review":0},"interrupted":null,"note":"","declaration":null,"doubts":[{"check":"tests-ran","status":"unknown","says":"The checks start no test runner that Routelock knows, so the change to src/RL-2.txt is not proved.","fix":"Name the command with --check or in pipeline.checks. Any runner can leave JUnit files in $ROUTELOCK_EVIDENCE_DIR."}],"handledObjections":[],"costUsd":0,"followUp":null,"revertedBy":null,"isCancelling":false}', 'waiting', 'release', 'quick', 'medium', 'rl-2 wait for the delivery approval');
INSERT INTO public.items OVERRIDING SYSTEM VALUE VALUES ('RL-1', 1, 24, NULL, true, '{"text":"Change the instructions\n\nПожалуйста, коротко.","priority":"medium","route":{"name":"staged","stages":["analysis","architecture","development","review","testing"],"delivery":"after-deploy"},"branch":"main","id":"RL-1","rules":{"maxAttempts":2,"maxReturns":3,"allowRedBase":false,"land":"merge","forgeCi":false},"createdAt":"2026-12-31T05:20:28.410Z","stage":"done","state":{"is":"closed","outcome":"delivered"},"serial":24,"head":"f535d04a50092e32150e799b34fa411675e18691","base":"92f400a693157ec6563380e6a1ef8f350314ad8c","onto":null,"merged":"262cd90979154862cdc7f6f283c57f31524e3497","offer":null,"joined":null,"isShared":false,"documents":{},"passed":{"analysis":"63498132ddcb6188eca6500a67d2499412710e3002ec7518903a6472d13f8388","architecture":"4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945","development":"757706e35675ac2f7492fbcd87df2ac4cc8d8446cb5842f9796477fa6950adcd","review":"757706e35675ac2f7492fbcd87df2ac4cc8d8446cb5842f9796477fa6950adcd","testing":"757706e35675ac2f7492fbcd87df2ac4cc8d8446cb5842f9796477fa6950adcd"},"approvals":{"analysis":{"by":"owner@example.test","at":"2026-12-31T05:20:31.333Z","sha256":"63498132ddcb6188eca6500a67d2499412710e3002ec7518903a6472d13f8388","signature":"U1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgNc4z5zejOVbGuFC92h0OiRDhgKWKWGgjbYM1MhW15CoAAAAJcm91dGVsb2NrAAAAAAAAAAZzaGE1MTIAAABTAAAAC3NzaC1lZDI1NTE5AAAAQNqiy9OawqDVK4/b7wR4Qr5E5Y3gEJC1OI0jV3xAxxjdUUpypMSxz1ndlGd+nbi3cASp8od4UlgOjb4tJzLGUAY="},"merge":{"by":"owner@example.test","at":"2026-12-31T05:20:35.289Z","sha256":"757706e35675ac2f7492fbcd87df2ac4cc8d8446cb5842f9796477fa6950adcd","signature":"U1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgNc4z5zejOVbGuFC92h0OiRDhgKWKWGgjbYM1MhW15CoAAAAJcm91dGVsb2NrAAAAAAAAAAZzaGE1MTIAAABTAAAAC3NzaC1lZDI1NTE5AAAAQN1bMaPmZeXGqcvFN59a0SffxMbdm1rxhD/yXd1raYDrzZmATUl0cqNoeOqWcsPw9YA7WYAWMUMQTnD2cw4r1gM="},"delivery":{"by":"owner@example.test","at":"2026-12-31T05:20:37.204Z","sha256":"dbdecc0fccc059e2442894bd97f282705fafa1ad1052a41c083d493dc4cd090d","signature":"U1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgNc4z5zejOVbGuFC92h0OiRDhgKWKWGgjbYM1MhW15CoAAAAJcm91dGVsb2NrAAAAAAAAAAZzaGE1MTIAAABTAAAAC3NzaC1lZDI1NTE5AAAAQKI/d5xSnnBVBlrv5WDPzjF6vC5OqP8D9bqbQvIDYwC7PWn7M6x/Tn6EgFSzfIllcq8pQW2rCQ2WwNmsctXjwQo="}},"lastRead":{"analysis":{"approved":"f6ae15d4c5c15e71337cd8696d9ef8337c98abff"},"merge":{"approved":"f535d04a50092e32150e799b34fa411675e18691"},"delivery":{"approved":"f535d04a50092e32150e799b34fa411675e18691"}},"attempts":0,"returns":0,"repeats":0,"drafted":true,"feedback":[],"faults":[],"rejections":[],"told":[],"heard":{"analysis":0,"architecture":0,"development":0,"review":0,"testing":0},"interrupted":null,"note":"","declaration":null,"doubts":[{"check":"tests-ran","status":"unknown","says":"The checks start no test runner that Routelock knows, so the change to src/RL-1.txt is not proved.","fix":"Name the command with --check or in pipeline.checks. Any runner can leave JUnit files in $ROUTELOCK_EVIDENCE_DIR."},{"check":"cases-observed","status":"unknown","says":"TC-1 rests on the tester''s word: no test for it was seen to pass.","fix":"The owner has to judge the report."}],"handledObjections":[],"costUsd":0,"followUp":null,"revertedBy":null,"isCancelling":false}', 'delivered', 'done', 'staged', 'medium', 'rl-1 change the instructions

пожалуйста, коротко.');
INSERT INTO public.items OVERRIDING SYSTEM VALUE VALUES ('RL-3', 3, 11, NULL, false, '{"text":"Break the checks","priority":"high","route":{"name":"full","stages":["analysis","architecture","development","review","testing"],"delivery":"before-landing"},"branch":"main","id":"RL-3","rules":{"maxAttempts":2,"maxReturns":3,"allowRedBase":false,"land":"merge","forgeCi":false},"createdAt":"2026-12-31T05:20:40.074Z","stage":"development","state":{"is":"escalated","escalation":{"cause":"gate","says":"QG-4 is still closed after attempt 2 of the developer.","findings":[{"check":"checks","subject":"! cat red","status":"block","says":"It exited 1 in a clean checkout.","fix":"Make it pass. Files that git ignores are not in that checkout.","detail":"expected 42\n"}],"resume":{"kind":"agent","stage":"development"}}},"serial":11,"head":"2264f8406e73347599e34cdd81db72416e8c6cf8","base":"262cd90979154862cdc7f6f283c57f31524e3497","onto":null,"merged":null,"offer":null,"joined":null,"isShared":false,"documents":{},"passed":{"analysis":"8918849b8e7d7e2a79a971b4c3c1896590399bad4e8bf66387d616d30a7a5fc3","architecture":"4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945"},"approvals":{"analysis":{"by":"owner@example.test","at":"2026-12-31T05:20:41.549Z","sha256":"8918849b8e7d7e2a79a971b4c3c1896590399bad4e8bf66387d616d30a7a5fc3","signature":"U1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgNc4z5zejOVbGuFC92h0OiRDhgKWKWGgjbYM1MhW15CoAAAAJcm91dGVsb2NrAAAAAAAAAAZzaGE1MTIAAABTAAAAC3NzaC1lZDI1NTE5AAAAQB438shtVZZK03pGyjEv0l6blKvo3xzcjKfnDIcrVstjsHFtcl5C9ypHCupXUQakr88uz8uDAe4uh/nW8YS5hwk="}},"lastRead":{"analysis":{"approved":"daeef703293932ac454e075d25080d870ea4fa98"}},"attempts":2,"returns":0,"repeats":0,"drafted":true,"feedback":[],"faults":[{"check":"checks","subject":"! cat red","status":"block","says":"It exited 1 in a clean checkout.","fix":"Make it pass. Files that git ignores are not in that checkout.","detail":"expected 42\n"}],"rejections":[],"told":[],"heard":{"analysis":0,"architecture":0,"development":0},"interrupted":null,"note":"","declaration":null,"doubts":[],"handledObjections":[],"costUsd":0,"followUp":null,"revertedBy":null,"isCancelling":false}', 'escalated', 'development', 'full', 'high', 'rl-3 break the checks');
INSERT INTO public.items OVERRIDING SYSTEM VALUE VALUES ('RL-4', 4, 3, NULL, false, '{"text":"Wait for the analysis approval","priority":"medium","route":{"name":"full","stages":["analysis","architecture","development","review","testing"],"delivery":"before-landing"},"branch":"main","id":"RL-4","rules":{"maxAttempts":2,"maxReturns":3,"allowRedBase":false,"land":"merge","forgeCi":false},"createdAt":"2026-12-31T05:20:44.413Z","stage":"analysis","state":{"is":"waiting","stage":"analysis","sha256":"2da38e08f4a9de664b1004486a3cb153b96d1be1ec1829918746246012461f4f"},"serial":3,"head":"edde52eb33fff1b50a5becf8376b5388057e5390","base":"262cd90979154862cdc7f6f283c57f31524e3497","onto":null,"merged":null,"offer":null,"joined":null,"isShared":false,"documents":{},"passed":{"analysis":"2da38e08f4a9de664b1004486a3cb153b96d1be1ec1829918746246012461f4f"},"approvals":{},"lastRead":{},"attempts":0,"returns":0,"repeats":0,"drafted":true,"feedback":[],"faults":[],"rejections":[],"told":[],"heard":{"analysis":0},"interrupted":null,"note":"","declaration":null,"doubts":[],"handledObjections":[],"costUsd":0,"followUp":null,"revertedBy":null,"isCancelling":false}', 'waiting', 'analysis', 'full', 'medium', 'rl-4 wait for the analysis approval');
INSERT INTO public.items OVERRIDING SYSTEM VALUE VALUES ('RL-5', 5, 5, 'agent', false, '{"text":"Stand in the queue","priority":"medium","route":{"name":"full","stages":["analysis","architecture","development","review","testing"],"delivery":"before-landing"},"branch":"main","id":"RL-5","rules":{"maxAttempts":2,"maxReturns":3,"allowRedBase":false,"land":"merge","forgeCi":false},"createdAt":"2026-12-31T05:20:45.528Z","stage":"analysis","state":{"is":"working","task":{"kind":"agent","stage":"analysis"}},"serial":4,"head":"bad8c6c8fa6897a58a96011660ac747c17633328","base":"262cd90979154862cdc7f6f283c57f31524e3497","onto":null,"merged":null,"offer":null,"joined":null,"isShared":false,"documents":{},"passed":{},"approvals":{},"lastRead":{"analysis":{"rejected":"bad8c6c8fa6897a58a96011660ac747c17633328"}},"attempts":0,"returns":0,"repeats":0,"drafted":false,"feedback":[{"from":"the owner","text":"Say who needs it"}],"faults":[],"rejections":[],"told":[{"id":"926ba98b-4eaf-47da-a487-69cd6d4429ad","text":"Keep it short"}],"heard":{"analysis":0},"interrupted":null,"note":"","declaration":null,"doubts":[],"handledObjections":[],"costUsd":0,"followUp":null,"revertedBy":null,"isCancelling":false}', 'working', 'analysis', 'full', 'medium', 'rl-5 stand in the queue');


--
-- Data for Name: logs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (1, 'RL-1', '13195efaa8de46f6 1', '{"at":"2026-12-31T05:20:28.601Z","source":"checks","event":{"type":"tool","tool":"$","target":"! cat red"}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (2, 'RL-1', '13195efaa8de46f6 2', '{"at":"2026-12-31T05:20:28.630Z","source":"checks","event":{"type":"output","text":"cat: red: No such file or directory\n","failed":false}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (3, 'RL-1', '3a289a46e0c1ef09 1', '{"at":"2026-12-31T05:20:28.977Z","source":"analyst","event":{"type":"text","text":"The analyst is done."}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (4, 'RL-1', '64dbc537d7114484 1', '{"at":"2026-12-31T05:20:30.327Z","source":"analyst","event":{"type":"text","text":"The analyst is done."}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (5, 'RL-1', 'aa8a134923edee38 1', '{"at":"2026-12-31T05:20:32.105Z","source":"architect","event":{"type":"text","text":"The architect is done."}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (6, 'RL-1', '155a7e2fdd07919a 1', '{"at":"2026-12-31T05:20:32.550Z","source":"developer","event":{"type":"text","text":"The developer is done."}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (7, 'RL-1', '7850b779e49d0d6f 1', '{"at":"2026-12-31T05:20:32.831Z","source":"proof","event":{"type":"notice","text":"a copy of the files"}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (8, 'RL-1', '7850b779e49d0d6f 2', '{"at":"2026-12-31T05:20:32.909Z","source":"proof","event":{"type":"notice","text":"the checks"}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (9, 'RL-1', '7850b779e49d0d6f 3', '{"at":"2026-12-31T05:20:32.930Z","source":"checks","event":{"type":"tool","tool":"$","target":"! cat red"}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (10, 'RL-1', '7850b779e49d0d6f 4', '{"at":"2026-12-31T05:20:32.958Z","source":"checks","event":{"type":"output","text":"cat: red: No such file or directory\n","failed":false}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (11, 'RL-1', '6fab50b89faac520 1', '{"at":"2026-12-31T05:20:33.239Z","source":"reviewer","event":{"type":"text","text":"The reviewer is done."}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (12, 'RL-1', 'ff56f3a86b55c967 1', '{"at":"2026-12-31T05:20:33.687Z","source":"tester","event":{"type":"text","text":"The tester is done."}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (13, 'RL-1', '027186d2d3939c0f 1', '{"at":"2026-12-31T05:20:34.077Z","source":"proof","event":{"type":"notice","text":"a copy of the files"}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (14, 'RL-1', '027186d2d3939c0f 2', '{"at":"2026-12-31T05:20:34.156Z","source":"proof","event":{"type":"notice","text":"the checks"}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (15, 'RL-1', '027186d2d3939c0f 3', '{"at":"2026-12-31T05:20:34.176Z","source":"checks","event":{"type":"tool","tool":"$","target":"! cat red"}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (16, 'RL-1', '027186d2d3939c0f 4', '{"at":"2026-12-31T05:20:34.203Z","source":"checks","event":{"type":"output","text":"cat: red: No such file or directory\n","failed":false}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (17, 'RL-2', '5a348d7d4412249e 1', '{"at":"2026-12-31T05:20:38.636Z","source":"developer","event":{"type":"text","text":"The developer is done."}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (18, 'RL-2', 'c25fab5bab3cfe44 1', '{"at":"2026-12-31T05:20:38.901Z","source":"proof","event":{"type":"notice","text":"a copy of the files"}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (19, 'RL-2', 'c25fab5bab3cfe44 2', '{"at":"2026-12-31T05:20:38.981Z","source":"proof","event":{"type":"notice","text":"the checks"}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (20, 'RL-2', 'c25fab5bab3cfe44 3', '{"at":"2026-12-31T05:20:38.999Z","source":"checks","event":{"type":"tool","tool":"$","target":"! cat red"}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (21, 'RL-2', 'c25fab5bab3cfe44 4', '{"at":"2026-12-31T05:20:39.025Z","source":"checks","event":{"type":"output","text":"cat: red: No such file or directory\n","failed":false}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (22, 'RL-2', '18e85988c0044587 1', '{"at":"2026-12-31T05:20:39.283Z","source":"reviewer","event":{"type":"text","text":"The reviewer is done."}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (23, 'RL-3', '27826651496e5ca2 1', '{"at":"2026-12-31T05:20:40.466Z","source":"analyst","event":{"type":"text","text":"The analyst is done."}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (24, 'RL-3', 'c916166087ae1c1d 1', '{"at":"2026-12-31T05:20:42.416Z","source":"architect","event":{"type":"text","text":"The architect is done."}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (25, 'RL-3', 'a75bf3bdab5209c6 1', '{"at":"2026-12-31T05:20:42.870Z","source":"developer","event":{"type":"text","text":"The developer is done."}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (26, 'RL-3', 'd6a9de84eb61d0d3 1', '{"at":"2026-12-31T05:20:43.150Z","source":"proof","event":{"type":"notice","text":"a copy of the files"}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (27, 'RL-3', 'd6a9de84eb61d0d3 2', '{"at":"2026-12-31T05:20:43.231Z","source":"proof","event":{"type":"notice","text":"the checks"}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (28, 'RL-3', 'd6a9de84eb61d0d3 3', '{"at":"2026-12-31T05:20:43.248Z","source":"checks","event":{"type":"tool","tool":"$","target":"! cat red"}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (29, 'RL-3', 'd6a9de84eb61d0d3 4', '{"at":"2026-12-31T05:20:43.275Z","source":"checks","event":{"type":"output","text":"expected 42\n","failed":true}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (30, 'RL-3', '9651c45ab6e62c0c 1', '{"at":"2026-12-31T05:20:43.522Z","source":"developer","event":{"type":"text","text":"The developer is done."}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (31, 'RL-3', 'df667744cd96e498 1', '{"at":"2026-12-31T05:20:43.751Z","source":"proof","event":{"type":"notice","text":"a copy of the files"}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (32, 'RL-3', 'df667744cd96e498 2', '{"at":"2026-12-31T05:20:43.827Z","source":"proof","event":{"type":"notice","text":"the checks"}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (33, 'RL-3', 'df667744cd96e498 3', '{"at":"2026-12-31T05:20:43.855Z","source":"checks","event":{"type":"tool","tool":"$","target":"! cat red"}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (34, 'RL-3', 'df667744cd96e498 4', '{"at":"2026-12-31T05:20:43.881Z","source":"checks","event":{"type":"output","text":"expected 42\n","failed":true}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (35, 'RL-4', '02b47807bbef7ee0 1', '{"at":"2026-12-31T05:20:44.792Z","source":"analyst","event":{"type":"text","text":"The analyst is done."}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (36, 'RL-5', '4d2ced9b96f72fc8 1', '{"at":"2026-12-31T05:20:45.919Z","source":"analyst","event":{"type":"text","text":"The analyst is done."}}');
INSERT INTO public.logs OVERRIDING SYSTEM VALUE VALUES (37, 'RL-6', '3ae43f6fe7574f32 1', '{"at":"2026-12-31T05:20:47.831Z","source":"analyst","event":{"type":"text","text":"The analyst is done."}}');


--
-- Data for Name: marks; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: migrations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.migrations VALUES (1);
INSERT INTO public.migrations VALUES (2);


--
-- Data for Name: pictures; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: sync_workers; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: workers; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Name: events_position_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.events_position_seq', 54, true);


--
-- Name: items_position_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.items_position_seq', 6, true);


--
-- Name: logs_position_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.logs_position_seq', 37, true);


--
-- Name: bam bam_pkey; Type: CONSTRAINT; Schema: pgboss; Owner: -
--

ALTER TABLE ONLY pgboss.bam
    ADD CONSTRAINT bam_pkey PRIMARY KEY (id);


--
-- Name: instance instance_pkey; Type: CONSTRAINT; Schema: pgboss; Owner: -
--

ALTER TABLE ONLY pgboss.instance
    ADD CONSTRAINT instance_pkey PRIMARY KEY (id);


--
-- Name: job job_pkey; Type: CONSTRAINT; Schema: pgboss; Owner: -
--

ALTER TABLE ONLY pgboss.job
    ADD CONSTRAINT job_pkey PRIMARY KEY (name, id);


--
-- Name: job_common job_common_pkey; Type: CONSTRAINT; Schema: pgboss; Owner: -
--

ALTER TABLE ONLY pgboss.job_common
    ADD CONSTRAINT job_common_pkey PRIMARY KEY (name, id);


--
-- Name: job_dependency job_dependency_pkey; Type: CONSTRAINT; Schema: pgboss; Owner: -
--

ALTER TABLE ONLY pgboss.job_dependency
    ADD CONSTRAINT job_dependency_pkey PRIMARY KEY (child_name, child_id, parent_name, parent_id);


--
-- Name: queue queue_pkey; Type: CONSTRAINT; Schema: pgboss; Owner: -
--

ALTER TABLE ONLY pgboss.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (name);


--
-- Name: queue_stats queue_stats_pkey; Type: CONSTRAINT; Schema: pgboss; Owner: -
--

ALTER TABLE ONLY pgboss.queue_stats
    ADD CONSTRAINT queue_stats_pkey PRIMARY KEY (id, captured_on);


--
-- Name: queue_stats_20261231 queue_stats_20261231_pkey; Type: CONSTRAINT; Schema: pgboss; Owner: -
--

ALTER TABLE ONLY pgboss.queue_stats_20261231
    ADD CONSTRAINT queue_stats_20261231_pkey PRIMARY KEY (id, captured_on);


--
-- Name: queue_stats_20270101 queue_stats_20270101_pkey; Type: CONSTRAINT; Schema: pgboss; Owner: -
--

ALTER TABLE ONLY pgboss.queue_stats_20270101
    ADD CONSTRAINT queue_stats_20270101_pkey PRIMARY KEY (id, captured_on);


--
-- Name: schedule schedule_pkey; Type: CONSTRAINT; Schema: pgboss; Owner: -
--

ALTER TABLE ONLY pgboss.schedule
    ADD CONSTRAINT schedule_pkey PRIMARY KEY (name, key);


--
-- Name: subscription subscription_pkey; Type: CONSTRAINT; Schema: pgboss; Owner: -
--

ALTER TABLE ONLY pgboss.subscription
    ADD CONSTRAINT subscription_pkey PRIMARY KEY (event, name);


--
-- Name: version version_pkey; Type: CONSTRAINT; Schema: pgboss; Owner: -
--

ALTER TABLE ONLY pgboss.version
    ADD CONSTRAINT version_pkey PRIMARY KEY (version);


--
-- Name: warning warning_pkey; Type: CONSTRAINT; Schema: pgboss; Owner: -
--

ALTER TABLE ONLY pgboss.warning
    ADD CONSTRAINT warning_pkey PRIMARY KEY (id);


--
-- Name: bundles bundles_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.bundles
    ADD CONSTRAINT bundles_pkey PRIMARY KEY (item);


--
-- Name: deliveries deliveries_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (key);


--
-- Name: events events_item_key_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_item_key_key UNIQUE (item, key);


--
-- Name: events events_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY ("position");


--
-- Name: items items_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.items
    ADD CONSTRAINT items_pkey PRIMARY KEY (id);


--
-- Name: items items_position_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.items
    ADD CONSTRAINT items_position_key UNIQUE ("position");


--
-- Name: logs logs_item_key_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.logs
    ADD CONSTRAINT logs_item_key_key UNIQUE (item, key);


--
-- Name: logs logs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.logs
    ADD CONSTRAINT logs_pkey PRIMARY KEY ("position");


--
-- Name: marks marks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.marks
    ADD CONSTRAINT marks_pkey PRIMARY KEY (item, key);


--
-- Name: migrations migrations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (version);


--
-- Name: pictures pictures_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pictures
    ADD CONSTRAINT pictures_pkey PRIMARY KEY (item, sha256);


--
-- Name: sync_workers sync_workers_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sync_workers
    ADD CONSTRAINT sync_workers_pkey PRIMARY KEY (job);


--
-- Name: workers workers_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);


--
-- Name: job_common_i1; Type: INDEX; Schema: pgboss; Owner: -
--

CREATE UNIQUE INDEX job_common_i1 ON pgboss.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'created'::pgboss.job_state) AND (policy = 'short'::text));


--
-- Name: job_common_i10; Type: INDEX; Schema: pgboss; Owner: -
--

CREATE INDEX job_common_i10 ON pgboss.job_common USING btree (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE ((state < 'active'::pgboss.job_state) AND (NOT blocked) AND (policy = 'key_strict_fifo'::text));


--
-- Name: job_common_i11; Type: INDEX; Schema: pgboss; Owner: -
--

CREATE INDEX job_common_i11 ON pgboss.job_common USING btree (name, priority DESC, created_on, start_after) WHERE ((state < 'active'::pgboss.job_state) AND (NOT blocked));


--
-- Name: job_common_i12; Type: INDEX; Schema: pgboss; Owner: -
--

CREATE INDEX job_common_i12 ON pgboss.job_common USING btree (source_root_id) WHERE (source_root_id IS NOT NULL);


--
-- Name: job_common_i13; Type: INDEX; Schema: pgboss; Owner: -
--

CREATE UNIQUE INDEX job_common_i13 ON pgboss.job_common USING btree (name, singleton_key) WHERE ((state = 'created'::pgboss.job_state) AND upsert_by_key);


--
-- Name: job_common_i14; Type: INDEX; Schema: pgboss; Owner: -
--

CREATE INDEX job_common_i14 ON pgboss.job_common USING btree (name, state, blocked, start_after) WHERE (state = ANY (ARRAY['created'::pgboss.job_state, 'retry'::pgboss.job_state, 'active'::pgboss.job_state, 'failed'::pgboss.job_state]));


--
-- Name: job_common_i15; Type: INDEX; Schema: pgboss; Owner: -
--

CREATE INDEX job_common_i15 ON pgboss.job_common USING btree (name, created_on);


--
-- Name: job_common_i16; Type: INDEX; Schema: pgboss; Owner: -
--

CREATE INDEX job_common_i16 ON pgboss.job_common USING btree (name, completed_on) WHERE (completed_on IS NOT NULL);


--
-- Name: job_common_i17; Type: INDEX; Schema: pgboss; Owner: -
--

CREATE INDEX job_common_i17 ON pgboss.job_common USING btree (name, singleton_key, created_on) WHERE ((state < 'active'::pgboss.job_state) AND (singleton_key IS NOT NULL));


--
-- Name: job_common_i2; Type: INDEX; Schema: pgboss; Owner: -
--

CREATE UNIQUE INDEX job_common_i2 ON pgboss.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'active'::pgboss.job_state) AND (policy = 'singleton'::text));


--
-- Name: job_common_i3; Type: INDEX; Schema: pgboss; Owner: -
--

CREATE UNIQUE INDEX job_common_i3 ON pgboss.job_common USING btree (name, state, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::pgboss.job_state) AND (policy = 'stately'::text));


--
-- Name: job_common_i4; Type: INDEX; Schema: pgboss; Owner: -
--

CREATE UNIQUE INDEX job_common_i4 ON pgboss.job_common USING btree (name, singleton_on, COALESCE(singleton_key, ''::text)) WHERE ((state <> 'cancelled'::pgboss.job_state) AND (singleton_on IS NOT NULL));


--
-- Name: job_common_i6; Type: INDEX; Schema: pgboss; Owner: -
--

CREATE UNIQUE INDEX job_common_i6 ON pgboss.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::pgboss.job_state) AND (policy = 'exclusive'::text));


--
-- Name: job_common_i7; Type: INDEX; Schema: pgboss; Owner: -
--

CREATE INDEX job_common_i7 ON pgboss.job_common USING btree (name, group_id) WHERE ((state = 'active'::pgboss.job_state) AND (group_id IS NOT NULL));


--
-- Name: job_common_i8; Type: INDEX; Schema: pgboss; Owner: -
--

CREATE UNIQUE INDEX job_common_i8 ON pgboss.job_common USING btree (name, singleton_key) WHERE ((state = ANY (ARRAY['active'::pgboss.job_state, 'retry'::pgboss.job_state, 'failed'::pgboss.job_state])) AND (policy = 'key_strict_fifo'::text));


--
-- Name: job_common_i9; Type: INDEX; Schema: pgboss; Owner: -
--

CREATE INDEX job_common_i9 ON pgboss.job_common USING btree (name, id) WHERE (blocking AND (state = 'completed'::pgboss.job_state));


--
-- Name: job_dep_parent_idx; Type: INDEX; Schema: pgboss; Owner: -
--

CREATE INDEX job_dep_parent_idx ON pgboss.job_dependency USING btree (parent_name, parent_id);


--
-- Name: queue_stats_i1; Type: INDEX; Schema: pgboss; Owner: -
--

CREATE INDEX queue_stats_i1 ON ONLY pgboss.queue_stats USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);


--
-- Name: queue_stats_20261231_name_captured_on_deferred_count_queued_idx; Type: INDEX; Schema: pgboss; Owner: -
--

CREATE INDEX queue_stats_20261231_name_captured_on_deferred_count_queued_idx ON pgboss.queue_stats_20261231 USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);


--
-- Name: queue_stats_20270101_name_captured_on_deferred_count_queued_idx; Type: INDEX; Schema: pgboss; Owner: -
--

CREATE INDEX queue_stats_20270101_name_captured_on_deferred_count_queued_idx ON pgboss.queue_stats_20270101 USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);


--
-- Name: warning_i1; Type: INDEX; Schema: pgboss; Owner: -
--

CREATE INDEX warning_i1 ON pgboss.warning USING btree (created_on DESC);


--
-- Name: deliveries_at_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX deliveries_at_idx ON public.deliveries USING btree (at);


--
-- Name: events_item_position_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX events_item_position_idx ON public.events USING btree (item, "position");


--
-- Name: items_lower_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX items_lower_idx ON public.items USING btree (lower(id));


--
-- Name: items_position_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX items_position_idx ON public.items USING btree ("position") WHERE (NOT closed);


--
-- Name: logs_item_position_idx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX logs_item_position_idx ON public.logs USING btree (item, "position");


--
-- Name: job_common_pkey; Type: INDEX ATTACH; Schema: pgboss; Owner: -
--

ALTER INDEX pgboss.job_pkey ATTACH PARTITION pgboss.job_common_pkey;


--
-- Name: queue_stats_20261231_name_captured_on_deferred_count_queued_idx; Type: INDEX ATTACH; Schema: pgboss; Owner: -
--

ALTER INDEX pgboss.queue_stats_i1 ATTACH PARTITION pgboss.queue_stats_20261231_name_captured_on_deferred_count_queued_idx;


--
-- Name: queue_stats_20261231_pkey; Type: INDEX ATTACH; Schema: pgboss; Owner: -
--

ALTER INDEX pgboss.queue_stats_pkey ATTACH PARTITION pgboss.queue_stats_20261231_pkey;


--
-- Name: queue_stats_20270101_name_captured_on_deferred_count_queued_idx; Type: INDEX ATTACH; Schema: pgboss; Owner: -
--

ALTER INDEX pgboss.queue_stats_i1 ATTACH PARTITION pgboss.queue_stats_20270101_name_captured_on_deferred_count_queued_idx;


--
-- Name: queue_stats_20270101_pkey; Type: INDEX ATTACH; Schema: pgboss; Owner: -
--

ALTER INDEX pgboss.queue_stats_pkey ATTACH PARTITION pgboss.queue_stats_20270101_pkey;


--
-- Name: job_common dlq_fkey; Type: FK CONSTRAINT; Schema: pgboss; Owner: -
--

ALTER TABLE ONLY pgboss.job_common
    ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES pgboss.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;


--
-- Name: job_common q_fkey; Type: FK CONSTRAINT; Schema: pgboss; Owner: -
--

ALTER TABLE ONLY pgboss.job_common
    ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES pgboss.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;


--
-- Name: queue queue_dead_letter_fkey; Type: FK CONSTRAINT; Schema: pgboss; Owner: -
--

ALTER TABLE ONLY pgboss.queue
    ADD CONSTRAINT queue_dead_letter_fkey FOREIGN KEY (dead_letter) REFERENCES pgboss.queue(name);


--
-- Name: schedule schedule_name_fkey; Type: FK CONSTRAINT; Schema: pgboss; Owner: -
--

ALTER TABLE ONLY pgboss.schedule
    ADD CONSTRAINT schedule_name_fkey FOREIGN KEY (name) REFERENCES pgboss.queue(name) ON DELETE CASCADE;


--
-- Name: subscription subscription_name_fkey; Type: FK CONSTRAINT; Schema: pgboss; Owner: -
--

ALTER TABLE ONLY pgboss.subscription
    ADD CONSTRAINT subscription_name_fkey FOREIGN KEY (name) REFERENCES pgboss.queue(name) ON DELETE CASCADE;


--
-- Name: bundles bundles_item_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.bundles
    ADD CONSTRAINT bundles_item_fkey FOREIGN KEY (item) REFERENCES public.items(id);


--
-- Name: events events_item_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_item_fkey FOREIGN KEY (item) REFERENCES public.items(id);


--
-- Name: logs logs_item_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.logs
    ADD CONSTRAINT logs_item_fkey FOREIGN KEY (item) REFERENCES public.items(id);


--
-- Name: marks marks_item_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.marks
    ADD CONSTRAINT marks_item_fkey FOREIGN KEY (item) REFERENCES public.items(id);


--
-- Name: pictures pictures_item_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pictures
    ADD CONSTRAINT pictures_item_fkey FOREIGN KEY (item) REFERENCES public.items(id);


--
-- PostgreSQL database dump complete
--


