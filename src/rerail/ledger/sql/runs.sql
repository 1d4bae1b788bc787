-- name: open
-- Lock the outputs, and read the inputs and the stage's last run in the same snapshot. The lock is
-- an update, so that a snapshot from before another writer's commit fails here and is taken again.
with outputs as (
    insert into rerail_data.datasets as dataset (name, kind, scope)
    select * from unnest($1::text[], $2::text[], $3::text[]) order by 1
    on conflict (name, kind, scope) do update
    set locked_at = clock_timestamp(), published = rerail_data.own_view(dataset) is not null
    returning *, nextval('rerail_data.ticks') as tick
), previous as (
    select * from rerail_data.runs
    where stage = $7 and changed and undone_by is null order by tick desc limit 1
)
select
    (select jsonb_agg(outputs) from outputs) as outputs,
    (select jsonb_agg((
        select to_jsonb(dataset) from rerail_data.datasets dataset
        where (name, kind, scope) = (wanted.name, wanted.kind, wanted.scope)
     )) from unnest($4::text[], $5::text[], $6::text[]) wanted (name, kind, scope)) as inputs,
    (select to_jsonb(previous) || jsonb_build_object('reads', (
        select coalesce(jsonb_object_agg(dataset_id, position), '{}')
        from rerail_data.reads where step_id = previous.step_id
     )) from previous) as previous,
    set_config('rerail.params', $8::jsonb::text, true),
    set_config('search_path', concat_ws(
        ', ', nullif(current_setting('search_path'), ''), 'rerail_functions'
    ), true),
    (select count(set_config(name, null, true)) from unnest($9::text[]) name);  -- to their defaults

-- name: commit
-- The fence: no row comes back if a later attempt has taken the step, or one has committed.
-- Step 0 is no step: it only saves the datasets and their loads.
with taint as (  -- an input may still hold what it made of rows that have been rolled back
    select tainted_by from rerail_data.tainted_loads where dataset_id = any($13::bigint[]) limit 1
), run as (
    insert into rerail_data.runs as run
        (step_id, fence, execution_id, root_id, stage, tick, ended_at, changed, fingerprint, state,
         result, tainted_by)
    select $1, $2, $3, $4, $5, nextval('rerail_data.ticks'), clock_timestamp(), $6, $7, $8, $9,
           (table taint)
    where $1::bigint > 0
    on conflict (step_id) do update
    set (tick, ended_at, changed, fingerprint, state, result, tainted_by, undone_by) = (
        excluded.tick, excluded.ended_at, excluded.changed, excluded.fingerprint, excluded.state,
        excluded.result, excluded.tainted_by, null
    )
    where run.fence <= excluded.fence and run.result is null
    returning step_id
), datasets as (
    update rerail_data.datasets dataset
    set (position, built, published, heap, layout, rows, undo, made_from, grants, expiry, keep_runs,
         keep_for, keep_size, pruned_to) = (
        select position, built, published, heap, layout, rows, undo, made_from, grants, expiry,
               keep_runs, keep_for, keep_size, greatest(pruned_to, dataset.pruned_to)
        from jsonb_populate_record(dataset, $10::jsonb -> dataset.id::text)
    )
    where id = any($11::bigint[])
), loads as (
    insert into rerail_data.loads
    select id, dataset_id, $1, coalesce($5::text, ''), write, rebuild, is_whole, counts, changed,
           layout_before, undo, undo_bytes, file, (table taint)
    from jsonb_populate_recordset(null::rerail_data.loads, $12)
), reads as (
    insert into rerail_data.reads
    select run.step_id, read.* from run, unnest($13::bigint[], $14::bigint[]) read
)
select step_id from run;

-- name: begin_task
-- From here on the task counts as having had an effect.
insert into rerail_data.runs as run
    (step_id, fence, execution_id, root_id, stage, task, tick, ended_at)
values ($1, $2, $3, $4, $5, $6, nextval('rerail_data.ticks'), clock_timestamp())
on conflict (step_id) do update
set (task, tick, ended_at) = (excluded.task, excluded.tick, excluded.ended_at)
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
-- Waits for a commit that is under way, so that what it returns is final. With $6 the step has
-- failed, which is put on record as a run that changed nothing.
insert into rerail_data.runs as run (step_id, fence, execution_id, root_id, stage, tick, ended_at)
values ($1, $2, $3, $4, $5, case when $6 then nextval('rerail_data.ticks') end,
        case when $6 then clock_timestamp() end)
on conflict (step_id) do update
set fence = greatest(run.fence, excluded.fence),
    tick = coalesce(run.tick, excluded.tick),
    ended_at = coalesce(run.ended_at, excluded.ended_at)
returning result;

-- name: mark_undone
-- Returns what it has spoiled, if some run that stands has read that.
with run as (
    update rerail_data.runs set undone_by = $2 where step_id = $1
), undone as (
    update rerail_data.loads load set undone_tick = undo.tick
    from unnest($3::bigint[], $4::bigint[]) undo (id, tick) where load.id = undo.id
    returning load.id, dataset_id, changed
)
select dataset_id, id, null::bigint, (select name from rerail_data.datasets where id = dataset_id)
from undone where changed and exists (
    select from rerail_data.reads read
    where read.dataset_id = undone.dataset_id and read.position >= undone.id
      and (select undone_by is null from rerail_data.runs where step_id = read.step_id)
);

-- name: spoiled
select dataset_id, id,
       least(undone_tick, case when tainted_by is not null then rerail_data.replaced_at(load) end),
       coalesce(tainted_by, (select name from rerail_data.datasets where id = dataset_id))
from rerail_data.loads load
where dataset_id = any($1::bigint[]) and changed
  and (undone_tick is not null or tainted_by is not null);

-- name: originals
-- The datasets of another database whose copies have been read here.
with recursive found (id) as (
    select min(dataset_id) from rerail_data.reads
    union all
    select (select min(dataset_id) from rerail_data.reads where dataset_id > id)
    from found where id < 0
)
select id from found where id < 0;

-- name: taint_readers
-- Mark the standing runs that have read these spoiled positions, or rows made from them.
with recursive tainted (dataset_id, first, until, origin, step_id) as (
    select *, null::bigint from unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::text[])
    union
    select written.dataset_id, written.id, null::bigint, tainted.origin, reader.step_id
    from tainted
    cross join lateral (
        select step_id from rerail_data.reads read join rerail_data.runs using (step_id)
        where read.dataset_id = tainted.dataset_id and read.position >= first
          and read.position < coalesce(until, 9223372036854775807)
          and changed and undone_by is null and tainted_by is null
        offset 0
    ) reader
    left join lateral (
        select dataset_id, id from rerail_data.loads
        where step_id = reader.step_id and changed offset 0
    ) written on true
), marked as (
    update rerail_data.runs run set tainted_by = reader.origin
    from (select step_id, min(origin) as origin from tainted group by step_id) reader
    where run.step_id = reader.step_id
    returning run.step_id, tainted_by
)
update rerail_data.loads load set tainted_by = marked.tainted_by
from marked where load.step_id = marked.step_id;

-- name: standing
select to_jsonb(run) || jsonb_build_object(
    'loads', (select coalesce(jsonb_agg(load order by id), '[]')
              from rerail_data.loads load where step_id = run.step_id),
    'reads', (select coalesce(jsonb_object_agg(dataset_id, position), '{}')
              from rerail_data.reads where step_id = run.step_id)
)
from rerail_data.runs run
where step_id = any($1::bigint[]) and undone_by is null
order by tick desc;

-- name: last_of_stage
select step_id from (
    (select step_id, tick from rerail_data.runs
     where stage = $1 and changed and undone_by is null order by tick desc limit 1)
    union all
    (select step_id, tick from rerail_data.runs
     where stage = $1 and not changed and undone_by is null and tick is not null and not $2
     order by tick desc limit 1)
) candidates order by tick desc limit 1;

-- name: of_executions
select step_id from rerail_data.runs
where execution_id = any($1::bigint[]) and undone_by is null
  and (stage is not null and result is not null or task is not null);

-- name: of_stage_after
select step_id from rerail_data.runs
where stage = $1 and undone_by is null and ended_at > $2 and result is not null;

-- name: writers_of
-- Newest first: the runs that changed a table after a time, or else the last one.
select step_id
from rerail_data.datasets dataset
join rerail_data.loads load on load.dataset_id = dataset.id
join rerail_data.runs run using (step_id)
where (dataset.name, dataset.kind, dataset.scope) = ($1, 'table', $3) and load.undone_tick is null
  and ($2::timestamptz is null and load.changed or run.ended_at > $2)
order by load.id desc limit case when $2 is null then 1 end;

-- name: later_writers
with standing as (
    select load.id, step_id, file ->> 'path' as path, load.id > since.id as is_later
    from unnest($1::bigint[], $2::bigint[]) since (dataset_id, id)
    join rerail_data.loads load on load.dataset_id = since.dataset_id and load.id >= since.id
    where undone_tick is null
)
select step_id from standing where is_later
union
select step_id
from (select path, min(id) as first from standing where path is not null group by path) exported
join rerail_data.loads on file is not null and file ->> 'path' = path and id > first
where undone_tick is null;

-- name: later_readers
select distinct step_id
from unnest($1::bigint[], $2::bigint[]) since (dataset_id, id)
join rerail_data.reads read on read.dataset_id = since.dataset_id and read.position >= since.id
join rerail_data.runs using (step_id)
where changed and undone_by is null;

-- name: deleted_since
select step_id from rerail_data.loads load where step_id = any($1::bigint[])
group by step_id having bool_and(exists (
    select from rerail_data.loads
    where dataset_id = load.dataset_id and id > load.id and step_id = 0 and rebuild
));

-- name: holding_undone_rows
-- The stage's first run whose rows came from rolled-back data, and have not been replaced since.
select run.execution_id, run.tainted_by
from rerail_data.runs run join rerail_data.tainted_loads using (step_id)
where run.stage = $1 and run.tainted_by is not null and run.undone_by is null
order by run.tick limit 1;

-- name: tainted_input
select (select name from rerail_data.datasets where id = dataset_id), tainted_by
from rerail_data.tainted_loads where dataset_id = any($1::bigint[]) limit 1;

-- name: start_afresh
-- Whoever wrote rows that have been deleted, other than $2, counts as redefined, and so rebuilds.
with theirs as (
    update rerail_data.loads set tainted_by = null
    where dataset_id = $1 and split_part(stage, ' ', 1) <> all($2::text[])
    returning step_id
)
update rerail_data.runs set fingerprint = null where step_id = any(array(table theirs));
