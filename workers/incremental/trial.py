"""Tries a windowed SELECT on other rows than those of its run."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import asyncpg

from rerail.postgres import TRANSIENT_ERRORS, Session, column_list, quote
from rerail.schemas.records import Dataset
from rerail.schemas.selects import Sql
from rerail.schemas.tables import Column
from rerail.storage.rows import all_rows
from rerail.storage.settings import settings_of
from rerail.workers.incremental.window import WindowSlice
from rerail.workers.user_sql import BoundSql


@dataclass(frozen=True)
class Trial:
    session: Session
    written: Sql
    inputs: Mapping[str, Dataset]
    part: WindowSlice
    result: Sequence[Column]
    params: dict[str, str]

    @property
    def column(self) -> Column:
        return self.part.column(self.result)

    def result_of(self, windowed: Mapping[str, str], figures: Sequence[str] = ()) -> str:
        """A SELECT of where its rows lie, given these. Any other windowed input is empty."""
        rows = {
            name: all_rows(dataset, "false") if name in self.part.columns else all_rows(dataset)
            for name, dataset in self.inputs.items()
        }
        return (
            f"select {quote(self.column.name)} as value,"
            f" row({column_list(figures)})::text as figures,"
            f" {self.part.conditions(self.result)[0]} as is_within"
            f" from ({BoundSql(self.written, rows | {**windowed}).text}) heap"
        )

    async def rows(self, select: str) -> list[tuple[str | None, ...]]:
        """It gives none if it fails. What the SELECT fails on is another window's problem."""
        settings = {"rerail.params": json.dumps(self.params)}
        try:
            async with self.session.savepoint(read_only=True):
                if self.written.params == ():
                    return [*map(tuple, await self.session.select(select))]
                async with settings_of(self.session, settings):
                    return [*map(tuple, await self.session.select(select))]
        except TRANSIENT_ERRORS:
            raise
        except asyncpg.PostgresError:
            return []
