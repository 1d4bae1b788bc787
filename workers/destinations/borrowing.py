"""Inputs that are outside a track's plan, and not in its destination either."""

from collections.abc import Sequence
from dataclasses import replace

from rerail.ledger import datasets, runs
from rerail.postgres import Database
from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.schemas.history import DatasetKey, abroad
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
        there = (await runs.open(session, [], [*map(attempt.dataset, names)])).inputs
    lacking = [name for name in names if name not in there]
    if missing := sorted({*lacking} - await datasets.built(attempt.database, lacking)):
        raise StepError(
            f"Never built, and not in this plan: {', '.join(missing)}. Run that first, or add it "
            "to the track."
        )
    for name in lacking if copies else ():
        await _copy(replace(attempt, warehouse=warehouse), name)


async def _copy(attempt: Attempt, name: str) -> None:
    from rerail.workers.sources.postgres.extract import extract_from
    from rerail.workers.sources.postgres.remote import connected

    url = attempt.database.url
    source = Source(postgres=url, sql=f"table {view_name(name)}")
    async with transaction(attempt, [attempt.copy_of(name)]) as within:
        table = Table(within.session, *within.opened.outputs[name])
        scratch = Scratch(within.session, table.tick, durable=True)
        async with connected(url) as home:
            copied = await extract_from(home, source, Asked(scratch, known=(), state={}))
            # In the snapshot of the rows, so that a rollback of the original finds its readers.
            ((original, position),) = await home.select(_POSITION, *DatasetKey(name))
        table.adopt(table.tick, Layout(columns=copied.columns or ()), copied.rows)
        await table.publish()
        changes = {"built": True, "position": table.tick, "made_from": {abroad(original): position}}
        await runs.save(within.session, table.after.model_copy(update=changes))
