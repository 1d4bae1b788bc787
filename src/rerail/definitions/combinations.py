"""Keys of one definition that are valid alone, but not together or not without another."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import TypeVar

from rerail.definitions.problems import Problems
from rerail.definitions.schedules import schedule_faults
from rerail.definitions.validation import Checked, Fault
from rerail.schemas.base import Model
from rerail.schemas.database_urls import backend_of
from rerail.schemas.definitions import (
    CUMULATIVE,
    ROWLESS,
    Check,
    DatabaseOptions,
    DeliveryOptions,
    Export,
    FileOptions,
    Query,
    Source,
    TableSettings,
    Track,
)
from rerail.schemas.errors import suggestion
from rerail.schemas.strategies import DataStrategy
from rerail.schemas.watched import Watched
from rerail.settings import VARIABLE

_ORIGINS = ("file", "postgres", "database", "python", "dlt")
# Keys, and the origins that take them.
_OPTIONS = (
    ((*FileOptions.model_fields, *DeliveryOptions.model_fields), ("file",)),
    ((*DatabaseOptions.model_fields,), ("postgres", "database")),
    (("allow_row_security",), ("postgres",)),
)
_STRATEGY = ("table_strategy",)
_BY_KEY = ("merge", "scd2")
_TEXT_ENDINGS = (".csv", ".tsv", ".jsonl", ".ndjson")
_EXPORT_ENDINGS = (*_TEXT_ENDINGS, ".parquet", ".xlsx", *(f"{end}.gz" for end in _TEXT_ENDINGS))
_PASSWORD = re.compile(
    r"""://[^:/@]*: (?!\d+/[^/@]*\?) ([^@]*) @   # after the user, unless that is a host and a port
      | password \s*=\s* ([^&\s]*)""",
    re.VERBOSE | re.IGNORECASE,
)

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class _Misfit:
    """A setting that does not apply. Removing any one of `keys` would settle it."""

    keys: tuple[str, ...]
    text: str
    because_of: tuple[str, ...] = ()


def settle(
    checked: Checked[M], label: str, problems: Problems, *, is_fed_in_part: bool = False
) -> Checked[M]:
    """Drop the defaults that do not apply to a definition, and report what is then wrong.

    A table `is_fed_in_part` if a stage that writes it has an input that is not `all`.
    """
    if (model := checked.model) is None:
        return checked
    while True:
        misfits = list(_misfits(model, is_fed_in_part))
        skipped = next((k for it in misfits for k in it.keys if k in checked.inherited), None)
        if skipped is None:
            break
        kept = {key: getattr(model, key) for key in model.model_fields_set - {skipped}}
        model = model.model_validate(kept)
    for misfit in misfits:
        if checked.faulty.isdisjoint(misfit.because_of):
            problems.add(checked.at(misfit.keys[0]), f"{label} {misfit.text}")
    for path, text in _faults(model, checked.faulty):
        problems.add(checked.at(*path), f"{label} {text}")
    return replace(checked, model=model)


def _misfits(model: Model, is_fed_in_part: bool) -> Iterator[_Misfit]:
    if isinstance(model, Source):
        yield from _source_misfits(model)
    if not isinstance(model, TableSettings):
        return
    if model.history and model.table_strategy in ROWLESS:
        text = f"has `history: true`, but table_strategy {model.table_strategy} keeps no rows."
        yield _Misfit(("history",), text, _STRATEGY)
    if model.table_strategy == "view":
        yield from _view_misfits(model)
    yield from _scd2_misfits(model)
    if model.table_strategy not in _BY_KEY:
        for key in _given(model, "deleted_when", "delete_missing"):
            text = f"has {key}, which needs `table_strategy: merge` or `scd2`."
            yield _Misfit((key,), text, _STRATEGY)
        if model.latest_by and not model.key:
            text = "has latest_by but no key. Add `key: [COLUMN]`."
            yield _Misfit(("latest_by",), text, ("key",))
    elif model.delete_missing and is_fed_in_part:
        text = "has delete_missing, which needs every row: load each input with `all`."
        yield _Misfit(("delete_missing",), text)
    elif model.delete_missing and isinstance(model, Source) and model.python:
        text = "has delete_missing, but a hook need not give every row. Use deleted_when."
        yield _Misfit(("delete_missing",), text)


def _view_misfits(table: TableSettings) -> Iterator[_Misfit]:
    if not isinstance(table, Query):
        yield _Misfit(_STRATEGY, "has `table_strategy: view`, but only a query can be a view.")
        return
    for key in _given(table, "key", "indexes"):
        yield _Misfit((key,), f"has {key}, but a view keeps no rows.", _STRATEGY)
    if table.new_columns != "add":
        yield _Misfit(("new_columns",), "has new_columns, but a view has those of its SQL.")


def _scd2_misfits(table: TableSettings) -> Iterator[_Misfit]:
    if table.untracked_values != "exact" and not (table.track_columns and table.latest_by):
        text = "has untracked_values, which needs track_columns and latest_by."
        yield _Misfit(("untracked_values",), text)
    if table.table_strategy != "scd2":
        if table.track_columns:
            text = "has track_columns, which needs `table_strategy: scd2`."
            yield _Misfit(("track_columns",), text, _STRATEGY)
        return
    if table.history is False:
        yield _Misfit(("history",), "has `history: false`, but an scd2 table is a history.")
    if table.latest_by in table.key:
        text = f"has {table.latest_by} in its key, so each row would be its key's only version."
        yield _Misfit(("latest_by",), text)
    if table.latest_by in table.track_columns:
        text = f"cannot track {table.latest_by}, which tells the times of its versions."
        yield _Misfit(("track_columns",), text)
    if isinstance(table, Source) and table.file_order == "name" and not table.latest_by:
        text = "has `file_order: name`, but needs latest_by to put a late file in its place."
        yield _Misfit(("file_order",), text)


def _source_misfits(source: Source) -> Iterator[_Misfit]:
    origins = _given(source, *_ORIGINS)
    for one, other in combinations(origins, 2):
        yield _Misfit((other, one), f"has both {one} and {other}. Keep one.")
    for keys, takers in _OPTIONS:
        if origins and {*takers}.isdisjoint(origins):
            for key in _given(source, *keys):
                text = f"has {key}, which is only for a {' or '.join(takers)} source."
                yield _Misfit((key,), text, takers)
    if source.bad_rows and source.table_strategy in ("virtual", "layout"):
        text = f"has bad_rows, but table_strategy {source.table_strategy} keeps no rows."
        yield _Misfit(("bad_rows",), text, _STRATEGY)
    if source.file:
        yield from _delivery_misfits(source)
    if not source.database_url:
        return
    if source.table and source.sql:
        yield _Misfit(("sql", "table"), "has both table and sql. Keep one.")
    if source.cursor and not source.keeps_rows:
        text = "has a cursor, which needs `table_strategy: merge`, `append` or `scd2`."
        yield _Misfit(("cursor",), text, _STRATEGY)
    if source.lookback is not None and not source.cursor:
        text = "has lookback but no cursor. Add `cursor: COLUMN`."
        yield _Misfit(("lookback",), text, ("cursor",))


def _delivery_misfits(source: Source) -> Iterator[_Misfit]:
    needs = {"changed_files": CUMULATIVE, "file_order": _BY_KEY}
    needs["known_rows"] = needs["changed_files"]
    for key in _given(source, *needs):
        if source.table_strategy not in needs[key]:
            text = f"has {key}, which needs table_strategy {' or '.join(needs[key])}."
            yield _Misfit((key,), text, _STRATEGY)
        elif source.delete_missing and source.table_strategy == "merge":
            yield _Misfit((key,), f"has {key}, but with delete_missing only its last file counts.")
        elif source.history is False and getattr(source, key) in ("add", "arrival", "load"):
            text = f"has `{key}: {getattr(source, key)}`, which only a history can keep to."
            yield _Misfit((key, "history"), f"{text} Take `history: false` out.")


def _faults(model: Model, faulty: frozenset[str]) -> Iterator[Fault]:
    if isinstance(model, Source):
        yield from _source_faults(model, faulty)
    if isinstance(model, TableSettings):
        yield from _table_faults(model, faulty)
    if isinstance(model, Track):
        yield from _track_faults(model, faulty)
    if isinstance(model, Watched):
        yield from schedule_faults(model)
        yield from notification_faults(model.on_problem, "on_problem")
    if isinstance(model, DataStrategy) and "extracted" not in faulty:
        yield from strategy_faults(model)
    if isinstance(model, Export):
        yield from _export_faults(model)


def _export_faults(export: Export) -> Iterator[Fault]:
    if not export.file.lower().endswith(_EXPORT_ENDINGS):
        near = suggestion("." + export.file.lower().rpartition(".")[2], _EXPORT_ENDINGS)
        endings = f"{', '.join(_TEXT_ENDINGS)} (each also with .gz), .parquet or .xlsx"
        yield ("file",), f"needs a file whose name ends in {endings}.{near}"
    if "://" in export.file and "?" in export.file:
        yield ("file",), "has a query in its URL. Credentials come from the worker's environment."
    elif "://" in export.file:
        yield from _password_faults(export.file, "file")


def _table_faults(table: TableSettings, faulty: frozenset[str]) -> Iterator[Fault]:
    if not table.key and "key" not in faulty:
        if (strategy := table.table_strategy) in _BY_KEY:
            yield _STRATEGY, f"has table_strategy {strategy} but no key. Add `key: [COLUMN]`."
        elif isinstance(table, Source) and table.database_url and table.cursor:
            yield ("cursor",), "has a cursor but no key. Add `key: [COLUMN]`."
    for position, check in enumerate(table.checks):
        kinds = check.kinds
        if len(kinds) > 1:
            yield ("checks", position), f"has {' and '.join(kinds)} in one check. List them apart."
        elif not kinds:
            known = ", ".join(key for key in Check.model_fields if key != "severity")
            yield ("checks", position), f"has an empty check. Give it one of {known}."


def _source_faults(source: Source, faulty: frozenset[str]) -> Iterator[Fault]:
    if not _given(source, *_ORIGINS) and faulty.isdisjoint(_ORIGINS):
        yield (), "needs one of the keys file, postgres, database, python and dlt."
    for origin in _given(source, "postgres", "database"):
        if not (source.table or source.sql) and faulty.isdisjoint(("table", "sql")):
            yield (origin,), "needs the key table or sql, to say what to fetch."
        yield from _password_faults(getattr(source, origin), origin)
    if source.database:
        yield from _database_faults(source, source.database, faulty)
    needed = {
        "key": source.key,
        "cursor": (source.cursor,),
        "latest_by": (source.latest_by,),
        "deleted_when": (source.deleted_when,),
        "track_columns": source.track_columns,
    }
    for column in source.exclude_columns:
        if key := next((key for key, columns in needed.items() if column in columns), None):
            yield ("exclude_columns", column), f"cannot exclude {column}, which its {key} needs."


def _database_faults(source: Source, url: str, faulty: frozenset[str]) -> Iterator[Fault]:
    if not VARIABLE.search(url.partition("://")[0]):
        try:
            backend_of(url)
        except ValueError as error:
            yield ("database",), str(error)
    if source.cursor and source.lookback is None and "lookback" not in faulty:
        text = (
            "has a cursor but no lookback, and would miss rows that are committed late. Set "
            "`lookback` to more than the longest transaction there, such as 5m, or to 0 if rows "
            "are committed in the cursor's order."
        )
        yield ("cursor",), text


def _track_faults(track: Track, faulty: frozenset[str]) -> Iterator[Fault]:
    overrides = _given(track, "extracted_schema", "processed_schema")
    if track.replicate:
        for key in (*_given(track, "data_strategy"), *overrides):
            yield (key,), f"has both replicate and {key}. Keep one."
        yield from _password_faults(track.replicate.connection, "replicate", "connection")
    elif not track.data_strategy and faulty.isdisjoint(("data_strategy", "replicate")):
        for key in overrides:
            yield (key,), f"has {key} but no data_strategy. Add one that allows the override."


def strategy_faults(strategy: DataStrategy) -> Iterator[Fault]:
    extracted, mode = strategy.extracted, ("extracted", "mode")
    if extracted.database == "new" and extracted.mode:
        yield mode, "has a mode, but a new database is always loaded in full. Remove the mode."
    if extracted.database == "keep" and extracted.mode == "new_schema":
        yield mode, "has mode new_schema, which needs `database: existing`."
    if strategy.processed.mode == "incremental" and strategy.extracted_mode != "delta_merge":
        text = "has mode incremental, which needs `mode: delta_merge` under extracted."
        yield ("processed", "mode"), f"{text} Use overwrite or new_result_set."
    if strategy.delete_database_after_days is not None and extracted.database != "new":
        key = "delete_database_after_days"
        yield (key,), f"has {key}, which needs `database: new`."
    yield from _password_faults(extracted.connection, "extracted", "connection")


def notification_faults(urls: Iterable[str | None], key: str) -> Iterator[Fault]:
    for url in urls:
        yield from _password_faults(url, key)


def has_password(url: str) -> bool:
    """One in a variable does not count."""
    passwords = _PASSWORD.findall(VARIABLE.sub("\0", url))
    return any("".join(password).strip("\0'") for password in passwords)


def _password_faults(url: str | None, *path: str) -> Iterator[Fault]:
    if has_password(url or ""):
        advice = "Put it, or the whole URL, in an environment variable and write ${NAME}."
        yield path, f"has a password in its URL, and definitions are stored. {advice}"


def _given(model: Model, *keys: str) -> list[str]:
    fields = type(model).model_fields
    return [key for key in keys if getattr(model, key) != fields[key].default]
