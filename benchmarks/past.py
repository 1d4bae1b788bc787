"""Going back in a large table: reading its past, blaming a row, redoing and retracting a load."""

from collections.abc import Awaitable
from statistics import median

from benchmarks.data import write_orders
from benchmarks.rig import Rig, engine_seconds, report, succeeded, timed
from rerail import Handle

ROWS, LATER_LOADS, ROWS_OF_A_LOAD = 10_000_000, 100, 1000
SOURCE = "sources: {orders: {file: in/*.csv, table_strategy: merge, key: id}}"
KEY = 5


async def measure(rig: Rig) -> None:
    folder = await rig.define("past", SOURCE) / "in"
    folder.mkdir()
    with rig.services():
        write_orders(folder / "0.csv", range(ROWS))
        first = await succeeded(rig.client.run("orders"))
        for load in range(1, LATER_LOADS + 1):
            ids = range(KEY + load - 1, ROWS, ROWS // ROWS_OF_A_LOAD)
            write_orders(folder / f"{load}.csv", ids, seed=load)
            await succeeded(rig.client.run("orders"))
        await rig.db.execute("vacuum analyze")
        await _read(rig, first.id)
        await _redo(rig)
        await _retract(rig)


async def _read(rig: Rig, execution: int) -> None:
    client, row = rig.client, f"select * from past.orders where id = {KEY}"
    assert (await client.sql(row, after=execution)).rows != (await client.sql(row)).rows
    seconds = await timed(lambda: client.sql(row, after=execution))
    report(f"a row of the past among {ROWS:,}, by key", seconds * 1000, "ms", at_most=50)
    seconds = await timed(lambda: client.blame("orders", where=f"id = {KEY}"))
    report("  its blame", seconds * 1000, "ms", at_most=50)
    scan = "select status, sum(amount) from past.orders group by 1"
    present = await timed(lambda: client.sql(scan), repeats=3)
    seconds = await timed(lambda: client.sql(scan, after=execution), repeats=3)
    report("a scan of the past, against one of the present", seconds / present, "x", at_most=2)


async def _redo(rig: Rig) -> None:
    async def ratio(repeats: int) -> float:
        undos, redos = [], []
        for _ in range(repeats):
            undos.append(await succeeded(rig.client.rollback("orders")))
            redos.append(await succeeded(rig.client.redo(undos[-1].id)))
        return median(map(engine_seconds, redos)) / median(map(engine_seconds, undos))

    report("the redo of a small load, against its rollback", await ratio(9), "x", at_most=1.5)
    await succeeded(rig.client.rebuild("orders"))
    report("  of a rebuild", await ratio(5), "x", at_most=1.5)
    await succeeded(rig.client.rollback("orders"))


async def _retract(rig: Rig) -> None:
    async def seconds_of(submitted: Awaitable[Handle]) -> float:
        execution = await succeeded(submitted)
        await succeeded(rig.client.rollback(execution=execution.id))
        return engine_seconds(execution)

    oldest = await seconds_of(rig.client.retract("orders", file="in/0.csv"))
    small = await seconds_of(rig.client.retract("orders", file="in/1.csv"))
    rebuild = await seconds_of(rig.client.rebuild("orders"))
    report("retracting the oldest load, against a rebuild", oldest / rebuild, "x", at_most=0.2)
    report("  the oldest of the small ones", small / rebuild, "x", at_most=0.2)
