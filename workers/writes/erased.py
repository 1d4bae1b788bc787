"""Drops the arriving rows that have been erased."""

from rerail.ledger import erasures
from rerail.ledger.erasures import ErasedSet
from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.storage import erased_rows
from rerail.storage.arrival import Arrival
from rerail.storage.table import Table
from rerail.workers.runtime.context import Attempt
from rerail.workers.writes.writing import Writing


async def drop_erased_rows(attempt: Attempt, table: Table, arrival: Arrival, how: Writing) -> None:
    if not (arrival.columns and (erased := await _erased_from(attempt, how.table))):
        return
    renames = how.settings.rename_columns if isinstance(how.settings, Source) else {}
    lost = [it for it in erased if not erased_rows.columns_of(it.columns, arrival.columns, renames)]
    has_keys = any(it.is_key and it not in lost for it in erased)
    for value in (it for it in lost if not it.is_key):
        await _refuse_under_another_name(table, arrival, how, value)
        if not has_keys:
            _refuse_unless_optional(table, how, value)
    where = await erased_rows.among_rows(table.session, erased, arrival.columns, renames)
    await arrival.discard(table.session, where)
    if arrival.gain:  # or a stored row could be filled in with the value
        await table.session.execute(f"delete from {arrival.gain.relation} heap where {where}")


async def _refuse_under_another_name(
    table: Table, arrival: Arrival, how: Writing, value: ErasedSet
) -> None:
    """A new column may mean something else, so its rows are neither dropped nor loaded."""
    new = (it for it in arrival.columns if it.name not in value.known_columns)
    if other := await erased_rows.first_with(table.session, arrival.relation, value, new):
        name = value.columns[0]
        raise StepError(
            f"Rows of {how.table} were erased by {name}, and would come back: that column does "
            f"not arrive, and {other} has an erased value. Give it its name back, in a source by "
            f"`rename_columns: {{{other}: {name}}}`, or leave it out."
        )


def _refuse_unless_optional(table: Table, how: Writing, value: ErasedSet) -> None:
    """Another writer may be the one to give the column, or a source may have declared it."""
    name, source = value.columns[0], how.settings if isinstance(how.settings, Source) else None
    stays = name in table.layout.names and not how.replaces_own_rows
    if name not in value.known_columns or (stays and (source is None or name in source.columns)):
        return
    if_absent = " If new rows simply lack it, declare it under `columns`." if stays else ""
    raise StepError(
        f"Rows of {how.table} were erased by {name}, and without that column they would come "
        f"back. Keep it under that name, if need be by `rename_columns`.{if_absent}"
    )


async def drop_erased_rejects(attempt: Attempt, table: Table, arrival: Arrival) -> None:
    if erased := await _erased_from(attempt, attempt.stage.name):
        await arrival.discard(table.session, await erased_rows.among_rejects(table.session, erased))


async def refuse_view_of_erased_rows(attempt: Attempt, table: str) -> None:
    if await _erased_from(attempt, table):
        raise StepError(
            f"Rows of {table} were erased, and a view would show them again. Keep it a table, or "
            "erase them from what it reads and give the view a new name."
        )


async def _erased_from(attempt: Attempt, table: str) -> list[ErasedSet]:
    """The claim tells which tables have any, so the others cost no statement."""
    table_id = attempt.catalog.id_of(table)
    has_any = attempt.claim.erased_tables is None or table_id in attempt.claim.erased_tables
    return await erasures.of_table(attempt.database, table_id) if has_any else []
