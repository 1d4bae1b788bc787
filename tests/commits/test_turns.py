"""Executions that write the same table take turns, and nothing else waits."""

import asyncio

from tests.commits.support import first_run, waiting
from tests.engine.harness import ended
from tests.engine.processes import JOBS

LOGS = """
queries:
  log:
    sql: select param('n')::int as n, clock_timestamp() as at where public.gate(param('n'))
    table_strategy: append
  other: {sql: "select param('n')::int as n, clock_timestamp() as at", table_strategy: append}
  free: {sql: select now()}
tracks:
  both: {roots: [log, other]}
"""
REGIONS = """
queries:
  mine: {sql: "select param('region') as region"}
  pause: {sql: "select count(*) from mine where public.gate(param('region'))"}
  report: {sql: "select region from mine, pause"}
  log: {sql: table report, table_strategy: append}
exports:
  out: {input: report, file: "{region}.csv"}
tracks:
  t: {roots: [mine]}
"""


def submit(shop, name, n):
    return shop.client.run(name, params={"n": str(n)})


async def in_order(shop, table):
    return [n for (n,) in await shop.db.fetch(f"select n from shop.{table} order by at")]


def exported_regions(shop):
    return [(shop.folder / f"{it}.csv").read_text().split()[1:] for it in ("north", "south")]


async def test_writers_go_in_order_of_arrival_and_hold_no_worker_meanwhile(idle_shop, gates):
    shop = idle_shop
    await shop.define(LOGS)
    async with shop.services(concurrency=2):
        async with gates.closed("0"):
            line = [await submit(shop, "log", 0)]
            await gates.reached("0")
            # The third needs only a table that nobody is writing, but the second asked first.
            for n, name in enumerate(["both", "other", "both", "log"], 1):
                line.append(await submit(shop, name, n))
                waiter = await waiting(shop, line[-1])
                assert (waiter.status, waiter.waiting_for) == ("queued", (line[-2].id,))
                assert str(line[-2].id) in waiter.waiting
            active = {it.id: it.waiting_for for it in (await shop.client.status()).active}
            assert active[line[1].id] == (line[0].id,)
            assert (await shop.status("log")).reserved_by == line[0].id
            await shop.run("free")
        assert [(await ended(handle)).waiting for handle in line] == [None] * 5
    assert await in_order(shop, "log") == [0, 1, 3, 4]
    assert await in_order(shop, "other") == [1, 2, 3]


async def test_the_line_moves_on_past_one_that_is_cancelled_or_fails(shop, gates):
    await shop.define(LOGS)
    async with gates.broken("0"):
        async with gates.closed("0"):
            failing = await submit(shop, "both", 0)
            await gates.reached("0")
            await waiting(shop, leaving := await submit(shop, "both", 1))
            await waiting(shop, staying := await submit(shop, "both", 2))
            await ended(await shop.client.cancel(leaving.id), "cancelled")
        await ended(failing, "failed")
    await ended(staying)
    assert (await in_order(shop, "log"), await in_order(shop, "other")) == ([2], [0, 2])


async def test_runs_with_other_parameters_never_get_each_others_rows(shop, gates):
    await shop.define(REGIONS)
    async with gates.closed("north"):
        north = await shop.client.run("t", params={"region": "north"})
        await gates.reached("north")
        await waiting(shop, south := await shop.client.run("t", params={"region": "south"}))
    await asyncio.gather(ended(north), ended(south))
    assert exported_regions(shop) == [["north"], ["south"]]


async def test_sibling_tasks_on_one_table_never_get_each_others_rows(shop, gates):
    await shop.define(f"""{REGIONS}
processes:
  inner: {{tasks: {{it: {{track: t}}}}}}
  p:
    tasks:
      north: {{track: t, params: {{region: north}}}}
      south: {{process: inner, params: {{region: south}}}}
      west: {{track: t, params: {{region: west}}}}
""")
    await shop.run("p")
    assert exported_regions(shop) == [["north"], ["south"]]
    assert await shop.rows("log") == [("north",), ("south",), ("west",)]


async def test_sibling_tasks_of_one_step_all_publish(shop, gates):
    tasks = ", ".join(f"t{n}: {{stage: log, params: {{n: '{n}'}}}}" for n in range(8))
    await shop.define(f"{LOGS}processes:\n  p: {{tasks: {{{tasks}}}}}")
    assert not (await shop.run("p")).held
    assert sorted(await in_order(shop, "log")) == [*range(8)]


async def test_processes_that_write_in_opposite_orders_do_not_deadlock(shop, gates):
    await shop.define(f"""{LOGS}
processes:
  child: {{tasks: {{it: {{stage: other}}}}}}
  up: {{tasks: {{a: {{stage: log}}, b: {{process: child, after: a}}}}}}
  down: {{tasks: {{a: {{process: child}}, b: {{stage: log, after: a}}}}}}
""")
    handles = [await submit(shop, name, n) for n, name in enumerate(["up", "down"] * 3)]
    await asyncio.gather(*map(ended, handles))
    assert await in_order(shop, "log") == await in_order(shop, "other") == [*range(6)]


ASKING = """
queries:
  own: {sql: "select public.gate('own')"}
  asked: {sql: select clock_timestamp() as at, table_strategy: append}
tracks:
  both: {roots: [own, asked]}
processes:
  p:
    on_failure: continue
    params: {name: {required: true}}
    tasks:
      own: {stage: own}
      ask: {python: "jobs:ask", after: own}
"""


async def test_a_hooks_request_passes_those_that_wait_for_its_process(shop, gates):
    shop.write("jobs.py", JOBS)
    await shop.define(ASKING)
    async with gates.closed("own"):
        process = await shop.client.run("p", params={"name": "asked"})
        await gates.reached("own")
        await waiting(shop, behind := await shop.client.run("both"))
    assert (await ended(process)).steps[-1].result == "succeeded"
    await ended(behind)
    assert len(await shop.rows("asked")) == 2
    # It would wait for its own process for ever.
    assert (await shop.run("p", params={"name": "own"})).steps[-1].result == "rejected"


async def test_only_a_history_waits_for_a_process_that_may_undo_its_input(shop, gates):
    await first_run(
        shop,
        """
  derived: {sql: table orders}
  kept: {sql: select sum(n)::int from orders, table_strategy: append}
processes:
  saga:
    on_failure: rollback
    tasks: {load: {stage: orders}, end: {stage: last, after: load}}
""",
    )
    async with gates.broken("last"):
        async with gates.closed("last"):
            saga = await shop.client.run("saga")
            await gates.reached("last")
            history = await shop.client.run("kept")
            assert (await waiting(shop, history)).waiting_for == (saga.id,)
            await shop.run("derived")
            assert await shop.rows("derived") == [(1,), (2,)]
        await ended(saga, "failed")
    await ended(history)
    assert (await shop.rows("orders"), await shop.rows("kept")) == ([(1,)], [(1,), (1,)])


async def test_a_resume_and_a_rollback_take_their_turns(shop, gates):
    await shop.define(LOGS)
    first = await shop.run("other", params={"n": "0"})
    async with gates.broken("1"):
        failed = await shop.run("log", params={"n": "1"}, expect="failed")
    async with gates.closed("2"):
        running = await submit(shop, "both", 2)
        await gates.reached("2")
        line = [await shop.client.resume(failed.id), await shop.client.rollback(execution=first.id)]
        for handle in line:
            assert (await waiting(shop, handle)).waiting_for == (running.id,)
    await ended(line[0])
    assert f"execution {running.id}" in (await ended(line[1], "rejected")).error
    assert (await in_order(shop, "log"), await in_order(shop, "other")) == ([2, 1], [0, 2])
