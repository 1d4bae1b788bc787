"""Incremental models, snapshots, contracts and hooks, beside dbt itself."""

import asyncio
import shutil
import sys
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import asyncpg
import pytest

PROFILES = """
histories:
  target: dev
  outputs:
    dev: {{type: postgres, host: "{host}", port: {port}, user: "{user}", password: "{password}",
          dbname: {database}, schema: marts, threads: 2}}
"""
COLUMNS = """
select nspname || '.' || relname, array_agg(
    array[attname::text, format_type(atttypid, atttypmod)] order by attnum
)
from pg_class class join pg_namespace namespace on namespace.oid = relnamespace
join pg_attribute on attrelid = class.oid and attnum > 0 and not attisdropped
where nspname in ('marts', 'archive') and relkind in ('r', 'v') group by 1
"""
BY_THE_CLOCK = {"dbt_scd_id", "dbt_updated_at", "dbt_valid_from", "dbt_valid_to"}


async def tables(connection):
    """The columns and rows of each. Of a value that the clock gives, only whether it is NULL."""
    found = {}
    for name, columns in await connection.fetch(COLUMNS):
        timed = {"marts.with_deletions": BY_THE_CLOCK, "archive.legacy": {"dbt_valid_to"}}
        values = (f"{it} is null" if it in timed.get(name, ()) else it for it, _ in columns)
        rows = await connection.fetch(f"select row({', '.join(values)})::text from {name}")
        found[name] = (columns, sorted(row for (row,) in rows))
    return found


@pytest.fixture
async def other_database(shop):
    name = f"dbt_{uuid4().hex[:12]}"
    await shop.db.execute(f"create database {name}")
    connection = await asyncpg.connect(
        shop.servers.database_url, database=name, statement_cache_size=0
    )
    yield name, connection
    connection.terminate()
    await shop.db.execute(f"drop database {name} with (force)")


async def test_three_days_equal_dbts_own_and_each_is_undone(shop, other_database):
    name, theirs = other_database
    folder = shutil.copytree(Path(__file__).parent / "histories", shop.root / "histories")
    url = urlsplit(shop.servers.database_url)
    (folder / "profiles.yml").write_text(
        PROFILES.format(
            host=url.hostname,
            port=url.port,
            user=url.username,
            password=url.password or "",
            database=name,
        )
    )
    days = []
    for day in (1, 2, 3):
        dbt = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "dbt.cli.main", "build", "--vars", f"day: {day}"),
            cwd=folder,
            stdout=asyncio.subprocess.PIPE,
        )
        try:
            await shop.define(f"dbt: {{project: ../histories, vars: {{day: {day}}}}}")
            execution = await shop.run("build")
        finally:
            said, _ = await dbt.communicate()
        assert dbt.returncode == 0, said.decode()
        expected, found = await tables(theirs), await tables(shop.db)
        assert found.keys() == expected.keys()
        for table in expected:
            assert (day, table, found[table]) == (day, table, expected[table])
        days.append((execution.id, expected))
    assert len(expected) == 20
    log = [tuple(it) for it in await theirs.fetch("select * from audit.log order by 1")]
    assert await shop.rows("audit.log") == log
    for table in ("marts.trimmed", "marts.thinned"):
        assert await shop.db.fetchval("select has_table_privilege('public', $1, 'select')", table)

    while days:
        await shop.rollback(execution=days.pop()[0])
        assert await tables(shop.db) == (days[-1][1] if days else {})
    assert await shop.rows("audit.log") == log
