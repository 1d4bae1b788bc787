"""Plans `reconcile`."""

from rerail.coordinator.planning.placing import queue_for
from rerail.ledger import executions
from rerail.postgres import Executor
from rerail.schemas.catalog import Catalog
from rerail.schemas.destinations import HOME, Placement
from rerail.schemas.errors import UsageError
from rerail.schemas.jobs import Graph
from rerail.schemas.steps import PlannedStep, Reconcile


async def reconcile_graph(
    database: Executor, catalog: Catalog, version: int, execution: int
) -> Graph:
    placement = (await executions.job(database, execution)).placement
    if placement is None or placement.site == HOME:
        raise UsageError(f"Execution {execution} has no destination in another database.")
    accepting = reconcile_step(catalog, version, placement, Reconcile(), "reconcile")
    erasing = reconcile_step(catalog, version, placement, Reconcile(part="repeat erases"), "erases")
    return Graph(None, [accepting, erasing.model_copy(update={"after": (accepting.key,)})])


def reconcile_step(
    catalog: Catalog, version: int, placement: Placement, work: Reconcile, key: str
) -> PlannedStep:
    return PlannedStep(
        key=key,
        work=work,
        project=placement.track.partition(".")[0],
        task="erases" if work.part == "repeat erases" else "destination",
        version_id=version,
        settings={"queue": queue_for(catalog, placement)},
        placement=placement,
    )
