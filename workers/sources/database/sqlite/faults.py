"""Finds the row with a value that cannot be loaded, to name it in the error."""

from collections.abc import Callable, Sequence, Set
from contextlib import aclosing, suppress

from rerail.postgres import quote
from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.workers.sources.database.sqlite.file import File, Row, Value, decoded
from rerail.workers.sources.database.sqlite.values import keeps_from_text
from rerail.workers.sources.places import shown

# Given a value, its storage class and its kind: what to call it, if it is the fault.
_Describe = Callable[[Value, str, str], str | None]


class Faults:
    def __init__(self, file: File, source: Source) -> None:
        self._file = file
        self._source = source

    async def of_kind(
        self, name: str, value: str, rows: str, *, kind: str, wrong: Set[str], advice: str
    ) -> StepError:
        """`value` and `kind` are SQL. The first row whose kind is `wrong` is named."""

        def describe(found: Value, storage_class: str, its_kind: str) -> str | None:
            return _described(found, storage_class) if its_kind in wrong else None

        return StepError(f"{await self._first(name, value, kind, rows, describe)}, {advice}")

    async def in_text(self, name: str, value: str, rows: str) -> StepError:
        place = await self._first(name, value, "null", rows, lambda it, *_: keeps_from_text(it))
        return StepError(
            f"{place}, which no text in PostgreSQL can hold. Declare it as bytea under `columns`."
        )

    async def _first(self, name: str, value: str, kind: str, rows: str, describe: _Describe) -> str:
        column = f"Column {name} of {self._source.table or 'the result of `sql`'}"
        key = await self._key(rows)
        listed = [value, f"typeof({value})", kind, *(f"upstream.{quote(it)}" for it in key)]

        def search(batch: list[Row]) -> tuple[int, str | None, Row]:
            for count, (found, storage_class, its_kind, *identity) in enumerate(batch, 1):
                if what := describe(found, str(decoded(storage_class)), str(decoded(its_kind))):
                    return count, what, tuple(identity)
            return len(batch), None, ()

        number, select = 0, f"select {', '.join(listed)} from {rows}"
        async with aclosing(self._file.read(select, search)) as batches:
            async for count, what, identity in batches:
                number += count
                if what:
                    return f"{column}: {_row(key, identity, number)} has {what}"
        return f"{column} has a value that changes from read to read"

    async def _key(self, rows: str) -> Sequence[str]:
        """The columns that tell a row, by their names in SQLite."""
        names = await self._file.names(f"select * from {rows}")
        renames = self._source.rename_columns
        if key := [name for name in names if renames.get(name, name) in self._source.key]:
            return key
        with suppress(StepError):  # a view, a query or a table WITHOUT ROWID may have none
            await self._file.names(f"select upstream.rowid from {rows}")
            return ["rowid"]
        return []


def _row(key: Sequence[str], identity: Row, number: int) -> str:
    if all(value is None for value in identity):
        return f"row {number:,}"
    values = (shown(it) if isinstance(it, str) else it for it in map(decoded, identity))
    return "the row with " + " and ".join(map("{} {}".format, key, values))


def _described(value: Value, storage_class: str) -> str:
    if storage_class == "blob":
        return "a blob"
    text = decoded(value)
    return f"the text {shown(text)}" if isinstance(text, str) else f"the number {text}"
