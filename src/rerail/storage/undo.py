"""Takes one load back out of its table."""

from collections.abc import Collection
from functools import partial

from rerail.postgres import Session
from rerail.schemas.records import Dataset, Load
from rerail.schemas.tables import Column, Layout
from rerail.storage import datasets, views
from rerail.storage.arrival import column_types
from rerail.storage.columns import converted
from rerail.storage.locks import politely
from rerail.storage.naming import LOAD, REMOVED_BY, heap_name, undo_name
from rerail.storage.table import Table


async def undo_load(
    session: Session, dataset: Dataset, tick: int, load: Load, *, keeps_columns: bool = False
) -> Dataset:
    """The dataset as it then stands."""
    table = Table(session, dataset, tick, keeps_undo=False)
    around = await datasets.surroundings(session, load)
    if around.is_only:
        return await _unbuild(table)
    if around.heap and keeps_columns:
        old = around.heap.layout
        layout = _with_columns_of(table.layout, old)
        await table.refill(heap_name(around.heap.id), old.columns, layout, tagged=True)
        await datasets.release_heap(session, around.heap.id)
    elif around.heap:
        table.restore(around.heap)
    elif load.changed:
        # Beneath a later append the columns stay, since that one's rows may need them.
        layout = table.layout if around.has_later else around.layout or table.layout
        if keeps_columns:
            layout = _with_columns_of(table.layout, layout)
        await table.drop_indexes(layout)
        await table.take_out(f"heap.{LOAD} = {load.id}")
        if load.undo:
            await _put_back(table, load.undo, load.id)
        await table.reshape(layout)
    await table.publish()
    return table.after


def _with_columns_of(present: Layout, earlier: Layout) -> Layout:
    """The earlier layout, in a form that only adds to what the view shows now."""
    returning = [column for column in earlier.columns if column.name not in present.names]
    return earlier.model_copy(update={"columns": (*present.columns, *returning)})


async def _put_back(table: Table, undo: int, load: int) -> None:
    kept = undo_name(undo)
    columns = table.layout.columns
    if undo != table.before.undo:  # the layout has changed since
        types = await column_types(table.session, kept)
        columns = tuple(Column(name=name, type=type_) for name, type_ in types.items())
    await table.put_back(f"delete from {kept} where {REMOVED_BY} = {load} returning *", columns)


async def _unbuild(table: Table) -> Dataset:
    """There was no table before. It stays, empty, only for those who have come to rely on it."""
    session, dataset = table.session, table.before
    await table.refill(f"(select * from {table.name} limit 0)", table.layout.columns, table.layout)
    await table.publish()

    async def withdraw() -> None:
        if await views.withdraw(session, dataset):
            await datasets.hide_heaps(session, dataset.id)
            table.published = False

    await politely(session, withdraw, tries=3)
    return table.after.model_copy(update={"built": False})


async def rehearse(
    session: Session, dataset: Dataset, load: Load, undone_first: Collection[int]
) -> Dataset:
    """Change only the view, as the undo would, in a transaction that is then rolled back."""
    around = await datasets.surroundings(session, load, undone_first)
    layout = around.heap.layout if around.heap else around.layout
    if around.is_only or around.has_later or layout is None or not dataset.published:
        return dataset
    if layout.types != dataset.layout.types:
        nothing = f"select {converted(layout, (), '')}"
        change = partial(views.replace, session, dataset.view, dataset.layout, layout, nothing)
        await politely(session, change)
    return dataset.model_copy(update={"layout": layout})
