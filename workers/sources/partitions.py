"""The columns that `key=value` folders give the files in them, as Hive and Spark lay them out."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.compute as pc

from rerail.schemas.definitions import Source
from rerail.settings import VARIABLE, variable
from rerail.workers.sources import arrays
from rerail.workers.sources.batches import Batch, Keep
from rerail.workers.sources.names import column_names
from rerail.workers.sources.places import shown

_PARTITION = re.compile(r"(?<![^/])([^/=]+)=([^/]*)(?=/)")
_NO_VALUE = ("__HIVE_DEFAULT_PARTITION__", "NULL", "")  # DuckDB writes the second


def partitions_of(name: str) -> list[tuple[str, str]]:
    """As they are written in the name of a file."""
    return _PARTITION.findall(name)


def with_partitions(
    batches: Iterable[Batch], file: str, source: Source, keep: Keep
) -> Iterator[Batch]:
    folders = partitions_of(file)
    names = column_names(tuple(unquote(key) for key, _ in folders))
    values = {name: _value(it, source) for name, (_, it) in zip(names, folders, strict=True)}
    for batch in batches:
        rows = batch.rows
        # An empty JSON file names no columns, and so leaves the table's as they are.
        for name in filter(keep, values if len(rows) or rows.num_columns else ()):
            if name in rows.schema.names:
                _refuse_other_values(batch, name, values[name])
            else:
                column = pa.repeat(pa.scalar(values[name], pa.string()), len(rows))
                rows = rows.append_column(name, column)
        yield replace(batch, rows=rows)


def _value(written: str, source: Source) -> str | None:
    def expanded(found: re.Match[str]) -> str:
        return variable(found[1]) if found[0] in (source.file or "") else found[0]

    value = unquote(VARIABLE.sub(expanded, written))
    return None if value in (*_NO_VALUE, *source.nulls) else value


def _refuse_other_values(batch: Batch, name: str, value: str | None) -> None:
    """Some writers keep the column in the files too, and then the two must agree."""
    own = arrays.texts(batch.rows, name)
    for text in own.unique().to_pylist():
        if _meaning(text) != _meaning(value):
            row = arrays.first(pc.is_in(own, pa.array([text], pa.string()))) or 0
            raise batch.place(row).error(
                f"{shown(text) if text else 'no value'} is not what the file's folder says for "
                "this column. Rename the folder, so that it has another key or none.",
                column=name,
            )


def _meaning(text: str | None) -> object:
    """So that 01 is 1, and midnight is its day."""
    for parse in Decimal, datetime.fromisoformat:
        with suppress(ArithmeticError, ValueError):
            if text and text[-1].isdigit():
                return parse(text)
    return text.lower() if text in ("True", "False") else text or None
