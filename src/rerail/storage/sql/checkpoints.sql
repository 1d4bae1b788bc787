-- name: file_versions
select path, size, sha256, modified, files.rows, pattern, options, number, length, first_name, arrived,
       rows_before, inode, is_away, load_id as load, replaced_by
from rerail_data.files join rerail_data.loads load on load.id = load_id
where files.dataset_id = $1 and undo_serial is null order by load_id, number;

-- name: loads_from
select to_jsonb(load) from rerail_data.loads load
where dataset_id = $1 and id >= $2 and undo_serial is null order by id;

-- name: source_loads
-- Those of the execution $1 and of its children, and of the steps $2, without the loads of rejects.
select definition_id, dataset.scope, load.id
from rerail_data.runs run
join rerail_data.loads load using (step_id)
join rerail_data.datasets dataset on dataset.id = dataset_id and definition_id = load.stage_id
where ($1 in (run.execution_id, root_id) or step_id = any($2::bigint[]))
  and undo_serial is null and contract #>> '{shape,origin}' is not null
order by load.id;

-- name: executions_of
select distinct execution_id from rerail_data.loads join rerail_data.runs using (step_id)
where id = any($1::bigint[]) order by 1;

-- name: beside
-- The other loads of their runs.
select other.id from rerail_data.loads load join rerail_data.loads other using (step_id)
where load.id = any($1::bigint[]) and other.id <> load.id;

-- name: state_before
select state from rerail_data.loads join rerail_data.runs using (step_id)
where dataset_id = $1 and id < $2 and undo_serial is null order by id desc limit 1;

-- name: remove_tombstones
update rerail_data.tombstones set removed_by = $4
where dataset_id = $1 and writer = $2 and load_id >= $3 and removed_by is null returning 1;

-- name: restore_tombstones
-- As copies, so that an undo of the load $4 takes them away again.
insert into rerail_data.tombstones (dataset_id, writer, load_id, file, digest, latest_by, latest)
select dataset_id, writer, $4, file, digest, latest_by, latest from rerail_data.tombstones
where dataset_id = $1 and writer = $2 and load_id < $3
  and load_id in (select id from rerail_data.loads where dataset_id = $1 and undo_serial is null)
  and (removed_by = $4 or removed_by in (
      select id from rerail_data.loads where dataset_id = $1 and id >= $3 and undo_serial is null
  ))
returning 1;

-- name: forget_own_tombstones
delete from rerail_data.tombstones where dataset_id = $1 and load_id = $2;
