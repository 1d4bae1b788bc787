"""The list of tokens."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rerail.cli.text import Line, line, table
from rerail.cli.views.words import moment

if TYPE_CHECKING:
    from rerail.schemas.tokens import TokenInfo


def tokens(found: Sequence[TokenInfo]) -> list[Line]:
    if not found:
        return [line("There are no tokens. To make one: rerail token create NAME --role viewer")]
    rows = [(it.name, it.role, moment(it.created_at)) for it in found]
    return [*table(rows, header=("name", "role", "created"))]
