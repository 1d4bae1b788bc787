"""Executions that write the same table take turns, in order of arrival."""

from collections.abc import Collection
from typing import NamedTuple

from rerail.postgres import Executor
from rerail.queries import Queries
from rerail.schemas.jobs import Turns

_sql = Queries("ledger", "turns")


class Turn(NamedTuple):
    has_come: bool
    held_by: list[int]  # the roots that may have left work in its tables
    goes_first: int | None  # a root that arrived earlier, and has to ask before it does


async def take(database: Executor, execution: int, wanted: Turns, after: int = 0) -> Turn:
    """Ask for all of them at once. It keeps its place however often it asks.

    Roots up to `after` have had their chance to go first.
    """
    by_mode = {mode: sorted(resources) for mode, resources in wanted._asdict().items()}
    (row,) = await database.fetch(_sql.take, execution, by_mode, after)
    return Turn(*row)


async def waiting_for(database: Executor, execution: int) -> list[int]:
    return [id_ for (id_,) in await database.fetch(_sql.waiting_for, execution)]


async def holders(database: Executor) -> dict[str, int]:
    """Whose turn it is to write each resource."""
    return {row["resource"]: row["execution_id"] for row in await database.fetch(_sql.holders)}


async def may_be_held(database: Executor, root: int, resources: Collection[str]) -> bool:
    """Whether another execution, or a part of this root that has failed, may have left work."""
    return bool(await database.fetchval(_sql.may_be_held, root, list(resources)))


async def forget_held(database: Executor, resources: Collection[str]) -> None:
    await database.fetch(_sql.forget_held, list(resources))


async def of_askers(database: Executor, execution: int) -> list[tuple[str, str, int]]:
    """What a request from a hook of this execution must not wait for: mode, resource and holder."""
    return [
        (mode, name, id_) for mode, name, id_ in await database.fetch(_sql.of_askers, execution)
    ]
