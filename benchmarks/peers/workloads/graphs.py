"""Graphs of small queries, beside DBOS and dbt."""

from collections.abc import Mapping

from benchmarks.peers import rivals
from benchmarks.peers.arena import OURS, THEIRS, Arena, Command
from benchmarks.peers.race import Comparison, Entrant, Rival, cold, race
from benchmarks.rig import RERAIL, Rig

ROOT = "select n as id, now() as at from generate_series(1, 10) n"


async def chain(arena: Arena) -> Comparison:
    parents = {n: n - 1 for n in range(1, 100)}
    async with arena.up() as rig:
        ours = await _rerail(arena, rig, parents)
        dbt = rivals.dbt(arena, _queries(parents, "{{{{ ref('s{}') }}}}"))
        seconds, dbos_seconds, dbt_seconds = await race(
            ours, await _dbos(arena, "steps", parents), _entrant(arena, dbt, THEIRS, "dbt", parents)
        )
    against = [Rival("DBOS", dbos_seconds, 2, cold_target=1), Rival("dbt", dbt_seconds, 8)]
    return Comparison("a chain of 100 small queries", seconds, await cold(ours), against)


async def fan(arena: Arena) -> Comparison:
    parents = dict.fromkeys(range(1, 201), 0)
    async with arena.up() as rig:
        ours = await _rerail(arena, rig, parents)
        seconds, queued, in_order = await race(
            ours, await _dbos(arena, "queue", parents), await _dbos(arena, "steps", parents)
        )
    against = [Rival("DBOS, queued", queued, 3), Rival("DBOS, one by one", in_order)]
    return Comparison("a fan of 200 small queries", seconds, await cold(ours), against)


def _queries(parents: Mapping[int, int], reference: str = "s{}") -> dict[str, str]:
    readers = {f"s{n}": f"select * from {reference.format(read)}" for n, read in parents.items()}
    return {"s0": ROOT} | readers


async def _rerail(arena: Arena, rig: Rig, parents: Mapping[int, int]) -> Entrant:
    queries = "".join(f"  {name}: {{sql: '{sql}'}}\n" for name, sql in _queries(parents).items())
    await rig.define("graph", f"queries:\n{queries}tracks:\n  all: {{roots: [s0]}}\n")
    return _entrant(arena, [RERAIL, "run", "all"], OURS, "graph", parents)


async def _dbos(arena: Arena, workflow: str, parents: Mapping[int, int]) -> Entrant:
    await arena.execute(THEIRS, f"create schema {workflow}")
    command = rivals.dbos(arena, workflow, _queries(parents))
    return _entrant(arena, command, THEIRS, workflow, parents)


def _entrant(
    arena: Arena, command: Command, database: str, schema: str, parents: Mapping[int, int]
) -> Entrant:
    leaves = parents.keys() - parents.values()
    rows = " union all ".join(f"select at from {schema}.s{leaf}" for leaf in leaves)
    seen = set()

    async def check(_output: str) -> None:
        """The time at which the root was built in this turn has reached every leaf."""
        times = await arena.value(database, f"select array({rows})")
        assert times == [times[0]] * 10 * len(leaves)
        assert times[0] not in seen
        seen.add(times[0])

    return Entrant(arena, [command], check, database=database)
