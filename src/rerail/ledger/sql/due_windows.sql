-- name: of
with due as (
    select * from rerail.due_windows where stage_id = $1 and resource = $2
)
select (select coalesce(jsonb_agg(array[start, "end"]), '[]') from due),
       (select coalesce(jsonb_agg(array[params ->> 'start', params ->> 'end']), '[]')
        from (select * from rerail.executions where finished_at is null offset 0) active
        where target_id in (select schedule_id from due) and request ->> 'requester' = 'schedule');

-- name: add
-- The window from $4 to $5, of the schedule $3, for the stages in $1 with the resources in $2.
with debtor as (
    select stage_id, resource,
           coalesce((select target_id from rerail.schedules where name = $3), '') as schedule_id
    from unnest($1::text[], $2::text[]) given (stage_id, resource)
), longer as (
    update rerail.due_windows due set "end" = $5 from debtor
    where (due.stage_id, due.resource, due.schedule_id) = (debtor.stage_id, debtor.resource, debtor.schedule_id)
      and "end" = $4
    returning debtor.*
)
insert into rerail.due_windows (stage_id, resource, schedule_id, start, "end")
select *, $4, $5 from (table debtor except table longer) others
where not exists (
    select from rerail.due_windows due
    where (due.stage_id, due.resource, due.schedule_id, start, "end")
        = (others.stage_id, others.resource, others.schedule_id, $4, $5)
);

-- name: extend
update rerail.due_windows set "end" = $3
where "end" = $2 and schedule_id = (select target_id from rerail.schedules where name = $1);

-- name: of_ticks
-- With a day to spare, since the seconds of a date or a local time are not those of an instant.
select distinct params ->> 'start', params ->> 'end'
from (select distinct schedule_id from rerail.due_windows where stage_id = $1 and resource = $2) due
left join rerail.schedules schedule on target_id = schedule_id
cross join unnest($3::numeric[], $4::numeric[]) span (start, "end")
join rerail.ticks tick on tick.name = coalesce(schedule.name, schedule_id)
    and at between to_timestamp(start - 86400) and to_timestamp("end" + 86400)
where params is not null;

-- name: of_steps
select distinct given ->> 'start', given ->> 'end'
from rerail.steps step join rerail.executions execution on execution.id = execution_id,
     lateral (select execution.params || step.params) it (given)
where step.id = any($1::bigint[]) and given ?& '{start,end}';
