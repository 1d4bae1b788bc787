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

CREATE SCHEMA raw;


COMMENT ON SCHEMA raw IS 'Created by Rerail';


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


SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE rerail.versions (
    id bigint NOT NULL,
    catalog text NOT NULL,
    files jsonb NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL,
    ids jsonb DEFAULT '{}'::jsonb NOT NULL
);


CREATE FUNCTION rerail.id_of(name text, version bigint) RETURNS text
    LANGUAGE sql STABLE
    RETURN COALESCE((SELECT (versions.ids ->> id_of.name) FROM rerail.versions WHERE (versions.id = id_of.version)), name);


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
    stage_id text,
    may_be_skipped boolean DEFAULT false NOT NULL,
    CONSTRAINT ended_has_finished CHECK (((status = ANY (ARRAY['pending'::text, 'ready'::text, 'running'::text])) = (finished_at IS NULL))),
    CONSTRAINT ended_is_certain CHECK (((finished_at IS NULL) OR (NOT in_doubt))),
    CONSTRAINT known_status CHECK ((status = ANY (ARRAY['pending'::text, 'ready'::text, 'running'::text, 'succeeded'::text, 'failed'::text, 'skipped'::text, 'cancelled'::text, 'rolled_back'::text]))),
    CONSTRAINT running_has_lease CHECK (((status = 'running'::text) = (lease_until IS NOT NULL))),
    CONSTRAINT steps_effect_check CHECK ((effect = ANY (ARRAY['standing'::text, 'undone'::text])))
);


CREATE FUNCTION rerail.retry_time(step rerail.steps) RETURNS timestamp with time zone
    LANGUAGE sql
    RETURN (clock_timestamp() + make_interval(secs => (COALESCE((((step).settings ->> 'retry_delay'::text))::double precision, (1)::double precision) * ((2)::double precision ^ (LEAST((step).failures, 6))::double precision))));


CREATE TABLE rerail_data.datasets (
    id bigint NOT NULL,
    definition_id text CONSTRAINT datasets_name_not_null NOT NULL,
    kind text NOT NULL,
    scope text NOT NULL,
    "position" bigint DEFAULT 0 NOT NULL,
    built boolean DEFAULT false NOT NULL,
    published boolean DEFAULT false NOT NULL,
    heap bigint,
    layout jsonb DEFAULT '{}'::jsonb NOT NULL,
    rows bigint DEFAULT 0 NOT NULL,
    undo bigint,
    made_from jsonb,
    grants text[] DEFAULT '{}'::text[] NOT NULL,
    expiry jsonb,
    keep_runs integer DEFAULT 0 NOT NULL,
    keep_for double precision DEFAULT 0 NOT NULL,
    keep_size bigint,
    pruned_to bigint DEFAULT 0 NOT NULL,
    locked_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    name text CONSTRAINT datasets_name_not_null1 NOT NULL,
    view text DEFAULT ''::text NOT NULL,
    schema_name text GENERATED ALWAYS AS (split_part(view, '.'::text, 1)) STORED NOT NULL,
    execution_id bigint,
    original jsonb,
    CONSTRAINT datasets_kind_check CHECK ((kind = ANY (ARRAY['table'::text, 'virtual'::text, 'file'::text])))
)
WITH (fillfactor='70');


CREATE FUNCTION rerail_data.own_view(dataset rerail_data.datasets) RETURNS oid
    LANGUAGE plpgsql
    AS $$
begin
    if not dataset.published then
        return null;
    end if;
    return (
        select rule.ev_class from pg_rewrite rule
        join pg_depend on classid = 'pg_rewrite'::regclass and objid = rule.oid
        where rule.ev_class = to_regclass('"' || replace(dataset.view, '.', '"."') || '"')
          and refobjid = to_regclass('rerail_data.heap_' || dataset.heap)
        limit 1
    );
end $$;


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


CREATE TABLE rerail_data.heap_1 (
    id bigint,
    city text,
    n bigint,
    _rerail_load bigint DEFAULT 1 NOT NULL
);


CREATE TABLE rerail_data.heap_36 (
    id bigint,
    city text,
    n numeric,
    note text,
    _rerail_load bigint
);


CREATE VIEW shop.orders AS
 SELECT id,
    city,
    n,
    note
   FROM ( SELECT heap.id,
            heap.city,
            heap.n,
            heap.note,
            (36)::bigint AS _rerail_heap
           FROM rerail_data.heap_36 heap
        UNION ALL
         SELECT heap.id,
            heap.city,
            ((heap.n)::text)::numeric AS n,
            NULL::text AS note,
            (1)::bigint AS _rerail_heap
           FROM rerail_data.heap_1 heap) rows
  WHERE (_rerail_heap = ( SELECT datasets.heap
           FROM rerail_data.datasets
          WHERE (datasets.id = 1)));


CREATE VIEW public.mine AS
 SELECT id
   FROM shop.orders;


CREATE TABLE rerail_data.heap_4 (
    id bigint,
    city text,
    n bigint,
    _rerail_load bigint DEFAULT 4 NOT NULL
);


CREATE TABLE rerail_data.heap_42 (
    id bigint,
    city text,
    n numeric,
    note text,
    _rerail_load bigint
);


CREATE VIEW raw.orders AS
 SELECT id,
    city,
    n,
    note
   FROM ( SELECT heap.id,
            heap.city,
            heap.n,
            heap.note,
            (42)::bigint AS _rerail_heap
           FROM rerail_data.heap_42 heap
        UNION ALL
         SELECT heap.id,
            heap.city,
            ((heap.n)::text)::numeric AS n,
            NULL::text AS note,
            (4)::bigint AS _rerail_heap
           FROM rerail_data.heap_4 heap) rows
  WHERE (_rerail_heap = ( SELECT datasets.heap
           FROM rerail_data.datasets
          WHERE (datasets.id = 2)));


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
            WHEN 'changed'::text THEN ((step.status = ANY (ARRAY['succeeded'::text, 'rolled_back'::text])) AND ((step.result -> 'changed'::text) = 'true'::jsonb))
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
    target_id text,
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
    is_paused boolean DEFAULT false NOT NULL,
    target_id text NOT NULL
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
    deleted_at timestamp with time zone,
    periods jsonb DEFAULT '{}'::jsonb NOT NULL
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


CREATE TABLE rerail_data.heap_14 (
    id bigint,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_24 (
    id bigint,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_41 (
    id bigint,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_7 (
    id bigint,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_9 (
    city text,
    n numeric,
    _rerail_load bigint
);


CREATE TABLE rerail_data.loads (
    id bigint NOT NULL,
    dataset_id bigint NOT NULL,
    step_id bigint,
    stage_id text,
    write text NOT NULL,
    rebuild boolean NOT NULL,
    is_whole boolean NOT NULL,
    counts jsonb NOT NULL,
    changed boolean NOT NULL,
    layout_before jsonb,
    undo bigint,
    undo_bytes bigint NOT NULL,
    file jsonb,
    undone_tick bigint,
    contract jsonb,
    swept text[] DEFAULT '{}'::text[] NOT NULL,
    restates bigint,
    CONSTRAINT only_a_deletion_has_no_writer CHECK (((step_id IS NULL) = (stage_id IS NULL)))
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
    "position" bigint NOT NULL,
    is_copied boolean DEFAULT false NOT NULL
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
    stage_id text,
    task text,
    tick bigint,
    ended_at timestamp with time zone,
    changed boolean DEFAULT false NOT NULL,
    state jsonb DEFAULT '{}'::jsonb NOT NULL,
    result jsonb,
    undone_by bigint,
    scope text DEFAULT ''::text NOT NULL,
    CONSTRAINT changed_has_committed CHECK (((result IS NOT NULL) OR (NOT changed)))
);


CREATE TABLE rerail_data.schemas (
    name text NOT NULL
);


CREATE SEQUENCE rerail_data.ticks
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


CREATE TABLE rerail_data.undo_18 (
    id bigint,
    city text,
    n bigint,
    _rerail_load bigint,
    _rerail_removed_by bigint
);


CREATE TABLE rerail_data.undo_22 (
    id bigint,
    city text,
    n bigint,
    _rerail_load bigint,
    _rerail_removed_by bigint
);


CREATE TABLE rerail_data.undo_23 (
    city text,
    n numeric,
    _rerail_load bigint,
    _rerail_removed_by bigint
);


CREATE TABLE rerail_data.undo_35 (
    id bigint,
    city text,
    n numeric,
    note text,
    _rerail_load bigint,
    _rerail_removed_by bigint
);


CREATE TABLE rerail_data.undo_39 (
    id bigint,
    city text,
    n numeric,
    note text,
    _rerail_load bigint,
    _rerail_removed_by bigint
);


CREATE VIEW shop.alerts AS
 SELECT id
   FROM ( SELECT heap_14.id
           FROM rerail_data.heap_14) rows;


CREATE VIEW shop.large AS
 SELECT id
   FROM ( SELECT heap.id,
            (41)::bigint AS _rerail_heap
           FROM rerail_data.heap_41 heap
        UNION ALL
         SELECT heap.id,
            (7)::bigint AS _rerail_heap
           FROM rerail_data.heap_7 heap
        UNION ALL
         SELECT heap.id,
            (24)::bigint AS _rerail_heap
           FROM rerail_data.heap_24 heap) rows
  WHERE (_rerail_heap = ( SELECT datasets.heap
           FROM rerail_data.datasets
          WHERE (datasets.id = 3)));


CREATE VIEW shop.totals AS
 SELECT city,
    n
   FROM ( SELECT heap_9.city,
            heap_9.n
           FROM rerail_data.heap_9) rows;


INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (5, 'run', 'shop.mirror', '{"action": "run", "target": "shop.mirror", "requester": "recorder"}', NULL, '{"day": "1"}', '{"pool": null, "queue": null}', 1, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 5, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', 4, 16, NULL, NULL, '{4}', DEFAULT, DEFAULT, '\xa6a2b0ac31667100e141f60de407d2a3ba6d38cf00067c463797cbde60902c60', '{shop.closing}', true, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 11:19:38.564431+00', '2027-01-02 11:19:38.571561+00', '2027-01-02 11:19:38.630333+00', 'shop.mirror');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (2, 'run', 'shop.mirror', '{"action": "run", "target": "shop.mirror", "requester": "recorder"}', NULL, '{"day": "0"}', '{"pool": null, "queue": null}', 1, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 2, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', 1, 5, NULL, NULL, '{1}', DEFAULT, DEFAULT, '\xa6a2b0ac31667100e141f60de407d2a3ba6d38cf00067c463797cbde60902c60', '{shop.closing}', true, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 11:19:37.97657+00', '2027-01-02 11:19:38.311214+00', '2027-01-02 11:19:38.403171+00', 'shop.mirror');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (3, 'run', 'shop.screening', '{"action": "run", "target": "shop.screening", "requester": "recorder"}', NULL, '{"day": "0"}', '{"pool": null, "queue": null}', 1, NULL, 1, 6, NULL, NULL, '{1}', DEFAULT, DEFAULT, '\xaac58fb6014e231211960b93b6561278b428a55b9070c2f5a5aac983d4e94737', '{shop.closing}', true, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 11:19:38.43609+00', '2027-01-02 11:19:38.439878+00', '2027-01-02 11:19:38.45603+00', 'shop.screening');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (1, 'run', 'shop.closing', '{"action": "run", "params": {"day": "0"}, "target": "closing", "requester": "recorder"}', NULL, '{"day": "0"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 11:19:37.942975+00', '2027-01-02 11:19:37.969922+00', '2027-01-02 11:19:38.534564+00', 'shop.closing');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (7, 'run', 'shop.closing', '{"action": "run", "params": {"day": "2"}, "target": "closing", "requester": "recorder"}', NULL, '{"day": "2"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 11:19:38.672292+00', '2027-01-02 11:19:38.675717+00', '2027-01-02 11:19:38.794502+00', 'shop.closing');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (6, 'run', 'shop.screening', '{"action": "run", "target": "shop.screening", "requester": "recorder"}', NULL, '{"day": "1"}', '{"pool": null, "queue": null}', 1, NULL, 4, 17, NULL, NULL, '{4}', DEFAULT, DEFAULT, '\xaac58fb6014e231211960b93b6561278b428a55b9070c2f5a5aac983d4e94737', '{shop.closing}', true, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 11:19:38.647933+00', '2027-01-02 11:19:38.649552+00', '2027-01-02 11:19:38.656772+00', 'shop.screening');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (4, 'run', 'shop.closing', '{"action": "run", "params": {"day": "1"}, "target": "closing", "requester": "recorder"}', NULL, '{"day": "1"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 11:19:38.554376+00', '2027-01-02 11:19:38.559685+00', '2027-01-02 11:19:38.666345+00', 'shop.closing');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (8, 'run', 'shop.mirror', '{"action": "run", "target": "shop.mirror", "requester": "recorder"}', NULL, '{"day": "2"}', '{"pool": null, "queue": null}', 1, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 8, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', 7, 27, NULL, NULL, '{7}', DEFAULT, DEFAULT, '\xa6a2b0ac31667100e141f60de407d2a3ba6d38cf00067c463797cbde60902c60', '{shop.closing}', true, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 11:19:38.678256+00', '2027-01-02 11:19:38.68477+00', '2027-01-02 11:19:38.763003+00', 'shop.mirror');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (9, 'run', 'shop.screening', '{"action": "run", "target": "shop.screening", "requester": "recorder"}', NULL, '{"day": "2"}', '{"pool": null, "queue": null}', 1, NULL, 7, 28, NULL, NULL, '{7}', DEFAULT, DEFAULT, '\xaac58fb6014e231211960b93b6561278b428a55b9070c2f5a5aac983d4e94737', '{shop.closing}', true, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 11:19:38.77+00', '2027-01-02 11:19:38.772735+00', '2027-01-02 11:19:38.785221+00', 'shop.screening');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (10, 'rebuild', 'shop.totals', '{"action": "rebuild", "target": "totals", "requester": "recorder"}', NULL, '{}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'all', true, false, false, false, '{}', '2027-01-02 11:19:38.802094+00', '2027-01-02 11:19:38.804971+00', '2027-01-02 11:19:38.812313+00', 'shop.totals');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (11, 'rollback', 'shop.totals', '{"action": "rollback", "execution": 10, "requester": "recorder"}', NULL, '{}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{"The schedule of shop.daily will load this again, unless you add --pause."}', 'none', false, false, false, false, '{10}', '2027-01-02 11:19:38.813666+00', '2027-01-02 11:19:38.829383+00', '2027-01-02 11:19:38.838052+00', 'shop.totals');


INSERT INTO rerail.expiries VALUES (2, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (2, 'processed', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (5, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (5, 'processed', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (8, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (8, 'processed', 1, NULL, NULL);


INSERT INTO rerail.installation VALUES ('df43219a-5779-4b70-8664-3409872a64ff', true);


INSERT INTO rerail.logs OVERRIDING SYSTEM VALUE VALUES (1, 8, 1, '2027-01-02 11:19:38.529693+00', 'booking');
INSERT INTO rerail.logs OVERRIDING SYSTEM VALUE VALUES (2, 19, 1, '2027-01-02 11:19:38.663462+00', 'booking');
INSERT INTO rerail.logs OVERRIDING SYSTEM VALUE VALUES (3, 30, 1, '2027-01-02 11:19:38.791655+00', 'booking');


INSERT INTO rerail.migrations VALUES (1, '2027-01-02 11:19:37.774392+00');
INSERT INTO rerail.migrations VALUES (2, '2027-01-02 11:19:37.774392+00');


INSERT INTO rerail.schedules VALUES ('shop.daily', '{"at": "2999-01-01T06:00:00", "cron": null, "every": null, "params": {}, "overlap": "skip", "catch_up": "latest", "timezone": "UTC"}', '2027-01-02 11:19:37.925944+00', '-infinity', false, 'shop.daily');


INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (9, 2, 1, 'destination 0', 0, '{shop.orders}', 0, true, '{"kind": "provision", "areas": ["extracted"], "outside": []}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 2, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{}', false, true, NULL, '008ca27c-679f-46d1-9324-43d37ad4b80d', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:38.312989+00', NULL, '2027-01-02 11:19:38.331567+00', '2027-01-02 11:19:38.359278+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": []}', NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (5, 1, 1, 'mirror child', 4, '{}', 0, false, '{"kind": "child", "target": "shop.mirror", "is_track": true, "is_covered": true}', 'shop', NULL, 'mirror', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '73196c98-1fe0-4c6f-a210-4d5580f4ab4c', 'succeeded', true, false, 1, 0, 0, NULL, 2, NULL, '2027-01-02 11:19:39.403719+00', NULL, NULL, '2027-01-02 11:19:37.975544+00', '2027-01-02 11:19:38.403721+00', NULL, NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (4, 1, 1, 'daily: shop.report', 3, '{"screen child"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.report', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.report,shop.large}', false, true, NULL, '0fc09c6a-89f9-4195-807e-cdc19b15d7f0', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:38.411927+00', NULL, '2027-01-02 11:19:38.415157+00', '2027-01-02 11:19:38.432451+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "export", "location": null}]}', NULL, 'shop.report', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (7, 1, 1, 'book when', 6, '{"book calls jobs:book"}', 0, true, '{"kind": "condition", "process": "shop.closing"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '751ab2b4-979e-42bd-a1ab-6d1aa3a5129a', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 11:19:38.458497+00', NULL, '2027-01-02 11:19:38.459569+00', '2027-01-02 11:19:38.460978+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": []}', NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (8, 1, 1, 'book calls jobs:book', 7, '{}', 0, false, '{"kind": "python", "undo": "jobs:unbook", "python": "jobs:book"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '25b1c019-8993-46da-96b3-7c2a46a0e312', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:38.461051+00', NULL, '2027-01-02 11:19:38.461279+00', '2027-01-02 11:19:38.531232+00', '{"files": [], "notes": [], "action": null, "result": {"file": "out/0.txt"}, "changed": false, "outputs": []}', NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (1, 1, 1, 'daily: shop.orders', 0, '{"daily: shop.large","daily: shop.totals"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, 'b1b7a6a2-9209-4f04-b6f4-319807dc7cb8', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:37.972775+00', NULL, '2027-01-02 11:19:37.976746+00', '2027-01-02 11:19:38.372878+00', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888777940152733:1798888777940152733"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.orders', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (10, 2, 1, 'shop.orders', 1, '{}', 0, false, '{"kind": "stage", "scope": "raw.orders", "track": null, "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 2, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{raw.orders}', false, true, NULL, '2caf2ee2-5cbe-4f6e-9216-01c396f6afa7', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:38.359363+00', NULL, '2027-01-02 11:19:38.361122+00', '2027-01-02 11:19:38.397279+00', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888777940152733:1798888777940152733"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}]}', NULL, 'shop.orders', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (14, 4, 4, 'daily: shop.totals', 2, '{"screen child"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.totals', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals,shop.orders}', false, true, NULL, '32097a81-440e-45b9-8d43-f32937ae3737', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:38.597246+00', NULL, '2027-01-02 11:19:38.599581+00', '2027-01-02 11:19:38.621558+00', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.totals', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (15, 4, 4, 'daily: shop.report', 3, '{"screen child"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.report', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.report,shop.large}', false, true, NULL, '1c78c354-fbde-4c36-97e2-f75bb55acf41', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:38.616741+00', NULL, '2027-01-02 11:19:38.617955+00', '2027-01-02 11:19:38.646042+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 3}, "track": null, "write": "export", "location": null}]}', NULL, 'shop.report', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (23, 7, 7, 'daily: shop.orders', 0, '{"daily: shop.large","daily: shop.totals"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, '5e96357d-21bb-4e7c-b898-df6ea9e7d063', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:38.676576+00', NULL, '2027-01-02 11:19:38.677525+00', '2027-01-02 11:19:38.716949+00', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888778671878073:1798888778671878073"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.orders', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (26, 7, 7, 'daily: shop.report', 3, '{"screen child"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.report', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.report,shop.large}', false, true, NULL, '31b404d2-3915-480f-8345-49c51c42ae16', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:38.74762+00', NULL, '2027-01-02 11:19:38.747949+00', '2027-01-02 11:19:38.766823+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 4}, "track": null, "write": "export", "location": null}]}', NULL, 'shop.report', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (34, 10, 10, 'shop.totals', 0, '{}', 0, false, '{"kind": "stage", "scope": "", "track": null, "sweeps": ["shop.totals"], "rebuilds": "everything", "full_load": null}', 'shop', 'shop.totals', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals,shop.orders}', false, true, NULL, 'edc30a97-3480-4660-96b2-71f6f4d7b6e7', 'rolled_back', true, false, 1, 0, 0, NULL, NULL, 'undone', NULL, '2027-01-02 11:19:38.805133+00', NULL, '2027-01-02 11:19:38.80642+00', '2027-01-02 11:19:38.810672+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.totals', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (2, 1, 1, 'daily: shop.large', 1, '{"daily: shop.report"}', 0, true, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.large', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.large,shop.orders}', false, true, NULL, 'dcdf828f-bc4d-4bbb-9f65-f6bc51483696', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:38.378342+00', NULL, '2027-01-02 11:19:38.386157+00', '2027-01-02 11:19:38.411837+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.large', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (3, 1, 1, 'daily: shop.totals', 2, '{"screen child"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.totals', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals,shop.orders}', false, true, NULL, '1d430d22-e50d-42db-893e-c2ab10bee502', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:38.378409+00', NULL, '2027-01-02 11:19:38.389355+00', '2027-01-02 11:19:38.41708+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.totals', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (11, 3, 1, 'high: shop.high', 0, '{}', 0, false, '{"kind": "stage", "scope": "", "track": null, "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.high', 'high', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts,shop.orders}', false, true, NULL, 'f7cf94e1-447a-436b-abed-e364f917a6d1', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:38.442605+00', NULL, '2027-01-02 11:19:38.44445+00', '2027-01-02 11:19:38.453057+00', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.high', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (6, 1, 1, 'screen child', 5, '{"book when"}', 0, false, '{"kind": "child", "target": "shop.screening", "is_track": false, "is_covered": true}', 'shop', NULL, 'screen', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'd128831a-91e2-43bf-8ea8-3386a17b170a', 'succeeded', true, false, 1, 0, 0, NULL, 3, NULL, '2027-01-02 11:19:39.456147+00', NULL, NULL, '2027-01-02 11:19:38.434922+00', '2027-01-02 11:19:38.456149+00', NULL, NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (22, 6, 4, 'high: shop.high', 0, '{}', 0, false, '{"kind": "stage", "scope": "", "track": null, "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.high', 'high', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts,shop.orders}', false, true, NULL, '83f99c17-4266-4615-b82a-45345105c161', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:38.650309+00', NULL, '2027-01-02 11:19:38.651292+00', '2027-01-02 11:19:38.655238+00', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.high', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (33, 9, 7, 'high: shop.high', 0, '{}', 0, false, '{"kind": "stage", "scope": "", "track": null, "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.high', 'high', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts,shop.orders}', false, true, NULL, '7993aad2-d0cf-4c05-b361-99c456f5d113', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:38.774394+00', NULL, '2027-01-02 11:19:38.775822+00', '2027-01-02 11:19:38.78291+00', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.high', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (35, 11, 11, 'undo 34', 0, '{}', 0, false, '{"kind": "compensate", "step": 34, "undo": null, "datasets": [["shop.totals", "table", ""]], "dismantles": false, "is_automatic": false}', 'shop', 'shop.totals', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'edc30a97-3480-4660-96b2-71f6f4d7b6e7', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 11:19:38.829536+00', NULL, '2027-01-02 11:19:38.831152+00', '2027-01-02 11:19:38.834935+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "undo", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.totals', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (20, 5, 4, 'destination 0', 0, '{shop.orders}', 0, true, '{"kind": "provision", "areas": ["extracted"], "outside": []}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 5, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{}', false, true, NULL, 'a29cc89f-4816-48fd-89c1-a75c4a929a34', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:38.572682+00', NULL, '2027-01-02 11:19:38.574395+00', '2027-01-02 11:19:38.590827+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": []}', NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (17, 4, 4, 'screen child', 5, '{"book when"}', 0, false, '{"kind": "child", "target": "shop.screening", "is_track": false, "is_covered": true}', 'shop', NULL, 'screen', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '7416ee64-33b5-43e8-adb0-a15ee9884dc5', 'succeeded', true, false, 1, 0, 0, NULL, 6, NULL, '2027-01-02 11:19:39.656886+00', NULL, NULL, '2027-01-02 11:19:38.647715+00', '2027-01-02 11:19:38.656889+00', NULL, NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (21, 5, 4, 'shop.orders', 1, '{}', 0, false, '{"kind": "stage", "scope": "raw.orders", "track": null, "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 5, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{raw.orders}', false, true, NULL, 'd0342e1e-32d4-4bd6-914a-84ad7389f048', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:38.590955+00', NULL, '2027-01-02 11:19:38.591484+00', '2027-01-02 11:19:38.626624+00', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888778553608603:1798888778553608603"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}]}', NULL, 'shop.orders', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (18, 4, 4, 'book when', 6, '{"book calls jobs:book"}', 0, true, '{"kind": "condition", "process": "shop.closing"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'ab466b4f-d116-478c-bcfb-791066eeef1e', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 11:19:38.657981+00', NULL, '2027-01-02 11:19:38.658622+00', '2027-01-02 11:19:38.659921+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": []}', NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (19, 4, 4, 'book calls jobs:book', 7, '{}', 0, false, '{"kind": "python", "undo": "jobs:unbook", "python": "jobs:book"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '66736495-b7e2-4353-a59b-806f3c5df5c9', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:38.659994+00', NULL, '2027-01-02 11:19:38.660231+00', '2027-01-02 11:19:38.664664+00', '{"files": [], "notes": [], "action": null, "result": {"file": "out/1.txt"}, "changed": false, "outputs": []}', NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (31, 8, 7, 'destination 0', 0, '{shop.orders}', 0, true, '{"kind": "provision", "areas": ["extracted"], "outside": []}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 8, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{}', false, true, NULL, '965b1dbd-2536-4c67-b260-0cb78edf3de7', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:38.685839+00', NULL, '2027-01-02 11:19:38.691135+00', '2027-01-02 11:19:38.705428+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": []}', NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (12, 4, 4, 'daily: shop.orders', 0, '{"daily: shop.large","daily: shop.totals"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, '270b468f-ee6a-4d06-b8cd-88038b326643', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:38.560897+00', NULL, '2027-01-02 11:19:38.56197+00', '2027-01-02 11:19:38.592163+00', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888778553608603:1798888778553608603"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.orders', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (13, 4, 4, 'daily: shop.large', 1, '{"daily: shop.report"}', 0, true, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.large', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.large,shop.orders}', false, true, NULL, 'c61272fd-fc3b-4157-ae4e-a3ba8966be03', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:38.597154+00', NULL, '2027-01-02 11:19:38.599039+00', '2027-01-02 11:19:38.616656+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 3}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.large', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (16, 4, 4, 'mirror child', 4, '{}', 0, false, '{"kind": "child", "target": "shop.mirror", "is_track": true, "is_covered": true}', 'shop', NULL, 'mirror', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '805f9ead-c9cc-4fd9-9040-659af687f2a1', 'succeeded', true, false, 1, 0, 0, NULL, 5, NULL, '2027-01-02 11:19:39.630443+00', NULL, NULL, '2027-01-02 11:19:38.562471+00', '2027-01-02 11:19:38.630446+00', NULL, NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (27, 7, 7, 'mirror child', 4, '{}', 0, false, '{"kind": "child", "target": "shop.mirror", "is_track": true, "is_covered": true}', 'shop', NULL, 'mirror', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '3a8d68ef-40ce-43b3-9981-4b71c1aaf009', 'succeeded', true, false, 1, 0, 0, NULL, 8, NULL, '2027-01-02 11:19:39.763157+00', NULL, NULL, '2027-01-02 11:19:38.678014+00', '2027-01-02 11:19:38.763159+00', NULL, NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (29, 7, 7, 'book when', 6, '{"book calls jobs:book"}', 0, true, '{"kind": "condition", "process": "shop.closing"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '94257673-3cc9-4a4c-8c52-71e1f8242e94', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 11:19:38.786496+00', NULL, '2027-01-02 11:19:38.787273+00', '2027-01-02 11:19:38.788505+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": []}', NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (30, 7, 7, 'book calls jobs:book', 7, '{}', 0, false, '{"kind": "python", "undo": "jobs:unbook", "python": "jobs:book"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'cafde4b6-b6ed-4b74-9f74-970f4317906b', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:38.788571+00', NULL, '2027-01-02 11:19:38.788792+00', '2027-01-02 11:19:38.792774+00', '{"files": [], "notes": [], "action": null, "result": {"file": "out/2.txt"}, "changed": false, "outputs": []}', NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (32, 8, 7, 'shop.orders', 1, '{}', 0, false, '{"kind": "stage", "scope": "raw.orders", "track": null, "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 8, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{raw.orders}', false, true, NULL, 'f41c8dd5-8afd-4906-b3e0-e3f4223a6d58', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:38.705515+00', NULL, '2027-01-02 11:19:38.706032+00', '2027-01-02 11:19:38.75898+00', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888778671878073:1798888778671878073"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}]}', NULL, 'shop.orders', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (25, 7, 7, 'daily: shop.totals', 2, '{"screen child"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.totals', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals,shop.orders}', false, true, NULL, 'ba5469ca-a880-466d-88a0-f26d54382df7', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:38.722592+00', NULL, '2027-01-02 11:19:38.727258+00', '2027-01-02 11:19:38.742694+00', '{"files": [], "notes": ["Rebuilt, since the columns of shop.orders have changed."], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.totals', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (24, 7, 7, 'daily: shop.large', 1, '{"daily: shop.report"}', 0, true, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.large', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.large,shop.orders}', false, true, NULL, '5840967d-161f-4d10-aa4a-fd3f78a156e0', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 11:19:38.722429+00', NULL, '2027-01-02 11:19:38.725734+00', '2027-01-02 11:19:38.74752+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 3, "updated": 0, "inserted": 4}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.large', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (28, 7, 7, 'screen child', 5, '{"book when"}', 0, false, '{"kind": "child", "target": "shop.screening", "is_track": false, "is_covered": true}', 'shop', NULL, 'screen', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '692948f4-8364-4a53-a795-6c17ff432c80', 'succeeded', true, false, 1, 0, 0, NULL, 9, NULL, '2027-01-02 11:19:39.785327+00', NULL, NULL, '2027-01-02 11:19:38.769393+00', '2027-01-02 11:19:38.78533+00', NULL, NULL, NULL, false);


INSERT INTO rerail.strategies OVERRIDING SYSTEM VALUE VALUES (1, 'apart', '{"extracted.mode": "delta_merge", "processed.mode": "incremental", "extracted.schema": "raw", "processed.schema": null, "extracted.database": "existing", "extracted.connection": null, "extracted.schema_override": false, "processed.schema_override": false}', '{}', NULL, '{"database": null, "extracted": 36500, "processed": null}');


INSERT INTO rerail.versions OVERRIDING SYSTEM VALUE VALUES (1, '{"projects":{"shop":{"folder":"/projects/shop","digest":"86d1f8cca2c192040fff8c27d7c1c72656c6eb9fda72a2cfac7e53de8b8cedef","sql_files":[],"imports":["jobs","pathlib","pathlib.Path"],"name":"shop","stages":{"shop.orders":{"name":"shop.orders","place":{"file":"shop/rerail.yaml","line":4},"inputs":{},"contracts":{"shop.orders":{"history":true,"shape":{"strategy":"merge","key":["id"],"deleted_when":null,"delete_missing":false,"origin":"file","cursor":null,"inputs":{}},"logic":"e0e12471688d3b74e759be35","follows":"inserts","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"time_zone":""}},"checks":{"shop.orders":[{"text":"select * from orders where n < 0","place":{"file":"shop/rerail.yaml","line":8},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"871d2c21f9e91e520e2728a2","reads_unmanaged":false,"outside":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}]},"check_inputs":[],"view_inputs":[],"kind":"source","definition":{"table":null,"sql":null,"cursor":null,"lookback":null,"delimiter":null,"encoding":"utf-8","skip_rows":null,"skip_footer":0,"header":null,"nulls":[],"trim":false,"decimal":null,"date_format":null,"sheet":null,"format":null,"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"merge","key":["id"],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[{"not_null":[],"unique":[],"min_rows":null,"sql":"select * from orders where n < 0"}],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"file":"in/*.csv","postgres":null,"python":null,"exclude_columns":[],"columns":{}}},"shop.totals":{"name":"shop.totals","place":{"file":"shop/rerail.yaml","line":10},"inputs":{"shop.orders":{"load":"changed","by":["city"],"column":null}},"contracts":{"shop.totals":{"history":false,"shape":{"strategy":"overwrite","key":[],"deleted_when":null,"delete_missing":false,"origin":null,"cursor":null,"inputs":{"shop.orders":{"load":"changed","by":["city"],"column":null}}},"logic":"e5a15c4adb5fa31ccb85086a","follows":"rows","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"time_zone":""}},"checks":{},"check_inputs":[],"view_inputs":[],"kind":"query","definition":{"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select city, sum(n) as n from orders group by 1","inputs":{"orders":{"load":"changed","by":["city"],"column":null}}},"sql":{"text":"select city, sum(n) as n from orders group by 1","place":{"file":"shop/rerail.yaml","line":11},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"f56b2609835c867fd17d941b","reads_unmanaged":false,"outside":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":["city"]}},"shop.large":{"name":"shop.large","place":{"file":"shop/rerail.yaml","line":13},"inputs":{"shop.orders":{"load":"all","by":[],"column":null}},"contracts":{"shop.large":{"history":false,"shape":{"strategy":"overwrite","key":[],"deleted_when":null,"delete_missing":false,"origin":null,"cursor":null,"inputs":{}},"logic":"751c0def6af643090b64ffab","follows":"nothing","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"time_zone":""}},"checks":{},"check_inputs":[],"view_inputs":[],"kind":"query","definition":{"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select id from orders order by id","inputs":{}},"sql":{"text":"select id from orders order by id","place":{"file":"shop/rerail.yaml","line":13},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"57b7310e4b3229f7e541175b","reads_unmanaged":false,"outside":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}},"shop.high":{"name":"shop.high","place":{"file":"shop/rerail.yaml","line":17},"inputs":{"shop.orders":{"load":"new","by":[],"column":null}},"contracts":{"shop.alerts":{"history":true,"shape":{"strategy":"append","key":[],"deleted_when":null,"delete_missing":false,"origin":null,"cursor":null,"inputs":{"shop.orders":{"load":"new","by":[],"column":null}}},"logic":"83e1886c43dee784c29c47dd","follows":"nothing","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"time_zone":""}},"checks":{},"check_inputs":[],"view_inputs":[],"kind":"analysis","definition":{"renamed_from":null,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"inputs":{"orders":{"load":"new","by":[],"column":null}},"python":null,"outputs":{"shop.alerts":"select id from orders where n > 1"}},"sql":{"shop.alerts":{"text":"select id from orders where n > 1","place":{"file":"shop/rerail.yaml","line":17},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"2bcfb535499dee208dbed919","reads_unmanaged":false,"outside":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}}},"shop.report":{"name":"shop.report","place":{"file":"shop/rerail.yaml","line":19},"inputs":{"shop.large":{"load":"all","by":[],"column":null}},"contracts":{"shop.report":{"history":false,"shape":{"strategy":"overwrite","key":[],"deleted_when":null,"delete_missing":false,"origin":null,"cursor":null,"inputs":{}},"logic":"c473bbcfb1858a476b8ab43a","follows":"nothing","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"time_zone":""}},"checks":{},"check_inputs":[],"view_inputs":[],"kind":"export","definition":{"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"input":"shop.large","file":"out/ids.csv","formula_guard":true}}},"tracks":{"shop.daily":{"schedule":{"cron":null,"every":null,"at":"2999-01-01T06:00:00","timezone":"UTC","overlap":"skip","catch_up":"latest","params":{}},"on_problem":[],"late_after":null,"roots":["shop.orders"],"exclude":["shop.high"],"on_failure":"continue","data_strategy":null,"extracted_schema":null,"processed_schema":null,"replicate":null},"shop.mirror":{"schedule":null,"on_problem":[],"late_after":null,"roots":["shop.orders"],"exclude":["shop.totals","shop.large","shop.high"],"on_failure":"continue","data_strategy":"apart","extracted_schema":null,"processed_schema":null,"replicate":null}},"track_places":{"shop.daily":{"file":"shop/rerail.yaml","line":23},"shop.mirror":{"file":"shop/rerail.yaml","line":24}},"stores":{"shop.alerts":{"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false}},"store_places":{"shop.alerts":{"file":"shop/rerail.yaml","line":15}},"checks":{"shop.orders":[{"text":"select * from orders where n < 0","place":{"file":"shop/rerail.yaml","line":8},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"871d2c21f9e91e520e2728a2","reads_unmanaged":false,"outside":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}]},"processes":{"shop.screening":{"name":"shop.screening","place":{"file":"shop/rerail.yaml","line":26},"definition":{"schedule":null,"on_problem":[],"late_after":null,"tasks":{"high":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":"shop.high","track":null,"process":null,"python":null,"undo":null,"notify":null,"message":null,"after":[],"when":null,"optional":false,"compensate":true,"params":{}}},"params":{},"triggers":[],"on_failure":"rollback"},"conditions":{}},"shop.closing":{"name":"shop.closing","place":{"file":"shop/rerail.yaml","line":27},"definition":{"schedule":null,"on_problem":[],"late_after":null,"tasks":{"daily":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":"shop.daily","process":null,"python":null,"undo":null,"notify":null,"message":null,"after":[],"when":null,"optional":false,"compensate":true,"params":{}},"mirror":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":"shop.mirror","process":null,"python":null,"undo":null,"notify":null,"message":null,"after":[],"when":null,"optional":false,"compensate":true,"params":{}},"screen":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":null,"process":"shop.screening","python":null,"undo":null,"notify":null,"message":null,"after":["daily"],"when":null,"optional":false,"compensate":true,"params":{}},"book":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":null,"process":null,"python":"jobs:book","undo":"jobs:unbook","notify":null,"message":null,"after":["screen"],"when":"select true","optional":false,"compensate":true,"params":{}}},"params":{"day":{"default":null,"required":true}},"triggers":[],"on_failure":"rollback"},"conditions":{"book":{"text":"select true","place":{"file":"shop/rerail.yaml","line":33},"relations":{},"edits":[],"reads":[],"digest":"f426ab263a8ca67e47ffcfb5","reads_unmanaged":false,"outside":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}}}},"strategies":{"apart":{"extracted":{"schema":"raw","schema_override":false,"delete_after_days":36500,"database":"existing","mode":null,"connection":null},"processed":{"schema":null,"schema_override":false,"delete_after_days":null,"mode":null},"delete_database_after_days":null,"renamed_from":null}},"strategy_places":{"apart":{"file":"shop/rerail.yaml","line":21}},"on_problem":[],"pools":{},"code":{"jobs.py":"from pathlib import Path\n\n\ndef book(ctx):\n    print(\"booking\")\n    Path(f\"out/{ctx.params[''day'']}.txt\").write_text(\"booked\")\n    return {\"file\": f\"out/{ctx.params[''day'']}.txt\"}\n\n\ndef unbook(ctx):\n    Path(ctx.result[\"file\"]).unlink()\n"},"variables":[]}},"ids":{},"adoptions":[]}', '[{"digest": "86d1f8cca2c192040fff8c27d7c1c72656c6eb9fda72a2cfac7e53de8b8cedef", "folder": "/projects/shop", "imports": ["jobs", "pathlib", "pathlib.Path"], "sql_files": []}]', '2027-01-02 11:19:37.843076+00', '{}');


INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (6, 'shop.alerts', 'table', '', 50, true, true, 14, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 4, NULL, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 11:19:38.778556+00', 'shop.alerts', 'shop.alerts', DEFAULT, NULL, NULL);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (1, 'shop.orders', 'table', '', 35, true, true, 36, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "numeric", "provisional": false}, {"name": "note", "type": "text", "provisional": false}], "indexes": [], "accumulates": true}', 4, 35, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 11:19:38.678758+00', 'shop.orders', 'shop.orders', DEFAULT, NULL, NULL);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (4, 'shop.totals', 'table', '', 56, true, true, 9, '{"key": [], "columns": [{"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "numeric", "provisional": false}], "indexes": [], "accumulates": true}', 2, 23, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 11:19:38.832332+00', 'shop.totals', 'shop.totals', DEFAULT, NULL, NULL);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (3, 'shop.large', 'table', '', 41, true, true, 41, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": false}', 4, NULL, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 11:19:38.730359+00', 'shop.large', 'shop.large', DEFAULT, NULL, NULL);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (2, 'shop.orders', 'table', 'raw.orders', 39, true, true, 42, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "numeric", "provisional": false}, {"name": "note", "type": "text", "provisional": false}], "indexes": [], "accumulates": true}', 4, 39, NULL, '{}', '{"part": "extracted", "execution": 8, "has_cursor": false, "run_by_run": false}', 3, 604800, NULL, 0, '2027-01-02 11:19:38.711789+00', 'shop.orders', 'raw.orders', DEFAULT, NULL, NULL);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (5, 'shop.report', 'file', '', 46, true, false, NULL, '{"key": [], "columns": [], "indexes": [], "accumulates": false}', 4, NULL, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 11:19:38.748885+00', 'shop.report', 'shop.report', DEFAULT, NULL, NULL);


INSERT INTO rerail_data.expiries VALUES (10, 2, 8, '{"part": "extracted", "execution": 2, "has_cursor": false, "run_by_run": false}');
INSERT INTO rerail_data.expiries VALUES (21, 2, 29, '{"part": "extracted", "execution": 5, "has_cursor": false, "run_by_run": false}');
INSERT INTO rerail_data.expiries VALUES (32, 2, 48, '{"part": "extracted", "execution": 8, "has_cursor": false, "run_by_run": false}');


INSERT INTO rerail_data.files VALUES (1, 1, 'in/0.csv', 28, '1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc', '1798888777940152733:1798888777940152733', 2, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (4, 2, 'in/0.csv', 28, '1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc', '1798888777940152733:1798888777940152733', 2, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (18, 1, 'in/1.csv', 28, 'c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143', '1798888778553608603:1798888778553608603', 2, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (22, 2, 'in/1.csv', 28, 'c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143', '1798888778553608603:1798888778553608603', 2, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (35, 1, 'in/2.csv', 42, 'c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738', '1798888778671878073:1798888778671878073', 2, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (39, 2, 'in/2.csv', 42, 'c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738', '1798888778671878073:1798888778671878073', 2, '201c9d42', '44136fa3');


INSERT INTO rerail_data.guests VALUES (2);
INSERT INTO rerail_data.guests VALUES (5);
INSERT INTO rerail_data.guests VALUES (8);


INSERT INTO rerail_data.heap_1 VALUES (1, 'Oslo', 1, 1);
INSERT INTO rerail_data.heap_1 VALUES (2, 'Rome', 3, 18);
INSERT INTO rerail_data.heap_1 VALUES (3, 'Oslo', 4, 18);


INSERT INTO rerail_data.heap_14 VALUES (2, 14);
INSERT INTO rerail_data.heap_14 VALUES (2, 31);
INSERT INTO rerail_data.heap_14 VALUES (3, 31);
INSERT INTO rerail_data.heap_14 VALUES (1, 50);


INSERT INTO rerail_data.heap_24 VALUES (1, 24);
INSERT INTO rerail_data.heap_24 VALUES (2, 24);
INSERT INTO rerail_data.heap_24 VALUES (3, 24);


INSERT INTO rerail_data.heap_36 VALUES (2, 'Rome', 3, NULL, 18);
INSERT INTO rerail_data.heap_36 VALUES (3, 'Oslo', 4, NULL, 18);
INSERT INTO rerail_data.heap_36 VALUES (4, 'Oslo', 1, NULL, 35);
INSERT INTO rerail_data.heap_36 VALUES (1, 'Rome', 2.5, 'moved', 35);


INSERT INTO rerail_data.heap_4 VALUES (1, 'Oslo', 1, 4);
INSERT INTO rerail_data.heap_4 VALUES (2, 'Rome', 3, 22);
INSERT INTO rerail_data.heap_4 VALUES (3, 'Oslo', 4, 22);


INSERT INTO rerail_data.heap_41 VALUES (1, 41);
INSERT INTO rerail_data.heap_41 VALUES (2, 41);
INSERT INTO rerail_data.heap_41 VALUES (3, 41);
INSERT INTO rerail_data.heap_41 VALUES (4, 41);


INSERT INTO rerail_data.heap_42 VALUES (2, 'Rome', 3, NULL, 22);
INSERT INTO rerail_data.heap_42 VALUES (3, 'Oslo', 4, NULL, 22);
INSERT INTO rerail_data.heap_42 VALUES (4, 'Oslo', 1, NULL, 39);
INSERT INTO rerail_data.heap_42 VALUES (1, 'Rome', 2.5, 'moved', 39);


INSERT INTO rerail_data.heap_7 VALUES (1, 7);
INSERT INTO rerail_data.heap_7 VALUES (2, 7);


INSERT INTO rerail_data.heap_9 VALUES ('Oslo', 5, 43);
INSERT INTO rerail_data.heap_9 VALUES ('Rome', 5.5, 43);


INSERT INTO rerail_data.loads VALUES (1, 1, 1, 'shop.orders', 'merge', true, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (4, 2, 10, 'shop.orders', 'merge', true, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (7, 3, 2, 'shop.large', 'overwrite', true, true, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "751c0def6af643090b64ffab", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (9, 4, 3, 'shop.totals', 'replace', true, true, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (12, 5, 4, 'shop.report', 'export', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, '{"path": "out/ids.csv", "sha256": "1d1c91d15ace6e21ea5f551e16e717f326992bdf800f6696628859be29b906bf", "staged_as": "6257d16bd08c-4.1.c8d69902.new", "project_id": "shop", "earlier_sha256": null}', NULL, '{"logic": "c473bbcfb1858a476b8ab43a", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (14, 6, 11, 'shop.high', 'append', true, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "83e1886c43dee784c29c47dd", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": [], "load": "new", "column": null}}, "origin": null, "strategy": "append", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (18, 1, 12, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, NULL, 18, 53, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (24, 3, 13, 'shop.large', 'overwrite', true, true, '{"deleted": 2, "updated": 0, "inserted": 3}', true, NULL, NULL, 8192, NULL, NULL, '{"logic": "751c0def6af643090b64ffab", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', 0);
INSERT INTO rerail_data.loads VALUES (23, 4, 14, 'shop.totals', 'replace', false, false, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 23, 93, NULL, NULL, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (22, 2, 21, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, NULL, 22, 53, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (27, 5, 15, 'shop.report', 'export', false, false, '{"deleted": 2, "updated": 0, "inserted": 3}', true, NULL, NULL, 7, '{"path": "out/ids.csv", "sha256": "08960951a574fb605cd0cbfdda1ed52d0ee249db697e725d85c5f724140e6dba", "staged_as": "6257d16bd08c-15.1.c778d5f5.new", "project_id": "shop", "earlier_sha256": "1d1c91d15ace6e21ea5f551e16e717f326992bdf800f6696628859be29b906bf"}', NULL, '{"logic": "c473bbcfb1858a476b8ab43a", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (31, 6, 22, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "83e1886c43dee784c29c47dd", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": [], "load": "new", "column": null}}, "origin": null, "strategy": "append", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (35, 1, 23, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 35, 53, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (41, 3, 24, 'shop.large', 'overwrite', true, true, '{"deleted": 3, "updated": 0, "inserted": 4}', true, NULL, NULL, 8192, NULL, NULL, '{"logic": "751c0def6af643090b64ffab", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', 0);
INSERT INTO rerail_data.loads VALUES (46, 5, 26, 'shop.report', 'export', false, false, '{"deleted": 3, "updated": 0, "inserted": 4}', true, NULL, NULL, 9, '{"path": "out/ids.csv", "sha256": "aa8a2a505df301970200bfd0608e1b6dca5bcacf29b83541a345afca37335174", "staged_as": "6257d16bd08c-26.1.b5cb5622.new", "project_id": "shop", "earlier_sha256": "08960951a574fb605cd0cbfdda1ed52d0ee249db697e725d85c5f724140e6dba"}', NULL, '{"logic": "c473bbcfb1858a476b8ab43a", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (50, 6, 33, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "83e1886c43dee784c29c47dd", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": [], "load": "new", "column": null}}, "origin": null, "strategy": "append", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (54, 4, 34, 'shop.totals', 'overwrite', true, true, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 23, 93, NULL, 56, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', 43);
INSERT INTO rerail_data.loads VALUES (43, 4, 25, 'shop.totals', 'overwrite', true, true, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 23, 93, NULL, NULL, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (39, 2, 32, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 39, 53, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);


INSERT INTO rerail_data.migrations VALUES (1, '2027-01-02 11:19:37.774392+00');
INSERT INTO rerail_data.migrations VALUES (2, '2027-01-02 11:19:37.774392+00');


INSERT INTO rerail_data.owner VALUES ('df43219a-5779-4b70-8664-3409872a64ff', true);


INSERT INTO rerail_data.reads VALUES (2, 1, 1, false);
INSERT INTO rerail_data.reads VALUES (3, 1, 1, false);
INSERT INTO rerail_data.reads VALUES (4, 3, 7, false);
INSERT INTO rerail_data.reads VALUES (11, 1, 1, false);
INSERT INTO rerail_data.reads VALUES (13, 1, 18, false);
INSERT INTO rerail_data.reads VALUES (14, 1, 18, false);
INSERT INTO rerail_data.reads VALUES (15, 3, 24, false);
INSERT INTO rerail_data.reads VALUES (22, 1, 18, false);
INSERT INTO rerail_data.reads VALUES (25, 1, 35, false);
INSERT INTO rerail_data.reads VALUES (24, 1, 35, false);
INSERT INTO rerail_data.reads VALUES (26, 3, 41, false);
INSERT INTO rerail_data.reads VALUES (33, 1, 35, false);
INSERT INTO rerail_data.reads VALUES (34, 1, 35, false);


INSERT INTO rerail_data.recreated_views VALUES ('shop.orders', NULL, NULL, NULL);
INSERT INTO rerail_data.recreated_views VALUES ('public.mine', 17103, ' SELECT id
   FROM shop.orders;', ' SELECT id
   FROM shop.orders;');
INSERT INTO rerail_data.recreated_views VALUES ('raw.orders', NULL, NULL, NULL);


INSERT INTO rerail_data.retired_heaps VALUES (7, 3, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": false}', 2, 24, true, '859');
INSERT INTO rerail_data.retired_heaps VALUES (1, 1, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 3, NULL, true, '905');
INSERT INTO rerail_data.retired_heaps VALUES (24, 3, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": false}', 3, 41, true, '928');
INSERT INTO rerail_data.retired_heaps VALUES (4, 2, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 3, NULL, true, '920');


INSERT INTO rerail_data.runs VALUES (9, 1, 2, 1, NULL, 'destination', 3, '2027-01-02 11:19:38.357093+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": []}', NULL, '');
INSERT INTO rerail_data.runs VALUES (1, 1, 1, 1, 'shop.orders', NULL, 5, '2027-01-02 11:19:38.369298+00', true, '{"checks of shop.orders": "63552a8a513cfae7"}', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888777940152733:1798888777940152733"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (10, 1, 2, 1, 'shop.orders', NULL, 6, '2027-01-02 11:19:38.385227+00', true, '{"checks of shop.orders": "63552a8a513cfae7"}', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888777940152733:1798888777940152733"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}]}', NULL, 'raw.orders');
INSERT INTO rerail_data.runs VALUES (2, 1, 1, 1, 'shop.large', NULL, 10, '2027-01-02 11:19:38.405904+00', true, '{"columns of shop.large": "cd6f802bf1a9dcb3"}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (3, 1, 1, 1, 'shop.totals', NULL, 11, '2027-01-02 11:19:38.413637+00', true, '{"columns of shop.totals": "1798333994b752ce"}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (4, 1, 1, 1, 'shop.report', NULL, 13, '2027-01-02 11:19:38.427851+00', true, '{}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "export", "location": null}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (11, 1, 3, 1, 'shop.high', NULL, 15, '2027-01-02 11:19:38.451818+00', true, '{"columns of shop.alerts": "79e87d87de392175"}', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (8, 1, 1, 1, NULL, 'book', 17, '2027-01-02 11:19:38.530775+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": {"file": "out/0.txt"}, "changed": false, "outputs": []}', NULL, '');
INSERT INTO rerail_data.runs VALUES (12, 1, 4, 4, 'shop.orders', NULL, 20, '2027-01-02 11:19:38.585566+00', true, '{"checks of shop.orders": "63552a8a513cfae7"}', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888778553608603:1798888778553608603"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (20, 1, 5, 4, NULL, 'destination', 21, '2027-01-02 11:19:38.586351+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": []}', NULL, '');
INSERT INTO rerail_data.runs VALUES (13, 1, 4, 4, 'shop.large', NULL, 25, '2027-01-02 11:19:38.61478+00', true, '{"columns of shop.large": "cd6f802bf1a9dcb3"}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 3}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (14, 1, 4, 4, 'shop.totals', NULL, 26, '2027-01-02 11:19:38.618269+00', true, '{"columns of shop.totals": "1798333994b752ce"}', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (21, 1, 5, 4, 'shop.orders', NULL, 28, '2027-01-02 11:19:38.621904+00', true, '{"checks of shop.orders": "63552a8a513cfae7"}', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888778553608603:1798888778553608603"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}]}', NULL, 'raw.orders');
INSERT INTO rerail_data.runs VALUES (15, 1, 4, 4, 'shop.report', NULL, 30, '2027-01-02 11:19:38.643059+00', true, '{}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 3}, "track": null, "write": "export", "location": null}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (22, 1, 6, 4, 'shop.high', NULL, 32, '2027-01-02 11:19:38.65452+00', true, '{"columns of shop.alerts": "79e87d87de392175"}', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (19, 1, 4, 4, NULL, 'book', 34, '2027-01-02 11:19:38.66429+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": {"file": "out/1.txt"}, "changed": false, "outputs": []}', NULL, '');
INSERT INTO rerail_data.runs VALUES (31, 1, 8, 7, NULL, 'destination', 38, '2027-01-02 11:19:38.703788+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": []}', NULL, '');
INSERT INTO rerail_data.runs VALUES (23, 1, 7, 7, 'shop.orders', NULL, 40, '2027-01-02 11:19:38.712458+00', true, '{"checks of shop.orders": "63552a8a513cfae7"}', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888778671878073:1798888778671878073"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (24, 1, 7, 7, 'shop.large', NULL, 45, '2027-01-02 11:19:38.744852+00', true, '{"columns of shop.large": "4d8e76eacf17e30c"}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 3, "updated": 0, "inserted": 4}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (26, 1, 7, 7, 'shop.report', NULL, 49, '2027-01-02 11:19:38.763053+00', true, '{}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 4}, "track": null, "write": "export", "location": null}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (33, 1, 9, 7, 'shop.high', NULL, 51, '2027-01-02 11:19:38.782076+00', true, '{"columns of shop.alerts": "0b5571ee80f521aa"}', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (30, 1, 7, 7, NULL, 'book', 53, '2027-01-02 11:19:38.792397+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": {"file": "out/2.txt"}, "changed": false, "outputs": []}', NULL, '');
INSERT INTO rerail_data.runs VALUES (34, 1, 10, 10, 'shop.totals', NULL, 55, '2027-01-02 11:19:38.809907+00', true, '{"columns of shop.totals": "300e2e8b7d074162"}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', 35, '');
INSERT INTO rerail_data.runs VALUES (35, 1, 11, 11, NULL, NULL, 57, '2027-01-02 11:19:38.834334+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "undo", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (25, 1, 7, 7, 'shop.totals', NULL, 44, '2027-01-02 11:19:38.740625+00', true, '{"columns of shop.totals": "300e2e8b7d074162"}', '{"files": [], "notes": ["Rebuilt, since the columns of shop.orders have changed."], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (32, 1, 8, 7, 'shop.orders', NULL, 47, '2027-01-02 11:19:38.755647+00', true, '{"checks of shop.orders": "63552a8a513cfae7"}', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888778671878073:1798888778671878073"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}]}', NULL, 'raw.orders');


INSERT INTO rerail_data.schemas VALUES ('raw');


INSERT INTO rerail_data.undo_18 VALUES (2, 'Rome', 2, 1, 18);


INSERT INTO rerail_data.undo_22 VALUES (2, 'Rome', 2, 4, 22);


INSERT INTO rerail_data.undo_23 VALUES ('Oslo', 1, 9, 23);
INSERT INTO rerail_data.undo_23 VALUES ('Rome', 2, 9, 23);
INSERT INTO rerail_data.undo_23 VALUES ('Oslo', 5, 23, 43);
INSERT INTO rerail_data.undo_23 VALUES ('Rome', 3, 23, 43);


INSERT INTO rerail_data.undo_35 VALUES (1, 'Oslo', 1, NULL, 1, 35);


INSERT INTO rerail_data.undo_39 VALUES (1, 'Oslo', 1, NULL, 4, 39);


SELECT pg_catalog.setval('rerail.executions_id_seq', 11, true);


SELECT pg_catalog.setval('rerail.logs_id_seq', 3, true);


SELECT pg_catalog.setval('rerail.notices_id_seq', 1, false);


SELECT pg_catalog.setval('rerail.steps_id_seq', 35, true);


SELECT pg_catalog.setval('rerail.strategies_id_seq', 3, true);


SELECT pg_catalog.setval('rerail.versions_id_seq', 1, true);


SELECT pg_catalog.setval('rerail_data.datasets_id_seq', 20, true);


SELECT pg_catalog.setval('rerail_data.ticks', 57, true);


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
    ADD CONSTRAINT datasets_name_kind_scope_key UNIQUE (definition_id, kind, scope);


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
    ADD CONSTRAINT reads_pkey PRIMARY KEY (step_id, dataset_id, is_copied);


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


CREATE INDEX executions_by_target ON rerail.executions USING btree (target_id, id);


CREATE INDEX executions_by_track ON rerail.executions USING btree (((placement ->> 'track_id'::text)), id) WHERE (placement IS NOT NULL);


CREATE INDEX executions_to_tell ON rerail.executions USING btree (id) WHERE is_to_be_told;


CREATE INDEX expiries_pending ON rerail.expiries USING btree (strategy_id, part) WHERE (done_at IS NULL);


CREATE INDEX logs_by_step ON rerail.logs USING btree (step_id, id);


CREATE INDEX notices_unsent ON rerail.notices USING btree (id) WHERE (not_before IS NOT NULL);


CREATE INDEX steps_by_hook_key ON rerail.steps USING btree (hook_key) WHERE ((work ->> 'kind'::text) = 'python'::text);


CREATE INDEX steps_by_stage ON rerail.steps USING btree (stage_id, execution_id);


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


CREATE INDEX heap_14_846b67a0891c ON rerail_data.heap_14 USING btree (_rerail_load) WHERE (_rerail_load > 14);


CREATE INDEX heap_1_846b67a0891c ON rerail_data.heap_1 USING btree (_rerail_load) WHERE (_rerail_load > 1);


CREATE UNIQUE INDEX heap_1_e13251a71c0e ON rerail_data.heap_1 USING btree (id);


CREATE INDEX heap_36_846b67a0891c ON rerail_data.heap_36 USING btree (_rerail_load) WHERE (_rerail_load > 0);


CREATE UNIQUE INDEX heap_36_e13251a71c0e ON rerail_data.heap_36 USING btree (id);


CREATE INDEX heap_42_846b67a0891c ON rerail_data.heap_42 USING btree (_rerail_load) WHERE (_rerail_load > 0);


CREATE UNIQUE INDEX heap_42_e13251a71c0e ON rerail_data.heap_42 USING btree (id);


CREATE INDEX heap_4_846b67a0891c ON rerail_data.heap_4 USING btree (_rerail_load) WHERE (_rerail_load > 4);


CREATE UNIQUE INDEX heap_4_e13251a71c0e ON rerail_data.heap_4 USING btree (id);


CREATE INDEX heap_9_846b67a0891c ON rerail_data.heap_9 USING btree (_rerail_load) WHERE (_rerail_load > 9);


CREATE INDEX loads_by_dataset ON rerail_data.loads USING btree (dataset_id, id);


CREATE INDEX loads_by_path ON rerail_data.loads USING btree (((file ->> 'path'::text)), id) WHERE (file IS NOT NULL);


CREATE INDEX loads_by_step ON rerail_data.loads USING btree (step_id);


CREATE INDEX loads_by_undo ON rerail_data.loads USING btree (undone_tick) WHERE (undone_tick IS NOT NULL);


CREATE INDEX loads_by_writer ON rerail_data.loads USING btree (dataset_id, stage_id, id) WHERE (undone_tick IS NULL);


CREATE INDEX loads_clearing ON rerail_data.loads USING btree (dataset_id, id) WHERE ((undone_tick IS NULL) AND (is_whole OR (swept <> '{}'::text[])));


CREATE INDEX loads_undone ON rerail_data.loads USING btree (dataset_id, undone_tick) WHERE (undone_tick IS NOT NULL);


CREATE INDEX reads_by_dataset ON rerail_data.reads USING btree (dataset_id, "position");


CREATE INDEX retired_heaps_by_dataset ON rerail_data.retired_heaps USING btree (dataset_id);


CREATE INDEX runs_by_execution ON rerail_data.runs USING btree (execution_id);


CREATE INDEX runs_standing ON rerail_data.runs USING btree (stage_id, scope, changed, tick) WHERE (undone_by IS NULL);


CREATE INDEX undo_18__rerail_removed_by_idx ON rerail_data.undo_18 USING btree (_rerail_removed_by);


CREATE INDEX undo_22__rerail_removed_by_idx ON rerail_data.undo_22 USING btree (_rerail_removed_by);


CREATE INDEX undo_23__rerail_removed_by_idx ON rerail_data.undo_23 USING btree (_rerail_removed_by);


CREATE INDEX undo_35__rerail_removed_by_idx ON rerail_data.undo_35 USING btree (_rerail_removed_by);


CREATE INDEX undo_39__rerail_removed_by_idx ON rerail_data.undo_39 USING btree (_rerail_removed_by);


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


