"""Inputs that are outside a track's plan, and not in its destination either."""

from collections.abc import Sequence
from dataclasses import replace

from rerail.postgres import Database, column_list
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset, DatasetKey
from rerail.schemas.tables import Layout
from rerail.storage import datasets, runs, surveys
from rerail.storage.naming import LOAD, heap_name
from rerail.storage.scratch import Scratch
from rerail.storage.table import Table
from rerail.workers.runtime.context import Attempt
from rerail.workers.runtime.transaction import transaction

_ORIGINAL = """
select to_jsonb(dataset)::text from rerail_data.datasets dataset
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
    """Fill a virtual table from the one of its name in the project's own schema.

    The rows keep their tags, so a reader of the new ones can go by its position in the original.
    """
    from rerail.workers.sources.postgres.remote import connected
    from rerail.workers.sources.postgres.transfer import transfer
    from rerail.workers.sources.postgres.types import fetched_columns

    scratch = Scratch(table.session, table.tick, durable=True)
    async with connected(home.url) as remote:
        await remote.begin_snapshot(None)
        ((found,),) = await remote.select(_ORIGINAL, *DatasetKey(table.before.definition_id))
        original = Dataset.model_validate_json(found)
        columns = column_list([*original.layout.names, LOAD])
        rows = f"(select {columns} from {heap_name(original.heap or 0)}) upstream"
        fields = await remote.fields(f"select * from {rows}")
        fetched = await fetched_columns(remote, fields, {}, table.session)
        count = await transfer(remote, fetched, rows, scratch)
    table.adopt(table.tick, Layout(columns=[it.column for it in fetched[:-1]]), count)
    await table.publish()
    changes = {"built": True, "position": table.tick, "original": (original.id, original.position)}
    return table.after.model_copy(update=changes)
