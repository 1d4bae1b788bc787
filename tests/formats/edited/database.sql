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

CREATE SCHEMA rerail;


CREATE SCHEMA rerail_data;


CREATE SCHEMA rerail_functions;


CREATE SCHEMA shop;


CREATE FUNCTION rerail.has_room(wanted jsonb) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
declare
    pool text;
    size integer;
begin
    for pool, size in select * from jsonb_each_text(wanted) order by 1 loop
        perform pg_advisory_xact_lock(hashtext('rerail pool'), hashtext(pool));
        if size <= (select count(*) from rerail.steps where in_doubt and pools ? pool) then
            return false;
        end if;
    end loop;
    return true;
end $$;


CREATE FUNCTION rerail.is_reserved(wanted text[], lineage bigint[]) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
begin
    perform pg_advisory_xact_lock_shared(hashtext('rerail'), hashtext('reservations'));
    return exists (
        select from rerail.reservations
        where granted and execution_id <> all(lineage) and holds && wanted
    );
end $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE rerail.steps (
    id bigint NOT NULL,
    execution_id bigint NOT NULL,
    root_id bigint NOT NULL,
    key text NOT NULL,
    "position" integer NOT NULL,
    dependants text[] NOT NULL,
    waiting_for integer NOT NULL,
    has_sequel boolean DEFAULT false NOT NULL,
    work jsonb NOT NULL,
    project text NOT NULL,
    stage text,
    task text,
    version_id bigint NOT NULL,
    settings jsonb NOT NULL,
    params jsonb NOT NULL,
    queue text GENERATED ALWAYS AS (
CASE (work ->> 'kind'::text)
    WHEN 'child'::text THEN ''::text
    ELSE COALESCE((settings ->> 'queue'::text), 'default'::text)
END) STORED NOT NULL,
    pools jsonb,
    placement jsonb,
    touches text[] NOT NULL,
    optional boolean NOT NULL,
    compensate boolean NOT NULL,
    triggers jsonb,
    hook_key uuid NOT NULL,
    status text NOT NULL,
    passed_on boolean DEFAULT false NOT NULL,
    in_doubt boolean DEFAULT false NOT NULL,
    attempt integer DEFAULT 0 NOT NULL,
    interruptions integer DEFAULT 0 NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    stop text,
    child_id bigint,
    effect text,
    not_before timestamp with time zone,
    published_at timestamp with time zone,
    lease_until timestamp with time zone,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    result jsonb,
    error text,
    CONSTRAINT ended_has_finished CHECK (((status = ANY (ARRAY['pending'::text, 'ready'::text, 'running'::text])) = (finished_at IS NULL))),
    CONSTRAINT ended_is_certain CHECK (((finished_at IS NULL) OR (NOT in_doubt))),
    CONSTRAINT known_status CHECK ((status = ANY (ARRAY['pending'::text, 'ready'::text, 'running'::text, 'succeeded'::text, 'failed'::text, 'skipped'::text, 'cancelled'::text, 'rolled_back'::text]))),
    CONSTRAINT running_has_lease CHECK (((status = 'running'::text) = (lease_until IS NOT NULL))),
    CONSTRAINT steps_effect_check CHECK ((effect = ANY (ARRAY['standing'::text, 'undone'::text])))
);


CREATE FUNCTION rerail.retry_time(step rerail.steps) RETURNS timestamp with time zone
    LANGUAGE sql
    RETURN (clock_timestamp() + make_interval(secs => (COALESCE((((step).settings ->> 'retry_delay'::text))::double precision, (1)::double precision) * ((2)::double precision ^ (LEAST((step).failures, 6))::double precision))));


CREATE FUNCTION rerail_data.moves(read_id bigint, read_at bigint) RETURNS TABLE(input text, is_undone boolean)
    LANGUAGE sql STABLE
    AS $$
    select dataset.name, load.undone_tick is not null
    from rerail_data.datasets dataset
    join rerail_data.loads load on load.dataset_id = dataset.id and load.changed and (
        load.id > read_at and load.undone_tick is null
        or load.id <= read_at and load.undone_tick > read_at
    )
    where dataset.id = read_id and dataset.position > read_at
$$;


CREATE TABLE rerail_data.datasets (
    id bigint NOT NULL,
    name text NOT NULL,
    kind text NOT NULL,
    scope text NOT NULL,
    "position" bigint DEFAULT 0 NOT NULL,
    built boolean DEFAULT false NOT NULL,
    published boolean DEFAULT false NOT NULL,
    heap bigint,
    layout jsonb DEFAULT '{}'::jsonb NOT NULL,
    rows bigint DEFAULT 0 NOT NULL,
    undo bigint,
    made_from jsonb DEFAULT '{}'::jsonb NOT NULL,
    grants text[] DEFAULT '{}'::text[] NOT NULL,
    expiry jsonb,
    keep_runs integer DEFAULT 0 NOT NULL,
    keep_for double precision DEFAULT 0 NOT NULL,
    keep_size bigint,
    pruned_to bigint DEFAULT 0 NOT NULL,
    locked_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    CONSTRAINT datasets_kind_check CHECK ((kind = ANY (ARRAY['table'::text, 'virtual'::text, 'file'::text])))
)
WITH (fillfactor='70');


CREATE FUNCTION rerail_data.own_view(dataset rerail_data.datasets) RETURNS oid
    LANGUAGE plpgsql
    AS $$
begin
    return (
        select rule.ev_class from pg_rewrite rule
        join pg_depend on classid = 'pg_rewrite'::regclass and objid = rule.oid
        where dataset.published and rule.ev_class = to_regclass(
            '"' || replace(coalesce(nullif(dataset.scope, ''), dataset.name), '.', '"."') || '"'
        ) and refobjid = to_regclass('rerail_data.heap_' || dataset.heap)
        limit 1
    );
end $$;


CREATE TABLE rerail_data.loads (
    id bigint NOT NULL,
    dataset_id bigint NOT NULL,
    step_id bigint NOT NULL,
    stage text NOT NULL,
    write text NOT NULL,
    rebuild boolean NOT NULL,
    is_whole boolean NOT NULL,
    counts jsonb NOT NULL,
    changed boolean NOT NULL,
    layout_before jsonb,
    undo bigint,
    undo_bytes bigint NOT NULL,
    file jsonb,
    tainted_by text,
    undone_tick bigint
);


CREATE FUNCTION rerail_data.replaced_at(load rerail_data.loads) RETURNS bigint
    LANGUAGE sql STABLE
    AS $$
    select min(id) from rerail_data.loads later
    where later.dataset_id = load.dataset_id and later.id > load.id and later.undone_tick is null
      and (is_whole or stage = load.stage and (tainted_by is null or write = 'overwrite'))
$$;


CREATE FUNCTION rerail_data.undo_horizon(dataset rerail_data.datasets, as_of timestamp with time zone, active_roots bigint[]) RETURNS bigint
    LANGUAGE plpgsql STABLE
    AS $$
declare
    size_limit bigint := coalesce(dataset.keep_size, greatest(
        100 * 1024 * 1024,
        2 * pg_total_relation_size(to_regclass('rerail_data.heap_' || dataset.heap))
    ));
begin
    return coalesce((
        select max(id) from (
            select load.id, run.ended_at,
                   row_number() over newest_first as rank,
                   sum(load.undo_bytes) over newest_first as bytes,
                   bool_or(run.root_id = any(active_roots) or run.ended_at > as_of)
                       over (order by load.id) as is_protected
            from rerail_data.loads load join rerail_data.runs run using (step_id)
            where load.dataset_id = dataset.id and load.id > dataset.pruned_to
              and load.changed and load.undone_tick is null
            window newest_first as (order by load.id desc)
        ) kept
        where rank > dataset.keep_runs and not is_protected
          and (extract(epoch from as_of - ended_at) >= dataset.keep_for or bytes > size_limit)
    ), dataset.pruned_to);
end $$;


CREATE FUNCTION rerail_functions.param(name text) RETURNS text
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN ((NULLIF(current_setting('rerail.params'::text, true), ''::text))::jsonb ->> name);


CREATE TABLE rerail.databases (
    name text NOT NULL,
    owner text NOT NULL,
    is_ready boolean DEFAULT false NOT NULL,
    dropped_at timestamp with time zone
);


CREATE VIEW rerail.due_triggers AS
 SELECT step.id AS step_id,
    step.execution_id,
    event.event,
    (step.triggers -> event.event) AS processes
   FROM rerail.steps step,
    LATERAL jsonb_object_keys(step.triggers) event(event)
  WHERE ((step.triggers IS NOT NULL) AND
        CASE event.event
            WHEN 'started'::text THEN (step.attempt > 0)
            WHEN 'succeeded'::text THEN (step.status = ANY (ARRAY['succeeded'::text, 'rolled_back'::text]))
            WHEN 'failed'::text THEN (step.status = 'failed'::text)
            ELSE NULL::boolean
        END);


CREATE TABLE rerail.executions (
    id bigint NOT NULL,
    action text NOT NULL,
    target text,
    request jsonb,
    idempotency_key text,
    params jsonb DEFAULT '{}'::jsonb NOT NULL,
    settings jsonb DEFAULT '{}'::jsonb NOT NULL,
    version_id bigint,
    placement jsonb,
    parent_id bigint,
    parent_step bigint,
    compensates bigint,
    origin bigint,
    ancestors bigint[] DEFAULT '{}'::bigint[] NOT NULL,
    lineage bigint[] GENERATED ALWAYS AS ((ancestors || id)) STORED NOT NULL,
    root_id bigint GENERATED ALWAYS AS (COALESCE(ancestors[1], id)) STORED NOT NULL,
    path bytea DEFAULT '\x'::bytea NOT NULL,
    causes text[] DEFAULT '{}'::text[] NOT NULL,
    is_covered boolean DEFAULT false NOT NULL,
    halts_on_failure boolean DEFAULT false NOT NULL,
    status text DEFAULT 'queued'::text NOT NULL,
    stop text,
    resumes integer DEFAULT 0 NOT NULL,
    rejection text,
    error text,
    notes text[] DEFAULT '{}'::text[] NOT NULL,
    undone text DEFAULT 'none'::text NOT NULL,
    passed_over boolean DEFAULT false NOT NULL,
    left_children boolean DEFAULT false NOT NULL,
    was_late boolean DEFAULT false NOT NULL,
    is_to_be_told boolean DEFAULT false NOT NULL,
    undoes bigint[] DEFAULT '{}'::bigint[] NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    CONSTRAINT child_has_step CHECK (((parent_id IS NULL) = (parent_step IS NULL))),
    CONSTRAINT ended_has_finished CHECK (((status = ANY (ARRAY['queued'::text, 'running'::text])) = (finished_at IS NULL))),
    CONSTRAINT known_status CHECK ((status = ANY (ARRAY['queued'::text, 'running'::text, 'succeeded'::text, 'failed'::text, 'cancelled'::text, 'rejected'::text]))),
    CONSTRAINT known_undone CHECK ((undone = ANY (ARRAY['none'::text, 'partial'::text, 'all'::text]))),
    CONSTRAINT rejected_says_why CHECK (((status <> 'rejected'::text) OR (rejection IS NOT NULL)))
);


ALTER TABLE rerail.executions ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME rerail.executions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE rerail.expiries (
    execution_id bigint NOT NULL,
    part text NOT NULL,
    strategy_id bigint NOT NULL,
    not_before timestamp with time zone,
    done_at timestamp with time zone,
    CONSTRAINT expiries_part_check CHECK ((part = ANY (ARRAY['extracted'::text, 'processed'::text, 'database'::text])))
);


CREATE TABLE rerail.incidents (
    target text NOT NULL,
    kind text NOT NULL
);


CREATE TABLE rerail.installation (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    is_only_one boolean DEFAULT true NOT NULL,
    CONSTRAINT installation_is_only_one_check CHECK (is_only_one)
);


CREATE TABLE rerail.logs (
    id bigint NOT NULL,
    step_id bigint NOT NULL,
    attempt integer NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    text text NOT NULL
);


ALTER TABLE rerail.logs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME rerail.logs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE rerail.migrations (
    number integer NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);


CREATE TABLE rerail.notices (
    id bigint NOT NULL,
    execution_id bigint NOT NULL,
    url text NOT NULL,
    title text NOT NULL,
    body text NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    not_before timestamp with time zone DEFAULT clock_timestamp(),
    error text
);


ALTER TABLE rerail.notices ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME rerail.notices_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE VIEW rerail.placed AS
 SELECT id,
    placement,
    finished_at
   FROM rerail.executions execution
  WHERE ((placement IS NOT NULL) AND (EXISTS ( SELECT
           FROM rerail.steps
          WHERE ((steps.execution_id = execution.id) AND (steps.effect = 'standing'::text) AND ((steps.work ->> 'kind'::text) = 'stage'::text)))));


CREATE TABLE rerail.reservations (
    execution_id bigint NOT NULL,
    scope bigint NOT NULL,
    holds text[] NOT NULL,
    touches text[] NOT NULL,
    granted boolean DEFAULT false NOT NULL
);


CREATE TABLE rerail.schedules (
    name text NOT NULL,
    definition jsonb NOT NULL,
    counted_to timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    next_tick timestamp with time zone DEFAULT '-infinity'::timestamp with time zone,
    is_paused boolean DEFAULT false NOT NULL
);


CREATE TABLE rerail.services (
    id uuid NOT NULL,
    kind text NOT NULL,
    host text NOT NULL,
    pid integer NOT NULL,
    redis text NOT NULL,
    queues text[] NOT NULL,
    slots integer NOT NULL,
    started_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    seen_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);


ALTER TABLE rerail.steps ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME rerail.steps_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE rerail.strategies (
    id bigint NOT NULL,
    name text NOT NULL,
    fixed jsonb NOT NULL,
    known_as jsonb DEFAULT '{}'::jsonb NOT NULL,
    deleted_at timestamp with time zone
);


ALTER TABLE rerail.strategies ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME rerail.strategies_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE rerail.ticks (
    name text NOT NULL,
    at timestamp with time zone NOT NULL,
    outcome text NOT NULL,
    params jsonb,
    execution_id bigint,
    CONSTRAINT ticks_outcome_check CHECK ((outcome = ANY (ARRAY['waiting'::text, 'started'::text, 'skipped'::text, 'missed'::text, 'paused'::text])))
);


CREATE TABLE rerail.versions (
    id bigint NOT NULL,
    catalog text NOT NULL,
    files jsonb NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);


ALTER TABLE rerail.versions ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME rerail.versions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


ALTER TABLE rerail_data.datasets ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME rerail_data.datasets_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE rerail_data.expired_rows (
    dataset_id bigint NOT NULL,
    digest bytea NOT NULL
);


CREATE TABLE rerail_data.expiries (
    step_id bigint NOT NULL,
    dataset_id bigint NOT NULL,
    tick bigint NOT NULL,
    expiry jsonb NOT NULL
);


CREATE TABLE rerail_data.files (
    load_id bigint NOT NULL,
    dataset_id bigint NOT NULL,
    path text NOT NULL,
    size bigint NOT NULL,
    sha256 text NOT NULL,
    modified text NOT NULL,
    rows bigint NOT NULL,
    pattern text NOT NULL,
    options text NOT NULL
);


CREATE TABLE rerail_data.guests (
    execution_id bigint NOT NULL
);


CREATE TABLE rerail_data.heap_1 (
    id bigint,
    n bigint,
    _rerail_load bigint DEFAULT 1 NOT NULL
);


CREATE TABLE rerail_data.heap_10 (
    qty bigint,
    _rerail_load bigint DEFAULT 10 NOT NULL
);


CREATE TABLE rerail_data.heap_14 (
    count bigint,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_16 (
    qty bigint,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_17 (
    id bigint,
    n bigint,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_2 (
    n integer,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_20 (
    id bigint,
    n bigint,
    _rerail_load bigint DEFAULT 20 NOT NULL
);


CREATE TABLE rerail_data.heap_23 (
    id bigint,
    n bigint,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_25 (
    sum numeric,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_28 (
    n bigint,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_3 (
    n integer,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_30 (
    "?column?" integer,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_5 (
    id bigint,
    n bigint,
    _rerail_load bigint DEFAULT 5 NOT NULL
);


CREATE TABLE rerail_data.heap_8 (
    id bigint,
    n bigint,
    _rerail_load bigint DEFAULT 8 NOT NULL
);


CREATE TABLE rerail_data.migrations (
    number integer NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);


CREATE TABLE rerail_data.owner (
    installation text NOT NULL,
    is_only_one boolean DEFAULT true NOT NULL,
    CONSTRAINT owner_is_only_one_check CHECK (is_only_one)
);


CREATE TABLE rerail_data.reads (
    step_id bigint NOT NULL,
    dataset_id bigint NOT NULL,
    "position" bigint NOT NULL
);


CREATE TABLE rerail_data.recreated_views (
    name text NOT NULL,
    view_id oid,
    original text,
    became text
);


CREATE TABLE rerail_data.retired_heaps (
    id bigint NOT NULL,
    dataset_id bigint NOT NULL,
    layout jsonb NOT NULL,
    rows bigint NOT NULL,
    undoes bigint,
    in_view boolean NOT NULL,
    retired_by xid8 DEFAULT pg_current_xact_id() NOT NULL
);


CREATE TABLE rerail_data.runs (
    step_id bigint NOT NULL,
    fence integer NOT NULL,
    execution_id bigint NOT NULL,
    root_id bigint NOT NULL,
    stage text,
    task text,
    tick bigint,
    ended_at timestamp with time zone,
    changed boolean DEFAULT false NOT NULL,
    fingerprint text,
    state jsonb DEFAULT '{}'::jsonb NOT NULL,
    result jsonb,
    undone_by bigint,
    tainted_by text,
    CONSTRAINT changed_has_committed CHECK (((result IS NOT NULL) OR (NOT changed)))
);


CREATE TABLE rerail_data.schemas (
    name text NOT NULL
);


CREATE VIEW rerail_data.tainted_loads AS
 SELECT dataset_id,
    step_id,
    tainted_by
   FROM rerail_data.loads load
  WHERE ((tainted_by IS NOT NULL) AND (undone_tick IS NULL) AND changed AND (rerail_data.replaced_at(load.*) IS NULL));


CREATE SEQUENCE rerail_data.ticks
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


CREATE TABLE rerail_data.undo_12 (
    n integer,
    _rerail_load bigint,
    _rerail_removed_by bigint
);


CREATE TABLE rerail_data.undo_38 (
    id bigint,
    n bigint,
    _rerail_load bigint,
    _rerail_removed_by bigint
);


CREATE TABLE rerail_data.undo_45 (
    qty bigint,
    _rerail_load bigint,
    _rerail_removed_by bigint
);


CREATE TABLE rerail_data.undo_52 (
    id bigint,
    n bigint,
    _rerail_load bigint,
    _rerail_removed_by bigint
);


CREATE TABLE rerail_data.undo_57 (
    sum numeric,
    _rerail_load bigint,
    _rerail_removed_by bigint
);


CREATE TABLE rerail_data.undo_64 (
    "?column?" integer,
    _rerail_load bigint,
    _rerail_removed_by bigint
);


CREATE TABLE rerail_data.undo_70 (
    n bigint,
    _rerail_load bigint,
    _rerail_removed_by bigint
);


CREATE VIEW shop.alerts AS
 SELECT n
   FROM ( SELECT heap_2.n
           FROM rerail_data.heap_2) rows;


CREATE VIEW shop.audit AS
 SELECT id,
    n
   FROM ( SELECT heap_23.id,
            heap_23.n
           FROM rerail_data.heap_23) rows;


CREATE VIEW shop.batches AS
 SELECT count
   FROM ( SELECT heap_14.count
           FROM rerail_data.heap_14) rows;


CREATE VIEW shop.copy AS
 SELECT id,
    n
   FROM ( SELECT heap_17.id,
            heap_17.n
           FROM rerail_data.heap_17) rows;


CREATE VIEW shop.events AS
 SELECT id,
    n
   FROM ( SELECT heap_1.id,
            heap_1.n
           FROM rerail_data.heap_1) rows;


CREATE VIEW shop.flags AS
 SELECT n
   FROM ( SELECT heap_3.n
           FROM rerail_data.heap_3) rows;


CREATE VIEW shop.gate AS
 SELECT "?column?"
   FROM ( SELECT heap_30."?column?"
           FROM rerail_data.heap_30) rows;


CREATE VIEW shop.last AS
 SELECT id,
    n
   FROM ( SELECT heap_20.id,
            heap_20.n
           FROM rerail_data.heap_20) rows;


CREATE VIEW shop.levels AS
 SELECT qty
   FROM ( SELECT heap_16.qty
           FROM rerail_data.heap_16) rows;


CREATE VIEW shop.marks AS
 SELECT n
   FROM ( SELECT heap_28.n
           FROM rerail_data.heap_28) rows;


CREATE VIEW shop.orders AS
 SELECT id,
    n
   FROM ( SELECT heap_5.id,
            heap_5.n
           FROM rerail_data.heap_5) rows;


CREATE VIEW shop.rates AS
 SELECT id,
    n
   FROM ( SELECT heap_8.id,
            heap_8.n
           FROM rerail_data.heap_8) rows;


CREATE VIEW shop.stock AS
 SELECT qty
   FROM ( SELECT heap_10.qty
           FROM rerail_data.heap_10) rows;


CREATE VIEW shop.total AS
 SELECT sum
   FROM ( SELECT heap_25.sum
           FROM rerail_data.heap_25) rows;


INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (1, 'run', 'shop.daily', '{"action": "run", "params": {"open": "1"}, "target": "daily", "requester": "recorder"}', NULL, '{"open": "1"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 10:45:02.804216+00', '2027-01-02 10:45:02.85091+00', '2027-01-02 10:45:03.410508+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (2, 'run', 'shop.mirror', '{"action": "run", "target": "mirror", "requester": "recorder"}', NULL, '{}', '{}', 1, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 2, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 10:45:03.438772+00', '2027-01-02 10:45:03.469669+00', '1927-01-26 10:45:03.930151+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (3, 'cleanup', NULL, '{"action": "cleanup", "requester": "root"}', NULL, '{}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 10:45:03.956952+00', '2027-01-02 10:45:03.9895+00', '2027-01-02 10:45:04.04716+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (4, 'run', 'shop.daily', '{"action": "run", "params": {"open": "1"}, "target": "daily", "requester": "recorder"}', NULL, '{"open": "1"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 10:45:04.06374+00', '2027-01-02 10:45:04.083606+00', '2027-01-02 10:45:04.387286+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (5, 'run', 'shop.mirror', '{"action": "run", "target": "mirror", "requester": "recorder"}', NULL, '{}', '{}', 1, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 5, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 10:45:04.390424+00', '2027-01-02 10:45:04.424146+00', '2027-01-02 10:45:04.672066+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (6, 'rebuild', 'shop.marks', '{"action": "rebuild", "target": "marks", "requester": "root"}', NULL, '{}', '{}', 2, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 10:45:04.734395+00', '2027-01-02 10:45:04.743131+00', '2027-01-02 10:45:04.861406+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (7, 'run', 'shop.daily', '{"action": "run", "params": {"open": "0"}, "target": "daily", "requester": "recorder"}', NULL, '{"open": "0"}', '{}', 2, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'failed', NULL, 0, NULL, 'shop.gate: shop/rerail.yaml:16: division by zero', '{}', 'none', false, false, false, false, '{}', '2027-01-02 10:45:04.873627+00', '2027-01-02 10:45:04.884131+00', '2027-01-02 10:45:05.11961+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (8, 'run', 'shop.mirror', '{"action": "run", "target": "mirror", "requester": "recorder"}', NULL, '{}', '{}', 2, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 8, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 10:45:05.125169+00', '2027-01-02 10:45:05.138363+00', '2027-01-02 10:45:05.283583+00');


INSERT INTO rerail.expiries VALUES (2, 'processed', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (2, 'extracted', 1, NULL, '2027-01-02 10:45:04.022951+00');
INSERT INTO rerail.expiries VALUES (5, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (5, 'processed', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (8, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (8, 'processed', 1, NULL, NULL);


INSERT INTO rerail.installation VALUES ('6e0d5973-639d-4ddb-8615-fdddf4276298', true);


INSERT INTO rerail.migrations VALUES (1, '2027-01-02 10:45:02.502512+00');


INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (3, 1, 1, 'shop.low', 2, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.low', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts,shop.flags}', false, true, NULL, 'dc39b17c-4955-42e0-b673-6b1ba98d10b3', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:02.857442+00', NULL, '2027-01-02 10:45:02.881374+00', '2027-01-02 10:45:03.284343+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (9, 1, 1, 'shop.copy', 8, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.copy', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.copy,shop.events}', false, true, NULL, '99a45e4c-2588-4fab-bd09-7b7345d81c13', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:03.155262+00', NULL, '2027-01-02 10:45:03.253285+00', '2027-01-02 10:45:03.301317+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "copy", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (14, 1, 1, 'shop.gate', 13, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.gate', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.gate,shop.audit}', false, true, NULL, '3f6086be-da2d-4912-8964-a11a40dff71a', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:03.344838+00', NULL, '2027-01-02 10:45:03.351815+00', '2027-01-02 10:45:03.381062+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "gate", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (1, 1, 1, 'shop.events', 0, '{shop.batches,shop.copy,shop.last,shop.swept}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.events', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.events}', false, true, NULL, 'b30188e9-24c7-4464-b974-dc474073a516', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:02.857251+00', NULL, '2027-01-02 10:45:02.871188+00', '2027-01-02 10:45:03.152529+00', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 13, "sha256": "b8a65cf1ce31d2ee5c5f3a1ef60123a26b55cc6668718fb39de94820a880e01c", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798886702795694913:1798886702795694913"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "events", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (4, 1, 1, 'shop.orders', 3, '{shop.audit,shop.total}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, '8b8393ff-32ad-4864-abd9-792cc4f9671a', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:02.857454+00', NULL, '2027-01-02 10:45:02.916077+00', '2027-01-02 10:45:03.165033+00', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 13, "sha256": "b8a65cf1ce31d2ee5c5f3a1ef60123a26b55cc6668718fb39de94820a880e01c", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798886702795694913:1798886702795694913"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (7, 1, 1, 'shop.audit', 6, '{shop.gate}', 0, true, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.audit', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.audit,shop.orders}', false, true, NULL, '6ffc3c5c-d901-46ef-83d9-5eb05d5c1134', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:03.170073+00', NULL, '2027-01-02 10:45:03.302138+00', '2027-01-02 10:45:03.344741+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "audit", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (13, 1, 1, 'shop.total', 12, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.total', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.total,shop.orders}', false, true, NULL, '98d86df4-3361-44b5-beb7-34f84c51a683', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:03.24617+00', NULL, '2027-01-02 10:45:03.325491+00', '2027-01-02 10:45:03.362011+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "total", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (21, 4, 4, 'shop.events', 0, '{shop.batches,shop.copy,shop.last,shop.swept}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.events', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.events}', false, true, NULL, '180eb9a3-178e-4c60-8beb-ca2b7c1a3cf1', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.099008+00', NULL, '2027-01-02 10:45:04.104085+00', '2027-01-02 10:45:04.181587+00', '{"files": [{"path": "in/1.csv", "rows": 1, "size": 9, "sha256": "294cfea3e41a99e6972304279b112b7cd6f36ef01f75354ce358a6c3f0fcd1d0", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798886704062822433:1798886704062822433"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "events", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (32, 4, 4, 'shop.swept', 11, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.swept', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.marks,shop.events}', false, true, NULL, 'd2b341bc-7df5-4686-b85c-85fbff5fd81a', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.189285+00', NULL, '2027-01-02 10:45:04.285557+00', '2027-01-02 10:45:04.304738+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (2, 1, 1, 'shop.high', 1, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.high', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts,shop.flags,shop.marks}', false, true, NULL, '3ebda3eb-39ad-40de-8a02-7f0301f8e9a1', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:02.857424+00', NULL, '2027-01-02 10:45:02.873938+00', '2027-01-02 10:45:03.184215+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (35, 5, 5, 'destination 0', 0, '{shop.events,shop.rated}', 0, false, '{"kind": "provision", "areas": ["extracted", "processed"], "outside": ["shop.rates"]}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 5, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{shop.rates}', false, true, NULL, '680a91a2-810f-477c-921a-f968b751f97c', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.424331+00', NULL, '2027-01-02 10:45:04.426388+00', '2027-01-02 10:45:04.530952+00', '{"files": [], "notes": [], "result": null, "outputs": []}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (43, 7, 7, 'shop.orders', 2, '{shop.audit,shop.total}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.orders', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, '949ae9fa-939a-4b2a-bc36-3066f4f46567', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.889689+00', NULL, '2027-01-02 10:45:04.895484+00', '2027-01-02 10:45:05.009789+00', '{"files": [{"path": "in/2.csv", "rows": 1, "size": 9, "sha256": "4423205f43a82bda79a455b04a21fd45677e9bd52e062466c955c23a58040339", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798886704871647583:1798886704871647583"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (5, 1, 1, 'shop.rates', 4, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.rates', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.rates}', false, true, NULL, 'c76a4370-5d33-4a07-be48-37d31889b745', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:02.857466+00', NULL, '2027-01-02 10:45:03.156511+00', '2027-01-02 10:45:03.235117+00', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 13, "sha256": "b8a65cf1ce31d2ee5c5f3a1ef60123a26b55cc6668718fb39de94820a880e01c", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798886702795694913:1798886702795694913"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "rates", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (8, 1, 1, 'shop.batches', 7, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.batches', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.batches,shop.events}', false, true, NULL, 'e580a91c-752c-4cc3-90d9-389ef4b16fe9', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:03.155196+00', NULL, '2027-01-02 10:45:03.217144+00', '2027-01-02 10:45:03.298001+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "batches", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (11, 1, 1, 'shop.levels', 10, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.levels', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.levels,shop.stock}', false, true, NULL, 'e363704d-cac6-4c8b-a8a4-97b0fb89a690', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:03.248273+00', NULL, '2027-01-02 10:45:03.252592+00', '2027-01-02 10:45:03.316443+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "levels", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (12, 1, 1, 'shop.swept', 11, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.swept', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.marks,shop.events}', false, true, NULL, '89926cfc-f29a-4965-9d2c-378ca4e9b9d4', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:03.204045+00', NULL, '2027-01-02 10:45:03.317376+00', '2027-01-02 10:45:03.403504+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (15, 2, 2, 'destination 0', 0, '{shop.events,shop.rated}', 0, false, '{"kind": "provision", "areas": ["extracted", "processed"], "outside": ["shop.rates"]}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 2, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{shop.rates}', false, true, NULL, '427a0a91-9d1a-4d58-b491-ade9c22a17fc', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:03.469865+00', NULL, '2027-01-02 10:45:03.479008+00', '2027-01-02 10:45:03.694657+00', '{"files": [], "notes": [], "result": null, "outputs": []}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (16, 2, 2, 'shop.events', 1, '{shop.copy,shop.swept}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.events as raw.events", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.events', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 2, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{"raw.events at ${FAR}"}', false, true, NULL, 'a00e7e5a-538e-4e2f-8d01-dc6c7c3a5c87', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:03.699263+00', NULL, '2027-01-02 10:45:03.703962+00', '2027-01-02 10:45:03.771809+00', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 13, "sha256": "b8a65cf1ce31d2ee5c5f3a1ef60123a26b55cc6668718fb39de94820a880e01c", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798886702795694913:1798886702795694913"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": "shop.mirror", "write": "append", "location": {"table": "events", "schema": "raw", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (6, 1, 1, 'shop.stock', 5, '{shop.levels}', 0, true, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.stock', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.stock}', false, true, NULL, 'ce0df98f-4935-4824-ad72-9dbee4df9f26', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:02.858338+00', NULL, '2027-01-02 10:45:03.170151+00', '2027-01-02 10:45:03.248097+00', '{"files": [{"path": "stock.csv", "rows": 1, "size": 6, "sha256": "0cde068c6c3e900b2eec1bb4881dde6eeb5909fb229859a83db75a72d34025e7", "options": "44136fa3", "pattern": "6d71c213", "modified": "1798886702795810323:1798886702795810323"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "stock", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (10, 1, 1, 'shop.last', 9, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.last', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.last,shop.events}', false, true, NULL, '96480285-2a36-48a5-b438-c85a975e6202', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:03.155278+00', NULL, '2027-01-02 10:45:03.288533+00', '2027-01-02 10:45:03.331702+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "merge", "location": {"table": "last", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (24, 4, 4, 'shop.orders', 3, '{shop.audit,shop.total}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, '5b9e6b1e-71b1-4134-8f6b-fac7a5336886', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.099135+00', NULL, '2027-01-02 10:45:04.110746+00', '2027-01-02 10:45:04.216648+00', '{"files": [{"path": "in/1.csv", "rows": 1, "size": 9, "sha256": "294cfea3e41a99e6972304279b112b7cd6f36ef01f75354ce358a6c3f0fcd1d0", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798886704062822433:1798886704062822433"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 0}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (30, 4, 4, 'shop.last', 9, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.last', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.last,shop.events}', false, true, NULL, '672ac420-e064-40fc-8b78-26aa82395ad7', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.189271+00', NULL, '2027-01-02 10:45:04.271314+00', '2027-01-02 10:45:04.329013+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 0}, "track": null, "write": "merge", "location": {"table": "last", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (48, 7, 7, 'shop.copy', 7, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.copy', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.copy,shop.events}', false, true, NULL, 'cbad1d5b-b4f6-415f-b592-64094109b2be', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.980828+00', NULL, '2027-01-02 10:45:05.017809+00', '2027-01-02 10:45:05.051266+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "copy", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (46, 7, 7, 'shop.audit', 5, '{shop.gate}', 0, true, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.audit', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.audit,shop.orders}', false, true, NULL, '2b295f63-bd5c-4cb8-a8dd-32d83802486d', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:05.017074+00', NULL, '2027-01-02 10:45:05.046551+00', '2027-01-02 10:45:05.080771+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "audit", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (50, 7, 7, 'shop.levels', 9, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.levels', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.levels,shop.stock}', false, true, NULL, '3dccceb9-a399-4a23-a447-e72459e0d5ca', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:05.061978+00', NULL, '2027-01-02 10:45:05.068545+00', '2027-01-02 10:45:05.102031+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "levels", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (18, 2, 2, 'shop.copy', 3, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.copy as out.copy", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.copy', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 2, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{"out.copy at ${FAR}","raw.events at ${FAR}"}', false, true, NULL, '59a3efb0-0c58-4c76-af41-6deab9ef4279', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:03.786411+00', NULL, '2027-01-02 10:45:03.792078+00', '2027-01-02 10:45:03.828425+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": "shop.mirror", "write": "append", "location": {"table": "copy", "schema": "out", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (17, 2, 2, 'shop.rated', 2, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.rated as out.rated", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.rated', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 2, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{"out.rated at ${FAR}","raw.rates at ${FAR}",shop.rates}', false, true, NULL, 'ee78466c-619b-4003-9c67-3c8eea8bd7a7', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:03.699339+00', NULL, '2027-01-02 10:45:03.70577+00', '2027-01-02 10:45:03.863878+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "rated", "schema": "out", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (23, 4, 4, 'shop.low', 2, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.low', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts,shop.flags}', false, true, NULL, '997c5c41-4b07-4632-bb46-44d9b0cd46dc', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.09912+00', NULL, '2027-01-02 10:45:04.108074+00', '2027-01-02 10:45:04.167758+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (34, 4, 4, 'shop.gate', 13, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.gate', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.gate,shop.audit}', false, true, NULL, 'aea6e3ae-45ec-422b-80bb-0644d89c410c', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.339651+00', NULL, '2027-01-02 10:45:04.343509+00', '2027-01-02 10:45:04.371614+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "gate", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (19, 2, 2, 'shop.swept', 4, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.swept as out.swept", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.swept', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 2, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{"out.marks at ${FAR}","raw.events at ${FAR}"}', false, true, NULL, 'd075af97-3a49-46be-a189-93454fd36cc2', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:03.786505+00', NULL, '2027-01-02 10:45:03.792559+00', '2027-01-02 10:45:03.899224+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": "shop.mirror", "write": "append", "location": {"table": "marks", "schema": "out", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (20, 3, 3, '0', 0, '{}', 0, false, '{"due": {"extracted": [{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 2, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}]}, "kind": "expire"}', 'shop', NULL, 'expiry of shop.mirror', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{"raw.rates at ${FAR}","out.rated at ${FAR}","out.copy at ${FAR}","raw.events at ${FAR}","out.marks at ${FAR}",shop.rates}', false, true, NULL, 'c68220b6-1e3d-4b22-9b78-f3ca3c218418', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 10:45:03.98963+00', NULL, '2027-01-02 10:45:03.997543+00', '2027-01-02 10:45:04.037628+00', '{"files": [], "notes": ["Deleted the rows of 1 run from raw.events."], "result": null, "outputs": []}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (22, 4, 4, 'shop.high', 1, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.high', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts,shop.flags,shop.marks}', false, true, NULL, '491cc332-9058-4ec0-9898-70f88e08be46', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.099104+00', NULL, '2027-01-02 10:45:04.108477+00', '2027-01-02 10:45:04.267405+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (28, 4, 4, 'shop.batches', 7, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.batches', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.batches,shop.events}', false, true, NULL, '6338ed8a-386e-4399-8054-f79c7aaf2800', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.189182+00', NULL, '2027-01-02 10:45:04.227537+00', '2027-01-02 10:45:04.283521+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "batches", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (26, 4, 4, 'shop.stock', 5, '{shop.levels}', 0, true, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.stock', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.stock}', false, true, NULL, '6a911158-6d82-493b-8660-154bf3ed53ae', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.099159+00', NULL, '2027-01-02 10:45:04.188639+00', '2027-01-02 10:45:04.303448+00', '{"files": [{"path": "stock.csv", "rows": 1, "size": 6, "sha256": "bd9d24ea92a90f8fa4e3e9f4d11f86ed9135e09962bfc1d5ea4910c9e7efab42", "options": "44136fa3", "pattern": "6d71c213", "modified": "1798886704063270593:1798886704063270593"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "stock", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (27, 4, 4, 'shop.audit', 6, '{shop.gate}', 0, true, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.audit', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.audit,shop.orders}', false, true, NULL, 'ebe62da1-7882-43f8-89c9-34d29f8a79ce', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.224357+00', NULL, '2027-01-02 10:45:04.312876+00', '2027-01-02 10:45:04.339504+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "audit", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (33, 4, 4, 'shop.total', 12, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.total', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.total,shop.orders}', false, true, NULL, '271fd0e2-8d77-49a7-9336-834f90fabd46', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.259603+00', NULL, '2027-01-02 10:45:04.30548+00', '2027-01-02 10:45:04.348006+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "total", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (25, 4, 4, 'shop.rates', 4, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.rates', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.rates}', false, true, NULL, '9600494f-b7d4-42b9-a4a3-ed17cd0a2e05', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.099147+00', NULL, '2027-01-02 10:45:04.171519+00', '2027-01-02 10:45:04.251822+00', '{"files": [{"path": "in/1.csv", "rows": 1, "size": 9, "sha256": "294cfea3e41a99e6972304279b112b7cd6f36ef01f75354ce358a6c3f0fcd1d0", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798886704062822433:1798886704062822433"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "rates", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (29, 4, 4, 'shop.copy', 8, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.copy', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.copy,shop.events}', false, true, NULL, '639b4ed5-3510-4142-9837-b2d8476661c0', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.189254+00', NULL, '2027-01-02 10:45:04.259185+00', '2027-01-02 10:45:04.296049+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "copy", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (31, 4, 4, 'shop.levels', 10, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.levels', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.levels,shop.stock}', false, true, NULL, 'dfeb930e-e1fe-4023-b049-4615681ce826', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.307785+00', NULL, '2027-01-02 10:45:04.31284+00', '2027-01-02 10:45:04.343708+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "levels", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (41, 7, 7, 'shop.events', 0, '{shop.batches,shop.copy,shop.last}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.events', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.events}', false, true, NULL, '74857fd5-140f-4e6f-b18d-619b3acdb83a', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.889586+00', NULL, '2027-01-02 10:45:04.894279+00', '2027-01-02 10:45:04.977906+00', '{"files": [{"path": "in/2.csv", "rows": 1, "size": 9, "sha256": "4423205f43a82bda79a455b04a21fd45677e9bd52e062466c955c23a58040339", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798886704871647583:1798886704871647583"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "events", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (45, 7, 7, 'shop.stock', 4, '{shop.levels}', 0, true, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.stock', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.stock}', false, true, NULL, '5c3fa587-afac-4d91-a22c-a78157b0e012', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.889714+00', NULL, '2027-01-02 10:45:04.984708+00', '2027-01-02 10:45:05.061872+00', '{"files": [{"path": "stock.csv", "rows": 1, "size": 6, "sha256": "1d2b3f9329c4911bb253816118463791fe25beed234fa0c3be2784c0d7c1573d", "options": "44136fa3", "pattern": "6d71c213", "modified": "1798886704872664363:1798886704872664363"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "stock", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (36, 5, 5, 'shop.events', 1, '{shop.copy,shop.swept}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.events as raw.events", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.events', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 5, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{"raw.events at ${FAR}"}', false, true, NULL, '05e6bfd8-829b-4c67-8011-dce6026349e0', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.53672+00', NULL, '2027-01-02 10:45:04.538274+00', '2027-01-02 10:45:04.594033+00', '{"files": [{"path": "in/1.csv", "rows": 1, "size": 9, "sha256": "294cfea3e41a99e6972304279b112b7cd6f36ef01f75354ce358a6c3f0fcd1d0", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798886704062822433:1798886704062822433"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "events", "schema": "raw", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (37, 5, 5, 'shop.rated', 2, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.rated as out.rated", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.rated', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 5, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{"out.rated at ${FAR}","raw.rates at ${FAR}",shop.rates}', false, true, NULL, '14c2c1e3-1fb1-4b81-83a4-ca6a4ebf82cb', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.536778+00', NULL, '2027-01-02 10:45:04.537966+00', '2027-01-02 10:45:04.603916+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "rated", "schema": "out", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (51, 7, 7, 'shop.total', 10, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.total', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.total,shop.orders}', false, true, NULL, '2354af8c-a976-4ede-8ef7-dc931efacbdc', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:05.017167+00', NULL, '2027-01-02 10:45:05.063854+00', '2027-01-02 10:45:05.09533+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "total", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (53, 8, 8, 'destination 0', 0, '{shop.events,shop.rated}', 0, false, '{"kind": "provision", "areas": ["extracted", "processed"], "outside": ["shop.rates"]}', 'shop', NULL, 'destination', 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 8, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{shop.rates}', false, true, NULL, 'c3ac40da-d736-451f-b095-73979c7e42b3', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:05.139076+00', NULL, '2027-01-02 10:45:05.148826+00', '2027-01-02 10:45:05.20226+00', '{"files": [], "notes": [], "result": null, "outputs": []}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (38, 5, 5, 'shop.copy', 3, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.copy as out.copy", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.copy', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 5, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{"out.copy at ${FAR}","raw.events at ${FAR}"}', false, true, NULL, '44e9ac7d-b83f-40b2-b153-ad85ce40f492', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.604466+00', NULL, '2027-01-02 10:45:04.605922+00', '2027-01-02 10:45:04.657435+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "copy", "schema": "out", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (39, 5, 5, 'shop.swept', 4, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.swept as out.swept", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.swept', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 5, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{"out.marks at ${FAR}","raw.events at ${FAR}"}', false, true, NULL, '0fc1dc5b-a6ed-4bf0-ab40-055589114e87', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.604418+00', NULL, '2027-01-02 10:45:04.606708+00', '2027-01-02 10:45:04.657167+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "marks", "schema": "out", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (40, 6, 6, 'shop.high', 0, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": ["shop.marks"], "history": null, "insists": false, "rebuild": true, "full_load": null}', 'shop', 'shop.high', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts,shop.flags,shop.marks}', false, true, NULL, 'cdf77bcc-d825-49eb-914e-28e85519a381', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.743274+00', NULL, '2027-01-02 10:45:04.749601+00', '2027-01-02 10:45:04.831221+00', '{"files": [], "notes": ["shop.alerts also has rows of shop.low, which no longer writes it. To remove them: rerail rebuild shop.alerts", "shop.flags also has rows of shop.low, which no longer writes it. To remove them: rerail rebuild shop.flags", "It only ran, since no rebuild would give all of its rows again. To give up its history: rerail rebuild shop.high"], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 3, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (44, 7, 7, 'shop.rates', 3, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.rates', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.rates}', false, true, NULL, '751f86e3-147f-4798-b051-7650794aa496', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.889702+00', NULL, '2027-01-02 10:45:04.900614+00', '2027-01-02 10:45:04.975767+00', '{"files": [{"path": "in/2.csv", "rows": 1, "size": 9, "sha256": "4423205f43a82bda79a455b04a21fd45677e9bd52e062466c955c23a58040339", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798886704871647583:1798886704871647583"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "rates", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (42, 7, 7, 'shop.high', 1, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.high', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts,shop.flags,shop.marks}', false, true, NULL, '1275ae58-4f28-431b-8682-7702e5079ba6', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.889673+00', NULL, '2027-01-02 10:45:04.89315+00', '2027-01-02 10:45:05.0174+00', '{"files": [], "notes": ["shop.alerts also has rows of shop.low, which no longer writes it. To remove them: rerail rebuild shop.alerts", "shop.flags also has rows of shop.low, which no longer writes it. To remove them: rerail rebuild shop.flags"], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (47, 7, 7, 'shop.batches', 6, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.batches', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.batches,shop.events}', false, true, NULL, '1b2e0fde-7717-471f-8ff6-4cdec8c22f46', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.980726+00', NULL, '2027-01-02 10:45:04.993931+00', '2027-01-02 10:45:05.031072+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "batches", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (49, 7, 7, 'shop.last', 8, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.last', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.last,shop.events}', false, true, NULL, '28b82fc0-be83-4eda-b09e-3021af22adbf', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:04.980845+00', NULL, '2027-01-02 10:45:05.02714+00', '2027-01-02 10:45:05.089776+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "last", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (52, 7, 7, 'shop.gate', 11, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.gate', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.gate,shop.audit}', false, true, NULL, '13f6c5aa-831b-4c99-8f53-11a0058c60ae', 'failed', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 10:45:05.080897+00', NULL, '2027-01-02 10:45:05.083789+00', '2027-01-02 10:45:05.116044+00', NULL, 'shop/rerail.yaml:16: division by zero');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (55, 8, 8, 'shop.rated', 2, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.rated as out.rated", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.rated', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 8, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{"out.rated at ${FAR}","raw.rates at ${FAR}",shop.rates}', false, true, NULL, '84a3da8a-f997-42da-b6e7-fe4e6f33d407', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:05.205645+00', NULL, '2027-01-02 10:45:05.219408+00', '2027-01-02 10:45:05.253857+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "rated", "schema": "out", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (54, 8, 8, 'shop.events', 1, '{shop.copy}', 0, true, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.events as raw.events", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.events', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 8, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{"raw.events at ${FAR}"}', false, true, NULL, '982e40d3-7d88-420a-865b-f3a017635f29', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:05.205574+00', NULL, '2027-01-02 10:45:05.217185+00', '2027-01-02 10:45:05.259983+00', '{"files": [{"path": "in/2.csv", "rows": 1, "size": 9, "sha256": "4423205f43a82bda79a455b04a21fd45677e9bd52e062466c955c23a58040339", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798886704871647583:1798886704871647583"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "events", "schema": "raw", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (56, 8, 8, 'shop.copy', 3, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.copy as out.copy", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.copy', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 8, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{"out.copy at ${FAR}","raw.events at ${FAR}"}', false, true, NULL, '2d4a114c-3c17-46b4-a536-fdaa6fe1845d', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 10:45:05.260078+00', NULL, '2027-01-02 10:45:05.260979+00', '2027-01-02 10:45:05.279598+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "copy", "schema": "out", "database": "rerail"}}]}', NULL);


INSERT INTO rerail.strategies OVERRIDING SYSTEM VALUE VALUES (1, 'away', '{"extracted.mode": "delta_merge", "processed.mode": "incremental", "extracted.schema": "raw", "processed.schema": "out", "extracted.database": "existing", "extracted.connection": "${FAR}", "extracted.schema_override": false, "processed.schema_override": false}', '{}', NULL);


INSERT INTO rerail.versions OVERRIDING SYSTEM VALUE VALUES (1, '{"projects":{"shop":{"folder":"/projects/shop","digest":"bbff9d14ba9e2c8d3bc9af66bb3079c1e45e4a86d02ab5d03577aa8bb206d047","sql_files":[],"imports":[],"name":"shop","stages":{"shop.orders":{"name":"shop.orders","place":{"file":"shop/rerail.yaml","line":4},"inputs":{},"fingerprint":"51c84a4b1a4744b9a5e3beaf09e03db3","checks":{},"check_inputs":[],"kind":"source","definition":{"table":null,"sql":null,"cursor":null,"lookback":null,"delimiter":null,"encoding":"utf-8","skip_rows":null,"skip_footer":0,"header":null,"nulls":[],"trim":false,"decimal":null,"date_format":null,"sheet":null,"format":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"merge","key":["id"],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"file":"in/*.csv","postgres":null,"python":null,"exclude_columns":[],"columns":{}}},"shop.events":{"name":"shop.events","place":{"file":"shop/rerail.yaml","line":5},"inputs":{},"fingerprint":"90365fba40d39404e3c18dc8612c7717","checks":{},"check_inputs":[],"kind":"source","definition":{"table":null,"sql":null,"cursor":null,"lookback":null,"delimiter":null,"encoding":"utf-8","skip_rows":null,"skip_footer":0,"header":null,"nulls":[],"trim":false,"decimal":null,"date_format":null,"sheet":null,"format":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"file":"in/*.csv","postgres":null,"python":null,"exclude_columns":[],"columns":{}}},"shop.stock":{"name":"shop.stock","place":{"file":"shop/rerail.yaml","line":6},"inputs":{},"fingerprint":"116dda6723bff164df746bb860168987","checks":{},"check_inputs":[],"kind":"source","definition":{"table":null,"sql":null,"cursor":null,"lookback":null,"delimiter":null,"encoding":"utf-8","skip_rows":null,"skip_footer":0,"header":null,"nulls":[],"trim":false,"decimal":null,"date_format":null,"sheet":null,"format":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"file":"stock.csv","postgres":null,"python":null,"exclude_columns":[],"columns":{}}},"shop.rates":{"name":"shop.rates","place":{"file":"shop/rerail.yaml","line":7},"inputs":{},"fingerprint":"90365fba40d39404e3c18dc8612c7717","checks":{},"check_inputs":[],"kind":"source","definition":{"table":null,"sql":null,"cursor":null,"lookback":null,"delimiter":null,"encoding":"utf-8","skip_rows":null,"skip_footer":0,"header":null,"nulls":[],"trim":false,"decimal":null,"date_format":null,"sheet":null,"format":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"file":"in/*.csv","postgres":null,"python":null,"exclude_columns":[],"columns":{}}},"shop.copy":{"name":"shop.copy","place":{"file":"shop/rerail.yaml","line":9},"inputs":{"shop.events":{"load":"new","by":[],"column":null}},"fingerprint":"c22d01be8fff1d92f193334bbcb2b31e","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"table events","inputs":{"events":{"load":"new","by":[],"column":null}}},"sql":{"text":"table events","place":{"file":"shop/rerail.yaml","line":9},"relations":{"events":"shop.events"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.audit":{"name":"shop.audit","place":{"file":"shop/rerail.yaml","line":10},"inputs":{"shop.orders":{"load":"new","by":[],"column":null}},"fingerprint":"2efee70d4697b0dc1d5c8764e2a34788","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"table orders","inputs":{"orders":{"load":"new","by":[],"column":null}}},"sql":{"text":"table orders","place":{"file":"shop/rerail.yaml","line":10},"relations":{"orders":"shop.orders"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.batches":{"name":"shop.batches","place":{"file":"shop/rerail.yaml","line":11},"inputs":{"shop.events":{"load":"new","by":[],"column":null}},"fingerprint":"23066542e7a934c564284a99380a86dd","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select count(*) from events","inputs":{"events":{"load":"new","by":[],"column":null}}},"sql":{"text":"select count(*) from events","place":{"file":"shop/rerail.yaml","line":11},"relations":{"events":"shop.events"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.last":{"name":"shop.last","place":{"file":"shop/rerail.yaml","line":12},"inputs":{"shop.events":{"load":"new","by":[],"column":null}},"fingerprint":"b14823604724704d9294eb3f2120d597","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"merge","key":["id"],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"table events","inputs":{"events":{"load":"new","by":[],"column":null}}},"sql":{"text":"table events","place":{"file":"shop/rerail.yaml","line":12},"relations":{"events":"shop.events"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.levels":{"name":"shop.levels","place":{"file":"shop/rerail.yaml","line":13},"inputs":{"shop.stock":{"load":"new","by":[],"column":null}},"fingerprint":"a379063db5a06562f11fdcb898d9f310","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"table stock","inputs":{"stock":{"load":"new","by":[],"column":null}}},"sql":{"text":"table stock","place":{"file":"shop/rerail.yaml","line":13},"relations":{"stock":"shop.stock"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.total":{"name":"shop.total","place":{"file":"shop/rerail.yaml","line":14},"inputs":{"shop.orders":{"load":"all","by":[],"column":null}},"fingerprint":"fff3b5bb6d6ff088f132b669f4c2315e","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select sum(n) from orders","inputs":{}},"sql":{"text":"select sum(n) from orders","place":{"file":"shop/rerail.yaml","line":14},"relations":{"orders":"shop.orders"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.rated":{"name":"shop.rated","place":{"file":"shop/rerail.yaml","line":15},"inputs":{"shop.rates":{"load":"all","by":[],"column":null}},"fingerprint":"9925461de2eb0243e8ac5b03d8bca068","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select sum(n) from rates","inputs":{}},"sql":{"text":"select sum(n) from rates","place":{"file":"shop/rerail.yaml","line":15},"relations":{"rates":"shop.rates"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.gate":{"name":"shop.gate","place":{"file":"shop/rerail.yaml","line":16},"inputs":{"shop.audit":{"load":"all","by":[],"column":null}},"fingerprint":"377f43f586b5423d464ee3b1c1dc0a43","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select 1 / param(''open'')::int from audit limit 1","inputs":{}},"sql":{"text":"select 1 / param(''open'')::int from audit limit 1","place":{"file":"shop/rerail.yaml","line":16},"relations":{"audit":"shop.audit"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":["open"],"by":[]}},"shop.high":{"name":"shop.high","place":{"file":"shop/rerail.yaml","line":22},"inputs":{},"fingerprint":"f249cd9e3fd65b5c16d10997123cce6d","checks":{},"check_inputs":[],"kind":"analysis","definition":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"inputs":{},"python":null,"outputs":{"shop.alerts":"select 1 as n","shop.flags":"select 1 as n","shop.marks":"select 1 as n"}},"sql":{"shop.alerts":{"text":"select 1 as n","place":{"file":"shop/rerail.yaml","line":22},"relations":{},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]},"shop.flags":{"text":"select 1 as n","place":{"file":"shop/rerail.yaml","line":22},"relations":{},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]},"shop.marks":{"text":"select 1 as n","place":{"file":"shop/rerail.yaml","line":22},"relations":{},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}}},"shop.low":{"name":"shop.low","place":{"file":"shop/rerail.yaml","line":23},"inputs":{},"fingerprint":"0724a0f1dde9c67b5ff1594cb471f6bf","checks":{},"check_inputs":[],"kind":"analysis","definition":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"inputs":{},"python":null,"outputs":{"shop.alerts":"select 2 as n","shop.flags":"select 2 as n"}},"sql":{"shop.alerts":{"text":"select 2 as n","place":{"file":"shop/rerail.yaml","line":23},"relations":{},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]},"shop.flags":{"text":"select 2 as n","place":{"file":"shop/rerail.yaml","line":23},"relations":{},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}}},"shop.swept":{"name":"shop.swept","place":{"file":"shop/rerail.yaml","line":24},"inputs":{"shop.events":{"load":"new","by":[],"column":null}},"fingerprint":"0f90242eb873a54a4271df8240101b79","checks":{},"check_inputs":[],"kind":"analysis","definition":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"inputs":{"events":{"load":"new","by":[],"column":null}},"python":null,"outputs":{"shop.marks":"select n from events"}},"sql":{"shop.marks":{"text":"select n from events","place":{"file":"shop/rerail.yaml","line":24},"relations":{"events":"shop.events"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}}}},"tracks":{"shop.daily":{"schedule":null,"on_problem":[],"late_after":null,"roots":["shop.orders","shop.events","shop.stock","shop.rates","shop.alerts","shop.marks"],"exclude":["shop.rated"],"on_failure":"continue","data_strategy":null,"extracted_schema":null,"processed_schema":null,"replicate":null},"shop.mirror":{"schedule":null,"on_problem":[],"late_after":null,"roots":["shop.events","shop.rated"],"exclude":["shop.batches","shop.last"],"on_failure":"continue","data_strategy":"away","extracted_schema":null,"processed_schema":null,"replicate":null}},"track_places":{"shop.daily":{"file":"shop/rerail.yaml","line":30},"shop.mirror":{"file":"shop/rerail.yaml","line":31}},"stores":{"shop.alerts":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false},"shop.flags":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false},"shop.marks":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false}},"checks":{},"processes":{},"strategies":{"away":{"extracted":{"schema":"raw","schema_override":false,"delete_after_days":36500,"database":"existing","mode":null,"connection":"${FAR}"},"processed":{"schema":"out","schema_override":false,"delete_after_days":null,"mode":null},"delete_database_after_days":null,"renamed_from":null}},"strategy_places":{"away":{"file":"shop/rerail.yaml","line":26}},"on_problem":[],"pools":{},"code":{},"variables":["FAR"]}}}', '[{"digest": "bbff9d14ba9e2c8d3bc9af66bb3079c1e45e4a86d02ab5d03577aa8bb206d047", "folder": "/projects/shop", "imports": [], "sql_files": []}]', '2027-01-02 10:45:02.642022+00');
INSERT INTO rerail.versions OVERRIDING SYSTEM VALUE VALUES (2, '{"projects":{"shop":{"folder":"/projects/shop","digest":"dbb877b3383613ab016068508bda1dff370391c50ec2afc59cd21dac116c979c","sql_files":[],"imports":[],"name":"shop","stages":{"shop.orders":{"name":"shop.orders","place":{"file":"shop/rerail.yaml","line":4},"inputs":{},"fingerprint":"51c84a4b1a4744b9a5e3beaf09e03db3","checks":{},"check_inputs":[],"kind":"source","definition":{"table":null,"sql":null,"cursor":null,"lookback":null,"delimiter":null,"encoding":"utf-8","skip_rows":null,"skip_footer":0,"header":null,"nulls":[],"trim":false,"decimal":null,"date_format":null,"sheet":null,"format":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"merge","key":["id"],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"file":"in/*.csv","postgres":null,"python":null,"exclude_columns":[],"columns":{}}},"shop.events":{"name":"shop.events","place":{"file":"shop/rerail.yaml","line":5},"inputs":{},"fingerprint":"90365fba40d39404e3c18dc8612c7717","checks":{},"check_inputs":[],"kind":"source","definition":{"table":null,"sql":null,"cursor":null,"lookback":null,"delimiter":null,"encoding":"utf-8","skip_rows":null,"skip_footer":0,"header":null,"nulls":[],"trim":false,"decimal":null,"date_format":null,"sheet":null,"format":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"file":"in/*.csv","postgres":null,"python":null,"exclude_columns":[],"columns":{}}},"shop.stock":{"name":"shop.stock","place":{"file":"shop/rerail.yaml","line":6},"inputs":{},"fingerprint":"f0d9509d0031aa280b0a87facda7b771","checks":{},"check_inputs":[],"kind":"source","definition":{"table":null,"sql":null,"cursor":null,"lookback":null,"delimiter":null,"encoding":"utf-8","skip_rows":null,"skip_footer":0,"header":null,"nulls":[],"trim":false,"decimal":null,"date_format":null,"sheet":null,"format":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"file":"stock.csv","postgres":null,"python":null,"exclude_columns":[],"columns":{}}},"shop.rates":{"name":"shop.rates","place":{"file":"shop/rerail.yaml","line":7},"inputs":{},"fingerprint":"90365fba40d39404e3c18dc8612c7717","checks":{},"check_inputs":[],"kind":"source","definition":{"table":null,"sql":null,"cursor":null,"lookback":null,"delimiter":null,"encoding":"utf-8","skip_rows":null,"skip_footer":0,"header":null,"nulls":[],"trim":false,"decimal":null,"date_format":null,"sheet":null,"format":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"file":"in/*.csv","postgres":null,"python":null,"exclude_columns":[],"columns":{}}},"shop.copy":{"name":"shop.copy","place":{"file":"shop/rerail.yaml","line":9},"inputs":{"shop.events":{"load":"new","by":[],"column":null}},"fingerprint":"c22d01be8fff1d92f193334bbcb2b31e","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"table events","inputs":{"events":{"load":"new","by":[],"column":null}}},"sql":{"text":"table events","place":{"file":"shop/rerail.yaml","line":9},"relations":{"events":"shop.events"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.audit":{"name":"shop.audit","place":{"file":"shop/rerail.yaml","line":10},"inputs":{"shop.orders":{"load":"new","by":[],"column":null}},"fingerprint":"2efee70d4697b0dc1d5c8764e2a34788","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"table orders","inputs":{"orders":{"load":"new","by":[],"column":null}}},"sql":{"text":"table orders","place":{"file":"shop/rerail.yaml","line":10},"relations":{"orders":"shop.orders"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.batches":{"name":"shop.batches","place":{"file":"shop/rerail.yaml","line":11},"inputs":{"shop.events":{"load":"new","by":[],"column":null}},"fingerprint":"23066542e7a934c564284a99380a86dd","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select count(*) from events","inputs":{"events":{"load":"new","by":[],"column":null}}},"sql":{"text":"select count(*) from events","place":{"file":"shop/rerail.yaml","line":11},"relations":{"events":"shop.events"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.last":{"name":"shop.last","place":{"file":"shop/rerail.yaml","line":12},"inputs":{"shop.events":{"load":"new","by":[],"column":null}},"fingerprint":"b14823604724704d9294eb3f2120d597","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"merge","key":["id"],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"table events","inputs":{"events":{"load":"new","by":[],"column":null}}},"sql":{"text":"table events","place":{"file":"shop/rerail.yaml","line":12},"relations":{"events":"shop.events"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.levels":{"name":"shop.levels","place":{"file":"shop/rerail.yaml","line":13},"inputs":{"shop.stock":{"load":"new","by":[],"column":null}},"fingerprint":"a379063db5a06562f11fdcb898d9f310","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"table stock","inputs":{"stock":{"load":"new","by":[],"column":null}}},"sql":{"text":"table stock","place":{"file":"shop/rerail.yaml","line":13},"relations":{"stock":"shop.stock"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.total":{"name":"shop.total","place":{"file":"shop/rerail.yaml","line":14},"inputs":{"shop.orders":{"load":"all","by":[],"column":null}},"fingerprint":"fff3b5bb6d6ff088f132b669f4c2315e","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select sum(n) from orders","inputs":{}},"sql":{"text":"select sum(n) from orders","place":{"file":"shop/rerail.yaml","line":14},"relations":{"orders":"shop.orders"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.rated":{"name":"shop.rated","place":{"file":"shop/rerail.yaml","line":15},"inputs":{"shop.rates":{"load":"all","by":[],"column":null}},"fingerprint":"9925461de2eb0243e8ac5b03d8bca068","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select sum(n) from rates","inputs":{}},"sql":{"text":"select sum(n) from rates","place":{"file":"shop/rerail.yaml","line":15},"relations":{"rates":"shop.rates"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.gate":{"name":"shop.gate","place":{"file":"shop/rerail.yaml","line":16},"inputs":{"shop.audit":{"load":"all","by":[],"column":null}},"fingerprint":"377f43f586b5423d464ee3b1c1dc0a43","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select 1 / param(''open'')::int from audit limit 1","inputs":{}},"sql":{"text":"select 1 / param(''open'')::int from audit limit 1","place":{"file":"shop/rerail.yaml","line":16},"relations":{"audit":"shop.audit"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":["open"],"by":[]}},"shop.high":{"name":"shop.high","place":{"file":"shop/rerail.yaml","line":22},"inputs":{},"fingerprint":"f249cd9e3fd65b5c16d10997123cce6d","checks":{},"check_inputs":[],"kind":"analysis","definition":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"inputs":{},"python":null,"outputs":{"shop.alerts":"select 1 as n","shop.flags":"select 1 as n","shop.marks":"select 1 as n"}},"sql":{"shop.alerts":{"text":"select 1 as n","place":{"file":"shop/rerail.yaml","line":22},"relations":{},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]},"shop.flags":{"text":"select 1 as n","place":{"file":"shop/rerail.yaml","line":22},"relations":{},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]},"shop.marks":{"text":"select 1 as n","place":{"file":"shop/rerail.yaml","line":22},"relations":{},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}}}},"tracks":{"shop.daily":{"schedule":null,"on_problem":[],"late_after":null,"roots":["shop.orders","shop.events","shop.stock","shop.rates","shop.alerts","shop.marks"],"exclude":["shop.rated"],"on_failure":"continue","data_strategy":null,"extracted_schema":null,"processed_schema":null,"replicate":null},"shop.mirror":{"schedule":null,"on_problem":[],"late_after":null,"roots":["shop.events","shop.rated"],"exclude":["shop.batches","shop.last"],"on_failure":"continue","data_strategy":"away","extracted_schema":null,"processed_schema":null,"replicate":null}},"track_places":{"shop.daily":{"file":"shop/rerail.yaml","line":29},"shop.mirror":{"file":"shop/rerail.yaml","line":30}},"stores":{"shop.alerts":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false},"shop.flags":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false},"shop.marks":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false}},"checks":{},"processes":{},"strategies":{"away":{"extracted":{"schema":"raw","schema_override":false,"delete_after_days":36500,"database":"existing","mode":null,"connection":"${FAR}"},"processed":{"schema":"out","schema_override":false,"delete_after_days":null,"mode":null},"delete_database_after_days":null,"renamed_from":null}},"strategy_places":{"away":{"file":"shop/rerail.yaml","line":25}},"on_problem":[],"pools":{},"code":{},"variables":["FAR"]}}}', '[{"digest": "dbb877b3383613ab016068508bda1dff370391c50ec2afc59cd21dac116c979c", "folder": "/projects/shop", "imports": [], "sql_files": []}]', '2027-01-02 10:45:04.682422+00');


INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (14, 'shop.last', 'table', '', 86, true, true, 20, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 3, 52, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 10:45:05.030411+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (1, 'shop.events', 'table', '', 76, true, true, 1, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 4, NULL, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 10:45:04.900321+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (6, 'shop.orders', 'table', '', 75, true, true, 5, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 3, 38, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 10:45:04.899968+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (13, 'shop.copy', 'table', '', 84, true, true, 17, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 4, NULL, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 10:45:05.02221+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (8, 'shop.stock', 'table', '', 81, true, true, 10, '{"key": [], "columns": [{"name": "qty", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 2, 45, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 10:45:04.993611+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (17, 'shop.total', 'table', '', 90, true, true, 25, '{"key": [], "columns": [{"name": "sum", "type": "numeric", "provisional": false}], "indexes": [], "accumulates": false}', 1, 57, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 10:45:05.069959+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (12, 'shop.levels', 'table', '', 92, true, true, 16, '{"key": [], "columns": [{"name": "qty", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 3, NULL, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 10:45:05.072237+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (18, 'shop.gate', 'table', '', 64, true, true, 30, '{"key": [], "columns": [{"name": "?column?", "type": "integer", "provisional": false}], "indexes": [], "accumulates": false}', 1, 64, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 10:45:04.348123+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (7, 'shop.rates', 'table', '', 77, true, true, 8, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 4, NULL, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 10:45:04.906778+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (15, 'shop.audit', 'table', '', 89, true, true, 23, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 4, NULL, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 10:45:05.053432+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (11, 'shop.batches', 'table', '', 83, true, true, 14, '{"key": [], "columns": [{"name": "count", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 3, NULL, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 10:45:05.009444+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (3, 'shop.alerts', 'table', '', 72, true, true, 2, '{"key": [], "columns": [{"name": "n", "type": "integer", "provisional": false}], "indexes": [], "accumulates": true}', 6, NULL, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 10:45:04.897138+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (4, 'shop.flags', 'table', '', 73, true, true, 3, '{"key": [], "columns": [{"name": "n", "type": "integer", "provisional": false}], "indexes": [], "accumulates": true}', 2, 12, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 10:45:04.897213+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (5, 'shop.marks', 'table', '', 74, true, true, 28, '{"key": [], "columns": [{"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 4, 70, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 10:45:04.897258+00');


INSERT INTO rerail_data.files VALUES (5, 6, 'in/0.csv', 13, 'b8a65cf1ce31d2ee5c5f3a1ef60123a26b55cc6668718fb39de94820a880e01c', '1798886702795694913:1798886702795694913', 2, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (1, 1, 'in/0.csv', 13, 'b8a65cf1ce31d2ee5c5f3a1ef60123a26b55cc6668718fb39de94820a880e01c', '1798886702795694913:1798886702795694913', 2, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (8, 7, 'in/0.csv', 13, 'b8a65cf1ce31d2ee5c5f3a1ef60123a26b55cc6668718fb39de94820a880e01c', '1798886702795694913:1798886702795694913', 2, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (10, 8, 'stock.csv', 6, '0cde068c6c3e900b2eec1bb4881dde6eeb5909fb229859a83db75a72d34025e7', '1798886702795810323:1798886702795810323', 1, '6d71c213', '44136fa3');
INSERT INTO rerail_data.files VALUES (35, 1, 'in/1.csv', 9, '294cfea3e41a99e6972304279b112b7cd6f36ef01f75354ce358a6c3f0fcd1d0', '1798886704062822433:1798886704062822433', 1, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (38, 6, 'in/1.csv', 9, '294cfea3e41a99e6972304279b112b7cd6f36ef01f75354ce358a6c3f0fcd1d0', '1798886704062822433:1798886704062822433', 1, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (44, 7, 'in/1.csv', 9, '294cfea3e41a99e6972304279b112b7cd6f36ef01f75354ce358a6c3f0fcd1d0', '1798886704062822433:1798886704062822433', 1, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (45, 8, 'stock.csv', 6, 'bd9d24ea92a90f8fa4e3e9f4d11f86ed9135e09962bfc1d5ea4910c9e7efab42', '1798886704063270593:1798886704063270593', 1, '6d71c213', '44136fa3');
INSERT INTO rerail_data.files VALUES (75, 6, 'in/2.csv', 9, '4423205f43a82bda79a455b04a21fd45677e9bd52e062466c955c23a58040339', '1798886704871647583:1798886704871647583', 1, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (77, 7, 'in/2.csv', 9, '4423205f43a82bda79a455b04a21fd45677e9bd52e062466c955c23a58040339', '1798886704871647583:1798886704871647583', 1, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (76, 1, 'in/2.csv', 9, '4423205f43a82bda79a455b04a21fd45677e9bd52e062466c955c23a58040339', '1798886704871647583:1798886704871647583', 1, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (81, 8, 'stock.csv', 6, '1d2b3f9329c4911bb253816118463791fe25beed234fa0c3be2784c0d7c1573d', '1798886704872664363:1798886704872664363', 1, '6d71c213', '44136fa3');


INSERT INTO rerail_data.heap_1 VALUES (1, 1, 1);
INSERT INTO rerail_data.heap_1 VALUES (2, 1, 1);
INSERT INTO rerail_data.heap_1 VALUES (1, 2, 35);
INSERT INTO rerail_data.heap_1 VALUES (3, 1, 76);


INSERT INTO rerail_data.heap_10 VALUES (1, 45);
INSERT INTO rerail_data.heap_10 VALUES (2, 81);


INSERT INTO rerail_data.heap_14 VALUES (2, 14);
INSERT INTO rerail_data.heap_14 VALUES (1, 47);
INSERT INTO rerail_data.heap_14 VALUES (1, 83);


INSERT INTO rerail_data.heap_16 VALUES (0, 16);
INSERT INTO rerail_data.heap_16 VALUES (1, 58);
INSERT INTO rerail_data.heap_16 VALUES (2, 92);


INSERT INTO rerail_data.heap_17 VALUES (1, 1, 17);
INSERT INTO rerail_data.heap_17 VALUES (2, 1, 17);
INSERT INTO rerail_data.heap_17 VALUES (1, 2, 51);
INSERT INTO rerail_data.heap_17 VALUES (3, 1, 84);


INSERT INTO rerail_data.heap_2 VALUES (1, 2);
INSERT INTO rerail_data.heap_2 VALUES (2, 11);
INSERT INTO rerail_data.heap_2 VALUES (2, 36);
INSERT INTO rerail_data.heap_2 VALUES (1, 40);
INSERT INTO rerail_data.heap_2 VALUES (1, 68);
INSERT INTO rerail_data.heap_2 VALUES (1, 72);


INSERT INTO rerail_data.heap_20 VALUES (2, 1, 20);
INSERT INTO rerail_data.heap_20 VALUES (1, 2, 52);
INSERT INTO rerail_data.heap_20 VALUES (3, 1, 86);


INSERT INTO rerail_data.heap_23 VALUES (1, 1, 23);
INSERT INTO rerail_data.heap_23 VALUES (2, 1, 23);
INSERT INTO rerail_data.heap_23 VALUES (1, 2, 60);
INSERT INTO rerail_data.heap_23 VALUES (3, 1, 89);


INSERT INTO rerail_data.heap_25 VALUES (4, 90);


INSERT INTO rerail_data.heap_28 VALUES (1, 4);
INSERT INTO rerail_data.heap_28 VALUES (1, 42);
INSERT INTO rerail_data.heap_28 VALUES (1, 70);
INSERT INTO rerail_data.heap_28 VALUES (1, 74);


INSERT INTO rerail_data.heap_3 VALUES (2, 37);
INSERT INTO rerail_data.heap_3 VALUES (1, 73);


INSERT INTO rerail_data.heap_30 VALUES (1, 64);


INSERT INTO rerail_data.heap_5 VALUES (2, 1, 5);
INSERT INTO rerail_data.heap_5 VALUES (1, 2, 38);
INSERT INTO rerail_data.heap_5 VALUES (3, 1, 75);


INSERT INTO rerail_data.heap_8 VALUES (1, 1, 8);
INSERT INTO rerail_data.heap_8 VALUES (2, 1, 8);
INSERT INTO rerail_data.heap_8 VALUES (1, 2, 44);
INSERT INTO rerail_data.heap_8 VALUES (3, 1, 77);


INSERT INTO rerail_data.loads VALUES (1, 1, 1, 'shop.events', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (5, 6, 4, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (2, 3, 2, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (3, 4, 2, 'shop.high', 'overwrite', false, true, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (4, 5, 2, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (8, 7, 5, 'shop.rates', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (10, 8, 6, 'shop.stock', 'overwrite', false, true, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (11, 3, 3, 'shop.low', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (12, 4, 3, 'shop.low', 'overwrite', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, 12, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (14, 11, 8, 'shop.batches', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (17, 13, 9, 'shop.copy', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (16, 12, 11, 'shop.levels', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (20, 14, 10, 'shop.last', 'merge', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (23, 15, 7, 'shop.audit', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (25, 17, 13, 'shop.total', 'overwrite', false, true, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (30, 18, 14, 'shop.gate', 'overwrite', false, true, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (36, 3, 23, 'shop.low', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (37, 4, 23, 'shop.low', 'overwrite', false, false, '{"deleted": 1, "updated": 0, "inserted": 1}', true, NULL, 12, 37, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (35, 1, 21, 'shop.events', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (38, 6, 24, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 0}', true, NULL, 38, 45, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (44, 7, 25, 'shop.rates', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (40, 3, 22, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (41, 4, 22, 'shop.high', 'overwrite', false, false, '{"deleted": 1, "updated": 0, "inserted": 1}', true, NULL, 12, 37, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (42, 5, 22, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (47, 11, 28, 'shop.batches', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (51, 13, 29, 'shop.copy', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (45, 8, 26, 'shop.stock', 'overwrite', false, true, '{"deleted": 1, "updated": 0, "inserted": 1}', true, NULL, 45, 37, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (52, 14, 30, 'shop.last', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 0}', true, NULL, 52, 45, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (60, 15, 27, 'shop.audit', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (58, 12, 31, 'shop.levels', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (57, 17, 33, 'shop.total', 'overwrite', false, true, '{"deleted": 1, "updated": 0, "inserted": 1}', true, NULL, 57, 37, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (64, 18, 34, 'shop.gate', 'overwrite', false, true, '{"deleted": 1, "updated": 0, "inserted": 1}', true, NULL, 64, 37, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (24, 5, 12, 'shop.swept', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, '{"key": [], "columns": [{"name": "n", "type": "integer", "provisional": false}], "indexes": [], "accumulates": true}', NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (55, 5, 32, 'shop.swept', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (68, 3, 40, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (69, 4, 40, 'shop.high', 'overwrite', false, false, '{"deleted": 1, "updated": 0, "inserted": 1}', true, NULL, 12, 37, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (70, 5, 40, 'shop.high', 'append', true, false, '{"deleted": 3, "updated": 0, "inserted": 1}', true, NULL, 70, 117, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (77, 7, 44, 'shop.rates', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (76, 1, 41, 'shop.events', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (75, 6, 43, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, 38, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (72, 3, 42, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (73, 4, 42, 'shop.high', 'overwrite', false, false, '{"deleted": 1, "updated": 0, "inserted": 1}', true, NULL, 12, 37, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (74, 5, 42, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (83, 11, 47, 'shop.batches', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (84, 13, 48, 'shop.copy', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (89, 15, 46, 'shop.audit', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (81, 8, 45, 'shop.stock', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, '{"key": [], "columns": [{"name": "qty", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": false}', NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (92, 12, 50, 'shop.levels', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (86, 14, 49, 'shop.last', 'merge', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, 52, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (90, 17, 51, 'shop.total', 'overwrite', false, true, '{"deleted": 1, "updated": 0, "inserted": 1}', true, NULL, 57, 37, NULL, NULL, NULL);


INSERT INTO rerail_data.migrations VALUES (1, '2027-01-02 10:45:02.424748+00');


INSERT INTO rerail_data.owner VALUES ('6e0d5973-639d-4ddb-8615-fdddf4276298', true);


INSERT INTO rerail_data.reads VALUES (8, 1, 1);
INSERT INTO rerail_data.reads VALUES (9, 1, 1);
INSERT INTO rerail_data.reads VALUES (11, 8, 10);
INSERT INTO rerail_data.reads VALUES (10, 1, 1);
INSERT INTO rerail_data.reads VALUES (7, 6, 5);
INSERT INTO rerail_data.reads VALUES (13, 6, 5);
INSERT INTO rerail_data.reads VALUES (14, 15, 23);
INSERT INTO rerail_data.reads VALUES (12, 1, 1);
INSERT INTO rerail_data.reads VALUES (28, 1, 35);
INSERT INTO rerail_data.reads VALUES (29, 1, 35);
INSERT INTO rerail_data.reads VALUES (32, 1, 35);
INSERT INTO rerail_data.reads VALUES (30, 1, 35);
INSERT INTO rerail_data.reads VALUES (27, 6, 38);
INSERT INTO rerail_data.reads VALUES (31, 8, 45);
INSERT INTO rerail_data.reads VALUES (33, 6, 38);
INSERT INTO rerail_data.reads VALUES (34, 15, 60);
INSERT INTO rerail_data.reads VALUES (47, 1, 76);
INSERT INTO rerail_data.reads VALUES (48, 1, 76);
INSERT INTO rerail_data.reads VALUES (46, 6, 75);
INSERT INTO rerail_data.reads VALUES (49, 1, 76);
INSERT INTO rerail_data.reads VALUES (51, 6, 75);
INSERT INTO rerail_data.reads VALUES (50, 8, 81);


INSERT INTO rerail_data.recreated_views VALUES ('shop.marks', NULL, NULL, NULL);


INSERT INTO rerail_data.runs VALUES (1, 1, 1, 1, 'shop.events', NULL, 6, '2027-01-02 10:45:03.136247+00', true, '90365fba40d39404e3c18dc8612c7717', '{}', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 13, "sha256": "b8a65cf1ce31d2ee5c5f3a1ef60123a26b55cc6668718fb39de94820a880e01c", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798886702795694913:1798886702795694913"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "events", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (4, 1, 1, 1, 'shop.orders', NULL, 7, '2027-01-02 10:45:03.154265+00', true, '51c84a4b1a4744b9a5e3beaf09e03db3', '{}', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 13, "sha256": "b8a65cf1ce31d2ee5c5f3a1ef60123a26b55cc6668718fb39de94820a880e01c", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798886702795694913:1798886702795694913"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (2, 1, 1, 1, 'shop.high', NULL, 9, '2027-01-02 10:45:03.169774+00', true, 'f249cd9e3fd65b5c16d10997123cce6d', '{"memory": {"snapshots": 1}, "columns of shop.flags": "9e6ce977502b07b6", "columns of shop.marks": "9e6ce977502b07b6", "columns of shop.alerts": "9e6ce977502b07b6"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (5, 1, 1, 1, 'shop.rates', NULL, 13, '2027-01-02 10:45:03.225901+00', true, '90365fba40d39404e3c18dc8612c7717', '{}', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 13, "sha256": "b8a65cf1ce31d2ee5c5f3a1ef60123a26b55cc6668718fb39de94820a880e01c", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798886702795694913:1798886702795694913"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "rates", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (6, 1, 1, 1, 'shop.stock', NULL, 15, '2027-01-02 10:45:03.234426+00', true, '116dda6723bff164df746bb860168987', '{}', '{"files": [{"path": "stock.csv", "rows": 1, "size": 6, "sha256": "0cde068c6c3e900b2eec1bb4881dde6eeb5909fb229859a83db75a72d34025e7", "options": "44136fa3", "pattern": "6d71c213", "modified": "1798886702795810323:1798886702795810323"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "stock", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (3, 1, 1, 1, 'shop.low', NULL, 18, '2027-01-02 10:45:03.274018+00', true, '0724a0f1dde9c67b5ff1594cb471f6bf', '{"memory": {"snapshots": 1}, "columns of shop.flags": "fdf26511d704f5a8", "columns of shop.alerts": "fdf26511d704f5a8"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (8, 1, 1, 1, 'shop.batches', NULL, 19, '2027-01-02 10:45:03.288357+00', true, '23066542e7a934c564284a99380a86dd', '{"columns of shop.batches": "4728e57c3fbf3435"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "batches", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (9, 1, 1, 1, 'shop.copy', NULL, 21, '2027-01-02 10:45:03.297179+00', true, 'c22d01be8fff1d92f193334bbcb2b31e', '{"columns of shop.copy": "443d024e32f83463"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "copy", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (11, 1, 1, 1, 'shop.levels', NULL, 22, '2027-01-02 10:45:03.305639+00', true, 'a379063db5a06562f11fdcb898d9f310', '{"memory": {"snapshots": 1, "overwritten": ["shop.stock"]}, "columns of shop.levels": "561dc4757d9e6379"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "levels", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (10, 1, 1, 1, 'shop.last', NULL, 26, '2027-01-02 10:45:03.329078+00', true, 'b14823604724704d9294eb3f2120d597', '{"columns of shop.last": "443d024e32f83463"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "merge", "location": {"table": "last", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (7, 1, 1, 1, 'shop.audit', NULL, 27, '2027-01-02 10:45:03.342231+00', true, '2efee70d4697b0dc1d5c8764e2a34788', '{"columns of shop.audit": "7eac494597248536"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "audit", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (13, 1, 1, 1, 'shop.total', NULL, 29, '2027-01-02 10:45:03.357513+00', true, 'fff3b5bb6d6ff088f132b669f4c2315e', '{"columns of shop.total": "0db7c295357f0587"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "total", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (14, 1, 1, 1, 'shop.gate', NULL, 31, '2027-01-02 10:45:03.37339+00', true, '377f43f586b5423d464ee3b1c1dc0a43', '{"columns of shop.gate": "c523070aa7ee1cb9"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "gate", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (23, 1, 4, 4, 'shop.low', NULL, 39, '2027-01-02 10:45:04.154943+00', true, '0724a0f1dde9c67b5ff1594cb471f6bf', '{"memory": {"snapshots": 2}, "columns of shop.flags": "fdf26511d704f5a8", "columns of shop.alerts": "fdf26511d704f5a8"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (25, 1, 4, 4, 'shop.rates', NULL, 48, '2027-01-02 10:45:04.247548+00', true, '90365fba40d39404e3c18dc8612c7717', '{}', '{"files": [{"path": "in/1.csv", "rows": 1, "size": 9, "sha256": "294cfea3e41a99e6972304279b112b7cd6f36ef01f75354ce358a6c3f0fcd1d0", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798886704062822433:1798886704062822433"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "rates", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (51, 1, 7, 7, 'shop.total', NULL, 94, '2027-01-02 10:45:05.083103+00', true, 'fff3b5bb6d6ff088f132b669f4c2315e', '{"columns of shop.total": "0db7c295357f0587"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "total", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (15, 1, 2, 2, NULL, 'destination', 34, '2027-01-02 10:45:03.68744+00', false, NULL, '{}', '{"files": [], "notes": [], "result": null, "outputs": []}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (21, 1, 4, 4, 'shop.events', NULL, 43, '2027-01-02 10:45:04.171188+00', true, '90365fba40d39404e3c18dc8612c7717', '{}', '{"files": [{"path": "in/1.csv", "rows": 1, "size": 9, "sha256": "294cfea3e41a99e6972304279b112b7cd6f36ef01f75354ce358a6c3f0fcd1d0", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798886704062822433:1798886704062822433"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "events", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (28, 1, 4, 4, 'shop.batches', NULL, 50, '2027-01-02 10:45:04.260153+00', true, '23066542e7a934c564284a99380a86dd', '{"columns of shop.batches": "4728e57c3fbf3435"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "batches", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (27, 1, 4, 4, 'shop.audit', NULL, 61, '2027-01-02 10:45:04.333626+00', true, '2efee70d4697b0dc1d5c8764e2a34788', '{"columns of shop.audit": "7eac494597248536"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "audit", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (32, 1, 4, 4, 'shop.swept', NULL, 56, '2027-01-02 10:45:04.30186+00', true, NULL, '{"columns of shop.marks": "dd5dd441b1409a94"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (41, 1, 7, 7, 'shop.events', NULL, 79, '2027-01-02 10:45:04.963694+00', true, '90365fba40d39404e3c18dc8612c7717', '{}', '{"files": [{"path": "in/2.csv", "rows": 1, "size": 9, "sha256": "4423205f43a82bda79a455b04a21fd45677e9bd52e062466c955c23a58040339", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798886704871647583:1798886704871647583"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "events", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (47, 1, 7, 7, 'shop.batches', NULL, 85, '2027-01-02 10:45:05.022512+00', true, '23066542e7a934c564284a99380a86dd', '{"columns of shop.batches": "4728e57c3fbf3435"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "batches", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (49, 1, 7, 7, 'shop.last', NULL, 93, '2027-01-02 10:45:05.081417+00', true, 'b14823604724704d9294eb3f2120d597', '{"columns of shop.last": "443d024e32f83463"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "last", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (24, 1, 4, 4, 'shop.orders', NULL, 46, '2027-01-02 10:45:04.195303+00', true, '51c84a4b1a4744b9a5e3beaf09e03db3', '{}', '{"files": [{"path": "in/1.csv", "rows": 1, "size": 9, "sha256": "294cfea3e41a99e6972304279b112b7cd6f36ef01f75354ce358a6c3f0fcd1d0", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798886704062822433:1798886704062822433"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 0}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (30, 1, 4, 4, 'shop.last', NULL, 59, '2027-01-02 10:45:04.316953+00', true, 'b14823604724704d9294eb3f2120d597', '{"columns of shop.last": "443d024e32f83463"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 0}, "track": null, "write": "merge", "location": {"table": "last", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (44, 1, 7, 7, 'shop.rates', NULL, 78, '2027-01-02 10:45:04.959142+00', true, '90365fba40d39404e3c18dc8612c7717', '{}', '{"files": [{"path": "in/2.csv", "rows": 1, "size": 9, "sha256": "4423205f43a82bda79a455b04a21fd45677e9bd52e062466c955c23a58040339", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798886704871647583:1798886704871647583"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "rates", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (45, 1, 7, 7, 'shop.stock', NULL, 88, '2027-01-02 10:45:05.051945+00', true, 'f0d9509d0031aa280b0a87facda7b771', '{}', '{"files": [{"path": "stock.csv", "rows": 1, "size": 6, "sha256": "1d2b3f9329c4911bb253816118463791fe25beed234fa0c3be2784c0d7c1573d", "options": "44136fa3", "pattern": "6d71c213", "modified": "1798886704872664363:1798886704872664363"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "stock", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (50, 1, 7, 7, 'shop.levels', NULL, 96, '2027-01-02 10:45:05.092355+00', true, 'a379063db5a06562f11fdcb898d9f310', '{"memory": {"snapshots": 2, "overwritten": ["shop.stock"]}, "columns of shop.levels": "561dc4757d9e6379"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "levels", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (22, 1, 4, 4, 'shop.high', NULL, 49, '2027-01-02 10:45:04.249135+00', true, 'f249cd9e3fd65b5c16d10997123cce6d', '{"memory": {"snapshots": 2}, "columns of shop.flags": "9e6ce977502b07b6", "columns of shop.marks": "9e6ce977502b07b6", "columns of shop.alerts": "9e6ce977502b07b6"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (29, 1, 4, 4, 'shop.copy', NULL, 53, '2027-01-02 10:45:04.285236+00', true, 'c22d01be8fff1d92f193334bbcb2b31e', '{"columns of shop.copy": "443d024e32f83463"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "copy", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (33, 1, 4, 4, 'shop.total', NULL, 63, '2027-01-02 10:45:04.337199+00', true, 'fff3b5bb6d6ff088f132b669f4c2315e', '{"columns of shop.total": "0db7c295357f0587"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "total", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (42, 1, 7, 7, 'shop.high', NULL, 82, '2027-01-02 10:45:05.00175+00', true, 'f249cd9e3fd65b5c16d10997123cce6d', '{"memory": {"snapshots": 2}, "columns of shop.flags": "9e6ce977502b07b6", "columns of shop.marks": "9e6ce977502b07b6", "columns of shop.alerts": "9e6ce977502b07b6"}', '{"files": [], "notes": ["shop.alerts also has rows of shop.low, which no longer writes it. To remove them: rerail rebuild shop.alerts", "shop.flags also has rows of shop.low, which no longer writes it. To remove them: rerail rebuild shop.flags"], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (48, 1, 7, 7, 'shop.copy', NULL, 87, '2027-01-02 10:45:05.032029+00', true, 'c22d01be8fff1d92f193334bbcb2b31e', '{"columns of shop.copy": "443d024e32f83463"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "copy", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (46, 1, 7, 7, 'shop.audit', NULL, 91, '2027-01-02 10:45:05.071139+00', true, '2efee70d4697b0dc1d5c8764e2a34788', '{"columns of shop.audit": "7eac494597248536"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "audit", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (52, 2, 7, 7, 'shop.gate', NULL, 97, '2027-01-02 10:45:05.109692+00', false, NULL, '{}', NULL, NULL, NULL);
INSERT INTO rerail_data.runs VALUES (53, 1, 8, 8, NULL, 'destination', 99, '2027-01-02 10:45:05.196259+00', false, NULL, '{}', '{"files": [], "notes": [], "result": null, "outputs": []}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (26, 1, 4, 4, 'shop.stock', NULL, 54, '2027-01-02 10:45:04.28621+00', true, '116dda6723bff164df746bb860168987', '{}', '{"files": [{"path": "stock.csv", "rows": 1, "size": 6, "sha256": "bd9d24ea92a90f8fa4e3e9f4d11f86ed9135e09962bfc1d5ea4910c9e7efab42", "options": "44136fa3", "pattern": "6d71c213", "modified": "1798886704063270593:1798886704063270593"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "stock", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (31, 1, 4, 4, 'shop.levels', NULL, 62, '2027-01-02 10:45:04.334017+00', true, 'a379063db5a06562f11fdcb898d9f310', '{"memory": {"snapshots": 2, "overwritten": ["shop.stock"]}, "columns of shop.levels": "561dc4757d9e6379"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "levels", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (34, 1, 4, 4, 'shop.gate', NULL, 65, '2027-01-02 10:45:04.364982+00', true, '377f43f586b5423d464ee3b1c1dc0a43', '{"columns of shop.gate": "c523070aa7ee1cb9"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "gate", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (35, 1, 5, 5, NULL, 'destination', 67, '2027-01-02 10:45:04.520109+00', false, NULL, '{}', '{"files": [], "notes": [], "result": null, "outputs": []}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (12, 1, 1, 1, 'shop.swept', NULL, 32, '2027-01-02 10:45:03.396264+00', true, NULL, '{"columns of shop.marks": "dd5dd441b1409a94"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (40, 1, 6, 6, 'shop.high', NULL, 71, '2027-01-02 10:45:04.815191+00', true, 'f249cd9e3fd65b5c16d10997123cce6d', '{"memory": {"snapshots": 2}, "columns of shop.flags": "9e6ce977502b07b6", "columns of shop.marks": "9e6ce977502b07b6", "columns of shop.alerts": "9e6ce977502b07b6"}', '{"files": [], "notes": ["shop.alerts also has rows of shop.low, which no longer writes it. To remove them: rerail rebuild shop.alerts", "shop.flags also has rows of shop.low, which no longer writes it. To remove them: rerail rebuild shop.flags", "It only ran, since no rebuild would give all of its rows again. To give up its history: rerail rebuild shop.high"], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 3, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (43, 1, 7, 7, 'shop.orders', NULL, 80, '2027-01-02 10:45:04.992379+00', true, '51c84a4b1a4744b9a5e3beaf09e03db3', '{}', '{"files": [{"path": "in/2.csv", "rows": 1, "size": 9, "sha256": "4423205f43a82bda79a455b04a21fd45677e9bd52e062466c955c23a58040339", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798886704871647583:1798886704871647583"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);


INSERT INTO rerail_data.undo_12 VALUES (2, 12, 37);
INSERT INTO rerail_data.undo_12 VALUES (1, 3, 41);
INSERT INTO rerail_data.undo_12 VALUES (1, 41, 69);
INSERT INTO rerail_data.undo_12 VALUES (1, 69, 73);


INSERT INTO rerail_data.undo_38 VALUES (1, 1, 5, 38);


INSERT INTO rerail_data.undo_45 VALUES (0, 10, 45);


INSERT INTO rerail_data.undo_52 VALUES (1, 1, 20, 52);


INSERT INTO rerail_data.undo_57 VALUES (2, 25, 57);
INSERT INTO rerail_data.undo_57 VALUES (3, 57, 90);


INSERT INTO rerail_data.undo_64 VALUES (1, 30, 64);


INSERT INTO rerail_data.undo_70 VALUES (1, 24, 70);
INSERT INTO rerail_data.undo_70 VALUES (1, 24, 70);
INSERT INTO rerail_data.undo_70 VALUES (2, 55, 70);


SELECT pg_catalog.setval('rerail.executions_id_seq', 8, true);


SELECT pg_catalog.setval('rerail.logs_id_seq', 1, false);


SELECT pg_catalog.setval('rerail.notices_id_seq', 1, false);


SELECT pg_catalog.setval('rerail.steps_id_seq', 56, true);


SELECT pg_catalog.setval('rerail.strategies_id_seq', 3, true);


SELECT pg_catalog.setval('rerail.versions_id_seq', 2, true);


SELECT pg_catalog.setval('rerail_data.datasets_id_seq', 53, true);


SELECT pg_catalog.setval('rerail_data.ticks', 99, true);


ALTER TABLE ONLY rerail.databases
    ADD CONSTRAINT databases_pkey PRIMARY KEY (name);


ALTER TABLE ONLY rerail.executions
    ADD CONSTRAINT executions_compensates_key UNIQUE (compensates);


ALTER TABLE ONLY rerail.executions
    ADD CONSTRAINT executions_idempotency_key_key UNIQUE (idempotency_key);


ALTER TABLE ONLY rerail.executions
    ADD CONSTRAINT executions_pkey PRIMARY KEY (id);


ALTER TABLE ONLY rerail.expiries
    ADD CONSTRAINT expiries_pkey PRIMARY KEY (execution_id, part);


ALTER TABLE ONLY rerail.incidents
    ADD CONSTRAINT incidents_pkey PRIMARY KEY (target, kind);


ALTER TABLE ONLY rerail.installation
    ADD CONSTRAINT installation_is_only_one_key UNIQUE (is_only_one);


ALTER TABLE ONLY rerail.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (id);


ALTER TABLE ONLY rerail.logs
    ADD CONSTRAINT logs_pkey PRIMARY KEY (id);


ALTER TABLE ONLY rerail.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (number);


ALTER TABLE ONLY rerail.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (id);


ALTER TABLE ONLY rerail.reservations
    ADD CONSTRAINT reservations_pkey PRIMARY KEY (execution_id);


ALTER TABLE ONLY rerail.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (name);


ALTER TABLE ONLY rerail.services
    ADD CONSTRAINT services_pkey PRIMARY KEY (id);


ALTER TABLE ONLY rerail.steps
    ADD CONSTRAINT steps_execution_id_key_key UNIQUE (execution_id, key);


ALTER TABLE ONLY rerail.steps
    ADD CONSTRAINT steps_pkey PRIMARY KEY (id);


ALTER TABLE ONLY rerail.strategies
    ADD CONSTRAINT strategies_pkey PRIMARY KEY (id);


ALTER TABLE ONLY rerail.ticks
    ADD CONSTRAINT ticks_pkey PRIMARY KEY (name, at);


ALTER TABLE ONLY rerail.versions
    ADD CONSTRAINT versions_pkey PRIMARY KEY (id);


ALTER TABLE ONLY rerail_data.datasets
    ADD CONSTRAINT datasets_name_kind_scope_key UNIQUE (name, kind, scope);


ALTER TABLE ONLY rerail_data.datasets
    ADD CONSTRAINT datasets_pkey PRIMARY KEY (id);


ALTER TABLE ONLY rerail_data.expired_rows
    ADD CONSTRAINT expired_rows_pkey PRIMARY KEY (dataset_id, digest);


ALTER TABLE ONLY rerail_data.expiries
    ADD CONSTRAINT expiries_pkey PRIMARY KEY (step_id, dataset_id);


ALTER TABLE ONLY rerail_data.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (dataset_id, load_id, path);


ALTER TABLE ONLY rerail_data.guests
    ADD CONSTRAINT guests_pkey PRIMARY KEY (execution_id);


ALTER TABLE ONLY rerail_data.loads
    ADD CONSTRAINT loads_pkey PRIMARY KEY (id);


ALTER TABLE ONLY rerail_data.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (number);


ALTER TABLE ONLY rerail_data.owner
    ADD CONSTRAINT owner_is_only_one_key UNIQUE (is_only_one);


ALTER TABLE ONLY rerail_data.reads
    ADD CONSTRAINT reads_pkey PRIMARY KEY (step_id, dataset_id);


ALTER TABLE ONLY rerail_data.recreated_views
    ADD CONSTRAINT recreated_views_pkey PRIMARY KEY (name);


ALTER TABLE ONLY rerail_data.retired_heaps
    ADD CONSTRAINT retired_heaps_pkey PRIMARY KEY (id);


ALTER TABLE ONLY rerail_data.retired_heaps
    ADD CONSTRAINT retired_heaps_undoes_key UNIQUE (undoes);


ALTER TABLE ONLY rerail_data.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (step_id);


ALTER TABLE ONLY rerail_data.schemas
    ADD CONSTRAINT schemas_pkey PRIMARY KEY (name);


CREATE UNIQUE INDEX databases_by_owner ON rerail.databases USING btree (owner) WHERE (dropped_at IS NULL);


CREATE INDEX executions_active ON rerail.executions USING btree (id) WHERE (finished_at IS NULL);


CREATE INDEX executions_by_origin ON rerail.executions USING btree (origin) WHERE (origin IS NOT NULL);


CREATE INDEX executions_by_parent ON rerail.executions USING btree (parent_id) WHERE (parent_id IS NOT NULL);


CREATE INDEX executions_by_root ON rerail.executions USING btree (root_id, path);


CREATE INDEX executions_by_target ON rerail.executions USING btree (target, id);


CREATE INDEX executions_by_track ON rerail.executions USING btree (((placement ->> 'track'::text)), id) WHERE (placement IS NOT NULL);


CREATE INDEX executions_to_tell ON rerail.executions USING btree (id) WHERE is_to_be_told;


CREATE INDEX expiries_pending ON rerail.expiries USING btree (strategy_id, part) WHERE (done_at IS NULL);


CREATE INDEX logs_by_step ON rerail.logs USING btree (step_id, id);


CREATE INDEX notices_unsent ON rerail.notices USING btree (id) WHERE (not_before IS NOT NULL);


CREATE INDEX steps_by_hook_key ON rerail.steps USING btree (hook_key) WHERE ((work ->> 'kind'::text) = 'python'::text);


CREATE INDEX steps_by_stage ON rerail.steps USING btree (stage, execution_id);


CREATE INDEX steps_by_track ON rerail.steps USING btree (((work ->> 'track'::text)), finished_at) WHERE ((work ->> 'track'::text) IS NOT NULL);


CREATE INDEX steps_in_doubt ON rerail.steps USING btree (id) WHERE in_doubt;


CREATE INDEX steps_in_flight ON rerail.steps USING btree (root_id, queue) WHERE ((status = ANY (ARRAY['ready'::text, 'running'::text])) AND (published_at IS NOT NULL));


CREATE INDEX steps_in_pools ON rerail.steps USING btree (id) WHERE ((pools IS NOT NULL) AND (in_doubt OR ((status = 'ready'::text) AND (published_at IS NOT NULL))));


CREATE INDEX steps_unpublished ON rerail.steps USING btree (root_id, queue, id) WHERE ((status = 'ready'::text) AND (published_at IS NULL));


CREATE INDEX steps_unsettled ON rerail.steps USING btree (execution_id, status) WHERE (NOT passed_on);


CREATE INDEX steps_with_triggers ON rerail.steps USING btree (execution_id) WHERE (triggers IS NOT NULL);


CREATE UNIQUE INDEX strategies_by_name ON rerail.strategies USING btree (name) WHERE (deleted_at IS NULL);


CREATE INDEX ticks_waiting ON rerail.ticks USING btree (name, at) WHERE (outcome = 'waiting'::text);


CREATE INDEX expiries_by_dataset ON rerail_data.expiries USING btree (dataset_id, tick);


CREATE INDEX heap_10_846b67a0891c ON rerail_data.heap_10 USING btree (_rerail_load) WHERE (_rerail_load > 0);


CREATE INDEX heap_14_846b67a0891c ON rerail_data.heap_14 USING btree (_rerail_load) WHERE (_rerail_load > 14);


CREATE INDEX heap_16_846b67a0891c ON rerail_data.heap_16 USING btree (_rerail_load) WHERE (_rerail_load > 16);


CREATE INDEX heap_17_846b67a0891c ON rerail_data.heap_17 USING btree (_rerail_load) WHERE (_rerail_load > 17);


CREATE INDEX heap_1_846b67a0891c ON rerail_data.heap_1 USING btree (_rerail_load) WHERE (_rerail_load > 1);


CREATE INDEX heap_20_846b67a0891c ON rerail_data.heap_20 USING btree (_rerail_load) WHERE (_rerail_load > 20);


CREATE UNIQUE INDEX heap_20_e13251a71c0e ON rerail_data.heap_20 USING btree (id);


CREATE INDEX heap_23_846b67a0891c ON rerail_data.heap_23 USING btree (_rerail_load) WHERE (_rerail_load > 23);


CREATE INDEX heap_28_846b67a0891c ON rerail_data.heap_28 USING btree (_rerail_load) WHERE (_rerail_load > 0);


CREATE INDEX heap_2_846b67a0891c ON rerail_data.heap_2 USING btree (_rerail_load) WHERE (_rerail_load > 2);


CREATE INDEX heap_3_846b67a0891c ON rerail_data.heap_3 USING btree (_rerail_load) WHERE (_rerail_load > 3);


CREATE INDEX heap_5_846b67a0891c ON rerail_data.heap_5 USING btree (_rerail_load) WHERE (_rerail_load > 5);


CREATE UNIQUE INDEX heap_5_e13251a71c0e ON rerail_data.heap_5 USING btree (id);


CREATE INDEX heap_8_846b67a0891c ON rerail_data.heap_8 USING btree (_rerail_load) WHERE (_rerail_load > 8);


CREATE INDEX loads_by_dataset ON rerail_data.loads USING btree (dataset_id, id);


CREATE INDEX loads_by_path ON rerail_data.loads USING btree (((file ->> 'path'::text)), id) WHERE (file IS NOT NULL);


CREATE INDEX loads_by_step ON rerail_data.loads USING btree (step_id);


CREATE INDEX loads_tainted ON rerail_data.loads USING btree (dataset_id) WHERE ((tainted_by IS NOT NULL) AND (undone_tick IS NULL));


CREATE INDEX reads_by_dataset ON rerail_data.reads USING btree (dataset_id, "position");


CREATE INDEX retired_heaps_by_dataset ON rerail_data.retired_heaps USING btree (dataset_id);


CREATE INDEX runs_by_execution ON rerail_data.runs USING btree (execution_id);


CREATE INDEX runs_standing ON rerail_data.runs USING btree (stage, changed, tick) WHERE (undone_by IS NULL);


CREATE INDEX runs_tainted ON rerail_data.runs USING btree (stage) WHERE ((tainted_by IS NOT NULL) AND (undone_by IS NULL));


CREATE INDEX undo_12__rerail_removed_by_idx ON rerail_data.undo_12 USING btree (_rerail_removed_by);


CREATE INDEX undo_38__rerail_removed_by_idx ON rerail_data.undo_38 USING btree (_rerail_removed_by);


CREATE INDEX undo_45__rerail_removed_by_idx ON rerail_data.undo_45 USING btree (_rerail_removed_by);


CREATE INDEX undo_52__rerail_removed_by_idx ON rerail_data.undo_52 USING btree (_rerail_removed_by);


CREATE INDEX undo_57__rerail_removed_by_idx ON rerail_data.undo_57 USING btree (_rerail_removed_by);


CREATE INDEX undo_64__rerail_removed_by_idx ON rerail_data.undo_64 USING btree (_rerail_removed_by);


CREATE INDEX undo_70__rerail_removed_by_idx ON rerail_data.undo_70 USING btree (_rerail_removed_by);


ALTER TABLE ONLY rerail.executions
    ADD CONSTRAINT executions_version_id_fkey FOREIGN KEY (version_id) REFERENCES rerail.versions(id);


ALTER TABLE ONLY rerail.expiries
    ADD CONSTRAINT expiries_execution_id_fkey FOREIGN KEY (execution_id) REFERENCES rerail.executions(id);


ALTER TABLE ONLY rerail.expiries
    ADD CONSTRAINT expiries_strategy_id_fkey FOREIGN KEY (strategy_id) REFERENCES rerail.strategies(id);


ALTER TABLE ONLY rerail.notices
    ADD CONSTRAINT notices_execution_id_fkey FOREIGN KEY (execution_id) REFERENCES rerail.executions(id);


ALTER TABLE ONLY rerail.reservations
    ADD CONSTRAINT reservations_execution_id_fkey FOREIGN KEY (execution_id) REFERENCES rerail.executions(id);


ALTER TABLE ONLY rerail.steps
    ADD CONSTRAINT steps_execution_id_fkey FOREIGN KEY (execution_id) REFERENCES rerail.executions(id);


ALTER TABLE ONLY rerail.ticks
    ADD CONSTRAINT ticks_execution_id_fkey FOREIGN KEY (execution_id) REFERENCES rerail.executions(id);


