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


CREATE FUNCTION rerail.id_of(name text, version bigint) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $$
begin
    return coalesce((select ids ->> name from rerail.versions where id = version), name);
end $$;


CREATE FUNCTION rerail.latest_version(of_branch text) RETURNS bigint
    LANGUAGE plpgsql STABLE
    AS $$
begin
    if of_branch is null then
        return (select max(id) from rerail.versions where branch is null);
    end if;
    return (select version_id from rerail.branches where name = of_branch);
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
    tests jsonb,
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


CREATE FUNCTION rerail.target_id(name text, version bigint, branch text) RETURNS text
    LANGUAGE sql STABLE
    RETURN (rerail.id_of(name, version) || COALESCE((' in branch '::text || branch), ''::text));


CREATE FUNCTION rerail_data.fields_of(line text) RETURNS SETOF text
    LANGUAGE plpgsql IMMUTABLE
    AS $$
declare
    quoted text;
begin
    return query select regexp_split_to_table(line, separator) from unnest(array[
        '[,\r\n]', '[;\r\n]', '[\t\r\n]', '[|\r\n]', '[][\s,;|:="''{}()<>]'
    ]) separator;
    return query select replace(it[1], '""', '"') from regexp_matches(line, '"((?:[^"]|"")*)"', 'g') it;
    for quoted in select it[1] from regexp_matches(line, '("(?:[^"\\]|\\.)*")', 'g') it loop
        continue when strpos(quoted, chr(92)) = 0;
        begin
            return next quoted::jsonb #>> '{}';
        exception when data_exception then  -- it is no string of JSON
        end;
    end loop;
end $$;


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
    began_at timestamp with time zone DEFAULT now(),
    swept text[] DEFAULT '{}'::text[] NOT NULL,
    restates bigint,
    undoes bigint,
    lapses int8multirange DEFAULT '{}'::int8multirange NOT NULL,
    heap bigint,
    rows bigint,
    built boolean,
    heap_before bigint,
    bytes_before bigint DEFAULT 0 NOT NULL,
    taken_from bigint,
    CONSTRAINT a_stage_or_an_undo_has_a_step CHECK (((step_id IS NULL) = ((stage_id IS NULL) AND (undoes IS NULL)))),
    CONSTRAINT an_undo_never_stands CHECK (((undoes IS NULL) OR (undo_serial = id)))
);


CREATE FUNCTION rerail_data.loads_between(dataset bigint, first bigint, second bigint) RETURNS SETOF rerail_data.loads
    LANGUAGE sql STABLE
    AS $$
    select * from rerail_data.loads load
    where dataset_id = dataset and id > first and id <= second and changed
      and rerail_data.stands_at(load, second)
    union all
    select found.* from (
        select undoes, max(id) as id from rerail_data.loads
        where dataset_id = dataset and id > first and id <= second and undoes <= first group by undoes
    ) reversal
    join rerail_data.loads load on load.id = reversal.undoes
    join rerail_data.loads found
        on found.id = case when rerail_data.stands_at(load, second) then load.id else reversal.id end
    where rerail_data.stands_at(load, first) <> rerail_data.stands_at(load, second)
$$;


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
    comments jsonb DEFAULT '{}'::jsonb NOT NULL,
    commented jsonb DEFAULT '{}'::jsonb NOT NULL,
    archived_to bigint DEFAULT 0 NOT NULL,
    undos_pruned_to bigint DEFAULT 0 NOT NULL,
    past_from timestamp with time zone,
    standing_bytes bigint DEFAULT 0 NOT NULL,
    branch text,
    forked_from bigint,
    forked_at bigint DEFAULT 0 NOT NULL,
    CONSTRAINT datasets_kind_check CHECK ((kind = ANY (ARRAY['table'::text, 'virtual'::text, 'file'::text])))
)
WITH (fillfactor='70');


CREATE FUNCTION rerail_data.oldest_read(dataset rerail_data.datasets) RETURNS bigint
    LANGUAGE plpgsql STABLE
    AS $$
begin
    return least(dataset.published_position, (select min(position) from rerail_data.pins where dataset_id = dataset.id));
end $$;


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
        where rule.ev_class = to_regclass('"' || replace(replace(dataset.view, '"', '""'), '.', '"."') || '"')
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


CREATE FUNCTION rerail_data.rows_of(query text) RETURNS SETOF record
    LANGUAGE plpgsql
    AS $$
begin
    return query execute query;
end $$;


CREATE FUNCTION rerail_data.shown_heap(dataset bigint, in_view bigint[]) RETURNS bigint
    LANGUAGE plpgsql STABLE SECURITY DEFINER PARALLEL SAFE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
declare
    positions jsonb := nullif(current_setting('rerail.positions', true), '')::jsonb;
    asked jsonb := coalesce(positions -> dataset::text, positions -> 'others');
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


CREATE FUNCTION rerail_data.stands_at(load rerail_data.loads, wanted bigint) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
    select load.id <= wanted and coalesce(load.undo_serial > wanted, true) and not load.lapses @> wanted
$$;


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
    if exists (  -- a redo is under way, and may need them all
        select from rerail_data.loads
        where dataset_id = dataset.id and id > dataset.published_position and write = 'redo'
    ) then
        return dataset.undos_pruned_to;
    end if;
    return coalesce((
        select max(id) from (
            select id, ended_at, row_number() over newest_first as rank, sum(undo_bytes) over newest_first as bytes
            from (
                select id, step_id, undo_bytes from rerail_data.loads
                where dataset_id = dataset.id and undoes is not null
                  and id > greatest(dataset.undos_pruned_to, dataset.pruned_to)
                union all  -- the undo of an export is no load, and keeps a file
                select undo_serial, undone_by, undo_bytes from rerail_data.loads join rerail_data.runs using (step_id)
                where dataset.kind = 'file' and dataset_id = dataset.id and undo_serial > dataset.undos_pruned_to
                  and file is not null and not is_discarded
            ) undos join rerail_data.runs using (step_id)
            window newest_first as (order by id desc)
        ) kept
        where rank > dataset.keep_runs and (dataset.kind = 'file' or id <= rerail_data.oldest_read(dataset)) and (
            extract(epoch from as_of - ended_at) >= dataset.keep_for
            or bytes > rerail_data.undo_allowance(dataset)
        )
    ), dataset.undos_pruned_to);
end $$;


CREATE FUNCTION rerail_functions.param(name text) RETURNS text
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN ((NULLIF(current_setting('rerail.params'::text, true), ''::text))::jsonb ->> name);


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


CREATE TABLE rerail_data.heap_42 (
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

ALTER TABLE ONLY rerail_data.heap_42 REPLICA IDENTITY FULL;


CREATE VIEW shop.orders AS
 SELECT id,
    city,
    n,
    note
   FROM ( SELECT heap.id,
            heap.city,
            ((heap.n)::text)::numeric AS n,
            NULL::text AS note,
            heap._rerail_since,
            heap._rerail_removed_by,
            (1)::bigint AS _rerail_heap
           FROM rerail_data.heap_1 heap
        UNION ALL
         SELECT heap.id,
            heap.city,
            heap.n,
            heap.note,
            heap._rerail_since,
            heap._rerail_removed_by,
            (42)::bigint AS _rerail_heap
           FROM rerail_data.heap_42 heap) rows
  WHERE ((
        CASE
            WHEN (_rerail_removed_by <= ( SELECT rerail_data.shown_position((1)::bigint) AS shown_position)) THEN 1
            ELSE btint8cmp(_rerail_since, ( SELECT rerail_data.shown_position((1)::bigint) AS shown_position))
        END <> 1) AND (_rerail_heap = ( SELECT rerail_data.shown_heap((1)::bigint, ARRAY[(1)::bigint, (42)::bigint]) AS shown_heap)));


CREATE VIEW public.mine AS
 SELECT id
   FROM shop.orders;


CREATE TABLE rerail_data.heap_5 (
    _rerail_since bigint DEFAULT 5,
    _rerail_removed_by bigint DEFAULT '9223372036854775807'::bigint,
    _rerail_load bigint DEFAULT 5,
    _rerail_file integer DEFAULT 1,
    _rerail_rank integer DEFAULT 0,
    id bigint,
    city text,
    n bigint
);

ALTER TABLE ONLY rerail_data.heap_5 REPLICA IDENTITY FULL;


CREATE TABLE rerail_data.heap_50 (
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

ALTER TABLE ONLY rerail_data.heap_50 REPLICA IDENTITY FULL;


CREATE VIEW raw.orders AS
 SELECT id,
    city,
    n,
    note
   FROM ( SELECT heap.id,
            heap.city,
            ((heap.n)::text)::numeric AS n,
            NULL::text AS note,
            heap._rerail_since,
            heap._rerail_removed_by,
            (5)::bigint AS _rerail_heap
           FROM rerail_data.heap_5 heap
        UNION ALL
         SELECT heap.id,
            heap.city,
            heap.n,
            heap.note,
            heap._rerail_since,
            heap._rerail_removed_by,
            (50)::bigint AS _rerail_heap
           FROM rerail_data.heap_50 heap) rows
  WHERE ((
        CASE
            WHEN (_rerail_removed_by <= ( SELECT rerail_data.shown_position((2)::bigint) AS shown_position)) THEN 1
            ELSE btint8cmp(_rerail_since, ( SELECT rerail_data.shown_position((2)::bigint) AS shown_position))
        END <> 1) AND (_rerail_heap = ( SELECT rerail_data.shown_heap((2)::bigint, ARRAY[(5)::bigint, (50)::bigint]) AS shown_heap)));


CREATE TABLE rerail.branches (
    name text NOT NULL,
    version_id bigint NOT NULL,
    base_version bigint,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    used_at timestamp with time zone DEFAULT now() NOT NULL
);


CREATE TABLE rerail.bundles (
    digest text NOT NULL,
    content bytea NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);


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


CREATE TABLE rerail.erased_tables (
    table_id text NOT NULL
);


CREATE TABLE rerail.erasures (
    table_id text NOT NULL,
    columns text[] NOT NULL,
    are_text boolean[] NOT NULL,
    is_key boolean NOT NULL,
    key_id text NOT NULL,
    exact text NOT NULL,
    loose text NOT NULL,
    known_columns text[] NOT NULL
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
    branch text,
    published_at timestamp with time zone,
    is_held boolean DEFAULT false NOT NULL,
    taken_over_by bigint,
    waits_for bigint,
    waits_for_ticket bigint,
    resumed_at timestamp with time zone,
    idle_seconds double precision DEFAULT 0 NOT NULL,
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
    erasure_key bytea DEFAULT sha256((uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()))) NOT NULL,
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


CREATE TABLE rerail.sessions (
    digest bytea NOT NULL,
    token bytea,
    expires_at timestamp with time zone NOT NULL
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


CREATE TABLE rerail.tokens (
    digest bytea NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT known_role CHECK ((role = ANY (ARRAY['viewer'::text, 'operator'::text, 'admin'::text])))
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


CREATE TABLE rerail.versions (
    id bigint NOT NULL,
    catalog text NOT NULL,
    files jsonb NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL,
    ids jsonb DEFAULT '{}'::jsonb NOT NULL,
    branch text,
    execution_id bigint,
    replaces bigint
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
    holds_until timestamp with time zone,
    failures bigint DEFAULT 0 NOT NULL,
    basis text DEFAULT ''::text NOT NULL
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
    expiry jsonb NOT NULL,
    is_undone boolean DEFAULT false NOT NULL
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
    once_replaced_by bigint[],
    once_superseded_by bigint[],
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


CREATE TABLE rerail_data.heap_16 (
    _rerail_since bigint,
    _rerail_removed_by bigint,
    _rerail_load bigint,
    _rerail_file integer,
    _rerail_rank integer,
    id bigint
);

ALTER TABLE ONLY rerail_data.heap_16 REPLICA IDENTITY FULL;


CREATE TABLE rerail_data.heap_6 (
    _rerail_since bigint,
    _rerail_removed_by bigint,
    _rerail_load bigint,
    _rerail_file integer,
    _rerail_rank integer,
    id bigint
);

ALTER TABLE ONLY rerail_data.heap_6 REPLICA IDENTITY FULL;


CREATE TABLE rerail_data.heap_7 (
    _rerail_since bigint,
    _rerail_removed_by bigint,
    _rerail_load bigint,
    _rerail_file integer,
    _rerail_rank integer,
    city text,
    n numeric
);

ALTER TABLE ONLY rerail_data.heap_7 REPLICA IDENTITY FULL;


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


CREATE TABLE rerail_data.removed_42 (
)
INHERITS (rerail_data.heap_42);

ALTER TABLE ONLY rerail_data.removed_42 REPLICA IDENTITY FULL;


CREATE TABLE rerail_data.removed_5 (
)
INHERITS (rerail_data.heap_5);

ALTER TABLE ONLY rerail_data.removed_5 REPLICA IDENTITY FULL;


CREATE TABLE rerail_data.removed_50 (
)
INHERITS (rerail_data.heap_50);

ALTER TABLE ONLY rerail_data.removed_50 REPLICA IDENTITY FULL;


CREATE TABLE rerail_data.removed_6 (
)
INHERITS (rerail_data.heap_6);

ALTER TABLE ONLY rerail_data.removed_6 REPLICA IDENTITY FULL;


CREATE TABLE rerail_data.removed_7 (
)
INHERITS (rerail_data.heap_7);

ALTER TABLE ONLY rerail_data.removed_7 REPLICA IDENTITY FULL;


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
    is_discarded boolean DEFAULT false NOT NULL,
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
    removed_by bigint,
    once_removed_by bigint[]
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
            (7)::bigint AS _rerail_heap
           FROM rerail_data.heap_7 heap) rows
  WHERE ((
        CASE
            WHEN (_rerail_removed_by <= ( SELECT rerail_data.shown_position((4)::bigint) AS shown_position)) THEN 1
            ELSE btint8cmp(_rerail_since, ( SELECT rerail_data.shown_position((4)::bigint) AS shown_position))
        END <> 1) AND (7 = ( SELECT rerail_data.shown_heap((4)::bigint, ARRAY[(7)::bigint]) AS shown_heap)));


ALTER TABLE ONLY rerail_data.removed_1 ALTER COLUMN _rerail_since SET DEFAULT 1;


ALTER TABLE ONLY rerail_data.removed_1 ALTER COLUMN _rerail_removed_by SET DEFAULT '9223372036854775807'::bigint;


ALTER TABLE ONLY rerail_data.removed_1 ALTER COLUMN _rerail_load SET DEFAULT 1;


ALTER TABLE ONLY rerail_data.removed_1 ALTER COLUMN _rerail_file SET DEFAULT 1;


ALTER TABLE ONLY rerail_data.removed_1 ALTER COLUMN _rerail_rank SET DEFAULT 0;


ALTER TABLE ONLY rerail_data.removed_5 ALTER COLUMN _rerail_since SET DEFAULT 5;


ALTER TABLE ONLY rerail_data.removed_5 ALTER COLUMN _rerail_removed_by SET DEFAULT '9223372036854775807'::bigint;


ALTER TABLE ONLY rerail_data.removed_5 ALTER COLUMN _rerail_load SET DEFAULT 5;


ALTER TABLE ONLY rerail_data.removed_5 ALTER COLUMN _rerail_file SET DEFAULT 1;


ALTER TABLE ONLY rerail_data.removed_5 ALTER COLUMN _rerail_rank SET DEFAULT 0;


INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (2, 'run', 'shop.mirror', '{"action": "run", "target": "shop.mirror", "requester": "recorder"}', NULL, '{"day": "0"}', '{"pool": null, "queue": null}', 1, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 2, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', 1, 6, NULL, NULL, '{1}', DEFAULT, DEFAULT, '\xa6a2b0ac31667100e141f60de407d2a3ba6d38cf00067c463797cbde60902c60', '{shop.closing}', true, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-04 04:03:07.19223+00', '2027-01-04 04:03:10.563087+00', '2027-01-04 04:03:11.014933+00', 'shop.mirror', NULL, '2027-01-04 04:03:10.977596+00', false, NULL, NULL, NULL, NULL, 0, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (3, 'run', 'shop.screening', '{"action": "run", "target": "shop.screening", "requester": "recorder"}', NULL, '{"day": "0"}', '{"pool": null, "queue": null}', 1, NULL, 1, 7, NULL, NULL, '{1}', DEFAULT, DEFAULT, '\xaac58fb6014e231211960b93b6561278b428a55b9070c2f5a5aac983d4e94737', '{shop.closing}', true, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-04 04:03:11.140509+00', '2027-01-04 04:03:11.155737+00', '2027-01-04 04:03:11.226858+00', 'shop.screening', NULL, '2027-01-04 04:03:11.212415+00', false, NULL, NULL, NULL, NULL, 0, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (1, 'run', 'shop.closing', '{"action": "run", "params": {"day": "0"}, "target": "closing", "requester": "recorder"}', NULL, '{"day": "0"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-04 04:03:07.01026+00', '2027-01-04 04:03:07.145656+00', '2027-01-04 04:03:11.617801+00', 'shop.closing', NULL, '2027-01-04 04:03:11.212415+00', false, NULL, NULL, NULL, NULL, 0, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (5, 'run', 'shop.mirror', '{"action": "run", "target": "shop.mirror", "requester": "recorder"}', NULL, '{"day": "1"}', '{"pool": null, "queue": null}', 1, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 5, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', 4, 18, NULL, NULL, '{4}', DEFAULT, DEFAULT, '\xa6a2b0ac31667100e141f60de407d2a3ba6d38cf00067c463797cbde60902c60', '{shop.closing}', true, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-04 04:03:11.781327+00', '2027-01-04 04:03:11.834698+00', '2027-01-04 04:03:12.11336+00', 'shop.mirror', NULL, '2027-01-04 04:03:12.064997+00', false, NULL, NULL, NULL, NULL, 0, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (6, 'run', 'shop.screening', '{"action": "run", "target": "shop.screening", "requester": "recorder"}', NULL, '{"day": "1"}', '{"pool": null, "queue": null}', 1, NULL, 4, 19, NULL, NULL, '{4}', DEFAULT, DEFAULT, '\xaac58fb6014e231211960b93b6561278b428a55b9070c2f5a5aac983d4e94737', '{shop.closing}', true, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-04 04:03:12.138869+00', '2027-01-04 04:03:12.166192+00', '2027-01-04 04:03:12.232887+00', 'shop.screening', NULL, '2027-01-04 04:03:12.214794+00', false, NULL, NULL, NULL, NULL, 0, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (4, 'run', 'shop.closing', '{"action": "run", "params": {"day": "1"}, "target": "closing", "requester": "recorder"}', NULL, '{"day": "1"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-04 04:03:11.725409+00', '2027-01-04 04:03:11.757745+00', '2027-01-04 04:03:12.319768+00', 'shop.closing', NULL, '2027-01-04 04:03:12.214794+00', false, NULL, NULL, NULL, NULL, 0, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (8, 'run', 'shop.mirror', '{"action": "run", "target": "shop.mirror", "requester": "recorder"}', NULL, '{"day": "2"}', '{"pool": null, "queue": null}', 1, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 8, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', 7, 30, NULL, NULL, '{7}', DEFAULT, DEFAULT, '\xa6a2b0ac31667100e141f60de407d2a3ba6d38cf00067c463797cbde60902c60', '{shop.closing}', true, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-04 04:03:12.408573+00', '2027-01-04 04:03:12.4659+00', '2027-01-04 04:03:12.843182+00', 'shop.mirror', NULL, '2027-01-04 04:03:12.758338+00', false, NULL, NULL, NULL, NULL, 0, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (9, 'run', 'shop.screening', '{"action": "run", "target": "shop.screening", "requester": "recorder"}', NULL, '{"day": "2"}', '{"pool": null, "queue": null}', 1, NULL, 7, 31, NULL, NULL, '{7}', DEFAULT, DEFAULT, '\xaac58fb6014e231211960b93b6561278b428a55b9070c2f5a5aac983d4e94737', '{shop.closing}', true, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-04 04:03:12.866278+00', '2027-01-04 04:03:12.876351+00', '2027-01-04 04:03:12.928299+00', 'shop.screening', NULL, '2027-01-04 04:03:12.917775+00', false, NULL, NULL, NULL, NULL, 0, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (7, 'run', 'shop.closing', '{"action": "run", "params": {"day": "2"}, "target": "closing", "requester": "recorder"}', NULL, '{"day": "2"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-04 04:03:12.360139+00', '2027-01-04 04:03:12.392032+00', '2027-01-04 04:03:12.978362+00', 'shop.closing', NULL, '2027-01-04 04:03:12.917775+00', false, NULL, NULL, NULL, NULL, 0, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (10, 'rebuild', 'shop.totals', '{"action": "rebuild", "target": "totals", "requester": "recorder"}', NULL, '{}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'all', true, false, false, false, '{}', '2027-01-04 04:03:13.034047+00', '2027-01-04 04:03:13.056442+00', '2027-01-04 04:03:13.091285+00', 'shop.totals', NULL, '2027-01-04 04:03:13.079535+00', false, NULL, NULL, NULL, NULL, 0, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (11, 'rollback', 'shop.totals', '{"action": "rollback", "execution": 10, "requester": "recorder"}', NULL, '{}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{"The schedule of shop.daily will load this again, unless you add --pause."}', 'none', false, false, false, false, '{10}', '2027-01-04 04:03:13.103991+00', '2027-01-04 04:03:13.187287+00', '2027-01-04 04:03:13.244239+00', 'shop.totals', NULL, '2027-01-04 04:03:13.217864+00', false, NULL, NULL, NULL, NULL, 0, NULL, NULL);


INSERT INTO rerail.expiries VALUES (2, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (2, 'processed', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (5, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (5, 'processed', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (8, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (8, 'processed', 1, NULL, NULL);


INSERT INTO rerail.installation VALUES ('1e524dbb-f365-486f-8794-b3b0c2ddd840', true, '\x74f6c4ea31c03bb74ad7e87e8817f35f3aa83aeb312406f1f43da2c065475e77');


INSERT INTO rerail.logs OVERRIDING SYSTEM VALUE VALUES (1, 9, 1, '2027-01-04 04:03:11.597516+00', 'booking');
INSERT INTO rerail.logs OVERRIDING SYSTEM VALUE VALUES (2, 21, 1, '2027-01-04 04:03:12.299897+00', 'booking');
INSERT INTO rerail.logs OVERRIDING SYSTEM VALUE VALUES (3, 33, 1, '2027-01-04 04:03:12.959426+00', 'booking');


INSERT INTO rerail.migrations VALUES (1, '2027-01-04 04:03:06.244084+00');
INSERT INTO rerail.migrations VALUES (2, '2027-01-04 04:03:06.244084+00');


INSERT INTO rerail.schedules VALUES ('shop.daily', '{"at": "2999-01-01T06:00:00", "cron": null, "every": null, "params": {}, "overlap": "skip", "catch_up": "latest", "timezone": "UTC"}', '2027-01-04 04:03:06.968295+00', '2999-01-01 06:00:00+00', false, 'shop.daily');


INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (4, 1, 1, 'daily: shop.report', 3, '{"publish 1 daily 0 0"}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.report', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.report}', false, true, NULL, 'ba37ec86-d823-4ea2-8889-388534d180f0', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:10.997661+00', NULL, '2027-01-04 04:03:11.00436+00', '2027-01-04 04:03:11.088027+00', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "export", "location": null}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.report', false, '{}', '1 daily', '{}', false, NULL, NULL, NULL, NULL, '6284901c-0f9d-4531-8843-101ba5a154f5');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (2, 1, 1, 'daily: shop.large', 1, '{"daily: shop.report"}', 0, true, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.large', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.large}', false, true, NULL, 'a1385675-6543-488e-8ef8-a92a9c6e06f0', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:10.845149+00', NULL, '2027-01-04 04:03:10.850601+00', '2027-01-04 04:03:10.972229+00', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.large', false, '{}', '1 daily', '{}', false, NULL, NULL, NULL, NULL, 'b2092469-f175-41ec-9b1f-de66b721ae26');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (3, 1, 1, 'daily: shop.totals', 2, '{"publish 1 daily 0 0"}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.totals', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals}', false, true, NULL, '83cc874e-4771-4147-8ab2-269b217f477e', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:10.845234+00', NULL, '2027-01-04 04:03:10.872279+00', '2027-01-04 04:03:11.002198+00', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.totals', false, '{}', '1 daily', '{}', false, NULL, NULL, NULL, NULL, '704e4d96-19e3-4f4e-8389-ab0a0cd55a58');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (6, 1, 1, 'mirror child', 5, '{}', 0, false, '{"kind": "child", "target": "shop.mirror", "is_track": true, "is_covered": true}', 'shop', NULL, 'mirror', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '04c5f878-6101-4855-ae48-8e3ba838ca7e', 'succeeded', true, false, 1, 0, 0, NULL, 2, NULL, '2027-01-04 04:03:12.015278+00', NULL, NULL, '2027-01-04 04:03:07.183285+00', '2027-01-04 04:03:11.01528+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, '7d79016f-6ecb-44a0-adde-549bceabae15');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (7, 1, 1, 'screen child', 6, '{"book when"}', 0, false, '{"kind": "child", "target": "shop.screening", "is_track": false, "is_covered": true}', 'shop', NULL, 'screen', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'b8653684-ceea-4b30-9500-11c958c2c65b', 'succeeded', true, false, 1, 0, 0, NULL, 3, NULL, '2027-01-04 04:03:12.22711+00', NULL, NULL, '2027-01-04 04:03:11.136618+00', '2027-01-04 04:03:11.227113+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, '0101c305-7037-4543-ba25-7f6416e2842c');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (8, 1, 1, 'book when', 7, '{"book calls jobs:book"}', 0, true, '{"kind": "condition", "process": "shop.closing"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '1fbc1453-219f-473b-874a-1786b18c6250', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-04 04:03:11.239973+00', NULL, '2027-01-04 04:03:11.248405+00', '2027-01-04 04:03:11.259464+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, '31cc385e-c779-45fc-ad82-1ab4c088e8e7');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (9, 1, 1, 'book calls jobs:book', 8, '{}', 0, false, '{"kind": "python", "undo": "jobs:unbook", "python": "jobs:book"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'eb31e040-8e54-4545-9b20-0f72b87f50ab', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:11.259562+00', NULL, '2027-01-04 04:03:11.259563+00', '2027-01-04 04:03:11.611892+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": {"file": "out/0.txt"}, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, '3ede4c51-780d-431c-ae8f-f1b9bbbec3de');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (1, 1, 1, 'daily: shop.orders', 0, '{"daily: shop.large","daily: shop.totals"}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.orders', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, '39499b78-5d1a-46b6-8349-624ff88df049', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:07.161468+00', NULL, '2027-01-04 04:03:07.173285+00', '2027-01-04 04:03:10.818764+00', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "inode": "10339990.a2eb167500000000", "length": 28, "number": 1, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799035386989354835:1799035386989354835", "first_name": "in/0.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.orders', false, '{}', '1 daily', '{}', false, NULL, NULL, NULL, NULL, 'ffe1cc09-51f2-413f-83d4-854241aa31fc');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (10, 2, 1, 'destination 0', 0, '{shop.orders}', 0, true, '{"kind": "provision", "areas": ["extracted"], "tables": ["shop.orders"], "outside": []}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 2, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{}', false, true, NULL, '910ce992-3d7d-41fc-9074-5b29e021da0f', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:10.576045+00', NULL, '2027-01-04 04:03:10.63359+00', '2027-01-04 04:03:10.812277+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, '0377ed2b-5454-49d5-9fbc-a5ad63590b3d');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (13, 4, 4, 'daily: shop.orders', 0, '{"daily: shop.large","daily: shop.totals"}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.orders', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, 'e9ba892a-7b97-4517-89f9-806c3af90a24', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:11.768614+00', NULL, '2027-01-04 04:03:11.773573+00', '2027-01-04 04:03:11.86479+00', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "inode": "10340325.8efd63d700000000", "length": 28, "number": 2, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799035391724397215:1799035391724397215", "first_name": "in/1.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.orders', false, '{}', '4 daily', '{}', false, NULL, NULL, NULL, NULL, '1b423750-b93e-48f7-915d-d77c1da0a1c7');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (18, 4, 4, 'mirror child', 5, '{}', 0, false, '{"kind": "child", "target": "shop.mirror", "is_track": true, "is_covered": true}', 'shop', NULL, 'mirror', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'cf8ec09c-e67b-402d-ab2a-c1c6dca9721c', 'succeeded', true, false, 1, 0, 0, NULL, 5, NULL, '2027-01-04 04:03:13.113592+00', NULL, NULL, '2027-01-04 04:03:11.774805+00', '2027-01-04 04:03:12.113593+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, '72165808-4f88-482e-9285-a815ef51fc77');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (26, 7, 7, 'daily: shop.large', 1, '{"daily: shop.report"}', 0, true, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.large', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.large}', false, true, NULL, '992c5c10-d91b-4b65-890b-d897fdc9b6b7', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:12.554745+00', NULL, '2027-01-04 04:03:12.568976+00', '2027-01-04 04:03:12.654881+00', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 3, "updated": 0, "inserted": 4}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.large', false, '{}', '7 daily', '{}', false, NULL, NULL, NULL, NULL, '028db96d-a76b-40cc-b346-632e071abec2');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (21, 4, 4, 'book calls jobs:book', 8, '{}', 0, false, '{"kind": "python", "undo": "jobs:unbook", "python": "jobs:book"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '60647648-1184-4fb7-94e2-ff36b6f4331c', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:12.275095+00', NULL, '2027-01-04 04:03:12.275096+00', '2027-01-04 04:03:12.307909+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": {"file": "out/1.txt"}, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, '3f128656-1e6b-47e9-a251-a27afb7bb22d');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (29, 7, 7, 'publish 7 daily 0 0', 4, '{"screen child"}', 0, false, '{"kind": "publish", "task": "daily", "tables": [], "exports": ["shop.report"], "rechecks": false, "execution": null, "redefines": null, "is_automatic": false, "outlasts_cancel": false}', 'shop', NULL, 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '7eba2eeb-6ab9-4638-8a0a-d241b84e7468', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-04 04:03:12.773015+00', NULL, '2027-01-04 04:03:12.778699+00', '2027-01-04 04:03:12.863033+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": "2027-01-04T04:03:12.799294Z", "recomputed": false}', NULL, NULL, false, '{}', '7 daily', '{"7 daily"}', false, NULL, NULL, NULL, NULL, 'dede5758-c64f-4504-a7de-999ff2ad7bdb');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (11, 2, 1, 'shop.orders', 1, '{}', 0, false, '{"kind": "stage", "part": 0, "scope": "raw.orders", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 2, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{raw.orders}', false, true, NULL, '0ab9b210-9253-4564-a3eb-17f4f4f009ce', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:10.840137+00', NULL, '2027-01-04 04:03:10.849321+00', '2027-01-04 04:03:10.987486+00', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "inode": "10339990.a2eb167500000000", "length": 28, "number": 1, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799035386989354835:1799035386989354835", "first_name": "in/0.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "discarded": false, "published": "2027-01-04T04:03:10.977596Z", "recomputed": false}', NULL, 'shop.orders', false, '{}', '2', '{2}', false, NULL, NULL, NULL, NULL, '64e74f8d-2dbb-46d6-8b35-246c7992cad1');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (5, 1, 1, 'publish 1 daily 0 0', 4, '{"screen child"}', 0, false, '{"kind": "publish", "task": "daily", "tables": [], "exports": ["shop.report"], "rechecks": false, "execution": null, "redefines": null, "is_automatic": false, "outlasts_cancel": false}', 'shop', NULL, 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'be5fd811-b620-40ba-b8ac-3fd9b74cddb8', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-04 04:03:11.092706+00', NULL, '2027-01-04 04:03:11.097498+00', '2027-01-04 04:03:11.131538+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": "2027-01-04T04:03:11.117534Z", "recomputed": false}', NULL, NULL, false, '{}', '1 daily', '{"1 daily"}', false, NULL, NULL, NULL, NULL, '2e013277-dc5f-4af1-88d9-9a6d8c5d7160');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (12, 3, 1, 'high: shop.high', 0, '{}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.high', 'high', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts}', false, true, NULL, '4681aa6f-f475-4a0e-a4b2-bfca8e226a35', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:11.161625+00', NULL, '2027-01-04 04:03:11.179765+00', '2027-01-04 04:03:11.214856+00', '{"files": [], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": "2027-01-04T04:03:11.212415Z", "recomputed": false}', NULL, 'shop.high', false, '{}', '3 high', '{"3 high"}', false, NULL, NULL, NULL, NULL, 'c82b753f-5a76-4a06-9436-cc03eee3adc7');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (14, 4, 4, 'daily: shop.large', 1, '{"daily: shop.report"}', 0, true, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.large', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.large}', false, true, NULL, 'bdbd1490-ee27-4246-b781-9e4d31f48e7d', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:11.899806+00', NULL, '2027-01-04 04:03:11.908747+00', '2027-01-04 04:03:11.928864+00', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 3}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.large', false, '{}', '4 daily', '{}', false, NULL, NULL, NULL, NULL, 'df6b62de-a01a-4fdf-82a0-7867f781c315');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (24, 6, 4, 'high: shop.high', 0, '{}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.high', 'high', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts}', false, true, NULL, '88db7f77-4341-4c16-bf3d-cff76116f275', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:12.174143+00', NULL, '2027-01-04 04:03:12.181233+00', '2027-01-04 04:03:12.221216+00', '{"files": [], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": "2027-01-04T04:03:12.214794Z", "recomputed": false}', NULL, 'shop.high', false, '{}', '6 high', '{"6 high"}', false, NULL, NULL, NULL, NULL, '2abd8c77-2b9c-49c6-8560-b2f90117a539');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (19, 4, 4, 'screen child', 6, '{"book when"}', 0, false, '{"kind": "child", "target": "shop.screening", "is_track": false, "is_covered": true}', 'shop', NULL, 'screen', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '8b99138b-1627-493f-8343-37d9576f3173', 'succeeded', true, false, 1, 0, 0, NULL, 6, NULL, '2027-01-04 04:03:13.233048+00', NULL, NULL, '2027-01-04 04:03:12.137282+00', '2027-01-04 04:03:12.23305+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, 'a5bc14c4-dc25-428a-ad95-97db2287d2a9');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (22, 5, 4, 'destination 0', 0, '{shop.orders}', 0, true, '{"kind": "provision", "areas": ["extracted"], "tables": ["shop.orders"], "outside": []}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 5, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{}', false, true, NULL, 'cbe1f9fd-be1f-4023-9483-9d3be833ed51', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:11.841746+00', NULL, '2027-01-04 04:03:11.850674+00', '2027-01-04 04:03:11.925515+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, 'ed751060-94e0-4fc8-af87-41c7eb7def7a');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (34, 8, 7, 'destination 0', 0, '{shop.orders}', 0, true, '{"kind": "provision", "areas": ["extracted"], "tables": ["shop.orders"], "outside": []}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 8, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{}', false, true, NULL, '6af6d27a-48b3-4f72-baa4-635125d0ecca', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:12.475999+00', NULL, '2027-01-04 04:03:12.481549+00', '2027-01-04 04:03:12.53378+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, '8696091e-8833-44b1-86aa-44e6a317e683');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (15, 4, 4, 'daily: shop.totals', 2, '{"publish 4 daily 0 0"}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.totals', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals}', false, true, NULL, 'd104de48-0c29-4736-a136-b5e249b459e6', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:11.899933+00', NULL, '2027-01-04 04:03:11.909162+00', '2027-01-04 04:03:12.002868+00', '{"files": [], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.totals', false, '{}', '4 daily', '{}', false, NULL, NULL, NULL, NULL, '5f370872-0a19-46c9-8a1d-9ff099caede7');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (16, 4, 4, 'daily: shop.report', 3, '{"publish 4 daily 0 0"}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.report', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.report}', false, true, NULL, 'acf8822b-a56a-41b4-afdf-5fd2b76d09e1', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:11.928967+00', NULL, '2027-01-04 04:03:11.928967+00', '2027-01-04 04:03:12.035954+00', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 3}, "track": null, "write": "export", "location": null}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.report', false, '{}', '4 daily', '{}', false, NULL, NULL, NULL, NULL, '150733b7-2c72-465d-8698-252cfa98522a');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (23, 5, 4, 'shop.orders', 1, '{}', 0, false, '{"kind": "stage", "part": 0, "scope": "raw.orders", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 5, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{raw.orders}', false, true, NULL, '2dcc0526-6866-43c6-9350-fa899df77e1e', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:11.925613+00', NULL, '2027-01-04 04:03:11.925613+00', '2027-01-04 04:03:12.07681+00', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "inode": "10340325.8efd63d700000000", "length": 28, "number": 2, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799035391724397215:1799035391724397215", "first_name": "in/1.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "discarded": false, "published": "2027-01-04T04:03:12.064997Z", "recomputed": false}', NULL, 'shop.orders', false, '{}', '5', '{5}', false, NULL, NULL, NULL, NULL, '95bef8a0-cb06-4774-9c68-d91c7077ef76');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (17, 4, 4, 'publish 4 daily 0 0', 4, '{"screen child"}', 0, false, '{"kind": "publish", "task": "daily", "tables": [], "exports": ["shop.report"], "rechecks": false, "execution": null, "redefines": null, "is_automatic": false, "outlasts_cancel": false}', 'shop', NULL, 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'aba47673-9776-4673-96b2-fd77bc3db3cc', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-04 04:03:12.057164+00', NULL, '2027-01-04 04:03:12.061107+00', '2027-01-04 04:03:12.11541+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": "2027-01-04T04:03:12.092524Z", "recomputed": false}', NULL, NULL, false, '{}', '4 daily', '{"4 daily"}', false, NULL, NULL, NULL, NULL, '79af6801-9143-4abf-9548-c1152b5b04ca');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (20, 4, 4, 'book when', 7, '{"book calls jobs:book"}', 0, true, '{"kind": "condition", "process": "shop.closing"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '6dce061a-f8cc-4ad7-bddb-04e57a068f18', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-04 04:03:12.249267+00', NULL, '2027-01-04 04:03:12.256478+00', '2027-01-04 04:03:12.275001+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, 'aff691a0-1cc9-4865-8e4b-6af02bb0350a');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (35, 8, 7, 'shop.orders', 1, '{}', 0, false, '{"kind": "stage", "part": 0, "scope": "raw.orders", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 8, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{raw.orders}', false, true, NULL, '2e6e36d7-f442-4c31-bb8b-4e8339d67019', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:12.533884+00', NULL, '2027-01-04 04:03:12.533885+00', '2027-01-04 04:03:12.814541+00', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "inode": "10338501.38f7a7a800000000", "length": 42, "number": 3, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799035392357670415:1799035392357670415", "first_name": "in/2.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "discarded": false, "published": "2027-01-04T04:03:12.758338Z", "recomputed": false}', NULL, 'shop.orders', false, '{}', '8', '{8}', false, NULL, NULL, NULL, NULL, 'b817642e-c9f4-4a99-9b5b-76b3c5b12dd9');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (30, 7, 7, 'mirror child', 5, '{}', 0, false, '{"kind": "child", "target": "shop.mirror", "is_track": true, "is_covered": true}', 'shop', NULL, 'mirror', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '40e7adb3-179d-43b1-a975-cf58d286f1ae', 'succeeded', true, false, 1, 0, 0, NULL, 8, NULL, '2027-01-04 04:03:13.843396+00', NULL, NULL, '2027-01-04 04:03:12.402509+00', '2027-01-04 04:03:12.843398+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, '6ab9a0de-2016-475d-89c0-eb9e40f2a18f');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (25, 7, 7, 'daily: shop.orders', 0, '{"daily: shop.large","daily: shop.totals"}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.orders', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, '27582996-ba9c-4259-94d4-dc90e86096cb', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:12.397102+00', NULL, '2027-01-04 04:03:12.401776+00', '2027-01-04 04:03:12.528937+00', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "inode": "10338501.38f7a7a800000000", "length": 42, "number": 3, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799035392357670415:1799035392357670415", "first_name": "in/2.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.orders', false, '{}', '7 daily', '{}', false, NULL, NULL, NULL, NULL, '5b71e623-aa4c-4fda-9fa4-4b96fce67b51');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (28, 7, 7, 'daily: shop.report', 3, '{"publish 7 daily 0 0"}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.report', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.report}', false, true, NULL, '2f3ff1d4-332e-4566-b4ea-36e0934df88d', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:12.654983+00', NULL, '2027-01-04 04:03:12.654984+00', '2027-01-04 04:03:12.76673+00', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 4}, "track": null, "write": "export", "location": null}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.report', false, '{}', '7 daily', '{}', false, NULL, NULL, NULL, NULL, 'b5f82d77-1c6e-4b78-9d43-da922514ce8f');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (31, 7, 7, 'screen child', 6, '{"book when"}', 0, false, '{"kind": "child", "target": "shop.screening", "is_track": false, "is_covered": true}', 'shop', NULL, 'screen', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '36e27c50-5481-4e18-b9d0-03cc240fdc8f', 'succeeded', true, false, 1, 0, 0, NULL, 9, NULL, '2027-01-04 04:03:13.928483+00', NULL, NULL, '2027-01-04 04:03:12.865635+00', '2027-01-04 04:03:12.928486+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, '5335ee22-dc34-449a-a58e-65f9d6cb92e8');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (32, 7, 7, 'book when', 7, '{"book calls jobs:book"}', 0, true, '{"kind": "condition", "process": "shop.closing"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '884006e2-3096-49ff-a536-547d12610285', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-04 04:03:12.934633+00', NULL, '2027-01-04 04:03:12.940256+00', '2027-01-04 04:03:12.945419+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, '74085379-1f15-4a33-9877-2fe454ac242e');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (33, 7, 7, 'book calls jobs:book', 8, '{}', 0, false, '{"kind": "python", "undo": "jobs:unbook", "python": "jobs:book"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '08327c34-a5a7-41d0-831c-bb80335073ab', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:12.945526+00', NULL, '2027-01-04 04:03:12.945526+00', '2027-01-04 04:03:12.973072+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": {"file": "out/2.txt"}, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, '685ec16a-3c3b-4d0e-9955-b3964fa0c24d');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (27, 7, 7, 'daily: shop.totals', 2, '{"publish 7 daily 0 0"}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.totals', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals}', false, true, NULL, '2641828c-2d14-4894-a27c-2f3417347424', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:12.554844+00', NULL, '2027-01-04 04:03:12.591313+00', '2027-01-04 04:03:12.725011+00', '{"files": [], "notes": ["Rebuilt, since the columns of shop.orders have changed."], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.totals', false, '{}', '7 daily', '{}', false, NULL, NULL, NULL, NULL, '095acfa8-f4cc-436d-8dc1-ba6e75486826');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (36, 9, 7, 'high: shop.high', 0, '{}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.high', 'high', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts}', false, true, NULL, '6b5b91d8-8889-4411-84af-cd7950bb1000', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 04:03:12.885888+00', NULL, '2027-01-04 04:03:12.887605+00', '2027-01-04 04:03:12.923929+00', '{"files": [], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": "2027-01-04T04:03:12.917775Z", "recomputed": false}', NULL, 'shop.high', false, '{}', '9 high', '{"9 high"}', false, NULL, NULL, NULL, NULL, '0e9729d9-f598-476c-b149-e0ec63c9a544');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (37, 10, 10, 'shop.totals', 0, '{}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": null, "sweeps": ["shop.totals"], "is_batch": false, "rebuilds": "everything", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.totals', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals}', false, true, NULL, 'e2eb99d8-19c9-4f86-a0e5-a31382dde93d', 'rolled_back', true, false, 1, 0, 0, NULL, NULL, 'undone', NULL, '2027-01-04 04:03:13.056673+00', NULL, '2027-01-04 04:03:13.068776+00', '2027-01-04 04:03:13.088358+00', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": "2027-01-04T04:03:13.079535Z", "recomputed": false}', NULL, 'shop.totals', false, '{}', '10', '{10}', false, NULL, NULL, NULL, NULL, '37f33ceb-991c-4ba8-bcf7-e021cd2ed835');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (38, 11, 11, 'undo 37', 0, '{}', 0, false, '{"kind": "compensate", "step": 37, "undo": null, "beneath": [], "datasets": [["shop.totals", "table", ""]], "dismantles": false, "recomputes": [], "is_automatic": false}', 'shop', 'shop.totals', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'e2eb99d8-19c9-4f86-a0e5-a31382dde93d', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-04 04:03:13.187497+00', NULL, '2027-01-04 04:03:13.194346+00', '2027-01-04 04:03:13.219156+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "undo", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": "2027-01-04T04:03:13.217864Z", "recomputed": false}', NULL, 'shop.totals', false, '{}', '11', '{11}', false, NULL, NULL, NULL, NULL, '07015e29-a285-48f5-84d8-7f50d8ebd884');


INSERT INTO rerail.strategies OVERRIDING SYSTEM VALUE VALUES (1, 'apart', '{"extracted.mode": "delta_merge", "processed.mode": "incremental", "extracted.schema": "raw", "processed.schema": null, "extracted.database": "existing", "extracted.connection": null, "extracted.schema_override": false, "processed.schema_override": false}', '{}', NULL, '{"database": null, "extracted": 36500, "processed": null}');


INSERT INTO rerail.totals VALUES ('execution', 'shop.closing', 'run', 'succeeded', 6, 1, 4.472145, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.closing', 'run', 'succeeded', 6, 2, 7.477474, 0);
INSERT INTO rerail.totals VALUES ('execution', 'shop.mirror', 'run', 'succeeded', 3, 1, 0.278662, 0);
INSERT INTO rerail.totals VALUES ('execution', 'shop.mirror', 'run', 'succeeded', 4, 2, 0.829128, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.mirror', 'run', 'succeeded', 2, 2, 0.127072, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.mirror', 'run', 'succeeded', 3, 4, 0.748705, 0);
INSERT INTO rerail.totals VALUES ('execution', 'shop.screening', 'run', 'succeeded', 2, 3, 0.189764, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.screening', 'run', 'succeeded', 2, 3, 0.111398, 0);
INSERT INTO rerail.totals VALUES ('execution', 'shop.closing', 'run', 'succeeded', 4, 2, 1.148353, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.closing', 'run', 'succeeded', 0, 1, 0.005163, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.closing', 'run', 'succeeded', 1, 4, 0.077245, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.closing', 'run', 'succeeded', 2, 11, 0.809099, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.closing', 'run', 'succeeded', 3, 6, 0.731139, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.closing', 'run', 'succeeded', 4, 3, 1.132006, 0);
INSERT INTO rerail.totals VALUES ('execution', 'shop.totals', 'rebuild', 'succeeded', 2, 1, 0.034843, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.totals', 'rebuild', 'succeeded', 1, 1, 0.019582, 0);
INSERT INTO rerail.totals VALUES ('execution', 'shop.totals', 'rollback', 'succeeded', 2, 1, 0.056952, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.totals', 'rollback', 'succeeded', 1, 1, 0.024810, 0);


INSERT INTO rerail.versions OVERRIDING SYSTEM VALUE VALUES (1, '{"projects":{"shop":{"folder":"/projects/shop","digest":"86d1f8cca2c192040fff8c27d7c1c72656c6eb9fda72a2cfac7e53de8b8cedef","sql_files":[],"imports":["jobs","pathlib","pathlib.Path"],"dbt_bundle":null,"name":"shop","stages":{"shop.orders":{"name":"shop.orders","place":{"file":"shop/rerail.yaml","line":4},"published_as":null,"inputs":{},"contracts":{"shop.orders":{"history":true,"shape":{"strategy":"merge","key":["id"],"deleted_when":null,"delete_missing":false,"timed_by":null,"origin":"file","cursor":null,"dbt_method":[],"inputs":{}},"logic":"e0e12471688d3b74e759be35","follows":"inserts","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"loaded":null,"time_zone":""}},"view_inputs":[],"kind":"source","definition":{"table":null,"sql":null,"cursor":null,"lookback":null,"allow_row_security":false,"changed_files":null,"known_rows":null,"file_order":null,"delimiter":null,"encoding":"utf-8","skip_rows":null,"skip_footer":0,"footer_prefix":null,"check_footer":true,"header":null,"nulls":[],"trim":false,"decimal":null,"date_format":null,"earliest_year":null,"sheet":null,"records":null,"format":null,"description":null,"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"merge","key":["id"],"latest_by":null,"deleted_when":null,"delete_missing":false,"track_columns":[],"new_columns":"add","checks":[{"not_null":[],"unique":[],"min_rows":null,"values":{},"references":{},"fresh":null,"sql":"select * from orders where n < 0","severity":"error"}],"indexes":[],"grants":[],"shared":false,"descriptions":{},"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"file":"in/*.csv","postgres":null,"database":null,"python":null,"dlt":null,"exclude_columns":[],"bad_rows":null,"rename_columns":{},"columns":{}}},"shop.totals":{"name":"shop.totals","place":{"file":"shop/rerail.yaml","line":10},"published_as":null,"inputs":{"shop.orders":{"load":"changed","by":["city"],"column":null}},"contracts":{"shop.totals":{"history":false,"shape":{"strategy":"overwrite","key":[],"deleted_when":null,"delete_missing":false,"timed_by":null,"origin":null,"cursor":null,"dbt_method":[],"inputs":{"shop.orders":{"load":"changed","by":["city"],"column":null}}},"logic":"e5a15c4adb5fa31ccb85086a","follows":"rows","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"loaded":null,"time_zone":""}},"view_inputs":[],"kind":"query","definition":{"description":null,"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"track_columns":[],"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"descriptions":{},"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select city, sum(n) as n from orders group by 1","inputs":{"orders":{"load":"changed","by":["city"],"column":null}}},"sql":{"text":"select city, sum(n) as n from orders group by 1","place":{"file":"shop/rerail.yaml","line":11},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"f56b2609835c867fd17d941b","reads_unmanaged":false,"outside":[],"behind_views":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":["city"]}},"shop.large":{"name":"shop.large","place":{"file":"shop/rerail.yaml","line":13},"published_as":null,"inputs":{"shop.orders":{"load":"all","by":[],"column":null}},"contracts":{"shop.large":{"history":false,"shape":{"strategy":"overwrite","key":[],"deleted_when":null,"delete_missing":false,"timed_by":null,"origin":null,"cursor":null,"dbt_method":[],"inputs":{}},"logic":"751c0def6af643090b64ffab","follows":"nothing","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"loaded":null,"time_zone":""}},"view_inputs":[],"kind":"query","definition":{"description":null,"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"track_columns":[],"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"descriptions":{},"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select id from orders order by id","inputs":{}},"sql":{"text":"select id from orders order by id","place":{"file":"shop/rerail.yaml","line":13},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"57b7310e4b3229f7e541175b","reads_unmanaged":false,"outside":[],"behind_views":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}},"shop.high":{"name":"shop.high","place":{"file":"shop/rerail.yaml","line":17},"published_as":null,"inputs":{"shop.orders":{"load":"new","by":[],"column":null}},"contracts":{"shop.alerts":{"history":true,"shape":{"strategy":"append","key":[],"deleted_when":null,"delete_missing":false,"timed_by":null,"origin":null,"cursor":null,"dbt_method":[],"inputs":{"shop.orders":{"load":"new","by":[],"column":null}}},"logic":"83e1886c43dee784c29c47dd","follows":"nothing","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"loaded":null,"time_zone":""}},"view_inputs":[],"kind":"analysis","definition":{"description":null,"renamed_from":null,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"inputs":{"orders":{"load":"new","by":[],"column":null}},"python":null,"outputs":{"shop.alerts":"select id from orders where n > 1"}},"sql":{"shop.alerts":{"text":"select id from orders where n > 1","place":{"file":"shop/rerail.yaml","line":17},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"2bcfb535499dee208dbed919","reads_unmanaged":false,"outside":[],"behind_views":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}}},"shop.report":{"name":"shop.report","place":{"file":"shop/rerail.yaml","line":19},"published_as":null,"inputs":{"shop.large":{"load":"all","by":[],"column":null}},"contracts":{"shop.report":{"history":false,"shape":{"strategy":"overwrite","key":[],"deleted_when":null,"delete_missing":false,"timed_by":null,"origin":null,"cursor":null,"dbt_method":[],"inputs":{}},"logic":"c473bbcfb1858a476b8ab43a","follows":"nothing","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"loaded":null,"time_zone":""}},"view_inputs":[],"kind":"export","definition":{"description":null,"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"input":"shop.large","file":"out/ids.csv","formula_guard":true}}},"tracks":{"shop.daily":{"schedule":{"cron":null,"every":null,"at":"2999-01-01T06:00:00","timezone":"UTC","overlap":"skip","catch_up":"latest","params":{}},"on_problem":[],"late_after":null,"roots":["shop.orders"],"exclude":["shop.high"],"on_failure":"hold","data_strategy":null,"extracted_schema":null,"processed_schema":null,"replicate":null},"shop.mirror":{"schedule":null,"on_problem":[],"late_after":null,"roots":["shop.orders"],"exclude":["shop.totals","shop.large","shop.high"],"on_failure":"hold","data_strategy":"apart","extracted_schema":null,"processed_schema":null,"replicate":null}},"track_places":{"shop.daily":{"file":"shop/rerail.yaml","line":23},"shop.mirror":{"file":"shop/rerail.yaml","line":24}},"stores":{"shop.alerts":{"description":null,"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"track_columns":[],"new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"descriptions":{}}},"store_places":{"shop.alerts":{"file":"shop/rerail.yaml","line":15}},"checks":{"shop.orders":[{"text":"select * from orders where n < 0","place":{"file":"shop/rerail.yaml","line":8},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"871d2c21f9e91e520e2728a2","reads_unmanaged":false,"outside":[],"behind_views":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}]},"processes":{"shop.screening":{"name":"shop.screening","place":{"file":"shop/rerail.yaml","line":26},"definition":{"schedule":null,"on_problem":[],"late_after":null,"tasks":{"high":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":"shop.high","track":null,"process":null,"python":null,"undo":null,"notify":null,"message":null,"after":[],"when":null,"optional":false,"compensate":true,"params":{}}},"params":{},"triggers":[],"on_failure":"rollback"},"conditions":{}},"shop.closing":{"name":"shop.closing","place":{"file":"shop/rerail.yaml","line":27},"definition":{"schedule":null,"on_problem":[],"late_after":null,"tasks":{"daily":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":"shop.daily","process":null,"python":null,"undo":null,"notify":null,"message":null,"after":[],"when":null,"optional":false,"compensate":true,"params":{}},"mirror":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":"shop.mirror","process":null,"python":null,"undo":null,"notify":null,"message":null,"after":[],"when":null,"optional":false,"compensate":true,"params":{}},"screen":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":null,"process":"shop.screening","python":null,"undo":null,"notify":null,"message":null,"after":["daily"],"when":null,"optional":false,"compensate":true,"params":{}},"book":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":null,"process":null,"python":"jobs:book","undo":"jobs:unbook","notify":null,"message":null,"after":["screen"],"when":"select true","optional":false,"compensate":true,"params":{}}},"params":{"day":{"default":null,"required":true}},"triggers":[],"on_failure":"rollback"},"conditions":{"book":{"text":"select true","place":{"file":"shop/rerail.yaml","line":33},"relations":{},"edits":[],"reads":[],"digest":"f426ab263a8ca67e47ffcfb5","reads_unmanaged":false,"outside":[],"behind_views":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}}}},"strategies":{"apart":{"extracted":{"schema":"raw","schema_override":false,"delete_after_days":36500,"database":"existing","mode":null,"connection":null},"processed":{"schema":null,"schema_override":false,"delete_after_days":null,"mode":null},"delete_database_after_days":null,"renamed_from":null}},"strategy_places":{"apart":{"file":"shop/rerail.yaml","line":21}},"keep_history":null,"on_problem":[],"pools":{},"dbt":null,"code":{"jobs.py":"from pathlib import Path\n\n\ndef book(ctx):\n    print(\"booking\")\n    Path(f\"out/{ctx.params[''day'']}.txt\").write_text(\"booked\")\n    return {\"file\": f\"out/{ctx.params[''day'']}.txt\"}\n\n\ndef unbook(ctx):\n    Path(ctx.result[\"file\"]).unlink()\n"},"variables":[],"former_folders":[]}},"ids":{},"adoptions":[],"branch":null}', '[{"digest": "86d1f8cca2c192040fff8c27d7c1c72656c6eb9fda72a2cfac7e53de8b8cedef", "folder": "/projects/shop", "imports": ["jobs", "pathlib", "pathlib.Path"], "sql_files": [], "dbt_bundle": null}]', '2027-01-04 04:03:06.562501+00', '{}', NULL, NULL, NULL);


INSERT INTO rerail_data.check_results VALUES (1, '14be3bc7964c7d79', '{"1": 21}', NULL, NULL, 0, '');
INSERT INTO rerail_data.check_results VALUES (2, '14be3bc7964c7d79', '{"2": 29}', NULL, NULL, 0, '');
INSERT INTO rerail_data.check_results VALUES (1, '14be3bc7964c7d79', '{"1": 41}', NULL, NULL, 0, '');
INSERT INTO rerail_data.check_results VALUES (2, '14be3bc7964c7d79', '{"2": 46}', NULL, NULL, 0, '');


INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (1, 2, '2', '2027-01-04 04:03:10.977596+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (2, 1, '1 daily', '2027-01-04 04:03:11.117534+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (3, 3, '3 high', '2027-01-04 04:03:11.212415+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (4, 5, '5', '2027-01-04 04:03:12.064997+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (5, 4, '4 daily', '2027-01-04 04:03:12.092524+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (6, 6, '6 high', '2027-01-04 04:03:12.214794+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (7, 8, '8', '2027-01-04 04:03:12.758338+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (8, 7, '7 daily', '2027-01-04 04:03:12.799294+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (9, 9, '9 high', '2027-01-04 04:03:12.917775+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (10, 10, '10', '2027-01-04 04:03:13.079535+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (11, 11, '11', '2027-01-04 04:03:13.217864+00');


INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (3, 'shop.large', 'table', '', 47, true, true, 6, '{"key": [], "view": null, "columns": [{"name": "id", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": false, "is_versioned": false}', 4, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-04 04:03:12.571879+00', 'shop.large', 'shop.large', DEFAULT, NULL, NULL, NULL, 47, 6, false, '{}', '{}', '{}', 0, 0, NULL, 314, NULL, NULL, 0);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (1, 'shop.orders', 'table', '', 41, true, true, 42, '{"key": ["id"], "view": null, "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "numeric", "provisional": false}, {"name": "note", "type": "text", "provisional": false}], "indexes": [], "accumulates": true, "is_versioned": false}', 4, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-04 04:03:12.408285+00', 'shop.orders', 'shop.orders', DEFAULT, NULL, NULL, NULL, 41, 42, false, '{}', '{}', '{}', 0, 0, NULL, 49308, NULL, NULL, 0);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (6, 'shop.alerts', 'table', '', 58, true, true, 16, '{"key": [], "view": null, "columns": [{"name": "id", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true, "is_versioned": false}', 4, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-04 04:03:12.901153+00', 'shop.alerts', 'shop.alerts', DEFAULT, NULL, NULL, NULL, 58, 16, false, '{}', '{}', '{}', 0, 0, NULL, 0, NULL, NULL, 0);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (2, 'shop.orders', 'table', 'raw.orders', 46, true, true, 50, '{"key": ["id"], "view": null, "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "numeric", "provisional": false}, {"name": "note", "type": "text", "provisional": false}], "indexes": [], "accumulates": true, "is_versioned": false}', 4, NULL, '{}', '{"part": "extracted", "execution": 8, "has_cursor": false, "run_by_run": false}', 3, 604800, NULL, 0, '2027-01-04 04:03:12.559092+00', 'shop.orders', 'raw.orders', DEFAULT, NULL, NULL, NULL, 46, 50, false, '{}', '{}', '{}', 0, 0, NULL, 49308, NULL, NULL, 0);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (5, 'shop.report', 'file', '', 49, true, false, NULL, '{"key": [], "view": null, "columns": [], "indexes": [], "accumulates": false, "is_versioned": false}', 4, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-04 04:03:12.673215+00', 'shop.report', 'shop.report', DEFAULT, NULL, NULL, NULL, 49, NULL, false, '{}', '{}', '{}', 0, 0, NULL, 16, NULL, NULL, 0);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (4, 'shop.totals', 'table', '', 66, true, true, 7, '{"key": [], "view": null, "columns": [{"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "numeric", "provisional": false}], "indexes": [], "accumulates": true, "is_versioned": false}', 2, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-04 04:03:13.204895+00', 'shop.totals', 'shop.totals', DEFAULT, NULL, NULL, NULL, 66, 7, false, '{}', '{}', '{}', 0, 0, NULL, 258, NULL, NULL, 0);


INSERT INTO rerail_data.expiries VALUES (11, 2, 9, '{"part": "extracted", "execution": 2, "has_cursor": false, "run_by_run": false}', false);
INSERT INTO rerail_data.expiries VALUES (23, 2, 33, '{"part": "extracted", "execution": 5, "has_cursor": false, "run_by_run": false}', false);
INSERT INTO rerail_data.expiries VALUES (35, 2, 54, '{"part": "extracted", "execution": 8, "has_cursor": false, "run_by_run": false}', false);


INSERT INTO rerail_data.files VALUES (1, 1, 'in/0.csv', 28, '1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc', '1799035386989354835:1799035386989354835', 2, '201c9d42', '44136fa3', NULL, NULL, 1, 28, 'in/0.csv', 1, 0, '10339990.a2eb167500000000', false, NULL, NULL);
INSERT INTO rerail_data.files VALUES (5, 2, 'in/0.csv', 28, '1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc', '1799035386989354835:1799035386989354835', 2, '201c9d42', '44136fa3', NULL, NULL, 1, 28, 'in/0.csv', 5, 0, '10339990.a2eb167500000000', false, NULL, NULL);
INSERT INTO rerail_data.files VALUES (21, 1, 'in/1.csv', 28, 'c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143', '1799035391724397215:1799035391724397215', 2, '201c9d42', '44136fa3', NULL, NULL, 2, 28, 'in/1.csv', 21, 0, '10340325.8efd63d700000000', false, NULL, NULL);
INSERT INTO rerail_data.files VALUES (29, 2, 'in/1.csv', 28, 'c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143', '1799035391724397215:1799035391724397215', 2, '201c9d42', '44136fa3', NULL, NULL, 2, 28, 'in/1.csv', 29, 0, '10340325.8efd63d700000000', false, NULL, NULL);
INSERT INTO rerail_data.files VALUES (41, 1, 'in/2.csv', 42, 'c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738', '1799035392357670415:1799035392357670415', 2, '201c9d42', '44136fa3', NULL, NULL, 3, 42, 'in/2.csv', 41, 0, '10338501.38f7a7a800000000', false, NULL, NULL);
INSERT INTO rerail_data.files VALUES (46, 2, 'in/2.csv', 42, 'c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738', '1799035392357670415:1799035392357670415', 2, '201c9d42', '44136fa3', NULL, NULL, 3, 42, 'in/2.csv', 46, 0, '10338501.38f7a7a800000000', false, NULL, NULL);


INSERT INTO rerail_data.heap_1 VALUES (1, 9223372036854775807, 1, 1, 0, 1, 'Oslo', 1);
INSERT INTO rerail_data.heap_1 VALUES (21, 9223372036854775807, 21, 2, 0, 2, 'Rome', 3);
INSERT INTO rerail_data.heap_1 VALUES (21, 9223372036854775807, 21, 2, 0, 3, 'Oslo', 4);


INSERT INTO rerail_data.heap_16 VALUES (16, 9223372036854775807, 16, 0, 0, 2);
INSERT INTO rerail_data.heap_16 VALUES (36, 9223372036854775807, 36, 0, 0, 2);
INSERT INTO rerail_data.heap_16 VALUES (36, 9223372036854775807, 36, 0, 0, 3);
INSERT INTO rerail_data.heap_16 VALUES (58, 9223372036854775807, 58, 0, 0, 1);


INSERT INTO rerail_data.heap_42 VALUES (21, 9223372036854775807, 21, 2, 0, 2, 'Rome', 3, NULL);
INSERT INTO rerail_data.heap_42 VALUES (21, 9223372036854775807, 21, 2, 0, 3, 'Oslo', 4, NULL);
INSERT INTO rerail_data.heap_42 VALUES (41, 9223372036854775807, 41, 3, 0, 1, 'Rome', 2.5, 'moved');
INSERT INTO rerail_data.heap_42 VALUES (41, 9223372036854775807, 41, 3, 0, 4, 'Oslo', 1, NULL);


INSERT INTO rerail_data.heap_5 VALUES (5, 9223372036854775807, 5, 1, 0, 1, 'Oslo', 1);
INSERT INTO rerail_data.heap_5 VALUES (29, 9223372036854775807, 29, 2, 0, 2, 'Rome', 3);
INSERT INTO rerail_data.heap_5 VALUES (29, 9223372036854775807, 29, 2, 0, 3, 'Oslo', 4);


INSERT INTO rerail_data.heap_50 VALUES (29, 9223372036854775807, 29, 2, 0, 2, 'Rome', 3, NULL);
INSERT INTO rerail_data.heap_50 VALUES (29, 9223372036854775807, 29, 2, 0, 3, 'Oslo', 4, NULL);
INSERT INTO rerail_data.heap_50 VALUES (46, 9223372036854775807, 46, 3, 0, 1, 'Rome', 2.5, 'moved');
INSERT INTO rerail_data.heap_50 VALUES (46, 9223372036854775807, 46, 3, 0, 4, 'Oslo', 1, NULL);


INSERT INTO rerail_data.heap_6 VALUES (47, 9223372036854775807, 47, 0, 1, 1);
INSERT INTO rerail_data.heap_6 VALUES (47, 9223372036854775807, 47, 0, 2, 2);
INSERT INTO rerail_data.heap_6 VALUES (47, 9223372036854775807, 47, 0, 3, 3);
INSERT INTO rerail_data.heap_6 VALUES (47, 9223372036854775807, 47, 0, 4, 4);


INSERT INTO rerail_data.heap_7 VALUES (66, 9223372036854775807, 51, 0, 0, 'Oslo', 5);
INSERT INTO rerail_data.heap_7 VALUES (66, 9223372036854775807, 51, 0, 0, 'Rome', 5.5);


INSERT INTO rerail_data.heaps VALUES (6, 3, true, NULL, NULL, NULL, '790', NULL);
INSERT INTO rerail_data.heaps VALUES (7, 4, true, NULL, NULL, NULL, '790', NULL);
INSERT INTO rerail_data.heaps VALUES (16, 6, true, NULL, NULL, NULL, '820', NULL);
INSERT INTO rerail_data.heaps VALUES (5, 2, true, 46, '{"key": ["id"], "view": null, "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true, "is_versioned": false}', 3, '790', '944');
INSERT INTO rerail_data.heaps VALUES (50, 2, true, NULL, NULL, NULL, '930', NULL);
INSERT INTO rerail_data.heaps VALUES (1, 1, true, 41, '{"key": ["id"], "view": null, "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true, "is_versioned": false}', 3, '765', '951');
INSERT INTO rerail_data.heaps VALUES (42, 1, true, NULL, NULL, NULL, '914', NULL);


INSERT INTO rerail_data.loads VALUES (1, 1, 1, 'shop.orders', 'merge', true, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 04:03:07.187748+00', '{}', NULL, NULL, '{}', 1, 2, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (5, 2, 11, 'shop.orders', 'merge', true, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 04:03:10.856527+00', '{}', NULL, NULL, '{}', 5, 2, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (6, 3, 2, 'shop.large', 'overwrite', true, true, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "751c0def6af643090b64ffab", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 04:03:10.852981+00', '{}', NULL, NULL, '{}', 6, 2, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (7, 4, 3, 'shop.totals', 'replace', true, true, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 04:03:10.883742+00', '{}', NULL, NULL, '{}', 7, 2, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (13, 5, 4, 'shop.report', 'export', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, '{"path": "out/ids.csv", "sha256": "1d1c91d15ace6e21ea5f551e16e717f326992bdf800f6696628859be29b906bf", "staged_as": "6257d16bd08c-4.1.aa5e0160.new", "project_id": "shop", "earlier_sha256": null}', NULL, '{"logic": "c473bbcfb1858a476b8ab43a", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 04:03:11.013181+00', '{}', NULL, NULL, '{}', NULL, 2, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (16, 6, 12, 'shop.high', 'append', true, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "83e1886c43dee784c29c47dd", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": [], "load": "new", "column": null}}, "origin": null, "strategy": "append", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 04:03:11.183337+00', '{}', NULL, NULL, '{}', 16, 1, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (21, 1, 13, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, NULL, 1, 77, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 04:03:11.774089+00', '{}', NULL, NULL, '{}', 1, 3, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (24, 3, 14, 'shop.large', 'overwrite', true, true, '{"deleted": 2, "updated": 0, "inserted": 3}', true, NULL, 6, 125, NULL, NULL, '{"logic": "751c0def6af643090b64ffab", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 04:03:11.910609+00', '{}', 6, NULL, '{}', 6, 3, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (27, 4, 15, 'shop.totals', 'replace', false, false, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 7, 129, NULL, NULL, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 04:03:11.911722+00', '{}', NULL, NULL, '{}', 7, 2, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (28, 5, 16, 'shop.report', 'export', false, false, '{"deleted": 2, "updated": 0, "inserted": 3}', true, NULL, NULL, 7, '{"path": "out/ids.csv", "sha256": "08960951a574fb605cd0cbfdda1ed52d0ee249db697e725d85c5f724140e6dba", "staged_as": "6257d16bd08c-16.1.8981d128.new", "project_id": "shop", "earlier_sha256": "1d1c91d15ace6e21ea5f551e16e717f326992bdf800f6696628859be29b906bf"}', NULL, '{"logic": "c473bbcfb1858a476b8ab43a", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 04:03:11.9335+00', '{}', NULL, NULL, '{}', NULL, 3, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (29, 2, 23, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, NULL, 5, 77, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 04:03:11.937059+00', '{}', NULL, NULL, '{}', 5, 3, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (46, 2, 35, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, '{"key": ["id"], "view": null, "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true, "is_versioned": false}', 50, 49231, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 04:03:12.540323+00', '{}', NULL, NULL, '{}', 50, 4, true, 5, 77, NULL);
INSERT INTO rerail_data.loads VALUES (36, 6, 24, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "83e1886c43dee784c29c47dd", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": [], "load": "new", "column": null}}, "origin": null, "strategy": "append", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 04:03:12.188201+00', '{}', NULL, NULL, '{}', 16, 3, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (41, 1, 25, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, '{"key": ["id"], "view": null, "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true, "is_versioned": false}', 42, 49231, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 04:03:12.402621+00', '{}', NULL, NULL, '{}', 42, 4, true, 1, 77, NULL);
INSERT INTO rerail_data.loads VALUES (47, 3, 26, 'shop.large', 'overwrite', true, true, '{"deleted": 3, "updated": 0, "inserted": 4}', true, NULL, 6, 189, NULL, NULL, '{"logic": "751c0def6af643090b64ffab", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 04:03:12.570769+00', '{}', 24, NULL, '{}', 6, 4, true, NULL, 125, NULL);
INSERT INTO rerail_data.loads VALUES (51, 4, 27, 'shop.totals', 'overwrite', true, true, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 7, 129, NULL, NULL, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 04:03:12.595277+00', '{}', NULL, NULL, '{}', 7, 2, true, NULL, 129, NULL);
INSERT INTO rerail_data.loads VALUES (49, 5, 28, 'shop.report', 'export', false, false, '{"deleted": 3, "updated": 0, "inserted": 4}', true, NULL, NULL, 9, '{"path": "out/ids.csv", "sha256": "aa8a2a505df301970200bfd0608e1b6dca5bcacf29b83541a345afca37335174", "staged_as": "6257d16bd08c-28.1.c74bb954.new", "project_id": "shop", "earlier_sha256": "08960951a574fb605cd0cbfdda1ed52d0ee249db697e725d85c5f724140e6dba"}', NULL, '{"logic": "c473bbcfb1858a476b8ab43a", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 04:03:12.66055+00', '{}', NULL, NULL, '{}', NULL, 4, true, NULL, 7, NULL);
INSERT INTO rerail_data.loads VALUES (58, 6, 36, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "83e1886c43dee784c29c47dd", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": [], "load": "new", "column": null}}, "origin": null, "strategy": "append", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 04:03:12.893104+00', '{}', NULL, NULL, '{}', 16, 4, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (63, 4, 37, 'shop.totals', 'overwrite', true, true, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 7, 131, NULL, 66, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 04:03:13.069344+00', '{}', 51, NULL, '{}', 7, 2, true, NULL, 258, NULL);
INSERT INTO rerail_data.loads VALUES (66, 4, 38, NULL, 'undo', false, false, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 7, 262, NULL, 66, NULL, '2027-01-04 04:03:13.204221+00', '{}', NULL, 63, '{}', 7, 2, true, NULL, -4, NULL);


INSERT INTO rerail_data.migrations VALUES (1, '2027-01-04 04:03:06.244084+00');
INSERT INTO rerail_data.migrations VALUES (2, '2027-01-04 04:03:06.244084+00');


INSERT INTO rerail_data.owner VALUES ('1e524dbb-f365-486f-8794-b3b0c2ddd840', true);


INSERT INTO rerail_data.prepared_by VALUES (2);
INSERT INTO rerail_data.prepared_by VALUES (5);
INSERT INTO rerail_data.prepared_by VALUES (8);


INSERT INTO rerail_data.publications VALUES (2, 1, 5);
INSERT INTO rerail_data.publications VALUES (1, 2, 1);
INSERT INTO rerail_data.publications VALUES (3, 2, 6);
INSERT INTO rerail_data.publications VALUES (4, 2, 7);
INSERT INTO rerail_data.publications VALUES (5, 2, 13);
INSERT INTO rerail_data.publications VALUES (6, 3, 16);
INSERT INTO rerail_data.publications VALUES (2, 4, 29);
INSERT INTO rerail_data.publications VALUES (1, 5, 21);
INSERT INTO rerail_data.publications VALUES (3, 5, 24);
INSERT INTO rerail_data.publications VALUES (4, 5, 27);
INSERT INTO rerail_data.publications VALUES (5, 5, 28);
INSERT INTO rerail_data.publications VALUES (6, 6, 36);
INSERT INTO rerail_data.publications VALUES (2, 7, 46);
INSERT INTO rerail_data.publications VALUES (1, 8, 41);
INSERT INTO rerail_data.publications VALUES (3, 8, 47);
INSERT INTO rerail_data.publications VALUES (4, 8, 51);
INSERT INTO rerail_data.publications VALUES (5, 8, 49);
INSERT INTO rerail_data.publications VALUES (6, 9, 58);
INSERT INTO rerail_data.publications VALUES (4, 10, 63);
INSERT INTO rerail_data.publications VALUES (4, 11, 66);


INSERT INTO rerail_data.reads VALUES (2, 1, 1, false);
INSERT INTO rerail_data.reads VALUES (3, 1, 1, false);
INSERT INTO rerail_data.reads VALUES (4, 3, 6, false);
INSERT INTO rerail_data.reads VALUES (12, 1, 1, false);
INSERT INTO rerail_data.reads VALUES (14, 1, 21, false);
INSERT INTO rerail_data.reads VALUES (15, 1, 21, false);
INSERT INTO rerail_data.reads VALUES (16, 3, 24, false);
INSERT INTO rerail_data.reads VALUES (24, 1, 21, false);
INSERT INTO rerail_data.reads VALUES (26, 1, 41, false);
INSERT INTO rerail_data.reads VALUES (27, 1, 41, false);
INSERT INTO rerail_data.reads VALUES (28, 3, 47, false);
INSERT INTO rerail_data.reads VALUES (36, 1, 41, false);
INSERT INTO rerail_data.reads VALUES (37, 1, 41, false);


INSERT INTO rerail_data.recreated_views VALUES ('raw.orders', NULL, NULL, NULL);
INSERT INTO rerail_data.recreated_views VALUES ('shop.orders', NULL, NULL, NULL);
INSERT INTO rerail_data.recreated_views VALUES ('public.mine', 17532, ' SELECT id
   FROM shop.orders;', ' SELECT id
   FROM shop.orders;');


INSERT INTO rerail_data.removed_1 VALUES (1, 21, 1, 1, 0, 2, 'Rome', 2);


INSERT INTO rerail_data.removed_42 VALUES (1, 41, 1, 1, 0, 1, 'Oslo', 1, NULL);


INSERT INTO rerail_data.removed_5 VALUES (5, 29, 5, 1, 0, 2, 'Rome', 2);


INSERT INTO rerail_data.removed_50 VALUES (5, 46, 5, 1, 0, 1, 'Oslo', 1, NULL);


INSERT INTO rerail_data.removed_6 VALUES (6, 24, 6, 0, 1, 1);
INSERT INTO rerail_data.removed_6 VALUES (6, 24, 6, 0, 2, 2);
INSERT INTO rerail_data.removed_6 VALUES (24, 47, 24, 0, 1, 1);
INSERT INTO rerail_data.removed_6 VALUES (24, 47, 24, 0, 2, 2);
INSERT INTO rerail_data.removed_6 VALUES (24, 47, 24, 0, 3, 3);


INSERT INTO rerail_data.removed_7 VALUES (7, 27, 7, 0, 0, 'Oslo', 1);
INSERT INTO rerail_data.removed_7 VALUES (7, 27, 7, 0, 0, 'Rome', 2);
INSERT INTO rerail_data.removed_7 VALUES (27, 51, 27, 0, 0, 'Oslo', 5);
INSERT INTO rerail_data.removed_7 VALUES (27, 51, 27, 0, 0, 'Rome', 3);
INSERT INTO rerail_data.removed_7 VALUES (51, 63, 51, 0, 0, 'Oslo', 5);
INSERT INTO rerail_data.removed_7 VALUES (51, 63, 51, 0, 0, 'Rome', 5.5);
INSERT INTO rerail_data.removed_7 VALUES (63, 66, 63, 0, 0, 'Oslo', 5);
INSERT INTO rerail_data.removed_7 VALUES (63, 66, 63, 0, 0, 'Rome', 5.5);


INSERT INTO rerail_data.runs VALUES (10, 1, 2, 1, NULL, 'destination', 4, '2027-01-04 04:03:10.80752+00', false, '{}', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', NULL, false, false, false, '0377ed2b-5454-49d5-9fbc-a5ad63590b3d', false);
INSERT INTO rerail_data.runs VALUES (11, 1, 2, 1, 'shop.orders', NULL, 8, '2027-01-04 04:03:10.977537+00', true, '{"source": {"header": {"usual": ["id", "city", "n"]}}}', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "inode": "10339990.a2eb167500000000", "length": 28, "number": 1, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799035386989354835:1799035386989354835", "first_name": "in/0.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'raw.orders', '2', false, true, false, '64e74f8d-2dbb-46d6-8b35-246c7992cad1', false);
INSERT INTO rerail_data.runs VALUES (5, 1, 1, 1, NULL, NULL, 15, '2027-01-04 04:03:11.117472+00', false, '{}', '{}', NULL, '', NULL, false, false, false, '2e013277-dc5f-4af1-88d9-9a6d8c5d7160', false);
INSERT INTO rerail_data.runs VALUES (1, 1, 1, 1, 'shop.orders', NULL, 3, '2027-01-04 04:03:11.117231+00', true, '{"source": {"header": {"usual": ["id", "city", "n"]}}}', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "inode": "10339990.a2eb167500000000", "length": 28, "number": 1, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799035386989354835:1799035386989354835", "first_name": "in/0.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '1 daily', false, false, false, 'ffe1cc09-51f2-413f-83d4-854241aa31fc', false);
INSERT INTO rerail_data.runs VALUES (2, 1, 1, 1, 'shop.large', NULL, 10, '2027-01-04 04:03:11.117231+00', true, '{"columns of shop.large": "cd6f802bf1a9dcb3"}', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '1 daily', false, false, false, 'b2092469-f175-41ec-9b1f-de66b721ae26', false);
INSERT INTO rerail_data.runs VALUES (3, 1, 1, 1, 'shop.totals', NULL, 12, '2027-01-04 04:03:11.117231+00', true, '{"columns of shop.totals": "1798333994b752ce"}', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '1 daily', false, false, false, '704e4d96-19e3-4f4e-8389-ab0a0cd55a58', false);
INSERT INTO rerail_data.runs VALUES (22, 1, 5, 4, NULL, 'destination', 25, '2027-01-04 04:03:11.917012+00', false, '{}', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', NULL, false, false, false, 'ed751060-94e0-4fc8-af87-41c7eb7def7a', false);
INSERT INTO rerail_data.runs VALUES (23, 1, 5, 4, 'shop.orders', NULL, 32, '2027-01-04 04:03:12.064962+00', true, '{"source": {"header": {"usual": ["id", "city", "n"]}}}', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "inode": "10340325.8efd63d700000000", "length": 28, "number": 2, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799035391724397215:1799035391724397215", "first_name": "in/1.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'raw.orders', '5', false, true, false, '95bef8a0-cb06-4774-9c68-d91c7077ef76', false);
INSERT INTO rerail_data.runs VALUES (17, 1, 4, 4, NULL, NULL, 35, '2027-01-04 04:03:12.092466+00', false, '{}', '{}', NULL, '', NULL, false, false, false, '79af6801-9143-4abf-9548-c1152b5b04ca', false);
INSERT INTO rerail_data.runs VALUES (15, 1, 4, 4, 'shop.totals', NULL, 30, '2027-01-04 04:03:12.092202+00', true, '{"columns of shop.totals": "1798333994b752ce"}', '{"files": [], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '4 daily', false, false, false, '5f370872-0a19-46c9-8a1d-9ff099caede7', false);
INSERT INTO rerail_data.runs VALUES (34, 1, 8, 7, NULL, 'destination', 45, '2027-01-04 04:03:12.528503+00', false, '{}', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', NULL, false, false, false, '8696091e-8833-44b1-86aa-44e6a317e683', false);
INSERT INTO rerail_data.runs VALUES (4, 1, 1, 1, 'shop.report', NULL, 14, '2027-01-04 04:03:11.117231+00', true, '{}', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "export", "location": null}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '1 daily', false, false, false, '6284901c-0f9d-4531-8843-101ba5a154f5', false);
INSERT INTO rerail_data.runs VALUES (12, 1, 3, 1, 'shop.high', NULL, 17, '2027-01-04 04:03:11.212385+00', true, '{"columns of shop.alerts": "79e87d87de392175"}', '{"files": [], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '3 high', false, true, false, 'c82b753f-5a76-4a06-9436-cc03eee3adc7', false);
INSERT INTO rerail_data.runs VALUES (9, 1, 1, 1, NULL, 'book', 20, '2027-01-04 04:03:11.607534+00', false, '{}', '{"files": [], "notes": [], "tests": [], "action": null, "result": {"file": "out/0.txt"}, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', NULL, false, false, false, '3ede4c51-780d-431c-ae8f-f1b9bbbec3de', false);
INSERT INTO rerail_data.runs VALUES (13, 1, 4, 4, 'shop.orders', NULL, 22, '2027-01-04 04:03:12.092202+00', true, '{"source": {"header": {"usual": ["id", "city", "n"]}}}', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "inode": "10340325.8efd63d700000000", "length": 28, "number": 2, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799035391724397215:1799035391724397215", "first_name": "in/1.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '4 daily', false, false, false, '1b423750-b93e-48f7-915d-d77c1da0a1c7', false);
INSERT INTO rerail_data.runs VALUES (14, 1, 4, 4, 'shop.large', NULL, 26, '2027-01-04 04:03:12.092202+00', true, '{"columns of shop.large": "cd6f802bf1a9dcb3"}', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 3}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '4 daily', false, false, false, 'df6b62de-a01a-4fdf-82a0-7867f781c315', false);
INSERT INTO rerail_data.runs VALUES (16, 1, 4, 4, 'shop.report', NULL, 31, '2027-01-04 04:03:12.092202+00', true, '{}', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 3}, "track": null, "write": "export", "location": null}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '4 daily', false, false, false, '150733b7-2c72-465d-8698-252cfa98522a', false);
INSERT INTO rerail_data.runs VALUES (24, 1, 6, 4, 'shop.high', NULL, 37, '2027-01-04 04:03:12.21476+00', true, '{"columns of shop.alerts": "79e87d87de392175"}', '{"files": [], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '6 high', false, true, false, '2abd8c77-2b9c-49c6-8560-b2f90117a539', false);
INSERT INTO rerail_data.runs VALUES (21, 1, 4, 4, NULL, 'book', 40, '2027-01-04 04:03:12.304806+00', false, '{}', '{"files": [], "notes": [], "tests": [], "action": null, "result": {"file": "out/1.txt"}, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', NULL, false, false, false, '3f128656-1e6b-47e9-a251-a27afb7bb22d', false);
INSERT INTO rerail_data.runs VALUES (29, 1, 7, 7, NULL, NULL, 57, '2027-01-04 04:03:12.79926+00', false, '{}', '{}', NULL, '', NULL, false, false, false, 'dede5758-c64f-4504-a7de-999ff2ad7bdb', false);
INSERT INTO rerail_data.runs VALUES (25, 1, 7, 7, 'shop.orders', NULL, 44, '2027-01-04 04:03:12.79879+00', true, '{"source": {"header": {"usual": ["id", "city", "n", "note"]}, "notations": {"n": "."}}}', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "inode": "10338501.38f7a7a800000000", "length": 42, "number": 3, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799035392357670415:1799035392357670415", "first_name": "in/2.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '7 daily', false, false, false, '5b71e623-aa4c-4fda-9fa4-4b96fce67b51', false);
INSERT INTO rerail_data.runs VALUES (26, 1, 7, 7, 'shop.large', NULL, 48, '2027-01-04 04:03:12.79879+00', true, '{"columns of shop.large": "4d8e76eacf17e30c"}', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 3, "updated": 0, "inserted": 4}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '7 daily', false, false, false, '028db96d-a76b-40cc-b346-632e071abec2', false);
INSERT INTO rerail_data.runs VALUES (27, 1, 7, 7, 'shop.totals', NULL, 52, '2027-01-04 04:03:12.79879+00', true, '{"columns of shop.totals": "300e2e8b7d074162"}', '{"files": [], "notes": ["Rebuilt, since the columns of shop.orders have changed."], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '7 daily', false, false, false, '095acfa8-f4cc-436d-8dc1-ba6e75486826', false);
INSERT INTO rerail_data.runs VALUES (28, 1, 7, 7, 'shop.report', NULL, 55, '2027-01-04 04:03:12.79879+00', true, '{}', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 4}, "track": null, "write": "export", "location": null}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '7 daily', false, false, false, 'b5f82d77-1c6e-4b78-9d43-da922514ce8f', false);
INSERT INTO rerail_data.runs VALUES (36, 1, 9, 7, 'shop.high', NULL, 59, '2027-01-04 04:03:12.917737+00', true, '{"columns of shop.alerts": "0b5571ee80f521aa"}', '{"files": [], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '9 high', false, true, false, '0e9729d9-f598-476c-b149-e0ec63c9a544', false);
INSERT INTO rerail_data.runs VALUES (33, 1, 7, 7, NULL, 'book', 62, '2027-01-04 04:03:12.968685+00', false, '{}', '{"files": [], "notes": [], "tests": [], "action": null, "result": {"file": "out/2.txt"}, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', NULL, false, false, false, '685ec16a-3c3b-4d0e-9955-b3964fa0c24d', false);
INSERT INTO rerail_data.runs VALUES (37, 1, 10, 10, 'shop.totals', NULL, 64, '2027-01-04 04:03:13.079495+00', true, '{"columns of shop.totals": "300e2e8b7d074162"}', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', 38, '', '10', false, true, false, '37f33ceb-991c-4ba8-bcf7-e021cd2ed835', false);
INSERT INTO rerail_data.runs VALUES (38, 1, 11, 11, NULL, NULL, 67, '2027-01-04 04:03:13.217041+00', false, '{}', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "undo", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '11', false, true, false, '07015e29-a285-48f5-84d8-7f50d8ebd884', false);
INSERT INTO rerail_data.runs VALUES (35, 1, 8, 7, 'shop.orders', NULL, 53, '2027-01-04 04:03:12.75821+00', true, '{"source": {"header": {"usual": ["id", "city", "n", "note"]}, "notations": {"n": "."}}}', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "inode": "10338501.38f7a7a800000000", "length": 42, "number": 3, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799035392357670415:1799035392357670415", "first_name": "in/2.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'raw.orders', '8', false, true, false, 'b817642e-c9f4-4a99-9b5b-76b3c5b12dd9', false);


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


ALTER TABLE ONLY rerail.branches
    ADD CONSTRAINT branches_pkey PRIMARY KEY (name);


ALTER TABLE ONLY rerail.bundles
    ADD CONSTRAINT bundles_pkey PRIMARY KEY (digest);


ALTER TABLE ONLY rerail.databases
    ADD CONSTRAINT databases_pkey PRIMARY KEY (name);


ALTER TABLE ONLY rerail.erased_tables
    ADD CONSTRAINT erased_tables_pkey PRIMARY KEY (table_id);


ALTER TABLE ONLY rerail.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (table_id, exact, columns, are_text, is_key);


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


ALTER TABLE ONLY rerail.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (digest);


ALTER TABLE ONLY rerail.steps
    ADD CONSTRAINT steps_execution_id_key_key UNIQUE (execution_id, key);


ALTER TABLE ONLY rerail.steps
    ADD CONSTRAINT steps_pkey PRIMARY KEY (id);


ALTER TABLE ONLY rerail.strategies
    ADD CONSTRAINT strategies_pkey PRIMARY KEY (id);


ALTER TABLE ONLY rerail.ticks
    ADD CONSTRAINT ticks_pkey PRIMARY KEY (name, at);


ALTER TABLE ONLY rerail.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (digest);


ALTER TABLE ONLY rerail.totals
    ADD CONSTRAINT totals_pkey PRIMARY KEY (subject, target_id, action, status, bucket);


ALTER TABLE ONLY rerail.turns
    ADD CONSTRAINT turns_pkey PRIMARY KEY (execution_id, mode, resource);


ALTER TABLE ONLY rerail.versions
    ADD CONSTRAINT versions_execution_id_key UNIQUE (execution_id);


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


CREATE INDEX executions_by_branch ON rerail.executions USING btree (branch, id) WHERE (branch IS NOT NULL);


CREATE INDEX executions_by_origin ON rerail.executions USING btree (origin) WHERE (origin IS NOT NULL);


CREATE INDEX executions_by_parent ON rerail.executions USING btree (parent_id) WHERE (parent_id IS NOT NULL);


CREATE INDEX executions_by_root ON rerail.executions USING btree (root_id, path);


CREATE INDEX executions_by_target ON rerail.executions USING btree (target_id, id);


CREATE INDEX executions_by_track ON rerail.executions USING btree (((placement ->> 'track_id'::text)), id) WHERE (placement IS NOT NULL);


CREATE INDEX executions_failed_besides_runs ON rerail.executions USING btree (finished_at) WHERE ((status = 'failed'::text) AND (action <> ALL (ARRAY['run'::text, 'rebuild'::text, 'backfill'::text])));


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


CREATE INDEX steps_placed_by_execution ON rerail.steps USING btree (execution_id, COALESCE((placement ->> 'connection'::text), ''::text), COALESCE((placement ->> 'database_name'::text), ''::text), finished_at) WHERE ((placement IS NOT NULL) AND (result IS NOT NULL));


CREATE INDEX steps_run_at_home ON rerail.steps USING btree (stage_id, finished_at) WHERE (((work ->> 'kind'::text) = 'stage'::text) AND ((work ->> 'scope'::text) = ''::text) AND (status = ANY (ARRAY['succeeded'::text, 'failed'::text, 'rolled_back'::text])));


CREATE INDEX steps_unsent ON rerail.steps USING btree (root_id, queue, id) WHERE ((status = 'ready'::text) AND (sent_at IS NULL));


CREATE INDEX steps_unsettled ON rerail.steps USING btree (execution_id, status) WHERE (NOT passed_on);


CREATE INDEX steps_waiting ON rerail.steps USING btree (execution_id) WHERE (waiting IS NOT NULL);


CREATE INDEX steps_with_triggers ON rerail.steps USING btree (execution_id) WHERE (triggers IS NOT NULL);


CREATE UNIQUE INDEX strategies_by_name ON rerail.strategies USING btree (name) WHERE (deleted_at IS NULL);


CREATE INDEX ticks_by_execution ON rerail.ticks USING btree (execution_id) WHERE (execution_id IS NOT NULL);


CREATE INDEX ticks_unnoted ON rerail.ticks USING btree (name) WHERE is_unnoted;


CREATE INDEX ticks_waiting ON rerail.ticks USING btree (name, at) WHERE (outcome = 'waiting'::text);


CREATE UNIQUE INDEX tokens_by_name ON rerail.tokens USING btree (lower(name));


CREATE INDEX turns_granted ON rerail.turns USING btree (resource, mode) WHERE is_granted;


CREATE INDEX turns_in_line ON rerail.turns USING btree (resource, mode, ticket);


CREATE INDEX versions_by_branch ON rerail.versions USING btree (branch) WHERE (branch IS NOT NULL);


CREATE INDEX versions_of_production ON rerail.versions USING btree (id) WHERE (branch IS NULL);


CREATE INDEX commits_by_changeset ON rerail_data.commits USING btree (changeset, id);


CREATE INDEX commits_by_execution ON rerail_data.commits USING btree (execution_id);


CREATE INDEX commits_by_time ON rerail_data.commits USING btree (at);


CREATE INDEX datasets_by_branch ON rerail_data.datasets USING btree (branch) WHERE (branch IS NOT NULL);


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


CREATE INDEX heap_42_846b67a0891c ON rerail_data.heap_42 USING btree (_rerail_load) WHERE (_rerail_load > 0);


CREATE UNIQUE INDEX heap_42_e13251a71c0e ON rerail_data.heap_42 USING btree (id);


CREATE INDEX heap_50_846b67a0891c ON rerail_data.heap_50 USING btree (_rerail_load) WHERE (_rerail_load > 0);


CREATE UNIQUE INDEX heap_50_e13251a71c0e ON rerail_data.heap_50 USING btree (id);


CREATE INDEX heap_5_846b67a0891c ON rerail_data.heap_5 USING btree (_rerail_load) WHERE (_rerail_load > 5);


CREATE UNIQUE INDEX heap_5_e13251a71c0e ON rerail_data.heap_5 USING btree (id);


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


CREATE INDEX loads_unrepeatable ON rerail_data.loads USING btree (dataset_id, id) WHERE (changed AND (undo_serial IS NULL) AND ((contract @> '{"history": true}'::jsonb) OR (contract @> '{"is_volatile": true}'::jsonb) OR (((contract -> 'shape'::text) ->> 'origin'::text) IS NOT NULL) OR ((step_id IS NULL) AND (write <> 'erase'::text))));


CREATE INDEX pins_by_dataset ON rerail_data.pins USING btree (dataset_id, "position");


CREATE INDEX reads_by_dataset ON rerail_data.reads USING btree (dataset_id, "position");


CREATE INDEX repeats_by_file ON rerail_data.repeats USING btree (dataset_id, number);


CREATE INDEX runs_by_execution ON rerail_data.runs USING btree (execution_id);


CREATE INDEX runs_by_undo ON rerail_data.runs USING btree (undone_by) WHERE (undone_by IS NOT NULL);


CREATE INDEX runs_held ON rerail_data.runs USING btree (changeset) WHERE is_held;


CREATE INDEX runs_standing ON rerail_data.runs USING btree (stage_id, scope, changed, serial) WHERE (undone_by IS NULL);


CREATE INDEX tombstones_by_load ON rerail_data.tombstones USING btree (dataset_id, load_id);


CREATE INDEX tombstones_removed ON rerail_data.tombstones USING btree (dataset_id, removed_by) WHERE (removed_by IS NOT NULL);


CREATE INDEX tombstones_standing ON rerail_data.tombstones USING btree (dataset_id, digest) WHERE (removed_by IS NULL);


CREATE TRIGGER count_ended AFTER UPDATE OF finished_at ON rerail.executions FOR EACH ROW WHEN (((old.finished_at IS NULL) AND (new.finished_at IS NOT NULL) AND (new.branch IS NULL))) EXECUTE FUNCTION rerail.count_ended();


CREATE TRIGGER count_rejected AFTER INSERT ON rerail.executions FOR EACH ROW WHEN (((new.finished_at IS NOT NULL) AND (new.branch IS NULL))) EXECUTE FUNCTION rerail.count_ended();


ALTER TABLE ONLY rerail.branches
    ADD CONSTRAINT branches_base_version_fkey FOREIGN KEY (base_version) REFERENCES rerail.versions(id);


ALTER TABLE ONLY rerail.branches
    ADD CONSTRAINT branches_version_id_fkey FOREIGN KEY (version_id) REFERENCES rerail.versions(id);


ALTER TABLE ONLY rerail.erasures
    ADD CONSTRAINT erasures_table_id_fkey FOREIGN KEY (table_id) REFERENCES rerail.erased_tables(table_id);


ALTER TABLE ONLY rerail.executions
    ADD CONSTRAINT executions_version_id_fkey FOREIGN KEY (version_id) REFERENCES rerail.versions(id);


ALTER TABLE ONLY rerail.expiries
    ADD CONSTRAINT expiries_execution_id_fkey FOREIGN KEY (execution_id) REFERENCES rerail.executions(id);


ALTER TABLE ONLY rerail.expiries
    ADD CONSTRAINT expiries_strategy_id_fkey FOREIGN KEY (strategy_id) REFERENCES rerail.strategies(id);


ALTER TABLE ONLY rerail.notices
    ADD CONSTRAINT notices_execution_id_fkey FOREIGN KEY (execution_id) REFERENCES rerail.executions(id);


ALTER TABLE ONLY rerail.sessions
    ADD CONSTRAINT sessions_token_fkey FOREIGN KEY (token) REFERENCES rerail.tokens(digest) ON DELETE CASCADE;


ALTER TABLE ONLY rerail.steps
    ADD CONSTRAINT steps_execution_id_fkey FOREIGN KEY (execution_id) REFERENCES rerail.executions(id);


ALTER TABLE ONLY rerail.ticks
    ADD CONSTRAINT ticks_execution_id_fkey FOREIGN KEY (execution_id) REFERENCES rerail.executions(id);


