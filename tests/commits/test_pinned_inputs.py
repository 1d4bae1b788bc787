"""A run reads the tables that it does not write as they were published when it got its turn."""

import pytest

from tests.commits.support import failed_run, upkeep
from tests.engine.harness import ended

# `early` and `late` read the same input, with the gate between them.
PROJECT = """
keep_runs: %(keep_runs)s
queries:
  input: {sql: "select id, param('n')::int as n from generate_series(1, %(rows)s) id", key: id}
  tail: {sql: "select count(*) from input where (select public.gate('tail'))"}
  early: {sql: select max(n) as n from %(read)s}
  pause: {sql: "select n from early where public.gate('last')"}
  late: {sql: "select pause.n as early, max(it.n), count(*) from pause, %(read)s it group by 1"}
tracks:
  writer: {roots: [input], exclude: [early, pause, late]}
  t: {roots: [early]}
  all: {roots: [input]}
"""


async def define(shop, read="input", rows=2, keep_runs=10):
    """`input` then has 1 in each row. The user's view `mine` reads it through another."""
    await shop.define(PROJECT % {"read": "input", "rows": rows, "keep_runs": keep_runs})
    await write(shop, 1)
    await shop.db.execute(
        "create view inner_ as table shop.input; create view mine as table inner_"
    )
    await shop.define(PROJECT % {"read": read, "rows": rows, "keep_runs": keep_runs})


async def write(shop, n):
    return await shop.run("input", params={"n": str(n)})


@pytest.mark.parametrize("rows", [2, 3000])
@pytest.mark.parametrize("read", ["input", "public.mine"])
async def test_an_input_stays_as_it_was_and_its_writer_does_not_wait(shop, gates, read, rows):
    await define(shop, read, rows, keep_runs=0)
    async with gates.closed("last"):
        handle = await shop.client.run("t")
        await gates.reached("last")
        for n in 2, 3:
            await write(shop, n)
            await upkeep(shop)
    await ended(handle)
    assert await shop.rows("late") == [(1, 1, rows)]
    await shop.run("t")
    assert await shop.rows("late") == [(3, 3, rows)]


@pytest.mark.parametrize("read", ["input", "public.mine"])
async def test_a_step_reads_what_its_own_run_wrote_and_never_anothers(shop, gates, read):
    await define(shop, read, rows=3000)
    async with gates.closed("tail"):
        writer = await shop.client.run("writer", params={"n": "2"})
        await gates.reached("tail")
        await shop.run("t")
        assert await shop.rows("late") == [(1, 1, 3000)]
        await shop.run("early")
        assert await shop.rows("early") == [(1,)]
    await ended(writer)
    await shop.run("all", params={"n": "3"})
    assert await shop.rows("late") == [(3, 3, 3000)]
    held = await failed_run(shop, gates, "all", params={"n": "4"})
    await ended(await shop.client.resume(held.id))
    assert await shop.rows("late") == [(4, 4, 3000)]


async def test_a_pinned_input_keeps_its_columns(shop, gates):
    await define(shop)
    await shop.db.execute("drop view mine, inner_")
    async with gates.closed("last"):
        handle = await shop.client.run("t")
        await gates.reached("last")
        project = PROJECT % {"read": "input", "rows": 2, "keep_runs": 10}
        await shop.define(project.replace("param('n')::int", "'no number' || param('n')"))
        await write(shop, 2)
    await ended(handle)
    assert await shop.rows("late") == [(1, 1, 2)]


async def test_a_resume_reads_other_tables_as_of_its_new_turn(shop, gates):
    await define(shop)
    held = await failed_run(shop, gates)
    await write(shop, 2)
    await ended(await shop.client.resume(held.id))
    assert await shop.rows("late") == [(1, 2, 2)]


@pytest.mark.parametrize("read", ["input", "public.mine"])
async def test_a_resume_reads_what_its_own_run_published_not_a_later_runs(shop, gates, read):
    await define(shop, read)
    failed = await failed_run(shop, gates, "all", params={"n": "2"})
    await ended(await shop.client.publish(failed.id))
    await write(shop, 3)
    await ended(await shop.client.resume(failed.id))
    assert await shop.rows("late") == [(2, 2, 2)]
    assert await shop.rows("input") == [(1, 3), (2, 3)]


async def test_each_task_of_a_process_reads_as_of_when_it_began(shop, gates):
    await define(shop)
    tasks = "{a: {stage: early}, b: {stage: pause, after: a}, c: {stage: late, after: b}}"
    project = PROJECT % {"read": "input", "rows": 2, "keep_runs": 10}
    await shop.define(f"{project}processes:\n  p: {{tasks: {tasks}}}")
    async with gates.closed("last"):
        handle = await shop.client.run("p")
        await gates.reached("last")
        await write(shop, 2)
    await ended(handle)
    assert await shop.rows("late") == [(1, 2, 2)]


@pytest.mark.parametrize("read", ["input", "public.mine"])
async def test_nothing_is_published_from_an_input_that_is_rolled_back_meanwhile(shop, gates, read):
    await define(shop, read)
    await shop.run("t")
    second = await write(shop, 2)
    async with gates.closed("last"):
        handle = await shop.client.run("t")
        await gates.reached("last")
        await shop.rollback(execution=second.id)
    failed = await ended(handle, "failed")
    assert ("shop.input" in failed.error, failed.published) == (True, None)
    assert (await ended(await shop.client.publish(failed.id), None)).status != "succeeded"
    assert (await shop.rows("early"), await shop.rows("late")) == ([(1,)], [(1, 1, 2)])
    await shop.run("t")
    assert await shop.rows("late") == [(1, 1, 2)]


async def test_held_work_is_not_published_once_its_input_has_been_rolled_back(shop, gates):
    await define(shop)
    await shop.run("t")
    second = await write(shop, 2)
    held = await failed_run(shop, gates)
    if (await shop.rollback(execution=second.id, expect=None)).status == "rejected":
        await shop.rollback(execution=second.id, cascade=True)
    assert (await ended(await shop.client.publish(held.id), None)).status != "succeeded"
    assert await shop.rows("early") == [(1,)]


async def test_a_rollback_at_the_moment_of_the_commit_finds_its_readers_stale(shop, gates):
    """Either may come first, but what was made from the undone rows must not pass for sound."""
    await define(shop)
    second = await write(shop, 2)
    await gates.guard_commits()
    async with gates.closed("commit"):
        run = await shop.client.run("t")
        await gates.reached("commit")
        rollback = await shop.client.rollback(execution=second.id)
    await ended(run)
    await ended(rollback)
    assert (await shop.status("early")).stale
