"""A warehouse's 22 analytical models, as Rerail's queries and as dbt's models."""

import json
from collections.abc import Awaitable, Callable

from benchmarks import warehouse
from benchmarks.peers import rivals
from benchmarks.peers.arena import OURS, THEIRS, Arena
from benchmarks.peers.race import Comparison, Entrant, Rival, cold, race
from benchmarks.rig import RERAIL, Rig, succeeded

MODELS = {f"model_{n}": sql for n, sql in enumerate(warehouse.QUERIES.values())}


async def rebuilt(arena: Arena) -> Comparison:
    return await _compare(arena, f"{len(MODELS)} analytical models, rebuilt", "rebuild", 2.5)


async def unchanged(arena: Arena) -> Comparison:
    return await _compare(arena, "the same, with nothing new", "run", 10)


async def _compare(arena: Arena, work: str, action: str, target: float) -> Comparison:
    async with arena.up() as rig:
        await _fill(arena, rig)
        expected = [await arena.value(THEIRS, _rows_of(f"({sql})")) for sql in MODELS.values()]

        def check(database: str, schema: str) -> Callable[[str], Awaitable[None]]:
            async def has_the_same_rows(_output: str) -> None:
                async with arena.connection(database) as connection:
                    for name, rows in zip(MODELS, expected, strict=True):
                        assert await connection.fetchval(_rows_of(f"{schema}.{name}")) == rows, name

            return has_the_same_rows

        ours = Entrant(arena, [[RERAIL, action, "models"]], check(OURS, "trade"))
        theirs = Entrant(arena, [rivals.dbt(arena, MODELS)], check(THEIRS, "dbt"), database=THEIRS)
        seconds, dbt_seconds = await race(ours, theirs)
    return Comparison(work, seconds, await cold(ours), [Rival("dbt", dbt_seconds, target)])


async def _fill(arena: Arena, rig: Rig) -> None:
    """Both get the same tables with the same keys."""
    tables = warehouse.tables(warehouse.ORDERS)
    queries = {
        name: {"sql": table.select("0"), "key": table.key.split(", ")}
        for name, table in tables.items()
    } | {name: {"sql": sql} for name, sql in MODELS.items()}
    tracks = {"models": {"roots": [*MODELS]}}
    await rig.define("trade", f"queries: {json.dumps(queries)}\ntracks: {json.dumps(tracks)}\n")
    await succeeded(rig.client.run(roots=[*tables]))
    for name, table in tables.items():
        await arena.execute(
            THEIRS,
            f"create table {name} as {table.select('0')}",
            f"alter table {name} add primary key ({table.key})",
        )
    for database in OURS, THEIRS:
        await arena.execute(database, "analyze")


def _rows_of(relation: str) -> str:
    return f"select array(select it::text from {relation} it order by 1)"
