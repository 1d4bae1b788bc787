"""Only a change of columns waits for a reader, and nothing else waits with it."""

import pytest

from tests.commits.support import open_transaction, waiting
from tests.engine.harness import ended, statuses

PROJECT = """
sources:
  orders: {file: in/*.csv, table_strategy: append}
queries:
  a: {sql: table orders}
  b: {sql: table orders}
  total: {sql: select count(*) as n from orders}
  unrelated: {sql: select now()}
tracks:
  t: {roots: [orders]}
"""
READ = "table shop.orders; table shop.a; table shop.b; table shop.total"


async def before_a_new_column(shop, rows=1):
    await shop.define(PROJECT)
    shop.write("in/1.csv", "id\n" + "1\n" * rows)
    await shop.run("t")
    shop.write("in/2.csv", "id,note\n2,x\n")


async def shown(shop):
    widths = {len(await shop.columns(name)) for name in ("orders", "a", "b")}
    counts = {len(await shop.rows(name)) for name in ("orders", "a", "b")}
    return widths, counts | {(await shop.rows("total"))[0][0]}


@pytest.mark.parametrize("rows", [1, 3000])
async def test_a_new_column_waits_for_a_reader_and_holds_up_nobody(idle_shop, rows):
    shop = idle_shop
    async with shop.services(concurrency=1):
        await before_a_new_column(shop, rows)
        async with open_transaction(shop, READ, "read committed") as reader:
            handle = await shop.client.run("t")
            pid = str(reader.get_server_pid())
            assert pid in (await waiting(shop, handle)).waiting.split()
            await shop.run("unrelated")
            assert await shown(shop) == ({1}, {rows})
            (active,) = (await shop.client.status()).active
            assert active.waiting is None or pid in active.waiting.split()
        assert (await ended(handle)).waiting is None
    assert await shown(shop) == ({2}, {rows + 1})


async def test_a_run_that_waits_for_a_reader_can_be_cancelled_and_resumed(shop):
    rows = 3000
    await before_a_new_column(shop, rows)
    async with open_transaction(shop, READ):
        await waiting(shop, handle := await shop.client.run("t"))
        cancelled = await ended(await shop.client.cancel(handle.id), "cancelled")
        assert (cancelled.held, cancelled.waiting) == (True, None)
        assert await shown(shop) == ({1}, {rows})
    await ended(await shop.client.resume(handle.id))
    assert await shown(shop) == ({2}, {rows + 1})


async def test_a_single_stage_that_is_cancelled_while_it_waits_shows_nothing(shop):
    await before_a_new_column(shop)
    async with open_transaction(shop, READ):
        await waiting(shop, handle := await shop.client.run("orders"))
        await ended(await shop.client.cancel(handle.id), "cancelled")
        assert await shown(shop) == ({1}, {1})
    await shop.run("t")
    assert await shown(shop) == ({2}, {2})


async def test_discarding_a_new_column_waits_for_no_reader(shop):
    await before_a_new_column(shop)
    async with open_transaction(shop, READ):
        await waiting(shop, handle := await shop.client.run("t"))
        await ended(await shop.client.cancel(handle.id), "cancelled")
        await shop.rollback(execution=handle.id)
    assert await shown(shop) == ({1}, {1})


@pytest.mark.slow
async def test_a_rollback_of_a_new_column_waits_in_the_same_way(shop):
    await before_a_new_column(shop)
    await shop.run("t")
    async with open_transaction(shop, READ) as reader:
        handle = await shop.client.rollback("t")
        assert str(reader.get_server_pid()) in (await waiting(shop, handle)).waiting.split()
        assert await shown(shop) == ({2}, {2})
    await ended(handle)
    assert await shown(shop) == ({1}, {1})


async def test_a_snapshot_from_before_a_new_column_keeps_its_rows(shop):
    await before_a_new_column(shop, 3000)
    async with open_transaction(shop) as reader:
        await shop.run("t")
        for table in "orders", "a":
            assert await reader.fetchval(f"select count(*) from shop.{table}") == 3000


async def test_a_users_view_that_would_break_leaves_the_run_held(shop):
    await before_a_new_column(shop)
    await shop.db.execute("create view mine as select n from shop.total")
    await shop.define(PROJECT.replace("count(*) as n", "count(*) as m"))
    held = await shop.run("t", expect="failed")
    assert (held.held, "mine" in held.error) == (True, True)
    assert statuses(held)["publishing"] == "failed"
    assert await shown(shop) == ({1}, {1})
    await shop.db.execute("drop view mine")
    await ended(await shop.client.resume(held.id))
    assert await shown(shop) == ({2}, {2})
