"""Inputs that are outside a track's plan, and not in its destination either."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from rerail.postgres import Database
from rerail.schemas.errors import StepError
from rerail.schemas.recipes import Original
from rerail.schemas.records import Dataset
from rerail.schemas.tables import Layout
from rerail.storage import datasets, recipes, runs, surveys
from rerail.storage.preparing import prepare_view
from rerail.storage.rows import all_rows
from rerail.storage.scratch import Scratch
from rerail.storage.table import Table
from rerail.storage.tags import LOAD, RANK
from rerail.storage.views import view_name
from rerail.workers.runtime.context import Attempt
from rerail.workers.runtime.transaction import transaction

if TYPE_CHECKING:
    from rerail.workers.sources.database.postgres.remote import Remote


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
    if not (copies and lacking):
        return
    async with originals(attempt.database) as snapshot:
        for name in lacking:
            there = replace(attempt, warehouse=warehouse)
            async with transaction(there, [attempt.addresses.copy_of(name)]) as within:
                table = Table(within.session, *within.outputs[name])
                await runs.save(within.session, await copy_into(table, snapshot))


@asynccontextmanager
async def originals(home: Database) -> AsyncIterator["Remote"]:
    """Rerail's own database in one snapshot, so that all copies are of one moment."""
    from rerail.workers.sources.database.postgres.remote import connected

    async with connected(home.url) as remote:
        await remote.begin_snapshot(None)
        yield remote


async def copy_into(table: Table, remote: "Remote", of: Original | None = None) -> Dataset:
    """Fill a virtual table, by default from the published one of its name in its project's schema.

    The rows keep their tags, so a reader of the new ones can go by its position in the original.
    """
    from rerail.workers.sources.database.postgres.backend import Postgres
    from rerail.workers.sources.database.transfer import transfer

    scratch = Scratch(table.session, table.serial, durable=True)
    query = (recipes.ORIGINAL, *of) if of else (datasets.AS_PUBLISHED, table.before.definition_id)
    ((found,),) = await remote.select(*query)
    original = Dataset.model_validate_json(found)
    if not original.built:
        raise StepError(f"Its input {original.name} has not been built. Run that first.")
    if original.layout.view is None:
        rows = f"({all_rows(original, tags=(LOAD, RANK))}) upstream"
    elif of is None:
        tags = f"{original.position}::bigint as {LOAD}, 0 as {RANK}"
        rows = f"(select *, {tags} from {view_name(original.view)}) upstream"
    else:
        raise StepError(f"{original.name} is a view, so its rows of that time cannot be copied.")
    fields = {field.name: field for field in await remote.fields(f"select * from {rows}")}
    upstream = Postgres(remote)
    fetched = await upstream.fetched(fields, {}, table.session)
    count = await transfer(upstream, fetched, rows, scratch)
    table.adopt(Layout(columns=[it.column for it in fetched[:-2]]), count)
    await table.index()
    await prepare_view(table)
    changes = {
        "built": True,
        "position": table.serial,
        "original": (original.id, original.position),
    }
    return table.after.model_copy(update=changes)
