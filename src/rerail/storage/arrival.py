"""Rows on their way into a table."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from rerail.postgres import Session, column_list
from rerail.schemas.tables import Column
from rerail.storage import heaps
from rerail.storage.scratch import Scratch
from rerail.storage.tags import RANK, TYPES


class Overlap(NamedTuple):
    """How to tell that a cursor has fetched a row which the table has already."""

    key: tuple[str, ...]
    cursor: str
    # Earlier loads were made in another way, so an unchanged row need not equal what they hold.
    comparable_from: int


class Gain(NamedTuple):
    """Columns that a cursor source has gained, and that the rows behind its cursor lack."""

    columns: tuple[str, ...]
    relation: str  # a table of all the source's rows, with the arriving columns
    identity: tuple[str, ...]  # the columns that a stored row shares with its version in there


class Part(NamedTuple):
    """The arriving rows of one file, or those that it gained in one run. There may be none."""

    number: int  # that they carry as `FILE`
    file: int
    arrived: int | None  # the load that first brought them, unless that is this one


@dataclass
class Arrival:
    relation: str  # a table, or a SELECT in brackets
    columns: tuple[Column, ...]
    scratch: Scratch | None = None  # when they are in one
    rows: int = 0  # known only then
    declared: tuple[str, ...] = ()  # columns whose type the user has fixed
    tags: tuple[str, ...] = ()  # that its rows carry: FILE or RANK
    all_keys: str | None = None  # a table of the complete set's keys, if these rows are not that
    bad_keys: str | None = None  # and one of the keys of its rows that were set aside
    overlap: Overlap | None = None
    gain: Gain | None = None
    precedence: str | None = None  # an expression. Of two rows that tie, the higher wins
    withdrawn: str | None = None  # a condition on `heap`: rows that stay only if they arrive again
    rewritten: str | None = None  # those of them that a merge writes again even if they are equal
    parts: tuple[Part, ...] = ()  # in their order
    is_complete: bool = True  # whether `delete_missing` may take each part for a complete set

    async def discard(self, session: Session, condition: str) -> None:
        """Leave out the rows that match, which `condition` calls `heap`."""
        if self.scratch:
            self.rows -= await session.execute(
                f"delete from {self.relation} heap where {condition}"
            )
        else:
            self.relation = f"(select * from {self.relation} heap where not {condition})"

    def ranked(self) -> "Arrival":
        """The same rows of a SELECT, each of which knows its place in their order."""
        relation = f"(select *, row_number() over () as {RANK} from {self.relation} ordered)"
        return replace(self, relation=relation, tags=(RANK,))

    async def in_scratch(self, scratch: Scratch) -> "Arrival":
        """The same rows, where they can be read more than once."""
        if self.scratch:
            return self
        await scratch.create(self.columns)
        names = column_list([*(column.name for column in self.columns), *self.tags])
        rows = await scratch.session.execute(
            f"insert into {scratch.name} ({names}) select {names} from {self.relation} arriving"
        )
        return replace(self, relation=scratch.name, scratch=scratch, rows=rows)


async def column_types(session: Session, relation: str) -> dict[str, str]:
    """The exact type of each of the user's columns in a table or view."""
    (found,) = await heaps.described(session, [relation])
    return {column.name: column.type for column in found.columns if column.name not in TYPES}
