"""A stage that is read through a user's view is an input, or the run is refused."""

import pytest

from rerail.schemas.errors import DefinitionError
from tests.contracts.support import deliver

SOURCES = """
sources:
  orders: {file: 'in/*.csv', table_strategy: append}
  other: {file: 'in/*.csv', table_strategy: append}
"""
COUNT = SOURCES + "queries: {n: {sql: select count(*) from public.outer_view, %s}}\n"


@pytest.fixture(autouse=True)
async def _views(shop):
    await shop.define(SOURCES)
    deliver(shop, 1, "1,1")
    await shop.run(roots=["orders", "other"])
    await shop.db.execute("""
        create view public.inner_view as table shop.orders;
        create view public.outer_view as table public.inner_view
    """)


async def test_it_becomes_an_input(shop):
    await shop.define(COUNT % "")
    deliver(shop, 2, "2,1")
    steps = (await shop.client.plan(roots=["orders"])).steps
    assert [(it.stage, it.after) for it in steps[1:]] == [("shop.n", ("shop.orders",))]
    await shop.run(roots=["orders"])
    assert await shop.rows("n") == [(2,)]
    await shop.rollback("orders")
    assert (await shop.status("n")).stale == "shop.orders was rolled back"


@pytest.mark.parametrize(
    "body", ["table shop.other", "select * from public.others()"], ids=["view", "function"]
)
async def test_a_view_that_has_come_to_read_another_stage_is_refused(shop, body):
    await shop.define(COUNT % "")
    await shop.db.execute(f"""
        create function public.others() returns table (id bigint, n bigint)
        begin atomic table shop.other; end;
        create or replace view public.inner_view as {body}
    """)
    assert "reads shop.other through a view" in (await shop.run("n", expect="failed")).error
    await shop.define(COUNT % "inputs: [other]")
    await shop.run("n")


async def test_a_view_does_not_stand_for_a_table_in_a_destination(shop):
    await shop.define(
        COUNT % "" + "data_strategies: {s: }\ntracks: {t: {roots: [orders], data_strategy: s}}"
    )
    assert "has its own shop.orders" in (await shop.run("t", expect="failed")).error


async def test_a_cycle_through_a_view_is_refused(shop):
    await shop.define(COUNT % "")
    await shop.run("n")
    await shop.db.execute("create view public.counted as table shop.n")
    with pytest.raises(DefinitionError, match="A cycle"):
        await shop.define(
            SOURCES + "queries: {n: {sql: table m}, m: {sql: table public.counted}}\n"
        )
