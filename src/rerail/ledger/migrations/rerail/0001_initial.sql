-- The ledger: what was defined, what was asked for, and how far it has come.

create table rerail.versions (
    id          bigint generated always as identity primary key,
    catalog     text not null,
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
create index executions_by_root on rerail.executions (root_id);
create index executions_by_parent on rerail.executions (parent_id) where parent_id is not null;

create table rerail.steps (
    id            bigint generated always as identity primary key,
    execution_id  bigint not null references rerail.executions,
    key           text not null,
    position      integer not null,
    dependants    text[] not null,  -- keys
    waiting_for   integer not null,

    work          jsonb not null,
    project       text not null,
    stage         text,
    task          text,
    version_id    bigint not null,
    settings      jsonb not null,
    params        jsonb not null,
    queue         text not null generated always as (coalesce(settings ->> 'queue', 'default')) stored,
    placement     jsonb,
    touches       text[] not null,
    optional      boolean not null,
    compensate    boolean not null,
    triggers      jsonb,            -- those that have not fired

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
create index steps_by_stage on rerail.steps (stage, execution_id);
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

-- Data strategies, from their first use.
create table rerail.strategies (
    id         bigint generated always as identity primary key,
    name       text not null,
    fixed      jsonb not null,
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
