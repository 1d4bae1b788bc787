"""Which executions wrote and removed the rows that meet a condition."""

from rerail.client.installation import Installation
from rerail.client.reading import read_only
from rerail.coordinator.planning.resolution import full_name
from rerail.schemas.blame import Blame
from rerail.schemas.errors import UsageError
from rerail.schemas.records import DatasetKey
from rerail.storage import datasets, past
from rerail.storage.row_versions import versions


async def blame(installation: Installation, name: str, where: str) -> Blame:
    _, catalog = await installation.catalog()
    name = full_name(catalog, name)
    async with read_only(installation.servers.database_url) as session:
        dataset = await datasets.by_key(session, DatasetKey(catalog.id_of(name)))
        if dataset is None or not dataset.published_position:
            raise UsageError(f"{name} has published no table in its project's schema.")
        table = await past.at_position(session, dataset.id, dataset.published_position)
        return Blame(
            table=name,
            versions=await versions(session, table, where),
            kept_from=await past.kept_from(session, dataset.id),
        )
