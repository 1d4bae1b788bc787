"""What a step costs, on graphs of small queries."""

import time

from benchmarks.rig import Rig, report, succeeded, timed

ROOT = "select n as id, now() as at from generate_series(1, 10) n"


def graph(readers: dict[int, int]) -> str:
    queries = "".join(
        f"  s{n}: {{sql: select * from s{parent}}}\n" for n, parent in readers.items()
    )
    return f"queries:\n  s0: {{sql: '{ROOT}'}}\n{queries}tracks:\n  all: {{roots: [s0]}}\n"


SHAPES = {
    "chain": graph({n: n - 1 for n in range(1, 100)}),
    "fan": graph(dict.fromkeys(range(1, 201), 0)),
}


async def measure(rig: Rig) -> None:
    for shape, yaml in SHAPES.items():
        await rig.define(shape, yaml)
    with rig.services():
        for shape, stages, target in ("chain", 100, 5), ("fan", 201, None):
            await _measure_shape(rig, shape, stages, target)


async def _measure_shape(rig: Rig, shape: str, stages: int, target: float | None) -> None:
    track, label = f"{shape}.all", f"{shape} of {stages}"
    seconds = await timed(lambda: succeeded(rig.client.run(track)))
    report(f"{label}, from Python", seconds * 1000 / stages, "ms/step", at_most=target)
    started = time.time()
    report(f"{label}, whole command", await timed(lambda: rig.rerail("run", track)), "s")
    last = f"select count(*) from {shape}.s{stages - 1} where at > to_timestamp($1)"
    assert await rig.db.fetchval(last, started) == 10
    seconds = await timed(lambda: succeeded(rig.client.rollback(track)))
    report(f"{label}, rolled back from Python", seconds * 1000 / stages, "ms/step")
