"""Which executions wrote and removed the rows that meet a condition."""

from rerail.client.installation import Installation
from rerail.client.matching import Match, condition
from rerail.client.reading import read_only
from rerail.client.table_rows import published_table
from rerail.coordinator.planning.resolution import full_name
from rerail.schemas.blame import Blame
from rerail.schemas.errors import UsageError
from rerail.storage import past
from rerail.storage.row_versions import versions


async def blame(installation: Installation, name: str, where: str | Match) -> Blame:
    _, catalog = await installation.catalog()
    name = full_name(catalog, name)
    async with read_only(installation.servers.database_url) as session:
        table = await published_table(session, catalog, name)
        if table.layout.view:
            raise UsageError(f"{name} is a view, and keeps no rows. Ask the table that it reads.")
        sql = where if isinstance(where, str) else condition(table.layout, where)
        return Blame(
            table=name,
            versions=await versions(session, table, sql),
            kept_from=await past.kept_from(session, table.id),
        )
