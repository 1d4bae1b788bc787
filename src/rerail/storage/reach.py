"""Up to when tables and exports have lost their undo data."""

from datetime import datetime
from typing import NamedTuple

from rerail.postgres import Executor
from rerail.queries import Queries
from rerail.schemas.destinations import Placement
from rerail.storage.retention import Activity

_sql = Queries("storage", "reach")


class Expired(NamedTuple):
    up_to: datetime
    repeatable_from: datetime | None  # if earlier runs cannot be repeated
    is_opaque: bool  # nor can the last, for a reason that its definition need not show


async def expired(
    database: Executor, activity: Activity, placement: Placement | None
) -> dict[str, Expired]:
    """By the ids of their definitions."""
    schemas = placement and [*map(placement.schema_of, placement.schemas)]
    rows = await database.fetch(_sql.expired, *activity, schemas)
    return {id_: Expired(*rest) for id_, *rest in rows}
