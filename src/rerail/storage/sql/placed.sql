-- name: note_prepared
insert into rerail_data.prepared_by values ($1) on conflict do nothing;

-- name: unprepared
select id from unnest($1::bigint[]) id
where not exists (select from rerail_data.prepared_by where execution_id = id) order by id;

-- name: note_expiries
-- Gives the tables that were to expire whole, and from now on do so run by run.
with noted as (
    insert into rerail_data.expiries
    select $1, id, nextval('rerail_data.serials'), expiry from rerail_data.datasets
    where id = any($2::bigint[]) and expiry is not null
    returning dataset_id, expiry
)
select dataset_id, expiry, false from noted
where (expiry -> 'run_by_run')::boolean and not (
    select (expiry -> 'run_by_run')::boolean from rerail_data.expiries
    where dataset_id = noted.dataset_id and not is_undone order by serial desc limit 1
);

-- name: take_back_expiries
with undone as (
    update rerail_data.expiries set is_undone = true where step_id = $1
    returning dataset_id, (expiry -> 'run_by_run')::boolean as was_run_by_run
)
update rerail_data.datasets set expiry = (
    select expiry from rerail_data.expiries
    where dataset_id = id and step_id <> $1 and not is_undone
    order by expiry -> 'execution' desc, serial desc limit 1
)
from undone where id = undone.dataset_id and expiry is not null
returning id, expiry, was_run_by_run;

-- name: bring_back_expiries
-- The latest run counts. An erase may have written since, in the name of an earlier one.
with redone as (
    update rerail_data.expiries set is_undone = false where step_id = $1 returning dataset_id
)
update rerail_data.datasets dataset set expiry = (
    select expiry from rerail_data.expiries
    where dataset_id = dataset.id and (step_id = $1 or not is_undone)
    order by expiry -> 'execution' desc, serial desc limit 1
)
from rerail_data.datasets was
where was.id = dataset.id and dataset.id in (select dataset_id from redone) and dataset.built
returning dataset.id, dataset.expiry, (was.expiry -> 'run_by_run')::boolean;

-- name: executions_of
select array(
    select distinct (expiry -> 'execution')::bigint from rerail_data.expiries
    where dataset_id = $1 and not is_undone
);

-- name: note_schema
insert into rerail_data.schemas (name) values ($1) on conflict do nothing;

-- name: schema_state
select to_regnamespace(quote_ident($1)) is not null as exists, exists (
    select from rerail_data.schemas where name = $1
) and obj_description(to_regnamespace(quote_ident($1)), 'pg_namespace') is not distinct from $2 as is_ours;

-- name: forget_schema
delete from rerail_data.schemas where name = $1;

-- name: in_schemas
select to_jsonb(dataset) from rerail_data.datasets dataset
where kind = 'table' and heap is not null and scope <> '' and schema_name = any($1::text[]);

-- name: has_data
select exists (select from rerail_data.datasets where kind <> 'virtual' and built);

-- name: is_of_a_history
-- Of `load`, by its writer's last one.
(select contract @> '{"history": true}' from rerail_data.loads
 where dataset_id = load.dataset_id and stage_id = load.stage_id and undo_serial is null
 order by id desc limit 1)

-- name: derived_writers
select array(
    select distinct stage_id from rerail_data.loads load
    where id = any($1::bigint[]) and not {is_of_a_history}
);

-- name: expiring
-- The tables that these executions were the last to include, or whose appended rows they wrote.
-- In a store that it shares with a history, a derived writer's rows go together, as a table would.
select to_jsonb(dataset), array(
    select load.id from rerail_data.loads load join rerail_data.runs run using (step_id)
    where load.dataset_id = dataset.id and run.execution_id = any($1::bigint[])
      and load.undo_serial is null and (expiry -> 'run_by_run')::boolean and {is_of_a_history}
    union all
    select load.id from rerail_data.loads load
    where load.dataset_id = dataset.id and (expiry -> 'execution')::bigint = any($1::bigint[])
      and load.undo_serial is null and (expiry -> 'run_by_run')::boolean and not {is_of_a_history}
)
from rerail_data.datasets dataset
where kind = 'table' and built and expiry ->> 'part' = $2 and ($3::bigint is null or id = $3)
  and ((expiry -> 'run_by_run')::boolean or (expiry -> 'execution')::bigint = any($1::bigint[]))
order by scope;

-- name: foreign_object
-- Anything that Rerail did not create in the schema $1, or else in this database.
with searched as (
    select oid, nspname from pg_namespace
    where nspname = coalesce($1::text, nspname) and nspname !~ '^pg_'
      and nspname not in ('rerail_data', 'rerail_functions', 'information_schema')
), own_views as (
    select rerail_data.own_view(dataset) as oid from rerail_data.datasets dataset
    where has_view and scope <> '' and schema_name in (select nspname from searched)
)
select pg_describe_object(classid, objid, 0) from pg_depend
where refclassid = 'pg_namespace'::regclass and classid <> 'pg_default_acl'::regclass
  and refobjid in (select oid from searched)
  and not exists (select from own_views where classid = 'pg_class'::regclass and own_views.oid = objid)
union all
select 'schema ' || nspname from searched
where nspname <> 'public' and nspname not in (select name from rerail_data.schemas)
union all
select 'a large object' from pg_largeobject_metadata where $1 is null
limit 1;
