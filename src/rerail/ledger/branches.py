"""The branches that there are, each with the version of its definitions."""

from collections.abc import Iterable
from datetime import datetime

from rerail.postgres import Executor, Record
from rerail.queries import Queries
from rerail.schemas.branches import LIFETIME
from rerail.schemas.errors import NotFoundError, suggestion

_sql = Queries("ledger", "branches")


async def version(database: Executor, name: str) -> int | None:
    found: int | None = await database.fetchval(_sql.version, name)
    return found


async def require(database: Executor, name: str) -> int:
    """Its version."""
    if found := await version(database, name):
        return found
    raise unknown(name, [row["name"] for row in await every(database)])


def unknown(name: str, known: Iterable[str]) -> NotFoundError:
    near = suggestion(name, [*known])
    return NotFoundError(
        f"There is no branch {name}.{near or f' To start it: rerail run --branch {name}'}"
    )


async def save(database: Executor, name: str, version_id: int, base: int | None) -> None:
    await database.fetch(_sql.save, name, version_id, base)


async def note_use(database: Executor, name: str) -> bool:
    """False if it has been deleted."""
    return bool(await database.fetchval(_sql.note_use, name))


async def every(database: Executor) -> list[Record]:
    return await database.fetch(_sql.all)


async def unused(database: Executor, as_of: datetime | None = None) -> list[str]:
    """Those whose time is up."""
    return [name for (name,) in await database.fetch(_sql.unused, as_of, LIFETIME)]


async def of_execution(database: Executor, execution: int | None) -> str | None:
    name: str | None = await database.fetchval(_sql.of_execution, execution) if execution else None
    return name


async def last_to_undo(database: Executor, name: str) -> int | None:
    execution: int | None = await database.fetchval(_sql.last_to_undo, name)
    return execution


async def forget_held(database: Executor, name: str) -> None:
    await database.fetch(_sql.forget_held, name)


async def forget_texts(database: Executor, name: str, in_their_place: str) -> None:
    """The errors, warnings and logs of its executions."""
    await database.fetch(_sql.forget_texts, name, in_their_place)


async def delete(database: Executor, name: str) -> None:
    await database.fetch(_sql.delete, name)
