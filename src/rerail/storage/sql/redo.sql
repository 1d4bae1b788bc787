-- name: obstacles
-- The runs that stand and did not when one of the loads in $1 was undone, and the other way round.
-- A file is the same whichever export of its project writes it.
with own as (
    select load.*, kind from rerail_data.loads load join rerail_data.datasets dataset on dataset.id = dataset_id
    where load.id = any($1::bigint[])
), others as (
    select other as load, own.undo_serial as undone_at from own join rerail_data.loads other using (dataset_id)
    where kind = 'table'
    union all
    select other, own.undo_serial from own join rerail_data.loads other
        on other.file is not null and other.file ->> 'path' = own.file ->> 'path'
       and other.file -> 'project_id' = own.file -> 'project_id'
)
select distinct coalesce(undo.execution_id, run.execution_id), run.stage_id, run.undone_by is not null,
       coalesce(undo.is_adopted, run.is_adopted)
from others join rerail_data.runs run on run.step_id = (load).step_id
left join rerail_data.runs undo on undo.step_id = run.undone_by
where (load).id <> all($1::bigint[]) and (load).undoes is null and not run.is_discarded
  and rerail_data.stands_at(load, undone_at) <> ((load).undo_serial is null)
order by 1, 2;

-- name: reads
select dataset_id, position, undone_by, is_copied from rerail_data.reads join rerail_data.runs using (step_id)
where step_id = any($1::bigint[]);

-- name: undone_inputs
-- Steps are numbered by the ledger, so their ids order rollbacks across databases.
select distinct undo.execution_id, run.stage_id, true, undo.is_adopted
from unnest($1::bigint[], $2::bigint[], $3::bigint[]) read (dataset_id, position, undone_by)
join rerail_data.loads load on load.dataset_id = read.dataset_id and load.undo_serial > read.position
join rerail_data.runs run using (step_id) join rerail_data.runs undo on undo.step_id = run.undone_by
where load.changed and rerail_data.stands_at(load, read.position)
  and run.undone_by > read.undone_by and run.undone_by <> all($4::bigint[])
order by 1, 2;

-- name: expired
-- An undo of format 1, which has no changeset, kept nothing. The loads in $3 need only what their undo kept.
select distinct definition_id from rerail_data.datasets dataset
cross join lateral (select rerail_data.undos_horizon(dataset, $2) offset 0) horizon (undo)
join rerail_data.loads load on dataset_id = dataset.id
join rerail_data.runs run using (step_id) left join rerail_data.runs undo on undo.step_id = run.undone_by
where load.id = any($1::bigint[]) and dataset.id in (select dataset_id from rerail_data.loads where id = any($1))
  and (case when load.id = any($3::bigint[]) then load.undo_serial else load.id end <= pruned_to
       or load.changed and load.undo_serial <= horizon.undo
       or undo.result is not null and undo.changeset is null)
order by 1;

-- name: taken_before
-- Of the loads in $4, with their lapses in $5: those that stood in the input $2, $3 when it was read by
-- the writer of the load $1.
with own as (
    select earlier.* from rerail_data.loads last join rerail_data.loads earlier using (dataset_id, stage_id)
    where last.id = $1 and earlier.id <= $1 and earlier.undo_serial is null
)
select redone.id from unnest($4::bigint[], $5::text[]) redone (id, lapses) where exists (
    select from own join rerail_data.reads read using (step_id)
    where own.id >= (select coalesce(max(id), 0) from own where rebuild) and read.dataset_id = $2
      and is_copied = $3 and position >= redone.id and not redone.lapses::int8multirange @> position
);
