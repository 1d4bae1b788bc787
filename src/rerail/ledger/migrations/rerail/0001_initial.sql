-- The ledger: what was defined, what was asked for, and how far it has come.

create table rerail.versions (
    id          bigint generated always as identity primary key,
    catalog     text not null,
    files       jsonb not null,  -- of each project, for commands that need not parse the catalog
    applied_at  timestamptz not null default now()
);

create table rerail.installation (
    id          uuid primary key default gen_random_uuid(),
    is_only_one boolean not null default true unique check (is_only_one)
);
insert into rerail.installation default values;

create table rerail.executions (
    id               bigint generated always as identity primary key,
    action           text not null,
    target           text,
    request          jsonb,
    idempotency_key  text unique,
    params           jsonb not null default '{}',
    settings         jsonb not null default '{}',
    version_id       bigint references rerail.versions,
    placement        jsonb,

    parent_id        bigint,
    parent_step      bigint,
    compensates      bigint unique,
    origin           bigint,  -- the execution whose trigger or hook started it
    -- Those whose reservations it shares, root first. A compensation is under what it undoes.
    ancestors        bigint[] not null default '{}',
    lineage          bigint[] not null generated always as (ancestors || id) stored,
    root_id          bigint not null generated always as (coalesce(ancestors[1], id)) stored,
    path             bytea not null default '',  -- a digest of the tasks and targets from its root on
    causes           text[] not null default '{}',
    is_covered       boolean not null default false,
    halts_on_failure boolean not null default false,

    status           text not null default 'queued',
    stop             text,
    resumes          integer not null default 0,
    rejection        text,
    error            text,
    notes            text[] not null default '{}',
    undone           text not null default 'none',
    -- A requested rollback has dealt with it, so the next one by name goes further back.
    passed_over      boolean not null default false,
    left_children    boolean not null default false,
    was_late         boolean not null default false,
    is_to_be_told    boolean not null default false,  -- its end, to those in `on_problem`
    -- For a rollback: the executions that it undoes, wholly or in part.
    undoes           bigint[] not null default '{}',
    created_at       timestamptz not null default clock_timestamp(),
    started_at       timestamptz,
    finished_at      timestamptz,
    constraint known_status check
        (status in ('queued', 'running', 'succeeded', 'failed', 'cancelled', 'rejected')),
    constraint known_undone check (undone in ('none', 'partial', 'all')),
    constraint ended_has_finished check ((status in ('queued', 'running')) = (finished_at is null)),
    constraint rejected_says_why check (status <> 'rejected' or rejection is not null),
    constraint child_has_step check ((parent_id is null) = (parent_step is null))
);
create index executions_active on rerail.executions (id) where finished_at is null;
create index executions_by_target on rerail.executions (target, id);
create index executions_by_origin on rerail.executions (origin) where origin is not null;
create index executions_by_track on rerail.executions ((placement ->> 'track'), id)
    where placement is not null;
create index executions_to_tell on rerail.executions (id) where is_to_be_told;
create index executions_by_root on rerail.executions (root_id, path);
create index executions_by_parent on rerail.executions (parent_id) where parent_id is not null;

create table rerail.steps (
    id            bigint generated always as identity primary key,
    execution_id  bigint not null references rerail.executions,
    root_id       bigint not null,
    key           text not null,
    position      integer not null,
    dependants    text[] not null,  -- keys
    waiting_for   integer not null,
    has_sequel    boolean not null default false,  -- its one dependant may be started without a message

    work          jsonb not null,
    project       text not null,
    stage         text,
    task          text,
    version_id    bigint not null,
    settings      jsonb not null,
    params        jsonb not null,
    queue         text not null generated always as (case work ->> 'kind'  -- no worker runs a child
        when 'child' then '' else coalesce(settings ->> 'queue', 'default')
    end) stored,
    pools         jsonb,            -- the size of each
    placement     jsonb,
    touches       text[] not null,
    optional      boolean not null,
    compensate    boolean not null,
    triggers      jsonb,            -- those that have not fired
    -- For its hook. Random, since a restored backup gives out its ids again.
    hook_key      uuid not null,

    status        text not null,
    -- It has ended, and its dependants have been told.
    passed_on     boolean not null default false,
    -- An attempt has begun, and may have committed or may yet commit.
    in_doubt      boolean not null default false,
    attempt       integer not null default 0,
    interruptions integer not null default 0,
    failures      integer not null default 0,
    stop          text,
    child_id      bigint,
    effect        text check (effect in ('standing', 'undone')),  -- of those that can be undone
    not_before    timestamptz,
    published_at  timestamptz,
    lease_until   timestamptz,      -- for a child, its time-out
    started_at    timestamptz,
    finished_at   timestamptz,
    result        jsonb,
    error         text,
    unique (execution_id, key),
    constraint known_status check (status in
        ('pending', 'ready', 'running', 'succeeded', 'failed', 'skipped', 'cancelled', 'rolled_back')),
    constraint running_has_lease check ((status = 'running') = (lease_until is not null)),
    constraint ended_has_finished check
        ((status in ('pending', 'ready', 'running')) = (finished_at is null)),
    constraint ended_is_certain check (finished_at is null or not in_doubt)
);
create index steps_unsettled on rerail.steps (execution_id, status) where not passed_on;
create index steps_unpublished on rerail.steps (root_id, queue, id)
    where status = 'ready' and published_at is null;
create index steps_in_flight on rerail.steps (root_id, queue)
    where status in ('ready', 'running') and published_at is not null;
create index steps_in_doubt on rerail.steps (id) where in_doubt;
create index steps_in_pools on rerail.steps (id)
    where pools is not null and (in_doubt or status = 'ready' and published_at is not null);
create index steps_by_stage on rerail.steps (stage, execution_id);
create index steps_by_track on rerail.steps ((work ->> 'track'), finished_at)
    where work ->> 'track' is not null;
create index steps_by_hook_key on rerail.steps (hook_key) where work ->> 'kind' = 'python';
create index steps_with_triggers on rerail.steps (execution_id) where triggers is not null;

-- When a step that has just failed may be tried again. The pause doubles, up to 64 times the first.
create function rerail.retry_time(step rerail.steps) returns timestamptz language sql
return clock_timestamp() + make_interval(
    secs => coalesce((step.settings ->> 'retry_delay')::float8, 1) * 2 ^ least(step.failures, 6)
);

-- A step's events that have happened, but have not yet started their processes.
create view rerail.due_triggers as
select step.id as step_id, execution_id, event, triggers -> event as processes
from rerail.steps step, jsonb_object_keys(triggers) event
where triggers is not null and case event
    when 'started' then attempt > 0
    when 'succeeded' then status in ('succeeded', 'rolled_back')
    when 'failed' then status = 'failed'
end;

create table rerail.services (
    id         uuid primary key,
    kind       text not null,
    host       text not null,
    pid        integer not null,
    redis      text not null,  -- its address, without credentials
    queues     text[] not null,
    slots      integer not null,
    started_at timestamptz not null default clock_timestamp(),
    seen_at    timestamptz not null default clock_timestamp()
);

create table rerail.schedules (
    name       text primary key,
    definition jsonb not null,
    counted_to timestamptz not null default clock_timestamp(),
    next_tick  timestamptz default '-infinity',  -- until a coordinator works it out; null after the last
    is_paused  boolean not null default false
);

create table rerail.ticks (
    name         text not null,
    at           timestamptz not null,
    outcome      text not null check (outcome in ('waiting', 'started', 'skipped', 'missed', 'paused')),
    params       jsonb,  -- as its schedule gave them when it began to wait
    execution_id bigint references rerail.executions,
    primary key (name, at)
);
create index ticks_waiting on rerail.ticks (name, at) where outcome = 'waiting';

create table rerail.incidents (
    target text not null,
    kind   text not null,
    primary key (target, kind)
);

create table rerail.notices (
    id           bigint generated always as identity primary key,
    execution_id bigint not null references rerail.executions,
    url          text not null,
    title        text not null,
    body         text not null,
    attempts     integer not null default 0,
    not_before   timestamptz default clock_timestamp(),  -- null once it is sent, or given up
    error        text
);
create index notices_unsent on rerail.notices (id) where not_before is not null;

-- The executions whose work stands in a track's destination.
create view rerail.placed as
select id, placement, finished_at from rerail.executions execution
where placement is not null and exists (
    select from rerail.steps
    where execution_id = execution.id and effect = 'standing' and work ->> 'kind' = 'stage'
);

-- Data strategies, from their first use.
create table rerail.strategies (
    id         bigint generated always as identity primary key,
    name       text not null,
    fixed      jsonb not null,
    -- Its earlier names, each with the last version that had it, for executions of those versions.
    known_as   jsonb not null default '{}',
    deleted_at timestamptz
);
create unique index strategies_by_name on rerail.strategies (name) where deleted_at is null;

-- The databases that Rerail has created, or is about to.
create table rerail.databases (
    name       text primary key,
    owner      text not null,
    is_ready   boolean not null default false,
    dropped_at timestamptz
);
create unique index databases_by_owner on rerail.databases (owner) where dropped_at is null;

create table rerail.expiries (
    execution_id bigint not null references rerail.executions,
    part         text not null check (part in ('extracted', 'processed', 'database')),
    strategy_id  bigint not null references rerail.strategies,
    not_before   timestamptz,
    done_at      timestamptz,
    primary key (execution_id, part)
);
create index expiries_pending on rerail.expiries (strategy_id, part) where done_at is null;

-- What Python hooks printed.
create table rerail.logs (
    id      bigint generated always as identity primary key,
    step_id bigint not null,
    attempt integer not null,
    at      timestamptz not null default clock_timestamp(),
    text    text not null
);
create index logs_by_step on rerail.logs (step_id, id);

create table rerail.reservations (
    execution_id bigint primary key references rerail.executions,
    -- Its nearest ancestor that has a reservation, or 0. Only those of one scope compete.
    scope        bigint not null,
    holds        text[] not null,
    touches      text[] not null,
    granted      boolean not null default false
);

-- Claims share this lock and a grant takes it alone, so a claim either sees the grant or is seen
-- by it. That needs a snapshot taken after the lock, which only a volatile function has.
create function rerail.is_reserved(wanted text[], lineage bigint[]) returns boolean
language plpgsql volatile as $$
begin
    perform pg_advisory_xact_lock_shared(hashtext('rerail'), hashtext('reservations'));
    return exists (
        select from rerail.reservations
        where granted and execution_id <> all(lineage) and holds && wanted
    );
end $$;

-- Likewise, the lock on each pool makes its count certain.
create function rerail.has_room(wanted jsonb) returns boolean
language plpgsql volatile as $$
declare
    pool text;
    size integer;
begin
    for pool, size in select * from jsonb_each_text(wanted) order by 1 loop
        perform pg_advisory_xact_lock(hashtext('rerail pool'), hashtext(pool));
        if size <= (select count(*) from rerail.steps where in_doubt and pools ? pool) then
            return false;
        end if;
    end loop;
    return true;
end $$;
