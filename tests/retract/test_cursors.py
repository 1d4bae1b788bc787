"""Retracting what one run fetched from a server."""

import pytest

from tests.retract.support import refusal, retract


@pytest.fixture(autouse=True)
def upstream_url(shop, monkeypatch):
    monkeypatch.setenv("UPSTREAM", shop.servers.database_url)


async def upstream(shop, strategy, more=""):
    await shop.db.execute("create table public.up (id int primary key, n int, at int, gone bool)")
    await shop.define(
        "sources: {s: {postgres: '${UPSTREAM}', table: public.up, cursor: at,"
        f" key: id, table_strategy: {strategy}{more}}}}}"
    )


async def fetch(shop, *rows):
    await shop.db.executemany(
        "insert into public.up values ($1, $2, $3, $2 < 0) on conflict (id) do update"
        " set (n, at, gone) = (excluded.n, excluded.at, excluded.gone)",
        rows,
    )
    return await shop.run("s")


async def values(shop):
    return [row[:2] for row in await shop.rows("s")]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
async def test_each_key_gets_its_latest_other_version(shop, order):
    await upstream(shop, "merge")
    await fetch(shop, (1, 10, 1), (2, 20, 1), (3, 30, 1))
    bad = [
        await fetch(shop, (1, 11, 2), (2, 21, 2), (3, 31, 2), (4, 41, 2)),
        await fetch(shop, (2, 22, 3), (3, 32, 3)),
    ]
    await fetch(shop, (3, 33, 4))
    await retract(shop, execution=bad[order[0]].id)
    between = [(1, 11), (2, 21), (3, 33), (4, 41)] if order[0] else [(1, 10), (2, 22), (3, 33)]
    assert await values(shop) == between
    last = await retract(shop, execution=bad[order[1]].id)
    assert await values(shop) == [(1, 10), (2, 20), (3, 33)]
    await shop.rollback(execution=last.id)
    assert await values(shop) == between


@pytest.mark.parametrize("strategy", ["append", "merge"])
async def test_its_rows_are_not_fetched_again_and_mended_ones_are(shop, strategy):
    await upstream(shop, strategy)
    await fetch(shop, (1, 10, 1))
    bad = await fetch(shop, (2, -20, 2), (3, 30, 9999))
    await retract(shop, execution=bad.id)
    await fetch(shop, (2, 20, 3))
    assert await values(shop) == [(1, 10), (2, 20)]
    await shop.rebuild("s")
    assert await values(shop) == [(1, 10), (2, 20)]


async def test_a_load_that_deleted_keys_is_refused(shop):
    await upstream(shop, "merge", ", deleted_when: gone")
    await fetch(shop, (1, 10, 1))
    bad = await fetch(shop, (1, -1, 2))
    assert "with which rows keys were deleted" in await refusal(shop, execution=bad.id)


@pytest.mark.parametrize("strategy", ["append", "merge"])
async def test_a_value_far_ahead_hides_no_row_though_it_stays_upstream(shop, strategy):
    await upstream(shop, strategy)
    await fetch(shop, (1, 10, 1))
    bad = await fetch(shop, (2, 20, 9999))
    await fetch(shop, (3, 30, 3))
    later = await fetch(shop, (4, 40, 10000))
    await retract(shop, execution=bad.id)
    await retract(shop, execution=later.id)
    await shop.run("s")
    await fetch(shop, (5, 50, 5))
    assert await values(shop) == [(1, 10), (3, 30), (5, 50)]
