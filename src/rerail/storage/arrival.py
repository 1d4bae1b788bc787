"""Rows on their way into a table."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from rerail.postgres import Session, column_list
from rerail.schemas.tables import Column
from rerail.storage.scratch import Scratch

_COLUMNS = """
select attname, format_type(atttypid, atttypmod) || case
    when attcollation not in (0, (select typcollation from pg_type where oid = atttypid))
    then ' collate ' || attcollation::regcollation else '' end
from pg_attribute
where attrelid = $1::text::regclass and attnum > 0 and not attisdropped order by attnum
"""


class Overlap(NamedTuple):
    """How to tell that a cursor has fetched a row which the table has already."""

    key: tuple[str, ...]
    cursor: str
    # Earlier loads were made in another way, so an unchanged row need not equal what they hold.
    comparable_from: int


@dataclass
class Arrival:
    relation: str  # a table, or a SELECT in brackets
    columns: tuple[Column, ...]
    scratch: Scratch | None = None  # when they are in one
    rows: int = 0  # known only then
    declared: tuple[str, ...] = ()  # columns whose type the user has fixed
    is_ordered: bool = False  # a heap keeps that order only if it is new
    all_keys: str | None = None  # a table of the complete set's keys, if these rows are not that
    overlap: Overlap | None = None

    async def discard(self, session: Session, condition: str) -> None:
        """Leave out the rows that match, which `condition` calls `heap`."""
        if self.scratch:
            self.rows -= await session.execute(
                f"delete from {self.relation} heap where {condition}"
            )
        else:
            self.relation = f"(select * from {self.relation} heap where not {condition})"

    async def in_scratch(self, scratch: Scratch) -> "Arrival":
        """The same rows, where they can be read more than once."""
        if self.scratch:
            return self
        await scratch.create(self.columns)
        names = column_list(column.name for column in self.columns)
        rows = await scratch.session.execute(
            f"insert into {scratch.name} ({names}) select {names} from {self.relation} arriving"
        )
        return replace(self, relation=scratch.name, scratch=scratch, rows=rows)


async def column_types(session: Session, relation: str) -> dict[str, str]:
    """The exact type of each column of a table or view."""
    return {row[0]: row[1] for row in await session.select(_COLUMNS, relation)}
