"""Chooses the back end for a source. Each is imported late, as some need an extra."""

from contextlib import AbstractAsyncContextManager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from rerail.schemas.database_urls import backend_of
from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.settings import expand
from rerail.workers.sources.database.upstream import Upstream


def opened(source: Source, folder: Path) -> AbstractAsyncContextManager[Upstream[Any]]:
    """`folder` is the project's, which paths in the URL are relative to."""
    if source.postgres:
        from rerail.workers.sources.database.postgres.backend import opened_postgres

        return opened_postgres(source.postgres, allow_row_security=source.allow_row_security)
    assert source.database is not None
    try:
        backend = backend_of(expand(source.database))
    except ValueError as error:
        raise StepError(f"The source {error}") from None
    if backend == "sqlite":
        from rerail.workers.sources.database.sqlite.backend import opened_sqlite

        return opened_sqlite(source, folder)
    require_mysql_extra()
    from rerail.workers.sources.database.mysql.backend import opened_mysql

    return opened_mysql(source.database, folder, source.exclude_columns)


def require_mysql_extra() -> None:
    if not find_spec("asyncmy"):
        raise StepError("A MySQL source needs Rerail's extra: pip install '.[mysql]'")
