-- name: versions
select id from rerail.versions order by id;

-- name: catalog
select catalog from rerail.versions where id = $1;

-- name: replace_catalog
update rerail.versions set catalog = $2 where id = $1;

-- name: stages_that_ran
select version_id, array_agg(distinct stage) from rerail.steps
where work ->> 'kind' = 'stage' and effect = 'standing' group by version_id;

-- name: volatile_stages
select distinct stage_id from rerail_data.runs where state ? 'calls unmanaged' and undone_by is null;

-- name: expired_schemas
select distinct schema_name
from rerail_data.loads join rerail_data.datasets dataset on dataset.id = dataset_id
where write = 'delete' and changed;

-- name: loads
select load.id, step_id, load.stage_id, dataset.name, state ? 'calls unmanaged' as is_volatile
from rerail_data.loads load
join rerail_data.runs using (step_id)
join rerail_data.datasets dataset on dataset.id = dataset_id
where load.id > $1 order by load.id limit $2;

-- name: steps
select step.id, step.version_id, step.placement, execution.params || step.params as params
from rerail.steps step join rerail.executions execution on execution.id = execution_id
where step.id = any($1::bigint[]);

-- name: set_contracts
update rerail_data.loads set contract = given.value from jsonb_each($1) given where id = given.key::bigint;

-- name: forget_volatility
update rerail_data.runs set state = state - 'calls unmanaged' where state ? 'calls unmanaged';
