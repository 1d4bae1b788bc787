-- name: take_lock
select pg_try_advisory_xact_lock(hashtext('rerail'), hashtext('incidents'));

-- name: take_ended
with taken as (
    update rerail.executions set is_to_be_told = false
    where id = any(array(
        select id from rerail.executions where is_to_be_told order by finished_at limit 100
        for no key update skip locked
    ))
    returning *
)
select * from taken order by finished_at;

-- name: take_late
-- $1 gives the seconds by target.
update rerail.executions set was_late = true
where id = any(array(
    select id from rerail.executions
    where finished_at is null and not was_late and action in ('run', 'rebuild') and branch is null
      and created_at + make_interval(secs => ($1::jsonb ->> target)::float8) < clock_timestamp()
    for no key update skip locked
))
returning *;

-- name: has_late_run
select exists (select from rerail.executions where finished_at is null and was_late and target_id = $1);

-- name: family_steps
-- Those of an execution and its descendants.
with recursive family (id) as (
    select $1::bigint
    union all
    select child.id from family join rerail.executions child on child.parent_id = family.id
)
select steps.* from family join rerail.steps on execution_id = family.id

-- name: errors
select coalesce(stage, task, work ->> 'kind'), coalesce(error, '') from ({family_steps}) step
where status = 'failed' and not optional and child_id is null order by execution_id, position;

-- name: warnings
select coalesce(stage, task, work ->> 'kind'), warning
from ({family_steps}) step, jsonb_array_elements_text(result -> 'warnings') warning
order by execution_id, position;

-- name: open_incident
insert into rerail.incidents as incident (target_id, kind, url, state, causes)
select $1, $2, unnest($3::text[]), 'open', $4
on conflict (target_id, kind, url) do update
set state = 'open', causes = array(select distinct unnest(incident.causes || excluded.causes))
where incident.state <> 'open' or not incident.causes @> excluded.causes
returning url;

-- name: keep_causes
update rerail.incidents set causes = $3 where (target_id, kind, state) = ($1, $2, 'open');

-- name: close_incident
update rerail.incidents set state = 'closed', causes = '{}'
where (target_id, kind) = ($1, $2) and state <> 'closed'
returning url;

-- name: close_removed
with closed as (
    update rerail.incidents set state = 'closed', causes = '{}'
    where state <> 'closed' and target_id like '%.%' and target_id not like 'roots %'
      and target_id <> all($1::text[])
    returning target_id, kind, url
)
insert into rerail.notices (execution_id, target_id, kind, url, severity, title, body)
select last.id, target_id, kind, url, 'success', last.target || ' is no longer defined', ''
from closed, lateral (
    select id, target from rerail.executions where target_id = closed.target_id order by id desc limit 1
) last;

-- name: any_open
select exists (select from rerail.incidents where state <> 'closed')
    or exists (select from rerail.notices where not_before is not null);

-- name: add_notices
insert into rerail.notices (execution_id, target_id, kind, url, severity, title, body)
select $1, $2, $3, unnest($4::text[]), $5, $6, $7;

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
returning id, execution_id, url, title, body, severity, 'rerail-' || left(encode(sha256(convert_to(
    concat_ws(' ', (select id from rerail.installation), target_id, kind), 'utf8'
)), 'hex'), 24), attempts;

-- name: settle_notice
-- Once the last notice of an incident is given up, nobody knows what its URL has heard.
with settled as (
    update rerail.notices set not_before = clock_timestamp() + $2::interval, error = $3
    where id = $1 and not_before is not null
    returning *
)
update rerail.incidents incident set state = 'unknown' from settled
where (incident.target_id, incident.kind, incident.url) = (settled.target_id, settled.kind, settled.url)
  and not_before is null and error is not null and not exists (
      select from rerail.notices
      where not_before is not null and id > $1
        and (target_id, kind, url) = (settled.target_id, settled.kind, settled.url)
  );
