"""Whose history a name asks for."""

from rerail.client.installation import Installation
from rerail.coordinator.resolution import full_name
from rerail.ledger import history


async def subject(installation: Installation, name: str) -> history.Subject:
    _, catalog = await installation.catalog()
    if "." in name and name not in catalog.names:
        removed = history.Subject(name, [name])  # a stage's history outlives its definition
        if await history.page(installation.database, removed, None, None, 1):
            return removed
    name = full_name(catalog, name)
    return history.Subject(name, catalog.writers.get(name, [name]))
