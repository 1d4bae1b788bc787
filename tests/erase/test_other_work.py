"""An erase among held runs, failures, retracts and redos."""

import asyncio

import pytest

from rerail import producer
from rerail.schemas.errors import ConflictError
from rerail.storage import erasing
from tests.destinations.support import FAR, define
from tests.engine.harness import ended
from tests.erase.support import ADA, PEOPLE, PROJECT, STAGES, deliver, erase, load, traces

BOB, CY = (2, "bob"), (3, "cy")
GATED = PROJECT.replace("from passing", "from passing where 1 / (table gate.it) > 0")


async def with_gate(shop, project):
    await shop.db.execute("create schema gate; create table gate.it as select 1 as n")
    await shop.define(project)

    async def set_gate(*, is_open):
        await shop.db.execute("update gate.it set n = $1", int(is_open))

    return set_gate


@pytest.mark.parametrize("has_run", [True, False])
async def test_held_rows_go_and_the_others_stay_held(shop, has_run):
    set_gate = await with_gate(shop, GATED)
    if has_run:
        await load(shop, 1, f"1,{ADA}", "2,bob")
    await set_gate(is_open=False)
    held = await load(shop, 2, f"4,{ADA}", "2,bob", "3,cy", expect="failed")
    await set_gate(is_open=True)
    await erase(shop)
    assert await traces(shop) == []
    assert await shop.rows("people") == await shop.rows("mails") == ([BOB] if has_run else None)
    assert (await shop.status("people")).rows == (1 if has_run else None)
    with pytest.raises(ConflictError, match="taken over"):
        await shop.client.resume(held.id)
    await shop.run("daily")
    assert (await shop.rows("mails"), await traces(shop)) == ([BOB, CY], [])


async def test_a_run_that_is_resumed_afterwards_has_none_of_the_rows(shop):
    project = GATED.replace("email from people", "email from people where 1 / (table gate.it) > 0")
    set_gate = await with_gate(shop, project)
    await load(shop, 1, "2,bob")
    await set_gate(is_open=False)
    held = await load(shop, 2, f"1,{ADA}", "3,cy", expect="failed")
    await set_gate(is_open=True)
    await erase(shop)
    await ended(await shop.client.resume(held.id))
    assert (await shop.rows("mails"), await traces(shop)) == ([BOB, CY], [])


async def test_a_held_history_that_was_made_from_the_rows_is_not_published(shop):
    log = "log: {sql: table people, table_strategy: append}\n  mails:"
    set_gate = await with_gate(
        shop, GATED.replace("mails:", log, 1).replace("from people", "from log")
    )
    await set_gate(is_open=False)
    held = await load(shop, 1, f"1,{ADA}", "2,bob", expect="failed")
    await erase(shop)
    assert "erased" in (await ended(await shop.client.publish(held.id), "failed")).error
    await set_gate(is_open=True)
    await shop.run("daily")
    assert await shop.rows("log") == [BOB]


async def test_an_erase_that_failed_is_resumed(shop):
    set_gate = await with_gate(shop, GATED)
    await load(shop, 1, f"1,{ADA}", "2,bob")
    await set_gate(is_open=False)
    failed = await erase(shop, expect="failed")
    assert (await shop.rows("people"), len(await shop.rows("mails"))) == ([BOB], 2)
    await set_gate(is_open=True)
    await ended(await shop.client.resume(failed.id))
    assert (await shop.rows("mails"), await traces(shop)) == ([BOB], [])


async def test_a_crash_after_the_rows_have_gone_loses_no_key(shop, monkeypatch):
    await shop.define(PROJECT)
    await load(shop, 1, "1,old", "2,bob")
    await load(shop, 2, f"1,{ADA}")
    crashes, original = [ConnectionResetError()], erasing.erase

    async def crashing(session, *arguments, **options):
        found = await original(session, *arguments, **options)
        if crashes:
            await session.execute("commit")
            raise crashes.pop()
        return found

    monkeypatch.setattr(erasing, "erase", crashing)
    assert (await erase(shop)).steps[0].attempts == 2
    await shop.rebuild("daily", full=True)
    assert (await shop.rows("mails"), await traces(shop)) == ([BOB], [])


async def test_it_takes_its_turn_and_comes_by_the_queue(idle_shop, home):
    shop = idle_shop
    await define(shop, "database: new", stages=STAGES, track="roots: [people]")
    deliver(shop, 1, f"1,{ADA}", "2,bob")
    async with shop.services():
        await shop.run("people")
        async with shop.connection() as other:
            await other.execute("begin; lock rerail_data.runs in exclusive mode")
            run = await shop.client.run("t")
            await shop.until("select 1 from rerail.executions where status = 'running'")
            options = {"match": {"email": ADA}, "redis_url": shop.servers.redis_url}
            await asyncio.to_thread(producer.submit, "erase", "people", **options)
            waiting = await shop.until(
                "select id from rerail.executions where waits_for = $1", run.id
            )
        await ended(shop.client.handle(waiting))
        server = home.of(await ended(run))
        assert (await server.rows("out.mails"), await traces(shop, server)) == ([BOB], [])


@pytest.mark.slow
@pytest.mark.parametrize("strategy", ["merge, key: id", "append"])
async def test_a_retract_reads_files_again_without_the_rows(shop, strategy):
    await shop.define(PROJECT.replace("merge, key: id", strategy))
    await load(shop, 1, f"1,{ADA}", "2,bob")
    await load(shop, 2, "1,bad", "2,bad")
    await load(shop, 3, f"1,{ADA}", "3,cy")
    await erase(shop)
    retraction = await ended(await shop.client.retract("people", file="in/2.csv"))
    assert (await shop.rows("mails"), await traces(shop)) == ([BOB, CY], [])
    await shop.rollback(execution=retraction.id)
    assert await traces(shop) == []


@pytest.mark.parametrize("earlier_loads", [0, 1])
async def test_a_redo_brings_back_only_the_other_rows(shop, earlier_loads):
    await shop.define(f"sources: {{{PEOPLE}}}")
    for _ in range(earlier_loads):
        await load(shop, 1, "1,old", "2,bob", name="people")
    await load(shop, 2, f"1,{ADA}", "2,bob", "3,cy", name="people")
    rollback = await shop.rollback("people")
    await erase(shop)
    await ended(await shop.client.redo(rollback.id))
    assert (await shop.rows("people"), await traces(shop)) == ([BOB, CY], [])
    assert (await shop.status("people")).rows == 2


async def test_every_version_goes_from_an_scd2_table(shop):
    await shop.define(PROJECT.replace("merge", "scd2"))
    for number, email in enumerate(["old", ADA, "new"]):
        await load(shop, number, f"1,{email}", "2,bob")
    await erase(shop)
    assert await shop.rows("mails") == [BOB]
    await shop.rebuild("daily", full=True)
    assert (await shop.rows("mails"), await traces(shop)) == ([BOB], [])


@pytest.mark.slow
async def test_no_database_or_file_has_it_after_a_redo_a_rebuild_and_a_resume(shop, far):
    mirror = f"  mirror: {{roots: [people], replicate: {{{FAR}, schema: raw}}}}\n"
    set_gate = await with_gate(shop, GATED + mirror)
    await load(shop, 1, f"1,{ADA}", "2,bob")
    await load(shop, 2, f"4,{ADA}", "3,cy")
    await shop.run("mirror")
    rollback = await shop.rollback("daily")
    await erase(shop)
    assert await traces(shop, far) == []

    await ended(await shop.client.redo(rollback.id))
    assert (await shop.rows("mails"), await traces(shop, far)) == ([BOB, CY], [])

    for track in ("daily", "mirror"):
        await shop.rebuild(track, full=True)
    assert (await far.rows("raw.people"), await traces(shop, far)) == ([BOB, CY], [])

    await set_gate(is_open=False)
    held = await load(shop, 3, f"5,{ADA}", "6,di", expect="failed")
    assert await traces(shop, far) == []
    await set_gate(is_open=True)
    await ended(await shop.client.resume(held.id))
    assert (await shop.rows("mails"), await traces(shop, far)) == ([BOB, CY, (6, "di")], [])


async def test_a_held_export_does_not_hide_the_file_that_is_at_its_path(shop):
    set_gate = await with_gate(shop, GATED.replace("out/list.csv", '"out/{day}.csv"'))
    await load(shop, 1, f"1,{ADA}", "2,bob", params={"day": "a"})
    await load(shop, 2, "3,cy", params={"day": "b"})
    await set_gate(is_open=False)
    await load(shop, 3, "4,di", params={"day": "a"}, expect="failed")
    await set_gate(is_open=True)
    await erase(shop)
    assert (shop.folder / "out/a.csv").read_text().split() == ["id,email", "2,bob"]
