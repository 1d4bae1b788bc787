"""The faults of a key that would fail a run, found without a server for a preview."""

from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

from rerail.schemas.definitions import Source
from rerail.storage.tags import FILE
from rerail.workers.sources.batches import Batch
from rerail.workers.sources.inference.dates import date_family, zero_padded
from rerail.workers.sources.inference.numbers import is_number
from rerail.workers.sources.inference.table import Plan
from rerail.workers.writes.keys import two_rows_error


class _Winner(NamedTuple):
    rank: tuple[Any, ...]
    digest: int  # of the row
    is_tied: bool = False  # with a different row


class KeyCheck:
    """As in a run, the highest `latest_by` wins, and then the later file."""

    def __init__(self, source: Source, plan: Plan) -> None:
        self._source = source
        self._plan = plan
        self._types = {column.name: column.type for column in plan.columns}
        self._files: dict[str, int] = {}
        self._winners: dict[tuple[object, ...], _Winner] = {}

    def observe(self, batch: Batch) -> None:
        texts, latest_by = self._plan.convert(batch).to_pydict(), self._source.latest_by
        values = {name: self._meant(name, column) for name, column in texts.items()}
        keys = zip(*(values[name] for name in self._source.key), strict=True)
        latest = values[latest_by] if latest_by else [None] * len(batch)
        files = batch.rows.column(FILE).to_pylist()
        rows = zip(*values.values(), strict=True)
        for index, (key, time, file, row) in enumerate(zip(keys, latest, files, rows, strict=True)):
            if None in key:
                name = self._source.key[key.index(None)]
                raise batch.place(index).error(
                    "the row has NULL in its key. Mend it, or change `key`.", column=name
                )
            order = self._files.setdefault(str(file), len(self._files))
            if self._source.table_strategy == "scd2":  # which keeps a row for each time and file
                if latest_by and time is None:
                    raise batch.place(index).error("the row has no time.", column=latest_by)
                key = (*key, time, file)
            self._enter(key, _Winner((time is not None, time, order), hash(row)))

    def refuse_ties(self) -> None:
        for key, winner in self._winners.items():
            if winner.is_tied:
                source = self._source
                raise two_rows_error(
                    source.key, ", ".join(map(str, key[: len(source.key)])), source.latest_by
                )

    def _enter(self, key: tuple[object, ...], row: _Winner) -> None:
        best = self._winners.setdefault(key, row)
        if row.rank == best.rank:
            if row.digest != best.digest:
                self._winners[key] = best._replace(is_tied=True)
        elif _may_beat(row, best):
            self._winners[key] = row

    def _meant(self, name: str, texts: list[Any]) -> list[Any]:
        kind = self._types[name]
        parse = _number if is_number(kind) else _moment if date_family(kind) else None
        return [text and parse(text) for text in texts] if parse else texts


def _may_beat(row: _Winner, best: _Winner) -> bool:
    try:
        return row.rank > best.rank
    except (TypeError, ArithmeticError):  # only the server can order the two
        return True


def _number(text: str) -> object:
    number = Decimal(text)
    return "NaN" if number.is_nan() else number  # in PostgreSQL it equals itself


def _moment(text: str) -> object:
    try:
        return datetime.fromisoformat(zero_padded(text))
    except ValueError:
        return text
