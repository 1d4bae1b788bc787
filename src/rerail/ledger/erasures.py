"""The digests by which erased rows are known, in whichever database they may arrive."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple

from rerail.postgres import Executor
from rerail.queries import Queries
from rerail.schemas.destinations import Placement
from rerail.schemas.erasures import Erased, ErasureKey
from rerail.schemas.errors import StepError
from rerail.schemas.records import DatasetKey
from rerail.schemas.requests import Request
from rerail.settings import ERASURE_KEY, erasure_key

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


async def with_digests(database: Executor, request: Request) -> Request:
    """As it may be stored."""
    if not request.match:
        return request
    return request.with_digests(erasure_key() or await _stored_key(database))


async def key_of(database: Executor, key_id: str) -> ErasureKey:
    for key in (erasure_key(), await _stored_key(database)):
        if key and key.id == key_id:
            return key
    raise StepError(
        f"Its erased rows are known by a key that is not here. Set {ERASURE_KEY} as it was "
        "where the erase was asked for."
    )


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


async def _stored_key(database: Executor) -> ErasureKey:
    return ErasureKey(await database.fetchval(_sql.stored_key))


async def purged_since(database: Executor, time: datetime) -> set[DatasetKey]:
    """The derived tables and exports whose undo data an erase has deleted."""
    return {DatasetKey(*key) for (key,) in await database.fetch(_sql.purged_since, time)}
