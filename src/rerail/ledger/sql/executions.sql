-- name: submit
-- A request about an execution is in that one's branch. A promote has the definitions of its branch,
-- and works in production.
insert into rerail.executions
    (action, target, target_id, request, idempotency_key, params, origin, version_id, causes, branch)
select $1, $2, rerail.target_id($2, latest, branch), $3, $4, $5, $6, latest,
       coalesce((select causes || target from rerail.executions where id = $6), '{}'),
       case when $1 <> 'promote' then branch end
from (select case when $3::jsonb ? 'execution' then (
    select branch from rerail.executions where id = ($3 ->> 'execution')::bigint
) else $3 ->> 'branch' end) it (branch), rerail.latest_version(branch) latest
on conflict (idempotency_key) do nothing
returning id;

-- name: by_key
select id, request from rerail.executions where idempotency_key = $1;

-- name: record_rejected
insert into rerail.executions
    (action, target, target_id, request, idempotency_key, error, status, rejection, finished_at)
values ($1, $2, rerail.target_id($2, rerail.latest_version(null), $3::jsonb ->> 'branch'), $3, $4, $5, 'rejected', 'invalid', clock_timestamp())
on conflict (idempotency_key) do update set idempotency_key = excluded.idempotency_key
returning id;

-- name: get
select * from rerail.executions where id = $1;

-- name: has_ended
select finished_at is not null from rerail.executions where id = $1;

-- name: lock_queued
select id from rerail.executions
where id = $1 and status = 'queued' and resumes = $2 and created_at = $3 for no key update;

-- name: holds_work
-- Of `execution`: whether a changeset of it or of a child has rows that no later step has published.
taken_over_by is null and undone = 'none' and action in ('run', 'rebuild', 'backfill') and (exists (
    select from rerail.steps where execution_id = execution.id and changeset is not null group by changeset
    having max(coalesce(started_at, finished_at)) filter (
               where effect is distinct from 'undone' and result -> 'changed' = 'true'
           ) > coalesce(max(finished_at) filter (
               where publishes <> '{}' and (status = 'succeeded' or result ->> 'published' is not null)
           ), '-infinity')
) or exists (select from rerail.executions where parent_id = execution.id and is_held))

-- name: end
-- And tell the step that waits for it, which tries again if it has retries left. A cancel that came
-- after the verdict was reached leaves it running, to be looked at again. Where anything went wrong,
-- its turns become marks, by which the next writer knows to look for held work. It also goes on if a
-- crash has taken back a report that the verdict was based on.
with outcome as (
    select $5 = 'succeeded' and not exists (
        select from rerail.steps where status = 'failed'
          and root_id = (select root_id from rerail.executions where id = $1)
    ) as is_clean
), ended as (
    update rerail.executions execution
    set status = $5, error = $6, rejection = $7, target = coalesce($8, target),
        target_id = coalesce(rerail.target_id($8, version_id, branch), target_id),
        is_to_be_told = $9 or exists (
            select from rerail.incidents where incidents.target_id = execution.target_id and state <> 'closed'
        ),
        finished_at = clock_timestamp(), waits_for = null, waiting = null, away_since = null,
        is_held = not is_clean and {holds_work},
        published_at = coalesce(greatest(
            published_at,
            (select max((result ->> 'published')::timestamptz) from rerail.steps where execution_id = $1),
            (select max(published_at) from rerail.executions where parent_id = $1)
        ), case when $5 = 'succeeded' then clock_timestamp() end)
    from outcome
    where id = $1 and status = $2 and stop is not distinct from $3 and resumes = $4
      and created_at = $10 and ($2 = 'queued' or not exists (
          select from rerail.steps
          where execution_id = $1 and not passed_on and status in ('pending', 'ready', 'running')
      ))
    returning id, parent_step, is_clean
), released as (
    delete from rerail.turns where execution_id = (select id from ended)
      and (mode <> 'held' or (select is_clean from ended))
    returning *
), marked as (
    insert into rerail.turns
    select execution_id, 'held', resource, ticket, false from released
    where mode = 'write' and $2 = 'running' and not (select is_clean from ended)
    on conflict do nothing
), waiting as (
    select step.id, $5 = 'failed' and step.stop is null
                    and failures < coalesce((settings ->> 'retries')::integer, 0)
                    and not exists (
                        select from rerail.executions where compensates = $1 and status = 'failed'
                    ) as tries_again
    from ended join rerail.steps step on step.id = parent_step and step.child_id = ended.id
), told as (
    update rerail.steps step
    set status = case when tries_again then 'ready' when $5 = 'rejected' then 'failed' else $5 end,
        finished_at = case when not tries_again then clock_timestamp() end,
        not_before = rerail.retry_time(step), failures = failures + tries_again::integer,
        error = $6, lease_until = null, sent_at = null
    from waiting where step.id = waiting.id and step.status = 'running'
)
select exists (select from released where is_awaited) as is_awaited from ended;

-- name: note_takeover
-- By $1, of the executions in $2, and so of their ancestors.
with former as (
    select unnest(lineage) from rerail.executions where id = any($2::bigint[])
), taken as (
    update rerail.executions set taken_over_by = $1, is_held = false
    where id <> $1 and id in (table former)
)
update rerail.executions
set notes = notes || array(select unnest($3::text[]) except select unnest(notes)),
    taken_over_by = case when id in (table former) then id else taken_over_by end
where id = $1;

-- name: release_parents
update rerail.executions execution set is_held = false
where id in (select unnest(ancestors) from rerail.executions where id = any($1::bigint[]))
  and is_held and not ({holds_work})
returning id;

-- name: note_discarded
update rerail.steps
set effect = 'undone', status = case status when 'succeeded' then 'rolled_back' else status end
where id = any($1::bigint[]);

-- name: forget_takeover
-- The steps that it discarded stay on record, under keys that no plan has.
with execution as (
    update rerail.executions set taken_over_by = null where id = $1 returning resumes
)
update rerail.steps set key = concat_ws(' ', key, 'before', resumes)
from execution where execution_id = $1 and status = 'rolled_back';

-- name: held
select id from rerail.executions where is_held and parent_id is null and branch is not distinct from $2
order by id desc limit $1;

-- name: held_steps
select step.id from rerail.executions execution join rerail.steps step on execution_id = execution.id
where execution.root_id = $1 and is_held and changeset is not null
  and (effect = 'standing' or work ->> 'kind' = 'open' and step.status = 'succeeded');

-- name: note_published
-- The tree of $2, by the steps of $1.
update rerail.executions
set is_held = false, published_at = greatest(published_at, (
    select max((result ->> 'published')::timestamptz) from rerail.steps where execution_id = $1
))
where root_id = $2 and is_held;

-- name: unfinished_rollbacks
select id from rerail.executions
where root_id = any($1::bigint[]) and action in ('rollback', 'redo') and status in ('failed', 'cancelled');

-- name: note_waiting
-- For a destination, or with a null $2 no longer. Gives how long it has waited.
update rerail.executions
set waiting = $2, away_since = case when $2::text is not null then coalesce(away_since, clock_timestamp()) end
where id = $1 and (status = 'queued' or $2::text is null)
returning clock_timestamp() - away_since;

-- name: stop
update rerail.executions set stop = $2
where id = any($1::bigint[]) and finished_at is null and stop is null and compensates is null
returning id;

-- name: requeue
update rerail.executions
set status = 'queued', resumes = resumes + 1, resumed_at = clock_timestamp(),
    idle_seconds = idle_seconds + case when started_at is null then 0
                                       else extract(epoch from clock_timestamp() - finished_at) end,
    stop = null, error = null, rejection = null,
    finished_at = null, passed_over = false, is_held = false, params = coalesce($3, params),
    version_id = coalesce($2, rerail.latest_version(coalesce(branch, request ->> 'branch'))),
    -- What a compensation undoes has ended by now, so it needs turns of its own.
    ancestors = case when compensates is null then ancestors else '{}' end
where id = $1 and status in ('failed', 'cancelled')
returning id;

-- name: take_child_step
update rerail.steps
set status = 'running', attempt = attempt + 1, started_at = coalesce(started_at, clock_timestamp()),
    lease_until = coalesce(
        clock_timestamp() + make_interval(secs => (settings ->> 'timeout')::float8), 'infinity'
    )
where id = $1 and status = 'ready' and (not_before is null or not_before <= clock_timestamp())
returning version_id, (
    select id from rerail.executions child
    where id = child_id and target_id = rerail.id_of(work ->> 'target', steps.version_id)
      and (is_covered or not halts_on_failure)
) as unfinished_child, (select params from rerail.executions where id = execution_id) || params,
  child_id as earlier_child;

-- name: add_child
with child as (
    insert into rerail.executions
        (action, target, target_id, request, params, settings, version_id, parent_id, parent_step,
         ancestors, path, causes, is_covered)
    select parent.action, work ->> 'target', target_id.id,
           jsonb_strip_nulls(jsonb_build_object(
               'action', parent.action, 'target', work -> 'target', 'full', request -> 'full',
               'requester', request -> 'requester', 'reason', request -> 'reason'
           )),
           parent.params || step.params, step.settings - '{retries,retry_delay,timeout}'::text[],
           step.version_id, parent.id, step.id, parent.lineage,
           sha256(parent.path || convert_to(step.task || ' ' || target_id.id, 'utf8')),
           parent.causes || parent.target, (work -> 'is_covered')::boolean
    from rerail.steps step join rerail.executions parent on parent.id = step.execution_id
    cross join rerail.id_of(work ->> 'target', step.version_id) target_id (id)
    where step.id = $1
    returning id
)
update rerail.steps set child_id = (select id from child) where id = $1 returning child_id;

-- name: add_compensation
insert into rerail.executions (action, target, target_id, request, version_id, compensates, ancestors, branch)
select 'rollback', target, target_id, $2, version_id, id, lineage, branch from rerail.executions where id = $1
on conflict (compensates) do nothing
returning id;

-- name: compensation
select id from rerail.executions where compensates = $1;

-- name: fire_triggers
-- The key makes each event count once, even if two coordinators fire it.
with due as (
    select * from rerail.due_triggers where execution_id = $1
), cleared as (
    update rerail.steps step
    set triggers = nullif(triggers - array(select event from due where step_id = step.id), '{}')
    where id in (select step_id from due)
)
insert into rerail.executions
    (action, target, target_id, request, idempotency_key, params, version_id, causes, origin)
select 'run', process, rerail.id_of(process, cause.version_id),
       jsonb_build_object('action', 'run', 'target', process, 'requester', 'trigger',
                          'reason', format('%s %s in execution %s', step.stage, event, cause.id)),
       concat_ws(' ', 'trigger', step.id, cause.resumes, event, process),
       cause.params || step.params, rerail.latest_version(null),
       cause.causes || cause.target, cause.id
from due
cross join jsonb_array_elements_text(processes) process
join rerail.steps step on step.id = due.step_id
join rerail.executions cause on cause.id = due.execution_id
on conflict (idempotency_key) do nothing
returning id;

-- name: started_by
-- The active executions that the triggers and hooks of one's tree have started, at any remove.
with recursive started (id) as (
    select $1::bigint
    union
    select next.id from started
    join rerail.executions member on member.root_id = started.id
    join rerail.executions next on next.origin = member.id
)
select id from started join rerail.executions using (id) where finished_at is null;

-- name: needing_attention
select id from rerail.executions execution
where finished_at is null and (
    stop is not null or status = 'queued' and (request ? 'origin' or not exists (
        select from rerail.turns
        where execution_id = waits_for and ticket = waits_for_ticket and mode <> 'held'
    ))
    or exists (select from rerail.due_triggers where execution_id = execution.id)
    or exists (
        select from rerail.steps
        where execution_id = execution.id and not passed_on and finished_at is not null
          and (waiting_for = 0 or status not in ('skipped', 'cancelled'))
    )
    or status = 'running'
        and not exists (select from rerail.steps where execution_id = execution.id and not passed_on)
)
order by id;

-- name: active
select clock_timestamp() as as_of,
       array(select id from rerail.executions where finished_at is null) as ids;

-- name: list_all
select id from rerail.executions
where ($1::timestamptz is null or created_at >= $1) and ($2::text is null or status = $2)
  and ($4::text is null or action = $4) and id < $5 and (not $6 or parent_id is null)
order by id desc limit $3;

-- name: list_of
-- The executions of a definition, and those in which one of the stages had a step. Each index is read
-- from its newest end, and no further than the limit. If the filters leave few executions, their
-- steps are looked up instead, since a long search of a stage's steps would find next to nothing.
with wanted as not materialized (
    select id, target_id from rerail.executions
    where ($1::timestamptz is null or created_at >= $1) and ($2::text is null or status = $2)
      and ($4::text is null or action = $4) and (not $6 or parent_id is null)
), candidates as (
    select array_agg(id) as ids, count(*) < 2000 as are_few
    from (select id from wanted where id < $5 order by id desc limit 2000) newest
)
(select id from wanted where target_id >= $7 and (target_id, id) < ($7, $5)  -- only one index has this order
 order by target_id desc, id desc limit $3)
union
select candidate from candidates, unnest(ids) candidate where are_few and exists (
    select from rerail.steps where stage_id = any($8::text[]) and execution_id = candidate offset 0
)
union
select execution_id from unnest($8::text[]) name, lateral (
    select distinct execution_id from rerail.steps
    where not (select are_few from candidates) and stage_id = name and execution_id < $5
      and exists (select from wanted where id = execution_id offset 0)
    order by execution_id desc limit $3
) newest
order by id desc limit $3;

-- name: tree
with recursive tree (id) as (
    select $1::bigint
    union all
    select below.id from tree, lateral (
        select id from rerail.executions where parent_id = tree.id
        union all select id from rerail.executions where compensates = tree.id
    ) below
)
select id from tree;

-- name: public
select *, parent_id as parent, version_id as version, published_at as published, is_held as held,
       array_remove(array[waits_for], null) as waiting_for,
       coalesce('It waits for its turn, behind execution ' || waits_for || '.', waiting, (
           select min(waiting) from rerail.steps
           where execution_id = shown.id and waiting is not null and finished_at is null
       )) as waiting,
       request ->> 'requester' as requester, request ->> 'reason' as reason,
       request ->> 'track' as track, coalesce(request -> 'exclude', '[]') as exclude,
       coalesce(request -> 'upstream' = 'true' or request ->> 'target' like '+%', false) as upstream,
       array(select id from rerail.executions where parent_id = shown.id order by id) as children,
       (select id from rerail.executions where compensates = shown.id) as compensation,
       (select error from rerail.executions where compensates = shown.id and status = 'failed') as undo_error,
       array(select part from rerail.expiries
             where execution_id = shown.id and done_at is not null order by part) as expired
from rerail.executions shown where id = any($1::bigint[]) order by id desc;

-- name: ring
select pg_notify($1, $2);

-- name: created_at
select created_at from rerail.executions where id = $1;
