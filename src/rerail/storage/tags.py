"""The hidden columns that every stored row has."""

from collections.abc import Iterable

from rerail.schemas.tables import FILE as FILE

LOAD = "_rerail_load"  # the load that wrote it
SINCE = "_rerail_since"  # the load that put it in: that one, or the undo that brought it back
REMOVED_BY = "_rerail_removed_by"  # the load that took it out
RANK = "_rerail_rank"  # its place in a result that has an ORDER BY, from 1

# They come before the user's columns, so that a view's filter unpacks nothing else.
TYPES = {
    SINCE: "bigint",
    REMOVED_BY: "bigint",
    LOAD: "bigint",
    FILE: "integer",
    RANK: "integer",
}
# None is ever NULL, since the bitmap for that would leave no room for 1,000 numbers in a row.
UNSET = {REMOVED_BY: str(2**63 - 1), FILE: "0", RANK: "0"}
ORIGIN = (LOAD, FILE, RANK)  # those that a row keeps wherever it is moved


def tagged(loads: Iterable[int]) -> str:
    """A condition on `heap`."""
    return f"heap.{LOAD} = any(array{[*loads]}::bigint[])"


def present_at(position: int | str) -> str:
    """A condition on a heap with its undo table: the row was in the table at that position.

    The planner takes `<=` an unknown value for a third of the rows, and `<>` for nearly all.
    """
    put_in = f"btint8cmp({SINCE}, {position})"
    return f"case when {REMOVED_BY} <= {position} then 1 else {put_in} end <> 1"
