from datetime import UTC, datetime

import pytest

from tests.engine.harness import counts, ended, statuses

PIPELINE = """
sources:
  orders: {file: 'in/*.csv', table_strategy: %s, key: [id]}
queries:
  total: {sql: select sum(amount) from orders}
exports:
  report: {input: total, file: out/total.csv}
tracks:
  daily: {roots: [report]}
"""


async def redo(shop, rollback, expect="succeeded"):
    """A preview must agree with it."""
    preview = await shop.client.preview_redo(rollback.id)
    execution = await ended(await shop.client.redo(rollback.id), expect)
    if expect != "failed":
        assert preview.refusal == execution.error
    return execution


async def load(shop, name, rows, target="daily", header="id,amount", **options):
    shop.write(f"in/{name}.csv", f"{header}\n{rows}\n")
    return await shop.run(target, **options)


async def state(shop):
    file = shop.folder / "out/total.csv"
    exported = file.read_text() if file.exists() else None
    return await shop.rows("orders"), await shop.rows("total"), exported


async def is_idle(shop, name="daily"):
    is_stale = any(it.stale for it in (await shop.client.status()).stages)
    planned = {step.action for step in (await shop.client.plan(name)).steps}
    return not is_stale and planned == {"skip"}


@pytest.mark.parametrize("strategy", ["merge", "append", "overwrite"])
async def test_a_track_goes_back_and_forth_with_no_file_read(shop, strategy):
    await shop.define(PIPELINE % strategy)
    await load(shop, 1, "1,10\n2,20")
    before = await state(shop)
    second = await load(shop, 2, "3,1.5,x", header="id,amount,note")
    after = await state(shop)
    undo = await shop.rollback("daily")
    (shop.folder / "in").rename(shop.folder / "away")
    for _ in range(2):
        again = await redo(shop, undo)
        assert await state(shop) == after
        assert counts(again) == counts(second)
        shown = await shop.client.show(second.id)
        assert (shown.undone, {*statuses(shown).values()}) == ("none", {"succeeded"})
        assert (await shop.client.show(undo.id)).undone == "all"
        undo = await shop.rollback(execution=again.id)
        assert await state(shop) == before
    await redo(shop, undo)
    (shop.folder / "away").rename(shop.folder / "in")
    assert await is_idle(shop)
    assert (await shop.client.diff(second.id)).tables[0].counts.inserted
    await shop.rollback("daily")
    assert await state(shop) == before
    assert (await shop.client.show(second.id)).undone == "all"


async def test_several_runs_come_back_in_one_commit_from_no_table_at_all(shop):
    await shop.define(PIPELINE % "merge")
    start = datetime.now(UTC)
    for number, rows in enumerate(["1,10\n2,20", "2,21\n3,30", "2,22\n1,11"]):
        await load(shop, number, rows)
    after = await state(shop)
    undo = await shop.rollback("daily", to=start)
    await shop.physical_tables()
    assert await state(shop) == (None, None, None)
    again = await redo(shop, undo)
    assert await state(shop) == after and await is_idle(shop)
    commits = "select count(*) from rerail_data.commits where execution_id = $1"
    assert await shop.db.fetchval(commits, again.id) == 1
    assert "redone already" in (await redo(shop, undo)).notes[0]
