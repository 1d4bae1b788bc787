-- Executions, steps and schedules go by the ids of definitions, so that a rename keeps their past.
-- A definition's id is the full name that it was first applied under.

alter table rerail.versions add ids jsonb not null default '{}';  -- of the names that have another

create function rerail.id_of(name text, version bigint) returns text language sql stable
return coalesce((select ids ->> name from rerail.versions where id = version), name);

alter table rerail.executions add target_id text;
drop index rerail.executions_by_target, rerail.executions_by_track;
update rerail.executions
set target_id = target,
    placement = placement || jsonb_build_object('track_id', placement -> 'track');
create index executions_by_target on rerail.executions (target_id, id);
create index executions_by_track on rerail.executions ((placement ->> 'track_id'), id)
    where placement is not null;

alter table rerail.steps add stage_id text, add may_be_skipped boolean not null default false;
drop index rerail.steps_by_stage;
update rerail.steps
set stage_id = stage,
    work = case work ->> 'kind' when 'stage' then
        work - '{rebuild,insists,history}'::text[] || jsonb_build_object(
            'rebuilds', case when work -> 'insists' = 'true' then 'everything'
                             when work -> 'rebuild' = 'true' then 'derived' else 'nothing' end,
            'scope', coalesce(split_part(work ->> 'history', ' as ', 2), '')
        )
    else work end
where stage is not null;
create index steps_by_stage on rerail.steps (stage_id, execution_id);

alter table rerail.schedules add target_id text;
update rerail.schedules set target_id = name;
alter table rerail.schedules alter target_id set not null;

-- The days after which each part is deleted. They outlast the strategy's definition.
alter table rerail.strategies add periods jsonb not null default '{}';

create or replace view rerail.due_triggers as
select step.id as step_id, execution_id, event, triggers -> event as processes
from rerail.steps step, jsonb_object_keys(triggers) event
where triggers is not null and case event
    when 'started' then attempt > 0
    when 'succeeded' then status in ('succeeded', 'rolled_back')
    when 'changed' then status in ('succeeded', 'rolled_back') and result -> 'changed' = 'true'
    when 'failed' then status = 'failed'
end;
