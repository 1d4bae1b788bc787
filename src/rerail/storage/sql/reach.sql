-- name: expired
-- For each table and export that has lost undo data by the time $1, in the schemas $3 or else in the
-- projects' own: when the last such run ended, and the first from which on all could be repeated.
select definition_id, last.ended_at, (
    select ended_at from rerail_data.loads load join rerail_data.runs using (step_id)
    where dataset_id = dataset.id and load.changed and undo_serial is null and load.id > (
        select id from rerail_data.loads
        where dataset_id = dataset.id and id <= horizon.id and changed and undo_serial is null and (
            contract @> '{"history": true}' or contract @> '{"is_volatile": true}'
            or contract -> 'shape' ->> 'origin' is not null or step_id is null and write <> 'erase'
        ) order by id desc limit 1
    ) order by load.id limit 1
), exists (
    select from rerail_data.loads
    where dataset_id = dataset.id and id >= last.id and id <= horizon.id and changed and undo_serial is null
      and (contract @> '{"is_volatile": true}' or step_id is null and write <> 'erase')
)
from rerail_data.datasets dataset,
lateral (select rerail_data.undo_horizon(dataset, $1, $2) offset 0) horizon (id),
lateral (
    select load.id, ended_at from rerail_data.loads load join rerail_data.runs using (step_id)
    where dataset_id = dataset.id and load.id <= horizon.id and load.changed and undo_serial is null
    order by load.id desc limit 1
) last
where kind <> 'virtual' and case when $3::text[] is null then scope = '' else scope <> '' and schema_name = any($3) end;
