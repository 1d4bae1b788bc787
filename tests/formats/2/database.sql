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


CREATE TABLE rerail_data.heap_49 (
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

ALTER TABLE ONLY rerail_data.heap_49 REPLICA IDENTITY FULL;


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
            (49)::bigint AS _rerail_heap
           FROM rerail_data.heap_49 heap) rows
  WHERE ((
        CASE
            WHEN (_rerail_removed_by <= ( SELECT rerail_data.shown_position((2)::bigint) AS shown_position)) THEN 1
            ELSE btint8cmp(_rerail_since, ( SELECT rerail_data.shown_position((2)::bigint) AS shown_position))
        END <> 1) AND (_rerail_heap = ( SELECT rerail_data.shown_heap((2)::bigint, ARRAY[(5)::bigint, (49)::bigint]) AS shown_heap)));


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
    digest bytea NOT NULL,
    load_id bigint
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


CREATE TABLE rerail_data.removed_49 (
)
INHERITS (rerail_data.heap_49);

ALTER TABLE ONLY rerail_data.removed_49 REPLICA IDENTITY FULL;


CREATE TABLE rerail_data.removed_5 (
)
INHERITS (rerail_data.heap_5);

ALTER TABLE ONLY rerail_data.removed_5 REPLICA IDENTITY FULL;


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


INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (2, 'run', 'shop.mirror', '{"action": "run", "target": "shop.mirror", "requester": "recorder"}', NULL, '{"day": "0"}', '{"pool": null, "queue": null}', 1, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 2, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', 1, 6, NULL, NULL, '{1}', DEFAULT, DEFAULT, '\xa6a2b0ac31667100e141f60de407d2a3ba6d38cf00067c463797cbde60902c60', '{shop.closing}', true, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-04 13:56:03.873694+00', '2027-01-04 13:56:05.026677+00', '2027-01-04 13:56:05.523986+00', 'shop.mirror', NULL, '2027-01-04 13:56:05.495087+00', false, NULL, NULL, NULL, NULL, 0, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (3, 'run', 'shop.screening', '{"action": "run", "target": "shop.screening", "requester": "recorder"}', NULL, '{"day": "0"}', '{"pool": null, "queue": null}', 1, NULL, 1, 7, NULL, NULL, '{1}', DEFAULT, DEFAULT, '\xaac58fb6014e231211960b93b6561278b428a55b9070c2f5a5aac983d4e94737', '{shop.closing}', true, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-04 13:56:05.546815+00', '2027-01-04 13:56:05.566634+00', '2027-01-04 13:56:05.615261+00', 'shop.screening', NULL, '2027-01-04 13:56:05.599406+00', false, NULL, NULL, NULL, NULL, 0, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (1, 'run', 'shop.closing', '{"action": "run", "params": {"day": "0"}, "target": "closing", "requester": "recorder"}', NULL, '{"day": "0"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-04 13:56:03.786039+00', '2027-01-04 13:56:03.861425+00', '2027-01-04 13:56:05.768215+00', 'shop.closing', NULL, '2027-01-04 13:56:05.599406+00', false, NULL, NULL, NULL, NULL, 0, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (5, 'run', 'shop.mirror', '{"action": "run", "target": "shop.mirror", "requester": "recorder"}', NULL, '{"day": "1"}', '{"pool": null, "queue": null}', 1, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 5, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', 4, 18, NULL, NULL, '{4}', DEFAULT, DEFAULT, '\xa6a2b0ac31667100e141f60de407d2a3ba6d38cf00067c463797cbde60902c60', '{shop.closing}', true, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-04 13:56:05.834985+00', '2027-01-04 13:56:05.882842+00', '2027-01-04 13:56:05.992745+00', 'shop.mirror', NULL, '2027-01-04 13:56:05.980678+00', false, NULL, NULL, NULL, NULL, 0, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (6, 'run', 'shop.screening', '{"action": "run", "target": "shop.screening", "requester": "recorder"}', NULL, '{"day": "1"}', '{"pool": null, "queue": null}', 1, NULL, 4, 19, NULL, NULL, '{4}', DEFAULT, DEFAULT, '\xaac58fb6014e231211960b93b6561278b428a55b9070c2f5a5aac983d4e94737', '{shop.closing}', true, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-04 13:56:06.003867+00', '2027-01-04 13:56:06.010061+00', '2027-01-04 13:56:06.030735+00', 'shop.screening', NULL, '2027-01-04 13:56:06.021015+00', false, NULL, NULL, NULL, NULL, 0, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (4, 'run', 'shop.closing', '{"action": "run", "params": {"day": "1"}, "target": "closing", "requester": "recorder"}', NULL, '{"day": "1"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-04 13:56:05.802483+00', '2027-01-04 13:56:05.817324+00', '2027-01-04 13:56:06.055513+00', 'shop.closing', NULL, '2027-01-04 13:56:06.021015+00', false, NULL, NULL, NULL, NULL, 0, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (8, 'run', 'shop.mirror', '{"action": "run", "target": "shop.mirror", "requester": "recorder"}', NULL, '{"day": "2"}', '{"pool": null, "queue": null}', 1, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 8, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', 7, 30, NULL, NULL, '{7}', DEFAULT, DEFAULT, '\xa6a2b0ac31667100e141f60de407d2a3ba6d38cf00067c463797cbde60902c60', '{shop.closing}', true, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-04 13:56:06.089753+00', '2027-01-04 13:56:06.119767+00', '2027-01-04 13:56:06.308968+00', 'shop.mirror', NULL, '2027-01-04 13:56:06.262643+00', false, NULL, NULL, NULL, NULL, 0, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (9, 'run', 'shop.screening', '{"action": "run", "target": "shop.screening", "requester": "recorder"}', NULL, '{"day": "2"}', '{"pool": null, "queue": null}', 1, NULL, 7, 31, NULL, NULL, '{7}', DEFAULT, DEFAULT, '\xaac58fb6014e231211960b93b6561278b428a55b9070c2f5a5aac983d4e94737', '{shop.closing}', true, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-04 13:56:06.360329+00', '2027-01-04 13:56:06.368833+00', '2027-01-04 13:56:06.398799+00', 'shop.screening', NULL, '2027-01-04 13:56:06.394358+00', false, NULL, NULL, NULL, NULL, 0, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (7, 'run', 'shop.closing', '{"action": "run", "params": {"day": "2"}, "target": "closing", "requester": "recorder"}', NULL, '{"day": "2"}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, true, 'succeeded', NULL, 0, NULL, NULL, '{}', 'none', false, false, false, false, '{}', '2027-01-04 13:56:06.073157+00', '2027-01-04 13:56:06.082777+00', '2027-01-04 13:56:06.430404+00', 'shop.closing', NULL, '2027-01-04 13:56:06.394358+00', false, NULL, NULL, NULL, NULL, 0, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (10, 'rebuild', 'shop.totals', '{"action": "rebuild", "target": "totals", "requester": "recorder"}', NULL, '{}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{}', 'all', true, false, false, false, '{}', '2027-01-04 13:56:06.443136+00', '2027-01-04 13:56:06.448764+00', '2027-01-04 13:56:06.469653+00', 'shop.totals', NULL, '2027-01-04 13:56:06.464045+00', false, NULL, NULL, NULL, NULL, 0, NULL, NULL);
INSERT INTO rerail.executions OVERRIDING SYSTEM VALUE VALUES (11, 'rollback', 'shop.totals', '{"action": "rollback", "execution": 10, "requester": "recorder"}', NULL, '{}', '{}', 1, NULL, NULL, NULL, NULL, NULL, '{}', DEFAULT, DEFAULT, '\x', '{}', false, false, 'succeeded', NULL, 0, NULL, NULL, '{"The schedule of shop.daily will load this again, unless you add --pause."}', 'none', false, false, false, false, '{10}', '2027-01-04 13:56:06.48283+00', '2027-01-04 13:56:06.596821+00', '2027-01-04 13:56:06.638536+00', 'shop.totals', NULL, '2027-01-04 13:56:06.626266+00', false, NULL, NULL, NULL, NULL, 0, NULL, NULL);


INSERT INTO rerail.expiries VALUES (2, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (2, 'processed', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (5, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (5, 'processed', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (8, 'extracted', 1, NULL, NULL);
INSERT INTO rerail.expiries VALUES (8, 'processed', 1, NULL, NULL);


INSERT INTO rerail.installation VALUES ('fb3dff66-a597-4117-8a5e-6f2900d10837', true, '\x447134c4c01e97c734a8977a8b38433225857d34d7a2617cd2eb85d75fdd51cf');


INSERT INTO rerail.logs OVERRIDING SYSTEM VALUE VALUES (1, 9, 1, '2027-01-04 13:56:05.758395+00', 'booking');
INSERT INTO rerail.logs OVERRIDING SYSTEM VALUE VALUES (2, 21, 1, '2027-01-04 13:56:06.048031+00', 'booking');
INSERT INTO rerail.logs OVERRIDING SYSTEM VALUE VALUES (3, 33, 1, '2027-01-04 13:56:06.422702+00', 'booking');


INSERT INTO rerail.migrations VALUES (1, '2027-01-04 13:56:03.328194+00');
INSERT INTO rerail.migrations VALUES (2, '2027-01-04 13:56:03.328194+00');


INSERT INTO rerail.schedules VALUES ('shop.daily', '{"at": "2999-01-01T06:00:00", "cron": null, "every": null, "params": {}, "overlap": "skip", "catch_up": "latest", "timezone": "UTC"}', '2027-01-04 13:56:03.760246+00', '2999-01-01 06:00:00+00', false, 'shop.daily');


INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (1, 1, 1, 'daily: shop.orders', 0, '{"daily: shop.large","daily: shop.totals"}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.orders', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, '02168635-4204-4c3d-90de-704f43d43b7a', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:03.86687+00', NULL, '2027-01-04 13:56:03.87455+00', '2027-01-04 13:56:05.359652+00', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "inode": "9950466.f950110300000000", "length": 28, "number": 1, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799070963776577815:1799070963776577815", "first_name": "in/0.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.orders', false, '{}', '1 daily', '{}', false, NULL, NULL, NULL, NULL, '688bec12-aabf-43e7-b1e5-1faf35e2e95f');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (4, 1, 1, 'daily: shop.report', 3, '{"publish 1 daily 0 0"}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.report', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.report}', false, true, NULL, '922996da-8014-4f35-8847-1ce6be94ee48', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:05.438247+00', NULL, '2027-01-04 13:56:05.438247+00', '2027-01-04 13:56:05.499411+00', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "export", "location": null}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.report', false, '{}', '1 daily', '{}', false, NULL, NULL, NULL, NULL, '5b139906-e0f1-40dd-b8dc-34f03ea4f368');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (6, 1, 1, 'mirror child', 5, '{}', 0, false, '{"kind": "child", "target": "shop.mirror", "is_track": true, "is_covered": true}', 'shop', NULL, 'mirror', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'ec51bc05-c530-4072-8fc1-eaa989dc0e7c', 'succeeded', true, false, 1, 0, 0, NULL, 2, NULL, '2027-01-04 13:56:06.52419+00', NULL, NULL, '2027-01-04 13:56:03.872498+00', '2027-01-04 13:56:05.524191+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, 'bda4534c-1369-415e-8bee-d8e3de040534');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (12, 3, 1, 'high: shop.high', 0, '{}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.high', 'high', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts}', false, true, NULL, 'bc696f0e-2700-44ae-a497-2c2bb55ba564', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:05.571826+00', NULL, '2027-01-04 13:56:05.576417+00', '2027-01-04 13:56:05.602536+00', '{"files": [], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": "2027-01-04T13:56:05.599406Z", "recomputed": false}', NULL, 'shop.high', false, '{}', '3 high', '{"3 high"}', false, NULL, NULL, NULL, NULL, '74846889-a9d2-4347-83b7-87d46ded23ad');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (7, 1, 1, 'screen child', 6, '{"book when"}', 0, false, '{"kind": "child", "target": "shop.screening", "is_track": false, "is_covered": true}', 'shop', NULL, 'screen', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '1e9f7406-4da0-42d3-8c60-d5ea6afaa8a9', 'succeeded', true, false, 1, 0, 0, NULL, 3, NULL, '2027-01-04 13:56:06.615458+00', NULL, NULL, '2027-01-04 13:56:05.544838+00', '2027-01-04 13:56:05.615459+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, '75f7f4fa-3dd6-49d0-8ea1-3c2bab503257');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (8, 1, 1, 'book when', 7, '{"book calls jobs:book"}', 0, true, '{"kind": "condition", "process": "shop.closing"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'a3863e3f-0f76-4d93-80f0-6695bc6e66ee', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-04 13:56:05.621063+00', NULL, '2027-01-04 13:56:05.623001+00', '2027-01-04 13:56:05.633465+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, '2b861488-8846-43f9-8381-a74c3771c515');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (24, 6, 4, 'high: shop.high', 0, '{}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.high', 'high', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts}', false, true, NULL, '0122ba9b-7ec7-4873-ac5b-5c112e0eb961', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:06.01224+00', NULL, '2027-01-04 13:56:06.01426+00', '2027-01-04 13:56:06.024488+00', '{"files": [], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": "2027-01-04T13:56:06.021015Z", "recomputed": false}', NULL, 'shop.high', false, '{}', '6 high', '{"6 high"}', false, NULL, NULL, NULL, NULL, '03c69261-6b30-468d-8cb5-4977401f833b');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (10, 2, 1, 'destination 0', 0, '{shop.orders}', 0, true, '{"kind": "provision", "areas": ["extracted"], "tables": ["shop.orders"], "outside": []}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 2, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{}', false, true, NULL, '7dccba8c-2916-4563-b542-3d9c07ace806', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:05.070547+00', NULL, '2027-01-04 13:56:05.246005+00', '2027-01-04 13:56:05.3569+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, 'dec3ecc8-a5ae-4d2e-a38c-60b21d04a375');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (2, 1, 1, 'daily: shop.large', 1, '{"daily: shop.report"}', 0, true, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.large', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.large}', false, true, NULL, '3ae30a8f-d313-4129-b48c-a168e5833365', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:05.367195+00', NULL, '2027-01-04 13:56:05.370311+00', '2027-01-04 13:56:05.43813+00', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.large', false, '{}', '1 daily', '{}', false, NULL, NULL, NULL, NULL, '67771c9d-1b54-4790-9241-72cd89d314a4');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (3, 1, 1, 'daily: shop.totals', 2, '{"publish 1 daily 0 0"}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.totals', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals}', false, true, NULL, '46e9a6a2-c3a2-40c6-97b0-835d7f27d967', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:05.367273+00', NULL, '2027-01-04 13:56:05.378442+00', '2027-01-04 13:56:05.462434+00', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.totals', false, '{}', '1 daily', '{}', false, NULL, NULL, NULL, NULL, 'cefd17e8-d59f-4288-b186-b3ea7321792c');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (5, 1, 1, 'publish 1 daily 0 0', 4, '{"screen child"}', 0, false, '{"kind": "publish", "task": "daily", "tables": [], "exports": ["shop.report"], "rechecks": false, "execution": null, "redefines": null, "is_automatic": false, "outlasts_cancel": false}', 'shop', NULL, 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '70c153cf-6580-4178-82c7-e3f38dc48675', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-04 13:56:05.511152+00', NULL, '2027-01-04 13:56:05.520877+00', '2027-01-04 13:56:05.539127+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": "2027-01-04T13:56:05.525770Z", "recomputed": false}', NULL, NULL, false, '{}', '1 daily', '{"1 daily"}', false, NULL, NULL, NULL, NULL, '0b2da705-f1e3-4e01-89ab-40870e95158f');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (25, 7, 7, 'daily: shop.orders', 0, '{"daily: shop.large","daily: shop.totals"}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.orders', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, '20b385bf-4fe7-434e-b620-ffb8a8714326', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:06.085584+00', NULL, '2027-01-04 13:56:06.087073+00', '2027-01-04 13:56:06.150694+00', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "inode": "9946069.6d09bf9300000000", "length": 42, "number": 3, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799070966072616085:1799070966072616085", "first_name": "in/2.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.orders', false, '{}', '7 daily', '{}', false, NULL, NULL, NULL, NULL, 'd3ec4102-ef4c-4d3e-ac71-c39ed03bda4a');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (11, 2, 1, 'shop.orders', 1, '{}', 0, false, '{"kind": "stage", "part": 0, "scope": "raw.orders", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 2, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{raw.orders}', false, true, NULL, '6c1f0ac5-77e7-48bc-86c7-3b46d36d4248', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:05.361824+00', NULL, '2027-01-04 13:56:05.367943+00', '2027-01-04 13:56:05.508906+00', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "inode": "9950466.f950110300000000", "length": 28, "number": 1, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799070963776577815:1799070963776577815", "first_name": "in/0.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "discarded": false, "published": "2027-01-04T13:56:05.495087Z", "recomputed": false}', NULL, 'shop.orders', false, '{}', '2', '{2}', false, NULL, NULL, NULL, NULL, 'fc7e8598-1be0-45d4-b6f2-20f903b0f794');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (15, 4, 4, 'daily: shop.totals', 2, '{"publish 4 daily 0 0"}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.totals', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals}', false, true, NULL, '15400a97-b0c8-4e13-9fba-aae1d4220b06', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:05.948149+00', NULL, '2027-01-04 13:56:05.956321+00', '2027-01-04 13:56:05.98823+00', '{"files": [], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.totals', false, '{}', '4 daily', '{}', false, NULL, NULL, NULL, NULL, '8b50daed-e53e-4e88-b33b-1a66d07c96eb');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (9, 1, 1, 'book calls jobs:book', 8, '{}', 0, false, '{"kind": "python", "undo": "jobs:unbook", "python": "jobs:book"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'bce34e0e-1b7c-462c-b77c-1014faf6db3b', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:05.633571+00', NULL, '2027-01-04 13:56:05.633572+00', '2027-01-04 13:56:05.761325+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": {"file": "out/0.txt"}, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, 'a2e6a7cf-0d40-4f1a-85ca-3947c71c2c11');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (34, 8, 7, 'destination 0', 0, '{shop.orders}', 0, true, '{"kind": "provision", "areas": ["extracted"], "tables": ["shop.orders"], "outside": []}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 8, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{}', false, true, NULL, '82e76002-3d3b-441b-a510-0f6f3636c830', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:06.121579+00', NULL, '2027-01-04 13:56:06.130658+00', '2027-01-04 13:56:06.154167+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, '892f46f2-df9e-47a5-9bcd-b78997a7cb5a');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (18, 4, 4, 'mirror child', 5, '{}', 0, false, '{"kind": "child", "target": "shop.mirror", "is_track": true, "is_covered": true}', 'shop', NULL, 'mirror', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '34c0804d-01c0-4c43-8b70-e423038381d0', 'succeeded', true, false, 1, 0, 0, NULL, 5, NULL, '2027-01-04 13:56:06.992922+00', NULL, NULL, '2027-01-04 13:56:05.82947+00', '2027-01-04 13:56:05.992925+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, 'c50123de-790a-4a40-b7dc-aeccba3eddaf');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (17, 4, 4, 'publish 4 daily 0 0', 4, '{"screen child"}', 0, false, '{"kind": "publish", "task": "daily", "tables": [], "exports": ["shop.report"], "rechecks": false, "execution": null, "redefines": null, "is_automatic": false, "outlasts_cancel": false}', 'shop', NULL, 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '24df1968-bef6-4136-bca9-fab099cc8b5b', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-04 13:56:05.991294+00', NULL, '2027-01-04 13:56:05.994233+00', '2027-01-04 13:56:05.999346+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": "2027-01-04T13:56:05.996172Z", "recomputed": false}', NULL, NULL, false, '{}', '4 daily', '{"4 daily"}', false, NULL, NULL, NULL, NULL, 'aea7118d-a9b4-40c6-b15f-b7097ef7caa8');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (19, 4, 4, 'screen child', 6, '{"book when"}', 0, false, '{"kind": "child", "target": "shop.screening", "is_track": false, "is_covered": true}', 'shop', NULL, 'screen', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '2d522e94-066d-4bff-925c-29abe665f928', 'succeeded', true, false, 1, 0, 0, NULL, 6, NULL, '2027-01-04 13:56:07.030907+00', NULL, NULL, '2027-01-04 13:56:06.002842+00', '2027-01-04 13:56:06.030909+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, '4573f233-c265-4008-947c-c31c06050861');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (20, 4, 4, 'book when', 7, '{"book calls jobs:book"}', 0, true, '{"kind": "condition", "process": "shop.closing"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '77b2e56a-aac8-41cc-9846-bd9bc575f0b2', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-04 13:56:06.03638+00', NULL, '2027-01-04 13:56:06.038247+00', '2027-01-04 13:56:06.041828+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, 'cc899a5f-847a-463a-927c-93cf5ba50d87');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (21, 4, 4, 'book calls jobs:book', 8, '{}', 0, false, '{"kind": "python", "undo": "jobs:unbook", "python": "jobs:book"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'ffc6d4d7-a178-451a-9509-d360e39e1f49', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:06.041927+00', NULL, '2027-01-04 13:56:06.041927+00', '2027-01-04 13:56:06.050657+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": {"file": "out/1.txt"}, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, '19e233a8-1c48-41ff-b9c8-812f63e9b158');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (30, 7, 7, 'mirror child', 5, '{}', 0, false, '{"kind": "child", "target": "shop.mirror", "is_track": true, "is_covered": true}', 'shop', NULL, 'mirror', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '3dbd46b9-951f-438d-aef1-1d781a54772c', 'succeeded', true, false, 1, 0, 0, NULL, 8, NULL, '2027-01-04 13:56:07.309149+00', NULL, NULL, '2027-01-04 13:56:06.088067+00', '2027-01-04 13:56:06.309151+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, 'a3e15846-59d2-4b38-8004-d6f89abcb7b8');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (31, 7, 7, 'screen child', 6, '{"book when"}', 0, false, '{"kind": "child", "target": "shop.screening", "is_track": false, "is_covered": true}', 'shop', NULL, 'screen', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '34a14ae3-9f7b-4806-ac22-401d355fc907', 'succeeded', true, false, 1, 0, 0, NULL, 9, NULL, '2027-01-04 13:56:07.398964+00', NULL, NULL, '2027-01-04 13:56:06.359932+00', '2027-01-04 13:56:06.398966+00', NULL, NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, '0def9e9d-3843-4d74-91bc-c47963ff29d7');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (32, 7, 7, 'book when', 7, '{"book calls jobs:book"}', 0, true, '{"kind": "condition", "process": "shop.closing"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'f0c447dc-237b-469c-9c23-5eb144e445a9', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-04 13:56:06.403867+00', NULL, '2027-01-04 13:56:06.406427+00', '2027-01-04 13:56:06.410591+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, 'd3779bd9-a972-4641-b88e-2b26277bc154');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (33, 7, 7, 'book calls jobs:book', 8, '{}', 0, false, '{"kind": "python", "undo": "jobs:unbook", "python": "jobs:book"}', 'shop', NULL, 'book', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '1215caec-0956-4726-bc70-22846dd313d9', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:06.410696+00', NULL, '2027-01-04 13:56:06.410696+00', '2027-01-04 13:56:06.426044+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": {"file": "out/2.txt"}, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, '2e822ffe-1537-4e0a-b1fc-84ac13f55760');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (22, 5, 4, 'destination 0', 0, '{shop.orders}', 0, true, '{"kind": "provision", "areas": ["extracted"], "tables": ["shop.orders"], "outside": []}', 'shop', NULL, 'destination', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 5, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{}', false, true, NULL, '6466406e-8ed6-48d9-ac8c-fa654356f50f', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:05.885968+00', NULL, '2027-01-04 13:56:05.900577+00', '2027-01-04 13:56:05.917977+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, NULL, false, '{}', NULL, '{}', false, NULL, NULL, NULL, NULL, '88a22b13-1696-459f-9c16-5d746b5170b2');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (13, 4, 4, 'daily: shop.orders', 0, '{"daily: shop.large","daily: shop.totals"}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.orders', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.orders}', false, true, NULL, 'bc7c215f-d442-4519-ba8f-46f369c0c7c4', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:05.822774+00', NULL, '2027-01-04 13:56:05.828082+00', '2027-01-04 13:56:05.926839+00', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "inode": "9945925.e968af0300000000", "length": 28, "number": 2, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799070965801534855:1799070965801534855", "first_name": "in/1.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.orders', false, '{}', '4 daily', '{}', false, NULL, NULL, NULL, NULL, 'eaea4441-9c1b-42d8-a9fa-48839d3fcc0a');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (14, 4, 4, 'daily: shop.large', 1, '{"daily: shop.report"}', 0, true, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.large', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.large}', false, true, NULL, '371a9836-fdd1-4e98-9b02-ffae67035d34', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:05.948075+00', NULL, '2027-01-04 13:56:05.954359+00', '2027-01-04 13:56:05.966459+00', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 3}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.large', false, '{}', '4 daily', '{}', false, NULL, NULL, NULL, NULL, 'ab6ac4a9-7839-45c9-a1d2-895b92ead65b');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (26, 7, 7, 'daily: shop.large', 1, '{"daily: shop.report"}', 0, true, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.large', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.large}', false, true, NULL, 'ee523661-3b62-4606-a006-3741f8fffddc', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:06.197285+00', NULL, '2027-01-04 13:56:06.202116+00', '2027-01-04 13:56:06.235276+00', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 3, "updated": 0, "inserted": 4}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.large', false, '{}', '7 daily', '{}', false, NULL, NULL, NULL, NULL, '9f3a4f63-1778-4fb3-af5d-f155ba24665f');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (23, 5, 4, 'shop.orders', 1, '{}', 0, false, '{"kind": "stage", "part": 0, "scope": "raw.orders", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 5, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{raw.orders}', false, true, NULL, '9fd6353c-5807-4eab-9cee-ce346be3c17f', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:05.918152+00', NULL, '2027-01-04 13:56:05.918153+00', '2027-01-04 13:56:05.983672+00', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "inode": "9945925.e968af0300000000", "length": 28, "number": 2, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799070965801534855:1799070965801534855", "first_name": "in/1.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "discarded": false, "published": "2027-01-04T13:56:05.980678Z", "recomputed": false}', NULL, 'shop.orders', false, '{}', '5', '{5}', false, NULL, NULL, NULL, NULL, '36385630-adc7-4bc4-8c2f-3ccc637fad4f');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (16, 4, 4, 'daily: shop.report', 3, '{"publish 4 daily 0 0"}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.report', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.report}', false, true, NULL, '61db7341-c79b-42e4-8fa2-411d0ae485de', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:05.966581+00', NULL, '2027-01-04 13:56:05.966581+00', '2027-01-04 13:56:05.98688+00', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 3}, "track": null, "write": "export", "location": null}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.report', false, '{}', '4 daily', '{}', false, NULL, NULL, NULL, NULL, 'cfa6e1e6-52f0-4893-b588-96c22c62bafd');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (27, 7, 7, 'daily: shop.totals', 2, '{"publish 7 daily 0 0"}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.totals', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals}', false, true, NULL, 'c2e15384-5297-463e-a1de-201195893c48', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:06.197356+00', NULL, '2027-01-04 13:56:06.203972+00', '2027-01-04 13:56:06.251089+00', '{"files": [], "notes": ["Rebuilt, since the columns of shop.orders have changed."], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.totals', false, '{}', '7 daily', '{}', false, NULL, NULL, NULL, NULL, '35617ad1-a845-4b27-b348-2b15f9bd8607');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (28, 7, 7, 'daily: shop.report', 3, '{"publish 7 daily 0 0"}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": "shop.daily", "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.report', 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.report}', false, true, NULL, '4b199300-f426-4fa8-b818-068cfe2ffacd', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:06.235384+00', NULL, '2027-01-04 13:56:06.235384+00', '2027-01-04 13:56:06.288463+00', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 4}, "track": null, "write": "export", "location": null}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'shop.report', false, '{}', '7 daily', '{}', false, NULL, NULL, NULL, NULL, '55025402-1552-411b-a5f6-ef425128c90c');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (29, 7, 7, 'publish 7 daily 0 0', 4, '{"screen child"}', 0, false, '{"kind": "publish", "task": "daily", "tables": [], "exports": ["shop.report"], "rechecks": false, "execution": null, "redefines": null, "is_automatic": false, "outlasts_cancel": false}', 'shop', NULL, 'daily', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, 'd67952ae-53aa-46dd-9a03-9edc4ddde3b6', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-04 13:56:06.305975+00', NULL, '2027-01-04 13:56:06.319137+00', '2027-01-04 13:56:06.351999+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": "2027-01-04T13:56:06.328765Z", "recomputed": false}', NULL, NULL, false, '{}', '7 daily', '{"7 daily"}', false, NULL, NULL, NULL, NULL, '60ed7999-bdd2-4a47-92d2-642d8cf9e81a');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (36, 9, 7, 'high: shop.high', 0, '{}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.high', 'high', 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.alerts}', false, true, NULL, '45df98c9-f9b4-428c-a342-8e40c0c185bb', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:06.371461+00', NULL, '2027-01-04 13:56:06.378011+00', '2027-01-04 13:56:06.395073+00', '{"files": [], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": "2027-01-04T13:56:06.394358Z", "recomputed": false}', NULL, 'shop.high', false, '{}', '9 high', '{"9 high"}', false, NULL, NULL, NULL, NULL, '1fcf6b42-f214-45fd-8ed0-aee58b430984');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (38, 11, 11, 'undo 37', 0, '{}', 0, false, '{"kind": "compensate", "step": 37, "undo": null, "beneath": [], "datasets": [["shop.totals", "table", ""]], "dismantles": false, "recomputes": [], "is_automatic": false}', 'shop', 'shop.totals', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{}', false, true, NULL, '15e3a162-a377-45e6-be8f-223193a65770', 'succeeded', true, false, 1, 0, 0, NULL, NULL, NULL, NULL, '2027-01-04 13:56:06.597031+00', NULL, '2027-01-04 13:56:06.602229+00', '2027-01-04 13:56:06.628752+00', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "undo", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": "2027-01-04T13:56:06.626266Z", "recomputed": false}', NULL, 'shop.totals', false, '{}', '11', '{11}', false, NULL, NULL, NULL, NULL, 'c3a85564-7e16-4da0-a3b0-0f7ec7e9c080');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (35, 8, 7, 'shop.orders', 1, '{}', 0, false, '{"kind": "stage", "part": 0, "scope": "raw.orders", "track": null, "sweeps": [], "is_batch": false, "rebuilds": "nothing", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.orders', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, '{"track": "shop.mirror", "expires": true, "schemas": {"extracted": "raw", "processed": "shop_mirror_processed"}, "database": "existing", "strategy": "apart", "track_id": "shop.mirror", "execution": 8, "connection": null, "database_name": null, "extracted_mode": "delta_merge", "processed_mode": "incremental"}', '{raw.orders}', false, true, NULL, '6463c8fb-acd1-415c-b3ea-a1ac843de24f', 'succeeded', true, false, 1, 0, 0, NULL, NULL, 'standing', NULL, '2027-01-04 13:56:06.154275+00', NULL, '2027-01-04 13:56:06.154276+00', '2027-01-04 13:56:06.294413+00', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "inode": "9946069.6d09bf9300000000", "length": 42, "number": 3, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799070966072616085:1799070966072616085", "first_name": "in/2.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "discarded": false, "published": "2027-01-04T13:56:06.262643Z", "recomputed": false}', NULL, 'shop.orders', false, '{}', '8', '{8}', false, NULL, NULL, NULL, NULL, 'b2b76d8b-9057-46db-a693-2b1d49aa118f');
INSERT INTO rerail.steps OVERRIDING SYSTEM VALUE VALUES (37, 10, 10, 'shop.totals', 0, '{}', 0, false, '{"kind": "stage", "part": 0, "scope": "", "track": null, "sweeps": ["shop.totals"], "is_batch": false, "rebuilds": "everything", "retracts": null, "full_load": null, "takes_over": null, "lacks_params": false}', 'shop', 'shop.totals', NULL, 1, '{"pool": null, "queue": null, "retries": null, "timeout": null, "retry_delay": null}', '{}', DEFAULT, NULL, NULL, '{shop.totals}', false, true, NULL, '15e3a162-a377-45e6-be8f-223193a65770', 'rolled_back', true, false, 1, 0, 0, NULL, NULL, 'undone', NULL, '2027-01-04 13:56:06.449194+00', NULL, '2027-01-04 13:56:06.45212+00', '2027-01-04 13:56:06.466848+00', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": "2027-01-04T13:56:06.464045Z", "recomputed": false}', NULL, 'shop.totals', false, '{}', '10', '{10}', false, NULL, NULL, NULL, NULL, '545e98fa-f0ab-4639-9180-e02146b527a6');


INSERT INTO rerail.strategies OVERRIDING SYSTEM VALUE VALUES (1, 'apart', '{"extracted.mode": "delta_merge", "processed.mode": "incremental", "extracted.schema": "raw", "processed.schema": null, "extracted.database": "existing", "extracted.connection": null, "extracted.schema_override": false, "processed.schema_override": false}', '{}', NULL, '{"database": null, "extracted": 36500, "processed": null}');


INSERT INTO rerail.totals VALUES ('execution', 'shop.mirror', 'run', 'succeeded', 4, 1, 0.497309, 0);
INSERT INTO rerail.totals VALUES ('execution', 'shop.screening', 'run', 'succeeded', 2, 1, 0.048627, 0);
INSERT INTO rerail.totals VALUES ('execution', 'shop.closing', 'run', 'succeeded', 5, 1, 1.906790, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.closing', 'run', 'succeeded', 5, 2, 3.136795, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.mirror', 'run', 'succeeded', 2, 1, 0.065519, 0);
INSERT INTO rerail.totals VALUES ('execution', 'shop.closing', 'run', 'succeeded', 3, 1, 0.238189, 0);
INSERT INTO rerail.totals VALUES ('execution', 'shop.mirror', 'run', 'succeeded', 3, 2, 0.299104, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.mirror', 'run', 'succeeded', 1, 2, 0.040909, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.mirror', 'run', 'succeeded', 3, 3, 0.391995, 0);
INSERT INTO rerail.totals VALUES ('execution', 'shop.screening', 'run', 'succeeded', 1, 2, 0.050640, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.screening', 'run', 'succeeded', 1, 3, 0.053409, 0);
INSERT INTO rerail.totals VALUES ('execution', 'shop.closing', 'run', 'succeeded', 4, 1, 0.347627, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.closing', 'run', 'succeeded', 0, 4, 0.021588, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.closing', 'run', 'succeeded', 1, 6, 0.104528, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.closing', 'run', 'succeeded', 2, 12, 0.683135, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.closing', 'run', 'succeeded', 3, 3, 0.512292, 0);
INSERT INTO rerail.totals VALUES ('execution', 'shop.totals', 'rebuild', 'succeeded', 1, 1, 0.020889, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.totals', 'rebuild', 'succeeded', 1, 1, 0.014728, 0);
INSERT INTO rerail.totals VALUES ('execution', 'shop.totals', 'rollback', 'succeeded', 2, 1, 0.041715, 0);
INSERT INTO rerail.totals VALUES ('step', 'shop.totals', 'rollback', 'succeeded', 1, 1, 0.026523, 0);


INSERT INTO rerail.versions OVERRIDING SYSTEM VALUE VALUES (1, '{"projects":{"shop":{"folder":"/projects/shop","digest":"86d1f8cca2c192040fff8c27d7c1c72656c6eb9fda72a2cfac7e53de8b8cedef","sql_files":[],"imports":["jobs","pathlib","pathlib.Path"],"dbt_bundle":null,"name":"shop","stages":{"shop.orders":{"name":"shop.orders","place":{"file":"shop/rerail.yaml","line":4},"published_as":null,"inputs":{},"contracts":{"shop.orders":{"history":true,"shape":{"strategy":"merge","key":["id"],"deleted_when":null,"delete_missing":false,"timed_by":null,"origin":"file","cursor":null,"dbt_method":[],"inputs":{}},"logic":"e0e12471688d3b74e759be35","follows":"inserts","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"loaded":null,"time_zone":""}},"view_inputs":[],"kind":"source","definition":{"table":null,"sql":null,"cursor":null,"lookback":null,"allow_row_security":false,"changed_files":null,"known_rows":null,"file_order":null,"delimiter":null,"encoding":"utf-8","skip_rows":null,"skip_footer":0,"footer_prefix":null,"check_footer":true,"header":null,"nulls":[],"trim":false,"decimal":null,"date_format":null,"earliest_year":null,"sheet":null,"records":null,"format":null,"description":null,"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"merge","key":["id"],"latest_by":null,"deleted_when":null,"delete_missing":false,"track_columns":[],"untracked_values":"exact","new_columns":"add","checks":[{"not_null":[],"unique":[],"min_rows":null,"values":{},"references":{},"fresh":null,"sql":"select * from orders where n < 0","severity":"error"}],"indexes":[],"grants":[],"shared":false,"descriptions":{},"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"file":"in/*.csv","postgres":null,"database":null,"python":null,"dlt":null,"exclude_columns":[],"bad_rows":null,"rename_columns":{},"columns":{}}},"shop.totals":{"name":"shop.totals","place":{"file":"shop/rerail.yaml","line":10},"published_as":null,"inputs":{"shop.orders":{"load":"changed","by":["city"],"column":null}},"contracts":{"shop.totals":{"history":false,"shape":{"strategy":"overwrite","key":[],"deleted_when":null,"delete_missing":false,"timed_by":null,"origin":null,"cursor":null,"dbt_method":[],"inputs":{"shop.orders":{"load":"changed","by":["city"],"column":null}}},"logic":"e5a15c4adb5fa31ccb85086a","follows":"rows","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"loaded":null,"time_zone":""}},"view_inputs":[],"kind":"query","definition":{"description":null,"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"track_columns":[],"untracked_values":"exact","new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"descriptions":{},"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select city, sum(n) as n from orders group by 1","inputs":{"orders":{"load":"changed","by":["city"],"column":null}}},"sql":{"text":"select city, sum(n) as n from orders group by 1","place":{"file":"shop/rerail.yaml","line":11},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"f56b2609835c867fd17d941b","reads_unmanaged":false,"outside":[],"behind_views":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":["city"]}},"shop.large":{"name":"shop.large","place":{"file":"shop/rerail.yaml","line":13},"published_as":null,"inputs":{"shop.orders":{"load":"all","by":[],"column":null}},"contracts":{"shop.large":{"history":false,"shape":{"strategy":"overwrite","key":[],"deleted_when":null,"delete_missing":false,"timed_by":null,"origin":null,"cursor":null,"dbt_method":[],"inputs":{}},"logic":"751c0def6af643090b64ffab","follows":"nothing","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"loaded":null,"time_zone":""}},"view_inputs":[],"kind":"query","definition":{"description":null,"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"overwrite","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"track_columns":[],"untracked_values":"exact","new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"descriptions":{},"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"sql":"select id from orders order by id","inputs":{}},"sql":{"text":"select id from orders order by id","place":{"file":"shop/rerail.yaml","line":13},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"57b7310e4b3229f7e541175b","reads_unmanaged":false,"outside":[],"behind_views":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}},"shop.high":{"name":"shop.high","place":{"file":"shop/rerail.yaml","line":17},"published_as":null,"inputs":{"shop.orders":{"load":"new","by":[],"column":null}},"contracts":{"shop.alerts":{"history":true,"shape":{"strategy":"append","key":[],"deleted_when":null,"delete_missing":false,"timed_by":null,"origin":null,"cursor":null,"dbt_method":[],"inputs":{"shop.orders":{"load":"new","by":[],"column":null}}},"logic":"83e1886c43dee784c29c47dd","follows":"nothing","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"loaded":null,"time_zone":""}},"view_inputs":[],"kind":"analysis","definition":{"description":null,"renamed_from":null,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"inputs":{"orders":{"load":"new","by":[],"column":null}},"python":null,"outputs":{"shop.alerts":"select id from orders where n > 1"}},"sql":{"shop.alerts":{"text":"select id from orders where n > 1","place":{"file":"shop/rerail.yaml","line":17},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"2bcfb535499dee208dbed919","reads_unmanaged":false,"outside":[],"behind_views":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}}},"shop.report":{"name":"shop.report","place":{"file":"shop/rerail.yaml","line":19},"published_as":null,"inputs":{"shop.large":{"load":"all","by":[],"column":null}},"contracts":{"shop.report":{"history":false,"shape":{"strategy":"overwrite","key":[],"deleted_when":null,"delete_missing":false,"timed_by":null,"origin":null,"cursor":null,"dbt_method":[],"inputs":{}},"logic":"c473bbcfb1858a476b8ab43a","follows":"nothing","is_volatile":false,"reads_its_window":false,"overwritten_inputs":[],"accepted_in":0,"adopted":"","params":"","window":null,"loaded":null,"time_zone":""}},"view_inputs":[],"kind":"export","definition":{"description":null,"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"input":"shop.large","file":"out/ids.csv","formula_guard":true}}},"tracks":{"shop.daily":{"schedule":{"cron":null,"every":null,"at":"2999-01-01T06:00:00","timezone":"UTC","overlap":"skip","catch_up":"latest","params":{}},"on_problem":[],"late_after":null,"roots":["shop.orders"],"exclude":["shop.high"],"on_failure":"hold","data_strategy":null,"extracted_schema":null,"processed_schema":null,"replicate":null},"shop.mirror":{"schedule":null,"on_problem":[],"late_after":null,"roots":["shop.orders"],"exclude":["shop.totals","shop.large","shop.high"],"on_failure":"hold","data_strategy":"apart","extracted_schema":null,"processed_schema":null,"replicate":null}},"track_places":{"shop.daily":{"file":"shop/rerail.yaml","line":23},"shop.mirror":{"file":"shop/rerail.yaml","line":24}},"stores":{"shop.alerts":{"description":null,"renamed_from":null,"keep_runs":3,"keep_for":604800.0,"keep_size":null,"history":null,"table_strategy":"append","key":[],"latest_by":null,"deleted_when":null,"delete_missing":false,"track_columns":[],"untracked_values":"exact","new_columns":"add","checks":[],"indexes":[],"grants":[],"shared":false,"descriptions":{}}},"store_places":{"shop.alerts":{"file":"shop/rerail.yaml","line":15}},"checks":{"shop.orders":[{"text":"select * from orders where n < 0","place":{"file":"shop/rerail.yaml","line":8},"relations":{"orders":"shop.orders"},"edits":[],"reads":["shop.orders"],"digest":"871d2c21f9e91e520e2728a2","reads_unmanaged":false,"outside":[],"behind_views":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}]},"processes":{"shop.screening":{"name":"shop.screening","place":{"file":"shop/rerail.yaml","line":26},"definition":{"schedule":null,"on_problem":[],"late_after":null,"tasks":{"high":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":"shop.high","track":null,"process":null,"python":null,"undo":null,"notify":null,"message":null,"after":[],"when":null,"optional":false,"compensate":true,"params":{}}},"params":{},"triggers":[],"on_failure":"rollback"},"conditions":{}},"shop.closing":{"name":"shop.closing","place":{"file":"shop/rerail.yaml","line":27},"definition":{"schedule":null,"on_problem":[],"late_after":null,"tasks":{"daily":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":"shop.daily","process":null,"python":null,"undo":null,"notify":null,"message":null,"after":[],"when":null,"optional":false,"compensate":true,"params":{}},"mirror":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":"shop.mirror","process":null,"python":null,"undo":null,"notify":null,"message":null,"after":[],"when":null,"optional":false,"compensate":true,"params":{}},"screen":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":null,"process":"shop.screening","python":null,"undo":null,"notify":null,"message":null,"after":["daily"],"when":null,"optional":false,"compensate":true,"params":{}},"book":{"queue":null,"pool":null,"retries":null,"retry_delay":null,"timeout":null,"stage":null,"track":null,"process":null,"python":"jobs:book","undo":"jobs:unbook","notify":null,"message":null,"after":["screen"],"when":"select true","optional":false,"compensate":true,"params":{}}},"params":{"day":{"default":null,"required":true}},"triggers":[],"on_failure":"rollback"},"conditions":{"book":{"text":"select true","place":{"file":"shop/rerail.yaml","line":33},"relations":{},"edits":[],"reads":[],"digest":"f426ab263a8ca67e47ffcfb5","reads_unmanaged":false,"outside":[],"behind_views":[],"reads_clock":false,"calls_unknown":false,"params":[],"by":[]}}}},"strategies":{"apart":{"extracted":{"schema":"raw","schema_override":false,"delete_after_days":36500,"database":"existing","mode":null,"connection":null},"processed":{"schema":null,"schema_override":false,"delete_after_days":null,"mode":null},"delete_database_after_days":null,"renamed_from":null}},"strategy_places":{"apart":{"file":"shop/rerail.yaml","line":21}},"keep_history":null,"on_problem":[],"pools":{},"dbt":null,"code":{"jobs.py":"from pathlib import Path\n\n\ndef book(ctx):\n    print(\"booking\")\n    Path(f\"out/{ctx.params[''day'']}.txt\").write_text(\"booked\")\n    return {\"file\": f\"out/{ctx.params[''day'']}.txt\"}\n\n\ndef unbook(ctx):\n    Path(ctx.result[\"file\"]).unlink()\n"},"variables":[],"former_folders":[]}},"ids":{},"adoptions":[],"branch":null}', '[{"digest": "86d1f8cca2c192040fff8c27d7c1c72656c6eb9fda72a2cfac7e53de8b8cedef", "folder": "/projects/shop", "imports": ["jobs", "pathlib", "pathlib.Path"], "sql_files": [], "dbt_bundle": null}]', '2027-01-04 13:56:03.549876+00', '{}', NULL, NULL, NULL);


INSERT INTO rerail_data.check_results VALUES (1, '14be3bc7964c7d79', '{"1": 21}', NULL, NULL, 0, '');
INSERT INTO rerail_data.check_results VALUES (2, '14be3bc7964c7d79', '{"2": 25}', NULL, NULL, 0, '');
INSERT INTO rerail_data.check_results VALUES (1, '14be3bc7964c7d79', '{"1": 41}', NULL, NULL, 0, '');
INSERT INTO rerail_data.check_results VALUES (2, '14be3bc7964c7d79', '{"2": 46}', NULL, NULL, 0, '');


INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (1, 2, '2', '2027-01-04 13:56:05.495087+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (2, 1, '1 daily', '2027-01-04 13:56:05.52577+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (3, 3, '3 high', '2027-01-04 13:56:05.599406+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (4, 5, '5', '2027-01-04 13:56:05.980678+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (5, 4, '4 daily', '2027-01-04 13:56:05.996172+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (6, 6, '6 high', '2027-01-04 13:56:06.021015+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (7, 8, '8', '2027-01-04 13:56:06.262643+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (8, 7, '7 daily', '2027-01-04 13:56:06.328765+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (9, 9, '9 high', '2027-01-04 13:56:06.394358+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (10, 10, '10', '2027-01-04 13:56:06.464045+00');
INSERT INTO rerail_data.commits OVERRIDING SYSTEM VALUE VALUES (11, 11, '11', '2027-01-04 13:56:06.626266+00');


INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (3, 'shop.large', 'table', '', 47, true, true, 6, '{"key": [], "view": null, "columns": [{"name": "id", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": false, "is_versioned": false}', 4, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-04 13:56:06.204965+00', 'shop.large', 'shop.large', DEFAULT, NULL, NULL, NULL, 47, 6, false, '{}', '{}', '{}', 0, 0, NULL, 314, NULL, NULL, 0);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (1, 'shop.orders', 'table', '', 41, true, true, 42, '{"key": ["id"], "view": null, "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "numeric", "provisional": false}, {"name": "note", "type": "text", "provisional": false}], "indexes": [], "accumulates": true, "is_versioned": false}', 4, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-04 13:56:06.0895+00', 'shop.orders', 'shop.orders', DEFAULT, NULL, NULL, NULL, 41, 42, false, '{}', '{}', '{}', 0, 0, NULL, 49308, NULL, NULL, 0);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (5, 'shop.report', 'file', '', 52, true, false, NULL, '{"key": [], "view": null, "columns": [], "indexes": [], "accumulates": false, "is_versioned": false}', 4, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-04 13:56:06.240393+00', 'shop.report', 'shop.report', DEFAULT, NULL, NULL, NULL, 52, NULL, false, '{}', '{}', '{}', 0, 0, NULL, 16, NULL, NULL, 0);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (6, 'shop.alerts', 'table', '', 58, true, true, 16, '{"key": [], "view": null, "columns": [{"name": "id", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true, "is_versioned": false}', 4, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-04 13:56:06.379976+00', 'shop.alerts', 'shop.alerts', DEFAULT, NULL, NULL, NULL, 58, 16, false, '{}', '{}', '{}', 0, 0, NULL, 0, NULL, NULL, 0);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (2, 'shop.orders', 'table', 'raw.orders', 46, true, true, 49, '{"key": ["id"], "view": null, "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "numeric", "provisional": false}, {"name": "note", "type": "text", "provisional": false}], "indexes": [], "accumulates": true, "is_versioned": false}', 4, NULL, '{}', '{"part": "extracted", "execution": 8, "has_cursor": false, "run_by_run": false}', 3, 604800, NULL, 0, '2027-01-04 13:56:06.158633+00', 'shop.orders', 'raw.orders', DEFAULT, NULL, NULL, NULL, 46, 49, false, '{}', '{}', '{}', 0, 0, NULL, 49308, NULL, NULL, 0);
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (4, 'shop.totals', 'table', '', 66, true, true, 7, '{"key": [], "view": null, "columns": [{"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "numeric", "provisional": false}], "indexes": [], "accumulates": true, "is_versioned": false}', 2, NULL, '{}', NULL, 3, 604800, NULL, 0, '2027-01-04 13:56:06.608156+00', 'shop.totals', 'shop.totals', DEFAULT, NULL, NULL, NULL, 66, 7, false, '{}', '{}', '{}', 0, 0, NULL, 258, NULL, NULL, 0);


INSERT INTO rerail_data.expiries VALUES (11, 2, 12, '{"part": "extracted", "execution": 2, "has_cursor": false, "run_by_run": false}', false);
INSERT INTO rerail_data.expiries VALUES (23, 2, 31, '{"part": "extracted", "execution": 5, "has_cursor": false, "run_by_run": false}', false);
INSERT INTO rerail_data.expiries VALUES (35, 2, 54, '{"part": "extracted", "execution": 8, "has_cursor": false, "run_by_run": false}', false);


INSERT INTO rerail_data.files VALUES (1, 1, 'in/0.csv', 28, '1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc', '1799070963776577815:1799070963776577815', 2, '201c9d42', '44136fa3', NULL, NULL, 1, 28, 'in/0.csv', 1, 0, '9950466.f950110300000000', false, NULL, NULL);
INSERT INTO rerail_data.files VALUES (5, 2, 'in/0.csv', 28, '1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc', '1799070963776577815:1799070963776577815', 2, '201c9d42', '44136fa3', NULL, NULL, 1, 28, 'in/0.csv', 5, 0, '9950466.f950110300000000', false, NULL, NULL);
INSERT INTO rerail_data.files VALUES (21, 1, 'in/1.csv', 28, 'c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143', '1799070965801534855:1799070965801534855', 2, '201c9d42', '44136fa3', NULL, NULL, 2, 28, 'in/1.csv', 21, 0, '9945925.e968af0300000000', false, NULL, NULL);
INSERT INTO rerail_data.files VALUES (25, 2, 'in/1.csv', 28, 'c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143', '1799070965801534855:1799070965801534855', 2, '201c9d42', '44136fa3', NULL, NULL, 2, 28, 'in/1.csv', 25, 0, '9945925.e968af0300000000', false, NULL, NULL);
INSERT INTO rerail_data.files VALUES (41, 1, 'in/2.csv', 42, 'c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738', '1799070966072616085:1799070966072616085', 2, '201c9d42', '44136fa3', NULL, NULL, 3, 42, 'in/2.csv', 41, 0, '9946069.6d09bf9300000000', false, NULL, NULL);
INSERT INTO rerail_data.files VALUES (46, 2, 'in/2.csv', 42, 'c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738', '1799070966072616085:1799070966072616085', 2, '201c9d42', '44136fa3', NULL, NULL, 3, 42, 'in/2.csv', 46, 0, '9946069.6d09bf9300000000', false, NULL, NULL);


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


INSERT INTO rerail_data.heap_49 VALUES (25, 9223372036854775807, 25, 2, 0, 2, 'Rome', 3, NULL);
INSERT INTO rerail_data.heap_49 VALUES (25, 9223372036854775807, 25, 2, 0, 3, 'Oslo', 4, NULL);
INSERT INTO rerail_data.heap_49 VALUES (46, 9223372036854775807, 46, 3, 0, 1, 'Rome', 2.5, 'moved');
INSERT INTO rerail_data.heap_49 VALUES (46, 9223372036854775807, 46, 3, 0, 4, 'Oslo', 1, NULL);


INSERT INTO rerail_data.heap_5 VALUES (5, 9223372036854775807, 5, 1, 0, 1, 'Oslo', 1);
INSERT INTO rerail_data.heap_5 VALUES (25, 9223372036854775807, 25, 2, 0, 2, 'Rome', 3);
INSERT INTO rerail_data.heap_5 VALUES (25, 9223372036854775807, 25, 2, 0, 3, 'Oslo', 4);


INSERT INTO rerail_data.heap_6 VALUES (47, 9223372036854775807, 47, 0, 1, 1);
INSERT INTO rerail_data.heap_6 VALUES (47, 9223372036854775807, 47, 0, 2, 2);
INSERT INTO rerail_data.heap_6 VALUES (47, 9223372036854775807, 47, 0, 3, 3);
INSERT INTO rerail_data.heap_6 VALUES (47, 9223372036854775807, 47, 0, 4, 4);


INSERT INTO rerail_data.heap_7 VALUES (66, 9223372036854775807, 48, 0, 0, 'Oslo', 5);
INSERT INTO rerail_data.heap_7 VALUES (66, 9223372036854775807, 48, 0, 0, 'Rome', 5.5);


INSERT INTO rerail_data.heaps VALUES (6, 3, true, NULL, NULL, NULL, '790', NULL);
INSERT INTO rerail_data.heaps VALUES (7, 4, true, NULL, NULL, NULL, '790', NULL);
INSERT INTO rerail_data.heaps VALUES (16, 6, true, NULL, NULL, NULL, '817', NULL);
INSERT INTO rerail_data.heaps VALUES (5, 2, true, 46, '{"key": ["id"], "view": null, "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true, "is_versioned": false}', 3, '789', '939');
INSERT INTO rerail_data.heaps VALUES (49, 2, true, NULL, NULL, NULL, '925', NULL);
INSERT INTO rerail_data.heaps VALUES (1, 1, true, 41, '{"key": ["id"], "view": null, "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true, "is_versioned": false}', 3, '766', '952');
INSERT INTO rerail_data.heaps VALUES (42, 1, true, NULL, NULL, NULL, '910', NULL);


INSERT INTO rerail_data.loads VALUES (1, 1, 1, 'shop.orders', 'merge', true, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 13:56:03.887877+00', '{}', NULL, NULL, '{}', 1, 2, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (6, 3, 2, 'shop.large', 'overwrite', true, true, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "751c0def6af643090b64ffab", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 13:56:05.374598+00', '{}', NULL, NULL, '{}', 6, 2, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (7, 4, 3, 'shop.totals', 'replace', true, true, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 13:56:05.383219+00', '{}', NULL, NULL, '{}', 7, 2, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (5, 2, 11, 'shop.orders', 'merge', true, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 13:56:05.373997+00', '{}', NULL, NULL, '{}', 5, 2, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (10, 5, 4, 'shop.report', 'export', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, '{"path": "out/ids.csv", "sha256": "1d1c91d15ace6e21ea5f551e16e717f326992bdf800f6696628859be29b906bf", "staged_as": "6257d16bd08c-4.1.227ac453.new", "project_id": "shop", "earlier_sha256": null}', NULL, '{"logic": "c473bbcfb1858a476b8ab43a", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 13:56:05.438771+00', '{}', NULL, NULL, '{}', NULL, 2, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (16, 6, 12, 'shop.high', 'append', true, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "83e1886c43dee784c29c47dd", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": [], "load": "new", "column": null}}, "origin": null, "strategy": "append", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 13:56:05.577449+00', '{}', NULL, NULL, '{}', 16, 1, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (21, 1, 13, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, NULL, 1, 77, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 13:56:05.828989+00', '{}', NULL, NULL, '{}', 1, 3, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (25, 2, 23, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, NULL, 5, 77, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 13:56:05.91935+00', '{}', NULL, NULL, '{}', 5, 3, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (26, 3, 14, 'shop.large', 'overwrite', true, true, '{"deleted": 2, "updated": 0, "inserted": 3}', true, NULL, 6, 125, NULL, NULL, '{"logic": "751c0def6af643090b64ffab", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 13:56:05.955553+00', '{}', 6, NULL, '{}', 6, 3, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (30, 5, 16, 'shop.report', 'export', false, false, '{"deleted": 2, "updated": 0, "inserted": 3}', true, NULL, NULL, 7, '{"path": "out/ids.csv", "sha256": "08960951a574fb605cd0cbfdda1ed52d0ee249db697e725d85c5f724140e6dba", "staged_as": "6257d16bd08c-16.1.ff8074c3.new", "project_id": "shop", "earlier_sha256": "1d1c91d15ace6e21ea5f551e16e717f326992bdf800f6696628859be29b906bf"}', NULL, '{"logic": "c473bbcfb1858a476b8ab43a", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 13:56:05.967063+00', '{}', NULL, NULL, '{}', NULL, 3, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (27, 4, 15, 'shop.totals', 'replace', false, false, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 7, 129, NULL, NULL, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 13:56:05.962132+00', '{}', NULL, NULL, '{}', 7, 2, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (36, 6, 24, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "83e1886c43dee784c29c47dd", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": [], "load": "new", "column": null}}, "origin": null, "strategy": "append", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 13:56:06.014861+00', '{}', NULL, NULL, '{}', 16, 3, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (46, 2, 35, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, '{"key": ["id"], "view": null, "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true, "is_versioned": false}', 49, 49231, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 13:56:06.157896+00', '{}', NULL, NULL, '{}', 49, 4, true, 5, 77, NULL);
INSERT INTO rerail_data.loads VALUES (58, 6, 36, 'shop.high', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, '{"logic": "83e1886c43dee784c29c47dd", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": [], "load": "new", "column": null}}, "origin": null, "strategy": "append", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 13:56:06.378972+00', '{}', NULL, NULL, '{}', 16, 4, true, NULL, 0, NULL);
INSERT INTO rerail_data.loads VALUES (63, 4, 37, 'shop.totals', 'overwrite', true, true, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 7, 131, NULL, 66, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 13:56:06.453127+00', '{}', 48, NULL, '{}', 7, 2, true, NULL, 258, NULL);
INSERT INTO rerail_data.loads VALUES (66, 4, 38, NULL, 'undo', false, false, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 7, 262, NULL, 66, NULL, '2027-01-04 13:56:06.60594+00', '{}', NULL, 63, '{}', 7, 2, true, NULL, -4, NULL);
INSERT INTO rerail_data.loads VALUES (41, 1, 25, 'shop.orders', 'merge', false, false, '{"deleted": 0, "updated": 1, "inserted": 1}', true, '{"key": ["id"], "view": null, "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "city", "type": "text", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true, "is_versioned": false}', 42, 49231, NULL, NULL, '{"logic": "e0e12471688d3b74e759be35", "shape": {"key": ["id"], "cursor": null, "inputs": {}, "origin": "file", "strategy": "merge", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "inserts", "history": true, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 13:56:06.087764+00', '{}', NULL, NULL, '{}', 42, 4, true, 1, 77, NULL);
INSERT INTO rerail_data.loads VALUES (47, 3, 26, 'shop.large', 'overwrite', true, true, '{"deleted": 3, "updated": 0, "inserted": 4}', true, NULL, 6, 189, NULL, NULL, '{"logic": "751c0def6af643090b64ffab", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 13:56:06.203292+00', '{}', 26, NULL, '{}', 6, 4, true, NULL, 125, NULL);
INSERT INTO rerail_data.loads VALUES (52, 5, 28, 'shop.report', 'export', false, false, '{"deleted": 3, "updated": 0, "inserted": 4}', true, NULL, NULL, 9, '{"path": "out/ids.csv", "sha256": "aa8a2a505df301970200bfd0608e1b6dca5bcacf29b83541a345afca37335174", "staged_as": "6257d16bd08c-28.1.feadbdaf.new", "project_id": "shop", "earlier_sha256": "08960951a574fb605cd0cbfdda1ed52d0ee249db697e725d85c5f724140e6dba"}', NULL, '{"logic": "c473bbcfb1858a476b8ab43a", "shape": {"key": [], "cursor": null, "inputs": {}, "origin": null, "strategy": "overwrite", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "nothing", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 13:56:06.237789+00', '{}', NULL, NULL, '{}', NULL, 4, true, NULL, 7, NULL);
INSERT INTO rerail_data.loads VALUES (48, 4, 27, 'shop.totals', 'overwrite', true, true, '{"deleted": 2, "updated": 0, "inserted": 2}', true, NULL, 7, 129, NULL, NULL, '{"logic": "e5a15c4adb5fa31ccb85086a", "shape": {"key": [], "cursor": null, "inputs": {"shop.orders": {"by": ["city"], "load": "changed", "column": null}}, "origin": null, "strategy": "overwrite", "timed_by": null, "dbt_method": [], "deleted_when": null, "delete_missing": false}, "loaded": null, "params": "", "window": null, "adopted": "", "follows": "rows", "history": false, "time_zone": "UTC", "accepted_in": 0, "is_volatile": false, "reads_its_window": false, "overwritten_inputs": []}', '2027-01-04 13:56:06.206848+00', '{}', NULL, NULL, '{}', 7, 2, true, NULL, 129, NULL);


INSERT INTO rerail_data.migrations VALUES (1, '2027-01-04 13:56:03.328194+00');
INSERT INTO rerail_data.migrations VALUES (2, '2027-01-04 13:56:03.328194+00');


INSERT INTO rerail_data.owner VALUES ('fb3dff66-a597-4117-8a5e-6f2900d10837', true);


INSERT INTO rerail_data.prepared_by VALUES (2);
INSERT INTO rerail_data.prepared_by VALUES (5);
INSERT INTO rerail_data.prepared_by VALUES (8);


INSERT INTO rerail_data.publications VALUES (2, 1, 5);
INSERT INTO rerail_data.publications VALUES (1, 2, 1);
INSERT INTO rerail_data.publications VALUES (3, 2, 6);
INSERT INTO rerail_data.publications VALUES (4, 2, 7);
INSERT INTO rerail_data.publications VALUES (5, 2, 10);
INSERT INTO rerail_data.publications VALUES (6, 3, 16);
INSERT INTO rerail_data.publications VALUES (2, 4, 25);
INSERT INTO rerail_data.publications VALUES (1, 5, 21);
INSERT INTO rerail_data.publications VALUES (3, 5, 26);
INSERT INTO rerail_data.publications VALUES (4, 5, 27);
INSERT INTO rerail_data.publications VALUES (5, 5, 30);
INSERT INTO rerail_data.publications VALUES (6, 6, 36);
INSERT INTO rerail_data.publications VALUES (2, 7, 46);
INSERT INTO rerail_data.publications VALUES (1, 8, 41);
INSERT INTO rerail_data.publications VALUES (3, 8, 47);
INSERT INTO rerail_data.publications VALUES (4, 8, 48);
INSERT INTO rerail_data.publications VALUES (5, 8, 52);
INSERT INTO rerail_data.publications VALUES (6, 9, 58);
INSERT INTO rerail_data.publications VALUES (4, 10, 63);
INSERT INTO rerail_data.publications VALUES (4, 11, 66);


INSERT INTO rerail_data.reads VALUES (2, 1, 1, false);
INSERT INTO rerail_data.reads VALUES (3, 1, 1, false);
INSERT INTO rerail_data.reads VALUES (4, 3, 6, false);
INSERT INTO rerail_data.reads VALUES (12, 1, 1, false);
INSERT INTO rerail_data.reads VALUES (14, 1, 21, false);
INSERT INTO rerail_data.reads VALUES (16, 3, 26, false);
INSERT INTO rerail_data.reads VALUES (15, 1, 21, false);
INSERT INTO rerail_data.reads VALUES (24, 1, 21, false);
INSERT INTO rerail_data.reads VALUES (26, 1, 41, false);
INSERT INTO rerail_data.reads VALUES (27, 1, 41, false);
INSERT INTO rerail_data.reads VALUES (28, 3, 47, false);
INSERT INTO rerail_data.reads VALUES (36, 1, 41, false);
INSERT INTO rerail_data.reads VALUES (37, 1, 41, false);


INSERT INTO rerail_data.recreated_views VALUES ('raw.orders', NULL, NULL, NULL);
INSERT INTO rerail_data.recreated_views VALUES ('shop.orders', NULL, NULL, NULL);
INSERT INTO rerail_data.recreated_views VALUES ('public.mine', 17530, ' SELECT id
   FROM shop.orders;', ' SELECT id
   FROM shop.orders;');


INSERT INTO rerail_data.removed_1 VALUES (1, 21, 1, 1, 0, 2, 'Rome', 2);


INSERT INTO rerail_data.removed_42 VALUES (1, 41, 1, 1, 0, 1, 'Oslo', 1, NULL);


INSERT INTO rerail_data.removed_49 VALUES (5, 46, 5, 1, 0, 1, 'Oslo', 1, NULL);


INSERT INTO rerail_data.removed_5 VALUES (5, 25, 5, 1, 0, 2, 'Rome', 2);


INSERT INTO rerail_data.removed_6 VALUES (6, 26, 6, 0, 1, 1);
INSERT INTO rerail_data.removed_6 VALUES (6, 26, 6, 0, 2, 2);
INSERT INTO rerail_data.removed_6 VALUES (26, 47, 26, 0, 1, 1);
INSERT INTO rerail_data.removed_6 VALUES (26, 47, 26, 0, 2, 2);
INSERT INTO rerail_data.removed_6 VALUES (26, 47, 26, 0, 3, 3);


INSERT INTO rerail_data.removed_7 VALUES (7, 27, 7, 0, 0, 'Oslo', 1);
INSERT INTO rerail_data.removed_7 VALUES (7, 27, 7, 0, 0, 'Rome', 2);
INSERT INTO rerail_data.removed_7 VALUES (27, 48, 27, 0, 0, 'Oslo', 5);
INSERT INTO rerail_data.removed_7 VALUES (27, 48, 27, 0, 0, 'Rome', 3);
INSERT INTO rerail_data.removed_7 VALUES (48, 63, 48, 0, 0, 'Oslo', 5);
INSERT INTO rerail_data.removed_7 VALUES (48, 63, 48, 0, 0, 'Rome', 5.5);
INSERT INTO rerail_data.removed_7 VALUES (63, 66, 63, 0, 0, 'Oslo', 5);
INSERT INTO rerail_data.removed_7 VALUES (63, 66, 63, 0, 0, 'Rome', 5.5);


INSERT INTO rerail_data.runs VALUES (10, 1, 2, 1, NULL, 'destination', 4, '2027-01-04 13:56:05.352365+00', false, '{}', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', NULL, false, false, false, 'dec3ecc8-a5ae-4d2e-a38c-60b21d04a375', false);
INSERT INTO rerail_data.runs VALUES (11, 1, 2, 1, 'shop.orders', NULL, 11, '2027-01-04 13:56:05.495026+00', true, '{"source": {"header": {"usual": ["id", "city", "n"]}}}', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "inode": "9950466.f950110300000000", "length": 28, "number": 1, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799070963776577815:1799070963776577815", "first_name": "in/0.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'raw.orders', '2', false, true, false, 'fc7e8598-1be0-45d4-b6f2-20f903b0f794', false);
INSERT INTO rerail_data.runs VALUES (5, 1, 1, 1, NULL, NULL, 15, '2027-01-04 13:56:05.525739+00', false, '{}', '{}', NULL, '', NULL, false, false, false, '0b2da705-f1e3-4e01-89ab-40870e95158f', false);
INSERT INTO rerail_data.runs VALUES (1, 1, 1, 1, 'shop.orders', NULL, 3, '2027-01-04 13:56:05.525482+00', true, '{"source": {"header": {"usual": ["id", "city", "n"]}}}', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 28, "inode": "9950466.f950110300000000", "length": 28, "number": 1, "sha256": "1ba066d2c92f946c442474da997ad49875ea8795f482ff888faac8d6d59b96bc", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799070963776577815:1799070963776577815", "first_name": "in/0.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '1 daily', false, false, false, '688bec12-aabf-43e7-b1e5-1faf35e2e95f', false);
INSERT INTO rerail_data.runs VALUES (2, 1, 1, 1, 'shop.large', NULL, 8, '2027-01-04 13:56:05.525482+00', true, '{"columns of shop.large": "cd6f802bf1a9dcb3"}', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '1 daily', false, false, false, '67771c9d-1b54-4790-9241-72cd89d314a4', false);
INSERT INTO rerail_data.runs VALUES (3, 1, 1, 1, 'shop.totals', NULL, 9, '2027-01-04 13:56:05.525482+00', true, '{"columns of shop.totals": "1798333994b752ce"}', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '1 daily', false, false, false, 'cefd17e8-d59f-4288-b186-b3ea7321792c', false);
INSERT INTO rerail_data.runs VALUES (22, 1, 5, 4, NULL, 'destination', 24, '2027-01-04 13:56:05.916004+00', false, '{}', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', NULL, false, false, false, '88a22b13-1696-459f-9c16-5d746b5170b2', false);
INSERT INTO rerail_data.runs VALUES (23, 1, 5, 4, 'shop.orders', NULL, 28, '2027-01-04 13:56:05.980624+00', true, '{"source": {"header": {"usual": ["id", "city", "n"]}}}', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "inode": "9945925.e968af0300000000", "length": 28, "number": 2, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799070965801534855:1799070965801534855", "first_name": "in/1.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'raw.orders', '5', false, true, false, '36385630-adc7-4bc4-8c2f-3ccc637fad4f', false);
INSERT INTO rerail_data.runs VALUES (14, 1, 4, 4, 'shop.large', NULL, 29, '2027-01-04 13:56:05.995868+00', true, '{"columns of shop.large": "cd6f802bf1a9dcb3"}', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 3}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '4 daily', false, false, false, 'ab6ac4a9-7839-45c9-a1d2-895b92ead65b', false);
INSERT INTO rerail_data.runs VALUES (16, 1, 4, 4, 'shop.report', NULL, 33, '2027-01-04 13:56:05.995868+00', true, '{}', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 3}, "track": null, "write": "export", "location": null}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '4 daily', false, false, false, 'cfa6e1e6-52f0-4893-b588-96c22c62bafd', false);
INSERT INTO rerail_data.runs VALUES (21, 1, 4, 4, NULL, 'book', 40, '2027-01-04 13:56:06.049652+00', false, '{}', '{"files": [], "notes": [], "tests": [], "action": null, "result": {"file": "out/1.txt"}, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', NULL, false, false, false, '19e233a8-1c48-41ff-b9c8-812f63e9b158', false);
INSERT INTO rerail_data.runs VALUES (4, 1, 1, 1, 'shop.report', NULL, 13, '2027-01-04 13:56:05.525482+00', true, '{}', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "export", "location": null}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '1 daily', false, false, false, '5b139906-e0f1-40dd-b8dc-34f03ea4f368', false);
INSERT INTO rerail_data.runs VALUES (12, 1, 3, 1, 'shop.high', NULL, 17, '2027-01-04 13:56:05.599372+00', true, '{"columns of shop.alerts": "79e87d87de392175"}', '{"files": [], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '3 high', false, true, false, '74846889-a9d2-4347-83b7-87d46ded23ad', false);
INSERT INTO rerail_data.runs VALUES (9, 1, 1, 1, NULL, 'book', 20, '2027-01-04 13:56:05.760038+00', false, '{}', '{"files": [], "notes": [], "tests": [], "action": null, "result": {"file": "out/0.txt"}, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', NULL, false, false, false, 'a2e6a7cf-0d40-4f1a-85ca-3947c71c2c11', false);
INSERT INTO rerail_data.runs VALUES (17, 1, 4, 4, NULL, NULL, 35, '2027-01-04 13:56:05.996138+00', false, '{}', '{}', NULL, '', NULL, false, false, false, 'aea7118d-a9b4-40c6-b15f-b7097ef7caa8', false);
INSERT INTO rerail_data.runs VALUES (13, 1, 4, 4, 'shop.orders', NULL, 23, '2027-01-04 13:56:05.995868+00', true, '{"source": {"header": {"usual": ["id", "city", "n"]}}}', '{"files": [{"path": "in/1.csv", "rows": 2, "size": 28, "inode": "9945925.e968af0300000000", "length": 28, "number": 2, "sha256": "c4875bcaf520c1e465b358b8da772025d042a6d2ea681ad68f87050f0dd9b143", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799070965801534855:1799070965801534855", "first_name": "in/1.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '4 daily', false, false, false, 'eaea4441-9c1b-42d8-a9fa-48839d3fcc0a', false);
INSERT INTO rerail_data.runs VALUES (15, 1, 4, 4, 'shop.totals', NULL, 34, '2027-01-04 13:56:05.995868+00', true, '{"columns of shop.totals": "1798333994b752ce"}', '{"files": [], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "replace", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '4 daily', false, false, false, '8b50daed-e53e-4e88-b33b-1a66d07c96eb', false);
INSERT INTO rerail_data.runs VALUES (24, 1, 6, 4, 'shop.high', NULL, 37, '2027-01-04 13:56:06.020983+00', true, '{"columns of shop.alerts": "79e87d87de392175"}', '{"files": [], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '6 high', false, true, false, '03c69261-6b30-468d-8cb5-4977401f833b', false);
INSERT INTO rerail_data.runs VALUES (34, 1, 8, 7, NULL, 'destination', 45, '2027-01-04 13:56:06.152392+00', false, '{}', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', NULL, false, false, false, '892f46f2-df9e-47a5-9bcd-b78997a7cb5a', false);
INSERT INTO rerail_data.runs VALUES (35, 1, 8, 7, 'shop.orders', NULL, 53, '2027-01-04 13:56:06.262602+00', true, '{"source": {"header": {"usual": ["id", "city", "n", "note"]}, "notations": {"n": "."}}}', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "inode": "9946069.6d09bf9300000000", "length": 42, "number": 3, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799070966072616085:1799070966072616085", "first_name": "in/2.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": "shop.mirror", "write": "merge", "location": {"table": "orders", "schema": "raw", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, 'raw.orders', '8', false, true, false, 'b2b76d8b-9057-46db-a693-2b1d49aa118f', false);
INSERT INTO rerail_data.runs VALUES (29, 1, 7, 7, NULL, NULL, 57, '2027-01-04 13:56:06.328731+00', false, '{}', '{}', NULL, '', NULL, false, false, false, '60ed7999-bdd2-4a47-92d2-642d8cf9e81a', false);
INSERT INTO rerail_data.runs VALUES (25, 1, 7, 7, 'shop.orders', NULL, 44, '2027-01-04 13:56:06.328259+00', true, '{"source": {"header": {"usual": ["id", "city", "n", "note"]}, "notations": {"n": "."}}}', '{"files": [{"path": "in/2.csv", "rows": 2, "size": 42, "inode": "9946069.6d09bf9300000000", "length": 42, "number": 3, "sha256": "c06a7eac17d7a83b6b9014d6447a08e3ff540fea1cf4dadb7857de123bd8d738", "arrived": null, "is_away": false, "options": "44136fa3", "pattern": "201c9d42", "modified": "1799070966072616085:1799070966072616085", "first_name": "in/2.csv", "rows_before": 0}], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 1, "inserted": 1}, "track": null, "write": "merge", "location": {"table": "orders", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '7 daily', false, false, false, 'd3ec4102-ef4c-4d3e-ac71-c39ed03bda4a', false);
INSERT INTO rerail_data.runs VALUES (36, 1, 9, 7, 'shop.high', NULL, 59, '2027-01-04 13:56:06.394317+00', true, '{"columns of shop.alerts": "0b5571ee80f521aa"}', '{"files": [], "notes": [], "tests": [], "action": "increment", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": null, "write": "append", "location": {"table": "alerts", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '9 high', false, true, false, '1fcf6b42-f214-45fd-8ed0-aee58b430984', false);
INSERT INTO rerail_data.runs VALUES (33, 1, 7, 7, NULL, 'book', 62, '2027-01-04 13:56:06.424189+00', false, '{}', '{"files": [], "notes": [], "tests": [], "action": null, "result": {"file": "out/2.txt"}, "changed": false, "outputs": [], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', NULL, false, false, false, '2e822ffe-1537-4e0a-b1fc-84ac13f55760', false);
INSERT INTO rerail_data.runs VALUES (26, 1, 7, 7, 'shop.large', NULL, 50, '2027-01-04 13:56:06.328259+00', true, '{"columns of shop.large": "4d8e76eacf17e30c"}', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 3, "updated": 0, "inserted": 4}, "track": null, "write": "overwrite", "location": {"table": "large", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '7 daily', false, false, false, '9f3a4f63-1778-4fb3-af5d-f155ba24665f', false);
INSERT INTO rerail_data.runs VALUES (28, 1, 7, 7, 'shop.report', NULL, 56, '2027-01-04 13:56:06.328259+00', true, '{}', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": "out/ids.csv", "rows": {"deleted": 0, "updated": 0, "inserted": 4}, "track": null, "write": "export", "location": null}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '7 daily', false, false, false, '55025402-1552-411b-a5f6-ef425128c90c', false);
INSERT INTO rerail_data.runs VALUES (27, 1, 7, 7, 'shop.totals', NULL, 51, '2027-01-04 13:56:06.328259+00', true, '{"columns of shop.totals": "300e2e8b7d074162"}', '{"files": [], "notes": ["Rebuilt, since the columns of shop.orders have changed."], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '7 daily', false, false, false, '35617ad1-a845-4b27-b348-2b15f9bd8607', false);
INSERT INTO rerail_data.runs VALUES (37, 1, 10, 10, 'shop.totals', NULL, 64, '2027-01-04 13:56:06.464011+00', true, '{"columns of shop.totals": "300e2e8b7d074162"}', '{"files": [], "notes": [], "tests": [], "action": "rebuild", "result": null, "changed": true, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "overwrite", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', 38, '', '10', false, true, false, '545e98fa-f0ab-4639-9180-e02146b527a6', false);
INSERT INTO rerail_data.runs VALUES (38, 1, 11, 11, NULL, NULL, 67, '2027-01-04 13:56:06.622917+00', false, '{}', '{"files": [], "notes": [], "tests": [], "action": null, "result": null, "changed": false, "outputs": [{"file": null, "rows": {"deleted": 2, "updated": 0, "inserted": 2}, "track": null, "write": "undo", "location": {"table": "totals", "schema": "shop", "database": "rerail"}}], "warnings": [], "discarded": false, "published": null, "recomputed": false}', NULL, '', '11', false, true, false, 'c3a85564-7e16-4da0-a3b0-0f7ec7e9c080', false);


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


CREATE INDEX heap_49_846b67a0891c ON rerail_data.heap_49 USING btree (_rerail_load) WHERE (_rerail_load > 0);


CREATE UNIQUE INDEX heap_49_e13251a71c0e ON rerail_data.heap_49 USING btree (id);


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


