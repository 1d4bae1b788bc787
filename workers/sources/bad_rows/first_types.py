"""In a first load, a few words among numbers or dates are bad rows, as they would be later on."""

from collections.abc import Iterable
from dataclasses import replace

import pyarrow as pa

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.schemas.tables import Column
from rerail.storage.tags import FILE
from rerail.workers.sources import arrays
from rerail.workers.sources.batches import Batch
from rerail.workers.sources.edges.shapes import MEND_IT
from rerail.workers.sources.inference.table import TableTyping

_WORD = r"\D*[^\d\s]\D*"  # with a digit it may be a code, which makes the column one of codes
_VALUES_PER_WORD = 20
_ENOUGH = 1000  # values, to tell a column of words


def types_but_for_words(
    batches: Iterable[Batch], source: Source, typed: Iterable[Column] = ()
) -> list[Column]:
    """The columns that only a few words keep from a type. Those `typed` are known to have none."""
    settled = {FILE, *source.columns, *(column.name for column in typed)}
    trials: dict[str, _Trial] = {}
    for batch in batches:
        for name in batch.rows.schema.names:
            if name not in settled:
                trials.setdefault(name, _Trial(name, source)).observe(batch)
        if not any(trial.is_open for trial in trials.values()):
            return []
    return [column for trial in trials.values() if (column := trial.column())]


class _Trial:
    """The type of a column without its words."""

    def __init__(self, name: str, source: Source) -> None:
        self.is_open = True
        self._name = name
        self._typing = TableTyping(source, {}, ())
        self._values = self._words = 0

    def observe(self, batch: Batch) -> None:
        if not self.is_open:
            return
        values = arrays.texts(batch.rows, self._name)
        self._values += len(values) - values.null_count
        # A header or a footer is no bad row, and is left to fail the step.
        if batch.strays.get(self._name, MEND_IT) == MEND_IT:
            words = arrays.matching(values, _WORD)
            self._words += words.true_count
            values = arrays.nulled(values, words)
        try:
            self._typing.observe(replace(batch, rows=pa.record_batch({self._name: values})))
        except StepError:  # the load itself will say what is wrong
            self.is_open = False
        if self._values >= _ENOUGH and 2 * self._words > self._values:
            self.is_open = False

    def column(self) -> Column | None:
        has_few = 0 < self._words * _VALUES_PER_WORD <= self._values
        plan = self._typing.guess() if self.is_open and has_few else None
        return next((it for it in plan.columns if it.type != "text"), None) if plan else None
