"""Makes a table's view ready for a step's result, so that publishing only moves a position."""

from functools import partial

from rerail.storage import dropping, heaps, indexes, selecting_views, views
from rerail.storage.heaps import heap_name
from rerail.storage.locks import unless_in_use
from rerail.storage.table import Table


async def prepare_view(table: Table) -> None:
    """It may lock the view until the step's commit, so it comes last."""
    old = table.before
    if old.kind != "table":
        former = [*filter(None, [table.heap_before]), *table.passed_through]
        await dropping.discard(table.session, former)
        return
    if not old.has_view:
        await _create_view(table)
        return
    if await _involves_a_select(table):  # only the commit may replace that
        table.view_is_behind |= table.has_new_heap or table.layout != old.layout or not old.built
        if table.has_new_heap:
            await _switch_heap(table, in_view=False)
    elif table.has_new_heap:
        await _add_heap_to_view(table)
    elif old.layout != table.layout:
        await _drop_stale_indexes(table)
    table.view_is_behind |= table.layout.types != old.layout.types


async def _involves_a_select(table: Table) -> bool:
    old = table.before
    if old.layout.view or table.layout.view:
        return True
    name = views.view_name(old.view)
    return old.view_is_behind and bool(await selecting_views.among(table.session, [name]))


async def _create_view(table: Table) -> None:
    old, shown = table.before, {table.heap, table.before.published_heap or table.heap}
    # A user may have dropped the view of a table that is published.
    layout = old.layout if old.published_heap else table.layout
    is_readable = old.built and old.published_heap == old.heap
    # Any other SELECT waits for the commit, which may give its inputs the columns that it needs.
    selecting = old if is_readable else table.after if old.branch else None
    if selecting and selecting.layout.view:
        shown, layout = {selecting.heap or 0}, selecting.layout
        select = await selecting_views.definition(table.session, selecting, layout)
        table.view_is_behind = layout != table.layout
    else:
        select = await views.definition(table.session, old.id, layout, shown)
        if layout.view:
            select = selecting_views.unreadable(old, select)
        is_select = bool(layout.view or table.layout.view)
        table.view_is_behind = is_select or layout.types != table.layout.types
    await views.create(table.session, old, select)
    table.has_view = True
    if table.has_new_heap:
        await _switch_heap(table, in_view=table.heap in shown)
    if old.heap:
        await heaps.note_in_view(table.session, old.id, shown)
        table.view_is_behind |= old.changeset is not None


async def _add_heap_to_view(table: Table) -> None:
    session, old = table.session, table.before
    shown = {heap for heap, in_view in (await heaps.of_dataset(session, old.id)).items() if in_view}
    is_shown = table.heap in shown
    of_view = await views.layout_of(session, old) if old.view_is_behind else old.layout
    # A view that cast the new rows to its old types could show a step other values.
    if not (is_shown or views.retyped(of_view.columns, table.layout.columns)):
        change = partial(views.point_at, session, old, {*shown, table.heap})
        is_shown = await unless_in_use(session, change)
    if is_shown or not (table.is_refilled and table.layout == old.layout):
        table.view_is_behind |= not is_shown
        await _switch_heap(table, in_view=is_shown)
    else:
        await _move_rows_back(table)


async def _switch_heap(table: Table, *, in_view: bool) -> None:
    switch = partial(
        heaps.switch, table.session, heap=table.heap, serial=table.serial, in_view=in_view
    )
    for heap in table.passed_through:
        await switch(table.before.model_copy(update={"heap": heap}))
    table.undo_bytes += await switch(table.before)


async def _move_rows_back(table: Table) -> None:
    """A reader keeps the view as it is, so replace the rows within the heap that it shows."""
    filled = table.heap
    (rows,) = await heaps.described(table.session, [heap_name(filled)])
    table.heap, table.rows = table.before.heap or 0, table.before.rows
    await table.take_out()
    await table.put_back(rows)
    if not table.is_restored:
        await table.session.execute(heaps.dropping(filled))


async def _drop_stale_indexes(table: Table) -> None:
    """With a reader in the way they stay, which only costs room."""
    if drops := indexes.removal(table.heap, table.before.layout, table.layout):
        await unless_in_use(table.session, partial(table.session.execute, drops))
