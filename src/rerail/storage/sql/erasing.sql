-- name: copies
-- Of the tables with these ids: in each destination, and those that were copied for a run.
select to_jsonb(dataset) from rerail_data.datasets dataset
where definition_id = any($1::text[]) and kind <> 'file' and heap is not null order by id;

-- name: rejects
-- The stores that the source $1 has ever written its bad rows to.
select definition_id from rerail_data.datasets dataset
where definition_id <> $1 and kind = 'table' and branch is null and exists (
    select from rerail_data.loads
    where dataset_id = dataset.id and stage_id = $1 and contract -> 'shape' ->> 'origin' is not null
);

-- name: hold
select from rerail_data.datasets where id = $1 for no key update;

-- name: recount
-- The loads that left the heap $1 with rows of these spans now count fewer.
update rerail_data.loads load set rows = rows - (
    select coalesce(sum(count), 0) from unnest($2::bigint[], $3::bigint[], $4::bigint[]) span (since, until, count)
    where load.id >= since and load.id < until
)
where dataset_id = $5 and heap = $1 and id >= (select min(since) from unnest($2::bigint[]) since);

-- name: marks
-- The cursor values that the runs of a stage have on record.
select distinct mark #>> '{}' from rerail_data.runs, lateral (
    select jsonb_path_query(state, 'strict $.**.mark') union select jsonb_path_query(state, 'strict $.**.floor')
) it (mark)
where stage_id = $1 and jsonb_typeof(mark) = 'string';

-- name: replace_mark
update rerail_data.runs
set state = replace(replace(state::text, '"mark": ' || old, '"mark": ' || new), '"floor": ' || old, '"floor": ' || new)::jsonb
from (select to_jsonb($2::text)::text, coalesce(to_jsonb($3::text)::text, 'null')) it (old, new)
where stage_id = $1 and strpos(state::text, old) > 0;

-- name: exported_files
select step_id, file from rerail_data.loads where dataset_id = $1 and file is not null;

-- name: has_statistics
select exists (
    select from pg_stats where (schemaname, tablename) = (split_part($1, '.', 1), split_part($1, '.', 2))
);
