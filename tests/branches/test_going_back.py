"""Retracts, redos and pruning in production, while a branch stands beside it."""

import pytest

from tests.branches.support import SHOP, WITH_REFUNDS, actions, deliver, in_production, seen, tried
from tests.branches.test_histories import APPENDED, FIRST, doubled
from tests.engine.harness import ended
from tests.retention.test_expiry import in_days

REVENUE = [("a", 6), ("b", 7)]


async def retract(shop, **options):
    return await ended(await shop.client.retract("orders", file="orders/2.csv", **options))


@pytest.mark.parametrize("edit", ["a query", "the source"])
async def test_a_promote_takes_over_no_retracted_row(shop, edit):
    yaml = WITH_REFUNDS
    if edit == "the source":
        yaml = yaml.replace("append}", "append, columns: {customer: varchar}}")
    deliver(shop, 2, (4, "b", 1000))
    await in_production(shop)
    await tried(shop, yaml)
    assert (await retract(shop)).notes == ()
    assert "taken over" not in actions(await shop.promote()).values()
    assert await shop.rows("revenue") == REVENUE


async def test_a_branchs_history_is_not_in_a_retracts_way_and_is_not_promoted(shop):
    await in_production(shop, APPENDED)
    deliver(shop, 2, (4, "b", 5))
    await shop.run(roots=["orders"], exclude=["log"])
    await tried(shop, doubled(APPENDED))
    assert (4, 10) in await seen(shop, "log")
    await retract(shop)
    await shop.promote()
    assert await shop.rows("log") == FIRST


async def test_what_a_branch_has_loaded_is_not_retracted_from_production(shop):
    await in_production(shop)
    deliver(shop, 2, (4, "b", 1000))
    run = await tried(shop, SHOP.replace("append}", "append, columns: {customer: varchar}}"))
    await shop.run("daily")
    await ended(await shop.client.retract(execution=run.id), "rejected")
    assert len(await shop.rows("orders")) == 4


@pytest.mark.slow
async def test_a_redo_passes_a_branch_by_and_its_promote_has_the_rows(shop):
    await in_production(shop)
    deliver(shop, 2, (4, "b", 1000))
    await shop.run("daily")
    rollback = await shop.rollback("daily")
    await tried(shop)
    await ended(await shop.client.redo(rollback.id))
    await shop.promote()
    assert await shop.rows("revenue") == [("a", 6), ("b", 1007)]


async def test_a_promote_of_retracted_rows_is_not_redone(shop):
    deliver(shop, 2, (4, "b", 1000))
    await in_production(shop)
    await tried(shop)
    rollback = await shop.rollback(execution=(await shop.promote()).id)
    await retract(shop)
    await ended(await shop.client.redo(rollback.id), "rejected")
    assert await shop.rows("best") == [(10,)]


@pytest.mark.slow
@pytest.mark.parametrize("yaml", [SHOP, APPENDED], ids=["derived", "history"])
async def test_pruning_leaves_a_branch_whole_and_takes_its_undo_data(shop, yaml):
    yaml = f"keep_runs: 0\nkeep_history: 1d\n{yaml}"
    edited = doubled(yaml).replace(" where amount > 0", "")
    await in_production(shop, yaml)
    for number in (2, 3, 4):
        await tried(shop, edited)
        deliver(shop, number, (number + 2, "b", 1))
        await shop.run(roots=["orders"], exclude=["log"] if "log" in yaml else [])
    await shop.run(branch="b")
    earlier_files = ".rerail/branches/**/.rerail-undo/*"
    assert len([*shop.folder.glob(earlier_files)]) >= ("exports" in yaml)
    await ended(await shop.client.cleanup(as_of=in_days(10)))
    assert "undo data" not in str(await shop.client.preview_cleanup(as_of=in_days(10)))
    assert not [*shop.folder.glob(earlier_files)]
    await shop.run(branch="b")
    await shop.promote()
    if "log" in yaml:
        assert await shop.rows("log") == [*FIRST, (4, 2), (5, 2), (6, 2)]
    else:
        assert await shop.rows("revenue") == [("a", 6), ("b", 10)]
    assert not (shop.folder / ".rerail/branches/b").exists()


async def test_a_branch_is_read_where_production_has_undone_its_table(shop):
    first = await in_production(shop)
    await shop.rollback(execution=first.id)
    await tried(shop)
    assert await seen(shop, "revenue") == REVENUE


@pytest.mark.parametrize("edited", ["orders", "log"])
async def test_a_fork_starts_again_after_a_retract_that_only_updates_rows(shop, edited):
    yaml = """
sources:
  orders: {file: "orders/*.csv", table_strategy: merge, key: id}
queries:
  log: {sql: 'select id + 0 as id, amount from orders', table_strategy: append, history: true}
"""
    edits = {"orders": ("id}", "id, columns: {customer: varchar}}"), "log": ("+ 0", "* 1")}
    await shop.define(yaml)
    for number, amount in (1, 10), (2, 1000):
        deliver(shop, number, (1, "a", amount))
        await shop.run("orders")
        if number == 1:
            await shop.run("log")
    await tried(shop, yaml.replace(*edits[edited]))
    assert (1, 1000) in await seen(shop, "log")
    await retract(shop, accept=["log"])
    await shop.run(branch="b")
    assert {*await seen(shop, "log")} == {(1, 10)}
    await shop.promote()
    assert {*await shop.rows("log")} == {(1, 10)}
