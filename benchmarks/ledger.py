"""What a step costs the one PostgreSQL server, as workers and coordinators are added.

If the cost stays flat and nothing waits for a lock, the limit is that server's cores.
"""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from typing import NamedTuple

import asyncpg
import psutil

from benchmarks.peers.workloads.jobs import QUERIES, run_jobs
from benchmarks.rig import Rig, report, succeeded
from benchmarks.steps import graph

FLEETS = [(1, 1), (1, 2), (2, 4)]  # coordinators and workers
TRACKS, STAGES, RUNS, JOBS = 8, 25, 3, 400
_SAMPLE_SECONDS = 0.02
# WALWrite is a lock in name only: one flush serves all the commits that wait for it.
_FOR_THE_DISK = ("WALWrite", "WALSync", "WalWrite", "WalSync")

_BUSY_BACKENDS = """
select wait_event_type, wait_event from pg_stat_get_activity(null)
where state = 'active' and backend_type = 'client backend' and pid <> pg_backend_pid()
"""


class Cost(NamedTuple):
    cpu_seconds: float
    wal_bytes: float
    commit_waits: float  # as a share of the time that backends were busy
    lock_waits: Counter[str]  # the same for each lock


async def measure(rig: Rig) -> None:
    chain = graph({n: n - 1 for n in range(1, STAGES)})
    for n in range(TRACKS):
        await rig.define(f"chain{n}", chain)
    await rig.define("plant", QUERIES)

    async def run_tracks(times: int = RUNS) -> int:
        for _ in range(times):
            runs = (succeeded(rig.client.run(f"chain{n}.all")) for n in range(TRACKS))
            await asyncio.gather(*runs)
        return times * TRACKS * STAGES

    async def flood(jobs: int = JOBS) -> int:
        await run_jobs(rig, jobs)
        return jobs

    with ExitStack() as exits:
        running = Counter[str]()
        for coordinators, workers in FLEETS:
            fleet = Counter(coordinator=coordinators, worker=workers)
            for service in (fleet - running).elements():
                exits.enter_context(rig.service(service))
            running = fleet
            while await rig.db.fetchval("select count(*) from rerail.services") < fleet.total():
                await asyncio.sleep(0.1)
            await run_tracks(2)  # each new connection plans its statements once
            await flood(100)
            print(f"  coordinators: {coordinators}, workers: {workers}")
            _report("a step of a track", await _cost_of_each(rig, run_tracks))
            _report("a run of one step", await _cost_of_each(rig, flood))


def _report(what: str, cost: Cost) -> None:
    report(f"  {what}: PostgreSQL's CPU time", cost.cpu_seconds * 1000, "ms")
    report("    so one core sustains", 1 / cost.cpu_seconds, "/s")
    report("    WAL", cost.wal_bytes / 1024, "kB")
    report("    time spent waiting for commits to reach the disk", 100 * cost.commit_waits, "%")
    longest = "".join(f", most for {lock}" for lock, _ in cost.lock_waits.most_common(1))
    report(f"    time spent waiting for locks{longest}", 100 * cost.lock_waits.total(), "%")


async def _cost_of_each(rig: Rig, work: Callable[[], Awaitable[int]]) -> Cost:
    """`work` gives the number of steps that it has run."""
    watcher = await asyncpg.connect(rig.servers.database_url)
    own = psutil.Process(watcher.get_server_pid())
    others = {own.pid, rig.db.get_server_pid()}
    wal = "select pg_current_wal_insert_lsn() - '0/0'"
    cpu_before, wal_before = _cpu_seconds(own.parent(), others), await watcher.fetchval(wal)
    working, samples = asyncio.ensure_future(work()), []
    while not working.done():
        samples += await watcher.fetch(_BUSY_BACKENDS)
        await asyncio.sleep(_SAMPLE_SECONDS)
    steps = working.result()
    cpu = _cpu_seconds(own.parent(), others) - cpu_before
    written = float(await watcher.fetchval(wal) - wal_before)
    await watcher.close()
    commit_waits, lock_waits = 0.0, Counter[str]()
    for kind, event in samples:
        if event in _FOR_THE_DISK:
            commit_waits += 1 / len(samples)
        elif kind in ("Lock", "LWLock"):
            lock_waits[event] += 1 / len(samples)
    return Cost(cpu / steps, written / steps, commit_waits, lock_waits)


def _cpu_seconds(server: psutil.Process, without: set[int]) -> float:
    """Of all its processes, with autovacuum, the WAL writer and those that have ended."""
    seconds = sum(server.cpu_times()[:4])
    for child in server.children():
        with suppress(psutil.NoSuchProcess):
            seconds += sum(child.cpu_times()[:2]) if child.pid not in without else 0
    return seconds
