import asyncio

from rerail.postgres import Database
from rerail.workers.publication import complete
from rerail.workers.runtime.attempts import perform
from tests.engine.harness import ended
from tests.engine.processes import SLEEPING, STAGES, sizes
from tests.engine.test_faults import claimed_by_hand, taken_over


async def test_only_writers_and_histories_wait_for_a_saga(shop, define):
    await define(
        "\n  p: {tasks: {a: {stage: a}, slow: {stage: slow, after: a}}}",
        "  r: {sql: table a}\n  kept: {sql: table a, table_strategy: append}",
    )
    await shop.run("a")
    saga = await shop.client.run("p")
    await shop.until(SLEEPING)
    history = await shop.client.run("kept")
    await shop.run(roots=["b", "r"])
    assert (await shop.status("a")).reserved_by == saga.id
    assert (await shop.client.show(history.id)).waiting_for == (saga.id,)
    await shop.client.cancel(saga.id)
    await ended(history)
    assert await shop.rows("kept") == [(1,)]
    assert "rolled back" in (await shop.status("r")).stale


async def test_a_hook_cannot_ask_for_the_tables_of_its_own_process(shop, define):
    await define("\n  p: {tasks: {a: {stage: a}, ask: {python: 'jobs:ask', after: a}}}")
    for name, status in ("a", "rejected"), ("b", "succeeded"):
        assert (await shop.run("p", params={"name": name})).steps[1].result == status


async def test_sagas_with_overlapping_tables_never_deadlock(shop, define):
    await define(
        """
        ab: {tasks: {a: {stage: a}, b: {stage: b, after: a}, r: {stage: reads_c, after: b}}}
        ba: {tasks: {b: {stage: b}, a: {stage: a, after: b}, bad: {stage: bad, after: a}}}
        cr: {tasks: {c: {stage: c}, r: {stage: reads_a, after: c}}}
        both: {on_failure: continue, tasks: {x: {process: ab}, y: {process: ba}, z: {process: cr}}}
        """,
        "  reads_a: {sql: table a}\n  reads_c: {sql: table c}",
    )
    await shop.run(roots=["a", "c"])
    async with shop.services():
        names = ["ab", "ba", "cr", "both", "a"] * 4
        await asyncio.gather(*[shop.run(name, expect=None) for name in names])
    assert await sizes(shop) == [13, 8, 9]


async def test_32_levels_finish_and_are_undone_on_one_slot(idle_shop):
    levels = "".join(
        f"  p{n}: {{tasks: {{a: {{stage: a}}, in: {{process: p{n + 1}}}}}}}\n" for n in range(1, 32)
    )
    await idle_shop.define(f"{STAGES}processes:\n{levels}  p32: {{tasks: {{a: {{stage: a}}}}}}")
    async with idle_shop.services(concurrency=1):
        await idle_shop.run("p1")
        assert await sizes(idle_shop) == [32, 0, 0]
        await idle_shop.rollback("p1", children=True)
    assert await sizes(idle_shop) == [0, 0, 0]


async def test_a_cancel_that_races_a_commit_is_still_compensated(idle_shop):
    shop = idle_shop
    await shop.define(f"{STAGES}processes:\n  p: {{tasks: {{a: {{stage: a}}}}}}")
    async with Database(shop.servers.database_url) as database:
        handle, attempt = await claimed_by_hand(shop, database, shop.client.run("p"))
        async with shop.services(workers=0):
            await shop.client.cancel(handle.id)
            await shop.until("select stop from rerail.steps")
        await complete(attempt, await perform(attempt))
    assert await sizes(shop) == [1, 0, 0]
    assert (await taken_over(shop, handle, "cancelled")).undone == "all"
    assert await sizes(shop) == [0, 0, 0]


async def test_a_queued_execution_is_cancelled_without_running(idle_shop):
    await idle_shop.define(STAGES)
    handle = await idle_shop.client.cancel((await idle_shop.client.run("a")).id)
    async with idle_shop.services():
        assert (await ended(handle, "cancelled")).steps == ()


async def test_a_hooks_request_neither_queues_behind_its_own_process_nor_loops(shop, define):
    await define("""
        p: {tasks: {a: {stage: a}, ask: {python: "jobs:ask", params: {name: only_b}}}}
        both: {tasks: {a: {stage: a}, b: {stage: b}}}
        only_b: {tasks: {b: {stage: b}}}
        echo: {triggers: [{stage: c}], tasks: {ask: {python: "jobs:ask", params: {name: c}}}}
    """)
    flag = shop.write("ask later", "")
    handles = []
    for count, name in enumerate(["p", "both"], start=1):
        handles.append(await shop.client.run(name))
        await shop.until("select count(distinct execution_id) = $1 from rerail.turns", count)
    flag.unlink()
    await asyncio.gather(*map(ended, handles), shop.run("c"))
    await shop.until("select bool_and(finished_at is not null) from rerail.executions")
    assert await sizes(shop) == [2, 2, 2]


async def test_two_hooks_never_wait_for_each_others_tables(shop, define):
    await define("""
        x: {tasks: {a: {stage: a}, ask: {python: "jobs:ask", params: {name: b}}}}
        y: {tasks: {b: {stage: b}, ask: {python: "jobs:ask", params: {name: a}}}}
    """)
    flag = shop.write("ask later", "")
    handles = [await shop.client.run(name) for name in "xy"]
    await shop.until("select count(distinct execution_id) = 2 from rerail.turns where is_granted")
    flag.unlink()
    await asyncio.gather(*(ended(handle, None) for handle in handles))
    rejected = await shop.client.history(status="rejected")
    assert "could wait for the other" in rejected[0].error
