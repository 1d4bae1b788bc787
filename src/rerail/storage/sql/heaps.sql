-- name: described
select name, array(
    select (attname::text, format_type(atttypid, atttypmod) || case
        when attcollation not in (0, (select typcollation from pg_type where oid = atttypid))
        then ' collate ' || attcollation::regcollation else '' end)
    from pg_attribute where attrelid = relation and attnum > 0 and not attisdropped order by attnum
)
from unnest($1::text[]) name, to_regclass(name) relation where relation is not null;

-- name: of_dataset
select id, in_view from rerail_data.heaps where dataset_id = $1 order by id;

-- name: switch
with retired as (
    insert into rerail_data.heaps (id, dataset_id, in_view, retired_by, layout, rows)
    select $5, $1, false, $4, $6, $7 where $5::bigint is not null
    on conflict (id) do update set (retired_by, layout, rows) = ($4, $6, $7)
), present as (
    insert into rerail_data.heaps as heap (id, dataset_id, in_view) values ($2, $1, $3)
    on conflict (id) do update set retired_by = null, in_view = heap.in_view or $3
)
select coalesce(pg_total_relation_size(to_regclass('rerail_data.heap_' || $5)), 0);

-- name: note_in_view
update rerail_data.heaps set in_view = not in_view
where dataset_id = $1 and in_view <> (id = any($2::bigint[]));

-- name: shrink
update rerail_data.heaps set rows = rows - $2 where id = $1;

-- name: retired_by
select id, layout, rows from rerail_data.heaps where id = $1 and retired_by = $2;

-- name: forget
delete from rerail_data.heaps where id = $1;
