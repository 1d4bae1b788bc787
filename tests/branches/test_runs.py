"""What a branch builds, and what it reads."""

from datetime import UTC, datetime, timedelta

import pytest

from rerail.schemas.errors import NotFoundError, UsageError
from tests.branches.support import (
    SHOP,
    WITH_REFUNDS,
    actions,
    deliver,
    in_production,
    seen,
    tried,
)
from tests.engine.harness import ended

SCHEMAS = "select count(*) from pg_namespace where nspname = 'shop__b'"


async def test_it_builds_the_edit_and_what_follows_and_reads_the_rest(shop):
    await in_production(shop)
    run = await tried(shop)
    assert (run.branch, sorted(actions(run))) == ("b", ["best", "paid", "report", "revenue"])
    assert await shop.rows("shop__b.revenue") == [("a", 6), ("b", 7)]
    assert await seen(shop, "revenue") == [("a", 6), ("b", 7)]
    assert await seen(shop, "count") == [(3,)]
    assert await shop.rows("shop__b.count") is None
    assert await shop.rows("revenue") == [("a", 10), ("b", 7)]
    assert "a,10" in (shop.folder / "out/revenue.csv").read_text()
    assert "a,6" in (shop.folder / ".rerail/branches/b/shop.report/revenue.csv").read_text()
    assert set(actions(await shop.run("daily")).values()) == {"skip"}


async def test_another_run_builds_only_what_has_changed_since(shop):
    await in_production(shop)
    await tried(shop)
    assert set(actions(await tried(shop)).values()) == {"skip"}
    again = await tried(shop, WITH_REFUNDS.replace("max(", "min("))
    assert [name for name, action in actions(again).items() if action != "skip"] == ["best"]
    deliver(shop, 2, (4, "b", -5))
    await shop.run("daily")
    await shop.run(branch="b")
    assert await seen(shop, "best") == [(2,)]


async def test_an_edit_that_is_taken_back_leaves_no_table(shop):
    await in_production(shop)
    before = await shop.physical_tables()
    await tried(shop)
    assert actions(await tried(shop, SHOP)) == {}
    assert await seen(shop, "revenue") == [("a", 10), ("b", 7)]
    assert await shop.physical_tables() == before
    assert not (shop.folder / ".rerail/branches/b").exists()


async def test_a_name_narrows_it_to_that_and_its_inputs(shop):
    await in_production(shop)
    await shop.edit(WITH_REFUNDS)
    assert sorted(actions(await shop.run("revenue", branch="b"))) == ["paid", "revenue"]
    assert actions(await shop.run("count", branch="b")) == {}
    plan = await shop.client.plan(branch="b")
    assert [(it.stage, it.action) for it in plan.steps[:3]] == [
        ("shop.paid", "skip"),
        ("shop.revenue", "skip"),
        ("shop.best", "rebuild"),
    ]
    status = {it.name: it for it in (await shop.client.status(branch="b")).stages}
    assert [(it.branch, it.rows) for it in map(status.get, ("shop.paid", "shop.orders"))] == [
        ("b", 3),
        (None, 3),
    ]


async def test_it_builds_the_inputs_that_production_has_not(shop):
    deliver(shop, 1, (1, "a", 10))
    await tried(shop)
    assert await seen(shop, "best") == [(10,)]
    assert await shop.rows("orders") is None
    await shop.promote()
    assert await shop.rows("best") == [(10,)]


async def test_several_projects(shop):
    shared = SHOP.replace("key: customer", "key: customer, shared: true")
    await in_production(shop, shared)
    await shop.define("queries: {all: {sql: select sum(total)::int from shop.revenue}}", "finance")
    await shop.run("finance.all")
    await tried(shop, shared.replace(" where amount > 0", ""))
    assert await shop.rows("finance__b.all") == [(13,)]
    await shop.promote()
    assert await shop.rows("finance.all") == [(13,)]


async def test_a_rollback_means_the_branch(shop):
    first = await in_production(shop)
    await tried(shop)
    await tried(shop, SHOP.replace("amount > 0", "amount > 8"))
    undo = await shop.rollback(branch="b")
    assert await seen(shop, "revenue") == [("a", 6), ("b", 7)]
    await ended(await shop.client.redo(undo.id))
    assert await seen(shop, "revenue") == [("a", 10)]
    await shop.rollback("best", branch="b")
    assert await seen(shop, "best") == [(7,)]
    for what in ({"name": "count"}, {"name": "daily"}, {"execution": first.id}):
        await shop.rollback(**what, branch="b", expect="rejected")
    assert await shop.rows("count") == [(3,)]


async def test_a_failed_run_is_held_and_resumed_in_the_branch(shop):
    await in_production(shop)
    failed = await tried(shop, WITH_REFUNDS.replace("max(total)", "1 / 0"), expect="failed")
    assert await seen(shop, "revenue") == [("a", 10), ("b", 7)]
    assert (await shop.client.status()).held == ()
    assert [it.id for it in (await shop.client.status(branch="b")).held] == [failed.id]
    await shop.edit(WITH_REFUNDS)
    await ended(await shop.client.resume(failed.id))
    assert (await seen(shop, "best"), await shop.rows("best")) == ([(7,)], [(10,)])


@pytest.mark.parametrize("is_renamed", [False, True])
async def test_users_views_are_read_through(shop, is_renamed):
    await in_production(shop)
    await shop.db.execute("create view public.top as select max(total) from shop.revenue")
    renamed = WITH_REFUNDS.replace("revenue", "sales").replace(
        "key:", "renamed_from: revenue, key:"
    )
    await tried(shop, renamed if is_renamed else WITH_REFUNDS)
    assert (await shop.client.sql("table public.top", branch="b")).rows == [(7,)]


async def test_stages_and_checks_read_its_tables_through_users_views(shop):
    await in_production(shop)
    await shop.db.execute("""
        create table public.paid as select 100 as bonus;
        create view public.sums as select total + bonus as total from shop.revenue, paid;
        create view public.top as select max(total) as total from public.sums""")
    readers = """queries:
  copied: {sql: "select public.top.total from public.top where exists (table paid)"}
  shown: {sql: table public.top, table_strategy: view}
  checked: {sql: select 1 as n, checks: [{sql: select from public.top where total < 110, severity: warn}]}
"""  # noqa: E501
    await shop.define(SHOP.replace("queries:\n", readers))
    await shop.run(roots=["orders", "checked"])
    run = await tried(shop, WITH_REFUNDS.replace("queries:\n", readers))
    assert await seen(shop, "copied") == await seen(shop, "shown") == [(107,)]
    assert any("failed for 1 row" in text for it in run.steps for text in it.warnings)
    assert await shop.rows("copied") == await shop.rows("shown") == [(110,)]
    await shop.promote()
    assert await shop.rows("copied") == await shop.rows("shown") == [(107,)]


@pytest.mark.parametrize(("undone_in", "rows"), [("b", [(1,), (3,)]), (None, [])])
async def test_a_view_reads_what_the_name_of_an_undone_input_means(shop, undone_in, rows):
    project = SHOP.replace(
        "queries:", "queries:\n  ids: {sql: select id from paid, table_strategy: view}"
    )
    await in_production(shop, project)
    await tried(
        shop,
        project.replace("> 0", "> 9" if undone_in else "> 0").replace("id from", "+id as id from"),
    )
    await shop.rollback("paid", branch=undone_in, cascade=True)
    assert await seen(shop, "ids") == rows
    assert [row[:1] for row in await seen(shop, "paid")] == rows


async def test_deleting_leaves_nothing(shop):
    await in_production(shop)
    before = await shop.physical_tables()
    await tried(shop, WITH_REFUNDS.replace("max(total)", "1 / 0"), expect="failed")
    assert [it.name for it in await shop.client.branches()] == ["b"]
    await ended(await shop.client.delete_branch("b"))
    assert await shop.client.branches() == []
    assert (await shop.physical_tables(), await shop.db.fetchval(SCHEMAS)) == (before, 0)
    assert not (shop.folder / ".rerail/branches/b").exists()
    assert await shop.db.fetch("table rerail.turns") == []
    assert "no branch b" in (await shop.promote(expect="rejected")).error
    with pytest.raises(NotFoundError):
        await seen(shop, "revenue")
    await tried(shop)
    assert await seen(shop, "best") == [(7,)]


async def test_it_goes_after_two_weeks_without_use(shop):
    await in_production(shop)
    await tried(shop)
    for days, left in ((13, 1), (15, 0)):
        await ended(await shop.client.cleanup(as_of=datetime.now(UTC) + timedelta(days=days)))
        assert len(await shop.client.branches()) == await shop.db.fetchval(SCHEMAS) == left


@pytest.mark.parametrize("name", ["a.b", "B", 'x"; drop', "../x", "x" * 41])
async def test_a_bad_name(shop, name):
    with pytest.raises(UsageError, match="small letters"):
        await shop.edit(SHOP, name)


async def test_a_schema_of_someone_else_is_left_alone(shop):
    await in_production(shop)
    await shop.db.execute("create schema shop__b")
    assert "is not this branch's" in (await tried(shop, expect="failed")).error
    await ended(await shop.client.delete_branch("b"))
    assert await shop.db.fetchval(SCHEMAS) == 1
