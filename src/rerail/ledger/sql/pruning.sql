-- name: old_executions
-- The next $2 after the id $1. The oldest executions come first, so it ends at the time $3.
select id from (
    select id, created_at from rerail.executions where id > $1 order by id limit $2
) it where created_at < $3;

-- name: awaited
-- The executions that a rollback has yet to finish with.
select distinct unnest(undoes) from rerail.executions where undoes <> '{}' and status <> 'succeeded';

-- name: lock_spent
-- The roots among $1 whose trees are over, and older than the times that $2 gives by project. $3 is that
-- of any other project, or null. $4 are awaited. The lock keeps a resume out.
select id from rerail.executions root
where id = any($1::bigint[]) and root_id = id and finished_at is not null and not exists (
    select from rerail.executions member
    where member.root_id = root.id and (
        finished_at is null or is_held or is_to_be_told or placement is not null or action = 'erase'
        or member.id = any($4::bigint[])
        or exists (select from rerail.turns where execution_id = member.id)
        or exists (select from rerail.notices where execution_id = member.id and not_before is not null)
        -- A destination takes a step that the ledger does not know for the sign of a restore.
        or exists (select from rerail.steps where execution_id = member.id and placement is not null)
        -- It can be resumed.
        or status in ('failed', 'cancelled') and (compensates is not null or member.id = root.id and (
            undone = 'none' and (taken_over_by is null or action = 'backfill')
            and not exists (select from rerail.executions where compensates = member.id)
        ))
        -- It is the last of its name, or the last to have succeeded.
        or target_id is not null and action in ('run', 'rebuild', 'backfill') and not exists (
            select from rerail.executions later
            where target_id = member.target_id and id > member.id and action in ('run', 'rebuild', 'backfill')
              and (status = 'succeeded' or member.status <> 'succeeded')
        )
        or exists (
            select from (
                select project from rerail.steps where execution_id = member.id and project <> ''
                union select substring(member.target_id from '([^ +]+?)\.') where member.target_id is not null
            ) it right join (select) one on true
            where (greatest(finished_at, published_at) < case
                when $2::jsonb ? project then ($2 ->> project)::timestamptz else $3
            end) is not true
        )
    )
)
order by id for update skip locked;

-- name: is_past
-- Of `tick`: the scheduler has done with it.
outcome <> 'waiting' and not is_unnoted and exists (select from rerail.ticks where name = tick.name and at > tick.at)

-- name: delete
with members as (
    select id from rerail.executions where root_id = any($1::bigint[])
), settled as (  -- the window of any other tick may still be a gap, which is made up tick by tick
    delete from rerail.ticks tick using rerail.executions execution
    where execution.id = execution_id and execution_id in (table members) and status = 'succeeded'
      and undone = 'none' and {is_past}
    returning name, at
), steps as (
    delete from rerail.steps where execution_id in (table members) returning id
), logs as (
    delete from rerail.logs where step_id in (table steps)
), notices as (
    delete from rerail.notices where execution_id in (table members)
), ticks as (
    update rerail.ticks set execution_id = null
    where execution_id in (table members) and (name, at) not in (table settled)
), executions as (
    delete from rerail.executions where id in (table members)
)
table steps;

-- name: delete_logs
-- Some of the executions that succeeded and stay, by the times in $1 and $2 as above.
delete from rerail.logs where id = any(array(
    select line.id from rerail.logs line join rerail.steps step on step.id = step_id
    join rerail.executions root on root.id = step.root_id
    where root.status = 'succeeded'
      and root.finished_at < case when $1::jsonb ? project then ($1 ->> project)::timestamptz else $2 end
    limit $3
)) returning id;

-- name: delete_ticks
-- Some old ones, by the times in $1 and $2 as above.
delete from rerail.ticks where (name, at) in (
    select name, at from rerail.ticks tick
    where execution_id is null and {is_past} and at < case
        when $1::jsonb ? split_part(name, '.', 1) then ($1 ->> split_part(name, '.', 1))::timestamptz else $2
    end and (params is null or not exists (
        select from rerail.due_windows left join rerail.schedules schedule on target_id = schedule_id
        where coalesce(schedule.name, schedule_id) = tick.name
    ))
    limit $3 for update skip locked
) returning at;

-- name: delete_versions
-- Some that had been replaced by the time $1, and that nothing on record has run under.
delete from rerail.versions where id = any(array(
    select id from (select id, lead(applied_at) over (partition by branch is null order by id) as replaced_at
                    from rerail.versions) version
    where replaced_at < $1 and not exists (select from rerail.executions where version_id = version.id)
      and not exists (select from rerail.steps where version_id = version.id)
      and not exists (select from rerail.branches where version_id = version.id or base_version = version.id)
      and not exists (
          select from rerail.versions later join rerail.executions on executions.id = later.execution_id
          where version.id in (later.id, later.replaces)
      )
    limit $2
)) returning id;
