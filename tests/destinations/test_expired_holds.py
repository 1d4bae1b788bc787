"""Data that expires while a run holds work in its table."""

import pytest

from tests.destinations.support import age, clean_up, define, deliver, load, orders

FILES = "file: orders/*.csv"
CURSOR = "postgres: '${UPSTREAM}', table: public.up, cursor: id, key: id"
STAGES = """
sources:
  events: {%s, table_strategy: append}
queries:
  total: {sql: 'select coalesce(sum(n), 0)::int as n from events'}
  fragile: {sql: 'select 1 / (20 - max(n)) as n from events'}
"""


async def shop_of(shop, origin=FILES, processed="", more="", stages=STAGES):
    extracted, track = "delete_after_days: 10", "roots: [events]"
    await define(shop, extracted, processed, stages=stages % origin, track=track, more=more)


@pytest.mark.parametrize("origin", [FILES, CURSOR])
@pytest.mark.parametrize("is_rolled_back", [True, False])
async def test_what_nobody_saw_is_loaded_again(shop, home, monkeypatch, origin, is_rolled_back):
    monkeypatch.setenv("UPSTREAM", shop.servers.database_url)
    await shop.db.execute("create table public.up (id int, n int)")

    async def arrive(id_, **options):
        await shop.db.execute("insert into public.up values ($1, $2)", id_, id_ * 10)
        return await load(shop, id_, **options)

    await shop_of(shop, origin)
    await arrive(1)
    held = await arrive(2, expect="failed")
    await clean_up(shop, days=11)
    if is_rolled_back:
        await shop.rollback(execution=held.id)
    await arrive(3)
    assert await home.rows("raw.events") == orders(2, 3)
    assert await home.rows("out.total") == [(50,)]


async def test_a_held_history_that_was_made_from_them_keeps_its_rows_once(shop, home):
    log = "  log: {sql: table events, table_strategy: append, history: true,"
    await shop_of(shop, stages=STAGES + log + " inputs: {events: {load: new}}}")
    await load(shop, 1)
    await load(shop, 2, expect="failed")
    await clean_up(shop, days=11)
    await load(shop, 3)
    assert await home.rows("out.log") == orders(1, 2, 3)


async def test_readers_of_published_rows_that_expire_under_a_hold_are_stale(shop, home):
    async def stale():
        return next(
            it.stale
            for it in (await shop.client.status(track="t")).stages
            if it.name == "shop.total"
        )

    await shop_of(shop)
    await age(shop, await load(shop, 1), days=20)
    await load(shop, 2, expect="failed")
    await clean_up(shop)
    assert await stale()
    await shop.run("total", track="t")
    assert (await home.rows("out.total"), await stale()) == ([(0,)], None)


async def test_a_process_is_held_no_longer_than_its_child(shop, home):
    process = "processes: {p: {on_failure: continue, tasks: {only: {track: t}}}}"
    await shop_of(shop, processed="delete_after_days: 10", more=process)
    deliver(shop, 2)
    failed = await shop.run("p", expect="failed")
    assert [it.id for it in (await shop.client.status()).held] == [failed.id]
    await clean_up(shop, days=11)
    assert not (await shop.client.status()).held
