"""The names that tables are published under, where those are not their stages' own."""

from rerail.definitions.problems import Problems
from rerail.schemas.catalog import Catalog
from rerail.schemas.strategies import is_reserved
from rerail.schemas.values import MAX_NAME_BYTES


def check_published_names(catalog: Catalog, problems: Problems) -> None:
    elsewhere = [(it, it.published_as) for it in catalog.stages.values() if it.published_as]
    if not elsewhere:
        return
    moved = {stage.name for stage, _ in elsewhere}
    owners = {name: name for name in catalog.writers if name not in moved and catalog.table(name)}
    for stage, name in elsewhere:
        owner = owners.setdefault(name, stage.name)
        if why := _why_not(name) or (owner != stage.name and f"which is the name of {owner}"):
            problems.add(
                stage.place, f"{stage.name} would be published as {name}, {why}. Give it another."
            )


def _why_not(name: str) -> str | None:
    parts = name.split(".")
    if len(parts) != 2 or not all(parts):
        return "but it needs a schema and a table, with no dot in either"
    if any(len(part.encode()) > MAX_NAME_BYTES for part in parts):
        return f"but PostgreSQL keeps only {MAX_NAME_BYTES} bytes of a name"
    if is_reserved(parts[0]):
        return "in a schema that is reserved"
    return None
