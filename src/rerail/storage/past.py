"""Tables as they were published at an earlier commit."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from rerail.postgres import Executor, Session
from rerail.queries import Queries
from rerail.schemas.errors import RefusedError, UsageError
from rerail.schemas.overview import Commit
from rerail.schemas.records import Dataset
from rerail.storage import datasets

_sql = Queries("storage", "past")


class Moment(NamedTuple):
    commit: int  # the last one by then, or 0
    at: datetime


class Relation(NamedTuple):
    name: str  # with its schema
    is_materialized: bool
    select: str | None  # of a view


async def moment_at(database: Executor, time: datetime) -> Moment:
    ((commit, is_future),) = await database.fetch(_sql.commit_at, time)
    if is_future:
        raise UsageError(f"{_shown(time)} has not come yet.")
    return Moment(commit, time)


async def moment_after(database: Executor, executions: Collection[int]) -> Moment | None:
    """None if they have published nothing."""
    row = await database.fetchrow(_sql.last_commit_of, list(executions))
    return Moment(*row) if row else None


async def table_at(database: Executor, view: str, moment: Moment) -> Dataset | None:
    """None if no table has had that name. Raises unless all its rows of then are kept."""
    table = await _table_at(database, view, moment)
    return table and await over_tables_at(database, table, moment)


async def over_tables_at(
    database: Executor, table: Dataset, moment: Moment, but_for: Collection[Dataset] = ()
) -> Dataset:
    """A view over its inputs as they were published then, or else as they are given."""
    behind = {it.key: it for it in but_for}
    wanted = (
        [key for it in (table, *but_for) for key in it.view_inputs] if table.layout.view else []
    )
    while wanted:
        if (key := wanted.pop()) not in behind and (it := await datasets.by_key(database, key)):
            behind[key] = await _table_at(database, it.view, moment, it.id) or it
            wanted += behind[key].view_inputs
    return table.over(behind)


async def _table_at(
    database: Executor, view: str, moment: Moment, only: int | None = None
) -> Dataset | None:
    rows = await database.fetch(_sql.tables_named, view, moment.commit)
    found = [(Dataset(**it), past_from) for it, past_from in rows if only in (None, it["id"])]
    for table, past_from in found:
        if (past_from and moment.at < past_from) or (table.built and not table.is_readable):
            earliest = await kept_from(database, table.id) or moment.at
            raise RefusedError(
                f"The rows of {view} as of {_shown(moment.at)} are no longer kept. "
                f"It can be read back to {_shown(earliest)}."
            )
        if table.built:
            return table
    if found:
        raise RefusedError(f"There was no table {view} as of {_shown(moment.at)}.")
    return None


async def at_position(database: Executor, dataset: int, position: int) -> Dataset:
    return Dataset(**await database.fetchval(_sql.at_position, dataset, position))


async def commits_of(
    database: Executor, dataset: int, up_to: int | None, limit: int
) -> list[tuple[Commit, int]]:
    """Those that have changed a table, newest first, each with the position that it published."""
    found = [dict(row) for row in await database.fetch(_sql.commits_of, dataset, up_to, limit)]
    positions = [row.pop("position") for row in found]
    return [(Commit(**row), position) for row, position in zip(found, positions, strict=True)]


async def kept_from(database: Executor, dataset: int) -> datetime | None:
    """From when on its past is whole. None if all of it is."""
    time: datetime | None = await database.fetchval(_sql.kept_from, dataset)
    return time


async def cut_off(session: Session, dataset: int) -> None:
    """Rows have been deleted with all their copies, so no earlier state is whole."""
    await session.fetch(_sql.cut_off, dataset)


async def forget(session: Session, dataset: int) -> None:
    """All its undo data has been deleted, so its past begins with its last commit."""
    await session.fetch(_sql.forget, dataset)


async def forget_layouts(session: Session, dataset: int) -> None:
    """The columns and the view's SQL that it has had, but for those that readers still see."""
    await session.fetch(_sql.forget_layouts, dataset)


async def relation(database: Executor, name: str) -> Relation | None:
    """What a name in SQL means."""
    row = await database.fetchrow(_sql.relation, name)
    return Relation(*row) if row else None


async def hide_the_present(session: Session) -> None:
    """Until the transaction ends, published views raise. A function could read one unnoticed."""
    await session.fetch(_sql.hide_the_present)


def _shown(time: datetime) -> str:
    """With every digit, so that it can be given to `--as-of` as it is."""
    return time.astimezone().isoformat()
