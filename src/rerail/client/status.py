"""How every table stands."""

from graphlib import TopologicalSorter

from rerail.ledger import datasets, executions, reservations
from rerail.ledger.datasets import LastRun
from rerail.postgres import Executor
from rerail.schemas.catalog import Catalog
from rerail.schemas.reports import StageStatus, Status


async def status(database: Executor, version: int | None, catalog: Catalog) -> Status:
    rows = await datasets.status(database, *await executions.active_ids(database))
    stored = {(row["name"], row["kind"] == "file"): row for row in rows}
    last_runs = await datasets.last_runs(database, catalog.stages)
    holders = await reservations.holders(database)
    stale = _staleness(catalog, last_runs)

    def of(name: str) -> StageStatus:
        kind, run = catalog.stages[name].kind, last_runs.get(name)
        found = dict(stored.get((name, kind == "export"), {}), name=name, kind=kind)
        return StageStatus(
            **found,
            last_execution=run.execution_id if run else None,
            last_run_at=run.ended_at if run else None,
            stale=stale.get(name),
            reserved_by=holders.get(name),
        )

    stages = [of(name) for name in sorted(catalog.stages)]
    return Status(version=version, stages=stages, active=await executions.active(database))


def _staleness(catalog: Catalog, last_runs: dict[str, LastRun]) -> dict[str, str]:
    reasons: dict[str, str] = {}
    inputs = {name: stage.inputs for name, stage in catalog.stages.items()}
    for name in TopologicalSorter(inputs).static_order():
        stage, run = catalog.stages[name], last_runs.get(name)
        if run and run.moved_input:
            what = "was rolled back" if run.is_undone else "has changed"
            reasons[name] = f"{run.moved_input} {what}"
        elif run and run.fingerprint != stage.fingerprint:
            reasons[name] = "its definition has changed"
        elif (run or catalog.is_virtual(name)) and (
            behind := sorted(reasons.keys() & inputs[name])
        ):
            reasons[name] = f"{behind[0]} is stale"
    return reasons
