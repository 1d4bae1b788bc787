-- name: use_strategy
-- No row if its first use was with other settings.
with renamed as (
    select id, fixed from rerail.strategies where (known_as -> $1::text)::bigint >= $3
    order by known_as -> $1 limit 1
), named as (
    insert into rerail.strategies (name, fixed, periods)
    select $1, $2, $4 where not exists (select from renamed)
    on conflict (name) where deleted_at is null do update set name = excluded.name
    returning id, fixed
)
select id from (table renamed union all table named) used where fixed = $2;

-- name: used_strategies
select name, fixed from rerail.strategies where deleted_at is null;

-- name: has_deleted_strategies
select exists (select from rerail.strategies where deleted_at is not null);

-- name: strategies_of
select execution.id, strategy.name, strategy.periods, strategy.deleted_at is not null, execution.placement
from rerail.executions execution
join rerail.expiries expiry on expiry.execution_id = execution.id and expiry.part = 'extracted'
join rerail.strategies strategy on strategy.id = expiry.strategy_id
where execution.id = any($1::bigint[]);

-- name: rename_strategy
update rerail.strategies
set name = $2, known_as = known_as || jsonb_build_object(name, rerail.latest_version(null))
where name = $1 and deleted_at is null
  and not exists (select from rerail.strategies where name = $2 and deleted_at is null);

-- name: follow_catalog
-- $1 gives the periods by strategy. One that is gone keeps those that it last had.
update rerail.strategies
set periods = coalesce($1::jsonb -> name, periods), deleted_at = case when not $1 ? name then now() end
where deleted_at is null;

-- name: kept_database
select database.name from rerail.databases database, rerail.strategies strategy
where strategy.name = $2 and deleted_at is null and owner = $1::text || ' by ' || strategy.id
  and dropped_at is null and is_ready;

-- name: intend_database
-- Its name is on record before it exists, so that no crash can leave it unknown.
insert into rerail.databases (owner, name) values ($1, $2)
on conflict (owner) where dropped_at is null do update set owner = excluded.owner
returning name;

-- name: note_database
update rerail.databases set is_ready = $2, dropped_at = case when $3 then now() end where name = $1;

-- name: database
select is_ready, dropped_at is not null as is_dropped from rerail.databases where name = $1;

-- name: place
with placed as (
    update rerail.executions set placement = $2 where id = $1 and placement is null returning id
)
insert into rerail.expiries (execution_id, part, strategy_id)
select id, part, $3 from placed, unnest($4::text[]) part where $3::bigint is not null;

-- name: last_placement
select placement from rerail.placed where placement ->> 'track_id' = $1 order by id desc limit 1;

-- name: last_placements_of
-- For each of these stages and each track, where its last run that stands was.
select distinct on (stage_id, placement ->> 'track_id') stage_id, placement from rerail.steps
where stage_id = any($1::text[]) and placement is not null and effect = 'standing' and work ->> 'kind' = 'stage'
order by stage_id, placement ->> 'track_id', id desc;

-- name: prepared
select placement from rerail.steps
where execution_id = $1 and work ->> 'kind' = 'provision' and status = 'succeeded' limit 1;

-- name: prepared_sites
-- The last execution to have prepared each database that remains.
select distinct on (placement ->> 'connection', placement ->> 'database_name') placement, id
from rerail.executions execution
where placement is not null and exists (
    select from rerail.steps
    where execution_id = execution.id and work ->> 'kind' = 'provision' and status = 'succeeded'
) and not exists (
    select from rerail.databases where name = placement ->> 'database_name' and not is_ready
)
order by placement ->> 'connection', placement ->> 'database_name', id desc;

-- name: copiers
-- The executions that had the tables with these ids as outside inputs, and whose databases remain.
select id, placement from rerail.placed execution
where coalesce(finished_at >= $2, true) and exists (
    select from rerail.steps
    where execution_id = execution.id and work ->> 'kind' = 'provision' and touches && $1::text[]
) and not exists (
    select from rerail.databases where name = placement ->> 'database_name' and not is_ready
);

-- name: has_expired
select exists (select from rerail.expiries where execution_id = $1 and done_at is not null);

-- name: expire_again
update rerail.expiries set done_at = null, not_before = null
where execution_id = any($1::bigint[]) and part = $2 and done_at is not null;

-- name: is_in_use
-- By an execution that has not ended, other than the one that is being undone.
select exists (
    select from rerail.executions
    where finished_at is null and id <> $1 and placement is not null
      and placement -> 'connection' = $2::jsonb -> 'connection'
      and placement -> 'database_name' = $2::jsonb -> 'database_name'
);

-- name: due
-- At the time $1. What had to be left is tried again later, or with $2.
-- With $3, only of that strategy, as if it had the periods $4.
select execution.id, expiry.part, execution.placement
from rerail.strategies strategy
cross join jsonb_each_text(coalesce($4::jsonb, strategy.periods)) period (part, days)
join rerail.expiries expiry on expiry.strategy_id = strategy.id and expiry.part = period.part
join rerail.executions execution on execution.id = expiry.execution_id
where expiry.done_at is null and ($3::text is null or (strategy.name = $3 and strategy.deleted_at is null))
  and ($2 or expiry.not_before is null or expiry.not_before <= clock_timestamp())
  and execution.finished_at + days::integer * interval '24 hours' <= coalesce($1, clock_timestamp())
  -- A run that could not use its destination has left nothing there.
  and exists (select from rerail.steps where execution_id = execution.id and effect is not null)
order by execution.id;

-- name: touched
select distinct unnest(touches) from rerail.steps
where execution_id = any($1::bigint[]) and work ->> 'kind' = 'stage';

-- name: note_expired
-- A run holds nothing once its database, or both of its other parts, have gone.
with noted as (
    update rerail.expiries
    set done_at = case when $3 then now() end, not_before = now() + $4::interval
    where execution_id = any($1::bigint[]) and part = $2
)
update rerail.executions execution set is_held = false
where id = any($1::bigint[]) and is_held and $3 and ($2 = 'database' or exists (
    select from rerail.expiries where execution_id = execution.id and part <> $2 and done_at is not null
));

-- name: recent
select execution.id, execution.placement, execution.finished_at, strategy.periods,
       array(select part from rerail.expiries
             where execution_id = execution.id and done_at is not null) as deleted
from rerail.executions execution
left join rerail.expiries first on first.execution_id = execution.id and first.part = 'extracted'
left join rerail.strategies strategy on strategy.id = first.strategy_id
where execution.id in (
    select id from unnest($1::text[]) track, lateral (
        select id from rerail.placed where placement ->> 'track_id' = track order by id desc limit $2
    ) newest
)
order by execution.id desc;
