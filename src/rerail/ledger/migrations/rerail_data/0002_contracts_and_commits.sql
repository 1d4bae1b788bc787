-- Tables and their writers go by the ids of definitions, and each load has a contract.
-- The contracts come from the ledger, so `ledger/upgrade.py` fills them in, in this transaction.

drop view rerail_data.tainted_loads;
drop function rerail_data.replaced_at, rerail_data.moves;

alter table rerail_data.guests rename to prepared_by;
alter sequence rerail_data.ticks rename to serials;
alter table rerail_data.runs rename tick to serial;
alter table rerail_data.expiries rename tick to serial;
alter table rerail_data.loads rename undone_tick to undo_serial;

alter table rerail_data.datasets rename name to definition_id;
alter table rerail_data.datasets rename published to has_view;
alter table rerail_data.datasets
    add name         text,
    add view         text not null default '',  -- what a table is published as: schema.table
    add schema_name  text not null generated always as (split_part(view, '.', 1)) stored,
    add execution_id bigint,                    -- that a virtual table lasts for
    add original     jsonb,                     -- of a copy: its id and position in Rerail's database
    alter made_from drop not null, alter made_from drop default;
update rerail_data.datasets
set name = definition_id,
    view = case kind when 'virtual' then '' else coalesce(nullif(scope, ''), definition_id) end,
    execution_id = case kind when 'virtual' then split_part(scope, ' ', 1)::bigint end,
    -- A copy now keeps its rows' tags, so a run that was under way has to be resumed for a new one.
    built = built and not (kind = 'virtual' and scope ~ '^\d+ copy$'),
    made_from = case when kind = 'virtual' then (
        select jsonb_build_object(
            'tables', coalesce(jsonb_object_agg(key, value) filter (where key !~ '^-'), '{}'),
            'originals', coalesce(jsonb_object_agg(ltrim(key, '-'), value) filter (where key ~ '^-'), '{}')
        ) from jsonb_each(made_from)
    ) end;
alter table rerail_data.datasets alter name set not null;

-- Null once someone has dropped a table's view, even if they have made another of that name.
-- Volatile, so that a statement that waited for the dataset's lock sees what its holder published.
create or replace function rerail_data.own_view(dataset rerail_data.datasets) returns oid
language plpgsql volatile as $$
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

alter table rerail_data.loads rename stage to stage_id;
alter table rerail_data.loads
    drop tainted_by,
    alter step_id drop not null, alter stage_id drop not null,
    add contract jsonb,
    add began_at timestamptz default now(),     -- the time of the versions that scd2 makes of its rows
    add swept    text[] not null default '{}',  -- the former writers whose rows it removed
    add restates bigint;                        -- the oldest load whose rows it may have written again
update rerail_data.loads load
set step_id = nullif(step_id, 0),
    began_at = (select ended_at from rerail_data.runs where runs.step_id = load.step_id),
    stage_id = nullif(split_part(stage_id, ' as ', 1), ''),
    is_whole = is_whole or step_id = 0 and rebuild,
    rebuild = write in ('overwrite', 'layout'),
    restates = case when write = 'overwrite' and counts ->> 'deleted' <> '0' then 0 end,
    file = file || jsonb_build_object('project_id', split_part(stage_id, '.', 1));
create index loads_by_writer on rerail_data.loads (dataset_id, stage_id, id) where undo_serial is null;
create index loads_clearing on rerail_data.loads (dataset_id, id)
    where undo_serial is null and (is_whole or swept <> '{}');
create index loads_undone on rerail_data.loads (dataset_id, undo_serial) where undo_serial is not null;
create index loads_by_undo on rerail_data.loads (undo_serial) where undo_serial is not null;

-- Format 1 marked a sweep on the runs of the writers that it removed, as it did the drop of any of
-- their tables. Only the table itself tells which of the two it was.
do $$
declare
    gone     record;
    has_rows boolean;
begin
    for gone in
        select last.dataset_id, last.stage_id, heap, (
            select min(id) from rerail_data.loads later
            where later.dataset_id = last.dataset_id and later.id > last.id and changed
              and undo_serial is null and counts ->> 'deleted' <> '0'
        ) as sweep
        from (
            select distinct on (dataset_id, stage_id) * from rerail_data.loads
            where undo_serial is null order by dataset_id, stage_id, id desc
        ) last
        join rerail_data.runs run using (step_id)
        join rerail_data.datasets dataset on dataset.id = last.dataset_id
        where run.fingerprint is null and heap is not null
    loop
        execute format(
            'select exists (select from rerail_data.heap_%s join rerail_data.loads load'
            ' on load.id = _rerail_load where load.stage_id = $1)', gone.heap
        ) into has_rows using gone.stage_id;
        update rerail_data.loads set swept = swept || gone.stage_id where id = gone.sweep and not has_rows;
    end loop;
end $$;

alter table rerail_data.runs rename stage to stage_id;
alter table rerail_data.runs drop fingerprint, drop tainted_by, add scope text not null default '';
drop index rerail_data.runs_standing;
update rerail_data.runs
set stage_id = split_part(stage_id, ' as ', 1), scope = split_part(stage_id, ' as ', 2),
    state = state - '{memory,params}'::text[]
where stage_id is not null;
create index runs_standing on rerail_data.runs (stage_id, scope, changed, serial) where undone_by is null;

alter table rerail_data.reads
    add is_copied boolean not null default false,  -- the id and position are those in Rerail's database
    drop constraint reads_pkey, add primary key (step_id, dataset_id, is_copied);
update rerail_data.reads set dataset_id = -dataset_id, is_copied = true where dataset_id < 0;


-- Steps write heaps at once, and readers see them at a published position, which one commit moves.

alter table rerail_data.datasets
    add changeset          text,  -- whose work lies between `published_position` and `position`
    add published_position bigint not null default 0,
    add published_heap     bigint,  -- null while nobody may read its view
    add view_is_behind     boolean not null default false,  -- the next commit has to replace it
    add granted            text[] not null default '{}',  -- `grants`, as far as they are published
    add comments           jsonb not null default '{}',  -- by column, and the table's own under ''
    add commented          jsonb not null default '{}',  -- `comments`, as far as they are published
    add archived_to        bigint not null default 0,  -- its view cannot show an earlier position
    add undos_pruned_to    bigint not null default 0,  -- as `pruned_to`, for undos and what they undid
    add past_from          timestamptz,  -- its states before then are not known whole
    add standing_bytes     bigint not null default 0;  -- of undo data, that standing loads have written
create index datasets_by_changeset on rerail_data.datasets (changeset) where changeset is not null;

alter table rerail_data.runs
    add changeset text,
    add is_held   boolean not null default false,  -- it has loads that are not published
    add completes boolean not null default false;  -- it is the last of its changeset
create index runs_held on rerail_data.runs (changeset) where is_held;

-- An undo is a load too. It never stands, so its `undo_serial` is its own id.
-- So is a redo, after which the load that it names in `undoes` stands again.
alter table rerail_data.loads
    add undoes       bigint,
    add lapses       int8multirange not null default '{}',  -- from each undo of it up to the redo
    add heap         bigint,  -- these three as it left its table
    add rows         bigint,
    add built        boolean,
    add heap_before  bigint,  -- if it changed the heap
    add bytes_before bigint not null default 0,  -- its table's `standing_bytes`
    add constraint a_stage_or_an_undo_has_a_step
        check ((step_id is null) = (stage_id is null and undoes is null)),
    add constraint an_undo_never_stands check (undoes is null or undo_serial = id);
create index loads_changing on rerail_data.loads (dataset_id, id) where changed;
create index loads_undoable on rerail_data.loads (dataset_id, id) where changed and undo_serial is null;
create index loads_undoing on rerail_data.loads (dataset_id, id) where undoes is not null;
create index loads_unrepeatable on rerail_data.loads (dataset_id, id) where changed and undo_serial is null and (
    contract @> '{"history": true}' or contract @> '{"is_volatile": true}'
    or contract -> 'shape' ->> 'origin' is not null or step_id is null and write <> 'erase'
);
create index loads_reshaping on rerail_data.loads (dataset_id, id) where layout_before is not null;

create function rerail_data.stands_at(load rerail_data.loads, wanted bigint) returns boolean
language sql immutable as $$
    select load.id <= wanted and coalesce(load.undo_serial > wanted, true) and not load.lapses @> wanted
$$;

-- What tells two positions of a table apart: each load that stands only at the second, and the undo
-- of each that stands only at the first.
create function rerail_data.loads_between(dataset bigint, first bigint, second bigint)
returns setof rerail_data.loads language sql stable as $$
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

-- What an undo has taken back stays on record, for a redo.
alter table rerail_data.runs add is_discarded boolean not null default false;  -- it was undone while held
create index runs_by_undo on rerail_data.runs (undone_by) where undone_by is not null;
alter table rerail_data.expiries add is_undone boolean not null default false;
alter table rerail_data.files add once_replaced_by bigint[], add once_superseded_by bigint[];

-- A held load may expire, and then be discarded.
alter table rerail_data.expired_rows add load_id bigint;

create table rerail_data.commits (
    id           bigint generated always as identity primary key,
    execution_id bigint not null,  -- whose work it published
    changeset    text not null,
    at           timestamptz not null default clock_timestamp()
);
create index commits_by_changeset on rerail_data.commits (changeset, id);
create index commits_by_execution on rerail_data.commits (execution_id);
create index commits_by_time on rerail_data.commits (at);

create table rerail_data.publications (
    dataset_id bigint not null,
    commit_id  bigint not null,  -- 0 for the state that format 1 left
    position   bigint not null,
    primary key (dataset_id, commit_id)
);

-- The positions at which a changeset's steps read the tables that it does not write.
create table rerail_data.pins (
    changeset    text not null,
    dataset_id   bigint not null,
    position     bigint not null,
    execution_id bigint not null,
    pinned_at    timestamptz not null default clock_timestamp(),
    primary key (changeset, dataset_id)
);
create index pins_by_dataset on rerail_data.pins (dataset_id, position);

create table rerail_data.heaps (
    id         bigint primary key,
    dataset_id bigint,  -- null once it is empty, and only waits to be dropped
    in_view    boolean not null,
    retired_by bigint,  -- the load that replaced it; null for the present one
    layout     jsonb,   -- these two as it was retired
    rows       bigint,
    -- Only a snapshot whose xmin is between these two can see it published.
    shown_from xid8 not null default pg_snapshot_xmin(pg_current_snapshot()),
    hidden_by  xid8
);
create index heaps_by_dataset on rerail_data.heaps (dataset_id);
create index heaps_retired on rerail_data.heaps (dataset_id) where retired_by is not null;

alter table rerail_data.files
    add number        integer,  -- that its rows carry, unless they are from format 1
    add length        bigint,   -- null for those
    add first_name    text,
    add arrived       bigint,
    add rows_before   bigint not null default 0,
    add inode         text not null default '',
    add is_away       boolean not null default false,
    add replaced_by   bigint,   -- the load, or the undo, since which this is not its file's record
    add superseded_by bigint;   -- the load in which another file took its path; 0 for a renaming
update rerail_data.files file set number = numbered.number, first_name = file.path, arrived = file.load_id
from (
    select distinct dataset_id, path, dense_rank() over (partition by dataset_id order by path) as number
    from rerail_data.files
) numbered
where (numbered.dataset_id, numbered.path) = (file.dataset_id, file.path);
alter table rerail_data.files alter number set not null, alter first_name set not null, alter arrived set not null,
    drop constraint files_pkey, add primary key (dataset_id, load_id, number);
update rerail_data.files file set replaced_by = coalesce(
    (select undo_serial from rerail_data.loads where id = file.load_id), least(next.load_id, (
        select min(id) from rerail_data.loads
        where dataset_id = file.dataset_id and id > file.load_id and undo_serial is null
          and (rebuild or is_whole)
    ))
)
from (
    select file.dataset_id, load_id as after, path, min(load_id) filter (where undo_serial is null) over (
        partition by file.dataset_id, path order by load_id rows between 1 following and unbounded following
    ) as load_id
    from rerail_data.files file join rerail_data.loads load on load.id = load_id
) next
where (next.dataset_id, next.after, next.path) = (file.dataset_id, file.load_id, file.path);
create index files_present on rerail_data.files (dataset_id, path)
    where replaced_by is null and superseded_by is null;
create index files_by_number on rerail_data.files (dataset_id, number);
create index files_unnumbered on rerail_data.files (dataset_id) where length is null;
create index files_superseded on rerail_data.files (superseded_by) where superseded_by is not null;
create index files_replaced on rerail_data.files (replaced_by) where replaced_by is not null;

-- The files whose rows a file has repeated in a merge. An undo leaves these: one too many does no harm.
create table rerail_data.repeats (
    dataset_id bigint not null,
    number     integer not null,
    repeated   integer[] not null
);
create index repeats_by_file on rerail_data.repeats (dataset_id, number);

create table rerail_data.tombstones (
    dataset_id bigint not null,
    writer     text not null,
    load_id    bigint not null,
    file       integer not null,
    digest     bytea not null,  -- of the key
    latest_by  text,
    latest     text,            -- the value in that column
    removed_by bigint,          -- a rebuild, or an undo
    once_removed_by bigint[]    -- the rebuilds that have been undone
);
create index tombstones_standing on rerail_data.tombstones (dataset_id, digest) where removed_by is null;
create index tombstones_by_load on rerail_data.tombstones (dataset_id, load_id);
create index tombstones_removed on rerail_data.tombstones (dataset_id, removed_by) where removed_by is not null;

-- Format 1 kept nothing of an undo but its serial, and one undo table for each layout.
insert into rerail_data.loads
    (id, dataset_id, step_id, write, rebuild, is_whole, counts, changed, undo_bytes, undoes, undo_serial)
select undo_serial, dataset_id, undone_by, 'undo', false, true, '{}', true, 0, id, undo_serial
from rerail_data.loads load join rerail_data.runs using (step_id)
where load.changed and file is null and undo_serial > id;

insert into rerail_data.heaps (id, dataset_id, in_view, retired_by, layout, rows)
select heap, id, has_view, null, null, null from rerail_data.datasets
where heap is not null and kind = 'table'
union all
select retired.id, dataset_id, false, coalesce(undoes, 0), retired.layout, retired.rows
from rerail_data.retired_heaps retired
union all
select undo, dataset_id, false, max(id), null, null from (
    select undo, dataset_id, id from rerail_data.loads
    union all select undo, id, 0 from rerail_data.datasets
) named where to_regclass('rerail_data.undo_' || undo) is not null group by undo, dataset_id;

update rerail_data.loads load set heap_before = retired.id
from rerail_data.retired_heaps retired where retired.undoes = load.id;
update rerail_data.loads load set (heap, rows, built) = (dataset.heap, dataset.rows, dataset.built)
from rerail_data.datasets dataset where load.id = dataset.position;
update rerail_data.loads load set bytes_before = summed.bytes - undo_bytes
from (
    select id, sum(undo_bytes) over (partition by dataset_id order by id) as bytes
    from rerail_data.loads where undo_serial is null
) summed where summed.id = load.id;
update rerail_data.datasets dataset
set published_position = position, published_heap = case when built or has_view then heap end,
    granted = grants, archived_to = position, undos_pruned_to = position,
    has_view = rerail_data.own_view(dataset) is not null,
    standing_bytes = (
        select coalesce(sum(undo_bytes), 0) from rerail_data.loads
        where dataset_id = dataset.id and undo_serial is null
    );
insert into rerail_data.publications select id, 0, position from rerail_data.datasets where position > 0;
update rerail_data.datasets dataset set past_from = coalesce((
    select ended_at from rerail_data.loads load join rerail_data.runs using (step_id) where load.id = position
), now()) where position > 0;
drop table rerail_data.retired_heaps;
alter table rerail_data.datasets drop undo;

-- What a table was like at an earlier position, to be laid over its record.
create function rerail_data.state_at(dataset rerail_data.datasets, wanted bigint) returns jsonb
language plpgsql stable as $$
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

-- Every published view calls these two. They read in the caller's snapshot, so one statement sees
-- all tables as of one commit. Rerail's own role can ask for other positions, as a step does.
create function rerail_data.shown_position(dataset bigint) returns bigint
language plpgsql stable parallel safe security definer set search_path = pg_catalog, pg_temp as $$
declare
    asked jsonb := nullif(current_setting('rerail.positions', true), '')::jsonb -> dataset::text;
begin
    if asked is not null and pg_has_role(session_user, current_user, 'member') then
        return asked -> 'position';
    end if;
    return (select published_position from rerail_data.datasets where id = dataset);
end $$;

create function rerail_data.shown_heap(dataset bigint, in_view bigint[]) returns bigint
language plpgsql stable parallel safe security definer set search_path = pg_catalog, pg_temp as $$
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
grant execute on function rerail_data.shown_position, rerail_data.shown_heap to public;

-- For a view that PostgreSQL must not tie to the tables that it reads.
create function rerail_data.rows_of(query text) returns setof record language plpgsql as $$
begin
    return query execute query;
end $$;

-- The earliest position at which readers or running steps see a table.
create function rerail_data.oldest_read(dataset rerail_data.datasets) returns bigint
language plpgsql stable as $$
begin
    return least(dataset.published_position, (select min(position) from rerail_data.pins where dataset_id = dataset.id));
end $$;

create function rerail_data.undo_allowance(dataset rerail_data.datasets) returns bigint
language sql stable as $$
    select coalesce(dataset.keep_size, greatest(
        100 * 1024 * 1024, 2 * pg_total_relation_size(to_regclass('rerail_data.heap_' || dataset.heap))
    ))
$$;

-- The newest load of a dataset that can no longer be undone at that time, or 0. Loads of the roots
-- that are still active, and those after a position that is read, are kept whatever the settings
-- say. It reads no further than to the first load that is kept.
create or replace function rerail_data.undo_horizon(
    dataset rerail_data.datasets, as_of timestamptz, active_roots bigint[]
) returns bigint language plpgsql stable as $$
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

-- Likewise the newest undo whose rows are no longer kept. Undos have an allowance of their own.
create function rerail_data.undos_horizon(dataset rerail_data.datasets, as_of timestamptz) returns bigint
language plpgsql stable as $$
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

do $$
declare
    it record;
begin
    for it in select tablename from pg_tables where schemaname = 'rerail_data' and tablename ~ '^heap_' loop
        execute format(
            'alter table rerail_data.%I add _rerail_since bigint default 0,'
            ' add _rerail_removed_by bigint default 9223372036854775807,'
            ' add _rerail_file integer default 0, add _rerail_rank integer default 0', it.tablename
        );
    end loop;
    perform set_config('default_statistics_target', '10', true);
    for it in select id from rerail_data.heaps where to_regclass('rerail_data.heap_' || id) is not null loop
        execute format('create table rerail_data.removed_%1$s () inherits (rerail_data.heap_%1$s)', it.id);
    end loop;
    for it in select heap from rerail_data.datasets where kind = 'table' and rows > 2000 loop
        execute format('analyze rerail_data.heap_%1$s, rerail_data.removed_%1$s', it.heap);
    end loop;
    for it in
        select id, heap, rerail_data.own_view(dataset)::regclass as view, (
            select string_agg(quote_ident(value ->> 'name'), ', ' order by ordinality)
            from jsonb_array_elements(layout -> 'columns') with ordinality
        ) as columns
        from rerail_data.datasets dataset where has_view
    loop
        execute format(
            'create or replace view %1$s as select %2$s from ('
            ' select %2$s, _rerail_since, _rerail_removed_by from rerail_data.heap_%4$s'
            ') rows where case when _rerail_removed_by <= %5$s then 1'
            ' else btint8cmp(_rerail_since, %5$s) end <> 1'
            ' and %4$s = (select rerail_data.shown_heap(%3$s, array[%4$s]::bigint[]))',
            it.view, it.columns, it.id, it.heap, format('(select rerail_data.shown_position(%s))', it.id)
        );
    end loop;
end $$;

-- Where the windows of a derived table start and end, so that a late row costs only its own.
create table rerail_data.window_bounds (
    dataset_id bigint not null,
    stage_id   text not null,
    basis      text not null,  -- a digest of all that decides where its groups end
    place      numeric not null,
    text       text not null,
    primary key (dataset_id, stage_id, basis, place)
);

-- Each text that is a value of the type, with that value and, as JSON, what it is ordered by.
create function rerail_data.places(texts text[], type text)
returns table (given text, value text, place text) language plpgsql stable as $$
begin
    return query execute format(
        'select given, it::text, to_jsonb(%s)::text from unnest($1) given, cast(given as %s) it',
        case when type = 'date' or type like 'timestamp%' then 'extract(epoch from it)' else 'it' end, type
    ) using texts;
exception when data_exception then
    if cardinality(texts) > 1 then
        return query select it.* from unnest(texts) one, rerail_data.places(array[one], type) it;
    end if;
end $$;


-- What a check found when it passed or warned. It speaks only of its tables at these positions.
create table rerail_data.check_results (
    dataset_id  bigint not null,
    digest      text not null,   -- of the check
    positions   jsonb not null,  -- by dataset
    problem     text,            -- null if it passed
    holds_until timestamptz,
    failures    bigint not null default 0,  -- that a dbt test has counted
    basis       text not null default '',   -- what else a unit test has depended on
    primary key (dataset_id, digest, positions)
);


-- Whatever could be a value in the text of a bad row: its fields, its quoted strings and its words.
create function rerail_data.fields_of(line text) returns setof text language plpgsql immutable as $$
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


-- In a publication, a table with no replica identity refuses every UPDATE and DELETE.
do $$
declare
    keyless regclass;
begin
    for keyless in
        select oid from pg_class it where relnamespace = 'rerail_data'::regnamespace and relkind = 'r'
          and not exists (select from pg_index where indrelid = it.oid and indisprimary)
    loop
        execute format('alter table %s replica identity full', keyless);
    end loop;
end $$;


alter table rerail_data.runs
    add token      uuid,  -- its step's; null if that is from format 1
    add is_adopted boolean not null default false;  -- it stays, though a restored ledger has lost its step


alter table rerail_data.datasets
    add branch      text,
    add forked_from bigint,  -- production's table, if it began as a copy of that
    add forked_at   bigint not null default 0;
create index datasets_by_branch on rerail_data.datasets (branch) where branch is not null;
alter table rerail_data.loads add taken_from bigint;  -- the position of a branch's table
