-- name: by_id
select to_jsonb(dataset) || jsonb_build_object('has_view', rerail_data.own_view(dataset) is not null)
from rerail_data.datasets dataset where id = any($1::bigint[]);

-- name: by_key
select to_jsonb(dataset) from rerail_data.datasets dataset where (definition_id, kind, scope) = ($1, $2, $3);

-- name: as_published
-- A table in its project's own schema.
select (to_jsonb(dataset) || case when changeset is null then '{}'
                                  else rerail_data.state_at(dataset, published_position) end)::text
from rerail_data.datasets dataset where (definition_id, kind, scope) = ($1, 'table', '');

-- name: published_rows
-- Of `dataset`; null unless it is built.
case when dataset.changeset is null or kind = 'file' then case when dataset.built then dataset.rows end else (
    select (state -> 'rows')::bigint from rerail_data.state_at(dataset, published_position) state
    where state -> 'built' = 'true'
) end

-- name: row_counts
select definition_id, kind, {published_rows} as rows
from rerail_data.datasets dataset where kind <> 'virtual' and scope = '';

-- name: undo_bytes
select coalesce(sum(bytes), 0)::bigint from rerail_data.datasets dataset, lateral (
    select sum(undo_bytes) as bytes from rerail_data.loads
    where dataset_id = dataset.id and id > pruned_to
      and (undo_serial is null or undoes is not null and id > undos_pruned_to)
) kept;

-- name: built
select definition_id from rerail_data.datasets dataset
where definition_id = any($1::text[]) and kind = 'table' and scope = '' and {published_rows} is not null;

-- name: horizons
select id, rerail_data.undo_horizon(dataset, $2, $3)
from rerail_data.datasets dataset where id = any($1::bigint[]);

-- name: next_serial
select nextval('rerail_data.serials');

-- name: surroundings
-- Of a load that is to be undone: what else stands, once the steps in $3 are undone, and the layout
-- from before it. A later load's counts too, since undoing beneath an append leaves its columns.
select
    not exists (select from rerail_data.loads
                where dataset_id = $1 and id <> $2 and undo_serial is null and write <> 'erase'
                  and coalesce(step_id <> all($3::bigint[]), true) and id > (
                      -- Nothing stands from before the table was last deleted whole.
                      select coalesce(max(id), 0) from rerail_data.loads
                      where dataset_id = $1 and step_id is null and is_whole and undo_serial is null
                  )) as is_only,
    has_later,
    ({layout_before}) as layout,
    (select to_jsonb(entry) from rerail_data.loads load join rerail_data.loads entry on entry.id = coalesce(
         (select max(id) from rerail_data.loads where dataset_id = $1 and id > $2 and undoes = $2), $2
     )
     where load.id = $2 and load.heap_before is not null and (entry.id = $2 or entry.is_whole)
       and not has_later and not exists (
           select from rerail_data.loads where dataset_id = $1 and id > entry.id and undoes < $2
       )) as switch
from (
    select exists (select from rerail_data.loads
                   where dataset_id = $1 and id > $2 and undo_serial is null and changed
                     and step_id is not null and step_id <> all($3::bigint[]))
) later (has_later);

-- name: load
select to_jsonb(load) from rerail_data.loads load where id = $1;

-- name: layout_before
select layout_before from rerail_data.loads
where dataset_id = $1 and id >= $2 and layout_before is not null order by id limit 1

-- name: lock
update rerail_data.datasets dataset
set locked_at = clock_timestamp(), has_view = rerail_data.own_view(dataset) is not null
where (definition_id, kind, scope) = ($1, $2, $3)
returning to_jsonb(dataset), nextval('rerail_data.serials');

-- name: with_tables
select definition_id from rerail_data.datasets where kind = 'table' and scope = '' and (built or has_view);

-- name: misnamed
-- $1 gives the name and the published name by id.
select definition_id, kind, scope from rerail_data.datasets
where definition_id = any(array(select jsonb_object_keys($1)))
  and (name <> $1 -> definition_id ->> 0 or scope = '' and view <> $1 -> definition_id ->> 1)
  and kind <> 'virtual' and branch is null
order by 1, 2, 3;

-- name: rename
update rerail_data.datasets set name = $2, view = $3 where id = $1;

-- name: writer
select stage_id from rerail_data.loads where id = $1;

-- name: exported_files
select step_id, file from rerail_data.loads
where dataset_id = $1 and file is not null
  and (id > $2 and id <= $3 and undo_serial is null or id = any($4::bigint[]));

-- name: last_export
select step_id from rerail_data.loads
where file is not null and file ->> 'path' = $2 and dataset_id = $1 and undo_serial is null
order by id desc limit 1;

-- name: steps_that_gave
-- Those of the writer $2 that left the dataset $1 as it is at the position $3: the last one up to
-- there, and the later ones that came out the same.
select step_id from rerail_data.loads
where dataset_id = $1 and stage_id = $2 and undo_serial is null
  and id >= (select max(id) from rerail_data.loads
             where dataset_id = $1 and stage_id = $2 and undo_serial is null and id <= $3)
  and id < all(select min(id) from rerail_data.loads
               where dataset_id = $1 and id > $3 and changed having count(*) > 0)
order by id desc limit 1000;

-- name: note_earlier_file
update rerail_data.loads set file = file || jsonb_build_object('earlier_sha256', $2::text)
where step_id = $1 and file is not null;

-- name: held_by
-- Of `dataset`: the execution that has ended with rows there that are not published. $2 are the active ones.
select execution_id from rerail_data.loads load join rerail_data.runs using (step_id)
where dataset.changeset is not null and dataset_id = dataset.id and load.id > published_position
  and is_held and load.changed and undo_serial is null and root_id <> all($2) and execution_id <> all($2)
limit 1

-- name: marks
-- Whatever changes a dataset updates its row, so the row's xmin tells whether anything has.
select definition_id, kind, xmin::text::bigint, {published_rows}, case when changeset is not null then ({held_by}) end,
       id in (select dataset_id from rerail_data.check_results where problem is not null)
from rerail_data.datasets dataset where kind <> 'virtual' and scope = $1;

-- name: last_undo
select coalesce(max(undo_serial), 0) from rerail_data.loads;

-- name: status
select dataset.definition_id, dataset.kind, {published_rows} as rows,
       undoable.runs as undoable_runs, undoable.since as undoable_since, ({held_by}) as held_by
from rerail_data.datasets dataset
cross join lateral (select rerail_data.undo_horizon(dataset, $1, $2) offset 0) horizon (load)
cross join lateral (
    select count(*) as runs, min(run.ended_at) as since
    from rerail_data.loads load join rerail_data.runs run using (step_id)
    where load.dataset_id = dataset.id and load.id > horizon.load
      and load.changed and load.undo_serial is null and not (run.is_held or run.is_adopted)
) undoable
where kind <> 'virtual' and case when $4::text[] is null then scope = '' else scope <> '' and schema_name = any($4) end
  and ($3::text is null or dataset.definition_id = $3);

-- name: visible
select to_jsonb(dataset) from rerail_data.datasets dataset
where kind = 'table'
  and ((scope = '' or branch = $2) and published_heap is not null or built and changeset = $1)
order by scope <> '';
