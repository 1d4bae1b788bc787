"""SELECTs of a table's rows, at the position that its record was read at."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from rerail.postgres import Session, column_list, literal, quote
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset, input_key
from rerail.schemas.surveys import Read
from rerail.schemas.tables import View
from rerail.storage import heaps
from rerail.storage.heaps import DATA_SCHEMA, archive_name, heap_name
from rerail.storage.tags import LOAD, RANK, REMOVED_BY, SINCE, TYPES, UNSET, present_at, tagged


def relation(dataset: Dataset) -> str:
    """What follows FROM. It has the tags `LOAD` and `RANK` too."""
    if not (dataset.is_past or dataset.layout.view):
        return f"only {heap_name(dataset.heap or 0)}"
    if not (dataset.is_readable or dataset.layout.view):
        raise StepError(
            f"{dataset.name} has changed since, and its rows of that time are no longer kept. "
            "Ask for a new run."
        )
    return f"({rows_tagged(dataset, 'true', tags=(LOAD, RANK))})"


def rows_tagged(dataset: Dataset, where: str, *, tags: Sequence[str] = ()) -> str:
    """Those at its position, which must be readable, whose tags meet a condition."""
    heap, columns = dataset.heap or 0, column_list([*dataset.layout.names, *tags])
    if view := dataset.layout.view:
        return f"select {columns} from ({_rows_of_view(dataset, view)}) heap where {where}"
    where = f"{present_at(dataset.position)} and {where}"
    selects = [f"select {columns} from {heap_name(heap)} where {where}"]
    if dataset.reads_archive:
        selects.append(
            f"select {columns} from {archive_name(heap)}"
            f" where {REMOVED_BY} > {dataset.position} and {where}"
        )
    return " union all ".join(selects)


def _rows_of_view(dataset: Dataset, view: View) -> str:
    """All are taken to have come with its definition."""
    behind, inputs = {it.key: it for it in dataset.behind}, {}
    for name, it in view.inputs.items():
        table = behind.get(input_key(it))
        if table is None or not table.built:
            lacking = table.name if table else it.definition_id
            raise StepError(f"The view {dataset.name} cannot be read without {lacking}. Run both.")
        columns = column_list(it.still_in(table.layout.columns))
        inputs[name] = f"select {columns} from {relation(table)} heap"
    values = {**UNSET, LOAD: str(dataset.position), SINCE: str(dataset.position)}
    hidden = ", ".join(f"{values[tag]}::{type_} as {tag}" for tag, type_ in TYPES.items())
    return f"select *, {hidden} from ({select_of_view(view, inputs)}) shown"


def select_of_view(view: View, inputs: Mapping[str, str]) -> str:
    """Given a SELECT for each of its inputs."""
    named = ", ".join(f"{quote(name)} as not materialized ({it})" for name, it in inputs.items())
    return f"{named and f'with {named} '}select * from (\n{view.sql}\n) as query"


async def count(session: Session, dataset: Dataset) -> int:
    if dataset.layout.view is None:
        return dataset.rows
    return int((await session.select(f"select count(*) from {relation(dataset)} heap"))[0][0])


def all_rows(dataset: Dataset, where: str = "", *, tags: Sequence[str] = ()) -> str:
    """Those that meet a condition on `heap`. A heap plans better than the view over it."""
    columns = column_list([*dataset.layout.names, *tags])
    return f"select {columns} from {relation(dataset)} heap {where and f'where {where}'}"


def rows_after(dataset: Dataset, position: int, redone: Collection[int] = ()) -> str:
    """Those that later loads have written, and the `redone` ones, which did not stand there.

    A row that an undo has put back is not among them.
    """
    return all_rows(dataset, _written_after(position, redone))


def _written_after(position: int, redone: Collection[int]) -> str:
    return f"({LOAD} > {position} or {tagged(redone)})" if redone else f"{LOAD} > {position}"


def has_order(dataset: Dataset) -> str:
    """A SELECT with a row if the table is the result of an ORDER BY, to be sorted by `RANK`."""
    return f"select from (select {RANK} from {relation(dataset)} heap limit 1) it where {RANK} > 0"


async def changed_values(
    session: Session, dataset: Dataset, read: Read, names: Sequence[str]
) -> list[str]:
    """SELECTs of these columns, in the rows that were put in or taken out since a read."""
    columns, since = column_list(names), read.position
    # What an undo has put back is what the load that it undid had taken out.
    removers = (
        "select unnest(array[id, undoes])"
        f" from {DATA_SCHEMA}.loads_between({dataset.id}, {since}, {dataset.position})"
    )
    is_new = _written_after(since, read.redone)
    return [
        f"select {columns} from {relation(dataset)} heap where {is_new}",
        *(
            f"select {columns} from {kept.name} where {REMOVED_BY} = any(array({removers}))"
            for kept in await heaps.removed_rows(session, read.undo_heaps)
        ),
    ]


def writer_of_row() -> str:
    """An expression: the id of the stage that wrote a stored row."""
    return f"(select stage_id from {DATA_SCHEMA}.loads where id = {LOAD})"


def written_by(dataset: Dataset, stage_ids: Iterable[str]) -> str:
    """A condition on `heap`, for the rows that these writers have in a table."""
    writers = ", ".join(map(literal, stage_ids))
    tables = ", ".join(map(str, filter(None, (dataset.id, dataset.forked_from))))
    return (
        f"exists (select from {DATA_SCHEMA}.loads load where load.id = heap.{LOAD}"
        f" and load.dataset_id in ({tables or 0}) and load.stage_id in ({writers}))"
    )
