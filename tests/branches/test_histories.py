"""A history in a branch starts from production's rows."""

import pytest

from tests.branches.support import actions, deliver, in_production, seen, tried

LOG = """
sources:
  orders: {file: "orders/*.csv", table_strategy: %s, key: id}
queries:
  clean:
    sql: select id, amount from orders
    inputs: {orders: {load: new}}
    table_strategy: %s
    key: id
  log:
    sql: select id, amount * 1 as amount from clean
    inputs: {clean: {load: new}}
    table_strategy: append
    history: true
tracks: {daily: {roots: orders}}
"""
APPENDED, MERGED = LOG % ("append", "append"), LOG % ("merge", "merge")
FIRST = [(1, 10), (2, -4), (3, 7)]


def doubled(yaml, factor=2):
    return yaml.replace("amount * 1", f"amount * {factor}")


@pytest.mark.parametrize("yaml", [APPENDED, MERGED])
async def test_its_edit_applies_to_the_rows_that_it_has_yet_to_take(shop, yaml):
    await in_production(shop, yaml)
    deliver(shop, 2, (4, "b", 5))
    await shop.run(roots=["orders"], exclude=["log"])
    await tried(shop, doubled(yaml))
    assert await seen(shop, "log") == [*FIRST, (4, 10)]
    promote = await shop.promote()
    assert actions(promote) == {"log": "taken over"}
    assert await shop.rows("log") == [*FIRST, (4, 10)]
    await shop.rollback(execution=promote.id)
    await shop.run("daily")
    assert await shop.rows("log") == [*FIRST, (4, 5)]


async def test_an_abandoned_edit_leaves_no_row(shop):
    await in_production(shop, APPENDED)
    deliver(shop, 2, (4, "b", 5))
    await shop.run(roots=["orders"], exclude=["log"])
    await tried(shop, doubled(APPENDED, 100))
    await tried(shop, doubled(APPENDED))
    await shop.promote()
    deliver(shop, 3, (5, "b", 1))
    await shop.run("daily")
    assert await shop.rows("log") == [*FIRST, (4, 10), (5, 2)]


async def test_one_that_production_has_written_since_runs_on_productions_rows(shop):
    await in_production(shop, APPENDED)
    await tried(shop, doubled(APPENDED))
    deliver(shop, 2, (4, "b", 5))
    await shop.run("daily")
    await shop.run(branch="b")
    assert await seen(shop, "log") == [*FIRST, (4, 10)]
    assert actions(await shop.promote()) != {"log": "taken over"}
    assert await shop.rows("log") == [*FIRST, (4, 5)]


@pytest.mark.parametrize("yaml", [APPENDED, MERGED])
async def test_a_source_knows_its_files_and_its_readers_their_places(shop, yaml):
    await in_production(shop, yaml)
    deliver(shop, 2, (4, "b", 5))
    await shop.run("orders")
    (shop.folder / "orders/1.csv").unlink()
    deliver(shop, 3, (5, "b", 6))
    await tried(shop, yaml.replace('.csv",', '.csv", checks: [{not_null: id}],'))
    assert await seen(shop, "log") == [*FIRST, (4, 5), (5, 6)]
    assert (len(await shop.rows("orders")), await shop.rows("log")) == (4, FIRST)
    await shop.promote()
    await shop.run("daily")
    assert await shop.rows("log") == [*FIRST, (4, 5), (5, 6)]


async def test_a_harmful_edit_can_be_tried_and_needs_accept_to_be_promoted(shop):
    await in_production(shop, APPENDED)
    edit = APPENDED.replace("{clean: {load: new}}", "[clean]").replace("* 1 as", "* 2 as")
    await tried(shop, edit)
    assert len(await seen(shop, "log")) == 6
    assert "promote b --accept shop.log" in (await shop.client.diff(branch="b")).notes[-1]
    assert (await shop.promote(expect="rejected")).exit_status == 3
    assert await shop.rows("log") == FIRST
    await shop.promote(accept=["log"])
    assert len(await shop.rows("log")) == 6


@pytest.mark.parametrize("has_run_since", [False, True])
async def test_a_rebuild_is_promoted_unless_production_has_written_since(shop, has_run_since):
    await in_production(shop, APPENDED)
    await shop.edit(doubled(APPENDED))
    await shop.rebuild("log", branch="b")
    if has_run_since:
        deliver(shop, 2, (4, "b", 5))
        await shop.run("daily")
    await shop.promote()
    expected = [*FIRST, (4, 5)] if has_run_since else [(1, 20), (2, -8), (3, 14)]
    assert await shop.rows("log") == expected


async def test_a_merge_is_taken_over_by_the_rows_that_differ(shop):
    yaml = MERGED.replace("    table_strategy: append", "    table_strategy: merge\n    key: id")
    first = await in_production(shop, yaml)
    deliver(shop, 2, (1, "a", 11), (4, "b", 5))
    await shop.run(roots=["orders"], exclude=["log"])
    await tried(shop, doubled(yaml).replace(" as amount from", " as amount, true as new from"))
    assert actions(await shop.promote()) == {"log": "taken over"}
    assert await shop.rows("log") == [(1, 22, True), (2, -4, None), (3, 7, None), (4, 10, True)]
    blamed = await shop.client.blame("log", where="id = 2")
    assert blamed.versions[0].execution == first.id


async def test_a_store_keeps_each_writers_rows(shop):
    yaml = """
sources:
  orders: {file: "orders/*.csv", table_strategy: append}
stores:
  sums: {}
  snapshots: {table_strategy: append}
analyses:
  high:
    outputs: {sums: "select max(amount) from orders", snapshots: "select 1 n from orders limit 1"}
  low:
    outputs:
      sums: select min(amount) as max from orders
      snapshots: select 2 n from orders limit 1
queries:
  both: {sql: "select sum(max)::int from sums"}
tracks: {daily: {roots: orders}}
"""
    await in_production(shop, yaml)
    await tried(shop, yaml.replace("max(amount)", "max(id)"))
    assert await seen(shop, "sums") == [(-4,), (3,)]
    assert await seen(shop, "snapshots") == [(1,), (1,), (2,), (2,)]
    assert set(actions(await shop.promote()).values()) == {"taken over"}
    assert await shop.rows("snapshots") == [(1,), (1,), (2,), (2,)]
    await shop.run("high")
    assert (await shop.rows("sums"), await shop.rows("both")) == ([(-4,), (3,)], [(-1,)])


async def test_windows_are_those_that_production_covers(shop):
    yaml = """
sources:
  orders: {file: "orders/*.csv", table_strategy: append}
queries:
  days: {sql: "select id, amount from orders", inputs: {orders: {load: window, column: id}}}
"""
    deliver(shop, 1, (1, "a", 10), (2, "a", -4), (3, "b", 7))
    await shop.define(yaml)
    await shop.run("+days", params={"start": 1, "end": 3})
    edit = yaml.replace("id, amount", "id, -amount as amount")
    await tried(shop, edit)
    rows = await seen(shop, "days")
    await shop.promote()
    assert await shop.rows("days") == rows
    assert rows[:2] == [(1, -10), (2, 4)]
    await shop.run("days", params={"start": 3, "end": 4})
    assert await shop.rows("days") == [(1, -10), (2, 4), (3, -7)]


@pytest.mark.parametrize("first", [1, 3])
async def test_it_takes_only_the_rows_that_a_rebuild_of_its_input_has_changed(shop, first):
    yaml = f"""
sources:
  orders: {{file: "orders/*.csv", table_strategy: append}}
queries:
  rate: {{sql: select 1 as factor}}
  priced:
    sql: >
      select id, amount * case when id < {first} then 1 else factor end as price from orders, rate
    inputs: {{orders: {{load: changed, by: id}}}}
    table_strategy: append
  log:
    sql: select * from priced
    inputs: {{priced: {{load: new}}}}
    table_strategy: append
    history: true
tracks: {{daily: {{roots: [orders, rate]}}}}
"""
    await in_production(shop, yaml)
    await tried(shop, yaml.replace("1 as factor", "2 as factor"))
    assert set(actions(await shop.promote()).values()) == {"taken over"}
    await shop.run("daily")
    repriced = [(id_, amount * 2) for id_, amount in FIRST if id_ >= first]
    assert await shop.rows("log") == sorted(FIRST + repriced)


async def test_one_that_becomes_derived_can_be_tried_under_a_history_that_reads_it(shop):
    await in_production(shop, APPENDED)
    await tried(shop, APPENDED.replace('.csv",', '.csv", history: false,'))
    assert await seen(shop, "clean") == FIRST
    assert "--accept shop.orders" in (await shop.promote(expect="rejected")).error


@pytest.mark.parametrize("strategy", ["merge", "scd2"])
async def test_a_key_that_production_has_deleted_stays_deleted(shop, strategy):
    yaml = f"""
    sources:
      orders:
        file: orders/*.csv
        table_strategy: {strategy}
        key: id
        latest_by: at
        deleted_when: gone
    tracks: {{daily: {{roots: orders}}}}
    """
    shop.write("orders/1.csv", "id,at,gone\n1,2027-01-01,false\n2,2027-01-05,true\n")
    await shop.define(yaml)
    await shop.run("daily")
    shop.write("orders/2.csv", "id,at,gone\n2,2027-01-02,false\n")
    await tried(shop, yaml.replace("key: id", "key: id\n        checks: [{not_null: id}]"))
    present = "select id from shop.orders" + " where valid_to is null" * (strategy == "scd2")
    assert (await shop.client.sql(present, branch="b")).rows == [(1,)]
    await shop.promote()
    assert (await shop.client.sql(present)).rows == [(1,)]
