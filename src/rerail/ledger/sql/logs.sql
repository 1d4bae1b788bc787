-- name: add
insert into rerail.logs (step_id, attempt, text)
select $1, $2, text from unnest($3::text[]) with ordinality as line (text, position)
order by position

-- name: of_execution
with family as (
    select id from rerail.executions
    where root_id = (select root_id from rerail.executions where id = $1)
        and $1 = any(lineage)
), own as (
    select id from rerail.steps where execution_id in (select id from family)
), compensating as (  -- a requested rollback has a tree of its own
    select step.id
    from rerail.executions rollback
    join rerail.steps step on step.execution_id = rollback.id
    where rollback.undoes && array(select id from family)
        and (step.work ->> 'step')::bigint in (select id from own)
)
select step.execution_id as execution, step.id as step, step.stage, step.task,
    line.attempt, line.at, line.text
from (table own union table compensating) wanted
join rerail.steps step using (id)
join rerail.logs line on line.step_id = step.id
order by line.id
