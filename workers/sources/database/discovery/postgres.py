"""The tables of a PostgreSQL database."""

import re
from collections.abc import Sequence
from typing import Any

from rerail.postgres import Record
from rerail.workers.sources.database.discovery.tables import (
    FoundColumn,
    FoundDatabase,
    FoundTable,
    by_table,
)
from rerail.workers.sources.database.postgres.remote import connected

# A partition's rows come with its parent's. So do those of a table that inherits, and the parent's
# keys and triggers do not cover them.
_TABLES = """
select c.oid, nspname::text as schema, relname::text as name,
    quote_ident(nspname) || '.' || quote_ident(relname) as written,
    relkind in ('v', 'm') as is_view,
    relkind <> 'p' and relhassubclass and c.oid in (select inhparent from pg_inherits) as has_heirs,
    case when not (has_schema_privilege(n.oid, 'usage') and (
            has_table_privilege(c.oid, 'select') or has_any_column_privilege(c.oid, 'select')))
        then 'this role may not read it'
        when row_security_active(c.oid) then 'row-level security could hide rows from this role'
        when not relispopulated then 'it has not been populated'
        when relpersistence = 'u' and pg_is_in_recovery() then 'a standby lacks unlogged tables'
        when relkind = 'f' then 'it is a foreign table, whose rows are elsewhere'
    end as obstacle
from pg_class c join pg_namespace n on n.oid = relnamespace
where relkind in ('r', 'p', 'v', 'm', 'f') and not relispartition
    and nspname !~ '^pg_' and nspname not in ('information_schema', 'rerail', 'rerail_data')
    and c.oid not in (
        select objid from pg_depend where classid = 'pg_class'::regclass and deptype = 'e')
order by nspname, relname
"""

_COLUMNS = """
select attrelid, attnum, attname::text, attnotnull,
    coalesce(nullif(typbasetype, 0), atttypid) in ('timestamp'::regtype, 'timestamptz'::regtype),
    coalesce(nullif(typbasetype, 0), atttypid) = 'timestamptz'::regtype,
    has_column_privilege(attrelid, attnum, 'select'), pg_get_expr(adbin, adrelid)
from pg_attribute join pg_type t on t.oid = atttypid
    left join pg_attrdef on (adrelid, adnum) = (attrelid, attnum)
where attrelid = any($1::oid[]) and attnum > 0 and not attisdropped order by attrelid, attnum
"""

_KEYS = """
select indrelid, (indkey::int2[])[0:indnkeyatts - 1] from pg_index
where indisunique and indisvalid and indpred is null and indexprs is null
order by indisprimary desc, indnkeyatts, indexrelid
"""

# Those that fire before a row is inserted or updated. In tgtype, 1 is for each row and 2 is
# before. Only the last to fire has the last word on a row. A subscription fires none.
_INSERT, _UPDATE = 4, 16
_LAST_TRIGGERS = f"""
select distinct on (tgrelid, event) tgrelid, event, prosrc,
    tgqual is null and tgattr = '' and tgenabled in ('O', 'A') and relkind = 'r'
        and c.oid not in (select srrelid from pg_subscription_rel)
from pg_trigger join pg_proc p on p.oid = tgfoid join pg_class c on c.oid = tgrelid,
    unnest(array[{_INSERT}, {_UPDATE}]) event
where tgtype & (3 | event) = 3 | event
order by tgrelid, event, tgname desc
"""

_ABOUT = "select current_database()::text, current_schema()::text, pg_is_in_recovery()"

_NOW = r"(?: current_timestamp | (?:now|(?:clock|statement|transaction)_timestamp)\(\) )"
_STAMP = rf"""\s* begin \s+ new\.(?: (\w+) | "([^"]+)" ) \s* :?= \s* {_NOW}
    \s*;\s* return \s+ new \s*;\s* end \s*;?\s*"""
_FLAGS = re.VERBOSE | re.IGNORECASE


async def find_in_postgres(url: str) -> FoundDatabase:
    async with connected(url) as remote:
        await remote.begin("repeatable read")
        ((name, schema, is_standby),) = await remote.select(_ABOUT)
        tables = await remote.select(_TABLES)
        columns = by_table(await remote.select(_COLUMNS, [table["oid"] for table in tables]))
        keys = by_table(await remote.select(_KEYS))
        triggers = by_table(await remote.select(_LAST_TRIGGERS))
    found = [_table(it, *(of[it["oid"],] for of in (columns, keys, triggers))) for it in tables]
    return FoundDatabase(name, schema or "public", found, sees_late_commits=not is_standby)


def _table(
    table: Record, columns: Sequence[Any], keys: Sequence[Any], triggers: Sequence[Any]
) -> FoundTable:
    if table["has_heirs"]:
        keys = triggers = ()
    stamps = {event: is_certain and _stamped_by(body) for event, body, is_certain in triggers}
    found, never_null = [], {}
    for number, name, is_not_null, is_time, has_zone, is_readable, default in columns:
        by_default = re.fullmatch(_NOW, default or "", _FLAGS) and name
        # A local time goes back in autumn, and differs between the writers' zones.
        is_stamped = has_zone and name == stamps.get(_UPDATE) == stamps.get(_INSERT, by_default)
        found.append(FoundColumn(name, is_time, is_stamped, not is_not_null, is_readable))
        if is_not_null:
            never_null[number] = name
    return FoundTable(
        table["schema"],
        table["name"],
        table["written"],
        found,
        [[*map(never_null.__getitem__, key)] for (key,) in keys if never_null.keys() >= {*key}],
        table["is_view"],
        table["obstacle"],
    )


def _stamped_by(body: str) -> str | None:
    """The column that a trigger function sets to the present, if that is all that it does."""
    found = re.fullmatch(_STAMP, body, _FLAGS)
    return found and (found[2] or found[1].lower())
