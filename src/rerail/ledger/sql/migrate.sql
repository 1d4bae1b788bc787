-- name: lock_and_prepare
select pg_advisory_xact_lock(hashtext('rerail'), hashtext('migrations'));
select from pg_namespace limit 0;  -- a table's lock refreshes the caches, and an advisory one does not
create schema if not exists {schema};
create table if not exists {schema}.migrations (
    number     integer primary key,
    applied_at timestamptz not null default now()
);

-- name: stored_version
select coalesce(max(number), 0) from {schema}.migrations;

-- name: record
insert into {schema}.migrations (number) values ($1);

-- name: locks
-- A max_locks_per_transaction that is enough. An upgrade takes up to ten locks for each table.
select current_setting('max_locks_per_transaction')::int
       + 10 * count(*) / current_setting('max_connections')::int
from pg_tables where schemaname = 'rerail_data';

-- name: installation_id
select id from rerail.installation;

-- name: owner
-- Null if it had none, and now has this one.
with claimed as (
    insert into rerail_data.owner (installation) values ($1) on conflict do nothing
)
select installation from rerail_data.owner;

-- name: has_data_schema
select exists (
    select from pg_namespace join pg_class on relnamespace = pg_namespace.oid
    where nspname = 'rerail_data' and relname = 'owner' and has_table_privilege(pg_class.oid, 'select')
);

-- name: present_owner
select installation from rerail_data.owner;
