"""The events that one batch of arriving rows stands for. It only builds SQL."""

from dataclasses import dataclass

from rerail.postgres import column_list, quote
from rerail.schemas.tables import VALID_FROM, VALID_TO
from rerail.storage.table import Table
from rerail.storage.tags import FILE, LOAD
from rerail.workers.writes.bad_keys import BadKeys
from rerail.workers.writes.keys import same_key
from rerail.workers.writes.scd2.timeline import AT, ORDER, Timeline
from rerail.workers.writes.scd2.versioning import Versioning

SINCE, IS_MISSING = "_rerail_since_time", "_rerail_is_missing"
PLACE = "_rerail_place"
IS_OLD = "_rerail_is_old"  # it is not of an earlier batch of this load


@dataclass(frozen=True)
class Batch:
    versioning: Versioning
    table: Table
    own_rows: str  # a condition on `heap`
    rows: str  # a SELECT in brackets, of the table's columns, `AT` and `ORDER`
    time: str  # an expression: that of its run, unless `latest_by` tells the times
    all_keys: str | None = None  # of the complete set, if it is one
    bad_keys: BadKeys | None = None  # of that set

    @property
    def is_present(self) -> bool:
        """Whether it tells how its keys are now, whatever the times of their stored versions."""
        return bool(self.all_keys) or not self.versioning.settings.latest_by

    @property
    def as_first_versions(self) -> str:
        """The quick way into a new table, unless `obstacles` selects a row."""
        names = column_list([*self.versioning.names, FILE])
        end = f"null::{self.versioning.time_type} as {VALID_TO}"
        return f"(select {names}, {AT} as {VALID_FROM}, {end} from {self.rows} it)"

    @property
    def obstacles(self) -> str:
        return (
            f"select from {self.rows} it group by {column_list(self.versioning.settings.key)}"
            f" having count(*) > 1 or not bool_and({self.versioning.is_live('it')}) limit 1"
        )

    @property
    def changed_keys(self) -> str:
        """A SELECT of those with a row that the table lacks, each with its earliest time."""
        versioning = self.versioning
        is_equal = (
            f"{versioning.are_equal('heap', 'arriving')} and {versioning.is_live('arriving')}"
        )
        ends = ["is null"] if self.is_present else ["is null", f"> arriving.{AT}"]
        is_new = " and ".join(
            f"not exists (select from {self.table.name} heap"
            f" where {self._same_key} and heap.{VALID_TO} {end} and {is_equal})"
            for end in ends
        )
        key = column_list(versioning.settings.key)
        return (
            f"select {key}, min({AT}) as {SINCE}, false as {IS_MISSING} from {self.rows} arriving"
            f" where {is_new} group by {key}"
        )

    def stored(self, keys: str) -> str:
        """A SELECT of the versions that its rows may touch, for the keys in that table."""
        table = self.table
        return " union all ".join(
            f"select heap.ctid as {PLACE}, heap.{LOAD} <> {table.serial} as {IS_OLD},"
            f" {column_list([*table.layout.names, FILE], 'heap')} from {keys} arriving"
            f" join {table.name} heap on {self._same_key} and heap.{VALID_TO} {end}"
            for end in ("is null", f">= arriving.{SINCE}")
        )

    @property
    def missing_keys(self) -> str:
        """Likewise, of those that the complete set lacks."""
        return (
            f"select {column_list(self.versioning.settings.key)}, {VALID_FROM}, true"
            f" from {self.table.name} heap where {VALID_TO} is null and {self.own_rows}"
            f" and not exists (select from {self.all_keys} arriving where {self._same_key})"
            f" and {self.bad_keys.lack_it if self.bad_keys else 'true'}"
        )

    def events(self, timeline: Timeline, keys: str) -> str:
        """A SELECT, for the keys in that table."""
        versioning = self.versioning
        is_live = versioning.is_live("arriving")
        is_news = f"{self._same_key} and arriving.{AT} >= heap.{SINCE}"
        rows = f"(select arriving.* from {self.rows} arriving join {keys} heap on {is_news})"
        if not self.is_present:
            return f"{timeline.events('arriving', AT, is_live, ORDER)} from {rows} arriving"
        # The newest row of a key comes after all that the table knows of it.
        key, last = column_list(versioning.settings.key), "heap._rerail_last"
        is_tie_allowed = "heap._rerail_is_open" if versioning.settings.latest_by else "false"
        is_behind = (
            f"coalesce({AT} = _rerail_newest"
            f" and ({AT} < {last} or {AT} = {last} and not {is_tie_allowed}), false)"
        )
        at = f"case when {is_behind} then {self._after(last)} else {AT} end"
        closed = self._after(versioning.last_seen("heap"))
        return f"""
            {timeline.events("arriving", at, is_live, ORDER)} from (
                select *, max({AT}) over (partition by {key}) as _rerail_newest from {rows} it
            ) arriving left join (
                select {key}, bool_or({VALID_TO} is null) as _rerail_is_open,
                    max(greatest({versioning.last_seen("it")}, {VALID_TO})) as _rerail_last
                from {timeline.stored} it group by {key}
            ) heap on {self._same_key}
            union all
            {timeline.events("heap", closed, "false", "1")}
            from {timeline.stored} heap join {keys} arriving on {self._same_key}
            where {IS_MISSING} and heap.{VALID_TO} is null
        """

    def _after(self, last: str) -> str:
        return f"greatest({self._own_time}, {self.versioning.tick_after(last)})"

    @property
    def _own_time(self) -> str:
        """With `latest_by`, a complete set is as recent as its newest row, or the table's."""
        if (latest_by := self.versioning.settings.latest_by) is None:
            return self.time
        return (
            f"greatest((select max({AT}) from {self.rows} it), (select max({quote(latest_by)})"
            f" from {self.table.name} heap where {VALID_TO} is null and {self.own_rows}))"
        )

    @property
    def _same_key(self) -> str:
        return same_key(self.versioning.settings.key)
