"""Running unattended: idling, more workers and a takeover."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from subprocess import Popen

from benchmarks.rig import Rig, cpu_seconds, engine_seconds, report, succeeded

WAITS = 48
IDLE_SECONDS = 10


def queries() -> str:
    sql = {"slow": "select 1 from pg_sleep(2)"}
    sql |= {f"wait{n}": "select 1 from pg_sleep(1)" for n in range(WAITS)}
    lines = [f"  {name}: {{sql: '{text}'}}\n" for name, text in sql.items()]
    return f"queries:\n{''.join(lines)}"


async def measure(rig: Rig) -> None:
    await rig.define("plant", queries())
    with rig.service("coordinator") as coordinator:
        async with _workers(rig, 1) as (worker,):
            await _idle(coordinator=coordinator, worker=worker)
        await _scale_out(rig)
        await _take_over(rig)


@asynccontextmanager
async def _workers(rig: Rig, count: int) -> AsyncIterator[list[Popen[bytes]]]:
    with ExitStack() as exits:
        workers = [exits.enter_context(rig.service("worker")) for _ in range(count)]
        listed = "select count(*) = cardinality($1::int[]) from rerail.services where pid = any($1)"
        await _until(rig, listed, [worker.pid for worker in workers])
        await asyncio.sleep(1.5)  # for the coordinator to count their slots
        yield workers


async def _until(rig: Rig, sql: str, *args: object) -> None:
    while not await rig.db.fetchval(sql, *args):
        await asyncio.sleep(0.05)


def _cpu_seconds(services: dict[str, Popen[bytes]]) -> dict[str, float]:
    return {name: cpu_seconds(it) for name, it in services.items()}


async def _idle(**services: Popen[bytes]) -> None:
    before = _cpu_seconds(services)
    await asyncio.sleep(IDLE_SECONDS)
    for name, seconds in _cpu_seconds(services).items():
        share = (seconds - before[name]) / IDLE_SECONDS
        report(f"an idle {name}, of one core", share * 100, "%", at_most=1)


async def _scale_out(rig: Rig) -> None:
    roots, seconds = [f"wait{n}" for n in range(WAITS)], {}
    for count in (4, 1):
        async with _workers(rig, count):
            if not seconds:  # to make the tables
                await succeeded(rig.client.run(roots=roots))
            seconds[count] = engine_seconds(await succeeded(rig.client.run(roots=roots)))
    report("4 workers against one, on steps that wait", seconds[1] / seconds[4], "x", at_least=3.6)


async def _take_over(rig: Rig) -> None:
    attempt = "select attempt from rerail.steps where execution_id = $1 and attempt >= $2"
    async with _workers(rig, 1) as (doomed,):
        handle = await rig.client.run("slow")
        await _until(rig, attempt, handle.id, 1)
        doomed.kill()
    killed = time.perf_counter()
    async with _workers(rig, 1):
        await _until(rig, attempt, handle.id, 2)
        report("a killed worker's step restarts in", time.perf_counter() - killed, "s", at_most=15)
        assert (await handle.wait()).status == "succeeded"
