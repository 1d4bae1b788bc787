"""Edits, runs and promotes that follow one another in one branch."""

from tests.branches.support import WITH_REFUNDS, in_production, tried


async def test_a_stage_is_edited_again_in_the_branch_that_promoted_it(shop):
    await in_production(shop)
    await tried(shop)
    await shop.promote()
    await tried(shop, WITH_REFUNDS.replace("amount from orders", "-amount as amount from orders"))
    await shop.promote()
    assert await shop.rows("revenue") == [("a", -6), ("b", -7)]
