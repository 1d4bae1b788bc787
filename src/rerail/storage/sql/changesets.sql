-- name: owner
select execution_id, root_id, completes from rerail_data.runs where is_held and changeset = $1
order by serial desc limit 1;

-- name: tables
select definition_id from rerail_data.datasets where changeset = any($1::text[]);

-- name: held_steps
select step_id from rerail_data.runs where is_held and changeset = any($1::text[]);

-- name: held_tables
select to_jsonb(dataset) from rerail_data.datasets dataset
where changeset is not null and kind = 'table' and built and (
    select execution_id from rerail_data.runs run where is_held and run.changeset = dataset.changeset limit 1
) <> all($1::bigint[]);

-- name: has_changed_rows
select exists (
    select from rerail_data.datasets dataset join rerail_data.loads load on dataset_id = dataset.id
    where dataset.id = $1 and stage_id = $2 and load.id > published_position and changed and undo_serial is null
);

-- name: left_in
select run.changeset
from rerail_data.datasets dataset
join rerail_data.loads load on dataset_id = dataset.id and load.id > published_position
join rerail_data.runs run using (step_id)
where dataset.id = $1 and dataset.changeset is not null and is_held and undo_serial is null and step_id <> $2
limit 1;

-- name: hand_over
with handed as (
    update rerail_data.runs set changeset = $3, execution_id = $4, root_id = $5, completes = false
    where step_id = any($1::bigint[])
)
update rerail_data.datasets dataset set changeset = $3
where changeset = any($2::text[]) and not exists (
    select from rerail_data.loads load join rerail_data.runs using (step_id)
    where dataset_id = dataset.id and load.id > published_position and is_held and undo_serial is null
      and step_id <> all($1::bigint[])
);

-- name: unpin
delete from rerail_data.pins where changeset = $1;

-- name: pin
-- One statement, so that all positions are of one moment. A table that another root has changed since
-- this one wrote it is read as of that run.
insert into rerail_data.pins (changeset, dataset_id, position, execution_id)
select $1, dataset.id, coalesce((
    select max(id) from rerail_data.loads
    where dataset_id = dataset.id and changed and id <= least(own.serial, published_position)
      and own.serial is not null
), published_position), $2
from jsonb_each($4) wanted join rerail_data.datasets dataset on dataset.id = wanted.key::bigint, lateral (
    select max(serial) as serial from jsonb_array_elements(wanted.value) writer
    join rerail_data.runs on stage_id = writer ->> 0 and runs.scope = writer ->> 1
    where root_id = $3 and undone_by is null and result is not null
) own
where dataset.kind = 'table';

-- name: reading_as
select set_config('rerail.positions', $1::jsonb::text, true);
