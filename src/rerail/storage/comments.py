"""The descriptions that a definition gives a published table. Others' comments are left alone."""

from collections.abc import Mapping

from rerail.postgres import Query, Session
from rerail.storage.views import view_name

# A description that has been taken out goes, unless someone has written another comment since.
_CHANGES = Query("""
select case when name = '' then format('comment on view %s is %L', $1::text::regclass, wanted)
            else format('comment on column %s.%I is %L', $1::text::regclass, name, wanted) end
from (
    select '', obj_description($1::text::regclass, 'pg_class')
    union all
    select attname::text, col_description(attrelid, attnum) from pg_attribute
    where attrelid = $1::text::regclass and attnum > 0
) present (name, comment), lateral (select $3::jsonb ->> name) it (wanted)
where comment is distinct from wanted and (wanted is not null or comment = $2::jsonb ->> name)
""")


async def comment(
    session: Session, view: str, given: Mapping[str, str], wanted: Mapping[str, str]
) -> None:
    """Both are by column, with the table's own under the empty name. It keeps no reader out."""
    if given or wanted:
        changes = await session.fetch(_CHANGES, view_name(view), given, wanted)
        if changes:
            await session.execute(";".join(statement for (statement,) in changes))
