"""Under merge, a file that arrives late must not undo what files after it have said."""

from dataclasses import dataclass
from typing import Self

from rerail.schemas.errors import StepError
from rerail.schemas.tables import Layout
from rerail.storage import files
from rerail.storage.arrival import Arrival
from rerail.storage.columns import combined, converted
from rerail.storage.table import Table
from rerail.storage.tags import FILE, LOAD
from rerail.workers.sources.deliveries.file_order import by_name
from rerail.workers.sources.deliveries.selection import Selection
from rerail.workers.writes.flags import is_flagged
from rerail.workers.writes.keys import key_text, same_key
from rerail.workers.writes.merge import differs
from rerail.workers.writes.writing import Writing


@dataclass(frozen=True)
class Precedence:
    """Compares arriving rows with their rivals: those of the same key and `latest_by`."""

    table: Table
    how: Writing
    names: dict[int, str]  # of the loaded and the arriving files, by number
    places: dict[int, int]  # in the order of their first names, from 1
    unnumbered: dict[int, list[int]]

    @classmethod
    async def of(cls, table: Table, how: Writing, selection: Selection) -> Self:
        withdrawn = {it.number for it in selection.withdrawn.values()}
        standing = await files.standing(table.session, table.before.id)
        every = [
            (it.number, it.path, it.first_name) for it in standing if it.number not in withdrawn
        ]
        every += [(it.number, it.file.name, it.first_name) for it in selection.wanted]
        in_order = sorted({first_name for *_, first_name in every}, key=by_name)
        place_of = {first_name: place for place, first_name in enumerate(in_order, 1)}
        return cls(
            table,
            how,
            {number: name for number, name, _ in every},
            {number: place_of[first_name] for number, _, first_name in every},
            await files.unnumbered_loads(table),
        )

    async def witnesses(self, arrival: Arrival) -> dict[int, bool]:
        """The later files that may hold a row which is to change, each with whether it is needed.

        A row tells only the first file that gave it, or, from format 1, only its load.
        """
        contested = await self.table.session.select(
            f"select rival, load, min(place) from {self._rivalries(arrival)}"
            " where disagrees and rivals_place <= place group by 1, 2"
        )
        repeats = await files.repeats(self.table, self.places) if contested else {}
        found: dict[int, bool] = {}
        for rival, load, place in contested:
            needed = {number for number, repeated in repeats.items() if rival in repeated}
            needed.update(self.unnumbered.get(load, ()))
            # Format 1 kept no record of repeats, so its later files count if they are at hand.
            later = (it for after, some in self.unnumbered.items() if after > load for it in some)
            for number in (it for it in {*needed, *later} if self.places.get(it, 0) > place):
                found[number] = found.get(number, False) or number in needed
        return found

    async def drop_losers(self, arrival: Arrival) -> None:
        losers = f"select position from {self._rivalries(arrival)} where rivals_place > place"
        await arrival.discard(self.table.session, f"heap.ctid in ({losers})")

    async def refuse_disagreement(self, arrival: Arrival) -> None:
        key, latest_by = ", ".join(self.how.key), self.how.settings.latest_by
        for late, later, value in await self.table.session.select(
            f"select file, rival, key from {self._rivalries(arrival)}"
            " where rivals_place > place and disagrees"
            " order by place, rivals_place desc, key limit 1"
        ):
            fix = f", with the same {latest_by}. Set" if latest_by else ". Set `latest_by`, or"
            raise StepError(
                f"{self.names[late]} sorts before {self.names[later]}, which is loaded already. "
                f"They disagree on the key ({key}) = ({value}){fix} `file_order: name` to let the "
                "later name win, or `file_order: arrival` to let this file win."
            )

    def _rivalries(self, arrival: Arrival) -> str:
        """What follows FROM: a row for each arriving row and each of its rivals."""
        table, how = self.table, self.how
        layout = Layout(columns=combined(table.layout.columns, arrival.columns, arrival.declared))
        given = converted(layout, arrival.columns, "it", FILE, "ctid as _rerail_position")
        new, consulted = (
            f"(select {given} from {arrival.relation} it where {FILE} {sign} 0)" for sign in "><"
        )
        kept = converted(layout, table.layout.columns, "it", FILE, LOAD)
        stored = f"(select {kept} from {table.name} it)"
        heap_is_flagged, is_deleted = (
            is_flagged(layout.columns, how.settings, it) if how.settings.deleted_when else "false"
            for it in ("heap", "arriving")
        )
        is_rival = f"{same_key(how.key)} and {how.ties()}"
        disagrees = f"{differs(layout)} and not ({heap_is_flagged} and {is_deleted})"

        def against(rivals: str, on: str, file: str, load: str, disagrees: str) -> str:
            places = (files.looked_up(self.places, it) for it in (f"arriving.{FILE}", file))
            return (
                f"select arriving._rerail_position, {key_text(how.key, 'arriving')},"
                f" arriving.{FILE}, {file}, {', '.join(places)}, {load}, {disagrees}"
                f" from {new} arriving join {rivals} heap on {on}"
            )

        number, load = files.number_of_row(self.unnumbered), f"heap.{LOAD}"
        selects = [
            against(stored, is_rival, number, load, disagrees),
            against(consulted, is_rival, f"-heap.{FILE}", "0", disagrees),
        ]
        if tombstones := how.tombstones(table, layout.columns):
            is_absent = f"not exists (select from {stored} heap where {same_key(how.key)})"
            on = f"{tombstones.ties('heap', 'arriving')} and {is_absent}"
            selects.append(against(tombstones.standing, on, number, load, f"not {is_deleted}"))
        names = "position, key, file, rival, place, rivals_place, load, disagrees"
        return f"({' union all '.join(selects)}) rivalries ({names})"
