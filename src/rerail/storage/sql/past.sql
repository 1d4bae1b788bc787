-- name: commit_at
select coalesce((select id from rerail_data.commits where at <= $1 order by at desc limit 1), 0),
       $1 > clock_timestamp() + interval '1 minute';

-- name: last_commit_of
select id, at from rerail_data.commits where execution_id = any($1::bigint[]) order by id desc limit 1;

-- name: tables_named
-- After the commit $2. A deletion moves the published position without a commit.
select to_jsonb(dataset) || case when it.position < dataset.position
                                 then rerail_data.state_at(dataset, it.position) else '{}' end, past_from
from rerail_data.datasets dataset, lateral (
    select case when exists (select from rerail_data.publications where dataset_id = dataset.id and commit_id > $2)
    then coalesce((
        select position from rerail_data.publications where dataset_id = dataset.id and commit_id <= $2
        order by commit_id desc limit 1
    ), 0) else published_position end as position
) it
where kind = 'table' and view = $1 order by has_view desc, id desc;

-- name: at_position
select to_jsonb(dataset) || rerail_data.state_at(dataset, $2) from rerail_data.datasets dataset where id = $1;

-- name: kept_from
-- The time from which a table's past is whole; null if all of it is.
select greatest(past_from, (
    select at from rerail_data.publications left join rerail_data.commits on commits.id = commit_id
    where dataset_id = dataset.id and position >= nullif(greatest(pruned_to, undos_pruned_to), 0)
    order by commit_id limit 1
))
from rerail_data.datasets dataset where id = $1;

-- name: relation
select nspname || '.' || relname, relkind = 'm',
       case when relkind in ('v', 'm') and nspname not in ('pg_catalog', 'information_schema')
            then pg_get_viewdef(it.oid) end
from pg_class it join pg_namespace on pg_namespace.oid = relnamespace where it.oid = to_regclass($1);

-- name: hide_the_present
select set_config('rerail.positions', '{"others": null}', true);

-- name: cut_off
update rerail_data.datasets set past_from = clock_timestamp() where id = $1;

-- name: forget
update rerail_data.datasets
set pruned_to = greatest(pruned_to, position), undos_pruned_to = greatest(undos_pruned_to, position),
    past_from = (
        select at from rerail_data.publications join rerail_data.commits on commits.id = commit_id
        where dataset_id = $1 union all select past_from order by 1 desc nulls last limit 1
    )
where id = $1;

-- name: forget_layouts
-- An empty layout still tells that a load has changed the columns.
with dataset as (
    update rerail_data.datasets set layout = case when heap is null then '{}' else layout end
    where id = $1 returning layout
)
update rerail_data.loads set layout_before = '{}' from dataset
where dataset_id = $1 and layout_before is not null
  and (layout_before -> 'columns', layout_before ->> 'view') is distinct from (layout -> 'columns', layout ->> 'view');

-- name: published_positions
select coalesce(array_agg(position order by commit_id), '{}'), coalesce(array_agg(commit_id order by commit_id), '{}')
from rerail_data.publications where dataset_id = $1;

-- name: commits
select id, execution_id, at from rerail_data.commits where id = any($1::bigint[]);

-- name: heap_switches
-- Between two positions: where each was made, the position before it, and whether it is an undo.
select id, (select max(id) from rerail_data.loads where dataset_id = $1 and changed and id < load.id),
       undoes is not null
from rerail_data.loads load
where dataset_id = $1 and heap_before is not null and id <= $3 and id >= coalesce((
    select max(id) from rerail_data.loads where dataset_id = $1 and heap_before is not null and id <= $2
), 0) order by id;

-- name: origins
-- Of the rows with these loads and file numbers. Those of format 1 know only their load.
select tag.load_id, tag.number, execution_id, ended_at, case when tag.number > 0 then (
    select path from rerail_data.files
    where dataset_id = $1 and number = tag.number and load_id <= tag.load_id order by load_id desc limit 1
) else (
    select min(path) from rerail_data.files where dataset_id = $1 and load_id = tag.load_id having count(*) = 1
) end
from unnest($2::bigint[], $3::integer[]) tag (load_id, number)
join rerail_data.loads load on load.id = tag.load_id join rerail_data.runs using (step_id);

-- name: commits_of
-- Those that have changed the table $1, newest first, from the commit $2 back.
-- A discard moves its position too, past loads and their undos that readers never saw.
select commits.id, execution_id as execution, at, position,
       (select case when built then rows end from rerail_data.loads where id = position) as rows
from rerail_data.publications it join rerail_data.commits on commits.id = commit_id
where dataset_id = $1 and commit_id <= coalesce($2, 9223372036854775807) and exists (
    select from rerail_data.loads_between($1, coalesce((
        select position from rerail_data.publications
        where dataset_id = $1 and commit_id < it.commit_id order by commit_id desc limit 1
    ), 0), it.position)
)
order by commit_id desc limit $3;
