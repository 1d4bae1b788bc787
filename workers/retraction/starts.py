"""From which load on a source's files have to be read again. Pure."""

from collections.abc import Sequence

from rerail.schemas.definitions import Source
from rerail.schemas.retractions import FileVersion, Retraction
from rerail.workers.sources.deliveries.selection import place_of


class Lifetimes:
    """When each file first came, and when what the table has of it last changed."""

    def __init__(self, versions: Sequence[FileVersion], earlier: Sequence[Retraction]) -> None:
        self._first = {it.number: it.load for it in reversed(versions)}
        self._last = {it.number: it.replaced_by or it.load for it in versions}
        for retraction in earlier:
            for number in (it.record.number for it in retraction.files):
                self._last[number] = max(self._last.get(number, 0), retraction.by)

    def first(self, number: int) -> int:
        return self._first[number]

    def start(self, source: Source, retraction: Retraction, staying: Sequence[FileVersion]) -> int:
        """The latest that leaves each file wholly before it or wholly after it.

        Under merge, the files after it must also be those that win a tie.
        """
        start = min(self._first[it.record.number] for it in retraction.files)
        places = {it.number: place_of(source, it.first_name, it.arrived) for it in staying}
        while True:
            again = [it for it, load in self._last.items() if load >= start and it in self._first]
            later = [place for number, place in places.items() if self._first[number] >= start]
            if later and source.table_strategy == "merge":
                lowest = min(later)
                again += (number for number, place in places.items() if place > lowest)
            if (earliest := min(map(self._first.__getitem__, again))) >= start:
                return start
            start = earliest
