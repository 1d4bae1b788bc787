"""The bundles of dbt projects, so that any worker runs what was applied. One never changes."""

import asyncio
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from rerail.postgres import Executor
from rerail.queries import Queries
from rerail.schemas.errors import StepError

_sql = Queries("ledger", "bundles")


async def keep(database: Executor, digest: str) -> bool:
    """Whether it is stored. If so, it is not pruned before a new version can name it."""
    return bool(await database.fetchval(_sql.keep, digest))


async def store(database: Executor, digest: str, content: bytes) -> None:
    await database.fetch(_sql.store, digest, content)


async def unpack(database: Executor, digest: str, folder: Path) -> None:
    """For `rerail.dbt.bundle.open_bundle`."""
    if (content := await database.fetchval(_sql.content, digest)) is None:
        raise StepError("The files of this dbt project are no longer stored. Apply it again.")
    await asyncio.to_thread(ZipFile(BytesIO(content)).extractall, folder)


async def delete_unused(database: Executor) -> None:
    await database.fetch(_sql.delete_unused)
