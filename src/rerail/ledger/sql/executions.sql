-- name: submit
insert into rerail.executions (action, target, request, idempotency_key, params, version_id)
values ($1, $2, $3, $4, $5, (select max(id) from rerail.versions))
on conflict (idempotency_key) do nothing
returning id;

-- name: by_key
select id, request from rerail.executions where idempotency_key = $1;

-- name: record_rejected
insert into rerail.executions
    (action, target, request, idempotency_key, error, status, rejection, finished_at)
values ($1, $2, $3, $4, $5, 'rejected', 'invalid', clock_timestamp())
on conflict (idempotency_key) do update set idempotency_key = excluded.idempotency_key
returning id;

-- name: get
select * from rerail.executions where id = $1;

-- name: begin
update rerail.executions
set status = 'running', started_at = clock_timestamp(), target = $2, notes = $3, undoes = $4
where id = $1 and status = 'queued'
returning id;

-- name: end
with ended as (
    update rerail.executions
    set status = $3, error = $4, rejection = $5, target = coalesce($6, target),
        finished_at = clock_timestamp()
    where id = $1 and status = $2
    returning id
), released as (
    delete from rerail.reservations where execution_id in (select id from ended)
    returning execution_id
)
select exists (select from released) as had_reservation from ended;

-- name: note_undone
update rerail.executions execution
set undone = case
        when steps.standing > 0 and steps.undone > 0 then 'partial'
        when steps.undone > 0 then 'all'
        else 'none'
    end,
    passed_over = steps.standing = 0
from (
    select id, counts.* from unnest($1::bigint[]) ids (id), lateral (
        select count(*) filter (where status = 'succeeded') as standing,
               count(*) filter (where status = 'rolled_back') as undone
        from rerail.steps where execution_id = ids.id
    ) counts
) steps
where execution.id = steps.id;

-- name: last_to_undo
select * from rerail.executions
where target = $1 and action <> 'rollback' and status not in ('queued', 'rejected')
  and not passed_over
order by id desc limit 1;

-- name: last_with_changes
select id from rerail.executions execution
where target = $1 and action <> 'rollback' and not passed_over and exists (
    select from rerail_data.runs where execution_id = execution.id and changed and undone_by is null
)
order by id desc limit 1;

-- name: needing_attention
select id from rerail.executions execution
where finished_at is null and (
    status = 'queued'
    or exists (
        select from rerail.steps
        where execution_id = execution.id and not passed_on and finished_at is not null
    )
    or not exists (select from rerail.steps where execution_id = execution.id and not passed_on)
)
order by id;

-- name: active
select clock_timestamp() as as_of,
       array(select id from rerail.executions where finished_at is null) as ids;

-- name: list_all
select * from rerail.executions
where ($1::timestamptz is null or created_at >= $1) and ($2::text is null or status = $2)
order by id desc limit $3;

-- name: list_of
select * from rerail.executions
where id in (
    select id from rerail.executions where target = $4
    union select execution_id from rerail.steps where stage = $4
) and ($1::timestamptz is null or created_at >= $1) and ($2::text is null or status = $2)
order by id desc limit $3;

-- name: list_active
select * from rerail.executions where finished_at is null order by id;
