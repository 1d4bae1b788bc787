"""Loads a seed, with the types and the values that dbt gives it."""

from rerail.schemas.selects import Sql
from rerail.schemas.tables import Column
from rerail.storage.arrival import Arrival, column_types
from rerail.storage.columns import check_names
from rerail.workers.dbt.renderer import Renderer
from rerail.workers.stages.target import Target
from rerail.workers.user_sql import BoundSql

_BATCH_ROWS = 10_000


async def write_seed(renderer: Renderer, target: Target) -> None:
    seed, session = await renderer.call("seeds:table"), target.table.session
    name, rows = f"pg_temp.seed_{target.table.serial}", seed["rows"]
    with BoundSql(Sql(text="", place=renderer.sight.place), {}).blamed():
        await session.select(f"create table {name} ({', '.join(seed['columns'])}) on commit drop")
        for start in range(0, len(rows), _BATCH_ROWS):
            await session.execute(
                f"insert into {name} values {','.join(rows[start : start + _BATCH_ROWS])}"
            )
    types = await column_types(session, name)
    check_names([column for column, _ in await session.describe(f"table {name}")])
    await target.write(Arrival(name, tuple(Column(name=it, type=types[it]) for it in types)))
