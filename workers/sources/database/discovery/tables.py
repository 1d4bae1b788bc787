"""What a database's catalog says of its tables, in the same terms for every kind of database."""

import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rerail.schemas.errors import StepError


@dataclass(frozen=True)
class FoundColumn:
    name: str
    is_time: bool = False  # or it may be: SQLite keeps times as text or numbers
    # The database sets it to the present at each insert and update, in no writer's own zone.
    is_stamped: bool = False
    is_nullable: bool = True
    is_readable: bool = True


@dataclass(frozen=True)
class FoundTable:
    schema: str
    name: str
    written: str  # as a source's `table`
    columns: Sequence[FoundColumn] = ()
    keys: Sequence[Sequence[str]] = ()  # unique and never NULL; the primary key comes first
    is_view: bool = False
    obstacle: str | None = None  # why it cannot be read


@dataclass(frozen=True)
class FoundDatabase:
    name: str
    default_schema: str
    tables: Sequence[FoundTable]
    sees_late_commits: bool = False  # so that a cursor needs no lookback


def by_table(rows: Iterable[Any], width: int = 1) -> defaultdict[tuple[Any, ...], list[Any]]:
    """The first `width` values of a row say which table it is about, and are taken off it."""
    grouped = defaultdict(list)
    for row in map(tuple, rows):
        grouped[row[:width]].append(row[width:])
    return grouped


async def plainest(
    names: Sequence[str], quote: Callable[[str], str], describe: Callable[[str], Awaitable[object]]
) -> str:
    """A table's name, in quotes only if it needs them. Each version has its own reserved words."""
    if all(re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name) for name in names):
        with suppress(StepError):
            await describe(f"select * from {'.'.join(names)} upstream")
            return ".".join(names)
    quoted = ".".join(map(quote, names))
    await describe(f"select * from {quoted} upstream")
    return quoted
