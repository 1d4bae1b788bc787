"""Turns the events of some keys into their versions. It only builds SQL.

An event says that at some time a key had these values, or was deleted. A stored version stands for
the events that made it: its first row, its last and its end. The times of the others are kept as
*sightings*. So the versions do not depend on the order in which the events came.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from rerail.postgres import column_list, quote
from rerail.schemas.tables import VALID_FROM, VALID_TO
from rerail.storage.tags import FILE
from rerail.storage.tombstones import Tombstones
from rerail.workers.writes.keys import same_key
from rerail.workers.writes.scd2.versioning import Versioning

AT, LIVE = "_rerail_at", "_rerail_live"
ORDER = "_rerail_order"  # of events at one time, the highest wins. Those that arrive are above 0
IS_VERSION = "_rerail_is_version"  # it is the last row of a version, and so gives its values
IS_SIGHTING = "_rerail_is_sighting"  # no version tells of its time
_STARTS = "_rerail_starts"


@dataclass(frozen=True)
class Timeline:
    versioning: Versioning
    stored: str  # a table of the versions that the new events may touch
    sightings: Tombstones | None

    def events(self, of: str, at: str, live: str, order: str, starts: str = "false") -> str:
        """The select list of events that have the values of `of`."""
        versioning, values = self.versioning, {it: f"{of}.{quote(it)}" for it in self._names}
        if latest_by := versioning.settings.latest_by:
            values[latest_by] = f"least({values[latest_by]}, {at})"
        values |= {AT: f"({at})::{versioning.time_type}", LIVE: live, ORDER: order, _STARTS: starts}
        return "select " + ", ".join(f"{value} as {quote(it)}" for it, value in values.items())

    def folded(self, arriving: str) -> str:
        """A SELECT of one event for each key and time, of those that arrive and those stored."""
        key, names = self._key, column_list(self._names)
        tracked = self.versioning.tracked("event")
        # A key that is deleted at the very time of a row of it keeps that version for one tick.
        has_row = f"bool_or({LIVE}) over (partition by {key}, {AT} order by {ORDER})"
        return f"""
            with every as (
                select *, {ORDER} > 0 and not {LIVE} and {has_row} as _rerail_waits,
                    bool_or({_STARTS}) over (partition by {key}, {AT}) as _rerail_stays_apart
                from ({" union all ".join([arriving, *self._stored_events()])}) event
            ), winners as (
                select distinct on ({key}, {AT}) * from (
                    select {names}, {LIVE}, _rerail_stays_apart,
                        case when _rerail_waits then {self.versioning.tick_after(AT)}
                            else {AT} end as {AT},
                        case when _rerail_waits then -1 else {ORDER} end as {ORDER}
                    from every
                ) event order by {key}, {AT}, {ORDER} desc
            ), compared as (
                select *, coalesce(lag({LIVE}) over by_time, false) as _rerail_was_live,
                    {LIVE} and (
                        _rerail_stays_apart or lag({LIVE}) over by_time is not true
                        or {tracked} <> lag({tracked}) over by_time
                    ) as {_STARTS}
                from winners event window by_time as (partition by {key} order by {AT})
            ), bounded as (
                select *, max({AT}) filter (where {_STARTS}) over by_time as {VALID_FROM},
                    lead({AT}) over by_time as {VALID_TO},
                    {LIVE} and lead({LIVE} and not {_STARTS}) over by_time is not true
                        as {IS_VERSION}
                from compared window by_time as (partition by {key} order by {AT})
            )
            select {names}, {VALID_FROM}, {VALID_TO}, {AT}, {ORDER}, {IS_VERSION}, case
                when {LIVE} then not ({_STARTS} or {IS_VERSION}) else not _rerail_was_live
            end as {IS_SIGHTING} from bounded
        """

    def _stored_events(self) -> Iterator[str]:
        versioning, stored = self.versioning, f"from {self.stored} heap"
        start, end, tracked = f"heap.{VALID_FROM}", f"heap.{VALID_TO}", versioning.tracked("heap")
        # Versions that differ only in a column which is no longer tracked stay two.
        is_like_the_last = (
            f"coalesce(lag(({tracked}, {end})) over (partition by {self._key} order by {start})"
            f" = ({tracked}, {start}), false)"
        )
        yield f"{self.events('heap', start, 'true', '0', is_like_the_last)} {stored}"
        yield f"{self.events('heap', end, 'false', '-1')} {stored} where {end} is not null"
        if versioning.settings.latest_by:
            last = versioning.last_seen("heap")
            yield f"{self.events('heap', last, 'true', '0')} {stored} where {last} > {start}"

    def seen(self, keys: str, since: str) -> str:
        """The events of the sightings of these keys. Each had the values of its version, if any."""
        assert self.sightings is not None
        at, key = "sighting.latest", self.versioning.settings.key
        values = (f"{'arriving' if name in key else 'heap'}.{quote(name)}" for name in self._names)
        return f"""
            {self.events("event", AT, LIVE, "0")} from (
                select {", ".join(values)}, {at} as {AT}, heap.{VALID_FROM} is not null as {LIVE}
                from {keys} arriving cross join lateral (
                    select latest from {self.sightings.standing} it
                    where digest = {self.sightings.digest("arriving")} offset 0
                ) sighting left join {self.stored} heap on {same_key(key)}
                    and heap.{VALID_FROM} <= {at} and (heap.{VALID_TO} <= {at}) is not true
                where heap.{VALID_FROM} is not null or {at} >= arriving.{since}
            ) event
        """

    @property
    def _key(self) -> str:
        return column_list(self.versioning.settings.key)

    @property
    def _names(self) -> list[str]:
        return [*self.versioning.names, FILE]
