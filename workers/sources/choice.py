"""Which of the files' columns are loaded, and under which names."""

import re
from collections import Counter
from collections.abc import Sequence

from rerail.schemas.base import Model
from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError, suggestion
from rerail.schemas.tables import Column
from rerail.workers.sources.batches import Batch
from rerail.workers.sources.locations.patterns import shown_pattern
from rerail.workers.sources.names import plain_name
from rerail.workers.sources.swaps import refuse_swap

_UNNAMED = re.compile(r"column_\d+")


class Header(Model):
    """The columns of a file, against which those of the next are held."""

    usual: tuple[str, ...]
    others: tuple[str, ...] = ()  # those that are not loaded, or that a file may well lack


class ColumnChoice:
    def __init__(self, source: Source, known: Sequence[Column], header: Header | None) -> None:
        self.source = source
        self._is_open = source.new_columns == "add" or not known
        self._known = [column.name for column in known]
        self._expected = {*source.columns, *self._known}
        self._seen: set[str] = set()
        keeps_rows = known and source.keeps_rows
        self._first_header = (header or Header(usual=self._known)) if keeps_rows else None
        self.start()

    def start(self) -> None:
        """With the first file."""
        self.header = self._first_header
        self._loaded = {*self._known} if self.header else set()

    def keeps(self, file: str, name: str) -> bool:
        self._seen.add(name)
        written, name = name, self.source.rename_columns.get(name, name)
        if not {written, name}.isdisjoint(self.source.exclude_columns):
            self._seen.add(name)
            return False
        if self._is_open or name in self._expected:
            return True
        if self.source.new_columns == "fail":
            raise StepError(
                f"{file} has a new column, {name}, and `new_columns` is fail. "
                "Declare it under `columns`, or list it under `exclude_columns`."
            )
        return False

    def follow(self, file: str, header: Header) -> None:
        """Go on to the header of a file that has been read."""
        names = (*header.usual, *header.others)
        if before := self.header:
            gone = [name for name in before.usual if name not in names]
            met = {*self._loaded, *before.others}
            refuse_swap(file, self.source, gone, [name for name in names if name not in met])
        if names:
            self.header = header
            self._loaded.update(names)

    def note(self, name: str) -> bool:
        """In place of `keeps`, for a file of which only the names matter."""
        self._seen.add(name)
        return False

    @property
    def unmatched(self) -> list[str]:
        """The exclusions that no column has met. Files with no columns have nothing to leak."""
        return [n for n in self.source.exclude_columns if self._seen and n not in self._seen]

    def check_exclusions(self) -> None:
        """A typo would load the very column that was to be kept out."""
        for name in self.unmatched:
            raise StepError(
                f"{shown_pattern(self.source.file or '')} has no column {name}, which "
                f"`exclude_columns` names.{suggestion(plain_name(name), self._seen)}"
            )


class FileColumns:
    """Those of one file, while it is read."""

    def __init__(self, choice: ColumnChoice, file: str, format_: str) -> None:
        self._choice = choice
        self._file = file
        self._renames = choice.source.rename_columns
        self._written: dict[str, str] = {}  # the file's own name for each column
        self._kept: set[str] = set()
        self._is_sparse = format_ in ("json", "jsonl")  # a key may be left out where it is NULL
        self._values = Counter[str]()
        self._rows = 0

    @property
    def source(self) -> Source:
        """For the reader, which knows the file's own names."""
        source, declared = self._choice.source, self._choice.source.columns
        also = {new: declared[old] for new, old in self._renames.items() if old in declared}
        return source.model_copy(update={"columns": declared | also}) if also else source

    def keeps(self, written: str) -> bool:
        name = self._renames.get(written, written)
        if name in self._kept and self._written[name] == written:  # it is asked for every batch
            return True
        if (other := self._written.setdefault(name, written)) != written:
            raise StepError(
                f"{self._file} has both {other} and {written}, which `rename_columns` makes one "
                "column. Take that entry out, or mend the file."
            )
        if is_kept := self._choice.keeps(self._file, written):
            self._kept.add(name)
        return is_kept

    def renamed(self, batch: Batch) -> Batch:
        if self._renames:
            batch = batch.renamed(self._renames)
        if self._is_sparse:
            self._rows += len(batch)
            for name, values in zip(batch.rows.schema.names, batch.rows.columns, strict=True):
                self._values[name] += len(values) - values.null_count
        return batch

    def finish(self) -> None:
        def is_usual(name: str) -> bool:
            if name in self._choice.source.exclude_columns:  # it must not load under a new name
                return True
            if self._is_sparse:
                return 2 * self._values[name] > self._rows
            return name in self._kept and not _UNNAMED.fullmatch(name)

        others = [name for name in self._written if not is_usual(name)]
        header = Header(usual=[*filter(is_usual, self._written)], others=others)
        self._choice.follow(self._file, header)
