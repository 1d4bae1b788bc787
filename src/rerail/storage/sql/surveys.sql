-- name: survey
-- The datasets with the keys in $1 to $3, and how each writer ($7) stands in its table ($4 to $6).
select
    (select coalesce(jsonb_agg(dataset), '[]')
     from unnest($1::text[], $2::text[], $3::text[]) wanted (definition_id, kind, scope)
     join rerail_data.datasets dataset using (definition_id, kind, scope)) as datasets,
    (select coalesce(jsonb_agg((
        select jsonb_build_object('last', ({last_load}), 'others', ({other_writers}))
        from rerail_data.datasets dataset
        where (dataset.definition_id, dataset.kind, dataset.scope)
            = (wanted.definition_id, wanted.kind, wanted.scope)
     ) order by place), '[]')
     from unnest($4::text[], $5::text[], $6::text[], $7::text[])
         with ordinality wanted (definition_id, kind, scope, stage_id, place)) as standings,
    (select coalesce(max(undone_tick), 0) from rerail_data.loads) as last_undo,
    current_setting('TimeZone') as time_zone

-- name: open
-- The survey, in the snapshot in which the outputs ($8) are locked. The lock is an update, so that a
-- snapshot from before another writer's commit fails here and is taken again.
with outputs as (
    insert into rerail_data.datasets as dataset (definition_id, kind, scope, name, view, execution_id)
    select definition_id, kind, scope, name, view, execution_id
    from jsonb_populate_recordset(null::rerail_data.datasets, $8) order by 1
    on conflict (definition_id, kind, scope) do update
    set locked_at = clock_timestamp(), published = rerail_data.own_view(dataset) is not null
    returning *, nextval('rerail_data.ticks') as tick
)
select survey.*, (select coalesce(jsonb_agg(outputs), '[]') from outputs) as outputs,
    set_config('rerail.params', $9::jsonb::text, true),
    set_config('search_path', concat_ws(
        ', ', nullif(current_setting('search_path'), ''), 'rerail_functions'
    ), true),
    (select count(set_config(name, null, true)) from unnest($10::text[]) name)  -- to their defaults
from ({survey}) survey;

-- name: last_load
select jsonb_build_object(
    'id', load.id, 'contract', load.contract, 'is_cleared', exists ({clearings}), 'file', load.file,
    'rows', load.counts -> 'inserted', 'step_id', run.step_id, 'execution_id', run.execution_id,
    'ended_at', run.ended_at, 'state', run.state,
    'reads', (
        select coalesce(jsonb_agg(
            jsonb_build_object('dataset_id', dataset_id, 'is_copied', is_copied, 'position', position)
            || coalesce((select jsonb from ({change}) it (jsonb) where not is_copied), '{}')
        ), '[]') from rerail_data.reads read where read.step_id = run.step_id
    )
)
from (
    select * from rerail_data.loads
    where dataset_id = dataset.id and stage_id = wanted.stage_id and undone_tick is null
    order by id desc limit 1
) load join rerail_data.runs run using (step_id)

-- name: clearings
-- The loads that have taken all the rows of the writer of `load` out of its table.
select from rerail_data.loads later
where later.dataset_id = load.dataset_id and later.id > load.id and later.undone_tick is null
  and (later.is_whole or later.swept <> '{}') and (later.is_whole or load.stage_id = any(later.swept))

-- name: writers
-- Of `dataset`. Each is one look-up, however many loads it has made.
with recursive found (id) as (
    select min(stage_id) from rerail_data.loads where dataset_id = dataset.id and undone_tick is null
    union all
    select (select min(stage_id) from rerail_data.loads
            where dataset_id = dataset.id and undone_tick is null and stage_id > found.id)
    from found where id is not null
)
select id from found where id is not null

-- name: other_writers
select coalesce(jsonb_object_agg(writer.id, load.contract), '{}')
from ({writers}) writer, lateral (
    select * from rerail_data.loads
    where dataset_id = dataset.id and stage_id = writer.id and undone_tick is null
    order by id desc limit 1
) load
where writer.id <> wanted.stage_id and not exists ({clearings})

-- name: change
-- What has happened to a table since `read`; no row if nothing has. A new index is no change.
select jsonb_build_object(
    'definition_id', input.definition_id,
    'change', array_remove(array[
        case when since.inserted then 'INSERTED' end,
        case when since.updated then 'UPDATED' end,
        case when since.deleted then 'DELETED' end,
        case when since.unrecorded or since.reshaped then 'UNRECORDED' end,
        case when since.reshaped then 'RESHAPED' end,
        case when since.replaced then 'REPLACED' end,
        case when since.expired then 'EXPIRED' end,
        case when exists (
            select from rerail_data.loads
            where dataset_id = input.id and undone_tick > read.position and id <= read.position and changed
        ) then 'TAKEN_BACK' end
    ], null),
    'undo_tables', coalesce(since.undo_tables, '{}')
)
from rerail_data.datasets input, lateral (
    select bool_or(inserted > 0) as inserted, bool_or(updated > 0) as updated,
           bool_or(deleted > 0) as deleted,
           bool_or(layout_before -> 'columns' <> input.layout -> 'columns') as reshaped,
           bool_or(
               updated + deleted > 0 and (undo is null or id <= input.pruned_to)
               or is_whole and step_id is null
           ) as unrecorded,
           bool_or(restates <= read.position) as replaced,
           bool_or(is_whole and write = 'delete') as expired,
           array_agg(distinct undo) filter (where undo is not null) as undo_tables
    from rerail_data.loads, jsonb_to_record(counts) it (inserted bigint, updated bigint, deleted bigint)
    where dataset_id = input.id and id > read.position and changed and undone_tick is null
) since
where input.id = read.dataset_id and input.position > read.position

-- name: changes
select ({change}) from unnest($1::bigint[], $2::bigint[]) with ordinality read (dataset_id, position, place)
order by place;

-- name: lineage
-- The tables behind those at the positions in $1 and $2, oldest first, with a row for each writer.
-- A history checks its inputs before it runs, so the walk ends at one that ran after the tick $3.
with recursive seen (dataset_id, position) as (
    select * from unnest($1::bigint[], $2::bigint[])
    union
    select read.dataset_id, read.position
    from seen, lateral ({makers}) maker, rerail_data.reads read
    where read.step_id = maker.step_id and not read.is_copied
)
select seen.dataset_id, seen.position, maker.stage_id, maker.load_id,
       (select execution_id from rerail_data.runs where step_id = maker.step_id),
       (select definition_id from rerail_data.datasets where id = seen.dataset_id and exists (
           select from rerail_data.loads
           where dataset_id = seen.dataset_id and undone_tick > seen.position and id <= seen.position
             and changed
       )) as undone,
       array(select (dataset_id, position, is_copied) from rerail_data.reads
             where step_id = maker.step_id) as reads,
       maker.confirmed_by is not null as is_confirmed,
       array(select (dataset_id, position, is_copied) from rerail_data.reads
             where step_id = maker.confirmed_by) as confirming_reads
from seen left join lateral ({makers}) maker on true
order by seen.position;

-- name: makers
-- For each writer of `seen`, the run that last changed its rows there, and the last that found no
-- cause to change them.
select load.stage_id, load.step_id, load.id as load_id, (
    select step_id from rerail_data.loads
    where dataset_id = dataset.id and stage_id = writer.id and undone_tick is null and id > load.id
      and id < coalesce((
          select min(id) from rerail_data.loads
          where dataset_id = dataset.id and stage_id = writer.id and undone_tick is null
            and id > load.id and changed
      ), 9223372036854775807)
    order by id desc limit 1
) as confirmed_by
from rerail_data.datasets dataset, lateral ({writers}) writer, lateral (
    select * from rerail_data.loads
    where dataset_id = dataset.id and stage_id = writer.id and undone_tick is null
      and id <= seen.position and changed
    order by id desc limit 1
) load
where dataset.id = seen.dataset_id and not exists ({clearings} and later.id <= seen.position)
  and not (load.contract -> 'history' = 'true' and load.id > $3)

-- name: without_view
select id from rerail_data.datasets dataset
where id = any($1::bigint[]) and rerail_data.own_view(dataset) is null;
