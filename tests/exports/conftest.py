import pytest

from rerail.schemas.tables import Column
from rerail.workers.exports.contents import Contents
from rerail.workers.exports.writers import writer_for
from tests.engine.conftest import shop

__all__ = ["shop"]

COLUMNS = """
    select attname as name, format_type(atttypid, atttypmod) as type
    from pg_attribute where attrelid = 'exported'::regclass and attnum > 0 order by attnum
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "partial.tmp"


@pytest.fixture
def export(session, path):
    """Writes the rows of a SELECT to `path`, in the format of `file`."""

    async def export(select, file="out.csv", **options):
        await session.execute("drop table if exists exported")
        rows = await session.execute(f"create temporary table exported as {select}")
        columns = [Column(**row) for row in await session.select(COLUMNS)]
        return await writer_for(file)(Contents(session, "exported", columns, rows, **options), path)

    return export
