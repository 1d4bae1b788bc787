-- name: lock_and_prepare
select pg_advisory_xact_lock(hashtext('rerail'), hashtext('migrations'));
create schema if not exists rerail;
create table if not exists rerail.migrations (
    number     integer primary key,
    applied_at timestamptz not null default now()
);

-- name: stored_version
select coalesce(max(number), 0) from rerail.migrations;

-- name: record
insert into rerail.migrations (number) values ($1);

-- name: installation_id
select id from rerail.installation;
