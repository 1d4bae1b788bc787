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


CREATE FUNCTION rerail.count_ended() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
    insert into rerail.totals as total
    -- A request that could not be read may name anything.
    select subject, case when new.version_id is null then '' else left(coalesce(new.target_id, ''), 200) end,
           new.action, status, coalesce(width_bucket(seconds - 0.000001, rerail.duration_bounds()), -1),
           count(*), coalesce(sum(seconds), 0), coalesce(sum(warnings), 0)
    from (
        select 'execution', new.status, greatest(new.started_at, new.resumed_at), new.finished_at, 0
        union all
        select 'step', case status when 'rolled_back' then 'succeeded' else status end, started_at,
               finished_at, jsonb_array_length(result -> 'warnings')
        from rerail.steps
        where execution_id = new.id and finished_at > coalesce(new.resumed_at, '-infinity')
    ) ended (subject, status, started_at, finished_at, warnings),
    abs(extract(epoch from finished_at - started_at)) seconds  -- the clock may have been set back
    group by 1, 4, 5 order by 1, 4, 5
    on conflict on constraint totals_pkey do update
    set ended = total.ended + excluded.ended, seconds = total.seconds + excluded.seconds,
        warnings = total.warnings + excluded.warnings;
    return null;
end $$;


CREATE FUNCTION rerail.duration_bounds() RETURNS numeric[]
    LANGUAGE sql IMMUTABLE
    RETURN '{0.01,0.03,0.1,0.3,1,3,10,30,60,120,300,600,1800,3600,14400}'::numeric[];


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
    away_since timestamp with time zone,
    token uuid DEFAULT gen_random_uuid(),
    CONSTRAINT ended_has_finished CHECK (((status = ANY (ARRAY['pending'::text, 'ready'::text, 'running'::text])) = (finished_at IS NULL))),
    CONSTRAINT ended_is_certain CHECK (((finished_at IS NULL) OR (NOT in_doubt))),
    CONSTRAINT known_status CHECK ((status = ANY (ARRAY['pending'::text, 'ready'::text, 'running'::text, 'succeeded'::text, 'failed'::text, 'skipped'::text, 'cancelled'::text, 'rolled_back'::text]))),
    CONSTRAINT running_has_lease CHECK (((status = 'running'::text) = (lease_until IS NOT NULL))),
    CONSTRAINT steps_effect_check CHECK ((effect = ANY (ARRAY['standing'::text, 'undone'::text])))
);


CREATE FUNCTION rerail.retry_time(step rerail.steps) RETURNS timestamp with time zone
    LANGUAGE sql
    AS $$
    select clock_timestamp() + make_interval(
        secs => coalesce((step.settings ->> 'retry_delay')::float8, 1) * 2 ^ least(step.failures, 6)
    )
$$;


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

ALTER TABLE ONLY rerail_data.heap_43 REPLICA IDENTITY FULL;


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

ALTER TABLE ONLY rerail_data.heap_47 REPLICA IDENTITY FULL;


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

ALTER TABLE ONLY rerail.due_windows REPLICA IDENTITY FULL;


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
    resumed_at timestamp with time zone,
    waiting text,
    away_since timestamp with time zone,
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
    target_id text CONSTRAINT incidents_target_not_null NOT NULL,
    kind text NOT NULL,
    url text NOT NULL,
    state text DEFAULT 'unknown'::text NOT NULL,
    causes text[] DEFAULT '{}'::text[] NOT NULL,
    CONSTRAINT known_state CHECK ((state = ANY (ARRAY['open'::text, 'closed'::text, 'unknown'::text])))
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
    error text,
    target_id text NOT NULL,
    kind text NOT NULL,
    severity text NOT NULL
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


CREATE TABLE rerail.totals (
    subject text NOT NULL,
    target_id text NOT NULL,
    action text NOT NULL,
    status text NOT NULL,
    bucket integer NOT NULL,
    ended bigint NOT NULL,
    seconds numeric NOT NULL,
    warnings bigint NOT NULL,
    CONSTRAINT totals_subject_check CHECK ((subject = ANY (ARRAY['execution'::text, 'step'::text])))
)
WITH (fillfactor='70');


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

ALTER TABLE ONLY rerail_data.heap_1 REPLICA IDENTITY FULL;


CREATE TABLE rerail_data.heap_16 (
    _rerail_since bigint,
    _rerail_removed_by bigint,
    _rerail_load bigint,
    _rerail_file integer,
    _rerail_rank integer,
    id bigint
);

ALTER TABLE ONLY rerail_data.heap_16 REPLICA IDENTITY FULL;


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

ALTER TABLE ONLY rerail_data.heap_4 REPLICA IDENTITY FULL;


CREATE TABLE rerail_data.heap_6 (
    _rerail_since bigint,
    _rerail_removed_by bigint,
    _rerail_load bigint,
    _rerail_file integer,
    _rerail_rank integer,
    id bigint
);

ALTER TABLE ONLY rerail_data.heap_6 REPLICA IDENTITY FULL;


CREATE TABLE rerail_data.heap_8 (
    _rerail_since bigint,
    _rerail_removed_by bigint,
    _rerail_load bigint,
    _rerail_file integer,
    _rerail_rank integer,
    city text,
    n numeric
);

ALTER TABLE ONLY rerail_data.heap_8 REPLICA IDENTITY FULL;


CREATE TABLE rerail_data.heaps (
    id bigint NOT NULL,
    dataset_id bigint,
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

ALTER TABLE ONLY rerail_data.owner REPLICA IDENTITY FULL;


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

ALTER TABLE ONLY rerail_data.removed_1 REPLICA IDENTITY FULL;


CREATE TABLE rerail_data.removed_16 (
)
INHERITS (rerail_data.heap_16);

ALTER TABLE ONLY rerail_data.removed_16 REPLICA IDENTITY FULL;


CREATE TABLE rerail_data.removed_4 (
)
INHERITS (rerail_data.heap_4);

ALTER TABLE ONLY rerail_data.removed_4 REPLICA IDENTITY FULL;


CREATE TABLE rerail_data.removed_43 (
)
INHERITS (rerail_data.heap_43);

ALTER TABLE ONLY rerail_data.removed_43 REPLICA IDENTITY FULL;


CREATE TABLE rerail_data.removed_47 (
)
INHERITS (rerail_data.heap_47);

ALTER TABLE ONLY rerail_data.removed_47 REPLICA IDENTITY FULL;


CREATE TABLE rerail_data.removed_6 (
)
INHERITS (rerail_data.heap_6);

ALTER TABLE ONLY rerail_data.removed_6 REPLICA IDENTITY FULL;


CREATE TABLE rerail_data.removed_8 (
)
INHERITS (rerail_data.heap_8);

ALTER TABLE ONLY rerail_data.removed_8 REPLICA IDENTITY FULL;


CREATE TABLE rerail_data.repeats (
    dataset_id bigint NOT NULL,
    number integer NOT NULL,
    repeated integer[] NOT NULL
);

ALTER TABLE ONLY rerail_data.repeats REPLICA IDENTITY FULL;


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
    token uuid,
    is_adopted boolean DEFAULT false NOT NULL,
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

ALTER TABLE ONLY rerail_data.tombstones REPLICA IDENTITY FULL;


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
            (6)::bigint AS _rerail_heap
           FROM rerail_data.heap_6 heap) rows
  WHERE ((
        CASE
            WHEN (_rerail_removed_by <= ( SELECT rerail_data.shown_position((3)::bigint) AS shown_position)) THEN 1
            ELSE btint8cmp(_rerail_since, ( SELECT rerail_data.shown_position((3)::bigint) AS shown_position))
        END <> 1) AND (6 = ( SELECT rerail_data.shown_heap((3)::bigint, ARRAY[(6)::bigint]) AS shown_heap)));


CREATE VIEW shop.totals AS
 SELECT city,
    n
   FROM ( SELECT heap.city,
            heap.n,
            heap._rerail_since,
            heap._rerail_removed_by,
            (8)::bigint AS _rerail_heap
           FROM rerail_data.heap_8 heap) rows
  WHERE ((
        CASE
            WHEN (_rerail_removed_by <= ( SELECT rerail_data.shown_position((4)::bigint) AS shown_position)) THEN 1
            ELSE btint8cmp(_rerail_since, ( SELECT rerail_data.shown_position((4)::bigint) AS shown_position))
        END <> 1) AND (8 = ( SELECT rerail_data.shown_heap((4)::bigint, ARRAY[(8)::bigint]) AS shown_heap)));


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


INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (2, 'run', 'shop.mirror', '{"action": "run", "target": "shop.mirror", "requester": "recorder"}', NULL, '{"day": "0"}', '{"pool": null, "queue": null}', 1, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 2, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', 1, 6, NULL, NULL, '{1}', DEFAULT, DEFAULT, '\xa6a2b0ac31667100e141f60de407d2a3ba6d38cf00067c463797cbde60902c60', '{shop.closing}', true, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 18:47:41.118557+00', '2027-01-02 18:47:41.912678+00', '2027-01-02 18:47:42.217372+00', 'shop.mirror', '2027-01-02 18:47:42.193086+00', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (3, 'run', 'shop.screening', '{"action": "run", "target": "shop.screening", "requester": "recorder"}', NULL, '{"day": "0"}', '{"pool": null, "queue": null}', 1, NULL, 1, 7, NULL, NULL, '{1}', DEFAULT, DEFAULT, '\xaac58fb6014e231211960b93b6561278b428a55b9070c2f5a5aac983d4e94737', '{shop.closing}', true, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 18:47:42.269186+00', '2027-01-02 18:47:42.278409+00', '2027-01-02 18:47:42.302257+00', 'shop.screening', '2027-01-02 18:47:42.2975+00', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (1, 'run', 'shop.closing', '{"action": "run", "params": {"day": "0"}, "target": "closing", "requester": "recorder"}', NULL, '{"day": "0"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 18:47:41.030009+00', '2027-01-02 18:47:41.085553+00', '2027-01-02 18:47:42.383323+00', 'shop.closing', '2027-01-02 18:47:42.2975+00', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (5, 'run', 'shop.mirror', '{"action": "run", "target": "shop.mirror", "requester": "recorder"}', NULL, '{"day": "1"}', '{"pool": null, "queue": null}', 1, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 5, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', 4, 18, NULL, NULL, '{4}', DEFAULT, DEFAULT, '\xa6a2b0ac31667100e141f60de407d2a3ba6d38cf00067c463797cbde60902c60', '{shop.closing}', true, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 18:47:42.43037+00', '2027-01-02 18:47:42.441795+00', '2027-01-02 18:47:42.566293+00', 'shop.mirror', '2027-01-02 18:47:42.542325+00', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (6, 'run', 'shop.screening', '{"action": "run", "target": "shop.screening", "requester": "recorder"}', NULL, '{"day": "1"}', '{"pool": null, "queue": null}', 1, NULL, 4, 19, NULL, NULL, '{4}', DEFAULT, DEFAULT, '\xaac58fb6014e231211960b93b6561278b428a55b9070c2f5a5aac983d4e94737', '{shop.closing}', true, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 18:47:42.577671+00', '2027-01-02 18:47:42.587046+00', '2027-01-02 18:47:42.603364+00', 'shop.screening', '2027-01-02 18:47:42.598654+00', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (4, 'run', 'shop.closing', '{"action": "run", "params": {"day": "1"}, "target": "closing", "requester": "recorder"}', NULL, '{"day": "1"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 18:47:42.41601+00', '2027-01-02 18:47:42.423391+00', '2027-01-02 18:47:42.627037+00', 'shop.closing', '2027-01-02 18:47:42.598654+00', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (8, 'run', 'shop.mirror', '{"action": "run", "target": "shop.mirror", "requester": "recorder"}', NULL, '{"day": "2"}', '{"pool": null, "queue": null}', 1, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 8, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', 7, 30, NULL, NULL, '{7}', DEFAULT, DEFAULT, '\xa6a2b0ac31667100e141f60de407d2a3ba6d38cf00067c463797cbde60902c60', '{shop.closing}', true, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 18:47:42.649893+00', '2027-01-02 18:47:42.672422+00', '2027-01-02 18:47:42.861823+00', 'shop.mirror', '2027-01-02 18:47:42.817595+00', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (9, 'run', 'shop.screening', '{"action": "run", "target": "shop.screening", "requester": "recorder"}', NULL, '{"day": "2"}', '{"pool": null, "queue": null}', 1, NULL, 7, 31, NULL, NULL, '{7}', DEFAULT, DEFAULT, '\xaac58fb6014e231211960b93b6561278b428a55b9070c2f5a5aac983d4e94737', '{shop.closing}', true, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 18:47:42.931205+00', '2027-01-02 18:47:42.951462+00', '2027-01-02 18:47:43.042334+00', 'shop.screening', '2027-01-02 18:47:43.01762+00', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (7, 'run', 'shop.closing', '{"action": "run", "params": {"day": "2"}, "target": "closing", "requester": "recorder"}', NULL, '{"day": "2"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-02 18:47:42.637467+00', '2027-01-02 18:47:42.644722+00', '2027-01-02 18:47:43.099849+00', 'shop.closing', '2027-01-02 18:47:43.01762+00', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (10, 'rebuild', 'shop.totals', '{"action": "rebuild", "target": "totals", "requester": "recorder"}', NULL, '{}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'all', true, false, false, false, '{}', '2027-01-02 18:47:43.140407+00', '2027-01-02 18:47:43.151867+00', '2027-01-02 18:47:43.202986+00', 'shop.totals', '2027-01-02 18:47:43.190996+00', false, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (11, 'rollback', 'shop.totals', '{"action": "rollback", "execution": 10, "requester": "recorder"}', NULL, '{}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{"The schedule of shop.daily will load this again, unless you add --pause."}', 'none', false, false, false, false, '{10}', '2027-01-02 18:47:43.207719+00', '2027-01-02 18:47:43.249097+00', '2027-01-02 18:47:43.305492+00', 'shop.totals', '2027-01-02 18:47:43.274354+00', false, NULL, NULL, NULL, NULL, NULL, NULL);


INSERT INTO rerail.expiries VALUES (2, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (2, 'processed', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (5, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (5, 'processed', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (8, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (8, 'processed', 1, NULL, NULL);


INSERT INTO rerail.installation VALUES ('b147e23c-37ce-4133-a6c3-f337624af6ee', true);


INSERT INTO rerail.logs OVERRIDING SYSTEM VALUE VALUES (1, 9, 1, '2027-01-02 18:47:42.376932+00', 'booking');
INSERT INTO rerail.logs OVERRIDING SYSTEM VALUE VALUES (2, 21, 1, '2027-01-02 18:47:42.622048+00', 'booking');
INSERT INTO rerail.logs OVERRIDING SYSTEM VALUE VALUES (3, 33, 1, '2027-01-02 18:47:43.076532+00', 'booking');


INSERT INTO rerail.migrations VALUES (1, '2027-01-02 18:47:40.469577+00');
INSERT INTO rerail.migrations VALUES (2, '2027-01-02 18:47:40.469577+00');


INSERT INTO rerail.schedules VALUES ('shop.daily', '{"at": "2999-01-01T06:00:00", "cron": null, "every": null, "params": {}, "overlap": "skip", "catch_up": "latest", "timezone": "UTC"}', '2027-01-02 18:47:41.007425+00', '2999-01-01 06:00:00+00', false, 'shop.daily');


INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (6, 1, 1, 'mirror child', 5, '{}', 0, false, '{"kind": "child", "target": "shop.mirror", "is_track": true, "is_covered": true}', 'shop', NULL, 'mirror', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'b46ddfc4-4d23-4e38-9199-b74769da0906', 'succeeded', true, false, 1, 0, 0, NULL, 2, NULL, '2027-01-02 18:47:43.217733+00', NULL, NULL, '2027-01-02 18:47:41.10367+00', '2027-01-02 18:47:42.217734+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, 'bd8752b6-4d0f-4875-9963-271625b63b29');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (4, 1, 1, 'daily: shop.report', 3, '{"publish 1 daily 0 0"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.report', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.report}', false, true, NULL, '775725ac-0652-499f-b1d1-11d6f598dc8d', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:42.187944+00', NULL, '2027-01-02 18:47:42.189428+00', '2027-01-02 18:47:42.240557+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "export", "location": null}], "warnings": [], "published": null}', NULL, 'shop.report', false, '{}', '1 daily', '{}', false, NULL, NULL, NULL, '9cb86976-0b23-48f8-973f-8f65c58400ab');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (5, 1, 1, 'publish 1 daily 0 0', 4, '{"screen child"}', 0, false, '{"kind": "publish", "task": "daily", "tables": [], "exports": ["shop.report"], "rechecks": false, "execution": null, "is_automatic": false, "outlasts_cancel": false}', 'shop', NULL, 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '4a97c1a1-ef6f-42e6-ab76-effeedc17dc6', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 18:47:42.244162+00', NULL, '2027-01-02 18:47:42.247764+00', '2027-01-02 18:47:42.261234+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": "2027-01-02T18:47:42.257831Z"}', NULL, NULL, false, '{}', '1 daily', '{"1 daily"}', false, NULL, NULL, NULL, 'e0b68c3a-32bf-4605-9a1e-d6f35dc90e87');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (7, 1, 1, 'screen child', 6, '{"book when"}', 0, false, '{"kind": "child", "target": "shop.screening", "is_track": false, "is_covered": true}', 'shop', NULL, 'screen', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'a94d604f-1ba8-441f-94ef-b66e4a58425c', 'succeeded', true, false, 1, 0, 0, NULL, 3, NULL, '2027-01-02 18:47:43.302427+00', NULL, NULL, '2027-01-02 18:47:42.26602+00', '2027-01-02 18:47:42.302429+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, '4af9c21c-35f6-44a2-8577-d7bf8a7d8ce0');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (8, 1, 1, 'book when', 7, '{"book calls jobs:book"}', 0, true, '{"kind": "condition", "process": "shop.closing"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '57ce8a92-26c1-438d-801e-fe10b03c2865', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 18:47:42.30569+00', NULL, '2027-01-02 18:47:42.307329+00', '2027-01-02 18:47:42.308863+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, '48bc78c2-bcad-47f6-ad64-ba10cabce4d9');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (9, 1, 1, 'book calls jobs:book', 8, '{}', 0, false, '{"kind": "python", "undo": "jobs:unbook", "python": "jobs:book"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '8c827a95-b851-4a58-b896-925852e6fc22', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:42.308935+00', NULL, '2027-01-02 18:47:42.309154+00', '2027-01-02 18:47:42.37862+00', '{"files": [], "notes": [], "action": null, "result": {"file": "out/0.txt"}, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, '73364f0d-05c1-46fb-ab76-016337e746ae');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (10, 2, 1, 'destination 0', 0, '{shop.orders}', 0, true, '{"kind": "provision", "areas": ["extracted"], "outside": []}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 2, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{}', false, true, NULL, 'fb660b00-993b-43b6-aefb-4e63286f81e3', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:41.952046+00', NULL, '2027-01-02 18:47:41.997128+00', '2027-01-02 18:47:42.06675+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, 'b3d06398-4a20-4c05-8846-16fb9209f1ef');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (1, 1, 1, 'daily: shop.orders', 0, '{"daily: shop.large","daily: shop.totals"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, 'ebaf0563-a88e-44e1-bbb0-5bf809d29ca9', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:41.089393+00', NULL, '2027-01-02 18:47:41.098758+00', '2027-01-02 18:47:42.101492+00', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "inode": "11157513.3db43baa00000000", "length": 28, "number": 1, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798915661025053223:1798915661025053223", "first_name": "in/0.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'shop.orders', false, '{}', '1 daily', '{}', false, NULL, NULL, NULL, 'b97f31e3-e9d4-4136-82c5-6d68b0d078c4');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (16, 4, 4, 'daily: shop.report', 3, '{"publish 4 daily 0 0"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.report', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.report}', false, true, NULL, '0dcc54b0-2067-45b4-9c83-7495b0c08238', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:42.477686+00', NULL, '2027-01-02 18:47:42.478685+00', '2027-01-02 18:47:42.544868+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 3}, "track": null, "write": "export", "location": null}], "warnings": [], "published": null}', NULL, 'shop.report', false, '{}', '4 daily', '{}', false, NULL, NULL, NULL, 'efdfd7b2-671d-4fc5-b4d9-71c94b91da02');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (18, 4, 4, 'mirror child', 5, '{}', 0, false, '{"kind": "child", "target": "shop.mirror", "is_track": true, "is_covered": true}', 'shop', NULL, 'mirror', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '363a0daa-d1a1-4a13-8454-c6597f682f6f', 'succeeded', true, false, 1, 0, 0, NULL, 5, NULL, '2027-01-02 18:47:43.566483+00', NULL, NULL, '2027-01-02 18:47:42.428447+00', '2027-01-02 18:47:42.566485+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, '92da1b6b-69a2-4d06-bbbe-a80de9d54a6f');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (2, 1, 1, 'daily: shop.large', 1, '{"daily: shop.report"}', 0, true, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.large', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.large}', false, true, NULL, '8edb19f8-2de8-41cb-b66e-e50030656d1c', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:42.137388+00', NULL, '2027-01-02 18:47:42.141783+00', '2027-01-02 18:47:42.187832+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'shop.large', false, '{}', '1 daily', '{}', false, NULL, NULL, NULL, '49337c6d-7a68-4456-b64c-1d21e4e3b046');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (3, 1, 1, 'daily: shop.totals', 2, '{"publish 1 daily 0 0"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.totals', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals}', false, true, NULL, '47bdbe67-f072-45d2-9c1e-47845ea4b181', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:42.137477+00', NULL, '2027-01-02 18:47:42.150777+00', '2027-01-02 18:47:42.231287+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'shop.totals', false, '{}', '1 daily', '{}', false, NULL, NULL, NULL, '8fa62903-de1e-4695-994f-5a7e5867b729');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (14, 4, 4, 'daily: shop.large', 1, '{"daily: shop.report"}', 0, true, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.large', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.large}', false, true, NULL, '06def6ee-fe83-48d1-a0f1-5b1cef993fc5', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:42.458379+00', NULL, '2027-01-02 18:47:42.460026+00', '2027-01-02 18:47:42.477189+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 3}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'shop.large', false, '{}', '4 daily', '{}', false, NULL, NULL, NULL, 'cbe192e2-afa3-4a38-94ba-59dbebdf4d0a');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (30, 7, 7, 'mirror child', 5, '{}', 0, false, '{"kind": "child", "target": "shop.mirror", "is_track": true, "is_covered": true}', 'shop', NULL, 'mirror', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'a7bcad2d-cf31-44f6-a12c-79569f51615e', 'succeeded', true, false, 1, 0, 0, NULL, 8, NULL, '2027-01-02 18:47:43.861997+00', NULL, NULL, '2027-01-02 18:47:42.649556+00', '2027-01-02 18:47:42.861999+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, 'f21e0dc7-2fc6-4c3f-9602-318b518bd529');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (29, 7, 7, 'publish 7 daily 0 0', 4, '{"screen child"}', 0, false, '{"kind": "publish", "task": "daily", "tables": [], "exports": ["shop.report"], "rechecks": false, "execution": null, "is_automatic": false, "outlasts_cancel": false}', 'shop', NULL, 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '0815d4d1-2ba5-4524-9cab-7411a3a7db1b', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 18:47:42.858547+00', NULL, '2027-01-02 18:47:42.861437+00', '2027-01-02 18:47:42.918245+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": "2027-01-02T18:47:42.872503Z"}', NULL, NULL, false, '{}', '7 daily', '{"7 daily"}', false, NULL, NULL, NULL, '72652499-e0da-461f-9894-a82617b9f28c');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (31, 7, 7, 'screen child', 6, '{"book when"}', 0, false, '{"kind": "child", "target": "shop.screening", "is_track": false, "is_covered": true}', 'shop', NULL, 'screen', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '4991bebe-4e16-48b2-8102-161f8f860acf', 'succeeded', true, false, 1, 0, 0, NULL, 9, NULL, '2027-01-02 18:47:44.042503+00', NULL, NULL, '2027-01-02 18:47:42.930369+00', '2027-01-02 18:47:43.042506+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, '434f7020-234d-4b94-8d54-7bda4c24034c');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (32, 7, 7, 'book when', 7, '{"book calls jobs:book"}', 0, true, '{"kind": "condition", "process": "shop.closing"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'baf9c730-1d5b-4d72-a96a-f1e4fbfa08e8', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 18:47:43.051981+00', NULL, '2027-01-02 18:47:43.055239+00', '2027-01-02 18:47:43.065648+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, '433ddd82-b2b3-4084-b42e-6eb914908804');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (33, 7, 7, 'book calls jobs:book', 8, '{}', 0, false, '{"kind": "python", "undo": "jobs:unbook", "python": "jobs:book"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '000aaf8b-f555-4c93-8bff-f82a658cc686', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:43.065754+00', NULL, '2027-01-02 18:47:43.068222+00', '2027-01-02 18:47:43.082667+00', '{"files": [], "notes": [], "action": null, "result": {"file": "out/2.txt"}, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, 'd05663e3-2fbb-4445-94f3-44db03a3b1bf');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (11, 2, 1, 'shop.orders', 1, '{}', 0, false, '{"kind": "stage", "scope": "raw.orders", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 2, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{raw.orders}', false, true, NULL, 'c3b9b083-443e-4d64-b020-bc5c1716bff4', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:42.066998+00', NULL, '2027-01-02 18:47:42.070209+00', '2027-01-02 18:47:42.196613+00', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "inode": "11157513.3db43baa00000000", "length": 28, "number": 1, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798915661025053223:1798915661025053223", "first_name": "in/0.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "published": "2027-01-02T18:47:42.193086Z"}', NULL, 'shop.orders', false, '{}', '2', '{2}', false, NULL, NULL, NULL, '141c590f-8ef0-4b7f-95a7-5253b64553b2');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (12, 3, 1, 'high: shop.high', 0, '{}', 0, false, '{"kind": "stage", "scope": "", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.high', 'high', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts}', false, true, NULL, '1e499eaa-b709-4f67-9094-5ecedd27a1ce', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:42.281068+00', NULL, '2027-01-02 18:47:42.284727+00', '2027-01-02 18:47:42.298298+00', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": "2027-01-02T18:47:42.297500Z"}', NULL, 'shop.high', false, '{}', '3 high', '{"3 high"}', false, NULL, NULL, NULL, '8e978171-b49d-4f9a-864c-5b3be7ee7c6d');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (36, 9, 7, 'high: shop.high', 0, '{}', 0, false, '{"kind": "stage", "scope": "", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.high', 'high', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts}', false, true, NULL, '0bcf4287-38fa-4f82-b88d-412ed83430c2', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:42.957158+00', NULL, '2027-01-02 18:47:42.975097+00', '2027-01-02 18:47:43.024098+00', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": "2027-01-02T18:47:43.017620Z"}', NULL, 'shop.high', false, '{}', '9 high', '{"9 high"}', false, NULL, NULL, NULL, '7c1856bb-6245-4ec2-8463-3bb4606c4384');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (13, 4, 4, 'daily: shop.orders', 0, '{"daily: shop.large","daily: shop.totals"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, '6618d3da-e2db-4048-b33f-38fca429ef0b', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:42.425743+00', NULL, '2027-01-02 18:47:42.427705+00', '2027-01-02 18:47:42.455238+00', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "inode": "11157527.cc74f70400000000", "length": 28, "number": 2, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798915662415290793:1798915662415290793", "first_name": "in/1.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'shop.orders', false, '{}', '4 daily', '{}', false, NULL, NULL, NULL, '3106a450-f87d-4945-a649-fcb530e1552a');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (22, 5, 4, 'destination 0', 0, '{shop.orders}', 0, true, '{"kind": "provision", "areas": ["extracted"], "outside": []}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 5, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{}', false, true, NULL, '48b9733c-ab29-4b44-8b3f-387d9e8b8a0c', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:42.443513+00', NULL, '2027-01-02 18:47:42.446741+00', '2027-01-02 18:47:42.463579+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, '428ae0ce-c1cd-411c-9dc8-9656680f32a5');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (15, 4, 4, 'daily: shop.totals', 2, '{"publish 4 daily 0 0"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.totals', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals}', false, true, NULL, '7a5072ac-745b-4279-80c0-0abec5fabde4', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:42.458456+00', NULL, '2027-01-02 18:47:42.462835+00', '2027-01-02 18:47:42.497515+00', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'shop.totals', false, '{}', '4 daily', '{}', false, NULL, NULL, NULL, 'e0488880-a35b-44f7-b876-981ea981c7cc');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (17, 4, 4, 'publish 4 daily 0 0', 4, '{"screen child"}', 0, false, '{"kind": "publish", "task": "daily", "tables": [], "exports": ["shop.report"], "rechecks": false, "execution": null, "is_automatic": false, "outlasts_cancel": false}', 'shop', NULL, 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'd2b28933-7cbd-4b88-a59e-6493e6278751', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 18:47:42.5524+00', NULL, '2027-01-02 18:47:42.562555+00', '2027-01-02 18:47:42.571531+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": "2027-01-02T18:47:42.564276Z"}', NULL, NULL, false, '{}', '4 daily', '{"4 daily"}', false, NULL, NULL, NULL, 'b4e726e7-9c7a-4d0c-bd22-b2b3d7efc8fe');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (24, 6, 4, 'high: shop.high', 0, '{}', 0, false, '{"kind": "stage", "scope": "", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.high', 'high', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts}', false, true, NULL, 'bd67c4d9-26ad-4ff8-b891-19e5e1ee5b36', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:42.588886+00', NULL, '2027-01-02 18:47:42.590691+00', '2027-01-02 18:47:42.599421+00', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": "2027-01-02T18:47:42.598654Z"}', NULL, 'shop.high', false, '{}', '6 high', '{"6 high"}', false, NULL, NULL, NULL, '770ac66b-782b-4575-8914-1342e639dfe0');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (19, 4, 4, 'screen child', 6, '{"book when"}', 0, false, '{"kind": "child", "target": "shop.screening", "is_track": false, "is_covered": true}', 'shop', NULL, 'screen', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '6a1746dd-77c9-49dd-a3e8-33c41bdef5df', 'succeeded', true, false, 1, 0, 0, NULL, 6, NULL, '2027-01-02 18:47:43.603901+00', NULL, NULL, '2027-01-02 18:47:42.576919+00', '2027-01-02 18:47:42.603904+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, 'd58d8e79-7d8a-4469-9b37-41fa44747c69');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (20, 4, 4, 'book when', 7, '{"book calls jobs:book"}', 0, true, '{"kind": "condition", "process": "shop.closing"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'f5a7fca5-fcf3-400b-b3ff-2e29db3355f6', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 18:47:42.608002+00', NULL, '2027-01-02 18:47:42.609568+00', '2027-01-02 18:47:42.611565+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, '16616897-7fd2-4266-b9ea-fabac4256621');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (21, 4, 4, 'book calls jobs:book', 8, '{}', 0, false, '{"kind": "python", "undo": "jobs:unbook", "python": "jobs:book"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '86d00ab0-1dce-4934-80dc-e5db18b491ed', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:42.611656+00', NULL, '2027-01-02 18:47:42.612096+00', '2027-01-02 18:47:42.624059+00', '{"files": [], "notes": [], "action": null, "result": {"file": "out/1.txt"}, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, 'f35db499-ddf5-4f0b-b5f9-9ef4b07cc827');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (23, 5, 4, 'shop.orders', 1, '{}', 0, false, '{"kind": "stage", "scope": "raw.orders", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 5, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{raw.orders}', false, true, NULL, 'af6a5abc-1c0d-4032-8e37-8aa9ad43489c', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:42.463678+00', NULL, '2027-01-02 18:47:42.464471+00', '2027-01-02 18:47:42.546109+00', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "inode": "11157527.cc74f70400000000", "length": 28, "number": 2, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798915662415290793:1798915662415290793", "first_name": "in/1.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "published": "2027-01-02T18:47:42.542325Z"}', NULL, 'shop.orders', false, '{}', '5', '{5}', false, NULL, NULL, NULL, '0e34b3b7-3bab-4d31-9e71-6054adfa04fc');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (25, 7, 7, 'daily: shop.orders', 0, '{"daily: shop.large","daily: shop.totals"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, '16fe166c-7388-4c18-9757-08475e621a7c', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:42.64589+00', NULL, '2027-01-02 18:47:42.650562+00', '2027-01-02 18:47:42.758023+00', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "inode": "11157518.e9aa5f8600000000", "length": 42, "number": 3, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798915662636675273:1798915662636675273", "first_name": "in/2.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'shop.orders', false, '{}', '7 daily', '{}', false, NULL, NULL, NULL, '2f540256-d8d0-4873-a7e7-efec0a8668a0');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (28, 7, 7, 'daily: shop.report', 3, '{"publish 7 daily 0 0"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.report', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.report}', false, true, NULL, '30229bbd-3b47-4d59-80fa-f6e01a421f9a', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:42.803948+00', NULL, '2027-01-02 18:47:42.804526+00', '2027-01-02 18:47:42.850183+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 4}, "track": null, "write": "export", "location": null}], "warnings": [], "published": null}', NULL, 'shop.report', false, '{}', '7 daily', '{}', false, NULL, NULL, NULL, '07ae4f6b-cf24-497c-b461-078cfa7cdef1');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (27, 7, 7, 'daily: shop.totals', 2, '{"publish 7 daily 0 0"}', 0, false, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.totals', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals}', false, true, NULL, '581f8e6f-432f-4152-9a93-94d57a8b491d', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:42.763458+00', NULL, '2027-01-02 18:47:42.773007+00', '2027-01-02 18:47:42.83823+00', '{"files": [], "notes": ["Rebuilt, since the columns of shop.orders have changed."], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'shop.totals', false, '{}', '7 daily', '{}', false, NULL, NULL, NULL, '033ead02-5632-47e1-8344-1bbb1b41b4a3');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (34, 8, 7, 'destination 0', 0, '{shop.orders}', 0, true, '{"kind": "provision", "areas": ["extracted"], "outside": []}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 8, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{}', false, true, NULL, 'e478f99d-4cf1-4cac-ab0c-2496f4c4dc9e', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:42.674361+00', NULL, '2027-01-02 18:47:42.682469+00', '2027-01-02 18:47:42.703319+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, '6f3f0fdb-1e31-4d99-8160-68ed613206b7');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (26, 7, 7, 'daily: shop.large', 1, '{"daily: shop.report"}', 0, true, '{"kind": "stage", "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.large', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.large}', false, true, NULL, '945e2995-3a5f-4793-9d3e-a90ce74a69f6', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:42.763375+00', NULL, '2027-01-02 18:47:42.76886+00', '2027-01-02 18:47:42.803842+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 3, "updated": 0, "inserted": 4}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'shop.large', false, '{}', '7 daily', '{}', false, NULL, NULL, NULL, '8ac6002d-577a-408d-8776-15ddcf2b29c0');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (37, 10, 10, 'shop.totals', 0, '{}', 0, false, '{"kind": "stage", "scope": "", "track": null, "sweeps": ["shop.totals"], "is_batch": false, "rebuilds": "everything", "full_load": null}', 'shop', 'shop.totals', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals}', false, true, NULL, '493a1ff3-8056-4a62-a2a2-9aa8a408dda6', 'rolled_back', true, false, 1, 0, 0, NULL, NULL, 'undone', NULL, '2027-01-02 18:47:43.152036+00', NULL, '2027-01-02 18:47:43.161628+00', '2027-01-02 18:47:43.193582+00', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": "2027-01-02T18:47:43.190996Z"}', NULL, 'shop.totals', false, '{}', '10', '{10}', false, NULL, NULL, NULL, 'b8d78c19-b689-4e5f-a933-f53737a629b8');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (38, 11, 11, 'undo 37', 0, '{}', 0, false, '{"kind": "compensate", "step": 37, "undo": null, "datasets": [["shop.totals", "table", ""]], "dismantles": false, "is_automatic": false}', 'shop', 'shop.totals', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '493a1ff3-8056-4a62-a2a2-9aa8a408dda6', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-02 18:47:43.249253+00', NULL, '2027-01-02 18:47:43.262174+00', '2027-01-02 18:47:43.277979+00', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "undo", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": "2027-01-02T18:47:43.274354Z"}', NULL, 'shop.totals', false, '{}', '11', '{11}', false, NULL, NULL, NULL, 'f7fff6f4-d9f1-4724-9c06-c5cd14cc6c72');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (35, 8, 7, 'shop.orders', 1, '{}', 0, false, '{"kind": "stage", "scope": "raw.orders", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "full_load": null}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 8, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{raw.orders}', false, true, NULL, 'bb70fa16-7efa-47de-a6f1-01de96c2a8c1', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-02 18:47:42.703441+00', NULL, '2027-01-02 18:47:42.707103+00', '2027-01-02 18:47:42.845594+00', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "inode": "11157518.e9aa5f8600000000", "length": 42, "number": 3, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798915662636675273:1798915662636675273", "first_name": "in/2.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "published": "2027-01-02T18:47:42.817595Z"}', NULL, 'shop.orders', false, '{}', '8', '{8}', false, NULL, NULL, NULL, '9ba55cee-24be-4a29-b21a-31d20628b30f');


INSERT INTO rerail.strategies OVERRIDING SYSTEM VALUE VALUES (1, 'apart', '{"extracted.mode": "delta_merge", "processed.mode": "incremental", "extracted.schema": "raw", "processed.schema": null, "extracted.database": "existing", "extracted.connection": null, "extracted.schema_override": false, "processed.schema_override": false}', '{}', NULL, '{"database": null, "extracted": 36500, "processed": null}');


INSERT INTO rerail.totals VALUES ('execution', 'shop.mirror', 'run', 'succeeded', 4, 1, 0.304694, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.screening', 'run', 'succeeded', 1, 1, 0.013571, 0);
INSERT INTO rerail.totals VALUES ('execution', 'shop.closing', 'run', 'succeeded', 5, 1, 1.297770, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.closing', 'run', 'succeeded', 5, 2, 2.116798, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.mirror', 'run', 'succeeded', 2, 2, 0.151260, 0);
INSERT INTO rerail.totals VALUES ('execution', 'shop.screening', 'run', 'succeeded', 1, 2, 0.040166, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.screening', 'run', 'succeeded', 0, 1, 0.008730, 0);
INSERT INTO rerail.totals VALUES ('execution', 'shop.closing', 'run', 'succeeded', 3, 1, 0.203646, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.closing', 'run', 'succeeded', 0, 3, 0.012507, 0);
INSERT INTO rerail.totals VALUES ('execution', 'shop.mirror', 'run', 'succeeded', 3, 2, 0.313899, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.mirror', 'run', 'succeeded', 1, 2, 0.037688, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.mirror', 'run', 'succeeded', 3, 2, 0.264895, 0);
INSERT INTO rerail.totals VALUES ('execution', 'shop.screening', 'run', 'succeeded', 2, 1, 0.090872, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.screening', 'run', 'succeeded', 2, 1, 0.049001, 0);
INSERT INTO rerail.totals VALUES ('execution', 'shop.closing', 'run', 'succeeded', 4, 1, 0.455127, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.closing', 'run', 'succeeded', 1, 7, 0.121968, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.closing', 'run', 'succeeded', 2, 11, 0.587096, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.closing', 'run', 'succeeded', 3, 4, 0.570079, 0);
INSERT INTO rerail.totals VALUES ('execution', 'shop.totals', 'rebuild', 'succeeded', 2, 1, 0.051119, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.totals', 'rebuild', 'succeeded', 2, 1, 0.031954, 0);
INSERT INTO rerail.totals VALUES ('execution', 'shop.totals', 'rollback', 'succeeded', 2, 1, 0.056395, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.totals', 'rollback', 'succeeded', 1, 1, 0.015805, 0);


INSERT INTO rerail.versions OVERRIDING SYSTEM VALUE VALUES (1, '{"projects":{"shop":{"folder":"/projects/shop","digest":"86d1f8cca2c192040fff8c27d7c1c72656c6eb9fda72a2cfac7e53de8b8cedef","sql_files":[],"imports":["jobs","pathlib","pathlib.Path"],"name":"shop","stages":{"shop.orders":{"name":"shop.orders","place":{"file":"shop/rerail.yaml","line":4},"inputs":{},"contracts":{"shop.orders":{"history":true,"shape":{"strategy":"merge","key":["id"],"deleted_when":null,"delete_missing":false,"origin":"file","cursor":null,"inputs":{}},"logic":"e0e12471688d3b74e759be35","follows":"inserts","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"loaded":null,"time_zone":""}},"view_inputs":[],"kind":"source","definition":{"table":null,"sql":null,"cursor":null,"lookback":null,"allow_row_security":false,"changed_files":null,"known_rows":null,"file_order":null,"delimiter":null,"encoding":"utf-8","skip_rows":null,"skip_footer":0,"footer_prefix":null,"check_footer":true,"header":null,"nulls":[],"trim":false,"decimal":null,"date_format":null,"earliest_year":1969,"sheet":null,"format":null,"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"merge","key":["id"],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[{"not_null":[],"unique":[],"min_rows":null,"values":{},"references":{},"fresh":null,"sql":"select * from orders where n < 0","severity":"error"}],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"file":"in/*.csv","postgres":null,"python":null,"exclude_columns":[],"bad_rows":null,"rename_columns":{},"columns":{}}},"shop.totals":{"name":"shop.totals","place":{"file":"shop/rerail.yaml","line":10},"inputs":{"shop.orders":{"load":"changed","by":["city"],"column":null}},"contracts":{"shop.totals":{"history":false,"shape":{"strategy":"overwrite","key":[],"deleted_when":null,"delete_missing":false,"origin":null,"cursor":null,"inputs":{"shop.orders":{"load":"changed","by":["city"],"column":null}}},"logic":"e5a15c4adb5fa31ccb85086a","follows":"rows","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"loaded":null,"time_zone":""}},"view_inputs":[],"kind":"query","definition":{"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select city, sum(n) as n from orders group by 1","inputs":{"orders":{"load":"changed","by":["city"],"column":null}}},"sql":{"text":"select city, sum(n) as n from orders group by 1","place":{"file":"shop/rerail.yaml","line":11},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"f56b2609835c867fd17d941b","reads_unmanaged":false,"outside":[],"behind_views":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":["city"]}},"shop.large":{"name":"shop.large","place":{"file":"shop/rerail.yaml","line":13},"inputs":{"shop.orders":{"load":"all","by":[],"column":null}},"contracts":{"shop.large":{"history":false,"shape":{"strategy":"overwrite","key":[],"deleted_when":null,"delete_missing":false,"origin":null,"cursor":null,"inputs":{}},"logic":"751c0def6af643090b64ffab","follows":"nothing","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"loaded":null,"time_zone":""}},"view_inputs":[],"kind":"query","definition":{"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select id from orders order by id","inputs":{}},"sql":{"text":"select id from orders order by id","place":{"file":"shop/rerail.yaml","line":13},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"57b7310e4b3229f7e541175b","reads_unmanaged":false,"outside":[],"behind_views":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}},"shop.high":{"name":"shop.high","place":{"file":"shop/rerail.yaml","line":17},"inputs":{"shop.orders":{"load":"new","by":[],"column":null}},"contracts":{"shop.alerts":{"history":true,"shape":{"strategy":"append","key":[],"deleted_when":null,"delete_missing":false,"origin":null,"cursor":null,"inputs":{"shop.orders":{"load":"new","by":[],"column":null}}},"logic":"83e1886c43dee784c29c47dd","follows":"nothing","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"loaded":null,"time_zone":""}},"view_inputs":[],"kind":"analysis","definition":{"renamed_from":null,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"inputs":{"orders":{"load":"new","by":[],"column":null}},"python":null,"outputs":{"shop.alerts":"select id from orders where n > 1"}},"sql":{"shop.alerts":{"text":"select id from orders where n > 1","place":{"file":"shop/rerail.yaml","line":17},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"2bcfb535499dee208dbed919","reads_unmanaged":false,"outside":[],"behind_views":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}}},"shop.report":{"name":"shop.report","place":{"file":"shop/rerail.yaml","line":19},"inputs":{"shop.large":{"load":"all","by":[],"column":null}},"contracts":{"shop.report":{"history":false,"shape":{"strategy":"overwrite","key":[],"deleted_when":null,"delete_missing":false,"origin":null,"cursor":null,"inputs":{}},"logic":"c473bbcfb1858a476b8ab43a","follows":"nothing","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"loaded":null,"time_zone":""}},"view_inputs":[],"kind":"export","definition":{"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"input":"shop.large","file":"out/ids.csv","formula_guard":true}}},"tracks":{"shop.daily":{"schedule":{"cron":null,"every":null,"at":"2999-01-01T06:00:00","timezone":"UTC","overlap":"skip","catch_up":"latest","params":{}},"on_problem":[],"late_after":null,"roots":["shop.orders"],"exclude":["shop.high"],"on_failure":"hold","data_strategy":null,"extracted_schema":null,"processed_schema":null,"replicate":null},"shop.mirror":{"schedule":null,"on_problem":[],"late_after":null,"roots":["shop.orders"],"exclude":["shop.totals","shop.large","shop.high"],"on_failure":"hold","data_strategy":"apart","extracted_schema":null,"processed_schema":null,"replicate":null}},"track_places":{"shop.daily":{"file":"shop/rerail.yaml","line":23},"shop.mirror":{"file":"shop/rerail.yaml","line":24}},"stores":{"shop.alerts":{"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false}},"store_places":{"shop.alerts":{"file":"shop/rerail.yaml","line":15}},"checks":{"shop.orders":[{"text":"select * from orders where n < 0","place":{"file":"shop/rerail.yaml","line":8},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"871d2c21f9e91e520e2728a2","reads_unmanaged":false,"outside":[],"behind_views":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}]},"processes":{"shop.screening":{"name":"shop.screening","place":{"file":"shop/rerail.yaml","line":26},"definition":{"schedule":null,"on_problem":[],"late_after":null,"tasks":{"high":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":"shop.high","track":null,"process":null,"python":null,"undo":null,"notify":null,"message":null,"after":[],"when":null,"optional":false,"compensate":true,"params":{}}},"params":{},"triggers":[],"on_failure":"rollback"},"conditions":{}},"shop.closing":{"name":"shop.closing","place":{"file":"shop/rerail.yaml","line":27},"definition":{"schedule":null,"on_problem":[],"late_after":null,"tasks":{"daily":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":"shop.daily","process":null,"python":null,"undo":null,"notify":null,"message":null,"after":[],"when":null,"optional":false,"compensate":true,"params":{}},"mirror":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":"shop.mirror","process":null,"python":null,"undo":null,"notify":null,"message":null,"after":[],"when":null,"optional":false,"compensate":true,"params":{}},"screen":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":null,"process":"shop.screening","python":null,"undo":null,"notify":null,"message":null,"after":["daily"],"when":null,"optional":false,"compensate":true,"params":{}},"book":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":null,"process":null,"python":"jobs:book","undo":"jobs:unbook","notify":null,"message":null,"after":["screen"],"when":"select true","optional":false,"compensate":true,"params":{}}},"params":{"day":{"default":null,"required":true}},"triggers":[],"on_failure":"rollback"},"conditions":{"book":{"text":"select true","place":{"file":"shop/rerail.yaml","line":33},"relations":{},"edits":[],"reads":[],"digest":"f426ab263a8ca67e47ffcfb5","reads_unmanaged":false,"outside":[],"behind_views":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}}}},"strategies":{"apart":{"extracted":{"schema":"raw","schema_override":false,"delete_after_days":36500,"database":"existing","mode":null,"connection":null},"processed":{"schema":null,"schema_override":false,"delete_after_days":null,"mode":null},"delete_database_after_days":null,"renamed_from":null}},"strategy_places":{"apart":{"file":"shop/rerail.yaml","line":21}},"on_problem":[],"pools":{},"code":{"jobs.py":"from pathlib import Path\n\n\ndef book(ctx):\n    print(\"booking\")\n    Path(f\"out/{ctx.params[''day'']}.txt\").write_text(\"booked\")\n    return {\"file\": f\"out/{ctx.params[''day'']}.txt\"}\n\n\ndef unbook(ctx):\n    Path(ctx.result[\"file\"]).unlink()\n"},"variables":[],"former_folders":[]}},"ids":{},"adoptions":[]}', '[{"digest": "86d1f8cca2c192040fff8c27d7c1c72656c6eb9fda72a2cfac7e53de8b8cedef", "folder": "/projects/shop", "imports": ["jobs", "pathlib", "pathlib.Path"], "sql_files": []}]', '2027-01-02 18:47:40.696344+00', '{}');


INSERT INTO rerail_data.check_results VALUES (1, '14be3bc7964c7d79', '{"1": 21}', NULL, NULL);
INSERT INTO rerail_data.check_results VALUES (2, '14be3bc7964c7d79', '{"2": 27}', NULL, NULL);
INSERT INTO rerail_data.check_results VALUES (1, '14be3bc7964c7d79', '{"1": 41}', NULL, NULL);
INSERT INTO rerail_data.check_results VALUES (2, '14be3bc7964c7d79', '{"2": 45}', NULL, NULL);


INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (1, 2, '2', '2027-01-02 18:47:42.193086+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (2, 1, '1 daily', '2027-01-02 18:47:42.257831+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (3, 3, '3 high', '2027-01-02 18:47:42.2975+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (4, 5, '5', '2027-01-02 18:47:42.542325+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (5, 4, '4 daily', '2027-01-02 18:47:42.564276+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (6, 6, '6 high', '2027-01-02 18:47:42.598654+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (7, 8, '8', '2027-01-02 18:47:42.817595+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (8, 7, '7 daily', '2027-01-02 18:47:42.872503+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (9, 9, '9 high', '2027-01-02 18:47:43.01762+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (10, 10, '10', '2027-01-02 18:47:43.190996+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (11, 11, '11', '2027-01-02 18:47:43.274354+00');


INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (3, 'shop.large', 'table', '', 48, true, true, 6, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": false}', 4, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 18:47:42.780543+00', 'shop.large', 'shop.large', DEFAULT, NULL, NULL, NULL, 48, 6, false, '{}', 0, 0, 314);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (5, 'shop.report', 'file', '', 51, true, false, NULL, '{"key": [], "columns": [], "indexes": [], "accumulates": false}', 4, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 18:47:42.806379+00', 'shop.report', 'shop.report', DEFAULT, NULL, NULL, NULL, 51, NULL, false, '{}', 0, 0, 16);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (1, 'shop.orders', 'table', '', 41, true, true, 43, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "numeric", "provisional": false}, {"name": "note", "type": "text", "provisional": false}], "indexes": [], "accumulates": true}', 4, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 18:47:42.654794+00', 'shop.orders', 'shop.orders', DEFAULT, NULL, NULL, NULL, 41, 43, false, '{}', 0, 0, 49308);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (6, 'shop.alerts', 'table', '', 58, true, true, 16, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 4, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 18:47:42.991118+00', 'shop.alerts', 'shop.alerts', DEFAULT, NULL, NULL, NULL, 58, 16, false, '{}', 0, 0, 0);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (2, 'shop.orders', 'table', 'raw.orders', 45, true, true, 47, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "numeric", "provisional": false}, {"name": "note", "type": "text", "provisional": false}], "indexes": [], "accumulates": true}', 4, NULL, '{}', '{"part": "extracted", "execution": 8, "has_cursor": false, "run_by_run": false}', 3, 604800, NULL, 0, '2027-01-02 18:47:42.714219+00', 'shop.orders', 'raw.orders', DEFAULT, NULL, NULL, NULL, 45, 47, false, '{}', 0, 0, 49308);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (4, 'shop.totals', 'table', '', 66, true, true, 8, '{"key": [], "columns": [{"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "numeric", "provisional": false}], "indexes": [], "accumulates": true}', 2, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-02 18:47:43.265913+00', 'shop.totals', 'shop.totals', DEFAULT, NULL, NULL, NULL, 66, 8, false, '{}', 0, 0, 258);


INSERT INTO rerail_data.expiries VALUES (11, 2, 10, '{"part": "extracted", "execution": 2, "has_cursor": false, "run_by_run": false}');
INSERT INTO rerail_data.expiries VALUES (23, 2, 32, '{"part": "extracted", "execution": 5, "has_cursor": false, "run_by_run": false}');
INSERT INTO rerail_data.expiries VALUES (35, 2, 53, '{"part": "extracted", "execution": 8, "has_cursor": false, "run_by_run": false}');


INSERT INTO rerail_data.files VALUES (1, 1, 'in/0.csv', 28, '1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc', '1798915661025053223:1798915661025053223', 2, '201c9d42', '44136fa3', 1, 28, 'in/0.csv', 1, 0, '11157513.3db43baa00000000', false, NULL, NULL);
INSERT INTO rerail_data.files VALUES (4, 2, 'in/0.csv', 28, '1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc', '1798915661025053223:1798915661025053223', 2, '201c9d42', '44136fa3', 1, 28, 'in/0.csv', 4, 0, '11157513.3db43baa00000000', false, NULL, NULL);
INSERT INTO rerail_data.files VALUES (21, 1, 'in/1.csv', 28, 'c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143', '1798915662415290793:1798915662415290793', 2, '201c9d42', '44136fa3', 2, 28, 'in/1.csv', 21, 0, '11157527.cc74f70400000000', false, NULL, NULL);
INSERT INTO rerail_data.files VALUES (27, 2, 'in/1.csv', 28, 'c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143', '1798915662415290793:1798915662415290793', 2, '201c9d42', '44136fa3', 2, 28, 'in/1.csv', 27, 0, '11157527.cc74f70400000000', false, NULL, NULL);
INSERT INTO rerail_data.files VALUES (41, 1, 'in/2.csv', 42, 'c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738', '1798915662636675273:1798915662636675273', 2, '201c9d42', '44136fa3', 3, 42, 'in/2.csv', 41, 0, '11157518.e9aa5f8600000000', false, NULL, NULL);
INSERT INTO rerail_data.files VALUES (45, 2, 'in/2.csv', 42, 'c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738', '1798915662636675273:1798915662636675273', 2, '201c9d42', '44136fa3', 3, 42, 'in/2.csv', 45, 0, '11157518.e9aa5f8600000000', false, NULL, NULL);


INSERT INTO rerail_data.heap_1 VALUES (1, 9223372036854775807, 1, 1, 0, 1, 'Oslo', 1);
INSERT INTO rerail_data.heap_1 VALUES (21, 9223372036854775807, 21, 2, 0, 2, 'Rome', 3);
INSERT INTO rerail_data.heap_1 VALUES (21, 9223372036854775807, 21, 2, 0, 3, 'Oslo', 4);


INSERT INTO rerail_data.heap_16 VALUES (16, 9223372036854775807, 16, 0, 0, 2);
INSERT INTO rerail_data.heap_16 VALUES (36, 9223372036854775807, 36, 0, 0, 2);
INSERT INTO rerail_data.heap_16 VALUES (36, 9223372036854775807, 36, 0, 0, 3);
INSERT INTO rerail_data.heap_16 VALUES (58, 9223372036854775807, 58, 0, 0, 1);


INSERT INTO rerail_data.heap_4 VALUES (4, 9223372036854775807, 4, 1, 0, 1, 'Oslo', 1);
INSERT INTO rerail_data.heap_4 VALUES (27, 9223372036854775807, 27, 2, 0, 2, 'Rome', 3);
INSERT INTO rerail_data.heap_4 VALUES (27, 9223372036854775807, 27, 2, 0, 3, 'Oslo', 4);


INSERT INTO rerail_data.heap_43 VALUES (21, 9223372036854775807, 21, 2, 0, 2, 'Rome', 3, NULL);
INSERT INTO rerail_data.heap_43 VALUES (21, 9223372036854775807, 21, 2, 0, 3, 'Oslo', 4, NULL);
INSERT INTO rerail_data.heap_43 VALUES (41, 9223372036854775807, 41, 3, 0, 1, 'Rome', 2.5, 'moved');
INSERT INTO rerail_data.heap_43 VALUES (41, 9223372036854775807, 41, 3, 0, 4, 'Oslo', 1, NULL);


INSERT INTO rerail_data.heap_47 VALUES (27, 9223372036854775807, 27, 2, 0, 2, 'Rome', 3, NULL);
INSERT INTO rerail_data.heap_47 VALUES (27, 9223372036854775807, 27, 2, 0, 3, 'Oslo', 4, NULL);
INSERT INTO rerail_data.heap_47 VALUES (45, 9223372036854775807, 45, 3, 0, 1, 'Rome', 2.5, 'moved');
INSERT INTO rerail_data.heap_47 VALUES (45, 9223372036854775807, 45, 3, 0, 4, 'Oslo', 1, NULL);


INSERT INTO rerail_data.heap_6 VALUES (48, 9223372036854775807, 48, 0, 1, 1);
INSERT INTO rerail_data.heap_6 VALUES (48, 9223372036854775807, 48, 0, 2, 2);
INSERT INTO rerail_data.heap_6 VALUES (48, 9223372036854775807, 48, 0, 3, 3);
INSERT INTO rerail_data.heap_6 VALUES (48, 9223372036854775807, 48, 0, 4, 4);


INSERT INTO rerail_data.heap_8 VALUES (66, 9223372036854775807, 49, 0, 0, 'Oslo', 5);
INSERT INTO rerail_data.heap_8 VALUES (66, 9223372036854775807, 49, 0, 0, 'Rome', 5.5);


INSERT INTO rerail_data.heaps VALUES (6, 3, true, NULL, NULL, NULL, '782', NULL);
INSERT INTO rerail_data.heaps VALUES (8, 4, true, NULL, NULL, NULL, '782', NULL);
INSERT INTO rerail_data.heaps VALUES (16, 6, true, NULL, NULL, NULL, '813', NULL);
INSERT INTO rerail_data.heaps VALUES (47, 2, true, NULL, NULL, NULL, '911', NULL);
INSERT INTO rerail_data.heaps VALUES (43, 1, true, NULL, NULL, NULL, '911', NULL);
INSERT INTO rerail_data.heaps VALUES (1, 1, false, 41, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 3, '765', '952');
INSERT INTO rerail_data.heaps VALUES (4, 2, false, 45, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 3, '767', '939');


INSERT INTO rerail_data.loads VALUES (1, 1, 1, 'shop.orders', 'merge', true, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 1, 2, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (4, 2, 11, 'shop.orders', 'merge', true, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 4, 2, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (6, 3, 2, 'shop.large', 'overwrite', true, true, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "751c0def6af643090b64ffab", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 6, 2, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (8, 4, 3, 'shop.totals', 'replace', true, true, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 8, 2, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (12, 5, 4, 'shop.report', 'export', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, '{"path": "out/ids.csv", "sha256": "1d1c91d15ace6e21ea5f551e16e717f326992bdf800f6696628859be29b906bf", "staged_as": "6257d16bd08c-4.1.cd5909a2.new", "project_id": "shop", "earlier_sha256": null}', NULL, '{"logic": "c473bbcfb1858a476b8ab43a", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, NULL, 2, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (16, 6, 12, 'shop.high', 'append', true, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "83e1886c43dee784c29c47dd", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": [], "load": "new", "column": null}}, "origin": null, "strategy": "append", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 16, 1, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (21, 1, 13, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, NULL, 1, 77, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 1, 3, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (25, 3, 14, 'shop.large', 'overwrite', true, true, '{"deleted": 2, "updated": 0, "inserted": 3}', true, NULL, 6, 125, NULL, NULL, '{"logic": "751c0def6af643090b64ffab", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', 6, NULL, 6, 3, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (26, 4, 15, 'shop.totals', 'replace', false, false, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 8, 129, NULL, NULL, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 8, 2, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (27, 2, 23, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, NULL, 4, 77, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 4, 3, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (29, 5, 16, 'shop.report', 'export', false, false, '{"deleted": 2, "updated": 0, "inserted": 3}', true, NULL, NULL, 7, '{"path": "out/ids.csv", "sha256": "08960951a574fb605cd0cbfdda1ed52d0ee249db697e725d85c5f724140e6dba", "staged_as": "6257d16bd08c-16.1.42fdc8f0.new", "project_id": "shop", "earlier_sha256": "1d1c91d15ace6e21ea5f551e16e717f326992bdf800f6696628859be29b906bf"}', NULL, '{"logic": "c473bbcfb1858a476b8ab43a", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, NULL, 3, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (36, 6, 24, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "83e1886c43dee784c29c47dd", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": [], "load": "new", "column": null}}, "origin": null, "strategy": "append", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 16, 3, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (41, 1, 25, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 43, 49231, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 43, 4, true, 1, 77);
INSERT INTO rerail_data.loads VALUES (48, 3, 26, 'shop.large', 'overwrite', true, true, '{"deleted": 3, "updated": 0, "inserted": 4}', true, NULL, 6, 189, NULL, NULL, '{"logic": "751c0def6af643090b64ffab", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', 25, NULL, 6, 4, true, NULL, 125);
INSERT INTO rerail_data.loads VALUES (51, 5, 28, 'shop.report', 'export', false, false, '{"deleted": 3, "updated": 0, "inserted": 4}', true, NULL, NULL, 9, '{"path": "out/ids.csv", "sha256": "aa8a2a505df301970200bfd0608e1b6dca5bcacf29b83541a345afca37335174", "staged_as": "6257d16bd08c-28.1.d76ec2ad.new", "project_id": "shop", "earlier_sha256": "08960951a574fb605cd0cbfdda1ed52d0ee249db697e725d85c5f724140e6dba"}', NULL, '{"logic": "c473bbcfb1858a476b8ab43a", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, NULL, 4, true, NULL, 7);
INSERT INTO rerail_data.loads VALUES (58, 6, 36, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "83e1886c43dee784c29c47dd", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": [], "load": "new", "column": null}}, "origin": null, "strategy": "append", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 16, 4, true, NULL, 0);
INSERT INTO rerail_data.loads VALUES (45, 2, 35, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, '{"key": ["id"], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 47, 49231, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 47, 4, true, 4, 77);
INSERT INTO rerail_data.loads VALUES (49, 4, 27, 'shop.totals', 'overwrite', true, true, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 8, 129, NULL, NULL, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', NULL, NULL, 8, 2, true, NULL, 129);
INSERT INTO rerail_data.loads VALUES (63, 4, 37, 'shop.totals', 'overwrite', true, true, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 8, 131, NULL, 66, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '{}', 49, NULL, 8, 2, true, NULL, 258);
INSERT INTO rerail_data.loads VALUES (66, 4, 38, NULL, 'undo', false, false, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 8, 262, NULL, 66, NULL, '{}', NULL, 63, 8, 2, true, NULL, -4);


INSERT INTO rerail_data.migrations VALUES (1, '2027-01-02 18:47:40.469577+00');
INSERT INTO rerail_data.migrations VALUES (2, '2027-01-02 18:47:40.469577+00');


INSERT INTO rerail_data.owner VALUES ('b147e23c-37ce-4133-a6c3-f337624af6ee', true);


INSERT INTO rerail_data.prepared_by VALUES (2);
INSERT INTO rerail_data.prepared_by VALUES (5);
INSERT INTO rerail_data.prepared_by VALUES (8);


INSERT INTO rerail_data.publications VALUES (2, 1, 4);
INSERT INTO rerail_data.publications VALUES (1, 2, 1);
INSERT INTO rerail_data.publications VALUES (3, 2, 6);
INSERT INTO rerail_data.publications VALUES (4, 2, 8);
INSERT INTO rerail_data.publications VALUES (5, 2, 12);
INSERT INTO rerail_data.publications VALUES (6, 3, 16);
INSERT INTO rerail_data.publications VALUES (2, 4, 27);
INSERT INTO rerail_data.publications VALUES (1, 5, 21);
INSERT INTO rerail_data.publications VALUES (3, 5, 25);
INSERT INTO rerail_data.publications VALUES (4, 5, 26);
INSERT INTO rerail_data.publications VALUES (5, 5, 29);
INSERT INTO rerail_data.publications VALUES (6, 6, 36);
INSERT INTO rerail_data.publications VALUES (2, 7, 45);
INSERT INTO rerail_data.publications VALUES (1, 8, 41);
INSERT INTO rerail_data.publications VALUES (3, 8, 48);
INSERT INTO rerail_data.publications VALUES (4, 8, 49);
INSERT INTO rerail_data.publications VALUES (5, 8, 51);
INSERT INTO rerail_data.publications VALUES (6, 9, 58);
INSERT INTO rerail_data.publications VALUES (4, 10, 63);
INSERT INTO rerail_data.publications VALUES (4, 11, 66);


INSERT INTO rerail_data.reads VALUES (2, 1, 1, false);
INSERT INTO rerail_data.reads VALUES (3, 1, 1, false);
INSERT INTO rerail_data.reads VALUES (4, 3, 6, false);
INSERT INTO rerail_data.reads VALUES (12, 1, 1, false);
INSERT INTO rerail_data.reads VALUES (14, 1, 21, false);
INSERT INTO rerail_data.reads VALUES (15, 1, 21, false);
INSERT INTO rerail_data.reads VALUES (16, 3, 25, false);
INSERT INTO rerail_data.reads VALUES (24, 1, 21, false);
INSERT INTO rerail_data.reads VALUES (26, 1, 41, false);
INSERT INTO rerail_data.reads VALUES (27, 1, 41, false);
INSERT INTO rerail_data.reads VALUES (28, 3, 48, false);
INSERT INTO rerail_data.reads VALUES (36, 1, 41, false);
INSERT INTO rerail_data.reads VALUES (37, 1, 41, false);


INSERT INTO rerail_data.recreated_views VALUES ('raw.orders', NULL, NULL, NULL);
INSERT INTO rerail_data.recreated_views VALUES ('shop.orders', NULL, NULL, NULL);
INSERT INTO rerail_data.recreated_views VALUES ('public.mine', 17393, ' SELECT id
   FROM shop.orders;', ' SELECT id
   FROM shop.orders;');


INSERT INTO rerail_data.removed_1 VALUES (1, 21, 1, 1, 0, 2, 'Rome', 2);


INSERT INTO rerail_data.removed_4 VALUES (4, 27, 4, 1, 0, 2, 'Rome', 2);


INSERT INTO rerail_data.removed_43 VALUES (1, 41, 1, 1, 0, 1, 'Oslo', 1, NULL);


INSERT INTO rerail_data.removed_47 VALUES (4, 45, 4, 1, 0, 1, 'Oslo', 1, NULL);


INSERT INTO rerail_data.removed_6 VALUES (6, 25, 6, 0, 1, 1);
INSERT INTO rerail_data.removed_6 VALUES (6, 25, 6, 0, 2, 2);
INSERT INTO rerail_data.removed_6 VALUES (25, 48, 25, 0, 1, 1);
INSERT INTO rerail_data.removed_6 VALUES (25, 48, 25, 0, 2, 2);
INSERT INTO rerail_data.removed_6 VALUES (25, 48, 25, 0, 3, 3);


INSERT INTO rerail_data.removed_8 VALUES (8, 26, 8, 0, 0, 'Oslo', 1);
INSERT INTO rerail_data.removed_8 VALUES (8, 26, 8, 0, 0, 'Rome', 2);
INSERT INTO rerail_data.removed_8 VALUES (26, 49, 26, 0, 0, 'Oslo', 5);
INSERT INTO rerail_data.removed_8 VALUES (26, 49, 26, 0, 0, 'Rome', 3);
INSERT INTO rerail_data.removed_8 VALUES (49, 63, 49, 0, 0, 'Oslo', 5);
INSERT INTO rerail_data.removed_8 VALUES (49, 63, 49, 0, 0, 'Rome', 5.5);
INSERT INTO rerail_data.removed_8 VALUES (63, 66, 63, 0, 0, 'Oslo', 5);
INSERT INTO rerail_data.removed_8 VALUES (63, 66, 63, 0, 0, 'Rome', 5.5);


INSERT INTO rerail_data.runs VALUES (10, 1, 2, 1, NULL, 'destination', 3, '2027-01-02 18:47:42.06028+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, '', NULL, false, false, 'b3d06398-4a20-4c05-8846-16fb9209f1ef', false);
INSERT INTO rerail_data.runs VALUES (11, 1, 2, 1, 'shop.orders', NULL, 7, '2027-01-02 18:47:42.193029+00', true, '{"source": {"header": {"usual": ["id", "city", "n"]}}}', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "inode": "11157513.3db43baa00000000", "length": 28, "number": 1, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798915661025053223:1798915661025053223", "first_name": "in/0.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'raw.orders', '2', false, true, '141c590f-8ef0-4b7f-95a7-5253b64553b2', false);
INSERT INTO rerail_data.runs VALUES (5, 1, 1, 1, NULL, NULL, 15, '2027-01-02 18:47:42.257594+00', false, '{}', '{}', NULL, '', NULL, false, false, 'e0b68c3a-32bf-4605-9a1e-d6f35dc90e87', false);
INSERT INTO rerail_data.runs VALUES (1, 1, 1, 1, 'shop.orders', NULL, 5, '2027-01-02 18:47:42.257418+00', true, '{"source": {"header": {"usual": ["id", "city", "n"]}}}', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "inode": "11157513.3db43baa00000000", "length": 28, "number": 1, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798915661025053223:1798915661025053223", "first_name": "in/0.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '1 daily', false, false, 'b97f31e3-e9d4-4136-82c5-6d68b0d078c4', false);
INSERT INTO rerail_data.runs VALUES (2, 1, 1, 1, 'shop.large', NULL, 9, '2027-01-02 18:47:42.257418+00', true, '{"columns of shop.large": "cd6f802bf1a9dcb3"}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '1 daily', false, false, '49337c6d-7a68-4456-b64c-1d21e4e3b046', false);
INSERT INTO rerail_data.runs VALUES (3, 1, 1, 1, 'shop.totals', NULL, 13, '2027-01-02 18:47:42.257418+00', true, '{"columns of shop.totals": "1798333994b752ce"}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '1 daily', false, false, '8fa62903-de1e-4695-994f-5a7e5867b729', false);
INSERT INTO rerail_data.runs VALUES (4, 1, 1, 1, 'shop.report', NULL, 14, '2027-01-02 18:47:42.257418+00', true, '{}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "export", "location": null}], "warnings": [], "published": null}', NULL, '', '1 daily', false, false, '9cb86976-0b23-48f8-973f-8f65c58400ab', false);
INSERT INTO rerail_data.runs VALUES (12, 1, 3, 1, 'shop.high', NULL, 17, '2027-01-02 18:47:42.297468+00', true, '{"columns of shop.alerts": "79e87d87de392175"}', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '3 high', false, true, '8e978171-b49d-4f9a-864c-5b3be7ee7c6d', false);
INSERT INTO rerail_data.runs VALUES (9, 1, 1, 1, NULL, 'book', 20, '2027-01-02 18:47:42.378181+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": {"file": "out/0.txt"}, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, '', NULL, false, false, '73364f0d-05c1-46fb-ab76-016337e746ae', false);
INSERT INTO rerail_data.runs VALUES (22, 1, 5, 4, NULL, 'destination', 24, '2027-01-02 18:47:42.461336+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, '', NULL, false, false, '428ae0ce-c1cd-411c-9dc8-9656680f32a5', false);
INSERT INTO rerail_data.runs VALUES (34, 1, 8, 7, NULL, 'destination', 44, '2027-01-02 18:47:42.701078+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, '', NULL, false, false, '6f3f0fdb-1e31-4d99-8160-68ed613206b7', false);
INSERT INTO rerail_data.runs VALUES (35, 1, 8, 7, 'shop.orders', NULL, 52, '2027-01-02 18:47:42.817556+00', true, '{"source": {"header": {"usual": ["id", "city", "n", "note"]}, "notations": {"n": "."}}}', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "inode": "11157518.e9aa5f8600000000", "length": 42, "number": 3, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798915662636675273:1798915662636675273", "first_name": "in/2.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'raw.orders', '8', false, true, '9ba55cee-24be-4a29-b21a-31d20628b30f', false);
INSERT INTO rerail_data.runs VALUES (37, 1, 10, 10, 'shop.totals', NULL, 64, '2027-01-02 18:47:43.190957+00', true, '{"columns of shop.totals": "300e2e8b7d074162"}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', 38, '', '10', false, true, 'b8d78c19-b689-4e5f-a933-f53737a629b8', false);
INSERT INTO rerail_data.runs VALUES (38, 1, 11, 11, NULL, NULL, 67, '2027-01-02 18:47:43.272677+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": null, "changed": false, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "undo", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '11', false, true, 'f7fff6f4-d9f1-4724-9c06-c5cd14cc6c72', false);
INSERT INTO rerail_data.runs VALUES (23, 1, 5, 4, 'shop.orders', NULL, 31, '2027-01-02 18:47:42.54227+00', true, '{"source": {"header": {"usual": ["id", "city", "n"]}}}', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "inode": "11157527.cc74f70400000000", "length": 28, "number": 2, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798915662415290793:1798915662415290793", "first_name": "in/1.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "published": null}', NULL, 'raw.orders', '5', false, true, '0e34b3b7-3bab-4d31-9e71-6054adfa04fc', false);
INSERT INTO rerail_data.runs VALUES (17, 1, 4, 4, NULL, NULL, 35, '2027-01-02 18:47:42.564242+00', false, '{}', '{}', NULL, '', NULL, false, false, 'b4e726e7-9c7a-4d0c-bd22-b2b3d7efc8fe', false);
INSERT INTO rerail_data.runs VALUES (13, 1, 4, 4, 'shop.orders', NULL, 23, '2027-01-02 18:47:42.564038+00', true, '{"source": {"header": {"usual": ["id", "city", "n"]}}}', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "inode": "11157527.cc74f70400000000", "length": 28, "number": 2, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798915662415290793:1798915662415290793", "first_name": "in/1.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '4 daily', false, false, '3106a450-f87d-4945-a649-fcb530e1552a', false);
INSERT INTO rerail_data.runs VALUES (14, 1, 4, 4, 'shop.large', NULL, 28, '2027-01-02 18:47:42.564038+00', true, '{"columns of shop.large": "cd6f802bf1a9dcb3"}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 3}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '4 daily', false, false, 'cbe192e2-afa3-4a38-94ba-59dbebdf4d0a', false);
INSERT INTO rerail_data.runs VALUES (15, 1, 4, 4, 'shop.totals', NULL, 30, '2027-01-02 18:47:42.564038+00', true, '{"columns of shop.totals": "1798333994b752ce"}', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '4 daily', false, false, 'e0488880-a35b-44f7-b876-981ea981c7cc', false);
INSERT INTO rerail_data.runs VALUES (16, 1, 4, 4, 'shop.report', NULL, 33, '2027-01-02 18:47:42.564038+00', true, '{}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 3}, "track": null, "write": "export", "location": null}], "warnings": [], "published": null}', NULL, '', '4 daily', false, false, 'efdfd7b2-671d-4fc5-b4d9-71c94b91da02', false);
INSERT INTO rerail_data.runs VALUES (24, 1, 6, 4, 'shop.high', NULL, 37, '2027-01-02 18:47:42.598622+00', true, '{"columns of shop.alerts": "79e87d87de392175"}', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '6 high', false, true, '770ac66b-782b-4575-8914-1342e639dfe0', false);
INSERT INTO rerail_data.runs VALUES (21, 1, 4, 4, NULL, 'book', 40, '2027-01-02 18:47:42.623437+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": {"file": "out/1.txt"}, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, '', NULL, false, false, 'f35db499-ddf5-4f0b-b5f9-9ef4b07cc827', false);
INSERT INTO rerail_data.runs VALUES (29, 1, 7, 7, NULL, NULL, 57, '2027-01-02 18:47:42.872472+00', false, '{}', '{}', NULL, '', NULL, false, false, '72652499-e0da-461f-9894-a82617b9f28c', false);
INSERT INTO rerail_data.runs VALUES (26, 1, 7, 7, 'shop.large', NULL, 50, '2027-01-02 18:47:42.872019+00', true, '{"columns of shop.large": "4d8e76eacf17e30c"}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 3, "updated": 0, "inserted": 4}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '7 daily', false, false, '8ac6002d-577a-408d-8776-15ddcf2b29c0', false);
INSERT INTO rerail_data.runs VALUES (25, 1, 7, 7, 'shop.orders', NULL, 46, '2027-01-02 18:47:42.872019+00', true, '{"source": {"header": {"usual": ["id", "city", "n", "note"]}, "notations": {"n": "."}}}', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "inode": "11157518.e9aa5f8600000000", "length": 42, "number": 3, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1798915662636675273:1798915662636675273", "first_name": "in/2.csv", "rows_before": 0}], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '7 daily', false, false, '2f540256-d8d0-4873-a7e7-efec0a8668a0', false);
INSERT INTO rerail_data.runs VALUES (27, 1, 7, 7, 'shop.totals', NULL, 55, '2027-01-02 18:47:42.872019+00', true, '{"columns of shop.totals": "300e2e8b7d074162"}', '{"files": [], "notes": ["Rebuilt, since the columns of shop.orders have changed."], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '7 daily', false, false, '033ead02-5632-47e1-8344-1bbb1b41b4a3', false);
INSERT INTO rerail_data.runs VALUES (28, 1, 7, 7, 'shop.report', NULL, 56, '2027-01-02 18:47:42.872019+00', true, '{}', '{"files": [], "notes": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 4}, "track": null, "write": "export", "location": null}], "warnings": [], "published": null}', NULL, '', '7 daily', false, false, '07ae4f6b-cf24-497c-b461-078cfa7cdef1', false);
INSERT INTO rerail_data.runs VALUES (36, 1, 9, 7, 'shop.high', NULL, 59, '2027-01-02 18:47:43.017579+00', true, '{"columns of shop.alerts": "0b5571ee80f521aa"}', '{"files": [], "notes": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "published": null}', NULL, '', '9 high', false, true, '7c1856bb-6245-4ec2-8463-3bb4606c4384', false);
INSERT INTO rerail_data.runs VALUES (33, 1, 7, 7, NULL, 'book', 62, '2027-01-02 18:47:43.079876+00', false, '{}', '{"files": [], "notes": [], "action": null, "result": {"file": "out/2.txt"}, "changed": false, "outputs": [], "warnings": [], "published": null}', NULL, '', NULL, false, false, 'd05663e3-2fbb-4445-94f3-44db03a3b1bf', false);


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
    ADD CONSTRAINT incidents_pkey PRIMARY KEY (target_id, kind, url);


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


ALTER TABLE ONLY rerail.totals
    ADD CONSTRAINT totals_pkey PRIMARY KEY (subject, target_id, action, status, bucket);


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


CREATE INDEX steps_by_site ON rerail.steps USING btree (COALESCE((placement ->> 'connection'::text), ''::text), COALESCE((placement ->> 'database_name'::text), ''::text), finished_at) WHERE ((placement IS NOT NULL) AND (result IS NOT NULL));


CREATE INDEX steps_by_stage ON rerail.steps USING btree (stage_id, execution_id);


CREATE INDEX steps_by_track ON rerail.steps USING btree (((work ->> 'track'::text)), finished_at) WHERE ((work ->> 'track'::text) IS NOT NULL);


CREATE INDEX steps_failed ON rerail.steps USING btree (root_id) WHERE (status = 'failed'::text);


CREATE INDEX steps_in_doubt ON rerail.steps USING btree (id) WHERE in_doubt;


CREATE INDEX steps_in_flight ON rerail.steps USING btree (root_id, queue) WHERE ((status = ANY (ARRAY['ready'::text, 'running'::text])) AND (sent_at IS NOT NULL));


CREATE INDEX steps_in_pools ON rerail.steps USING btree (id) WHERE ((pools IS NOT NULL) AND (in_doubt OR ((status = 'ready'::text) AND (sent_at IS NOT NULL))));


CREATE INDEX steps_placed_by_execution ON rerail.steps USING btree (execution_id, finished_at) WHERE ((placement IS NOT NULL) AND (result IS NOT NULL));


CREATE INDEX steps_unsent ON rerail.steps USING btree (root_id, queue, id) WHERE ((status = 'ready'::text) AND (sent_at IS NULL));


CREATE INDEX steps_unsettled ON rerail.steps USING btree (execution_id, status) WHERE (NOT passed_on);


CREATE INDEX steps_waiting ON rerail.steps USING btree (execution_id) WHERE (waiting IS NOT NULL);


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


CREATE INDEX heap_8_846b67a0891c ON rerail_data.heap_8 USING btree (_rerail_load) WHERE (_rerail_load > 8);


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


CREATE TRIGGER count_ended AFTER UPDATE OF finished_at ON rerail.executions FOR EACH ROW WHEN (((old.finished_at IS NULL) AND (new.finished_at IS NOT NULL))) EXECUTE FUNCTION rerail.count_ended();


CREATE TRIGGER count_rejected AFTER INSERT ON rerail.executions FOR EACH ROW WHEN ((new.finished_at IS NOT NULL)) EXECUTE FUNCTION rerail.count_ended();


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


