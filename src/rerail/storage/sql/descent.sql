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
where stage_id is not null group by dataset.id, stage_id order by 1;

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
