-- name: places
select * from rerail_data.places($1, $2);

-- name: is_to_come
select $1::text::timestamptz > clock_timestamp();

-- name: of_format_1
-- The runs of the writer $2, $3 in the dataset $1 since the last load that left none of its rows, and
-- whether that was its own rebuild. A run whose window was empty has no load.
select coalesce(fresh.is_rebuild, false), array(
    select step_id from rerail_data.runs
    where stage_id = $2 and scope = $3 and undone_by is null and result is not null and not is_held
      and serial > coalesce(fresh.id, 0)
)
from (select) one left join (
    select id, stage_id = $2 and write = 'overwrite' as is_rebuild from rerail_data.loads
    where dataset_id = $1 and undo_serial is null and id <= $4
      and (is_whole or $2 = any(swept) or stage_id = $2 and write = 'overwrite')
    order by id desc limit 1
) fresh on true;

-- name: has_only_expiry_unrecorded
-- Whether, between the positions $2 and $3 of the dataset $1, every other change is on record by row.
select not exists (
    select from rerail_data.loads_between($1, $2, $3) load join rerail_data.datasets dataset on dataset.id = $1,
         jsonb_to_record(counts) it (updated bigint, deleted bigint)
    where write <> 'delete' and (undoes is not null or updated + deleted > 0)
      and (undo is null or is_whole or load.id <= greatest(pruned_to, undos_pruned_to))
);

-- name: note_bounds
-- The windows in $4 and $5 replace whichever lay inside them. $6 has the text of each bound.
with inner_ones as (
    delete from rerail_data.window_bounds where ctid = any(array(
        select bound.ctid from unnest($4::numeric[], $5::numeric[]) loaded (start, "end"), lateral (
            select ctid, place from rerail_data.window_bounds
            where dataset_id = $1 and stage_id = $2 and basis = $3 and place > start and place < "end"
            offset 0  -- so that each window is one look-up
        ) bound where not $6::jsonb ? place::text
    ))
)
insert into rerail_data.window_bounds (dataset_id, stage_id, basis, place, text)
select $1, $2, $3, key::numeric, value from jsonb_each_text($6) on conflict do nothing;

-- name: forget_bounds
-- Those of another basis than $3.
delete from rerail_data.window_bounds where dataset_id = $1 and stage_id = $2 and (basis < $3 or basis > $3);
