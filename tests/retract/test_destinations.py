"""A retract in a destination, and one of a source that a destination reads."""

import pytest

from tests.destinations.support import (
    FAR,
    STAGES,
    clean_up,
    define,
    deliver,
    follow,
    load,
    notes,
    orders,
)
from tests.destinations.test_outages import waiting
from tests.engine.harness import ended
from tests.retract.support import retract

READERS = """
  rate: {sql: select 2 as r}
  priced: {sql: 'select id, n * r as n from orders, rate'}
  copied: {sql: table events, table_strategy: append, inputs: {events: {load: new}}}
  audit: {sql: table events, table_strategy: append, inputs: {events: {load: new}}, history: true}
"""


@pytest.mark.parametrize("extracted", [FAR, f"{FAR}, database: keep", "database: existing"])
async def test_a_load_is_taken_out_of_a_destination(shop, far, home, extracted):
    await define(shop, extracted, stages=STAGES + READERS)
    await shop.run("rate")
    _, bad, _ = [await load(shop, it) for it in (1, 2, 3)]
    server = (far if FAR in extracted else home).of(bad)
    refused = await shop.rollback(execution=bad.id, expect="rejected")
    assert f"rerail retract --execution {bad.id}" in refused.error
    assert "--accept shop.audit" in (await shop.client.preview_retract(execution=bad.id)).refusal

    async def tables():
        return [await server.rows(it) for it in ("raw.orders", "raw.events", "out.copied")]

    retraction = await retract(shop, execution=bad.id, accept=["audit"])
    assert await tables() == [orders(1, 3)] * 3
    assert await server.rows("out.priced") == [(1, 20), (3, 60)]
    undo = await shop.rollback(execution=retraction.id)
    assert await tables() == [orders(1, 2, 3)] * 3
    await ended(await shop.client.redo(undo.id))
    await load(shop, 4)
    assert await tables() == [orders(1, 3, 4)] * 3
    assert await server.rows("out.audit") == orders(1, 2, 3, 4)


async def test_each_place_has_its_own_loads(shop, far):
    both = "processes: {both: {tasks: {far: {track: t}, own: {stage: orders}}}}"
    await define(shop, FAR, "mode: new_result_set", more=both)
    deliver(shop, 1, 2)
    run = await shop.run("both")
    assert "--track shop.t" in (await retract(shop, execution=run.id, expect="rejected")).error
    assert "add --track shop.t" in notes(await retract(shop, "orders", file="2.csv"))[0]
    assert (await shop.rows("orders"), await far.rows("raw.orders")) == (orders(1), orders(1, 2))
    await retract(shop, "orders", file="2.csv", track="t")
    later = await shop.run("t")
    assert await far.rows(f"out_{later.id}.total") == [(10,)]


async def test_readers_in_a_destination_follow_or_are_accepted(shop, hosted, hosted_server):
    await define(shop, FAR, stages=STAGES + READERS, track="roots: [copied, audit]")
    for order in (1, 2, 3):
        deliver(shop, order)
        await shop.run("events"), await shop.run("t")
    with hosted_server.stopped():
        refused = await retract(shop, "events", file="2.csv", expect="rejected")
        assert "--accept shop.audit" in refused.error
        retraction = await retract(shop, "events", file="2.csv", accept=["audit"])
    assert "next run of shop.t: shop.copied." in retraction.notes[-1]
    deliver(shop, 4)
    await shop.run("events"), await shop.run("t")
    assert await hosted.rows("out.copied") == orders(1, 3, 4)
    assert await hosted.rows("out.audit") == orders(1, 2, 3, 4)


async def test_one_that_is_away_is_waited_for(shop, hosted, hosted_server):
    await define(shop, FAR)
    bad, _ = await load(shop, 1), await load(shop, 2)
    with hosted_server.stopped():
        handle = await shop.client.retract(execution=bad.id)
        await waiting(shop, handle)
    await ended(handle)
    assert await hosted.rows("out.total") == [(20,)]


async def test_one_that_is_ahead_has_to_be_reconciled(running, far, lost_by_the_ledger):
    async with running() as shop:
        await define(shop, FAR)
        await load(shop, 1)
    with lost_by_the_ledger():
        async with running() as shop:
            await load(shop, 2), await load(shop, 3)
    async with running() as shop:
        what = {"name": "orders", "file": "2.csv", "track": "t"}
        await follow(shop, (await retract(shop, **what, expect="rejected")).error)
        retraction = await retract(shop, **what)
        assert await far.rows("out.total") == [(40,)]
        await shop.rollback(execution=retraction.id)
        assert await far.rows("raw.orders") == orders(1, 2, 3)


@pytest.mark.parametrize(
    ("extracted", "words"),
    [("mode: new_schema", "loads its sources anew"), ("delete_after_days: 9", "expire there")],
)
async def test_what_a_destination_cannot_give_back_is_refused(shop, extracted, words):
    await define(shop, extracted)
    bad, _ = await load(shop, 1), await load(shop, 2)
    assert words in (await retract(shop, execution=bad.id, expect="rejected")).error


async def test_a_later_file_that_is_gone_refuses_it_there_too(shop, far):
    await define(shop, FAR)
    _, bad, _ = [await load(shop, it) for it in (1, 2, 3)]
    (shop.folder / "orders/3.csv").unlink()
    preview = await shop.client.preview_retract("orders", execution=bad.id)
    refused = await retract(shop, "orders", execution=bad.id, expect="rejected")
    assert "3.csv" in preview.refusal
    assert (refused.exit_status, refused.error) == (3, preview.refusal)
    await shop.rollback("t")
    assert await far.rows("raw.orders") == orders(1, 2)


async def test_a_cursor_goes_on_there(shop, far, monkeypatch):
    monkeypatch.setenv("UPSTREAM", shop.servers.database_url)
    await shop.db.execute("create table public.up (id int, n int)")
    source = "postgres: '${UPSTREAM}', table: public.up, table_strategy: merge, key: id, cursor: n"
    await define(shop, FAR, stages=f"sources: {{orders: {{{source}}}}}", track="roots: [orders]")
    runs = []
    for row in orders(1, 2, 3):
        await shop.db.execute("insert into public.up values ($1, $2)", *row)
        runs.append(await shop.run("t"))
    await retract(shop, execution=runs[1].id)
    await shop.rebuild("t", full=True)
    assert await far.rows("raw.orders") == orders(1, 3)


async def test_retracted_content_outlasts_an_expiry_but_not_a_drop(shop, home):
    await define(shop, "delete_after_days: 1")
    await load(shop, 1, 2)
    await retract(shop, "orders", file="1.csv", track="t")
    for _ in range(2):
        await clean_up(shop, days=2)
        assert await home.rows("raw.orders") is None
        await shop.run("t")
        assert await home.rows("raw.orders") == orders(2)
    await ended(await shop.client.drop("orders", track="t"))
    await shop.run("t")
    assert await home.rows("raw.orders") == orders(1, 2)


async def test_an_input_that_its_track_has_yet_to_load_is_not_taken_from_elsewhere(shop, home):
    await define(shop, "database: existing", track="roots: orders")
    await load(shop, 1, 2)
    await define(
        shop, "database: existing", stages=STAGES.replace("orders}", "orders natural join events}")
    )
    await shop.run("events")
    refused = await retract(shop, "orders", file="1.csv", track="t", expect="rejected")
    assert "shop.events has not been built" in refused.error
    assert "shop.total" in (await shop.client.preview_erase("events", match={"id": 1})).histories
