"""A table's inserted, updated and deleted rows, as one table in which changed cells stand out."""

from typing import Literal, NamedTuple
from urllib.parse import urlencode

from pydantic import BaseModel, Field

from rerail.client import Client
from rerail.schemas.diffs import Diff, TableDiff
from rerail.schemas.rows import Rows
from rerail.web.console.routing import Text

_FIRST_ROWS, _PAGE_ROWS = 10, 100

Kind = Literal["inserted", "updated", "deleted"]
Values = dict[str, str]  # each as JSON, by column


class ChangedRow(NamedTuple):
    kind: Kind
    before: Values  # the same as `after`, unless it was updated
    after: Values


class RowsPage(BaseModel):
    """The first rows of every table, or a page of one table's rows of one kind."""

    table: Text = None
    kind: Kind = "inserted"
    offset: int = Field(0, ge=0)

    @property
    def size(self) -> int:
        return _PAGE_ROWS if self.table else _FIRST_ROWS

    async def of(
        self, client: Client, execution: int | None = None, *, branch: str | None = None
    ) -> Diff:
        return await client.diff(
            execution, branch=branch, limit=self.size, offset=self.offset, table=self.table
        )

    def columns(self, diff: TableDiff) -> list[str]:
        sides = (diff.inserted, diff.updated.after, diff.updated.before, diff.deleted)
        return [*dict.fromkeys(name for side in sides for name in side.columns)]

    def rows(self, diff: TableDiff) -> list[ChangedRow]:
        updates = zip(_by_column(diff.updated.before), _by_column(diff.updated.after), strict=True)
        rows = [
            *(ChangedRow("inserted", row, row) for row in _by_column(diff.inserted)),
            *(ChangedRow("updated", *pair) for pair in updates),
            *(ChangedRow("deleted", row, row) for row in _by_column(diff.deleted)),
        ]
        return [row for row in rows if row.kind == self.kind or not self.table]

    @staticmethod
    def query(table: str, kind: Kind, offset: int = 0) -> str:
        return f"?{urlencode({'table': table, 'kind': kind, 'offset': max(offset, 0)})}"


def _by_column(rows: Rows) -> list[Values]:
    return [dict(zip(rows.columns, cells, strict=True)) for cells in rows.cells]
