-- name: keep
update rerail.bundles set applied_at = now() where digest = $1 returning true;

-- name: store
insert into rerail.bundles (digest, content) values ($1, $2) on conflict do nothing;

-- name: content
select content from rerail.bundles where digest = $1;

-- name: delete_unused
-- An apply that commits meanwhile has a version that this cannot see, but has also changed the bundle's row.
delete from rerail.bundles where (digest, applied_at) in (
    select digest, applied_at from rerail.bundles where not exists (
        select from rerail.versions, jsonb_array_elements(files::jsonb) project where project ->> 'dbt_bundle' = digest
    )
);
