"""The checks that each row passes or fails by itself."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rerail.postgres import column_list, literal, quote
from rerail.schemas.definitions import Check
from rerail.schemas.tables import Column
from rerail.storage.columns import require


class RowCheck(NamedTuple):
    label: str  # such as "not_null: city"
    fails: str  # a condition that is true of a row that fails, and never NULL
    severity: str


def row_checks(checks: Iterable[Check], columns: Sequence[Column], row: str) -> list[RowCheck]:
    """Those among a table's checks, as conditions on the alias `row`, which has these columns."""
    found = []
    for check in checks:
        if check.not_null:
            require("not_null", check.not_null, columns)
            fails = f"num_nulls({column_list(check.not_null, row)}) > 0"
        elif check.values:
            require("values", [*check.values], columns)
            # A bare literal takes the column's type, but is not rounded or cut as by a cast.
            fails = " or ".join(
                f"({row}.{quote(name)} in ({', '.join(map(literal, allowed))})) is false"
                for name, allowed in check.values.items()
            )
        else:
            continue
        found.append(RowCheck(check.label, f"({fails})", check.severity))
    return found
