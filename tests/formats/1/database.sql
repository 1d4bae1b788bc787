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


CREATE TABLE rerail_data.heap_42 (
    id bigint,
    city text,
    n numeric,
    note text,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_5 (
    id bigint,
    city text,
    n bigint,
    _rerail_load bigint DEFAULT 5 NOT NULL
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
            (5)::bigint AS _rerail_heap
           FROM rerail_data.heap_5 heap) rows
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


CREATE TABLE rerail_data.heap_14 (
    id bigint,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_23 (
    id bigint,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_41 (
    id bigint,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_6 (
    city text,
    n numeric,
    _rerail_load bigint
);


CREATE TABLE rerail_data.heap_7 (
    id bigint,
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
            (7)::bigint AS _rerail_heap
           FROM rerail_data.heap_7 heap
        UNION ALL
         SELECT heap.id,
            (23)::bigint AS _rerail_heap
           FROM rerail_data.heap_23 heap) rows
  WHERE (_rerail_heap = ( SELECT datasets.heap
           FROM rerail_data.datasets
          WHERE (datasets.id = 4)));


CREATE VIEW shop.totals AS
 SELECT city,
    n
   FROM ( SELECT heap_6.city,
            heap_6.n
           FROM rerail_data.heap_6) rows;


INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (2, 'run', 'shop.mirror', '{"action": "run", "target": "shop.mirror", "requester": "recorder"}', NULL, '{"day": "0"}', '{"pool": null, "queue": null}', 1, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "execution": 2, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', 1, 5, NULL, NULL, '{1}', DEFAULT, DEFAULT, '\xa6a2b0ac31667100e141f60de407d2a3ba6d38cf00067c463797cbde60902c60', '{shop.closing}', true, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 06:27:33.921632+00', '2027-01-02 06:27:33.94076+00', '2027-01-02 06:27:34.02271+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (8, 'run', 'shop.mirror', '{"action": "run", "target": "shop.mirror", "requester": "recorder"}', NULL, '{"day": "2"}', '{"pool": null, "queue": null}', 1, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "execution": 8, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', 7, 27, NULL, NULL, '{7}', DEFAULT, DEFAULT, '\xa6a2b0ac31667100e141f60de407d2a3ba6d38cf00067c463797cbde60902c60', '{shop.closing}', true, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 06:27:34.275336+00', '2027-01-02 06:27:34.281395+00', '2027-01-02 06:27:34.346865+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (3, 'run', 'shop.screening', '{"action": "run", "target": "shop.screening", "requester": "recorder"}', NULL, '{"day": "0"}', '{"pool": null, "queue": null}', 1, NULL, 1, 6, NULL, NULL, '{1}', DEFAULT, DEFAULT, '\xaac58fb6014e231211960b93b6561278b428a55b9070c2f5a5aac983d4e94737', '{shop.closing}', true, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 06:27:34.043903+00', '2027-01-02 06:27:34.04717+00', '2027-01-02 06:27:34.061389+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (1, 'run', 'shop.closing', '{"action": "run", "params": {"day": "0"}, "target": "closing", "requester": "recorder"}', NULL, '{"day": "0"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 06:27:33.888564+00', '2027-01-02 06:27:33.913565+00', '2027-01-02 06:27:34.135151+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (5, 'run', 'shop.mirror', '{"action": "run", "target": "shop.mirror", "requester": "recorder"}', NULL, '{"day": "1"}', '{"pool": null, "queue": null}', 1, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "execution": 5, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', 4, 16, NULL, NULL, '{4}', DEFAULT, DEFAULT, '\xa6a2b0ac31667100e141f60de407d2a3ba6d38cf00067c463797cbde60902c60', '{shop.closing}', true, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 06:27:34.163761+00', '2027-01-02 06:27:34.169045+00', '2027-01-02 06:27:34.223494+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (6, 'run', 'shop.screening', '{"action": "run", "target": "shop.screening", "requester": "recorder"}', NULL, '{"day": "1"}', '{"pool": null, "queue": null}', 1, NULL, 4, 17, NULL, NULL, '{4}', DEFAULT, DEFAULT, '\xaac58fb6014e231211960b93b6561278b428a55b9070c2f5a5aac983d4e94737', '{shop.closing}', true, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 06:27:34.242297+00', '2027-01-02 06:27:34.244814+00', '2027-01-02 06:27:34.25413+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (4, 'run', 'shop.closing', '{"action": "run", "params": {"day": "1"}, "target": "closing", "requester": "recorder"}', NULL, '{"day": "1"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 06:27:34.155737+00', '2027-01-02 06:27:34.161141+00', '2027-01-02 06:27:34.262773+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (9, 'run', 'shop.screening', '{"action": "run", "target": "shop.screening", "requester": "recorder"}', NULL, '{"day": "2"}', '{"pool": null, "queue": null}', 1, NULL, 7, 28, NULL, NULL, '{7}', DEFAULT, DEFAULT, '\xaac58fb6014e231211960b93b6561278b428a55b9070c2f5a5aac983d4e94737', '{shop.closing}', true, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 06:27:34.352631+00', '2027-01-02 06:27:34.355133+00', '2027-01-02 06:27:34.366193+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (7, 'run', 'shop.closing', '{"action": "run", "params": {"day": "2"}, "target": "closing", "requester": "recorder"}', NULL, '{"day": "2"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 06:27:34.269031+00', '2027-01-02 06:27:34.272957+00', '2027-01-02 06:27:34.375144+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (10, 'rebuild', 'shop.totals', '{"action": "rebuild", "target": "totals", "requester": "recorder"}', NULL, '{}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'all', true, false, false, false, '{}', '2027-01-02 06:27:34.382304+00', '2027-01-02 06:27:34.384766+00', '2027-01-02 06:27:34.390858+00');
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (11, 'rollback', 'shop.totals', '{"action": "rollback", "execution": 10, "requester": "recorder"}', NULL, '{}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{"The schedule of shop.daily will load this again, unless you add --pause."}', 'none', false, false, false, false, '{10}', '2027-01-02 06:27:34.392176+00', '2027-01-02 06:27:34.405811+00', '2027-01-02 06:27:34.413725+00');


INSERT INTO rerail.expiries VALUES (2, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (2, 'processed', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (5, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (5, 'processed', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (8, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (8, 'processed', 1, NULL, NULL);


INSERT INTO rerail.installation VALUES ('6fb80794-c5f2-4afe-8bc2-161c2f6a1dc5', true);


INSERT INTO rerail.logs OVERRIDING SYSTEM VALUE VALUES (1, 8, 1, '2027-01-02 06:27:34.131497+00', 'booking');
INSERT INTO rerail.logs OVERRIDING SYSTEM VALUE VALUES (2, 19, 1, '2027-01-02 06:27:34.25994+00', 'booking');
INSERT INTO rerail.logs OVERRIDING SYSTEM VALUE VALUES (3, 30, 1, '2027-01-02 06:27:34.372346+00', 'booking');


INSERT INTO rerail.migrations VALUES (1, '2027-01-02 06:27:33.776668+00');


INSERT INTO rerail.schedules VALUES ('shop.daily', '{"at": "2999-01-01T06:00:00", "cron": null, "every": null, "params": {}, "overlap": "skip", "catch_up": "latest", "timezone": "UTC"}', '2027-01-02 06:27:33.880267+00', '-infinity', false);


INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (9, 2, 1, 'destination 0', 0, '{shop.orders}', 0, true, '{"kind": "provision", "areas": ["extracted"], "outside": []}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "execution": 2, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{}', false, true, NULL, '6b908433-7b57-49e8-930f-dc134a300636', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:33.942164+00', NULL, '2027-01-02 06:27:33.948039+00', '2027-01-02 06:27:33.980189+00', '{"files": [], "notes": [], "result": null, "outputs": []}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (5, 1, 1, 'mirror child', 4, '{}', 0, false, '{"kind": "child", "target": "shop.mirror", "is_track": true, "is_covered": true}', 'shop', NULL, 'mirror', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'aa96d81c-62cf-4824-b714-407e73fc5ae2', 'succeeded', true, false, 1, 0, 0, NULL, 2, NULL, '2027-01-02 06:27:35.022815+00', NULL, NULL, '2027-01-02 06:27:33.919269+00', '2027-01-02 06:27:34.022817+00', NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (4, 1, 1, 'daily: shop.report', 3, '{"screen child"}', 0, false, '{"kind": "stage", "track": "shop.daily", "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.report', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.report,shop.large}', false, true, NULL, '12090d49-5652-4c2e-a2c4-76b8995cc0cc', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:34.023853+00', NULL, '2027-01-02 06:27:34.025279+00', '2027-01-02 06:27:34.04083+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "export", "location": null}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (7, 1, 1, 'book when', 6, '{"book calls jobs:book"}', 0, true, '{"kind": "condition", "process": "shop.closing"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '9828db5e-81a8-4be1-994f-2cfa057f27c2', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 06:27:34.063683+00', NULL, '2027-01-02 06:27:34.064808+00', '2027-01-02 06:27:34.065961+00', '{"files": [], "notes": [], "result": null, "outputs": []}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (8, 1, 1, 'book calls jobs:book', 7, '{}', 0, false, '{"kind": "python", "undo": "jobs:unbook", "python": "jobs:book"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'a6672035-5264-4740-8c2a-565c2ab5928f', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:34.066029+00', NULL, '2027-01-02 06:27:34.066248+00', '2027-01-02 06:27:34.133249+00', '{"files": [], "notes": [], "result": {"file": "out/0.txt"}, "outputs": []}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (20, 5, 4, 'destination 0', 0, '{shop.orders}', 0, true, '{"kind": "provision", "areas": ["extracted"], "outside": []}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "execution": 5, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{}', false, true, NULL, 'c7880ac0-e223-41f1-b319-f70f4569bcf7', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:34.170128+00', NULL, '2027-01-02 06:27:34.172989+00', '2027-01-02 06:27:34.183084+00', '{"files": [], "notes": [], "result": null, "outputs": []}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (18, 4, 4, 'book when', 6, '{"book calls jobs:book"}', 0, true, '{"kind": "condition", "process": "shop.closing"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'ebf22221-d9bb-477d-a968-d8e63f78b051', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 06:27:34.255189+00', NULL, '2027-01-02 06:27:34.256032+00', '2027-01-02 06:27:34.257138+00', '{"files": [], "notes": [], "result": null, "outputs": []}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (19, 4, 4, 'book calls jobs:book', 7, '{}', 0, false, '{"kind": "python", "undo": "jobs:unbook", "python": "jobs:book"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'e8b34f59-e24d-46f4-abb2-1a2ad31ae8b7', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:34.257204+00', NULL, '2027-01-02 06:27:34.257425+00', '2027-01-02 06:27:34.261069+00', '{"files": [], "notes": [], "result": {"file": "out/1.txt"}, "outputs": []}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (1, 1, 1, 'daily: shop.orders', 0, '{"daily: shop.large","daily: shop.totals"}', 0, false, '{"kind": "stage", "track": "shop.daily", "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.orders', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, 'ea300b7c-b1d6-4874-a7b5-9490842a7718', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:33.916657+00', NULL, '2027-01-02 06:27:33.920928+00', '2027-01-02 06:27:33.986518+00', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798871253884796912:1798871253884796912"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (10, 2, 1, 'shop.orders', 1, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.orders as raw.orders", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "execution": 2, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{raw.orders}', false, true, NULL, '7f7dc928-bddd-4fb8-9fba-378c5b13ffa1', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:33.980267+00', NULL, '2027-01-02 06:27:33.982562+00', '2027-01-02 06:27:34.018487+00', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798871253884796912:1798871253884796912"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (21, 5, 4, 'shop.orders', 1, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.orders as raw.orders", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "execution": 5, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{raw.orders}', false, true, NULL, 'ff082bda-199a-4295-9012-25d5adaa3acf', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:34.183171+00', NULL, '2027-01-02 06:27:34.183634+00', '2027-01-02 06:27:34.218777+00', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798871254155045502:1798871254155045502"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (3, 1, 1, 'daily: shop.totals', 2, '{"screen child"}', 0, false, '{"kind": "stage", "track": "shop.daily", "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.totals', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals,shop.orders}', false, true, NULL, '2f95b34e-b6d7-453b-8d0e-0de78fb1dfb6', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:33.991314+00', NULL, '2027-01-02 06:27:33.995953+00', '2027-01-02 06:27:34.012963+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (2, 1, 1, 'daily: shop.large', 1, '{"daily: shop.report"}', 0, true, '{"kind": "stage", "track": "shop.daily", "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.large', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.large,shop.orders}', false, true, NULL, 'd9178d28-6c2a-4603-ba6f-610743f2f96e', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:33.991239+00', NULL, '2027-01-02 06:27:33.999017+00', '2027-01-02 06:27:34.023779+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (11, 3, 1, 'high: shop.high', 0, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.high', 'high', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts,shop.orders}', false, true, NULL, 'ea60e483-24a9-45f8-8ec3-ca6029397a6b', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:34.049698+00', NULL, '2027-01-02 06:27:34.050717+00', '2027-01-02 06:27:34.058599+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (6, 1, 1, 'screen child', 5, '{"book when"}', 0, false, '{"kind": "child", "target": "shop.screening", "is_track": false, "is_covered": true}', 'shop', NULL, 'screen', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'f8fde3a2-aceb-4d23-8c3e-08ffb69d8b44', 'succeeded', true, false, 1, 0, 0, NULL, 3, NULL, '2027-01-02 06:27:35.061509+00', NULL, NULL, '2027-01-02 06:27:34.043067+00', '2027-01-02 06:27:34.061511+00', NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (12, 4, 4, 'daily: shop.orders', 0, '{"daily: shop.large","daily: shop.totals"}', 0, false, '{"kind": "stage", "track": "shop.daily", "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.orders', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, '5a8bddc8-275d-49a8-9151-c9c5d0faa2d6', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:34.162314+00', NULL, '2027-01-02 06:27:34.16354+00', '2027-01-02 06:27:34.18967+00', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798871254155045502:1798871254155045502"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (22, 6, 4, 'high: shop.high', 0, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.high', 'high', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts,shop.orders}', false, true, NULL, '038d6dbd-3653-4a21-84e9-cf23380a1bee', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:34.246361+00', NULL, '2027-01-02 06:27:34.247767+00', '2027-01-02 06:27:34.251997+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (23, 7, 7, 'daily: shop.orders', 0, '{"daily: shop.large","daily: shop.totals"}', 0, false, '{"kind": "stage", "track": "shop.daily", "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.orders', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, '5ab8ddee-8b99-4f8d-a6eb-85fcaa6e6748', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:34.273891+00', NULL, '2027-01-02 06:27:34.274863+00', '2027-01-02 06:27:34.313021+00', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798871254268465322:1798871254268465322"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (13, 4, 4, 'daily: shop.large', 1, '{"daily: shop.report"}', 0, true, '{"kind": "stage", "track": "shop.daily", "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.large', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.large,shop.orders}', false, true, NULL, '5af5d621-83a7-4888-9a3c-f1c6f435cd0d', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:34.193696+00', NULL, '2027-01-02 06:27:34.195265+00', '2027-01-02 06:27:34.208809+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 3}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (14, 4, 4, 'daily: shop.totals', 2, '{"screen child"}', 0, false, '{"kind": "stage", "track": "shop.daily", "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.totals', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals,shop.orders}', false, true, NULL, 'ab073608-b610-40fe-b4a2-c04db492a886', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:34.19377+00', NULL, '2027-01-02 06:27:34.197507+00', '2027-01-02 06:27:34.217639+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (16, 4, 4, 'mirror child', 4, '{}', 0, false, '{"kind": "child", "target": "shop.mirror", "is_track": true, "is_covered": true}', 'shop', NULL, 'mirror', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '37a44c0c-83b5-4563-8f31-5983b8bafcc9', 'succeeded', true, false, 1, 0, 0, NULL, 5, NULL, '2027-01-02 06:27:35.2236+00', NULL, NULL, '2027-01-02 06:27:34.16335+00', '2027-01-02 06:27:34.223602+00', NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (15, 4, 4, 'daily: shop.report', 3, '{"screen child"}', 0, false, '{"kind": "stage", "track": "shop.daily", "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.report', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.report,shop.large}', false, true, NULL, '3a2289ba-6950-4053-9cde-eac42390217b', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:34.208903+00', NULL, '2027-01-02 06:27:34.209922+00', '2027-01-02 06:27:34.240021+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 3}, "track": null, "write": "export", "location": null}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (17, 4, 4, 'screen child', 5, '{"book when"}', 0, false, '{"kind": "child", "target": "shop.screening", "is_track": false, "is_covered": true}', 'shop', NULL, 'screen', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '08a58f82-51ea-4de6-b4ed-8ac39dbdcf07', 'succeeded', true, false, 1, 0, 0, NULL, 6, NULL, '2027-01-02 06:27:35.254234+00', NULL, NULL, '2027-01-02 06:27:34.24183+00', '2027-01-02 06:27:34.254236+00', NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (24, 7, 7, 'daily: shop.large', 1, '{"daily: shop.report"}', 0, true, '{"kind": "stage", "track": "shop.daily", "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.large', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.large,shop.orders}', false, true, NULL, 'cdbb9875-8e2d-4ed7-8bcf-6315888b6831', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:34.315212+00', NULL, '2027-01-02 06:27:34.316603+00', '2027-01-02 06:27:34.330082+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 3, "updated": 0, "inserted": 4}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (31, 8, 7, 'destination 0', 0, '{shop.orders}', 0, true, '{"kind": "provision", "areas": ["extracted"], "outside": []}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "execution": 8, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{}', false, true, NULL, 'e95de014-658a-44e6-bf0a-4e32103fd828', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:34.282498+00', NULL, '2027-01-02 06:27:34.288004+00', '2027-01-02 06:27:34.300767+00', '{"files": [], "notes": [], "result": null, "outputs": []}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (27, 7, 7, 'mirror child', 4, '{}', 0, false, '{"kind": "child", "target": "shop.mirror", "is_track": true, "is_covered": true}', 'shop', NULL, 'mirror', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'e2b90db0-1745-425e-816d-d9259dbed639', 'succeeded', true, false, 1, 0, 0, NULL, 8, NULL, '2027-01-02 06:27:35.346958+00', NULL, NULL, '2027-01-02 06:27:34.27509+00', '2027-01-02 06:27:34.34696+00', NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (29, 7, 7, 'book when', 6, '{"book calls jobs:book"}', 0, true, '{"kind": "condition", "process": "shop.closing"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '6bfeef2f-1874-47c0-ba99-1a9ea788e39c', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 06:27:34.367384+00', NULL, '2027-01-02 06:27:34.368053+00', '2027-01-02 06:27:34.369073+00', '{"files": [], "notes": [], "result": null, "outputs": []}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (30, 7, 7, 'book calls jobs:book', 7, '{}', 0, false, '{"kind": "python", "undo": "jobs:unbook", "python": "jobs:book"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '549c1a09-dbd1-428d-b3eb-eb3ec979bf2d', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:34.369135+00', NULL, '2027-01-02 06:27:34.36935+00', '2027-01-02 06:27:34.373546+00', '{"files": [], "notes": [], "result": {"file": "out/2.txt"}, "outputs": []}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (32, 8, 7, 'shop.orders', 1, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": "shop.orders as raw.orders", "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "execution": 8, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{raw.orders}', false, true, NULL, '0860c4d3-8d7f-439b-a17e-c4c8f0c33db0', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:34.300851+00', NULL, '2027-01-02 06:27:34.301397+00', '2027-01-02 06:27:34.342881+00', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798871254268465322:1798871254268465322"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (25, 7, 7, 'daily: shop.totals', 2, '{"screen child"}', 0, false, '{"kind": "stage", "track": "shop.daily", "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.totals', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals,shop.orders}', false, true, NULL, 'ab7b2e93-23b6-47b5-a65d-339d841cf143', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:34.315467+00', NULL, '2027-01-02 06:27:34.318681+00', '2027-01-02 06:27:34.331455+00', '{"files": [], "notes": ["Recomputed in full, since the changes to shop.orders are not on record row by row."], "result": null, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (28, 7, 7, 'screen child', 5, '{"book when"}', 0, false, '{"kind": "child", "target": "shop.screening", "is_track": false, "is_covered": true}', 'shop', NULL, 'screen', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'bfacf76a-573b-4be5-80cd-f7bd67f70391', 'succeeded', true, false, 1, 0, 0, NULL, 9, NULL, '2027-01-02 06:27:35.366274+00', NULL, NULL, '2027-01-02 06:27:34.352168+00', '2027-01-02 06:27:34.366276+00', NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (26, 7, 7, 'daily: shop.report', 3, '{"screen child"}', 0, false, '{"kind": "stage", "track": "shop.daily", "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.report', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.report,shop.large}', false, true, NULL, 'e4a7b1be-9f07-40dc-964b-b2cda2b4be02', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:34.330207+00', NULL, '2027-01-02 06:27:34.330845+00', '2027-01-02 06:27:34.35053+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 4}, "track": null, "write": "export", "location": null}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (33, 9, 7, 'high: shop.high', 0, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": [], "history": null, "insists": false, "rebuild": false, "full_load": null}', 'shop', 'shop.high', 'high', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts,shop.orders}', false, true, NULL, 'e8852b32-725d-4f33-be48-177dfe7e9f52', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 06:27:34.356755+00', NULL, '2027-01-02 06:27:34.358099+00', '2027-01-02 06:27:34.364095+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (34, 10, 10, 'shop.totals', 0, '{}', 0, false, '{"kind": "stage", "track": null, "sweeps": ["shop.totals"], "history": null, "insists": true, "rebuild": true, "full_load": null}', 'shop', 'shop.totals', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals,shop.orders}', false, true, NULL, '2deeb687-404d-4a28-bb53-50b6c47f4933', 'rolled_back', true, false, 1, 0, 0, NULL, NULL, 'undone', NULL, '2027-01-02 06:27:34.384911+00', NULL, '2027-01-02 06:27:34.386099+00', '2027-01-02 06:27:34.389319+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (35, 11, 11, 'undo 34', 0, '{}', 0, false, '{"kind": "compensate", "step": 34, "undo": null, "datasets": [["shop.totals", "table", ""]], "dismantles": false, "is_automatic": false}', 'shop', 'shop.totals', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '2deeb687-404d-4a28-bb53-50b6c47f4933', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 06:27:34.40596+00', NULL, '2027-01-02 06:27:34.40743+00', '2027-01-02 06:27:34.410888+00', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "undo", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL);


INSERT INTO rerail.strategies OVERRIDING SYSTEM VALUE VALUES (1, 'apart', '{"extracted.mode": "delta_merge", "processed.mode": "incremental", "extracted.schema": "raw", "processed.schema": null, "extracted.database": "existing", "extracted.connection": null, "extracted.schema_override": false, "processed.schema_override": false}', '{}', NULL);


INSERT INTO rerail.versions OVERRIDING SYSTEM VALUE VALUES (1, '{"projects":{"shop":{"folder":"/projects/shop","digest":"86d1f8cca2c192040fff8c27d7c1c72656c6eb9fda72a2cfac7e53de8b8cedef","sql_files":[],"imports":["jobs","pathlib","pathlib.Path"],"name":"shop","stages":{"shop.orders":{"name":"shop.orders","place":{"file":"shop/rerail.yaml","line":4},"inputs":{},"fingerprint":"51c84a4b1a4744b9a5e3beaf09e03db3","checks":{"shop.orders":[{"text":"select * from orders where n < 0","place":{"file":"shop/rerail.yaml","line":8},"relations":{"orders":"shop.orders"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}]},"check_inputs":[],"kind":"source","definition":{"table":null,"sql":null,"cursor":null,"lookback":null,"delimiter":null,"encoding":"utf-8","skip_rows":null,"skip_footer":0,"header":null,"nulls":[],"trim":false,"decimal":null,"date_format":null,"sheet":null,"format":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"merge","key":["id"],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[{"not_null":[],"unique":[],"min_rows":null,"sql":"select * from orders where n < 0"}],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"file":"in/*.csv","postgres":null,"python":null,"exclude_columns":[],"columns":{}}},"shop.totals":{"name":"shop.totals","place":{"file":"shop/rerail.yaml","line":10},"inputs":{"shop.orders":{"load":"changed","by":["city"],"column":null}},"fingerprint":"af4aa861671fc1fa723b4a15fcf9b201","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select city, sum(n) as n from orders group by 1","inputs":{"orders":{"load":"changed","by":["city"],"column":null}}},"sql":{"text":"select city, sum(n) as n from orders group by 1","place":{"file":"shop/rerail.yaml","line":11},"relations":{"orders":"shop.orders"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":["city"]}},"shop.large":{"name":"shop.large","place":{"file":"shop/rerail.yaml","line":13},"inputs":{"shop.orders":{"load":"all","by":[],"column":null}},"fingerprint":"eda2b858a7a7525aef4cba592bd51fca","checks":{},"check_inputs":[],"kind":"query","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select id from orders order by id","inputs":{}},"sql":{"text":"select id from orders order by id","place":{"file":"shop/rerail.yaml","line":13},"relations":{"orders":"shop.orders"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}},"shop.high":{"name":"shop.high","place":{"file":"shop/rerail.yaml","line":17},"inputs":{"shop.orders":{"load":"new","by":[],"column":null}},"fingerprint":"0697740e5331d5b805dd0c4a2cf9a8b1","checks":{},"check_inputs":[],"kind":"analysis","definition":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"inputs":{"orders":{"load":"new","by":[],"column":null}},"python":null,"outputs":{"shop.alerts":"select id from orders where n > 1"}},"sql":{"shop.alerts":{"text":"select id from orders where n > 1","place":{"file":"shop/rerail.yaml","line":17},"relations":{"orders":"shop.orders"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}}},"shop.report":{"name":"shop.report","place":{"file":"shop/rerail.yaml","line":19},"inputs":{"shop.large":{"load":"all","by":[],"column":null}},"fingerprint":"50547cdd931ad0818341bcee7a730b0f","checks":{},"check_inputs":[],"kind":"export","definition":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"input":"shop.large","file":"out/ids.csv","formula_guard":true}}},"tracks":{"shop.daily":{"schedule":{"cron":null,"every":null,"at":"2999-01-01T06:00:00","timezone":"UTC","overlap":"skip","catch_up":"latest","params":{}},"on_problem":[],"late_after":null,"roots":["shop.orders"],"exclude":["shop.high"],"on_failure":"continue","data_strategy":null,"extracted_schema":null,"processed_schema":null,"replicate":null},"shop.mirror":{"schedule":null,"on_problem":[],"late_after":null,"roots":["shop.orders"],"exclude":["shop.totals","shop.large","shop.high"],"on_failure":"continue","data_strategy":"apart","extracted_schema":null,"processed_schema":null,"replicate":null}},"track_places":{"shop.daily":{"file":"shop/rerail.yaml","line":23},"shop.mirror":{"file":"shop/rerail.yaml","line":24}},"stores":{"shop.alerts":{"keep_runs":3,"keep_for":604800.0,"keep_size":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false}},"checks":{"shop.orders":[{"text":"select * from orders where n < 0","place":{"file":"shop/rerail.yaml","line":8},"relations":{"orders":"shop.orders"},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}]},"processes":{"shop.screening":{"name":"shop.screening","place":{"file":"shop/rerail.yaml","line":26},"definition":{"schedule":null,"on_problem":[],"late_after":null,"tasks":{"high":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":"shop.high","track":null,"process":null,"python":null,"undo":null,"notify":null,"message":null,"after":[],"when":null,"optional":false,"compensate":true,"params":{}}},"params":{},"triggers":[],"on_failure":"rollback"},"conditions":{}},"shop.closing":{"name":"shop.closing","place":{"file":"shop/rerail.yaml","line":27},"definition":{"schedule":null,"on_problem":[],"late_after":null,"tasks":{"daily":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":"shop.daily","process":null,"python":null,"undo":null,"notify":null,"message":null,"after":[],"when":null,"optional":false,"compensate":true,"params":{}},"mirror":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":"shop.mirror","process":null,"python":null,"undo":null,"notify":null,"message":null,"after":[],"when":null,"optional":false,"compensate":true,"params":{}},"screen":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":null,"process":"shop.screening","python":null,"undo":null,"notify":null,"message":null,"after":["daily"],"when":null,"optional":false,"compensate":true,"params":{}},"book":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":null,"process":null,"python":"jobs:book","undo":"jobs:unbook","notify":null,"message":null,"after":["screen"],"when":"select true","optional":false,"compensate":true,"params":{}}},"params":{"day":{"default":null,"required":true}},"triggers":[],"on_failure":"rollback"},"conditions":{"book":{"text":"select true","place":{"file":"shop/rerail.yaml","line":33},"relations":{},"edits":[],"reads_unmanaged":false,"other_schemas":[],"reads_clock":false,"params":[],"by":[]}}}},"strategies":{"apart":{"extracted":{"schema":"raw","schema_override":false,"delete_after_days":36500,"database":"existing","mode":null,"connection":null},"processed":{"schema":null,"schema_override":false,"delete_after_days":null,"mode":null},"delete_database_after_days":null,"renamed_from":null}},"strategy_places":{"apart":{"file":"shop/rerail.yaml","line":21}},"on_problem":[],"pools":{},"code":{"jobs.py":"from pathlib import Path\n\n\ndef book(ctx):\n    print(\"booking\")\n    Path(f\"out/{ctx.params[''day'']}.txt\").write_text(\"booked\")\n    return {\"file\": f\"out/{ctx.params[''day'']}.txt\"}\n\n\ndef unbook(ctx):\n    Path(ctx.result[\"file\"]).unlink()\n"},"variables":[]}}}', '[{"digest": "86d1f8cca2c192040fff8c27d7c1c72656c6eb9fda72a2cfac7e53de8b8cedef", "folder": "/projects/shop", "imports": ["jobs", "pathlib", "pathlib.Path"], "sql_files": []}]', '2027-01-02 06:27:33.825691+00');


INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (6, 'shop.alerts', 'table', '', 50, true, true, 14, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 4, NULL, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 06:27:34.35931+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (1, 'shop.orders', 'table', '', 35, true, true, 36, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "numeric", "provisional": false}, {"name": "note", "type": "text", "provisional": false}], "indexes": [], "accumulates": true}', 4, 35, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 06:27:34.275656+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (4, 'shop.large', 'table', '', 41, true, true, 41, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": false}', 4, NULL, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 06:27:34.317824+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (3, 'shop.totals', 'table', '', 56, true, true, 6, '{"key": [], "columns": [{"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "numeric", "provisional": false}], "indexes": [], "accumulates": true}', 2, 24, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 06:27:34.408389+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (2, 'shop.orders', 'table', 'raw.orders', 39, true, true, 42, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "numeric", "provisional": false}, {"name": "note", "type": "text", "provisional": false}], "indexes": [], "accumulates": true}', 4, 39, '{}', '{}', '{"part": "extracted", "execution": 8, "has_cursor": false, "run_by_run": false}', 3, 604800, NULL, 0, '2027-01-02 06:27:34.303205+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (5, 'shop.report', 'file', '', 46, true, false, NULL, '{"key": [], "columns": [], "indexes": [], "accumulates": false}', 4, NULL, '{}', '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 06:27:34.33187+00');


INSERT INTO rerail_data.expiries VALUES (10, 2, 10, '{"part": "extracted", "execution": 2, "has_cursor": false, "run_by_run": false}');
INSERT INTO rerail_data.expiries VALUES (21, 2, 29, '{"part": "extracted", "execution": 5, "has_cursor": false, "run_by_run": false}');
INSERT INTO rerail_data.expiries VALUES (32, 2, 48, '{"part": "extracted", "execution": 8, "has_cursor": false, "run_by_run": false}');


INSERT INTO rerail_data.files VALUES (1, 1, 'in/0.csv', 28, '1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc', '1798871253884796912:1798871253884796912', 2, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (5, 2, 'in/0.csv', 28, '1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc', '1798871253884796912:1798871253884796912', 2, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (18, 1, 'in/1.csv', 28, 'c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143', '1798871254155045502:1798871254155045502', 2, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (22, 2, 'in/1.csv', 28, 'c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143', '1798871254155045502:1798871254155045502', 2, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (35, 1, 'in/2.csv', 42, 'c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738', '1798871254268465322:1798871254268465322', 2, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (39, 2, 'in/2.csv', 42, 'c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738', '1798871254268465322:1798871254268465322', 2, '201c9d42', '44136fa3');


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


INSERT INTO rerail_data.heap_23 VALUES (1, 23);
INSERT INTO rerail_data.heap_23 VALUES (2, 23);
INSERT INTO rerail_data.heap_23 VALUES (3, 23);


INSERT INTO rerail_data.heap_36 VALUES (2, 'Rome', 3, NULL, 18);
INSERT INTO rerail_data.heap_36 VALUES (3, 'Oslo', 4, NULL, 18);
INSERT INTO rerail_data.heap_36 VALUES (4, 'Oslo', 1, NULL, 35);
INSERT INTO rerail_data.heap_36 VALUES (1, 'Rome', 2.5, 'moved', 35);


INSERT INTO rerail_data.heap_41 VALUES (1, 41);
INSERT INTO rerail_data.heap_41 VALUES (2, 41);
INSERT INTO rerail_data.heap_41 VALUES (3, 41);
INSERT INTO rerail_data.heap_41 VALUES (4, 41);


INSERT INTO rerail_data.heap_42 VALUES (2, 'Rome', 3, NULL, 22);
INSERT INTO rerail_data.heap_42 VALUES (3, 'Oslo', 4, NULL, 22);
INSERT INTO rerail_data.heap_42 VALUES (4, 'Oslo', 1, NULL, 39);
INSERT INTO rerail_data.heap_42 VALUES (1, 'Rome', 2.5, 'moved', 39);


INSERT INTO rerail_data.heap_5 VALUES (1, 'Oslo', 1, 5);
INSERT INTO rerail_data.heap_5 VALUES (2, 'Rome', 3, 22);
INSERT INTO rerail_data.heap_5 VALUES (3, 'Oslo', 4, 22);


INSERT INTO rerail_data.heap_6 VALUES ('Oslo', 5, 43);
INSERT INTO rerail_data.heap_6 VALUES ('Rome', 5.5, 43);


INSERT INTO rerail_data.heap_7 VALUES (1, 7);
INSERT INTO rerail_data.heap_7 VALUES (2, 7);


INSERT INTO rerail_data.loads VALUES (1, 1, 1, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (6, 3, 3, 'shop.totals', 'replace', false, true, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (5, 2, 10, 'shop.orders as raw.orders', 'merge', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (7, 4, 2, 'shop.large', 'overwrite', false, true, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (12, 5, 4, 'shop.report', 'export', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, '{"path": "out/ids.csv", "sha256": "1d1c91d15ace6e21ea5f551e16e717f326992bdf800f6696628859be29b906bf", "staged_as": "6257d16bd08c-4.1.590bf87b.new", "earlier_sha256": null}', NULL, NULL);
INSERT INTO rerail_data.loads VALUES (14, 6, 11, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (18, 1, 12, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, NULL, 18, 53, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (23, 4, 13, 'shop.large', 'overwrite', false, true, '{"deleted": 2, "updated": 0, "inserted": 3}', true, NULL, NULL, 8192, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (24, 3, 14, 'shop.totals', 'replace', false, false, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 24, 93, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (22, 2, 21, 'shop.orders as raw.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, NULL, 22, 53, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (26, 5, 15, 'shop.report', 'export', false, false, '{"deleted": 2, "updated": 0, "inserted": 3}', true, NULL, NULL, 7, '{"path": "out/ids.csv", "sha256": "08960951a574fb605cd0cbfdda1ed52d0ee249db697e725d85c5f724140e6dba", "staged_as": "6257d16bd08c-15.1.d28d78ab.new", "earlier_sha256": "1d1c91d15ace6e21ea5f551e16e717f326992bdf800f6696628859be29b906bf"}', NULL, NULL);
INSERT INTO rerail_data.loads VALUES (31, 6, 22, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (35, 1, 23, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 35, 53, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (41, 4, 24, 'shop.large', 'overwrite', false, true, '{"deleted": 3, "updated": 0, "inserted": 4}', true, NULL, NULL, 8192, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (43, 3, 25, 'shop.totals', 'overwrite', false, true, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 24, 93, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (39, 2, 32, 'shop.orders as raw.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 39, 53, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (46, 5, 26, 'shop.report', 'export', false, false, '{"deleted": 3, "updated": 0, "inserted": 4}', true, NULL, NULL, 9, '{"path": "out/ids.csv", "sha256": "aa8a2a505df301970200bfd0608e1b6dca5bcacf29b83541a345afca37335174", "staged_as": "6257d16bd08c-26.1.b33cd1fe.new", "earlier_sha256": "08960951a574fb605cd0cbfdda1ed52d0ee249db697e725d85c5f724140e6dba"}', NULL, NULL);
INSERT INTO rerail_data.loads VALUES (50, 6, 33, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (54, 3, 34, 'shop.totals', 'overwrite', true, true, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 24, 93, NULL, NULL, 56);


INSERT INTO rerail_data.migrations VALUES (1, '2027-01-02 06:27:33.754937+00');


INSERT INTO rerail_data.owner VALUES ('6fb80794-c5f2-4afe-8bc2-161c2f6a1dc5', true);


INSERT INTO rerail_data.reads VALUES (3, 1, 1);
INSERT INTO rerail_data.reads VALUES (2, 1, 1);
INSERT INTO rerail_data.reads VALUES (4, 4, 7);
INSERT INTO rerail_data.reads VALUES (11, 1, 1);
INSERT INTO rerail_data.reads VALUES (13, 1, 18);
INSERT INTO rerail_data.reads VALUES (14, 1, 18);
INSERT INTO rerail_data.reads VALUES (15, 4, 23);
INSERT INTO rerail_data.reads VALUES (22, 1, 18);
INSERT INTO rerail_data.reads VALUES (24, 1, 35);
INSERT INTO rerail_data.reads VALUES (25, 1, 35);
INSERT INTO rerail_data.reads VALUES (26, 4, 41);
INSERT INTO rerail_data.reads VALUES (33, 1, 35);
INSERT INTO rerail_data.reads VALUES (34, 1, 35);


INSERT INTO rerail_data.recreated_views VALUES ('shop.orders', NULL, NULL, NULL);
INSERT INTO rerail_data.recreated_views VALUES ('public.mine', 17065, ' SELECT id
   FROM shop.orders;', ' SELECT id
   FROM shop.orders;');
INSERT INTO rerail_data.recreated_views VALUES ('raw.orders', NULL, NULL, NULL);


INSERT INTO rerail_data.retired_heaps VALUES (7, 4, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": false}', 2, 23, true, '858');
INSERT INTO rerail_data.retired_heaps VALUES (1, 1, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 3, NULL, true, '906');
INSERT INTO rerail_data.retired_heaps VALUES (23, 4, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": false}', 3, 41, true, '928');
INSERT INTO rerail_data.retired_heaps VALUES (5, 2, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 3, NULL, true, '921');


INSERT INTO rerail_data.runs VALUES (9, 1, 2, 1, NULL, 'destination', 3, '2027-01-02 06:27:33.978057+00', false, NULL, '{}', '{"files": [], "notes": [], "result": null, "outputs": []}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (1, 1, 1, 1, 'shop.orders', NULL, 4, '2027-01-02 06:27:33.983069+00', true, '51c84a4b1a4744b9a5e3beaf09e03db3', '{"checks of shop.orders": "63552a8a513cfae7"}', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798871253884796912:1798871253884796912"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (3, 1, 1, 1, 'shop.totals', NULL, 8, '2027-01-02 06:27:34.011244+00', true, 'af4aa861671fc1fa723b4a15fcf9b201', '{"params": {}, "columns of shop.totals": "0fbf918917fd0c22"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (10, 1, 2, 1, 'shop.orders as raw.orders', NULL, 9, '2027-01-02 06:27:34.013695+00', true, '51c84a4b1a4744b9a5e3beaf09e03db3', '{"checks of shop.orders": "63552a8a513cfae7"}', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798871253884796912:1798871253884796912"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (2, 1, 1, 1, 'shop.large', NULL, 11, '2027-01-02 06:27:34.021042+00', true, 'eda2b858a7a7525aef4cba592bd51fca', '{"columns of shop.large": "0e791190ee90497d"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (4, 1, 1, 1, 'shop.report', NULL, 13, '2027-01-02 06:27:34.03717+00', true, '50547cdd931ad0818341bcee7a730b0f', '{}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "export", "location": null}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (11, 1, 3, 1, 'shop.high', NULL, 15, '2027-01-02 06:27:34.057522+00', true, '0697740e5331d5b805dd0c4a2cf9a8b1', '{"columns of shop.alerts": "b80164cb21e33d38"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (8, 1, 1, 1, NULL, 'book', 17, '2027-01-02 06:27:34.132713+00', false, NULL, '{}', '{"files": [], "notes": [], "result": {"file": "out/0.txt"}, "outputs": []}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (20, 1, 5, 4, NULL, 'destination', 20, '2027-01-02 06:27:34.180582+00', false, NULL, '{}', '{"files": [], "notes": [], "result": null, "outputs": []}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (12, 1, 4, 4, 'shop.orders', NULL, 21, '2027-01-02 06:27:34.186782+00', true, '51c84a4b1a4744b9a5e3beaf09e03db3', '{"checks of shop.orders": "63552a8a513cfae7"}', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798871254155045502:1798871254155045502"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (13, 1, 4, 4, 'shop.large', NULL, 25, '2027-01-02 06:27:34.207284+00', true, 'eda2b858a7a7525aef4cba592bd51fca', '{"columns of shop.large": "0e791190ee90497d"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 3}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (14, 1, 4, 4, 'shop.totals', NULL, 27, '2027-01-02 06:27:34.212213+00', true, 'af4aa861671fc1fa723b4a15fcf9b201', '{"params": {}, "columns of shop.totals": "0fbf918917fd0c22"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (21, 1, 5, 4, 'shop.orders as raw.orders', NULL, 28, '2027-01-02 06:27:34.212499+00', true, '51c84a4b1a4744b9a5e3beaf09e03db3', '{"checks of shop.orders": "63552a8a513cfae7"}', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798871254155045502:1798871254155045502"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (15, 1, 4, 4, 'shop.report', NULL, 30, '2027-01-02 06:27:34.23719+00', true, '50547cdd931ad0818341bcee7a730b0f', '{}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 3}, "track": null, "write": "export", "location": null}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (22, 1, 6, 4, 'shop.high', NULL, 32, '2027-01-02 06:27:34.251363+00', true, '0697740e5331d5b805dd0c4a2cf9a8b1', '{"columns of shop.alerts": "b80164cb21e33d38"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (19, 1, 4, 4, NULL, 'book', 34, '2027-01-02 06:27:34.260713+00', false, NULL, '{}', '{"files": [], "notes": [], "result": {"file": "out/1.txt"}, "outputs": []}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (31, 1, 8, 7, NULL, 'destination', 38, '2027-01-02 06:27:34.299604+00', false, NULL, '{}', '{"files": [], "notes": [], "result": null, "outputs": []}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (23, 1, 7, 7, 'shop.orders', NULL, 40, '2027-01-02 06:27:34.310003+00', true, '51c84a4b1a4744b9a5e3beaf09e03db3', '{"checks of shop.orders": "63552a8a513cfae7"}', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798871254268465322:1798871254268465322"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (24, 1, 7, 7, 'shop.large', NULL, 44, '2027-01-02 06:27:34.327657+00', true, 'eda2b858a7a7525aef4cba592bd51fca', '{"columns of shop.large": "6cda93b4e2675abf"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 3, "updated": 0, "inserted": 4}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (25, 1, 7, 7, 'shop.totals', NULL, 45, '2027-01-02 06:27:34.329724+00', true, 'af4aa861671fc1fa723b4a15fcf9b201', '{"params": {}, "columns of shop.totals": "607100302ba775f1"}', '{"files": [], "notes": ["Recomputed in full, since the changes to shop.orders are not on record row by row."], "result": null, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (26, 1, 7, 7, 'shop.report', NULL, 49, '2027-01-02 06:27:34.345054+00', true, '50547cdd931ad0818341bcee7a730b0f', '{}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 4}, "track": null, "write": "export", "location": null}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (33, 1, 9, 7, 'shop.high', NULL, 51, '2027-01-02 06:27:34.363354+00', true, '0697740e5331d5b805dd0c4a2cf9a8b1', '{"columns of shop.alerts": "d7d364ff03183a6b"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (30, 1, 7, 7, NULL, 'book', 53, '2027-01-02 06:27:34.373169+00', false, NULL, '{}', '{"files": [], "notes": [], "result": {"file": "out/2.txt"}, "outputs": []}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (34, 1, 10, 10, 'shop.totals', NULL, 55, '2027-01-02 06:27:34.388641+00', true, 'af4aa861671fc1fa723b4a15fcf9b201', '{"params": {}, "columns of shop.totals": "607100302ba775f1"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', 35, NULL);
INSERT INTO rerail_data.runs VALUES (35, 1, 11, 11, NULL, NULL, 57, '2027-01-02 06:27:34.410304+00', false, NULL, '{}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "undo", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (32, 1, 8, 7, 'shop.orders as raw.orders', NULL, 47, '2027-01-02 06:27:34.339932+00', true, '51c84a4b1a4744b9a5e3beaf09e03db3', '{"checks of shop.orders": "63552a8a513cfae7"}', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798871254268465322:1798871254268465322"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}]}', NULL, NULL);


INSERT INTO rerail_data.schemas VALUES ('raw');


INSERT INTO rerail_data.undo_18 VALUES (2, 'Rome', 2, 1, 18);


INSERT INTO rerail_data.undo_22 VALUES (2, 'Rome', 2, 5, 22);


INSERT INTO rerail_data.undo_24 VALUES ('Oslo', 1, 6, 24);
INSERT INTO rerail_data.undo_24 VALUES ('Rome', 2, 6, 24);
INSERT INTO rerail_data.undo_24 VALUES ('Oslo', 5, 24, 43);
INSERT INTO rerail_data.undo_24 VALUES ('Rome', 3, 24, 43);


INSERT INTO rerail_data.undo_35 VALUES (1, 'Oslo', 1, NULL, 1, 35);


INSERT INTO rerail_data.undo_39 VALUES (1, 'Oslo', 1, NULL, 5, 39);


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


CREATE INDEX heap_14_846b67a0891c ON rerail_data.heap_14 USING btree (_rerail_load) WHERE (_rerail_load > 14);


CREATE INDEX heap_1_846b67a0891c ON rerail_data.heap_1 USING btree (_rerail_load) WHERE (_rerail_load > 1);


CREATE UNIQUE INDEX heap_1_e13251a71c0e ON rerail_data.heap_1 USING btree (id);


CREATE INDEX heap_36_846b67a0891c ON rerail_data.heap_36 USING btree (_rerail_load) WHERE (_rerail_load > 0);


CREATE UNIQUE INDEX heap_36_e13251a71c0e ON rerail_data.heap_36 USING btree (id);


CREATE INDEX heap_42_846b67a0891c ON rerail_data.heap_42 USING btree (_rerail_load) WHERE (_rerail_load > 0);


CREATE UNIQUE INDEX heap_42_e13251a71c0e ON rerail_data.heap_42 USING btree (id);


CREATE INDEX heap_5_846b67a0891c ON rerail_data.heap_5 USING btree (_rerail_load) WHERE (_rerail_load > 5);


CREATE UNIQUE INDEX heap_5_e13251a71c0e ON rerail_data.heap_5 USING btree (id);


CREATE INDEX heap_6_846b67a0891c ON rerail_data.heap_6 USING btree (_rerail_load) WHERE (_rerail_load > 6);


CREATE INDEX loads_by_dataset ON rerail_data.loads USING btree (dataset_id, id);


CREATE INDEX loads_by_path ON rerail_data.loads USING btree (((file ->> 'path'::text)), id) WHERE (file IS NOT NULL);


CREATE INDEX loads_by_step ON rerail_data.loads USING btree (step_id);


CREATE INDEX loads_tainted ON rerail_data.loads USING btree (dataset_id) WHERE ((tainted_by IS NOT NULL) AND (undone_tick IS NULL));


CREATE INDEX reads_by_dataset ON rerail_data.reads USING btree (dataset_id, "position");


CREATE INDEX retired_heaps_by_dataset ON rerail_data.retired_heaps USING btree (dataset_id);


CREATE INDEX runs_by_execution ON rerail_data.runs USING btree (execution_id);


CREATE INDEX runs_standing ON rerail_data.runs USING btree (stage, changed, tick) WHERE (undone_by IS NULL);


CREATE INDEX runs_tainted ON rerail_data.runs USING btree (stage) WHERE ((tainted_by IS NOT NULL) AND (undone_by IS NULL));


CREATE INDEX undo_18__rerail_removed_by_idx ON rerail_data.undo_18 USING btree (_rerail_removed_by);


CREATE INDEX undo_22__rerail_removed_by_idx ON rerail_data.undo_22 USING btree (_rerail_removed_by);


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


