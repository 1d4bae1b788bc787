-- name: is_at_home
-- Of a step: it runs a stage in its project's own schema, and not in a destination or a branch.
work ->> 'kind' = 'stage' and work ->> 'scope' = ''

-- name: steps_that_ran
-- Those of the stage `name`, newest first. One that was skipped or cancelled says nothing of its stage.
select * from rerail.steps
where stage_id = name and {is_at_home} and status in ('succeeded', 'failed', 'rolled_back')
order by finished_at desc

-- name: last_steps
select name, finished_at, execution_id, root_id, status, error, status = 'succeeded' or exists (
    select from rerail.steps where stage_id = name and {is_at_home} and status = 'succeeded'
)
from unnest($1::text[]) name, lateral ({steps_that_ran} limit 1) step;

-- name: latest_steps
select name, execution_id, status, started_at, finished_at, result -> 'outputs' as outputs
from unnest($1::text[]) name, lateral ({steps_that_ran} limit $2) step
order by finished_at desc limit $2;

-- name: running_stages
select stage_id from rerail.steps where not passed_on and status = 'running' and {is_at_home};

-- name: failed_runs
-- The roots of the last runs of these targets, if they failed. A cancelled one mends nothing.
select root_id from unnest($1::text[]) name, lateral (
    select root_id, status from rerail.executions
    where target_id = name and action in ('run', 'rebuild', 'backfill') and status <> 'cancelled'
    order by id desc limit 1
) execution where status in ('failed', 'rejected');

-- name: failed_besides_runs
select id from rerail.executions failed
where status = 'failed' and action not in ('run', 'rebuild', 'backfill') and finished_at > now() - $1::interval
  and root_id = id and branch is null and undone = 'none' and not exists (
      select from rerail.executions
      where id > failed.id and action = failed.action and status = 'succeeded'
        and (target_id = failed.target_id or target_id is null and failed.target_id is null)
  );

-- name: active
select id, target, parent_id is null as is_root, action in ('run', 'rebuild') and branch is null as may_be_late,
       created_at, extract(epoch from clock_timestamp() - created_at)::float8 as seconds
from rerail.executions where finished_at is null order by id;

-- name: last_executions
select name, id as last_execution, status as last_status from unnest($1::text[]) name, lateral (
    select id, status from rerail.executions
    where target_id = name and action in ('run', 'rebuild', 'backfill') order by id desc limit 1
) execution;

-- name: columns
select attname as name, format_type(atttypid, atttypmod) as type from pg_attribute
where attrelid = to_regclass($1) and attnum > 0 and not attisdropped order by attnum;
