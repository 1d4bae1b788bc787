"""What is to be exported."""

from collections.abc import Sequence
from dataclasses import dataclass

from rerail.postgres import Query, Session
from rerail.schemas.tables import Column

BOOLEAN, NUMBER, DATE_OR_TIME = "B", "N", "D"  # among PostgreSQL's categories of types
JSON_TYPES = ("json", "jsonb")

_CATEGORIES = Query("""
    select typcategory::text
    from unnest($1::text[]) with ordinality as given (type, position)
    join pg_type on oid = given.type::regtype
    order by position
""")


@dataclass(frozen=True)
class Contents:
    session: Session
    relation: str  # SQL that can follow FROM, and gives the same rows each time
    columns: Sequence[Column]
    rows: int
    formula_guard: bool = True

    async def categorised(self) -> list[tuple[Column, str]]:
        """A domain has the category of its base type, which its name would not tell."""
        found = await self.session.fetch(_CATEGORIES, [column.type for column in self.columns])
        return [(column, category) for column, (category,) in zip(self.columns, found, strict=True)]
