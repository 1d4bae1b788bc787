"""Keeps deleted values out of `pg_stats`, which lists common ones and those of its histograms."""

from collections.abc import Iterable

from rerail.postgres import Session
from rerail.queries import Queries
from rerail.storage.heaps import Relation
from rerail.storage.tags import LOAD

_sql = Queries("storage", "erasing")

_FEW = 100  # rows. Among many dead pages, a sample of the usual size could miss them all.


async def renew(session: Session, tables: Iterable[Relation]) -> None:
    """Only a superuser may delete statistics, so they are taken again."""
    for name, _ in tables:
        if not await session.fetchval(_sql.has_statistics, name):
            continue
        rows = await session.execute(f"select from only {name} limit {_FEW}")
        target = 10_000 if rows < _FEW else "default"
        analyse = f"set local default_statistics_target to {target}; analyze {name};"
        if not rows:  # ANALYZE leaves those of an empty table as they are
            analyse = f"insert into {name} ({LOAD}) values (0); {analyse} delete from only {name}"
        await session.execute(analyse)
