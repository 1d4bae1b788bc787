"""Undoing a merge: beside restoring a dump, and in a table ten times the size."""

from benchmarks.peers import orders
from benchmarks.peers.arena import OURS, THEIRS, Arena
from benchmarks.peers.orders import REVENUE, checksum_of, holds
from benchmarks.peers.race import Comparison, Entrant, Rival, cold, race
from benchmarks.rig import RERAIL, Rig, engine_seconds, report, succeeded
from benchmarks.servers import postgres_program

AGGREGATE = f"queries:\n  revenue: {{sql: '{REVENUE}'}}\ntracks:\n  daily: {{roots: [orders]}}\n"
REBUILD = f"drop table if exists revenue; create table revenue as {REVENUE}"

# Makes `rows` orders, each `apart` from the last. It is quicker than a file of ten million.
GENERATED = """
queries:
  orders:
    table_strategy: merge
    key: [id]
    sql: >
      select n * param('apart')::bigint as id, n % 100000 as customer_id, param('note') as note
      from (select generate_series(1, param('rows')::int) as n) numbers
"""


async def against_a_restore(arena: Arena) -> Comparison:
    base = orders.write_base(arena)
    async with arena.up() as rig:
        await rig.define("shop", orders.MERGING + AGGREGATE)
        arena.rerail("run", "daily")
        await arena.execute(OURS, "analyze")
        await orders.copy_plainly(arena, "orders", base)
        await orders.copy_plainly(arena, "batch", orders.write_batch(arena, 100_000))
        await arena.execute(THEIRS, "alter table orders add primary key (id)", REBUILD)
        sums = [await arena.value(THEIRS, sql) for sql in _checksums("public")]
        url = arena.peer_url
        arena.call([postgres_program("pg_dump"), url, "-Fc", "-Z0", "-torders", "-forders.dump"])

        async def run() -> None:
            arena.rerail("run", "daily")
            assert await arena.value(OURS, "select max(id) from shop.orders") > orders.ROWS

        ours = Entrant(
            arena,
            [[RERAIL, "rollback", "daily"]],
            holds(arena, OURS, dict(zip(_checksums("shop"), sums, strict=True))),
            run,
        )
        restore = [postgres_program("pg_restore"), "-d", url, "--clean", "-1", "orders.dump"]
        theirs = Entrant(
            arena,
            [restore, rig.psql(REBUILD, url=url)],
            holds(arena, THEIRS, dict(zip(_checksums("public"), sums, strict=True))),
            lambda: arena.execute(THEIRS, orders.MERGE, REBUILD),
            THEIRS,
        )
        seconds, restored = await race(ours, theirs)
    work = "undo a 100,000-row merge and its aggregate"
    return Comparison(work, seconds, await cold(ours), [Rival("pg_restore, rebuild", restored, 2)])


def _checksums(schema: str) -> list[str]:
    return [checksum_of(f"{schema}.orders"), checksum_of(f"{schema}.revenue", "customer_id, total")]


async def in_a_large_table(arena: Arena) -> None:
    async with arena.up() as rig:
        small = await _undoing(arena, rig, "small", 1_000_000)
        large = await _undoing(arena, rig, "large", 10_000_000)
        in_small, in_large = await race(small, large)
        engine = [
            min(map(engine_seconds, await rig.client.history(f"{it}.orders", action="rollback")))
            for it in ("small", "large")
        ]
    report("undo a 10,000-row merge in 1M rows", in_small, "s")
    report("  in 10M rows", in_large, "s")
    report("  in 10M rows, cold", await cold(large), "s")
    report("  10M against 1M", in_large / in_small, "x", at_most=1.5)
    report("  the same, by the best engine time", engine[1] / engine[0], "x")


async def _undoing(arena: Arena, rig: Rig, project: str, rows: int) -> Entrant:
    table = f"{project}.orders"
    await rig.define(project, GENERATED)
    params = {"rows": str(rows), "apart": "1", "note": "as it was at first, before the merge"}
    await succeeded(rig.client.run(table, params=params))
    await arena.execute(OURS, "analyze")
    checksum = checksum_of(table, "id, customer_id, note")

    async def merge() -> None:
        """Half of it changes orders all over the table, and half is new."""
        batch = ["rows=10000", f"apart={rows // 5000}", "note=merged"]
        arena.rerail("run", table, *(f"--param={param}" for param in batch))
        assert await arena.value(OURS, f"select max(id) from {table}") == 2 * rows

    check = holds(arena, OURS, {checksum: await arena.value(OURS, checksum)})
    return Entrant(arena, [[RERAIL, "rollback", table]], check, merge)
