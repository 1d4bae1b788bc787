"""Every streamed format at two sizes, and a run over many files that have not changed."""

import gzip
import statistics
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from pyarrow import csv

from benchmarks.data import write_orders
from benchmarks.rig import Rig, engine_seconds, peak_megabytes, report, succeeded

ROWS = 1_000_000
TIMES = 10
FILES = 5_000
ENDINGS = ["csv", "tsv", "csv.gz", "jsonl", "json", "parquet"]


async def measure(rig: Rig) -> None:
    orders = csv.read_csv(write_orders(rig.root / "orders.csv", range(ROWS)))
    for ending in ENDINGS:
        await _measure_format(rig, orders, ending)
    await _measure_unchanged_files(rig)


async def _measure_format(rig: Rig, orders: pa.Table, ending: str) -> None:
    project = ending.replace(".", "_")
    sizes = {"warm": (orders[:1000], 1), "small": (orders, 1), "large": (orders, TIMES)}
    sources = "".join(f"  {name}: {{file: {name}.{ending}}}\n" for name in sizes)
    folder = await rig.define(project, f"sources:\n{sources}")
    seconds = {}
    with rig.services() as worker:  # a new one, so that its peak is this format's
        for name, (rows, times) in sizes.items():
            file = _write(folder / f"{name}.{ending}", rows, times)
            await rig.db.execute("checkpoint")  # or a load pays for the one before
            execution = await succeeded(rig.client.run(f"{project}.{name}"))
            seconds[name] = engine_seconds(execution) / times
            assert (
                await rig.db.fetchval(f"select count(*) from {project}.{name}") == len(rows) * times
            )
            file.unlink()
        peak = peak_megabytes(worker)
    report(f"{ending}: {ROWS:,} rows, engine time", seconds["small"], "s")
    ratio = seconds["large"] / seconds["small"]
    report(f"  time per row at {ROWS * TIMES:,} rows, against that", ratio, "x", at_most=1.2)
    report("  the worker's peak memory", peak, "MB", at_most=300)


async def _measure_unchanged_files(rig: Rig) -> None:
    folder = await rig.define("many", 'sources:\n  days: {file: "*.csv", table_strategy: append}')
    for day in range(FILES):
        (folder / f"{day:05}.csv").write_text("day,n\n" + f"{day},1\n" * 100)
    with rig.services() as worker:
        first = await succeeded(rig.client.run("many.days"))
        before = _read_calls(worker.pid)
        later = [await succeeded(rig.client.run("many.days")) for _ in range(5)]
        reads = (_read_calls(worker.pid) - before) / len(later)
    report(f"{FILES:,} small files, engine time", engine_seconds(first), "s")
    report("  a run with none changed", statistics.median(map(engine_seconds, later)), "s")
    report("  its read calls per file, sockets included", reads / FILES, "", at_most=0.1)


def _read_calls(pid: int) -> int:
    return int(Path(f"/proc/{pid}/io").read_text().partition("syscr:")[2].split()[0])


def _write(path: Path, rows: pa.Table, times: int) -> Path:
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
        quote = "" if values.type in (pa.int64(), pa.float64()) else '"'
        texts = values.cast(pa.string()).combine_chunks()
        pieces += ["," if pieces else "{", f'"{name}":{quote}', texts, quote]
    return "".join(pc.binary_join_element_wise(*pieces, "}" + separator, "").to_pylist()).encode()
