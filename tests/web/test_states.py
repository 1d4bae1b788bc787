"""Each stage's state, what needs attention, and a table's rows and blame by values."""

import pytest

from rerail.schemas.errors import NotFoundError, RefusedError
from tests.engine.harness import ended

SHOP = """
    sources:
      orders:
        file: orders/*.csv
        table_strategy: merge
        key: id
        bad_rows: {to: rejects}
        checks: [{not_null: amount}, {values: {region: [north]}, severity: warn}]
    queries:
      shares: {sql: "select id, 100 / amount as share from orders"}
      large: {sql: "select * from shares where share > 1", table_strategy: virtual}
      tally: {sql: "select count(*) as n from large"}
    tracks:
      daily: {roots: [orders], schedule: {at: "2999-01-01T06:00"}}
      elsewhere: {roots: [orders], data_strategy: aside}
    data_strategies:
      aside: {extracted: {mode: new_schema}}
"""


def deliver(shop, number, *rows):
    return shop.write(f"orders/{number}.csv", "\n".join(["id,amount,region", *rows, ""]))


async def states(shop):
    return {it.name.partition(".")[2]: it.state for it in (await shop.client.graph()).nodes}


async def problems(shop):
    found = (await shop.client.attention()).problems
    return {
        kind: [(it.name, it.execution, *it.remedies) for it in listed.first]
        for kind, listed in found.items()
        if listed.count
    }


@pytest.fixture
async def loaded(shop):
    deliver(shop, 1, "1,5,north", "2,20,north")
    await shop.define(SHOP)
    assert {*(await states(shop)).values()} == {"not built"}
    await shop.run("daily")
    return shop


async def test_a_run_in_a_destination_neither_mends_nor_fails_a_stage(loaded):
    assert (await states(loaded))["large"] == "fresh"
    bad = deliver(loaded, 2, "3,0,north")
    there = await loaded.run("elsewhere", expect="failed")
    assert (await states(loaded))["shares"] == "fresh"
    assert [it[1] for found in (await problems(loaded)).values() for it in found] == [there.id]

    await loaded.run("orders")
    failed = await loaded.run("shares", expect="failed")
    bad.unlink()
    await loaded.rebuild("elsewhere", full=True)
    node = (await loaded.client.stage("shares")).node
    assert (node.state, node.last_execution) == ("failed", failed.id)
    assert "division by zero" in node.failure.error

    loaded.write("orders/3.csv", '"never closed')
    await loaded.run("daily", expect="failed")  # which skips it
    assert (await states(loaded))["shares"] == "failed"


async def test_each_problem_is_listed_with_its_remedies_until_it_is_mended(loaded):
    assert await problems(loaded) == {}
    deliver(loaded, 2, "3,0,south")
    held = await loaded.run("daily", expect="failed")
    assert await problems(loaded) == {
        "held": [("shop.daily", held.id, "resume", "publish", "discard")]
    }
    found = await states(loaded)
    assert (found["orders"], found["shares"]) == ("held", "failed")

    await loaded.rollback(execution=held.id)
    assert await problems(loaded) == {"failed": [("shop.daily", held.id, "repeat")]}

    deliver(loaded, 2, "3,1,south")
    await loaded.run("daily")
    deliver(loaded, 3, "4,1,north")
    await loaded.run("orders")
    assert await problems(loaded) == {
        "stale": [("shop.shares", None, "refresh")],
        "warned": [("shop.orders", None, "inspect")],
    }
    attention = await loaded.client.attention()
    assert "2 stages after it" in attention.problems["stale"].first[0].why[0]
    assert [it.name for it in attention.schedules] == ["shop.daily"]


async def test_a_cancelled_run_mends_no_failure(shop):
    await shop.define("""
        queries: {q: {sql: "select 1 / param('n')::int as n from pg_advisory_xact_lock(7)"}}
        tracks: {far: {roots: [q], data_strategy: aside, on_failure: rollback}}
        data_strategies: {aside: {extracted: {mode: delta_merge}}}
    """)
    failed = await shop.run("far", params={"n": 0}, expect="failed")
    await shop.db.execute("select pg_advisory_lock(7)")
    handle = await shop.client.run("far", params={"n": 1})
    await shop.client.cancel(handle.id)
    await ended(handle, "cancelled")
    assert [it[1] for it in (await problems(shop))["failed"]] == [failed.id]


async def test_a_run_past_its_time_is_late(shop):
    await shop.define("""
        queries: {slow: {sql: select 1 as n from pg_advisory_xact_lock(7)}}
        tracks: {daily: {roots: [slow], late_after: 1h}}
    """)
    await shop.db.execute("select pg_advisory_lock(7)")
    run = await shop.client.run("daily")
    await shop.until("select exists (select from rerail.steps where status = 'running')")
    assert (await states(shop), await problems(shop)) == ({"slow": "running"}, {})
    await shop.db.execute("update rerail.executions set created_at = now() - interval '61 minutes'")
    assert await problems(shop) == {"late": [("shop.daily", run.id, "cancel")]}
    await shop.db.execute("select pg_advisory_unlock(7)")
    await ended(run)
    assert await problems(shop) == {}


async def test_the_graph_agrees_with_a_fresh_survey_after_each_change(loaded):
    async def agrees():
        nodes, fresh = (await loaded.client.graph()).nodes, (await loaded.client.status()).stages
        fields = {"name", "rows", "stale", "warnings", "history", "held_by"}
        assert [it.model_dump(include=fields) for it in nodes] == [
            it.model_dump(include=fields) for it in fresh
        ]

    await agrees()
    deliver(loaded, 2, "3,0,south")
    held = await loaded.run("daily", expect="failed")
    for change in (
        lambda: loaded.client.publish(held.id),
        lambda: loaded.client.rollback(execution=held.id),
        lambda: loaded.client.run("orders"),
        lambda: loaded.client.drop("tally"),
    ):
        await agrees()
        await ended(await change())
    await agrees()
    await loaded.define(SHOP.replace("100 /", "100 +"))
    for name in "shares", "tally":
        await agrees()
        await loaded.run(name)
    await agrees()


async def test_a_stage_has_its_checks_rejects_and_runs(loaded):
    deliver(loaded, 2, "1,6,south", "3,7,north", "4,,north")
    await loaded.run("orders")
    orders = await loaded.client.stage("orders")
    assert [(it.label, it.state) for it in orders.checks] == [
        ("not_null: amount", "passed"),
        ("values: region", "warned"),
    ]
    assert (orders.key, orders.rejected, orders.rejects.table) == (("id",), 1, "shop.rejects")
    assert [(it.rows.inserted, it.rows.updated) for it in orders.runs] == [(2, 0), (1, 1)]
    assert [it.rows.inserted for it in (await loaded.client.stage("rejects")).runs] == [0, 1]


async def test_rows_are_read_at_each_commit(loaded):
    client = loaded.client
    deliver(loaded, 2, "1,6,north", "3,7,north")
    await loaded.run("orders")
    await loaded.rollback("orders")
    commits = await client.commits("orders")
    assert [it.rows for it in commits] == [2, 3, 2]
    found = [await client.rows("orders", commit=it.id, where={"id": "1"}) for it in commits]
    assert [it.rows.rows[0][1] for it in found] == [5, 6, 5]
    assert await client.commits("orders", before=commits[1].id) == commits[2:]
    assert (await client.rows("orders", limit=1)).has_more
    with pytest.raises(NotFoundError, match="No commit"):
        await client.rows("orders", commit=commits[0].id + 1)
    await loaded.rollback("daily")
    with pytest.raises(RefusedError, match="no table"):
        await client.rows("orders")
    assert len((await client.rows("orders", commit=commits[-1].id)).rows.rows) == 2


async def test_the_graph_follows_a_table_that_a_virtual_stage_no_longer_reads(shop):
    definitions = """
        sources: {orders: {file: orders/*.csv}}
        queries:
          picked: {sql: select * from %s, table_strategy: virtual}
          tally: {sql: select count(*) as n from picked}
    """
    deliver(shop, 1, "1,5,north")
    await shop.define(definitions % "orders")
    await shop.run(roots=["orders"])
    await shop.define(definitions % "unnest(cast(null as int array))")
    await shop.client.graph()
    deliver(shop, 2, "2,5,north")
    await shop.run("orders")
    *_, tally = (await shop.client.graph()).nodes
    assert tally.stale and tally.stale == (await shop.status("tally")).stale


async def test_a_missed_tick_is_late_until_a_run_succeeds(loaded):
    await loaded.db.execute(
        "insert into rerail.ticks (name, at, outcome) values ('shop.daily', now(), 'missed')"
    )
    assert await problems(loaded) == {"late": [("shop.daily", None, "run")]}
    await loaded.run("daily")
    assert await problems(loaded) == {}


async def test_a_rollback_that_failed_is_listed_until_it_is_resumed(shop):
    mended = str(shop.folder / "mended")
    shop.write("jobs.py", f"def do(ctx): pass\ndef undo(ctx): open({mended!r}).close()\n")
    await shop.define("processes: {close: {tasks: {it: {python: 'jobs:do', undo: 'jobs:undo'}}}}")
    await shop.run("close")
    failed = await shop.rollback("close", expect="failed")
    assert await problems(shop) == {"failed": [("rollback of shop.close", failed.id, "resume")]}
    shop.write("mended", "")
    await ended(await shop.client.resume(failed.id))
    assert await problems(shop) == {}


async def test_the_graph_follows_an_edit_into_other_projects_and_a_removal(shop):
    async def stale():
        return {it.name: it.stale for it in (await shop.client.graph()).nodes}

    await shop.define("queries: {one: {sql: select 1 as n, shared: true}, gone: {sql: select 0}}")
    await shop.define("queries: {two: {sql: select * from shop.one}}", "other")
    await shop.run(roots=["shop.one"])
    assert await stale() == {"other.two": None, "shop.gone": None, "shop.one": None}
    await shop.define("queries: {one: {sql: select 2 as n, shared: true}}")
    assert await stale() == {
        "other.two": "shop.one is stale",
        "shop.one": "its definition has changed",
    }


async def test_a_discard_leaves_no_commit_and_no_stage_unbuilt(shop):
    deliver(shop, 1, "1,5,north")
    await shop.define(SHOP.replace("count(*) as n", "1 / (count(*) - 2) as n"))
    first = await shop.run("daily")
    bad = deliver(shop, 2, "2,5,north")
    held = await shop.run("daily", expect="failed")
    await shop.rollback(execution=held.id)
    assert (await states(shop))["large"] == "fresh"
    assert [it.execution for it in await shop.client.commits("orders")] == [first.id]
    bad.unlink()
    undo = await shop.rollback(execution=first.id)
    assert (await states(shop))["large"] == "not built"
    redo = await ended(await shop.client.redo(undo.id))
    commits = await shop.client.commits("orders")
    assert [it.execution for it in commits] == [redo.id, undo.id, first.id]


async def test_a_stage_is_offered_the_destinations_that_run_it_or_have_it(shop):
    deliver(shop, 1, "1,5,north")
    await shop.define(SHOP)
    await shop.run("elsewhere")
    narrower = SHOP.replace("data_strategy: aside", "data_strategy: aside, exclude: [shares]")
    await shop.define(narrower.replace("queries:", "queries:\n      apart: {sql: select 1}"))
    for name in ("orders", "rejects", "shares"):
        assert await shop.client.destinations(f"shop.{name}") == ["shop.elsewhere"]
    for name in ("apart", "daily", "unknown"):
        assert await shop.client.destinations(f"shop.{name}") == []
