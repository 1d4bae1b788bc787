"""`python -m benchmarks [SUITE...]`: every figure in docs/performance.md, measured in one run."""

import asyncio
import os
import platform
import sys
from importlib import import_module

from benchmarks.rig import open_rig

SUITES = [
    "steps",
    "loads",
    "processes",
    "incremental",
    "formats",
    "postgres_source",
    "destinations",
    "production",
    "console",
]


async def main(names: list[str]) -> None:
    if unknown := set(names) - set(SUITES):
        sys.exit(f"No suite {', '.join(unknown)}. There are: {', '.join(SUITES)}.")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for name in names or SUITES:
        print(f"\n{name}")
        async with open_rig() as rig:
            await import_module(f"benchmarks.{name}").measure(rig)


asyncio.run(main(sys.argv[1:]))
