"""Many runs of a track that creates a database each time: nothing may grow with their number."""

import statistics

from benchmarks.rig import Rig, engine_seconds, peak_megabytes, report, succeeded

RUNS = 200
DEFINITIONS = """
sources:
  orders: {file: orders.csv}
queries:
  total: {sql: select sum(amount) as amount from orders}
data_strategies:
  snapshot: {extracted: {database: new}}
tracks:
  audit: {roots: [orders], data_strategy: snapshot}
"""
CONNECTIONS = "select count(*) from pg_stat_activity where application_name like 'rerail%'"


async def measure(rig: Rig) -> None:
    (rig.root / "shop").mkdir()
    rows = "".join(f"{n},{n % 97}\n" for n in range(1000))
    (rig.root / "shop/orders.csv").write_text(f"id,amount\n{rows}")
    await rig.define("shop", DEFINITIONS)
    seconds, connections, megabytes = [], [], []
    with rig.service("coordinator") as coordinator, rig.service("worker") as worker:
        for _ in range(RUNS):
            seconds.append(engine_seconds(await succeeded(rig.client.run("audit"))))
            connections.append(await rig.db.fetchval(CONNECTIONS))
            megabytes.append(peak_megabytes(coordinator) + peak_megabytes(worker))

    # The first tenth warms the pools and caches.
    tenth = RUNS // 10
    early, late = slice(tenth, 2 * tenth), slice(-tenth, None)
    first, last = statistics.median(seconds[early]), statistics.median(seconds[late])
    report(f"a run into a new database, at the end of {RUNS}", last * 1000, "ms")
    report("  against the second tenth of them", last / first, "times", at_most=1.25)
    report("connections at the end", max(connections[late]), "")
    added = max(connections[late]) - max(connections[early])
    report("  more than in the second tenth", added, "", at_most=3)
    report("peak memory of the coordinator and the worker", megabytes[-1], "MB")
    report(
        "  more than in the second tenth", megabytes[-1] - max(megabytes[early]), "MB", at_most=5
    )
