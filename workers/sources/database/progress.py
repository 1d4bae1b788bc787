"""How far a cursor source has read, and where its next read must start. Pure.

A transaction writes no cursor value below one that could be seen before it began. So each read
notes the highest value, then which transactions are open, and only then takes its snapshot. What
the snapshot misses is written by one of those, or is not below that value.
"""

from collections.abc import Mapping, Sequence

from pydantic import JsonValue

from rerail.schemas.base import Model

PREPARED = "prepared "  # starts the name of a transaction that awaits COMMIT PREPARED


class Straggler(Model):
    """An open transaction that may yet commit rows below the mark."""

    name: str
    floor: str | None  # the last mark from before it began, if there is one


class Progress(Model):
    of: str  # a hash of what is read, and by which cursor
    settings: str = ""  # and of those that shape its rows
    mark: str | None = None  # the highest cursor value
    rows_to_mark: int = 0  # of a number: how many of the highest rows were not above it
    stragglers: tuple[Straggler, ...] = ()  # oldest floor first
    edge: str | None = None  # a hash of the rows that the next read would fetch again
    types: Mapping[str, str] = {}  # a hash of each column's type upstream

    def adds_nothing_to(self, last: "Progress") -> bool:
        """Rows that come or go behind the cursor are not read."""
        return self.model_copy(update={"rows_to_mark": last.rows_to_mark}) == last


def advanced(
    last: Progress, mark: str | None, open_now: Sequence[str]
) -> tuple[Progress, str | None]:
    """The progress after this read, and the value to read from; None is the beginning.

    A straggler's rows cannot be seen while it is open, so it is gone back for once, when it ends.
    """
    noted = {straggler.name for straggler in last.stragglers}
    floors = [straggler.floor for straggler in last.stragglers if straggler.name not in open_now]
    start = floors[0] if floors else last.mark
    stragglers = [straggler for straggler in last.stragglers if straggler.name in open_now]
    stragglers += [
        # Preparing renames a transaction, so it may be any of those that seem to have ended.
        Straggler(name=name, floor=start if name.startswith(PREPARED) else last.mark)
        for name in open_now
        if name not in noted
    ]
    ages = [*(straggler.floor for straggler in last.stragglers), last.mark]
    stragglers.sort(key=lambda straggler: ages.index(straggler.floor))
    # Those with nothing below the mark need no note, which keeps an idle source's state the same.
    behind = [straggler for straggler in stragglers if straggler.floor != mark]
    return Progress(of=last.of, settings=last.settings, mark=mark, stragglers=behind), start


def held_back(
    last: Mapping[str, JsonValue], reached: Mapping[str, JsonValue]
) -> Mapping[str, JsonValue]:
    """The state after a read whose mark is not to be trusted. The next starts where it did."""
    now = Progress.model_validate(reached)
    if (last.get("of"), last.get("settings")) == (now.of, now.settings):
        return last
    return Progress(of=now.of, settings=now.settings).model_dump(mode="json")
