-- name: commit
-- The fence: no row comes back if a later attempt has taken the step, or one has committed.
-- With no run ($1), it only saves the datasets and their loads, as those of the step $5 if any.
with run as (
    insert into rerail_data.runs as run
        (step_id, fence, execution_id, root_id, stage_id, scope, serial, ended_at, changed, state, result,
         changeset, is_held, completes, token)
    select step_id, fence, execution_id, root_id, stage_id, scope, nextval('rerail_data.serials'),
           clock_timestamp(), changed, state, result, changeset, is_held, completes, token
    from jsonb_populate_record(null::rerail_data.runs, $1) where step_id is not null
    on conflict (step_id) do update
    set (serial, ended_at, changed, state, result, undone_by, changeset, is_held, completes) = (
        excluded.serial, excluded.ended_at, excluded.changed, excluded.state, excluded.result, null,
        excluded.changeset, excluded.is_held, excluded.completes
    )
    where run.fence <= excluded.fence and run.result is null
    returning step_id, stage_id
), datasets as (
    update rerail_data.datasets dataset
    set (position, built, has_view, heap, layout, rows, made_from, original, grants, expiry,
         keep_runs, keep_for, keep_size, pruned_to, standing_bytes, changeset, published_position,
         published_heap, view_is_behind, granted, comments, commented) = (
        select position, built, has_view, heap, layout, rows, made_from, original, grants, expiry,
               keep_runs, keep_for, keep_size, greatest(pruned_to, dataset.pruned_to), standing_bytes,
               changeset, published_position, published_heap, view_is_behind, granted, comments, commented
        from jsonb_populate_record(dataset, $2::jsonb -> dataset.id::text)
    )
    where id = any(array(select jsonb_object_keys($2)::bigint))
    returning id, heap, rows, built, standing_bytes
), loads as (
    insert into rerail_data.loads
        (id, dataset_id, step_id, stage_id, write, contract, rebuild, is_whole, swept, restates, counts,
         changed, layout_before, undo, undo_bytes, file, heap_before, undoes, undo_serial, heap, rows,
         built, bytes_before, taken_from)
    select load.id, dataset_id, coalesce(run.step_id, $5), run.stage_id, write, contract, rebuild, is_whole,
           swept, restates, counts, changed, layout_before, undo, undo_bytes, file, heap_before, undoes,
           case when undoes is not null then load.id end, datasets.heap, datasets.rows, datasets.built,
           standing_bytes - undo_bytes, taken_from
    from jsonb_populate_recordset(null::rerail_data.loads, $3) load
    join datasets on datasets.id = dataset_id left join run on true
    where run.step_id is not null or $1 = '{}'
), reads as (
    insert into rerail_data.reads (step_id, dataset_id, position, is_copied)
    select run.step_id, read.key::bigint, read.value::bigint, kind.key = 'originals'
    from run, jsonb_each($4) kind, jsonb_each(kind.value) read
)
select step_id from run;

-- name: record_skips
-- Runs that had nothing to do, and so had no attempt either.
insert into rerail_data.runs (step_id, fence, execution_id, root_id, stage_id, scope, serial, ended_at, result, token)
select id, 0, execution_id, root_id, stage_id, work ->> 'scope', nextval('rerail_data.serials'), finished_at,
       result, token
from rerail.steps where id = any($1::bigint[]) order by position;

-- name: begin_task
-- From here on the task counts as having had an effect.
insert into rerail_data.runs as run
    (step_id, fence, execution_id, root_id, task, token, serial, ended_at)
values ($1, $2, $3, $4, $5, $6, nextval('rerail_data.serials'), clock_timestamp())
on conflict (step_id) do update
set (task, serial, ended_at) = (excluded.task, excluded.serial, excluded.ended_at)
where run.fence <= excluded.fence and run.result is null
returning step_id;

-- name: checkpoint
-- The last that this function has saved under a key, in this step or in one that it continues.
select state from rerail.steps join rerail_data.runs on step_id = id
where work ->> 'kind' = 'python' and hook_key = $1 and work ->> 'python' = $2 and state ? 'progress'
order by id desc limit 1;

-- name: save_state
update rerail_data.runs set state = $3
where step_id = $1 and ($2::integer is null or fence <= $2) returning step_id;

-- name: end_backends
-- As the role that logged in: one that ALTER ROLE has it switch to may not end its backends.
select pg_terminate_backend(pid) from pg_stat_activity
where datname = current_database() and usename = session_user
  and application_name = any($1::text[]) and pid <> pg_backend_pid()
  and set_config('role', 'none', true) is not null;

-- name: raise_fence
-- Waits for a commit that is under way, so that what it returns is final. With $2 the step has
-- failed, which is put on record as a run that changed nothing.
insert into rerail_data.runs as run (step_id, token, fence, execution_id, root_id, stage_id, scope, serial, ended_at)
select step_id, token, fence, execution_id, root_id, stage_id, scope,
       case when $2 then nextval('rerail_data.serials') end, case when $2 then clock_timestamp() end
from jsonb_populate_record(null::rerail_data.runs, $1)
on conflict (step_id) do update
set fence = greatest(run.fence, excluded.fence),
    serial = coalesce(run.serial, excluded.serial),
    ended_at = coalesce(run.ended_at, excluded.ended_at)
returning result;

-- name: hold_fence
-- For work that takes several transactions. No row if a later attempt has taken the step.
insert into rerail_data.runs as run (step_id, token, fence, execution_id, root_id, serial, ended_at)
select step_id, token, fence, execution_id, root_id, nextval('rerail_data.serials'), clock_timestamp()
from jsonb_populate_record(null::rerail_data.runs, $1)
on conflict (step_id) do update set serial = excluded.serial, ended_at = excluded.ended_at
where run.fence <= excluded.fence
returning step_id;

-- name: mark_undone
with run as (
    update rerail_data.runs set undone_by = $2, is_held = false, is_discarded = is_held where step_id = $1
)
update rerail_data.loads load set undo_serial = undo.serial
from unnest($3::bigint[], $4::bigint[]) undo (id, serial) where load.id = undo.id;

-- name: records
select to_jsonb(run) || jsonb_build_object(
    'loads', (select coalesce(jsonb_agg(load order by id), '[]')
              from rerail_data.loads load where step_id = run.step_id),
    'reads', (select coalesce(jsonb_object_agg(dataset_id, position), '{}')
              from rerail_data.reads where step_id = run.step_id and not is_copied)
)
from rerail_data.runs run

-- name: standing
{records} where step_id = any($1::bigint[]) and undone_by is null order by serial desc;

-- name: undone
{records} where step_id = any($1::bigint[]) and undone_by is not null order by serial;

-- name: newest_undone_by
{records} where undone_by = $1 order by serial desc limit 1;

-- name: mark_redone
with run as (
    update rerail_data.runs set undone_by = null where step_id = $1
)
update rerail_data.loads load
set undo_serial = null, lapses = lapses + int8multirange(int8range(undo_serial, redo.serial))
from unnest($2::bigint[], $3::bigint[]) redo (id, serial) where load.id = redo.id;

-- name: last_of_stage
select step_id from (
    (select step_id, serial from rerail_data.runs
     where stage_id = $1 and scope = $2 and changed and undone_by is null order by serial desc limit 1)
    union all
    (select step_id, serial from rerail_data.runs
     where stage_id = $1 and scope = $2 and not changed and undone_by is null and serial is not null
       and not $3 and (result is not null or not $4)
     order by serial desc limit 1)
) candidates order by serial desc limit 1;

-- name: of_executions
select step_id from rerail_data.runs
where execution_id = any($1::bigint[]) and undone_by is null
  and (stage_id is not null and result is not null or task is not null);

-- name: published_exports
-- A file that is delivered late must not replace what a later run has published at its path.
select step_id, file from rerail_data.runs join rerail_data.loads load using (step_id)
where execution_id = $1 and changeset = $2 and runs.stage_id = any($3::text[]) and not is_held
  and undone_by is null and file is not null
  and not exists (
      select from rerail_data.loads later join rerail_data.runs later_run using (step_id)
      where later.file is not null and later.file ->> 'path' = load.file ->> 'path' and later.id > load.id
        and later.file -> 'project_id' = load.file -> 'project_id'
        and later.undo_serial is null and not later_run.is_held
  )
order by load.id;

-- name: of_stage_after
select step_id from rerail_data.runs
where stage_id = $1 and scope = $2 and undone_by is null and ended_at > $3 and result is not null;

-- name: writers_of
-- Newest first: the runs that changed a table after a time, or else the last one.
select step_id
from rerail_data.datasets dataset
join rerail_data.loads load on load.dataset_id = dataset.id
join rerail_data.runs run using (step_id)
where (dataset.definition_id, dataset.kind, dataset.scope) = ($1, 'table', $3) and load.undo_serial is null
  and ($2::timestamptz is null and load.changed or run.ended_at > $2)
order by load.id desc limit case when $2 is null then 1 end;

-- name: later_writers
with standing as (
    select load.id, step_id, file ->> 'path' as path, load.id > since.id as is_later
    from unnest($1::bigint[], $2::bigint[]) since (dataset_id, id)
    join rerail_data.loads load on load.dataset_id = since.dataset_id and load.id >= since.id
    where undo_serial is null
)
select step_id from standing where is_later and step_id is not null
union
select step_id
from (select path, min(id) as first from standing where path is not null group by path) exported
join rerail_data.loads on file is not null and file ->> 'path' = path and id > first
where undo_serial is null;

-- name: later_readers
-- A branch is not production's to undo. Its next run finds that its input was rolled back.
select distinct step_id
from unnest($1::bigint[], $2::bigint[]) since (dataset_id, id)
join rerail_data.reads read on read.dataset_id = since.dataset_id and read.position >= since.id
    and read.is_copied = $3
join rerail_data.runs using (step_id)
where changed and undone_by is null and (
    scope !~ '^branch ' or exists (select from rerail_data.datasets where id = since.dataset_id and branch is not null)
) and (read.is_copied or exists (
    select from rerail_data.loads load
    where dataset_id = since.dataset_id and id >= since.id and undo_serial is null
      and rerail_data.stands_at(load, read.position)
));

-- name: deleted_since
select step_id from rerail_data.loads load where step_id = any($1::bigint[])
group by step_id having bool_and(exists (
    select from rerail_data.loads
    where dataset_id = load.dataset_id and id > load.id and step_id is null and is_whole
));
