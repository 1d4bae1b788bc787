"""Timing commands in turns, so that whatever else the host does falls on all of them alike."""

import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from benchmarks.peers.arena import OURS, Arena, Command
from benchmarks.rig import report
from benchmarks.servers import INSTALLED


@dataclass
class Entrant:
    arena: Arena
    commands: Sequence[Command]
    check: Callable[[str], Awaitable[None]]  # after every turn, given the last command's output
    prepare: Callable[[], Awaitable[None]] | None = None
    database: str | None = OURS  # vacuumed and checkpointed before every turn

    async def turn(self) -> float:
        if self.prepare:
            await self.prepare()
        if self.database:
            await self.arena.settle()
            await self.arena.execute(self.database, "vacuum", "checkpoint")
        started = time.perf_counter()
        outputs = [self.arena.call(command) for command in self.commands]
        seconds = time.perf_counter() - started
        await self.check(outputs[-1])
        return seconds


async def race(*entrants: Entrant, rounds: int = 3) -> list[float]:
    """Each one's median, after a round that is not counted."""
    seconds = [[await entrant.turn() for entrant in entrants] for _ in range(rounds + 1)]
    return [statistics.median(turns) for turns in zip(*seconds[1:], strict=True)]


async def cold(entrant: Entrant) -> float | None:
    """The mean of two turns, once its arena is down. Only the embedded servers start cold."""
    assert not entrant.arena.services
    if INSTALLED:
        return None
    return statistics.mean([await entrant.turn() for _ in range(2)])


@dataclass
class Rival:
    name: str
    seconds: float
    target: float | None = None  # how many times as fast Rerail should be
    cold_target: float | None = None


@dataclass
class Comparison:
    work: str
    seconds: float
    cold_seconds: float | None
    rivals: Sequence[Rival]

    def report(self) -> None:
        report(self.work, self.seconds, "s")
        report("  cold", self.cold_seconds, "s")
        for rival in self.rivals:
            against = f"  its speed against {rival.name} ({rival.seconds:.2f} s)"
            report(against, rival.seconds / self.seconds, "x", at_least=rival.target)
            if rival.cold_target and self.cold_seconds:
                speed = rival.seconds / self.cold_seconds
                report("    cold", speed, "x", at_least=rival.cold_target)
