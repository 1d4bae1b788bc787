"""What many runs leave behind and cost, and a very large track. All on default server settings."""

import asyncio
import statistics
import time

from benchmarks.rig import Rig, engine_seconds, open_rig, report, succeeded
from benchmarks.servers import postgres_program
from benchmarks.steps import graph
from rerail import Client

STAGES, RUNS = 100, 1_000
FEW_RUNS, MANY_RUNS, ROUNDS = 10, 10_000, 50
NEW_STAGES = 10_000

# In each ten stages, one has too many rows to be overwritten in place.
_KINDS = [
    "sql: 'select n, now() from generate_series(1, 2500) n'",
    *["sql: 'select n, now() from generate_series(1, 2) n'"] * 3,
    *["sql: 'select n, now() from generate_series(1, 2) n order by 1'"] * 3,
    *["sql: 'select 1 as id, now()', table_strategy: merge, key: id"] * 2,
    "sql: 'select now()', table_strategy: append",
]
_INCREMENTS = """
sources:
  orders: {file: orders.csv, table_strategy: merge, key: id}
queries:
  sums:
    sql: select id, sum(n) as n from orders group by 1
    inputs: {orders: {load: changed, by: id}}
  total: {sql: select sum(n) as n from sums}
tracks:
  daily: {roots: [orders]}
"""
_TABLES = "select count(*) from pg_tables where tablename ~ '^(heap|removed|undo)_[0-9]+$'"
_LEDGER_ROWS_READ = """
    select sum(seq_tup_read + coalesce(idx_tup_fetch, 0))::bigint from pg_stat_user_tables
    where schemaname in ('rerail', 'rerail_data') and relname !~ '^(heap|removed|undo)_[0-9]+$'
"""
_SESSIONS = "select array_agg(pid) from pg_stat_activity where backend_type = 'client backend'"


async def measure(rig: Rig) -> None:
    await _dump_after_many_runs(rig)
    async with open_rig() as young, open_rig() as old:
        await _run_after_many_runs(young, old)
    async with open_rig() as empty:
        await _large_track(empty)


async def _dump_after_many_runs(rig: Rig) -> None:
    names = [f"s{n}" for n in range(STAGES)]
    queries = "".join(f"  {name}: {{{_KINDS[n % len(_KINDS)]}}}\n" for n, name in enumerate(names))
    await rig.define("busy", f"queries:\n{queries}tracks:\n  all: {{roots: [{', '.join(names)}]}}")
    with rig.services():
        for _ in range(RUNS):
            await succeeded(rig.client.run("busy.all"))
    tables = await rig.db.fetchval(_TABLES)
    report(f"tables after {RUNS:,} runs of {STAGES} stages", tables, "", at_most=5 * STAGES)
    started = time.perf_counter()
    await rig.call(postgres_program("pg_dump"), rig.servers.database_url)
    report("  pg_dump of them", time.perf_counter() - started, "s")


async def _run_after_many_runs(young: Rig, old: Rig) -> None:
    rows = []
    for rig, runs in (young, FEW_RUNS), (old, MANY_RUNS):
        await rig.define("shop", _INCREMENTS)
        await _ledger_rows_read(rig, runs)
        await rig.db.execute("vacuum analyze")
        rows.append(await _ledger_rows_read(rig, ROUNDS) / ROUNDS)
    with young.services(), old.services():  # in turns, since the host's speed drifts
        turns = [[await _run(rig, rig.client) for rig in (young, old)] for _ in range(ROUNDS)]
    early, late = map(statistics.median, zip(*turns, strict=True))
    report(f"a run of three stages after {FEW_RUNS} others", early * 1000, "ms")
    report(f"  after {MANY_RUNS:,}", late / early, "x", at_most=1.25)
    report(f"ledger rows that it reads after {FEW_RUNS} others", rows[0], "rows")
    report(f"  after {MANY_RUNS:,}", rows[1] / rows[0], "x", at_most=1.25)


async def _run(rig: Rig, client: Client) -> float:
    (rig.root / "shop/orders.csv").write_text(f"id,n\n1,{time.time_ns()}\n")
    return engine_seconds(await succeeded(client.run("shop.daily")))


async def _ledger_rows_read(rig: Rig, runs: int) -> int:
    """By so many runs. A session's counts are only sure to be in the statistics once it ends."""
    before, sessions = await rig.db.fetchval(_LEDGER_ROWS_READ), await rig.db.fetchval(_SESSIONS)
    servers = rig.servers
    async with Client(database_url=servers.database_url, redis_url=servers.redis_url) as client:
        with rig.services():
            for _ in range(runs):
                await _run(rig, client)
    while set(await rig.db.fetchval(_SESSIONS)) - set(sessions):
        await asyncio.sleep(0.05)
    return await rig.db.fetchval(_LEDGER_ROWS_READ) - before


async def _large_track(rig: Rig) -> None:
    await rig.define("large", graph({n: (n - 1) // 10 for n in range(1, NEW_STAGES)}))
    with rig.services():
        run = await succeeded(rig.client.run("large.all"))
    assert run.published
    for stage in range(NEW_STAGES):
        assert await rig.db.fetchval(f"select count(*) from large.s{stage}") == 10
    report(f"the first run of a track of {NEW_STAGES:,} stages", engine_seconds(run), "s")
