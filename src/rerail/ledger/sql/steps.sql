-- name: add
insert into rerail.steps
    (execution_id, key, position, dependants, waiting_for, work, stage, version_id, queue, touches,
     status)
select $1, key, position, dependants, waiting_for, work, stage, version_id, queue, touches,
       case waiting_for when 0 then 'ready' else 'pending' end
from jsonb_populate_recordset(null::rerail.steps, $2)
order by position;

-- name: pass_on
-- Tell the dependants of every step that has succeeded, or is among $2, that it is out of their
-- way. The execution's lock keeps two coordinators from deadlocking over them. The commit need not
-- wait for the disk: if it is lost, so is all that followed from it, and it is simply done again.
with execution as (
    select id, status, set_config('synchronous_commit', 'off', true)
    from rerail.executions where id = $1 for no key update
), passed as (
    update rerail.steps set passed_on = true
    where execution_id = (select id from execution) and not passed_on
      and (status in ('succeeded', 'rolled_back') or id = any($2::bigint[]))
    returning dependants
), told as (
    update rerail.steps step
    set waiting_for = waiting_for - news.count,
        status = case when waiting_for = news.count then 'ready' else status end,
        published_at = case when waiting_for = news.count then clock_timestamp() end
    from (select key, count(*) from passed, unnest(dependants) key group by key) news
    where step.execution_id = $1 and step.key = news.key and step.status = 'pending'
    returning step.id, step.queue, step.work ->> 'kind' as kind, step.published_at
)
select status,
       array(select (id, queue, kind, published_at) from told where published_at is not null
             order by id) as ready,
       exists (
           select from rerail.steps
           where execution_id = $1 and not passed_on and status in ('failed', 'skipped', 'cancelled')
       ) or not exists (
           select from rerail.steps
           where execution_id = $1 and not passed_on and status in ('pending', 'ready', 'running')
       ) as needs_review
from execution;

-- name: states
select id, key, dependants, stage, status, passed_on, error, work ->> 'kind' as kind
from rerail.steps where execution_id = $1 order by position;

-- name: skip
update rerail.steps set status = 'skipped', passed_on = true, finished_at = clock_timestamp()
where id = any($1::bigint[]) and status = 'pending';

-- name: take_unpublished
-- Of one execution, or of all. A step that was turned away by a reservation comes back this way.
update rerail.steps set published_at = clock_timestamp()
where id in (
    select step.id
    from rerail.executions execution join rerail.steps step on step.execution_id = execution.id
    where execution.finished_at is null and ($1::bigint is null or execution.id = $1)
      and not step.passed_on and step.status = 'ready' and step.published_at is null
      and (step.not_before is null or step.not_before <= clock_timestamp())
      and (step.in_doubt or not exists (
          select from rerail.reservations
          where granted and execution_id <> step.execution_id and holds && step.touches
      ))
    for no key update of step skip locked
)
returning id, queue, work ->> 'kind' as kind, published_at;

-- name: unclaimed_queues
select distinct queue from rerail.steps
where not passed_on and status = 'ready' and published_at < clock_timestamp() - $1::interval;

-- name: unpublish
update rerail.steps set published_at = null
where id in (
    select id from rerail.steps
    where not passed_on and status = 'ready' and queue = $1
      and published_at < least($2::timestamptz, clock_timestamp()) - $3::interval
    for no key update skip locked
);

-- name: claim
-- As in pass_on: the step's own commit, on this server, takes the claim to disk with it.
with wanted as (
    select id, in_doubt or not rerail.is_reserved(touches, execution_id) as may_start,
           set_config('synchronous_commit', 'off', true)
    from rerail.steps
    where id = $1 and status = 'ready' and (not_before is null or not_before <= clock_timestamp())
), turned_away as (
    update rerail.steps set published_at = null
    where id = (select id from wanted where not may_start) and status = 'ready'
)
update rerail.steps step
set status = 'running', attempt = attempt + 1, in_doubt = true,
    lease_until = clock_timestamp() + $2::interval,
    started_at = coalesce(step.started_at, clock_timestamp())
from rerail.executions execution
where step.id = (select id from wanted where may_start) and step.status = 'ready'
  and execution.id = step.execution_id
returning step.id, attempt, execution_id, execution_id as root_id, step.version_id, stage, work,
          params, interruptions, stop, step.error;

-- name: renew
-- Which of these attempts still hold their step. Leases are written only once they have aged.
with held as (
    select step.id, step.attempt, step.stop, step.lease_until
    from rerail.steps step join unnest($1::bigint[], $2::integer[]) mine (id, attempt)
        using (id, attempt)
    where step.status = 'running'
), renewed as (
    update rerail.steps step set lease_until = clock_timestamp() + $3::interval
    from held
    where step.id = held.id and step.attempt = held.attempt and step.status = 'running'
      and held.lease_until < clock_timestamp() + $3::interval * 0.8
)
select id, attempt, stop from held;

-- name: finish
-- The commit record is the truth and is on disk already; this only reports it.
with finished as (
    update rerail.steps
    set status = $3, result = $4, error = $5, in_doubt = false, lease_until = null,
        finished_at = clock_timestamp()
    where id = $1 and attempt = $2 and status in ('running', 'ready')
    returning work, status, set_config('synchronous_commit', 'off', true)
)
update rerail.steps set status = 'rolled_back'
where status = 'succeeded' and id = (
    select (work ->> 'step')::bigint from finished
    where work ->> 'kind' = 'compensate' and status = 'succeeded'
);

-- name: interrupt
update rerail.steps
set status = 'ready', lease_until = null, published_at = null, error = $3,
    interruptions = interruptions + 1, not_before = clock_timestamp() + $4::interval,
    stop = coalesce(stop, case when interruptions + 1 >= $5 then 'failed' end)
where id = $1 and attempt = $2 and status = 'running';

-- name: expired
select id, attempt from rerail.steps
where not passed_on and status = 'running' and lease_until < clock_timestamp();

-- name: origins
select id, execution_id, stage, version_id, queue, touches from rerail.steps
where id = any($1::bigint[]);

-- name: public
select id, stage, result, error, attempt as attempts, started_at, finished_at,
       case status when 'ready' then 'pending' else status end as status
from rerail.steps
where execution_id = $1 and work ->> 'kind' <> 'rehearse'
order by position;

-- name: open_queues
select distinct queue from rerail.steps where not passed_on;
