-- name: seen_position
-- Of `input`, for `reader`: what its own changeset has written, else what it has pinned or is published.
case when reader.sees_held or input.kind <> 'table' or input.changeset = reader.changeset
     then input.position else coalesce((
         select position from rerail_data.pins where changeset = reader.changeset and dataset_id = input.id
     ), input.published_position)
end

-- name: survey
-- The datasets with the keys in $1 to $3, and how each writer ($7) stands in its table ($4 to $6), as
-- the changeset $8 sees them. With $9, all that is held counts.
-- Records come as JSON text, which costs both sides less than jsonb.
select
    array(select case when seen.position = input.position then to_json(input)::text
                      else (to_jsonb(input) || rerail_data.state_at(input, seen.position))::text end
          from unnest($1::text[], $2::text[], $3::text[]) wanted (definition_id, kind, scope)
          join rerail_data.datasets input using (definition_id, kind, scope),
          lateral (select {seen_position} offset 0) seen (position)) as datasets,
    array(select (
        select json_build_object('last', ({last_load}), 'others', ({other_writers}))::text
        from rerail_data.datasets dataset
        where (dataset.definition_id, dataset.kind, dataset.scope)
            = (wanted.definition_id, wanted.kind, wanted.scope)
    ) from unnest($4::text[], $5::text[], $6::text[], $7::text[])
        with ordinality wanted (definition_id, kind, scope, stage_id, place) order by place) as standings,
    (select coalesce(max(undo_serial), 0) from rerail_data.loads) as last_undo,
    current_setting('TimeZone') as time_zone
from (select $8::text, $9::boolean) reader (changeset, sees_held)

-- name: open
-- The survey, in the snapshot in which the outputs ($10) are locked. The lock is an update, so that a
-- snapshot from before another writer's commit fails here and is taken again.
with outputs as (
    insert into rerail_data.datasets as dataset (definition_id, kind, scope, name, view, execution_id, branch)
    select * from jsonb_to_recordset($10)
        it (definition_id text, kind text, scope text, name text, view text, execution_id bigint, branch text)
    order by 1
    on conflict (definition_id, kind, scope) do update
    set locked_at = clock_timestamp(), has_view = rerail_data.own_view(dataset) is not null
    returning *, nextval('rerail_data.serials') as serial
)
select survey.*, array(select (to_json(outputs)::text, serial) from outputs) as outputs,
    set_config('rerail.params', $11::jsonb::text, true),
    set_config('search_path', concat_ws(
        ', ', nullif(current_setting('search_path'), ''), 'rerail_functions'
    ), true),
    (select count(set_config(name, null, true)) from unnest($12::text[]) name)  -- to their defaults
from ({survey}) survey;

-- name: last_load
select json_build_object(
    'id', load.id, 'contract', load.contract, 'is_cleared', exists ({clearings} and {is_seen}), 'file', load.file,
    'rows', load.counts -> 'inserted', 'step_id', run.step_id, 'execution_id', run.execution_id,
    'ended_at', run.ended_at, 'state', run.state,
    'reads', array(
        select jsonb_build_object('dataset_id', dataset_id, 'is_copied', is_copied, 'position', position)
            || coalesce((select jsonb from ({change}) it (jsonb) where not is_copied), '{}')
        from rerail_data.reads read where read.step_id = run.step_id
    )
)
from (
    select * from rerail_data.loads later
    where dataset_id = dataset.id and stage_id = wanted.stage_id and undo_serial is null and {is_seen}
    order by id desc limit 1
) load join rerail_data.runs run using (step_id)

-- name: is_seen
-- Of the load `later`, by `reader`: it is not another changeset's held work.
(dataset.changeset is null or reader.sees_held or dataset.changeset = reader.changeset
 or (select is_held from rerail_data.runs where step_id = later.step_id) is not true)

-- name: clearings
-- The loads that have taken all the rows of the writer of `load` out of its table.
select from rerail_data.loads later
where later.dataset_id = load.dataset_id and later.id > load.id and later.undo_serial is null
  and (later.is_whole or later.swept <> '{}') and (later.is_whole or load.stage_id = any(later.swept))

-- name: writers
-- Of `dataset`. Each is one look-up, however many loads it has made.
with recursive found (id) as (
    select min(stage_id) from rerail_data.loads where dataset_id = dataset.id and undo_serial is null
    union all
    select (select min(stage_id) from rerail_data.loads
            where dataset_id = dataset.id and undo_serial is null and stage_id > found.id)
    from found where id is not null
)
select id from found where id is not null

-- name: other_writers
select coalesce(jsonb_object_agg(writer.id, load.contract), '{}')
from ({writers}) writer, lateral (
    select * from rerail_data.loads
    where dataset_id = dataset.id and stage_id = writer.id and undo_serial is null
    order by id desc limit 1
) load
where writer.id <> wanted.stage_id and not exists ({clearings})

-- name: change
-- What has happened to a table since `run` made `read`; no row if nothing has. A new index is no change, and nor
-- is a load that has both come and been undone since, or has been undone and redone.
select jsonb_build_object(
    'definition_id', input.definition_id,
    'change', array_remove(array[
        case when since.inserted then 'INSERTED' end,
        case when since.updated then 'UPDATED' end,
        case when since.deleted then 'DELETED' end,
        case when since.unrecorded or since.reshaped then 'UNRECORDED' end,
        case when since.reshaped then 'RESHAPED' end,
        case when since.replaced then 'REPLACED' end,
        case when since.erased then 'ERASED' end,
        case when since.expired then 'EXPIRED' end,
        case when since.taken_back then 'TAKEN_BACK' end,
        case when seen.position < read.position then 'EARLIER' end
    ], null),
    'undo_heaps', coalesce(since.undo_heaps, '{}') || coalesce(since.restored_from, '{}'),
    'redone', coalesce(since.redone, '{}')
)
from rerail_data.datasets input, lateral (select {seen_position} offset 0) seen (position), lateral (
    select bool_or(inserted > 0) as inserted, bool_or(updated > 0) as updated,
           bool_or(deleted > 0) as deleted,
           bool_or(case when layout_before is not null then (
               select (layout_before -> 'columns', layout_before ->> 'view')
                      is distinct from (layout -> 'columns', layout ->> 'view')
               from (select case when seen.position = input.position then input.layout
                            else rerail_data.state_at(input, seen.position) -> 'layout' end offset 0) it (layout)
           ) end) as reshaped,
           bool_or(case
               when write = 'erase' then false
               when undoes is not null then is_whole or id <= greatest(input.pruned_to, input.undos_pruned_to)
               else updated + deleted > 0 and (undo is null or id <= input.pruned_to)
                   or is_whole and step_id is null
           end) as unrecorded,
           bool_or(restates <= read.position) as replaced,
           bool_or(write = 'erase') as erased,
           bool_or(is_whole and write = 'delete') as expired,
           bool_or(undoes is not null) as taken_back,
           array_agg(distinct undo) filter (where undo is not null) as undo_heaps,
           array_remove(array_agg((select undo from rerail_data.loads where id = load.undoes))
                        filter (where undoes is not null), null) as restored_from,
           jsonb_object_agg(id, lapses) filter (where id <= read.position) as redone
    from (select * from rerail_data.loads_between(input.id, read.position, seen.position)
          union all {expiries_beneath_held_work}) load,
         jsonb_to_record(counts) it (inserted bigint, updated bigint, deleted bigint)
) since
where input.id = read.dataset_id and (seen.position <> read.position or exists ({expiries_beneath_held_work}))

-- name: expiries_beneath_held_work
-- Readers see them at once, though the published position cannot move past that work.
select * from rerail_data.loads
where input.changeset is not null and dataset_id = input.id and id > greatest(seen.position, run.serial)
  and step_id is null and write = 'delete' and changed

-- name: changes
select ({change}) from unnest($1::bigint[], $2::bigint[]) with ordinality read (dataset_id, position, place),
     (select null::text, false) reader (changeset, sees_held), lateral (select position) run (serial)
order by place;

-- name: lineage
-- The tables behind those at the positions in $1 and $2, oldest first, with a row for each writer.
-- A history checks its inputs before it runs, so the walk ends at one that ran after the serial $3.
-- Only the undos of the step $4 and of later ones count.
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
           where dataset_id = seen.dataset_id and undo_serial > seen.position and id <= seen.position
             and changed and not lapses @> seen.position
             and ($4::bigint = 0 or (select undone_by from rerail_data.runs where step_id = loads.step_id) >= $4)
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
    where dataset_id = dataset.id and stage_id = writer.id and undo_serial is null and id > load.id
      and id < coalesce((
          select min(id) from rerail_data.loads
          where dataset_id = dataset.id and stage_id = writer.id and undo_serial is null
            and id > load.id and changed
      ), 9223372036854775807)
    order by id desc limit 1
) as confirmed_by
from rerail_data.datasets dataset, lateral ({writers}) writer, lateral (
    select * from rerail_data.loads
    where dataset_id = dataset.id and stage_id = writer.id and undo_serial is null
      and id <= seen.position and changed and not lapses @> seen.position
    order by id desc limit 1
) load
where dataset.id = seen.dataset_id and not exists ({clearings} and rerail_data.stands_at(later, seen.position))
  and not (load.contract -> 'history' = 'true' and load.id > $3)

-- name: without_view
select id from rerail_data.datasets dataset
where id = any($1::bigint[]) and rerail_data.own_view(dataset) is null;
