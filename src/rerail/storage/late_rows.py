"""Finds the windows in which rows of an input have changed.

Coverage is kept merged, so the bounds of the windows that made it up are kept apart. They say only
where the table can be cut. Any of them may be missing, and a rollback leaves them alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from hashlib import sha256

from pydantic_core import to_json

from rerail.postgres import Session, literal, quote
from rerail.queries import Queries
from rerail.schemas.contracts import Contract
from rerail.schemas.decisions import Change
from rerail.schemas.records import Dataset
from rerail.schemas.surveys import Read
from rerail.schemas.tables import Column
from rerail.schemas.windows import EVERYTHING, Bound, Window, within
from rerail.storage.axis import Axis
from rerail.storage.heaps import DATA_SCHEMA
from rerail.storage.rows import changed_values

_sql = Queries("storage", "windows")


@dataclass(frozen=True)
class LoadedWindows:
    """Those of one writer in one derived table."""

    session: Session
    dataset: int
    stage_id: str
    contract: Contract
    axis: Axis

    @property
    def _key(self) -> tuple[int, str, str]:
        """Other SQL, or the same in another time zone, may have other groups."""
        now = self.contract
        basis = to_json([now.logic, now.params, now.time_zone, self.axis.type])
        return self.dataset, self.stage_id, sha256(basis).hexdigest()[:16]

    async def add(self, windows: Sequence[Window]) -> None:
        if not (windows and self.axis.place_of("")):
            return
        starts, ends = ([bound.place for bound in side] for side in zip(*windows, strict=True))
        texts = {str(bound.place): bound.text for it in windows for bound in it}
        # Planned anew, since a plan from when there were few bounds would read them all.
        await self.session.select(_sql.note_bounds, *self._key, starts, ends, texts)

    async def forget(self, *, only_outdated: bool) -> None:
        *writer, basis = self._key
        await self.session.fetch(_sql.forget_bounds, *writer, basis if only_outdated else "")

    async def with_changes(
        self, source: Dataset, read: Read, column: Column, among: Sequence[Window]
    ) -> list[Window]:
        """The parts of `among` in which rows have come or gone since a read, expiry aside."""
        if not (among and read.change):
            return []
        if Change.UNRECORDED in read.change and (
            read.is_copied
            or not await self.session.fetchval(
                _sql.has_only_expiry_unrecorded, source.id, read.position, source.position
            )
        ):
            return list(among)
        changes = await changed_values(self.session, source, read, [column.name])
        name = quote(column.name)
        # OFFSET keeps the planner from the column's index, which would lead it through all windows.
        values = (
            f"select distinct {name} from ({' union all '.join(changes)} offset 0) heap"
            f" where {self.axis.contains(column, among)}"
        )
        place = self.axis.place_of(f"late.{name}") or "null"
        rows = await self.session.select(
            f"select distinct start.*, next.* from ({values}) late"
            f" left join lateral ({self._nearest(f'<= {place}', 'desc')}) start on true"
            f" left join lateral ({self._nearest('> coalesce(start.place, $1)', 'asc')}) next"
            f" on {place} is not null",
            Decimal("-Infinity"),
        )
        found = (
            Window(_bound(*row[:2]) or EVERYTHING.start, _bound(*row[2:]) or EVERYTHING.end)
            for row in rows
        )
        return within(found, among)

    def _nearest(self, condition: str, direction: str) -> str:
        dataset, stage_id, basis = self._key
        return (
            f"select place, text from {DATA_SCHEMA}.window_bounds where dataset_id = {dataset}"
            f" and stage_id = {literal(stage_id)} and basis = {literal(basis)}"
            f" and place {condition} order by place {direction} limit 1"
        )


def _bound(place: Decimal | None, text: str | None) -> Bound | None:
    return None if place is None else Bound(0, place, text)
