"""The rows that `deleted_when` flags."""

from collections.abc import Sequence

from rerail.postgres import quote
from rerail.schemas.definitions import TableSettings
from rerail.schemas.tables import Column
from rerail.storage.columns import require


def is_flagged(columns: Sequence[Column], settings: TableSettings, of: str) -> str:
    """A condition that is never NULL. A time flags a row by being there, as in `deleted_at`."""
    name = settings.deleted_when or ""
    require("deleted_when", [name], columns)
    (type_,) = (column.type for column in columns if column.name == name)
    value = f"{of}.{quote(name)}"
    if type_.startswith(("date", "timestamp")):
        return f"({value} is not null)"
    return f"coalesce(nullif({value}::text, '')::boolean, false)"
