"""One data strategy never takes what another has written."""

import pytest

from tests.destinations.support import STAGES, clean_up, deliver, orders
from tests.engine.harness import ended


async def use(shop, **extracted):
    """The console's track `t` gets a new strategy, and the one before is deleted."""
    former = await shop.client.strategies()
    for it in former:
        await shop.client.delete_strategy(it.name, force=True)
    name = f"{former[0].name}s" if former else "s"
    await shop.client.save_strategy(name, {"extracted": {"schema": "raw", **extracted}})
    track = {"roots": ["orders"], "exclude": ["total"], "data_strategy": name}
    await shop.client.save_track("t", track)


@pytest.fixture
async def left(shop):
    """A table that has outlived its file, under a strategy with a long period."""
    await shop.define(STAGES)
    await use(shop, delete_after_days=100)
    deliver(shop, 1)
    await shop.run("t")
    (shop.folder / "orders/1.csv").unlink()
    deliver(shop, 2)
    return shop


@pytest.mark.parametrize(
    ("settings", "harm"),
    [({"mode": "overwrite"}, "overwrite"), ({"delete_after_days": 1}, "deleted after 1 day")],
)
async def test_what_a_deleted_strategy_left_is_not_lost_to_the_next(left, home, settings, harm):
    await use(left, **settings)
    error = (await left.run("t", expect="failed")).error
    assert harm in error and "rerail drop shop.orders --track console.t" in error
    await clean_up(left, days=2)
    assert await home.rows("raw.shop__orders") == orders(1)

    await ended(await left.client.drop("shop.orders", track="console.t"))
    await left.run("t")
    assert await home.rows("raw.shop__orders") == orders(2)


async def test_a_strategy_that_loses_nothing_goes_on_with_what_was_left(left, home):
    await use(left, delete_after_days=100)
    await left.run("t")
    assert await home.rows("raw.shop__orders") == orders(1, 2)


async def test_a_run_does_not_take_a_schema_that_has_the_name_of_its_own(shop, home):
    await shop.define(STAGES)
    deliver(shop, 1)
    await use(shop, schema="raw_2")
    await shop.run("t")
    await use(shop, mode="new_schema", delete_after_days=1)
    deliver(shop, 2)
    second = await shop.run("t", expect="failed")
    assert (second.id, "raw_2 is that of another track" in second.error) == (2, True)
    await shop.run("t")
    assert await home.rows("raw_3.shop__orders") == orders(1, 2)

    await use(shop, schema="raw_3")
    assert "would overwrite" in (await shop.run("t", expect="failed")).error
    await clean_up(shop, days=2)
    assert await home.schemas() == ["raw_2"]
    assert await home.rows("raw_2.shop__orders") == orders(1)
