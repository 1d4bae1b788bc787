"""A table's inserted, updated and deleted rows, as one table in which changed cells stand out."""

from typing import Annotated, NamedTuple

from fastapi import Query

from rerail.schemas.diffs import TableDiff
from rerail.schemas.reports import Rows

FIRST_ROWS, MOST_ROWS = 20, 2000  # of each kind
RowLimit = Annotated[int, Query(ge=0, le=MOST_ROWS)]

Values = dict[str, str]  # each as JSON, by column


class ChangedRow(NamedTuple):
    verb: str
    before: Values  # the same as `after`, unless it was updated
    after: Values


class ChangedRows:
    def __init__(self, diff: TableDiff) -> None:
        sides = (diff.inserted, diff.updated.after, diff.updated.before, diff.deleted)
        self.columns = [*dict.fromkeys(name for side in sides for name in side.columns)]
        inserted, after, before, deleted = map(_by_column, sides)
        self.rows = [
            *(ChangedRow("inserted", row, row) for row in inserted),
            *(ChangedRow("updated", *pair) for pair in zip(before, after, strict=True)),
            *(ChangedRow("deleted", row, row) for row in deleted),
        ]
        self.total = sum(count for _, count in diff.counts)

    @staticmethod
    def next_limit(limit: int) -> int | None:
        return min(max(10 * limit, FIRST_ROWS), MOST_ROWS) if limit < MOST_ROWS else None


def _by_column(rows: Rows) -> list[Values]:
    return [dict(zip(rows.columns, cells, strict=True)) for cells in rows.cells]
