"""Gives the rows behind a cursor their values in the columns that their source has gained."""

from rerail.postgres import quote
from rerail.schemas.tables import VALID_TO, Layout
from rerail.storage.arrival import Arrival
from rerail.storage.columns import converted, row_text
from rerail.storage.table import Table
from rerail.storage.tags import LOAD
from rerail.workers.writes.keys import same_key


async def fill_gained_columns(table: Table, arrival: Arrival) -> int:
    """How many rows that updates. The step's own rows have their values already."""
    if (gain := arrival.gain) is None:
        return 0
    filled = f"pg_temp.filled_{table.serial}"
    values = ", ".join(
        f"{'upstream' if name in gain.columns else 'heap'}.{quote(name)}"
        for name in table.layout.names
    )
    await table.session.execute(
        f"create temporary table {filled} on commit drop as"
        f" select heap.ctid as _rerail_place, {values} from {table.name} heap"
        f" join ({_matches(table, arrival)}) upstream on upstream._rerail_place = heap.ctid"
        f" where heap.{LOAD} <> {table.serial}"
        f" and {_text(gain.columns, 'heap')} <> {_text(gain.columns, 'upstream')};"
        f"analyze {filled} (_rerail_place)"
    )
    await table.take_out("heap.ctid = filled._rerail_place", using=f"{filled} filled")
    return await table.put_in(filled, table.layout.columns)


def _matches(table: Table, arrival: Arrival) -> str:
    """A SELECT of upstream's rows, each with the place of the stored row that is its version.

    Where several could be, it is one that is equal in all else, or failing that the latest.
    """
    gain = arrival.gain
    assert gain is not None
    arriving = {column.name for column in arrival.columns}
    layout = Layout(columns=tuple(it for it in table.layout.columns if it.name in arriving))
    others = tuple(name for name in layout.names if name not in gain.columns)
    is_equal = f"{_text(others, 'heap')} = {_text(others, 'upstream')}"
    is_candidate = "true"
    if table.layout.is_versioned:  # a version that is about to end never had these values
        arrives = f"select from {arrival.relation} arriving where {same_key(gain.identity)}"
        is_candidate = f"heap.{VALID_TO} is null and ({is_equal} or not exists ({arrives}))"
    return f"""
        select distinct on (_rerail_place) * from (
            select upstream.*, heap.ctid as _rerail_place, {is_equal} as _rerail_is_equal,
                rank() over (
                    partition by upstream._rerail_row order by {is_equal} desc, heap.{LOAD} desc
                ) as _rerail_choice
            from {table.name} heap join (
                select {converted(layout, arrival.columns, "given", "ctid as _rerail_row")}
                from {gain.relation} given
            ) upstream on {_text(gain.identity, "heap")} = {_text(gain.identity, "upstream")}
            where {is_candidate}
        ) pairs
        where _rerail_choice = 1 or _rerail_is_equal order by _rerail_place, _rerail_is_equal desc
    """


def _text(names: tuple[str, ...], of: str) -> str:
    return f'{row_text([*names], of)} collate "C"'
