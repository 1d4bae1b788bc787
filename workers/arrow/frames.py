"""Rows in any of the shapes that Python code gives them, cut into chunks of bounded size."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import chain, groupby
from typing import Any, TypeAlias, TypeVar

import pyarrow as pa

from rerail.schemas.errors import StepError
from rerail.workers.arrow.spelling import Spelled, spell_arrow, spell_python
from rerail.workers.sources.batches import BATCH_BYTES

T = TypeVar("T")
Chunk: TypeAlias = list[tuple[str, Spelled]]  # by column name; all of one length
# Given the names that a dict or a frame has, those to keep, each with the name that it is to have.
Naming: TypeAlias = Callable[[tuple[str, ...]], Mapping[str, str]]

_BYTES_OF_A_SMALL_VALUE = 16
_COUNTS = ("integer", "empty")


def chunks(data: object, naming: Naming | None = None) -> Iterator[Chunk]:
    """`data` is anything with Arrow's PyCapsule interface, or an iterable of those or of dicts."""
    items = [data] if _is_frame(data) else data
    if not isinstance(items, Iterable) or isinstance(items, str | bytes | Mapping):
        raise StepError(
            f"Rows cannot be given as {type(data).__name__}. "
            "Give an Arrow table, a pandas or Polars data frame, or a list of dicts."
        )
    for are_frames, run in groupby(items, _is_frame):
        yield from (_of_frames if are_frames else _of_dicts)(run, naming or _as_they_are)


def _is_frame(data: object) -> bool:
    return hasattr(data, "__arrow_c_stream__") or hasattr(data, "__arrow_c_array__")


def _of_frames(frames: Iterable[object], naming: Naming) -> Iterator[Chunk]:
    for frame in frames:
        yield from _of_reader(*_reader(frame, naming))


def _as_they_are(names: tuple[str, ...]) -> Mapping[str, str]:
    return {name: name for name in names}


def _of_reader(reader: pa.RecordBatchReader, names: Mapping[str, str]) -> Iterator[Chunk]:
    # An empty batch first, since a frame with no rows still has columns.
    nulls: Any = pa.nulls
    empty = pa.record_batch([nulls(0, field.type) for field in reader.schema], reader.schema.names)
    for batch in chain([empty], reader):
        step = max(1, len(batch) * BATCH_BYTES // max(1, batch.get_total_buffer_size()))
        for start in range(0, len(batch) or 1, step):
            columns = zip(batch.schema.names, batch.slice(start, step).columns, strict=True)
            yield [_column(names[it], spell_arrow, values) for it, values in columns if it in names]


def _reader(frame: Any, naming: Naming) -> tuple[pa.RecordBatchReader, Mapping[str, str]]:
    if isinstance(frame, pa.RecordBatchReader):  # unwrapped, it raises its own errors
        return frame, naming(tuple(frame.schema.names))
    try:
        if hasattr(frame, "reset_index") and hasattr(frame, "columns"):
            return _reader_of_pandas(_with_index_as_columns(frame), naming)
        if not hasattr(frame, "__arrow_c_stream__"):
            frame = pa.record_batch(frame)
        return _reader(pa.RecordBatchReader.from_stream(frame), naming)
    except (ValueError, TypeError, pa.ArrowException) as error:
        reason = "; ".join(map(str, error.args))
        raise StepError(f"Arrow cannot read this {type(frame).__name__}: {reason}") from None


def _reader_of_pandas(frame: Any, naming: Naming) -> tuple[pa.RecordBatchReader, Mapping[str, str]]:
    names = naming(tuple(map(str, frame.columns)))
    frame = frame.loc[:, [str(name) in names for name in frame.columns]]  # Arrow may refuse one
    reader = pa.RecordBatchReader.from_stream(frame)
    for field, (_, values) in zip(reader.schema, frame.items(), strict=False):
        if values.dtype == object and pa.types.is_temporal(field.type):
            _check_times(field, values.dropna().tolist())
    return reader, names


def _check_times(field: "pa.Field[pa.DataType]", values: list[object]) -> None:
    """Arrow takes the type of the first object, and drops what the others have beyond that."""
    if {*map(type, values)} <= {date}:
        return
    kept = spell_arrow(pa.array([], field.type)).types
    if others := _column(field.name, spell_python, values)[1].types - kept - {"date"}:
        raise StepError(
            f"Column {field.name}: pandas would give its {min(others)} values as {min(kept)}. "
            "Give them one type, or make them text."
        )


def _with_index_as_columns(frame: Any) -> Any:
    """In pandas an index is data, such as a group's key. Integers with no name only count rows."""
    levels = [
        level
        for level, name in enumerate(frame.index.names)
        if name not in frame.columns
        and (name is not None or frame.index.get_level_values(level).inferred_type not in _COUNTS)
    ]
    return (frame.reset_index(levels) if levels else frame).reset_index(drop=True)


def _of_dicts(rows: Iterable[object], naming: Naming) -> Iterator[Chunk]:
    held: list[dict[str, object]] = []
    size = 0
    for row in rows:
        if not isinstance(row, Mapping) or not row:
            raise StepError(f"A row must be a dict with at least one key, not {row!r:.80}.")
        held.append(dict(row))  # a generator may fill the same dict again
        size += sum(map(_rough_size, row.values()))
        if size >= BATCH_BYTES:
            yield _transposed(held, naming)
            held, size = [], 0
    if held:
        yield _transposed(held, naming)


def _rough_size(value: object) -> int:
    if isinstance(value, str | bytes):
        return _BYTES_OF_A_SMALL_VALUE + len(value)
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return _BYTES_OF_A_SMALL_VALUE + sum(map(_rough_size, inner))
    return _BYTES_OF_A_SMALL_VALUE


def _transposed(rows: Sequence[Mapping[str, object]], naming: Naming) -> Chunk:
    namings = {keys: naming(keys) for keys in dict.fromkeys(map(tuple, rows))}
    if any(key != name for it in namings.values() for key, name in it.items()):
        rows = [{name: row[key] for key, name in namings[tuple(row)].items()} for row in rows]
    names = dict.fromkeys(name for it in namings.values() for name in it.values())
    return [_column(name, spell_python, [row.get(name) for row in rows]) for name in names]


def _column(name: str, spell: Callable[[T], Spelled], values: T) -> tuple[str, Spelled]:
    try:
        return name, spell(values)
    except (ValueError, TypeError, KeyError, pa.ArrowException) as error:
        raise StepError(f"Column {name}: {error}.") from None
