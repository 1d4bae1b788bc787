"""Loading a large CSV file beside psql's \\copy, and undoing the load."""

import statistics

from benchmarks.data import COLUMNS, write_orders
from benchmarks.rig import Rig, engine_seconds, peak_megabytes, report, succeeded, timed

ROWS = 1_000_000
CHECKSUM = "select count(*), sum(hashtext(t::text)) from {} t"


async def measure(rig: Rig) -> None:
    folder = await rig.define("load", "sources:\n  orders: {file: orders.csv, keep_runs: 10}")
    file = write_orders(folder / "orders.csv", range(ROWS))
    copy = rig.psql(
        "begin",
        "drop table if exists plain",
        f"create table plain ({COLUMNS})",
        f"\\copy plain from '{file}' csv header",
        "commit",
    )
    floor = await timed(lambda: rig.call(*copy))
    report("1M rows by psql's \\copy", floor, "s")
    with rig.services() as worker:
        seconds = await timed(lambda: rig.rerail("rebuild", "orders"))
        report("1M rows, types inferred, whole command", seconds, "s")
        report("  against \\copy", seconds / floor, "x", at_most=1.5)
        report("  the worker's peak memory", peak_megabytes(worker), "MB", at_most=300)
        undos = [await succeeded(rig.client.rollback("orders")) for _ in range(5)]
    milliseconds = 1000 * statistics.median(map(engine_seconds, undos))
    report("undoing a 1M-row overwrite, engine time", milliseconds, "ms", at_most=50)
    sums = [await rig.db.fetchrow(CHECKSUM.format(table)) for table in ("plain", "load.orders")]
    assert sums[0] == sums[1]
