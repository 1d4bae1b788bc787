"""Whose history a name asks for."""

from rerail.client.installation import Installation
from rerail.coordinator.planning.resolution import full_name
from rerail.ledger import listing


async def subject(installation: Installation, name: str) -> listing.Subject:
    _, catalog = await installation.catalog()
    if "." in name and name not in catalog.names:
        removed = listing.Subject(
            id_ := catalog.id_of(name), [id_]
        )  # a stage's history outlives its definition
        if await listing.page(installation.database, removed, None, None, 1):
            return removed
    name = full_name(catalog, name)
    return listing.Subject(
        catalog.id_of(name), [*map(catalog.id_of, catalog.writers.get(name, [name]))]
    )
