"""A flood of small jobs, beside DBOS's queue. Each appends one row to one of 20 tables."""

import asyncio
import time

import dramatiq
from dramatiq.brokers.redis import RedisBroker

from benchmarks.peers import rivals
from benchmarks.peers.arena import OURS, THEIRS, Arena
from benchmarks.peers.race import Comparison, Rival
from benchmarks.rig import Rig, cpu_seconds, report

JOBS, TABLES = 10_000, 20
LOG = "{sql: \"select param('n')::int as n\", table_strategy: append}"
QUERIES = "queries:\n" + "".join(f"  log{n}: {LOG}\n" for n in range(TABLES))
_LOGGED = " union all ".join(f"select n from plant.log{n}" for n in range(TABLES))


async def flood(arena: Arena, jobs: int = JOBS) -> Comparison:
    """One turn each, from the first job's submission to the last one's end."""
    async with arena.up() as rig:
        await rig.define("plant", QUERIES)
        arena.rerail("run", "log0", "--param=n=-1")  # by now the services are up
        before = [*map(cpu_seconds, arena.services)]
        seconds = await run_jobs(rig, jobs)
        spent = [cpu_seconds(it) - then for it, then in zip(arena.services, before, strict=True)]
        tables = (f"create table plant.log{n} (n integer)" for n in range(TABLES))
        await arena.execute(THEIRS, "create schema plant", *tables, "checkpoint")
        dbos_seconds = float(arena.call(rivals.dbos_queue(arena, jobs, TABLES)).split()[-1])
        for database in OURS, THEIRS:
            logged = await arena.value(database, f"select array({_LOGGED} order by n)")
            assert [n for n in logged if n >= 0] == [*range(jobs)], database
    report("jobs from a stock producer", jobs / seconds, "/s")
    for service, cpu in zip(["coordinator", "worker"], spent, strict=True):
        report(f"  the {service}'s CPU time for each", cpu / jobs * 1000, "ms")
    return Comparison(f"{jobs:,} queued jobs", seconds, None, [Rival("DBOS", dbos_seconds, 2)])


async def run_jobs(rig: Rig, jobs: int) -> float:
    """How long they took."""
    producer = RedisBroker(url=rig.servers.redis_url)
    started = time.perf_counter()
    for n in range(jobs):
        request = {"action": "run", "target": f"log{n % TABLES}", "params": {"n": n}}
        last = producer.enqueue(dramatiq.Message("rerail.requests", "submit", (), request, {}))
    is_stored = "select exists (select from rerail.executions where idempotency_key = $1)"
    are_over = "select not exists (select from rerail.executions where finished_at is null)"
    while not (
        await rig.db.fetchval(is_stored, last.message_id) and await rig.db.fetchval(are_over)
    ):
        await asyncio.sleep(0.05)
    return time.perf_counter() - started
