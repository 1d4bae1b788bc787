"""An input that a track in another database gets as a copy, and a rollback of the original."""

import pytest

from tests.destinations.support import FAR, define, deliver, orders
from tests.engine.harness import ended

STAGES = """
sources:
  orders: {file: orders/*.csv, table_strategy: merge, key: id}
  rates: {file: rates.csv}
queries:
  mirror: {sql: table orders}
  total: {sql: select sum(n)::int as n from orders}
  passing: {sql: table total, table_strategy: virtual}
  direct: {sql: select sum(n)::int from orders, table_strategy: append}
  indirect: {sql: table passing, table_strategy: append}
  of_mirror: {sql: select sum(n)::int from mirror, table_strategy: append}
  of_rates: {sql: table rates, table_strategy: append}
"""


async def recorded_twice(shop, where, *roots):
    await define(shop, where, stages=STAGES, track=f"roots: [{', '.join(roots)}]")
    shop.write("rates.csv", "rate\n5\n")
    await shop.run("rates")
    for order in (1, 2):
        deliver(shop, order)
        await shop.run("mirror", upstream=True)
        execution = await shop.run("t")
    return execution


@pytest.mark.parametrize("where", [FAR, f"{FAR}, database: keep"])
async def test_a_cascade_undoes_the_readers_of_a_copy(shop, far, where):
    there = far.of(await recorded_twice(shop, where, "total", "direct", "of_mirror", "of_rates"))
    await shop.rollback("orders", cascade=True)
    assert await shop.rows("orders") == orders(1)
    for table in ("total", "direct", "indirect", "of_mirror"):
        assert await there.rows(f"out.{table}") == [(10,)]
    assert await there.rows("out.of_rates") == [(5,), (5,)]
    await shop.run("t")
    assert await there.rows("out.indirect") == [(10,), (10,)]


async def test_a_cascade_reaches_the_copy_of_a_table_that_has_been_dropped(shop, far):
    await recorded_twice(shop, FAR, "of_mirror")
    await ended(await shop.client.drop("mirror"))
    await shop.rollback("orders", cascade=True)
    assert await far.rows("out.of_mirror") == [(10,)]


async def test_a_cascade_passes_over_a_database_that_is_gone(shop, far):
    last = await recorded_twice(shop, f"{FAR}, database: new", "total")
    await shop.rollback(execution=last.id)
    await shop.rollback("orders", cascade=True)
    assert await shop.rows("orders") == orders(1)


@pytest.mark.parametrize(
    ("root", "history"), [("direct", "direct"), ("total", "indirect"), ("of_mirror", "of_mirror")]
)
async def test_a_history_does_not_build_on_rows_whose_original_was_rolled_back(
    shop, far, root, history
):
    second = await recorded_twice(shop, FAR, root, "of_rates")
    await shop.rollback("orders")
    await shop.run("mirror")
    failed = await shop.run("t", expect="failed")
    assert f"execution {second.id} took from shop.orders" in failed.error
    assert await far.rows("out.of_rates") == [(5,)] * 2
    await ended(await shop.client.publish(failed.id))
    assert await far.rows("out.of_rates") == [(5,)] * 3

    for _ in ("the failed run", "the one before"):
        await shop.rollback(history, track="t")
    await shop.run("t")
    assert await far.rows(f"out.{history}") == [(10,), (10,)]


async def test_a_history_refuses_a_copy_of_rows_that_were_made_from_rolled_back_ones(shop, far):
    await define(shop, FAR, stages=STAGES, track="roots: [of_mirror]")
    for order in (1, 2):
        deliver(shop, order)
        await shop.run("mirror", upstream=True)
    await shop.rollback("orders")
    error = (await shop.run("t", expect="failed")).error
    assert "shop.mirror still holds rows made from rolled-back ones" in error
    await shop.run("mirror")
    await shop.run("t")
    assert await far.rows("out.of_mirror") == [(10,)]


async def test_a_load_that_was_undone_between_two_copies_troubles_nobody(shop, far):
    await recorded_twice(shop, FAR, "direct")
    deliver(shop, 3)
    await shop.run("orders")
    await shop.rollback("orders")
    for _ in range(2):
        await shop.run("t")
    assert await far.rows("out.direct") == [(10,), (30,), (30,), (30,)]


async def test_the_reader_of_a_copy_is_stale_when_the_original_moves(shop, far):
    async def staleness():
        stages = (await shop.client.status(track="t")).stages
        return {it.name: it.stale for it in stages if it.stale}

    await recorded_twice(shop, FAR, "direct", "of_rates")
    assert await staleness() == {}
    deliver(shop, 3)
    await shop.run("orders")
    assert await staleness() == {"shop.direct": "shop.orders has changed"}
    await shop.rollback("orders")
    assert await staleness() == {}
    await shop.rollback("orders")
    assert await staleness() == {"shop.direct": "shop.orders was rolled back"}


async def test_verify_makes_a_copy_of_its_own(shop, far):
    await recorded_twice(shop, FAR, "total")
    assert [it.matches for it in await shop.client.verify("total", track="t")] == [True]
    await shop.rollback("orders")
    (report,) = await shop.client.verify("total", track="t")
    assert (report.missing_rows, report.extra_rows) == (("(10)",), ("(30)",))
