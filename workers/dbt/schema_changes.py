"""How dbt has the columns of an incremental model or a snapshot follow the arriving ones. Pure."""

import re
from collections.abc import Sequence

from rerail.schemas.dbt_writes import OnSchemaChange
from rerail.schemas.errors import StepError
from rerail.schemas.tables import Column

Columns = tuple[Column, ...]

_STRING = re.compile(r"(?:text|character varying|character)(?:\((\d+)\))?")
_UNLIMITED_STRING_SIZE = 256  # as dbt reckons it
_PRECISION_OF_TIME = re.compile(r"^(time|timestamp|interval)\(\d\)")


def widened(kept: Columns, arriving: Columns) -> Columns:
    """With room for the longer strings that the arriving columns can hold."""
    return _retyped(
        kept,
        [
            Column(name=new.name, type=f"character varying({_string_size(new)})")
            for old, new in _pairs(kept, arriving)
            if _is_longer(new, than=old)
        ],
    )


def with_new_columns(kept: Columns, arriving: Columns) -> Columns:
    return (*kept, *_absent(arriving, from_=kept))


def changed(kept: Columns, arriving: Columns, how: OnSchemaChange) -> Columns:
    added, removed = _absent(arriving, from_=kept), _absent(kept, from_=arriving)
    retyped = [
        new
        for old, new in _pairs(kept, arriving)
        if _compared_type(old) != _compared_type(new) and not _is_longer(old, than=new)
    ]
    if how == "sync_all_columns":
        return _retyped((*_absent(kept, from_=removed), *added), retyped)
    if how == "append_new_columns":
        return (*kept, *added)
    if how == "fail" and (added or removed or retyped):
        changes = {"new": added, "missing": removed, "of another type": retyped}
        found = "; ".join(
            f"{change}: {', '.join(it.name for it in columns)}"
            for change, columns in changes.items()
            if columns
        )
        raise StepError(
            f"Its columns have changed ({found}), and its `on_schema_change` is fail. "
            "Change that, or rebuild it."
        )
    return kept


def _retyped(kept: Columns, columns: Sequence[Column]) -> Columns:
    """dbt replaces a column to change its type, which moves it to the end."""
    return (*_absent(kept, from_=columns), *columns)


def _absent(columns: Sequence[Column], from_: Sequence[Column]) -> list[Column]:
    names = {column.name for column in from_}
    return [column for column in columns if column.name not in names]


def _pairs(kept: Columns, arriving: Columns) -> list[tuple[Column, Column]]:
    old = {column.name: column for column in kept}
    return [(old[new.name], new) for new in arriving if new.name in old]


def _is_longer(column: Column, than: Column) -> bool:
    return 0 < _string_size(than) < _string_size(column)


def _string_size(column: Column) -> int:
    """Zero if it is no string."""
    string = _STRING.fullmatch(_compared_type(column))
    return int(string[1] or _UNLIMITED_STRING_SIZE) if string else 0


def _compared_type(column: Column) -> str:
    """dbt sees no collation, and no precision of a time."""
    return _PRECISION_OF_TIME.sub(r"\1", column.type.partition(" collate ")[0])
