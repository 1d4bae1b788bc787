-- name: family
-- The views in $1 and every view built on them, each with one of $1 that it reads.
with recursive family (oid, depth, root) as (
    select root::regclass::oid, 0, root from unnest($1::text[]) root
    union
    select rule.ev_class, depth + 1, root
    from family
    join pg_depend on classid = 'pg_rewrite'::regclass and refclassid = 'pg_class'::regclass
        and refobjid = family.oid
    join pg_rewrite rule on rule.oid = objid and rule.ev_class <> family.oid and rule.ev_type = '1'
)
select oid, depth, root, format('%I.%I', nspname, relname) as name
from (select oid, max(depth) as depth, min(root) as root from family group by oid) deepest
join pg_class class using (oid)
join (select oid as relnamespace, nspname from pg_namespace) namespace using (relnamespace)

-- name: lock_family
-- Each comes after those that it reads. This waits for a commit that is recreating one of them.
with views as ({family}), locked as (
    insert into rerail_data.recreated_views (name) select name from views order by name
    on conflict (name) do update set name = excluded.name
)
select oid, root from views order by depth, name;

-- name: readers
select min(name), pid, usename, nullif(application_name, '')
from ({family}) views
join pg_locks on relation = views.oid and granted and pid <> pg_backend_pid()
    and database = (select oid from pg_database where datname = current_database())
join pg_stat_activity using (pid)
group by pid, usename, application_name, xact_start order by xact_start, pid;

-- name: describe
-- With the statements that bring back what stands on each. $3 gives the columns that remain
-- of the published ones, which are their own roots ($2).
with views as (
    select class.*, position, root, class.oid = root::regclass as is_published,
           format('%I.%I', nspname, relname) as name
    from unnest($1::oid[], $2::text[]) with ordinality family (oid, root, position)
    join pg_class class using (oid)
    join pg_namespace on pg_namespace.oid = relnamespace
), columns as (
    select views.oid as view, attnum, attname, attacl
    from views join pg_attribute on attrelid = views.oid
    where attnum > 0 and (not is_published or $3::jsonb -> root ? attname)
)
select name, root, relkind = 'v' as is_plain, pg_has_role(relowner, 'usage') as is_ours,
    coalesce(' with (' || array_to_string(reloptions, ', ') || ')', '') as options,
    case when not is_published then
        coalesce((
            select original from rerail_data.recreated_views earlier
            where (view_id = oid or earlier.name = views.name) and became = pg_get_viewdef(oid)
            order by view_id = oid desc limit 1
        ), pg_get_viewdef(oid))
    end as body,
    array(select format('alter view %s owner to %s', name, relowner::regrole)
          where relowner::regrole::text <> quote_ident(current_user)) as ownership,
    array(
        select format(
            'grant %s %s on %s to %s %s', privilege_type, column_name, name,
            case grantee when 0 then 'public' else grantee::regrole::text end,
            case when is_grantable then 'with grant option' end
        )
        from (
            select relacl, null
            union all select attacl, format('(%I)', attname) from columns where view = views.oid
        ) rights (acl, column_name), aclexplode(acl)
        union all
        select format('comment on view %s is %L', name, comment)
        from obj_description(oid, 'pg_class') comment where comment is not null
        union all
        select format('comment on column %s.%I is %L', name, attname, comment)
        from columns, col_description(view, attnum) comment
        where view = views.oid and comment is not null
        union all
        select format('alter view %s alter %I set default %s', name, attname,
                      pg_get_expr(adbin, adrelid))
        from columns join pg_attrdef on adrelid = view and adnum = attnum where view = views.oid
        union all
        select pg_get_triggerdef(pg_trigger.oid) from pg_trigger where tgrelid = views.oid
        union all
        select pg_get_ruledef(rule.oid) from pg_rewrite rule
        where ev_class = views.oid and ev_type <> '1'
    ) as extras
from views order by position;

-- name: remember
update rerail_data.recreated_views
set view_id = name::regclass, original = $2, became = pg_get_viewdef(name::regclass)
where name = $1;

-- name: over_tables
-- The views outside the schemas in $1, each with the ids of the definitions whose published tables it reads at any remove.
with recursive above (oid, definition_id) as (
    select rerail_data.own_view(dataset), definition_id from rerail_data.datasets dataset
    where has_view and scope = ''
    union
    select rule.ev_class, definition_id
    from above
    join pg_depend on classid = 'pg_rewrite'::regclass and refclassid = 'pg_class'::regclass
        and refobjid = above.oid
    join pg_rewrite rule on rule.oid = objid and rule.ev_type = '1'
    join pg_class view on view.oid = rule.ev_class and view.relkind = 'v'
)
select nspname, relname, array_agg(definition_id) from above
join pg_class view using (oid) join pg_namespace on pg_namespace.oid = relnamespace
where nspname <> all($1::text[]) group by 1, 2;

-- name: materialized_over
-- Those that read, at any remove, a table whose definition has one of the ids in $1.
with recursive above (oid) as (
    select rerail_data.own_view(dataset)::oid from rerail_data.datasets dataset
    where has_view and branch is null and definition_id = any($1::text[])
    union
    select rule.ev_class
    from above
    join pg_depend on classid = 'pg_rewrite'::regclass and refclassid = 'pg_class'::regclass
        and refobjid = above.oid
    join pg_rewrite rule on rule.oid = objid and rule.ev_type = '1'
)
select format('%I.%I', nspname, relname) from above
join pg_class view using (oid) join pg_namespace on pg_namespace.oid = relnamespace where relkind = 'm';

-- name: behind_result
-- The published tables that the view pg_temp.result reads through views and SQL functions.
with recursive used (class, oid) as (
    select 'pg_class'::regclass::oid, 'pg_temp.result'::text::regclass::oid
    union
    select refclassid, refobjid from used, lateral (
        select 'pg_rewrite'::regclass::oid, rule.oid from pg_rewrite rule
        join pg_class view on view.oid = ev_class and relkind = 'v'
        where used.class = 'pg_class'::regclass and ev_class = used.oid
        union all
        select used.class, used.oid where used.class = 'pg_proc'::regclass
    ) body (class, oid), pg_depend
    where classid = body.class and objid = body.oid
)
select to_jsonb(dataset) from used
join pg_class view on view.oid = used.oid and used.class = 'pg_class'::regclass and relkind = 'v'
join pg_namespace on pg_namespace.oid = relnamespace
join rerail_data.datasets dataset on dataset.view = nspname || '.' || relname and has_view;

-- name: read_so_far
select to_jsonb(dataset) from pg_locks
join pg_class view on view.oid = relation and relkind = 'v'
join pg_namespace on pg_namespace.oid = relnamespace
join rerail_data.datasets dataset on dataset.view = nspname || '.' || relname and has_view
where pid = pg_backend_pid() and mode = 'AccessShareLock';

-- name: published_as
select definition_id from rerail_data.datasets where view = $1 and has_view and scope = '';
