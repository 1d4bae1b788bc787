-- name: lock
select pg_advisory_xact_lock(hashtext('rerail'), hashtext('versions'));

-- name: latest
select max(id) from rerail.versions;

-- name: catalog
select catalog from rerail.versions where id = $1;

-- name: add
insert into rerail.versions (catalog) values ($1) returning id;
