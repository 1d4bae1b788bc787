-- name: hold
select name from rerail.schedules where name = any($1::text[]) order by name for no key update;

-- name: hold_edited
select name from rerail.schedules where definition is distinct from $1::jsonb -> name
order by name for no key update;

-- name: follow_renames
-- $1 gives the names by id.
with renamed as (
    select name as former, $1::jsonb ->> target_id as name from rerail.schedules
    where $1::jsonb ->> target_id <> name
), displaced as (
    delete from rerail.ticks where name in (select name from renamed)
)
update rerail.schedules schedule set name = renamed.name from renamed where schedule.name = former
returning former, renamed.name;

-- name: rename_ticks
update rerail.ticks set name = $2 where name = $1;

-- name: miss_ticks_of_removed
with missed as (
    update rerail.ticks set outcome = 'missed', is_unnoted = true
    where outcome = 'waiting' and not $1::jsonb ? name
)
select name from rerail.schedules where not $1::jsonb ? name;

-- name: follow_catalog
-- A new or edited schedule counts from now, and so fires future ticks only.
with gone as (
    delete from rerail.schedules where not $1::jsonb ? name
)
insert into rerail.schedules as schedule (name, definition, target_id)
select key, value, coalesce($2::jsonb ->> key, key) from jsonb_each($1)
on conflict (name) do update
set definition = excluded.definition, counted_to = clock_timestamp(), next_tick = '-infinity'
where schedule.definition <> excluded.definition;

-- name: due
select name from rerail.schedules where next_tick <= clock_timestamp()
union select name from rerail.ticks where outcome = 'waiting'
union select name from rerail.ticks where is_unnoted;

-- name: lock
select name, definition, counted_to, is_paused, clock_timestamp() as now, exists (
    select from rerail.executions
    where finished_at is null and target_id = schedule.target_id and action in ('run', 'rebuild', 'backfill')
) as is_running, exists (
    select from rerail.ticks where name = $1 and outcome = 'waiting'
) as has_waiting
from rerail.schedules schedule where name = $1 for no key update skip locked;

-- name: tick_before
select at, outcome from rerail.ticks where name = $1 and at < $2 order by at desc limit 1;

-- name: passed_over
-- The ticks that were skipped or missed since the last one that ran, before that of the execution $1.
select count(*), (array_agg(earlier.params ->> 'start' order by earlier.at))[1], own.params ->> 'start'
from rerail.ticks own join rerail.ticks earlier on earlier.name = own.name and earlier.at < own.at
where own.execution_id = $1 and earlier.outcome in ('skipped', 'missed') and earlier.at > coalesce((
    select max(at) from rerail.ticks where name = own.name and at < own.at and outcome = 'started'
), '-infinity')
group by 3;

-- name: count
with recorded as (
    insert into rerail.ticks (name, at, outcome, params, is_unnoted)
    select $1, at, outcome, params, outcome in ('skipped', 'missed')
    from jsonb_populate_recordset(null::rerail.ticks, $2)
    on conflict do nothing
)
update rerail.schedules set counted_to = coalesce($3, counted_to), next_tick = $4 where name = $1;

-- name: first_waiting
select at, params from rerail.ticks where name = $1 and outcome = 'waiting' order by at limit 1;

-- name: start
update rerail.ticks set outcome = 'started', execution_id = $3, is_unnoted = true
where name = $1 and at = $2;

-- name: take_unnoted
with taken as (
    update rerail.ticks set is_unnoted = false where name = $1 and is_unnoted returning at, params
)
select params ->> 'start', params ->> 'end' from taken order by at;

-- name: pause
-- A long pause has more ticks than are counted at once, and those are not caught up on either.
update rerail.schedules
set is_paused = $2,
    counted_to = case when is_paused and next_tick <= now() then now() else counted_to end
where name = any($1::text[]);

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
    where target_id = schedule.target_id and action = 'run' and status = 'succeeded' order by id desc limit 1
) as last_success, clock_timestamp() as now
from rerail.schedules schedule order by name;
