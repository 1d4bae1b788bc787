"""Adds rows to an incremental model or a snapshot, with the effect of dbt's own statements."""

from rerail.postgres import column_list, quote
from rerail.schemas.dbt_writes import DEST, SOURCE, Increment, SnapshotChanges
from rerail.schemas.errors import StepError
from rerail.storage.table import Table
from rerail.workers.dbt import schema_changes
from rerail.workers.dbt.schema_changes import Columns
from rerail.workers.dbt.working_rows import Staged, copy_rows, insert, write_back
from rerail.workers.writes.writing import Writing


async def add_increment(
    table: Table, how: Writing, rows: Staged, increment: Increment, *, has_contract: bool
) -> None:
    kept = table.layout.columns
    if not has_contract:
        kept = schema_changes.widened(kept, rows.columns)
    await _reshape(
        table, how, schema_changes.changed(kept, rows.columns, increment.on_schema_change)
    )
    names = table.layout.names if increment.on_schema_change == "ignore" else rows.names
    if missing := [name for name in names if name not in rows.names]:
        raise StepError(
            f"Its table has columns that it no longer selects: {', '.join(missing)}. "
            "Set `on_schema_change`, or rebuild it."
        )
    if increment.key and increment.strategy == "merge":
        await _merge(table, rows, names, increment)
        return
    if increment.key and increment.strategy == "delete+insert":
        key = ", ".join(increment.key)
        is_replaced = f"({key}) in (select distinct {key} from {rows.name} as {SOURCE})"
        # As in dbt, a predicate gets no brackets.
        where = "\nand ".join([is_replaced, *increment.predicates])
        await table.take_out(
            f"heap.ctid = any(array(select ctid from {table.name} as {DEST} where {where}\n))"
        )
    await insert(table, rows, names)


async def add_versions(table: Table, how: Writing, rows: Staged, changes: SnapshotChanges) -> None:
    """`rows` are those of dbt's staging query: versions that end, and versions that begin."""
    given = tuple(it for it in rows.columns if it.name not in changes.helper_columns)
    kept = schema_changes.widened(table.layout.columns, given)
    await _reshape(table, how, schema_changes.with_new_columns(kept, given))
    valid_to, current = changes.valid_to, changes.valid_to_current or "null"
    ends = (
        f"{SOURCE}.{changes.scd_id}::text = {DEST}.{changes.scd_id}::text"
        f" and {SOURCE}.dbt_change_type::text in ('update', 'delete')"
        f" and ({DEST}.{valid_to} is null or {DEST}.{valid_to} = {current})"
    )
    source = f"{rows.name} as {SOURCE}"
    ending = await copy_rows(table, DEST, f"exists (select from {source} where {ends})")
    await table.session.execute(
        f"update {ending} as {DEST} set {valid_to} = {SOURCE}.{valid_to} from {source} where {ends}"
    )
    await write_back(table, ending)
    await insert(table, rows, [it.name for it in given], "dbt_change_type::text = 'insert'")


async def _merge(table: Table, rows: Staged, names: list[str], increment: Increment) -> None:
    """PostgreSQL's own MERGE, on a copy of the rows that it matches."""
    source, listed = f"{rows.name} as {SOURCE}", column_list(names)
    matches = " and ".join(f"({predicate}\n)" for predicate in increment.predicates)
    excluded = {name.lower() for name in increment.exclude_columns}
    updated = increment.update_columns or [quote(it) for it in names if it.lower() not in excluded]
    matched = await copy_rows(table, DEST, f"exists (select from {source} where {matches})")
    await table.session.execute(
        f"merge into {matched} as {DEST} using {source} on {matches}"
        f" when matched then update set {', '.join(f'{it} = {SOURCE}.{it}' for it in updated)}"
        f" when not matched then insert ({listed}) values ({listed})"
    )
    await write_back(table, matched)


async def _reshape(table: Table, how: Writing, columns: Columns) -> None:
    was, layout = table.layout, how.layout(columns)
    if layout.columns != was.columns and table.undo is not None and not table.has_new_heap:
        # The heap that a copy retires must be as the step found it, since an undo returns to it.
        raise StepError(
            "Its columns change after a pre-hook or an earlier batch has changed its rows. "
            "Run it once without that, or rebuild it."
        )
    if removed := {*was.names} - {*layout.names}:
        await table.drop_columns(removed)
    await table.reshape(layout)
