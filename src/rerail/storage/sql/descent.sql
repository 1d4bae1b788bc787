-- name: descendants
-- What was made from the runs of the loads in $1, as far as the next history. A table has rows of
-- them from its load `since`, `until` one that starts it afresh from other rows.
with recursive made (dataset_id, stage_id, since, until, is_history) as (
    select dataset_id, null::text, id, null::bigint, false from rerail_data.loads
    where step_id in (select step_id from rerail_data.loads where id = any($1::bigint[]))
    union
    select reader.dataset_id, reader.stage_id, reader.first, (
        select min(id) from rerail_data.loads
        where dataset_id = reader.dataset_id and id > reader.last and undo_serial is null and undoes is null
          and (is_whole or rebuild and stage_id = reader.stage_id or reader.stage_id = any(swept))
    ), reader.is_history
    from made, lateral (
        select load.dataset_id, stage_id, min(id) as first, max(id) as last,
               bool_or(contract -> 'history' = 'true') as is_history
        from rerail_data.reads read join rerail_data.loads load using (step_id)
        where read.dataset_id = made.dataset_id and not is_copied and changed and undo_serial is null
          and position >= made.since and (position < made.until) is not false
        group by 1, 2
    ) reader
    where not made.is_history
)
select definition_id, kind, scope, stage_id, bool_or(until is null), array(
    select distinct file ->> 'path' from rerail_data.loads
    where dataset_id = dataset.id and id >= min(since) and file is not null and undo_serial is null
)
from made join rerail_data.datasets dataset on dataset.id = dataset_id
where stage_id is not null and branch is null group by dataset.id, stage_id order by 1;

-- name: traces
-- As `descendants`, but of all the rows that the tables in $1 have ever had, and through undone and held
-- runs too. It also starts from the copies of the spans in $3. It ends at a history among the ids in $2.
with recursive made (dataset_id, is_copied, stage_id, since, until, is_end) as (
    select id, false, null::text, 0::bigint, null::bigint, false from rerail_data.datasets
    where definition_id = any($1::text[]) and kind = 'table' and branch is null
    union
    select (it ->> 0)::bigint, true, null, (it ->> 1)::bigint, (it ->> 2)::bigint, false
    from jsonb_array_elements($3) it
    union
    select reader.dataset_id, false, reader.stage_id, reader.first, fresh.id,
           reader.is_history and fresh.id is null and definition_id = any($2::text[])
    from made, lateral (
        select load.dataset_id, stage_id, min(id) as first, max(id) as last,
               bool_or(contract -> 'history' = 'true') as is_history
        from rerail_data.reads read join rerail_data.loads load using (step_id)
        where read.dataset_id = made.dataset_id and read.is_copied = made.is_copied and changed
          and position >= made.since and (position < made.until) is not false
        group by 1, 2
    ) reader
    join rerail_data.datasets dataset on dataset.id = reader.dataset_id and branch is null
    cross join lateral (
        select min(id) from rerail_data.loads
        where dataset_id = reader.dataset_id and id > reader.last and undo_serial is null and lapses = '{}'
          and changed and (is_whole or rebuild and stage_id = reader.stage_id or reader.stage_id = any(swept))
    ) fresh (id)
    where not made.is_end
)
select to_jsonb(dataset), stage_id, since, until, is_end, exists (
    select from rerail_data.loads where dataset_id = dataset.id and undo_serial is null
      and (contract -> 'history' = 'true' or contract -> 'shape' ->> 'origin' is not null)
)
from made join rerail_data.datasets dataset on dataset.id = dataset_id where not is_copied order by dataset.id;

-- name: ancestors
-- The tables at the positions in $1 and $2, and what they were made from, as far as the next history.
with recursive seen (dataset_id, position, is_copied) as (
    select *, false from unnest($1::bigint[], $2::bigint[])
    union
    select behind.* from seen, lateral (
        select read.dataset_id, max(read.position), read.is_copied
        from rerail_data.loads load join rerail_data.reads read using (step_id)
        where load.dataset_id = seen.dataset_id and id <= seen.position and contract -> 'history' <> 'true'
        group by 1, 3
    ) behind
    where not seen.is_copied
)
select dataset_id, seen.position, is_copied, definition_id
from seen left join rerail_data.datasets dataset on dataset.id = dataset_id and not is_copied;

-- name: held
select step_id from rerail_data.runs where is_held

-- name: last_files
-- The loads of the export $1 that are the last at their paths, and have read one of the spans in $2.
-- One whose reads are no longer on record may have done so. A held one has put no file in place.
select step_id, file from rerail_data.loads load
where dataset_id = $1 and file is not null and undo_serial is null and step_id not in ({held}) and not exists (
    select from rerail_data.loads later
    where later.file is not null and later.file ->> 'path' = load.file ->> 'path' and later.id > load.id
      and later.file -> 'project_id' = load.file -> 'project_id' and later.undo_serial is null
      and later.step_id not in ({held})
) and (
    select bool_or(exists (
        select from jsonb_array_elements($2) span
        where (read.dataset_id, read.is_copied) = ((span ->> 0)::bigint, (span ->> 1)::boolean)
          and position >= (span ->> 2)::bigint and (position < (span ->> 3)::bigint) is not false
    )) from rerail_data.reads read where read.step_id = load.step_id
) is not false
order by id;
