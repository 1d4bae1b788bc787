"""A heap's indexes and statistics. An index is named by its definition, so none is looked up."""

from hashlib import sha256
from itertools import chain

from rerail.postgres import column_list
from rerail.schemas.tables import Layout
from rerail.storage.heaps import DATA_SCHEMA, heap_name
from rerail.storage.tags import LOAD

_MOST_ANALYSED = 32  # columns. In a wide table, all of them would take longer than the load.


def _wanted(heap: int, layout: Layout, above: int = 0) -> dict[str, str]:
    """The statement that creates each index, by name."""
    statements = {}

    def add(columns: str, unique: str = "", where: str = "") -> None:
        name = f"heap_{heap}_{sha256(f'{unique}{columns}'.encode()).hexdigest()[:12]}"
        statements[name] = (
            f"create {unique} index if not exists {name} on {heap_name(heap)} ({columns}) {where};"
        )

    if layout.key:
        add(column_list(layout.key), unique="unique")
    for columns in layout.indexes:
        add(column_list(columns))
    if layout.accumulates:
        add(LOAD, where=f"where {LOAD} > {above}")
    return statements


def creation(heap: int, layout: Layout, above: int = 0) -> str:
    """`above` is the load that filled the heap. It is undone whole, so its rows need no entry."""
    return "".join(_wanted(heap, layout, above).values())


def removal(heap: int, present: Layout, wanted: Layout) -> str:
    stale = _wanted(heap, present).keys() - _wanted(heap, wanted).keys()
    return "".join(f"drop index if exists {DATA_SCHEMA}.{name};" for name in sorted(stale))


def renaming(heap: int, present: Layout, to: int, wanted: Layout) -> str:
    """For a heap that gets another id."""
    names = {name: name.replace(f"_{heap}_", f"_{to}_", 1) for name in _wanted(heap, present)}
    return "".join(
        f"alter index if exists {DATA_SCHEMA}.{old} rename to {new};"
        if new in _wanted(to, wanted)
        else f"drop index if exists {DATA_SCHEMA}.{old};"
        for old, new in names.items()
    )


def first_statistics(heap: int, layout: Layout) -> str:
    """A small sample, for the next stage's plans. Autovacuum takes a full one later."""
    indexed = chain(layout.key, *layout.indexes)
    columns = column_list(dict.fromkeys([LOAD, *indexed, *layout.names[:_MOST_ANALYSED]]))
    return f"set local default_statistics_target = 10; analyze {heap_name(heap)} ({columns});"
