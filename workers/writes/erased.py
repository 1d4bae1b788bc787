"""Drops the arriving rows that have been erased."""

import re

from rerail.ledger import erasures
from rerail.ledger.erasures import ErasedSet
from rerail.postgres import quote
from rerail.schemas.definitions import Source
from rerail.schemas.erasures import LOCAL_TIME, ZONED_TIME
from rerail.schemas.errors import StepError
from rerail.storage import erased_rows
from rerail.storage.arrival import Arrival
from rerail.storage.table import Table
from rerail.workers.runtime.context import Attempt
from rerail.workers.writes.writing import Writing

_LOCAL_DATE = r"^\d{1,4}[./-](\d\d?|[a-z]{3,9})[./-]\d{1,4}( |t|$)"
_LOCAL_NUMBER = r"^[+-]?\d[\d.' ]*,[\d,.]*\d$"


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
    for value in () if has_keys else erased:
        await _refuse_local_notation(table, arrival, how, value)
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


async def _refuse_local_notation(
    table: Table, arrival: Arrival, how: Writing, value: ErasedSet
) -> None:
    """A date or a number that was erased cannot be told in text such as 01.02.1990 or 1.234,5."""
    if value.is_key or value.are_text[0] or not isinstance(source := how.settings, Source):
        return
    patterns = [_LOCAL_DATE, _LOCAL_NUMBER]
    if source.date_format:
        between = map(re.escape, re.split("%-?.", source.date_format))
        patterns.append(f"^(?=.*\\d{{2}}){'[[:alnum:]:+-]+'.join(between)}$")
    for column in erased_rows.columns_of(value.columns, arrival.columns, source.rename_columns):
        text = f"lower(heap.{quote(column.name)})"
        if erased_rows.is_text(column) and await table.session.select(
            f"select from {arrival.relation} heap where {text} ~* $1 and {text} !~ $2 limit 1",
            "|".join(patterns),
            f"{LOCAL_TIME}|{ZONED_TIME}",
        ):
            raise StepError(
                f"Rows of {how.table} were erased by {column.name} as a date or a number, and "
                "could come back now that it is text in another notation. Declare its type under "
                "`columns`, with `bad_rows` for the values that do not fit."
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
        await erased_rows.hide_rejects_of_keys(table.session, arrival.relation, erased)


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
