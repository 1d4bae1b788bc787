"""Has a stage rebuilt on the side, in this process, with the parameters of its last run."""

from rerail.client.installation import Installation
from rerail.coordinator.planning.placing import existing_placement
from rerail.coordinator.planning.resolution import full_name, resolve_stage
from rerail.ledger import rollbacks
from rerail.schemas.addresses import Addresses
from rerail.schemas.destinations import HOME
from rerail.schemas.errors import UsageError
from rerail.schemas.reports import Verified
from rerail.schemas.steps import Claim, RunStage
from rerail.storage import runs
from rerail.storage.sites import records_at
from rerail.workers import verification
from rerail.workers.hooks.pool import Hooks
from rerail.workers.runtime.context import Attempt


async def verify(installation: Installation, name: str, track: str | None) -> list[Verified]:
    version, catalog = await installation.catalog()
    name, database = full_name(catalog, name), installation.database
    stages = [
        catalog.stages[each] for each in catalog.writers.get(name, [name]) if each in catalog.stages
    ]
    if not stages or stages[0].kind == "export":
        raise UsageError(f"{name} has no table. Verify a source, a query, an analysis or a store.")
    reports = []
    warehouses = installation.warehouses
    placement = await existing_placement(database, catalog, track)
    site = placement.site if placement else HOME
    async with Hooks(installation.servers) as hooks, records_at(warehouses, site) as warehouse:
        for stage in stages:
            writer = Addresses(catalog, placement).writer(stage.name)
            last = await runs.last_of_stage(warehouse, writer, changed=True)
            origins = await rollbacks.origins(database, [last.step_id] if last else [])
            claim = Claim(
                work=RunStage(rebuilds="everything", sweeps=[name]),
                placement=placement,
                project=stage.project,
                stage=stage.name,
                version_id=version,
                params=origins[last.step_id].params if last else {},
            )
            attempt = Attempt(
                claim,
                catalog,
                warehouse,
                warehouses,
                installation.versions,
                hooks,
                only_verifies=True,
            )
            *virtual, _ = (step.stage for step in resolve_stage(catalog, stage.name).steps)
            reports += await verification.verify(attempt, virtual)
    return [report for report in reports if name in (report.stage, report.table)]
