"""The view that publishes a table under the user's name."""

from collections.abc import Sequence

import asyncpg

from rerail.postgres import Session, column_list, literal
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset, RetiredHeap
from rerail.schemas.tables import Layout
from rerail.storage import dependent_views
from rerail.storage.columns import converted
from rerail.storage.naming import DATA_SCHEMA, heap_name, view_name


def definition(dataset: int, heap: int, layout: Layout, retired: Sequence[RetiredHeap]) -> str:
    """The view's SELECT. Its subquery keeps anyone from writing through it, past the undo.

    A snapshot from before a heap was replaced sees the new one empty. So while there may be one,
    the view covers the retired heaps too, and the dataset's row says which one each snapshot gets.
    """
    columns = column_list(layout.names)
    if not retired:
        return f"select {columns} from (select {columns} from {heap_name(heap)}) rows"
    arms = " union all ".join(
        f"select {converted(layout, shape.columns, 'heap', f'{id_}::bigint as _rerail_heap')} "
        f"from {heap_name(id_)} heap"
        for id_, shape in [(heap, layout), *((old.id, old.layout) for old in retired)]
    )
    current = f"select heap from {DATA_SCHEMA}.datasets where id = {dataset}"
    return f"select {columns} from ({arms}) rows where _rerail_heap = ({current})"


async def create(session: Session, name: str, select: str) -> None:
    # The name is cut short for the view's array type, so two long ones made at once would clash.
    stem = literal(name.partition(".")[2].lstrip("_")[:48])
    try:
        await session.execute(
            f"select pg_advisory_xact_lock(hashtext('rerail view'), hashtext({stem}));"
            f"create view {view_name(name)} as {select}"
        )
    except (asyncpg.DuplicateTableError, asyncpg.DuplicateObjectError):
        raise StepError(
            f"{name} already exists and is not Rerail's table of this stage. Rename it, or the "
            "stage. If it is that of a stage that is gone, `rerail drop` that."
        ) from None


async def replace(session: Session, name: str, shown: Layout, layout: Layout, select: str) -> None:
    """Point a view that shows `shown` at a new SELECT, keeping what users have built on it."""
    if only_adds(shown, layout):
        await session.execute(f"create or replace view {view_name(name)} as {select}")
    else:
        await dependent_views.recreate(session, name, select, layout.names)


def only_adds(shown: Layout, layout: Layout) -> bool:
    return layout.types[: len(shown.columns)] == shown.types


def locking(name: str) -> str:
    """A statement that locks the view alone. LOCK TABLE would lock all that it reads, too."""
    return f"alter view {view_name(name)} reset (check_option);"


async def withdraw(session: Session, dataset: Dataset) -> bool:
    """Drop the view, unless someone has granted rights on it or built on it."""
    view = view_name(dataset.view)
    ((is_in_use,),) = await session.select(
        "select exists (select from aclexplode(relacl) where grantee <> relowner and"
        " case grantee when 0 then 'public' else pg_get_userbyid(grantee) end <> all($2::text[]))"
        " or exists (select from pg_attribute where attrelid = view.oid and attacl is not null)"
        " from pg_class view where oid = $1::text::regclass",
        view,
        dataset.grants,
    )
    if is_in_use:
        return False
    try:
        async with session.savepoint():
            await session.execute(f"drop view {view}")
    except asyncpg.DependentObjectsStillExistError:
        return False
    return True
