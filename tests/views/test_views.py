"""A view keeps no rows, and is published, held, undone and read like any table."""

import pytest

from rerail.schemas.errors import RerailError
from tests.engine.harness import ended
from tests.views.support import actions, deliver, first_run, numbers, project, read, redo

BIGGER = "select * from orders where n > 2"


async def test_it_shows_its_input_and_its_readers_follow_that(shop):
    first = await first_run(shop)
    assert (await numbers(shop), await numbers(shop, "total")) == ([2, 3], [5])
    assert {*actions(await shop.run("t")).values()} == {"skip"}
    deliver(shop, 1, 2, 4)
    second = await shop.run("orders")
    assert await numbers(shop) == [2, 4]
    assert [bool((await shop.status(it)).stale) for it in ("above", "total")] == [False, True]
    assert actions(await shop.run("t")) == {
        "orders": "skip",
        "big": "skip",
        "above": "skip",
        "total": "rebuild",
    }
    assert await numbers(shop, "total") == [6]
    assert await read(shop, after=first.id) == [2, 3]
    await shop.rollback(execution=second.id)
    assert [bool((await shop.status(it)).stale) for it in ("above", "total")] == [False, True]
    await shop.run("total")
    assert (await numbers(shop), await numbers(shop, "total")) == ([2, 3], [5])


async def test_a_definition_is_held_published_undone_and_redone(shop):
    first = await first_run(shop)
    await shop.db.execute("create view public.mine as select n from shop.above")
    deliver(shop, 1, 2, 3, 4)
    await shop.define(project(BIGGER, total="sum(n) / 0"))
    held = await shop.run("t", expect="failed")
    assert await numbers(shop) == [2, 3]
    assert await read(shop, held=True) == await read(shop, "big", held=True) == [3, 4]
    await shop.rollback(execution=held.id)
    assert await numbers(shop) == [2, 3]
    await shop.define(project(BIGGER))
    second = await shop.run("t")
    assert (await numbers(shop, "public.mine"), await numbers(shop, "total")) == ([3, 4], [7])
    assert await read(shop, after=first.id) == [2, 3]
    assert not (await shop.client.diff(second.id)).unknown
    undone = await shop.rollback(execution=second.id)
    assert (await numbers(shop, "public.mine"), await numbers(shop, "total")) == ([2, 3], [5])
    await redo(shop, undone)
    await shop.physical_tables()
    assert (await numbers(shop, "public.mine"), await numbers(shop, "total")) == ([3, 4], [7])
    await shop.define(project())
    await shop.run("big")
    await shop.run("total")
    assert await numbers(shop, "total") == [9]


async def test_a_first_run_is_undone_and_redone(shop):
    undone = await shop.rollback(execution=(await first_run(shop)).id)
    assert [await shop.rows(it) for it in ("orders", "big", "above")] == [None] * 3
    await redo(shop, undone)
    assert await numbers(shop) == [2, 3]


@pytest.mark.parametrize("strategies", [("view", "overwrite"), ("overwrite", "view")])
async def test_a_change_between_table_and_view(shop, strategies):
    before, after = strategies
    await first_run(shop, strategy=before)
    await shop.define(project(BIGGER, after))
    changed = await shop.run("t")
    assert (await numbers(shop), await numbers(shop, "total")) == ([3], [3])
    undone = await shop.rollback(execution=changed.id)
    assert await numbers(shop) == [2, 3]
    await redo(shop, undone)
    await shop.physical_tables()
    deliver(shop, 5)
    await shop.run("orders")
    assert await numbers(shop) == ([5] if after == "view" else [3])


async def test_an_input_gains_retypes_and_loses_columns(shop):
    async def run(select, name="t", **options):
        await shop.define(f"""
            queries:
              orders: {{sql: "{select}"}}
              big: {{sql: select * from orders, table_strategy: view}}
              above: {{sql: select * from big, table_strategy: view}}
              narrow: {{sql: select n from orders, table_strategy: view}}
              copy: {{sql: table above}}
            tracks:
              t: {{roots: [orders]}}
        """)
        return await shop.run(name, **options)

    await run("select 1 as n")
    await run("select 2 as n, 'x' as a, true as b")
    assert await shop.rows("above") == await shop.rows("copy") == [(2, "x", True)]
    lost = await run("select 2.5::float as n, true as b")
    assert await shop.rows("above") == await shop.rows("copy") == [(2.5, True)]
    await shop.rollback(execution=lost.id)
    assert await shop.rows("above") == [(2, "x", True)]
    # Alone, the input may change as far as the views still work.
    await run("select 'text' as n, 'x' as a, true as b", "orders")
    assert await shop.rows("above") == [("text", "x", True)]
    assert "out of date" in (await shop.run("copy", expect=None)).error
    failed = await run("select 3 as n", "orders", expect="failed")
    assert "Run the two together" in failed.error
    await shop.run("t")
    assert await shop.rows("above") == await shop.rows("narrow") == [(3,)]


async def test_hooks_exports_and_checks_read_it_unpublished(shop):
    shop.write(
        "hooks.py", "def names(context):\n    return {'seen': [{'of': ' '.join(context.inputs)}]}\n"
    )
    checked = """  checked:
    sql: select n from above
    table_strategy: view
    checks: [{unique: n}, {min_rows: 2}]"""
    more = """exports:
  file: {input: above, file: out.csv}
analyses:
  look: {inputs: [above], python: "hooks:names", outputs: [seen]}
stores:
  seen: {}
"""
    await first_run(shop, queries=checked, more=more)
    assert await shop.rows("seen") == [("above",)]
    deliver(shop, 7, 8)
    await shop.run("t")
    assert (shop.folder / "out.csv").read_text().split() == ["n", "7", "8"]
    deliver(shop, 9, 9)
    assert "unique" in (await shop.run("orders", expect="failed")).error
    assert await numbers(shop) == [7, 8]


async def test_readers_of_a_volatile_view_are_never_skipped(shop):
    await shop.db.execute("create table public.outside as select 10 as n")
    await first_run(shop, big="table orders union all table public.outside")
    await shop.db.execute("update public.outside set n = 20")
    await shop.run("total")
    assert await numbers(shop, "total") == [26]


async def test_a_branch_reads_its_own_and_is_promoted(shop):
    await first_run(shop)
    await shop.edit(project(BIGGER))
    await shop.run("t", branch="b")
    assert (await read(shop, branch="b"), await read(shop, "total", branch="b")) == ([3], [3])
    assert await numbers(shop) == [2, 3]
    (view,) = await shop.db.fetchrow(
        "select view from rerail_data.datasets where branch = 'b' and name = 'shop.above'"
    )
    assert await numbers(shop, view) == [3]
    diff = await shop.client.diff(branch="b")
    assert {it.table: it.counts.deleted for it in diff.tables}["shop.above"] == 1
    await shop.promote()
    assert (await numbers(shop), await numbers(shop, "total")) == ([3], [3])


async def test_renames_erase_and_drop(shop):
    await first_run(shop)
    await ended(await shop.client.erase("orders", match={"n": 2}))
    assert (await numbers(shop), await numbers(shop, "total")) == ([3], [3])
    renamed = project("select * from sales where n > 1").replace("[orders]", "[sales]")
    await shop.define(renamed.replace("orders: {", "sales: {renamed_from: orders, "))
    deliver(shop, 6)
    await shop.run("t")
    assert (await numbers(shop), await numbers(shop, "total")) == ([6], [6])
    assert "shop.above" in (await ended(await shop.client.drop("big"), "failed")).error
    await ended(await shop.client.drop("above"))
    assert await shop.rows("above") is None
    await shop.run("t")
    await shop.db.execute("drop view shop.big cascade")
    await shop.run("t")
    assert await numbers(shop) == [6]


async def test_what_cannot_be_exact_is_refused(idle_shop):
    refusals = {
        "sources: {a: {file: a.csv, table_strategy: view}}": "only a query",
        "queries: {a: {sql: select 1 n, table_strategy: view, key: n}}": "keeps no rows",
        "queries: {a: {sql: select 1 n, table_strategy: view, history: true}}": "keeps no rows",
        "queries: {a: {sql: select param('x'), table_strategy: view}}": "a parameter",
        "queries: {a: {sql: select 1 n, table_strategy: virtual},"
        " b: {sql: table a, table_strategy: view}}": "which is virtual",
        "queries: {a: {sql: select 1 n, table_strategy: view},"
        " b: {sql: table a, table_strategy: append, inputs: {a: {load: new}}}}": "load: all",
        "queries: {a: {sql: select 1 n, table_strategy: view}}\nprocesses: {p: {tasks: {t:"
        " {python: 'jobs:f'}}, triggers: [{stage: a, event: changed}]}}": "waits for shop.a",
    }
    for yaml, reason in refusals.items():
        with pytest.raises(RerailError, match=reason):
            await idle_shop.define(yaml)


async def test_a_history_has_read_the_tables_behind_it(shop):
    await first_run(shop, queries="  log: {sql: table above, table_strategy: append}")
    deliver(shop, 4)
    second = await shop.run("orders")
    await shop.run("log")
    undone = await shop.rollback(execution=second.id)
    assert "from shop.orders, which has since" in (await shop.run("log", expect="failed")).error
    await redo(shop, undone)
    await shop.rollback(execution=second.id, cascade=True)
    await shop.run("log")
    assert await numbers(shop, "log") == [2, 2, 3, 3]


async def test_a_table_that_is_read_in_part_and_through_a_view(shop):
    await shop.define("""
        sources:
          orders: {file: in/*.csv, table_strategy: append}
        queries:
          whole: {sql: select sum(n) as total from orders, table_strategy: view}
          shares:
            sql: select n, total from orders, whole
            inputs: {orders: {load: changed, by: n}}
        tracks:
          t: {roots: [orders]}
    """)
    for n in (1, 2):
        shop.write(f"in/{n}.csv", f"n\n{n}\n")
        await shop.run("t")
    assert await shop.rows("shares") == [(1, 3), (2, 3)]
