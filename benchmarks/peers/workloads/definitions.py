"""Commands in an installation of 10,000 stages, against one of 1,000."""

import itertools
import json

from benchmarks.peers.arena import Arena
from benchmarks.peers.race import Entrant, cold, race
from benchmarks.rig import RERAIL, report

FEW, MANY = 1_000, 10_000


async def many_stages(arena: Arena) -> None:
    few, many = Arena(arena.root / "few"), Arena(arena.root / "many")
    pairs = {
        name: (entrant(few, FEW), entrant(many, MANY))
        for name, entrant in {
            "apply": _apply,
            "plan": _plan,
            "run": _run,
            "status": _status,
        }.items()
    }
    async with few.up(), many.up():
        seconds = {name: await race(*pair, rounds=2) for name, pair in pairs.items()}
    for name, (with_few, with_many) in seconds.items():
        report(f"{name}, {MANY:,} stages", with_many, "s", at_most=1 if name == "plan" else None)
        report("  cold", await cold(pairs[name][1]), "s")
        report(f"  against {FEW:,} ({with_few:.2f} s)", with_many / with_few, "x", at_most=12)


def tree(stages: int, edition: int = 0) -> str:
    """Queries with three readers each. No two have the same text, in this or another edition."""
    queries = "".join(
        f"  s{n}:\n    sql: select id, n + {edition * stages + n} as n from s{(n - 1) // 3}\n"
        for n in range(1, stages)
    )
    root = f"  s0:\n    sql: select 1 as id, {edition} as n, now()\n"
    return f"queries:\n{root}{queries}tracks:\n  all: {{roots: [s0]}}\n"


def _apply(arena: Arena, stages: int) -> Entrant:
    editions = itertools.count()

    async def edit_every_stage() -> None:
        arena.write("rerail.yaml", f"project: tree\n{tree(stages, next(editions))}")

    async def check(output: str) -> None:
        assert len(json.loads(output)["changes"]) >= stages

    return Entrant(arena, [[RERAIL, "apply", "--json"]], check, edit_every_stage, None)


def _plan(arena: Arena, stages: int) -> Entrant:
    async def check(output: str) -> None:
        assert all(f"tree.s{n} " in output for n in (0, stages // 2, stages - 1))
        assert output.count("\n") >= stages

    return Entrant(arena, [[RERAIL, "plan", "all"]], check, database=None)


def _run(arena: Arena, _stages: int) -> Entrant:
    async def check(output: str) -> None:
        assert [step["status"] for step in json.loads(output)["steps"]] == ["succeeded"]

    return Entrant(arena, [[RERAIL, "run", "s0", "--json"]], check, database=None)


def _status(arena: Arena, _stages: int) -> Entrant:
    async def check(output: str) -> None:
        assert "tree.s0 " in output

    return Entrant(arena, [[RERAIL, "status"]], check, database=None)
