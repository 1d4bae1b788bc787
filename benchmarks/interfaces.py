"""Each operation through the command, Python, the queue and HTTP, as the installation grows."""

from functools import partial
from urllib.parse import urlencode

from benchmarks.history import PLANT, lengthen_history
from benchmarks.peers.workloads.definitions import tree
from benchmarks.rig import Rig, succeeded
from benchmarks.ways import Ways, heading, row
from benchmarks.web import serving
from rerail.schemas.processes import MAX_DEPTH

STAGES, BUILT, HISTORY, ROWS = 10_000, 1_093, 100_000, 100_000


def nested() -> str:
    """Each process runs a query and then the next process, as deep as is allowed."""
    queries, processes = "", ""
    for n in range(MAX_DEPTH):
        queries += f"  q{n}: {{sql: 'select generate_series(1, 10), now()'}}\n"
        child = f", child: {{process: p{n + 1}, after: own}}" if n + 1 < MAX_DEPTH else ""
        processes += f"  p{n}:\n    tasks: {{own: {{stage: q{n}}}{child}}}\n"
    return f"queries:\n{queries}processes:\n{processes}"


async def measure(rig: Rig) -> None:
    await rig.define("plant", PLANT)
    with rig.services():
        async with serving(rig) as (web, _):
            ways = Ways(rig, web)
            await succeeded(rig.client.run("chain"))
            await _everyday(ways, "10 stages")
            await _deep(ways)
            await _large(ways)


async def _everyday(ways: Ways, title: str) -> None:
    heading(title)
    run = await _writes(ways, "one stage", "link9")
    await _reads_of(ways, "it", run)
    await _plan(ways, "a track of ten", "chain")
    client = ways.rig.client
    await row("status", ways.of_reading(["status"], client.status, "/status"))
    await row("history", ways.of_reading(["history"], client.history, "/executions?limit=50"))
    of_stage = partial(client.history, "link9"), "/executions?limit=50&name=link9"
    await row("history of a stage", ways.of_reading(["history", "link9"], *of_stage))
    await _sql(ways, "one row", "table plant.link9")


async def _deep(ways: Ways) -> None:
    heading(f"processes {MAX_DEPTH} deep")
    await ways.rig.define("deep", nested())
    await _reads_of(ways, "the root", await _writes(ways, "the root", "p0", children=True))


async def _large(ways: Ways) -> None:
    rig = ways.rig
    await lengthen_history(rig, HISTORY)
    await rig.define("tree", tree(STAGES))
    unbuilt = [f"s{n}" for n in range(BUILT, 3 * BUILT + 1)]
    run = await succeeded(rig.client.run("all", exclude=unbuilt))
    assert len(run.steps) == BUILT
    await _everyday(ways, f"{STAGES:,} stages, {HISTORY:,} steps of history")
    await _plan(ways, f"a track of {STAGES:,}", "all")
    await _reads_of(ways, f"a run of {BUILT:,} steps", run.id)
    many = f"select n, n * 0.01 as amount, md5(n::text), now() from generate_series(1, {ROWS}) n"
    await _sql(ways, f"{ROWS:,} rows", many)
    await row("  the same by psql", {"command": partial(rig.call, *rig.psql(many))})


async def _writes(ways: Ways, what: str, target: str, **options: bool) -> int:
    """Runs and rollbacks. Gives a run that stands."""
    run = ways.of_asking({"action": "run", "target": target})
    await row(f"run {what}", run)
    rollback = ways.of_asking({"action": "rollback", "target": target, **options})
    await row(f"rollback {what}", rollback, before=run["Python"])
    return (await succeeded(ways.rig.client.run(target))).id


async def _reads_of(ways: Ways, what: str, run: int) -> None:
    client, path = ways.rig.client, f"/executions/{run}"
    shown = partial(client.tree, run), f"{path}/tree"
    await row(f"show {what}", ways.of_reading(["show", str(run)], *shown))
    changed = partial(client.diff, run), f"{path}/diff"
    await row(f"diff {what}", ways.of_reading(["diff", str(run)], *changed))


async def _plan(ways: Ways, what: str, name: str) -> None:
    planned = partial(ways.rig.client.plan, name), f"/plan?{urlencode({'name': name})}"
    await row(f"plan {what}", ways.of_reading(["plan", name], *planned))


async def _sql(ways: Ways, what: str, text: str) -> None:
    await row(f"sql, {what}", ways.of_reading(["sql", text], partial(ways.rig.client.sql, text)))
