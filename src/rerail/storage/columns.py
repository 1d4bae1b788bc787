"""How a table's columns follow what arrives. Pure."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from rerail.postgres import column_list, quote
from rerail.schemas.errors import StepError, suggestion
from rerail.schemas.tables import MAX_COLUMNS, Column, Layout

_NUMERIC = re.compile(r"numeric(?:\(.*\))?(\[\])?")

# Each type holds every value of those before it.
_LADDERS = (
    ("smallint", "integer", "bigint", "numeric"),
    ("real", "double precision"),
    ("date", "timestamp without time zone"),
    ("character varying", "text"),
)


def common_type(kept: str, arriving: str) -> str | None:
    """The narrowest type that holds all values of both, if there is one."""
    if kept == arriving or kept == "text":
        return kept
    bare = [without_size(kept), without_size(arriving)]
    if bare[0] == bare[1] and bare[0] not in ("bit", "character"):
        return bare[0]
    for ladder in _LADDERS:
        if set(bare) <= set(ladder):
            return max(bare, key=ladder.index)
    return None


def without_size(type_: str) -> str:
    before, _, rest = type_.partition("(")
    return before + rest.partition(")")[2]


def combined(
    kept: Sequence[Column], arriving: Sequence[Column], declared: Sequence[str] = ()
) -> tuple[Column, ...]:
    """Columns that hold both the rows that stay and those that arrive."""
    columns = {column.name: column for column in kept}
    for new in arriving:
        old = columns.get(new.name)
        if old is None or old.provisional or new.name in declared:
            columns[new.name] = new
        elif not new.provisional:
            type_ = common_type(old.type, new.type)
            if type_ is None:
                raise StepError(
                    f"Column {new.name} holds {old.type}, and the new rows have {new.type}. "
                    "Cast it, or rebuild the table to change its type. A store that several "
                    "analyses write has to be dropped for that."
                )
            columns[new.name] = Column(name=new.name, type=type_)
    return tuple(columns.values())


def can_become(kept: Sequence[Column], arriving: Sequence[Column]) -> bool:
    """Whether adding and widening columns gives just the arriving ones, in their order."""
    with suppress(StepError):
        return combined(kept, arriving) == tuple(arriving)
    return False


def settled(kept: Sequence[Column], arriving: Sequence[Column]) -> tuple[Column, ...]:
    """The arriving columns, except that one with only NULLs keeps the type that it had."""
    before = {column.name: column for column in kept}
    return tuple(before.get(new.name, new) if new.provisional else new for new in arriving)


def in_kept_order(kept: Sequence[Column], arriving: Sequence[Column]) -> tuple[Column, ...]:
    """A file that only reorders its columns does not change the table's."""
    order = {column.name: position for position, column in enumerate(kept)}
    return tuple(sorted(arriving, key=lambda column: order.get(column.name, len(order))))


def converted(layout: Layout, given: Sequence[Column], of: str, *more: str) -> str:
    """A select list that gives rows with the `given` columns in the layout's."""
    types = {column.name: column.type for column in given}

    def value(column: Column) -> str:
        if column.name not in types:
            return f"null::{column.type}"
        field = f"{of}.{quote(column.name)}"
        # Through text: any two types have that cast, and it is how rows are compared.
        return field if types[column.name] == column.type else f"{field}::text::{column.type}"

    values = (f"{value(column)} as {quote(column.name)}" for column in layout.columns)
    return ", ".join([*values, *more])


def row_text(names: list[str], of: str) -> str:
    """Rows are compared as text, since not every type has an equality."""
    return f"row({column_list(names, of)})::text"


def json_cells(layout: Layout, of: str) -> str:
    """An array of a row's values as JSON, which PostgreSQL writes itself."""
    cells = (
        f"coalesce(to_json({of}.{quote(column.name)}{as_text(column)})::text, 'null')"
        for column in layout.columns
    )
    return f"array[{', '.join(cells)}]::text[]"


def as_text(column: Column) -> str:
    """The cast that keeps a reader of JSON from rounding the column's numbers, if it needs one."""
    numeric = _NUMERIC.fullmatch(column.type)
    return f"::text{numeric[1] or ''}" if numeric else ""


def check_names(names: Sequence[str]) -> None:
    if not 0 < len(names) <= MAX_COLUMNS:
        raise StepError(f"A table has 1 to {MAX_COLUMNS:,} columns, and this has {len(names):,}.")
    for name, count in Counter(names).items():
        if count > 1:
            raise StepError(f"There are {count} columns named {name}. Rename them with AS.")
        if name.startswith("_rerail_"):
            raise StepError(f"Column {name}: names that start with _rerail_ are Rerail's own.")


def require(setting: str, wanted: Sequence[str], columns: Sequence[Column]) -> None:
    names = [column.name for column in columns]
    for name in wanted:
        if name not in names:
            hint = suggestion(name.lower(), names) or f" The columns are {', '.join(names)}."
            raise StepError(f"`{setting}` names {name}, which is not a column.{hint}")
