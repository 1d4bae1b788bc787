"""The loads of past executions, and where their rows are kept."""

from collections.abc import Collection
from typing import NamedTuple

from rerail.postgres import Executor
from rerail.queries import Queries
from rerail.schemas.records import Load
from rerail.schemas.tables import Layout

_sql = Queries("storage", "changes")


class Change(NamedTuple):
    load: Load
    is_undone: bool  # or is an undo
    follows: int | None  # the load that had last changed the dataset; None if this one made it
    layout: Layout  # as the load left it
    previous: int  # the position before it, which may be that of an undo


class Kept(NamedTuple):
    removers: list[int]  # the loads that took rows out
    undo_heaps: list[int]  # and from which heaps
    retired: dict[int, int]  # each retired heap, with the load that replaced it


async def of_executions(database: Executor, executions: Collection[int]) -> list[Change]:
    """Oldest first."""
    return [
        Change(Load(**load), is_undone, follows, Layout(**layout), previous)
        for load, is_undone, follows, layout, previous in await database.fetch(
            _sql.of_executions, list(executions)
        )
    ]


async def kept_since(database: Executor, load: Load) -> Kept:
    ((removers, undo_heaps, retired),) = await database.fetch(
        _sql.kept_since, load.dataset_id, load.id
    )
    return Kept(removers, undo_heaps, dict(retired))
