"""Gives published views other columns. This alone has to wait for readers."""

from collections.abc import Sequence
from typing import NamedTuple

import asyncpg

from rerail.postgres import Session, literal
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset
from rerail.schemas.tables import Layout
from rerail.storage import dependent_views, heaps, selecting_views, user_views, views
from rerail.storage.columns import converted
from rerail.storage.dependent_views import ViewInTheWayError
from rerail.storage.locks import WAIT_MS
from rerail.storage.views import view_name


class ReadersInTheWayError(StepError):
    """It says who they are. The same work will succeed once they have left."""


class _Replacement(NamedTuple):
    dataset: Dataset
    shown: Layout
    heaps: set[int]
    was_select: bool  # its view runs a SELECT of the user's

    @property
    def is_select(self) -> bool:
        return self.dataset.built and self.dataset.layout.view is not None


async def catch_up(
    session: Session, datasets: Sequence[Dataset], *, keeps_columns: bool = False
) -> dict[int, str]:
    """Have each view show its table's present heap and columns.

    With `keeps_columns`, a view on which a user's depends may keep more. Gives a note on each such.
    """
    wanted = []
    selects = await selecting_views.among(session, [view_name(it.view) for it in datasets])
    for dataset in datasets:
        shown, known = (
            await views.layout_of(session, dataset),
            await heaps.of_dataset(session, dataset.id),
        )
        heap, was_select = dataset.heap or 0, view_name(dataset.view) in selects
        if was_select or (dataset.built and dataset.layout.view):
            wanted.append(_Replacement(dataset, shown, {heap}, was_select))
        elif shown.types != dataset.layout.types or not known.get(heap):
            wanted.append(_Replacement(dataset, shown, {heap, *filter(known.get, known)}, False))
    if not wanted:
        return {}
    names = [it.dataset.view for it in wanted]
    try:
        async with session.savepoint():
            await _lock_all(session, names)
            return await _replace_all(session, wanted, keeps_columns)
    except (asyncpg.LockNotAvailableError, asyncpg.QueryCanceledError):
        readers = await user_views.readers(session, [*map(view_name, names)])
        raise ReadersInTheWayError(_who_is_in_the_way(names[0], readers)) from None


async def rehearse(session: Session, datasets: Sequence[Dataset]) -> None:
    """Raise what would keep these views from getting their layouts. The caller rolls back."""
    selects = await selecting_views.among(session, [view_name(it.view) for it in datasets])
    changing = [
        it for it in datasets if not views.only_adds(await views.layout_of(session, it), it.layout)
    ]
    if changing or any(it.built and it.layout.view for it in datasets):
        involved = selects or any(it.layout.view for it in datasets)
        await catch_up(session, datasets if involved else changing)


async def _lock_all(session: Session, names: Sequence[str]) -> None:
    """In one short try, since new readers queue behind each lock from when it is asked for."""
    locks = literal(f"begin {''.join(map(views.locking, names))} end")
    await session.execute(
        f"set local lock_timeout = {WAIT_MS}; set local statement_timeout = {WAIT_MS + len(names)}"
    )
    await session.execute(f"do {locks}")
    await session.execute("set local statement_timeout = 0")


async def _replace_all(
    session: Session, wanted: Sequence[_Replacement], keeps_columns: bool
) -> dict[int, str]:
    try:
        async with session.savepoint():
            await _replace(session, [(it, it.dataset.layout) for it in wanted])
            return {}
    except ViewInTheWayError:
        if not keeps_columns:
            raise
    notes = {}
    for it in wanted:
        try:
            async with session.savepoint():
                await _replace(session, [(it, it.dataset.layout)])
        except ViewInTheWayError as error:
            if it.is_select:
                raise
            layout = it.dataset.layout
            returning = (column for column in layout.columns if column.name not in it.shown.names)
            await _replace(session, [(it, Layout(columns=(*it.shown.columns, *returning)))])
            left = ", ".join(
                name for name, type_ in it.shown.types if (name, type_) not in layout.types
            )
            notes[it.dataset.id] = (
                f"The rows are restored, but these columns stay as they are: {left}. {error}"
            )
    return notes


async def _replace(session: Session, wanted: Sequence[tuple[_Replacement, Layout]]) -> None:
    """Users' SELECTs are taken out first and put in last, so the order of the views is free."""

    async def replace(dataset: Dataset, select: str) -> None:
        await session.execute(f"create or replace view {view_name(dataset.view)} as {select}")

    for it in (it for it, _ in wanted if it.was_select):
        await replace(it.dataset, f"select {converted(it.shown, (), '')} where false")
    recreated = {}
    for (dataset, shown, in_view, _), layout in wanted:
        select = await views.definition(session, dataset.id, layout, in_view)
        await heaps.note_in_view(session, dataset.id, in_view)
        if views.only_adds(shown, layout):
            await replace(dataset, select)
        else:
            recreated[dataset.view] = (select, layout.names)
    if recreated:
        await dependent_views.recreate(session, recreated)
    for dataset in (it.dataset for it, _ in wanted if it.is_select):
        try:
            await replace(
                dataset, await selecting_views.definition(session, dataset, dataset.layout)
            )
        except asyncpg.SyntaxOrAccessError as error:
            raise ViewInTheWayError(
                f"The view {dataset.view} does not fit the tables that it reads, as they would be "
                f"published ({error.message}). Run it, or roll it back, together with them."
            ) from None


def _who_is_in_the_way(table: str, readers: Sequence[user_views.Reader]) -> str:
    if not readers:
        return f"The columns of {table} change once no transaction is reading it."
    view, pid, role, application = readers[0]
    about = ", ".join(filter(None, [role, application]))
    more = f" {len(readers) - 1} more are reading too." if readers[1:] else ""
    return (
        f"Columns change once the session {pid} ({about}), which has read {view}, ends its "
        f"transaction.{more}"
    )
