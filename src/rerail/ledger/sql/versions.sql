-- name: lock
select pg_advisory_xact_lock(hashtext('rerail'), hashtext('versions'));

-- name: latest
select max(id) from rerail.versions;

-- name: catalog
select catalog from rerail.versions where id = $1;

-- name: latest_files
select files from rerail.versions order by id desc limit 1;

-- name: add
insert into rerail.versions (catalog, files, ids) values ($1, $2, $3) returning id;
