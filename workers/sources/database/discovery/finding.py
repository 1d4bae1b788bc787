"""Chooses whose catalog to read. Each kind is imported late, as some need an extra."""

from pathlib import Path

from rerail.schemas.database_urls import backend_of
from rerail.schemas.errors import UsageError
from rerail.settings import expand
from rerail.workers.sources.database.backends import require_mysql_extra
from rerail.workers.sources.database.discovery.tables import FoundDatabase


async def find(url: str, folder: Path) -> tuple[str, FoundDatabase]:
    """The key that a source takes this URL under, and what is there."""
    if expand(url).startswith(("postgres://", "postgresql://")):
        from rerail.workers.sources.database.discovery.postgres import find_in_postgres

        return "postgres", await find_in_postgres(url)
    try:
        backend = backend_of(expand(url))
    except ValueError:
        raise UsageError(
            "discover takes a URL such as postgresql://USER@HOST/DATABASE, "
            "mysql://USER@HOST/DATABASE or sqlite:///app.db."
        ) from None
    if backend == "sqlite":
        from rerail.workers.sources.database.discovery.sqlite import find_in_sqlite

        return "database", await find_in_sqlite(url, folder)
    require_mysql_extra()
    from rerail.workers.sources.database.discovery.mysql import find_in_mysql

    return "database", await find_in_mysql(url, folder)
