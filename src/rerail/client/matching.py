"""A condition made of columns and values, for those who may give no SQL."""

from collections.abc import Mapping

from rerail.postgres import literal, quote
from rerail.schemas.errors import UsageError, suggestion
from rerail.schemas.tables import Column, Layout
from rerail.storage.columns import as_text, without_size

Match = Mapping[str, str | None]  # by column, a value as it is shown; None for NULL

# These have an equality, which an index can serve, and read a value as JSON writes it.
_COMPARABLE = {
    *("smallint", "integer", "bigint", "numeric", "boolean", "uuid", "text", "character varying"),
    *("date", "timestamp without time zone", "timestamp with time zone"),
}


def condition(layout: Layout, match: Match) -> str:
    columns = {column.name: column for column in layout.columns}
    for name, value in match.items():
        if name not in columns:
            raise UsageError(f"There is no column {name}.{suggestion(name, [*columns])}")
        if value and "\0" in value:
            raise UsageError(f"The value for {name} has a NUL character, which no row can have.")
    return " and ".join(_equals(columns[name], value) for name, value in match.items()) or "true"


def _equals(column: Column, value: str | None) -> str:
    own = quote(column.name)
    if without_size(column.type) not in _COMPARABLE:
        own = f"to_json({own}{as_text(column)}) #>> '{{}}'"
    return f"{own} is null" if value is None else f"{own} = {literal(value)}"
