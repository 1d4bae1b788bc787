"""What a back end implements: one read-only connection to the database that a source reads.

In every method, `rows` is SQL of that database that may follow FROM. It calls its table `upstream`.
"""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Iterator, Mapping, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from hashlib import sha256
from typing import Generic, NamedTuple, Protocol, TypeVar

from rerail.postgres import Session, quote
from rerail.schemas.tables import Column
from rerail.storage.scratch import CopyFormat, Scratch
from rerail.workers.sources.database.copy_text import decoded

TextRow = tuple[str | None, ...]


class Described(Protocol):
    """A back end's own account of a column, as a named tuple that starts with its name."""

    @property
    def name(self) -> str: ...

    def __iter__(self) -> Iterator[object]: ...


F = TypeVar("F", bound=Described)


@dataclass(frozen=True)
class Fetched:
    column: Column  # with its name and type here
    expression: str  # that selects it
    is_exact: bool  # its type reads each value without rounding or cutting it
    advice: str | None = None  # if its type may refuse a value: what the user can do then


class Highest(NamedTuple):
    """The highest values of a cursor, one for each row, from the top down."""

    values: Sequence[str]  # as text that PostgreSQL reads as `type`
    type: str  # PostgreSQL's, without a size


class Upstream(ABC, Generic[F]):
    # If all columns are exact. Binary COPY checks no types, so only PostgreSQL can send it.
    exact_format: CopyFormat = "text"

    def quote(self, name: str) -> str:
        return quote(name)

    @abstractmethod
    async def begin_snapshot(self, table: str | None) -> None:
        """From now on, all reads see one state. It may be called again, and may then move on."""

    @abstractmethod
    async def fields(self, select: str) -> list[F]:
        """The columns of its result, without fetching rows."""

    @abstractmethod
    async def names(self, table: str) -> list[str]:
        """Of the columns that `select *` gives, also where the role may not read them all."""

    async def surveyed(
        self,
        fields: Mapping[str, F],
        declared: Mapping[str, str],
        known: Sequence[Column],
        rows: str,
    ) -> Mapping[str, F]:
        """The fields for `fetched`, where only the values show a column's type."""
        return fields

    @abstractmethod
    async def fetched(
        self, fields: Mapping[str, F], declared: Mapping[str, str], here: Session | None
    ) -> list[Fetched]:
        """`fields` and `declared` go by the names here. A preview has no session `here`."""

    @abstractmethod
    def chunks(
        self, fetched: Sequence[Fetched], rows: str, form: CopyFormat = "text"
    ) -> AsyncGenerator[bytes, None]:
        """For COPY, as UTF-8. It ends only after the last row, and closing it stops the query."""

    async def sample(self, fetched: Sequence[Fetched], rows: str, limit: int) -> list[TextRow]:
        async with aclosing(self.chunks(fetched, f"{rows} limit {limit}")) as chunks:
            return decoded(b"".join([chunk async for chunk in chunks]))

    async def check_sample(self, column: Column, texts: Sequence[str | None]) -> None:
        """Fail if a value would not survive as its declared type. Only PostgreSQL can tell."""
        return

    # The rest serves cursors.

    async def begin_planning(self, table: str | None) -> None:
        """Before `highest` and `open_transactions`."""
        await self.begin_snapshot(table)

    @abstractmethod
    async def place(self) -> tuple[object, ...]:
        """All that decides which table a name means. Only its hash is stored."""

    @abstractmethod
    async def highest(self, cursor: str, field: F, rows: str, limit: int) -> Highest:
        """`cursor` is the field as SQL."""

    @abstractmethod
    def at_or_above(self, cursor: str, type_: str, mark: str, lookback: float) -> str:
        """A condition, which an index should serve. It may hold for more rows, never for fewer.

        After an erase, `mark` is PostgreSQL's text of a value, and not one that `highest` gave.
        """

    async def is_replica(self) -> bool:
        """Whether rows come from another server, whose open transactions it cannot show."""
        return False

    async def open_transactions(self, step: Scratch) -> list[str]:
        """Names for those that may yet commit rows, where the database shows them."""
        return []

    async def digest(
        self, fields: Mapping[str, F], declared: Mapping[str, str], rows: str
    ) -> tuple[object, ...]:
        """It differs if the rows do."""
        digest, fetched = sha256(), await self.fetched(fields, declared, None)
        async with aclosing(self.chunks(fetched, rows)) as chunks:
            async for chunk in chunks:
                digest.update(chunk)
        return (digest.hexdigest(),)
