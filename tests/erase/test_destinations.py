"""An erase in destinations, also when they are away, gone or restored."""

import pytest

from rerail.ledger import executions
from tests.destinations.support import FAR, define, follow
from tests.destinations.test_outages import crash_at, waiting
from tests.engine.harness import ended
from tests.erase.support import ADA, PEOPLE, STAGES, analyse, erase, load, traces

BOB, CY = (2, "bob"), (3, "cy")


async def loaded(shop, extracted=FAR, processed=""):
    await define(shop, extracted, processed, stages=STAGES, track="roots: [people]")
    return await load(shop, 1, f"1,{ADA}", "2,bob", name="t")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("extracted", "processed"),
    [
        ("mode: delta_merge", "mode: incremental"),
        (f"{FAR}, mode: new_schema", "mode: new_result_set"),
        (f"{FAR}, database: new", ""),
    ],
)
async def test_every_destination_loses_the_rows(shop, far, home, extracted, processed):
    await define(shop, extracted, processed, stages=STAGES, track="roots: [people]")
    runs = [await load(shop, 1, f"1,{ADA}", "2,bob", name="t")]
    runs.append(await load(shop, 2, "3,cy", name="t"))
    servers = {(far if FAR in extracted else home).of(it) for it in runs}
    for server in servers:
        await analyse(server)
    await erase(shop)
    assert await traces(shop, *servers) == []
    for run in (runs[-1], await shop.run("t")):
        where, server = run.steps[-1].outputs[0].location, far if FAR in extracted else home
        assert await server.of(run).rows(f"{where.schema_name}.mails") == [BOB, CY]
        assert await traces(shop, server.of(run)) == []


@pytest.mark.slow
async def test_a_reader_of_a_copy_is_computed_again(shop, far):
    await define(shop, FAR, stages=STAGES, track="roots: [mails]")
    await load(shop, 1, f"1,{ADA}", "2,bob", name="people")
    await shop.run("t")
    await erase(shop)
    assert (await far.rows("out.mails"), await traces(shop, far)) == ([BOB], [])


@pytest.mark.slow
@pytest.mark.parametrize("is_planned", [False, True])
async def test_one_that_is_away_is_waited_for(shop, hosted, hosted_server, monkeypatch, is_planned):
    await loaded(shop)
    if is_planned:
        crashed = crash_at(monkeypatch, hosted_server, executions, "begin")
        handle = await shop.client.erase("people", match={"email": ADA})
        await crashed.wait()
    with hosted_server.stopped():
        if not is_planned:
            handle = await shop.client.erase("people", match={"email": ADA})
        assert "${FAR}" in await waiting(shop, handle)
    await ended(handle)
    assert await hosted.rows("out.mails") == [BOB]
    assert ADA not in await hosted.stored()


@pytest.mark.slow
@pytest.mark.parametrize("processed", ["", "mode: new_result_set"])
@pytest.mark.parametrize("way_back", ["rollback", "rollbacks", "retract"])
async def test_what_was_taken_back_there_loses_the_rows(shop, far, way_back, processed):
    await loaded(shop, processed=processed)
    last = await load(shop, 2, f"4,{ADA}", "3,cy", name="t")
    if way_back == "retract":
        await ended(await shop.client.retract(execution=last.id))
    for _ in range({"rollback": 1, "rollbacks": 2}.get(way_back, 0)):
        await shop.rollback("t")
    await shop.run("people")
    assert "of their own" not in str((await erase(shop)).notes)
    assert await traces(shop, far) == []


async def test_a_database_that_was_dropped_by_hand_is_not_in_the_way(shop, far):
    first, second = await loaded(shop, f"{FAR}, database: new"), await shop.run("t")
    await far.fetch(f"drop database {far.of(first).database} with (force)")
    await erase(shop)
    assert await traces(shop, far.of(second)) == []


async def test_one_that_is_empty_has_to_be_reconciled(shop, far):
    await loaded(shop)
    await shop.run("people")
    await far.fetch("drop schema rerail_data, rerail_functions, raw, out cascade")
    await follow(shop, (await erase(shop, expect="rejected")).error)
    await erase(shop)
    await shop.run("t")
    assert (await far.rows("out.mails"), await traces(shop, far)) == ([BOB], [])


async def test_one_that_was_never_set_up_is_not_needed(shop):
    await define(shop, 'connection: "${NOT_SET}"', stages=STAGES, track="roots: [people]")
    await load(shop, 1, f"1,{ADA}", name="people")
    await erase(shop)
    assert await traces(shop) == []


@pytest.mark.slow
@pytest.mark.parametrize("processed", ["", "mode: new_result_set"])
async def test_the_rows_of_runs_that_the_ledger_has_lost_go_too(
    running, far, lost_by_the_ledger, processed
):
    async with running() as shop:
        await loaded(shop, processed=processed)
    with lost_by_the_ledger():
        async with running() as shop:
            await load(shop, 2, f"4,{ADA}", "3,cy", name="t")
    async with running() as shop:
        before = await far.stored()
        refused = await erase(shop, expect="rejected")
        assert await far.stored() == before
        await follow(shop, refused.error)
        assert ("of their own: shop.mails" in (await erase(shop)).notes[0]) == bool(processed)
        if processed:
            await erase(shop, "mails")
        assert (await far.rows("raw.people"), await traces(shop, far)) == ([BOB, CY], [])


async def test_one_whose_every_run_the_ledger_has_lost_is_found(running, far, lost_by_the_ledger):
    async with running() as shop:
        await define(shop, FAR, stages=STAGES, track="roots: [people]")
        await load(shop, 1, f"1,{ADA}", "2,bob", name="people")
    with lost_by_the_ledger():
        async with running() as shop:
            await shop.run("t")
    async with running() as shop:
        assert "Run shop.t" in (await erase(shop, expect="rejected")).error
        await follow(shop, (await shop.run("t", expect="failed")).error)
        assert "of their own: shop.mails" in (await erase(shop)).notes[0]
        await erase(shop, "mails")
        assert (await far.rows("out.mails"), await traces(shop, far)) == ([BOB], [])


@pytest.mark.slow
@pytest.mark.parametrize("restored", ["lost_by_the_ledger", "lost_by_the_destination"])
async def test_an_erase_that_a_restore_has_lost_is_done_again(running, far, request, restored):
    async with running() as shop:
        await loaded(shop)
    with request.getfixturevalue(restored)():
        async with running() as shop:
            await erase(shop)
    async with running() as shop:
        await follow(shop, (await erase(shop, expect="rejected")).error)
        await erase(shop)
        await shop.rebuild("t", full=True)
        assert (await far.rows("out.mails"), await traces(shop, far)) == ([BOB], [])


@pytest.mark.slow
async def test_a_restored_destination_is_noticed_and_erased_again(
    running, far, lost_by_the_destination
):
    async with running() as shop:
        await define(shop, FAR, stages=f"sources: {{{PEOPLE}}}", track="roots: [people]")
        run = await load(shop, 1, f"1,{ADA}", "2,bob", name="t")
    with lost_by_the_destination():
        async with running() as shop:
            await erase(shop)
    async with running() as shop:
        await follow(shop, (await shop.run("t", expect="failed")).error)
        again, _ = await shop.client.history(action="erase")
        await ended(shop.client.handle(again.id))
        assert (await far.rows("raw.people"), await traces(shop, far)) == ([BOB], [])
        await ended(await shop.client.reconcile(run.id))
        assert len(await shop.client.history(action="erase")) == 2
