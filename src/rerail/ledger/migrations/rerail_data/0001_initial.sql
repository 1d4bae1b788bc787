-- Beside the data: whatever has to commit together with users' rows. Nothing here refers to the
-- ledger's tables, so that it can stand in another database.

create table rerail_data.owner (
    installation text not null,
    is_only_one  boolean not null default true unique check (is_only_one)
);

-- The schemas that Rerail has created here for data strategies.
create table rerail_data.schemas (name text primary key);

-- The executions that have prepared this database. A connection may come to lead to another.
create table rerail_data.guests (execution_id bigint primary key);

-- Taken under a dataset's lock, so that the ticks of one dataset are in commit order.
create sequence rerail_data.ticks;

create table rerail_data.datasets (
    id         bigint generated always as identity primary key,
    name       text not null,
    kind       text not null check (kind in ('table', 'virtual', 'file')),
    scope      text not null,  -- in a destination its view; of a virtual table, its execution and task
    position   bigint not null default 0,
    built      boolean not null default false,
    published  boolean not null default false,
    heap       bigint,
    layout     jsonb not null default '{}',
    rows       bigint not null default 0,
    undo       bigint,
    made_from  jsonb not null default '{}',
    grants     text[] not null default '{}',
    expiry     jsonb,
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
    step_id       bigint not null,  -- 0 for a deletion, which belongs to no run
    stage         text not null,
    write         text not null,
    rebuild       boolean not null,
    is_whole      boolean not null,
    counts        jsonb not null,
    changed       boolean not null,
    layout_before jsonb,
    undo          bigint,
    undo_bytes    bigint not null,
    file          jsonb,
    tainted_by    text,             -- as its run is, but to be found by dataset
    undone_tick   bigint
);
create index loads_by_dataset on rerail_data.loads (dataset_id, id);
create index loads_by_path on rerail_data.loads ((file ->> 'path'), id) where file is not null;
create index loads_by_step on rerail_data.loads (step_id);
create index loads_tainted on rerail_data.loads (dataset_id)
    where tainted_by is not null and undone_tick is null;

-- When the rows of a tainted load went. A stage's next sound run replaces them, or it has none.
create function rerail_data.replaced_at(load rerail_data.loads) returns bigint
language sql stable as $$
    select min(id) from rerail_data.loads later
    where later.dataset_id = load.dataset_id and later.id > load.id and later.undone_tick is null
      and (is_whole or stage = load.stage and (tainted_by is null or write = 'overwrite'))
$$;

create view rerail_data.tainted_loads as
select dataset_id, step_id, tainted_by from rerail_data.loads load
where tainted_by is not null and undone_tick is null and changed
  and rerail_data.replaced_at(load) is null;

create table rerail_data.reads (
    step_id    bigint not null,
    dataset_id bigint not null,  -- negated for a copied input, with its position in its own database
    position   bigint not null,
    primary key (step_id, dataset_id)
);
create index reads_by_dataset on rerail_data.reads (dataset_id, position);

-- The expiry that each standing run has given a table, even if it changed nothing there.
create table rerail_data.expiries (
    step_id    bigint not null,
    dataset_id bigint not null,
    tick       bigint not null,
    expiry     jsonb not null,
    primary key (step_id, dataset_id)
);
create index expiries_by_dataset on rerail_data.expiries (dataset_id, tick);

create table rerail_data.files (
    load_id    bigint not null,
    dataset_id bigint not null,
    path       text not null,
    size       bigint not null,
    sha256     text not null,
    modified   text not null,
    rows       bigint not null,
    pattern    text not null,
    options    text not null,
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

-- Digests of appended rows that have expired, for as long as a cursor goes on fetching those rows.
create table rerail_data.expired_rows (
    dataset_id bigint not null,
    digest     bytea not null,
    primary key (dataset_id, digest)
);

-- PostgreSQL writes a view's casts out, so one that was recreated over a wider column would keep them.
create table rerail_data.recreated_views (
    name     text primary key,
    view_id  oid,   -- it outlasts a renaming, as the name outlasts a restore
    original text,  -- its SELECT before that
    became   text   -- and afterwards; if it now differs, its owner has changed it
);

-- Null once someone has dropped a table's view, even if they have made another of that name.
-- Volatile, so that a statement that waited for the dataset's lock sees what its holder published.
create function rerail_data.own_view(dataset rerail_data.datasets) returns oid
language plpgsql volatile as $$
begin
    return (
        select rule.ev_class from pg_rewrite rule
        join pg_depend on classid = 'pg_rewrite'::regclass and objid = rule.oid
        where dataset.published and rule.ev_class = to_regclass(
            '"' || replace(coalesce(nullif(dataset.scope, ''), dataset.name), '.', '"."') || '"'
        ) and refobjid = to_regclass('rerail_data.heap_' || dataset.heap)
        limit 1
    );
end $$;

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

-- A row for each load that has been added to a dataset, or undone, since it was read at a position.
create function rerail_data.moves(read_id bigint, read_at bigint)
returns table (input text, is_undone boolean) language sql stable as $$
    select dataset.name, load.undone_tick is not null
    from rerail_data.datasets dataset
    join rerail_data.loads load on load.dataset_id = dataset.id and load.changed and (
        load.id > read_at and load.undone_tick is null
        or load.id <= read_at and load.undone_tick > read_at
    )
    where dataset.id = read_id and dataset.position > read_at
$$;

-- A schema of its own, since it is put on the search path of users' SQL.
create schema rerail_functions;

create function rerail_functions.param(name text) returns text
language sql stable parallel safe
return nullif(current_setting('rerail.params', true), '')::jsonb ->> name;
