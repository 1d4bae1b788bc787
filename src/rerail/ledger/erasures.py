"""The digests by which erased rows are known, in whichever database they may arrive."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple

from rerail.ledger.erasure_keys import key_of
from rerail.postgres import Executor
from rerail.queries import Queries
from rerail.schemas.destinations import Placement
from rerail.schemas.erasures import Erased, ErasureKey
from rerail.schemas.records import DatasetKey

_sql = Queries("ledger", "erasures")


class ErasedSet(NamedTuple):
    """All that was erased from a table by the same columns, with the key to its digests."""

    columns: list[str]
    are_text: list[bool]
    is_key: bool
    known_columns: list[str]
    key: ErasureKey
    exact: list[str]
    loose: list[str]


async def record(database: Executor, table_id: str, erased: Collection[Erased]) -> None:
    await database.fetch(_sql.record, table_id, [*erased])


async def of_table(database: Executor, table_id: str) -> list[ErasedSet]:
    return [
        ErasedSet(columns, are_text, is_key, known, await key_of(database, key_id), *digests)
        for columns, are_text, is_key, known, key_id, *digests in await database.fetch(
            _sql.of_table, table_id
        )
    ]


def as_sets(erased: Iterable[Erased], key: ErasureKey) -> list[ErasedSet]:
    groups = defaultdict(list)
    for it in erased:
        groups[it.columns, it.are_text, it.is_key, it.known_columns].append(it)
    return [
        ErasedSet(
            [*columns],
            [*are_text],
            is_key,
            [*known],
            key,
            [it.exact for it in of],
            [it.loose for it in of],
        )
        for (columns, are_text, is_key, known), of in groups.items()
    ]


async def placements(
    database: Executor, stage_ids: Collection[str], table_ids: Collection[str]
) -> list[tuple[Placement, bool]]:
    """Where these stages have run or these tables were read, newest first.

    With each, whether readers see its work.
    """
    rows = await database.fetch(_sql.placements, [*stage_ids], [*table_ids])
    return [(Placement(**placement), is_shown) for placement, is_shown in rows]


async def purged_since(database: Executor, time: datetime) -> set[DatasetKey]:
    """The derived tables and exports whose undo data an erase has deleted."""
    return {DatasetKey(*key) for (key,) in await database.fetch(_sql.purged_since, time)}
