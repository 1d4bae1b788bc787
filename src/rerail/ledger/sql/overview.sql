-- name: last_steps
select name, execution_id, case status when 'ready' then 'pending' else status end
from unnest($1::text[]) name, lateral (
    select execution_id, status from rerail.steps
    where stage_id = name and work ->> 'kind' = 'stage' and work ->> 'scope' !~ '^branch '
    order by execution_id desc limit 1
) step;

-- name: last_executions
select name, id as last_execution, status as last_status from unnest($1::text[]) name, lateral (
    select id, status from rerail.executions
    where target_id = name and action in ('run', 'rebuild', 'backfill') order by id desc limit 1
) execution;

-- name: columns
select attname as name, format_type(atttypid, atttypmod) as type from pg_attribute
where attrelid = to_regclass($1) and attnum > 0 and not attisdropped order by attnum;
