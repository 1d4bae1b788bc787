from datetime import UTC, datetime

import pytest

from rerail.schemas.errors import ConflictError
from tests.destinations.support import FAR, age, clean_up, define, deliver, orders
from tests.engine.harness import counts, ended, statuses
from tests.engine.processes import JOBS, calls
from tests.erase import support as erasing
from tests.erase.support import erase
from tests.redo.support import PIPELINE, is_idle, load, redo, state


@pytest.mark.parametrize("strategy", ["merge", "append"])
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


@pytest.mark.parametrize("with_reader", [False, True])
async def test_a_large_overwrite_switches_heaps_unless_a_reader_is_in_the_way(shop, with_reader):
    await shop.define("queries: {big: {sql: 'select generate_series(1, param(''n'')::int) as n'}}")
    for n in ("3000", "4000"):
        await shop.run("big", params={"n": n})
    undo = await shop.rollback("big")
    heaps = {*await shop.physical_tables()}
    async with shop.connection() as reader, reader.transaction():
        if with_reader:
            await reader.execute("table shop.big")
        assert counts(await redo(shop, undo)) == (4000, 0, 3000)
    assert len(await shop.rows("big")) == 4000
    assert with_reader or {*await shop.physical_tables()} == heaps
    undo = await shop.rollback("big")
    assert len(await shop.rows("big")) == 3000
    await redo(shop, undo)
    assert len(await shop.rows("big")) == 4000


async def test_a_large_table_gets_back_a_column_and_a_key(shop):
    await shop.define(PIPELINE % "merge")
    await load(shop, 1, "\n".join(f"{n},1" for n in range(2500)), "orders")
    before = await shop.rows("orders")
    await load(shop, 2, "7,2,x\n9000,3,y", "orders", header="id,amount,note")
    after = await shop.rows("orders")
    again = await redo(shop, await shop.rollback("orders"))
    assert (await shop.rows("orders"), counts(again)) == (after, (1, 1, 0))
    await shop.rollback(execution=again.id)
    assert await shop.rows("orders") == before


async def test_of_equal_rows_only_those_go_that_had_gone(shop):
    await shop.define(
        "sources: {orders: {file: in/*.csv, table_strategy: append, changed_files: replace}}"
    )
    await load(shop, 1, "1,\n1,\n1,\n2,5", "orders")
    start = datetime.now(UTC)
    await load(shop, 1, "1,\n3,6\n1,", "orders")
    await load(shop, 1, "1,\n4,7", "orders")
    await redo(shop, await shop.rollback("orders", to=start))
    assert await shop.rows("orders") == [(1, None), (4, 7)]
    assert await is_idle(shop, "orders")


async def test_tombstones_come_back(shop):
    await shop.define("""
        sources:
          orders:
            {file: in/*.csv, table_strategy: merge, key: id, latest_by: at, deleted_when: gone}
    """)
    header = "id,at,gone"
    await load(shop, 1, "1,1,false\n2,1,false", "orders", header=header)
    await load(shop, 2, "1,5,true", "orders", header=header)
    await redo(shop, await shop.rollback("orders"))
    await load(shop, 3, "1,3,false", "orders", header=header)
    assert await shop.rows("orders") == [(2, 1, False)]


async def test_erased_rows_do_not_come_back(shop):
    await shop.define("sources: {orders: {file: in/*.csv, table_strategy: merge, key: id}}")
    await load(shop, 1, "1,10\n2,20", "orders")
    await load(shop, 2, "1,11\n2,21\n3,30", "orders")
    undo = await shop.rollback("orders")
    await erase(shop, "orders", id="2")
    assert counts(await redo(shop, undo)) == (1, 1, 0)
    assert await shop.rows("orders") == [(1, 11), (3, 30)]
    assert (await shop.status("orders")).rows == 2


@pytest.mark.parametrize("was_built", [False, True])
async def test_what_an_erase_has_purged_is_computed_again(shop, was_built):
    await shop.define(erasing.PROJECT)
    if was_built:
        await erasing.load(shop, 1, "1,bob@example.org")
    await erasing.load(shop, 2, f"2,{erasing.ADA}", "3,cy@example.org")
    undo = await shop.rollback("daily")
    await erase(shop)
    before = await shop.rows("mails")
    again = await redo(shop, undo)
    left = [(1, "bob@example.org")] * was_built + [(3, "cy@example.org")]
    assert await shop.rows("people") == await shop.rows("mails") == left
    assert "cy@" in (shop.folder / "out/list.csv").read_text()
    assert await erasing.traces(shop) == []
    assert not any(it.stale for it in (await shop.client.status()).stages)
    undo = await shop.rollback(execution=again.id)
    assert await shop.rows("people") == await shop.rows("mails") == before
    await redo(shop, undo)
    assert await shop.rows("mails") == left
    await shop.rollback("daily")
    assert await shop.rows("people") == await shop.rows("mails") == before


async def test_a_retract_is_redone(shop):
    await shop.define(PIPELINE % "merge")
    for number, rows in enumerate(["1,10", "1,99\n2,99", "3,30"]):
        await load(shop, number, rows)
    retract = await ended(await shop.client.retract("orders", file="in/1.csv"))
    after = await state(shop)
    await redo(shop, await shop.rollback(execution=retract.id))
    await shop.run("daily")
    assert await state(shop) == after


SAGA = """
queries:
  a: {sql: select 1, table_strategy: append}
  b: {sql: select 2, table_strategy: append}
  c: {sql: table b}
  bad: {sql: "select 1 / param('n')::int from c"}
tracks:
  rest: {roots: [c, bad]}
processes:
  child: {tasks: {b: {stage: b}}}
  p:
    tasks:
      a: {stage: a}
      book: {python: "jobs:book", undo: "jobs:unbook", after: a}
      in: {process: child, after: book}
      rest: {track: rest, after: in}
"""


async def test_a_process_tree_comes_back_and_its_tasks_are_listed(shop):
    shop.write("jobs.py", JOBS)
    await shop.define(SAGA)
    run = await shop.run("p", params={"n": "1"})
    again = await redo(shop, await shop.rollback("p", children=True))
    assert [await shop.rows(it) for it in "abc"] == [[(1,)], [(2,)], [(2,)]]
    assert "Python task book" in again.notes[0]
    shown = await shop.client.show(run.id)
    assert (statuses(shown)["in"], statuses(shown)["book"]) == ("succeeded", "rolled_back")
    assert (shown.undone, (await shop.client.show(run.children[0])).undone) == ("partial", "none")
    await shop.rollback("p", children=True)
    assert [await shop.rows(it) for it in "abc"] == [None] * 3
    assert [call[0] for call in calls(shop)] == ["book", "unbook"]


async def test_a_compensation_is_redone_without_what_was_never_published(shop):
    shop.write("jobs.py", JOBS)
    await shop.define(SAGA)
    failed = await shop.run("p", params={"n": "0"}, expect="failed")
    again = await redo(shop, await shop.client.show(failed.compensation))
    assert [await shop.rows(it) for it in "abc"] == [[(1,)], [(2,)], None]
    assert "shop.c that was never published" in again.notes[-1]


async def test_a_rollback_that_stopped_half_way_is_redone_and_not_resumed(shop):
    shop.write("jobs.py", JOBS)
    await shop.define(SAGA)
    await shop.run("p", params={"n": "1"})
    shop.write("unbook fails", "")
    undo = await shop.rollback("p", children=True, expect="failed")
    assert await shop.rows("b") is None
    await redo(shop, undo)
    assert [await shop.rows(it) for it in "abc"] == [[(1,)], [(2,)], [(2,)]]
    with pytest.raises(ConflictError, match="taken back"):
        await shop.client.resume(undo.id)


async def test_a_resumed_rollback_is_redone_whole(shop):
    shop.write("jobs.py", JOBS)
    await shop.define(SAGA)
    await shop.run("p", params={"n": "1"})
    flag = shop.write("unbook fails", "")
    undo = await shop.rollback("p", children=True, expect="failed")
    flag.unlink()
    await ended(await shop.client.resume(undo.id))
    await redo(shop, undo)
    assert [await shop.rows(it) for it in "abc"] == [[(1,)], [(2,)], [(2,)]]


async def test_a_redo_that_fails_publishes_nothing_and_is_resumed(shop):
    await shop.define(PIPELINE % "merge")
    await load(shop, 1, "1,10")
    after = await state(shop)
    undo = await shop.rollback("daily")
    await shop.db.execute("create table shop.total ()")
    failed = await redo(shop, undo, "failed")
    await shop.db.execute("drop table shop.total")
    assert await state(shop) == (None, None, None)
    await ended(await shop.client.resume(failed.id))
    assert await state(shop) == after and await is_idle(shop)


async def test_a_destination_gets_back_its_rows_and_their_expiry(shop, far):
    await define(shop, f"{FAR}, delete_after_days: 2", "delete_after_days: 2")
    for order in (1, 2):
        deliver(shop, order)
        last = await shop.run("t")
        await age(shop, last, 2 - order)
    again = await redo(shop, await shop.rollback("t"))
    assert {*statuses(again)} == {"orders", "events", "total"}
    assert (await far.rows("raw.orders"), await far.rows("out.total")) == (orders(1, 2), [(30,)])
    await clean_up(shop, 1.5)
    assert (await far.rows("raw.orders"), await far.rows("raw.events")) == (orders(1, 2), orders(2))
    await clean_up(shop, 3)
    assert await far.rows("raw.orders") is None


async def test_a_first_run_keeps_its_columns_though_another_first_run_came_between(shop):
    await shop.define(PIPELINE % "append")
    first = await load(shop, 1, "1,10,x", "orders", header="id,amount,note")
    rollback = await shop.rollback("orders")
    await load(shop, 1, "2,2.5", "orders")
    assert (await shop.client.sql("table shop.orders", after=first.id)).rows == [(1, 10, "x")]
    (table,) = (await shop.client.diff(rollback.id)).tables
    assert table.deleted.rows == [(1, 10, "x")]
    await shop.rollback("orders")
    await redo(shop, rollback)
    assert await shop.rows("orders") == [(1, 10, "x")]
