"""Takes back a small write that has left the same rows, so that no reader has anything to do."""

from rerail.storage.columns import row_text
from rerail.storage.heaps import heap_name, undo_name
from rerail.storage.table import SMALL, Table
from rerail.storage.tags import FILE, LOAD, RANK, REMOVED_BY


async def take_back_if_same(table: Table, rows: int) -> bool:
    """The step has taken that many `rows` out and put as many in. Their order counts too."""
    before = table.before
    if rows > SMALL or before.kind != "table" or table.layout != before.layout:
        return False
    written = f"{table.name} heap where {LOAD} = {table.serial}"
    removed = f"only {heap_name(before.heap or 0)} heap"
    if table.heap == before.heap:
        removed = f"{undo_name(table.undo or 0)} heap where {REMOVED_BY} = {table.serial}"
    # Where rows pile up, they may later be taken out by their file.
    names = [*table.layout.names, *[FILE] * table.layout.accumulates]
    digest = f"sha256(convert_to({row_text(names, 'heap')}, 'utf8'))"
    new, old = (
        f"array(select {digest} from {it} order by {RANK}, ctid)" for it in (written, removed)
    )
    if not await table.session.execute(f"select where {new} = {old}"):
        return False
    await table.take_back()
    return True
