"""How quickly the console's pages answer, with 2,000 stages and 100,000 executions."""

from collections.abc import Awaitable, Callable
from itertools import count
from statistics import median

import httpx
import psutil

from benchmarks.rig import Rig, report, succeeded, timed
from benchmarks.web import serving

PROJECTS, STAGES, EXECUTIONS = 20, 100, 100_000

# Runs of single stages, each with a step copied from that stage's real run.
HISTORY = """
    with model as (
        select row_number() over () - 1 as place, * from rerail.steps where stage is not null
    ),
    made as (
        insert into rerail.executions (action, target, target_id, status, started_at, finished_at)
        select 'run', stage, stage_id, case n % 49 when 0 then 'failed' else 'succeeded' end,
               now(), now()
        from generate_series(1, $1::int) n join model on place = n % $2 order by n
        returning id, target, status
    )
    insert into rerail.steps (
        execution_id, root_id, key, position, dependants, waiting_for, work, project, stage,
        version_id, settings, params, touches, optional, compensate, status, passed_on,
        started_at, finished_at, result, stage_id, hook_key
    )
    select made.id, made.id, key, 0, '{}', 0, work, project, stage,
           version_id, settings, params, touches, optional, compensate, made.status, true,
           now(), clock_timestamp(), result, stage_id, hook_key
    from made join model on stage = target
"""


def project() -> str:
    """A tree of queries, three readers to each."""
    queries = "".join(f"  s{n}: {{sql: select * from s{(n - 1) // 3}}}\n" for n in range(1, STAGES))
    return f"queries:\n  s0: {{sql: select 1 as id}}\n{queries}tracks:\n  all: {{roots: [s0]}}\n"


async def measure(rig: Rig) -> None:
    edits = count()

    async def rebuild() -> None:
        await succeeded(rig.client.rebuild("p7.all"))

    async def apply() -> None:
        await rig.define("edited", f"queries: {{q: {{sql: select {next(edits)} as n}}}}")

    run = await _fill(rig)
    (commit,) = await rig.client.commits("p7.s40", limit=1)
    async with serving(rig) as (web, server):
        process = psutil.Process(server.pid)
        for path in _pages(run, commit.id):
            await _measure_page(web, path, process)
        # The server keeps how each table stands. These two ask before it has caught up by itself.
        with rig.services():
            await _measure_page(web, "/graph", process, "after a rebuild of 100 stages", rebuild)
        await _measure_page(web, "/graph", process, "after an apply", apply)


def _pages(run: int, commit: int) -> list[str]:
    return [
        "/",
        "/graph",
        "/graph?track=p7.all",
        "/stages/p7.s40",
        "/stages/p7.s40/rows",
        f"/stages/p7.s40/rows?commit={commit}",
        "/stages/p7.s40/blame?column=id&value=1",
        "/wizard",
        "/wizard?edit=console.mine",
        "/tracks",
        "/tracks/p7.all",
        "/tracks/console.mine",
        "/executions",
        "/executions?status=cancelled",
        "/executions?name=p7.s40&status=failed",
        f"/executions?before={EXECUTIONS // 2}",
        f"/executions/{run}",
        "/rollback?name=p7.s40",
        f"/rollback?execution={run}",
        f"/executions/{run}/changes",
        "/backfill?name=p7.all",
        f"/retract?execution={run}",
        "/branches",
        "/strategies",
        "/new-strategy",
    ]


async def _fill(rig: Rig) -> int:
    """Gives the id of a track's run."""
    for number in range(PROJECTS):
        await rig.define(f"p{number}", project())
    with rig.services():
        runs = [await succeeded(rig.client.run(f"p{number}.all")) for number in range(PROJECTS)]
    await rig.client.save_track("mine", {"roots": [f"p{it}.s0" for it in range(PROJECTS)]})
    await rig.db.execute(HISTORY, EXECUTIONS, PROJECTS * STAGES)
    await rig.db.execute("analyze")
    return runs[-1].id


async def _measure_page(
    web: httpx.AsyncClient,
    path: str,
    server: psutil.Process,
    when: str = "",
    before: Callable[[], Awaitable[None]] | None = None,
) -> None:
    busy = []

    async def get() -> None:
        started = sum(server.cpu_times()[:2])
        (await web.get(path)).raise_for_status()
        busy.append(sum(server.cpu_times()[:2]) - started)

    seconds = await timed(get, before)
    what = f"{path} {when}".strip() + f" (server CPU {median(busy) * 1000:.0f} ms)"
    report(what, seconds * 1000, "ms", at_most=200)
