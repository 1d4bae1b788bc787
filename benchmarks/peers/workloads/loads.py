"""Loading and merging files, beside dlt and DuckDB."""

from pathlib import Path

import pyarrow as pa
from pyarrow import csv

from benchmarks.data import write_as
from benchmarks.peers import orders, rivals
from benchmarks.peers.arena import OURS, THEIRS, Arena
from benchmarks.peers.orders import checksum_of, holds
from benchmarks.peers.race import Comparison, Entrant, Rival, cold, race
from benchmarks.rig import RERAIL, peak_megabytes, report

LOADED = checksum_of("shop.orders")


async def load(arena: Arena) -> Comparison:
    file = orders.write_base(arena)
    command = [RERAIL, "rebuild", "orders"]  # a run would find the file unchanged
    async with arena.up() as rig:
        await rig.define("shop", "sources:\n  orders: {file: orders/1.csv}\n")
        await orders.copy_plainly(arena, "orders", file)
        expected = {LOADED: await arena.value(THEIRS, checksum_of("orders"))}
        dlt = rivals.dlt(arena, "replace", file)
        ours = Entrant(arena, [command], holds(arena, OURS, expected))
        theirs = Entrant(arena, [dlt], holds(arena, THEIRS, expected), database=THEIRS)
        seconds, dlt_seconds, duckdb_seconds = await race(ours, theirs, await _duckdb(arena, file))
        (latest,) = await rig.client.history(limit=1)
        (step,) = (await rig.client.show(latest.id)).steps
        assert step.outputs[0].rows.inserted == orders.ROWS  # it did not skip the work
        of_command, of_dlt = arena.peak_megabytes(command), arena.peak_megabytes(dlt)
        of_coordinator, of_worker = map(peak_megabytes, arena.services)
    report("dlt's peak memory", of_dlt, "MB")
    report("the worker's", of_worker, "MB")
    together = of_command + of_coordinator + of_worker
    report("  plus the command's and the coordinator's", together, "MB", at_most=round(of_dlt))
    against = [Rival("dlt", dlt_seconds, 2), Rival("DuckDB", duckdb_seconds, 1)]
    return Comparison("load 1M rows of CSV", seconds, await cold(ours), against)


async def other_format(arena: Arena, ending: str, title: str) -> Comparison:
    as_csv = orders.write_base(arena)
    exact = csv.ConvertOptions(column_types={"amount": pa.decimal128(12, 2)})
    file = write_as(as_csv.with_suffix(f".{ending}"), csv.read_csv(as_csv, convert_options=exact))
    async with arena.up() as rig:
        await rig.define("shop", f"sources:\n  orders: {{file: orders/{file.name}}}\n")
        await orders.copy_plainly(arena, "orders", as_csv)
        expected = {LOADED: await arena.value(THEIRS, checksum_of("orders"))}
        ours = Entrant(arena, [[RERAIL, "rebuild", "orders"]], holds(arena, OURS, expected))
        seconds, duckdb_seconds = await race(ours, await _duckdb(arena, file))
    against = [Rival("DuckDB", duckdb_seconds, 1)]
    return Comparison(f"load 1M rows of {title}", seconds, await cold(ours), against)


async def _duckdb(arena: Arena, file: Path) -> Entrant:
    columns = ", ".join(orders.NAMES).replace("amount", "amount::numeric")
    expected = {checksum_of("ducked", columns): await arena.value(THEIRS, checksum_of("orders"))}
    command = rivals.duckdb(arena, file)
    return Entrant(arena, [command], holds(arena, THEIRS, expected), database=THEIRS)


async def merge(arena: Arena, rows: int, target: float) -> Comparison:
    base = orders.write_base(arena)
    async with arena.up() as rig:
        await rig.define("shop", orders.MERGING)
        arena.rerail("run", "orders")
        arena.call(rivals.dlt(arena, "merge", base))
        batch = orders.write_batch(arena, rows)
        await orders.copy_plainly(arena, "orders", base)
        await orders.copy_plainly(arena, "batch", batch)
        kept = "select * from orders o where not exists (select from batch where id = o.id)"
        merged = f"(table batch union all {kept}) merged"
        expected = {LOADED: await arena.value(THEIRS, checksum_of(merged))}
        await arena.execute(
            THEIRS,
            "create table replaced as select * from shop.orders where id in (select id from batch)",
            "drop table orders",
            "analyze",
        )
        await arena.execute(OURS, "analyze")

        async def roll_back() -> None:
            if await arena.value(OURS, "select max(id) from shop.orders") >= orders.ROWS:
                arena.rerail("rollback", "orders")

        async def put_back() -> None:
            await arena.execute(
                THEIRS,
                "delete from shop.orders where id in (select id from batch)",
                "insert into shop.orders table replaced",
            )

        ours = Entrant(arena, [[RERAIL, "run", "orders"]], holds(arena, OURS, expected), roll_back)
        dlt = rivals.dlt(arena, "merge", batch)
        theirs = Entrant(arena, [dlt], holds(arena, THEIRS, expected), put_back, THEIRS)
        seconds, dlt_seconds = await race(ours, theirs)
    against = [Rival("dlt", dlt_seconds, target)]
    return Comparison(f"merge {rows:,} rows into 1M", seconds, await cold(ours), against)
