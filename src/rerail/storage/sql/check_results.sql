-- name: is_outdated
-- Whether readers have moved past a position that `result` read. They never move back.
exists (
    select from jsonb_each_text(result.positions) read
    join rerail_data.datasets dataset on dataset.id = read.key::bigint
    where published_position > read.value::bigint
)

-- name: of_tables
select *, coalesce(holds_until <= clock_timestamp(), false) as has_expired
from rerail_data.check_results result where dataset_id = any($1::bigint[])

-- name: published
-- Loads that have both come and been undone since a result leave it standing.
{of_tables} and not exists (
    select from jsonb_each_text(positions) read
    join rerail_data.datasets dataset on dataset.id = read.key::bigint
    where published_position < read.value::bigint or exists (
        select from rerail_data.loads_between(dataset.id, read.value::bigint, published_position)
    )
) order by positions;

-- name: record
with given as (
    select distinct on (dataset_id, digest) * from jsonb_populate_recordset(null::rerail_data.check_results, $1)
), pruned as (
    delete from rerail_data.check_results where ctid = any(array(
        select ctid from rerail_data.check_results result
        where dataset_id in (select dataset_id from given) and {is_outdated}
          and (dataset_id, digest, positions) not in (select dataset_id, digest, positions from given)
        for update skip locked
    ))
)
insert into rerail_data.check_results select * from given
on conflict (dataset_id, digest, positions) do update
set problem = excluded.problem, holds_until = excluded.holds_until,
    failures = excluded.failures, basis = excluded.basis;

-- name: forget
delete from rerail_data.check_results where dataset_id = $1 and digest = $2;

-- name: is_restored_or_reshaped
select exists (
    select from rerail_data.datasets dataset join rerail_data.loads load on dataset_id = dataset.id
    where dataset.id = $1 and load.id > published_position
      and (undoes is not null or layout_before is not null or heap_before is not null)
);

-- name: lock_commits
select pg_advisory_xact_lock(hashtext('rerail'), hashtext('checks'));
