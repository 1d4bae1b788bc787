"""The rows that one run sets aside, on their way to the table of rejects."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from rerail.postgres import Session, column_list, literal, quote
from rerail.schemas.definitions import Source
from rerail.schemas.tables import Column, Layout
from rerail.storage.columns import combined, converted
from rerail.storage.scratch import Scratch
from rerail.storage.tags import FILE, RANK
from rerail.workers.checks.rows import row_checks
from rerail.workers.writes.flags import is_flagged

COLUMNS = (
    Column(name="file", type="text"),
    Column(name="line", type="bigint"),
    Column(name="reason", type="text"),
    Column(name="text", type="text"),
)
_KEY_AND_PLACE = (Column(name="key", type="text[]"), Column(name="place", type="text"))


class Reject(NamedTuple):
    file: str
    line: int
    reason: str
    text: str | None
    number: int  # of its file
    key: Sequence[str | None] | None = None  # as it is written, if the line could be read


class Rejects:
    def __init__(self, scratch: Scratch, source: Source, kept: Sequence[Column]) -> None:
        """`kept` are the table's columns, if its rows stay."""
        self.scratch = scratch
        # Of the same rows, where the complete set's keys are those of its rows.
        is_complete = source.delete_missing and not source.cursor
        self.keys = scratch.another("bad_keys") if is_complete else None
        self.taken = 0  # from a table that they had been put in
        self._source = source
        self._kept = kept

    @property
    def _session(self) -> Session:
        return self.scratch.session

    async def start(self) -> None:
        await self.scratch.create(COLUMNS)
        if self.keys:
            await self.keys.create(_KEY_AND_PLACE)

    async def aside(self) -> "Rejects":
        """For a second reading of the same rows, whose bad ones are not to be told twice."""
        other = Rejects(self.scratch.another("untold"), self._source, self._kept)
        await other.start()
        return other

    async def add(self, rejects: Sequence[Reject]) -> None:
        if rejects:
            storable = (
                (it.file, it.line, _storable(it.reason), it.text and _storable(it.text), it.number)
                for it in rejects
            )
            await self._session.select(
                f"insert into {self.scratch.name} (file, line, reason, text, {FILE})"
                " select * from unnest($1::text[], $2::int8[], $3::text[], $4::text[], $5::int4[])",
                *zip(*storable, strict=True),
            )
        if rejects and self.keys:
            await self._session.select(
                f"insert into {self.keys.name} (key, place, {FILE}) select *"
                " from json_to_recordset($1::text::json) it (key text[], place text, number int4)",
                json.dumps([*map(_key_and_place, rejects)]),
            )

    async def take(self, table: str, columns: Sequence[Column], reasons: str) -> None:
        """Move rows here that come from no file. `reasons` selects a `ctid` and a reason."""
        if self.keys:
            given = {column.name: f"heap.{quote(column.name)}::text" for column in columns}
            key = ", ".join(given.get(name, "null::text") for name in self._source.key)
            await self._session.execute(
                f"insert into {self.keys.name} (key, place) select array[{key}], bad.reason"
                f" from {table} heap join ({reasons}) bad (position, reason)"
                " on heap.ctid = bad.position"
            )
        row = f"select {column_list((it.name for it in columns), 'heap')}"
        self.taken += await self._session.execute(
            f"with gone as ({_deleting(table, reasons)} returning bad.reason, ("
            f" select to_json(it.*)::text from ({row}) it) as text"
            f") insert into {self.scratch.name} (reason, text) select * from gone"
        )

    async def take_failing(self, table: str, columns: Sequence[Column]) -> None:
        if reasons := self._failing(table, columns):
            await self.take(table, columns, reasons)

    async def has_failing(self, table: str, columns: Sequence[Column]) -> bool:
        reasons = self._failing(table, columns)
        return bool(reasons and await self._session.select(f"{reasons} limit 1"))

    async def remove_failing(self, table: str, columns: Sequence[Column]) -> dict[int, str]:
        """The reason for each, by its `RANK`."""
        if not (reasons := self._failing(table, columns)):
            return {}
        gone = await self._session.select(
            f"{_deleting(table, reasons)} returning {RANK}, bad.reason"
        )
        return dict(map(tuple, gone))

    def _failing(self, table: str, columns: Sequence[Column]) -> str | None:
        """A SELECT of the rows that fail a row check, or have no key. None if none can."""
        source = self._source
        layout = Layout(columns=combined(self._kept, columns, [*source.columns]))
        # A row that only deletes its key need have no other values.
        is_live = "true"
        if source.deleted_when in layout.names:
            is_live = f"not {is_flagged(layout.columns, source, 'it')}"
        key = source.key if source.table_strategy != "append" else ()
        reasons = (
            {
                f"The key has no value in {name}.": f"it.{quote(name)} is null"
                for name in key
                if any(column.name == name for column in columns)
            }
            | {
                f"It has no value in {name}, its `latest_by`.": f"it.{quote(name)} is null"
                for name in layout.names
                if name == source.latest_by and source.table_strategy == "scd2"
            }
            | {
                f"It fails the check {it.label}.": f"{it.fails} and {is_live}"
                for it in row_checks(source.checks, layout.columns, "it")
                if it.severity == "error"
            }
        )
        if not reasons:
            return None
        cases = " ".join(f"when {fails} then {literal(why)}" for why, fails in reasons.items())
        rows = (
            f"select {converted(layout, columns, 'heap', 'ctid as _rerail_row')} from {table} heap"
        )
        return (
            f"select _rerail_row, case {cases} end from ({rows}) it"
            f" where {' or '.join(reasons.values())}"
        )


def _deleting(table: str, reasons: str) -> str:
    bad = f"({reasons}) bad (position, reason)"
    return f"delete from {table} heap using {bad} where heap.ctid = bad.position"


def _key_and_place(reject: Reject) -> dict[str, object]:
    key = reject.key and [part and _storable(part) for part in reject.key]
    return {"key": key, "place": f"{reject.file}, line {reject.line}", "number": reject.number}


def _storable(text: str) -> str:
    return text.replace("\0", "\N{REPLACEMENT CHARACTER}")
