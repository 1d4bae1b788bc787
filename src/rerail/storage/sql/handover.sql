-- name: occupied
-- Of the tables with the ids in $1 and the published names in $2: those whose name something else has.
select wanted.id, wanted.view, coalesce(dataset.built, false), relkind = 'v'
from unnest($1::text[], $2::text[]) wanted (id, view)
cross join lateral (  -- one look-up for each, however many tables there are
    select oid, relkind from pg_class
    where relname = split_part(wanted.view, '.', 2)
      and relnamespace = (select oid from pg_namespace where nspname = split_part(wanted.view, '.', 1))
    offset 0
) pg_class
left join rerail_data.datasets dataset on (definition_id, kind, scope) = (wanted.id, 'table', '')
where rerail_data.own_view(dataset) is null
  and not exists (select from rerail_data.datasets other
                  where other.view = wanted.view and rerail_data.own_view(other) = pg_class.oid)
order by 2;

-- name: loss
-- What has become of the view of `dataset`, if it is published and that is gone.
case when dataset.kind = 'table' and dataset.built and rerail_data.own_view(dataset) is null then
    case when exists (
        select from pg_class join pg_namespace on pg_namespace.oid = relnamespace
        where nspname = dataset.schema_name and relname = split_part(dataset.view, '.', 2)
    ) then 'replaced' else 'dropped' end
end

-- name: losses
select id, {loss} from rerail_data.datasets dataset where id = any($1::bigint[]);

-- name: in_own_schemas
select id, definition_id from rerail_data.datasets where kind <> 'virtual' and scope = '' order by 2;

-- name: dependants
-- The views that read `it` directly.
select view.* from pg_class view where view.oid <> it.oid and view.oid in (
    select ev_class from pg_depend join pg_rewrite rule on rule.oid = objid
    where classid = 'pg_rewrite'::regclass and refclassid = 'pg_class'::regclass and refobjid = it.oid
      and ev_type = '1'
)

-- name: obstacles
-- What could not be carried over to a relation that takes the place of the one named $1.
select why from pg_class it, lateral (
    select 'it is neither a plain table nor a view' where relkind not in ('r', 'v')
    union all select 'it belongs to the role ' || relowner::regrole || ', of which Rerail''s is no member'
    where not pg_has_role(relowner, 'usage')
    union all select 'it has row security' where relrowsecurity
    union all select 'it inherits or is inherited from' from pg_inherits where it.oid in (inhrelid, inhparent)
    union all select format('its column %I is generated', attname) from pg_attribute
    where attrelid = it.oid and not attisdropped and (attgenerated <> '' or attidentity <> '')
    union all select format('it has the trigger %I', tgname) from pg_trigger
    where tgrelid = it.oid and not tgisinternal
    union all select format('it has the rule %I', rulename) from pg_rewrite
    where ev_class = it.oid and ev_type <> '1'
    union all select format('it has the foreign key %I', conname) from pg_constraint
    where conrelid = it.oid and contype = 'f'
    union all select format('it is in the publication %I', pubname)
    from pg_publication_rel join pg_publication on pg_publication.oid = prpubid where prrelid = it.oid
    union all select format(case relkind when 'v' then 'the view %s reads it, and Rerail''s role may not change that'
                                         else 'the materialized view %s reads it' end, oid::regclass)
    from ({dependants}) view where relkind <> 'v' or not pg_has_role(relowner, 'usage')
    union all select pg_describe_object(classid, objid, objsubid) || ' depends on it'
    from (values ('pg_type'::regclass, reltype), ('pg_class'::regclass, it.oid)) part (class, id)
    join pg_depend on refclassid = part.class and refobjid = part.id and deptype = 'n'
    where (classid, refclassid) <> ('pg_rewrite'::regclass, 'pg_class'::regclass) and not exists (
        select from pg_constraint own
        where classid = 'pg_constraint'::regclass and own.oid = objid and conrelid = it.oid
    )
) found (why)
where it.oid = to_regclass($1);

-- name: belongings
-- Of the relation named $1: whether it is a view, and the statements that give a $2 of that name
-- its readers, rights and comments.
select relkind = 'v', array(
    select format('create or replace view %s %s as %s', oid::regclass,
                  'with (' || array_to_string(reloptions, ', ') || ')', pg_get_viewdef(oid))
    from ({dependants}) view
) || array(
    select format(
        'grant %s %s on %s to %s %s', privilege_type, column_name, $1::text,
        case grantee when 0 then 'public' else grantee::regrole::text end,
        case when is_grantable then 'with grant option' end
    )
    from (
        select coalesce(relacl, acldefault('r', relowner)), null
        union all
        select attacl, format('(%I)', attname) from pg_attribute where attrelid = it.oid and not attisdropped
    ) rights (acl, column_name), aclexplode(acl)
    where grantee <> quote_ident(current_user)::regrole
    union all
    select format('comment on %s %s is %L', $2::text, $1, comment)
    from obj_description(it.oid, 'pg_class') comment where comment is not null
    union all
    select format('comment on column %s.%I is %L', $1, attname, comment)
    from pg_attribute, col_description(attrelid, attnum) comment
    where attrelid = it.oid and not attisdropped and comment is not null
)
from pg_class it where it.oid = $1::text::regclass;

-- name: revocations
select distinct format('revoke all on %s from %s cascade', $1::text,
                       case grantee when 0 then 'public' else grantee::regrole::text end)
from pg_class it, lateral (
    select relacl union all select attacl from pg_attribute where attrelid = it.oid and not attisdropped
) rights (acl), aclexplode(acl)
where it.oid = $1::text::regclass and grantee <> relowner;

-- name: indexes
select indexrelid::regclass::text, indexrelid, coalesce(attname::text, 'expr')
from pg_index left join pg_attribute on (attrelid, attnum) = (indrelid, indkey[0])
where indrelid = $1::text::regclass order by 2;

-- name: is_taken
select to_regclass($1) is not null;

-- name: is_view
select relkind = 'v' from pg_class where oid = $1::text::regclass;

-- name: read_by
-- The tables whose views the view named $1 reads itself.
select to_jsonb(dataset), relnamespace::regnamespace::text from pg_class input
join pg_namespace on pg_namespace.oid = relnamespace
join rerail_data.datasets dataset on dataset.view = nspname || '.' || relname and has_view
where input.oid in (
    select refobjid from pg_rewrite rule
    join pg_depend on classid = 'pg_rewrite'::regclass and objid = rule.oid
    where ev_class = $1::text::regclass and refclassid = 'pg_class'::regclass
) and rerail_data.own_view(dataset) = input.oid;

-- name: select_of
select rtrim(pg_get_viewdef($1::text::regclass), ';');
