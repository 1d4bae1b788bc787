"""A derived table equals its rebuild, in the cases that the model does not generate."""

import pytest

from tests.contracts.support import deliver, run_as_planned

ORDERS = "sources: {orders: {file: 'in/*.csv', %s}}\n"


@pytest.mark.parametrize("before", ["", "nulls: [x, y, z], columns: {n: text}"])
async def test_an_edited_source_finds_its_types_anew(shop, before):
    deliver(shop, 1, "1,9 2,10 3,x 4,y 5,z")
    for options in (before, "nulls: [x, y, z]"):
        await shop.define(ORDERS % options + "queries: {most: {sql: select max(n) from orders}}")
        await shop.run(roots=["orders"])
    assert await shop.rows("most") == [(10,)]


@pytest.mark.parametrize("load", ["load: changed, by: n", "load: window, column: n"])
async def test_rows_of_two_groups_compete_for_a_key(shop, load):
    await shop.define(
        ORDERS % "table_strategy: merge, key: [id, n], deleted_when: gone"
        + "queries: {latest: {sql: 'select id, n from orders', table_strategy: merge, key: id,"
        + f" latest_by: n, inputs: {{orders: {{{load}}}}}}}}}"
    )
    for number, (row, winner) in enumerate([("1,1,false", 1), ("1,2,false", 2), ("1,2,true", 1)]):
        deliver(shop, number, row, "id,n,gone")
        await shop.run(roots=["orders"], params={"start": "2", "end": "3"})
        assert await shop.rows("latest") == [(1, winner)]


async def test_a_complete_set_that_has_gone_is_neither_kept_nor_replaced_unasked(shop):
    await shop.define(ORDERS % "table_strategy: merge, key: id, delete_missing: true")
    for number in (1, 2):
        file = deliver(shop, number, f"{number},0")
        await run_as_planned(shop, "orders")
    file.unlink()
    error = (await shop.run("orders", expect="failed")).error
    assert "It holds in/2.csv, which has gone" in error and "rerail rebuild shop.orders" in error
    await shop.rebuild("orders")
    assert await run_as_planned(shop, "orders") == {"orders": "skip"}
    assert await shop.rows("orders") == [(1, 0)]


async def test_windows_are_computed_again_when_a_column_widens(shop):
    await shop.define(
        ORDERS % "table_strategy: append"
        + "queries: {half: {sql: 'select id, n / 2 as n from orders',"
        + " inputs: {orders: {load: window, column: id}}}}"
    )
    for number, row in [(1, "1,1"), (2, "2,1.5")]:
        deliver(shop, number, row)
        await shop.run(roots=["orders"], params={"start": f"{number}", "end": f"{number + 1}"})
    assert await shop.rows("half") == [(1, 0.5), (2, 0.75)]


async def test_another_time_zone_of_the_server_is_a_change(idle_shop):
    shop = idle_shop
    await shop.define(
        "queries: {q: {sql: \"select '2020-01-01 23:00Z'::timestamptz::date::text\"}}"
    )
    name = await shop.db.fetchval("select current_database()")
    for zone, day in [("UTC", "2020-01-01"), ("Asia/Tokyo", "2020-01-02")]:
        await shop.db.execute(f"alter database {name} set timezone = '{zone}'")
        async with shop.services():
            await shop.run("q")
        assert await shop.rows("q") == [(day,)]
