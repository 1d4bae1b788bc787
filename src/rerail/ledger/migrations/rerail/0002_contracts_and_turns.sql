-- Executions, steps and schedules go by the ids of definitions, so that a rename keeps their past.
-- A definition's id is the full name that it was first applied under.

-- A body that is parsed would keep columns from being added to the table, on some releases.
create or replace function rerail.retry_time(step rerail.steps) returns timestamptz language sql as $$
    select clock_timestamp() + make_interval(
        secs => coalesce((step.settings ->> 'retry_delay')::float8, 1) * 2 ^ least(step.failures, 6)
    )
$$;

alter table rerail.versions add ids jsonb not null default '{}';  -- of the names that have another

-- In PL/pgSQL, which keeps its plans. A SQL function with a subquery is planned by each statement.
create function rerail.id_of(name text, version bigint) returns text language plpgsql stable as $$
begin
    return coalesce((select ids ->> name from rerail.versions where id = version), name);
end $$;

alter table rerail.executions add target_id text, add branch text;
drop index rerail.executions_by_target, rerail.executions_by_track;
update rerail.executions
set target_id = target,
    placement = placement || jsonb_build_object('track_id', placement -> 'track');
create index executions_by_target on rerail.executions (target_id, id);
create index executions_by_track on rerail.executions ((placement ->> 'track_id'), id)
    where placement is not null;

alter table rerail.steps add stage_id text, add may_be_skipped boolean not null default false;
drop index rerail.steps_by_stage;
update rerail.steps
set stage_id = stage,
    work = case work ->> 'kind' when 'stage' then
        work - '{rebuild,insists,history}'::text[] || jsonb_build_object(
            'rebuilds', case when work -> 'insists' = 'true' then 'everything'
                             when work -> 'rebuild' = 'true' then 'derived' else 'nothing' end,
            'scope', coalesce(split_part(work ->> 'history', ' as ', 2), '')
        )
    else work end
where stage is not null;
create index steps_by_stage on rerail.steps (stage_id, execution_id);
create index steps_run_at_home on rerail.steps (stage_id, finished_at)  -- in a project's own schema
    where work ->> 'kind' = 'stage' and work ->> 'scope' = '' and status in ('succeeded', 'failed', 'rolled_back');
create index executions_failed_besides_runs on rerail.executions (finished_at)
    where status = 'failed' and action not in ('run', 'rebuild', 'backfill');

alter table rerail.schedules add target_id text;
update rerail.schedules set target_id = name;
alter table rerail.schedules alter target_id set not null;

-- The days after which each part is deleted. They outlast the strategy's definition.
alter table rerail.strategies add periods jsonb not null default '{}';


-- Executions take turns at the tables that they write, and publish their work when it is whole.

alter table rerail.executions
    add published_at     timestamptz,
    add is_held          boolean not null default false,  -- it has ended with work that is not published
    add taken_over_by    bigint,
    add waits_for        bigint,  -- the execution that was in its way when it last asked for its turn
    add waits_for_ticket bigint;
update rerail.executions set published_at = finished_at where status = 'succeeded' or exists (
    select from rerail.steps where execution_id = executions.id and effect = 'standing' and stage is not null
);
create index executions_to_plan on rerail.executions (id) where status = 'queued' and waits_for is null;
create index executions_held on rerail.executions (id) where is_held;
create index executions_waiting on rerail.executions (waits_for) where waits_for is not null;

alter table rerail.steps rename published_at to sent_at;
alter index rerail.steps_unpublished rename to steps_unsent;
alter table rerail.steps
    add follows      text[] not null default '{}',  -- keys that it waits for, however they end
    add changeset    text,                          -- that its work is part of
    add publishes    text[] not null default '{}',  -- changesets, once its work is committed
    add is_published boolean not null default true, -- kept up only for a step with triggers
    add waiting      text;                          -- for readers, or for its destination
alter table rerail.steps alter is_published set default false;
-- What was planned before goes on publishing step by step.
update rerail.steps set changeset = 'step ' || id, publishes = array['step ' || id]
where finished_at is null and work ->> 'kind' in ('stage', 'compensate');
create index steps_failed on rerail.steps (root_id) where status = 'failed';
create index steps_waiting on rerail.steps (execution_id) where waiting is not null;

create or replace view rerail.due_triggers as
select step.id as step_id, execution_id, event, triggers -> event as processes
from rerail.steps step, jsonb_object_keys(triggers) event,
     lateral (select status in ('succeeded', 'rolled_back') and (is_published or publishes <> '{}')) it (is_seen)
where triggers is not null and case event
    when 'started' then attempt > 0
    when 'succeeded' then is_seen
    when 'changed' then is_seen and result -> 'changed' = 'true'
    when 'failed' then status = 'failed'
end;

create sequence rerail.tickets;

create table rerail.turns (
    execution_id bigint not null,
    -- `write` waits for `write`. `undo`, by a process that may yet take its work back, and `read`, by a
    -- history, wait for each other. `held` waits for nothing: it marks where unpublished work may lie.
    mode         text not null check (mode in ('write', 'undo', 'read', 'held')),
    resource     text not null,
    ticket       bigint not null,
    is_granted   boolean not null,
    is_awaited   boolean not null default false,
    primary key (execution_id, mode, resource)
);
create index turns_in_line on rerail.turns (resource, mode, ticket);
create index turns_granted on rerail.turns (resource, mode) where is_granted;

insert into rerail.turns
select distinct execution_id, 'write', unnest(holds), 0, true
from rerail.reservations join rerail.executions on id = execution_id
where scope = 0 and status = 'running';
drop table rerail.reservations;
drop function rerail.is_reserved;

-- Asks for all of an execution's turns at once; `wanted` lists the resources by mode. It waits only
-- for those that have their turn or an earlier ticket, and holds nothing meanwhile, so no circle of
-- waits can close. With held work in its way, it also takes its turn at the rest of that.
-- If an earlier root, beyond those up to `after`, has yet to ask, it only gives that as `goes_first`.
create function rerail.take_turns(
    asker bigint, wanted jsonb, after bigint,
    out has_turn boolean, out held_by bigint[], out goes_first bigint
) language plpgsql as $$
declare
    execution record;
    place     bigint;
    blocker   record;
begin
    perform set_config('synchronous_commit', 'off', true);
    select request ? 'origin' as is_from_hook, waits_for into execution
    from rerail.executions where id = asker and status = 'queued' for no key update;
    has_turn := found;
    if not found then
        return;
    end if;
    select id into goes_first from rerail.executions earlier
    where id > after and id < asker and status = 'queued' and waits_for is null and ancestors = '{}'
      and execution.waits_for is null
      and not exists (select from rerail.turns where execution_id = earlier.id and mode <> 'held')
    order by id limit 1;
    if found then
        has_turn := false;
        return;
    end if;
    perform pg_advisory_xact_lock(hashtext('rerail'), hashtext('turns'));
    place := coalesce(
        (select ticket from rerail.turns where execution_id = asker and mode <> 'held' limit 1),
        nextval('rerail.tickets')
    );
    loop
        held_by := array(
            select distinct execution_id from jsonb_array_elements_text(wanted -> 'write') name, lateral (
                select execution_id from rerail.turns where resource = name and mode = 'held' offset 0
            ) marks
        );
        insert into rerail.turns
        select asker, key, jsonb_array_elements_text(value), place, true from jsonb_each(wanted)
        union all
        select asker, 'write', resource, place, true from rerail.turns
        where execution_id = any(held_by) and mode = 'held'
        on conflict do nothing;

        select other.* into blocker
        from rerail.turns mine,
             lateral (select case mine.mode when 'undo' then 'read' when 'read' then 'undo' else 'write' end) rival (mode),
             lateral (
                 -- A hook's request passes those that wait, since they may wait for its own process.
                 (select * from rerail.turns
                  where resource = mine.resource and mode = rival.mode and ticket < place
                    and not execution.is_from_hook and execution_id <> asker
                  order by ticket desc limit 1)
                 union all
                 (select * from rerail.turns
                  where resource = mine.resource and mode = rival.mode and is_granted and execution_id <> asker
                  limit 1)
             ) other
        where mine.execution_id = asker and mine.mode <> 'held'
        order by other.ticket desc limit 1;
        has_turn := not found;
        if has_turn then
            -- One that has just ended, out of this one's way, may have left work held.
            exit when not exists (
                select from jsonb_array_elements_text(wanted -> 'write') name, lateral (
                    select from rerail.turns
                    where resource = name and mode = 'held' and execution_id <> all(held_by) offset 0
                ) marks
            );
        else
            update rerail.turns set is_awaited = true
            where (execution_id, mode, resource) = (blocker.execution_id, blocker.mode, blocker.resource);
            exit when found;
        end if;
    end loop;
    if not has_turn or execution.waits_for is not null then
        update rerail.turns set is_granted = has_turn
        where execution_id = asker and mode <> 'held' and is_granted <> has_turn;
        update rerail.executions set waits_for = blocker.execution_id, waits_for_ticket = blocker.ticket
        where id = asker;
    end if;
end $$;


-- The rows that show a problem are kept apart from its text, which travels further.

alter table rerail.steps add samples jsonb;
alter table rerail.steps add tests jsonb;  -- the results of dbt's tests, if it has failed and so has no result

update rerail.steps
set samples = jsonb_build_array(jsonb_build_object(
        'rows', string_to_array(substring(error from ':\n  (.*)$'), E'\n  ')
    )),
    error = substring(error from '^([^\n]*):\n') || '.'
where error ~ '^The check [^\n]* failed for [\d,]+ rows?:\n  ';
update rerail.steps set error = regexp_replace(error, '( failed for [\d,]+ rows?):(\n  \{[^\n]*)+', '\1.')
where error ~ ' failed for [\d,]+ rows?:\n';
update rerail.executions set error = regexp_replace(error, '( failed for [\d,]+ rows?):(\n  \{[^\n]*)+', '\1.')
where error ~ ' failed for [\d,]+ rows?:\n';

-- The windows that a stage is to load into a table. Those of ticks that meet are one row.
create table rerail.due_windows (
    stage_id    text not null,
    resource    text not null,
    schedule_id text not null,  -- empty for a held window that a takeover has discarded
    start       text not null,
    "end"       text not null
);
alter table rerail.due_windows replica identity full;
create index due_windows_by_writer on rerail.due_windows (stage_id, resource);

alter table rerail.ticks add is_unnoted boolean not null default false;  -- in `due_windows`
create index ticks_unnoted on rerail.ticks (name) where is_unnoted;
create index ticks_by_execution on rerail.ticks (execution_id) where execution_id is not null;


-- An incident is kept for each URL, and each notice names its incident.

alter table rerail.notices add target_id text, add kind text, add severity text;
update rerail.notices notice
set target_id = coalesce(execution.target, ''),
    kind = case when action = 'rollback' then 'rollback ' || execution.id
                when title like '% is late' then 'late'
                when action in ('run', 'rebuild') then 'failed' else action end,
    severity = case when title like '% succeeded again' then 'success' else 'failure' end,
    body = 'To see it: rerail show ' || execution.id  -- it used to quote the error
from rerail.executions execution where execution.id = notice.execution_id;
alter table rerail.notices
    alter target_id set not null, alter kind set not null, alter severity set not null;

alter table rerail.incidents rename target to target_id;
alter table rerail.incidents
    replica identity full,  -- or, in a publication, it could not be changed while it has no key
    drop constraint incidents_pkey,
    add url    text,
    add state  text not null default 'unknown',  -- as that URL knows it
    add causes text[] not null default '{}',     -- of warnings, those that it has been told
    add constraint known_state check (state in ('open', 'closed', 'unknown'));
with former as (delete from rerail.incidents returning target_id, kind)
insert into rerail.incidents (target_id, kind, url)
select distinct target_id, kind, url from former join rerail.notices using (target_id, kind);
alter table rerail.incidents add primary key (target_id, kind, url), replica identity default;


-- Counts of what has ended. They are kept apart from the history, so they never go down with it.

create table rerail.totals (
    subject   text not null check (subject in ('execution', 'step')),
    target_id text not null,     -- of the execution, so that two targets never wait for one row
    action    text not null,
    status    text not null,
    bucket    integer not null,  -- how many of the bounds their durations exceed; -1 if they never started
    ended     bigint not null,
    seconds   numeric not null,
    warnings  bigint not null,
    primary key (subject, target_id, action, status, bucket)
) with (fillfactor = 70);

create function rerail.duration_bounds() returns numeric[] language sql immutable
return '{0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 60, 120, 300, 600, 1800, 3600, 14400}'::numeric[];

alter table rerail.executions add resumed_at timestamptz;  -- the steps that ended before are counted
alter table rerail.executions add idle_seconds float8 not null default 0;  -- before its resumes

create function rerail.count_ended() returns trigger language plpgsql as $$
begin
    insert into rerail.totals as total
    -- A request that could not be read may name anything.
    select subject, case when new.version_id is null then '' else left(coalesce(new.target_id, ''), 200) end,
           new.action, status, coalesce(width_bucket(seconds - 0.000001, rerail.duration_bounds()), -1),
           count(*), coalesce(sum(seconds), 0), coalesce(sum(warnings), 0)
    from (
        select 'execution', new.status, greatest(new.started_at, new.resumed_at), new.finished_at, 0
        union all
        select 'step', case status when 'rolled_back' then 'succeeded' else status end, started_at,
               finished_at, jsonb_array_length(result -> 'warnings')
        from rerail.steps
        where execution_id = new.id and finished_at > coalesce(new.resumed_at, '-infinity')
    ) ended (subject, status, started_at, finished_at, warnings),
    abs(extract(epoch from finished_at - started_at)) seconds  -- the clock may have been set back
    group by 1, 4, 5 order by 1, 4, 5
    on conflict on constraint totals_pkey do update
    set ended = total.ended + excluded.ended, seconds = total.seconds + excluded.seconds,
        warnings = total.warnings + excluded.warnings;
    return null;
end $$;

create trigger count_rejected after insert on rerail.executions
for each row when (new.finished_at is not null and new.branch is null) execute function rerail.count_ended();
create trigger count_ended after update of finished_at on rerail.executions
for each row when (old.finished_at is null and new.finished_at is not null and new.branch is null)
execute function rerail.count_ended();


-- A destination may be away, and either it or the ledger may have been restored from a backup.

alter table rerail.executions
    add waiting    text,         -- why it cannot be planned yet
    add away_since timestamptz;  -- of the destination that it waits for
alter table rerail.steps
    add away_since timestamptz,
    add token      uuid;  -- in its commit record too, since a restored ledger gives out its ids again
alter table rerail.steps alter token set default gen_random_uuid();
create index steps_by_site on rerail.steps
    (coalesce(placement ->> 'connection', ''), coalesce(placement ->> 'database_name', ''), finished_at)
    where placement is not null and result is not null;
create index steps_placed_by_execution on rerail.steps
    (execution_id, coalesce(placement ->> 'connection', ''), coalesce(placement ->> 'database_name', ''), finished_at)
    where placement is not null and result is not null;


-- Erased rows are known by keyed digests, so that they can be dropped if they arrive again.

alter table rerail.installation add erasure_key bytea not null  -- unless the environment has one
    default sha256(uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()));

create table rerail.erased_tables (table_id text primary key);  -- every claim reads these

create table rerail.erasures (
    table_id text not null references rerail.erased_tables,
    columns  text[] not null,
    are_text boolean[] not null,
    is_key   boolean not null,  -- of a row that had an erased value
    key_id   text not null,
    exact    text not null,
    loose    text not null,
    known_columns text[] not null,  -- of a value: those that the table had when it was erased
    primary key (table_id, exact, columns, are_text, is_key)
);


-- A branch has versions of its own, and its executions are none of production's.

alter table rerail.versions
    add branch       text,           -- null for those that production has had
    add execution_id bigint unique,  -- the promote, or its rollback or redo, that stored it
    add replaces     bigint;         -- with that, the one before it
create index versions_of_production on rerail.versions (id) where branch is null;
create index versions_by_branch on rerail.versions (branch) where branch is not null;

create table rerail.branches (
    name         text primary key,
    version_id   bigint not null references rerail.versions,
    base_version bigint references rerail.versions,
    created_at   timestamptz not null default now(),
    used_at      timestamptz not null default now()
);

create function rerail.latest_version(of_branch text) returns bigint language plpgsql stable as $$
begin
    if of_branch is null then
        return (select max(id) from rerail.versions where branch is null);
    end if;
    return (select version_id from rerail.branches where name = of_branch);
end $$;

create function rerail.target_id(name text, version bigint, branch text) returns text language sql stable
return rerail.id_of(name, version) || coalesce(' in branch ' || branch, '');

create index executions_by_branch on rerail.executions (branch, id) where branch is not null;


-- Who may use the console and the HTTP API. Of each secret, only a digest is stored.

create table rerail.tokens (
    digest     bytea primary key,
    name       text not null,
    role       text not null constraint known_role check (role in ('viewer', 'operator', 'admin')),
    created_at timestamptz not null default now()
);
create unique index tokens_by_name on rerail.tokens (lower(name));

create table rerail.sessions (
    digest     bytea primary key,
    token      bytea references rerail.tokens on delete cascade,  -- null for the server's own
    expires_at timestamptz not null
);


-- The files and the manifest of a dbt project, as a zip. The versions that it was applied in name it.

create table rerail.bundles (
    digest     text primary key,
    content    bytea not null,
    applied_at timestamptz not null default now()
);
