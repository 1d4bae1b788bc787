-- name: of_executions
-- The layout that a load left is the one that the next change of layout found, even if that change
-- has been undone.
select to_jsonb(load) as load, load.undo_serial is not null or exists (
           -- A redo that took another way than its load has left the rows elsewhere, as an undo does.
           select from rerail_data.loads redo join rerail_data.loads redone on redone.id = redo.undoes
           where redo.dataset_id = load.dataset_id and redo.id > load.id and redo.write = 'redo'
             and redo.heap_before is distinct from redone.heap_before
       ) as is_undone,
       (select id from rerail_data.loads earlier
        where dataset_id = load.dataset_id and id < load.id and changed
          and rerail_data.stands_at(earlier, load.id)
        order by id desc limit 1) as follows,
       coalesce(
           (select layout_before from rerail_data.loads
            where dataset_id = load.dataset_id and id > load.id and layout_before is not null
            order by id limit 1),
           (select layout from rerail_data.datasets where id = load.dataset_id)
       ) as layout,
       (select coalesce(max(id), 0) from rerail_data.loads
        where dataset_id = load.dataset_id and id < load.id and changed) as previous
from rerail_data.runs run join rerail_data.loads load using (step_id)
where run.execution_id = any($1::bigint[]) and load.changed
order by load.id;

-- name: kept_since
-- Where the standing loads from $2 on have put the rows that they took out.
select coalesce(array_agg(id) filter (where undo is not null), '{}'),
       coalesce(array_agg(distinct undo) filter (where undo is not null), '{}'),
       coalesce(jsonb_agg(jsonb_build_array(heap_before, id)) filter (
           where heap_before is not null and is_whole and undo is null
       ), '[]')
from rerail_data.loads where dataset_id = $1 and id >= $2 and undo_serial is null;
