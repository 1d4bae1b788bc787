"""PostgreSQL's catalogs as dbt would find them: a stage's table is a table, with the columns
that the step sees, whether or not it is published."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rerail.postgres import Session, literal, quote
from rerail.schemas.tables import Column

_TABLES, _COLUMNS = "information_schema.tables", "information_schema.columns"
_PG_TABLES, _PG_VIEWS = "pg_catalog.pg_tables", "pg_catalog.pg_views"
NAMES = {it: it for it in (_TABLES, _COLUMNS, _PG_TABLES, _PG_VIEWS)} | {
    "pg_tables": _PG_TABLES,
    "pg_views": _PG_VIEWS,
}

_OWN_SCHEMAS = "('rerail', 'rerail_data', 'rerail_functions')"
# What dbt's macro `get_columns_in_relation` asks.
_COLUMNS_OF_ONE = re.compile(
    r"""\s* (?:/\*[^*]*\*/)? \s* select [\w\s,]+ from \s+ (?:"[^"]+"\.)? information_schema\.columns
    \s+ where \s table_name \s=\s '([^']+)' \s+ and \s table_schema \s=\s '([^']+)'
    \s+ order \s by \s ordinal_position \s*""",
    re.VERBOSE | re.IGNORECASE,
)


class Shown(NamedTuple):
    kind: str  # table or view
    columns: tuple[Column, ...] | None  # None for those that it is published with


def one_relation_asked_by(sql: str) -> str | None:
    found = _COLUMNS_OF_ONE.fullmatch(sql)
    return found and f"{found[2]}.{found[1]}"


async def rows_of(
    session: Session,
    catalog: str,
    shown: Mapping[str, Shown | None],
    database: str,
    *,
    is_all_asked: bool,
) -> str:
    """A SELECT. `shown` is by `schema.identifier`, with None for what is to be absent.

    `is_all_asked` says that the query wants no other relation. This may make temporary views, so
    the caller rolls back.
    """
    names = [name for name, _ in await session.describe(f"select * from {catalog}")]
    schema, table = {
        _PG_TABLES: ("schemaname", "tablename"),
        _PG_VIEWS: ("schemaname", "viewname"),
    }.get(catalog, ("table_schema", "table_name"))
    replaced = [
        name for name, it in shown.items() if not (catalog == _COLUMNS and it and not it.columns)
    ]

    def select(values: Mapping[str, str], rest: str, *, default: str = "") -> str:
        values = {"table_catalog": f"{literal(database)}::name", **values}
        listed = (f"{values.get(it, default or quote(it))} as {quote(it)}" for it in names)
        return f"select {', '.join(listed)} {rest}"

    def named(relation: str) -> dict[str, str]:
        parts = (f"{literal(part)}::name" for part in relation.split(".", 1))
        return dict(zip((schema, table), parts, strict=True))

    left_out = ", ".join(map(literal, replaced))
    selects = [
        select(
            {},
            f"from {catalog} where {schema} not in {_OWN_SCHEMAS} and {schema} !~ '^pg_temp_'"
            f" and {schema} || '.' || {table} <> all(array[{left_out}]::text[])",
        )
    ]
    for number, name in enumerate(replaced):
        if (it := shown[name]) is None:
            continue
        if catalog == _COLUMNS:
            fields = ", ".join(f"null::{c.type} as {quote(c.name)}" for c in it.columns or ())
            await session.execute(f"create temporary view shown_{number} as select {fields}")
            own = f"table_name = 'shown_{number}' and table_schema ~ '^pg_temp_'"
            selects.append(select(named(name), f"from {catalog} where {own}"))
        elif catalog == _TABLES:
            kind = {"table_type": "'VIEW'" if it.kind == "view" else "'BASE TABLE'"}
            selects.append(select(named(name) | kind, "", default="null"))
        elif (it.kind == "view") == (catalog == _PG_VIEWS):
            selects.append(select(named(name), "", default="null"))
    is_alone = is_all_asked and selects[1:]  # the catalog is slow to plan, so it is read only once
    return " union all ".join(selects[1:] if is_alone else selects)
