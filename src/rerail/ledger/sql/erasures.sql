-- name: stored_key
select erasure_key from rerail.installation;

-- name: record
with listed as (
    insert into rerail.erased_tables values ($1) on conflict do nothing
)
insert into rerail.erasures
select $1, columns, are_text, is_key, key_id, exact, loose, known_columns
from jsonb_populate_recordset(null::rerail.erasures, $2) on conflict do nothing;

-- name: of_table
select columns, are_text, is_key, known_columns, key_id, array_agg(exact) as exact, array_agg(loose) as loose
from rerail.erasures where table_id = $1 group by 1, 2, 3, 4, 5;

-- name: placements
-- Of the executions that could have run the stages in $1 in a destination, or read the tables in $2
-- from there. Newest first.
select placement, published_at is not null and id in (select id from rerail.placed) as is_shown
from rerail.executions execution
where placement is not null
  and id in (
      select execution_id from rerail.steps
      where stage_id = any($1::text[]) or work ->> 'kind' = 'provision' and touches && $2::text[]
  )
  and exists (
      select from rerail.steps
      where execution_id = execution.id and work ->> 'kind' = 'provision' and effect is not null
  ) and not exists (
      select from rerail.databases where name = placement ->> 'database_name' and not is_ready
  )
order by id desc;

-- name: purged_since
select jsonb_array_elements(work -> 'datasets')
from rerail.executions execution join rerail.steps step on execution_id = execution.id
where action = 'erase' and work ->> 'kind' = 'purge' and step.status = 'succeeded' and step.finished_at > $1;
