"""Which columns and types the rows of an appended table need, if their files are gone."""

from collections.abc import Sequence

import pyarrow as pa

from rerail.postgres import quote
from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.schemas.tables import Column
from rerail.storage.table import Table
from rerail.workers.sources.batches import Batch
from rerail.workers.sources.inference.table import TableTyping
from rerail.workers.sources.places import Place

_SAMPLE = 10_000  # values of a text column
# A condition on a value that the next narrower type could not have held.
_NEEDS = {
    "numeric": "scale({0}) > 0 or abs({0}) > 9223372036854775807",
    "timestamp without time zone": "{0}::time <> '00:00'",
}


async def needed_columns(
    table: Table, source: Source, rows: str, known: Sequence[Column]
) -> tuple[list[Column], list[Column]]:
    """Those that stay, and those of them whose types are in doubt.

    `rows` is a condition on `heap`, for the rows that stay. `known` are the columns from before.
    """
    staying, doubtful = [], []
    for column in table.layout.columns:
        value = f"heap.{quote(column.name)}"
        values = f"select {value} from {table.name} heap where {rows} and {value} is not null"
        if column in known or column.provisional or column.name in source.columns:
            staying.append(column)
        elif await table.session.select(f"{values} limit 1"):
            staying.append(column)
            doubtful += [] if await _needs_its_type(table, source, column, values) else [column]
        else:
            staying += (it for it in known if it.name == column.name)
    return staying, doubtful


async def _needs_its_type(table: Table, source: Source, column: Column, values: str) -> bool:
    if needs := _NEEDS.get(column.type):
        condition = needs.format(f"heap.{quote(column.name)}")
        return bool(await table.session.select(f"{values} and ({condition}) limit 1"))
    if column.type != "text":
        return True
    sample = [value for (value,) in await table.session.select(f"{values} limit {_SAMPLE}")]
    typing = TableTyping(source, {}, ())
    try:
        typing.observe(
            Batch(pa.record_batch([sample], names=[column.name]), lambda _: Place("", 0))
        )
        return typing.plan().columns == [column]
    except StepError:
        return False
