"""Where a row came from, and what became of it."""

import json
from datetime import datetime
from decimal import Decimal
from typing import Any

from rerail.schemas.base import Model


class RowVersion(Model):
    cells: dict[str, str]  # each value as JSON, in the columns that the table last had with it
    execution: int  # that published it. That is a rollback, if one brought it back
    at: datetime
    file: str | None
    removed_by: int | None  # None while it is in the table
    removed_at: datetime | None

    @property
    def row(self) -> dict[str, Any]:
        return {name: json.loads(cell, parse_float=Decimal) for name, cell in self.cells.items()}


class Blame(Model):
    table: str
    versions: tuple[RowVersion, ...]  # oldest first
    kept_from: datetime | None  # versions that had gone by then are no longer known
