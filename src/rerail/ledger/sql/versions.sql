-- name: lock
select pg_advisory_xact_lock(hashtext('rerail'), hashtext('versions'));

-- name: latest
select rerail.latest_version(null);

-- name: catalog
select catalog from rerail.versions where id = $1;

-- name: latest_files
select files from rerail.versions where id = rerail.latest_version(null);

-- name: add
insert into rerail.versions (catalog, files, ids, branch, execution_id, replaces)
values ($1, $2, $3, $4, $5, case when $5::bigint is not null then rerail.latest_version(null) end) returning id;

-- name: of_branch
select max(id) from rerail.versions where branch = $1 and catalog = $2;

-- name: are_same
select (select catalog from rerail.versions where id = $1) is not distinct from
       (select catalog from rerail.versions where id = $2);

-- name: stored_by
select version.id, replaces, passed_over or action <> 'promote' and undone <> 'none' as is_taken_back
from rerail.versions version join rerail.executions execution on execution.id = execution_id where execution_id = $1;

-- name: promoted_from
select max(version.id) from rerail.versions version join rerail.executions execution on execution.id = execution_id
where version.branch is null and version.id > coalesce($2, 0)
  and action = 'promote' and request ->> 'branch' = $1 and not passed_over;

-- name: move_queued_on
update rerail.executions set version_id = version.id from rerail.versions version
where version.execution_id = $1 and version_id = replaces
  and finished_at is null and status = 'queued' and ancestors = '{}';
