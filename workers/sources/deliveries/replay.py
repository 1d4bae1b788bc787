"""Under scd2, files that cannot simply be added to the versions that the table has.

The source is then replayed: all its files are loaded again in their order, with the times at which
they first came, and only the versions that come out otherwise are touched.
"""

from dataclasses import dataclass

from rerail.postgres import Session
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset
from rerail.storage.arrival import Arrival
from rerail.storage.table import Table
from rerail.workers.sources.deliveries.delivery import Delivery
from rerail.workers.sources.deliveries.file_order import by_name
from rerail.workers.sources.deliveries.retyping import can_load_all_again
from rerail.workers.sources.deliveries.selection import Selection, Wanted
from rerail.workers.writes.scd2.late_rows import LateRows
from rerail.workers.writes.writing import Writing

_BY_ARRIVAL = "set `file_order: arrival` to take it as the newest"


@dataclass(frozen=True)
class Replay:
    session: Session
    dataset: Dataset
    delivery: Delivery
    news: Selection

    async def is_needed_by_files(self) -> bool:
        """As far as their names and records tell."""
        source = self.delivery.source
        for name in (name for name, record in self.news.withdrawn.items() if self._counted(name)):
            way_on = "roll back to before the run that loaded it"
            if source.changed_files == "replace":
                way_on += ", or set `changed_files: add` to take it as a further file"
            return await self._require(f"{name} has changed", way_on)
        for late in self._late if source.delete_missing else ():
            if not source.latest_by:
                raise self._out_of_order(late)
            if any(it.file == late.file and it.state == "changed" for it in self.news.found):
                raise StepError(
                    f"{late.file.name} has changed, and {self._sorts_before}. If it has been "
                    f"corrected, set `changed_files: replace`. Otherwise {_BY_ARRIVAL}."
                )
            return await self._require(f"{late.file.name} {self._sorts_before}", _BY_ARRIVAL)
        return False

    async def is_needed_by_rows(self, table: Table, arrival: Arrival, how: Writing) -> bool:
        source, late = self.delivery.source, {it.number: it for it in self._late}
        if source.delete_missing or not (arrival.rows and table.before.built):
            return False
        if not (rows := LateRows.of(table, arrival, how)):
            return False
        if late and (found := await rows.first_disputed(late)):
            file, key = late[found[0]], f"the key ({', '.join(how.key)}) = ({found[1]})"
            if not source.latest_by:
                raise self._out_of_order(file, f", and it changes {key}")
            what = f"{file.file.name} {self._sorts_before}, and it disputes {key}"
            if source.file_order is None:
                raise StepError(
                    f"{what}, with the same {source.latest_by}. Set `file_order: name` to let the "
                    "later name win, or `file_order: arrival` to let this file win."
                )
            return await self._require(what, "set `file_order: arrival` to let this file win")
        return await rows.need_overwritten_values() and await self._is_possible()

    def _counted(self, name: str) -> bool:
        """Whether its earlier content has had an effect."""
        return bool(self.news.withdrawn[name].rows or self.delivery.source.delete_missing)

    @property
    def _last(self) -> str:
        return max((it.first_name for it in self.delivery.loaded.values()), key=by_name, default="")

    @property
    def _late(self) -> list[Wanted]:
        if self.delivery.source.file_order == "arrival":
            return []
        last = by_name(self._last)
        return [it for it in self.news.wanted if by_name(it.first_name) < last]

    @property
    def _sorts_before(self) -> str:
        return f"sorts before {self._last}, which is loaded already"

    def _out_of_order(self, late: Wanted, more: str = "") -> StepError:
        return StepError(
            f"{late.file.name} {self._sorts_before}{more}. Without `latest_by` it has no time "
            f"before that. Roll back to where it belongs, or {_BY_ARRIVAL}."
        )

    async def _is_possible(self) -> bool:
        return await can_load_all_again(self.session, self.dataset, self.delivery.source, self.news)

    async def _require(self, cause: str, way_on: str) -> bool:
        if await self._is_possible():
            return True
        at_hand = self.news.intact | {it.number for it in self.news.withdrawn.values()}
        gone = (it.path for it in self.delivery.loaded.values() if it.number not in at_hand)
        lack = "some were loaded with other contents or settings. Rebuild the source, or"
        if path := next(gone, None):
            lack = f"{path} is gone. Put it back, or"
        raise StepError(f"{cause}, so all files have to be loaded again. But {lack} {way_on}.")
