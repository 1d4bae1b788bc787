"""Invented orders, the same on every run."""

import gzip
import random
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from pyarrow import csv

COLUMNS = (
    "id bigint, customer_id bigint, status text, amount numeric, ordered_at timestamp, note text"
)
_STATES = ["open", "paid", "sent", "refunded"]
_WORDS = ["box", "call", "door", "early", "fragile", "gate", "gift", "leave", "ring", "twice"]
_NEW_YEAR = datetime(2026, 1, 1, tzinfo=UTC)


def write_orders(path: Path, ids: Iterable[int], seed: int = 0) -> Path:
    chance = random.Random(seed)
    notes = [" ".join(chance.choices(_WORDS, k=5)) for _ in range(10_000)]
    days, times = _days_and_times()
    pick, number = chance.choice, chance.randrange
    with path.open("w") as file:
        file.write(",".join(column.split()[0] for column in COLUMNS.split(", ")) + "\n")
        file.writelines(
            f"{id_},{number(100_000)},{pick(_STATES)},{number(100, 100_000) / 100:.2f},"
            f"{pick(days)} {pick(times)},{pick(notes)}\n"
            for id_ in ids
        )
    return path


@cache
def _days_and_times() -> tuple[list[str], list[str]]:
    days = [f"{_NEW_YEAR + timedelta(days=day):%F}" for day in range(365)]
    return days, [f"{_NEW_YEAR + timedelta(seconds=second):%T}" for second in range(86_400)]


def write_as(path: Path, rows: pa.Table, times: int = 1) -> Path:
    """In the format that the name's ending stands for."""
    if path.suffix == ".parquet":
        pq.write_table(pa.concat_tables([rows] * times), path)
    else:
        with path.open("wb") as file:
            file.writelines(_text(path.suffix, rows, times))
    return path


def _text(suffix: str, rows: pa.Table, times: int) -> Iterator[bytes]:
    if suffix == ".json":
        head, body, tail = b"[", _objects(rows, ",\n"), b"]"
        yield from [head, *[body] * (times - 1), body.rstrip(b",\n"), tail]
    elif suffix == ".jsonl":
        yield from [_objects(rows, "\n")] * times
    else:
        sink = pa.BufferOutputStream()
        csv.write_csv(
            rows,
            sink,
            csv.WriteOptions(delimiter="\t" if suffix == ".tsv" else ",", quoting_style="none"),
        )
        head, _, body = sink.getvalue().to_pybytes().partition(b"\n")
        head += b"\n"
        if suffix == ".gz":
            head, body = gzip.compress(head), gzip.compress(body, 1)
        yield from [head, *[body] * times]


def _objects(rows: pa.Table, separator: str) -> bytes:
    pieces: list[str | pa.Array] = []
    for name, values in zip(rows.column_names, rows.columns, strict=True):
        quote = "" if _is_number(values.type) else '"'
        texts = values.cast(pa.string()).combine_chunks()
        pieces += ["," if pieces else "{", f'"{name}":{quote}', texts, quote]
    return "".join(pc.binary_join_element_wise(*pieces, "}" + separator, "").to_pylist()).encode()


def _is_number(kind: pa.DataType) -> bool:
    return pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind)
