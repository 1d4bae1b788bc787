-- name: is_being_dumped
select exists (
    select from pg_stat_activity where datname = current_database() and application_name = 'pg_dump'
);

-- name: forget
delete from rerail_data.heaps where id = any($1::bigint[]);

-- name: abandon
insert into rerail_data.heaps (id, in_view) select unnest($1::bigint[]), false
on conflict (id) do update set dataset_id = null, in_view = false;

-- name: abandoned
-- Some of them, since each takes a lock.
select id from rerail_data.heaps where dataset_id is null limit 200 for update skip locked;
