-- name: is_undone
-- Whether rows that `read` saw in `input` have been taken back, as far as readers can tell.
input.published_position > read.position and (exists (
    select from rerail_data.loads_between(input.id, read.position, input.published_position)
    where undoes is not null
) or exists (
    select from rerail_data.loads
    where dataset_id = input.id and id > read.position and undo_serial is null
      and (is_whole or swept <> '{}') and step_id is null
) or exists (
    select from rerail_data.loads
    where dataset_id = input.id and id > read.position and id <= input.published_position and write = 'erase'
))

-- name: is_erased
-- Whether rows of `input` have been erased since `run` read it.
exists (select from rerail_data.loads where dataset_id = input.id and id > run.serial and write = 'erase')

-- name: publish
-- The changesets in $1, for the execution $2. Nothing changes if the attempt in $3 is fenced off, if
-- an input has been undone, or, without $5, if a view or a grant has to change too. A step that only
-- publishes ($4) gets its commit record here. Any other must have one: it did not wait for the disk.
with tables as materialized (
    select id, kind, heap, position, published_heap,
           case when view_is_behind or grants <> granted or comments <> commented then
               to_jsonb(dataset) || jsonb_build_object('has_view', rerail_data.own_view(dataset) is not null)
           end as unfinished
    from rerail_data.datasets dataset where changeset = any($1::text[]) order by id for no key update
), obstacles as materialized (
    select array(select unfinished from tables where unfinished is not null) as unfinished, (
        select input.name from rerail_data.runs run
        join rerail_data.reads read using (step_id)
        join rerail_data.datasets input on input.id = read.dataset_id
        where run.is_held and run.changeset = any($1::text[]) and not is_copied
          and ({is_undone} or {is_erased})
        limit 1
    ) as undone_input
), wanted as (
    select from obstacles where undone_input is null and ($5 or cardinality(unfinished) = 0)
), fence as (
    insert into rerail_data.runs as run (step_id, token, fence, execution_id, root_id, serial, ended_at, result)
    select step_id, token, fence, execution_id, root_id, nextval('rerail_data.serials'), clock_timestamp(),
           case when $4 then '{}'::jsonb end
    from wanted, jsonb_populate_record(null::rerail_data.runs, $3) own
    where step_id is not null and ($4 or exists (select from rerail_data.runs where step_id = own.step_id))
    on conflict (step_id) do update
    set result = coalesce(run.result, excluded.result), is_held = false,
        ended_at = case when run.is_held then excluded.ended_at else run.ended_at end
    where run.fence <= excluded.fence
    returning step_id, result
), going as materialized (
    select from wanted where $3 = '{}' or exists (select from fence where result is not null)
), commit as (
    insert into rerail_data.commits (execution_id, changeset)
    select $2, $1[1] from going where exists (table tables) returning id, at
), moved as (
    update rerail_data.datasets
    set published_position = position, published_heap = heap, changeset = null, granted = grants,
        commented = comments, view_is_behind = false
    where id = any(array(select id from tables, going))
), logged as (
    insert into rerail_data.publications select tables.id, commit.id, position from tables, commit
), hidden as (
    update rerail_data.heaps set hidden_by = pg_current_xact_id()
    where id = any(array(select published_heap from tables, going where published_heap <> heap))
), released as (
    -- To a rollback by time, and to the age of undo data, a run ends when readers come to see it.
    update rerail_data.runs set is_held = false, ended_at = statement_timestamp()
    where is_held and changeset = any($1::text[]) and exists (table going)
      and step_id not in (select step_id from fence)
), unpinned as (
    delete from rerail_data.pins where changeset = any($1::text[]) and exists (table going)
)
select exists (table wanted) and not exists (table going) as is_fenced, undone_input, unfinished,
       coalesce((select at from commit), (
           select at from rerail_data.commits where changeset = $1[1] order by id desc limit 1
       )) as at
from obstacles;

-- name: copied_reads
select distinct dataset_id, position from rerail_data.runs run join rerail_data.reads using (step_id)
where run.is_held and run.changeset = any($1::text[]) and is_copied;

-- name: undone_original
select input.name from unnest($1::bigint[], $2::bigint[]) read (dataset_id, position)
join rerail_data.datasets input on input.id = read.dataset_id where {is_undone} limit 1;

-- name: unsound_reads
-- Of the runs in $1: those that read what has been undone, or what is held in a changeset but $2.
select step_id, input.name, {is_undone} or {is_erased} or exists (
           select from rerail_data.loads_between(input.id, read.position, input.position)
           where undoes is not null
       ) as is_undone, input.changeset
from rerail_data.reads read join rerail_data.runs run using (step_id)
join rerail_data.datasets input on input.id = read.dataset_id
where step_id = any($1::bigint[]) and not is_copied and (
    input.position > read.position
    or read.position > input.published_position and input.changeset <> all($2::text[])
);

-- name: leave_behind
update rerail_data.datasets set view_is_behind = true where id = any($1::bigint[]);

-- name: withdraw_unused
-- Those on whose views nobody has granted rights or built anything.
with withdrawn as (
    update rerail_data.datasets dataset set published_heap = null
    where id = any($1::bigint[]) and not exists (
        select from pg_class view where oid = (select rerail_data.own_view(dataset)) and (
            exists (
                select from aclexplode(relacl) where grantee <> relowner
                  and case grantee when 0 then 'public' else pg_get_userbyid(grantee) end <> all(dataset.granted)
            )
            or exists (select from pg_attribute where attrelid = view.oid and attacl is not null)
            or exists (
                select from pg_depend
                where refclassid = 'pg_class'::regclass and refobjid = view.oid and deptype = 'n'
                  and not (classid = 'pg_rewrite'::regclass
                           and objid in (select oid from pg_rewrite where ev_class = view.oid))
            )
        )
    )
    returning id, heap
), hidden as (
    update rerail_data.heaps set hidden_by = pg_current_xact_id() where id in (select heap from withdrawn)
)
select id from withdrawn;
