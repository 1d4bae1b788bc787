"""A `changed` aggregate beside its rebuild, and runs that find nothing new."""

import random
import statistics

from benchmarks.data import write_orders
from benchmarks.rig import REPEATS, Rig, engine_seconds, report, succeeded

ROWS = 1_000_000
DEFINITION = """
sources:
  orders: {file: 'orders_*.csv', table_strategy: merge, key: id}
queries:
  revenue:
    sql: select customer_id, sum(amount) as total, count(*) from orders group by 1
    inputs: {orders: {load: changed, by: customer_id}}
  large:
    sql: select * from orders where amount > 999
    inputs: {orders: {load: new}}
    table_strategy: append
tracks:
  all: {roots: [orders]}
"""


async def measure(rig: Rig) -> None:
    folder, client = await rig.define("shop", DEFINITION), rig.client
    write_orders(folder / "orders_0.csv", range(ROWS))
    with rig.services():
        await succeeded(client.run("all"))
        changed, rebuilds, idle = [], [], []
        for batch in range(1, REPEATS + 1):
            ids = random.Random(batch).sample(range(ROWS), ROWS // 1000)
            write_orders(folder / f"orders_{batch}.csv", ids, seed=batch)
            await succeeded(client.run("orders"))
            changed.append(engine_seconds(await succeeded(client.run("revenue"))))
            assert (await client.verify("revenue"))[0].matches
            rebuilds.append(engine_seconds(await succeeded(client.rebuild("revenue"))))
            await succeeded(client.run("large"))
            idle.append(engine_seconds(await succeeded(client.run("all"))) / 3)
    seconds, rebuild = statistics.median(changed), statistics.median(rebuilds)
    report("0.1% of 1M rows changed: the aggregate, engine time", seconds * 1000, "ms")
    report("  faster than its rebuild", rebuild / seconds, "x", at_least=4)
    report("nothing new, engine time", statistics.median(idle) * 1000, "ms/step", at_most=20)
