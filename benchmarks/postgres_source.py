"""Loading from another PostgreSQL beside two piped psql COPYs, and a run with nothing new."""

import shlex
import statistics

from benchmarks.data import COLUMNS, write_orders
from benchmarks.loads import CHECKSUM, ROWS
from benchmarks.rig import REPEATS, Rig, engine_seconds, peak_megabytes, report, succeeded, timed

SOURCES = """
sources:
  copied: {postgres: "${UPSTREAM_URL}", table: orders}
  followed:
    {postgres: "${UPSTREAM_URL}", table: orders, table_strategy: merge, key: id, cursor: ordered_at}
"""


async def measure(rig: Rig) -> None:
    url = rig.environment["UPSTREAM_URL"] = await _upstream(rig)
    await rig.define("piped", SOURCES)
    reading = rig.psql("copy orders to stdout", url=url)
    writing = rig.psql(
        "begin",
        "drop table if exists plain_copy",
        f"create table plain_copy ({COLUMNS})",
        "copy plain_copy from stdin",
        "commit",
    )
    pipe = f"{shlex.join(reading)} | {shlex.join(writing)}"
    floor = await timed(lambda: rig.call("sh", "-c", pipe))
    report("1M rows by two piped psql COPYs", floor, "s")
    with rig.services() as worker:
        command = await timed(lambda: rig.rerail("run", "copied"))
        engine = await _engine_seconds(rig, "copied", REPEATS)
        for what, seconds in [("engine time", engine), ("whole command", command)]:
            report(f"1M rows from PostgreSQL, {what}", seconds, "s")
            report("  against the pipe", seconds / floor, "x", at_most=1.3)
        report("  the worker's peak memory", peak_megabytes(worker), "MB", at_most=300)
        await succeeded(rig.client.run("followed"))
        idle = await _engine_seconds(rig, "followed", 21)
    report("a cursor over 1M rows with nothing new, engine time", 1000 * idle, "ms", at_most=20)
    tables = ("plain_copy", "piped.copied", "piped.followed")
    assert len({tuple(await rig.db.fetchrow(CHECKSUM.format(table))) for table in tables}) == 1


async def _upstream(rig: Rig) -> str:
    await rig.db.execute("create database upstream")
    url = rig.servers.database_url.replace("/rerail?", "/upstream?")
    file = write_orders(rig.root / "upstream.csv", range(ROWS))
    filling = rig.psql(
        f"create table orders ({COLUMNS})",
        f"\\copy orders from '{file}' csv header",
        "create index on orders (ordered_at)",
        "vacuum analyze orders",
        url=url,
    )
    await rig.call(*filling)
    return url


async def _engine_seconds(rig: Rig, source: str, repeats: int) -> float:
    runs = [await succeeded(rig.client.run(source)) for _ in range(repeats)]
    return statistics.median(map(engine_seconds, runs))
