"""Whenever a reader ran, it ends up with each row once."""

import pytest

from tests.destinations.support import FAR
from tests.erase.support import erase
from tests.redo.support import is_idle, load, redo

READERS = """
sources:
  orders: {file: in/*.csv, table_strategy: append}
queries:
  log: {sql: table orders, table_strategy: append, history: true, inputs: {orders: {load: new}}}
  copy: {sql: table orders, table_strategy: append, inputs: {orders: {load: new}}}
  sums:
    sql: select id, sum(amount)::int from orders group by id
    inputs: {orders: {load: changed, by: id}}
tracks:
  daily: {roots: [orders]}
"""
ROWS, SUMS = [(1, 10), (1, 11), (2, 20)], [(1, 21), (2, 20)]


async def readers(shop):
    return [await shop.rows(it) for it in ("log", "copy", "sums")]


async def loaded_twice(shop, second_by):
    await shop.define(READERS)
    await load(shop, 1, "1,10")
    await load(shop, 2, "1,11\n2,20", second_by)


async def test_readers_that_a_cascade_undid_load_nothing_again(shop):
    await loaded_twice(shop, "daily")
    await redo(shop, await shop.rollback("orders", cascade=True))
    assert await readers(shop) == [ROWS, ROWS, SUMS] and await is_idle(shop)


async def test_readers_that_kept_the_rows_are_no_longer_stale_or_refused(shop):
    await loaded_twice(shop, "daily")
    undo = await shop.rollback("orders")
    await shop.run("log", expect="failed")
    await redo(shop, undo)
    assert await is_idle(shop)
    await load(shop, 3, "3,30")
    assert await readers(shop) == [[*ROWS, (3, 30)], [*ROWS, (3, 30)], [*SUMS, (3, 30)]]


@pytest.mark.parametrize("had_them", [False, True])
async def test_readers_that_ran_in_between_get_the_rows_once(shop, had_them):
    await loaded_twice(shop, "daily" if had_them else "orders")
    undo = await shop.rollback("orders")
    await shop.define(READERS, accept=["log"] if had_them else [])
    await shop.rebuild("copy")
    await shop.run("sums")
    await (shop.run if had_them else shop.rebuild)("log")
    await redo(shop, undo)
    assert (await shop.status("sums")).stale
    run = await shop.run("daily")
    assert {step.action for step in run.steps[1:]} == {"increment"}
    assert await readers(shop) == [ROWS, ROWS, SUMS] and await is_idle(shop)


async def test_a_cascade_leaves_a_run_that_never_saw_the_rows(shop):
    await loaded_twice(shop, "orders")
    undo = await shop.rollback("orders")
    await shop.rebuild("log")
    await redo(shop, undo)
    preview = await shop.client.preview_rollback("orders", cascade=True)
    assert [step.stage for step in preview.steps] == ["shop.orders"]


async def test_a_reader_of_a_copy_gets_the_rows_once(shop, far):
    strategy = (
        f"data_strategies: {{s: {{extracted: {{schema: raw, {FAR}}}, processed: {{schema: out}}}}}}"
    )
    await shop.define(f"{READERS}  t: {{roots: [log], data_strategy: s}}\n{strategy}")
    await load(shop, 1, "1,10", "orders")
    await load(shop, 2, "1,11\n2,20", "orders")
    undo = await shop.rollback("orders")
    await shop.run("t")
    await redo(shop, undo)
    for _ in range(2):
        await shop.run("t")
        assert await far.rows("out.log") == ROWS


async def test_a_history_does_not_get_back_rows_that_have_been_erased(shop):
    await loaded_twice(shop, "daily")
    undo = await shop.rollback("daily")
    await erase(shop, "orders", id="2")
    assert "that the erase in execution" in (await redo(shop, undo, "rejected")).error
    await shop.run("daily")
    assert await shop.rows("log") == ROWS[:2]
