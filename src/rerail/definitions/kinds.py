"""Whether a table that does not say so is derived or a history, and what its increments follow."""

from typing import NamedTuple

from rerail.definitions.across_windows import across_windows
from rerail.definitions.influences import functions_called
from rerail.definitions.references import find_references
from rerail.definitions.row_by_row import keeps_each_key, obstacle
from rerail.definitions.statements import SqlError, parse_select
from rerail.schemas.catalog import Catalog
from rerail.schemas.contracts import Follows, Shape
from rerail.schemas.definitions import ROWLESS, TableSettings
from rerail.schemas.selects import Sql
from rerail.schemas.stages import Stage


class Kind(NamedTuple):
    history: bool
    follows: Follows = "nothing"  # if it is derived
    doubt: str | None = None  # why its runs could differ from its rebuild, so that it must say


def infer(catalog: Catalog, stage: Stage, table: str, shape: Shape) -> Kind:
    """The contracts of its inputs have to be settled."""
    settings = catalog.table(table)
    if settings is None or shape.strategy in ROWLESS:
        return Kind(history=False)
    if shape.strategy == "scd2":
        return Kind(history=True)
    if shape.load in ("changed", "window"):
        return _of_groups(catalog, stage, stage.selects.get(table), settings)
    if shape.load == "new":
        return _of_new_rows(catalog, stage, table, settings)
    is_history = shape.keeps_rows and not shape.delete_missing
    if shape.origin and shape.delete_missing:
        return Kind(history=False, follows="everything")
    follows_files = shape.origin == "file" and shape.keeps_rows and not shape.deleted_when
    return Kind(is_history, follows="inserts" if follows_files else "nothing")


def _of_groups(catalog: Catalog, stage: Stage, sql: Sql | None, settings: TableSettings) -> Kind:
    """Of a table whose runs replace the rows of a window, or those of some `by` values."""
    if stage.load == "window":
        if overwritten := _overwritten_input(catalog, stage):
            return _in_doubt(f"loads windows of {overwritten}, which is overwritten")
        if sql and sql.reads_window:
            return _in_doubt(
                "reads the start or end of its window, so a rebuild would give only that"
            )
        if found := _across_windows(stage, sql):
            return _in_doubt(f"loads windows, and {found}")
    groups = [it.by or (it.column,) for it in stage.inputs.values() if it.load != "all"]
    groups = [sql.by] if sql and sql.by else groups
    if settings.latest_by and not all({*settings.key}.issuperset(by) for by in groups):
        return Kind(history=False)  # rows of several groups compete for one key
    return Kind(history=False, follows="rows" if stage.load == "changed" else "windows")


def _across_windows(stage: Stage, sql: Sql | None) -> str | None:
    if sql is None:
        whole = next((name for name, it in stage.inputs.items() if it.load == "all"), None)
        return whole and f"gives its hook all of {whole} beside them"
    statement = parse_select(sql.text)
    if isinstance(statement.tree, SqlError):
        return "has SQL that Rerail's parser cannot read"
    meanings = find_references(statement.tree, statement.tokens).in_full(stage.project)
    columns = {name: it.column for name, it in stage.inputs.items() if it.column}
    return across_windows(statement.tree, meanings, columns)


def _of_new_rows(catalog: Catalog, stage: Stage, table: str, settings: TableSettings) -> Kind:
    new = [name for name, it in stage.inputs.items() if it.load == "new"]
    sql, strategy = stage.selects.get(table), settings.table_strategy
    if overwritten := _overwritten_input(catalog, stage):
        return _in_doubt(f"reads the new rows of {overwritten}, which are all of them each time")
    if strategy == "overwrite":
        return _in_doubt("keeps only the new rows of its last run")
    if found := _obstacle(stage, sql, new):
        return _in_doubt(found)
    changing = next((name for name in new if not _only_appends(catalog, name)), None)
    if changing and strategy == "append":
        return Kind(history=True)
    if sql and sql.reads_clock:
        return _in_doubt("reads the clock, or something else that differs from run to run")
    if changing is None:
        # A late row would bring a deleted key back, and a rebuild would not.
        return Kind(history=False, follows="nothing" if settings.deleted_when else "inserts")
    if len(new) == 1 and sql and _mirrors(catalog, stage, sql, changing, settings):
        return Kind(history=False, follows="updates")
    return _in_doubt(f"filters or regroups the new rows of {changing}, whose rows can change")


def _obstacle(stage: Stage, sql: Sql | None, new: list[str]) -> str | None:
    if sql is None:
        whole = next((name for name in stage.inputs if name not in new), None)
        return whole and f"gives its hook new rows beside all of {whole}"
    statement = parse_select(sql.text)
    if isinstance(statement.tree, SqlError):
        return "has SQL that Rerail's parser cannot read"
    if sql.params != ():
        return "reads a parameter"
    meanings = find_references(statement.tree, statement.tokens).in_full(stage.project)
    return obstacle(statement.tree, meanings, new)


def _mirrors(catalog: Catalog, stage: Stage, sql: Sql, name: str, settings: TableSettings) -> bool:
    """Whether a merge gives each row of its input one row, which follows that one's updates."""
    statement, source = parse_select(sql.text), catalog.table(name)
    assert source is not None and not isinstance(statement.tree, SqlError)
    if source.table_strategy != "merge" or settings.latest_by or settings.deleted_when:
        return False
    meanings = find_references(statement.tree, statement.tokens).in_full(stage.project)
    called = functions_called(statement.tokens)
    return {*source.key} == {*settings.key} and keeps_each_key(
        statement.tree, meanings, called, name, source.key
    )


def _overwritten_input(catalog: Catalog, stage: Stage) -> str | None:
    in_part = (name for name, it in stage.inputs.items() if it.load != "all")
    return next(filter(catalog.is_overwritten, in_part), None)


def _only_appends(catalog: Catalog, table: str) -> bool:
    return all(catalog.stages[it].contracts[table].only_appends for it in catalog.writers[table])


def _in_doubt(doubt: str) -> Kind:
    return Kind(history=True, doubt=doubt)
