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


CREATE TABLE rerail_data.heap_37 (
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
            (37)::bigint AS _rerail_heap
           FROM rerail_data.heap_37 heap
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


CREATE TABLE rerail_data.heap_43 (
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
            (43)::bigint AS _rerail_heap
           FROM rerail_data.heap_43 heap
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


CREATE TABLE rerail_data.heap_22 (
    id bigint,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_41 (
    id bigint,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_6 (
    id bigint,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_8 (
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


CREATE TABLE rerail_data.undo_23 (
    id bigint,
    city text,
    n bigint,
    _rerail_load bigint,
    _rerail_removed_by bigint
);


CREATE TABLE rerail_data.undo_24 (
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
            (6)::bigint AS _rerail_heap
           FROM rerail_data.heap_6 heap
        UNION ALL
         SELECT heap.id,
            (22)::bigint AS _rerail_heap
           FROM rerail_data.heap_22 heap) rows
  WHERE (_rerail_heap = ( SELECT datasets.heap
           FROM rerail_data.datasets
          WHERE (datasets.id = 3)));


CREATE VIEW shop.totals AS
 SELECT city,
    n
   FROM ( SELECT heap_8.city,
            heap_8.n
           FROM rerail_data.heap_8) rows;


INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (5, 'run', 'shop.mirror', '{"action": "run", "target": "shop.mirror", "requester": "recorder"}', NULL, '{"day": "1"}', '{"pool": null, "queue": null}', 1, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 5, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', 4, 16, NULL, NULL, '{4}', DEFAULT, DEFAULT, '\xa6a2b0ac31667100e141f60de407d2a3ba6d38cf00067c463797cbde60902c60', '{shop.closing}', true, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 12:01:40.516612+00', '2027-01-02 12:01:40.524336+00', '2027-01-02 12:01:40.597368+00', 'shop.mirror');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (2, 'run', 'shop.mirror', '{"action": "run", "target": "shop.mirror", "requester": "recorder"}', NULL, '{"day": "0"}', '{"pool": null, "queue": null}', 1, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 2, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', 1, 5, NULL, NULL, '{1}', DEFAULT, DEFAULT, '\xa6a2b0ac31667100e141f60de407d2a3ba6d38cf00067c463797cbde60902c60', '{shop.closing}', true, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 12:01:39.950831+00', '2027-01-02 12:01:39.962407+00', '2027-01-02 12:01:40.369405+00', 'shop.mirror');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (3, 'run', 'shop.screening', '{"action": "run", "target": "shop.screening", "requester": "recorder"}', NULL, '{"day": "0"}', '{"pool": null, "queue": null}', 1, NULL, 1, 6, NULL, NULL, '{1}', DEFAULT, DEFAULT, '\xaac58fb6014e231211960b93b6561278b428a55b9070c2f5a5aac983d4e94737', '{shop.closing}', true, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 12:01:40.392389+00', '2027-01-02 12:01:40.395976+00', '2027-01-02 12:01:40.410693+00', 'shop.screening');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (1, 'run', 'shop.closing', '{"action": "run", "params": {"day": "0"}, "target": "closing", "requester": "recorder"}', NULL, '{"day": "0"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 12:01:39.919195+00', '2027-01-02 12:01:39.943056+00', '2027-01-02 12:01:40.486613+00', 'shop.closing');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (7, 'run', 'shop.closing', '{"action": "run", "params": {"day": "2"}, "target": "closing", "requester": "recorder"}', NULL, '{"day": "2"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 12:01:40.635325+00', '2027-01-02 12:01:40.641602+00', '2027-01-02 12:01:40.745217+00', 'shop.closing');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (6, 'run', 'shop.screening', '{"action": "run", "target": "shop.screening", "requester": "recorder"}', NULL, '{"day": "1"}', '{"pool": null, "queue": null}', 1, NULL, 4, 17, NULL, NULL, '{4}', DEFAULT, DEFAULT, '\xaac58fb6014e231211960b93b6561278b428a55b9070c2f5a5aac983d4e94737', '{shop.closing}', true, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 12:01:40.598997+00', '2027-01-02 12:01:40.601862+00', '2027-01-02 12:01:40.614011+00', 'shop.screening');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (4, 'run', 'shop.closing', '{"action": "run", "params": {"day": "1"}, "target": "closing", "requester": "recorder"}', NULL, '{"day": "1"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 12:01:40.506979+00', '2027-01-02 12:01:40.512494+00', '2027-01-02 12:01:40.626084+00', 'shop.closing');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (8, 'run', 'shop.mirror', '{"action": "run", "target": "shop.mirror", "requester": "recorder"}', NULL, '{"day": "2"}', '{"pool": null, "queue": null}', 1, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 8, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', 7, 27, NULL, NULL, '{7}', DEFAULT, DEFAULT, '\xa6a2b0ac31667100e141f60de407d2a3ba6d38cf00067c463797cbde60902c60', '{shop.closing}', true, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 12:01:40.644352+00', '2027-01-02 12:01:40.65183+00', '2027-01-02 12:01:40.721366+00', 'shop.mirror');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (9, 'run', 'shop.screening', '{"action": "run", "target": "shop.screening", "requester": "recorder"}', NULL, '{"day": "2"}', '{"pool": null, "queue": null}', 1, NULL, 7, 28, NULL, NULL, '{7}', DEFAULT, DEFAULT, '\xaac58fb6014e231211960b93b6561278b428a55b9070c2f5a5aac983d4e94737', '{shop.closing}', true, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 12:01:40.724902+00', '2027-01-02 12:01:40.727059+00', '2027-01-02 12:01:40.736327+00', 'shop.screening');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (10, 'rebuild', 'shop.totals', '{"action": "rebuild", "target": "totals", "requester": "recorder"}', NULL, '{}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'all', true, false, false, false, '{}', '2027-01-02 12:01:40.751737+00', '2027-01-02 12:01:40.75426+00', '2027-01-02 12:01:40.761292+00', 'shop.totals');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (11, 'rollback', 'shop.totals', '{"action": "rollback", "execution": 10, "requester": "recorder"}', NULL, '{}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{"The schedule of shop.daily will load this again, unless you add --pause."}', 'none', false, false, false, false, '{10}', '2027-01-02 12:01:40.762598+00', '2027-01-02 12:01:40.777122+00', '2027-01-02 12:01:40.785534+00', 'shop.totals');


INSERT INTO rerail.expiries VALUES (2, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (2, 'processed', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (5, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (5, 'processed', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (8, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (8, 'processed', 1, NULL, NULL);


INSERT INTO rerail.installation VALUES ('e17ad849-4bf1-4d19-94bb-46b3598d58d4', true);


INSERT INTO rerail.logs OVERRIDING SYSTEM VALUE VALUES (1, 8, 1, '2027-01-02 12:01:40.481374+00', 'booking');
INSERT INTO rerail.logs OVERRIDING SYSTEM VALUE VALUES (2, 19, 1, '2027-01-02 12:01:40.621855+00', 'booking');
INSERT INTO rerail.logs OVERRIDING SYSTEM VALUE VALUES (3, 30, 1, '2027-01-02 12:01:40.741957+00', 'booking');


INSERT INTO rerail.migrations VALUES (1, '2027-01-02 12:01:39.751547+00');
INSERT INTO rerail.migrations VALUES (2, '2027-01-02 12:01:39.751547+00');


INSERT INTO rerail.schedules VALUES ('shop.daily', '{"at": "2999-01-01T06:00:00", "cron": null, "every": null, "params": {}, "overlap": "skip", "catch_up": "latest", "timezone": "UTC"}', '2027-01-02 12:01:39.908458+00', '-infinity', false, 'shop.daily');


INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (9, 2, 1, 'destination 0', 0, '{shop.orders}', 0, true, '{"kind": "provision", "areas": ["extracted"], "outside": []}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 2, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{}', false, true, NULL, 'b63ac0bf-f0d3-4dbc-88c0-871703ec491b', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:40.279056+00', NULL, '2027-01-02 12:01:40.288925+00', '2027-01-02 12:01:40.324594+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": []}', NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (5, 1, 1, 'mirror child', 4, '{}', 0, false, '{"kind": "child", "target": "shop.mirror", "is_track": true, "is_covered": true}', 'shop', NULL, 'mirror', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '1a373c81-a7fe-46e3-97d2-651facd4f207', 'succeeded', true, false, 1, 0, 0, NULL, 2, NULL, '2027-01-02 12:01:41.369566+00', NULL, NULL, '2027-01-02 12:01:39.948429+00', '2027-01-02 12:01:40.369568+00', NULL, NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (4, 1, 1, 'daily: shop.report', 3, '{"screen child"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.report', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.report,shop.large}', false, true, NULL, 'ebad5c78-634b-4a67-9fcc-6606eea5ec8d', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:40.363829+00', NULL, '2027-01-02 12:01:40.366637+00', '2027-01-02 12:01:40.389172+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "export", "location": null}]}', NULL, 'shop.report', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (7, 1, 1, 'book when', 6, '{"book calls jobs:book"}', 0, true, '{"kind": "condition", "process": "shop.closing"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '87bce4fc-4601-4d7c-9092-129f4397f431', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 12:01:40.411879+00', NULL, '2027-01-02 12:01:40.412822+00', '2027-01-02 12:01:40.414122+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": []}', NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (8, 1, 1, 'book calls jobs:book', 7, '{}', 0, false, '{"kind": "python", "undo": "jobs:unbook", "python": "jobs:book"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'c8126896-93bf-4599-a378-26cb0d1af8c2', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:40.414191+00', NULL, '2027-01-02 12:01:40.414412+00', '2027-01-02 12:01:40.482774+00', '{"files": [], "notes": [], "action": null, "result": {"file": "out/0.txt"}, "changed": false, "outputs": []}', NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (1, 1, 1, 'daily: shop.orders', 0, '{"daily: shop.large","daily: shop.totals"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, 'cb61faa7-1a4f-42da-babf-125bd1c29b9d', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:39.946+00', NULL, '2027-01-02 12:01:39.950048+00', '2027-01-02 12:01:40.337941+00', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798891299916198123:1798891299916198123"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.orders', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (10, 2, 1, 'shop.orders', 1, '{}', 0, false, '{"kind": "stage", "scope": "raw.orders", "track": null, "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 2, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{raw.orders}', false, true, NULL, '2a02f8e9-beab-4849-8cb4-ac85fc144343', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:40.324678+00', NULL, '2027-01-02 12:01:40.326076+00', '2027-01-02 12:01:40.363974+00', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798891299916198123:1798891299916198123"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}]}', NULL, 'shop.orders', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (25, 7, 7, 'daily: shop.totals', 2, '{"screen child"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.totals', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals,shop.orders}', false, true, NULL, '0b486aa2-f636-413b-8e10-f216d93c72af', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:40.684885+00', NULL, '2027-01-02 12:01:40.688327+00', '2027-01-02 12:01:40.707495+00', '{"files": [], "notes": ["Rebuilt, since the columns of shop.orders have changed."], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.totals', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (32, 8, 7, 'shop.orders', 1, '{}', 0, false, '{"kind": "stage", "scope": "raw.orders", "track": null, "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 8, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{raw.orders}', false, true, NULL, '68c6f741-1d6f-46fb-93d0-d53e64fccd7e', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:40.668428+00', NULL, '2027-01-02 12:01:40.668799+00', '2027-01-02 12:01:40.718287+00', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798891300634582533:1798891300634582533"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}]}', NULL, 'shop.orders', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (2, 1, 1, 'daily: shop.large', 1, '{"daily: shop.report"}', 0, true, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.large', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.large,shop.orders}', false, true, NULL, '82c7f51a-d057-407d-886a-396e7817b45f', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:40.343199+00', NULL, '2027-01-02 12:01:40.344899+00', '2027-01-02 12:01:40.363718+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.large', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (3, 1, 1, 'daily: shop.totals', 2, '{"screen child"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.totals', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals,shop.orders}', false, true, NULL, 'cbe4a9ee-e91b-4373-96e8-4745c18991cd', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:40.343268+00', NULL, '2027-01-02 12:01:40.349885+00', '2027-01-02 12:01:40.378633+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.totals', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (11, 3, 1, 'high: shop.high', 0, '{}', 0, false, '{"kind": "stage", "scope": "", "track": null, "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.high', 'high', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts,shop.orders}', false, true, NULL, '8e81f4b2-2256-45ba-820c-7cb4744e76a4', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:40.398426+00', NULL, '2027-01-02 12:01:40.399863+00', '2027-01-02 12:01:40.408013+00', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.high', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (6, 1, 1, 'screen child', 5, '{"book when"}', 0, false, '{"kind": "child", "target": "shop.screening", "is_track": false, "is_covered": true}', 'shop', NULL, 'screen', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '8dce26a3-ecac-4d2a-8ebf-c0f442061556', 'succeeded', true, false, 1, 0, 0, NULL, 3, NULL, '2027-01-02 12:01:41.410815+00', NULL, NULL, '2027-01-02 12:01:40.391322+00', '2027-01-02 12:01:40.410818+00', NULL, NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (14, 4, 4, 'daily: shop.totals', 2, '{"screen child"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.totals', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals,shop.orders}', false, true, NULL, '1ed3fa5d-1da1-47c9-a246-b6b4745b9096', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:40.543251+00', NULL, '2027-01-02 12:01:40.548148+00', '2027-01-02 12:01:40.581842+00', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.totals', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (15, 4, 4, 'daily: shop.report', 3, '{"screen child"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.report', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.report,shop.large}', false, true, NULL, 'f9307c87-035e-424e-a949-f3595f2ae0e5', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:40.570339+00', NULL, '2027-01-02 12:01:40.57115+00', '2027-01-02 12:01:40.59438+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 3}, "track": null, "write": "export", "location": null}]}', NULL, 'shop.report', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (16, 4, 4, 'mirror child', 4, '{}', 0, false, '{"kind": "child", "target": "shop.mirror", "is_track": true, "is_covered": true}', 'shop', NULL, 'mirror', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'f994ad81-88ea-4391-8145-e8d2bd48f666', 'succeeded', true, false, 1, 0, 0, NULL, 5, NULL, '2027-01-02 12:01:41.597507+00', NULL, NULL, '2027-01-02 12:01:40.515104+00', '2027-01-02 12:01:40.597509+00', NULL, NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (12, 4, 4, 'daily: shop.orders', 0, '{"daily: shop.large","daily: shop.totals"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, 'a475f426-5456-4467-aaba-ef4bbc1b352a', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:40.513655+00', NULL, '2027-01-02 12:01:40.514646+00', '2027-01-02 12:01:40.540868+00', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798891300506126783:1798891300506126783"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.orders', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (20, 5, 4, 'destination 0', 0, '{shop.orders}', 0, true, '{"kind": "provision", "areas": ["extracted"], "outside": []}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 5, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{}', false, true, NULL, '379fc28e-f8db-4f8c-8ccf-62279164376f', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:40.526472+00', NULL, '2027-01-02 12:01:40.528487+00', '2027-01-02 12:01:40.54392+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": []}', NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (13, 4, 4, 'daily: shop.large', 1, '{"daily: shop.report"}', 0, true, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.large', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.large,shop.orders}', false, true, NULL, '6e518541-f56d-4af2-aaae-5bd6ec08ed9e', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:40.543172+00', NULL, '2027-01-02 12:01:40.545286+00', '2027-01-02 12:01:40.570225+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 3}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.large', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (22, 6, 4, 'high: shop.high', 0, '{}', 0, false, '{"kind": "stage", "scope": "", "track": null, "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.high', 'high', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts,shop.orders}', false, true, NULL, '66fcf2d4-83e4-4e75-a863-9bffd1f67ccd', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:40.603614+00', NULL, '2027-01-02 12:01:40.605194+00', '2027-01-02 12:01:40.612064+00', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.high', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (17, 4, 4, 'screen child', 5, '{"book when"}', 0, false, '{"kind": "child", "target": "shop.screening", "is_track": false, "is_covered": true}', 'shop', NULL, 'screen', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '3129fc61-e43d-4e6b-8ee0-c0be48be20ed', 'succeeded', true, false, 1, 0, 0, NULL, 6, NULL, '2027-01-02 12:01:41.614108+00', NULL, NULL, '2027-01-02 12:01:40.598034+00', '2027-01-02 12:01:40.61411+00', NULL, NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (18, 4, 4, 'book when', 6, '{"book calls jobs:book"}', 0, true, '{"kind": "condition", "process": "shop.closing"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '25541f0c-c759-489c-a80c-973d45961f2d', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 12:01:40.615498+00', NULL, '2027-01-02 12:01:40.616305+00', '2027-01-02 12:01:40.618019+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": []}', NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (19, 4, 4, 'book calls jobs:book', 7, '{}', 0, false, '{"kind": "python", "undo": "jobs:unbook", "python": "jobs:book"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '18d2ddfe-2dd2-4df0-b78c-90faedd6c2cf', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:40.618094+00', NULL, '2027-01-02 12:01:40.618395+00', '2027-01-02 12:01:40.623501+00', '{"files": [], "notes": [], "action": null, "result": {"file": "out/1.txt"}, "changed": false, "outputs": []}', NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (28, 7, 7, 'screen child', 5, '{"book when"}', 0, false, '{"kind": "child", "target": "shop.screening", "is_track": false, "is_covered": true}', 'shop', NULL, 'screen', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '540a1a4a-b3f5-4bb6-85dc-2cbc71b4bfaf', 'succeeded', true, false, 1, 0, 0, NULL, 9, NULL, '2027-01-02 12:01:41.736425+00', NULL, NULL, '2027-01-02 12:01:40.724252+00', '2027-01-02 12:01:40.736428+00', NULL, NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (33, 9, 7, 'high: shop.high', 0, '{}', 0, false, '{"kind": "stage", "scope": "", "track": null, "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.high', 'high', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts,shop.orders}', false, true, NULL, 'd5fef97a-b8fe-42de-bb34-688092eaeb38', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:40.728145+00', NULL, '2027-01-02 12:01:40.729113+00', '2027-01-02 12:01:40.734595+00', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.high', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (34, 10, 10, 'shop.totals', 0, '{}', 0, false, '{"kind": "stage", "scope": "", "track": null, "sweeps": ["shop.totals"], "rebuilds": "everything", "full_load": null}', 'shop', 'shop.totals', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals,shop.orders}', false, true, NULL, '5ab9190b-92e9-49a8-b698-d94f2d95716c', 'rolled_back', true, false, 1, 0, 0, NULL, NULL, 'undone', NULL, '2027-01-02 12:01:40.754407+00', NULL, '2027-01-02 12:01:40.755634+00', '2027-01-02 12:01:40.759682+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.totals', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (21, 5, 4, 'shop.orders', 1, '{}', 0, false, '{"kind": "stage", "scope": "raw.orders", "track": null, "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 5, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{raw.orders}', false, true, NULL, 'def0d415-a2fc-49bd-9f9b-198e90ae6c5c', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:40.544008+00', NULL, '2027-01-02 12:01:40.544689+00', '2027-01-02 12:01:40.592413+00', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798891300506126783:1798891300506126783"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}]}', NULL, 'shop.orders', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (23, 7, 7, 'daily: shop.orders', 0, '{"daily: shop.large","daily: shop.totals"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, '47b29da8-60a7-4e2c-8ba6-5cce2c24f477', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:40.642798+00', NULL, '2027-01-02 12:01:40.644094+00', '2027-01-02 12:01:40.681703+00', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798891300634582533:1798891300634582533"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.orders', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (24, 7, 7, 'daily: shop.large', 1, '{"daily: shop.report"}', 0, true, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.large', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.large,shop.orders}', false, true, NULL, '56c47ef3-f71d-4ed7-acdb-c9b77f258754', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:40.684776+00', NULL, '2027-01-02 12:01:40.68636+00', '2027-01-02 12:01:40.699273+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 3, "updated": 0, "inserted": 4}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.large', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (26, 7, 7, 'daily: shop.report', 3, '{"screen child"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.report', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.report,shop.large}', false, true, NULL, 'e048e116-5864-4d39-ab5b-e55515cbbf16', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:40.699393+00', NULL, '2027-01-02 12:01:40.700077+00', '2027-01-02 12:01:40.721621+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 4}, "track": null, "write": "export", "location": null}]}', NULL, 'shop.report', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (35, 11, 11, 'undo 34', 0, '{}', 0, false, '{"kind": "compensate", "step": 34, "undo": null, "datasets": [["shop.totals", "table", ""]], "dismantles": false, "is_automatic": false}', 'shop', 'shop.totals', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '5ab9190b-92e9-49a8-b698-d94f2d95716c', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 12:01:40.77729+00', NULL, '2027-01-02 12:01:40.778875+00', '2027-01-02 12:01:40.782612+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "undo", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL, 'shop.totals', false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (31, 8, 7, 'destination 0', 0, '{shop.orders}', 0, true, '{"kind": "provision", "areas": ["extracted"], "outside": []}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 8, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{}', false, true, NULL, 'f31a323c-1dfc-4420-bf73-9b1cb59790cd', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:40.654518+00', NULL, '2027-01-02 12:01:40.65614+00', '2027-01-02 12:01:40.668339+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": []}', NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (27, 7, 7, 'mirror child', 4, '{}', 0, false, '{"kind": "child", "target": "shop.mirror", "is_track": true, "is_covered": true}', 'shop', NULL, 'mirror', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '96676d18-7f21-4c2e-ae1a-f1ca0a72122a', 'succeeded', true, false, 1, 0, 0, NULL, 8, NULL, '2027-01-02 12:01:41.721492+00', NULL, NULL, '2027-01-02 12:01:40.644065+00', '2027-01-02 12:01:40.721495+00', NULL, NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (29, 7, 7, 'book when', 6, '{"book calls jobs:book"}', 0, true, '{"kind": "condition", "process": "shop.closing"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '17fb9a51-ca52-4de8-9d7a-737b2d90ffc5', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 12:01:40.737315+00', NULL, '2027-01-02 12:01:40.738101+00', '2027-01-02 12:01:40.739399+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": []}', NULL, NULL, false);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (30, 7, 7, 'book calls jobs:book', 7, '{}', 0, false, '{"kind": "python", "undo": "jobs:unbook", "python": "jobs:book"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'e4f53a47-2a73-48c0-858c-574f57db7c6f', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 12:01:40.739469+00', NULL, '2027-01-02 12:01:40.739683+00', '2027-01-02 12:01:40.743128+00', '{"files": [], "notes": [], "action": null, "result": {"file": "out/2.txt"}, "changed": false, "outputs": []}', NULL, NULL, false);


INSERT INTO rerail.strategies OVERRIDING SYSTEM VALUE VALUES (1, 'apart', '{"extracted.mode": "delta_merge", "processed.mode": "incremental", "extracted.schema": "raw", "processed.schema": null, "extracted.database": "existing", "extracted.connection": null, "extracted.schema_override": false, "processed.schema_override": false}', '{}', NULL, '{"database": null, "extracted": 36500, "processed": null}');


INSERT INTO rerail.versions OVERRIDING SYSTEM VALUE VALUES (1, '{"projects":{"shop":{"folder":"/projects/shop","digest":"86d1f8cca2c192040fff8c27d7c1c72656c6eb9fda72a2cfac7e53de8b8cedef","sql_files":[],"imports":["jobs","pathlib","pathlib.Path"],"name":"shop","stages":{"shop.orders":{"name":"shop.orders","place":{"file":"shop/rerail.yaml","line":4},"inputs":{},"contracts":{"shop.orders":{"history":true,"shape":{"strategy":"merge","key":["id"],"deleted_when":null,"delete_missing":false,"origin":"file","cursor":null,"inputs":{}},"logic":"e0e12471688d3b74e759be35","follows":"inserts","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"time_zone":""}},"checks":{"shop.orders":[{"text":"select * from orders where n < 0","place":{"file":"shop/rerail.yaml","line":8},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"871d2c21f9e91e520e2728a2","reads_unmanaged":false,"outside":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}]},"check_inputs":[],"view_inputs":[],"kind":"source","definition":{"table":null,"sql":null,"cursor":null,"lookback":null,"delimiter":null,"encoding":"utf-8","skip_rows":null,"skip_footer":0,"header":null,"nulls":[],"trim":false,"decimal":null,"date_format":null,"sheet":null,"format":null,"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"merge","key":["id"],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[{"not_null":[],"unique":[],"min_rows":null,"sql":"select * from orders where n < 0"}],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"file":"in/*.csv","postgres":null,"python":null,"exclude_columns":[],"columns":{}}},"shop.totals":{"name":"shop.totals","place":{"file":"shop/rerail.yaml","line":10},"inputs":{"shop.orders":{"load":"changed","by":["city"],"column":null}},"contracts":{"shop.totals":{"history":false,"shape":{"strategy":"overwrite","key":[],"deleted_when":null,"delete_missing":false,"origin":null,"cursor":null,"inputs":{"shop.orders":{"load":"changed","by":["city"],"column":null}}},"logic":"e5a15c4adb5fa31ccb85086a","follows":"rows","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"time_zone":""}},"checks":{},"check_inputs":[],"view_inputs":[],"kind":"query","definition":{"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select city, sum(n) as n from orders group by 1","inputs":{"orders":{"load":"changed","by":["city"],"column":null}}},"sql":{"text":"select city, sum(n) as n from orders group by 1","place":{"file":"shop/rerail.yaml","line":11},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"f56b2609835c867fd17d941b","reads_unmanaged":false,"outside":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":["city"]}},"shop.large":{"name":"shop.large","place":{"file":"shop/rerail.yaml","line":13},"inputs":{"shop.orders":{"load":"all","by":[],"column":null}},"contracts":{"shop.large":{"history":false,"shape":{"strategy":"overwrite","key":[],"deleted_when":null,"delete_missing":false,"origin":null,"cursor":null,"inputs":{}},"logic":"751c0def6af643090b64ffab","follows":"nothing","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"time_zone":""}},"checks":{},"check_inputs":[],"view_inputs":[],"kind":"query","definition":{"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select id from orders order by id","inputs":{}},"sql":{"text":"select id from orders order by id","place":{"file":"shop/rerail.yaml","line":13},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"57b7310e4b3229f7e541175b","reads_unmanaged":false,"outside":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}},"shop.high":{"name":"shop.high","place":{"file":"shop/rerail.yaml","line":17},"inputs":{"shop.orders":{"load":"new","by":[],"column":null}},"contracts":{"shop.alerts":{"history":true,"shape":{"strategy":"append","key":[],"deleted_when":null,"delete_missing":false,"origin":null,"cursor":null,"inputs":{"shop.orders":{"load":"new","by":[],"column":null}}},"logic":"83e1886c43dee784c29c47dd","follows":"nothing","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"time_zone":""}},"checks":{},"check_inputs":[],"view_inputs":[],"kind":"analysis","definition":{"renamed_from":null,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"inputs":{"orders":{"load":"new","by":[],"column":null}},"python":null,"outputs":{"shop.alerts":"select id from orders where n > 1"}},"sql":{"shop.alerts":{"text":"select id from orders where n > 1","place":{"file":"shop/rerail.yaml","line":17},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"2bcfb535499dee208dbed919","reads_unmanaged":false,"outside":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}}},"shop.report":{"name":"shop.report","place":{"file":"shop/rerail.yaml","line":19},"inputs":{"shop.large":{"load":"all","by":[],"column":null}},"contracts":{"shop.report":{"history":false,"shape":{"strategy":"overwrite","key":[],"deleted_when":null,"delete_missing":false,"origin":null,"cursor":null,"inputs":{}},"logic":"c473bbcfb1858a476b8ab43a","follows":"nothing","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"time_zone":""}},"checks":{},"check_inputs":[],"view_inputs":[],"kind":"export","definition":{"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"input":"shop.large","file":"out/ids.csv","formula_guard":true}}},"tracks":{"shop.daily":{"schedule":{"cron":null,"every":null,"at":"2999-01-01T06:00:00","timezone":"UTC","overlap":"skip","catch_up":"latest","params":{}},"on_problem":[],"late_after":null,"roots":["shop.orders"],"exclude":["shop.high"],"on_failure":"continue","data_strategy":null,"extracted_schema":null,"processed_schema":null,"replicate":null},"shop.mirror":{"schedule":null,"on_problem":[],"late_after":null,"roots":["shop.orders"],"exclude":["shop.totals","shop.large","shop.high"],"on_failure":"continue","data_strategy":"apart","extracted_schema":null,"processed_schema":null,"replicate":null}},"track_places":{"shop.daily":{"file":"shop/rerail.yaml","line":23},"shop.mirror":{"file":"shop/rerail.yaml","line":24}},"stores":{"shop.alerts":{"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false}},"store_places":{"shop.alerts":{"file":"shop/rerail.yaml","line":15}},"checks":{"shop.orders":[{"text":"select * from orders where n < 0","place":{"file":"shop/rerail.yaml","line":8},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"871d2c21f9e91e520e2728a2","reads_unmanaged":false,"outside":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}]},"processes":{"shop.screening":{"name":"shop.screening","place":{"file":"shop/rerail.yaml","line":26},"definition":{"schedule":null,"on_problem":[],"late_after":null,"tasks":{"high":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":"shop.high","track":null,"process":null,"python":null,"undo":null,"notify":null,"message":null,"after":[],"when":null,"optional":false,"compensate":true,"params":{}}},"params":{},"triggers":[],"on_failure":"rollback"},"conditions":{}},"shop.closing":{"name":"shop.closing","place":{"file":"shop/rerail.yaml","line":27},"definition":{"schedule":null,"on_problem":[],"late_after":null,"tasks":{"daily":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":"shop.daily","process":null,"python":null,"undo":null,"notify":null,"message":null,"after":[],"when":null,"optional":false,"compensate":true,"params":{}},"mirror":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":"shop.mirror","process":null,"python":null,"undo":null,"notify":null,"message":null,"after":[],"when":null,"optional":false,"compensate":true,"params":{}},"screen":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":null,"process":"shop.screening","python":null,"undo":null,"notify":null,"message":null,"after":["daily"],"when":null,"optional":false,"compensate":true,"params":{}},"book":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":null,"process":null,"python":"jobs:book","undo":"jobs:unbook","notify":null,"message":null,"after":["screen"],"when":"select true","optional":false,"compensate":true,"params":{}}},"params":{"day":{"default":null,"required":true}},"triggers":[],"on_failure":"rollback"},"conditions":{"book":{"text":"select true","place":{"file":"shop/rerail.yaml","line":33},"relations":{},"edits":[],"reads":[],"digest":"f426ab263a8ca67e47ffcfb5","reads_unmanaged":false,"outside":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}}}},"strategies":{"apart":{"extracted":{"schema":"raw","schema_override":false,"delete_after_days":36500,"database":"existing","mode":null,"connection":null},"processed":{"schema":null,"schema_override":false,"delete_after_days":null,"mode":null},"delete_database_after_days":null,"renamed_from":null}},"strategy_places":{"apart":{"file":"shop/rerail.yaml","line":21}},"on_problem":[],"pools":{},"code":{"jobs.py":"from pathlib import Path\n\n\ndef book(ctx):\n    print(\"booking\")\n    Path(f\"out/{ctx.params[''day'']}.txt\").write_text(\"booked\")\n    return {\"file\": f\"out/{ctx.params[''day'']}.txt\"}\n\n\ndef unbook(ctx):\n    Path(ctx.result[\"file\"]).unlink()\n"},"variables":[]}},"ids":{},"adoptions":[]}', '[{"digest": "86d1f8cca2c192040fff8c27d7c1c72656c6eb9fda72a2cfac7e53de8b8cedef", "folder": "/projects/shop", "imports": ["jobs", "pathlib", "pathlib.Path"], "sql_files": []}]', '2027-01-02 12:01:39.82078+00', '{}');


INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (6, 'shop.alerts', 'table', '', 50, true, true, 14, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 4, NULL, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 12:01:40.730232+00', 'shop.alerts', 'shop.alerts', DEFAULT, NULL, NULL);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (1, 'shop.orders', 'table', '', 35, true, true, 37, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "numeric", "provisional": false}, {"name": "note", "type": "text", "provisional": false}], "indexes": [], "accumulates": true}', 4, 35, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 12:01:40.645583+00', 'shop.orders', 'shop.orders', DEFAULT, NULL, NULL);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (4, 'shop.totals', 'table', '', 56, true, true, 8, '{"key": [], "columns": [{"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "numeric", "provisional": false}], "indexes": [], "accumulates": true}', 2, 24, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 12:01:40.780097+00', 'shop.totals', 'shop.totals', DEFAULT, NULL, NULL);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (3, 'shop.large', 'table', '', 41, true, true, 41, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": false}', 4, NULL, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 12:01:40.689975+00', 'shop.large', 'shop.large', DEFAULT, NULL, NULL);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (2, 'shop.orders', 'table', 'raw.orders', 39, true, true, 43, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "numeric", "provisional": false}, {"name": "note", "type": "text", "provisional": false}], "indexes": [], "accumulates": true}', 4, 39, NULL, '{}', '{"part": "extracted", "execution": 8, "has_cursor": false, "run_by_run": false}', 3, 604800, NULL, 0, '2027-01-02 12:01:40.671893+00', 'shop.orders', 'raw.orders', DEFAULT, NULL, NULL);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (5, 'shop.report', 'file', '', 45, true, false, NULL, '{"key": [], "columns": [], "indexes": [], "accumulates": false}', 4, NULL, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 12:01:40.701509+00', 'shop.report', 'shop.report', DEFAULT, NULL, NULL);


INSERT INTO rerail_data.expiries VALUES (10, 2, 9, '{"part": "extracted", "execution": 2, "has_cursor": false, "run_by_run": false}');
INSERT INTO rerail_data.expiries VALUES (21, 2, 29, '{"part": "extracted", "execution": 5, "has_cursor": false, "run_by_run": false}');
INSERT INTO rerail_data.expiries VALUES (32, 2, 48, '{"part": "extracted", "execution": 8, "has_cursor": false, "run_by_run": false}');


INSERT INTO rerail_data.files VALUES (1, 1, 'in/0.csv', 28, '1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc', '1798891299916198123:1798891299916198123', 2, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (4, 2, 'in/0.csv', 28, '1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc', '1798891299916198123:1798891299916198123', 2, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (18, 1, 'in/1.csv', 28, 'c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143', '1798891300506126783:1798891300506126783', 2, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (23, 2, 'in/1.csv', 28, 'c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143', '1798891300506126783:1798891300506126783', 2, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (35, 1, 'in/2.csv', 42, 'c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738', '1798891300634582533:1798891300634582533', 2, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (39, 2, 'in/2.csv', 42, 'c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738', '1798891300634582533:1798891300634582533', 2, '201c9d42', '44136fa3');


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


INSERT INTO rerail_data.heap_22 VALUES (1, 22);
INSERT INTO rerail_data.heap_22 VALUES (2, 22);
INSERT INTO rerail_data.heap_22 VALUES (3, 22);


INSERT INTO rerail_data.heap_37 VALUES (2, 'Rome', 3, NULL, 18);
INSERT INTO rerail_data.heap_37 VALUES (3, 'Oslo', 4, NULL, 18);
INSERT INTO rerail_data.heap_37 VALUES (4, 'Oslo', 1, NULL, 35);
INSERT INTO rerail_data.heap_37 VALUES (1, 'Rome', 2.5, 'moved', 35);


INSERT INTO rerail_data.heap_4 VALUES (1, 'Oslo', 1, 4);
INSERT INTO rerail_data.heap_4 VALUES (2, 'Rome', 3, 23);
INSERT INTO rerail_data.heap_4 VALUES (3, 'Oslo', 4, 23);


INSERT INTO rerail_data.heap_41 VALUES (1, 41);
INSERT INTO rerail_data.heap_41 VALUES (2, 41);
INSERT INTO rerail_data.heap_41 VALUES (3, 41);
INSERT INTO rerail_data.heap_41 VALUES (4, 41);


INSERT INTO rerail_data.heap_43 VALUES (2, 'Rome', 3, NULL, 23);
INSERT INTO rerail_data.heap_43 VALUES (3, 'Oslo', 4, NULL, 23);
INSERT INTO rerail_data.heap_43 VALUES (4, 'Oslo', 1, NULL, 39);
INSERT INTO rerail_data.heap_43 VALUES (1, 'Rome', 2.5, 'moved', 39);


INSERT INTO rerail_data.heap_6 VALUES (1, 6);
INSERT INTO rerail_data.heap_6 VALUES (2, 6);


INSERT INTO rerail_data.heap_8 VALUES ('Oslo', 5, 42);
INSERT INTO rerail_data.heap_8 VALUES ('Rome', 5.5, 42);


INSERT INTO rerail_data.loads VALUES (1, 1, 1, 'shop.orders', 'merge', true, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (4, 2, 10, 'shop.orders', 'merge', true, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (6, 3, 2, 'shop.large', 'overwrite', true, true, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "751c0def6af643090b64ffab", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (8, 4, 3, 'shop.totals', 'replace', true, true, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (11, 5, 4, 'shop.report', 'export', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, '{"path": "out/ids.csv", "sha256": "1d1c91d15ace6e21ea5f551e16e717f326992bdf800f6696628859be29b906bf", "staged_as": "6257d16bd08c-4.1.04782dcf.new", "project_id": "shop", "earlier_sha256": null}', NULL, '{"logic": "c473bbcfb1858a476b8ab43a", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (14, 6, 11, 'shop.high', 'append', true, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "83e1886c43dee784c29c47dd", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": [], "load": "new", "column": null}}, "origin": null, "strategy": "append", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (18, 1, 12, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, NULL, 18, 53, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (22, 3, 13, 'shop.large', 'overwrite', true, true, '{"deleted": 2, "updated": 0, "inserted": 3}', true, NULL, NULL, 8192, NULL, NULL, '{"logic": "751c0def6af643090b64ffab", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', 0);
INSERT INTO rerail_data.loads VALUES (24, 4, 14, 'shop.totals', 'replace', false, false, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 24, 93, NULL, NULL, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (23, 2, 21, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, NULL, 23, 53, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (26, 5, 15, 'shop.report', 'export', false, false, '{"deleted": 2, "updated": 0, "inserted": 3}', true, NULL, NULL, 7, '{"path": "out/ids.csv", "sha256": "08960951a574fb605cd0cbfdda1ed52d0ee249db697e725d85c5f724140e6dba", "staged_as": "6257d16bd08c-15.1.ad84d287.new", "project_id": "shop", "earlier_sha256": "1d1c91d15ace6e21ea5f551e16e717f326992bdf800f6696628859be29b906bf"}', NULL, '{"logic": "c473bbcfb1858a476b8ab43a", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (31, 6, 22, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "83e1886c43dee784c29c47dd", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": [], "load": "new", "column": null}}, "origin": null, "strategy": "append", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (35, 1, 23, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 35, 53, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (41, 3, 24, 'shop.large', 'overwrite', true, true, '{"deleted": 3, "updated": 0, "inserted": 4}', true, NULL, NULL, 8192, NULL, NULL, '{"logic": "751c0def6af643090b64ffab", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', 0);
INSERT INTO rerail_data.loads VALUES (45, 5, 26, 'shop.report', 'export', false, false, '{"deleted": 3, "updated": 0, "inserted": 4}', true, NULL, NULL, 9, '{"path": "out/ids.csv", "sha256": "aa8a2a505df301970200bfd0608e1b6dca5bcacf29b83541a345afca37335174", "staged_as": "6257d16bd08c-26.1.55eacd62.new", "project_id": "shop", "earlier_sha256": "08960951a574fb605cd0cbfdda1ed52d0ee249db697e725d85c5f724140e6dba"}', NULL, '{"logic": "c473bbcfb1858a476b8ab43a", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (50, 6, 33, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "83e1886c43dee784c29c47dd", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": [], "load": "new", "column": null}}, "origin": null, "strategy": "append", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (54, 4, 34, 'shop.totals', 'overwrite', true, true, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 24, 93, NULL, 56, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', 42);
INSERT INTO rerail_data.loads VALUES (42, 4, 25, 'shop.totals', 'overwrite', true, true, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 24, 93, NULL, NULL, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);
INSERT INTO rerail_data.loads VALUES (39, 2, 32, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 39, 53, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL);


INSERT INTO rerail_data.migrations VALUES (1, '2027-01-02 12:01:39.751547+00');
INSERT INTO rerail_data.migrations VALUES (2, '2027-01-02 12:01:39.751547+00');


INSERT INTO rerail_data.owner VALUES ('e17ad849-4bf1-4d19-94bb-46b3598d58d4', true);


INSERT INTO rerail_data.reads VALUES (2, 1, 1, false);
INSERT INTO rerail_data.reads VALUES (3, 1, 1, false);
INSERT INTO rerail_data.reads VALUES (4, 3, 6, false);
INSERT INTO rerail_data.reads VALUES (11, 1, 1, false);
INSERT INTO rerail_data.reads VALUES (13, 1, 18, false);
INSERT INTO rerail_data.reads VALUES (14, 1, 18, false);
INSERT INTO rerail_data.reads VALUES (15, 3, 22, false);
INSERT INTO rerail_data.reads VALUES (22, 1, 18, false);
INSERT INTO rerail_data.reads VALUES (24, 1, 35, false);
INSERT INTO rerail_data.reads VALUES (25, 1, 35, false);
INSERT INTO rerail_data.reads VALUES (26, 3, 41, false);
INSERT INTO rerail_data.reads VALUES (33, 1, 35, false);
INSERT INTO rerail_data.reads VALUES (34, 1, 35, false);


INSERT INTO rerail_data.recreated_views VALUES ('shop.orders', NULL, NULL, NULL);
INSERT INTO rerail_data.recreated_views VALUES ('public.mine', 17103, ' SELECT id
   FROM shop.orders;', ' SELECT id
   FROM shop.orders;');
INSERT INTO rerail_data.recreated_views VALUES ('raw.orders', NULL, NULL, NULL);


INSERT INTO rerail_data.retired_heaps VALUES (6, 3, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": false}', 2, 22, true, '856');
INSERT INTO rerail_data.retired_heaps VALUES (1, 1, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 3, NULL, true, '905');
INSERT INTO rerail_data.retired_heaps VALUES (22, 3, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": false}', 3, 41, true, '928');
INSERT INTO rerail_data.retired_heaps VALUES (4, 2, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 3, NULL, true, '920');


INSERT INTO rerail_data.runs VALUES (9, 1, 2, 1, NULL, 'destination', 3, '2027-01-02 12:01:40.322502+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": []}', NULL, '');
INSERT INTO rerail_data.runs VALUES (1, 1, 1, 1, 'shop.orders', NULL, 5, '2027-01-02 12:01:40.334653+00', true, '{"checks of shop.orders": "63552a8a513cfae7"}', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798891299916198123:1798891299916198123"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (10, 1, 2, 1, 'shop.orders', NULL, 7, '2027-01-02 12:01:40.352981+00', true, '{"checks of shop.orders": "63552a8a513cfae7"}', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798891299916198123:1798891299916198123"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}]}', NULL, 'raw.orders');
INSERT INTO rerail_data.runs VALUES (2, 1, 1, 1, 'shop.large', NULL, 10, '2027-01-02 12:01:40.361201+00', true, '{"columns of shop.large": "cd6f802bf1a9dcb3"}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (3, 1, 1, 1, 'shop.totals', NULL, 12, '2027-01-02 12:01:40.374244+00', true, '{"columns of shop.totals": "1798333994b752ce"}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (4, 1, 1, 1, 'shop.report', NULL, 13, '2027-01-02 12:01:40.382683+00', true, '{}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "export", "location": null}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (11, 1, 3, 1, 'shop.high', NULL, 15, '2027-01-02 12:01:40.407062+00', true, '{"columns of shop.alerts": "79e87d87de392175"}', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (8, 1, 1, 1, NULL, 'book', 17, '2027-01-02 12:01:40.482399+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": {"file": "out/0.txt"}, "changed": false, "outputs": []}', NULL, '');
INSERT INTO rerail_data.runs VALUES (12, 1, 4, 4, 'shop.orders', NULL, 20, '2027-01-02 12:01:40.537404+00', true, '{"checks of shop.orders": "63552a8a513cfae7"}', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798891300506126783:1798891300506126783"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (20, 1, 5, 4, NULL, 'destination', 21, '2027-01-02 12:01:40.542723+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": []}', NULL, '');
INSERT INTO rerail_data.runs VALUES (13, 1, 4, 4, 'shop.large', NULL, 25, '2027-01-02 12:01:40.563623+00', true, '{"columns of shop.large": "cd6f802bf1a9dcb3"}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 3}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (14, 1, 4, 4, 'shop.totals', NULL, 27, '2027-01-02 12:01:40.578479+00', true, '{"columns of shop.totals": "1798333994b752ce"}', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (21, 1, 5, 4, 'shop.orders', NULL, 28, '2027-01-02 12:01:40.587931+00', true, '{"checks of shop.orders": "63552a8a513cfae7"}', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798891300506126783:1798891300506126783"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}]}', NULL, 'raw.orders');
INSERT INTO rerail_data.runs VALUES (15, 1, 4, 4, 'shop.report', NULL, 30, '2027-01-02 12:01:40.590955+00', true, '{}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 3}, "track": null, "write": "export", "location": null}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (22, 1, 6, 4, 'shop.high', NULL, 32, '2027-01-02 12:01:40.611134+00', true, '{"columns of shop.alerts": "79e87d87de392175"}', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (19, 1, 4, 4, NULL, 'book', 34, '2027-01-02 12:01:40.622995+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": {"file": "out/1.txt"}, "changed": false, "outputs": []}', NULL, '');
INSERT INTO rerail_data.runs VALUES (31, 1, 8, 7, NULL, 'destination', 38, '2027-01-02 12:01:40.667195+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": []}', NULL, '');
INSERT INTO rerail_data.runs VALUES (23, 1, 7, 7, 'shop.orders', NULL, 40, '2027-01-02 12:01:40.679012+00', true, '{"checks of shop.orders": "63552a8a513cfae7"}', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798891300634582533:1798891300634582533"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (24, 1, 7, 7, 'shop.large', NULL, 44, '2027-01-02 12:01:40.697455+00', true, '{"columns of shop.large": "4d8e76eacf17e30c"}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 3, "updated": 0, "inserted": 4}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (26, 1, 7, 7, 'shop.report', NULL, 49, '2027-01-02 12:01:40.717759+00', true, '{}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 4}, "track": null, "write": "export", "location": null}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (33, 1, 9, 7, 'shop.high', NULL, 51, '2027-01-02 12:01:40.733826+00', true, '{"columns of shop.alerts": "0b5571ee80f521aa"}', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (30, 1, 7, 7, NULL, 'book', 53, '2027-01-02 12:01:40.742717+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": {"file": "out/2.txt"}, "changed": false, "outputs": []}', NULL, '');
INSERT INTO rerail_data.runs VALUES (34, 1, 10, 10, 'shop.totals', NULL, 55, '2027-01-02 12:01:40.758956+00', true, '{"columns of shop.totals": "300e2e8b7d074162"}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', 35, '');
INSERT INTO rerail_data.runs VALUES (35, 1, 11, 11, NULL, NULL, 57, '2027-01-02 12:01:40.782034+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "undo", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (25, 1, 7, 7, 'shop.totals', NULL, 46, '2027-01-02 12:01:40.704887+00', true, '{"columns of shop.totals": "300e2e8b7d074162"}', '{"files": [], "notes": ["Rebuilt, since the columns of shop.orders have changed."], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL, '');
INSERT INTO rerail_data.runs VALUES (32, 1, 8, 7, 'shop.orders', NULL, 47, '2027-01-02 12:01:40.715631+00', true, '{"checks of shop.orders": "63552a8a513cfae7"}', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798891300634582533:1798891300634582533"}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}]}', NULL, 'raw.orders');


INSERT INTO rerail_data.schemas VALUES ('raw');


INSERT INTO rerail_data.undo_18 VALUES (2, 'Rome', 2, 1, 18);


INSERT INTO rerail_data.undo_23 VALUES (2, 'Rome', 2, 4, 23);


INSERT INTO rerail_data.undo_24 VALUES ('Oslo', 1, 8, 24);
INSERT INTO rerail_data.undo_24 VALUES ('Rome', 2, 8, 24);
INSERT INTO rerail_data.undo_24 VALUES ('Oslo', 5, 24, 42);
INSERT INTO rerail_data.undo_24 VALUES ('Rome', 3, 24, 42);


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


CREATE INDEX heap_37_846b67a0891c ON rerail_data.heap_37 USING btree (_rerail_load) WHERE (_rerail_load > 0);


CREATE UNIQUE INDEX heap_37_e13251a71c0e ON rerail_data.heap_37 USING btree (id);


CREATE INDEX heap_43_846b67a0891c ON rerail_data.heap_43 USING btree (_rerail_load) WHERE (_rerail_load > 0);


CREATE UNIQUE INDEX heap_43_e13251a71c0e ON rerail_data.heap_43 USING btree (id);


CREATE INDEX heap_4_846b67a0891c ON rerail_data.heap_4 USING btree (_rerail_load) WHERE (_rerail_load > 4);


CREATE UNIQUE INDEX heap_4_e13251a71c0e ON rerail_data.heap_4 USING btree (id);


CREATE INDEX heap_8_846b67a0891c ON rerail_data.heap_8 USING btree (_rerail_load) WHERE (_rerail_load > 8);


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


CREATE INDEX undo_23__rerail_removed_by_idx ON rerail_data.undo_23 USING btree (_rerail_removed_by);


CREATE INDEX undo_24__rerail_removed_by_idx ON rerail_data.undo_24 USING btree (_rerail_removed_by);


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


