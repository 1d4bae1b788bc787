-- name: version
select version_id from rerail.branches where name = $1;

-- name: save
insert into rerail.branches (name, version_id, base_version) values ($1, $2, $3)
on conflict (name) do update set version_id = $2, base_version = $3, used_at = now();

-- name: note_use
update rerail.branches set used_at = now() where name = $1 returning true;

-- name: all
select name, version_id as version, created_at, used_at from rerail.branches order by name;

-- name: unused
select name from rerail.branches where used_at <= coalesce($1, now()) - $2::interval order by name;

-- name: of_execution
select branch from rerail.executions where id = $1;

-- name: last_to_undo
select id from rerail.executions
where branch = $1 and action in ('run', 'rebuild') and status not in ('queued', 'rejected') and not passed_over
  and created_at >= (select created_at from rerail.branches where name = $1)
order by id desc limit 1;

-- name: forget_held
with ended as (
    update rerail.executions set is_held = false where branch = $1 and is_held
)
delete from rerail.turns where mode = 'held' and execution_id in (select id from rerail.executions where branch = $1);

-- name: forget_texts
with own as (
    select id from rerail.executions where branch = $1
), steps as (
    update rerail.steps
    set error = case when error is not null then $2 end, samples = null, result = result - 'warnings'
    where execution_id in (table own) returning id
), logs as (
    delete from rerail.logs where step_id in (table steps)
)
update rerail.executions set error = $2 where id in (table own) and error is not null;

-- name: delete
delete from rerail.branches where name = $1;
