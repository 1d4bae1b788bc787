"""Brings files into a table that has rows already, even if they are late or have been corrected.

Under merge, both come to the same thing: the keys at stake are settled again, with those loaded
files that have a say in them. If one of these is gone, the step fails.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace

from rerail.schemas.errors import StepError
from rerail.schemas.tables import LoadedFile
from rerail.storage import files, tombstones
from rerail.storage.arrival import Arrival
from rerail.storage.columns import require
from rerail.storage.table import Table
from rerail.storage.tags import FILE
from rerail.workers.sources.deliveries.delivery import Delivery
from rerail.workers.sources.deliveries.file_order import by_name
from rerail.workers.sources.deliveries.instalments import extract_again
from rerail.workers.sources.deliveries.precedence import Precedence
from rerail.workers.sources.deliveries.retyping import refuse_outlived_types
from rerail.workers.sources.deliveries.selection import Selection
from rerail.workers.sources.deliveries.withdrawal import Withdrawal
from rerail.workers.sources.extraction import Asked, Extraction
from rerail.workers.sources.files import extract_files
from rerail.workers.writes.writing import Writing


@dataclass(frozen=True)
class Revision:
    table: Table
    how: Writing
    asked: Asked
    delivery: Delivery
    news: Selection

    async def extract(self) -> Extraction:
        table, how, news = self.table, self.how, self.news
        withdrawal = await Withdrawal.of(table, how, news) if news.withdrawn else None
        source, outlived = self.delivery.source, self.delivery.outlived
        if withdrawal and outlived:
            await refuse_outlived_types(
                table, source, news, outlived, withdrawal.rows, how.as_typed
            )
        extraction = await extract_files(source, news, self.asked)
        if not how.notes_repeats:
            return replace(extraction, withdrawn=withdrawal.rows if withdrawal else None)
        if extraction.columns:
            require("key", how.key, extraction.columns)
            require("latest_by", [*filter(None, [how.settings.latest_by])], extraction.columns)
        if withdrawal and not await withdrawal.is_overruled_by(self._arrival(extraction)):
            extraction = await self._from_all_files(withdrawal)
        elif extraction.columns:
            extraction = await self._in_their_place(extraction)
        if withdrawal:
            await files.withdraw(table, withdrawal.successors)
        return extraction

    async def _from_all_files(self, withdrawal: Withdrawal) -> Extraction:
        """Any file may have the row that now wins a key."""
        table, source = self.table, self.delivery.source
        standing = await files.standing(table.session, table.before.id)
        others = [it for it in standing if it.number not in withdrawal.successors]
        if gone := self._first_gone(others):
            changed = next(it for it in self.news.found if it.file.name in self.news.withdrawn)
            way_on = "set `changed_files: add`, which keeps the rows that it no longer has"
            if changed.state == "cut":
                way_on = "roll back the run that loaded it while it was cut off"
            what = gone.path if gone in self.delivery.loaded.values() else f"an earlier {gone.path}"
            raise StepError(
                f"{changed.file.name} has changed, so {what} may now win some of its keys, but "
                f"that file is gone. Put it back, or {way_on}."
            )
        every = self.news.consulting({it.number for it in others}, source)
        if source.file_order is None and self._is_late():
            arrival = self._arrival(await extract_files(source, every, self.asked))
            if arrival.columns:
                await (await Precedence.of(table, self.how, self.news)).refuse_disagreement(arrival)
        whole = [replace(it, rows_loaded=0, is_consulted=False) for it in every.wanted]
        extraction = await extract_again(
            table.before.id, source, replace(every, wanted=whole), self.asked
        )
        await tombstones.clear(table, self.how.catalog.id_of(self.how.stage))
        return replace(extraction, withdrawn=f"(heap.{FILE} <> 0 or {withdrawal.rows})")

    def _is_late(self) -> bool:
        loaded = self.delivery.loaded.values()
        last = max((by_name(it.first_name) for it in loaded), default=by_name(""))
        is_by_name = self.delivery.source.file_order != "arrival"
        return is_by_name and any(by_name(it.first_name) < last for it in self.news.wanted)

    async def _in_their_place(self, extraction: Extraction) -> Extraction:
        """Without the rows that were only consulted, or that lose to a later file."""
        arrival, has_consulted = (
            self._arrival(extraction),
            any(it.is_consulted for it in self.news.wanted),
        )
        if self._is_late():
            precedence = await Precedence.of(self.table, self.how, self.news)
            if witnesses := await precedence.witnesses(arrival):
                extraction, has_consulted = await self._with_witnesses(witnesses), True
                arrival = self._arrival(extraction)
            if self.delivery.source.file_order == "name":
                await precedence.drop_losers(arrival)
            else:
                await precedence.refuse_disagreement(arrival)
        if has_consulted:
            await arrival.discard(self.table.session, f"heap.{FILE} < 0")
        return replace(extraction, rows=arrival.rows)

    async def _with_witnesses(self, witnesses: dict[int, bool]) -> Extraction:
        # A file that has other content by now speaks for itself.
        changed = {it.record for it in self.news.found if it.state == "changed"}
        unchanged = (it for it in self.delivery.loaded.values() if it not in changed)
        if gone := self._first_gone([it for it in unchanged if witnesses.get(it.number)]):
            raise StepError(
                f"{self.news.wanted[0].file.name} sorts before {gone.path}, which is loaded "
                "already. They may disagree on a key, and that file is gone. Put it back, or set "
                "`file_order: arrival` to let this file win."
            )
        source = self.delivery.source
        return await extract_files(source, self.news.consulting(witnesses, source), self.asked)

    def _first_gone(self, records: Collection[LoadedFile]) -> LoadedFile | None:
        at_hand = self.news.intact
        return next((it for it in records if it.number not in at_hand), None)

    def _arrival(self, extraction: Extraction) -> Arrival:
        return extraction.arrival(self.delivery.source, self.asked)
