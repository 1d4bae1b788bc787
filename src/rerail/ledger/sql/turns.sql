-- name: take
select has_turn, coalesce(held_by, '{}'), goes_first from rerail.take_turns($1, $2, $3);

-- name: waiting_for
select id from rerail.executions where waits_for = $1 order by id;

-- name: holders
select resource, execution_id from rerail.turns where is_granted and mode = 'write';

-- name: may_be_held
select exists (select from rerail.steps where root_id = $1 and status = 'failed')
    or exists (select from rerail.turns where resource = any($2::text[]) and mode = 'held');

-- name: forget_held
delete from rerail.turns where resource = any($1::text[]) and mode = 'held';

-- name: of_askers
-- The turns of the root whose hook asks ($1). While it has any, also those of other roots whose hooks
-- have asked: they may be waiting for those very tables.
with own as (
    select root_id from rerail.executions where id = $1
), others as (
    select asker.root_id
    from rerail.executions asked join rerail.executions asker on asker.id = asked.origin
    where asked.finished_at is null and asked.request ? 'origin'
      and exists (select from rerail.turns where execution_id = (table own) and is_granted)
)
select mode, resource, execution_id from rerail.turns
where is_granted and execution_id in (table own union table others) order by resource;
