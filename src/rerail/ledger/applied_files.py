"""Which files were last applied. Unlike their catalog, this is quick to read at any size."""

from rerail.postgres import Executor
from rerail.queries import Queries
from rerail.schemas.project_files import ProjectFiles

_sql = Queries("ledger", "versions")


async def latest(database: Executor) -> list[ProjectFiles] | None:
    """None before the first apply."""
    projects = await database.fetchval(_sql.latest_files)
    return None if projects is None else [ProjectFiles(**files) for files in projects]
