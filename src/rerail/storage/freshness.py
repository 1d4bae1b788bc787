"""When tables in their projects' own schemas were last brought up to date."""

from collections.abc import Mapping, Sequence

from rerail.postgres import Executor, Record
from rerail.queries import Queries

_sql = Queries("storage", "freshness")


async def of_tables(database: Executor, writers: Mapping[str, Sequence[str]]) -> list[Record]:
    """`writers` has the ids of each table's stages, by its id."""
    return await database.fetch(_sql.of_tables, writers)
