"""`python -m benchmarks [SUITE...]`: every figure in docs/performance.md, measured in one run."""

import argparse
import asyncio
import os
import platform
from importlib import import_module
from pathlib import Path

from benchmarks import peers
from benchmarks.rig import open_rig

SUITES = [
    "steps",
    "ledger",
    "skipping",
    "loads",
    "deliveries",
    "processes",
    "incremental",
    "formats",
    "shapes",
    "postgres_source",
    "destinations",
    "production",
    "commits",
    "history",
    "past",
    "erase",
    "scd2",
    "branches",
    "unit_tests",
    "growth",
    "interfaces",
    "features",
    "console",
]


async def main(names: list[str], chart: Path | None) -> None:
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    if workloads := [it for it in peers.WORKLOADS if {"peers", f"peers.{it}"} & set(names)]:
        await peers.measure(workloads, chart)
    for name in filter(SUITES.__contains__, names):
        print(f"\n{name}")
        async with open_rig() as rig:
            await import_module(f"benchmarks.{name}").measure(rig)


known = ["peers", *(f"peers.{workload}" for workload in peers.WORKLOADS), *SUITES]
parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"{', '.join(known)}; default: all")
parser.add_argument("--chart", type=Path, metavar="FILE", help="draw the peers' figures as SVG")
options = parser.parse_args()
if unknown := set(options.suites) - set(known):
    parser.error(f"No suite {', '.join(unknown)}. There are: {', '.join(known)}.")
asyncio.run(main(options.suites or known, options.chart))
