-- name: newest
-- Steps of executions that were planned at the same time may be in any order, so it gives several.
select step_id, token from rerail_data.runs where not is_adopted order by step_id desc limit 32;

-- name: holds
-- Whether it has the commit record of the step $1, and whether it has any from before that step.
select exists (select from rerail_data.runs where step_id = $1 and result is not null),
       exists (select from rerail_data.runs where step_id < $1);

-- name: lock
lock rerail_data.runs in exclusive mode;

-- name: records
select step_id, token, execution_id, changed and not is_adopted as is_news from rerail_data.runs order by step_id;

-- name: last_execution
select coalesce(max(execution_id), 0) from rerail_data.prepared_by;

-- name: renumber_undos
update rerail_data.runs set undone_by = new from unnest($1::bigint[], $2::bigint[]) lost (old, new)
where undone_by = old;

-- name: adopt
-- The runs of the steps in $1 get the ids in $2. They, and any that the executions in $3 had taken
-- over, become those of the execution $4. What they read of Rerail's own database is forgotten, since
-- its positions are given out again too.
with lost (old, new) as (
    select * from unnest($1::bigint[], $2::bigint[])
), renamed (old, new) as (
    select distinct changeset, concat($4::bigint, ' was ', changeset) from rerail_data.runs
    where changeset is not null and step_id = any($1::bigint[])
), runs as (
    update rerail_data.runs run
    set step_id = coalesce(lost.new, run.step_id), is_adopted = lost.new is not null,
        execution_id = $4, root_id = $4, changeset = coalesce(renamed.new, run.changeset)
    from rerail_data.runs found
    left join lost on lost.old = found.step_id left join renamed on renamed.old = found.changeset
    where run.step_id = found.step_id
      and (lost.old is not null or found.execution_id = any($3::bigint[]) or found.is_held and renamed.old is not null)
), loads as (
    update rerail_data.loads set step_id = lost.new from lost where step_id = lost.old
), copied_reads as (
    delete from rerail_data.reads where step_id = any($1::bigint[]) and is_copied
), reads as (
    update rerail_data.reads set step_id = lost.new from lost where step_id = lost.old and not is_copied
), expiries as (
    update rerail_data.expiries
    set step_id = lost.new, expiry = expiry || jsonb_build_object('execution', $4)
    from lost where step_id = lost.old
), datasets as (
    update rerail_data.datasets
    set changeset = coalesce((select new from renamed where old = changeset), changeset),
        expiry = case when (expiry -> 'execution')::bigint = any($3::bigint[])
                      then expiry || jsonb_build_object('execution', $4) else expiry end
), commits as (
    update rerail_data.commits set changeset = renamed.new, execution_id = $4
    from renamed where changeset = renamed.old
), pins as (
    delete from rerail_data.pins where execution_id = any($3::bigint[])
)
delete from rerail_data.prepared_by where execution_id = any($3::bigint[]);
