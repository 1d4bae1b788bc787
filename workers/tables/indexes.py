"""A heap's indexes. Their names follow from their definitions, so none need be looked up."""

from hashlib import sha256

from rerail.postgres import column_list
from rerail.schemas.tables import Layout
from rerail.workers.tables.naming import DATA_SCHEMA, LOAD, heap_name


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
