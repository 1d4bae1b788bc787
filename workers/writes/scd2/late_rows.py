"""Finds the arriving rows that the stored versions alone cannot put in their place."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from rerail.postgres import quote
from rerail.schemas.tables import VALID_FROM, VALID_TO, Layout
from rerail.storage.arrival import Arrival
from rerail.storage.columns import combined, converted
from rerail.storage.table import Table
from rerail.storage.tags import FILE
from rerail.workers.writes.keys import key_text, same_key
from rerail.workers.writes.scd2.versioning import Versioning, check_arriving
from rerail.workers.writes.writing import Writing


@dataclass(frozen=True)
class LateRows:
    """It looks before the write, so the table need not have the arriving columns yet."""

    table: Table
    arrival: Arrival
    how: Writing
    layout: Layout

    @classmethod
    def of(cls, table: Table, arrival: Arrival, how: Writing) -> Self | None:
        check_arriving(how.settings, arrival.columns)
        layout = how.layout(combined(table.layout.columns, arrival.columns, arrival.declared))
        is_timed = not any(it.provisional for it in layout.columns if it.name == VALID_FROM)
        return cls(table, arrival, how, layout) if table.layout.is_versioned and is_timed else None

    async def first_disputed(self, files: Collection[int]) -> tuple[int, str] | None:
        """The file and the key of one of their rows whose effect depends on the files' order."""
        versioning, sightings = (
            self._versioning,
            self.how.sightings(self.table, self.layout.columns),
        )
        assert sightings is not None
        is_live, is_equal = versioning.is_live("arriving"), versioning.are_equal("heap", "arriving")
        is_sighted = (
            f"exists (select from {sightings.standing} it where {sightings.ties('it', 'arriving')})"
        )
        if self.how.settings.latest_by:
            at, last = self._at, versioning.last_seen("heap")
            is_tie = self._has_version(f"{at} in (heap.{VALID_FROM}, {last}, heap.{VALID_TO})")
            covers = f"heap.{VALID_FROM} <= {at} and (heap.{VALID_TO} <= {at}) is not true"
            agrees = f"{covers} and ({is_equal} or {at} < {last} and {self._tracks_alike})"
            is_disputed = (
                f"({is_tie} or {is_sighted}) and case when {is_live}"
                f" then not {self._has_version(agrees)} else {self._has_version(covers)} end"
            )
        else:
            differs = f"not ({is_live} and heap.{VALID_TO} is null and {is_equal})"
            is_disputed = f"({self._has_version(differs)} or {is_sighted})"
        found = await self.table.session.select(
            f"select {FILE}, {key_text(self.how.key, 'arriving')} from {self._rows}"
            f" where {FILE} = any(array{[*files]}) and {is_disputed} order by 1, 2 limit 1"
        )
        return (found[0][0], found[0][1]) if found else None

    async def need_overwritten_values(self) -> bool:
        """Whether one cuts a version in two, whose untracked columns may have changed since."""
        versioning = self._versioning
        if versioning.tracks_all or not self.how.settings.latest_by:
            return False
        start, last = f"heap.{VALID_FROM}", versioning.last_seen("heap")
        cuts = (
            f"{start} < {last} and {self._at} between {start} and {last}"
            f" and not ({versioning.is_live('arriving')} and {self._tracks_alike})"
        )
        select = f"select from {self._rows} where {self._has_version(cuts)} limit 1"
        return bool(await self.table.session.select(select))

    def _has_version(self, condition: str) -> str:
        values = converted(self.layout, self.table.layout.columns, "it")
        stored = f"(select {values} from {self.table.name} it) heap"
        return f"exists (select from {stored} where {same_key(self.how.key)} and {condition})"

    @property
    def _versioning(self) -> Versioning:
        return Versioning(self.how.settings, self.layout.columns)

    @property
    def _rows(self) -> str:
        values = converted(self.layout, self.arrival.columns, "it", FILE)
        return f"(select {values} from {self.arrival.relation} it) arriving"

    @property
    def _at(self) -> str:
        return f"arriving.{quote(self.how.settings.latest_by or '')}"

    @property
    def _tracks_alike(self) -> str:
        return f"{self._versioning.tracked('heap')} = {self._versioning.tracked('arriving')}"
