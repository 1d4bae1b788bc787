-- name: totals
select subject, case when subject = 'execution' and target_id = any($1::text[]) and action = any($2::text[])
                     then target_id end,
       action, status, nullif(bucket, -1), sum(ended)::bigint, sum(seconds)::float8, sum(warnings)::bigint
from rerail.totals group by 1, 2, 3, 4, 5;

-- name: bounds
select rerail.duration_bounds()::float8[];

-- name: present
-- Only the newest $1 executions and steps are read, so the cost does not grow with the history.
with recent_executions as (
    select status from rerail.executions where finished_at is not null and branch is null order by id desc limit $1
), recent_steps as (
    select status, extract(epoch from finished_at - started_at)::float8 as seconds
    from rerail.steps where finished_at is not null and coalesce(work ->> 'scope', '') !~ '^branch '
    order by id desc limit $1
)
select (
    select coalesce(jsonb_object_agg(status, count), '{}')
    from (select status, count(*) from rerail.executions where finished_at is null group by 1) it
) as active, (
    select count(*) from rerail.executions where is_held and parent_id is null and branch is null
) as held, (
    select count(*) from rerail.notices where not_before is not null and error is not null
) as undelivered_notices, (
    select coalesce(jsonb_object_agg(status, count), '{}')
    from (select status, count(*) from recent_executions group by 1) it
) as recent_executions, (
    select coalesce(jsonb_object_agg(status, count), '{}')
    from (select status, count(*) from recent_steps group by 1) it
) as recent_steps, (
    select percentile_cont($2::float8[]) within group (order by seconds) from recent_steps
) as step_seconds;
