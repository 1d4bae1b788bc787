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


CREATE TABLE rerail_data.heap_11 (
    id bigint,
    n bigint,
    _rerail_load bigint DEFAULT 11 NOT NULL
);


CREATE TABLE rerail_data.heap_12 (
    qty bigint,
    _rerail_load bigint DEFAULT 12 NOT NULL
);


CREATE TABLE rerail_data.heap_13 (
    count bigint,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_16 (
    qty bigint,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_19 (
    id bigint,
    n bigint,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_2 (
    id bigint,
    n bigint,
    _rerail_load bigint DEFAULT 2 NOT NULL
);


CREATE TABLE rerail_data.heap_20 (
    id bigint,
    n bigint,
    _rerail_load bigint DEFAULT 20 NOT NULL
);


CREATE TABLE rerail_data.heap_22 (
    id bigint,
    open bigint,
    _rerail_load bigint DEFAULT 22 NOT NULL
);


CREATE TABLE rerail_data.heap_24 (
    id bigint,
    n bigint,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_27 (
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


CREATE TABLE rerail_data.heap_4 (
    n integer,
    _rerail_load bigint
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


CREATE TABLE rerail_data.undo_41 (
    id bigint,
    n bigint,
    _rerail_load bigint,
    _rerail_removed_by bigint
);


CREATE TABLE rerail_data.undo_47 (
    qty bigint,
    _rerail_load bigint,
    _rerail_removed_by bigint
);


CREATE TABLE rerail_data.undo_54 (
    id bigint,
    n bigint,
    _rerail_load bigint,
    _rerail_removed_by bigint
);


CREATE TABLE rerail_data.undo_63 (
    "?column?" integer,
    _rerail_load bigint,
    _rerail_removed_by bigint
);


CREATE TABLE rerail_data.undo_66 (
    sum numeric,
    _rerail_load bigint,
    _rerail_removed_by bigint
);


CREATE TABLE rerail_data.undo_74 (
    n bigint,
    _rerail_load bigint,
    _rerail_removed_by bigint
);


CREATE TABLE rerail_data.undo_9 (
    n integer,
    _rerail_load bigint,
    _rerail_removed_by bigint
);


CREATE VIEW shop.alerts AS
 SELECT n
   FROM ( SELECT heap_3.n
           FROM rerail_data.heap_3) rows;


CREATE VIEW shop.audit AS
 SELECT id,
    n
   FROM ( SELECT heap_24.id,
            heap_24.n
           FROM rerail_data.heap_24) rows;


CREATE VIEW shop.batches AS
 SELECT count
   FROM ( SELECT heap_13.count
           FROM rerail_data.heap_13) rows;


CREATE VIEW shop.copy AS
 SELECT id,
    n
   FROM ( SELECT heap_19.id,
            heap_19.n
           FROM rerail_data.heap_19) rows;


CREATE VIEW shop.events AS
 SELECT id,
    n
   FROM ( SELECT heap_1.id,
            heap_1.n
           FROM rerail_data.heap_1) rows;


CREATE VIEW shop.flags AS
 SELECT n
   FROM ( SELECT heap_4.n
           FROM rerail_data.heap_4) rows;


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
   FROM ( SELECT heap_2.id,
            heap_2.n
           FROM rerail_data.heap_2) rows;


CREATE VIEW shop.rates AS
 SELECT id,
    n
   FROM ( SELECT heap_11.id,
            heap_11.n
           FROM rerail_data.heap_11) rows;


CREATE VIEW shop.stamps AS
 SELECT id,
    open
   FROM ( SELECT heap_22.id,
            heap_22.open
           FROM rerail_data.heap_22) rows;


CREATE VIEW shop.stock AS
 SELECT qty
   FROM ( SELECT heap_12.qty
           FROM rerail_data.heap_12) rows;


CREATE VIEW shop.total AS
 SELECT sum
   FROM ( SELECT heap_27.sum
           FROM rerail_data.heap_27) rows;


INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (1, 'run', 'shop.daily', '{"action": "run", "params": {"open": "1"}, "target": "daily", "requester": "recorder"}', NULL, '{"open": "1"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 11:13:46.161322+00', '2027-01-02 11:13:46.221912+00', '2027-01-02 11:13:47.129657+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (2, 'run', 'shop.mirror', '{"action": "run", "target": "mirror", "requester": "recorder"}', NULL, '{}', '{}', 1, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 2, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 11:13:47.158977+00', '2027-01-02 11:13:47.177365+00', '1927-01-26 11:13:47.498229+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (3, 'cleanup', NULL, '{"action": "cleanup", "requester": "root"}', NULL, '{}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 11:13:47.509419+00', '2027-01-02 11:13:47.518453+00', '2027-01-02 11:13:47.548914+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (4, 'run', 'shop.daily', '{"action": "run", "params": {"open": "1"}, "target": "daily", "requester": "recorder"}', NULL, '{"open": "1"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 11:13:47.559281+00', '2027-01-02 11:13:47.564436+00', '2027-01-02 11:13:47.751341+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (5, 'run', 'shop.mirror', '{"action": "run", "target": "mirror", "requester": "recorder"}', NULL, '{}', '{}', 1, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 5, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 11:13:47.756776+00', '2027-01-02 11:13:47.767053+00', '2027-01-02 11:13:47.940147+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (6, 'rebuild', 'shop.marks', '{"action": "rebuild", "target": "marks", "requester": "root"}', NULL, '{}', '{}', 2, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 11:13:47.975659+00', '2027-01-02 11:13:47.979493+00', '2027-01-02 11:13:48.039574+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (7, 'run', 'shop.daily', '{"action": "run", "params": {"open": "0"}, "target": "daily", "requester": "recorder"}', NULL, '{"open": "0"}', '{}', 2, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'failed', NULL, 0, NULL, 'shop.gate: shop/rerail.yaml:16: division by zero', '{}', 'none', false, false, false, false, '{}', '2027-01-02 11:13:48.050943+00', '2027-01-02 11:13:48.061643+00', '2027-01-02 11:13:48.234991+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (8, 'run', 'shop.mirror', '{"action": "run", "target": "mirror", "requester": "recorder"}', NULL, '{}', '{}', 2, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 8, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 11:13:48.241467+00', '2027-01-02 11:13:48.256164+00', '2027-01-02 11:13:48.36942+00');


INSERT INTO rerail.expiries VALUES (2, 'processed', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (2, 'extracted', 1, NULL, '2027-01-02 11:13:47.537671+00');
INSERT INTO rerail.expiries VALUES (5, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (5, 'processed', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (8, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (8, 'processed', 1, NULL, NULL);


INSERT INTO rerail.installation VALUES ('bc85f4b4-436b-4023-884d-fe6a61fadb18', true);


INSERT INTO rerail.migrations VALUES (1, '2027-01-02 11:13:45.955024+00');


INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (15, 1, 1, 'shop.gate', 14, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.gate', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.gate,shop.audit}', false, true, NULL, '53559055-3bb2-4171-a550-da30183b62e6', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:46.696446+00', NULL, '2027-01-02 11:13:46.699714+00', '2027-01-02 11:13:46.750781+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "gate", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (1, 1, 1, 'shop.events', 0, '{shop.batches,shop.copy,shop.last,shop.stamp,shop.swept}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.events', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.events}', false, true, NULL, '2cbe8103-623f-44d6-b31a-91b324362837', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:46.227977+00', NULL, '2027-01-02 11:13:46.236709+00', '2027-01-02 11:13:46.510671+00', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 13, "sha256": "b8a65cf1ce31d2ee5c5f3a1ef60123a26b55cc6668718fb39de94820a880e01c", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888426155271893:1798888426155271893"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "events", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (2, 1, 1, 'shop.high', 1, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.high', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts,shop.flags,shop.marks}', false, true, NULL, '498ccb43-329b-43c2-8aef-4b681a8e2bd9', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:46.228163+00', NULL, '2027-01-02 11:13:46.262078+00', '2027-01-02 11:13:46.511425+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (4, 1, 1, 'shop.orders', 3, '{shop.audit,shop.total}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, '0f86f46f-a2e4-4c6d-8e7a-b544a94ab437', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:46.228194+00', NULL, '2027-01-02 11:13:46.279541+00', '2027-01-02 11:13:46.53188+00', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 13, "sha256": "b8a65cf1ce31d2ee5c5f3a1ef60123a26b55cc6668718fb39de94820a880e01c", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888426155271893:1798888426155271893"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (6, 1, 1, 'shop.stock', 5, '{shop.levels}', 0, true, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.stock', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.stock}', false, true, NULL, '8f8c8849-0db5-4480-b625-1d83f85ab750', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:46.229248+00', NULL, '2027-01-02 11:13:46.524331+00', '2027-01-02 11:13:46.570566+00', '{"files": [{"path": "stock.csv", "rows": 1, "size": 6, "sha256": "0cde068c6c3e900b2eec1bb4881dde6eeb5909fb229859a83db75a72d34025e7", "options": "44136fa3", "pattern": "6d71c213", "modified": "1798888426155383603:1798888426155383603"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "stock", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (5, 1, 1, 'shop.rates', 4, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.rates', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.rates}', false, true, NULL, 'ca34ad31-83aa-4558-99bb-1465ded1a314', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:46.229225+00', NULL, '2027-01-02 11:13:46.520021+00', '2027-01-02 11:13:46.575522+00', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 13, "sha256": "b8a65cf1ce31d2ee5c5f3a1ef60123a26b55cc6668718fb39de94820a880e01c", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888426155271893:1798888426155271893"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "rates", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (8, 1, 1, 'shop.batches', 7, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.batches', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.batches,shop.events}', false, true, NULL, 'efe6d404-f587-402c-88ac-6021de3309f3', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:46.521457+00', NULL, '2027-01-02 11:13:46.538331+00', '2027-01-02 11:13:46.580353+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "batches", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (14, 1, 1, 'shop.total', 13, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.total', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.total,shop.orders}', false, true, NULL, '87bb0a45-c0f3-4c99-8e88-2f9763b77544', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:46.584477+00', NULL, '2027-01-02 11:13:46.671155+00', '2027-01-02 11:13:46.730039+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "total", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (13, 1, 1, 'shop.swept', 12, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.swept', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.marks,shop.events}', false, true, NULL, 'd371eb2d-5b0c-472f-ac7c-47b019674e95', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:46.584409+00', NULL, '2027-01-02 11:13:46.652303+00', '2027-01-02 11:13:46.754384+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (16, 2, 2, 'destination 0', 0, '{shop.events,shop.rated}', 0, false, '{"kind": "provision", "areas": ["extracted", "processed"], "outside": ["shop.rates"]}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 2, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{shop.rates}', false, true, NULL, '3ffa99c7-206d-4187-ad05-ad1d547fedfc', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.177528+00', NULL, '2027-01-02 11:13:47.183033+00', '2027-01-02 11:13:47.367743+00', '{"files": [], "notes": [], "result": null, "outputs": []}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (9, 1, 1, 'shop.copy', 8, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.copy', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.copy,shop.events}', false, true, NULL, 'd05f7bda-d3c0-455b-8b54-b92e9db0b873', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:46.521521+00', NULL, '2027-01-02 11:13:46.582046+00', '2027-01-02 11:13:46.648205+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "copy", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (23, 4, 4, 'shop.high', 1, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.high', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts,shop.flags,shop.marks}', false, true, NULL, 'e3b37773-b21a-4f01-8d20-6af480b2f897', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.567+00', NULL, '2027-01-02 11:13:47.571952+00', '2027-01-02 11:13:47.631469+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (27, 4, 4, 'shop.stock', 5, '{shop.levels}', 0, true, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.stock', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.stock}', false, true, NULL, 'd7337ac7-9e39-45b8-a877-4788413aa39d', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.567054+00', NULL, '2027-01-02 11:13:47.636582+00', '2027-01-02 11:13:47.696492+00', '{"files": [{"path": "stock.csv", "rows": 1, "size": 6, "sha256": "bd9d24ea92a90f8fa4e3e9f4d11f86ed9135e09962bfc1d5ea4910c9e7efab42", "options": "44136fa3", "pattern": "6d71c213", "modified": "1798888427558271113:1798888427558271113"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "stock", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (34, 4, 4, 'shop.swept', 12, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.swept', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.marks,shop.events}', false, true, NULL, '615a37cc-69e4-4f2b-a56e-2336f7ff58b4', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.663615+00', NULL, '2027-01-02 11:13:47.723878+00', '2027-01-02 11:13:47.743048+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (44, 7, 7, 'shop.high', 1, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.high', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts,shop.flags,shop.marks}', false, true, NULL, 'ccf43caf-57eb-49f9-84d0-fb98245787df', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:48.066512+00', NULL, '2027-01-02 11:13:48.07496+00', '2027-01-02 11:13:48.152461+00', '{"files": [], "notes": ["shop.alerts also has rows of shop.low, which no longer writes it. To remove them: rerail rebuild shop.alerts", "shop.flags also has rows of shop.low, which no longer writes it. To remove them: rerail rebuild shop.flags"], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (3, 1, 1, 'shop.low', 2, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.low', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts,shop.flags}', false, true, NULL, '15e9bb69-37d4-4d31-a655-852381824d72', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:46.228181+00', NULL, '2027-01-02 11:13:46.281544+00', '2027-01-02 11:13:46.593682+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (10, 1, 1, 'shop.last', 9, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.last', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.last,shop.events}', false, true, NULL, 'bf31f471-6918-4c49-ad9f-3034387c6e77', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:46.521537+00', NULL, '2027-01-02 11:13:46.586783+00', '2027-01-02 11:13:46.665299+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "merge", "location": {"table": "last", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (12, 1, 1, 'shop.stamp', 11, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.stamp', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.stamps,shop.events}', false, true, NULL, '18235a6c-38ce-4ee2-94c7-aab47fda6a6b', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:46.521551+00', NULL, '2027-01-02 11:13:46.601541+00', '2027-01-02 11:13:47.121655+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "stamps", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (20, 2, 2, 'shop.swept', 4, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.swept as out.swept", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.swept', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 2, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{"out.marks at ${FAR}","raw.events at ${FAR}"}', false, true, NULL, 'e7f2d5a9-df2c-4801-8786-d3ba8e0be8e8', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.416439+00', NULL, '2027-01-02 11:13:47.420141+00', '2027-01-02 11:13:47.463687+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": "shop.mirror", "write": "append", "location": {"table": "marks", "schema": "out", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (26, 4, 4, 'shop.rates', 4, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.rates', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.rates}', false, true, NULL, '9315723e-1bee-4ac5-a0ee-f0c2cf216540', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.567042+00', NULL, '2027-01-02 11:13:47.624474+00', '2027-01-02 11:13:47.656872+00', '{"files": [{"path": "in/1.csv", "rows": 1, "size": 9, "sha256": "294cfea3e41a99e6972304279b112b7cd6f36ef01f75354ce358a6c3f0fcd1d0", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888427558127163:1798888427558127163"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "rates", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (24, 4, 4, 'shop.low', 2, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.low', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts,shop.flags}', false, true, NULL, '35077bde-4894-4d4c-aac8-4e3e8fe85fe5', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.567015+00', NULL, '2027-01-02 11:13:47.574864+00', '2027-01-02 11:13:47.667192+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (11, 1, 1, 'shop.levels', 10, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.levels', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.levels,shop.stock}', false, true, NULL, '7b9e82eb-99c0-4279-9c0c-0be5776a1241', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:46.570718+00', NULL, '2027-01-02 11:13:46.571772+00', '2027-01-02 11:13:46.624757+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "levels", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (7, 1, 1, 'shop.audit', 6, '{shop.gate}', 0, true, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.audit', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.audit,shop.orders}', false, true, NULL, '1067a355-3ff7-4ba4-bdf2-ea3dfdd0df72', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:46.537481+00', NULL, '2027-01-02 11:13:46.642634+00', '2027-01-02 11:13:46.696363+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "audit", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (17, 2, 2, 'shop.events', 1, '{shop.copy,shop.swept}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.events as raw.events", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.events', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 2, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{"raw.events at ${FAR}"}', false, true, NULL, '806e5115-bacf-4e02-b941-e6c79384861d', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.373726+00', NULL, '2027-01-02 11:13:47.37499+00', '2027-01-02 11:13:47.411372+00', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 13, "sha256": "b8a65cf1ce31d2ee5c5f3a1ef60123a26b55cc6668718fb39de94820a880e01c", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888426155271893:1798888426155271893"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": "shop.mirror", "write": "append", "location": {"table": "events", "schema": "raw", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (46, 7, 7, 'shop.rates', 3, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.rates', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.rates}', false, true, NULL, '7e656846-1e55-4d4f-a655-d7925dfba3dd', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:48.066539+00', NULL, '2027-01-02 11:13:48.085728+00', '2027-01-02 11:13:48.132558+00', '{"files": [{"path": "in/2.csv", "rows": 1, "size": 9, "sha256": "4423205f43a82bda79a455b04a21fd45677e9bd52e062466c955c23a58040339", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888428047547063:1798888428047547063"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "rates", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (18, 2, 2, 'shop.rated', 2, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.rated as out.rated", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.rated', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 2, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{"out.rated at ${FAR}","raw.rates at ${FAR}",shop.rates}', false, true, NULL, '777c5e73-de02-4b9c-bdc7-ff919e8a9005', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.373785+00', NULL, '2027-01-02 11:13:47.375777+00', '2027-01-02 11:13:47.463666+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "rated", "schema": "out", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (19, 2, 2, 'shop.copy', 3, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.copy as out.copy", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.copy', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 2, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{"out.copy at ${FAR}","raw.events at ${FAR}"}', false, true, NULL, 'f834f7cb-973f-46a2-954b-1178080661ef', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.416381+00', NULL, '2027-01-02 11:13:47.420172+00', '2027-01-02 11:13:47.494199+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": "shop.mirror", "write": "append", "location": {"table": "copy", "schema": "out", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (21, 3, 3, '0', 0, '{}', 0, false, '{"due": {"extracted": [{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 2, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}]}, "kind": "expire"}', 'shop', NULL, 'expiry of shop.mirror', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{"raw.rates at ${FAR}","out.rated at ${FAR}","out.copy at ${FAR}","raw.events at ${FAR}","out.marks at ${FAR}",shop.rates}', false, true, NULL, '3c9ebf0b-6622-4790-bf55-11642afb977a', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 11:13:47.518573+00', NULL, '2027-01-02 11:13:47.52017+00', '2027-01-02 11:13:47.541494+00', '{"files": [], "notes": ["Deleted the rows of 1 run from raw.events."], "result": null, "outputs": []}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (22, 4, 4, 'shop.events', 0, '{shop.batches,shop.copy,shop.last,shop.stamp,shop.swept}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.events', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.events}', false, true, NULL, '61954666-42e2-4088-8cff-8dc5a63c155a', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.56692+00', NULL, '2027-01-02 11:13:47.569217+00', '2027-01-02 11:13:47.615398+00', '{"files": [{"path": "in/1.csv", "rows": 1, "size": 9, "sha256": "294cfea3e41a99e6972304279b112b7cd6f36ef01f75354ce358a6c3f0fcd1d0", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888427558127163:1798888427558127163"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "events", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (32, 4, 4, 'shop.levels', 10, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.levels', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.levels,shop.stock}', false, true, NULL, '1a2f1010-6f66-40fa-b2be-635bb47432d0', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.696571+00', NULL, '2027-01-02 11:13:47.698935+00', '2027-01-02 11:13:47.726749+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "levels", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (25, 4, 4, 'shop.orders', 3, '{shop.audit,shop.total}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, 'e179c9a9-622d-4915-8db7-df5ebb29cc33', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.56703+00', NULL, '2027-01-02 11:13:47.586234+00', '2027-01-02 11:13:47.646642+00', '{"files": [{"path": "in/1.csv", "rows": 1, "size": 9, "sha256": "294cfea3e41a99e6972304279b112b7cd6f36ef01f75354ce358a6c3f0fcd1d0", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888427558127163:1798888427558127163"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 0}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (29, 4, 4, 'shop.batches', 7, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.batches', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.batches,shop.events}', false, true, NULL, 'e4ab843b-2e90-41f8-b644-ca4c7d88151e', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.620139+00', NULL, '2027-01-02 11:13:47.65205+00', '2027-01-02 11:13:47.684079+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "batches", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (33, 4, 4, 'shop.stamp', 11, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.stamp', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.stamps,shop.events}', false, true, NULL, 'e38bead2-4bd0-4db6-ae2c-d3009d284fc4', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.638046+00', NULL, '2027-01-02 11:13:47.692642+00', '2027-01-02 11:13:47.746152+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "stamps", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (37, 5, 5, 'destination 0', 0, '{shop.events,shop.rated}', 0, false, '{"kind": "provision", "areas": ["extracted", "processed"], "outside": ["shop.rates"]}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 5, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{shop.rates}', false, true, NULL, '9065b587-6c5d-4547-9652-3c9f9ce07309', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.767308+00', NULL, '2027-01-02 11:13:47.77153+00', '2027-01-02 11:13:47.838593+00', '{"files": [], "notes": [], "result": null, "outputs": []}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (43, 7, 7, 'shop.events', 0, '{shop.batches,shop.copy,shop.last,shop.stamp}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.events', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.events}', false, true, NULL, '0f4f3104-5ddc-4c93-8489-da77741f5946', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:48.066424+00', NULL, '2027-01-02 11:13:48.069119+00', '2027-01-02 11:13:48.121787+00', '{"files": [{"path": "in/2.csv", "rows": 1, "size": 9, "sha256": "4423205f43a82bda79a455b04a21fd45677e9bd52e062466c955c23a58040339", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888428047547063:1798888428047547063"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "events", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (55, 7, 7, 'shop.gate', 12, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.gate', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.gate,shop.audit}', false, true, NULL, '6e647890-d33e-4672-ac1e-de69c9211f56', 'failed', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 11:13:48.198455+00', NULL, '2027-01-02 11:13:48.198767+00', '2027-01-02 11:13:48.224019+00', NULL, 'shop/rerail.yaml:16: division by zero');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (30, 4, 4, 'shop.copy', 8, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.copy', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.copy,shop.events}', false, true, NULL, 'cafbd82b-dedd-4fd2-8f0c-0b62e22c5811', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.620207+00', NULL, '2027-01-02 11:13:47.664324+00', '2027-01-02 11:13:47.689203+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "copy", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (28, 4, 4, 'shop.audit', 6, '{shop.gate}', 0, true, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.audit', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.audit,shop.orders}', false, true, NULL, '71cc0137-bb5d-4973-9237-37fff0942337', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.65412+00', NULL, '2027-01-02 11:13:47.697024+00', '2027-01-02 11:13:47.713079+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "audit", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (36, 4, 4, 'shop.gate', 14, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.gate', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.gate,shop.audit}', false, true, NULL, '72618d88-c29f-414b-8df7-14aaa72a0535', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.713173+00', NULL, '2027-01-02 11:13:47.715334+00', '2027-01-02 11:13:47.736226+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "gate", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (31, 4, 4, 'shop.last', 9, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.last', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.last,shop.events}', false, true, NULL, 'abc0be4b-1d32-4cd3-9342-83d7eb632971', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.620333+00', NULL, '2027-01-02 11:13:47.67566+00', '2027-01-02 11:13:47.715869+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 0}, "track": null, "write": "merge", "location": {"table": "last", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (35, 4, 4, 'shop.total', 13, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.total', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.total,shop.orders}', false, true, NULL, 'f5f5738e-131b-46cd-a7ad-87348af48c37', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.676031+00', NULL, '2027-01-02 11:13:47.733255+00', '2027-01-02 11:13:47.747212+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "total", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (45, 7, 7, 'shop.orders', 2, '{shop.audit,shop.total}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.orders', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, '99d1a0b4-9148-422c-91c2-25047d358ed3', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:48.066526+00', NULL, '2027-01-02 11:13:48.081163+00', '2027-01-02 11:13:48.141959+00', '{"files": [{"path": "in/2.csv", "rows": 1, "size": 9, "sha256": "4423205f43a82bda79a455b04a21fd45677e9bd52e062466c955c23a58040339", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888428047547063:1798888428047547063"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (49, 7, 7, 'shop.batches', 6, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.batches', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.batches,shop.events}', false, true, NULL, 'dce18313-2d11-4341-9b52-833c819568a6', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:48.126718+00', NULL, '2027-01-02 11:13:48.136508+00', '2027-01-02 11:13:48.155143+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "batches", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (38, 5, 5, 'shop.events', 1, '{shop.copy,shop.swept}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.events as raw.events", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.events', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 5, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{"raw.events at ${FAR}"}', false, true, NULL, '1712c6ce-a675-4a07-ad2d-f2c9edd59b7b', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.843086+00', NULL, '2027-01-02 11:13:47.848695+00', '2027-01-02 11:13:47.890418+00', '{"files": [{"path": "in/1.csv", "rows": 1, "size": 9, "sha256": "294cfea3e41a99e6972304279b112b7cd6f36ef01f75354ce358a6c3f0fcd1d0", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888427558127163:1798888427558127163"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "events", "schema": "raw", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (40, 5, 5, 'shop.copy', 3, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.copy as out.copy", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.copy', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 5, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{"out.copy at ${FAR}","raw.events at ${FAR}"}', false, true, NULL, '4c00f619-ecfb-4d18-bab7-79bb5ab947c2', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.895455+00', NULL, '2027-01-02 11:13:47.906601+00', '2027-01-02 11:13:47.925831+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "copy", "schema": "out", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (41, 5, 5, 'shop.swept', 4, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.swept as out.swept", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.swept', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 5, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{"out.marks at ${FAR}","raw.events at ${FAR}"}', false, true, NULL, '7d6046da-9c2c-44cc-bafd-5b26afc68f24', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.895536+00', NULL, '2027-01-02 11:13:47.907595+00', '2027-01-02 11:13:47.935617+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "marks", "schema": "out", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (47, 7, 7, 'shop.stock', 4, '{shop.levels}', 0, true, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.stock', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.stock}', false, true, NULL, 'cf4a380b-84f0-49db-9244-fe171f050411', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:48.066552+00', NULL, '2027-01-02 11:13:48.126199+00', '2027-01-02 11:13:48.165246+00', '{"files": [{"path": "stock.csv", "rows": 1, "size": 6, "sha256": "1d2b3f9329c4911bb253816118463791fe25beed234fa0c3be2784c0d7c1573d", "options": "44136fa3", "pattern": "6d71c213", "modified": "1798888428048708733:1798888428048708733"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "stock", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (50, 7, 7, 'shop.copy', 7, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.copy', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.copy,shop.events}', false, true, NULL, '4c2aa430-64d1-48ee-a350-e5f4244f5b7d', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:48.126779+00', NULL, '2027-01-02 11:13:48.152853+00', '2027-01-02 11:13:48.170025+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "copy", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (39, 5, 5, 'shop.rated', 2, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.rated as out.rated", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.rated', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 5, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{"out.rated at ${FAR}","raw.rates at ${FAR}",shop.rates}', false, true, NULL, '3e0ae21a-ac90-461e-aea6-bfc94077d2aa', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.843156+00', NULL, '2027-01-02 11:13:47.849984+00', '2027-01-02 11:13:47.884047+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "rated", "schema": "out", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (42, 6, 6, 'shop.high', 0, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": ["shop.marks"], "history": null, "insists": false, "rebuild": true, "full_load": null}', 'shop', 'shop.high', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts,shop.flags,shop.marks}', false, true, NULL, '86db29de-f320-4aec-ba32-9f8e8e53b884', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:47.979642+00', NULL, '2027-01-02 11:13:47.982583+00', '2027-01-02 11:13:48.033576+00', '{"files": [], "notes": ["shop.alerts also has rows of shop.low, which no longer writes it. To remove them: rerail rebuild shop.alerts", "shop.flags also has rows of shop.low, which no longer writes it. To remove them: rerail rebuild shop.flags", "It only ran, since no rebuild would give all of its rows again. To give up its history: rerail rebuild shop.high"], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 3, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (48, 7, 7, 'shop.audit', 5, '{shop.gate}', 0, true, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.audit', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.audit,shop.orders}', false, true, NULL, '5d1dfb59-c292-454e-8928-6228c59dd58f', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:48.149494+00', NULL, '2027-01-02 11:13:48.180456+00', '2027-01-02 11:13:48.198381+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "audit", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (51, 7, 7, 'shop.last', 8, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.last', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.last,shop.events}', false, true, NULL, '82494efb-7070-43ab-a124-3098757ef2f9', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:48.126794+00', NULL, '2027-01-02 11:13:48.161277+00', '2027-01-02 11:13:48.197758+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "last", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (52, 7, 7, 'shop.levels', 9, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.levels', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.levels,shop.stock}', false, true, NULL, '1d947a6c-cc3f-42ac-ae12-351812fdac9f', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:48.165331+00', NULL, '2027-01-02 11:13:48.16731+00', '2027-01-02 11:13:48.190682+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "levels", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (53, 7, 7, 'shop.stamp', 10, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.stamp', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.stamps,shop.events}', false, true, NULL, '8a04da2e-77fa-4461-a333-8a7eea1dfb35', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:48.126842+00', NULL, '2027-01-02 11:13:48.164548+00', '2027-01-02 11:13:48.227813+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "stamps", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (54, 7, 7, 'shop.total', 11, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.total', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.total,shop.orders}', false, true, NULL, '6ba414f5-96b8-4340-be2d-0f120d48089a', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:48.149609+00', NULL, '2027-01-02 11:13:48.201612+00', '2027-01-02 11:13:48.22535+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "total", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (56, 8, 8, 'destination 0', 0, '{shop.events,shop.rated}', 0, false, '{"kind": "provision", "areas": ["extracted", "processed"], "outside": ["shop.rates"]}', 'shop', NULL, 'destination', 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 8, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{shop.rates}', false, true, NULL, '1fc30014-23ac-4560-965c-ee12f158935d', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:48.256347+00', NULL, '2027-01-02 11:13:48.26272+00', '2027-01-02 11:13:48.319989+00', '{"files": [], "notes": [], "result": null, "outputs": []}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (58, 8, 8, 'shop.rated', 2, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.rated as out.rated", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.rated', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 8, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{"out.rated at ${FAR}","raw.rates at ${FAR}",shop.rates}', false, true, NULL, 'e2de6cb5-0e6b-47d1-80d3-3c86e00f6bff', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:48.322686+00', NULL, '2027-01-02 11:13:48.325342+00', '2027-01-02 11:13:48.34341+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "rated", "schema": "out", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (57, 8, 8, 'shop.events', 1, '{shop.copy}', 0, true, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.events as raw.events", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.events', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 8, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{"raw.events at ${FAR}"}', false, true, NULL, '5cee5d10-255d-4a01-8ca0-0ff76bfa4410', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:48.322622+00', NULL, '2027-01-02 11:13:48.324114+00', '2027-01-02 11:13:48.354711+00', '{"files": [{"path": "in/2.csv", "rows": 1, "size": 9, "sha256": "4423205f43a82bda79a455b04a21fd45677e9bd52e062466c955c23a58040339", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888428047547063:1798888428047547063"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "events", "schema": "raw", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (59, 8, 8, 'shop.copy', 3, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.copy as out.copy", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.copy', NULL, 2, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "out"}, "database": "existing", "strategy": "away", "execution": 8, "connection": "${FAR}", "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{"out.copy at ${FAR}","raw.events at ${FAR}"}', false, true, NULL, '3c8bdf48-7902-41e1-bc6c-9ee85f8c1595', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:13:48.354827+00', NULL, '2027-01-02 11:13:48.355258+00', '2027-01-02 11:13:48.365411+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "copy", "schema": "out", "database": "rerail"}}]}', NULL);


INSERT INTO rerail.strategies OVERRIDING SYSTEM VALUE VALUES (1, 'away', '{"extracted.mode": "delta_merge", "processed.mode": "incremental", "extracted.schema": "raw", "processed.schema": "out", "extracted.database": "existing", "extracted.connection": "${FAR}", "extracted.schema_override": false, "processed.schema_override": false}', '{}', NULL);


INSERT INTO rerail.versions OVERRIDING SYSTEM VALUE VALUES (1, '{"projects":{"shop":{"folder":"/projects/shop","digest":"183d288a29a4b4b6945a65bd82d748f04e33a993b024163d284c17ef0af2b6c7","sql_files":[],"imports":["jobs"],"name":"shop","stages":{"shop.orders":{"name":"shop.orders","place":{"file":"shop/rerail.yaml","line":4},"inputs":{},"fingerprint":"51c84a4b1a4744b9a5e3beaf09e03db3","checks":{},"check_inputs":[],"kind":"source","definition":{"table":null,"sql":null,"cursor":null,"lookback":null,"delimiter":null,"encoding":"utf-8","skip_rows":null,"skip_footer":0,"header":null,"nulls":[],"trim":false,"decimal":null,"date_format":null,"sheet":null,"format":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"merge","key":["id"],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"file":"in/*.csv","postgres":null,"python":null,"exclude_columns":[],"columns":{}}},"shop.events":{"name":"shop.events","place":{"file":"shop/rerail.yaml","line":5},"inputs":{},"fingerprint":"90365fba40d39404e3c18dc8612c7717","checks":{},"check_inputs":[],"kind":"source","definition":{"table":null,"sql":null,"cursor":null,"lookback":null,"delimiter":null,"encoding":"utf-8","skip_rows":null,"skip_footer":0,"header":null,"nulls":[],"trim":false,"decimal":null,"date_format":null,"sheet":null,"format":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"file":"in/*.csv","postgres":null,"python":null,"exclude_columns":[],"columns":{}}},"shop.stock":{"name":"shop.stock","place":{"file":"shop/rerail.yaml","line":6},"inputs":{},"fingerprint":"116dda6723bff164df746bb860168987","checks":{},"check_inputs":[],"kind":"source","definition":{"table":null,"sql":null,"cursor":null,"lookback":null,"delimiter":null,"encoding":"utf-8","skip_rows":null,"skip_footer":0,"header":null,"nulls":[],"trim":false,"decimal":null,"date_format":null,"sheet":null,"format":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"file":"stock.csv","postgres":null,"python":null,"exclude_columns":[],"columns":{}}},"shop.rates":{"name":"shop.rates","place":{"file":"shop/rerail.yaml","line":7},"inputs":{},"fingerprint":"90365fba40d39404e3c18dc8612c7717","checks":{},"check_inputs":[],"kind":"source","definition":{"table":null,"sql":null,"cursor":null,"lookback":null,"delimiter":null,"encoding":"utf-8","skip_rows":null,"skip_footer":0,"header":null,"nulls":[],"trim":false,"decimal":null,"date_format":null,"sheet":null,"format":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"file":"in/*.csv","postgres":null,"python":null,"exclude_columns":[],"columns":{}}},"shop.copy":{"name":"shop.copy","place":{"file":"shop/rerail.yaml","line":9},"inputs":{"shop.events":{"load":"new","by":[],"column":null}},"fingerprint":"c22d01be8fff1d92f193334bbcb2b31e","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"table events","inputs":{"events":{"load":"new","by":[],"column":null}}},"sql":{"text":"table events","place":{"file":"shop/rerail.yaml","line":9},"relations":{"events":"shop.events"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.audit":{"name":"shop.audit","place":{"file":"shop/rerail.yaml","line":10},"inputs":{"shop.orders":{"load":"new","by":[],"column":null}},"fingerprint":"2efee70d4697b0dc1d5c8764e2a34788","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"table orders","inputs":{"orders":{"load":"new","by":[],"column":null}}},"sql":{"text":"table orders","place":{"file":"shop/rerail.yaml","line":10},"relations":{"orders":"shop.orders"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.batches":{"name":"shop.batches","place":{"file":"shop/rerail.yaml","line":11},"inputs":{"shop.events":{"load":"new","by":[],"column":null}},"fingerprint":"23066542e7a934c564284a99380a86dd","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select count(*) from events","inputs":{"events":{"load":"new","by":[],"column":null}}},"sql":{"text":"select count(*) from events","place":{"file":"shop/rerail.yaml","line":11},"relations":{"events":"shop.events"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.last":{"name":"shop.last","place":{"file":"shop/rerail.yaml","line":12},"inputs":{"shop.events":{"load":"new","by":[],"column":null}},"fingerprint":"b14823604724704d9294eb3f2120d597","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"merge","key":["id"],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"table events","inputs":{"events":{"load":"new","by":[],"column":null}}},"sql":{"text":"table events","place":{"file":"shop/rerail.yaml","line":12},"relations":{"events":"shop.events"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.levels":{"name":"shop.levels","place":{"file":"shop/rerail.yaml","line":13},"inputs":{"shop.stock":{"load":"new","by":[],"column":null}},"fingerprint":"a379063db5a06562f11fdcb898d9f310","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"table stock","inputs":{"stock":{"load":"new","by":[],"column":null}}},"sql":{"text":"table stock","place":{"file":"shop/rerail.yaml","line":13},"relations":{"stock":"shop.stock"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.total":{"name":"shop.total","place":{"file":"shop/rerail.yaml","line":14},"inputs":{"shop.orders":{"load":"all","by":[],"column":null}},"fingerprint":"fff3b5bb6d6ff088f132b669f4c2315e","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select sum(n) from orders","inputs":{}},"sql":{"text":"select sum(n) from orders","place":{"file":"shop/rerail.yaml","line":14},"relations":{"orders":"shop.orders"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.rated":{"name":"shop.rated","place":{"file":"shop/rerail.yaml","line":15},"inputs":{"shop.rates":{"load":"all","by":[],"column":null}},"fingerprint":"9925461de2eb0243e8ac5b03d8bca068","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select sum(n) from rates","inputs":{}},"sql":{"text":"select sum(n) from rates","place":{"file":"shop/rerail.yaml","line":15},"relations":{"rates":"shop.rates"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.gate":{"name":"shop.gate","place":{"file":"shop/rerail.yaml","line":16},"inputs":{"shop.audit":{"load":"all","by":[],"column":null}},"fingerprint":"377f43f586b5423d464ee3b1c1dc0a43","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select 1 / param(''open'')::int from audit limit 1","inputs":{}},"sql":{"text":"select 1 / param(''open'')::int from audit limit 1","place":{"file":"shop/rerail.yaml","line":16},"relations":{"audit":"shop.audit"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":["open"],"by":[]}},"shop.stamp":{"name":"shop.stamp","place":{"file":"shop/rerail.yaml","line":23},"inputs":{"shop.events":{"load":"new","by":[],"column":null}},"fingerprint":"46ccbfa1aad7bd9569b243987eacdadc","checks":{},"check_inputs":[],"kind":"analysis","definition":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"inputs":{"events":{"load":"new","by":[],"column":null}},"python":"jobs:stamp","outputs":{"shop.stamps":null}},"sql":{}},"shop.high":{"name":"shop.high","place":{"file":"shop/rerail.yaml","line":24},"inputs":{},"fingerprint":"f249cd9e3fd65b5c16d10997123cce6d","checks":{},"check_inputs":[],"kind":"analysis","definition":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"inputs":{},"python":null,"outputs":{"shop.alerts":"select 1 as n","shop.flags":"select 1 as n","shop.marks":"select 1 as n"}},"sql":{"shop.alerts":{"text":"select 1 as n","place":{"file":"shop/rerail.yaml","line":24},"relations":{},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]},"shop.flags":{"text":"select 1 as n","place":{"file":"shop/rerail.yaml","line":24},"relations":{},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]},"shop.marks":{"text":"select 1 as n","place":{"file":"shop/rerail.yaml","line":24},"relations":{},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}}},"shop.low":{"name":"shop.low","place":{"file":"shop/rerail.yaml","line":25},"inputs":{},"fingerprint":"0724a0f1dde9c67b5ff1594cb471f6bf","checks":{},"check_inputs":[],"kind":"analysis","definition":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"inputs":{},"python":null,"outputs":{"shop.alerts":"select 2 as n","shop.flags":"select 2 as n"}},"sql":{"shop.alerts":{"text":"select 2 as n","place":{"file":"shop/rerail.yaml","line":25},"relations":{},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]},"shop.flags":{"text":"select 2 as n","place":{"file":"shop/rerail.yaml","line":25},"relations":{},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}}},"shop.swept":{"name":"shop.swept","place":{"file":"shop/rerail.yaml","line":26},"inputs":{"shop.events":{"load":"new","by":[],"column":null}},"fingerprint":"0f90242eb873a54a4271df8240101b79","checks":{},"check_inputs":[],"kind":"analysis","definition":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"inputs":{"events":{"load":"new","by":[],"column":null}},"python":null,"outputs":{"shop.marks":"select n from events"}},"sql":{"shop.marks":{"text":"select n from events","place":{"file":"shop/rerail.yaml","line":26},"relations":{"events":"shop.events"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}}}},"tracks":{"shop.daily":{"schedule":null,"on_problem":[],"late_after":null,"roots":["shop.orders","shop.events","shop.stock","shop.rates","shop.alerts","shop.marks"],"exclude":["shop.rated"],"on_failure":"continue","data_strategy":null,"extracted_schema":null,"processed_schema":null,"replicate":null},"shop.mirror":{"schedule":null,"on_problem":[],"late_after":null,"roots":["shop.events","shop.rated"],"exclude":["shop.batches","shop.last","shop.stamp"],"on_failure":"continue","data_strategy":"away","extracted_schema":null,"processed_schema":null,"replicate":null}},"track_places":{"shop.daily":{"file":"shop/rerail.yaml","line":32},"shop.mirror":{"file":"shop/rerail.yaml","line":33}},"stores":{"shop.alerts":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false},"shop.flags":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false},"shop.marks":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false},"shop.stamps":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false}},"checks":{},"processes":{},"strategies":{"away":{"extracted":{"schema":"raw","schema_override":false,"delete_after_days":36500,"database":"existing","mode":null,"connection":"${FAR}"},"processed":{"schema":"out","schema_override":false,"delete_after_days":null,"mode":null},"delete_database_after_days":null,"renamed_from":null}},"strategy_places":{"away":{"file":"shop/rerail.yaml","line":28}},"on_problem":[],"pools":{},"code":{"jobs.py":"def stamp(ctx):\n    rows = (row for batch in ctx.inputs[\"events\"] for row in batch.to_pylist())\n    return {\"stamps\": [{\"id\": row[\"id\"], \"open\": int(ctx.params[\"open\"])} for row in rows]}\n"},"variables":["FAR"]}}}', '[{"digest": "183d288a29a4b4b6945a65bd82d748f04e33a993b024163d284c17ef0af2b6c7", "folder": "/projects/shop", "imports": ["jobs"], "sql_files": []}]', '2027-01-02 11:13:46.034286+00');
INSERT INTO rerail.versions OVERRIDING SYSTEM VALUE VALUES (2, '{"projects":{"shop":{"folder":"/projects/shop","digest":"c43a375f031a72e4846edecc7f2e5a12eb036841a41b6a8ef316c3af67fad5a8","sql_files":[],"imports":["jobs"],"name":"shop","stages":{"shop.orders":{"name":"shop.orders","place":{"file":"shop/rerail.yaml","line":4},"inputs":{},"fingerprint":"51c84a4b1a4744b9a5e3beaf09e03db3","checks":{},"check_inputs":[],"kind":"source","definition":{"table":null,"sql":null,"cursor":null,"lookback":null,"delimiter":null,"encoding":"utf-8","skip_rows":null,"skip_footer":0,"header":null,"nulls":[],"trim":false,"decimal":null,"date_format":null,"sheet":null,"format":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"merge","key":["id"],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"file":"in/*.csv","postgres":null,"python":null,"exclude_columns":[],"columns":{}}},"shop.events":{"name":"shop.events","place":{"file":"shop/rerail.yaml","line":5},"inputs":{},"fingerprint":"90365fba40d39404e3c18dc8612c7717","checks":{},"check_inputs":[],"kind":"source","definition":{"table":null,"sql":null,"cursor":null,"lookback":null,"delimiter":null,"encoding":"utf-8","skip_rows":null,"skip_footer":0,"header":null,"nulls":[],"trim":false,"decimal":null,"date_format":null,"sheet":null,"format":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"file":"in/*.csv","postgres":null,"python":null,"exclude_columns":[],"columns":{}}},"shop.stock":{"name":"shop.stock","place":{"file":"shop/rerail.yaml","line":6},"inputs":{},"fingerprint":"f0d9509d0031aa280b0a87facda7b771","checks":{},"check_inputs":[],"kind":"source","definition":{"table":null,"sql":null,"cursor":null,"lookback":null,"delimiter":null,"encoding":"utf-8","skip_rows":null,"skip_footer":0,"header":null,"nulls":[],"trim":false,"decimal":null,"date_format":null,"sheet":null,"format":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"file":"stock.csv","postgres":null,"python":null,"exclude_columns":[],"columns":{}}},"shop.rates":{"name":"shop.rates","place":{"file":"shop/rerail.yaml","line":7},"inputs":{},"fingerprint":"90365fba40d39404e3c18dc8612c7717","checks":{},"check_inputs":[],"kind":"source","definition":{"table":null,"sql":null,"cursor":null,"lookback":null,"delimiter":null,"encoding":"utf-8","skip_rows":null,"skip_footer":0,"header":null,"nulls":[],"trim":false,"decimal":null,"date_format":null,"sheet":null,"format":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"file":"in/*.csv","postgres":null,"python":null,"exclude_columns":[],"columns":{}}},"shop.copy":{"name":"shop.copy","place":{"file":"shop/rerail.yaml","line":9},"inputs":{"shop.events":{"load":"new","by":[],"column":null}},"fingerprint":"c22d01be8fff1d92f193334bbcb2b31e","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"table events","inputs":{"events":{"load":"new","by":[],"column":null}}},"sql":{"text":"table events","place":{"file":"shop/rerail.yaml","line":9},"relations":{"events":"shop.events"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.audit":{"name":"shop.audit","place":{"file":"shop/rerail.yaml","line":10},"inputs":{"shop.orders":{"load":"new","by":[],"column":null}},"fingerprint":"2efee70d4697b0dc1d5c8764e2a34788","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"table orders","inputs":{"orders":{"load":"new","by":[],"column":null}}},"sql":{"text":"table orders","place":{"file":"shop/rerail.yaml","line":10},"relations":{"orders":"shop.orders"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.batches":{"name":"shop.batches","place":{"file":"shop/rerail.yaml","line":11},"inputs":{"shop.events":{"load":"new","by":[],"column":null}},"fingerprint":"23066542e7a934c564284a99380a86dd","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select count(*) from events","inputs":{"events":{"load":"new","by":[],"column":null}}},"sql":{"text":"select count(*) from events","place":{"file":"shop/rerail.yaml","line":11},"relations":{"events":"shop.events"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.last":{"name":"shop.last","place":{"file":"shop/rerail.yaml","line":12},"inputs":{"shop.events":{"load":"new","by":[],"column":null}},"fingerprint":"b14823604724704d9294eb3f2120d597","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"merge","key":["id"],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"table events","inputs":{"events":{"load":"new","by":[],"column":null}}},"sql":{"text":"table events","place":{"file":"shop/rerail.yaml","line":12},"relations":{"events":"shop.events"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.levels":{"name":"shop.levels","place":{"file":"shop/rerail.yaml","line":13},"inputs":{"shop.stock":{"load":"new","by":[],"column":null}},"fingerprint":"a379063db5a06562f11fdcb898d9f310","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"table stock","inputs":{"stock":{"load":"new","by":[],"column":null}}},"sql":{"text":"table stock","place":{"file":"shop/rerail.yaml","line":13},"relations":{"stock":"shop.stock"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.total":{"name":"shop.total","place":{"file":"shop/rerail.yaml","line":14},"inputs":{"shop.orders":{"load":"all","by":[],"column":null}},"fingerprint":"fff3b5bb6d6ff088f132b669f4c2315e","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select sum(n) from orders","inputs":{}},"sql":{"text":"select sum(n) from orders","place":{"file":"shop/rerail.yaml","line":14},"relations":{"orders":"shop.orders"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.rated":{"name":"shop.rated","place":{"file":"shop/rerail.yaml","line":15},"inputs":{"shop.rates":{"load":"all","by":[],"column":null}},"fingerprint":"9925461de2eb0243e8ac5b03d8bca068","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select sum(n) from rates","inputs":{}},"sql":{"text":"select sum(n) from rates","place":{"file":"shop/rerail.yaml","line":15},"relations":{"rates":"shop.rates"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.gate":{"name":"shop.gate","place":{"file":"shop/rerail.yaml","line":16},"inputs":{"shop.audit":{"load":"all","by":[],"column":null}},"fingerprint":"377f43f586b5423d464ee3b1c1dc0a43","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select 1 / param(''open'')::int from audit limit 1","inputs":{}},"sql":{"text":"select 1 / param(''open'')::int from audit limit 1","place":{"file":"shop/rerail.yaml","line":16},"relations":{"audit":"shop.audit"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":["open"],"by":[]}},"shop.stamp":{"name":"shop.stamp","place":{"file":"shop/rerail.yaml","line":23},"inputs":{"shop.events":{"load":"new","by":[],"column":null}},"fingerprint":"46ccbfa1aad7bd9569b243987eacdadc","checks":{},"check_inputs":[],"kind":"analysis","definition":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"inputs":{"events":{"load":"new","by":[],"column":null}},"python":"jobs:stamp","outputs":{"shop.stamps":null}},"sql":{}},"shop.high":{"name":"shop.high","place":{"file":"shop/rerail.yaml","line":24},"inputs":{},"fingerprint":"f249cd9e3fd65b5c16d10997123cce6d","checks":{},"check_inputs":[],"kind":"analysis","definition":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"inputs":{},"python":null,"outputs":{"shop.alerts":"select 1 as n","shop.flags":"select 1 as n","shop.marks":"select 1 as n"}},"sql":{"shop.alerts":{"text":"select 1 as n","place":{"file":"shop/rerail.yaml","line":24},"relations":{},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]},"shop.flags":{"text":"select 1 as n","place":{"file":"shop/rerail.yaml","line":24},"relations":{},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]},"shop.marks":{"text":"select 1 as n","place":{"file":"shop/rerail.yaml","line":24},"relations":{},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}}}},"tracks":{"shop.daily":{"schedule":null,"on_problem":[],"late_after":null,"roots":["shop.orders","shop.events","shop.stock","shop.rates","shop.alerts","shop.marks"],"exclude":["shop.rated"],"on_failure":"continue","data_strategy":null,"extracted_schema":null,"processed_schema":null,"replicate":null},"shop.mirror":{"schedule":null,"on_problem":[],"late_after":null,"roots":["shop.events","shop.rated"],"exclude":["shop.batches","shop.last","shop.stamp"],"on_failure":"continue","data_strategy":"away","extracted_schema":null,"processed_schema":null,"replicate":null}},"track_places":{"shop.daily":{"file":"shop/rerail.yaml","line":31},"shop.mirror":{"file":"shop/rerail.yaml","line":32}},"stores":{"shop.alerts":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false},"shop.flags":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false},"shop.marks":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false},"shop.stamps":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false}},"checks":{},"processes":{},"strategies":{"away":{"extracted":{"schema":"raw","schema_override":false,"delete_after_days":36500,"database":"existing","mode":null,"connection":"${FAR}"},"processed":{"schema":"out","schema_override":false,"delete_after_days":null,"mode":null},"delete_database_after_days":null,"renamed_from":null}},"strategy_places":{"away":{"file":"shop/rerail.yaml","line":27}},"on_problem":[],"pools":{},"code":{"jobs.py":"def stamp(ctx):\n    rows = (row for batch in ctx.inputs[\"events\"] for row in batch.to_pylist())\n    return {\"stamps\": [{\"id\": row[\"id\"], \"open\": int(ctx.params[\"open\"])} for row in rows]}\n"},"variables":["FAR"]}}}', '[{"digest": "c43a375f031a72e4846edecc7f2e5a12eb036841a41b6a8ef316c3af67fad5a8", "folder": "/projects/shop", "imports": ["jobs"], "sql_files": []}]', '2027-01-02 11:13:47.948058+00');


INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (13, 'shop.copy', 'table', '', 89, true, true, 19, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 4, NULL, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 11:13:48.156957+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (1, 'shop.events', 'table', '', 76, true, true, 1, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 4, NULL, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 11:13:48.071318+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (9, 'shop.rates', 'table', '', 81, true, true, 11, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 4, NULL, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 11:13:48.096355+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (12, 'shop.levels', 'table', '', 94, true, true, 16, '{"key": [], "columns": [{"name": "qty", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 3, NULL, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 11:13:48.169429+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (14, 'shop.last', 'table', '', 91, true, true, 20, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 3, 54, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 11:13:48.165782+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (18, 'shop.total', 'table', '', 100, true, true, 27, '{"key": [], "columns": [{"name": "sum", "type": "numeric", "provisional": false}], "indexes": [], "accumulates": false}', 1, 66, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 11:13:48.209962+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (3, 'shop.alerts', 'table', '', 77, true, true, 3, '{"key": [], "columns": [{"name": "n", "type": "integer", "provisional": false}], "indexes": [], "accumulates": true}', 6, NULL, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 11:13:48.083033+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (4, 'shop.flags', 'table', '', 78, true, true, 4, '{"key": [], "columns": [{"name": "n", "type": "integer", "provisional": false}], "indexes": [], "accumulates": true}', 2, 9, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 11:13:48.083092+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (5, 'shop.marks', 'table', '', 79, true, true, 28, '{"key": [], "columns": [{"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 4, 74, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 11:13:48.083134+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (11, 'shop.batches', 'table', '', 86, true, true, 13, '{"key": [], "columns": [{"name": "count", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 3, NULL, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 11:13:48.141304+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (19, 'shop.gate', 'table', '', 63, true, true, 30, '{"key": [], "columns": [{"name": "?column?", "type": "integer", "provisional": false}], "indexes": [], "accumulates": false}', 1, 63, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 11:13:47.720655+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (10, 'shop.stock', 'table', '', 84, true, true, 12, '{"key": [], "columns": [{"name": "qty", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 2, 47, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 11:13:48.130051+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (16, 'shop.audit', 'table', '', 95, true, true, 24, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 4, NULL, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 11:13:48.185248+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (2, 'shop.orders', 'table', '', 80, true, true, 2, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 3, 41, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 11:13:48.089781+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (15, 'shop.stamps', 'table', '', 93, true, true, 22, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "open", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 4, NULL, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 11:13:48.169051+00');


INSERT INTO rerail_data.files VALUES (1, 1, 'in/0.csv', 13, 'b8a65cf1ce31d2ee5c5f3a1ef60123a26b55cc6668718fb39de94820a880e01c', '1798888426155271893:1798888426155271893', 2, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (41, 2, 'in/1.csv', 9, '294cfea3e41a99e6972304279b112b7cd6f36ef01f75354ce358a6c3f0fcd1d0', '1798888427558127163:1798888427558127163', 1, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (76, 1, 'in/2.csv', 9, '4423205f43a82bda79a455b04a21fd45677e9bd52e062466c955c23a58040339', '1798888428047547063:1798888428047547063', 1, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (84, 10, 'stock.csv', 6, '1d2b3f9329c4911bb253816118463791fe25beed234fa0c3be2784c0d7c1573d', '1798888428048708733:1798888428048708733', 1, '6d71c213', '44136fa3');
INSERT INTO rerail_data.files VALUES (2, 2, 'in/0.csv', 13, 'b8a65cf1ce31d2ee5c5f3a1ef60123a26b55cc6668718fb39de94820a880e01c', '1798888426155271893:1798888426155271893', 2, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (12, 10, 'stock.csv', 6, '0cde068c6c3e900b2eec1bb4881dde6eeb5909fb229859a83db75a72d34025e7', '1798888426155383603:1798888426155383603', 1, '6d71c213', '44136fa3');
INSERT INTO rerail_data.files VALUES (11, 9, 'in/0.csv', 13, 'b8a65cf1ce31d2ee5c5f3a1ef60123a26b55cc6668718fb39de94820a880e01c', '1798888426155271893:1798888426155271893', 2, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (37, 1, 'in/1.csv', 9, '294cfea3e41a99e6972304279b112b7cd6f36ef01f75354ce358a6c3f0fcd1d0', '1798888427558127163:1798888427558127163', 1, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (44, 9, 'in/1.csv', 9, '294cfea3e41a99e6972304279b112b7cd6f36ef01f75354ce358a6c3f0fcd1d0', '1798888427558127163:1798888427558127163', 1, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (47, 10, 'stock.csv', 6, 'bd9d24ea92a90f8fa4e3e9f4d11f86ed9135e09962bfc1d5ea4910c9e7efab42', '1798888427558271113:1798888427558271113', 1, '6d71c213', '44136fa3');
INSERT INTO rerail_data.files VALUES (80, 2, 'in/2.csv', 9, '4423205f43a82bda79a455b04a21fd45677e9bd52e062466c955c23a58040339', '1798888428047547063:1798888428047547063', 1, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (81, 9, 'in/2.csv', 9, '4423205f43a82bda79a455b04a21fd45677e9bd52e062466c955c23a58040339', '1798888428047547063:1798888428047547063', 1, '201c9d42', '44136fa3');


INSERT INTO rerail_data.heap_1 VALUES (1, 1, 1);
INSERT INTO rerail_data.heap_1 VALUES (2, 1, 1);
INSERT INTO rerail_data.heap_1 VALUES (1, 2, 37);
INSERT INTO rerail_data.heap_1 VALUES (3, 1, 76);


INSERT INTO rerail_data.heap_11 VALUES (1, 1, 11);
INSERT INTO rerail_data.heap_11 VALUES (2, 1, 11);
INSERT INTO rerail_data.heap_11 VALUES (1, 2, 44);
INSERT INTO rerail_data.heap_11 VALUES (3, 1, 81);


INSERT INTO rerail_data.heap_12 VALUES (1, 47);
INSERT INTO rerail_data.heap_12 VALUES (2, 84);


INSERT INTO rerail_data.heap_13 VALUES (2, 13);
INSERT INTO rerail_data.heap_13 VALUES (1, 51);
INSERT INTO rerail_data.heap_13 VALUES (1, 86);


INSERT INTO rerail_data.heap_16 VALUES (0, 16);
INSERT INTO rerail_data.heap_16 VALUES (1, 59);
INSERT INTO rerail_data.heap_16 VALUES (2, 94);


INSERT INTO rerail_data.heap_19 VALUES (1, 1, 19);
INSERT INTO rerail_data.heap_19 VALUES (2, 1, 19);
INSERT INTO rerail_data.heap_19 VALUES (1, 2, 52);
INSERT INTO rerail_data.heap_19 VALUES (3, 1, 89);


INSERT INTO rerail_data.heap_2 VALUES (2, 1, 2);
INSERT INTO rerail_data.heap_2 VALUES (1, 2, 41);
INSERT INTO rerail_data.heap_2 VALUES (3, 1, 80);


INSERT INTO rerail_data.heap_20 VALUES (2, 1, 20);
INSERT INTO rerail_data.heap_20 VALUES (1, 2, 54);
INSERT INTO rerail_data.heap_20 VALUES (3, 1, 91);


INSERT INTO rerail_data.heap_22 VALUES (1, 1, 22);
INSERT INTO rerail_data.heap_22 VALUES (2, 1, 22);
INSERT INTO rerail_data.heap_22 VALUES (1, 1, 57);
INSERT INTO rerail_data.heap_22 VALUES (3, 0, 93);


INSERT INTO rerail_data.heap_24 VALUES (1, 1, 24);
INSERT INTO rerail_data.heap_24 VALUES (2, 1, 24);
INSERT INTO rerail_data.heap_24 VALUES (1, 2, 58);
INSERT INTO rerail_data.heap_24 VALUES (3, 1, 95);


INSERT INTO rerail_data.heap_27 VALUES (4, 100);


INSERT INTO rerail_data.heap_28 VALUES (1, 5);
INSERT INTO rerail_data.heap_28 VALUES (1, 40);
INSERT INTO rerail_data.heap_28 VALUES (1, 74);
INSERT INTO rerail_data.heap_28 VALUES (1, 79);


INSERT INTO rerail_data.heap_3 VALUES (1, 3);
INSERT INTO rerail_data.heap_3 VALUES (2, 8);
INSERT INTO rerail_data.heap_3 VALUES (1, 38);
INSERT INTO rerail_data.heap_3 VALUES (2, 45);
INSERT INTO rerail_data.heap_3 VALUES (1, 72);
INSERT INTO rerail_data.heap_3 VALUES (1, 77);


INSERT INTO rerail_data.heap_30 VALUES (1, 63);


INSERT INTO rerail_data.heap_4 VALUES (2, 46);
INSERT INTO rerail_data.heap_4 VALUES (1, 78);


INSERT INTO rerail_data.loads VALUES (1, 1, 1, 'shop.events', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (3, 3, 2, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (4, 4, 2, 'shop.high', 'overwrite', false, true, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (5, 5, 2, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (2, 2, 4, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (12, 10, 6, 'shop.stock', 'overwrite', false, true, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (11, 9, 5, 'shop.rates', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (13, 11, 8, 'shop.batches', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (8, 3, 3, 'shop.low', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (9, 4, 3, 'shop.low', 'overwrite', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, 9, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (16, 12, 11, 'shop.levels', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (19, 13, 9, 'shop.copy', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (20, 14, 10, 'shop.last', 'merge', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (24, 16, 7, 'shop.audit', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (27, 18, 14, 'shop.total', 'overwrite', false, true, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (30, 19, 15, 'shop.gate', 'overwrite', false, true, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (22, 15, 12, 'shop.stamp', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (37, 1, 22, 'shop.events', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (38, 3, 23, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (39, 4, 23, 'shop.high', 'overwrite', false, false, '{"deleted": 1, "updated": 0, "inserted": 1}', true, NULL, 9, 37, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (40, 5, 23, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (41, 2, 25, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 0}', true, NULL, 41, 45, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (44, 9, 26, 'shop.rates', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (45, 3, 24, 'shop.low', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (46, 4, 24, 'shop.low', 'overwrite', false, false, '{"deleted": 1, "updated": 0, "inserted": 1}', true, NULL, 9, 37, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (51, 11, 29, 'shop.batches', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (52, 13, 30, 'shop.copy', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (47, 10, 27, 'shop.stock', 'overwrite', false, true, '{"deleted": 1, "updated": 0, "inserted": 1}', true, NULL, 47, 37, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (58, 16, 28, 'shop.audit', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (54, 14, 31, 'shop.last', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 0}', true, NULL, 54, 45, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (59, 12, 32, 'shop.levels', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (63, 19, 36, 'shop.gate', 'overwrite', false, true, '{"deleted": 1, "updated": 0, "inserted": 1}', true, NULL, 63, 37, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (57, 15, 33, 'shop.stamp', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (66, 18, 35, 'shop.total', 'overwrite', false, true, '{"deleted": 1, "updated": 0, "inserted": 1}', true, NULL, 66, 37, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (25, 5, 13, 'shop.swept', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, '{"key": [], "columns": [{"name": "n", "type": "integer", "provisional": false}], "indexes": [], "accumulates": true}', NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (64, 5, 34, 'shop.swept', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (72, 3, 42, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (73, 4, 42, 'shop.high', 'overwrite', false, false, '{"deleted": 1, "updated": 0, "inserted": 1}', true, NULL, 9, 37, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (74, 5, 42, 'shop.high', 'append', true, false, '{"deleted": 3, "updated": 0, "inserted": 1}', true, NULL, 74, 117, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (76, 1, 43, 'shop.events', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (81, 9, 46, 'shop.rates', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (80, 2, 45, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, 41, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (77, 3, 44, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (78, 4, 44, 'shop.high', 'overwrite', false, false, '{"deleted": 1, "updated": 0, "inserted": 1}', true, NULL, 9, 37, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (79, 5, 44, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (86, 11, 49, 'shop.batches', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (84, 10, 47, 'shop.stock', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, '{"key": [], "columns": [{"name": "qty", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": false}', NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (91, 14, 51, 'shop.last', 'merge', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, 54, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (89, 13, 50, 'shop.copy', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (95, 16, 48, 'shop.audit', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (100, 18, 54, 'shop.total', 'overwrite', false, true, '{"deleted": 1, "updated": 0, "inserted": 1}', true, NULL, 66, 37, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (94, 12, 52, 'shop.levels', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (93, 15, 53, 'shop.stamp', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);


INSERT INTO rerail_data.migrations VALUES (1, '2027-01-02 11:13:45.903664+00');


INSERT INTO rerail_data.owner VALUES ('bc85f4b4-436b-4023-884d-fe6a61fadb18', true);


INSERT INTO rerail_data.reads VALUES (8, 1, 1);
INSERT INTO rerail_data.reads VALUES (11, 10, 12);
INSERT INTO rerail_data.reads VALUES (9, 1, 1);
INSERT INTO rerail_data.reads VALUES (10, 1, 1);
INSERT INTO rerail_data.reads VALUES (7, 2, 2);
INSERT INTO rerail_data.reads VALUES (14, 2, 2);
INSERT INTO rerail_data.reads VALUES (15, 16, 24);
INSERT INTO rerail_data.reads VALUES (13, 1, 1);
INSERT INTO rerail_data.reads VALUES (12, 1, 1);
INSERT INTO rerail_data.reads VALUES (29, 1, 37);
INSERT INTO rerail_data.reads VALUES (30, 1, 37);
INSERT INTO rerail_data.reads VALUES (28, 2, 41);
INSERT INTO rerail_data.reads VALUES (31, 1, 37);
INSERT INTO rerail_data.reads VALUES (32, 10, 47);
INSERT INTO rerail_data.reads VALUES (36, 16, 58);
INSERT INTO rerail_data.reads VALUES (34, 1, 37);
INSERT INTO rerail_data.reads VALUES (33, 1, 37);
INSERT INTO rerail_data.reads VALUES (35, 2, 41);
INSERT INTO rerail_data.reads VALUES (49, 1, 76);
INSERT INTO rerail_data.reads VALUES (50, 1, 76);
INSERT INTO rerail_data.reads VALUES (52, 10, 84);
INSERT INTO rerail_data.reads VALUES (51, 1, 76);
INSERT INTO rerail_data.reads VALUES (48, 2, 80);
INSERT INTO rerail_data.reads VALUES (54, 2, 80);
INSERT INTO rerail_data.reads VALUES (53, 1, 76);


INSERT INTO rerail_data.recreated_views VALUES ('shop.marks', NULL, NULL, NULL);


INSERT INTO rerail_data.runs VALUES (1, 1, 1, 1, 'shop.events', NULL, 6, '2027-01-02 11:13:46.495584+00', true, '90365fba40d39404e3c18dc8612c7717', '{}', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 13, "sha256": "b8a65cf1ce31d2ee5c5f3a1ef60123a26b55cc6668718fb39de94820a880e01c", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888426155271893:1798888426155271893"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "events", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (2, 1, 1, 1, 'shop.high', NULL, 7, '2027-01-02 11:13:46.501633+00', true, 'f249cd9e3fd65b5c16d10997123cce6d', '{"memory": {"snapshots": 1}, "columns of shop.flags": "9e6ce977502b07b6", "columns of shop.marks": "9e6ce977502b07b6", "columns of shop.alerts": "9e6ce977502b07b6"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (4, 1, 1, 1, 'shop.orders', NULL, 10, '2027-01-02 11:13:46.524018+00', true, '51c84a4b1a4744b9a5e3beaf09e03db3', '{}', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 13, "sha256": "b8a65cf1ce31d2ee5c5f3a1ef60123a26b55cc6668718fb39de94820a880e01c", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888426155271893:1798888426155271893"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (6, 1, 1, 1, 'shop.stock', NULL, 14, '2027-01-02 11:13:46.565761+00', true, '116dda6723bff164df746bb860168987', '{}', '{"files": [{"path": "stock.csv", "rows": 1, "size": 6, "sha256": "0cde068c6c3e900b2eec1bb4881dde6eeb5909fb229859a83db75a72d34025e7", "options": "44136fa3", "pattern": "6d71c213", "modified": "1798888426155383603:1798888426155383603"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "stock", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (5, 1, 1, 1, 'shop.rates', NULL, 15, '2027-01-02 11:13:46.568888+00', true, '90365fba40d39404e3c18dc8612c7717', '{}', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 13, "sha256": "b8a65cf1ce31d2ee5c5f3a1ef60123a26b55cc6668718fb39de94820a880e01c", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888426155271893:1798888426155271893"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "rates", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (8, 1, 1, 1, 'shop.batches', NULL, 17, '2027-01-02 11:13:46.574909+00', true, '23066542e7a934c564284a99380a86dd', '{"columns of shop.batches": "4728e57c3fbf3435"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "batches", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (3, 1, 1, 1, 'shop.low', NULL, 18, '2027-01-02 11:13:46.583287+00', true, '0724a0f1dde9c67b5ff1594cb471f6bf', '{"memory": {"snapshots": 1}, "columns of shop.flags": "fdf26511d704f5a8", "columns of shop.alerts": "fdf26511d704f5a8"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (11, 1, 1, 1, 'shop.levels', NULL, 21, '2027-01-02 11:13:46.604374+00', true, 'a379063db5a06562f11fdcb898d9f310', '{"memory": {"snapshots": 1, "overwritten": ["shop.stock"]}, "columns of shop.levels": "561dc4757d9e6379"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "levels", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (9, 1, 1, 1, 'shop.copy', NULL, 23, '2027-01-02 11:13:46.6383+00', true, 'c22d01be8fff1d92f193334bbcb2b31e', '{"columns of shop.copy": "443d024e32f83463"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "copy", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (10, 1, 1, 1, 'shop.last', NULL, 26, '2027-01-02 11:13:46.658487+00', true, 'b14823604724704d9294eb3f2120d597', '{"columns of shop.last": "443d024e32f83463"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "merge", "location": {"table": "last", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (7, 1, 1, 1, 'shop.audit', NULL, 29, '2027-01-02 11:13:46.685302+00', true, '2efee70d4697b0dc1d5c8764e2a34788', '{"columns of shop.audit": "7eac494597248536"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "audit", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (14, 1, 1, 1, 'shop.total', NULL, 31, '2027-01-02 11:13:46.719301+00', true, 'fff3b5bb6d6ff088f132b669f4c2315e', '{"columns of shop.total": "0db7c295357f0587"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "total", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (15, 1, 1, 1, 'shop.gate', NULL, 32, '2027-01-02 11:13:46.742511+00', true, '377f43f586b5423d464ee3b1c1dc0a43', '{"columns of shop.gate": "c523070aa7ee1cb9"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "gate", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (23, 1, 4, 4, 'shop.high', NULL, 43, '2027-01-02 11:13:47.627816+00', true, 'f249cd9e3fd65b5c16d10997123cce6d', '{"memory": {"snapshots": 2}, "columns of shop.flags": "9e6ce977502b07b6", "columns of shop.marks": "9e6ce977502b07b6", "columns of shop.alerts": "9e6ce977502b07b6"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (27, 1, 4, 4, 'shop.stock', NULL, 56, '2027-01-02 11:13:47.690566+00', true, '116dda6723bff164df746bb860168987', '{}', '{"files": [{"path": "stock.csv", "rows": 1, "size": 6, "sha256": "bd9d24ea92a90f8fa4e3e9f4d11f86ed9135e09962bfc1d5ea4910c9e7efab42", "options": "44136fa3", "pattern": "6d71c213", "modified": "1798888427558271113:1798888427558271113"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "stock", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (32, 1, 4, 4, 'shop.levels', NULL, 62, '2027-01-02 11:13:47.719764+00', true, 'a379063db5a06562f11fdcb898d9f310', '{"memory": {"snapshots": 2, "overwritten": ["shop.stock"]}, "columns of shop.levels": "561dc4757d9e6379"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "levels", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (34, 1, 4, 4, 'shop.swept', NULL, 67, '2027-01-02 11:13:47.740003+00', true, NULL, '{"columns of shop.marks": "dd5dd441b1409a94"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (44, 1, 7, 7, 'shop.high', NULL, 87, '2027-01-02 11:13:48.142864+00', true, 'f249cd9e3fd65b5c16d10997123cce6d', '{"memory": {"snapshots": 2}, "columns of shop.flags": "9e6ce977502b07b6", "columns of shop.marks": "9e6ce977502b07b6", "columns of shop.alerts": "9e6ce977502b07b6"}', '{"files": [], "notes": ["shop.alerts also has rows of shop.low, which no longer writes it. To remove them: rerail rebuild shop.alerts", "shop.flags also has rows of shop.low, which no longer writes it. To remove them: rerail rebuild shop.flags"], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (53, 1, 7, 7, 'shop.stamp', NULL, 103, '2027-01-02 11:13:48.223837+00', true, '46ccbfa1aad7bd9569b243987eacdadc', '{}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "stamps", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (56, 1, 8, 8, NULL, 'destination', 105, '2027-01-02 11:13:48.318641+00', false, NULL, '{}', '{"files": [], "notes": [], "result": null, "outputs": []}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (12, 1, 1, 1, 'shop.stamp', NULL, 34, '2027-01-02 11:13:47.117651+00', true, '46ccbfa1aad7bd9569b243987eacdadc', '{}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "stamps", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (22, 1, 4, 4, 'shop.events', NULL, 42, '2027-01-02 11:13:47.609956+00', true, '90365fba40d39404e3c18dc8612c7717', '{}', '{"files": [{"path": "in/1.csv", "rows": 1, "size": 9, "sha256": "294cfea3e41a99e6972304279b112b7cd6f36ef01f75354ce358a6c3f0fcd1d0", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888427558127163:1798888427558127163"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "events", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (26, 1, 4, 4, 'shop.rates', NULL, 49, '2027-01-02 11:13:47.651257+00', true, '90365fba40d39404e3c18dc8612c7717', '{}', '{"files": [{"path": "in/1.csv", "rows": 1, "size": 9, "sha256": "294cfea3e41a99e6972304279b112b7cd6f36ef01f75354ce358a6c3f0fcd1d0", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888427558127163:1798888427558127163"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "rates", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (30, 1, 4, 4, 'shop.copy', NULL, 55, '2027-01-02 11:13:47.684985+00', true, 'c22d01be8fff1d92f193334bbcb2b31e', '{"columns of shop.copy": "443d024e32f83463"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "copy", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (28, 1, 4, 4, 'shop.audit', NULL, 60, '2027-01-02 11:13:47.708646+00', true, '2efee70d4697b0dc1d5c8764e2a34788', '{"columns of shop.audit": "7eac494597248536"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "audit", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (36, 1, 4, 4, 'shop.gate', NULL, 65, '2027-01-02 11:13:47.73229+00', true, '377f43f586b5423d464ee3b1c1dc0a43', '{"columns of shop.gate": "c523070aa7ee1cb9"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "gate", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (46, 1, 7, 7, 'shop.rates', NULL, 83, '2027-01-02 11:13:48.129115+00', true, '90365fba40d39404e3c18dc8612c7717', '{}', '{"files": [{"path": "in/2.csv", "rows": 1, "size": 9, "sha256": "4423205f43a82bda79a455b04a21fd45677e9bd52e062466c955c23a58040339", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888428047547063:1798888428047547063"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "rates", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (49, 1, 7, 7, 'shop.batches', NULL, 88, '2027-01-02 11:13:48.150761+00', true, '23066542e7a934c564284a99380a86dd', '{"columns of shop.batches": "4728e57c3fbf3435"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "batches", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (50, 1, 7, 7, 'shop.copy', NULL, 92, '2027-01-02 11:13:48.166672+00', true, 'c22d01be8fff1d92f193334bbcb2b31e', '{"columns of shop.copy": "443d024e32f83463"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "copy", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (48, 1, 7, 7, 'shop.audit', NULL, 98, '2027-01-02 11:13:48.196234+00', true, '2efee70d4697b0dc1d5c8764e2a34788', '{"columns of shop.audit": "7eac494597248536"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "audit", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (54, 1, 7, 7, 'shop.total', NULL, 101, '2027-01-02 11:13:48.219769+00', true, 'fff3b5bb6d6ff088f132b669f4c2315e', '{"columns of shop.total": "0db7c295357f0587"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "total", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (16, 1, 2, 2, NULL, 'destination', 36, '2027-01-02 11:13:47.366554+00', false, NULL, '{}', '{"files": [], "notes": [], "result": null, "outputs": []}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (25, 1, 4, 4, 'shop.orders', NULL, 48, '2027-01-02 11:13:47.640307+00', true, '51c84a4b1a4744b9a5e3beaf09e03db3', '{}', '{"files": [{"path": "in/1.csv", "rows": 1, "size": 9, "sha256": "294cfea3e41a99e6972304279b112b7cd6f36ef01f75354ce358a6c3f0fcd1d0", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888427558127163:1798888427558127163"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 0}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (29, 1, 4, 4, 'shop.batches', NULL, 53, '2027-01-02 11:13:47.67571+00', true, '23066542e7a934c564284a99380a86dd', '{"columns of shop.batches": "4728e57c3fbf3435"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "batches", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (33, 1, 4, 4, 'shop.stamp', NULL, 68, '2027-01-02 11:13:47.742487+00', true, '46ccbfa1aad7bd9569b243987eacdadc', '{}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "stamps", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (13, 1, 1, 1, 'shop.swept', NULL, 33, '2027-01-02 11:13:46.747917+00', true, NULL, '{"columns of shop.marks": "dd5dd441b1409a94"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (42, 1, 6, 6, 'shop.high', NULL, 75, '2027-01-02 11:13:48.027589+00', true, 'f249cd9e3fd65b5c16d10997123cce6d', '{"memory": {"snapshots": 2}, "columns of shop.flags": "9e6ce977502b07b6", "columns of shop.marks": "9e6ce977502b07b6", "columns of shop.alerts": "9e6ce977502b07b6"}', '{"files": [], "notes": ["shop.alerts also has rows of shop.low, which no longer writes it. To remove them: rerail rebuild shop.alerts", "shop.flags also has rows of shop.low, which no longer writes it. To remove them: rerail rebuild shop.flags", "It only ran, since no rebuild would give all of its rows again. To give up its history: rerail rebuild shop.high"], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 3, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "marks", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (43, 1, 7, 7, 'shop.events', NULL, 82, '2027-01-02 11:13:48.117564+00', true, '90365fba40d39404e3c18dc8612c7717', '{}', '{"files": [{"path": "in/2.csv", "rows": 1, "size": 9, "sha256": "4423205f43a82bda79a455b04a21fd45677e9bd52e062466c955c23a58040339", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888428047547063:1798888428047547063"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "events", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (47, 1, 7, 7, 'shop.stock', NULL, 90, '2027-01-02 11:13:48.159353+00', true, 'f0d9509d0031aa280b0a87facda7b771', '{}', '{"files": [{"path": "stock.csv", "rows": 1, "size": 6, "sha256": "1d2b3f9329c4911bb253816118463791fe25beed234fa0c3be2784c0d7c1573d", "options": "44136fa3", "pattern": "6d71c213", "modified": "1798888428048708733:1798888428048708733"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "stock", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (51, 1, 7, 7, 'shop.last', NULL, 97, '2027-01-02 11:13:48.195673+00', true, 'b14823604724704d9294eb3f2120d597', '{"columns of shop.last": "443d024e32f83463"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "last", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (55, 2, 7, 7, 'shop.gate', NULL, 102, '2027-01-02 11:13:48.221122+00', false, NULL, '{}', NULL, NULL, NULL);
INSERT INTO rerail_data.runs VALUES (24, 1, 4, 4, 'shop.low', NULL, 50, '2027-01-02 11:13:47.658808+00', true, '0724a0f1dde9c67b5ff1594cb471f6bf', '{"memory": {"snapshots": 2}, "columns of shop.flags": "fdf26511d704f5a8", "columns of shop.alerts": "fdf26511d704f5a8"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}, {"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "flags", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (31, 1, 4, 4, 'shop.last', NULL, 61, '2027-01-02 11:13:47.710974+00', true, 'b14823604724704d9294eb3f2120d597', '{"columns of shop.last": "443d024e32f83463"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 0}, "track": null, "write": "merge", "location": {"table": "last", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (35, 1, 4, 4, 'shop.total', NULL, 69, '2027-01-02 11:13:47.744439+00', true, 'fff3b5bb6d6ff088f132b669f4c2315e', '{"columns of shop.total": "0db7c295357f0587"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 1, "updated": 0, "inserted": 1}, "track": null, "write": "overwrite", "location": {"table": "total", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (37, 1, 5, 5, NULL, 'destination', 71, '2027-01-02 11:13:47.837333+00', false, NULL, '{}', '{"files": [], "notes": [], "result": null, "outputs": []}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (45, 1, 7, 7, 'shop.orders', NULL, 85, '2027-01-02 11:13:48.136744+00', true, '51c84a4b1a4744b9a5e3beaf09e03db3', '{}', '{"files": [{"path": "in/2.csv", "rows": 1, "size": 9, "sha256": "4423205f43a82bda79a455b04a21fd45677e9bd52e062466c955c23a58040339", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888428047547063:1798888428047547063"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (52, 1, 7, 7, 'shop.levels', NULL, 96, '2027-01-02 11:13:48.185519+00', true, 'a379063db5a06562f11fdcb898d9f310', '{"memory": {"snapshots": 2, "overwritten": ["shop.stock"]}, "columns of shop.levels": "561dc4757d9e6379"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "levels", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);


INSERT INTO rerail_data.undo_41 VALUES (1, 1, 2, 41);


INSERT INTO rerail_data.undo_47 VALUES (0, 12, 47);


INSERT INTO rerail_data.undo_54 VALUES (1, 1, 20, 54);


INSERT INTO rerail_data.undo_63 VALUES (1, 30, 63);


INSERT INTO rerail_data.undo_66 VALUES (2, 27, 66);
INSERT INTO rerail_data.undo_66 VALUES (3, 66, 100);


INSERT INTO rerail_data.undo_74 VALUES (1, 25, 74);
INSERT INTO rerail_data.undo_74 VALUES (1, 25, 74);
INSERT INTO rerail_data.undo_74 VALUES (2, 64, 74);


INSERT INTO rerail_data.undo_9 VALUES (1, 4, 39);
INSERT INTO rerail_data.undo_9 VALUES (2, 9, 46);
INSERT INTO rerail_data.undo_9 VALUES (1, 39, 73);
INSERT INTO rerail_data.undo_9 VALUES (1, 73, 78);


SELECT pg_catalog.setval('rerail.executions_id_seq', 8, true);


SELECT pg_catalog.setval('rerail.logs_id_seq', 1, false);


SELECT pg_catalog.setval('rerail.notices_id_seq', 1, false);


SELECT pg_catalog.setval('rerail.steps_id_seq', 59, true);


SELECT pg_catalog.setval('rerail.strategies_id_seq', 3, true);


SELECT pg_catalog.setval('rerail.versions_id_seq', 2, true);


SELECT pg_catalog.setval('rerail_data.datasets_id_seq', 56, true);


SELECT pg_catalog.setval('rerail_data.ticks', 105, true);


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


CREATE INDEX heap_11_846b67a0891c ON rerail_data.heap_11 USING btree (_rerail_load) WHERE (_rerail_load > 11);


CREATE INDEX heap_12_846b67a0891c ON rerail_data.heap_12 USING btree (_rerail_load) WHERE (_rerail_load > 0);


CREATE INDEX heap_13_846b67a0891c ON rerail_data.heap_13 USING btree (_rerail_load) WHERE (_rerail_load > 13);


CREATE INDEX heap_16_846b67a0891c ON rerail_data.heap_16 USING btree (_rerail_load) WHERE (_rerail_load > 16);


CREATE INDEX heap_19_846b67a0891c ON rerail_data.heap_19 USING btree (_rerail_load) WHERE (_rerail_load > 19);


CREATE INDEX heap_1_846b67a0891c ON rerail_data.heap_1 USING btree (_rerail_load) WHERE (_rerail_load > 1);


CREATE INDEX heap_20_846b67a0891c ON rerail_data.heap_20 USING btree (_rerail_load) WHERE (_rerail_load > 20);


CREATE UNIQUE INDEX heap_20_e13251a71c0e ON rerail_data.heap_20 USING btree (id);


CREATE INDEX heap_22_846b67a0891c ON rerail_data.heap_22 USING btree (_rerail_load) WHERE (_rerail_load > 22);


CREATE INDEX heap_24_846b67a0891c ON rerail_data.heap_24 USING btree (_rerail_load) WHERE (_rerail_load > 24);


CREATE INDEX heap_28_846b67a0891c ON rerail_data.heap_28 USING btree (_rerail_load) WHERE (_rerail_load > 0);


CREATE INDEX heap_2_846b67a0891c ON rerail_data.heap_2 USING btree (_rerail_load) WHERE (_rerail_load > 2);


CREATE UNIQUE INDEX heap_2_e13251a71c0e ON rerail_data.heap_2 USING btree (id);


CREATE INDEX heap_3_846b67a0891c ON rerail_data.heap_3 USING btree (_rerail_load) WHERE (_rerail_load > 3);


CREATE INDEX heap_4_846b67a0891c ON rerail_data.heap_4 USING btree (_rerail_load) WHERE (_rerail_load > 4);


CREATE INDEX loads_by_dataset ON rerail_data.loads USING btree (dataset_id, id);


CREATE INDEX loads_by_path ON rerail_data.loads USING btree (((file ->> 'path'::text)), id) WHERE (file IS NOT NULL);


CREATE INDEX loads_by_step ON rerail_data.loads USING btree (step_id);


CREATE INDEX loads_tainted ON rerail_data.loads USING btree (dataset_id) WHERE ((tainted_by IS NOT NULL) AND (undone_tick IS NULL));


CREATE INDEX reads_by_dataset ON rerail_data.reads USING btree (dataset_id, "position");


CREATE INDEX retired_heaps_by_dataset ON rerail_data.retired_heaps USING btree (dataset_id);


CREATE INDEX runs_by_execution ON rerail_data.runs USING btree (execution_id);


CREATE INDEX runs_standing ON rerail_data.runs USING btree (stage, changed, tick) WHERE (undone_by IS NULL);


CREATE INDEX runs_tainted ON rerail_data.runs USING btree (stage) WHERE ((tainted_by IS NOT NULL) AND (undone_by IS NULL));


CREATE INDEX undo_41__rerail_removed_by_idx ON rerail_data.undo_41 USING btree (_rerail_removed_by);


CREATE INDEX undo_47__rerail_removed_by_idx ON rerail_data.undo_47 USING btree (_rerail_removed_by);


CREATE INDEX undo_54__rerail_removed_by_idx ON rerail_data.undo_54 USING btree (_rerail_removed_by);


CREATE INDEX undo_63__rerail_removed_by_idx ON rerail_data.undo_63 USING btree (_rerail_removed_by);


CREATE INDEX undo_66__rerail_removed_by_idx ON rerail_data.undo_66 USING btree (_rerail_removed_by);


CREATE INDEX undo_74__rerail_removed_by_idx ON rerail_data.undo_74 USING btree (_rerail_removed_by);


CREATE INDEX undo_9__rerail_removed_by_idx ON rerail_data.undo_9 USING btree (_rerail_removed_by);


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


