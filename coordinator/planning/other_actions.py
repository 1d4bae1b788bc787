"""Turns a request into a graph of steps, if it is not a run, a rebuild or a backfill."""

from collections.abc import Sequence
from dataclasses import replace

from rerail.coordinator.branches.promotion import promotion_graph
from rerail.coordinator.branches.steps import deletion_graph
from rerail.coordinator.erasure.plan import erasure_graph
from rerail.coordinator.planning.deletion import cleanup_graph, drop_graph
from rerail.coordinator.planning.handover import handover_graph
from rerail.coordinator.planning.held import publish_graph
from rerail.coordinator.planning.reconciling import reconcile_graph
from rerail.coordinator.planning.stage_steps import Occasion
from rerail.coordinator.retraction.plan import retract_graph
from rerail.coordinator.rollback.plan import plan_rollback
from rerail.coordinator.rollback.redo import plan_redo, redo_graph
from rerail.coordinator.rollback.steps import rollback_graph
from rerail.ledger import executions
from rerail.ledger.versions import Versions
from rerail.ledger.warehouses import Warehouses
from rerail.schemas.jobs import Graph


async def graph_of_other_action(
    warehouses: Warehouses, catalogs: Versions, occasion: Occasion, held_by: Sequence[int]
) -> Graph:
    database, catalog, version = warehouses.home, occasion.catalog, occasion.version
    job, request = occasion.job, occasion.request
    match request.action:
        case "rollback":
            rollback = await plan_rollback(warehouses, catalog, request, job)
            unfinished = await executions.unfinished_rollbacks(database, held_by)
            return rollback_graph(catalog, rollback, job, unfinished)
        case "redo":
            redo = await plan_redo(warehouses, catalog, request.execution or 0, job)
            unfinished = await executions.unfinished_rollbacks(database, held_by)
            return redo_graph(occasion, redo, unfinished)
        case "retract":
            return await retract_graph(warehouses, occasion)
        case "publish":
            return await publish_graph(database, catalog, job, request.execution or 0)
        case "promote":
            occasion = replace(occasion, meets_held_work=bool(held_by))
            return await promotion_graph(warehouses, catalogs, occasion)
        case "drop" if request.branch:
            return await deletion_graph(database, request.branch)
        case "cleanup":
            return await cleanup_graph(warehouses, catalog, version, request)
        case "drop":
            return await drop_graph(warehouses, catalog, version, request)
        case "erase":
            return await erasure_graph(warehouses, occasion)
        case "reconcile":
            return await reconcile_graph(database, catalog, version, request.execution or 0)
        case "adopt" | "eject":
            return await handover_graph(database, catalog, version, request)
        case action:
            raise AssertionError(f"{action} runs stages")
