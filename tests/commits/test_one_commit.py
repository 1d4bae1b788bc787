"""Readers see all of a run, a rebuild or a rollback at once. Exports and triggers follow it."""

import asyncpg
import pytest

from tests.commits.support import (
    EXPORT,
    GATES,
    STAGES,
    Gates,
    deliver,
    exported,
    failed_run,
    first_run,
    is_readable,
    open_transaction,
    seen,
    sums,
    track,
    upkeep,
)
from tests.destinations import support as destinations
from tests.engine.harness import ended, statuses

ROOT = "roots: [orders]"
TRIGGERS = """
  noted: {sql: select n from last, table_strategy: append}
processes:
  on_success: {triggers: [{stage: total, event: succeeded}], tasks: {it: {stage: noted}}}
  on_change: {triggers: [{stage: orders, event: changed}], tasks: {it: {stage: noted}}}
tracks:
  t: {roots: [orders], exclude: [noted]}
"""


async def test_every_kind_of_request_publishes_in_one_commit(shop, gates):
    client = shop.client
    await first_run(shop, f"{EXPORT}processes:\n  p: {{tasks: {{all: {{track: t}}}}}}")
    await gates.guard_commits()

    async def goes(request, before, after):
        commits = await gates.commits()
        async with gates.closed("commit"):
            handle = await request
            await gates.reached("commit")
            assert (await seen(shop), exported(shop)) == ((before,) * 3, before)
            assert (await client.show(handle.id)).published is None
        execution = await ended(handle)
        assert (await seen(shop), exported(shop)) == ((after,) * 3, after)
        assert await gates.commits() == commits + 1
        assert execution.started_at <= execution.published <= execution.finished_at

    await goes(client.run("t"), 1, 3)
    await goes(client.rollback("t"), 3, 1)
    await goes(client.run(roots=["orders"]), 1, 3)
    deliver(shop, 4)
    await goes(client.run(roots=["last", "file"], upstream=True), 3, 7)
    deliver(shop, 8)
    await goes(client.run("p"), 7, 15)
    await goes(client.rollback("p"), 15, 7)
    (shop.folder / "in/1.csv").unlink()
    await goes(client.rebuild("t", full=True), 7, 14)


async def test_new_tables_cannot_be_read_until_the_commit(shop, gates):
    await shop.define(STAGES + EXPORT + track())
    deliver(shop, 1)
    async with gates.closed("last"):
        handle = await shop.client.run("t")
        await gates.reached("last")
        for name in "orders", "total", "last":
            assert not await is_readable(shop, name)
        assert ((await shop.status("orders")).rows, exported(shop)) == (None, None)
    assert set(statuses(await ended(handle))) == {"orders", "total", "last", "file"}
    assert await seen(shop) == (1, 1, 1)


@pytest.mark.parametrize("rows", [3, 3000])
async def test_a_snapshot_keeps_its_rows_through_every_kind_of_write(shop, gates, rows):
    select = f"select id, param('n')::int as n from generate_series(1, {rows}) id"
    await shop.define(f"""
        queries:
          replaced: {{sql: "{select}"}}
          merged: {{sql: table replaced, table_strategy: merge, key: id}}
          appended: {{sql: table merged, table_strategy: append}}
          last: {{sql: "select count(*) as n from appended where (select public.gate('last'))"}}
        tracks:
          t: {{roots: [replaced]}}
    """)
    read = sums("shop.replaced", "shop.merged", "shop.appended", "shop.last")
    first, second = (rows,) * 4, (2 * rows, 2 * rows, 3 * rows, 2 * rows)
    await shop.run("t", params={"n": "1"})
    async with open_transaction(shop, read) as early, open_transaction(shop) as unread:
        async with gates.closed("last"):
            handle = await shop.client.run("t", params={"n": "2"})
            await gates.reached("last")
            await upkeep(shop)
            assert tuple(await shop.db.fetchrow(read)) == first
        await ended(handle)
        async with open_transaction(shop) as late:
            await shop.rollback("t")
            await upkeep(shop)
            found = [tuple(await it.fetchrow(read)) for it in (early, unread, late, shop.db)]
    assert found == [first, first, second, first]


async def test_a_process_publishes_each_task_as_it_ends_and_undoes_them(shop, gates):
    process = """
processes:
  p:
    on_failure: rollback
    tasks:
      load: {stage: orders}
      add: {stage: total, after: load}
      end: {stage: last, after: add}
"""
    await first_run(shop, process)
    async with gates.broken("last"):
        async with gates.closed("last"):
            handle = await shop.client.run("p")
            await gates.reached("last")
            assert await seen(shop) == (3, 3, 1)
        assert (await ended(handle, "failed")).undone == "all"
    assert await seen(shop) == (1, 1, 1)


async def test_triggers_fire_after_the_commit_and_not_for_held_work(shop, gates):
    async def triggered():
        await shop.until("select count(*) = 0 from rerail.due_triggers")
        await shop.until("select bool_and(finished_at is not null) from rerail.executions")
        return await shop.rows("noted")

    await shop.define(STAGES + TRIGGERS)
    deliver(shop, 1)
    await shop.run("t")
    assert await triggered() == [(1,), (1,)]
    deliver(shop, 2)
    held = await failed_run(shop, gates)
    assert await triggered() == [(1,), (1,)]
    await ended(await shop.client.resume(held.id))
    assert await triggered() == [(1,), (1,), (3,), (3,)]
    deliver(shop, 4)
    await shop.rollback(execution=(await failed_run(shop, gates)).id)
    assert len(await triggered()) == 4
    await ended(await shop.client.publish((await failed_run(shop, gates)).id))
    assert len(await triggered()) == 6


async def test_grants_change_in_the_commit(shop, gates):
    role = f"{await shop.db.fetchval('select current_user')}_reader"
    may_read = f"select has_table_privilege('{role}', 'shop.total', 'select')"
    await shop.db.execute(f"create role {role}")
    await first_run(shop)
    for grants, after in (f"[{role}]", True), ("[]", False):
        await shop.define(STAGES.replace("total: {", f"total: {{grants: {grants}, ") + track())
        held = await failed_run(shop, gates)
        assert await shop.db.fetchval(may_read) != after
        await ended(await shop.client.resume(held.id))
        assert await shop.db.fetchval(may_read) == after


async def test_a_reader_cannot_ask_a_view_for_held_rows(shop, gates):
    role = f"{await shop.db.fetchval('select current_user')}_reader"
    await shop.db.execute(f"create role {role} login password 'secret'")
    await first_run(shop, f"defaults: {{sources: {{grants: {role}}}}}")
    await failed_run(shop, gates)
    positions = await shop.db.fetchval(
        "select jsonb_object_agg(id, jsonb_build_object('position', position, 'heap', heap))"
        " from rerail_data.datasets"
    )
    reader = await asyncpg.connect(shop.servers.database_url, user=role, password="secret")
    try:
        await reader.execute("select set_config('rerail.positions', $1, false)", positions)
        assert await reader.fetchval("select sum(n) from shop.orders") == 1
    finally:
        await reader.close()


@pytest.mark.slow
async def test_a_destination_on_another_server_publishes_holds_and_undoes_in_one_commit(shop, far):
    await far.fetch(*GATES)
    await destinations.define(shop, destinations.FAR, stages=STAGES, track=ROOT)
    read = sums("raw.orders", "out.total", "out.last")
    deliver(shop, 1)
    await shop.run("t")
    deliver(shop, 2)
    async with Gates.on(far.url) as gates:
        held = await failed_run(shop, gates)
        assert (held.held, await far.fetch(read)) == (True, [(1, 1, 1)])
        await gates.guard_commits()
        for request, before, after in (
            (lambda: shop.client.resume(held.id), 1, 3),
            (lambda: shop.client.rollback("t"), 3, 1),
        ):
            commits = await gates.commits()
            async with gates.closed("commit"):
                handle = await request()
                await gates.reached("commit")
                assert await far.fetch(read) == [(before,) * 3]
            assert (await ended(handle)).published
            assert (await far.fetch(read), await gates.commits()) == ([(after,) * 3], commits + 1)

        held = await failed_run(shop, gates)
        (shop.folder / "in/1.csv").unlink()
        taker = await shop.run("t")
        assert (await shop.client.show(held.id)).taken_over_by == taker.id
        deliver(shop, 4)
        await ended(await shop.client.publish((await failed_run(shop, gates)).id))
        assert await far.fetch(read) == [(7, 7, 3)]
