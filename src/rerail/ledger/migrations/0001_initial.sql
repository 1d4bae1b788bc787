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


-- Beside the data: whatever has to commit together with users' rows. Nothing here refers to the
-- ledger's tables, so that it can stand in another database.

create schema rerail_data;

-- Taken under a dataset's lock, so that the ticks of one dataset are in commit order.
create sequence rerail_data.ticks;

create table rerail_data.datasets (
    id         bigint generated always as identity primary key,
    name       text not null,
    kind       text not null check (kind in ('table', 'virtual', 'file')),
    scope      text not null,  -- of a virtual table: its execution and task
    position   bigint not null default 0,
    built      boolean not null default false,
    published  boolean not null default false,
    heap       bigint,
    layout     jsonb not null default '{}',
    rows       bigint not null default 0,
    undo       bigint,
    made_from  jsonb not null default '{}',
    grants     text[] not null default '{}',
    keep_runs  integer not null default 0,
    keep_for   double precision not null default 0,
    keep_size  bigint,
    pruned_to  bigint not null default 0,  -- loads up to this one have lost their undo data
    locked_at  timestamptz not null default clock_timestamp(),
    unique (name, kind, scope)
) with (fillfactor = 70);

-- A step's fence and its commit record.
create table rerail_data.runs (
    step_id      bigint primary key,
    fence        integer not null,  -- attempts before this one cannot commit
    execution_id bigint not null,
    root_id      bigint not null,
    stage        text,              -- null for a compensation, which cannot itself be undone
    task         text,              -- of a hook or a notification, from when it may have an effect
    tick         bigint,            -- null until it has committed or failed, or its task has begun
    ended_at     timestamptz,
    changed      boolean not null default false,
    fingerprint  text,
    state        jsonb not null default '{}',
    result       jsonb,
    undone_by    bigint,
    tainted_by   text,              -- a dataset whose rolled-back rows it read, at any remove
    constraint changed_has_committed check (result is not null or not changed)
);
create index runs_standing on rerail_data.runs (stage, changed, tick) where undone_by is null;
create index runs_tainted on rerail_data.runs (stage)
    where tainted_by is not null and undone_by is null;
create index runs_by_execution on rerail_data.runs (execution_id);

create table rerail_data.loads (
    id            bigint primary key,
    dataset_id    bigint not null,
    step_id       bigint not null,
    stage         text not null,
    write         text not null,
    rebuild       boolean not null,
    counts        jsonb not null,
    changed       boolean not null,
    layout_before jsonb,
    undo          bigint,
    undo_bytes    bigint not null,
    file          jsonb,
    undone_tick   bigint
);
create index loads_by_dataset on rerail_data.loads (dataset_id, id);
create index loads_by_step on rerail_data.loads (step_id);

create table rerail_data.reads (
    step_id    bigint not null,
    dataset_id bigint not null,
    position   bigint not null,
    primary key (step_id, dataset_id)
);
create index reads_by_dataset on rerail_data.reads (dataset_id, position);

create table rerail_data.files (
    load_id    bigint not null,
    dataset_id bigint not null,
    path       text not null,
    size       bigint not null,
    sha256     text not null,
    modified   text not null,
    rows       bigint not null,
    primary key (dataset_id, load_id, path)
);

create table rerail_data.retired_heaps (
    id         bigint primary key,
    dataset_id bigint not null,
    layout     jsonb not null,
    rows       bigint not null,
    undoes     bigint unique,      -- the load whose undo brings it back
    in_view    boolean not null,   -- the view still shows it to older snapshots
    retired_by xid8 not null default pg_current_xact_id()
);
create index retired_heaps_by_dataset on rerail_data.retired_heaps (dataset_id);

-- The newest load of a dataset that can no longer be undone at that time, or 0. Loads of the
-- roots that are still active, and so all later ones, are kept whatever the settings say.
create function rerail_data.undo_horizon(
    dataset rerail_data.datasets, as_of timestamptz, active_roots bigint[]
) returns bigint language plpgsql stable as $$
declare
    size_limit bigint := coalesce(dataset.keep_size, greatest(
        100 * 1024 * 1024,
        2 * pg_total_relation_size(to_regclass('rerail_data.heap_' || dataset.heap))
    ));
begin
    return coalesce((
        select max(id) from (
            select load.id, run.ended_at,
                   row_number() over newest_first as rank,
                   sum(load.undo_bytes) over newest_first as bytes,
                   bool_or(run.root_id = any(active_roots) or run.ended_at > as_of)
                       over (order by load.id) as is_protected
            from rerail_data.loads load join rerail_data.runs run using (step_id)
            where load.dataset_id = dataset.id and load.id > dataset.pruned_to
              and load.changed and load.undone_tick is null
            window newest_first as (order by load.id desc)
        ) kept
        where rank > dataset.keep_runs and not is_protected
          and (extract(epoch from as_of - ended_at) >= dataset.keep_for or bytes > size_limit)
    ), dataset.pruned_to);
end $$;

-- A schema of its own, since it is put on the search path of users' SQL.
create schema rerail_functions;

create function rerail_functions.param(name text) returns text
language sql stable parallel safe
return nullif(current_setting('rerail.params', true), '')::jsonb ->> name;
