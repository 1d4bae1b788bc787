"""Keeping versions, against merging the same files."""

from statistics import median

from benchmarks.data import write_orders
from benchmarks.rig import Rig, engine_seconds, report, succeeded

ROWS = 1_000_000
SOURCES = """
sources:
  merged: {file: changes/*.csv, table_strategy: merge, key: id}
  by_run: {file: changes/*.csv, table_strategy: scd2, key: id}
  by_time: {file: changes/*.csv, table_strategy: scd2, key: id, latest_by: ordered_at}
  merged_set: {file: all.csv, table_strategy: merge, key: id, delete_missing: true}
  sets: {file: all.csv, table_strategy: scd2, key: id, delete_missing: true}
"""


async def measure(rig: Rig) -> None:
    folder = await rig.define("scd", SOURCES)
    (folder / "changes").mkdir()
    seeds = iter(range(100))

    async def seconds_of(source: str) -> float:
        return engine_seconds(await succeeded(rig.client.run(source)))

    async def load(label: str, rows: int, times: int) -> None:
        seconds = {name: list[float]() for name in ("merged", "by_run", "by_time")}
        for seed in (next(seeds) for _ in range(times)):
            write_orders(folder / f"changes/{seed}.csv", range(0, ROWS, ROWS // rows), seed)
            for name, taken in seconds.items():
                taken.append(await seconds_of(name))
        for name, taken in seconds.items():
            report(f"{label}, {name}", median(taken), "s")

    with rig.services():
        await load(f"a first load of {ROWS:,} rows", ROWS, 1)
        await load("  then 1,000 changed rows", 1000, 5)
        await load("  then 20,000 changed rows", 20_000, 3)
        path = write_orders(folder / "all.csv", range(ROWS))
        for label in ("a first complete set", "  then one with 1% changed"):
            for name in ("merged_set", "sets"):
                report(f"{label}, {name}", await seconds_of(name), "s")
            lines = path.read_text().splitlines()
            lines[1::100] = (f"{line}!" for line in lines[1::100])
            path.write_text("\n".join([*lines, ""]))
