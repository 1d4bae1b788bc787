-- name: view_of
select view from rerail_data.datasets where (definition_id, kind, scope) = ($1, $2, $3);

-- name: among
-- Only the view itself tells what it shows while a commit is under way.
select wanted, to_jsonb(dataset) || rerail_data.state_at(dataset, published_position)
from unnest($1::text[]) wanted
join pg_rewrite rule on ev_class = to_regclass(wanted) and strpos(ev_action::text, ':aliasname _rerail_select ') > 0
join pg_depend on classid = 'pg_rewrite'::regclass and objid = rule.oid and refclassid = 'pg_class'::regclass
join pg_class heap on heap.oid = refobjid and relnamespace = 'rerail_data'::regnamespace
join rerail_data.heaps on heaps.id = substring(relname from '^heap_(\d+)$')::bigint
join rerail_data.datasets dataset on dataset.id = heaps.dataset_id;
