"""Every streamed format at two sizes, and a run over many files that have not changed."""

import statistics
from pathlib import Path

import pyarrow as pa
from pyarrow import csv

from benchmarks.data import write_as, write_orders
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
            file = write_as(folder / f"{name}.{ending}", rows, times)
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
