"""Inputs that are outside a track's plan, and not in its destination either."""

from collections.abc import Sequence
from dataclasses import replace

from rerail.ledger import datasets, runs
from rerail.postgres import Database
from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.schemas.history import Dataset, DatasetKey, abroad
from rerail.schemas.tables import Layout
from rerail.workers.context import Attempt
from rerail.workers.sources.extraction import Asked
from rerail.workers.tables.naming import view_name
from rerail.workers.tables.scratch import Scratch
from rerail.workers.tables.table import Table
from rerail.workers.transaction import transaction

_POSITION = "select id, position from rerail_data.datasets where (name, kind, scope) = ($1, $2, $3)"


async def borrow(
    attempt: Attempt, warehouse: Database, names: Sequence[str], *, copies: bool
) -> None:
    """They are read from their projects' own schemas, or from `copies` of that."""
    async with warehouse.transaction() as session:
        present = (await runs.open(session, [], [*map(attempt.dataset, names)])).inputs
    lacking = [name for name in names if name not in present]
    if missing := sorted({*lacking} - await datasets.built(attempt.database, lacking)):
        raise StepError(
            f"Never built, and not in this plan: {', '.join(missing)}. Run that first, or add it "
            "to the track."
        )
    for name in lacking if copies else ():
        there = replace(attempt, warehouse=warehouse)
        async with transaction(there, [attempt.copy_of(name)]) as within:
            table = Table(within.session, *within.opened.outputs[name])
            await runs.save(within.session, await copy_into(table, attempt.database))


async def copy_into(table: Table, home: Database) -> Dataset:
    """Fill a virtual table from the one of its name in the project's own schema."""
    from rerail.workers.sources.postgres.extract import extract_from
    from rerail.workers.sources.postgres.remote import connected

    name = table.before.name
    source = Source(postgres=home.url, sql=f"table {view_name(name)}")
    scratch = Scratch(table.session, table.tick, durable=True)
    async with connected(home.url) as remote:
        copied = await extract_from(remote, source, Asked(scratch, known=(), state={}))
        # In the snapshot of the rows, so that a rollback of the original finds its readers.
        ((original, position),) = await remote.select(_POSITION, *DatasetKey(name))
    table.adopt(table.tick, Layout(columns=copied.columns or ()), copied.rows)
    await table.publish()
    changes = {"built": True, "position": table.tick, "made_from": {abroad(original): position}}
    return table.after.model_copy(update=changes)
