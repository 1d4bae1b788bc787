"""What a track costs that has nothing to do."""

import statistics

from benchmarks.rig import REPEATS, Rig, engine_seconds, report, succeeded, timed

STAGES = 1000
SHAPES = {
    "chain": lambda n: [n - 1],
    "fan": lambda n: [0],
    "layers": lambda n: sorted({max(0, n - 20), max(0, n - 27)}),  # 20 wide, two inputs each
}


def definition(parents_of) -> str:
    def select(n: int) -> str:
        first, *others = (f"s{parent}" for parent in parents_of(n))
        return f"select id from {first}" + "".join(f" join {it} using (id)" for it in others)

    queries = "".join(f"  s{n}: {{sql: {select(n)}}}\n" for n in range(1, STAGES))
    return f"sources: {{s0: {{file: in.csv}}}}\nqueries:\n{queries}tracks: {{all: {{roots: [s0]}}}}"


async def measure(rig: Rig) -> None:
    with rig.services():
        for shape, parents_of in SHAPES.items():
            await _measure_shape(rig, shape, definition(parents_of))


async def _measure_shape(rig: Rig, shape: str, yaml: str) -> None:
    (await rig.define(shape, yaml) / "in.csv").write_text("id\n1\n2\n3\n")
    track, label = f"{shape}.all", f"{shape} of {STAGES:,}"
    first = await succeeded(rig.client.run(track))
    idle = [await succeeded(rig.client.run(track)) for _ in range(REPEATS)]
    assert {step.action for execution in idle for step in execution.steps} == {"skip"}
    seconds = statistics.median(map(engine_seconds, idle))
    report(f"{label}, nothing to do, engine time", seconds, "s", at_most=0.5)
    report(f"{label}, its first run against that", engine_seconds(first) / seconds, "x")
    report(f"{label}, whole command", await timed(lambda: rig.rerail("run", track)), "s")
    report(f"{label}, its plan from Python", await timed(lambda: rig.client.plan(track)), "s")
