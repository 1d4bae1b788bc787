"""Erasing a customer from a large table, and what that costs its later loads."""

from benchmarks.data import write_orders
from benchmarks.rig import Rig, engine_seconds, report, succeeded

ROWS, LATER_ROWS = 10_000_000, 1_000_000
SOURCE = "{file: in/*.csv, table_strategy: merge, key: id}"


async def measure(rig: Rig) -> None:
    folder = await rig.define("erase", f"sources: {{orders: {SOURCE}, twin: {SOURCE}}}") / "in"
    folder.mkdir()
    with rig.services():
        write_orders(folder / "0.csv", range(ROWS))
        for name in ("orders", "twin"):
            await succeeded(rig.client.run(name))
        await rig.db.execute("vacuum analyze")
        erasure = await succeeded(rig.client.erase("orders", match={"customer_id": 5}))
        report(f"erasing a customer from {ROWS:,} rows", engine_seconds(erasure), "s")
        write_orders(folder / "1.csv", range(ROWS, ROWS + LATER_ROWS))
        filtered, plain = [await succeeded(rig.client.run(name)) for name in ("orders", "twin")]
        ratio = engine_seconds(filtered) / engine_seconds(plain)
        report(f"  a later load of {LATER_ROWS:,}, against one with no erasures", ratio, "x")
