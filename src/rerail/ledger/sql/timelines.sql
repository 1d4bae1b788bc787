-- name: at_site
coalesce(placement ->> 'connection', '') = coalesce($1::text, '')
    and coalesce(placement ->> 'database_name', '') = coalesce($2::text, '')

-- name: committed
-- The steps that have left a commit record at a site.
select id, execution_id from rerail.steps
where placement is not null and result is not null and token is not null and status <> 'skipped'
  and {at_site} and case work ->> 'kind'
      when 'compensate' then work -> 'dismantles' <> 'true'
      when 'publish' then publishes <> '{}'
      else work ->> 'kind' in ('stage', 'redo', 'reconcile')
  end

-- name: last_committed
{committed} order by finished_at desc limit 1;

-- name: last_committed_by
{committed} and execution_id = $3 order by finished_at desc limit 1;

-- name: erases_after
select id, target_id, request from rerail.executions where action = 'erase' and id in (
    select execution_id from ({committed} and finished_at > (
        select max(step.finished_at) from rerail.steps step join rerail.executions on executions.id = execution_id
        where step.id = any($3::bigint[]) and action <> 'reconcile'
    )) later
) order by id;

-- name: last_user
select max(id) from rerail.executions where placement is not null and {at_site};

-- name: known
-- The executions of those steps in $1 that are this ledger's, going by their tokens in $2.
select step.id, execution_id from unnest($1::bigint[], $2::uuid[]) record (id, token)
join rerail.steps step on step.id = record.id and step.token is not distinct from record.token;

-- name: skip_ids
-- Of the table $1, up to $2. Unlike setval, this cannot go back behind one that is drawn meanwhile.
with serial (name) as (select pg_get_serial_sequence($1, 'id')::regclass)
select count(nextval(name)) from serial, generate_series(nextval(name) + 1, $2::bigint);

-- name: draw_step_ids
select nextval(pg_get_serial_sequence('rerail.steps', 'id')::regclass) from generate_series(1, $1::integer);

-- name: flush
-- Sequences reach the disk only with a commit that has written something.
update rerail.installation set id = id;
