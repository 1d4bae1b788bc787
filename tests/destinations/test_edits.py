"""A track's strategy, schemas, name or connection change between its runs."""

import pytest

from rerail.schemas.errors import RerailError
from tests.destinations.support import (
    FAR,
    STAGES,
    age,
    clean_up,
    define,
    deliver,
    in_days,
    load,
    orders,
)
from tests.engine.harness import ended
from tests.engine.test_alerts import pager

__all__ = ["pager"]

TWO_PERIODS = f"""{STAGES}
data_strategies:
  long: {{extracted: {{schema: raw, delete_after_days: 100}}}}
  short: {{extracted: {{schema: raw, delete_after_days: 1}}}}
tracks:
  t: {{roots: [orders], data_strategy: %s}}
"""


async def run_under(shop, strategy):
    await shop.define(TWO_PERIODS % strategy)
    await shop.run("t")


@pytest.mark.parametrize("changes", [False, True])
@pytest.mark.parametrize(("first", "undone"), [("long", "short"), ("short", "long")])
async def test_a_run_that_is_undone_does_not_decide_when_a_table_expires(
    shop, home, first, undone, changes
):
    deliver(shop, 1)
    await run_under(shop, first)
    deliver(shop, 1 + changes)
    await run_under(shop, undone)
    await shop.rollback("t")
    await clean_up(shop, days=2)
    assert await home.rows("raw.orders") == (orders(1) if first == "long" else None)


async def test_a_table_expires_though_its_run_did_before_it_got_the_table_back(shop, home):
    deliver(shop, 1)
    await run_under(shop, "short")
    await run_under(shop, "long")
    await clean_up(shop, days=2)
    await shop.rollback("t")
    await clean_up(shop, days=2)
    assert await home.rows("raw.orders") is None


async def test_rows_that_outlive_their_input_stay_once_when_that_moves(shop, home):
    stages = f"""{STAGES}
  log: {{sql: table events, inputs: {{events: {{load: new}}}}, table_strategy: append}}
"""

    async def run_in(schema):
        extracted = "schema_override: true, delete_after_days: 1"
        track = f"roots: [events], extracted_schema: {schema}"
        await define(shop, extracted, stages=stages, track=track, accept=["events", "log"])
        await shop.run("t")

    deliver(shop, 1)
    await run_in("a")
    (shop.folder / "orders/1.csv").unlink()
    await clean_up(shop, days=2)
    deliver(shop, 2)
    for schema in "abbab":
        await run_in(schema)
        assert await home.rows("out.log") == orders(1, 2)


async def test_nothing_counts_as_done_while_a_connection_leads_elsewhere(shop, far):
    await define(shop, f"{FAR}, delete_after_days: 1")
    deliver(shop, 1)
    first = await shop.run("t")
    await far.fetch("alter schema rerail_data rename to elsewhere")
    assert "Point it there again" in (await shop.client.preview_rollback("t")).refusal
    with pytest.raises(RerailError, match="Point it there again"):
        await shop.client.status(track="t")
    await far.fetch(
        "alter schema elsewhere rename to rerail_data", "delete from rerail_data.prepared_by"
    )
    await shop.rollback("t", expect="rejected")
    assert "does not lead to" in (await clean_up(shop, days=2))[0]

    await far.fetch(f"insert into rerail_data.prepared_by values ({first.id})")
    await clean_up(shop, days=2)
    assert await far.rows("raw.orders") is None


@pytest.mark.parametrize("cascade", [False, True])
async def test_a_rollback_crosses_the_renaming_of_a_connection(shop, far, monkeypatch, cascade):
    monkeypatch.setenv("RENAMED", far.url)
    runs = []
    for order, variable in enumerate(["FAR", "FAR", "RENAMED"]):
        mirror = f"replicate: {{connection: '${{{variable}}}', schema: raw}}"
        await shop.define(
            f"{STAGES}tracks: {{t: {{roots: [orders], {mirror}}}}}",
            accept=["orders"] if variable == "RENAMED" else [],
        )
        deliver(shop, order)
        runs.append(await shop.run("t"))
    if cascade:
        await shop.rollback(execution=runs[1].id, cascade=True)
    else:
        await shop.rollback("t", to=runs[0].finished_at)
    assert await far.rows("raw.orders") == orders(0)


async def test_the_table_of_a_renamed_project_can_be_dropped(shop, home):
    deliver(shop, 1)
    await run_under(shop, "long")
    shop.write("rerail.yaml", f"project: store\n{TWO_PERIODS % 'long'}")
    await shop.client.apply(shop.folder, accept=["shop.orders"])
    assert "`rerail drop` that" in (await shop.run("t", expect="failed")).error
    await ended(await shop.client.drop("shop.orders", track="shop.t"))
    await shop.run("t")
    assert await home.rows("raw.orders") == orders(1)


@pytest.mark.slow
async def test_a_cleanup_that_fails_is_told(shop, home, pager):
    await define(shop, "delete_after_days: 1", more="on_problem: ['${PAGER}']")
    deliver(shop, 1)
    await shop.run("t")
    await home.fetch("alter table rerail_data.heaps rename to broken")
    await ended(await shop.client.cleanup(as_of=in_days(2)), "failed")
    await home.fetch("alter table rerail_data.broken rename to heaps")
    assert (await pager.get())["title"] == "The cleanup failed"


@pytest.mark.parametrize("how", ["run", "rollback"])
async def test_rows_that_a_merge_has_kept_past_their_period_go_once_it_appends(shop, home, how):
    async def run_as(strategy, order):
        stages = f"sources: {{s: {{file: orders/*.csv, table_strategy: {strategy}}}}}"
        await define(shop, "delete_after_days: 10", stages=stages, track="roots: s", accept=["s"])
        return await load(shop, order)

    await age(shop, await run_as("merge, key: id" if how == "run" else "append", 1), days=20)
    await run_as("merge, key: id", 2)
    await clean_up(shop)
    assert await home.rows("raw.s") == orders(1, 2)
    await (run_as("append", 3) if how == "run" else shop.rollback("t"))
    await clean_up(shop)
    assert await home.rows("raw.s") == (orders(2, 3) if how == "run" else [])


async def test_a_table_that_is_a_history_only_in_a_destination_is_not_declared_derived(shop):
    log = "  log: {sql: table events, inputs: {events: {load: new}}, table_strategy: append%s}"
    await define(shop, "delete_after_days: 10", stages=STAGES + log % "")
    await load(shop, 1)
    with pytest.raises(RerailError, match=r"destination of shop\.t: .* becomes derived"):
        await define(shop, "delete_after_days: 10", stages=STAGES + log % ", history: false")
