"""Rows from format 1 know only their load."""

import pytest

from tests.formats.test_formats import recorded
from tests.retract.support import retract

__all__ = ["recorded"]


@pytest.mark.parametrize("recorded", [1], indirect=True)
async def test_a_merge_from_before_the_upgrade_goes_back_by_its_undo_data(recorded):
    shop, _ = recorded
    await retract(shop, "orders", file="in/1.csv", accept=["alerts"])
    rows = await shop.rows("orders")
    assert [row[:3] for row in rows] == [(1, "Rome", 2.5), (2, "Rome", 2), (4, "Oslo", 1)]
    assert [it.matches for it in await shop.client.verify("totals")] == [True]
    await shop.rebuild("orders")
    assert await shop.rows("orders") == rows
