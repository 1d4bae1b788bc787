-- name: datasets
select to_jsonb(dataset) from rerail_data.datasets dataset where branch = $1 order by id;

-- name: views
select branch, array_agg(view order by view) as views from rerail_data.datasets
where branch is not null and kind = 'table' and built group by branch;

-- name: made_from
-- The branches that have, or have read, a table with one of these ids.
select distinct branch from rerail_data.datasets own where branch is not null and (
    definition_id = any($1::text[]) or exists (
        select from rerail_data.loads load join rerail_data.reads read using (step_id)
        join rerail_data.datasets input on input.id = read.dataset_id
        where load.dataset_id = own.id and input.definition_id = any($1)
    )
) order by 1;

-- name: last_contracts
-- Of each stage in $1 in production's table in $2.
select stage_id, definition_id, contract from unnest($1::text[], $2::text[]) wanted (stage_id, definition_id)
join rerail_data.datasets dataset using (definition_id), lateral (
    select contract from rerail_data.loads
    where dataset_id = dataset.id and stage_id = wanted.stage_id and undo_serial is null order by id desc limit 1
) last
where scope = '' and kind <> 'virtual' and built;

-- name: schemas
select nspname from pg_namespace where obj_description(oid, 'pg_namespace') = $1;

-- name: revocations
-- Default privileges may have opened a new schema to others.
select format('revoke all on schema %I from %s', nspname,
              case grantee when 0 then 'public' else grantee::regrole::text end)
from pg_namespace, aclexplode(nspacl) where nspname = $1 and grantee <> nspowner group by nspname, grantee;

-- name: forget
with loads as (
    delete from rerail_data.loads where dataset_id = $1 returning step_id
), runs as (
    delete from rerail_data.runs run where step_id in (table loads) and not exists (
        select from rerail_data.loads where step_id = run.step_id and dataset_id <> $1
    ) returning step_id
), reads as (
    delete from rerail_data.reads where step_id in (table runs)
), files as (
    delete from rerail_data.files where dataset_id = $1
), repeats as (
    delete from rerail_data.repeats where dataset_id = $1
), bounds as (
    delete from rerail_data.window_bounds where dataset_id = $1
), results as (
    delete from rerail_data.check_results where dataset_id = $1
), publications as (
    delete from rerail_data.publications where dataset_id = $1
)
delete from rerail_data.datasets where id = $1;

-- name: add_fork_run
-- It takes a step's id, so that no step can clash with it.
with run as (
    insert into rerail_data.runs
        (step_id, fence, execution_id, root_id, stage_id, scope, serial, ended_at, changed, state, result, is_adopted)
    values (nextval(pg_get_serial_sequence('rerail.steps', 'id')), 0, $6, $6, $1, $2,
            nextval('rerail_data.serials'), clock_timestamp(), true, $3, '{}', true)
    returning step_id
), reads as (
    insert into rerail_data.reads (step_id, dataset_id, position)
    select step_id, key::bigint, value::bigint from run, jsonb_each($4)
)
insert into rerail_data.loads
    (id, dataset_id, step_id, stage_id, write, contract, rebuild, is_whole, counts, changed, undo_bytes, heap, rows, built)
select load.id, dataset.id, run.step_id, $1, write, contract, false, false, counts, true, 0,
       dataset.heap, dataset.rows, true
from run, jsonb_populate_record(null::rerail_data.loads, $5) load
join rerail_data.datasets dataset on dataset.id = load.dataset_id;

-- name: copy_records
-- From the table $1 to its fork $2, as they are published. $3 is the position of that.
with held as (
    select array(
        select load.id from rerail_data.loads load left join rerail_data.runs using (step_id)
        where dataset_id = $1 and load.id > $3 and (is_held or undoes is not null)
    ) as loads
), files as (
    insert into rerail_data.files
    select (jsonb_populate_record(file, jsonb_build_object(
        'dataset_id', $2::bigint, 'once_replaced_by', null, 'once_superseded_by', null,
        'replaced_by', case when replaced_by <> all(loads) then replaced_by end,
        'superseded_by', case when superseded_by <> all(loads) then superseded_by end
    ))).* from rerail_data.files file, held where dataset_id = $1 and load_id <> all(loads)
), tombstones as (
    insert into rerail_data.tombstones (dataset_id, writer, load_id, file, digest, latest_by, latest)
    select $2, writer, load_id, file, digest, latest_by, latest from rerail_data.tombstones, held
    where dataset_id = $1 and load_id <> all(loads) and (removed_by is null or removed_by = any(loads))
), repeats as (
    insert into rerail_data.repeats select $2, number, repeated from rerail_data.repeats where dataset_id = $1
)
update rerail_data.datasets set forked_from = $1, forked_at = $3 where id = $2;

-- name: copy_window_bounds
insert into rerail_data.window_bounds
select $2, stage_id, basis, place, text from rerail_data.window_bounds where dataset_id = $1
on conflict do nothing;

-- name: since_fork
-- What the writer $2 has done in a branch's table. `fork` is the last load that only copied rows there.
select coalesce(max(id) filter (where is_adopted), 0) as fork,
       count(*) filter (where not is_adopted and stage_id = $2) as runs,
       coalesce(bool_or(rebuild and stage_id = $2), false) as is_rebuilt,
       coalesce(bool_or(stage_id = $2 and exists (
           select from rerail.steps where id = step_id and work ->> 'rebuilds' = 'everything'
       )), false) as is_asked,
       coalesce((array_agg(rebuild order by id desc) filter (where stage_id = $2))[1], false) as ends_in_rebuild,
       coalesce(bool_or(restates is not null and stage_id = $2), false) as restates
from rerail_data.loads join rerail_data.runs using (step_id, stage_id) where dataset_id = $1 and undo_serial is null;

-- name: is_written_since
-- Production's table $1 since the position $2, other than by the takeovers that are under way.
select exists (
    select from rerail_data.datasets dataset, rerail_data.loads_between(dataset.id, $2, position) load
    where dataset.id = $1 and (taken_from is null or load.id <= published_position)
);

-- name: is_taken_from
-- Whether each writer in $2 has just taken its rows in the table $1 from that position of a branch's.
select bool_and(coalesce((
    select taken_from = $3 from rerail_data.loads
    where dataset_id = $1 and stage_id = writer and undo_serial is null order by id desc limit 1
), false)) from unnest($2::text[]) writer;

-- name: take_tombstones
-- Those of the writer $2 in the branch's table $1 that are later than the load $5, for the load $4 of $3.
insert into rerail_data.tombstones (dataset_id, writer, load_id, file, digest, latest_by, latest)
select $3, writer, $4, file, digest, latest_by, latest from rerail_data.tombstones
where dataset_id = $1 and writer = $2 and removed_by is null and load_id > $5 returning 1;

-- name: is_retracted_since
-- Whether a retract has written the tables $2 since their positions $3, or has been undone there. One
-- that changed no row moves no position, so it counts if it is later than the start of the forks $1.
select exists (
    select from unnest($2::bigint[], $3::bigint[]) read (dataset_id, position)
    join rerail_data.datasets dataset on dataset.id = read.dataset_id, lateral (
        select step_id from rerail_data.loads_between(dataset.id, read.position, dataset.published_position)
        union all
        select step_id from rerail_data.loads
        where dataset_id = dataset.id and id > read.position and not changed
          and greatest(id, undo_serial) > (select min(id) from rerail_data.loads where dataset_id = any($1::bigint[]))
    ) load
    join rerail_data.runs using (step_id) join rerail.executions execution on execution.id = runs.execution_id
    where action = 'retract'
);
