"""Incremental models, snapshots, contracts and hooks, beside dbt itself."""

from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import pytest

from tests.dbt.parity import Twins, relations
from tests.dbt.projects import KEY, write_dbt
from tests.dbt.test_write_guards import FEED, incremental

BY_THE_CLOCK = ("clock", "clock_from", "clock_hash", "dbt_valid_to")


@pytest.fixture
async def twins(shop):
    name, url = f"dbt_{uuid4().hex[:12]}", urlsplit(shop.servers.database_url)
    await shop.db.execute(f"create database {name}")
    project, dbt_url = Path(__file__).parent / "histories", f"postgresql://{url.netloc}/{name}"
    yield Twins(shop, project, f"{dbt_url}?{url.query}", ignored=BY_THE_CLOCK)
    await shop.db.execute(f"drop database {name} with (force)")


@pytest.mark.slow
async def test_three_days_equal_dbts_own_and_each_is_undone(shop, twins):
    days = []
    for day in (1, 2, 3):
        assert await twins.build(day=day) == []
        days.append(await relations(twins.dbt_url, BY_THE_CLOCK))
    assert len(days[-1]) == 23
    for table in ("marts.trimmed", "marts.thinned"):
        assert await shop.db.fetchval("select has_table_privilege('public', $1, 'select')", table)

    outside = {"audit.log": days.pop()["audit.log"]}
    for earlier in reversed(days):
        await shop.rollback("build")
        assert await relations(shop.servers.database_url, BY_THE_CLOCK) == earlier | outside
    await shop.rollback("build")
    left = await relations(shop.servers.database_url)
    assert [name for name, it in left.items() if it["rows"]] == ["audit.log"]


@pytest.mark.slow
async def test_a_table_that_becomes_incremental_keeps_its_rows_and_hooks_know_their_batch(shop):
    await shop.db.execute("create schema outside; create table outside.feed as select 1 as id")
    await shop.db.execute("create table outside.log (batch text)")
    log = "insert into outside.log values ('{{ model.batch.id }}')"
    year = await shop.db.fetchval("select extract(year from now() at time zone 'UTC')::int")
    batched = incremental(
        f"incremental_strategy='microbatch', unique_key='id', event_time='at', batch_size='year',"
        f' begin=\'{year - 2}-01-01\', pre_hook="{log}", post_hook="{log}"',
        "select 1 as id, now() as at",
    )
    write_dbt(shop.root, {"models/kept.sql": FEED, "models/batched.sql": batched})
    await shop.define(KEY)
    await shop.run("build")
    assert await shop.rows("outside.log") == [(str(year - 2),), (str(year),)]
    await shop.db.execute("update outside.feed set id = 2")
    write_dbt(shop.root, {"models/kept.sql": incremental("unique_key='id'")})
    await shop.define(KEY)
    await shop.run("kept")
    assert await shop.rows("marts.kept") == [(1,), (2,)]
    await shop.rollback("kept")
    assert await shop.rows("marts.kept") == [(1,)]
