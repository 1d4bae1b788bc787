"""Takes one load back, by a load of its own that keeps what it takes out."""

from typing import NamedTuple

from rerail.postgres import Session
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset, Load
from rerail.schemas.tables import Layout
from rerail.storage import datasets, files, heaps, tombstones
from rerail.storage.datasets import Surroundings
from rerail.storage.preparing import prepare_view
from rerail.storage.table import SMALL, Table
from rerail.storage.tags import LOAD, REMOVED_BY


class Undo(NamedTuple):
    dataset: Dataset  # as it then stands
    load: Load | None  # None if there were no rows or columns to change


async def undo_load(session: Session, dataset: Dataset, serial: int, load: Load) -> Undo:
    dataset = await take_back_records(session, dataset, serial, load)
    if not load.changed:
        return Undo(dataset, None)
    table, around = Table(session, dataset, serial), await datasets.surroundings(session, load)
    if around.is_only:
        await empty(table)
    elif around.switch:
        await restore_whole(table, around.switch, around.layout)
    else:
        await _row_by_row(table, load, around)
    table.undo_bytes += 0 if around.switch else load.undo_bytes
    return Undo(*await finish(table, load, is_only=around.is_only))


async def take_back_records(session: Session, dataset: Dataset, serial: int, load: Load) -> Dataset:
    """All that a load has left, but for its rows."""
    await files.take_back(session, load, serial)
    if load.contract and load.contract.history:
        await tombstones.take_back(session, load.dataset_id, load.id, serial)
    standing_bytes = dataset.standing_bytes - load.undo_bytes
    published = {"grants": dataset.granted, "comments": dataset.commented}
    return dataset.model_copy(update={**published, "standing_bytes": standing_bytes})


async def finish(table: Table, load: Load, *, is_only: bool) -> tuple[Dataset, Load]:
    """Once the rows are as they were before the load. `is_only`: no other load stands."""
    dataset = table.before
    # A first load records no layout from before it, so the one that ends here is recorded now.
    ends_layout = is_only or table.layout != dataset.layout
    await table.index()
    if dataset.has_view or not is_only:
        await prepare_view(table)
    table.view_is_behind |= is_only  # the commit has to withdraw it
    return table.after.model_copy(update={"position": table.serial, "built": not is_only}), Load(
        id=table.serial,
        dataset_id=dataset.id,
        write="undo",
        undoes=load.id,
        is_whole=table.is_refilled or is_only,
        counts=load.counts.reversed(),
        changed=True,
        layout_before=dataset.layout if ends_layout else None,
        undo=table.undo,
        undo_bytes=table.undo_bytes,
        heap_before=table.heap_before,
    )


async def restore_whole(table: Table, replacer: Load, layout: Layout | None) -> None:
    """Bring back all the rows that a load replaced, in the layout that they had."""
    is_switch = replacer.undoes is None or replacer.undo is None
    if is_switch and (heap := await heaps.retired_by(table.session, replacer)):
        table.restore(heap)
        return
    if is_switch or replacer.id <= table.before.undos_pruned_to:
        raise StepError(f"The undo data of {table.before.name} is no longer kept.")
    if layout in (None, table.layout):
        await table.take_out()
        table.is_refilled = True
    else:
        await table.refill("(select limit 0)", (), layout or table.layout)
    await put_back_removed(table, replacer)


async def put_back_removed(table: Table, remover: Load) -> None:
    for kept in await heaps.removed_rows(table.session, [remover.undo] if remover.undo else []):
        await table.put_back(kept, f"{REMOVED_BY} = {remover.id}")


async def empty(table: Table) -> None:
    """There was no table before. Its view goes once that is published."""
    if table.rows > SMALL and table.before.has_view and await table.has_room_for_a_heap():
        nothing = f"(select * from {table.name} limit 0)"
        await table.refill(nothing, table.layout.columns, table.layout)
    else:
        await table.take_out()


async def _row_by_row(table: Table, load: Load, around: Surroundings) -> None:
    # Beneath a later append the columns stay, since that one's rows may need them.
    layout = table.layout if around.has_later else around.layout or table.layout
    if layout.key != table.layout.key:  # the rows that come back need not fit it
        await table.reshape(table.layout.without_key)
    await table.take_out(f"heap.{LOAD} = {load.id}")
    await put_back_removed(table, load)
    await table.reshape(layout)
