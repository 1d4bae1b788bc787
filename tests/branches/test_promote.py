"""A promote equals an apply and a run, in one commit that can be undone."""

import pytest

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

BIG = """
queries:
  big:
    sql: select n, {} as v, random() as r from generate_series(1, 3000) n
    key: n
    indexes: [[v]]
tracks: {{daily: {{roots: big}}}}
"""
GATED = "select max(total) as total from revenue, public.gate"


async def test_tables_whose_inputs_have_not_moved_are_taken_over(shop):
    await in_production(shop)
    await tried(shop)
    promote = await shop.promote()
    assert actions(promote) == dict.fromkeys(["paid", "revenue", "best"], "taken over") | {
        "report": "rebuild"
    }
    assert await shop.rows("revenue") == await seen(shop, "revenue") == [("a", 6), ("b", 7)]
    assert "a,6" in (shop.folder / "out/revenue.csv").read_text()
    assert set(actions(await shop.run("daily")).values()) == {"skip"}
    assert not (await shop.define(WITH_REFUNDS)).changed
    commits = "select count(*) from rerail_data.commits where execution_id = $1"
    assert await shop.db.fetchval(commits, promote.id) == 1
    diff = await shop.client.diff(branch="b")
    assert (diff.definitions, diff.tables, diff.unknown) == ((), (), ())


async def test_the_others_run_first(shop):
    await in_production(shop)
    await tried(shop)
    deliver(shop, 2, (4, "b", -5))
    await shop.run("daily")
    assert "taken over" not in actions(await shop.promote()).values()
    assert await shop.rows("revenue") == [("a", 6), ("b", 2)]


async def test_so_does_one_that_calls_a_users_function(shop):
    await shop.db.execute("""
        create table public.rates as select 1 as rate;
        create function public.rate() returns int stable return (select rate from public.rates)""")
    await in_production(shop)
    await tried(shop, SHOP.replace("max(total)", "max(total) * public.rate()"))
    await shop.db.execute("update public.rates set rate = 5")
    await shop.promote()
    assert await shop.rows("best") == [(50,)]


async def test_so_do_the_readers_of_a_view_of_an_outside_table(shop):
    await shop.db.execute("create table public.rates as select 1 as rate")
    project = """queries:
      rates: {sql: table public.rates, table_strategy: view}
      latest: {sql: select rate * 1 from rates}
      log: {sql: select rate * 1 from rates, table_strategy: append}"""
    await shop.define(project)
    await shop.run(roots=["rates"])
    await shop.edit(project.replace("* 1", "* 10"))
    await shop.run("latest", branch="b")
    await shop.rebuild("log", branch="b")
    await shop.db.execute("update public.rates set rate = 5")
    await shop.promote()
    assert await shop.rows("latest") == await shop.rows("log") == [(50,)]


@pytest.mark.parametrize("edited", [SHOP, WITH_REFUNDS])
async def test_grants_come_and_go_with_the_definitions(shop, edited):
    may_read = "select has_table_privilege('public', 'shop.revenue', 'select')"
    await in_production(shop)
    await shop.edit(edited.replace("key: customer", "key: customer, grants: public"))
    promote = await shop.promote()
    assert await shop.db.fetchval(may_read)
    await shop.rollback(execution=promote.id)
    assert not await shop.db.fetchval(may_read)


async def test_an_edit_that_the_branch_has_not_run_is_run(shop):
    await in_production(shop)
    await tried(shop)
    await shop.edit(WITH_REFUNDS.replace("sum(", "min("))
    done = actions(await shop.promote())
    assert (done["paid"], done["revenue"], done["best"]) == ("taken over", "rebuild", "rebuild")
    assert await shop.rows("revenue") == [("a", -4), ("b", 7)]


@pytest.mark.slow
async def test_a_rollback_restores_tables_and_definitions_and_a_redo_both_again(shop):
    await in_production(shop)
    edit = WITH_REFUNDS.replace("  count:", "  new: {sql: select 1 as n}\n  counted:").replace(
        'as n from orders"', 'as n from orders", renamed_from: count'
    )
    await tried(shop, edit)
    assert await seen(shop, "counted") == [(3,)]
    promote = await shop.promote()
    for _ in range(2):
        assert [await shop.rows(it) for it in ("best", "new", "counted")] == [
            [(7,)],
            [(1,)],
            [(3,)],
        ]
        assert not (await shop.define(edit, dry_run=True)).changes
        undo = await shop.rollback(execution=promote.id)
        assert [await shop.rows(it) for it in ("best", "new", "count")] == [[(10,)], None, [(3,)]]
        assert "a,10" in (shop.folder / "out/revenue.csv").read_text()
        assert not (await shop.define(SHOP, dry_run=True)).changed
        await ended(await shop.client.redo(undo.id))


async def test_definitions_that_have_been_applied_anew_stay(shop):
    await in_production(shop)
    await tried(shop)
    promote = await shop.promote()
    later = WITH_REFUNDS.replace("count(*)", "count(id)")
    await shop.define(later)
    undo = await shop.rollback(execution=promote.id)
    assert "applied anew" in undo.notes[0]
    assert await shop.rows("best") == [(10,)]
    assert not (await shop.define(later, dry_run=True)).changed


async def test_one_that_changes_no_table(shop):
    await in_production(shop)
    scheduled = SHOP.replace("roots: orders", "roots: orders, schedule: {cron: 0 3 1 1 *}")
    await tried(shop, scheduled)
    assert await shop.client.schedules() == []
    promote = await shop.promote()
    assert [it.name for it in await shop.client.schedules()] == ["shop.daily"]
    await shop.rollback(execution=promote.id)
    assert await shop.client.schedules() == []


async def test_it_is_refused_until_the_branch_has_productions_edits(shop):
    await in_production(shop)
    await tried(shop)
    await shop.define(SHOP.replace("count(*)", "count(id)"))
    refused = await shop.promote(expect="rejected")
    assert (refused.exit_status, await shop.rows("best")) == (3, [(10,)])
    await tried(shop)
    assert "lacks the edits of shop.count" in (await shop.promote(expect="rejected")).error
    await tried(shop, WITH_REFUNDS.replace("count(*)", "count(id)"))
    await shop.promote()
    assert await shop.rows("best") == [(7,)]


@pytest.mark.parametrize("fault", ["step", "apply", "cancel"])
async def test_one_that_fails_changes_nothing(shop, fault):
    await shop.db.execute("create table public.gate as select")
    await in_production(shop)
    await tried(shop, WITH_REFUNDS.replace("select max(total) as total from revenue", GATED))
    applied = SHOP.replace("count(*)", "count(id)") if fault == "apply" else SHOP
    async with shop.connection() as holder, holder.transaction():
        await holder.execute("lock public.gate")
        handle = await shop.client.promote("b")
        await shop.until("select count(*) from pg_locks where not granted")
        assert await shop.rows("revenue") == [("a", 10), ("b", 7)]
        if fault == "step":
            await holder.execute("drop table public.gate")
        elif fault == "cancel":
            await ended(await shop.client.cancel(handle.id), "cancelled")
        await shop.define(applied)
    assert not (await ended(handle, "cancelled" if fault == "cancel" else "failed")).held
    assert await shop.rows("revenue") == [("a", 10), ("b", 7)]
    assert not (await shop.define(applied, dry_run=True)).changed
    await shop.run("daily")
    assert await shop.rows("revenue") == [("a", 10), ("b", 7)]


async def test_a_run_that_waits_behind_it_has_the_new_definitions(shop):
    await shop.db.execute("create table public.gate as select")
    await in_production(shop)
    await tried(shop, WITH_REFUNDS.replace("select max(total) as total from revenue", GATED))
    async with shop.connection() as holder, holder.transaction():
        await holder.execute("lock public.gate")
        promote, run = await shop.client.promote("b"), await shop.client.run("daily")
        await shop.until("select waits_for from rerail.executions where id = $1", run.id)
    await ended(promote), await ended(run)
    assert await shop.rows("best") == [(7,)]


@pytest.mark.parametrize("has_reader", [False, True])
async def test_a_large_table_is_moved_unless_someone_reads_it(shop, has_reader):
    file = "select pg_relation_filenode('rerail_data.heap_' || heap) from rerail_data.datasets"
    await in_production(shop, BIG.format(1))
    old = await shop.rows("big")
    await tried(shop, BIG.format(2))
    rows = await shop.rows("shop__b.big")
    before = await shop.db.fetchval(f"{file} where branch = 'b'")
    async with shop.connection() as reader, reader.transaction():
        await reader.execute("table shop__b.big" if has_reader else "select")
        handle = await shop.client.promote("b")
        await shop.until("select count(*) from shop.big where v = 2")
    promote = await ended(handle)
    assert await shop.rows("big") == rows
    assert (await shop.db.fetchval(file) == before) is not has_reader
    blamed = (await shop.client.blame("big", where="n = 1")).versions
    assert [(it.execution == promote.id, it.removed_by) for it in blamed] == [
        (False, promote.id),
        (True, None),
    ]
    assert (await shop.client.diff(promote.id)).tables[0].counts.updated == 3000
    undo = await shop.rollback(execution=promote.id)
    assert await shop.rows("big") == old
    await ended(await shop.client.redo(undo.id))
    assert await shop.rows("big") == rows
    await shop.run("daily")
    assert {row[1] for row in await shop.rows("big")} == {2}


async def test_a_hook_knows_the_branch_and_its_rows_there_are_not_promoted(shop):
    yaml = """
queries: {q: {sql: select 1 as n}}
stores: {s: {}}
analyses: {a: {python: "jobs:label", inputs: q, outputs: s}}
tracks: {daily: {roots: q}}
"""
    shop.write("jobs.py", "def label(ctx):\n    return {'s': [{'by': 'nobody'}]}\n")
    await in_production(shop, yaml)
    shop.write("jobs.py", "def label(ctx):\n    return {'s': [{'by': ctx.branch or 'main'}]}\n")
    await tried(shop, yaml)
    assert (await shop.client.sql("table shop.s", branch="b")).rows == [("b",)]
    await shop.promote()
    assert await shop.rows("s") == [("main",)]


async def test_each_stage_keeps_the_parameters_that_it_was_tried_with(shop):
    await in_production(shop)
    await tried(shop, SHOP.replace("> 0", "> param('least')::int"), params={"least": 8})
    deliver(shop, 2, (4, "b", 9))
    await shop.run("daily")
    await shop.promote()
    assert await shop.rows("revenue") == [("a", 10), ("b", 9)]


async def test_a_checkout_elsewhere_uses_and_keeps_productions_folder(shop):
    await in_production(shop)
    checkout = shop.write("../ci/shop/rerail.yaml", f"project: shop\n{WITH_REFUNDS}").parent
    await shop.client.apply(checkout, branch="b")
    await shop.run(branch="b")
    await shop.promote()
    deliver(shop, 2, (4, "b", -5))
    await shop.run("daily")
    assert "b,2" in (shop.folder / "out/revenue.csv").read_text()


async def test_two_branches_that_edit_one_stage(shop):
    indexed = SHOP.replace('amount > 0"', 'amount > 0", indexes: [[id]]')
    await in_production(shop)
    await tried(shop, branch="a")
    await tried(shop, indexed)
    await shop.promote("a")
    await tried(shop, indexed)
    assert "lacks the edits of shop.paid" in (await shop.promote(expect="rejected")).error


@pytest.mark.parametrize("is_rolled_back", [False, True])
async def test_a_branch_goes_on_after_its_promote(shop, is_rolled_back):
    await in_production(shop)
    await tried(shop)
    promote = await shop.promote()
    if is_rolled_back:
        await shop.rollback(execution=promote.id)
    await tried(shop, SHOP.replace("amount > 0", "amount < 0"))
    await shop.promote()
    assert await shop.rows("revenue") == [("a", -4)]


async def test_a_rollback_restores_definitions_beside_those_of_another_project(shop):
    await in_production(shop)
    await tried(shop)
    promote = await shop.promote()
    await shop.define("queries: {q: {sql: select 1 as n}}", "other")
    await shop.rollback(execution=promote.id)
    await shop.run("daily")
    await shop.run("other.q")
    assert await shop.rows("best") == [(10,)]


@pytest.mark.parametrize("strategy", ["overwrite", "virtual"])
async def test_a_stage_is_tried_with_productions_parameters(shop, strategy):
    yaml = SHOP.replace('> 0"', f"> param('least')::int\", table_strategy: {strategy}")
    deliver(shop, 1, (1, "a", 10), (3, "b", 7))
    await shop.define(yaml)
    await shop.run("daily", params={"least": 8})
    await tried(shop, yaml.replace("id, customer, amount", "id, customer, amount * 2 as amount"))
    await shop.promote()
    assert await shop.rows("revenue") == [("a", 20)]


@pytest.mark.parametrize("of_production", [{}, {"least": 1}])
async def test_only_the_new_parameters_of_a_trial_are_promoted(shop, of_production):
    yaml = SHOP.replace("> 0", "> coalesce(param('least')::int, 0)")
    deliver(shop, 1, (1, "a", 10), (3, "b", 7))
    await shop.define(yaml)
    await shop.run("daily", params=of_production)
    scaled = "id, customer, amount * param('by')::int as amount"
    await shop.edit(yaml.replace("id, customer, amount", scaled))
    await shop.run(branch="b", params={"least": 8, "by": 2})
    await shop.run("daily", params=of_production)
    await shop.promote()
    assert await shop.rows("revenue") == [("a", 20), ("b", 14)]


async def test_production_does_not_go_back_to_the_parameters_of_the_trial(shop):
    yaml = SHOP.replace("> 0", "> param('least')::int")
    deliver(shop, 1, (1, "a", 10), (3, "b", 7))
    await shop.define(yaml)
    await shop.run("daily", params={"least": 0})
    await tried(shop, yaml.replace("id, customer, amount", "id, customer, amount * 2 as amount"))
    await shop.run("daily", params={"least": 8})
    await shop.promote()
    assert await shop.rows("revenue") == [("a", 20)]


@pytest.mark.slow
@pytest.mark.parametrize(("value", "action"), [("ctx.branch", "rebuild"), ("None", "taken over")])
async def test_a_hook_that_knows_of_its_branch_runs_again(shop, value, action):
    await shop.define("stores: {s: {}}")
    shop.write("jobs.py", f"def f(ctx): return {{'s': [{{'at': {value} or 'production'}}]}}")
    await tried(shop, "stores: {s: {}}\nanalyses: {a: {python: 'jobs:f', outputs: s}}")
    assert actions(await shop.promote()) == {"a": action}
    assert await shop.rows("s") == [("production",)]


async def test_histories_and_exports_that_the_branch_has_not_run_are_left(shop):
    yaml = SHOP.replace('from revenue"', 'from revenue", table_strategy: append')
    await in_production(shop, yaml)
    await shop.edit(yaml.replace(" where amount > 0", ""))
    await shop.run("revenue", branch="b")
    assert sorted(actions(await shop.promote())) == ["paid", "revenue"]
    assert await shop.rows("best") == [(10,)]


async def test_a_cancel_after_its_commit_comes_too_late(shop):
    await in_production(shop)
    await tried(shop)
    async with shop.connection() as reader, reader.transaction():
        await reader.execute("table shop__b.best")  # so the branch cannot be emptied
        handle = await shop.client.promote("b")
        clearing = "select status = 'running' from rerail.steps where key = 'clear b'"
        await shop.until(clearing)
        await shop.client.cancel(handle.id)
    await ended(handle)
    assert await shop.rows("best") == [(7,)]
    assert not (await shop.define(WITH_REFUNDS, dry_run=True)).changed
