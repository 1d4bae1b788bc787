"""The result of a SELECT."""

import json
from decimal import Decimal
from typing import Any

from rerail.schemas.base import Model


class Rows(Model):
    columns: tuple[str, ...]
    numeric: tuple[bool, ...]  # the columns whose numbers are given as text, with every digit
    cells: list[tuple[str, ...]]  # each value as JSON

    @property
    def rows(self) -> list[tuple[Any, ...]]:
        return [tuple(json.loads(cell, parse_float=Decimal) for cell in row) for row in self.cells]
