"""A tree of 1,000 tasks, run and rolled back; and what a Python task costs."""

import asyncio
import time

from benchmarks.rig import Rig, report, succeeded, timed

CHILDREN, TASKS, HOOKS = 10, 10, 100


def tree() -> str:
    """Ten children with ten children each, which run ten queries one after another."""
    queries, processes = "", ""

    def process(name: str, tasks: list[str], *, in_order: bool = False) -> str:
        lines = (
            f"      t{n}: {{{task}{f', after: t{n - 1}' if in_order and n else ''}}}\n"
            for n, task in enumerate(tasks)
        )
        return f"  {name}:\n    tasks:\n{''.join(lines)}"

    for child in range(CHILDREN):
        leaves = [f"p{child}_{n}" for n in range(CHILDREN)]
        for leaf in leaves:
            names = [f"{leaf}_q{n}" for n in range(TASKS)]
            queries += "".join(
                f"  {name}: {{sql: 'select generate_series(1, 10), now()'}}\n" for name in names
            )
            processes += process(leaf, [f"stage: {name}" for name in names], in_order=True)
        processes += process(f"p{child}", [f"process: {leaf}" for leaf in leaves])
    processes += process("root", [f"process: p{child}" for child in range(CHILDREN)])
    processes += process("hooks", ["python: 'jobs:nothing'"] * HOOKS, in_order=True)
    return (
        f"queries:\n{queries}  slow: {{sql: select 1 from pg_sleep(60)}}\nprocesses:\n{processes}"
    )


async def measure(rig: Rig) -> None:
    (rig.root / "tree").mkdir()
    (rig.root / "tree/jobs.py").write_text("def nothing(ctx):\n    return None\n")
    await rig.define("tree", tree())
    tasks, client = CHILDREN * CHILDREN * TASKS, rig.client
    with rig.services():
        await succeeded(client.run("root"))
        seconds = await timed(lambda: succeeded(client.run("root")), repeats=2)
        report("tree of 1,000 tasks", seconds * 1000 / tasks, "ms/step", at_most=5)
        seconds = await timed(lambda: succeeded(client.rollback("root", children=True)), repeats=2)
        report("  rolled back with its children", seconds * 1000 / tasks, "ms/step", at_most=5)
        seconds = await timed(lambda: succeeded(client.run("hooks")))
        report("a warm Python task, with its step", seconds * 1000 / HOOKS, "ms", at_most=10)

        handle = await client.run("slow")
        await asyncio.sleep(0.5)
        started = time.perf_counter()
        assert (await (await client.cancel(handle.id)).wait()).status == "cancelled"
        report("cancelling running SQL", time.perf_counter() - started, "s", at_most=1)
