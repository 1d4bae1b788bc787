-- name: is_pruned
-- Of `load`: the ledger no longer has its step.
not exists (select from rerail.steps where id = load.step_id)

-- name: is_repeatable
-- Of `load`, as far as its contract tells.
coalesce(load.contract @> '{"history": false}' and not load.contract @> '{"is_volatile": true}'
         and load.contract -> 'shape' ->> 'origin' is null, false)

-- name: last_maker
-- Of the rows that `read` found. As in a recipe, later loads that changed nothing speak of the same rows,
-- and may have inputs that are still there.
select id from rerail_data.loads load
where dataset_id = read.dataset_id and undoes is null and (undo_serial is null or undo_serial > read.position)
  and (changed or {is_repeatable} and not {is_pruned}) and id <= coalesce((
    select min(id) - 1 from rerail_data.loads where dataset_id = read.dataset_id and changed and id > read.position
  ), (select max(id) from rerail_data.loads where dataset_id = read.dataset_id))
order by id desc limit 1

-- name: can_be_recomputed
-- Of `own`: behind each input whose rows are gone, there is a way to compute those too.
not exists (
    with recursive walk (id) as (
        select own.id
        union
        select ({last_maker})
        from walk join rerail_data.loads using (id) join rerail_data.reads read using (step_id)
        join datasets input on input.id = read.dataset_id where read.position < input.pruned_to
    )
    select from walk left join rerail_data.loads load using (id) where not {is_repeatable} or {is_pruned}
)

-- name: is_needed
-- Of the load `own`, in the tree `root`.
case when own.undo_serial is not null then own.undo_serial > greatest(dataset.pruned_to, dataset.undos_pruned_to)
when own.changed or own.swept <> '{}' or exists (
    select from rerail_data.files where dataset_id = dataset.id and load_id = own.id
) then own.id >= dataset.pruned_to or {can_be_recomputed} or not exists (
    select from rerail_data.loads
    where dataset_id = dataset.id and stage_id = own.stage_id and id > own.id and undo_serial is null and changed
)
-- Of those that only moved a position, the last, each that a rollback would come to first, and
-- each by which it could compute the table again.
else coalesce((
    select changed and id > dataset.pruned_to from rerail_data.loads
    where dataset_id = dataset.id and stage_id = own.stage_id and id > own.id and undo_serial is null
    order by id limit 1
), true) or own.id < dataset.pruned_to and {can_be_recomputed} end
-- What was made from it has to be traced to it.
or exists (
    select from rerail_data.reads join rerail_data.runs reader using (step_id)
    where dataset_id = dataset.id and position = own.id and not is_copied and reader.root_id <> root.id
)

-- name: needed
-- Those of the trees in $1 that tables depend on, or that can still be rolled back or redone. $2 gives
-- the horizons that are yet to be moved.
with datasets as not materialized (
    select id, coalesce(($2::jsonb -> id::text -> 0)::bigint, pruned_to) as pruned_to,
           coalesce(($2::jsonb -> id::text -> 1)::bigint, undos_pruned_to) as undos_pruned_to
    from rerail_data.datasets
)
select root.id from unnest($1::bigint[]) root (id), lateral (
    -- A run that was taken over belongs to another execution than its step.
    select array(
        select step.id from rerail.executions member join rerail.steps step on execution_id = member.id
        where member.root_id = root.id
        union
        select step_id from rerail.executions member join rerail_data.runs on execution_id = member.id
        where member.root_id = root.id
    ) offset 0
) tree (steps)
where exists (
    select from rerail_data.loads own join datasets dataset on dataset.id = own.dataset_id
    where own.step_id = any(tree.steps) and ({is_needed})
) or exists (
    select from rerail.steps
    where id = any(tree.steps) and effect = 'standing' and work ->> 'kind' = 'python' and work ->> 'undo' is not null
) and not exists (
    select from rerail_data.loads own join datasets dataset on dataset.id = own.dataset_id
    where own.step_id = any(tree.steps) and own.id <= pruned_to and changed and undo_serial is null
) or exists (
    -- Format 1 left the windows that a table covers to be worked out from its steps.
    select from rerail_data.runs run join rerail_data.loads last on last.step_id = (
        select step_id from rerail_data.runs
        where (stage_id, scope) = (run.stage_id, run.scope) and changed and undone_by is null
        order by serial desc limit 1
    )
    where run.step_id = any(tree.steps) and last.contract ->> 'loaded' is null
      and last.contract @? '$.shape.inputs.* ? (@.load == "window")'
);

-- name: forget_runs
-- Of the steps in $1. A load that changed something stays for now, and its run with it.
with positions as (
    delete from rerail_data.loads load
    where step_id = any($1::bigint[]) and not changed and swept = '{}' and not exists (
        select from rerail_data.files where dataset_id = load.dataset_id and load_id = load.id
    ) returning id
), reads as (
    delete from rerail_data.reads where step_id = any($1::bigint[])
)
delete from rerail_data.runs run where step_id = any($1::bigint[]) and not exists (
    select from rerail_data.loads where step_id = run.step_id and id not in (table positions)
);

-- name: floor
-- Of `dataset`: nothing can go back before this position, and no reader has stopped before it.
least(dataset.pruned_to, (select min(position) from rerail_data.reads where dataset_id = dataset.id and not is_copied))

-- name: is_spare
-- Of `load` in `dataset`. One stays beneath each that is still on record, to show that it was not the first.
load.changed and load.undo_serial is null and load.contract @> '{"history": false}' and layout_before is null
and {is_pruned} and (
    select undo_serial is null and step_id is not null and not exists (select from rerail.steps where id = step_id)
    from rerail_data.loads where dataset_id = dataset.id and id > load.id and changed order by id limit 1
) and not exists (
    select from rerail_data.files file
    where dataset_id = dataset.id and load_id = load.id and not (
        load.write = 'overwrite' and coalesce(replaced_by <= dataset.pruned_to, false) and exists (
            select from rerail_data.files
            where dataset_id = dataset.id and number >= file.number and load_id > load.id
        )
    )
) and (load.file is null or exists (
    select from rerail_data.loads
    where file is not null and file ->> 'path' = load.file ->> 'path' and id > load.id and undo_serial is null
))

-- name: with_spare_loads
-- The loads of a store tell its writers' rows apart, and a destination may lag behind what it copies.
select id, {floor} from rerail_data.datasets dataset
where pruned_to > 0 and definition_id not in (
    select unnest(touches) from rerail.steps where work ->> 'kind' = 'provision'
) and (select min(stage_id) = max(stage_id) from rerail_data.loads where dataset_id = dataset.id and undo_serial is null)
  and exists (select from rerail_data.loads load where dataset_id = dataset.id and id < {floor} and {is_spare});

-- name: forget_loads
-- Some of those of the dataset $1 before the position $2, with the states that they published.
with loads as (
    delete from rerail_data.loads where id = any(array(
        select load.id from rerail_data.datasets dataset join rerail_data.loads load on dataset_id = dataset.id
        where dataset.id = $1 and load.id < $2 and {is_spare} order by load.id limit $3
    )) returning id, step_id
), files as (
    delete from rerail_data.files where dataset_id = $1 and load_id in (select id from loads)
), runs as (
    delete from rerail_data.runs run where step_id in (select step_id from loads) and not exists (
        select from rerail_data.loads where step_id = run.step_id and id not in (select id from loads)
    )
), publications as (
    delete from rerail_data.publications where dataset_id = $1 and position in (select id from loads)
), horizon as (
    update rerail_data.datasets set past_from = greatest(past_from, (
        select at from rerail_data.publications join rerail_data.commits on commits.id = commit_id
        where dataset_id = $1 and position >= $2 order by commit_id limit 1
    )) where id = $1
)
select count(*) from loads;

-- name: forget_repeated_publications
-- Some that left a table where it was, by executions that have been pruned.
delete from rerail_data.publications where (dataset_id, commit_id) in (
    select dataset_id, commit_id from (
        select *, lag(position) over (partition by dataset_id order by commit_id) from rerail_data.publications
    ) it join rerail_data.commits on commits.id = commit_id
    where position = lag and not exists (select from rerail.executions where id = execution_id) limit $1
) returning commit_id;

-- name: forget_commits
delete from rerail_data.commits where id = any(array(
    select id from rerail_data.commits commit
    where not exists (select from rerail.executions where id = execution_id)
      and not exists (select from rerail_data.publications where commit_id = commit.id)
    limit $1
)) returning id;
