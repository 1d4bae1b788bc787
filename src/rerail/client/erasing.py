"""What an erase would do if it started now."""

from rerail.client.installation import Installation
from rerail.coordinator.erasure.plan import plan_erasure
from rerail.ledger import erasure_keys
from rerail.schemas.erasures import ErasurePreview
from rerail.schemas.executions import Location
from rerail.schemas.requests import Request
from rerail.workers.erasure.steps import rehearse_erasure


async def preview(installation: Installation, request: Request) -> ErasurePreview:
    await installation.refresh()
    _, catalog = await installation.catalog()
    request = await erasure_keys.with_digests(installation.database, request)
    erasure = await plan_erasure(installation.warehouses, catalog, request)
    table_id = catalog.id_of(erasure.name)
    tally = await rehearse_erasure(installation.warehouses, table_id, erasure.work)
    home = installation.database.name
    return ErasurePreview(
        target=erasure.name,
        tables={_label(it.location, home): it.rows.deleted for it in tally.tables if it.location},
        kept_rows=tally.kept_rows,
        recomputed=sorted({name for place in erasure.places for name in place.recomputed}),
        histories=erasure.histories,
        notes=erasure.notes,
    )


def _label(location: Location, home: str) -> str:
    view = f"{location.schema_name}.{location.table}"
    return view if location.database == home else f"{location.database}.{view}"
