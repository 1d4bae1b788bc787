import shutil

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


async def batches(shop, strategy, *files, target="daily", settings=""):
    """Run once after each file arrives."""
    await shop.define(settings + PIPELINE % strategy)
    executions = []
    for number, rows in enumerate(files):
        shop.write(f"in/{number}.csv", f"id,amount\n{rows}\n")
        executions.append(await shop.run(target))
    return executions


def report(shop):
    file = shop.folder / "out/total.csv"
    return file.read_text().split()[1] if file.exists() else None


async def test_a_track_is_undone_files_last_and_again_until_nothing_is_left(shop):
    first, second = await batches(shop, "merge", "1,10\n2,20", "2,99\n3,1")
    undo = await shop.rollback("daily")
    assert list(statuses(undo)) == ["total", "orders", "report"]
    assert counts(undo, 1) == (0, 1, 1)
    assert (await shop.rows("orders"), report(shop)) == ([(1, 10), (2, 20)], "30")
    undone = await shop.client.show(second.id)
    assert (undone.undone, set(statuses(undone).values())) == ("all", {"rolled_back"})
    assert (await shop.client.show(first.id)).undone == "none"

    await shop.rollback("daily")
    assert (await shop.rows("orders"), report(shop)) == (None, None)
    assert [it.suffix for it in shop.folder.glob("out/*/*")] == [".undone"] * 2
    assert (await shop.rollback("daily", expect="rejected")).exit_status == 3

    await shop.run("daily")
    assert report(shop) == "110"


async def test_a_preview_changes_nothing_and_binds_the_rollback(shop):
    await batches(shop, "merge", "1,10", "1,11\n2,2")
    preview = await shop.client.preview_rollback("orders")
    (step,) = preview.steps
    assert (step.outputs[0].rows.updated, step.outputs[0].rows.deleted) == (1, 1)
    assert len(await shop.rows("orders")) == 2
    shop.write("in/9.csv", "id,amount\n9,9\n")
    await shop.run("orders")
    refused = await shop.rollback("orders", confirmed=[step.step], expect="rejected")
    assert "since the preview" in refused.error


@pytest.mark.parametrize(("strategy", "total"), [("merge", "3"), ("append", "6")])
async def test_later_work_refuses_a_rollback_unless_it_cascades(shop, strategy, total):
    first, second, third = await batches(shop, strategy, "1,1", "1,2", "1,3")
    refused = await shop.rollback(execution=second.id, expect="rejected")
    assert (refused.exit_status, f"execution {third.id}" in refused.error) == (3, True)
    assert report(shop) == total
    await shop.rollback(execution=second.id, cascade=True)
    assert (await shop.rows("orders"), report(shop)) == ([(1, 1)], "1")
    undone = [(await shop.client.show(e.id)).undone for e in (first, second, third)]
    assert undone == ["none", "all", "all"]


async def test_readers_are_left_stale_unless_it_cascades(shop):
    *_, last = await batches(shop, "merge", "1,1", "1,2", "1,3")
    await shop.rollback("orders")
    assert (await shop.client.show(last.id)).undone == "partial"
    assert (await shop.status("total")).stale == "shop.orders was rolled back"
    assert (await shop.status("report")).stale == "shop.total is stale"
    await shop.rollback("orders", cascade=True)
    assert (report(shop), (await shop.status("report")).stale) == ("1", None)


async def test_a_cascade_sees_through_a_virtual_stage(shop):
    await shop.define("""
        sources: {t: {file: a.csv}}
        queries:
          v: {sql: table t, table_strategy: virtual}
          q: {sql: table v}
    """)
    for value in (1, 2):
        shop.write("a.csv", f"n\n{value}\n")
        await shop.run("+q")
    await shop.rollback("t", cascade=True)
    assert await shop.rows("q") == [(1,)]


@pytest.mark.parametrize("fails", [False, True])
async def test_a_run_that_changed_nothing_is_not_mistaken_for_the_one_before(shop, fails):
    (first,) = await batches(shop, "merge", "1,1", target="orders")
    if fails:
        shop.write("in/bad.csv", "id,amount\n2,x\n")
    await shop.run("orders", expect="failed" if fails else "succeeded")
    notes = " ".join((await shop.rollback("orders")).notes)
    assert "changed nothing" in notes and f"execution {first.id}" in notes
    assert await shop.rows("orders") == [(1, 1)]
    await shop.rollback("orders")
    assert await shop.rows("orders") is None


async def test_only_a_run_that_moved_something_blocks(shop):
    _, second = await batches(shop, "merge", "1,1", "1,2", target="orders")
    await shop.run("orders")
    assert (await shop.client.preview_rollback(execution=second.id)).refusal is None
    shop.write("in/same.csv", "id,amount\n1,2\n")
    moved = await shop.run("orders")
    assert (await shop.client.preview_rollback(execution=second.id)).blockers == (moved.id,)


async def test_an_append_is_undone_beneath_those_of_other_files(shop):
    first, _ = await batches(shop, "append", "1,1", "2,2.5", target="orders")
    await shop.rollback(execution=first.id)
    assert await shop.rows("orders") == [(2, 2.5)]
    await shop.rollback("orders")
    assert await shop.rows("orders") is None
    assert counts(await shop.run("orders")) == (2, 0, 0)


async def test_an_append_is_not_undone_beneath_more_of_its_own_file(shop):
    (first,) = await batches(shop, "append", "1,1", target="orders")
    shop.write("in/0.csv", "id,amount\n1,1\n2,2\n")
    await shop.run("orders")
    await shop.rollback(execution=first.id, expect="rejected")


async def test_a_file_that_was_there_before_the_first_export_returns(shop):
    shop.write("out/total.csv", "sum\nmine\n").chmod(0o600)
    await batches(shop, "merge", "1,1")
    assert (shop.folder / "out/total.csv").stat().st_mode & 0o777 == 0o600
    await shop.rollback("report")
    assert report(shop) == "mine"


async def test_history_is_bounded_and_a_rollback_past_it_is_refused(shop):
    settings = "keep_runs: 2\nkeep_for: 0\n"
    await batches(shop, "merge", *(f"1,{n}" for n in range(6)), settings=settings)
    assert (await shop.status("orders")).undoable_runs == 2
    (undo,) = [name for name in await shop.physical_tables() if name.startswith("removed")][:1]
    assert await shop.db.fetchval(f"select count(*) from rerail_data.{undo}") == 2
    assert len(list((shop.folder / "out/.rerail-undo").iterdir())) <= 3
    await shop.rollback("daily")
    await shop.rollback("daily")
    assert "no longer kept" in (await shop.rollback("daily", expect="rejected")).error
    assert report(shop) == "3"


async def test_history_beyond_the_last_runs_is_kept_while_it_fits(shop):
    await shop.define("""
        queries:
          q: {sql: 'select random() from generate_series(1, 50000)', keep_runs: 1, keep_size: 9MB}
    """)
    for _ in range(6):
        await shop.run("q")
    assert (await shop.status("q")).undoable_runs == 2
    assert sum(name.startswith("heap") for name in await shop.physical_tables()) == 3


async def test_rollbacks_that_queue_up_each_undo_one_run(shop):
    await batches(shop, "merge", "1,1", "1,2", "1,3", target="orders")
    for handle in [await shop.client.rollback("orders") for _ in range(2)]:
        await ended(handle)
    assert await shop.rows("orders") == [(1, 1)]


async def test_a_history_is_not_built_on_undone_rows(shop):
    await shop.define("""
        sources: {t: {file: a.csv}}
        queries: {log: {sql: table t, table_strategy: append}}
    """)
    for value in (1, 2):
        shop.write("a.csv", f"n\n{value}\n")
        bad = await shop.run("+log")
    await shop.rollback("t")
    error = (await shop.run("log", expect="failed")).error
    assert f"execution {bad.id}" in error and "rerail rollback shop.log" in error
    await shop.rollback(execution=bad.id)
    await shop.run("log")
    assert await shop.rows("log") == [(1,), (1,)]


async def test_undone_rows_are_traced_through_other_stages_until_they_are_replaced(shop):
    yaml = """
        sources: {t: {file: a.csv}}
        queries:
          between: {sql: table t}
          log: {sql: table "between", table_strategy: %s}
    """
    await shop.define(yaml % "append")
    for value in (1, 666):
        shop.write("a.csv", f"n\n{value}\n")
        await shop.run("+log")
    await shop.rollback("t")
    shop.write("a.csv", "n\n2\n")
    assert "from shop.t" in (await shop.run("+log", expect="failed")).error
    await shop.run("+between")
    for strategy in ("overwrite", "append"):
        await shop.define(yaml % strategy, accept=["log"] if strategy == "overwrite" else [])
        await shop.run("log")
    assert await shop.rows("log") == [(2,), (2,)]


async def test_a_rollback_follows_a_project_that_was_copied(shop):
    await batches(shop, "merge", "1,1")
    copy = shutil.copytree(shop.folder, shop.root / "copy")
    await shop.client.apply(copy)
    await shop.rollback("report")
    assert (report(shop), (copy / "out/total.csv").exists()) == ("1", False)


async def test_a_stage_is_undone_after_it_has_left_its_queue_or_the_project(shop):
    await shop.define("queries:\n  q: {sql: select 1, queue: heavy}\n  gone: {sql: select 1}")
    async with shop.services(coordinators=0, queues=["heavy"]):
        await shop.run(roots=["q", "gone"])
    await shop.define("queries:\n  q: {sql: select 1}")
    for name in ("shop.q", "shop.gone"):
        undo = await shop.rollback(name)
        assert await shop.rows(name) is None
        assert (await shop.client.history(name))[0].id == undo.id
