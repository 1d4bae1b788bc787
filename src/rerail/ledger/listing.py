"""Executions and their steps, read as users see them."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from rerail.postgres import Executor, Query, Record
from rerail.queries import Queries
from rerail.schemas.errors import NotFoundError
from rerail.schemas.executions import Execution, ExecutionStatus, Step

_sql, _steps_sql = Queries("ledger", "executions"), Queries("ledger", "steps")
_MAX_ID = 2**63 - 1


class Subject(NamedTuple):
    id: str
    stage_ids: Collection[str]  # of those that it stands for


async def has_ended(database: Executor, execution: int) -> bool:
    return bool((await look_up(database, _sql.has_ended, execution))[0])


async def look_up(database: Executor, query: Query, execution: int) -> Record:
    """A query's row about an execution whose number a user may have typed."""
    row = await database.fetchrow(query, _in_range(execution))
    if row is None:
        raise _unknown(execution)
    return row


async def show(database: Executor, execution: int) -> Execution:
    for found in await public(database, [_in_range(execution)], with_steps=True):
        return found
    raise _unknown(execution)


async def tree(database: Executor, execution: int) -> list[Execution]:
    """It, its descendants and their compensations."""
    ids = [id_ for (id_,) in await database.fetch(_sql.tree, _in_range(execution))]
    if found := await public(database, ids, with_steps=True):
        return found
    raise _unknown(execution)


async def page(
    database: Executor,
    of: Subject | None,
    since: datetime | None,
    status: ExecutionStatus | None,
    limit: int,
    *,
    action: str | None = None,
    before: int | None = None,
    roots_only: bool = False,
) -> list[Execution]:
    below = _MAX_ID if before is None else max(0, min(before, _MAX_ID))
    filters = (since, status, limit, action, below, roots_only)
    rows = await database.fetch(_sql.list_of if of else _sql.list_all, *filters, *of or ())
    return await public(database, [id_ for (id_,) in rows])


async def public(
    database: Executor, executions: Collection[int], *, with_steps: bool = False
) -> list[Execution]:
    """Newest first."""
    # In this order: an execution that has ended is never shown with steps that have not.
    rows = await database.fetch(_sql.public, executions)
    their_steps = await _steps(database, executions) if with_steps else {}
    return [
        Execution(
            **{name: value for name, value in row.items() if name in Execution.model_fields}
            | {"error": _error(row)},
            steps=their_steps.get(row["id"], ()),
        )
        for row in rows
    ]


async def started_by(database: Executor, execution: int) -> list[int]:
    return [started for (started,) in await database.fetch(_sql.started_by, execution)]


def _error(row: Record) -> str | None:
    """That of its automatic rollback is added here, since a resume of that takes it away again."""
    undoing = row["undo_error"] and (
        f"Undoing it failed too: {row['undo_error']}\n"
        f"To go on undoing: rerail resume {row['compensation']}"
    )
    return "\n".join(filter(None, [row["error"], undoing])) or None


async def _steps(database: Executor, executions: Collection[int]) -> dict[int, list[Step]]:
    steps = defaultdict(list)
    for row in map(dict, await database.fetch(_steps_sql.public, executions)):
        steps[row.pop("execution_id")].append(Step(**(row.pop("result") or {}) | row))
    return steps


def _in_range(execution: int) -> int:
    if not 0 < execution <= _MAX_ID:
        raise _unknown(execution)
    return execution


def _unknown(execution: int) -> NotFoundError:
    return NotFoundError(f"There is no execution {execution}. `rerail history` lists them.")
