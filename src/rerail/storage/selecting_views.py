"""The published view of a table that keeps no rows: its own SELECT, over its inputs' views.

Such a table has an empty heap, and its SELECT is a part of its layout. So it is held, published,
undone and read in the past as any change of columns is.
"""

from collections.abc import Collection, Iterable
from graphlib import CycleError, TopologicalSorter

from rerail.postgres import Session, column_list, literal, quote
from rerail.queries import Queries
from rerail.schemas.records import Dataset, input_key
from rerail.schemas.tables import Layout
from rerail.storage import heaps
from rerail.storage.heaps import DATA_SCHEMA, heap_name
from rerail.storage.rows import select_of_view

_sql = Queries("storage", "selecting_views")


async def definition(session: Session, dataset: Dataset, layout: Layout) -> str:
    """A snapshot from before it was published finds another heap, and is told to start again."""
    rows = f"({await plain_select(session, dataset, layout)}) _rerail_select"
    if dataset.branch:  # PostgreSQL must not keep production's tables as they are for its sake
        columns = ", ".join(f"{quote(name)} {type_}" for name, type_ in layout.types)
        select = literal(f"select {column_list(layout.names)} from {rows}")
        rows = f"{DATA_SCHEMA}.rows_of({select}) _rerail_select ({columns})"
    heap = dataset.heap or 0
    return (
        f"select {column_list(layout.names)} from {rows}"
        f" where {heap} = (select {DATA_SCHEMA}.shown_heap({dataset.id}, array[{heap}]::bigint[]))"
        f" and not exists (select from only {heap_name(heap)} where false)"  # see `own_view`
    )


def unreadable(dataset: Dataset, of_heap: str) -> str:
    """Until a commit replaces it, it raises. The empty heap would pass for a result."""
    no_heap = f"select {DATA_SCHEMA}.shown_heap({dataset.id}, array[0]::bigint[])"
    return f"select * from ({of_heap}) _rerail_select where ({no_heap}) = 0"


async def plain_select(session: Session, dataset: Dataset, layout: Layout) -> str:
    """Over the published names of its inputs."""
    assert layout.view is not None
    inputs = {}
    for name, it in layout.view.inputs.items():
        view = quote(*(await session.fetchval(_sql.view_of, *input_key(it))).split("."))
        found = await heaps.described(session, [view])
        has = found[0].columns if found and not dataset.branch else it.columns
        inputs[name] = f"select {column_list(it.still_in(has))} from {view}"
    return select_of_view(layout.view, inputs)


async def among(session: Session, views: Collection[str]) -> dict[str, Dataset]:
    """Those of these views, by their quoted names, that run such a SELECT now. As published."""
    return {name: Dataset(**row) for name, row in await session.fetch(_sql.among, [*views])}


def readers_first(datasets: Iterable[Dataset]) -> list[Dataset]:
    """In an order in which they can be dropped."""
    by_key = {it.key: it for it in datasets}
    graph = {key: by_key.keys() & it.view_inputs for key, it in by_key.items()}
    if not any(graph.values()):
        return [*by_key.values()]
    try:
        return [by_key[key] for key in TopologicalSorter(graph).static_order()][::-1]
    except CycleError:  # with a definition that no longer stands
        return [*by_key.values()]
