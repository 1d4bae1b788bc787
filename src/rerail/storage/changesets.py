"""Work that is not yet published: whose it is, what it reads, and handing it on."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from rerail.postgres import Executor, Session
from rerail.queries import Queries
from rerail.schemas.records import Dataset, Run, Writer
from rerail.schemas.steps import Claim
from rerail.storage import runs

_sql, _publishing = Queries("storage", "changesets"), Queries("storage", "publishing")


class Owner(NamedTuple):
    execution: int
    root: int
    is_complete: bool  # its last step has committed, and is about to publish it


class UnsoundRead(NamedTuple):
    step: int
    table: str
    is_undone: bool
    held_in: str | None  # the changeset that has work in that table


async def owner(database: Executor, changeset: str) -> Owner | None:
    """None if all its runs have been published or undone."""
    row = await database.fetchrow(_sql.owner, changeset)
    return Owner(*row) if row else None


async def tables(database: Executor, changesets: Collection[str]) -> list[str]:
    """The ids of the definitions in whose tables they have work."""
    return [id_ for (id_,) in await database.fetch(_sql.tables, list(changesets))]


async def held_runs(database: Executor, changesets: Collection[str]) -> list[Run]:
    """Newest first."""
    steps = [step for (step,) in await database.fetch(_sql.held_steps, list(changesets))]
    return await runs.standing(database, steps)


async def held_tables(database: Executor, active: Collection[int]) -> list[Dataset]:
    """Those in which executions that have ended left work."""
    return [Dataset(**row) for (row,) in await database.fetch(_sql.held_tables, active)]


async def unsound_reads(
    database: Executor, steps: Collection[int], changesets: Collection[str]
) -> list[UnsoundRead]:
    rows = await database.fetch(_publishing.unsound_reads, list(steps), list(changesets))
    return [UnsoundRead(*row) for row in rows]


async def has_changed_rows(database: Executor, dataset: int, stage_id: str) -> bool:
    """Whether a writer's unpublished loads in a table have."""
    return bool(await database.fetchval(_sql.has_changed_rows, dataset, stage_id))


async def left_in(session: Session, dataset: int, but_for: int) -> str | None:
    """The changeset that still has runs in a table, once the step `but_for` is undone."""
    changeset: str | None = await session.fetchval(_sql.left_in, dataset, but_for)
    return changeset


async def hand_over(
    session: Session, steps: Collection[int], former: Collection[str], to: Claim
) -> None:
    """These runs become another execution's, and so do tables in which only undos are held."""
    await session.fetch(
        _sql.hand_over, list(steps), list(former), to.changeset, to.execution_id, to.root_id
    )


async def pin(session: Session, claim: Claim, tables: Mapping[int, Sequence[Writer]]) -> None:
    """Have a step's changeset read these tables as they are published now.

    Given a table's writers, it reads the table as they left it within the same root, if they did.
    """
    await session.fetch(_sql.unpin, claim.changeset)
    await session.fetch(_sql.pin, claim.changeset, claim.execution_id, claim.root_id, tables)


async def align_views(session: Session, datasets: Iterable[Dataset]) -> None:
    """Have published views show those that are not as published."""
    tables = (it for it in datasets if it.kind == "table")
    if others := [it for it in tables if it.position != it.published_position]:
        await reading_as(session, others)


async def reading_as(session: Session, datasets: Sequence[Dataset]) -> None:
    """Have published views show these tables at these positions, until the transaction ends."""
    positions = {it.id: {"position": it.position, "heap": it.heap} for it in datasets}
    await session.fetch(_sql.reading_as, positions)
