"""What a branch's history has recorded while it was tried does not become production's past."""

import pytest

from tests.branches.support import SHOP, deliver, in_production, seen, tried
from tests.branches.test_histories import APPENDED, FIRST, doubled
from tests.engine.harness import ended


async def test_several_trials_give_one_snapshot(shop):
    yaml = SHOP.replace('from revenue"', 'from revenue", table_strategy: append')
    await in_production(shop, yaml)
    for _ in range(3):
        await tried(shop, yaml.replace("max(", "min("))
    await shop.promote()
    assert await shop.rows("best") == [(7,), (10,)]


@pytest.mark.parametrize("how", ["retract", "rollback"])
@pytest.mark.parametrize("has_taken_them", [False, True])
async def test_it_starts_again_when_production_takes_rows_back(shop, how, has_taken_them):
    await in_production(shop, APPENDED)
    deliver(shop, 2, (4, "b", 5))
    bad = await shop.run(roots=["orders"], exclude=[] if has_taken_them else ["log"])
    await tried(shop, doubled(APPENDED))
    if how == "retract" and not has_taken_them:
        await ended(await shop.client.retract(execution=bad.id))
    else:
        await shop.rollback(execution=bad.id)
    await shop.run(branch="b")
    assert await seen(shop, "log") == FIRST
    await shop.promote()
    assert await shop.rows("log") == FIRST


async def test_a_history_never_runs_again_with_parameters_of_the_past(shop):
    daily = "param('day') as day, max(total) as total from revenue\", table_strategy: append"
    yaml = SHOP.replace('max(total) as total from revenue"', daily)
    deliver(shop, 1, (1, "a", 10))
    await shop.define(yaml)
    await shop.run("daily", params={"day": "mon"})
    await tried(shop, yaml.replace("max(", "-max("))
    assert await seen(shop, "best") == [("mon", 10)]
    await shop.run(branch="b", params={"day": "tue"})
    await shop.run("daily", params={"day": "tue"})
    await shop.promote()
    assert await shop.rows("best") == [("mon", 10), ("tue", 10)]


@pytest.mark.parametrize("is_archived", [False, True])
async def test_a_sources_rebuild_is_repeated_only_with_all_its_files(shop, is_archived):
    deliver(shop, 2, (4, "b", 5))
    await in_production(shop)
    await shop.edit(SHOP.replace("append}", "append, columns: {customer: varchar}}"))
    await shop.rebuild("orders", branch="b")
    if is_archived:
        (shop.folder / "orders/1.csv").unlink()
    orders = (await shop.promote()).steps[0]
    assert (orders.action, len(await shop.rows("orders"))) == (
        "increment" if is_archived else "rebuild",
        4,
    )
