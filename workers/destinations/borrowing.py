"""Inputs that are outside a track's plan, and not in its destination either."""

from collections.abc import Sequence
from dataclasses import replace

from rerail.ledger import datasets, runs, surveys
from rerail.postgres import Database
from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset, DatasetKey
from rerail.schemas.tables import Layout
from rerail.workers.context import Attempt
from rerail.workers.sources.extraction import Asked
from rerail.workers.tables.naming import view_name
from rerail.workers.tables.scratch import Scratch
from rerail.workers.tables.table import Table
from rerail.workers.transaction import transaction

_ORIGINAL = """
select id, position, view from rerail_data.datasets
where (definition_id, kind, scope) = ($1, $2, $3)
"""


async def borrow(
    attempt: Attempt, warehouse: Database, names: Sequence[str], *, copies: bool
) -> None:
    """They are read from their projects' own schemas, or from `copies` of that."""
    survey = await surveys.survey(warehouse, attempt.addresses, (), names)
    lacking = [name for name in names if not ((found := survey.table(name)) and found.built)]
    if missing := sorted(
        {*lacking} - await datasets.built(attempt.database, attempt.catalog, lacking)
    ):
        raise StepError(
            f"Never built, and not in this plan: {', '.join(missing)}. Run that first, or add it "
            "to the track."
        )
    for name in lacking if copies else ():
        there = replace(attempt, warehouse=warehouse)
        async with transaction(there, [attempt.addresses.copy_of(name)]) as within:
            table = Table(within.session, *within.outputs[name])
            await runs.save(within.session, await copy_into(table, attempt.database))


async def copy_into(table: Table, home: Database) -> Dataset:
    """Fill a virtual table from the one of its name in the project's own schema."""
    from rerail.workers.sources.postgres.extract import extract_from
    from rerail.workers.sources.postgres.remote import connected

    key = DatasetKey(table.before.definition_id)
    scratch = Scratch(table.session, table.tick, durable=True)
    async with connected(home.url) as remote:
        ((_, _, view),) = await remote.select(_ORIGINAL, *key)
        source = Source(postgres=home.url, sql=f"table {view_name(view)}")
        copied = await extract_from(remote, source, Asked(scratch, known=(), state={}))
        # In the snapshot of the rows, so that a rollback of the original finds its readers.
        ((original, position, _),) = await remote.select(_ORIGINAL, *key)
    table.adopt(table.tick, Layout(columns=copied.columns or ()), copied.rows)
    await table.publish()
    changes = {"built": True, "position": table.tick, "original": (original, position)}
    return table.after.model_copy(update=changes)
