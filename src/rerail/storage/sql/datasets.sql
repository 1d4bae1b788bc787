-- name: by_id
select to_jsonb(dataset) from rerail_data.datasets dataset where id = any($1::bigint[]);

-- name: by_key
select to_jsonb(dataset) from rerail_data.datasets dataset where (definition_id, kind, scope) = ($1, $2, $3);

-- name: built
select definition_id from rerail_data.datasets
where definition_id = any($1::text[]) and kind = 'table' and scope = '' and built;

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
                  and coalesce(step_id <> all($3::bigint[]), true) and id > (
                      -- Nothing stands from before the table was last deleted whole.
                      select coalesce(max(id), 0) from rerail_data.loads
                      where dataset_id = $1 and step_id is null and is_whole
                  )) as is_only,
    exists (select from rerail_data.loads
            where dataset_id = $1 and id > $2 and undone_tick is null and changed and step_id is not null
              and step_id <> all($3::bigint[])) as has_later,
    (select layout_before from rerail_data.loads
     where dataset_id = $1 and id >= $2 and layout_before is not null order by id limit 1) as layout,
    (select jsonb_build_object('id', id, 'layout', layout, 'rows', rows, 'in_view', in_view)
     from rerail_data.retired_heaps where undoes = $2) as heap;

-- name: lock
update rerail_data.datasets dataset
set locked_at = clock_timestamp(), published = rerail_data.own_view(dataset) is not null
where (definition_id, kind, scope) = ($1, $2, $3)
returning to_jsonb(dataset), nextval('rerail_data.ticks');

-- name: with_tables
select definition_id from rerail_data.datasets where kind = 'table' and scope = '' and (built or published);

-- name: misnamed
-- $1 gives the names by id.
select definition_id, kind, scope from rerail_data.datasets
where definition_id = any(array(select jsonb_object_keys($1))) and name <> $1 ->> definition_id
  and kind <> 'virtual'
order by 1, 2, 3;

-- name: rename
update rerail_data.datasets set name = $2, view = $3 where id = $1;

-- name: writer
select stage_id from rerail_data.loads where id = $1;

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
        where dataset_id = $1 and undone_tick is null and (rebuild or is_whole)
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
select dataset.definition_id, dataset.kind, case when built then rows end as rows,
       undoable.runs as undoable_runs, undoable.since as undoable_since
from rerail_data.datasets dataset
cross join lateral (select rerail_data.undo_horizon(dataset, $1, $2) offset 0) horizon (load)
cross join lateral (
    select count(*) as runs, min(run.ended_at) as since
    from rerail_data.loads load join rerail_data.runs run using (step_id)
    where load.dataset_id = dataset.id and load.id > horizon.load
      and load.changed and load.undone_tick is null
) undoable
where kind <> 'virtual' and case when $4::text[] is null then scope = '' else scope <> '' and schema_name = any($4) end
  and ($3::text is null or dataset.definition_id = $3);
