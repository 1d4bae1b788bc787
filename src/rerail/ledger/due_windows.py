"""The windows that each stage is to load, whether or not it has."""

from collections.abc import Collection, Sequence
from decimal import Decimal
from typing import NamedTuple

from rerail.postgres import Executor
from rerail.queries import Queries
from rerail.schemas.addresses import Addresses
from rerail.schemas.windows import Bounds

_sql = Queries("ledger", "due_windows")


class Debtor(NamedTuple):
    """A stage, as the writer of one table in one place."""

    stage_id: str
    resource: str


class Owed(NamedTuple):
    due: list[Bounds]
    under_way: list[Bounds]  # those of them whose tick has not ended


def debtor(addresses: Addresses, stage: str, table: str) -> Debtor:
    catalog = addresses.catalog
    return Debtor(catalog.id_of(stage), catalog.resource(table, addresses.placement))


async def of(database: Executor, debtor: Debtor) -> Owed:
    (row,) = await database.fetch(_sql.of, *debtor)
    return Owed(*([(start, end) for start, end in windows] for windows in row))


async def add(
    database: Executor, debtors: Collection[Debtor], windows: Sequence[Bounds], schedule: str = ""
) -> None:
    """`schedule` is the name of the one whose ticks these are, in order."""
    for window in _joined(windows) if debtors else ():
        await database.fetch(_sql.add, *zip(*debtors, strict=True), schedule, *window)


async def extend(database: Executor, schedule: str, windows: Sequence[Bounds]) -> None:
    """The last ticks of a schedule that is removed are due from those that owed the tick before."""
    for window in _joined(windows):
        await database.fetch(_sql.extend, schedule, *window)


def _joined(windows: Sequence[Bounds]) -> list[Bounds]:
    joined: list[Bounds] = []
    for start, end in windows:
        joined.append((joined.pop()[0] if joined and joined[-1][1] == start else start, end))
    return joined


async def of_ticks(
    database: Executor, debtor: Debtor, spans: Sequence[tuple[Decimal | str, Decimal | str]]
) -> list[Bounds]:
    """The single windows of its ticks, in and around these spans of seconds from the epoch."""
    rows = await database.fetch(_sql.of_ticks, *debtor, *zip(*spans, strict=True))
    return [(start, end) for start, end in rows]


async def of_steps(database: Executor, steps: Collection[int]) -> list[Bounds]:
    return [(start, end) for start, end in await database.fetch(_sql.of_steps, steps)]
