"""The rows that files gave before they were corrected, or completed."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from rerail.postgres import quote
from rerail.schemas.errors import StepError
from rerail.schemas.tables import Layout, LoadedFile
from rerail.storage import files
from rerail.storage.arrival import Arrival
from rerail.storage.columns import combined, converted
from rerail.storage.table import Table
from rerail.storage.tags import FILE, LOAD, tagged
from rerail.workers.sources.deliveries.selection import Selection
from rerail.workers.writes.keys import same_key
from rerail.workers.writes.writing import Writing


@dataclass(frozen=True)
class Withdrawal:
    table: Table
    how: Writing
    rows: str  # a condition on `heap`
    successors: dict[int, int]  # the number of each file's new content, by that of its old
    unnumbered: dict[int, list[int]]

    @classmethod
    async def of(cls, table: Table, how: Writing, news: Selection) -> Self:
        numbers = {it.file.name: it.number for it in news.wanted}
        successors = {record.number: numbers[name] for name, record in news.withdrawn.items()}
        unnumbered = await files.unnumbered_loads(table)
        for name, record in news.withdrawn.items() if unnumbered else ():
            if await rows_of_files(table, [record]) is None:
                raise StepError(
                    f"{name} has changed, and its rows cannot be told from others, since they "
                    f"are from before the upgrade. To load all files anew: rerail rebuild "
                    f"{how.as_typed}"
                )
        rows = await rows_of_files(table, news.withdrawn.values())
        assert rows is not None
        return cls(table, how, rows, successors, unnumbered)

    async def is_overruled_by(self, arrival: Arrival) -> bool:
        """Under merge, whether the new content simply takes the place of all that the old did."""
        table, how = self.table, self.how
        # Which rows the old content only repeated is not known. A file that was cut still has them.
        replaced = {old for old, new in self.successors.items() if old != new}
        is_from_format_1 = any(replaced.intersection(it) for it in self.unnumbered.values())
        if not arrival.columns or is_from_format_1 or await files.repeats(table, replaced):
            return False
        layout = Layout(columns=combined(table.layout.columns, arrival.columns, arrival.declared))
        new = converted(layout, arrival.columns, "it", FILE)
        kept = converted(layout, table.layout.columns, "it", FILE, LOAD)
        latest = how.settings.latest_by and quote(how.settings.latest_by)
        old = [(f"(select {kept} from {table.name} it)", same_key(how.key), f"heap.{latest}")]
        if tombstones := how.tombstones(table, layout.columns):
            has_key = f"heap.digest = {tombstones.digest('arriving')}"
            old.append((tombstones.standing, has_key, "heap.latest"))
        successor = files.looked_up(self.successors, files.number_of_row(self.unnumbered))
        for rows, has_key, value in old:
            is_as_late = f"({value} is null or {value} <= arriving.{latest})" if latest else "true"
            if await table.session.select(
                f"select from {rows} heap where {self.rows} and not exists ("
                f" select from (select {new} from {arrival.relation} it) arriving"
                f" where {has_key} and abs(arriving.{FILE}) = {successor} and {is_as_late}"
                ") limit 1"
            ):
                return False
        return True


async def rows_of_files(table: Table, records: Collection[LoadedFile]) -> str | None:
    """A condition on `heap`. None if rows from format 1, which know only their load, are mixed."""
    numbers, unnumbered = {it.number for it in records}, await files.unnumbered_loads(table)
    numbered = await files.rows_of(table, numbers)
    if not (loads := [load for load, some in unnumbered.items() if not numbers.isdisjoint(some)]):
        return numbered
    by_load = f"heap.{FILE} = 0 and {tagged(loads)}"
    found = await table.session.select(
        f"select {LOAD}, count(*) from {table.name} heap where {by_load} group by 1"
    )
    is_mixed = any(not numbers.issuperset(unnumbered[load]) for load, _ in found)
    has_more = sum(rows for _, rows in found) > sum(it.rows for it in records)
    return None if is_mixed or has_more else f"({numbered} or {by_load})"
