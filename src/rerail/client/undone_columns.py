"""The tables and columns that a rollback would remove, bring back or change."""

from collections.abc import Iterator

from rerail.coordinator.rollback.plan import Rollback
from rerail.ledger.warehouses import Warehouses
from rerail.schemas.records import Dataset
from rerail.schemas.tables import Layout
from rerail.storage import datasets
from rerail.storage.differences import column_changes


async def schema_changes(warehouses: Warehouses, rollback: Rollback) -> list[str]:
    """Only what readers would see, so nothing of work that is held."""
    found: list[str] = []
    for site in dict.fromkeys(rollback.origins[run.step_id].site for run in rollback.runs):
        runs = [run for run in rollback.runs if rollback.origins[run.step_id].site == site]
        steps = [run.step_id for run in runs]
        oldest = {it.dataset_id: it for run in runs if not run.is_held for it in run.loads}
        async with warehouses.at(site) as records:
            for table in (await datasets.by_id(records, oldest)).values():
                if table.kind != "table" or not table.built:
                    continue
                around = await datasets.surroundings(records, oldest[table.id], steps)
                if around.is_only:
                    found.append(f"The table {table.view} goes.")
                elif around.layout and not around.has_later:
                    found += _of_columns(table, around.layout)
    return sorted(found)


def _of_columns(table: Dataset, restored: Layout) -> Iterator[str]:
    for change in column_changes(table.layout, restored):
        fate = f"is {change.after} again" if change.before else "comes back"
        yield f"The column {change.name} of {table.view} {fate if change.after else 'goes'}."
