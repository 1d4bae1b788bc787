"""Neither the number of tables nor the cost of a run follows the number of runs."""

import pytest

from tests.commits.support import failed_run, open_transaction, upkeep
from tests.engine.harness import open_shop

HEAPS = "select count(*) from pg_tables where tablename ~ '^heap_'"
LARGE = "select n, param('run')::int as run from generate_series(1, 2500) n"


async def run(shop, numbers):
    for number in numbers:
        await shop.run("it", params={"run": str(number)})


@pytest.mark.parametrize(
    ("sql", "most"),
    [("select n, param('run') from generate_series(1, 2) n order by 1", 1), (LARGE, 8)],
)
async def test_runs_that_can_all_be_undone_share_a_few_heaps(shop, sql, most):
    await shop.define(f'keep_runs: 100\nqueries:\n  it: {{sql: "{sql}"}}')
    await run(shop, range(14))
    assert await shop.db.fetchval(HEAPS) <= most
    for number in reversed(range(13)):
        await shop.rollback("it")
        assert {int(row[1]) for row in await shop.rows("it")} == {number}
    assert await shop.db.fetchval(HEAPS) <= most


@pytest.mark.slow
async def test_an_open_snapshot_pins_only_the_heap_that_it_can_see(shop):
    await shop.define(f'keep_runs: 1\nkeep_size: 1kB\nqueries:\n  it: {{sql: "{LARGE}"}}')
    await run(shop, [0])
    async with open_transaction(shop) as reader:
        pid = reader.get_server_pid()
        for number in range(1, 11):
            await run(shop, [number])
            await upkeep(shop)
        assert await shop.db.fetchval(HEAPS) <= 4
        assert tuple(await reader.fetchrow("select max(run), count(*) from shop.it")) == (0, 2500)
        # Now that it has read the view, that cannot be narrowed either.
        await run(shop, range(11, 22))
        assert await shop.db.fetchval(HEAPS) <= 8
        assert tuple(await reader.fetchrow("select max(run), count(*) from shop.it")) == (0, 2500)
    await shop.until("select count(*) = 0 from pg_stat_activity where pid = $1", pid)
    await upkeep(shop)
    await shop.until(f"select ({HEAPS}) <= 2")
    assert "UNION" not in await shop.db.fetchval("select pg_get_viewdef('shop.it')")


async def test_runs_that_fail_one_after_another_leave_a_few_heaps(shop, gates):
    await shop.define(f"""
        queries:
          it: {{sql: "{LARGE}"}}
          last: {{sql: "select count(*) from it where (select public.gate('last'))"}}
        tracks:
          t: {{roots: [it]}}
    """)
    await run(shop, [0])
    for number in range(1, 12):
        await failed_run(shop, gates, params={"run": str(number)})
    assert await shop.db.fetchval(HEAPS) <= 8
    assert {row[1] for row in await shop.rows("it")} == {0}


ROWS_READ = """
    select relname, seq_tup_read + coalesce(idx_tup_fetch, 0) from pg_stat_user_tables
    where schemaname in ('rerail', 'rerail_data') and relname !~ '^(heap|removed|undo)_[0-9]+$'
"""
SESSIONS = "select array_agg(pid) from pg_stat_activity where datname = current_database()"


@pytest.mark.slow
async def test_a_run_reads_no_more_of_the_ledger_after_many_others(idle_shop):
    shop = idle_shop
    await shop.define("""
        sources:
          orders: {file: orders.csv, table_strategy: merge, key: id}
        queries:
          sums:
            sql: select id, sum(n) as n from orders group by 1
            inputs: {orders: {load: changed, by: id}}
        tracks:
          t: {roots: [orders]}
    """)
    # The tables are too small for an index to pay, so this asks whether there is one to use.
    await shop.db.execute("alter role current_user set enable_seqscan = off")

    async def rows_read(numbers):
        """A session's counts are only sure to be in the statistics once it has ended."""
        sessions = await shop.db.fetchval(SESSIONS)
        before = dict(await shop.db.fetch(ROWS_READ))
        async with open_shop(shop.servers, shop.root) as passing:
            for number in numbers:
                shop.write("orders.csv", f"id,n\n1,{number}\n")
                await passing.run("t")
        await shop.until(f"select ({SESSIONS}) <@ $1::int[]", sessions)
        return {name: rows - before[name] for name, rows in await shop.db.fetch(ROWS_READ)}

    await rows_read(range(3))
    early = await rows_read(range(100, 105))
    await rows_read(range(200, 240))
    await shop.db.execute(
        "analyze rerail_data.files"
    )  # or PostgreSQL 15 takes any index for as good
    late = await rows_read(range(300, 305))
    # One pass over the earlier runs, in each of the five, would add 200 rows.
    assert {
        name: (early[name], n) for name, n in late.items() if n > early[name] * 1.25 + 120
    } == {}
