-- name: last_to_undo
-- With $2, also one whose children an earlier rollback left.
select id from rerail.executions
where target_id = $1 and action in ('run', 'rebuild', 'backfill') and status not in ('queued', 'rejected')
  and (not passed_over or $2 and left_children)
order by id desc limit 1;

-- name: ended_after
select id from rerail.executions
where target_id = $1 and action in ('run', 'rebuild', 'backfill') and status not in ('queued', 'rejected')
  and (finished_at is null or greatest(finished_at, published_at) > $2)
order by id desc;

-- name: first_end_from
with runs as not materialized (
    select id, greatest(finished_at, published_at) as ended_at from rerail.executions
    where target_id = $1 and action in ('run', 'rebuild', 'backfill') and status not in ('queued', 'rejected')
)
select coalesce(min(ended_at), $2) from runs
where id > coalesce((select id from runs where ended_at < $2 order by id desc limit 1), 0);

-- name: last_with_changes
select id from rerail.executions execution
where target_id = $1 and action in ('run', 'rebuild', 'backfill') and not passed_over and exists (
    select from rerail.steps
    where execution_id = execution.id and effect = 'standing'
      and (work ->> 'kind' = 'python' or result @? '$.outputs[*].rows.* ? (@ > 0)')
)
order by id desc limit 1;

-- name: within_process
-- The last task that ran this track and still stands, after a time or else after an execution ended.
select execution_id, target, task
from rerail.steps step join rerail.executions execution on execution.id = execution_id
where work ->> 'track' = $1 and step.finished_at > coalesce(
    $2, (select finished_at from rerail.executions where id = $3), '-infinity'
) and effect = 'standing' and result @? '$.outputs[*] ? (@.write != "discard")'
order by step.finished_at desc limit 1;

-- name: family
-- These executions and their descendants, parents first.
with recursive family as (
    select id, parent_id, target_id, placement, true as is_own, true as is_compensable
    from rerail.executions where id = any($1::bigint[])
    union all
    select child.id, child.parent_id, child.target_id, child.placement,
           is_own and (step.work -> 'is_track')::boolean, is_compensable and step.compensate
    from family
    join rerail.executions child on child.parent_id = family.id
    join rerail.steps step on step.id = child.parent_step
)
select *, exists (
    select from rerail.steps where execution_id = family.id and effect = 'standing'
) as stands, exists (
    select from rerail.steps
    where execution_id = family.id and work ->> 'kind' = 'stage' and (
        effect = 'standing'
        -- One that lost its destination for good has failed, whether or not it had committed there.
        or status = 'failed' and effect is null and exists (
            select from rerail.steps
            where execution_id = family.id and work ->> 'kind' = 'provision' and effect = 'standing'
        )
    )
) as may_have_written
from family order by id;

-- name: origins
select step.id, execution_id, work, project, stage, stage_id, task, step.version_id, step.settings,
       execution.params || step.params as params, step.placement, changeset, compensate, touches,
       coalesce(step.finished_at, clock_timestamp()) as finished_at
from rerail.steps step join rerail.executions execution on execution.id = execution_id
where step.id = any($1::bigint[]);

-- name: standing_steps
select id from rerail.steps
where execution_id = any($1::bigint[]) and effect = 'standing' and work ->> 'kind' = 'stage';

-- name: compensations
-- One row for each step that is undone, or redone.
select id, stage, task, status, result is not null, undoes::bigint, coalesce(work -> 'recomputes', '[]')
from rerail.steps, jsonb_array_elements((work -> 'step') || coalesce(work -> 'beneath', '[]')) undoes
where execution_id = $1 and work ->> 'kind' in ('compensate', 'redo') order by position;

-- name: mend_by_hand
with skipped as (
    update rerail.steps set status = 'skipped', error = null, result = $2
    where id = $1 and status in ('failed', 'cancelled')
    returning (work ->> 'step')::bigint as undoes
)
update rerail.steps
set effect = 'undone', status = case status when 'succeeded' then 'rolled_back' else status end
where id = (select undoes from skipped) and $3;

-- name: note_undone
-- Of these executions and all in their trees. With $2 it was asked for, which passes them over.
-- With $3 they have been redone, which ends that.
with tally as (
    select ancestor as id,
           count(*) filter (where effect = 'standing') as standing,
           count(*) filter (where effect = 'standing' and execution.id = ancestor) as own,
           count(*) filter (where effect = 'undone' and (select not exists (
               select from rerail.executions child join rerail.steps task on task.id = child.parent_step
               where child.id = any(execution.lineage) and child.id > ancestor and task.child_id <> child.id
           ))) as undone,  -- but for a child that has been started afresh
           count(*) filter (where effect = 'undone' and execution.id = ancestor) as own_undone
    from rerail.executions execution
    cross join unnest(execution.lineage) ancestor
    left join rerail.steps on execution_id = execution.id and effect is not null
    where execution.root_id in (select root_id from rerail.executions where id = any($1::bigint[]))
    group by ancestor
), noted as (
    update rerail.executions execution
    set undone = case when tally.undone = 0 then 'none' when standing = 0 then 'all' else 'partial' end,
        passed_over = case when execution.id <> all($1::bigint[]) then passed_over
                           when $3 then passed_over and own = 0 and own_undone > 0
                           else passed_over or $2 and own = 0 end,
        left_children = standing > own, is_held = is_held and tally.undone = 0
    from tally where execution.id = tally.id and action <> 'rollback'
    returning parent_step, execution.id, execution.undone
)
update rerail.steps step set status = case noted.undone when 'all' then 'rolled_back' else 'succeeded' end
from noted
where step.id = parent_step and step.child_id = noted.id
  and step.status = case noted.undone when 'all' then 'succeeded' else 'rolled_back' end;

-- name: note_reversed
update rerail.executions set undone = 'all' where id = $1 and action in ('rollback', 'redo');

-- name: has_been_undone
-- Any of it, by a rollback that was asked for. A child that undid itself only starts afresh.
select exists (
    select from rerail.executions member
    where root_id = $1 and (
        exists (select from rerail.steps where execution_id = member.id and effect = 'undone')
            and (action <> 'backfill' or undone <> 'none')  -- a batch that a takeover discards is done again
        or exists (
            select from rerail.executions where finished_at is null and member.id = any(undoes)
        )
    ) and not exists (select from rerail.executions where compensates = any(member.lineage))
);

-- name: failed_compensation
select compensation.id from rerail.executions member
join rerail.executions compensation on compensation.compensates = member.id
where member.root_id = $1 and compensation.status <> 'succeeded'
order by compensation.id limit 1;

-- name: removals
-- The retracts that stand and the erases, since the time $1: their tables, and the first load concerned.
select execution.id, action, stage_id, coalesce((work #>> '{retracts,loads,0}')::bigint, 0)
from rerail.executions execution join rerail.steps step on execution_id = execution.id
where action in ('retract', 'erase') and coalesce(step.finished_at, step.started_at) > $1
  and (work ->> 'kind' = 'erase' or work @? '$.retracts.loads' and work ->> 'kind' = 'stage' and effect = 'standing')
order by 1;

-- name: stand_ins
-- The steps by which redos have computed again what undone steps of the executions $1 had made.
with recursive replaced as (
    select id, stage_id from rerail.steps where execution_id = any($1::bigint[]) and effect = 'undone'
    union
    select own.id, own.stage_id
    from rerail.executions redo
    join rerail.steps own on own.execution_id = redo.id and own.work ->> 'kind' = 'stage'
    join rerail.steps undo on undo.execution_id = (redo.request ->> 'execution')::bigint
    join replaced on replaced.stage_id = own.stage_id and to_jsonb(replaced.id) <@ (
        (undo.work -> 'step') || coalesce(undo.work -> 'beneath', '[]')
    )
    where redo.action = 'redo' and redo.id > (select min(id) from unnest($1::bigint[]) id)
)
select id from replaced join rerail.steps using (id) where effect = 'standing';

-- name: first_step_since
select min(step.id) from rerail.executions execution join rerail.steps step on execution_id = execution.id
where action = 'rollback' and execution.branch is null and execution.version_id >= $1::bigint;
