-- name: has_text
-- Of `step`.
(step.error is not null or step.samples is not null or step.result @? '$.warnings[*]')

-- name: versions_with_texts
select version_id from rerail.steps step where {has_text}
union
select version_id from rerail.steps where id in (select step_id from rerail.logs);

-- name: forget
-- Tasks, conditions and publishing steps can read whatever their run writes.
with roots as (
    select root_id from rerail.steps where stage_id = any($1::text[] || $2::text[])
    union
    select root_id from rerail.executions where target_id = any($2::text[])
), exposed as (
    select id, execution_id, error from rerail.steps where stage_id = any($1::text[])
    union all
    select id, execution_id, error from rerail.steps
    where stage_id is null and work ->> 'kind' <> 'child'
      and (root_id in (table roots) or (work ->> 'execution')::bigint in (table roots))
), unlogged as (
    delete from rerail.logs where step_id in (select id from exposed)
), repeating as (  -- an error is handed up to each parent, and to what a compensation undoes
    select distinct ancestor.id, ancestor.parent_step
    from rerail.executions failed
    left join rerail.executions undone on undone.id = failed.compensates
    join rerail.executions ancestor on ancestor.id = any(failed.lineage || undone.lineage)
    where failed.id in (select execution_id from exposed where error is not null)
), executions as (
    update rerail.executions set error = $3 where id in (select id from repeating) and error is not null
)
update rerail.steps step
set error = case when error is not null then $3 end, samples = null,
    result = case when result @? '$.warnings[*]'
                  then result || jsonb_build_object('warnings', array[$3::text]) else result end
where {has_text} and id in (select id from exposed union all select parent_step from repeating);
