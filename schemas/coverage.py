"""Which windows a stage has loaded into a table, and which it still owes. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass

from rerail.schemas.contracts import Contract, Loaded
from rerail.schemas.windows import EVERYTHING, Window, merged, within, without


@dataclass(frozen=True)
class Coverage:
    """What is on record, in the order of the window's column."""

    column_type: str
    own: Window | None = None  # that the run's parameters give
    covered: Sequence[Window] = ()
    settled: Sequence[Window] = ()
    due: Sequence[Window] = ()  # those of its ticks that have ended
    under_way: Sequence[Window] = ()  # those of its other ticks
    gaps: Sequence[Window] = ()  # those of them that the run is to make up
    made_up: Sequence[Window] | None = None  # see `Loaded`; None under `load: window`
    unwatched: Sequence[Window] = ()  # loaded in format 1, which did not look for late rows
    is_early: bool = False  # a history's own window stays open, as when it has not ended
    problem: str | None = None  # with the run's parameters

    @property
    def open(self) -> list[Window]:
        return without(merged(self.due), self.settled)

    @property
    def awaited(self) -> list[Window]:
        """The gaps, and what ticks are yet to load."""
        return without(merged(self.due, self.under_way), self.settled)

    @property
    def asked(self) -> list[Window]:
        """What an increment loads, besides late rows."""
        return [it for it in (*self.gaps, self.own) if it and not it.is_empty]

    def gaps_for(self, contract: Contract) -> list[Window]:
        """A history gets one chance, and its inputs may not have come past the run's own window."""
        gaps = without(self.open, [self.own] if self.own else [])
        if not contract.history:
            return gaps
        return within(gaps, [Window(EVERYTHING.start, self.own.end)] if self.own else [])

    def after_increment(self) -> Loaded:
        settled = merged(self.settled, self.gaps if self.is_early else self.asked)
        made_up = [] if self.made_up is None else merged(self.made_up, self.gaps)
        return _loaded(merged(self.covered, self.asked), settled, made_up)

    def after_rebuild(self, contract: Contract) -> Loaded:
        """It reads every row of its inputs, in whichever window, and so leaves no gap."""
        own = [self.own] if self.own else []
        covered = merged(own) if contract.reads_its_window else [EVERYTHING]
        return _loaded(covered, merged(self.settled, self.due, [] if self.is_early else own))


def _loaded(
    covered: Sequence[Window], settled: Sequence[Window], made_up: Sequence[Window] = ()
) -> Loaded:
    return Loaded(
        covered=[it.bounds for it in covered],
        settled=[it.bounds for it in settled],
        made_up=[it.bounds for it in made_up],
    )
