"""Whose history a name asks for."""

from rerail.client.installation import Installation
from rerail.coordinator.planning.resolution import full_name
from rerail.ledger import history


async def subject(installation: Installation, name: str) -> history.Subject:
    _, catalog = await installation.catalog()
    if "." in name and name not in catalog.names:
        removed = history.Subject(
            id_ := catalog.id_of(name), [id_]
        )  # a stage's history outlives its definition
        if await history.page(installation.database, removed, None, None, 1):
            return removed
    name = full_name(catalog, name)
    return history.Subject(
        catalog.id_of(name), [*map(catalog.id_of, catalog.writers.get(name, [name]))]
    )
