"""Hooks under the whole engine."""

from decimal import Decimal
from uuid import UUID

import pytest

from tests.hooks.bench import is_running

BOOKS = """
def book(ctx):
    print("booking", ctx.params["who"])
    return ctx.params["who"]

def unbook(ctx):
    print("unbooking", ctx.result)

def fail(ctx):
    raise ValueError("closed")
"""

NESTED = """
    processes:
      child:
        params: {who: {required: true}}
        tasks:
          inner: {python: "jobs:book", undo: "jobs:unbook"}
      parent:
        tasks:
          outer: {python: "jobs:book", undo: "jobs:unbook", params: {who: parent}}
          nested: {process: child, after: [outer], params: {who: child}}
      doomed:
        tasks:
          nested: {process: child, params: {who: child}}
          fail: {python: "jobs:fail", after: [nested]}
"""


async def printed(shop, execution):
    return [line.text for line in await shop.client.logs(execution)]


async def test_logs_cover_children_and_a_later_rollback(shop):
    shop.write("jobs.py", BOOKS)
    await shop.define(NESTED)
    parent = await shop.run("parent")
    shop.write("jobs.py", "raise SystemExit('never applied')")
    rollback = await shop.rollback("parent", children=True)
    booked, unbooked = ["booking parent", "booking child"], ["unbooking child", "unbooking parent"]
    assert await printed(shop, parent.id) == booked + unbooked
    assert await printed(shop, parent.children[0]) == ["booking child", "unbooking child"]
    assert await printed(shop, rollback.id) == unbooked
    first, *_ = await shop.client.logs(parent.id)
    assert (first.execution, first.task, first.attempt) == (parent.id, "outer", 1)


async def test_logs_cover_automatic_compensation(shop):
    shop.write("jobs.py", BOOKS)
    await shop.define(NESTED)
    doomed = await shop.run("doomed", expect="failed")
    assert "raise ValueError" in doomed.steps[-1].error
    assert await printed(shop, doomed.id) == ["booking child", "unbooking child"]


@pytest.mark.slow
async def test_a_time_out_kills_the_hook_and_shows_where_it_was(shop):
    shop.write("jobs.py", "import os\ndef hang(ctx):\n    print(os.getpid())\n    while True: pass")
    await shop.define("processes: {p: {tasks: {hang: {python: 'jobs:hang', timeout: 3}}}}")
    pid, *rest = await printed(shop, (await shop.run("p", expect="failed")).id)
    assert not is_running(int(pid))
    assert '  File "jobs.py", line 4, in hang' in rest


async def test_a_hook_can_use_a_client(shop):
    jobs = """
from rerail import Client

async def ask(ctx):
    async with Client() as client:
        print((await (await client.run("one")).wait()).status)
"""
    shop.write("jobs.py", jobs)
    await shop.define("""
        queries: {one: {sql: select 1 as n}}
        processes: {p: {tasks: {ask: {python: "jobs:ask"}}}}
    """)
    assert await printed(shop, (await shop.run("p")).id) == ["succeeded"]
    assert await shop.rows("one") == [(1,)]


async def test_an_analysis_writes_all_of_its_stores_or_none(shop):
    jobs = """
import polars as pl

def split(ctx):
    orders = pl.DataFrame(ctx.inputs["orders"])
    counts = ({"n": 1 // int(ctx.params["by"])} for _ in range(1))
    return {"big": orders.filter(pl.col("amount") > 2), "counts": counts}
"""
    shop.write("jobs.py", jobs)
    await shop.define("""
        queries:
          orders:
            sql: >
              select lpad(n::text, 32, '0')::uuid as id, n * 1.25 as amount
              from generate_series(1, 2) n
        stores: {big: {}, counts: {}}
        analyses:
          split: {python: "jobs:split", inputs: [orders], outputs: [big, counts]}
    """)
    await shop.run("orders")
    failed = await shop.run("split", params={"by": "0"}, expect="failed")
    assert "ZeroDivisionError" in failed.steps[0].error
    assert not await shop.rows("big")
    await shop.run("split", params={"by": "1"})
    assert await shop.rows("big") == [(UUID(int=2), Decimal("2.50"))]
    assert await shop.rows("counts") == [(1,)]


async def test_an_undo_may_return_anything(shop):
    shop.write("jobs.py", "def do(ctx): pass\ndef undo(ctx): return object()")
    await shop.define("processes: {p: {tasks: {t: {python: 'jobs:do', undo: 'jobs:undo'}}}}")
    execution = await shop.run("p")
    await shop.rollback("p")
    assert (await shop.client.show(execution.id)).undone == "all"
