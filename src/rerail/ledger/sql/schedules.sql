-- name: follow_catalog
-- A new or edited schedule counts from now, and so fires future ticks only.
with gone as (
    delete from rerail.schedules where not $1::jsonb ? name
), dropped as (
    update rerail.ticks set outcome = 'missed' where outcome = 'waiting' and not $1::jsonb ? name
)
insert into rerail.schedules as schedule (name, definition)
select * from jsonb_each($1)
on conflict (name) do update
set definition = excluded.definition, counted_to = clock_timestamp(), next_tick = '-infinity'
where schedule.definition <> excluded.definition;

-- name: due
select name from rerail.schedules where next_tick <= clock_timestamp()
union select name from rerail.ticks where outcome = 'waiting';

-- name: lock
select definition, counted_to, is_paused, clock_timestamp() as now, exists (
    select from rerail.executions
    where finished_at is null and target = $1 and action in ('run', 'rebuild')
) as is_running, exists (
    select from rerail.ticks where name = $1 and outcome = 'waiting'
) as has_waiting
from rerail.schedules where name = $1 for no key update skip locked;

-- name: count
with recorded as (
    insert into rerail.ticks (name, at, outcome)
    select $1, * from unnest($2::timestamptz[], $3::text[]) on conflict do nothing
)
update rerail.schedules set counted_to = coalesce($4, counted_to), next_tick = $5 where name = $1;

-- name: first_waiting
select min(at) from rerail.ticks where name = $1 and outcome = 'waiting';

-- name: start
update rerail.ticks set outcome = 'started', execution_id = $3 where name = $1 and at = $2;

-- name: pause
update rerail.schedules set is_paused = $2 where name = any($1::text[]) returning name;

-- name: unpaused
select name from rerail.schedules where not is_paused order by name;

-- name: status
select name, definition as schedule, is_paused, (
    select coalesce(jsonb_agg(tick), '[]') from (
        select at, outcome, execution_id as execution from rerail.ticks
        where name = schedule.name order by at desc limit $1
    ) tick
) as ticks, (
    select finished_at from rerail.executions
    where target = name and action = 'run' and status = 'succeeded' order by id desc limit 1
) as last_success, clock_timestamp() as now
from rerail.schedules schedule order by name;
