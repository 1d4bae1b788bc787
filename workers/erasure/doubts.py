"""Refuses an erase that could miss the rows which were meant, before it changes anything."""

from rerail.ledger import erasures
from rerail.postgres import Executor, Session
from rerail.schemas.errors import RefusedError
from rerail.schemas.records import Dataset
from rerail.schemas.steps import Erase
from rerail.storage import erased_rows, erasing
from rerail.storage.erasing import Search

_ADVICE = {
    "number": "Write it in plain digits, as 1234.5.",
    "time": "Write it as 2027-03-01, or as 2027-03-01 09:00:00 in UTC.",
    "uuid": "Write it as 32 hexadecimal digits, with their hyphens.",
    None: "Write it as a cast to text shows it.",
}


class Doubts:
    """They are gathered from each copy of the table."""

    def __init__(self, work: Erase, search: Search) -> None:
        self._work, self._search = work, search
        self._spelling = erased_rows.spelling_of(work.column)
        # Only digests reach the database, so a value that is spelled oddly would match nothing.
        self._may_be_misspelled = not erased_rows.is_text(work.column) and (
            self._spelling is None or self._spelling != work.digests.reads_as
        )
        self._typed_before: str | None = None  # a table whose undo data spells the value otherwise
        self._beside: set[str] = set()  # the columns that have been stored together with this one
        self._with_value: dict[str, str] = {}  # columns of copies that lack it, with their tables

    async def look_at(self, session: Session, dataset: Dataset) -> None:
        (value,), renames = self._search.erased, self._search.renames
        tables = [table for _, table in await erasing.tables_of(session, dataset)]
        for table in tables:
            if own := erased_rows.columns_of(value.columns, table.columns, renames):
                self._beside.update(column.name for column in table.columns)
                if self._may_be_misspelled:
                    found = await erased_rows.first_with(session, f"only {table.name}", value, own)
                    self._may_be_misspelled = found is None
        is_told = self._work.key or dataset.layout.given_key or self._work.digests.reads_as
        if not is_told and await erasing.may_have_been_typed(session, dataset, self._search):
            self._typed_before = dataset.view or dataset.name
        columns, rows = dataset.layout.given, f"only {tables[0].name}"
        if dataset.built and not erased_rows.columns_of(value.columns, columns, renames):
            for column in (it for it in columns if it.name not in self._beside):
                if await erased_rows.first_with(session, rows, value, [column]):
                    self._with_value[column.name] = dataset.view or dataset.name

    async def refuse(self, ledger: Executor) -> None:
        name, type_ = self._work.column.name, self._work.column.type
        if self._typed_before:
            raise RefusedError(
                f"The undo data of {self._typed_before} has {name} as a date or a number, and no "
                "key tells those rows. Roll back to before it became text, and erase there. Or let "
                "that undo data go, with `keep_runs: 0`, `keep_for: 0` and `rerail cleanup`."
            )
        for other in sorted(self._with_value.keys() - self._beside):
            raise RefusedError(
                f"{self._with_value[other]} has no column {name}, but has that value in {other}. "
                f"Erase by {other}, or say by `rename_columns` that they are one."
            )
        if self._may_be_misspelled and not await self._was_erased_before(ledger):
            raise RefusedError(
                f"No row has that value, and it may be spelled otherwise in {name}, whose type is "
                f"{type_}. {_ADVICE[self._spelling]}"
            )

    async def _was_erased_before(self, ledger: Executor) -> bool:
        (value,) = self._search.erased
        earlier = await erasures.of_table(ledger, self._search.table_id)
        return any(it.columns == value.columns and value.loose[0] in it.loose for it in earlier)
