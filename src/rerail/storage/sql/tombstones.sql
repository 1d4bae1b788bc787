-- name: take_back
with earlier as (
    update rerail_data.tombstones set removed_by = null, once_removed_by = once_removed_by || $2
    where dataset_id = $1 and removed_by = $2
)
update rerail_data.tombstones set removed_by = $3 where dataset_id = $1 and load_id = $2;

-- name: bring_back
with earlier as (
    update rerail_data.tombstones set removed_by = $2, once_removed_by = array_remove(once_removed_by, $2)
    where dataset_id = $1 and $2 = any(once_removed_by)
)
update rerail_data.tombstones set removed_by = null where dataset_id = $1 and load_id = $2;

-- name: prune
delete from rerail_data.tombstones where dataset_id = $1 and removed_by <= $2;

-- name: forget
delete from rerail_data.tombstones where dataset_id = $1;

-- name: clear
with removed as (
    update rerail_data.tombstones set removed_by = $3
    where dataset_id = $1 and writer = $2 and removed_by is null returning 1
)
select count(*) from removed;

-- name: forget_keys
delete from rerail_data.tombstones
where dataset_id in (select id from rerail_data.datasets where definition_id = $1)
  and encode(sha256($2::bytea || digest), 'hex') in (select unnest($3::text[]));
