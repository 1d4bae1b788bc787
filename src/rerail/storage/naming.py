"""Names of the physical objects. They go by id, so users' names cannot collide or overflow."""

from collections.abc import Iterable

from rerail.postgres import quote

DATA_SCHEMA = "rerail_data"

LOAD = "_rerail_load"  # on every row: the load that wrote it
REMOVED_BY = "_rerail_removed_by"  # on a row kept for undo: the load that took it out
PART = "_rerail_part"  # on an arriving row: the position of its file, among several


def heap_name(heap: int) -> str:
    return f"{DATA_SCHEMA}.heap_{heap}"


def undo_name(undo: int) -> str:
    return f"{DATA_SCHEMA}.undo_{undo}"


def view_name(full_name: str) -> str:
    return quote(*full_name.split("."))


def tagged(loads: Iterable[int]) -> str:
    """A condition on `heap`."""
    return f"heap.{LOAD} = any(array{[*loads]}::bigint[])"
