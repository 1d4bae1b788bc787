-- Tables and their writers go by the ids of definitions, and each load has a contract.
-- The contracts come from the ledger, so `ledger/upgrade.py` fills them in, in this transaction.

drop view rerail_data.tainted_loads;
drop function rerail_data.replaced_at, rerail_data.moves;

alter table rerail_data.datasets rename name to definition_id;
alter table rerail_data.datasets
    add name         text,
    add view         text not null default '',  -- what a table is published as: schema.table
    add schema_name  text not null generated always as (split_part(view, '.', 1)) stored,
    add execution_id bigint,                    -- that a virtual table lasts for
    add original     jsonb,                     -- of a copy: its id and position in Rerail's database
    alter made_from drop not null, alter made_from drop default;
update rerail_data.datasets
set name = definition_id,
    view = case kind when 'virtual' then '' else coalesce(nullif(scope, ''), definition_id) end,
    execution_id = case kind when 'virtual' then split_part(scope, ' ', 1)::bigint end,
    -- A copy now keeps its rows' tags, so a run that was under way has to be resumed for a new one.
    built = built and not (kind = 'virtual' and scope ~ '^\d+ copy$'),
    made_from = case when kind = 'virtual' then (
        select jsonb_build_object(
            'tables', coalesce(jsonb_object_agg(key, value) filter (where key !~ '^-'), '{}'),
            'originals', coalesce(jsonb_object_agg(ltrim(key, '-'), value) filter (where key ~ '^-'), '{}')
        ) from jsonb_each(made_from)
    ) end;
alter table rerail_data.datasets alter name set not null;

-- Null once someone has dropped a table's view, even if they have made another of that name.
-- Volatile, so that a statement that waited for the dataset's lock sees what its holder published.
create or replace function rerail_data.own_view(dataset rerail_data.datasets) returns oid
language plpgsql volatile as $$
begin
    if not dataset.published then
        return null;
    end if;
    return (
        select rule.ev_class from pg_rewrite rule
        join pg_depend on classid = 'pg_rewrite'::regclass and objid = rule.oid
        where rule.ev_class = to_regclass('"' || replace(dataset.view, '.', '"."') || '"')
          and refobjid = to_regclass('rerail_data.heap_' || dataset.heap)
        limit 1
    );
end $$;

alter table rerail_data.loads rename stage to stage_id;
alter table rerail_data.loads
    drop tainted_by,
    alter step_id drop not null, alter stage_id drop not null,
    add contract jsonb,
    add swept    text[] not null default '{}',  -- the former writers whose rows it removed
    add restates bigint;                        -- the oldest load whose rows it may have written again
update rerail_data.loads load
set step_id = nullif(step_id, 0),
    stage_id = nullif(split_part(stage_id, ' as ', 1), ''),
    is_whole = is_whole or step_id = 0 and rebuild,
    rebuild = write in ('overwrite', 'layout'),
    restates = case when write = 'overwrite' and counts ->> 'deleted' <> '0' then 0 end,
    file = file || jsonb_build_object('project_id', split_part(stage_id, '.', 1));
alter table rerail_data.loads
    add constraint only_a_deletion_has_no_writer check ((step_id is null) = (stage_id is null));
create index loads_by_writer on rerail_data.loads (dataset_id, stage_id, id) where undone_tick is null;
create index loads_clearing on rerail_data.loads (dataset_id, id)
    where undone_tick is null and (is_whole or swept <> '{}');
create index loads_undone on rerail_data.loads (dataset_id, undone_tick) where undone_tick is not null;
create index loads_by_undo on rerail_data.loads (undone_tick) where undone_tick is not null;

-- Format 1 marked a sweep on the runs of the writers that it removed, as it did the drop of any of
-- their tables. Only the table itself tells which of the two it was.
do $$
declare
    gone     record;
    has_rows boolean;
begin
    for gone in
        select last.dataset_id, last.stage_id, heap, (
            select min(id) from rerail_data.loads later
            where later.dataset_id = last.dataset_id and later.id > last.id and changed
              and undone_tick is null and counts ->> 'deleted' <> '0'
        ) as sweep
        from (
            select distinct on (dataset_id, stage_id) * from rerail_data.loads
            where undone_tick is null order by dataset_id, stage_id, id desc
        ) last
        join rerail_data.runs run using (step_id)
        join rerail_data.datasets dataset on dataset.id = last.dataset_id
        where run.fingerprint is null and heap is not null
    loop
        execute format(
            'select exists (select from rerail_data.heap_%s join rerail_data.loads load'
            ' on load.id = _rerail_load where load.stage_id = $1)', gone.heap
        ) into has_rows using gone.stage_id;
        update rerail_data.loads set swept = swept || gone.stage_id where id = gone.sweep and not has_rows;
    end loop;
end $$;

alter table rerail_data.runs rename stage to stage_id;
alter table rerail_data.runs drop fingerprint, drop tainted_by, add scope text not null default '';
drop index rerail_data.runs_standing;
update rerail_data.runs
set stage_id = split_part(stage_id, ' as ', 1), scope = split_part(stage_id, ' as ', 2),
    state = state - '{memory,params}'::text[]
where stage_id is not null;
create index runs_standing on rerail_data.runs (stage_id, scope, changed, tick) where undone_by is null;

alter table rerail_data.reads
    add is_copied boolean not null default false,  -- the id and position are those in Rerail's database
    drop constraint reads_pkey;
update rerail_data.reads set dataset_id = -dataset_id, is_copied = true where dataset_id < 0;
alter table rerail_data.reads add primary key (step_id, dataset_id, is_copied);
