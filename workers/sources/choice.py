"""Which of the files' columns are loaded."""

from collections.abc import Sequence

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError, suggestion
from rerail.schemas.tables import Column
from rerail.workers.sources.names import plain_name
from rerail.workers.sources.patterns import shown_pattern


class ColumnChoice:
    def __init__(self, source: Source, known: Sequence[Column]) -> None:
        self._source = source
        self._is_open = source.new_columns == "add" or not known
        self._expected = {*source.columns, *(column.name for column in known)}
        self._seen: set[str] = set()

    def keeps(self, file: str, name: str) -> bool:
        self._seen.add(name)
        if name in self._source.exclude_columns:
            return False
        if self._is_open or name in self._expected:
            return True
        if self._source.new_columns == "fail":
            raise StepError(
                f"{file} has a new column, {name}, and `new_columns` is fail. "
                "Declare it under `columns`, or list it under `exclude_columns`."
            )
        return False

    def note(self, name: str) -> bool:
        """In place of `keeps`, for a file of which only the names matter."""
        self._seen.add(name)
        return False

    @property
    def unmatched(self) -> list[str]:
        """The exclusions that no column has met. Files with no columns have nothing to leak."""
        return [n for n in self._source.exclude_columns if self._seen and n not in self._seen]

    def check_exclusions(self) -> None:
        """A typo would load the very column that was to be kept out."""
        for name in self.unmatched:
            raise StepError(
                f"{shown_pattern(self._source.file or '')} has no column {name}, which "
                f"`exclude_columns` names.{suggestion(plain_name(name), self._seen)}"
            )
