"""What a table's settings make of its columns: which of them are compared, and which tell time."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rerail.postgres import column_list, quote
from rerail.schemas.definitions import TableSettings
from rerail.schemas.errors import StepError
from rerail.schemas.tables import VALID_FROM, VALID_TO, Column, without_validity
from rerail.storage.columns import require, row_text, without_size
from rerail.workers.writes.flags import is_flagged

_INSTANT = "timestamp with time zone"
# For each type that can tell time, the least that a version lasts.
_TICKS = dict.fromkeys((_INSTANT, "timestamp without time zone"), "interval '1 microsecond'")
_TICKS |= dict.fromkeys(("date", "smallint", "integer", "bigint", "numeric"), "1")


def check_arriving(settings: TableSettings, columns: Sequence[Column]) -> None:
    for name in (it.name for it in columns if it.name in (VALID_FROM, VALID_TO)):
        raise StepError(
            f"The rows have a column {name}, and scd2 adds one of that name. Rename theirs: with "
            f"AS, or in a source with `rename_columns: {{{name}: given_{name}}}`."
        )
    require("key", settings.key, columns)
    require("latest_by", [*filter(None, [settings.latest_by])], columns)


def with_validity(settings: TableSettings, columns: Sequence[Column]) -> tuple[Column, ...]:
    """The two keep their place, or else come last. Their type follows that of `latest_by`."""
    time = next((it for it in columns if it.name == settings.latest_by), None)
    time = time or Column(name=VALID_FROM, type=_INSTANT)
    validity = {
        name: time.model_copy(update={"name": name, "type": without_size(time.type)})
        for name in (VALID_FROM, VALID_TO)
    }
    return tuple(({it.name: it for it in columns} | validity).values())


@dataclass(frozen=True)
class Versioning:
    """Its methods give SQL about the row with the alias `of`."""

    settings: TableSettings
    columns: Sequence[Column]  # the table's

    def __post_init__(self) -> None:
        require("track_columns", self.settings.track_columns, without_validity(self.columns))
        if self.time_type not in _TICKS:
            raise StepError(
                "Under scd2 `latest_by` must be a date, a timestamp or an exact number, and "
                f"{self.settings.latest_by} is {self.time_type}. Cast it, or declare its type."
            )

    @cached_property
    def names(self) -> list[str]:
        """Of the columns that arrive."""
        return [column.name for column in without_validity(self.columns)]

    @cached_property
    def _attributes(self) -> list[str]:
        settings = self.settings
        others = (*settings.key, settings.latest_by, settings.deleted_when)
        return [name for name in self.names if name not in others]

    @property
    def tracks_all(self) -> bool:
        listed = self.settings.track_columns
        return not listed or {*listed}.issuperset(self._attributes)

    @property
    def time_type(self) -> str:
        return next(column.type for column in self.columns if column.name == VALID_FROM)

    def tick_after(self, time: str) -> str:
        return f"({time} + {_TICKS[self.time_type]})::{self.time_type}"

    def tracked(self, of: str) -> str:
        names = [*self.settings.track_columns] or self._attributes
        return f'{row_text(names, of)} collate "C"'

    def is_live(self, of: str) -> str:
        if not self.settings.deleted_when:
            return "true"
        return f"not {is_flagged(self.columns, self.settings, of)}"

    def are_equal(self, one: str, other: str, *more: str) -> str:
        """Byte for byte, in the columns that arrive and in `more`."""
        rows = (f"row({column_list([*self.names, *more], of)})::record" for of in (one, other))
        return " *= ".join(rows)

    def last_seen(self, of: str) -> str:
        """Of a stored version: when the last of the rows that make it up was valid."""
        if latest_by := self.settings.latest_by:
            return f"greatest({of}.{VALID_FROM}, {of}.{quote(latest_by)})"
        return f"{of}.{VALID_FROM}"
