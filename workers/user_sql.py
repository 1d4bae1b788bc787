"""Users' SQL: binding it to its inputs, and reporting errors at their own lines."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import asyncpg

from rerail.postgres import TRANSIENT_ERRORS, describe_error, quote
from rerail.schemas.errors import StepError
from rerail.schemas.selects import Sql

_EXCERPT_WIDTH = 100
# A false match, as in a subquery, costs only a hidden column.
_ORDER_BY = re.compile(r"\border\s*(by|/\*|--)", re.IGNORECASE)


class BoundSql:
    """A SELECT beneath one common table expression for each stage that it names."""

    suffix = "\n) as query"

    def __init__(self, sql: Sql, inputs: Mapping[str, str]) -> None:
        """`inputs` holds, by full name, the SELECT that gives the rows which the stage sees."""
        self._sql = sql
        self.place = sql.place
        expressions = ", ".join(
            f"{quote(name)} as not materialized ({inputs[stage]})"
            for name, stage in sql.relations.items()
        )
        self.prefix = f"{expressions and f'with {expressions} '}select * from (\n"
        self.text = f"{self.prefix}{sql.edited_text}{self.suffix}"
        self.is_ordered = bool(_ORDER_BY.search(sql.text))

    @contextmanager
    def blamed(self, *, is_whole_statement: bool = False) -> Iterator[None]:
        """Report PostgreSQL's errors in the block as this SQL's."""
        try:
            yield
        except TRANSIENT_ERRORS:
            raise
        except asyncpg.PostgresError as error:
            position = error.position if is_whole_statement else None
            raise StepError(self._explain(error, position)) from None

    def _explain(self, error: asyncpg.PostgresError, position: str | None) -> str:
        sql = self._sql
        if position is None:
            return f"{sql.place}: {describe_error(error)}"
        offset = self._offset_as_written(int(position) - 1 - len(self.prefix))
        before, after = sql.text[:offset], sql.text[offset:]
        place = sql.place_at(offset)
        left = before.rpartition("\n")[2].expandtabs(1).lstrip()[-_EXCERPT_WIDTH // 2 :]
        line = (left + after.partition("\n")[0].rstrip())[:_EXCERPT_WIDTH]
        excerpt = f"\n  {line}\n  {' ' * len(left)}^"
        return f"{place}: {describe_error(error, excerpt)}"

    def _offset_as_written(self, sent: int) -> int:
        for edit in self._sql.edits:
            if sent <= edit.start:
                break
            sent = max(edit.start, sent - len(edit.text) + edit.end - edit.start)
        return min(max(sent, 0), len(self._sql.text))
