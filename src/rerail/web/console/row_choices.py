"""Which rows of a table an address means. It carries columns and values, and never SQL."""

import json
from collections.abc import Mapping, Sequence
from typing import Annotated
from urllib.parse import quote, urlencode

from pydantic import BaseModel, Field

from rerail.schemas.errors import UsageError
from rerail.web.console.routing import BlankIsNone

MOST_ROWS = 2000  # on one page
_LONGEST_VALUE, _MOST_VALUES = 100, 20  # by which a row without a key is known in an address

CommitId = Annotated[Annotated[int, Field(gt=0, lt=2**63)] | None, BlankIsNone]


class RowChoices(BaseModel):
    column: tuple[str, ...] = ()
    value: tuple[str, ...] = ()  # one for each of those
    null: tuple[str, ...] = ()  # columns
    commit: CommitId = None
    before: CommitId = None  # where the list of commits begins
    limit: Annotated[int, Field(gt=0, le=MOST_ROWS)] = 50

    @property
    def match(self) -> dict[str, str | None]:
        if len(self.column) != len(self.value):
            raise UsageError("The address needs one value for each column.")
        return {**dict(zip(self.column, self.value, strict=True)), **dict.fromkeys(self.null)}

    def link(self, **changes: object) -> str:
        chosen = self.model_copy(update=changes).model_dump(exclude_defaults=True)
        return f"?{urlencode(chosen, doseq=True)}"

    def without(self, column: str) -> str:
        return self.link(**_fields({name: it for name, it in self.match.items() if name != column}))


def blame_address(
    table: str, key: Sequence[str], columns: Sequence[str], row: Sequence[str]
) -> str:
    """`row` has each value as JSON. Without a key, all its short values stand for it."""
    cells = dict(zip(columns, row, strict=True))
    names = key or [name for name in columns if len(cells[name]) <= _LONGEST_VALUE][:_MOST_VALUES]
    match = {name: _value(cells[name]) for name in names}
    return f"/stages/{quote(table)}/blame{RowChoices().link(**_fields(match))}"


def _value(as_json: str) -> str | None:
    if as_json.startswith('"'):
        return str(json.loads(as_json))
    return None if as_json == "null" else as_json


def _fields(match: Mapping[str, str | None]) -> dict[str, tuple[str, ...]]:
    given = {name: value for name, value in match.items() if value is not None}
    null = tuple(name for name in match if name not in given)
    return {"column": (*given,), "value": (*given.values(),), "null": null}
