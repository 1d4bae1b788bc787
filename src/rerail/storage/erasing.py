"""Takes erased rows out of a table and out of all its past, which otherwise stays as it is."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rerail.ledger.erasures import ErasedSet
from rerail.postgres import Executor, Session, quote
from rerail.queries import Queries
from rerail.schemas.erasures import Erased
from rerail.schemas.executions import RowCounts
from rerail.schemas.records import Dataset, ExportedFile, Load
from rerail.storage import datasets, erased_rows, heaps, statistics, tombstones
from rerail.storage.heaps import Relation, heap_name
from rerail.storage.purge import record_deletion
from rerail.storage.tags import REMOVED_BY, SINCE

_sql = Queries("storage", "erasing")


class Found(NamedTuple):
    present: int = 0
    kept: int = 0  # in undo data


async def copies(database: Executor, table_ids: Collection[str]) -> list[Dataset]:
    return [Dataset(**row) for (row,) in await database.fetch(_sql.copies, [*table_ids])]


async def hold(session: Session, dataset: Dataset) -> bool:
    """Keep upkeep from moving its rows. False if it was a copy for a run, and has gone."""
    return bool(await session.fetch(_sql.hold, dataset.id))


async def tables_of(session: Session, dataset: Dataset) -> list[tuple[int, Relation]]:
    """All that hold rows of it, each with its heap. Those of the present one come first."""
    return [
        (heap, table)
        for heap in dict.fromkeys([dataset.heap or 0, *await heaps.of_dataset(session, dataset.id)])
        for table in await heaps.with_removed_rows(session, [heap])
    ]


async def keys_with(
    session: Session, dataset: Dataset, value: ErasedSet, key: Sequence[str]
) -> set[Erased]:
    """Those of the rows that have, or have ever had, this value."""
    found = set[Erased]()
    for _, table in await tables_of(session, dataset) if key else ():
        if columns := erased_rows.columns_of(value._replace(columns=[*key]), table.columns):
            where = await erased_rows.among_rows(session, [value], table.columns)
            found |= await erased_rows.keys_of(session, table.name, where, columns, value.key)
    return found


async def count(
    session: Session, dataset: Dataset, erased: Sequence[ErasedSet], *, are_rejects: bool
) -> Found:
    counts = []
    for _, table in await tables_of(session, dataset):
        where = await _condition(session, table, erased, are_rejects)
        counts.append(await session.execute(f"select from only {table.name} heap where {where}"))
    return Found(counts[0], sum(counts[1:]))


async def erase(
    session: Session, dataset: Dataset, erased: Sequence[ErasedSet], *, are_rejects: bool
) -> Found:
    """It may be done twice."""
    dataset, serial = await datasets.lock(session, dataset.key)
    tables, counts = await tables_of(session, dataset), []
    for heap, table in tables:
        where = await _condition(session, table, erased, are_rejects)
        await tombstones.forget_keys(session, dataset, table, where)
        counts.append(await _delete(session, dataset, heap, table, where))
    await statistics.renew(session, (table for _, table in tables))
    if dataset.kind == "table" and dataset.built:
        # Even if no row has gone: a reader may have one that the undo data no longer shows.
        load = Load(
            id=serial,
            dataset_id=dataset.id,
            write="erase",
            counts=RowCounts(deleted=counts[0]),
            changed=True,
        )
        after = dataset.model_copy(update={"rows": dataset.rows - counts[0]})
        await record_deletion(session, after, load)
    return Found(counts[0], sum(counts[1:]))


async def lower_cursor(
    session: Session, dataset: Dataset, erased: Sequence[ErasedSet], cursor: str
) -> None:
    """A mark that is an erased value becomes the highest below it that the table still has."""
    for column in (it for it in dataset.layout.columns if it.name == cursor):
        where, name = await erased_rows.among_rows(session, erased, [column]), quote(cursor)
        if not any(erased_rows.columns_of(it, [column]) for it in erased):
            return
        marks = [mark for (mark,) in await session.fetch(_sql.marks, dataset.definition_id)]
        below = (
            f"select it.{name}::text from only {heap_name(dataset.heap or 0)} it"
            f" where it.{name} < heap.{name} order by it.{name} desc limit 1"
        )
        given = f"select it as _rerail_mark, it::{column.type} as {name} from unnest($1::text[]) it"
        for mark, lower in await session.select(
            f"select _rerail_mark, ({below}) from ({given}) heap where {where}", marks
        ):
            await session.fetch(_sql.replace_mark, dataset.definition_id, mark, lower)


async def former_readers(database: Executor, ids: Collection[int]) -> dict[int, str]:
    """The id of each dataset, with that of its definition."""
    return dict(map(tuple, await database.fetch(_sql.former_readers, [*ids])))


async def exported_files(database: Executor, dataset: int) -> list[tuple[int, ExportedFile, bool]]:
    """The step and the file of each of its loads, and whether that stands."""
    found = await database.fetch(_sql.exported_files, dataset)
    return [(step, ExportedFile(**file), stands) for step, file, stands in found]


async def _condition(
    session: Session, table: Relation, erased: Sequence[ErasedSet], are_rejects: bool
) -> str:
    if are_rejects:
        return await erased_rows.among_rejects(session, erased)
    return await erased_rows.among_rows(session, erased, table.columns)


async def _delete(
    session: Session, dataset: Dataset, heap: int, table: Relation, where: str
) -> int:
    # An undo table of format 1 has no spans.
    has_spans = {SINCE, REMOVED_BY} <= {column.name for column in table.columns}
    span = f"{SINCE} as since, {REMOVED_BY} as until" if has_spans else "0 as since, 0 as until"
    spans = await session.select(
        f"with gone as (delete from only {table.name} heap where {where} returning {span})"
        " select since, until, count(*) from gone group by 1, 2"
    )
    rows = sum(it["count"] for it in spans)
    if rows:
        await session.fetch(_sql.recount, heap, *zip(*spans, strict=True), dataset.id)
    if rows and table.name == heap_name(heap):
        await heaps.shrink(session, heap, rows)
    return int(rows)
