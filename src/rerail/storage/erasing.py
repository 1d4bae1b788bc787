"""Takes erased rows out of a table and out of all its past, which otherwise stays as it is."""

from collections.abc import Collection, Mapping, Sequence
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
from rerail.storage.tags import REMOVED_BY, SINCE, TYPES

_sql = Queries("storage", "erasing")

# Texts that some notation could have read as one of these.
_COULD_BE = {"time": r"\d\D+\d", "number": r"^\W*\d[\d.,' ]*\W*$"}


class Found(NamedTuple):
    present: int = 0
    kept: int = 0  # in undo data


class Search(NamedTuple):
    """What is looked for in the copies of one table, and in its rejects."""

    table_id: str
    erased: Sequence[ErasedSet]
    renames: Mapping[str, str]


async def copies(
    database: Executor, table_ids: Collection[str], *, in_branches: bool = False
) -> list[Dataset]:
    """Production's by default. A branch's are deleted whole, and may hold other things."""
    found = (Dataset(**row) for (row,) in await database.fetch(_sql.copies, [*table_ids]))
    return [it for it in found if bool(it.branch) == in_branches]


async def rejects_of(database: Executor, source_id: str) -> set[str]:
    """The ids of the stores, wherever `bad_rows` sends them today."""
    return {id_ for (id_,) in await database.fetch(_sql.rejects, source_id)}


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
    session: Session, dataset: Dataset, value: Search, key: Sequence[str]
) -> set[Erased]:
    """Those of the rows that have, or have ever had, this value.

    A former column may have meant something else, so it tells no key.
    """
    found, secret = set[Erased](), value.erased[0].key
    for _, table in await tables_of(session, dataset) if key else ():
        if columns := erased_rows.columns_of(key, table.columns, value.renames):
            where = await erased_rows.among_rows(
                session, value.erased, table.columns, value.renames
            )
            by_name = dict(zip(key, columns, strict=True))
            found |= await erased_rows.keys_of(session, table.name, where, by_name, secret)
    return found


async def may_have_been_typed(session: Session, dataset: Dataset, value: Search) -> bool:
    """As text such as 01.02.1990 is a date in the undo data from before its column became text."""
    name = value.erased[0].columns
    stored = [
        (table, column)
        for _, table in await tables_of(session, dataset)
        for column in erased_rows.columns_of(name, table.columns, value.renames)
    ]
    spellings = {erased_rows.spelling_of(column) for _, column in stored}
    pattern = "|".join(it for spelling, it in _COULD_BE.items() if spelling in spellings)
    for table, column in stored if pattern else ():
        where = await erased_rows.among_rows(session, value.erased, [column], value.renames)
        if erased_rows.is_text(column) and await session.select(
            f"select from only {table.name} heap"
            f" where heap.{quote(column.name)} ~ $1 and {where} limit 1",
            pattern,
        ):
            return True
    return False


async def count(session: Session, dataset: Dataset, search: Search) -> Found:
    counts = []
    for _, table in await tables_of(session, dataset):
        where = await _condition(session, dataset, table, search)
        counts.append(await session.execute(f"select from only {table.name} heap where {where}"))
    return Found(counts[0], sum(counts[1:]))


async def tombstones_of(session: Session, dataset: Dataset, search: Search) -> set[bytes]:
    """The digests that tombstones have of the keys of its erased rows, in any copy."""
    found, key = set[bytes](), dataset.layout.given_key
    for _, table in await tables_of(session, dataset) if key else ():
        where = await _condition(session, dataset, table, search)
        found |= await tombstones.digests_of(session, table, key, where)
    return found


async def erase(session: Session, dataset: Dataset, search: Search) -> Found:
    """It may be done twice."""
    dataset, serial = await datasets.lock(session, dataset.key)
    tables, counts = await tables_of(session, dataset), []
    for heap, table in tables:
        where = await _condition(session, dataset, table, search)
        counts.append(await _delete(session, dataset, heap, table, where))
        if _are_rejects(dataset, table, search):
            await erased_rows.hide_rejects_of_keys(session, table.name, search.erased)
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


async def lower_cursor(session: Session, dataset: Dataset, search: Search, cursor: str) -> None:
    """A mark that is an erased value becomes the highest below it that the table still has."""
    for column in (it for it in dataset.layout.columns if it.name == cursor):
        erased, renames, name = search.erased, search.renames, quote(cursor)
        where = await erased_rows.among_rows(session, erased, [column], renames)
        if not any(erased_rows.columns_of(it.columns, [column], renames) for it in erased):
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


async def exported_files(database: Executor, dataset: int) -> list[tuple[int, ExportedFile]]:
    """The step and the file of each of its loads, undone ones too."""
    found = await database.fetch(_sql.exported_files, dataset)
    return [(step, ExportedFile(**file)) for step, file in found]


def _are_rejects(dataset: Dataset, table: Relation, search: Search) -> bool:
    """The name of former ones may be in other use."""
    names = {column.name for column in table.columns}
    return dataset.definition_id != search.table_id and names >= {"text", "reason"}


async def _condition(session: Session, dataset: Dataset, table: Relation, search: Search) -> str:
    if _are_rejects(dataset, table, search):
        return await erased_rows.among_rejects(session, search.erased)
    if dataset.definition_id != search.table_id:
        return "false"
    names = {column.name for column in table.columns} - TYPES.keys()
    is_present = table.name == heap_name(dataset.heap or 0)
    former = () if is_present else names - {*dataset.layout.names}
    return await erased_rows.among_rows(
        session, search.erased, table.columns, search.renames, former
    )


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
