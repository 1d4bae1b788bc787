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
    sent_at timestamp with time zone,
    lease_until timestamp with time zone,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    result jsonb,
    error text,
    stage_id text,
    may_be_skipped boolean DEFAULT false NOT NULL,
    follows text[] DEFAULT '{}'::text[] NOT NULL,
    changeset text,
    publishes text[] DEFAULT '{}'::text[] NOT NULL,
    is_published boolean DEFAULT false NOT NULL,
    waiting text,
    samples jsonb,
    CONSTRAINT ended_has_finished CHECK (((status = ANY (ARRAY['pending'::text, 'ready'::text, 'running'::text])) = (finished_at IS NULL))),
    CONSTRAINT ended_is_certain CHECK (((finished_at IS NULL) OR (NOT in_doubt))),
    CONSTRAINT known_status CHECK ((status = ANY (ARRAY['pending'::text, 'ready'::text, 'running'::text, 'succeeded'::text, 'failed'::text, 'skipped'::text, 'cancelled'::text, 'rolled_back'::text]))),
    CONSTRAINT running_has_lease CHECK (((status = 'running'::text) = (lease_until IS NOT NULL))),
    CONSTRAINT steps_effect_check CHECK ((effect = ANY (ARRAY['standing'::text, 'undone'::text])))
);


CREATE FUNCTION rerail.retry_time(step rerail.steps) RETURNS timestamp with time zone
    LANGUAGE sql
    RETURN (clock_timestamp() + make_interval(secs => (COALESCE((((step).settings ->> 'retry_delay'::text))::double precision, (1)::double precision) * ((2)::double precision ^ (LEAST((step).failures, 6))::double precision))));


CREATE FUNCTION rerail.take_turns(asker bigint, wanted jsonb, after bigint, OUT has_turn boolean, OUT held_by bigint[], OUT goes_first bigint) RETURNS record
    LANGUAGE plpgsql
    AS $$
declare
    execution record;
    place     bigint;
    blocker   record;
begin
    perform set_config('synchronous_commit', 'off', true);
    select request ? 'origin' as is_from_hook, waits_for into execution
    from rerail.executions where id = asker and status = 'queued' for no key update;
    has_turn := found;
    if not found then
        return;
    end if;
    select id into goes_first from rerail.executions earlier
    where id > after and id < asker and status = 'queued' and waits_for is null and ancestors = '{}'
      and execution.waits_for is null
      and not exists (select from rerail.turns where execution_id = earlier.id and mode <> 'held')
    order by id limit 1;
    if found then
        has_turn := false;
        return;
    end if;
    perform pg_advisory_xact_lock(hashtext('rerail'), hashtext('turns'));
    place := coalesce(
        (select ticket from rerail.turns where execution_id = asker and mode <> 'held' limit 1),
        nextval('rerail.tickets')
    );
    loop
        held_by := array(
            select distinct execution_id from jsonb_array_elements_text(wanted -> 'write') name, lateral (
                select execution_id from rerail.turns where resource = name and mode = 'held' offset 0
            ) marks
        );
        insert into rerail.turns
        select asker, key, jsonb_array_elements_text(value), place, true from jsonb_each(wanted)
        union all
        select asker, 'write', resource, place, true from rerail.turns
        where execution_id = any(held_by) and mode = 'held'
        on conflict do nothing;

        select other.* into blocker
        from rerail.turns mine,
             lateral (select case mine.mode when 'undo' then 'read' when 'read' then 'undo' else 'write' end) rival (mode),
             lateral (
                 -- A hook's request passes those that wait, since they may wait for its own process.
                 (select * from rerail.turns
                  where resource = mine.resource and mode = rival.mode and ticket < place
                    and not execution.is_from_hook and execution_id <> asker
                  order by ticket desc limit 1)
                 union all
                 (select * from rerail.turns
                  where resource = mine.resource and mode = rival.mode and is_granted and execution_id <> asker
                  limit 1)
             ) other
        where mine.execution_id = asker and mine.mode <> 'held'
        order by other.ticket desc limit 1;
        has_turn := not found;
        if has_turn then
            -- One that has just ended, out of this one's way, may have left work held.
            exit when not exists (
                select from jsonb_array_elements_text(wanted -> 'write') name, lateral (
                    select from rerail.turns
                    where resource = name and mode = 'held' and execution_id <> all(held_by) offset 0
                ) marks
            );
        else
            update rerail.turns set is_awaited = true
            where (execution_id, mode, resource) = (blocker.execution_id, blocker.mode, blocker.resource);
            exit when found;
        end if;
    end loop;
    if not has_turn or execution.waits_for is not null then
        update rerail.turns set is_granted = has_turn
        where execution_id = asker and mode <> 'held' and is_granted <> has_turn;
        update rerail.executions set waits_for = blocker.execution_id, waits_for_ticket = blocker.ticket
        where id = asker;
    end if;
end $$;


CREATE TABLE rerail_data.datasets (
    id bigint NOT NULL,
    definition_id text CONSTRAINT datasets_name_not_null NOT NULL,
    kind text NOT NULL,
    scope text NOT NULL,
    "position" bigint DEFAULT 0 NOT NULL,
    built boolean DEFAULT false NOT NULL,
    has_view boolean DEFAULT false CONSTRAINT datasets_published_not_null NOT NULL,
    heap bigint,
    layout jsonb DEFAULT '{}'::jsonb NOT NULL,
    rows bigint DEFAULT 0 NOT NULL,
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
    changeset text,
    published_position bigint DEFAULT 0 NOT NULL,
    published_heap bigint,
    view_is_behind boolean DEFAULT false NOT NULL,
    granted text[] DEFAULT '{}'::text[] NOT NULL,
    archived_to bigint DEFAULT 0 NOT NULL,
    undos_pruned_to bigint DEFAULT 0 NOT NULL,
    standing_bytes bigint DEFAULT 0 NOT NULL,
    CONSTRAINT datasets_kind_check CHECK ((kind = ANY (ARRAY['table'::text, 'virtual'::text, 'file'::text])))
)
WITH (fillfactor='70');


CREATE FUNCTION rerail_data.oldest_read(dataset rerail_data.datasets) RETURNS bigint
    LANGUAGE sql STABLE
    AS $$
    select least(dataset.published_position, min(position)) from rerail_data.pins where dataset_id = dataset.id
$$;


CREATE FUNCTION rerail_data.own_view(dataset rerail_data.datasets) RETURNS oid
    LANGUAGE plpgsql
    AS $$
begin
    if not dataset.has_view then
        return null;
    end if;
    return (
        select rule.ev_class from pg_rewrite rule
        join pg_depend on classid = 'pg_rewrite'::regclass and objid = rule.oid
        where rule.ev_class = to_regclass('"' || replace(dataset.view, '.', '"."') || '"')
          and refobjid = to_regclass('rerail_data.heap_' || coalesce(dataset.published_heap, (
              select max(id) from rerail_data.heaps where dataset_id = dataset.id and in_view
          )))
        limit 1
    );
end $$;


CREATE FUNCTION rerail_data.places(texts text[], type text) RETURNS TABLE(given text, value text, place text)
    LANGUAGE plpgsql STABLE
    AS $_$
begin
    return query execute format(
        'select given, it::text, to_jsonb(%s)::text from unnest($1) given, cast(given as %s) it',
        case when type = 'date' or type like 'timestamp%' then 'extract(epoch from it)' else 'it' end, type
    ) using texts;
exception when data_exception then
    if cardinality(texts) > 1 then
        return query select it.* from unnest(texts) one, rerail_data.places(array[one], type) it;
    end if;
end $_$;


CREATE FUNCTION rerail_data.shown_heap(dataset bigint, in_view bigint[]) RETURNS bigint
    LANGUAGE plpgsql STABLE SECURITY DEFINER PARALLEL SAFE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
declare
    asked jsonb := nullif(current_setting('rerail.positions', true), '')::jsonb -> dataset::text;
    it record;
begin
    select view, published_heap as heap, archived_to into it from rerail_data.datasets where id = dataset;
    if asked is not null and pg_has_role(session_user, current_user, 'member') then
        it.heap := asked ->> 'heap';
        if (it.heap = any(in_view) and (asked -> 'position')::bigint >= it.archived_to) is not true then
            raise object_not_in_prerequisite_state using
                message = format('A view cannot show %s as this run has it', it.view),
                hint = 'Read it by its name. If its types have changed, `rerail publish` and `rerail resume` go on too.';
        end if;
    elsif it.heap is null then
        raise undefined_table using message = format('%s has not been published', coalesce(it.view, 'The table'));
    elsif it.heap <> all(in_view) then
        raise serialization_failure using message = format('The rows of %s in this snapshot are no longer kept', it.view);
    end if;
    return it.heap;
end $$;


CREATE FUNCTION rerail_data.shown_position(dataset bigint) RETURNS bigint
    LANGUAGE plpgsql STABLE SECURITY DEFINER PARALLEL SAFE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
declare
    asked jsonb := nullif(current_setting('rerail.positions', true), '')::jsonb -> dataset::text;
begin
    if asked is not null and pg_has_role(session_user, current_user, 'member') then
        return asked -> 'position';
    end if;
    return (select published_position from rerail_data.datasets where id = dataset);
end $$;


CREATE FUNCTION rerail_data.state_at(dataset rerail_data.datasets, wanted bigint) RETURNS jsonb
    LANGUAGE plpgsql STABLE
    AS $$
begin
    return coalesce((
        select jsonb_build_object(
            'position', id, 'heap', heap, 'rows', coalesce(rows, 0), 'built', coalesce(built, true),
            'is_past', true,
            'reads_archive', id < dataset.archived_to and to_regclass('rerail_data.undo_' || heap) is not null,
            'layout', coalesce((
                select layout_before from rerail_data.loads
                where dataset_id = dataset.id and id > load.id and layout_before is not null
                order by id limit 1
            ), dataset.layout)
        )
        from rerail_data.loads load where dataset_id = dataset.id and id <= wanted and changed
        order by id desc limit 1
    ), '{"position": 0, "heap": null, "rows": 0, "built": false, "layout": {}}');
end $$;


CREATE FUNCTION rerail_data.undo_allowance(dataset rerail_data.datasets) RETURNS bigint
    LANGUAGE sql STABLE
    AS $$
    select coalesce(dataset.keep_size, greatest(
        100 * 1024 * 1024, 2 * pg_total_relation_size(to_regclass('rerail_data.heap_' || dataset.heap))
    ))
$$;


CREATE FUNCTION rerail_data.undo_horizon(dataset rerail_data.datasets, as_of timestamp with time zone, active_roots bigint[]) RETURNS bigint
    LANGUAGE plpgsql STABLE
    AS $$
declare
    may_go_to bigint;
    allowance bigint;
    horizon   bigint := dataset.pruned_to;
    oldest    record;
begin
    select id into may_go_to from rerail_data.loads
    where dataset_id = dataset.id and id > horizon and changed and undo_serial is null and step_id is not null
    order by id desc offset dataset.keep_runs limit 1;
    if not found then
        return horizon;
    end if;
    may_go_to := least(may_go_to, rerail_data.oldest_read(dataset));
    allowance := rerail_data.undo_allowance(dataset);
    loop
        select load.id, bytes_before, ended_at, root_id into oldest
        from (
            select * from rerail_data.loads
            where dataset_id = dataset.id and id > horizon and id <= may_go_to and changed
              and undo_serial is null and step_id is not null
            order by id limit 1
        ) load join rerail_data.runs using (step_id);
        exit when not found or oldest.root_id = any(active_roots) or oldest.ended_at > as_of
            or extract(epoch from as_of - oldest.ended_at) < dataset.keep_for
                and dataset.standing_bytes - oldest.bytes_before <= allowance;
        horizon := oldest.id;
    end loop;
    return horizon;
end $$;


CREATE FUNCTION rerail_data.undos_horizon(dataset rerail_data.datasets, as_of timestamp with time zone) RETURNS bigint
    LANGUAGE plpgsql STABLE
    AS $$
begin
    return coalesce((
        select max(id) from (
            select id, ended_at, row_number() over newest_first as rank, sum(undo_bytes) over newest_first as bytes
            from rerail_data.loads join rerail_data.runs using (step_id)
            where dataset_id = dataset.id and undoes is not null
              and id > greatest(dataset.undos_pruned_to, dataset.pruned_to)
            window newest_first as (order by id desc)
        ) kept
        where rank > dataset.keep_runs and id <= rerail_data.oldest_read(dataset) and (
            extract(epoch from as_of - ended_at) >= dataset.keep_for
            or bytes > rerail_data.undo_allowance(dataset)
        )
    ), dataset.undos_pruned_to);
end $$;


CREATE FUNCTION rerail_functions.param(name text) RETURNS text
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN ((NULLIF(current_setting('rerail.params'::text, true), ''::text))::jsonb ->> name);


CREATE TABLE rerail_data.heap_43 (
    _rerail_since bigint,
    _rerail_removed_by bigint,
    _rerail_load bigint,
    _rerail_file integer,
    _rerail_rank integer,
    id bigint,
    city text,
    n numeric,
    note text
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
            heap._rerail_since,
            heap._rerail_removed_by,
            (43)::bigint AS _rerail_heap
           FROM rerail_data.heap_43 heap) rows
  WHERE ((
        CASE
            WHEN (_rerail_removed_by <= ( SELECT rerail_data.shown_position((1)::bigint) AS shown_position)) THEN 1
            ELSE btint8cmp(_rerail_since, ( SELECT rerail_data.shown_position((1)::bigint) AS shown_position))
        END <> 1) AND (43 = ( SELECT rerail_data.shown_heap((1)::bigint, ARRAY[(43)::bigint]) AS shown_heap)));


CREATE VIEW public.mine AS
 SELECT id
   FROM shop.orders;


CREATE TABLE rerail_data.heap_47 (
    _rerail_since bigint,
    _rerail_removed_by bigint,
    _rerail_load bigint,
    _rerail_file integer,
    _rerail_rank integer,
    id bigint,
    city text,
    n numeric,
    note text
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
            heap._rerail_since,
            heap._rerail_removed_by,
            (47)::bigint AS _rerail_heap
           FROM rerail_data.heap_47 heap) rows
  WHERE ((
        CASE
            WHEN (_rerail_removed_by <= ( SELECT rerail_data.shown_position((2)::bigint) AS shown_position)) THEN 1
            ELSE btint8cmp(_rerail_since, ( SELECT rerail_data.shown_position((2)::bigint) AS shown_position))
        END <> 1) AND (47 = ( SELECT rerail_data.shown_heap((2)::bigint, ARRAY[(47)::bigint]) AS shown_heap)));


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
    LATERAL jsonb_object_keys(step.triggers) event(event),
    LATERAL ( SELECT ((step.status = ANY (ARRAY['succeeded'::text, 'rolled_back'::text])) AND (step.is_published OR (step.publishes <> '{}'::text[]))) AS "?column?") it(is_seen)
  WHERE ((step.triggers IS NOT NULL) AND
        CASE event.event
            WHEN 'started'::text THEN (step.attempt > 0)
            WHEN 'succeeded'::text THEN it.is_seen
            WHEN 'changed'::text THEN (it.is_seen AND ((step.result -> 'changed'::text) = 'true'::jsonb))
            WHEN 'failed'::text THEN (step.status = 'failed'::text)
            ELSE NULL::boolean
        END);


CREATE TABLE rerail.due_windows (
    stage_id text NOT NULL,
    resource text NOT NULL,
    schedule_id text NOT NULL,
    start text NOT NULL,
    "end" text NOT NULL
);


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
    published_at timestamp with time zone,
    is_held boolean DEFAULT false NOT NULL,
    taken_over_by bigint,
    waits_for bigint,
    waits_for_ticket bigint,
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


CREATE SEQUENCE rerail.tickets
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


CREATE TABLE rerail.ticks (
    name text NOT NULL,
    at timestamp with time zone NOT NULL,
    outcome text NOT NULL,
    params jsonb,
    execution_id bigint,
    is_unnoted boolean DEFAULT false NOT NULL,
    CONSTRAINT ticks_outcome_check CHECK ((outcome = ANY (ARRAY['waiting'::text, 'started'::text, 'skipped'::text, 'missed'::text, 'paused'::text])))
);


CREATE TABLE rerail.turns (
    execution_id bigint NOT NULL,
    mode text NOT NULL,
    resource text NOT NULL,
    ticket bigint NOT NULL,
    is_granted boolean NOT NULL,
    is_awaited boolean DEFAULT false NOT NULL,
    CONSTRAINT turns_mode_check CHECK ((mode = ANY (ARRAY['write'::text, 'undo'::text, 'read'::text, 'held'::text])))
);


ALTER TABLE rerail.versions ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME rerail.versions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE rerail_data.check_results (
    dataset_id bigint NOT NULL,
    digest text NOT NULL,
    positions jsonb NOT NULL,
    problem text,
    holds_until timestamp with time zone
);


CREATE TABLE rerail_data.commits (
    id bigint NOT NULL,
    execution_id bigint NOT NULL,
    changeset text NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);


ALTER TABLE rerail_data.commits ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME rerail_data.commits_id_seq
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
    serial bigint CONSTRAINT expiries_tick_not_null NOT NULL,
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
    options text NOT NULL,
    number integer NOT NULL,
    length bigint,
    first_name text NOT NULL,
    arrived bigint NOT NULL,
    rows_before bigint DEFAULT 0 NOT NULL,
    inode text DEFAULT ''::text NOT NULL,
    is_away boolean DEFAULT false NOT NULL,
    replaced_by bigint,
    superseded_by bigint
);


CREATE TABLE rerail_data.heap_1 (
    _rerail_since bigint DEFAULT 1,
    _rerail_removed_by bigint DEFAULT '9223372036854775807'::bigint,
    _rerail_load bigint DEFAULT 1,
    _rerail_file integer DEFAULT 1,
    _rerail_rank integer DEFAULT 0,
    id bigint,
    city text,
    n bigint
);


CREATE TABLE rerail_data.heap_16 (
    _rerail_since bigint,
    _rerail_removed_by bigint,
    _rerail_load bigint,
    _rerail_file integer,
    _rerail_rank integer,
    id bigint
);


CREATE TABLE rerail_data.heap_4 (
    _rerail_since bigint DEFAULT 4,
    _rerail_removed_by bigint DEFAULT '9223372036854775807'::bigint,
    _rerail_load bigint DEFAULT 4,
    _rerail_file integer DEFAULT 1,
    _rerail_rank integer DEFAULT 0,
    id bigint,
    city text,
    n bigint
);


CREATE TABLE rerail_data.heap_7 (
    _rerail_since bigint,
    _rerail_removed_by bigint,
    _rerail_load bigint,
    _rerail_file integer,
    _rerail_rank integer,
    city text,
    n numeric
);


CREATE TABLE rerail_data.heap_9 (
    _rerail_since bigint,
    _rerail_removed_by bigint,
    _rerail_load bigint,
    _rerail_file integer,
    _rerail_rank integer,
    id bigint
);


CREATE TABLE rerail_data.heaps (
    id bigint NOT NULL,
    dataset_id bigint NOT NULL,
    in_view boolean NOT NULL,
    retired_by bigint,
    layout jsonb,
    rows bigint,
    shown_from xid8 DEFAULT pg_snapshot_xmin(pg_current_snapshot()) NOT NULL,
    hidden_by xid8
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
    undo_serial bigint,
    contract jsonb,
    swept text[] DEFAULT '{}'::text[] NOT NULL,
    restates bigint,
    undoes bigint,
    heap bigint,
    rows bigint,
    built boolean,
    heap_before bigint,
    bytes_before bigint DEFAULT 0 NOT NULL,
    CONSTRAINT a_stage_or_an_undo_has_a_step CHECK (((step_id IS NULL) = ((stage_id IS NULL) AND (undoes IS NULL)))),
    CONSTRAINT an_undo_never_stands CHECK (((undoes IS NULL) OR (undo_serial = id)))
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


CREATE TABLE rerail_data.pins (
    changeset text NOT NULL,
    dataset_id bigint NOT NULL,
    "position" bigint NOT NULL,
    execution_id bigint NOT NULL,
    pinned_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);


CREATE TABLE rerail_data.prepared_by (
    execution_id bigint CONSTRAINT guests_execution_id_not_null NOT NULL
);


CREATE TABLE rerail_data.publications (
    dataset_id bigint NOT NULL,
    commit_id bigint NOT NULL,
    "position" bigint NOT NULL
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


CREATE TABLE rerail_data.removed_1 (
)
INHERITS (rerail_data.heap_1);


CREATE TABLE rerail_data.removed_16 (
)
INHERITS (rerail_data.heap_16);


CREATE TABLE rerail_data.removed_4 (
)
INHERITS (rerail_data.heap_4);


CREATE TABLE rerail_data.removed_43 (
)
INHERITS (rerail_data.heap_43);


CREATE TABLE rerail_data.removed_47 (
)
INHERITS (rerail_data.heap_47);


CREATE TABLE rerail_data.removed_7 (
)
INHERITS (rerail_data.heap_7);


CREATE TABLE rerail_data.removed_9 (
)
INHERITS (rerail_data.heap_9);


CREATE TABLE rerail_data.repeats (
    dataset_id bigint NOT NULL,
    number integer NOT NULL,
    repeated integer[] NOT NULL
);


CREATE TABLE rerail_data.runs (
    step_id bigint NOT NULL,
    fence integer NOT NULL,
    execution_id bigint NOT NULL,
    root_id bigint NOT NULL,
    stage_id text,
    task text,
    serial bigint,
    ended_at timestamp with time zone,
    changed boolean DEFAULT false NOT NULL,
    state jsonb DEFAULT '{}'::jsonb NOT NULL,
    result jsonb,
    undone_by bigint,
    scope text DEFAULT ''::text NOT NULL,
    changeset text,
    is_held boolean DEFAULT false NOT NULL,
    completes boolean DEFAULT false NOT NULL,
    CONSTRAINT changed_has_committed CHECK (((result IS NOT NULL) OR (NOT changed)))
);


CREATE TABLE rerail_data.schemas (
    name text NOT NULL
);


CREATE SEQUENCE rerail_data.serials
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


CREATE TABLE rerail_data.tombstones (
    dataset_id bigint NOT NULL,
    writer text NOT NULL,
    load_id bigint NOT NULL,
    file integer NOT NULL,
    digest bytea NOT NULL,
    latest_by text,
    latest text,
    removed_by bigint
);


CREATE TABLE rerail_data.window_bounds (
    dataset_id bigint NOT NULL,
    stage_id text NOT NULL,
    basis text NOT NULL,
    place numeric NOT NULL,
    text text NOT NULL
);


CREATE VIEW shop.alerts AS
 SELECT id
   FROM ( SELECT heap.id,
            heap._rerail_since,
            heap._rerail_removed_by,
            (16)::bigint AS _rerail_heap
           FROM rerail_data.heap_16 heap) rows
  WHERE ((
        CASE
            WHEN (_rerail_removed_by <= ( SELECT rerail_data.shown_position((6)::bigint) AS shown_position)) THEN 1
            ELSE btint8cmp(_rerail_since, ( SELECT rerail_data.shown_position((6)::bigint) AS shown_position))
        END <> 1) AND (16 = ( SELECT rerail_data.shown_heap((6)::bigint, ARRAY[(16)::bigint]) AS shown_heap)));


CREATE VIEW shop.large AS
 SELECT id
   FROM ( SELECT heap.id,
            heap._rerail_since,
            heap._rerail_removed_by,
            (9)::bigint AS _rerail_heap
           FROM rerail_data.heap_9 heap) rows
  WHERE ((
        CASE
            WHEN (_rerail_removed_by <= ( SELECT rerail_data.shown_position((4)::bigint) AS shown_position)) THEN 1
            ELSE btint8cmp(_rerail_since, ( SELECT rerail_data.shown_position((4)::bigint) AS shown_position))
        END <> 1) AND (9 = ( SELECT rerail_data.shown_heap((4)::bigint, ARRAY[(9)::bigint]) AS shown_heap)));


CREATE VIEW shop.totals AS
 SELECT city,
    n
   FROM ( SELECT heap.city,
            heap.n,
            heap._rerail_since,
            heap._rerail_removed_by,
            (7)::bigint AS _rerail_heap
           FROM rerail_data.heap_7 heap) rows
  WHERE ((
        CASE
            WHEN (_rerail_removed_by <= ( SELECT rerail_data.shown_position((3)::bigint) AS shown_position)) THEN 1
            ELSE btint8cmp(_rerail_since, ( SELECT rerail_data.shown_position((3)::bigint) AS shown_position))
        END <> 1) AND (7 = ( SELECT rerail_data.shown_heap((3)::bigint, ARRAY[(7)::bigint]) AS shown_heap)));


ALTER TABLE ONLY rerail_data.removed_1 ALTER COLUMN _rerail_since SET DEFAULT 1;


ALTER TABLE ONLY rerail_data.removed_1 ALTER COLUMN _rerail_removed_by SET DEFAULT '9223372036854775807'::bigint;


ALTER TABLE ONLY rerail_data.removed_1 ALTER COLUMN _rerail_load SET DEFAULT 1;


ALTER TABLE ONLY rerail_data.removed_1 ALTER COLUMN _rerail_file SET DEFAULT 1;


ALTER TABLE ONLY rerail_data.removed_1 ALTER COLUMN _rerail_rank SET DEFAULT 0;


ALTER TABLE ONLY rerail_data.removed_4 ALTER COLUMN _rerail_since SET DEFAULT 4;


ALTER TABLE ONLY rerail_data.removed_4 ALTER COLUMN _rerail_removed_by SET DEFAULT '9223372036854775807'::bigint;


ALTER TABLE ONLY rerail_data.removed_4 ALTER COLUMN _rerail_load SET DEFAULT 4;


ALTER TABLE ONLY rerail_data.removed_4 ALTER COLUMN _rerail_file SET DEFAULT 1;


ALTER TABLE ONLY rerail_data.removed_4 ALTER COLUMN _rerail_rank SET DEFAULT 0;


INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (2, 'run', 'shop.mirror', '{"action": "run", "target": "shop.mirror", "requester": "recorder"}', NULL, '{"day": "0"}', '{"pool": null, "queue": null}', 1, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 2, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', 1, 6, NULL, NULL, '{1}', DEFAULT, DEFAULT, '\xa6a2b0ac31667100e141f60de407d2a3ba6d38cf00067c463797cbde60902c60', '{shop.closing}', true, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 18:05:40.938442+00', '2027-01-02 18:05:41.284184+00', '2027-01-02 18:05:41.401024+00', 'shop.mirror', '2027-01-02 18:05:41.390977+00', false, NULL, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (3, 'run', 'shop.screening', '{"action": "run", "target": "shop.screening", "requester": "recorder"}', NULL, '{"day": "0"}', '{"pool": null, "queue": null}', 1, NULL, 1, 7, NULL, NULL, '{1}', DEFAULT, DEFAULT, '\xaac58fb6014e231211960b93b6561278b428a55b9070c2f5a5aac983d4e94737', '{shop.closing}', true, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 18:05:41.438669+00', '2027-01-02 18:05:41.443017+00', '2027-01-02 18:05:41.458084+00', 'shop.screening', '2027-01-02 18:05:41.453644+00', false, NULL, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (1, 'run', 'shop.closing', '{"action": "run", "params": {"day": "0"}, "target": "closing", "requester": "recorder"}', NULL, '{"day": "0"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 18:05:40.903381+00', '2027-01-02 18:05:40.926926+00', '2027-01-02 18:05:41.530835+00', 'shop.closing', '2027-01-02 18:05:41.453644+00', false, NULL, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (5, 'run', 'shop.mirror', '{"action": "run", "target": "shop.mirror", "requester": "recorder"}', NULL, '{"day": "1"}', '{"pool": null, "queue": null}', 1, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 5, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', 4, 18, NULL, NULL, '{4}', DEFAULT, DEFAULT, '\xa6a2b0ac31667100e141f60de407d2a3ba6d38cf00067c463797cbde60902c60', '{shop.closing}', true, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 18:05:41.561951+00', '2027-01-02 18:05:41.569988+00', '2027-01-02 18:05:41.646786+00', 'shop.mirror', '2027-01-02 18:05:41.64145+00', false, NULL, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (6, 'run', 'shop.screening', '{"action": "run", "target": "shop.screening", "requester": "recorder"}', NULL, '{"day": "1"}', '{"pool": null, "queue": null}', 1, NULL, 4, 19, NULL, NULL, '{4}', DEFAULT, DEFAULT, '\xaac58fb6014e231211960b93b6561278b428a55b9070c2f5a5aac983d4e94737', '{shop.closing}', true, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 18:05:41.654229+00', '2027-01-02 18:05:41.657216+00', '2027-01-02 18:05:41.671247+00', 'shop.screening', '2027-01-02 18:05:41.667179+00', false, NULL, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (4, 'run', 'shop.closing', '{"action": "run", "params": {"day": "1"}, "target": "closing", "requester": "recorder"}', NULL, '{"day": "1"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 18:05:41.5532+00', '2027-01-02 18:05:41.559166+00', '2027-01-02 18:05:41.682273+00', 'shop.closing', '2027-01-02 18:05:41.667179+00', false, NULL, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (8, 'run', 'shop.mirror', '{"action": "run", "target": "shop.mirror", "requester": "recorder"}', NULL, '{"day": "2"}', '{"pool": null, "queue": null}', 1, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 8, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', 7, 30, NULL, NULL, '{7}', DEFAULT, DEFAULT, '\xa6a2b0ac31667100e141f60de407d2a3ba6d38cf00067c463797cbde60902c60', '{shop.closing}', true, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 18:05:41.699559+00', '2027-01-02 18:05:41.706572+00', '2027-01-02 18:05:41.779171+00', 'shop.mirror', '2027-01-02 18:05:41.760581+00', false, NULL, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (9, 'run', 'shop.screening', '{"action": "run", "target": "shop.screening", "requester": "recorder"}', NULL, '{"day": "2"}', '{"pool": null, "queue": null}', 1, NULL, 7, 31, NULL, NULL, '{7}', DEFAULT, DEFAULT, '\xaac58fb6014e231211960b93b6561278b428a55b9070c2f5a5aac983d4e94737', '{shop.closing}', true, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 18:05:41.793872+00', '2027-01-02 18:05:41.795616+00', '2027-01-02 18:05:41.805309+00', 'shop.screening', '2027-01-02 18:05:41.802709+00', false, NULL, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (7, 'run', 'shop.closing', '{"action": "run", "params": {"day": "2"}, "target": "closing", "requester": "recorder"}', NULL, '{"day": "2"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 18:05:41.689512+00', '2027-01-02 18:05:41.694638+00', '2027-01-02 18:05:41.815113+00', 'shop.closing', '2027-01-02 18:05:41.802709+00', false, NULL, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (10, 'rebuild', 'shop.totals', '{"action": "rebuild", "target": "totals", "requester": "recorder"}', NULL, '{}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'all', true, false, false, false, '{}', '2027-01-02 18:05:41.825575+00', '2027-01-02 18:05:41.828502+00', '2027-01-02 18:05:41.836215+00', 'shop.totals', '2027-01-02 18:05:41.833773+00', false, NULL, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (11, 'rollback', 'shop.totals', '{"action": "rollback", "execution": 10, "requester": "recorder"}', NULL, '{}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{"The schedule of shop.daily will load this again, unless you add --pause."}', 'none', false, false, false, false, '{10}', '2027-01-02 18:05:41.837788+00', '2027-01-02 18:05:41.863195+00', '2027-01-02 18:05:41.88043+00', 'shop.totals', '2027-01-02 18:05:41.874989+00', false, NULL, NULL, NULL);


INSERT INTO rerail.expiries VALUES (2, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (2, 'processed', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (5, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (5, 'processed', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (8, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (8, 'processed', 1, NULL, NULL);


INSERT INTO rerail.installation VALUES ('15d8ce16-b331-4b0b-96b9-48ffe778571d', true);


INSERT INTO rerail.logs OVERRIDING SYSTEM VALUE VALUES (1, 9, 1, '2027-01-02 18:05:41.527277+00', 'booking');
INSERT INTO rerail.logs OVERRIDING SYSTEM VALUE VALUES (2, 21, 1, '2027-01-02 18:05:41.679104+00', 'booking');
INSERT INTO rerail.logs OVERRIDING SYSTEM VALUE VALUES (3, 33, 1, '2027-01-02 18:05:41.810977+00', 'booking');


INSERT INTO rerail.migrations VALUES (1, '2027-01-02 18:05:40.704286+00');
INSERT INTO rerail.migrations VALUES (2, '2027-01-02 18:05:40.704286+00');


INSERT INTO rerail.schedules VALUES ('shop.daily', '{"at": "2999-01-01T06:00:00", "cron": null, "every": null, "params": {}, "overlap": "skip", "catch_up": "latest", "timezone": "UTC"}', '2027-01-02 18:05:40.896647+00', '2999-01-01 06:00:00+00', false, 'shop.daily');


INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (6, 1, 1, 'mirror child', 5, '{}', 0, false, '{"kind": "child", "target": "shop.mirror", "is_track": true, "is_covered": true}', 'shop', NULL, 'mirror', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'c0095c2b-6efc-46b4-b229-dcb454e31e6a', 'succeeded', true, false, 1, 0, 0, NULL, 2, NULL, '2027-01-02 18:05:42.401199+00', NULL, NULL, '2027-01-02 18:05:40.93229+00', '2027-01-02 18:05:41.4012+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (8, 1, 1, 'book when', 7, '{"book calls jobs:book"}', 0, true, '{"kind": "condition", "process": "shop.closing"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'b108357c-1c54-4b3a-91de-f0ccda04a174', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 18:05:41.459652+00', NULL, '2027-01-02 18:05:41.460308+00', '2027-01-02 18:05:41.46161+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (5, 1, 1, 'publish 1 daily 0 0', 4, '{"screen child"}', 0, false, '{"kind": "publish", "task": "daily", "tables": [], "exports": ["shop.report"], "rechecks": false, "execution": null, "is_automatic": false, "outlasts_cancel": false}', 'shop', NULL, 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '7cb10402-a80c-4b25-91b8-c29353b1a051', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 18:05:41.426716+00', NULL, '2027-01-02 18:05:41.427629+00', '2027-01-02 18:05:41.435098+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": "2027-01-02T18:05:41.432869Z"}', NULL, NULL, false, '{}', '1 daily', '{"1 daily"}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (7, 1, 1, 'screen child', 6, '{"book when"}', 0, false, '{"kind": "child", "target": "shop.screening", "is_track": false, "is_covered": true}', 'shop', NULL, 'screen', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '3db96030-d84d-44bc-a5bb-0d08665632ce', 'succeeded', true, false, 1, 0, 0, NULL, 3, NULL, '2027-01-02 18:05:42.458232+00', NULL, NULL, '2027-01-02 18:05:41.437444+00', '2027-01-02 18:05:41.458233+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (9, 1, 1, 'book calls jobs:book', 8, '{}', 0, false, '{"kind": "python", "undo": "jobs:unbook", "python": "jobs:book"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '1c2196b1-7c8f-4695-93ab-12e81a4a1235', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:41.461679+00', NULL, '2027-01-02 18:05:41.461916+00', '2027-01-02 18:05:41.529087+00', '{"files": [], "notes": [], "action": null, "result": {"file": "out/0.txt"}, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (10, 2, 1, 'destination 0', 0, '{shop.orders}', 0, true, '{"kind": "provision", "areas": ["extracted"], "outside": []}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 2, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{}', false, true, NULL, 'e56936aa-562e-4232-bf42-d28a31a104b3', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:41.285578+00', NULL, '2027-01-02 18:05:41.300887+00', '2027-01-02 18:05:41.331223+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (1, 1, 1, 'daily: shop.orders', 0, '{"daily: shop.large","daily: shop.totals"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, 'eba223e8-f79f-4591-9ac4-cc029151747d', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:40.929663+00', NULL, '2027-01-02 18:05:40.933266+00', '2027-01-02 18:05:41.36878+00', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "inode": "10343993.91c491ae00000000", "length": 28, "number": 1, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798913140901149613:1798913140901149613", "first_name": "in/0.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'shop.orders', false, '{}', '1 daily', '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (11, 2, 1, 'shop.orders', 1, '{}', 0, false, '{"kind": "stage", "scope": "raw.orders", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 2, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{raw.orders}', false, true, NULL, '6c402b71-0362-4d98-bcb5-2c1fee254d30', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:41.331315+00', NULL, '2027-01-02 18:05:41.332038+00', '2027-01-02 18:05:41.394159+00', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "inode": "10343993.91c491ae00000000", "length": 28, "number": 1, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798913140901149613:1798913140901149613", "first_name": "in/0.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "published": "2027-01-02T18:05:41.390977Z"}', NULL, 'shop.orders', false, '{}', '2', '{2}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (38, 11, 11, 'undo 37', 0, '{}', 0, false, '{"kind": "compensate", "step": 37, "undo": null, "datasets": [["shop.totals", "table", ""]], "dismantles": false, "is_automatic": false}', 'shop', 'shop.totals', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'ea5bd3b0-c1c8-4c6c-832d-ac5d627f2781', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 18:05:41.86335+00', NULL, '2027-01-02 18:05:41.866729+00', '2027-01-02 18:05:41.875656+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "undo", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": "2027-01-02T18:05:41.874989Z"}', NULL, 'shop.totals', false, '{}', '11', '{11}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (2, 1, 1, 'daily: shop.large', 1, '{"daily: shop.report"}', 0, true, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.large', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.large}', false, true, NULL, '0440dcf1-829e-4259-870a-4d76f1d186a8', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:41.37497+00', NULL, '2027-01-02 18:05:41.377003+00', '2027-01-02 18:05:41.410759+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'shop.large', false, '{}', '1 daily', '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (3, 1, 1, 'daily: shop.totals', 2, '{"publish 1 daily 0 0"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.totals', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals}', false, true, NULL, '7fc26907-d488-46ad-b767-8940b1cfa5df', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:41.375079+00', NULL, '2027-01-02 18:05:41.377902+00', '2027-01-02 18:05:41.405282+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'shop.totals', false, '{}', '1 daily', '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (4, 1, 1, 'daily: shop.report', 3, '{"publish 1 daily 0 0"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.report', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.report}', false, true, NULL, '3ef60a81-0919-4f1e-b8e4-a056b936ff52', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:41.410931+00', NULL, '2027-01-02 18:05:41.412206+00', '2027-01-02 18:05:41.425607+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "export", "location": null}], "warnings": [], "published": null}', NULL, 'shop.report', false, '{}', '1 daily', '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (12, 3, 1, 'high: shop.high', 0, '{}', 0, false, '{"kind": "stage", "scope": "", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.high', 'high', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts}', false, true, NULL, '3fc064ed-426a-49ae-9aa6-2bfeae1ea6d8', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:41.445296+00', NULL, '2027-01-02 18:05:41.446168+00', '2027-01-02 18:05:41.454267+00', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": "2027-01-02T18:05:41.453644Z"}', NULL, 'shop.high', false, '{}', '3 high', '{"3 high"}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (13, 4, 4, 'daily: shop.orders', 0, '{"daily: shop.large","daily: shop.totals"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, 'efa4cfe4-a80a-43f3-aa68-ac0a9af893ff', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:41.560383+00', NULL, '2027-01-02 18:05:41.561355+00', '2027-01-02 18:05:41.587888+00', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "inode": "10344030.186deac100000000", "length": 28, "number": 2, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798913141552504893:1798913141552504893", "first_name": "in/1.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'shop.orders', false, '{}', '4 daily', '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (14, 4, 4, 'daily: shop.large', 1, '{"daily: shop.report"}', 0, true, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.large', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.large}', false, true, NULL, 'b81b3682-0b05-402c-a9de-8ad78925ab61', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:41.591149+00', NULL, '2027-01-02 18:05:41.592257+00', '2027-01-02 18:05:41.599671+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 3}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'shop.large', false, '{}', '4 daily', '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (24, 6, 4, 'high: shop.high', 0, '{}', 0, false, '{"kind": "stage", "scope": "", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.high', 'high', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts}', false, true, NULL, '2856bcbf-34ec-422d-afd1-b99bf851e2d2', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:41.658624+00', NULL, '2027-01-02 18:05:41.659839+00', '2027-01-02 18:05:41.66807+00', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": "2027-01-02T18:05:41.667179Z"}', NULL, 'shop.high', false, '{}', '6 high', '{"6 high"}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (22, 5, 4, 'destination 0', 0, '{shop.orders}', 0, true, '{"kind": "provision", "areas": ["extracted"], "outside": []}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 5, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{}', false, true, NULL, '7dc058ee-93e3-4b26-9b5a-e7eed7250536', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:41.571332+00', NULL, '2027-01-02 18:05:41.573203+00', '2027-01-02 18:05:41.587595+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (15, 4, 4, 'daily: shop.totals', 2, '{"publish 4 daily 0 0"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.totals', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals}', false, true, NULL, 'f71a2502-6076-4a64-964a-1353e3e87c79', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:41.591232+00', NULL, '2027-01-02 18:05:41.59803+00', '2027-01-02 18:05:41.636162+00', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'shop.totals', false, '{}', '4 daily', '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (23, 5, 4, 'shop.orders', 1, '{}', 0, false, '{"kind": "stage", "scope": "raw.orders", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 5, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{raw.orders}', false, true, NULL, 'f44dec7a-7a6e-4753-a190-7b6a3b2e47d1', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:41.587707+00', NULL, '2027-01-02 18:05:41.588111+00', '2027-01-02 18:05:41.642855+00', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "inode": "10344030.186deac100000000", "length": 28, "number": 2, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798913141552504893:1798913141552504893", "first_name": "in/1.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "published": "2027-01-02T18:05:41.641450Z"}', NULL, 'shop.orders', false, '{}', '5', '{5}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (18, 4, 4, 'mirror child', 5, '{}', 0, false, '{"kind": "child", "target": "shop.mirror", "is_track": true, "is_covered": true}', 'shop', NULL, 'mirror', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'b4985191-4ef0-4288-ba50-07590854e1ca', 'succeeded', true, false, 1, 0, 0, NULL, 5, NULL, '2027-01-02 18:05:42.64701+00', NULL, NULL, '2027-01-02 18:05:41.561611+00', '2027-01-02 18:05:41.647011+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (19, 4, 4, 'screen child', 6, '{"book when"}', 0, false, '{"kind": "child", "target": "shop.screening", "is_track": false, "is_covered": true}', 'shop', NULL, 'screen', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '2880c896-b70e-4020-acbc-0b19fe823764', 'succeeded', true, false, 1, 0, 0, NULL, 6, NULL, '2027-01-02 18:05:42.671384+00', NULL, NULL, '2027-01-02 18:05:41.653626+00', '2027-01-02 18:05:41.671385+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (20, 4, 4, 'book when', 7, '{"book calls jobs:book"}', 0, true, '{"kind": "condition", "process": "shop.closing"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '5ca60dd4-09e2-4467-b1b4-90f5ecc1eea2', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 18:05:41.673086+00', NULL, '2027-01-02 18:05:41.673826+00', '2027-01-02 18:05:41.675218+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (21, 4, 4, 'book calls jobs:book', 8, '{}', 0, false, '{"kind": "python", "undo": "jobs:unbook", "python": "jobs:book"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '7e686597-c258-47c7-b6aa-66b2f4601191', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:41.675291+00', NULL, '2027-01-02 18:05:41.67549+00', '2027-01-02 18:05:41.680515+00', '{"files": [], "notes": [], "action": null, "result": {"file": "out/1.txt"}, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (16, 4, 4, 'daily: shop.report', 3, '{"publish 4 daily 0 0"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.report', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.report}', false, true, NULL, 'c20c11ac-198c-4203-a2ca-2a4d1d9a1fc4', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:41.599768+00', NULL, '2027-01-02 18:05:41.600608+00', '2027-01-02 18:05:41.624736+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 3}, "track": null, "write": "export", "location": null}], "warnings": [], "published": null}', NULL, 'shop.report', false, '{}', '4 daily', '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (17, 4, 4, 'publish 4 daily 0 0', 4, '{"screen child"}', 0, false, '{"kind": "publish", "task": "daily", "tables": [], "exports": ["shop.report"], "rechecks": false, "execution": null, "is_automatic": false, "outlasts_cancel": false}', 'shop', NULL, 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'b77a227b-282d-4962-a1d5-514d92071f51', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 18:05:41.63843+00', NULL, '2027-01-02 18:05:41.640156+00', '2027-01-02 18:05:41.651745+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": "2027-01-02T18:05:41.649247Z"}', NULL, NULL, false, '{}', '4 daily', '{"4 daily"}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (30, 7, 7, 'mirror child', 5, '{}', 0, false, '{"kind": "child", "target": "shop.mirror", "is_track": true, "is_covered": true}', 'shop', NULL, 'mirror', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'b34ead20-764b-446b-a957-83d3b631ff2b', 'succeeded', true, false, 1, 0, 0, NULL, 8, NULL, '2027-01-02 18:05:42.779314+00', NULL, NULL, '2027-01-02 18:05:41.698377+00', '2027-01-02 18:05:41.779317+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (29, 7, 7, 'publish 7 daily 0 0', 4, '{"screen child"}', 0, false, '{"kind": "publish", "task": "daily", "tables": [], "exports": ["shop.report"], "rechecks": false, "execution": null, "is_automatic": false, "outlasts_cancel": false}', 'shop', NULL, 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '2fa0fa51-82c3-4a6b-8c52-54b393f235c3', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 18:05:41.778604+00', NULL, '2027-01-02 18:05:41.779422+00', '2027-01-02 18:05:41.792118+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": "2027-01-02T18:05:41.782846Z"}', NULL, NULL, false, '{}', '7 daily', '{"7 daily"}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (31, 7, 7, 'screen child', 6, '{"book when"}', 0, false, '{"kind": "child", "target": "shop.screening", "is_track": false, "is_covered": true}', 'shop', NULL, 'screen', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '3c4ec311-1e20-4d09-8e92-a1588167fb01', 'succeeded', true, false, 1, 0, 0, NULL, 9, NULL, '2027-01-02 18:05:42.805437+00', NULL, NULL, '2027-01-02 18:05:41.793636+00', '2027-01-02 18:05:41.80544+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (32, 7, 7, 'book when', 7, '{"book calls jobs:book"}', 0, true, '{"kind": "condition", "process": "shop.closing"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '0da8dd70-9def-4819-9a2f-6655cd69aa93', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 18:05:41.806306+00', NULL, '2027-01-02 18:05:41.807107+00', '2027-01-02 18:05:41.808397+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (33, 7, 7, 'book calls jobs:book', 8, '{}', 0, false, '{"kind": "python", "undo": "jobs:unbook", "python": "jobs:book"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '022d89c3-8d46-43d5-b317-f800c1fe1a32', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:41.808465+00', NULL, '2027-01-02 18:05:41.808656+00', '2027-01-02 18:05:41.812679+00', '{"files": [], "notes": [], "action": null, "result": {"file": "out/2.txt"}, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (34, 8, 7, 'destination 0', 0, '{shop.orders}', 0, true, '{"kind": "provision", "areas": ["extracted"], "outside": []}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 8, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{}', false, true, NULL, 'e47891d2-c3c1-4d60-ad30-c6bfb0ebf44c', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:41.710071+00', NULL, '2027-01-02 18:05:41.711811+00', '2027-01-02 18:05:41.722553+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (25, 7, 7, 'daily: shop.orders', 0, '{"daily: shop.large","daily: shop.totals"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, '2891dcb0-2417-4ef9-972a-3f22a7eac9f3', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:41.696652+00', NULL, '2027-01-02 18:05:41.697851+00', '2027-01-02 18:05:41.737001+00', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "inode": "10344032.2fa61edc00000000", "length": 42, "number": 3, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798913141688875983:1798913141688875983", "first_name": "in/2.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'shop.orders', false, '{}', '7 daily', '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (35, 8, 7, 'shop.orders', 1, '{}', 0, false, '{"kind": "stage", "scope": "raw.orders", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 8, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{raw.orders}', false, true, NULL, '282ab0a7-91fc-486d-be26-165d228aa86a', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:41.722643+00', NULL, '2027-01-02 18:05:41.723221+00', '2027-01-02 18:05:41.776422+00', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "inode": "10344032.2fa61edc00000000", "length": 42, "number": 3, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798913141688875983:1798913141688875983", "first_name": "in/2.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "published": "2027-01-02T18:05:41.760581Z"}', NULL, 'shop.orders', false, '{}', '8', '{8}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (26, 7, 7, 'daily: shop.large', 1, '{"daily: shop.report"}', 0, true, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.large', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.large}', false, true, NULL, '544a3263-e9f7-4186-b8c6-549cff0ae2e5', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:41.740023+00', NULL, '2027-01-02 18:05:41.74093+00', '2027-01-02 18:05:41.75391+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 3, "updated": 0, "inserted": 4}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'shop.large', false, '{}', '7 daily', '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (27, 7, 7, 'daily: shop.totals', 2, '{"publish 7 daily 0 0"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.totals', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals}', false, true, NULL, 'a3a592eb-5ea1-445a-94cd-65ef3d19dee6', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:41.740106+00', NULL, '2027-01-02 18:05:41.74208+00', '2027-01-02 18:05:41.762408+00', '{"files": [], "notes": ["Rebuilt, since the columns of shop.orders have changed."], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'shop.totals', false, '{}', '7 daily', '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (28, 7, 7, 'daily: shop.report', 3, '{"publish 7 daily 0 0"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.report', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.report}', false, true, NULL, '5b707389-23a9-4c88-8dea-9a6d53a86c69', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:41.754007+00', NULL, '2027-01-02 18:05:41.754673+00', '2027-01-02 18:05:41.777028+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 4}, "track": null, "write": "export", "location": null}], "warnings": [], "published": null}', NULL, 'shop.report', false, '{}', '7 daily', '{}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (36, 9, 7, 'high: shop.high', 0, '{}', 0, false, '{"kind": "stage", "scope": "", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.high', 'high', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts}', false, true, NULL, '63ea6e6d-f67c-45e3-9fac-5c4988e50515', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:05:41.796344+00', NULL, '2027-01-02 18:05:41.796998+00', '2027-01-02 18:05:41.803524+00', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": "2027-01-02T18:05:41.802709Z"}', NULL, 'shop.high', false, '{}', '9 high', '{"9 high"}', false, NULL, NULL);
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (37, 10, 10, 'shop.totals', 0, '{}', 0, false, '{"kind": "stage", "scope": "", "track": null, "sweeps": ["shop.totals"], "is_batch": false, "rebuilds": "everything", "full_load": null}', 'shop', 'shop.totals', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals}', false, true, NULL, 'ea5bd3b0-c1c8-4c6c-832d-ac5d627f2781', 'rolled_back', true, false, 1, 0, 0, NULL, NULL, 'undone', NULL, '2027-01-02 18:05:41.828642+00', NULL, '2027-01-02 18:05:41.829753+00', '2027-01-02 18:05:41.834293+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": "2027-01-02T18:05:41.833773Z"}', NULL, 'shop.totals', false, '{}', '10', '{10}', false, NULL, NULL);


INSERT INTO rerail.strategies OVERRIDING SYSTEM VALUE VALUES (1, 'apart', '{"extracted.mode": "delta_merge", "processed.mode": "incremental", "extracted.schema": "raw", "processed.schema": null, "extracted.database": "existing", "extracted.connection": null, "extracted.schema_override": false, "processed.schema_override": false}', '{}', NULL, '{"database": null, "extracted": 36500, "processed": null}');


INSERT INTO rerail.versions OVERRIDING SYSTEM VALUE VALUES (1, '{"projects":{"shop":{"folder":"/projects/shop","digest":"86d1f8cca2c192040fff8c27d7c1c72656c6eb9fda72a2cfac7e53de8b8cedef","sql_files":[],"imports":["jobs","pathlib","pathlib.Path"],"name":"shop","stages":{"shop.orders":{"name":"shop.orders","place":{"file":"shop/rerail.yaml","line":4},"inputs":{},"contracts":{"shop.orders":{"history":true,"shape":{"strategy":"merge","key":["id"],"deleted_when":null,"delete_missing":false,"origin":"file","cursor":null,"inputs":{}},"logic":"e0e12471688d3b74e759be35","follows":"inserts","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"loaded":null,"time_zone":""}},"view_inputs":[],"kind":"source","definition":{"table":null,"sql":null,"cursor":null,"lookback":null,"allow_row_security":false,"changed_files":null,"known_rows":null,"file_order":null,"delimiter":null,"encoding":"utf-8","skip_rows":null,"skip_footer":0,"footer_prefix":null,"check_footer":true,"header":null,"nulls":[],"trim":false,"decimal":null,"date_format":null,"earliest_year":1969,"sheet":null,"format":null,"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"merge","key":["id"],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[{"not_null":[],"unique":[],"min_rows":null,"values":{},"references":{},"fresh":null,"sql":"select * from orders where n < 0","severity":"error"}],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"file":"in/*.csv","postgres":null,"python":null,"exclude_columns":[],"bad_rows":null,"rename_columns":{},"columns":{}}},"shop.totals":{"name":"shop.totals","place":{"file":"shop/rerail.yaml","line":10},"inputs":{"shop.orders":{"load":"changed","by":["city"],"column":null}},"contracts":{"shop.totals":{"history":false,"shape":{"strategy":"overwrite","key":[],"deleted_when":null,"delete_missing":false,"origin":null,"cursor":null,"inputs":{"shop.orders":{"load":"changed","by":["city"],"column":null}}},"logic":"e5a15c4adb5fa31ccb85086a","follows":"rows","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"loaded":null,"time_zone":""}},"view_inputs":[],"kind":"query","definition":{"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select city, sum(n) as n from orders group by 1","inputs":{"orders":{"load":"changed","by":["city"],"column":null}}},"sql":{"text":"select city, sum(n) as n from orders group by 1","place":{"file":"shop/rerail.yaml","line":11},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"f56b2609835c867fd17d941b","reads_unmanaged":false,"outside":[],"behind_views":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":["city"]}},"shop.large":{"name":"shop.large","place":{"file":"shop/rerail.yaml","line":13},"inputs":{"shop.orders":{"load":"all","by":[],"column":null}},"contracts":{"shop.large":{"history":false,"shape":{"strategy":"overwrite","key":[],"deleted_when":null,"delete_missing":false,"origin":null,"cursor":null,"inputs":{}},"logic":"751c0def6af643090b64ffab","follows":"nothing","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"loaded":null,"time_zone":""}},"view_inputs":[],"kind":"query","definition":{"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select id from orders order by id","inputs":{}},"sql":{"text":"select id from orders order by id","place":{"file":"shop/rerail.yaml","line":13},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"57b7310e4b3229f7e541175b","reads_unmanaged":false,"outside":[],"behind_views":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}},"shop.high":{"name":"shop.high","place":{"file":"shop/rerail.yaml","line":17},"inputs":{"shop.orders":{"load":"new","by":[],"column":null}},"contracts":{"shop.alerts":{"history":true,"shape":{"strategy":"append","key":[],"deleted_when":null,"delete_missing":false,"origin":null,"cursor":null,"inputs":{"shop.orders":{"load":"new","by":[],"column":null}}},"logic":"83e1886c43dee784c29c47dd","follows":"nothing","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"loaded":null,"time_zone":""}},"view_inputs":[],"kind":"analysis","definition":{"renamed_from":null,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"inputs":{"orders":{"load":"new","by":[],"column":null}},"python":null,"outputs":{"shop.alerts":"select id from orders where n > 1"}},"sql":{"shop.alerts":{"text":"select id from orders where n > 1","place":{"file":"shop/rerail.yaml","line":17},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"2bcfb535499dee208dbed919","reads_unmanaged":false,"outside":[],"behind_views":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}}},"shop.report":{"name":"shop.report","place":{"file":"shop/rerail.yaml","line":19},"inputs":{"shop.large":{"load":"all","by":[],"column":null}},"contracts":{"shop.report":{"history":false,"shape":{"strategy":"overwrite","key":[],"deleted_when":null,"delete_missing":false,"origin":null,"cursor":null,"inputs":{}},"logic":"c473bbcfb1858a476b8ab43a","follows":"nothing","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"loaded":null,"time_zone":""}},"view_inputs":[],"kind":"export","definition":{"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"input":"shop.large","file":"out/ids.csv","formula_guard":true}}},"tracks":{"shop.daily":{"schedule":{"cron":null,"every":null,"at":"2999-01-01T06:00:00","timezone":"UTC","overlap":"skip","catch_up":"latest","params":{}},"on_problem":[],"late_after":null,"roots":["shop.orders"],"exclude":["shop.high"],"on_failure":"hold","data_strategy":null,"extracted_schema":null,"processed_schema":null,"replicate":null},"shop.mirror":{"schedule":null,"on_problem":[],"late_after":null,"roots":["shop.orders"],"exclude":["shop.totals","shop.large","shop.high"],"on_failure":"hold","data_strategy":"apart","extracted_schema":null,"processed_schema":null,"replicate":null}},"track_places":{"shop.daily":{"file":"shop/rerail.yaml","line":23},"shop.mirror":{"file":"shop/rerail.yaml","line":24}},"stores":{"shop.alerts":{"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false}},"store_places":{"shop.alerts":{"file":"shop/rerail.yaml","line":15}},"checks":{"shop.orders":[{"text":"select * from orders where n < 0","place":{"file":"shop/rerail.yaml","line":8},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"871d2c21f9e91e520e2728a2","reads_unmanaged":false,"outside":[],"behind_views":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}]},"processes":{"shop.screening":{"name":"shop.screening","place":{"file":"shop/rerail.yaml","line":26},"definition":{"schedule":null,"on_problem":[],"late_after":null,"tasks":{"high":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":"shop.high","track":null,"process":null,"python":null,"undo":null,"notify":null,"message":null,"after":[],"when":null,"optional":false,"compensate":true,"params":{}}},"params":{},"triggers":[],"on_failure":"rollback"},"conditions":{}},"shop.closing":{"name":"shop.closing","place":{"file":"shop/rerail.yaml","line":27},"definition":{"schedule":null,"on_problem":[],"late_after":null,"tasks":{"daily":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":"shop.daily","process":null,"python":null,"undo":null,"notify":null,"message":null,"after":[],"when":null,"optional":false,"compensate":true,"params":{}},"mirror":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":"shop.mirror","process":null,"python":null,"undo":null,"notify":null,"message":null,"after":[],"when":null,"optional":false,"compensate":true,"params":{}},"screen":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":null,"process":"shop.screening","python":null,"undo":null,"notify":null,"message":null,"after":["daily"],"when":null,"optional":false,"compensate":true,"params":{}},"book":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":null,"process":null,"python":"jobs:book","undo":"jobs:unbook","notify":null,"message":null,"after":["screen"],"when":"select true","optional":false,"compensate":true,"params":{}}},"params":{"day":{"default":null,"required":true}},"triggers":[],"on_failure":"rollback"},"conditions":{"book":{"text":"select true","place":{"file":"shop/rerail.yaml","line":33},"relations":{},"edits":[],"reads":[],"digest":"f426ab263a8ca67e47ffcfb5","reads_unmanaged":false,"outside":[],"behind_views":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}}}},"strategies":{"apart":{"extracted":{"schema":"raw","schema_override":false,"delete_after_days":36500,"database":"existing","mode":null,"connection":null},"processed":{"schema":null,"schema_override":false,"delete_after_days":null,"mode":null},"delete_database_after_days":null,"renamed_from":null}},"strategy_places":{"apart":{"file":"shop/rerail.yaml","line":21}},"on_problem":[],"pools":{},"code":{"jobs.py":"from pathlib import Path\n\n\ndef book(ctx):\n    print(\"booking\")\n    Path(f\"out/{ctx.params[''day'']}.txt\").write_text(\"booked\")\n    return {\"file\": f\"out/{ctx.params[''day'']}.txt\"}\n\n\ndef unbook(ctx):\n    Path(ctx.result[\"file\"]).unlink()\n"},"variables":[]}},"ids":{},"adoptions":[]}', '[{"digest": "86d1f8cca2c192040fff8c27d7c1c72656c6eb9fda72a2cfac7e53de8b8cedef", "folder": "/projects/shop", "imports": ["jobs", "pathlib", "pathlib.Path"], "sql_files": []}]', '2027-01-02 18:05:40.835272+00', '{}');


INSERT INTO rerail_data.check_results VALUES (1, '14be3bc7964c7d79', '{"1": 21}', NULL, NULL);
INSERT INTO rerail_data.check_results VALUES (2, '14be3bc7964c7d79', '{"2": 25}', NULL, NULL);
INSERT INTO rerail_data.check_results VALUES (1, '14be3bc7964c7d79', '{"1": 41}', NULL, NULL);
INSERT INTO rerail_data.check_results VALUES (2, '14be3bc7964c7d79', '{"2": 45}', NULL, NULL);


INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (1, 2, '2', '2027-01-02 18:05:41.390977+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (2, 1, '1 daily', '2027-01-02 18:05:41.432869+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (3, 3, '3 high', '2027-01-02 18:05:41.453644+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (4, 5, '5', '2027-01-02 18:05:41.64145+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (5, 4, '4 daily', '2027-01-02 18:05:41.649247+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (6, 6, '6 high', '2027-01-02 18:05:41.667179+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (7, 8, '8', '2027-01-02 18:05:41.760581+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (8, 7, '7 daily', '2027-01-02 18:05:41.782846+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (9, 9, '9 high', '2027-01-02 18:05:41.802709+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (10, 10, '10', '2027-01-02 18:05:41.833773+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (11, 11, '11', '2027-01-02 18:05:41.874989+00');


INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (4, 'shop.large', 'table', '', 48, true, true, 9, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": false}', 4, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 18:05:41.742731+00', 'shop.large', 'shop.large', DEFAULT, NULL, NULL, NULL, 48, 9, false, '{}', 0, 0, 314);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (5, 'shop.report', 'file', '', 53, true, false, NULL, '{"key": [], "columns": [], "indexes": [], "accumulates": false}', 4, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 18:05:41.755942+00', 'shop.report', 'shop.report', DEFAULT, NULL, NULL, NULL, 53, NULL, false, '{}', 0, 0, 16);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (6, 'shop.alerts', 'table', '', 58, true, true, 16, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 4, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 18:05:41.798+00', 'shop.alerts', 'shop.alerts', DEFAULT, NULL, NULL, NULL, 58, 16, false, '{}', 0, 0, 0);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (3, 'shop.totals', 'table', '', 66, true, true, 7, '{"key": [], "columns": [{"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "numeric", "provisional": false}], "indexes": [], "accumulates": true}', 2, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 18:05:41.868676+00', 'shop.totals', 'shop.totals', DEFAULT, NULL, NULL, NULL, 66, 7, false, '{}', 0, 0, 258);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (1, 'shop.orders', 'table', '', 41, true, true, 43, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "numeric", "provisional": false}, {"name": "note", "type": "text", "provisional": false}], "indexes": [], "accumulates": true}', 4, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 18:05:41.698935+00', 'shop.orders', 'shop.orders', DEFAULT, NULL, NULL, NULL, 41, 43, false, '{}', 0, 0, 49308);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (2, 'shop.orders', 'table', 'raw.orders', 45, true, true, 47, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "numeric", "provisional": false}, {"name": "note", "type": "text", "provisional": false}], "indexes": [], "accumulates": true}', 4, NULL, '{}', '{"part": "extracted", "execution": 8, "has_cursor": false, "run_by_run": false}', 3, 604800, NULL, 0, '2027-01-02 18:05:41.726564+00', 'shop.orders', 'raw.orders', DEFAULT, NULL, NULL, NULL, 45, 47, false, '{}', 0, 0, 49308);


INSERT INTO rerail_data.expiries VALUES (11, 2, 8, '{"part": "extracted", "execution": 2, "has_cursor": false, "run_by_run": false}');
INSERT INTO rerail_data.expiries VALUES (23, 2, 32, '{"part": "extracted", "execution": 5, "has_cursor": false, "run_by_run": false}');
INSERT INTO rerail_data.expiries VALUES (35, 2, 52, '{"part": "extracted", "execution": 8, "has_cursor": false, "run_by_run": false}');


INSERT INTO rerail_data.files VALUES (1, 1, 'in/0.csv', 28, '1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc', '1798913140901149613:1798913140901149613', 2, '201c9d42', '44136fa3', 1, 28, 'in/0.csv', 1, 0, '10343993.91c491ae00000000', false, NULL, NULL);
INSERT INTO rerail_data.files VALUES (4, 2, 'in/0.csv', 28, '1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc', '1798913140901149613:1798913140901149613', 2, '201c9d42', '44136fa3', 1, 28, 'in/0.csv', 4, 0, '10343993.91c491ae00000000', false, NULL, NULL);
INSERT INTO rerail_data.files VALUES (21, 1, 'in/1.csv', 28, 'c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143', '1798913141552504893:1798913141552504893', 2, '201c9d42', '44136fa3', 2, 28, 'in/1.csv', 21, 0, '10344030.186deac100000000', false, NULL, NULL);
INSERT INTO rerail_data.files VALUES (25, 2, 'in/1.csv', 28, 'c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143', '1798913141552504893:1798913141552504893', 2, '201c9d42', '44136fa3', 2, 28, 'in/1.csv', 25, 0, '10344030.186deac100000000', false, NULL, NULL);
INSERT INTO rerail_data.files VALUES (41, 1, 'in/2.csv', 42, 'c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738', '1798913141688875983:1798913141688875983', 2, '201c9d42', '44136fa3', 3, 42, 'in/2.csv', 41, 0, '10344032.2fa61edc00000000', false, NULL, NULL);
INSERT INTO rerail_data.files VALUES (45, 2, 'in/2.csv', 42, 'c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738', '1798913141688875983:1798913141688875983', 2, '201c9d42', '44136fa3', 3, 42, 'in/2.csv', 45, 0, '10344032.2fa61edc00000000', false, NULL, NULL);


INSERT INTO rerail_data.heap_1 VALUES (1, 9223372036854775807, 1, 1, 0, 1, 'Oslo', 1);
INSERT INTO rerail_data.heap_1 VALUES (21, 9223372036854775807, 21, 2, 0, 2, 'Rome', 3);
INSERT INTO rerail_data.heap_1 VALUES (21, 9223372036854775807, 21, 2, 0, 3, 'Oslo', 4);


INSERT INTO rerail_data.heap_16 VALUES (16, 9223372036854775807, 16, 0, 0, 2);
INSERT INTO rerail_data.heap_16 VALUES (36, 9223372036854775807, 36, 0, 0, 2);
INSERT INTO rerail_data.heap_16 VALUES (36, 9223372036854775807, 36, 0, 0, 3);
INSERT INTO rerail_data.heap_16 VALUES (58, 9223372036854775807, 58, 0, 0, 1);


INSERT INTO rerail_data.heap_4 VALUES (4, 9223372036854775807, 4, 1, 0, 1, 'Oslo', 1);
INSERT INTO rerail_data.heap_4 VALUES (25, 9223372036854775807, 25, 2, 0, 2, 'Rome', 3);
INSERT INTO rerail_data.heap_4 VALUES (25, 9223372036854775807, 25, 2, 0, 3, 'Oslo', 4);


INSERT INTO rerail_data.heap_43 VALUES (21, 9223372036854775807, 21, 2, 0, 2, 'Rome', 3, NULL);
INSERT INTO rerail_data.heap_43 VALUES (21, 9223372036854775807, 21, 2, 0, 3, 'Oslo', 4, NULL);
INSERT INTO rerail_data.heap_43 VALUES (41, 9223372036854775807, 41, 3, 0, 1, 'Rome', 2.5, 'moved');
INSERT INTO rerail_data.heap_43 VALUES (41, 9223372036854775807, 41, 3, 0, 4, 'Oslo', 1, NULL);


INSERT INTO rerail_data.heap_47 VALUES (25, 9223372036854775807, 25, 2, 0, 2, 'Rome', 3, NULL);
INSERT INTO rerail_data.heap_47 VALUES (25, 9223372036854775807, 25, 2, 0, 3, 'Oslo', 4, NULL);
INSERT INTO rerail_data.heap_47 VALUES (45, 9223372036854775807, 45, 3, 0, 1, 'Rome', 2.5, 'moved');
INSERT INTO rerail_data.heap_47 VALUES (45, 9223372036854775807, 45, 3, 0, 4, 'Oslo', 1, NULL);


INSERT INTO rerail_data.heap_7 VALUES (66, 9223372036854775807, 49, 0, 0, 'Oslo', 5);
INSERT INTO rerail_data.heap_7 VALUES (66, 9223372036854775807, 49, 0, 0, 'Rome', 5.5);


INSERT INTO rerail_data.heap_9 VALUES (48, 9223372036854775807, 48, 0, 1, 1);
INSERT INTO rerail_data.heap_9 VALUES (48, 9223372036854775807, 48, 0, 2, 2);
INSERT INTO rerail_data.heap_9 VALUES (48, 9223372036854775807, 48, 0, 3, 3);
INSERT INTO rerail_data.heap_9 VALUES (48, 9223372036854775807, 48, 0, 4, 4);


INSERT INTO rerail_data.heaps VALUES (7, 3, true, NULL, NULL, NULL, '780', NULL);
INSERT INTO rerail_data.heaps VALUES (9, 4, true, NULL, NULL, NULL, '780', NULL);
INSERT INTO rerail_data.heaps VALUES (16, 6, true, NULL, NULL, NULL, '813', NULL);
INSERT INTO rerail_data.heaps VALUES (47, 2, true, NULL, NULL, NULL, '911', NULL);
INSERT INTO rerail_data.heaps VALUES (43, 1, true, NULL, NULL, NULL, '910', NULL);
INSERT INTO rerail_data.heaps VALUES (1, 1, false, 41, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 3, '766', '953');
INSERT INTO rerail_data.heaps VALUES (4, 2, false, 45, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 3, '768', '939');


INSERT INTO rerail_data.loads VALUES (1, 1, 1, 'shop.orders', 'merge', true, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 1, 2, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (4, 2, 11, 'shop.orders', 'merge', true, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 4, 2, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (7, 3, 3, 'shop.totals', 'replace', true, true, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 7, 2, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (9, 4, 2, 'shop.large', 'overwrite', true, true, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "751c0def6af643090b64ffab", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 9, 2, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (13, 5, 4, 'shop.report', 'export', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, '{"path": "out/ids.csv", "sha256": "1d1c91d15ace6e21ea5f551e16e717f326992bdf800f6696628859be29b906bf", "staged_as": "6257d16bd08c-4.1.951f4c3a.new", "project_id": "shop", "earlier_sha256": null}', NULL, '{"logic": "c473bbcfb1858a476b8ab43a", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, NULL, 2, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (16, 6, 12, 'shop.high', 'append', true, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "83e1886c43dee784c29c47dd", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": [], "load": "new", "column": null}}, "origin": null, "strategy": "append", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 16, 1, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (21, 1, 13, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, NULL, 1, 77, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 1, 3, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (26, 4, 14, 'shop.large', 'overwrite', true, true, '{"deleted": 2, "updated": 0, "inserted": 3}', true, NULL, 9, 125, NULL, NULL, '{"logic": "751c0def6af643090b64ffab", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', 9, NULL, 9, 3, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (28, 5, 16, 'shop.report', 'export', false, false, '{"deleted": 2, "updated": 0, "inserted": 3}', true, NULL, NULL, 7, '{"path": "out/ids.csv", "sha256": "08960951a574fb605cd0cbfdda1ed52d0ee249db697e725d85c5f724140e6dba", "staged_as": "6257d16bd08c-16.1.a0b1822f.new", "project_id": "shop", "earlier_sha256": "1d1c91d15ace6e21ea5f551e16e717f326992bdf800f6696628859be29b906bf"}', NULL, '{"logic": "c473bbcfb1858a476b8ab43a", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, NULL, 3, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (25, 2, 23, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, NULL, 4, 77, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 4, 3, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (29, 3, 15, 'shop.totals', 'replace', false, false, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 7, 129, NULL, NULL, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 7, 2, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (36, 6, 24, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "83e1886c43dee784c29c47dd", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": [], "load": "new", "column": null}}, "origin": null, "strategy": "append", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 16, 3, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (41, 1, 25, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 43, 49231, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 43, 4, true, 1, 77);
INSERT INTO rerail_data.loads VALUES (48, 4, 26, 'shop.large', 'overwrite', true, true, '{"deleted": 3, "updated": 0, "inserted": 4}', true, NULL, 9, 189, NULL, NULL, '{"logic": "751c0def6af643090b64ffab", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', 26, NULL, 9, 4, true, NULL, 125);
INSERT INTO rerail_data.loads VALUES (53, 5, 28, 'shop.report', 'export', false, false, '{"deleted": 3, "updated": 0, "inserted": 4}', true, NULL, NULL, 9, '{"path": "out/ids.csv", "sha256": "aa8a2a505df301970200bfd0608e1b6dca5bcacf29b83541a345afca37335174", "staged_as": "6257d16bd08c-28.1.6936fc1e.new", "project_id": "shop", "earlier_sha256": "08960951a574fb605cd0cbfdda1ed52d0ee249db697e725d85c5f724140e6dba"}', NULL, '{"logic": "c473bbcfb1858a476b8ab43a", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, NULL, 4, true, NULL, 7);
INSERT INTO rerail_data.loads VALUES (58, 6, 36, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "83e1886c43dee784c29c47dd", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": [], "load": "new", "column": null}}, "origin": null, "strategy": "append", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 16, 4, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (63, 3, 37, 'shop.totals', 'overwrite', true, true, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 7, 131, NULL, 66, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', 49, NULL, 7, 2, true, NULL, 258);
INSERT INTO rerail_data.loads VALUES (45, 2, 35, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 47, 49231, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 47, 4, true, 4, 77);
INSERT INTO rerail_data.loads VALUES (66, 3, 38, NULL, 'undo', false, false, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 7, 262, NULL, 66, NULL, '{}', NULL, 63, 7, 2, true, NULL, -4);
INSERT INTO rerail_data.loads VALUES (49, 3, 27, 'shop.totals', 'overwrite', true, true, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 7, 129, NULL, NULL, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 7, 2, true, NULL, 129);


INSERT INTO rerail_data.migrations VALUES (1, '2027-01-02 18:05:40.704286+00');
INSERT INTO rerail_data.migrations VALUES (2, '2027-01-02 18:05:40.704286+00');


INSERT INTO rerail_data.owner VALUES ('15d8ce16-b331-4b0b-96b9-48ffe778571d', true);


INSERT INTO rerail_data.prepared_by VALUES (2);
INSERT INTO rerail_data.prepared_by VALUES (5);
INSERT INTO rerail_data.prepared_by VALUES (8);


INSERT INTO rerail_data.publications VALUES (2, 1, 4);
INSERT INTO rerail_data.publications VALUES (1, 2, 1);
INSERT INTO rerail_data.publications VALUES (3, 2, 7);
INSERT INTO rerail_data.publications VALUES (4, 2, 9);
INSERT INTO rerail_data.publications VALUES (5, 2, 13);
INSERT INTO rerail_data.publications VALUES (6, 3, 16);
INSERT INTO rerail_data.publications VALUES (2, 4, 25);
INSERT INTO rerail_data.publications VALUES (1, 5, 21);
INSERT INTO rerail_data.publications VALUES (3, 5, 29);
INSERT INTO rerail_data.publications VALUES (4, 5, 26);
INSERT INTO rerail_data.publications VALUES (5, 5, 28);
INSERT INTO rerail_data.publications VALUES (6, 6, 36);
INSERT INTO rerail_data.publications VALUES (2, 7, 45);
INSERT INTO rerail_data.publications VALUES (1, 8, 41);
INSERT INTO rerail_data.publications VALUES (3, 8, 49);
INSERT INTO rerail_data.publications VALUES (4, 8, 48);
INSERT INTO rerail_data.publications VALUES (5, 8, 53);
INSERT INTO rerail_data.publications VALUES (6, 9, 58);
INSERT INTO rerail_data.publications VALUES (3, 10, 63);
INSERT INTO rerail_data.publications VALUES (3, 11, 66);


INSERT INTO rerail_data.reads VALUES (3, 1, 1, false);
INSERT INTO rerail_data.reads VALUES (2, 1, 1, false);
INSERT INTO rerail_data.reads VALUES (4, 4, 9, false);
INSERT INTO rerail_data.reads VALUES (12, 1, 1, false);
INSERT INTO rerail_data.reads VALUES (14, 1, 21, false);
INSERT INTO rerail_data.reads VALUES (16, 4, 26, false);
INSERT INTO rerail_data.reads VALUES (15, 1, 21, false);
INSERT INTO rerail_data.reads VALUES (24, 1, 21, false);
INSERT INTO rerail_data.reads VALUES (26, 1, 41, false);
INSERT INTO rerail_data.reads VALUES (27, 1, 41, false);
INSERT INTO rerail_data.reads VALUES (28, 4, 48, false);
INSERT INTO rerail_data.reads VALUES (36, 1, 41, false);
INSERT INTO rerail_data.reads VALUES (37, 1, 41, false);


INSERT INTO rerail_data.recreated_views VALUES ('raw.orders', NULL, NULL, NULL);
INSERT INTO rerail_data.recreated_views VALUES ('shop.orders', NULL, NULL, NULL);
INSERT INTO rerail_data.recreated_views VALUES ('public.mine', 17357, ' SELECT id
   FROM shop.orders;', ' SELECT id
   FROM shop.orders;');


INSERT INTO rerail_data.removed_1 VALUES (1, 21, 1, 1, 0, 2, 'Rome', 2);


INSERT INTO rerail_data.removed_4 VALUES (4, 25, 4, 1, 0, 2, 'Rome', 2);


INSERT INTO rerail_data.removed_43 VALUES (1, 41, 1, 1, 0, 1, 'Oslo', 1, NULL);


INSERT INTO rerail_data.removed_47 VALUES (4, 45, 4, 1, 0, 1, 'Oslo', 1, NULL);


INSERT INTO rerail_data.removed_7 VALUES (7, 29, 7, 0, 0, 'Oslo', 1);
INSERT INTO rerail_data.removed_7 VALUES (7, 29, 7, 0, 0, 'Rome', 2);
INSERT INTO rerail_data.removed_7 VALUES (29, 49, 29, 0, 0, 'Oslo', 5);
INSERT INTO rerail_data.removed_7 VALUES (29, 49, 29, 0, 0, 'Rome', 3);
INSERT INTO rerail_data.removed_7 VALUES (49, 63, 49, 0, 0, 'Oslo', 5);
INSERT INTO rerail_data.removed_7 VALUES (49, 63, 49, 0, 0, 'Rome', 5.5);
INSERT INTO rerail_data.removed_7 VALUES (63, 66, 63, 0, 0, 'Oslo', 5);
INSERT INTO rerail_data.removed_7 VALUES (63, 66, 63, 0, 0, 'Rome', 5.5);


INSERT INTO rerail_data.removed_9 VALUES (9, 26, 9, 0, 1, 1);
INSERT INTO rerail_data.removed_9 VALUES (9, 26, 9, 0, 2, 2);
INSERT INTO rerail_data.removed_9 VALUES (26, 48, 26, 0, 1, 1);
INSERT INTO rerail_data.removed_9 VALUES (26, 48, 26, 0, 2, 2);
INSERT INTO rerail_data.removed_9 VALUES (26, 48, 26, 0, 3, 3);


INSERT INTO rerail_data.runs VALUES (10, 1, 2, 1, NULL, 'destination', 3, '2027-01-02 18:05:41.329437+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, '', NULL, false, false);
INSERT INTO rerail_data.runs VALUES (11, 1, 2, 1, 'shop.orders', NULL, 6, '2027-01-02 18:05:41.390912+00', true, '{"source": {"header": {"usual": ["id", "city", "n"]}}}', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "inode": "10343993.91c491ae00000000", "length": 28, "number": 1, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798913140901149613:1798913140901149613", "first_name": "in/0.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'raw.orders', '2', false, true);
INSERT INTO rerail_data.runs VALUES (5, 1, 1, 1, NULL, NULL, 15, '2027-01-02 18:05:41.43279+00', false, '{}', '{}', NULL, '', NULL, false, false);
INSERT INTO rerail_data.runs VALUES (1, 1, 1, 1, 'shop.orders', NULL, 5, '2027-01-02 18:05:41.432612+00', true, '{"source": {"header": {"usual": ["id", "city", "n"]}}}', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "inode": "10343993.91c491ae00000000", "length": 28, "number": 1, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798913140901149613:1798913140901149613", "first_name": "in/0.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '1 daily', false, false);
INSERT INTO rerail_data.runs VALUES (3, 1, 1, 1, 'shop.totals', NULL, 11, '2027-01-02 18:05:41.432612+00', true, '{"columns of shop.totals": "1798333994b752ce"}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '1 daily', false, false);
INSERT INTO rerail_data.runs VALUES (2, 1, 1, 1, 'shop.large', NULL, 12, '2027-01-02 18:05:41.432612+00', true, '{"columns of shop.large": "cd6f802bf1a9dcb3"}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '1 daily', false, false);
INSERT INTO rerail_data.runs VALUES (4, 1, 1, 1, 'shop.report', NULL, 14, '2027-01-02 18:05:41.432612+00', true, '{}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "export", "location": null}], "warnings": [], "published": null}', NULL, '', '1 daily', false, false);
INSERT INTO rerail_data.runs VALUES (12, 1, 3, 1, 'shop.high', NULL, 17, '2027-01-02 18:05:41.453617+00', true, '{"columns of shop.alerts": "79e87d87de392175"}', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '3 high', false, true);
INSERT INTO rerail_data.runs VALUES (9, 1, 1, 1, NULL, 'book', 20, '2027-01-02 18:05:41.528578+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": {"file": "out/0.txt"}, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, '', NULL, false, false);
INSERT INTO rerail_data.runs VALUES (22, 1, 5, 4, NULL, 'destination', 24, '2027-01-02 18:05:41.585965+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, '', NULL, false, false);
INSERT INTO rerail_data.runs VALUES (13, 1, 4, 4, 'shop.orders', NULL, 23, '2027-01-02 18:05:41.64899+00', true, '{"source": {"header": {"usual": ["id", "city", "n"]}}}', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "inode": "10344030.186deac100000000", "length": 28, "number": 2, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798913141552504893:1798913141552504893", "first_name": "in/1.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '4 daily', false, false);
INSERT INTO rerail_data.runs VALUES (27, 1, 7, 7, 'shop.totals', NULL, 54, '2027-01-02 18:05:41.782362+00', true, '{"columns of shop.totals": "300e2e8b7d074162"}', '{"files": [], "notes": ["Rebuilt, since the columns of shop.orders have changed."], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '7 daily', false, false);
INSERT INTO rerail_data.runs VALUES (23, 1, 5, 4, 'shop.orders', NULL, 31, '2027-01-02 18:05:41.641395+00', true, '{"source": {"header": {"usual": ["id", "city", "n"]}}}', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "inode": "10344030.186deac100000000", "length": 28, "number": 2, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798913141552504893:1798913141552504893", "first_name": "in/1.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'raw.orders', '5', false, true);
INSERT INTO rerail_data.runs VALUES (17, 1, 4, 4, NULL, NULL, 35, '2027-01-02 18:05:41.649196+00', false, '{}', '{}', NULL, '', NULL, false, false);
INSERT INTO rerail_data.runs VALUES (14, 1, 4, 4, 'shop.large', NULL, 27, '2027-01-02 18:05:41.64899+00', true, '{"columns of shop.large": "cd6f802bf1a9dcb3"}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 3}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '4 daily', false, false);
INSERT INTO rerail_data.runs VALUES (16, 1, 4, 4, 'shop.report', NULL, 30, '2027-01-02 18:05:41.64899+00', true, '{}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 3}, "track": null, "write": "export", "location": null}], "warnings": [], "published": null}', NULL, '', '4 daily', false, false);
INSERT INTO rerail_data.runs VALUES (15, 1, 4, 4, 'shop.totals', NULL, 33, '2027-01-02 18:05:41.64899+00', true, '{"columns of shop.totals": "1798333994b752ce"}', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '4 daily', false, false);
INSERT INTO rerail_data.runs VALUES (24, 1, 6, 4, 'shop.high', NULL, 37, '2027-01-02 18:05:41.667146+00', true, '{"columns of shop.alerts": "79e87d87de392175"}', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '6 high', false, true);
INSERT INTO rerail_data.runs VALUES (21, 1, 4, 4, NULL, 'book', 40, '2027-01-02 18:05:41.680097+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": {"file": "out/1.txt"}, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, '', NULL, false, false);
INSERT INTO rerail_data.runs VALUES (34, 1, 8, 7, NULL, 'destination', 44, '2027-01-02 18:05:41.721852+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, '', NULL, false, false);
INSERT INTO rerail_data.runs VALUES (35, 1, 8, 7, 'shop.orders', NULL, 50, '2027-01-02 18:05:41.760545+00', true, '{"source": {"header": {"usual": ["id", "city", "n", "note"]}, "notations": {"n": "."}}}', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "inode": "10344032.2fa61edc00000000", "length": 42, "number": 3, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798913141688875983:1798913141688875983", "first_name": "in/2.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'raw.orders', '8', false, true);
INSERT INTO rerail_data.runs VALUES (25, 1, 7, 7, 'shop.orders', NULL, 46, '2027-01-02 18:05:41.782362+00', true, '{"source": {"header": {"usual": ["id", "city", "n", "note"]}, "notations": {"n": "."}}}', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "inode": "10344032.2fa61edc00000000", "length": 42, "number": 3, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798913141688875983:1798913141688875983", "first_name": "in/2.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '7 daily', false, false);
INSERT INTO rerail_data.runs VALUES (38, 1, 11, 11, NULL, NULL, 67, '2027-01-02 18:05:41.874046+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "undo", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '11', false, true);
INSERT INTO rerail_data.runs VALUES (29, 1, 7, 7, NULL, NULL, 57, '2027-01-02 18:05:41.782795+00', false, '{}', '{}', NULL, '', NULL, false, false);
INSERT INTO rerail_data.runs VALUES (26, 1, 7, 7, 'shop.large', NULL, 51, '2027-01-02 18:05:41.782362+00', true, '{"columns of shop.large": "4d8e76eacf17e30c"}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 3, "updated": 0, "inserted": 4}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '7 daily', false, false);
INSERT INTO rerail_data.runs VALUES (28, 1, 7, 7, 'shop.report', NULL, 56, '2027-01-02 18:05:41.782362+00', true, '{}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 4}, "track": null, "write": "export", "location": null}], "warnings": [], "published": null}', NULL, '', '7 daily', false, false);
INSERT INTO rerail_data.runs VALUES (36, 1, 9, 7, 'shop.high', NULL, 59, '2027-01-02 18:05:41.802683+00', true, '{"columns of shop.alerts": "0b5571ee80f521aa"}', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '9 high', false, true);
INSERT INTO rerail_data.runs VALUES (33, 1, 7, 7, NULL, 'book', 62, '2027-01-02 18:05:41.812088+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": {"file": "out/2.txt"}, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, '', NULL, false, false);
INSERT INTO rerail_data.runs VALUES (37, 1, 10, 10, 'shop.totals', NULL, 64, '2027-01-02 18:05:41.83375+00', true, '{"columns of shop.totals": "300e2e8b7d074162"}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', 38, '', '10', false, true);


INSERT INTO rerail_data.schemas VALUES ('raw');


SELECT pg_catalog.setval('rerail.executions_id_seq', 11, true);


SELECT pg_catalog.setval('rerail.logs_id_seq', 3, true);


SELECT pg_catalog.setval('rerail.notices_id_seq', 1, false);


SELECT pg_catalog.setval('rerail.steps_id_seq', 38, true);


SELECT pg_catalog.setval('rerail.strategies_id_seq', 3, true);


SELECT pg_catalog.setval('rerail.tickets', 5, true);


SELECT pg_catalog.setval('rerail.versions_id_seq', 1, true);


SELECT pg_catalog.setval('rerail_data.commits_id_seq', 11, true);


SELECT pg_catalog.setval('rerail_data.datasets_id_seq', 20, true);


SELECT pg_catalog.setval('rerail_data.serials', 68, true);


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


ALTER TABLE ONLY rerail.turns
    ADD CONSTRAINT turns_pkey PRIMARY KEY (execution_id, mode, resource);


ALTER TABLE ONLY rerail.versions
    ADD CONSTRAINT versions_pkey PRIMARY KEY (id);


ALTER TABLE ONLY rerail_data.check_results
    ADD CONSTRAINT check_results_pkey PRIMARY KEY (dataset_id, digest, positions);


ALTER TABLE ONLY rerail_data.commits
    ADD CONSTRAINT commits_pkey PRIMARY KEY (id);


ALTER TABLE ONLY rerail_data.datasets
    ADD CONSTRAINT datasets_name_kind_scope_key UNIQUE (definition_id, kind, scope);


ALTER TABLE ONLY rerail_data.datasets
    ADD CONSTRAINT datasets_pkey PRIMARY KEY (id);


ALTER TABLE ONLY rerail_data.expired_rows
    ADD CONSTRAINT expired_rows_pkey PRIMARY KEY (dataset_id, digest);


ALTER TABLE ONLY rerail_data.expiries
    ADD CONSTRAINT expiries_pkey PRIMARY KEY (step_id, dataset_id);


ALTER TABLE ONLY rerail_data.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (dataset_id, load_id, number);


ALTER TABLE ONLY rerail_data.prepared_by
    ADD CONSTRAINT guests_pkey PRIMARY KEY (execution_id);


ALTER TABLE ONLY rerail_data.heaps
    ADD CONSTRAINT heaps_pkey PRIMARY KEY (id);


ALTER TABLE ONLY rerail_data.loads
    ADD CONSTRAINT loads_pkey PRIMARY KEY (id);


ALTER TABLE ONLY rerail_data.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (number);


ALTER TABLE ONLY rerail_data.owner
    ADD CONSTRAINT owner_is_only_one_key UNIQUE (is_only_one);


ALTER TABLE ONLY rerail_data.pins
    ADD CONSTRAINT pins_pkey PRIMARY KEY (changeset, dataset_id);


ALTER TABLE ONLY rerail_data.publications
    ADD CONSTRAINT publications_pkey PRIMARY KEY (dataset_id, commit_id);


ALTER TABLE ONLY rerail_data.reads
    ADD CONSTRAINT reads_pkey PRIMARY KEY (step_id, dataset_id, is_copied);


ALTER TABLE ONLY rerail_data.recreated_views
    ADD CONSTRAINT recreated_views_pkey PRIMARY KEY (name);


ALTER TABLE ONLY rerail_data.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (step_id);


ALTER TABLE ONLY rerail_data.schemas
    ADD CONSTRAINT schemas_pkey PRIMARY KEY (name);


ALTER TABLE ONLY rerail_data.window_bounds
    ADD CONSTRAINT window_bounds_pkey PRIMARY KEY (dataset_id, stage_id, basis, place);


CREATE UNIQUE INDEX databases_by_owner ON rerail.databases USING btree (owner) WHERE (dropped_at IS NULL);


CREATE INDEX due_windows_by_writer ON rerail.due_windows USING btree (stage_id, resource);


CREATE INDEX executions_active ON rerail.executions USING btree (id) WHERE (finished_at IS NULL);


CREATE INDEX executions_by_origin ON rerail.executions USING btree (origin) WHERE (origin IS NOT NULL);


CREATE INDEX executions_by_parent ON rerail.executions USING btree (parent_id) WHERE (parent_id IS NOT NULL);


CREATE INDEX executions_by_root ON rerail.executions USING btree (root_id, path);


CREATE INDEX executions_by_target ON rerail.executions USING btree (target_id, id);


CREATE INDEX executions_by_track ON rerail.executions USING btree (((placement ->> 'track_id'::text)), id) WHERE (placement IS NOT NULL);


CREATE INDEX executions_held ON rerail.executions USING btree (id) WHERE is_held;


CREATE INDEX executions_to_plan ON rerail.executions USING btree (id) WHERE ((status = 'queued'::text) AND (waits_for IS NULL));


CREATE INDEX executions_to_tell ON rerail.executions USING btree (id) WHERE is_to_be_told;


CREATE INDEX executions_waiting ON rerail.executions USING btree (waits_for) WHERE (waits_for IS NOT NULL);


CREATE INDEX expiries_pending ON rerail.expiries USING btree (strategy_id, part) WHERE (done_at IS NULL);


CREATE INDEX logs_by_step ON rerail.logs USING btree (step_id, id);


CREATE INDEX notices_unsent ON rerail.notices USING btree (id) WHERE (not_before IS NOT NULL);


CREATE INDEX steps_by_hook_key ON rerail.steps USING btree (hook_key) WHERE ((work ->> 'kind'::text) = 'python'::text);


CREATE INDEX steps_by_stage ON rerail.steps USING btree (stage_id, execution_id);


CREATE INDEX steps_by_track ON rerail.steps USING btree (((work ->> 'track'::text)), finished_at) WHERE ((work ->> 'track'::text) IS NOT NULL);


CREATE INDEX steps_failed ON rerail.steps USING btree (root_id) WHERE (status = 'failed'::text);


CREATE INDEX steps_in_doubt ON rerail.steps USING btree (id) WHERE in_doubt;


CREATE INDEX steps_in_flight ON rerail.steps USING btree (root_id, queue) WHERE ((status = ANY (ARRAY['ready'::text, 'running'::text])) AND (sent_at IS NOT NULL));


CREATE INDEX steps_in_pools ON rerail.steps USING btree (id) WHERE ((pools IS NOT NULL) AND (in_doubt OR ((status = 'ready'::text) AND (sent_at IS NOT NULL))));


CREATE INDEX steps_unsent ON rerail.steps USING btree (root_id, queue, id) WHERE ((status = 'ready'::text) AND (sent_at IS NULL));


CREATE INDEX steps_unsettled ON rerail.steps USING btree (execution_id, status) WHERE (NOT passed_on);


CREATE INDEX steps_waiting ON rerail.steps USING btree (execution_id) WHERE (waiting IS NOT NULL);


CREATE INDEX steps_with_samples ON rerail.steps USING btree (id) WHERE (samples IS NOT NULL);


CREATE INDEX steps_with_triggers ON rerail.steps USING btree (execution_id) WHERE (triggers IS NOT NULL);


CREATE UNIQUE INDEX strategies_by_name ON rerail.strategies USING btree (name) WHERE (deleted_at IS NULL);


CREATE INDEX ticks_unnoted ON rerail.ticks USING btree (name) WHERE is_unnoted;


CREATE INDEX ticks_waiting ON rerail.ticks USING btree (name, at) WHERE (outcome = 'waiting'::text);


CREATE INDEX turns_granted ON rerail.turns USING btree (resource, mode) WHERE is_granted;


CREATE INDEX turns_in_line ON rerail.turns USING btree (resource, mode, ticket);


CREATE INDEX commits_by_changeset ON rerail_data.commits USING btree (changeset, id);


CREATE INDEX datasets_by_changeset ON rerail_data.datasets USING btree (changeset) WHERE (changeset IS NOT NULL);


CREATE INDEX expiries_by_dataset ON rerail_data.expiries USING btree (dataset_id, serial);


CREATE INDEX files_by_number ON rerail_data.files USING btree (dataset_id, number);


CREATE INDEX files_present ON rerail_data.files USING btree (dataset_id, path) WHERE ((replaced_by IS NULL) AND (superseded_by IS NULL));


CREATE INDEX files_replaced ON rerail_data.files USING btree (replaced_by) WHERE (replaced_by IS NOT NULL);


CREATE INDEX files_superseded ON rerail_data.files USING btree (superseded_by) WHERE (superseded_by IS NOT NULL);


CREATE INDEX files_unnumbered ON rerail_data.files USING btree (dataset_id) WHERE (length IS NULL);


CREATE INDEX heap_16_846b67a0891c ON rerail_data.heap_16 USING btree (_rerail_load) WHERE (_rerail_load > 16);


CREATE INDEX heap_1_846b67a0891c ON rerail_data.heap_1 USING btree (_rerail_load) WHERE (_rerail_load > 1);


CREATE UNIQUE INDEX heap_1_e13251a71c0e ON rerail_data.heap_1 USING btree (id);


CREATE INDEX heap_43_846b67a0891c ON rerail_data.heap_43 USING btree (_rerail_load) WHERE (_rerail_load > 0);


CREATE UNIQUE INDEX heap_43_e13251a71c0e ON rerail_data.heap_43 USING btree (id);


CREATE INDEX heap_47_846b67a0891c ON rerail_data.heap_47 USING btree (_rerail_load) WHERE (_rerail_load > 0);


CREATE UNIQUE INDEX heap_47_e13251a71c0e ON rerail_data.heap_47 USING btree (id);


CREATE INDEX heap_4_846b67a0891c ON rerail_data.heap_4 USING btree (_rerail_load) WHERE (_rerail_load > 4);


CREATE UNIQUE INDEX heap_4_e13251a71c0e ON rerail_data.heap_4 USING btree (id);


CREATE INDEX heap_7_846b67a0891c ON rerail_data.heap_7 USING btree (_rerail_load) WHERE (_rerail_load > 7);


CREATE INDEX heaps_by_dataset ON rerail_data.heaps USING btree (dataset_id);


CREATE INDEX heaps_retired ON rerail_data.heaps USING btree (dataset_id) WHERE (retired_by IS NOT NULL);


CREATE INDEX loads_by_dataset ON rerail_data.loads USING btree (dataset_id, id);


CREATE INDEX loads_by_path ON rerail_data.loads USING btree (((file ->> 'path'::text)), id) WHERE (file IS NOT NULL);


CREATE INDEX loads_by_step ON rerail_data.loads USING btree (step_id);


CREATE INDEX loads_by_undo ON rerail_data.loads USING btree (undo_serial) WHERE (undo_serial IS NOT NULL);


CREATE INDEX loads_by_writer ON rerail_data.loads USING btree (dataset_id, stage_id, id) WHERE (undo_serial IS NULL);


CREATE INDEX loads_changing ON rerail_data.loads USING btree (dataset_id, id) WHERE changed;


CREATE INDEX loads_clearing ON rerail_data.loads USING btree (dataset_id, id) WHERE ((undo_serial IS NULL) AND (is_whole OR (swept <> '{}'::text[])));


CREATE INDEX loads_reshaping ON rerail_data.loads USING btree (dataset_id, id) WHERE (layout_before IS NOT NULL);


CREATE INDEX loads_undoable ON rerail_data.loads USING btree (dataset_id, id) WHERE (changed AND (undo_serial IS NULL));


CREATE INDEX loads_undoing ON rerail_data.loads USING btree (dataset_id, id) WHERE (undoes IS NOT NULL);


CREATE INDEX loads_undone ON rerail_data.loads USING btree (dataset_id, undo_serial) WHERE (undo_serial IS NOT NULL);


CREATE INDEX pins_by_dataset ON rerail_data.pins USING btree (dataset_id, "position");


CREATE INDEX reads_by_dataset ON rerail_data.reads USING btree (dataset_id, "position");


CREATE INDEX repeats_by_file ON rerail_data.repeats USING btree (dataset_id, number);


CREATE INDEX runs_by_execution ON rerail_data.runs USING btree (execution_id);


CREATE INDEX runs_held ON rerail_data.runs USING btree (changeset) WHERE is_held;


CREATE INDEX runs_standing ON rerail_data.runs USING btree (stage_id, scope, changed, serial) WHERE (undone_by IS NULL);


CREATE INDEX tombstones_by_load ON rerail_data.tombstones USING btree (dataset_id, load_id);


CREATE INDEX tombstones_removed ON rerail_data.tombstones USING btree (dataset_id, removed_by) WHERE (removed_by IS NOT NULL);


CREATE INDEX tombstones_standing ON rerail_data.tombstones USING btree (dataset_id, digest) WHERE (removed_by IS NULL);


ALTER TABLE ONLY rerail.executions
    ADD CONSTRAINT executions_version_id_fkey FOREIGN KEY (version_id) REFERENCES rerail.versions(id);


ALTER TABLE ONLY rerail.expiries
    ADD CONSTRAINT expiries_execution_id_fkey FOREIGN KEY (execution_id) REFERENCES rerail.executions(id);


ALTER TABLE ONLY rerail.expiries
    ADD CONSTRAINT expiries_strategy_id_fkey FOREIGN KEY (strategy_id) REFERENCES rerail.strategies(id);


ALTER TABLE ONLY rerail.notices
    ADD CONSTRAINT notices_execution_id_fkey FOREIGN KEY (execution_id) REFERENCES rerail.executions(id);


ALTER TABLE ONLY rerail.steps
    ADD CONSTRAINT steps_execution_id_fkey FOREIGN KEY (execution_id) REFERENCES rerail.executions(id);


ALTER TABLE ONLY rerail.ticks
    ADD CONSTRAINT ticks_execution_id_fkey FOREIGN KEY (execution_id) REFERENCES rerail.executions(id);


