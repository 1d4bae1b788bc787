-- name: last_steps
select name, execution_id, case status when 'ready' then 'pending' else status end
from unnest($1::text[]) name, lateral (
    select execution_id, status from rerail.steps
    where stage_id = name and work ->> 'kind' = 'stage' order by execution_id desc limit 1
) step;

-- name: last_executions
select name, id as last_execution, status as last_status from unnest($1::text[]) name, lateral (
    select id, status from rerail.executions
    where target_id = name and action in ('run', 'rebuild', 'backfill') order by id desc limit 1
) execution;

-- name: columns
select attname as name, format_type(atttypid, atttypmod) as type from pg_attribute
where attrelid = to_regclass($1) and attnum > 0 and not attisdropped order by attnum;

-- name: metrics
-- Only the newest $1 executions and steps are read, so the cost does not grow with the history.
with recent_executions as (
    select status from rerail.executions where finished_at is not null order by id desc limit $1
), recent_steps as (
    select status, extract(epoch from finished_at - started_at)::float8 as seconds
    from rerail.steps where finished_at is not null order by id desc limit $1
)
select (
    select coalesce(jsonb_object_agg(status, count), '{}')
    from (select status, count(*) from rerail.executions where finished_at is null group by 1) it
) as active, (
    select coalesce(jsonb_object_agg(status, count), '{}')
    from (select status, count(*) from recent_executions group by 1) it
) as recent_executions, (
    select coalesce(jsonb_object_agg(status, count), '{}')
    from (select status, count(*) from recent_steps group by 1) it
) as recent_steps, (
    select percentile_cont($2::float8[]) within group (order by seconds) from recent_steps
) as step_seconds;
