-- name: by_id
select to_jsonb(dataset) from rerail_data.datasets dataset where id = any($1::bigint[]);

-- name: built
select name from rerail_data.datasets where name = any($1::text[]) and kind = 'table' and scope = '' and built;

-- name: horizons
select id, rerail_data.undo_horizon(dataset, $2, $3)
from rerail_data.datasets dataset where id = any($1::bigint[]);

-- name: next_tick
select nextval('rerail_data.ticks');

-- name: surroundings
-- Of a load that is to be undone: what else stands, once the steps in $3 are undone, and the layout
-- from before it. A later load's counts too, since undoing beneath an append leaves its columns.
select
    not exists (select from rerail_data.loads
                where dataset_id = $1 and id <> $2 and undone_tick is null
                  and step_id <> all($3::bigint[]) and id > (
                      -- Nothing stands from before the table was last deleted whole.
                      select coalesce(max(id), 0) from rerail_data.loads
                      where dataset_id = $1 and step_id = 0 and rebuild
                  )) as is_only,
    exists (select from rerail_data.loads
            where dataset_id = $1 and id > $2 and undone_tick is null and changed and step_id > 0
              and step_id <> all($3::bigint[])) as has_later,
    (select layout_before from rerail_data.loads
     where dataset_id = $1 and id >= $2 and layout_before is not null order by id limit 1) as layout,
    (select jsonb_build_object('id', id, 'layout', layout, 'rows', rows, 'in_view', in_view)
     from rerail_data.retired_heaps where undoes = $2) as heap;

-- name: since
select count(*) > 0, coalesce(bool_or(rebuild and write <> 'delete'), false),
       coalesce(bool_or(write = 'overwrite'), false), coalesce(bool_or(rebuild and write = 'delete'), false),
       -- Rows that went with a whole heap, or changed with their columns, are in no undo table.
       coalesce(bool_and(layout_before is null and (undo is not null or counts ->> 'deleted' = '0')), true),
       coalesce(array_agg(distinct undo) filter (where undo is not null), '{}')
from rerail_data.loads where dataset_id = $1 and id > $2 and changed and undone_tick is null;

-- name: outlives_rows
-- Whether anything in these schemas has expired since a stage last started from nothing.
select exists (
    select from rerail_data.loads deletion
    join rerail_data.datasets dataset on dataset.id = dataset_id
    where step_id = 0 and write = 'delete' and changed and dataset_id <> all($2::bigint[])
      and split_part(scope, '.', 1) = any($3::text[]) and deletion.id > (
          select coalesce(max(id) filter (where rebuild and write = 'overwrite'), min(id))
          from rerail_data.loads
          where dataset_id = any($2) and stage = $1 and undone_tick is null
      )
);

-- name: of_another_kind
select exists (
    select from rerail_data.loads
    where dataset_id = $1 and id > $2 and undone_tick is null and changed and step_id > 0
      and (split_part(stage, ' ', 1) = $3) = $4
);

-- name: owners
-- Of a store: the loads that the rows of the stages in $2 can come from, whether others have written
-- to it, and the loads of those that are not among its writers ($3) any more.
with standing as (
    select id, write, stage, array[stage, split_part(stage, ' ', 1)] && $2::text[] as is_own
    from rerail_data.loads
    where dataset_id = $1 and undone_tick is null and changed and step_id > 0
)
select exists (select from standing where not is_own) as is_shared, array(
    select id from standing where is_own and id >= coalesce(
        (select max(id) from standing where is_own and write = 'overwrite'), 0
    )
) as own, array(
    select id from standing where not is_own and split_part(stage, ' ', 1) <> all($3::text[])
) as orphaned;

-- name: writer
select stage from rerail_data.loads where id = $1;

-- name: heaps_in_view
select id, layout, rows, in_view from rerail_data.retired_heaps
where dataset_id = $1 and in_view order by id;

-- name: retire_heap
insert into rerail_data.retired_heaps (id, dataset_id, layout, rows, undoes, in_view)
values ($1, $2, $3, $4, $5, $6)
returning pg_total_relation_size(('rerail_data.heap_' || id)::regclass);

-- name: forget_heap
delete from rerail_data.retired_heaps where id = $1;

-- name: release_heap
update rerail_data.retired_heaps set undoes = null where id = $1;

-- name: hide_heaps
update rerail_data.retired_heaps set in_view = false where dataset_id = $1 and in_view;

-- name: loaded_files
-- The latest record of each path, since the table was last replaced whole, in the order of loading.
select path, size, sha256, modified, rows, pattern, options from (
    select distinct on (path) file.*
    from rerail_data.files file join rerail_data.loads load on load.id = file.load_id
    where file.dataset_id = $1 and load.undone_tick is null and file.load_id >= coalesce((
        select id from rerail_data.loads
        where dataset_id = $1 and undone_tick is null and (rebuild or write in ('overwrite', 'layout'))
        order by id desc limit 1
    ), 0)
    order by path, file.load_id desc
) latest order by load_id, path;

-- name: add_files
insert into rerail_data.files
select $2, $1, path, size, sha256, modified, rows, pattern, options
from jsonb_populate_recordset(null::rerail_data.files, $3);

-- name: touch_files
update rerail_data.files file set modified = seen.modified, size = seen.size
from jsonb_populate_recordset(null::rerail_data.files, $2) seen
where file.dataset_id = $1 and file.path = seen.path and file.sha256 = seen.sha256;

-- name: exported_files
select step_id, file from rerail_data.loads
where dataset_id = $1 and id > $2 and id <= $3 and undone_tick is null;

-- name: status
select dataset.name, dataset.kind, case when built then rows end as rows,
       undoable.runs as undoable_runs, undoable.since as undoable_since
from rerail_data.datasets dataset
cross join lateral (select rerail_data.undo_horizon(dataset, $1, $2) offset 0) horizon (load)
cross join lateral (
    select count(*) as runs, min(run.ended_at) as since
    from rerail_data.loads load join rerail_data.runs run using (step_id)
    where load.dataset_id = dataset.id and load.id > horizon.load
      and load.changed and load.undone_tick is null
) undoable
where kind <> 'virtual' and split_part(scope, '.', 1) = any($4::text[])
  and ($3::text is null or dataset.name = $3);

-- name: last_runs
-- With an input that has been rolled back, or has changed, since the stage last read it.
select name, run.execution_id, run.ended_at, run.step_id, run.fingerprint, stale.input, stale.is_undone
from unnest($1::text[]) name
cross join lateral (
    select * from rerail_data.runs
    where stage = name and changed and undone_by is null order by tick desc limit 1
) run
left join lateral (
    select move.* from rerail_data.reads, rerail_data.moves(dataset_id, position) move
    where step_id = run.step_id order by is_undone desc, input limit 1
) stale on true;

-- name: first_move
select move.* from unnest($1::bigint[], $2::bigint[]) read (id, at), rerail_data.moves(id, at) move
order by is_undone desc, input limit 1;
