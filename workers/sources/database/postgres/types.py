"""The type that each of a source's columns has here, and how its values travel."""

from collections.abc import Mapping

from rerail.postgres import Query, Session, quote
from rerail.schemas.tables import Column
from rerail.workers.sources.database.postgres.fields import Field
from rerail.workers.sources.database.postgres.remote import Remote
from rerail.workers.sources.database.upstream import Fetched

# For each field, what is left of its type under any domains and one array. Types whose values
# only mean something on their own server, such as regclass, do not count as built in.
_BASE_TYPES = """
with recursive peeled (position, id, modifier, is_array, depth) as (
    select position, id, modifier, false, 0
    from unnest($1::oid[], $2::int4[]) with ordinality given (id, modifier, position)
  union all
    select position, case typtype when 'd' then typbasetype else typelem end,
        case typtype when 'd' then typtypmod else modifier end,
        is_array or typtype <> 'd', depth + 1
    from peeled, lateral (select * from pg_type where oid = id offset 0) t
    where typtype = 'd' or typinput = 'array_in'::regproc and not is_array
)
select distinct on (position)
    format_type(id, modifier) as spelled, typname::text as name, modifier, is_array, depth,
    id < 10000 and typtype in ('b', 'r', 'm') and typinput <> 'array_in'::regproc
        and typsend::oid <> 0 and typname !~ '^(reg|pg_(?!lsn|snapshot))' as is_built_in,
    id >= 10000 and typtype = 'b' as is_of_extension
from peeled, lateral (select * from pg_type where oid = id offset 0) t
order by position, depth desc
"""

_OUR_EXTENSION_TYPE = Query("""
    select format_type(oid, $2) from pg_type
    where typname = $1 and typtype = 'b' and has_schema_privilege(typnamespace, 'usage')
""")

_DECIMALS_OF_MONEY = "select scale(0::money::numeric)"


async def fetched_columns(
    remote: Remote, fields: Mapping[str, Field], declared: Mapping[str, str], here: Session | None
) -> list[Fetched]:
    """Without a session `here`, no extension counts as installed."""
    ids, modifiers = [it.type_id for it in fields.values()], [it.modifier for it in fields.values()]
    bases = await remote.select(_BASE_TYPES, ids, modifiers)
    fetched = []
    for (column, field), base in zip(fields.items(), bases, strict=True):
        name, brackets = quote(field.name), "[]" * base["is_array"]
        type_ = (base["spelled"] if base["is_built_in"] else "text") + brackets
        is_plain = base["is_built_in"] and base["depth"] == base["is_array"]
        wanted = declared.get(column)
        if base["spelled"] == "money" and wanted != "text" + brackets:
            wanted = wanted or await _type_for_money(remote, here) + brackets
            type_, is_plain = "numeric" + brackets, False
        if not wanted and base["is_of_extension"] and here:
            ours = await here.fetchval(_OUR_EXTENSION_TYPE, base["name"], base["modifier"])
            wanted = ours and ours + brackets
        fetched.append(
            Fetched(
                Column(name=column, type=wanted or type_),
                expression=name if is_plain else f"{name}::{type_}",
                is_exact=wanted in (None, type_),
            )
        )
    return fetched


async def _type_for_money(remote: Remote, here: Session | None) -> str:
    """Money is a count of its locale's smallest unit. It is read here as if that were a cent."""
    servers: list[Remote | Session] = [remote, here] if here else [remote]
    decimals = {(await server.select(_DECIMALS_OF_MONEY))[0][0] for server in servers}
    return "money" if decimals == {2} else "numeric"
