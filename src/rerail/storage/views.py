"""The view that shows a table under the user's name, as of its published position."""

from collections.abc import Collection, Sequence

import asyncpg

from rerail.postgres import Session, column_list, literal, quote
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset
from rerail.schemas.tables import Column, Layout
from rerail.storage import heaps
from rerail.storage.columns import converted
from rerail.storage.heaps import DATA_SCHEMA, heap_name
from rerail.storage.tags import REMOVED_BY, SINCE, present_at


def view_name(full_name: str) -> str:
    return quote(*full_name.split("."))


async def definition(session: Session, dataset: int, layout: Layout, shown: Collection[int]) -> str:
    """The view's SELECT, over all the heaps that some snapshot may find published.

    Publishing another of them then replaces no view. The subquery keeps anyone from writing through
    it, past the undo.
    """
    by_name = {heap_name(heap): heap for heap in sorted(shown)}
    # The conditions stand outside, or the planner could not join through the parts' indexes.
    parts = " union all ".join(
        f"select {converted(layout, columns, 'heap', SINCE, REMOVED_BY)},"
        f" {by_name[name]}::bigint as _rerail_heap from {name} heap"
        for name, columns in await heaps.described(session, by_name)
    )
    published = f"select {DATA_SCHEMA}.shown_heap({dataset}, array{sorted(shown)}::bigint[])"
    # Beneath an outer join, a column that is constant would be taken for a selective one.
    heap = "_rerail_heap" if len(shown) > 1 else min(shown)
    return (
        f"select {column_list(layout.names)} from ({parts}) rows"
        f" where {present_at(f'(select {DATA_SCHEMA}.shown_position({dataset}))')}"
        f" and {heap} = ({published})"
    )


async def create(session: Session, dataset: Dataset, select: str) -> None:
    """Nobody can read it until its table is published."""
    name = dataset.view
    # The name is cut short for the view's array type, so two long ones made at once would clash.
    stem = literal(name.partition(".")[2].lstrip("_")[:48])
    try:
        await session.execute(
            f"select pg_advisory_xact_lock(hashtext('rerail view'), hashtext({stem}));"
            f"create view {view_name(name)} as {select}"
        )
    except (asyncpg.DuplicateTableError, asyncpg.DuplicateObjectError):
        raise StepError(
            f"{name} already exists and is not Rerail's table of this stage. Rename it or the "
            "stage, or `rerail adopt` it. If it is that of a stage that is gone, `rerail drop` "
            "that."
        ) from None


async def point_at(session: Session, dataset: Dataset, shown: Collection[int]) -> None:
    """Have the view read these heaps. It keeps its columns."""
    select = await definition(session, dataset.id, await layout_of(session, dataset), shown)
    await session.execute(f"create or replace view {view_name(dataset.view)} as {select}")
    await heaps.note_in_view(session, dataset.id, shown)


async def layout_of(session: Session, dataset: Dataset) -> Layout:
    """The columns that the view has now."""
    (view,) = await heaps.described(session, [view_name(dataset.view)])
    return Layout(columns=view.columns)


def only_adds(shown: Layout, layout: Layout) -> bool:
    return layout.types[: len(shown.columns)] == shown.types


def retyped(shown: Sequence[Column], columns: Sequence[Column]) -> list[str]:
    types = {column.name: column.type for column in shown}
    return [it.name for it in columns if types.get(it.name, it.type) != it.type]


def locking(name: str) -> str:
    """A statement that locks the view alone. LOCK TABLE would lock all that it reads, too."""
    return f"alter view {view_name(name)} reset (check_option);"
