-- name: begin
-- Set an execution running, with its steps. A crash can lose a new child and give its id to another
-- execution, so the time has to match too. So has the version, which a promote may have moved on.
-- When an execution is resumed, its steps are there already. Those that were settled stay as they
-- are, and are passed on again to the dependants that they now have.
with begun as (
    update rerail.executions
    set status = 'running', started_at = coalesce(started_at, clock_timestamp()), target = $6,
        target_id = rerail.target_id($6, version_id, branch),
        notes = $7, undoes = array(select distinct unnest(undoes || $8::bigint[])),
        halts_on_failure = $9, params = $10::jsonb || params
    where id = $1 and status = 'queued' and resumes = $2 and created_at = $3 and version_id = $12
    returning root_id, path
)
insert into rerail.steps as step
    (execution_id, root_id, key, position, dependants, waiting_for, has_sequel, work, project, stage,
     stage_id, task, version_id, settings, params, placement, pools, touches, optional, compensate,
     triggers, may_be_skipped, follows, changeset, publishes, hook_key, status, sent_at)
select $1, begun.root_id, key, position + $5, dependants, waiting_for, has_sequel, work, project,
       stage, stage_id, task, version_id, settings, params, placement, pools, touches, optional,
       compensate, triggers, may_be_skipped, follows, changeset, publishes,
       coalesce(case work ->> 'kind'
           when 'compensate' then (
               select hook_key from rerail.steps where id = (planned.work ->> 'step')::bigint
           )
           -- A task that was edited, or whose process starts afresh, keeps its key until it is undone.
           when 'python' then (
               select case when effect is distinct from 'undone' then hook_key end
               from rerail.executions twin join rerail.steps earlier on execution_id = twin.id
               where (twin.root_id, twin.path) = (begun.root_id, begun.path)
                 and earlier.task = planned.task and earlier.work @> '{"kind": "python"}'
               order by earlier.id desc limit 1
           )
           when 'stage' then (  -- a resume makes a virtual table in a new step
               select hook_key from rerail.steps
               where $2 > 0 and stage_id = planned.stage_id and execution_id = $1
                 and task is not distinct from planned.task
               limit 1
           )
       end, gen_random_uuid()),
       case waiting_for when 0 then 'ready' else 'pending' end,
       case when waiting_for = 0 and $11 then clock_timestamp() end
from begun, jsonb_populate_recordset(null::rerail.steps, $4) planned
order by position
on conflict (execution_id, key) do update
set (root_id, position, dependants, waiting_for, has_sequel, follows, passed_on) = (
        excluded.root_id, excluded.position, excluded.dependants, excluded.waiting_for,
        excluded.has_sequel, excluded.follows, false
    ),
    (work, project, stage, version_id, settings, params, placement, pools, touches, optional,
     compensate, triggers, changeset, publishes, is_published, status, finished_at) = (
        select work, project, stage, version_id, settings, params, placement, pools, touches, optional,
               compensate, triggers, changeset, publishes, is_published, status, finished_at
        from (select (case when step.stop = 'resumed' then excluded else step end).*) chosen
    ),
    stop = null, may_be_skipped = false
returning id, queue, work ->> 'kind', sent_at;

-- name: reopen
-- Mark the steps that a resume runs again. Those that the new plan lacks stay as skipped.
with reopened as (
    update rerail.steps
    set status = 'skipped', stop = 'resumed', error = null, samples = null, tests = null, result = null, failures = 0,
        interruptions = 0, not_before = null, sent_at = null, started_at = null, passed_on = true,
        waiting = null, away_since = null
    where execution_id = $1 and not (
        status in ('succeeded', 'rolled_back')
        or status = 'failed' and optional
        or status = 'skipped' and result is not null  -- its `when` was false, or it was mended by hand
    )
)
select coalesce(max(position) + 1, 0) from rerail.steps
where execution_id = $1 and key <> all($2::text[]);

-- name: unlink
update rerail.steps set dependants = '{}' where execution_id = $1;

-- name: pass_on
-- Tell the dependants of every step that has succeeded, or is among $2, that it is out of their
-- way. The execution's lock keeps two coordinators from deadlocking over them. The commit need not
-- wait for the disk: if it is lost, so is all that followed from it, and it is simply done again.
with execution as (
    select id, root_id, status, stop, set_config('synchronous_commit', 'off', true)
    from rerail.executions where id = $1 for no key update
), passed as (
    update rerail.steps set passed_on = true
    where not passed_on and finished_at is not null and id = any($2::bigint[] || array(
        select id from rerail.steps
        where execution_id = (select id from execution) and not passed_on
          and status in ('succeeded', 'rolled_back')
    ))
    returning dependants, pools, result
), news as (
    select (select id from rerail.steps where execution_id = $1 and key = dependant), count(*)
    from passed, unnest(dependants) dependant group by dependant
), told as (
    update rerail.steps step
    set waiting_for = waiting_for - news.count,
        status = case when waiting_for = news.count and status = 'pending' then 'ready' else status end,
        -- One in for one out keeps an execution's share. More than that have to ask for room.
        sent_at = case
            when waiting_for = news.count and status = 'pending' and pools is null
             and (select count(*) from news) <= (select count(*) from passed)
            then clock_timestamp()
        end
    from news
    where step.id = news.id and step.status in ('pending', 'skipped', 'cancelled')
      and not passed_on and step.id <> all($2::bigint[])
    returning step.id, step.queue, step.work ->> 'kind' as kind, step.sent_at, step.status,
              step.may_be_skipped, step.waiting_for
)
select status, root_id,
       array(select (id, queue, kind, sent_at) from told where sent_at is not null
             order by id) as ready,
       exists (select from passed where pools is not null) as frees_a_pool,
       exists (select from told where status = 'ready' and sent_at is null) or exists (
           select from rerail.steps
           where root_id = execution.root_id and status = 'ready' and sent_at is null
       ) as has_backlog,
       exists (select from rerail.due_triggers where execution_id = $1) as has_triggers,
       exists (select from passed where result -> 'changed' <> 'true')
           and exists (select from told where status = 'ready' and may_be_skipped) as may_skip,
       -- A step that never ran is passed on only after all before it, so that the last tell of all.
       stop is not null or exists (select from told where status <> 'ready' and waiting_for = 0) or exists (
           select from rerail.steps
           where execution_id = $1 and not passed_on and status in ('failed', 'skipped', 'cancelled')
             and (status = 'failed' or waiting_for = 0)
       ) or not exists (
           select from rerail.steps
           where execution_id = $1 and not passed_on and status in ('pending', 'ready', 'running')
       ) as needs_review
from execution;

-- name: skippable
-- Up to $2 steps that may have nothing to do: those that are ready, and what follows them.
with recursive execution as (
    select id, params, set_config('synchronous_commit', 'off', true)
    from rerail.executions where id = $1 and status = 'running' and stop is null for no key update
), reached (key) as (
    select key from rerail.steps
    where execution_id = (select id from execution) and not passed_on and status = 'ready'
      and may_be_skipped and attempt = 0
    union
    select next.key from reached, lateral (
        select unnest(dependants) from rerail.steps where execution_id = $1 and key = reached.key
    ) dependant (key), lateral (
        select key from rerail.steps
        where execution_id = $1 and key = dependant.key and may_be_skipped and status = 'pending'
        offset 0
    ) next
), step as (
    select step.* from (select key from reached limit $2) first, lateral (
        select * from rerail.steps
        where execution_id = $1 and key = first.key and status in ('ready', 'pending') and attempt = 0
        for no key update skip locked
    ) step
)
select step.id, key, dependants, waiting_for, stage, version_id, execution.params || step.params as params,
       changeset
from step, execution order by position;

-- name: settle_skips
-- The steps in $1 had nothing to do; those of them in $3 have no dependant left to tell. The steps
-- in $2 have work, and are left to the workers.
with due as (
    update rerail.steps set may_be_skipped = false where id = any($2::bigint[])
)
update rerail.steps
set status = 'succeeded', effect = 'standing', result = skip.value, waiting_for = 0,
    started_at = now(), finished_at = clock_timestamp(), passed_on = id = any($3::bigint[])
from jsonb_each($1) skip where id = skip.key::bigint;

-- name: states
select id, key, work ->> 'kind', dependants, follows, stage, task, optional, status, passed_on,
       effect is not null or child_id is not null, error
from rerail.steps where execution_id = $1 order by position;

-- name: skip
update rerail.steps set status = 'skipped', finished_at = clock_timestamp()
where id = any($1::bigint[]) and status = 'pending';

-- name: halt
-- Steps that have not begun end here. The others are told to stop, since they may yet commit.
-- A step that is to publish after a cancel too goes on, unless readers hold it up.
with execution as (
    select id from rerail.executions where id = $1 for no key update
)
update rerail.steps
set status = case when in_doubt or status = 'running' then status else $2 end,
    finished_at = case when not (in_doubt or status = 'running') then clock_timestamp() end,
    stop = coalesce(stop, 'cancelled'), not_before = null
where execution_id = (select id from execution) and not passed_on and finished_at is null
  and not (work @> '{"outlasts_cancel": true}' and waiting is null and ($3 or publishes = '{}'))
returning case when status = 'running' then child_id end;

-- name: take_unsent
-- Of the roots from $1 to $2. Each has about as many steps in flight as a queue has slots ($3), so
-- a huge execution keeps every worker busy, and a small one still waits for only a few steps.
with recursive backlog as (
    (select root_id, queue from rerail.steps
     where status = 'ready' and sent_at is null and root_id between $1 and $2
     order by 1, 2 limit 1)
    union all
    select next.* from backlog, lateral (
        select root_id, queue from rerail.steps
        where status = 'ready' and sent_at is null and root_id <= $2
          and (root_id, queue) > (backlog.root_id, backlog.queue)
        order by 1, 2 limit 1
    ) next
), pooled as (
    select pool, count(*) from rerail.steps, jsonb_object_keys(pools) pool
    where pools is not null and (in_doubt or status = 'ready' and sent_at is not null)
    group by pool
), candidates as (
    select step.* from backlog, lateral (
        select id, in_doubt, fullest.pool, fullest.room, row_number() over (order by id) as turn
        from rerail.steps step left join lateral (
            select pool, size::integer - coalesce((select count from pooled where pooled.pool = it.pool), 0) as room
            from jsonb_each_text(pools) it (pool, size) order by room limit 1
        ) fullest on not in_doubt
        where root_id = backlog.root_id and queue = backlog.queue
          and status = 'ready' and sent_at is null and coalesce(room, 1) > 0
          and (not_before is null or not_before <= clock_timestamp())
        order by id
        limit case when backlog.queue <> '' then greatest(0, coalesce(($3::jsonb ->> backlog.queue)::integer, 0) + 4 - (
            select count(*) from rerail.steps
            where root_id = backlog.root_id and queue = backlog.queue
              and status in ('ready', 'running') and sent_at is not null
        )) end
    ) step
)
update rerail.steps set sent_at = clock_timestamp()
where id = any(array(
    select id from rerail.steps
    where id = any(array(
        select id from (
            select *, row_number() over (partition by pool order by turn, random()) from candidates
        ) ranked where pool is null or row_number <= room
    )) and status = 'ready' and sent_at is null
    for no key update skip locked
))
returning id, queue, work ->> 'kind' as kind, sent_at,
          set_config('synchronous_commit', 'off', true);

-- name: unclaimed_queues
select distinct queue from rerail.steps
where status = 'ready' and sent_at < clock_timestamp() - $1::interval;

-- name: forget_sending
update rerail.steps set sent_at = null
where id in (
    select id from rerail.steps
    where status = 'ready' and queue = $1
      and sent_at < least($2::timestamptz, clock_timestamp()) - $3::interval
    for no key update skip locked
);

-- name: take
-- Begin an attempt at the step `wanted`. Some claims need not wait for the disk:
-- a stage and its undo make sure that theirs still stands, and a task follows only what is on disk.
-- The others take the work of earlier steps there, before they act on it.
update rerail.steps step
set status = 'running', attempt = attempt + 1, in_doubt = true, waiting_for = 0,
    sent_at = coalesce(sent_at, clock_timestamp()),
    lease_until = clock_timestamp() + lease,
    started_at = coalesce(started_at, clock_timestamp())
from wanted, (select id, params, resumes from rerail.executions) execution
where step.id = wanted.id and may_start and step.status = wanted.status and execution.id = execution_id
returning json_build_object(
    'id', step.id, 'attempt', attempt, 'execution_id', execution_id, 'root_id', step.root_id, 'work', work,
    'project', project, 'stage', stage, 'stage_id', stage_id, 'task', task, 'version_id', step.version_id,
    'settings', step.settings, 'placement', step.placement, 'has_sequel', has_sequel,
    'may_be_skipped', may_be_skipped, 'params', execution.params || step.params,
    'interruptions', interruptions, 'failures', failures, 'stop', step.stop, 'error', step.error,
    'changeset', changeset, 'publishes', publishes, 'resumes', resumes, 'hook_key', hook_key, 'token', token,
    'starts_triggers', coalesce(triggers ? 'started', false),
    'follows_doubt', was_in_doubt or attempt > last_attempt + 1,
    'waited', extract(epoch from clock_timestamp() - step.away_since),
    'installation', (select id from rerail.installation), 'erased_tables', array(table rerail.erased_tables)
) as claim,
step.placement is not null or work ->> 'kind' not in ('stage', 'compensate', 'python') as awaits_disk

-- name: taken
select (select claim from taken),
       case when not exists (select from taken where awaits_disk) then set_config('synchronous_commit', 'off', true) end

-- name: claim
with wanted as (
    select id, status, in_doubt as was_in_doubt, attempt as last_attempt, $2::interval as lease,
           case when in_doubt or pools is null then true else rerail.has_room(pools) end as may_start
    from rerail.steps
    where id = $1 and status = 'ready'
      and queue <> ''  -- no worker runs a child, whatever a stray message says
      and (not_before is null or not_before <= clock_timestamp())
), turned_away as (
    update rerail.steps set sent_at = null
    where id = (select id from wanted where not may_start) and status = 'ready'
), taken as ({take})
{taken};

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

-- name: report
-- The commit record is the truth; this only reports it. If it did not wait for the disk ($9), a crash
-- may have taken it back. The step is then left to its lease.
finished as (
    update rerail.steps
    set status = $3, result = $4, error = $5, samples = $7, tests = $8, in_doubt = false, lease_until = null,
        waiting = null, finished_at = clock_timestamp(), effect = case when $6 then 'standing' else effect end,
        passed_on = exists (table passing_on)
    where id = $1 and attempt = $2 and status in ('running', 'ready')
      and (not $9 or exists (select from rerail_data.runs where step_id = $1 and result is not null))
    returning execution_id, root_id, queue, work, result, publishes, has_sequel, passed_on, dependants
), seen as (
    update rerail.steps set is_published = true
    where id <> $1 and triggers is not null and status = 'succeeded' and changeset = any((select publishes from finished)::text[])
      and execution_id = (
          select coalesce((work ->> 'execution')::bigint, execution_id) from finished
          where publishes <> '{}' and $3 = 'succeeded'
      )
), undone as (
    update rerail.steps
    set effect = case when not exists (select from finished where work ->> 'kind' = 'redo') then 'undone'
                      when result is not null then 'standing' end,
        status = case when status not in ('succeeded', 'rolled_back') then status
                      when exists (select from finished where work ->> 'kind' = 'redo') then 'succeeded'
                      else 'rolled_back' end
    where id = any(array(
        select jsonb_array_elements(coalesce(work -> 'beneath', '[]') || (work -> 'step'))::bigint from finished
        where work ->> 'kind' in ('compensate', 'redo') and result is not null
    ))
)

-- name: finish
with passing_on as (select where false), {report}
select set_config('synchronous_commit', 'off', true);

-- name: go_on
-- Finish, and claim the next step for the same worker. Given its execution ($11), that is its sequel,
-- to which it passes on under the same lock as pass_on. Otherwise it is the first of its tree and its
-- queue that waits to be sent: one in for one out keeps the tree's share of the workers.
with passing_on as (
    select from rerail.executions where id = $11 and stop is null for no key update
), {report}, wanted as (
    select step.id, step.status, in_doubt as was_in_doubt, attempt as last_attempt, $10::interval as lease,
           case when has_sequel then step.status = 'pending'
                else pools is null and not_before is null
                     and (select stop is null from rerail.executions where id = step.execution_id)
           end as may_start
    from finished, lateral (
        select id, execution_id, status, in_doubt, attempt, pools, not_before from rerail.steps
        where finished.passed_on and execution_id = $11 and key = finished.dependants[1]
        union all
        select * from (
            select id, execution_id, status, in_doubt, attempt, pools, not_before from rerail.steps
            where not finished.has_sequel and root_id = finished.root_id and queue = finished.queue
              and status = 'ready' and sent_at is null and id <> $1
            order by id limit 1 for no key update skip locked
        ) unsent
    ) step
), taken as ({take})
{taken};

-- name: note_effect
update rerail.steps set effect = 'standing' where id = $1;

-- name: retry
update rerail.steps step
set status = 'ready', in_doubt = false, lease_until = null, sent_at = null, error = $3,
    waiting = null, away_since = null,
    failures = failures + 1, not_before = case when stop is null then rerail.retry_time(step) end
where id = $1 and attempt = $2 and status = 'running';

-- name: postpone
update rerail.steps
set status = 'ready', lease_until = null, sent_at = null, waiting = $3,
    not_before = case when stop is null then clock_timestamp() + interval '0.5 s' end
where id = $1 and attempt = $2 and status = 'running';

-- name: await_destination
-- This attempt has done nothing, so the step is in doubt only if it was before ($4). The pause is an
-- eighth of the wait so far, from a quarter of a second to five.
update rerail.steps
set status = 'ready', lease_until = null, sent_at = null, waiting = $3, in_doubt = $4,
    away_since = coalesce(away_since, clock_timestamp()),
    not_before = clock_timestamp() + least(greatest((clock_timestamp() - away_since) / 8, '0.25 s'), '5 s')
where id = $1 and attempt = $2 and status = 'running';

-- name: end_waiting
update rerail.steps set waiting = null, away_since = null where id = $1 and attempt = $2;

-- name: interrupt
update rerail.steps
set status = 'ready', lease_until = null, sent_at = null, error = $3,
    interruptions = interruptions + 1, not_before = clock_timestamp() + $4::interval,
    stop = coalesce(stop, case when interruptions + 1 >= $5 then 'failed' end)
where id = $1 and attempt = $2 and status = 'running';

-- name: expired
select id, attempt, execution_id, child_id, placement from rerail.steps
where not passed_on and status = 'running' and lease_until < clock_timestamp();

-- name: public
select execution_id, id, stage, task, result, error, attempt as attempts, child_id as child,
       coalesce(samples, '[]') as samples, coalesce(tests, result -> 'tests', '[]') as tests,
       started_at, finished_at,
       case status when 'ready' then 'pending' else status end as status
from rerail.steps
where execution_id = any($1::bigint[])
  and (work ->> 'kind' not in ('rehearse', 'condition', 'provision', 'open', 'publish', 'branch')
       and not work @> '{"why": "promoted"}'
       and not coalesce((work -> 'dismantles')::boolean, (work -> 'provides')::boolean, false)
       or (status = 'failed' or result @? '$.notes[*]' or result @? '$.warnings[*]'
           or result @? '$.tests[*]') and task is not null)
order by position;

-- name: dbt_tests
select test from rerail.steps, jsonb_array_elements(result -> 'tests') test
where execution_id = $1 order by position;

-- name: open_queues
select queue, count(*) filter (where status = 'ready') from rerail.steps
where not passed_on and queue <> '' group by queue;
