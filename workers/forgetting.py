"""Errors, warnings and logs may quote rows, so they go when a table that they could quote does."""

from collections.abc import Callable, Iterable

from rerail.ledger import forgetting
from rerail.postgres import Database
from rerail.schemas.catalog import Catalog
from rerail.storage import run_warnings
from rerail.workers.runtime.context import Attempt

_IN_ITS_PLACE = "This text was deleted when {}, since it could quote its rows."


async def forget_texts(attempt: Attempt, warehouse: Database, occasion: str) -> None:
    """Of the table whose rows this step has deleted. It may be done twice."""
    ledger, table_id = attempt.database, attempt.claim.stage_id or ""
    stages, onlookers = set[str](), set[str]()
    for version in await forgetting.versions_with_texts(ledger):
        catalog = await attempt.versions.catalog(version)
        carriers = _carriers(catalog, catalog.name_of(table_id))
        stages.update(map(catalog.id_of, carriers))
        onlookers.update(map(catalog.id_of, _onlookers(catalog, carriers)))
    text = _IN_ITS_PLACE.format(occasion)
    for database in {ledger, warehouse}:
        await run_warnings.replace(database, stages, text)
    await forgetting.forget(ledger, stages, onlookers, text)


def _carriers(catalog: Catalog, table: str) -> set[str]:
    """The stages that its rows pass through. A virtual table has no drop of its own."""

    def virtual_inputs(stage: str) -> Iterable[str]:
        return filter(catalog.is_virtual, catalog.upstream[stage])

    writers = catalog.writers.get(table, ())
    return _reach(writers, virtual_inputs) | _reach(writers, catalog.readers.__getitem__)


def _onlookers(catalog: Catalog, carriers: set[str]) -> set[str]:
    """The stages and processes whose runs read those rows in a check or in a `when`."""
    tables = {table for stage in carriers for table in catalog.stages[stage].outputs}
    checked = {table for check in catalog.checks.at_commit(tables) for table in check.reads}
    return {writer for table in checked for writer in catalog.writers.get(table, ())} | {
        name
        for name, process in catalog.processes.items()
        if any(tables.intersection(it.relations.values()) for it in process.conditions.values())
    }


def _reach(starts: Iterable[str], neighbours: Callable[[str], Iterable[str]]) -> set[str]:
    found = set(starts)
    latest = found.copy()
    while latest := {it for name in latest for it in neighbours(name)} - found:
        found |= latest
    return found
