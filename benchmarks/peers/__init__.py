"""Rerail beside DBOS, dbt, dlt, DuckDB and pg_restore: whole commands, in turns, on one server.

Rerail has its coordinator and a worker up, and keeps undo data. Each peer does its work in one
process and keeps none. A *cold* time is the same Rerail command on the same data with nothing
running, so that it starts and stops the embedded servers too.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from benchmarks.peers.arena import Arena
from benchmarks.peers.chart import draw
from benchmarks.peers.workloads import (
    analytics,
    apis,
    databases,
    dbt_project,
    definitions,
    graphs,
    jobs,
    loads,
    start,
    undo,
)
from benchmarks.rig import scratch_folder

WORKLOADS = {
    "chain": graphs.chain,
    "fan": graphs.fan,
    "jobs": jobs.flood,
    "models": analytics.rebuilt,
    "models_unchanged": analytics.unchanged,
    "dbt_full": dbt_project.full_build,
    "dbt_leaf": dbt_project.one_leaf,
    "load": loads.load,
    "jsonl": partial(loads.other_format, ending="jsonl", title="JSON Lines"),
    "parquet": partial(loads.other_format, ending="parquet", title="Parquet"),
    "merge10k": partial(loads.merge, rows=10_000, target=3),
    "merge100k": partial(loads.merge, rows=100_000, target=2),
    "mariadb": databases.mariadb,
    "api": apis.pages,
    "undo": undo.against_a_restore,
    "undo10m": undo.in_a_large_table,
    "idle": start.first_step,
    "help": start.usage,
    "definitions": definitions.many_stages,
}


async def measure(workloads: Sequence[str], chart: Path | None) -> None:
    comparisons = []
    for name in workloads:
        print(f"\npeers.{name}", flush=True)
        with scratch_folder() as root:
            if comparison := await WORKLOADS[name](Arena(root)):
                comparison.report()
                comparisons.append(comparison)
    if chart:
        chart.write_text(draw(comparisons))
