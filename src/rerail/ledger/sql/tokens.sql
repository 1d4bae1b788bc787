-- name: add
insert into rerail.tokens (name, role, digest) values ($1, $2, $3) on conflict do nothing returning created_at;

-- name: every
select name, role, created_at from rerail.tokens order by name;

-- name: exists
select exists (select from rerail.tokens where lower(name) = lower($1));

-- name: remove
delete from rerail.tokens where name = $1 returning name, role, created_at;

-- name: by_digest
select name, role from rerail.tokens where digest = $1;

-- name: open_session
-- A token that has just been revoked gets none.
with expired as (
    delete from rerail.sessions where expires_at < now()
)
insert into rerail.sessions (digest, token, expires_at)
select $1, $2, now() + $3::interval
where $2::bytea is null or exists (select from rerail.tokens where digest = $2 for key share);

-- name: newest_session
select name, role from rerail.sessions session left join rerail.tokens token on token.digest = session.token
where session.digest = any($1::bytea[]) and expires_at > now() order by expires_at desc limit 1;

-- name: end_sessions
delete from rerail.sessions where digest = any($1::bytea[]);

-- name: actions_behind
-- Its own, and those of the executions that it was asked to act on, such as the promote that a rollback undid.
with recursive chain as (
    select id, action, request from rerail.executions where id = $1
    union
    select earlier.id, earlier.action, earlier.request
    from chain join rerail.executions earlier on earlier.id = (chain.request ->> 'execution')::bigint
)
select action from chain where request is not null
union select 'promote' from rerail.versions where execution_id in (select id from chain);
