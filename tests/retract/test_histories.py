"""A history of new rows goes on after a retract, and takes each row once."""

import pytest

from tests.deliveries.support import APPEND, source
from tests.engine.harness import ended
from tests.erase.support import erase
from tests.retract.support import refusal, retract

READERS = """queries:
  copy: {sql: table s, table_strategy: append, inputs: {s: {load: new}}}
  log: {sql: select id from copy, table_strategy: append, history: true,
        inputs: {copy: {load: new}}}
"""
MERGE = "table_strategy: merge, key: id"


async def load(shop, name, text, *stages):
    shop.write(f"in/{name}.csv", text.replace(" ", "\n") + "\n")
    for stage in stages:
        await shop.run(stage)
    if not stages:
        await shop.run(roots=["s"])


async def logged(shop):
    return [row[0] for row in await shop.rows("log")]


async def test_it_catches_up_before_a_row_goes_that_it_has_taken(shop):
    await source(shop, APPEND, READERS)
    await load(shop, "a", "id 1")
    await load(shop, "b", "id 1", "s")
    for stage in "copy", "log":
        assert "rerail run +shop.log" in await refusal(shop, "s", file="a.csv", accept=["log"])
        await shop.run(stage)
    await retract(shop, "s", file="a.csv", accept=["log"])
    await load(shop, "c", "id 2 1")
    assert await logged(shop) == [1, 1, 1, 2]


async def test_of_equal_rows_that_one_goes_which_it_has_not_taken(shop):
    await source(shop, APPEND, READERS)
    await load(shop, "a", "id 2 1")
    await load(shop, "b", "id 1", "s", "copy")
    await load(shop, "c", "id 1 3", "s", "copy")
    await retract(shop, "s", file="b.csv")
    await shop.run("log")
    assert await logged(shop) == [1, 1, 2, 3]


@pytest.mark.parametrize("bad", ["id,n,extra 2,2,x", "id,n,extra 2,2.5,x"])
async def test_columns_and_types_that_go_leave_its_rows_as_taken(shop, bad):
    await source(shop, APPEND, READERS)
    await load(shop, "a", "id,n 1,1 1,1")
    await load(shop, "b", bad)
    await load(shop, "c", "id,n 3,3")
    before = await shop.rows("s"), await shop.rows("copy")
    execution = await retract(shop, "s", file="b.csv", accept=["log"])
    undo = await shop.rollback(execution=execution.id)
    assert (await shop.rows("s"), await shop.rows("copy")) == before
    await ended(await shop.client.redo(undo.id))
    await load(shop, "d", "id,n 1,1")
    assert await shop.rows("s") == await shop.rows("copy") == [(1, 1), (1, 1), (1, 1), (3, 3)]
    assert await logged(shop) == [1, 1, 1, 2, 3]


async def test_a_row_that_comes_back_without_its_column_is_an_update(shop):
    log = "{sql: select n from s, table_strategy: append, inputs: {s: {load: new}}}"
    await source(shop, MERGE, f"queries: {{log: {log}}}")
    await load(shop, "a", "id,n 1,10 2,20")
    await load(shop, "b", "id,n,extra 1,11,x")
    await retract(shop, "s", file="b.csv", accept=["log"])
    await shop.run("log")
    assert await logged(shop) == [10, 10, 11, 20]


async def test_a_redo_does_not_bring_it_rows_that_have_been_retracted(shop):
    await source(shop, APPEND, READERS)
    await load(shop, "a", "id 1")
    await load(shop, "b", "id 2")
    undo = await shop.rollback("log")
    execution = await retract(shop, "s", file="b.csv")
    refused = await ended(await shop.client.redo(undo.id), "rejected")
    assert f"the retract in execution {execution.id}" in refused.error
    await shop.rollback(execution=execution.id)
    await ended(await shop.client.redo(undo.id))
    assert await logged(shop) == [1, 2]


async def test_it_catches_up_before_an_erase_too(shop):
    await source(shop, APPEND, READERS.replace("table s", "select id from s"))
    await load(shop, "a", "id,n 1,10")
    await load(shop, "b", "id,n 1,20", "s")
    assert "catch up first" in (await erase(shop, "s", n="10", expect="rejected")).error
    await shop.run("+log")
    await erase(shop, "s", n="10")
    await shop.run("+log")
    assert (await shop.rows("copy"), await logged(shop)) == ([(1,)], [1, 1])
