"""Tables of format 1 get the kind that loses nothing, in destinations too."""

import shutil

import pytest

from tests.conftest import execute
from tests.contracts.support import deliver, kinds, run_as_planned
from tests.destinations.conftest import far, far_admin_url
from tests.engine.harness import ended, open_shop
from tests.formats.contents import FOLDER

__all__ = ["far", "far_admin_url"]

KEPT = FOLDER / "edited"
EVENTS = [(1, 1), (1, 2), (2, 1), (3, 1)]


@pytest.fixture
async def upgraded(servers, far, tmp_path):
    shutil.copytree(KEPT / "shop", tmp_path / "shop")
    execute(servers.database_url, (KEPT / "database.sql").read_text())
    execute(far.url, (KEPT / "destination.sql").read_text())
    async with open_shop(servers, tmp_path, services=False) as shop:
        applied = await shop.client.apply(shop.folder)
        async with shop.services():
            yield shop, applied


def edit(shop, old, new):
    file = shop.folder / "rerail.yaml"
    file.write_text(file.read_text().replace(old, new))


async def test_no_definition_is_refused_and_each_doubtful_one_is_named(upgraded):
    shop, applied = upgraded
    assert {it.kind for it in applied.changes} == {"track"}  # by the default of `on_failure`
    (warning,) = applied.warnings
    assert warning.startswith("shop/rerail.yaml:11: Query batches has an aggregate")
    derived = {name for name, history in (await kinds(shop)).items() if not history}
    assert derived == {"copy", "total", "gate", "flags"}
    assert (await kinds(shop, track="mirror"))["copy"]  # it has outlived rows of its input

    edit(
        shop,
        "sql: select count(*) from events,",
        "sql: select count(*) from events, history: true,",
    )
    assert (await shop.client.apply(shop.folder)).warnings == ()


async def test_every_table_goes_on_from_its_rows(upgraded):
    shop, _ = upgraded
    deliver(shop, 3, "1,3")
    actions = await run_as_planned(shop, "daily", {"open": "1"})
    assert {name for name, it in actions.items() if it == "rebuild"} == {"total", "gate", "high"}
    for name in ("events", "copy", "audit"):
        assert await shop.rows(name) == sorted([*EVENTS, (1, 3)]), name
    assert await shop.rows("batches") == [(1,), (1,), (1,), (2,)]
    assert await shop.rows("last") == [(1, 3), (2, 1), (3, 1)]
    assert (3, 0) in await shop.rows("stamps")  # as its hook made it, under another parameter
    assert await shop.rows("levels") == [(0,), (1,), (2,)]
    assert (await shop.rows("alerts")).count((2,)) == 2  # of an analysis that was removed
    assert await shop.rows("flags") == [(1,)]
    assert (await run_as_planned(shop, "daily", {"open": "1"}))["total"] == "skip"


async def test_a_writer_that_was_swept_starts_afresh_when_it_returns(upgraded):
    shop, _ = upgraded
    swept = "  swept: {inputs: {events: {load: new}}, outputs: {marks: select 7 as n from events}}"
    edit(shop, "data_strategies:", f"{swept}\ndata_strategies:")
    await shop.client.apply(shop.folder)
    assert (await shop.run("swept")).steps[0].notes == ()
    assert (await shop.rows("marks")).count((7,)) == len(EVENTS)


@pytest.mark.parametrize("first", ["run", "rollback", "status"])
async def test_a_destination_is_upgraded_by_whatever_uses_it_first(upgraded, far, first):
    shop, _ = upgraded
    if first == "status":
        assert [it for it in (await shop.client.status(track="mirror")).stages if it.stale] == []
    if first == "rollback":
        await shop.rollback("mirror")
        assert await far.rows("out.copy") == EVENTS[:-1]
    deliver(shop, 3, "4,1")
    await shop.run("mirror")
    assert await far.rows("raw.events") == [(1, 2), (3, 1), (4, 1)]
    assert await far.rows("out.copy") == [*EVENTS, (4, 1)]


async def test_a_rollback_reaches_the_readers_of_a_copy_from_before(upgraded, far):
    shop, _ = upgraded
    await shop.rollback("rates", cascade=True)
    assert await far.rows("out.rated") == [(2,), (4,)]


async def test_a_failed_run_from_before_is_resumed_without_repeating_a_step(upgraded):
    shop, _ = upgraded
    (failed,) = await shop.client.history("daily", status="failed")
    alerts = await shop.rows("alerts")
    edit(shop, "param('open')::int", "1")
    await shop.client.apply(shop.folder)
    await ended(await shop.client.resume(failed.id))
    assert await shop.rows("alerts") == alerts


async def test_a_file_is_replaced_where_its_run_tells_its_rows(upgraded):
    shop, _ = upgraded
    edit(shop, "events: {file: in/*.csv,", "events: {file: in/*.csv, changed_files: replace,")
    await shop.client.apply(shop.folder)
    (shop.folder / "in/2.csv").rename(shop.folder / "in/renamed.csv")
    for text, rows in ("1,2\n7,7", [(1, 2), (7, 7)]), ("8,8", [(8, 8)]):
        shop.write("in/1.csv", f"id,n\n{text}\n")
        await shop.run("events")
        assert await shop.rows("events") == sorted([(1, 1), (2, 1), (3, 1), *rows])


async def test_a_late_file_is_held_against_rows_that_know_only_their_run(upgraded):
    shop, _ = upgraded
    (shop.folder / "in/2.csv").unlink()
    shop.write("in/1b.csv", "id,n\n1,5\n3,5\n")
    failed = await shop.run("orders", expect="failed")
    assert (
        "before in/2.csv, which is loaded already. They disagree on the key (id) = (3)"
        in failed.error
    )
    edit(shop, "orders: {file: in/*.csv,", "orders: {file: in/*.csv, file_order: name,")
    await shop.client.apply(shop.folder)
    await shop.run("orders")
    assert await shop.rows("orders") == [(1, 5), (2, 1), (3, 1)]


async def test_a_file_is_not_replaced_where_its_run_loaded_others_too(upgraded):
    shop, _ = upgraded
    await shop.db.execute(  # as if one run had loaded both
        "update rerail_data.files later set load_id = file.load_id from rerail_data.files file"
        " where file.dataset_id = later.dataset_id"
        " and file.path = 'in/1.csv' and later.path = 'in/2.csv'"
    )
    edit(shop, "events: {file: in/*.csv,", "events: {file: in/*.csv, changed_files: replace,")
    await shop.client.apply(shop.folder)
    shop.write("in/1.csv", "id,n\n7,7\n")
    assert "rerail rebuild" in (await shop.run("events", expect="failed")).error
    await shop.rebuild("events")
    shop.write("in/1.csv", "id,n\n8,8\n")
    await shop.run("events")
    assert await shop.rows("events") == [(3, 1), (8, 8)]
