-- name: oldest_snapshot
-- The id before which every transaction is visible to everyone in this database.
select pg_snapshot_xmin(pg_current_snapshot())::text::bigint - greatest(0, max(
    age(backend_xmin) - age(pg_snapshot_xmin(pg_current_snapshot())::xid)
))
from pg_stat_activity
where (datname = current_database() or datname is null) and pid <> pg_backend_pid()
  and backend_type is distinct from 'autovacuum worker';

-- name: due
select id from rerail_data.datasets dataset
where kind = 'table' and ($1::timestamptz is null or locked_at >= $1)
  and rerail_data.undo_horizon(dataset, $2, $3) > pruned_to
union
select dataset_id from rerail_data.retired_heaps where in_view or undoes is null;

-- name: lock
update rerail_data.datasets dataset set published = rerail_data.own_view(dataset) is not null
where id = (select id from rerail_data.datasets where id = $1 for no key update skip locked)
returning to_jsonb(dataset);

-- name: move_horizon
update rerail_data.datasets dataset set pruned_to = rerail_data.undo_horizon(dataset, $2, $3)
where id = $1
returning (select pruned_to from rerail_data.datasets where id = $1) as before, pruned_to as after;

-- name: release_undo
-- The undo tables of the loads after $2 up to $3, and whether a later load still needs each.
with released as (
    update rerail_data.retired_heaps set undoes = null where dataset_id = $1 and undoes <= $3
)
select undo, exists (
    select from rerail_data.loads kept
    where kept.dataset_id = $1 and kept.id > $3 and kept.undo = load.undo
      and kept.undone_tick is null
) as is_needed
from rerail_data.loads load
where dataset_id = $1 and id > $2 and id <= $3 and undo is not null
group by undo;

-- name: unseen_heaps
-- Retired heaps that no snapshot can still be reading. An id from the future was restored from
-- another server's dump.
select id, in_view, undoes is null as is_garbage from rerail_data.retired_heaps
where dataset_id = $1 and (
    retired_by::text::bigint < $2 or retired_by > pg_current_xact_id()
);

-- name: hide
update rerail_data.retired_heaps set in_view = false where id = any($1::bigint[]);

-- name: take_ended_virtual
with gone as (
    delete from rerail_data.datasets
    where id in (
        select id from rerail_data.datasets
        where kind = 'virtual' and locked_at < $1
          and execution_id <> all($2::bigint[])
        for update skip locked
    )
    returning id, heap
), retired as (
    delete from rerail_data.retired_heaps where dataset_id in (select id from gone) returning id
)
select heap from gone where heap is not null union all select id from retired;

-- name: retired_heaps
select id from rerail_data.retired_heaps where dataset_id = $1;

-- name: shrink_heap
update rerail_data.retired_heaps set rows = rows - $2 where id = $1;

-- name: undo_tables
select undo from (
    select undo from rerail_data.loads where dataset_id = $1
    union select undo from rerail_data.datasets where id = $1
) named where to_regclass('rerail_data.undo_' || undo) is not null;
