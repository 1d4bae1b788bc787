"""How soon things start."""

import asyncio
import json
import statistics
import time
from datetime import datetime

from benchmarks.peers.arena import Arena
from benchmarks.peers.environments import program
from benchmarks.peers.race import Comparison, Entrant, Rival, race
from benchmarks.rig import RERAIL, report, succeeded


async def first_step(arena: Arena) -> None:
    waits = []
    async with arena.up() as rig:
        await rig.define("idle", "queries:\n  one: {sql: select now()}\n")
        for _ in range(26):
            await asyncio.sleep(0.2)
            submitted = time.time()
            (step,) = (await succeeded(rig.client.run("one"))).steps
            waits.append(step.started_at.timestamp() - submitted)
        from_command = _from_launch(arena)
    median = statistics.median(waits[1:])
    report("submit to first step started, when idle", median * 1000, "ms", at_most=10)
    report("  from the launch of a command", from_command * 1000, "ms")
    report("  the same, cold", _from_launch(arena) * 1000, "ms")


def _from_launch(arena: Arena) -> float:
    waits = []
    for _ in range(3):
        launched = time.time()
        (step,) = json.loads(arena.rerail("run", "one", "--json"))["steps"]
        waits.append(datetime.fromisoformat(step["started_at"]).timestamp() - launched)
    return statistics.median(waits)


async def usage(arena: Arena) -> Comparison:
    async def check(output: str) -> None:
        assert "Usage:" in output

    programs = RERAIL, program("dbos", "dbos")
    entrants = [Entrant(arena, [[it, "--help"]], check, database=None) for it in programs]
    seconds, dbos_seconds = await race(*entrants, rounds=7)
    return Comparison("--help", seconds, None, [Rival("DBOS", dbos_seconds, 3)])
