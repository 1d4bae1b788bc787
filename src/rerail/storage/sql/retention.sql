-- name: open_snapshots
with mine as (
    select xmin::text::bigint as xmin, age(xmin::xid) as age from pg_snapshot_xmin(pg_current_snapshot()) xmin
), others as (
    select backend_xmin as xmin, datname is null as is_standby from pg_stat_activity
    where (datname = current_database() or datname is null) and pid <> pg_backend_pid()
      and backend_type is distinct from 'autovacuum worker'
    union all
    select xmin, true from pg_replication_slots
), widened as (
    select mine.xmin - (age(others.xmin) - mine.age) as xmin, is_standby
    from mine, others where others.xmin is not null
)
select array(select xmin from widened where not is_standby),
       least(xmin, (select min(xmin) from widened where is_standby)),
       exists (
           select from pg_stat_replication join pg_stat_activity sender using (pid)
           where datname is null and sender.backend_xmin is null
             and not exists (select from pg_replication_slots where active_pid = pid and xmin is not null)
       )
from mine;

-- name: is_worth_archiving
-- A look-up in a large table scans its undo table too, so that is kept empty.
archived_to < rerail_data.oldest_read(dataset)
and pg_relation_size(to_regclass('rerail_data.removed_' || dataset.heap))
    > case when dataset.rows > 2000 then 0 else 32 * 1024 end

-- name: is_withdrawn
has_view and not built and published_heap is null and changeset is null

-- name: due
select id from rerail_data.datasets dataset
where kind = 'table' and ($1::timestamptz is null or locked_at >= $1) and (
    rerail_data.undo_horizon(dataset, $2, $3) > pruned_to
    or rerail_data.undos_horizon(dataset, $2) > undos_pruned_to
    or {is_worth_archiving} or {is_withdrawn}
)
union
select dataset_id from rerail_data.heaps heap join rerail_data.datasets dataset on dataset.id = dataset_id
where retired_by <= rerail_data.oldest_read(dataset)
  and (in_view or retired_by <= greatest(pruned_to, undos_pruned_to));

-- name: due_exports
select id from rerail_data.datasets dataset
where kind = 'file' and ($1::timestamptz is null or locked_at >= $1)
  and (rerail_data.undo_horizon(dataset, $2, $3) > pruned_to
       or rerail_data.undos_horizon(dataset, $2) > undos_pruned_to);

-- name: as_defined
-- `stored`, with the settings that $1 gives by id. A table whose definition is gone will have no more
-- runs, so none is kept for being among its last.
jsonb_populate_record(stored, coalesce($1::jsonb -> stored.definition_id, '{"keep_runs": 0}'))

-- name: follow_settings
-- A run since the time $2 may have had a later definition.
update rerail_data.datasets stored set (keep_runs, keep_for, keep_size) = (
    select keep_runs, keep_for, keep_size from {as_defined}
) where id = any(array(
    select stored.id from rerail_data.datasets stored, {as_defined} defined
    where stored.kind <> 'virtual' and stored.locked_at < $2
      and (stored.keep_runs, stored.keep_for, stored.keep_size)
          is distinct from (defined.keep_runs, defined.keep_for, defined.keep_size)
    for no key update of stored skip locked
));

-- name: overdue
select case when stored.kind = 'table' then stored.view else stored.name end, stored.id, loads, undos
from rerail_data.datasets stored, {as_defined} dataset,
     rerail_data.undo_horizon(dataset, $2, $3) loads, rerail_data.undos_horizon(dataset, $2) undos
where stored.kind <> 'virtual' and (loads > stored.pruned_to or undos > stored.undos_pruned_to) order by 1;

-- name: lock
update rerail_data.datasets dataset set has_view = rerail_data.own_view(dataset) is not null
where id = (select id from rerail_data.datasets where id = $1 for no key update skip locked)
returning to_jsonb(dataset);

-- name: lock_withdrawn
select view from rerail_data.datasets dataset
where id = $1 and {is_withdrawn} and rerail_data.own_view(dataset) is not null
for no key update skip locked;

-- name: note_view_dropped
with hidden as (
    update rerail_data.heaps set in_view = false where dataset_id = $1
)
update rerail_data.datasets set has_view = false where id = $1;

-- name: move_horizons
with before as (
    select pruned_to, undos_pruned_to from rerail_data.datasets where id = $1
), after as (
    update rerail_data.datasets dataset
    set pruned_to = rerail_data.undo_horizon(dataset, $2, $3),
        undos_pruned_to = rerail_data.undos_horizon(dataset, $2)
    where id = $1
    returning pruned_to, undos_pruned_to, least(pruned_to, rerail_data.oldest_read(dataset)) as up_to
), undone as (
    select id from rerail_data.loads, before, after
    where dataset_id = $1 and changed and undo_serial > before.undos_pruned_to and undo_serial <= after.undos_pruned_to
)
select before.pruned_to, up_to, array(table undone), array(
    select undo from rerail_data.loads
    where dataset_id = $1 and id > before.pruned_to and id <= up_to and undo is not null
    union
    select undo from rerail_data.loads join undone using (id) where undo is not null
)
from before, after;

-- name: start_archiving
update rerail_data.datasets dataset set archived_to = rerail_data.oldest_read(dataset)
where id = $1 and {is_worth_archiving} returning archived_to;

-- name: unseen_heaps
-- Of the snapshots in $2 and $3. An id from the future was restored from another server's dump.
-- With a standby that reports none ($4), a heap stays for longer than PostgreSQL lets a reader there
-- hold up replay by default.
select heap.id, retired_by <= pruned_to or retired_by <= undos_pruned_to and not exists (
    select from rerail_data.loads
    where dataset_id = $1 and id > pruned_to and id <= retired_by and heap.id in (undo, heap_before)
      and coalesce(undo_serial > undos_pruned_to, true)
) as is_spent
from rerail_data.heaps heap join rerail_data.datasets dataset on dataset.id = dataset_id
where dataset_id = $1 and retired_by <= rerail_data.oldest_read(dataset)
  and heap.id is distinct from published_heap and (
      hidden_by is null or hidden_by > pg_current_xact_id()
      or hidden_by::text::bigint < $3 and not exists (
          select from unnest($2::bigint[]) oldest where oldest <= hidden_by::text::bigint
             and (oldest >= shown_from::text::bigint or shown_from > hidden_by)
      ) and not ($4 and retired_by > coalesce((
          select position from rerail_data.publications join rerail_data.commits on commits.id = commit_id
          where dataset_id = $1 and at < now() - interval '2 minutes' order by commit_id desc limit 1
      ), 0))
  );

-- name: unpin_ended
delete from rerail_data.pins where pinned_at < $1 and execution_id <> all($2::bigint[]);

-- name: take_ended_virtual
delete from rerail_data.datasets
where id in (
    select id from rerail_data.datasets
    where kind = 'virtual' and locked_at < $1 and execution_id <> all($2::bigint[])
    limit 200 for update skip locked
)
returning heap;
