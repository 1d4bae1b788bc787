import shutil

import pytest

from tests.destinations.support import FAR, clean_up, define, deliver
from tests.redo.support import PIPELINE, load, redo, state


async def refusal(shop, rollback):
    before = await state(shop)
    refused = await redo(shop, rollback, "rejected")
    assert (refused.exit_status, await state(shop)) == (3, before)
    return refused.error


@pytest.fixture
async def undo(shop):
    await shop.define(PIPELINE % "merge")
    await load(shop, 1, "1,10")
    await load(shop, 2, "1,11\n2,20")
    return await shop.rollback("daily")


async def test_later_work_is_in_the_way_until_it_is_undone(shop, undo):
    later = await load(shop, 2, "1,12")
    assert f"Later work is in the way: execution {later.id}" in await refusal(shop, undo)
    assert "is no rollback" in await refusal(shop, later)
    await shop.rollback("daily")
    await redo(shop, undo)
    assert await shop.rows("orders") == [(1, 11), (2, 20)]
    refused = await shop.rollback(execution=undo.id, expect="rejected")
    assert f"rerail redo {undo.id}" in refused.error
    assert "was refused" in await refusal(shop, refused)
    await shop.rollback("daily")
    assert "rolled back again" in await refusal(shop, undo)


async def test_rollbacks_are_redone_newest_first(shop, undo):
    deeper = await shop.rollback("daily")
    assert f"rerail redo {deeper.id}" in await refusal(shop, undo)
    await redo(shop, deeper)
    await redo(shop, undo)
    reader, input_ = await shop.rollback("total"), await shop.rollback("orders")
    assert f"rerail redo {input_.id}" in await refusal(shop, reader)


async def test_a_file_that_was_changed_or_is_gone(shop, undo):
    file = shop.folder / "out/total.csv"
    file.write_text("mine")
    assert "has been changed since the rollback" in await refusal(shop, undo)
    file.unlink()
    shutil.rmtree(file.parent / ".rerail-undo")
    assert "no longer in .rerail-undo" in await refusal(shop, undo)


async def test_undo_data_that_has_expired(shop):
    await shop.define("keep_runs: 1\n" + PIPELINE % "merge")
    for number in range(3):
        await load(shop, number, f"1,{number}")
    older, _ = await shop.rollback("daily"), await shop.rollback("daily")
    await clean_up(shop, 8)
    assert "shop.orders, shop.report, shop.total is no longer" in await refusal(shop, older)
    assert len([*shop.folder.glob("out/.rerail-undo/*.undone")]) == 1


async def test_a_discarded_run_is_not_published(shop):
    await shop.define(
        (PIPELINE % "merge").replace("from orders}", "from orders, checks: [{not_null: sum}]}")
    )
    await load(shop, 1, "1,10")
    await load(shop, 2, "1,", expect="failed")
    assert "never been published" in await refusal(shop, await shop.rollback("daily"))


@pytest.mark.parametrize("where", [FAR, f"{FAR}, database: new"])
async def test_a_destination_that_the_rollback_removed(shop, far, where):
    await define(shop, where)
    deliver(shop, 1)
    await shop.run("t")
    assert "undo data" in await refusal(shop, await shop.rollback("t"))
