"""The columns that a table has or has had, among which an erase finds the one that it matches."""

from collections.abc import Mapping

from rerail.postgres import Session
from rerail.schemas.errors import RefusedError, UsageError, suggestion
from rerail.schemas.tables import Column
from rerail.storage import erased_rows, erasing
from rerail.storage.tags import TYPES
from rerail.words import some


class StoredColumns:
    def __init__(self, table: str, renames: Mapping[str, str]) -> None:
        self._table, self._renames = table, renames
        self._present: list[tuple[Column, ...]] = []  # of each copy in production
        self._ever: dict[str, Column] = {}  # in undo data and in branches too

    async def add(self, session: Session, table_id: str) -> None:
        """Those in one database."""
        own = await erasing.copies(session, [table_id])
        self._present += (it.layout.columns for it in own if it.built)
        for dataset in (*own, *await erasing.copies(session, [table_id], in_branches=True)):
            for _, table in await erasing.tables_of(session, dataset):
                self._ever = {
                    it.name: it for it in table.columns if it.name not in TYPES
                } | self._ever

    def column(self, name: str) -> Column:
        """As it is named and typed today, if the table still has it."""
        if not self._ever:
            raise RefusedError(
                f"{self._table} has not been built, so there is nothing to erase from."
            )
        for columns in (*self._present, [*self._ever.values()]):
            for found in erased_rows.columns_of([name], columns, self._renames):
                return found
        hint = suggestion(name, self._ever) or f" The columns are {some([*self._ever], 20)}."
        raise UsageError(f"{self._table} has no column {name}.{hint}")

    def known_with(self, column: Column) -> list[str]:
        """The table's columns. That one, which then has to arrive, only if every copy has it."""
        names = {it.name for columns in self._present for it in columns}
        is_everywhere = all(
            erased_rows.columns_of([column.name], it, self._renames) for it in self._present
        )
        return sorted(names if is_everywhere else names - {column.name})
