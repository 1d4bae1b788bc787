import pytest

from rerail.storage import retention
from tests.engine.harness import counts, ended

WRITERS = """
stores:
  s: {table_strategy: %s, key: id}
analyses:
  a: {outputs: {s: "select 1 as id, param('v') as v"}}
  b: {outputs: {s: "select coalesce(param('id'), '2')::int as id, param('v') as v, true as extra"}}
"""


async def written(shop, strategy, *runs):
    await shop.define(WRITERS % strategy)
    return [await shop.run(name, params={"v": value}) for name, value in runs]


@pytest.mark.parametrize("strategy", ["overwrite", "merge"])
async def test_each_writer_replaces_only_its_own_rows(shop, strategy):
    await written(shop, strategy, "a1", "b1", "a2")
    assert await shop.rows("s") == [(1, "2", None), (2, "1", True)]
    await shop.rollback("s")
    assert await shop.rows("s") == [(1, "1", None), (2, "1", True)]


async def test_a_rebuild_and_its_rollback_touch_only_that_writers_rows(shop):
    await written(shop, "append", "a1", "b1", "a2")
    assert counts(await shop.rebuild("a", params={"v": "3"})) == (1, 0, 2)
    assert await shop.rows("s") == [(1, "3", None), (2, "1", True)]
    await shop.rollback("a")
    assert [row[:2] for row in await shop.rows("s")] == [(1, "1"), (1, "2"), (2, "1")]


@pytest.mark.parametrize(("strategy", "status"), [("append", "succeeded"), ("merge", "rejected")])
async def test_only_an_append_is_undone_beneath_another_writers(shop, strategy, status):
    await written(shop, strategy, "a1", "b1")
    await shop.rollback("a", expect=status)
    assert len(await shop.rows("s")) == (1 if strategy == "append" else 2)


async def test_a_key_belongs_to_one_writer(shop):
    await written(shop, "merge", "a1")
    error = (await shop.run("b", params={"id": "1"}, expect="failed")).error
    assert all(part in error for part in ("(id) = (1)", "shop.a", "shop.b"))


async def test_all_outputs_commit_and_are_undone_together(shop):
    await shop.define("""
        stores: {one: {table_strategy: append}, two: {table_strategy: append}}
        analyses:
          both: {outputs: {one: select 1, two: "select 1 / param('n')::int"}}
    """)
    for divisor, status in ("1", "succeeded"), ("1", "succeeded"), ("0", "failed"):
        await shop.run("both", params={"n": divisor}, expect=status)
    assert (len(await shop.rows("one")), len(await shop.rows("two"))) == (2, 2)
    await shop.rollback("two")
    assert (len(await shop.rows("one")), len(await shop.rows("two"))) == (1, 1)


async def test_a_hook_that_finds_nothing_still_builds_its_store(shop):
    shop.write("jobs.py", "def find(ctx):\n    return {'s': [{'id': 1}] * int(ctx.params['n'])}")
    await shop.define("""
        stores: {s: {table_strategy: merge, key: id}}
        analyses: {a: {python: "jobs:find", outputs: [s]}}
        queries: {found: {sql: select count(*) from s}}
    """)
    for rows, total in (0, 0), (0, 0), (1, 1), (0, 1):
        await shop.run("+found", params={"n": rows})
        assert await shop.rows("found") == [(total,)]
    await shop.rollback("s")
    assert await shop.rows("s") == []


async def test_a_virtual_store_feeds_its_readers_and_leaves_no_table(shop):
    await shop.define("""
        sources:
          orders: {file: orders.csv}
        stores:
          doubled: {table_strategy: virtual}
        analyses:
          double: {outputs: {doubled: select n * 2 as n from orders}}
        queries:
          more: {sql: select n + 1 as n from doubled, table_strategy: virtual}
          total: {sql: select sum(n)::int from more}
    """)
    for n in (1, 2):
        shop.write("orders.csv", f"n\n{n}\n")
        await shop.run("orders")
        await shop.run("total")
    assert (await shop.rows("total"), await shop.rows("doubled")) == ([(5,)], None)
    assert [it.matches for it in await shop.client.verify("total")] == [True]

    await shop.rollback("orders")
    assert "rolled back" in (await shop.status("total")).stale
    assert [it.missing_rows for it in await shop.client.verify("total")] == [("(3)",)]
    await shop.rollback("total")
    assert await shop.rows("total") == [(3,)]


BOTH_VIRTUAL = """
    sources:
      left: {file: left.csv}
      right: {file: right.csv}
    stores:
      both: {table_strategy: virtual, key: id}
    analyses:
      a: {outputs: {both: select id::int from shop.left}}
      b: {outputs: {both: "select id, 'b' as origin from shop.right"}}
    queries:
      seen: {sql: "select id / param('by')::int as id, origin from shop.both"}
"""


async def with_ids(shop, left, right):
    await shop.define(BOTH_VIRTUAL)
    for name, id_ in (("left", left), ("right", right)):
        shop.write(f"{name}.csv", f"id\n{id_}\n")
        await shop.run(name)


@pytest.mark.parametrize("undone", ["left", "right"])
async def test_a_virtual_store_has_the_rows_of_all_its_analyses(shop, undone):
    await with_ids(shop, 1, 2)
    for _ in range(2):
        await shop.run("seen", params={"by": "1"})
        assert await shop.rows("seen") == [(1, None), (2, "b")]
    assert [it.matches for it in await shop.client.verify("seen")] == [True]
    await shop.rollback(undone, cascade=True)
    assert await shop.rows("seen") is None


async def test_a_key_of_a_virtual_store_belongs_to_one_analysis(shop):
    await with_ids(shop, 1, 1)
    failed = await shop.run("seen", params={"by": "1"}, expect="failed")
    assert "(id) = (1) of shop.both belongs to another analysis" in failed.error


async def test_a_resume_fills_a_virtual_store_afresh(shop, monkeypatch):
    async def none(*_):
        return []

    monkeypatch.setattr(retention, "take_ended_virtual", none)
    await with_ids(shop, 1, 2)
    failed = await shop.run("seen", params={"by": "0"}, expect="failed")
    await shop.define(BOTH_VIRTUAL.replace(" / param('by')::int", ""))
    await ended(await shop.client.resume(failed.id))
    assert await shop.rows("seen") == [(1, None), (2, "b")]


MARKS = """
    stores: {marks: {%s}}
    analyses:
      %s: {outputs: {marks: select 1 as id}}
      other: {outputs: {marks: select 2 as id}}
"""


async def test_rows_of_a_replaced_analysis_leave_a_derived_store_with_its_next_run(shop):
    await shop.define(MARKS % ("", "old"))
    await shop.run("marks")
    await shop.define(MARKS % ("", "new"))
    assert counts(await shop.run("new")) == (1, 0, 1)
    assert await shop.rows("marks") == [(1,), (2,)]
    assert all(report.matches for report in await shop.client.verify("marks"))
    await shop.rollback("new")
    assert await shop.rows("marks") == [(1,), (2,)]


@pytest.mark.parametrize("settings", ["table_strategy: append", "table_strategy: merge, key: id"])
async def test_the_history_of_a_replaced_analysis_goes_with_a_rebuild_of_the_store(shop, settings):
    await shop.define(MARKS % (settings, "old"))
    await shop.run("marks")
    await shop.define(MARKS % (settings, "new"), accept=["shop.old"])
    (step,) = (await shop.run("new", expect=None)).steps
    assert "rerail rebuild shop.marks" in f"{step.error}{step.notes}"
    assert not all(report.matches for report in await shop.client.verify("marks"))
    before = await shop.rows("marks")

    rebuild = await shop.rebuild("marks", full=True)
    assert await shop.rows("marks") == [(1,), (2,)]
    assert all(report.matches for report in await shop.client.verify("marks"))
    await shop.rollback(execution=rebuild.id)
    assert await shop.rows("marks") == before


async def test_a_rebuild_sweeps_the_derived_stores_and_a_writer_that_returns_starts_afresh(shop):
    stays = """
        queries: {ids: {sql: select 1 as id}}
        stores: {x: , y: }
        analyses:
          stays: {outputs: {x: select 0 as id, y: select 0 as id}}
    """
    leaves = """
          leaves: {inputs: {ids: {load: changed, by: id}}, outputs: {x: table ids, y: table ids}}
    """
    await shop.define(stays + leaves)
    await shop.run(roots=["ids", "stays"])
    await shop.define(stays)
    await shop.rebuild("x")
    assert (await shop.rows("x"), await shop.rows("y")) == ([(0,)], [(0,)])
    await shop.define(stays + leaves)
    await shop.run("leaves")
    assert await shop.rows("x") == await shop.rows("y") == [(0,), (1,)]


async def test_a_writer_of_nulls_takes_the_type_that_another_gives(shop):
    shop.write("in.csv", "id,ref\n1,\n")
    await shop.define("""
        sources: {items: {file: in.csv}}
        stores: {refs: {table_strategy: append}}
        analyses:
          a: {outputs: {refs: select ref from items}}
          b: {outputs: {refs: select 7 as ref}}
    """)
    for name in ("items", "a", "b", "a"):
        await shop.run(name)
    assert await shop.rows("refs") == [(7,), (None,), (None,)]


ORDERS = "sources: {orders: {file: 'in/*.csv', table_strategy: append}}\n"
BY_ID = "inputs: {orders: {load: changed, by: id}}"
AS_QUERY = f"queries: {{it: {{sql: select id from orders, {BY_ID}}}}}"
AS_STORE = "stores: {it: {%s}}\nanalyses: {a: {%s, outputs: {it: 'select id, 1 as n from orders'}}}"


async def delivered(shop, *ids):
    for id_ in ids:
        shop.write(f"in/{id_}.csv", f"id\n{id_}\n")
        await shop.run("orders")


@pytest.mark.parametrize("step", [1, -1])
async def test_a_table_that_was_of_the_other_kind_in_between_is_rebuilt(shop, step):
    usual, other = [AS_QUERY, AS_STORE % ("", BY_ID)][::step]
    await shop.define(ORDERS)
    await delivered(shop, 1)
    seen = []
    for definition in (usual, other, usual):
        await shop.define(ORDERS + definition)
        await shop.run("it")
        seen.append(await shop.rows("it"))
    assert seen[0] == seen[2] != seen[1]


async def test_rolled_back_rows_go_when_an_analysis_overwrites_those_of_a_query(shop):
    log = "queries: {log: {sql: select count(*) from it, table_strategy: append}}\n"
    await shop.define(ORDERS + AS_QUERY)
    await delivered(shop, 1, 2)
    await shop.run("it")
    await shop.rollback("orders")
    await shop.define(ORDERS + log + AS_STORE % ("", BY_ID))
    await shop.run("log", expect="failed")
    await shop.run("a")
    await shop.run("log")
    assert await shop.rows("log") == [(1,)]


async def test_an_analysis_does_not_take_the_rows_of_a_former_source_for_its_own(shop):
    shop.write("old.csv", "id\n9\n")
    await shop.define("sources: {it: {file: old.csv, table_strategy: append}}")
    await shop.run("it")
    await shop.define(
        ORDERS + AS_STORE % ("table_strategy: append", "inputs: {orders: {load: new}}"),
        accept=["it"],
    )
    await delivered(shop, 1)
    await shop.run("a")
    assert "keeps the history of shop.it" in (await shop.rebuild("a")).steps[0].notes[0]
    assert await shop.rows("it") == [(1, 1), (9, None)]


async def test_a_store_that_becomes_an_appending_query_has_no_row_twice(shop):
    new = "inputs: {orders: {load: new}}"
    await shop.define(ORDERS + AS_STORE % ("table_strategy: append", new))
    await delivered(shop, 1)
    await shop.run("a")
    await shop.define(
        f"{ORDERS}queries: {{it: {{sql: table orders, {new}, table_strategy: append}}}}"
    )
    await shop.run("it")
    assert await shop.rows("it") == [(1,)]


async def test_a_cascade_goes_through_a_reader_that_has_been_dropped(shop):
    await shop.define(ORDERS + "queries: {gone: {sql: table orders}, last: {sql: table gone}}")
    for id_ in (1, 2):
        await delivered(shop, id_)
        await shop.run(roots=["gone"])
    await ended(await shop.client.drop("gone"))
    assert (await shop.status("gone")).stale == "its rows have been deleted"
    await shop.rollback("orders", cascade=True)
    assert await shop.rows("orders") == await shop.rows("last") == [(1,)]
