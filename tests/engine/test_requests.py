import asyncio

import pytest

from rerail import Client, RerailError
from rerail.definitions.upgrade import upgrade_catalog
from rerail.ledger.migrate import migrate
from rerail.postgres import Database
from tests.engine.harness import statuses


async def test_a_track_crosses_projects_through_a_shared_stage(shop):
    await shop.define("queries:\n  rates: {sql: select 2 as rate, shared: true}", project="finance")
    await shop.define("queries:\n  q: {sql: select rates.rate * 3 from finance.rates}")
    execution = await shop.run("+q")
    assert [step.stage for step in execution.steps] == ["finance.rates", "shop.q"]
    assert await shop.rows("q") == [(6,)]


async def test_a_failure_skips_its_dependants_and_no_others(shop):
    await shop.define("""
        queries:
          a: {sql: select 0 as n}
          bad: {sql: select 1 / n from a}
          after: {sql: table bad}
          both: {sql: table after union table fine}
          fine: {sql: table a}
    """)
    execution = await shop.run(roots=["a"], expect="failed")
    assert statuses(execution) == {
        "a": "succeeded",
        "bad": "failed",
        "fine": "succeeded",
        "after": "skipped",
        "both": "skipped",
    }


async def test_an_input_that_was_never_built_fails_before_anything_runs(shop):
    await shop.define("queries:\n  a: {sql: select 1}\n  b: {sql: table a}")
    execution = await shop.run("b", expect="failed")
    assert ("shop.a" in execution.error, execution.steps) == (True, ())


async def test_a_sql_error_shows_the_users_line_and_the_hint(shop):
    shop.write("queries/b.sql", "-- totals\nselect n\nfrom shop.a\nwhere shop.a.n = amuont;\n")
    await shop.define("queries:\n  a: {sql: 'select 1 as n, 2 as amount'}")
    error = (await shop.run("+b", expect="failed")).steps[1].error.splitlines()
    assert error[0] == 'shop/queries/b.sql:4: column "amuont" does not exist'
    assert error[1][error[2].index("^") :] == "amuont"
    assert error[3].startswith("Hint: Perhaps")


async def test_parameters_stay_text(shop):
    await shop.define("queries:\n  q: {sql: \"select param('p') as p, param('none') as none\"}")
    text = "'); drop schema shop; --\\"
    await shop.run("q", params={"p": text})
    assert await shop.rows("q") == [(text, None)]


async def test_an_execution_uses_the_version_that_it_was_submitted_with(idle_shop):
    await idle_shop.define("queries:\n  q: {sql: select 1}")
    handle = await idle_shop.client.run("q")
    await idle_shop.define("queries:\n  q: {sql: select 2}")
    async with idle_shop.services():
        await handle.wait()
    assert await idle_shop.rows("q") == [(1,)]


async def test_one_key_gives_one_execution_and_is_not_reused(shop):
    await shop.define("queries:\n  a: {sql: select 1}\n  b: {sql: select 2}")
    first, again = await asyncio.gather(*[shop.run("a", idempotency_key="k") for _ in range(2)])
    other = await shop.run("b", idempotency_key="k", expect="rejected")
    assert (again.id, f"Execution {first.id}" in other.error) == (first.id, True)


async def test_an_unknown_name_is_rejected_with_a_near_one(shop):
    await shop.define("queries:\n  revenue: {sql: select 1}")
    execution = await shop.run("revenu", expect="rejected")
    assert (execution.exit_status, "revenue?" in execution.error) == (2, True)


async def test_a_step_waits_for_a_worker_of_its_queue(shop):
    await shop.define("queries:\n  q: {sql: select 1, queue: heavy}")
    handle = await shop.client.run("q")
    await shop.until("select count(*) from rerail.steps where sent_at is not null")
    assert await shop.rows("q") is None
    async with shop.services(coordinators=0, queues=["heavy"]):
        assert (await handle.wait()).status == "succeeded"


async def test_sql_cannot_write(shop):
    await shop.db.execute("create table t (n int)")
    for sql in ("insert into t values (1)", "commit; insert into t values (1)"):
        with pytest.raises(RerailError):
            await shop.client.sql(sql)
    assert (await shop.client.sql("table t")).rows == []


async def test_a_redis_database_serves_one_installation(shop, fresh_servers):
    await shop.define("queries:\n  q: {sql: select 1}")
    with fresh_servers() as other, pytest.raises(RerailError, match="another Rerail installation"):
        async with Client(
            database_url=other.database_url, redis_url=shop.servers.redis_url
        ) as client:
            await client.apply(shop.folder)


async def test_migrations_race_safely_and_a_later_format_is_refused(servers):
    async with Database(servers.database_url) as database:
        await asyncio.gather(*[migrate(database, upgrade_catalog) for _ in range(4)])
        await database.fetch("insert into rerail.migrations values (999)")
        with pytest.raises(RerailError, match="later release"):
            await migrate(database, upgrade_catalog)
