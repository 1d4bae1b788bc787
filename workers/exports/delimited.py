"""CSV and TSV. PostgreSQL formats every line, so the rows only pass through."""

from pathlib import Path

from rerail.postgres import literal, quote
from rerail.schemas.tables import Column
from rerail.workers.exports.contents import BOOLEAN, JSON_TYPES, Contents
from rerail.workers.exports.formulas import defused
from rerail.workers.exports.sink import Encoder, sink_to

# Numbers, dates, intervals and addresses; and arrays, rows and ranges, which open with a bracket.
_NEVER_FORMULAS = frozenset("NDTIACR")


async def write_delimited(
    contents: Contents, path: Path, encoder: Encoder, *, delimiter: str
) -> int:
    session, guard = contents.session, contents.formula_guard
    # COPY's own header would cut a defused name to 63 bytes.
    header = ", ".join(_text(literal(column.name), guard) for column in contents.columns)
    fields = ", ".join(_field(*column, guard) for column in await contents.categorised())
    async with sink_to(path, encoder) as sink:
        await sink.copy(session, f"select {header}", delimiter=delimiter)
        return await sink.copy(
            session, f"select {fields} from {contents.relation} r", delimiter=delimiter
        )


def _field(column: Column, category: str, guard: bool) -> str:
    name = quote(column.name)
    if category == BOOLEAN:
        return f"{name}::text"  # true and false, where COPY would write t and f
    if category in _NEVER_FORMULAS or column.type in JSON_TYPES:
        return name
    return _text(f"{name}::text", guard)


def _text(expression: str, guard: bool) -> str:
    return defused(expression) if guard else expression
