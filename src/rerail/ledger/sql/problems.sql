-- name: take_ended
update rerail.executions set is_to_be_told = false
where id = any(array(
    select id from rerail.executions where is_to_be_told order by id limit 100
    for no key update skip locked
))
returning *;

-- name: take_late
-- $1 gives the seconds by target.
update rerail.executions set was_late = true
where id = any(array(
    select id from rerail.executions
    where finished_at is null and not was_late and action in ('run', 'rebuild')
      and created_at + make_interval(secs => ($1::jsonb ->> target)::float8) < clock_timestamp()
    for no key update skip locked
))
returning *;

-- name: open_incident
insert into rerail.incidents (target, kind) values ($1, $2) on conflict do nothing returning target;

-- name: close_incidents
delete from rerail.incidents where target = $1 and kind = any($2::text[]) returning target;

-- name: warnings
-- Of an execution and its descendants.
with recursive family (id) as (
    select $1::bigint
    union all
    select child.id from family join rerail.executions child on child.parent_id = family.id
)
select coalesce(stage, task), warning
from family join rerail.steps on execution_id = family.id, jsonb_array_elements_text(result -> 'warnings') warning
order by execution_id, position;

-- name: close_other_warnings
delete from rerail.incidents where target = $1 and kind like 'warning %' and kind <> all($2::text[])
returning target;

-- name: add_notices
insert into rerail.notices (execution_id, url, title, body)
select $1, url, $3, $4 from unnest($2::text[]) url;

-- name: take_notices
-- Each is put off before it is sent, so that it is tried again if its sender dies.
update rerail.notices
set attempts = attempts + 1, not_before = clock_timestamp() + interval '1 minute'
where id = any(array(
    select id from rerail.notices notice
    where not_before <= clock_timestamp() and not exists (  -- each URL hears of things in order
        select from rerail.notices where not_before is not null and id < notice.id and url = notice.url
    )
    order by id limit 20 for no key update skip locked
))
returning id, execution_id, url, title, body, attempts;

-- name: settle_notice
update rerail.notices set not_before = clock_timestamp() + $2::interval, error = $3 where id = $1;
