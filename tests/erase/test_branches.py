"""Branches beside an erase: none keeps the value, and none counts as production's."""

import pytest

from tests.engine.harness import ended
from tests.erase.support import ADA, PROJECT, deliver, erase, load, traces

EDITED = PROJECT.replace("select id, email", "select -id as id, email")


async def in_a_branch(shop, yaml=EDITED, **options):
    await shop.define(PROJECT)
    await load(shop, 1, f"1,{ADA}", "2,bob")
    await shop.edit(yaml)
    return await shop.run(branch="b", **options)


@pytest.mark.parametrize("then", ["stays", "is rolled back", "is deleted", "is promoted"])
async def test_no_branch_keeps_the_value(shop, then):
    await in_a_branch(shop)
    if then == "is rolled back":
        rollback = await shop.rollback(branch="b")
    elif then == "is deleted":
        await ended(await shop.client.delete_branch("b"))
    elif then == "is promoted":
        promotion = await shop.promote()
    assert (await shop.client.preview_erase("people", match={"email": ADA})).histories == ()
    await erase(shop)
    if then == "is rolled back":
        await ended(await shop.client.redo(rollback.id), "rejected")
    elif then == "is promoted":
        await shop.rollback(execution=promotion.id)
        assert await shop.rows("mails") == [(2, "bob")]
    assert await traces(shop) == []


async def test_the_error_of_a_deleted_branch_goes(shop):
    failed = await in_a_branch(
        shop, PROJECT.replace("id, email", "id, email::int"), expect="failed"
    )
    assert ADA in failed.error
    await ended(await shop.client.delete_branch("b"))
    await erase(shop)
    assert await traces(shop) == []


async def test_a_branchs_source_tells_no_key_and_loads_no_erased_row(shop):
    swapped = PROJECT.replace("key: id", "key: id, rename_columns: {id: other, other: id}")
    await shop.define(PROJECT)
    deliver(shop, 1, f"1,{ADA},2", "2,bob,1", header="id,email,other")
    await shop.run("daily")
    await shop.edit(swapped)
    await shop.rebuild("people", branch="b")
    preview = await shop.client.preview_erase("people", match={"email": ADA})
    assert preview.tables == {"shop.people": 1}
    await erase(shop)
    assert await shop.rows("mails") == [(2, "bob")]
    await shop.rebuild("people", branch="b")
    assert await traces(shop) == []
