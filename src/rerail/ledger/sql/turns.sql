-- name: lock
select pg_advisory_xact_lock(hashtext('rerail'), hashtext('reservations'));

-- name: request
-- Asking for more than was granted gives the grant back, so nobody waits while holding.
insert into rerail.reservations as reservation (execution_id, scope, holds, touches)
select id, coalesce((
    select max(execution_id) from rerail.reservations where execution_id = any(ancestors)
), 0), $2, $3
from rerail.executions where id = $1 and status = 'queued' for share
on conflict (execution_id) do update
set holds = array(select distinct unnest(reservation.holds || excluded.holds)),
    touches = array(select distinct unnest(reservation.touches || excluded.touches)),
    granted = false
where not (reservation.holds @> excluded.holds and reservation.touches @> excluded.touches);

-- name: grant
-- Only once nothing that it touches is held by another, or asked for by an earlier one. So it can
-- wait only for reservations granted after its own, and no circle of waits can close.
update rerail.reservations mine set granted = true
where execution_id = $1 and not granted and not exists (
    select from rerail.reservations other
    where other.scope = mine.scope and other.execution_id <> mine.execution_id
      and (other.granted and other.holds && mine.touches
           or not other.granted and other.execution_id < mine.execution_id
              -- The earlier one may be waiting for the very execution whose hook waits for this.
              and not (select request ? 'origin' from rerail.executions where id = $1)
              and (other.holds && mine.touches or other.touches && mine.holds))
);

-- name: is_ready
-- Granted, and the steps that began on its tables before that have ended.
select granted and not exists (
    select from rerail.steps step
    where step.in_doubt and step.touches && mine.holds
)
from rerail.reservations mine where execution_id = $1;

-- name: waiting
select execution_id from rerail.reservations join rerail.executions on id = execution_id
where status = 'queued' order by id;

-- name: holders
select unnest(holds) as name, execution_id from rerail.reservations where granted
order by execution_id desc;

-- name: held_by_askers
-- What the execution whose hook asks ($1) holds, with its ancestors. While that is anything, also
-- what others hold whose hooks have asked: they may be waiting for those very tables.
with own as (
    select execution_id from rerail.reservations
    where execution_id = any((select lineage from rerail.executions where id = $1)::bigint[])
), others as (
    select unnest(asker.lineage)
    from rerail.executions asked join rerail.executions asker on asker.id = asked.origin
    where asked.finished_at is null and asked.request ? 'origin' and exists (table own)
)
select unnest(holds), execution_id from rerail.reservations
where execution_id in (table own union table others);
