-- name: stands
-- Of `load`: at the position $2 if there is one, and otherwise once the steps in $3 are undone.
(undo_serial is null or undo_serial > $2::bigint) and undoes is null and (lapses @> $2) is not true
and coalesce(step_id <> all($3::bigint[]), true)

-- name: makers
-- The last load of each writer that has rows in the dataset $1, and the last one that changed them.
-- Loads that follow the position and change nothing speak of the same rows.
with standing as (
    select * from rerail_data.loads load where dataset_id = $1 and {stands} and coalesce(id < (
        select min(id) from rerail_data.loads where dataset_id = $1 and changed and id > $2
    ), true)
), last as (
    select stage_id, max(id) as id, coalesce(max(id) filter (where changed), max(id)) as tag
    from standing where stage_id is not null group by stage_id
)
select step_id, last.stage_id, contract, tag from last join standing using (id)
where not exists (
    select from standing later where later.id > last.id and (is_whole or last.stage_id = any(swept))
)
order by tag;

-- name: last_export
-- To the path $2 of the project $1, once the steps in $3 are undone.
select step_id, stage_id, contract, id, file ->> 'sha256' from rerail_data.loads
where file is not null and file ->> 'path' = $2 and file ->> 'project_id' = $1 and undo_serial is null
  and step_id <> all($3::bigint[])
order by id desc limit 1;

-- name: is_deleted_since
-- Whether the dataset $1 has been dropped since the position $2, or rows of it have expired.
select exists (
    select from rerail_data.loads load join rerail_data.datasets dataset on dataset.id = dataset_id
    where dataset_id = $1 and load.id > $2 and step_id is null and changed and write <> 'erase'
      and (is_whole or expiry is not null)
);

-- name: reads
select is_copied, jsonb_object_agg(dataset_id, position) from rerail_data.reads where step_id = $1 group by 1;

-- name: original
select (to_jsonb(dataset) || rerail_data.state_at(dataset, $2))::text from rerail_data.datasets dataset where id = $1;

-- name: as_read
-- The tables at the positions in $1. `is_kept` goes by the horizons at the time $3, or else by what has been pruned.
-- `is_back`: once the steps in $2 are undone, the table has just the rows that were read.
select to_jsonb(input) as input, read.position, read.position in (input.position, published_position)
       or read.position >= case when $3::timestamptz is null then greatest(pruned_to, undos_pruned_to) else greatest(
           rerail_data.undo_horizon(input, $3, $4), rerail_data.undos_horizon(input, $3)
       ) end as is_kept,
       not exists (
           select from rerail_data.loads load
           where dataset_id = input.id and changed and undoes is null and step_id is not null
             and (undo_serial is null and step_id <> all($2::bigint[]))
                 <> rerail_data.stands_at(load, read.position)
       ) as is_back
from (select key::bigint, value::bigint from jsonb_each($1)) read (dataset_id, position)
join rerail_data.datasets input on input.id = read.dataset_id;

-- name: note_restated
update rerail_data.loads set restates = 0 where id = any($1::bigint[]);

-- name: note_rewritten
-- The file that the step $1 wrote, and that the step $2 replaced, now has the digest $3.
update rerail_data.loads
set file = file || jsonb_build_object(case step_id when $1 then 'sha256' else 'earlier_sha256' end, $3::text)
where step_id in ($1::bigint, $2::bigint) and file is not null;
