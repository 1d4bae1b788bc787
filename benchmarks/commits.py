"""What publishing in one commit costs readers, and how long the commit itself takes."""

import asyncio
import statistics
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from unittest.mock import patch

from benchmarks import warehouse
from benchmarks.rig import REPEATS, Rig, report, succeeded
from benchmarks.steps import graph
from rerail.postgres import Database
from rerail.storage.upkeep import keep_up

TABLES = 1_000

# From when a worker claims the step to its report, so a little more than the commit.
_PUBLISHING_SECONDS = """
    select extract(epoch from finished_at - started_at)::float from rerail.steps
    where execution_id = $1 and work ->> 'kind' = 'publish'
"""


async def measure(rig: Rig) -> None:
    await _joins(rig)
    await _commit(rig)


async def _joins(rig: Rig) -> None:
    tables, day = warehouse.tables(warehouse.ORDERS), "param('day')::int"
    queries = "".join(
        f'  {name}: {{sql: "{table.select(day)}", key: [{table.key}],'
        f" table_strategy: {'merge' if table.is_merged else 'overwrite'}}}\n"
        for name, table in tables.items()
    )
    track = f"tracks:\n  daily: {{roots: [{', '.join(tables)}]}}\n"
    await rig.define("trade", f"queries:\n{queries}{track}")

    async def run(day: int) -> None:
        async with _services_without_upkeep(rig):
            await succeeded(rig.client.run("trade.daily", params={"day": str(day)}))

    await run(0)
    await _come_to_rest(rig)
    await run(1)
    await rig.db.execute("create schema plain")
    for name, table in tables.items():
        await rig.db.execute(
            f"create table plain.{name} as table trade.{name};"
            f"alter table plain.{name} add primary key ({table.key})"
        )
        await rig.db.execute(f"vacuum analyze plain.{name}")
    await _compare(rig, "just after a run", at_most=1.7)
    await _come_to_rest(rig)
    await _compare(rig, "at rest", at_most=1.2)


@asynccontextmanager
async def _services_without_upkeep(rig: Rig) -> AsyncIterator[None]:
    """So that the tables stay as a run leaves them for as long as the queries take."""
    stop = asyncio.Event()
    with patch("rerail.workers.runtime.service.keep_up"):
        services = asyncio.gather(rig.client.coordinate(stop), rig.client.work(stop))
        try:
            yield
        finally:
            stop.set()
            await services


async def _come_to_rest(rig: Rig) -> None:
    async with Database(rig.servers.database_url) as database:
        await keep_up(database, database)
    await rig.db.execute("vacuum analyze")


async def _compare(rig: Rig, when: str, at_most: float) -> None:
    """The two take turns, so that a drift in the host's speed slows both."""
    await rig.db.execute("checkpoint")
    ratios = {}
    for name, select in warehouse.QUERIES.items():
        seconds: dict[str, list[float]] = {"plain": [], "trade": []}
        for _ in range(REPEATS + 1):
            results = []
            for schema, times in seconds.items():
                await rig.db.execute(f"set search_path = {schema}")
                started = time.perf_counter()
                results.append(await rig.db.fetch(select))
                times.append(time.perf_counter() - started)
            assert results[0] == results[1], name
        plain, published = (statistics.median(times[1:]) for times in seconds.values())
        ratios[name] = published / plain
    await rig.db.execute("reset search_path")
    mean, worst = statistics.geometric_mean(ratios.values()), max(ratios, key=ratios.__getitem__)
    report(f"{len(ratios)} analytical queries {when}, geometric mean", mean, "x", at_most=at_most)
    report(f"  the worst: {worst}", ratios[worst], "x")


async def _commit(rig: Rig) -> None:
    await rig.define("wide", graph(dict.fromkeys(range(1, TABLES), 0)))
    with rig.services():
        runs = [await succeeded(rig.client.run("wide.all")) for _ in range(REPEATS + 1)]
    first, *later = [await rig.db.fetchval(_PUBLISHING_SECONDS, run.id) for run in runs]
    report(f"publish {TABLES:,} new tables", first * 1000, "ms", at_most=100)
    report(f"publish {TABLES:,} tables again", statistics.median(later) * 1000, "ms", at_most=100)
