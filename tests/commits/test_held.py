"""What a failed or cancelled run leaves, and resuming, publishing, discarding and reading that."""

import secrets

import asyncpg
import pytest

from rerail.schemas.errors import ConflictError
from tests.commits.support import (
    EXPORT,
    STAGES,
    SUMS,
    deliver,
    exported,
    failed_run,
    first_run,
    is_readable,
    seen,
    shown_once,
    track,
    upkeep,
)
from tests.engine.harness import ended, statuses


async def refused_to_publish(shop, execution):
    refusal = await ended(await shop.client.publish(execution.id), "rejected")
    assert refusal.exit_status == 3
    return refusal.error


@pytest.mark.parametrize("end", ["failed", "cancelled"])
@pytest.mark.parametrize("on_failure", [None, "continue", "rollback"])
async def test_what_readers_see_after_a_run_that_does_not_succeed(shop, gates, on_failure, end):
    await first_run(shop, EXPORT, on_failure)
    commits = await gates.commits()
    async with gates.broken("last"), gates.closed("last"):
        handle = await shop.client.run("t")
        await gates.reached("last")
        await shown_once(shop, handle, lambda it: statuses(it)["file"] == "succeeded")
        assert (await seen(shop), exported(shop)) == ((1, 1, 1), 1)
        if end == "cancelled":
            await ended(await shop.client.cancel(handle.id), end)
        else:
            await gates.db.execute("select pg_advisory_unlock_all()")
    execution = await ended(handle, end)
    is_published = on_failure == "continue"
    n = 3 if is_published else 1
    assert (await seen(shop), exported(shop)) == ((n, n, 1), n)
    assert (bool(execution.published), execution.held) == (is_published, on_failure is None)
    assert execution.undone == ("all" if on_failure == "rollback" else "none")
    if on_failure != "rollback":
        assert await gates.commits() == commits + is_published
    await shop.run("t")
    assert (await seen(shop), exported(shop)) == ((3, 3, 3), 3)


async def test_independent_steps_finish_and_resume_goes_on_with_them(shop, gates):
    await first_run(shop, f"  side: {{sql: table total, table_strategy: append}}\n{EXPORT}")
    held = await failed_run(shop, gates, None, roots=["orders"])
    assert [name for name, it in statuses(held).items() if it != "succeeded"] == ["last"]
    (shop.folder / "in/2.csv").unlink()
    deliver(shop, 4)
    assert (await failed_again(shop, gates, held)).held
    assert await seen(shop) == (1, 1, 1)
    resumed = await ended(await shop.client.resume(held.id))
    assert (resumed.held, bool(resumed.published)) == (False, True)
    assert (await seen(shop), exported(shop)) == ((3, 3, 3), 3)
    assert await shop.rows("side") == [(1,), (3,)]
    assert (await shop.client.status()).held == ()
    assert "nothing" in await refused_to_publish(shop, held)


async def failed_again(shop, gates, held):
    async with gates.broken("last"):
        return await ended(await shop.client.resume(held.id), "failed")


async def test_status_diff_plan_and_sql_show_held_work(shop, gates):
    client = shop.client
    await first_run(shop)
    await shop.db.execute("create view mine as select sum(n)::int from shop.orders")
    held = await failed_run(shop, gates)
    status = await client.status()
    assert ([it.id for it in status.held], status.active) == ([held.id], ())
    assert {it.name: (it.held_by, it.reserved_by, it.rows) for it in status.stages} == {
        "shop.orders": (held.id, None, 1),
        "shop.total": (held.id, None, 1),
        "shop.last": (None, None, 1),
    }
    tables = (await client.diff(held.id)).tables
    assert {it.table: (it.inserted.rows, it.deleted.rows) for it in tables} == {
        "shop.orders": ([(2,)], []),
        "shop.total": ([(3,)], [(1,)]),
    }
    assert (await client.plan("t")).steps[0].action == "unknown"
    assert (await client.sql(SUMS, held=True)).rows == [(3, 3, 1)]
    assert (await client.sql("table mine", held=True)).rows == [(3,)]
    assert (await client.sql(SUMS)).rows == [(1, 1, 1)]


async def test_held_work_can_be_read_with_its_new_tables_columns_and_heaps(shop, gates):
    large = "  large: {sql: 'select n from total, generate_series(1, 3000)'}\n"
    await first_run(shop, large)
    retyped = STAGES.replace(
        "select sum(n)::int as n from orders", "\"select 'x' as mark, sum(n) as n from orders\""
    )
    await shop.define(f"{retyped}{large}  new: {{sql: select n from total}}\n{track()}")
    shop.write("in/2.csv", "n,note\n2,late\n")
    held = await failed_run(shop, gates)

    async def read(sql):
        return (await shop.client.sql(sql, held=True)).rows

    assert await read("select * from shop.orders order by n") == [(1, None), (2, "late")]
    assert await read("select mark, new.n::int from shop.total join shop.new using (n);") == [
        ("x", 3)
    ]
    assert await read(
        "with it as (table shop.large) select min(n)::int, count(*)::int from it"
    ) == [(3, 3000)]
    assert (await shop.rows("orders"), await is_readable(shop, "new")) == ([(1,)], False)
    await shop.rollback(execution=held.id)
    await upkeep(shop)
    assert await read("select * from shop.orders") == [(1,)]
    assert (await shop.rows("total"), await is_readable(shop, "new")) == ([(1,)], False)
    assert await shop.db.fetchval("select to_regclass('shop.new')") is None


async def test_publish_shows_held_work_and_the_run_can_still_be_resumed(shop, gates):
    await first_run(shop, EXPORT)
    held = await failed_run(shop, gates)
    commits = await gates.commits()
    assert (await ended(await shop.client.publish(held.id))).id != held.id
    assert (await seen(shop), exported(shop), await gates.commits()) == ((3, 3, 1), 3, commits + 1)
    published = await shop.client.show(held.id)
    assert (published.status, published.held, bool(published.published)) == ("failed", False, True)
    await refused_to_publish(shop, held)
    await ended(await shop.client.resume(held.id))
    assert await seen(shop) == (3, 3, 3)
    await shop.rollback(execution=held.id)
    assert (await seen(shop), exported(shop)) == ((1, 1, 1), 1)


async def test_rows_that_failed_a_check_are_never_published(shop, gates):
    await first_run(
        shop,
        stages=STAGES.replace(
            "total: {", "total: {checks: [{sql: select from total where n > 2}], "
        ),
    )
    held = await shop.run("t", expect="failed")
    await ended(await shop.client.publish(held.id), None)
    assert await shop.rows("total") == [(1,)]


async def test_a_discarded_run_leaves_nothing_and_its_files_are_loaded_again(shop, gates):
    await first_run(shop, EXPORT)
    held = await failed_run(shop, gates)
    await shop.rollback("t")
    discarded = await shop.client.show(held.id)
    assert (discarded.held, discarded.published, discarded.undone) == (False, None, "all")
    assert (await seen(shop), exported(shop)) == ((1, 1, 1), 1)
    assert (await shop.client.sql(SUMS, held=True)).rows == [(1, 1, 1)]
    assert "rolled back" in await refused_to_publish(shop, held)
    with pytest.raises(ConflictError, match="rolled back"):
        await shop.client.resume(held.id)
    await shop.run("t")
    assert await seen(shop) == (3, 3, 3)


async def test_held_work_is_later_work_to_a_rollback(shop, gates):
    first = await first_run(shop)
    second = await shop.run("t")
    deliver(shop, 4)
    held = await failed_run(shop, gates)
    refusal = await shop.rollback(execution=second.id, expect="rejected")
    assert (refusal.exit_status, str(held.id) in refusal.error) == (3, True)
    await shop.rollback(execution=second.id, cascade=True)
    assert (await seen(shop), (await shop.client.show(held.id)).held) == ((1, 1, 1), False)
    assert (await shop.client.show(first.id)).undone == "none"


async def test_held_work_keeps_its_undo_data_whatever_the_settings_say(shop, gates):
    large = "  large: {sql: 'select n from total, generate_series(1, 3000)'}\n"
    await first_run(shop, f"{large}keep_runs: 0\nkeep_size: 1kB")
    held = await failed_run(shop, gates)
    await upkeep(shop)
    assert await seen(shop) == (1, 1, 1)
    await shop.rollback(execution=held.id)
    await upkeep(shop)
    assert (await seen(shop), await shop.rows("large")) == ((1, 1, 1), [(1,)] * 3000)


async def test_a_track_that_fails_within_a_process_is_held(shop, gates):
    await first_run(shop, "processes:\n  p: {on_failure: continue, tasks: {all: {track: t}}}")
    held = await failed_run(shop, gates, "p")
    assert (held.held, await seen(shop)) == (True, (1, 1, 1))
    await ended(await shop.client.resume(held.id))
    assert await seen(shop) == (3, 3, 3)


async def test_the_writers_of_a_store_publish_together(shop, gates):
    await shop.define("""
        stores:
          log: {table_strategy: append}
        analyses:
          early: {outputs: {log: select 1 as n}}
          late: {outputs: {log: "select 2 as n where public.gate('last')"}}
    """)
    await shop.run("log")
    held = await failed_run(shop, gates, "log")
    assert (held.held, await shop.rows("log")) == (True, [(1,), (2,)])
    await ended(await shop.client.resume(held.id))
    assert await shop.rows("log") == [(1,), (1,), (2,), (2,)]


async def test_held_work_follows_a_rename(shop, gates):
    await first_run(shop)
    held = await failed_run(shop, gates)
    renamed = STAGES.replace("total: {", "summed: {renamed_from: total, ")
    await shop.define(renamed.replace("from total where", "from summed where") + track())
    assert await shop.rows("summed") == [(1,)]
    assert (await shop.client.sql("table shop.summed", held=True)).rows == [(3,)]
    await ended(await shop.client.resume(held.id))
    assert await shop.rows("summed") == await shop.rows("last") == [(3,)]


async def test_held_work_is_not_published_once_what_it_was_made_from_is_dropped(shop, gates):
    await first_run(shop)
    held = await failed_run(shop, gates)
    if (await ended(await shop.client.drop("orders"), None)).status == "succeeded":
        await ended(await shop.client.publish(held.id), None)
        assert await shop.rows("total") == [(1,)]


async def test_a_mended_query_is_resumed_into_the_same_commit(shop, gates):
    await first_run(shop, "  share: {sql: select 6 / (3 - n) as n from total}\n")
    held = await shop.run("t", expect="failed")
    assert await seen(shop) == (1, 1, 1)
    await shop.define(f"{STAGES}  share: {{sql: select 6 / n as n from total}}\n{track()}")
    await ended(await shop.client.resume(held.id))
    assert (await seen(shop), await shop.rows("share")) == ((3, 3, 3), [(2,)])


@pytest.mark.parametrize("is_taken_over", [False, True])
async def test_held_rows_are_not_published_past_a_check_that_was_added(shop, gates, is_taken_over):
    await first_run(shop)
    held = await failed_run(shop, gates)
    file = shop.folder / "rerail.yaml"
    check = "table_strategy: append, checks: [{sql: select * from orders where n > 1}]"
    file.write_text(file.read_text().replace("table_strategy: append", check, 1))
    await shop.client.apply(shop.folder)
    if is_taken_over:
        held = await shop.run("t", expect="failed")
    assert "check" in (await ended(await shop.client.publish(held.id), "failed")).error
    assert (await seen(shop), (await shop.client.show(held.id)).held) == ((1, 1, 1), True)


async def test_another_role_cannot_ask_a_view_for_held_rows(shop, gates):
    await first_run(shop)
    await failed_run(shop, gates)
    role, password = f"reader_{secrets.token_hex(4)}", secrets.token_hex(8)
    await shop.db.execute(
        f"create role {role} login password '{password}';"
        f"grant usage on schema shop to {role}; grant select on shop.orders to {role}"
    )
    positions = await shop.db.fetchval(
        "select jsonb_object_agg(id, to_jsonb(it))::text from rerail_data.datasets it"
    )
    reader = await asyncpg.connect(shop.servers.database_url, user=role, password=password)
    sums = []
    for connection in (shop.db, reader):
        async with connection.transaction():
            await connection.execute("select set_config('rerail.positions', $1, true)", positions)
            sums.append(await connection.fetchval("select sum(n) from shop.orders"))
    await reader.close()
    assert sums == [3, 1]
