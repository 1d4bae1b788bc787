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
    # A column that stays in the table, and does not arrive, is NULL in these rows.
    known = (*arrival.columns, *(() if how.replaces_own_rows else table.layout.columns))
    lost = [it for it in erased if not erased_rows.columns_of(it, known, renames)]
    has_keys = any(it.is_key and it not in lost for it in erased)
    for it in (it for it in lost if not (it.is_key or has_keys)):
        raise StepError(
            f"Rows of {how.table} were erased by {it.columns[0]}, and without that column they "
            "would come back. Keep it under that name, if need be by `rename_columns`."
        )
    where = await erased_rows.among_rows(table.session, erased, arrival.columns, renames)
    await arrival.discard(table.session, where)
    if arrival.gain:  # or a stored row could be filled in with the value
        await table.session.execute(f"delete from {arrival.gain.relation} heap where {where}")


async def drop_erased_rejects(attempt: Attempt, table: Table, arrival: Arrival) -> None:
    if erased := await _erased_from(attempt, attempt.stage.name):
        await arrival.discard(table.session, await erased_rows.among_rejects(table.session, erased))


async def _erased_from(attempt: Attempt, table: str) -> list[ErasedSet]:
    """The claim tells which tables have any, so the others cost no statement."""
    table_id = attempt.catalog.id_of(table)
    has_any = attempt.claim.erased_tables is None or table_id in attempt.claim.erased_tables
    return await erasures.of_table(attempt.database, table_id) if has_any else []
