"""Rows that no rebuild could give again are not given up unasked."""

import pytest

from rerail.schemas.errors import DefinitionError
from tests.engine.harness import counts, ended

CHANGE_LOG = """
sources:
  items: {file: 'in/*.csv', table_strategy: merge, key: id}
queries:
  current:
    sql: select id, v from items, generate_series(1, 2)
    inputs: {items: {load: changed, by: id}}
  log:
    sql: select distinct * from current
    table_strategy: append
    inputs: {current: {load: new}}
    history: true
"""
DAYS = """
sources:
  events: {file: events.csv}
queries:
  days:
    sql: select day, sum(n)::int %s from events %s group by 1
    inputs: {events: {load: window, column: day}}
    %s
"""
IN_ITS_WINDOW = "where day >= param('start')::int and day < param('end')::int"


async def test_a_full_recompute_shows_its_readers_only_what_changed(shop):
    await shop.define(CHANGE_LOG)
    for number, text in enumerate(["id,v\n1,a", "id,v\n1,b", "id,v,note\n2,x,hi"]):
        shop.write(f"in/{number}.csv", text)
        execution = await shop.run(roots=["items"])
    assert "the columns of shop.items have changed" in execution.steps[1].notes[0]
    assert counts(execution, 1) == (2, 0, 0)
    assert await shop.rows("log") == [(1, "a"), (1, "b"), (2, "x")]

    shop.write("in/3.csv", "id,v,note\n1,b,only the note is new\n2,y,hi")
    execution = await shop.run(roots=["items"])
    assert counts(execution, 1) == (2, 0, 2)
    assert await shop.rows("log") == [(1, "a"), (1, "b"), (2, "x"), (2, "y")]
    await shop.rollback(execution=execution.id)
    assert await shop.rows("current") == [(1, "b"), (1, "b"), (2, "x"), (2, "x")]


async def load_day(shop, day, events, **options):
    shop.write("events.csv", "day,n\n" + "".join(f"{it},1\n" for it in events))
    return await shop.run(roots=["events"], params={"start": day, "end": day + 1}, **options)


async def test_derived_windows_are_rebuilt_by_an_edit(shop):
    await shop.define(DAYS % ("", "", "history: false"))
    await load_day(shop, 1, [1])
    await shop.define(DAYS % ("* 2 as sum", "", "history: false"))
    await load_day(shop, 2, [1, 2])
    assert await shop.rows("days") == [(1, 2), (2, 2)]


async def test_windows_that_have_left_the_input_are_not_rebuilt_away(shop):
    with pytest.raises(DefinitionError, match="which is overwritten"):
        await shop.define(DAYS % ("", "", ""))
    await shop.define(DAYS % ("", "", "history: true"))
    await load_day(shop, 1, [1])
    await load_day(shop, 2, [2])
    await shop.rebuild(roots=["days"], params={"start": 2, "end": 3})
    assert await shop.rows("days") == [(1, 1), (2, 1)]
    with pytest.raises(DefinitionError, match="would replace its 2 rows"):
        await shop.define(DAYS % ("* 2 as sum", "", "history: false"))

    await shop.define(DAYS % ("* 2 as sum", "", "history: true"))
    await load_day(shop, 3, [3])
    assert await shop.rows("days") == [(1, 1), (2, 1), (3, 2)]
    await shop.rebuild("days")
    assert await shop.rows("days") == [(3, 2)]


async def test_sql_that_reads_its_window_keeps_the_other_windows(shop):
    await shop.define(DAYS % ("", IN_ITS_WINDOW, "history: true"))
    await load_day(shop, 2, [1, 2])
    await shop.define(DAYS % ("* 2 as sum", IN_ITS_WINDOW, "history: true"))
    await load_day(shop, 1, [1, 2])
    assert "--param start" in (await shop.rebuild("days", expect="failed")).error
    assert await shop.rows("days") == [(1, 2), (2, 1)]


@pytest.mark.parametrize("reader", ["last", "marks"])
async def test_a_history_takes_no_undone_rows_from_a_stale_input(shop, reader):
    await shop.define(f"""
        sources:
          items: {{file: 'in/*.csv', table_strategy: append}}
        stores: {{marks: }}
        analyses:
          mark: {{outputs: {{marks: table middle}}}}
          other: {{outputs: {{marks: select 1 as n where false}}}}
        queries:
          middle: {{sql: table items}}
          last: {{sql: table middle}}
          history: {{sql: table {reader}, table_strategy: append}}
    """)
    shop.write("in/1.csv", "n\n1")
    await shop.run("items")
    bad = shop.write("in/2.csv", "n\n666")
    await shop.run("items")
    await shop.run("middle")
    await shop.rollback("items")
    for name in ("last", "mark", "other"):
        await shop.run(name)
    assert f"shop.{reader} still holds" in (await shop.run("history", expect="failed")).error
    bad.unlink()
    for _ in range(2):
        await shop.run(roots=["items"])
    assert await shop.rows("history") == [(1,), (1,)]


async def test_an_input_that_took_nothing_from_undone_rows_is_sound(shop):
    await shop.define("""
        sources:
          items: {file: 'in/*.csv', table_strategy: append}
        queries:
          small: {sql: select n from items where n < 9, inputs: {items: {load: changed, by: n}}}
          history: {sql: table small, table_strategy: append}
    """)
    for n in (1, 666):
        shop.write(f"in/{n}.csv", f"n\n{n}")
        await shop.run(roots=["items"], exclude=["history"])
    await shop.rollback("items")
    await shop.run("history")
    assert await shop.rows("history") == [(1,)]


async def test_a_recompute_is_no_rebuild_further_down_either(shop):
    await shop.define("""
        sources:
          items: {file: 'in/*.csv', table_strategy: merge, key: id}
        queries:
          first:
            sql: select id, v from items where now() is not null
            inputs: {items: {load: changed, by: id}}
          second: {sql: table first, inputs: {first: {load: changed, by: id}}}
          log: {sql: table second, table_strategy: append, inputs: {second: {load: new}}}
    """)
    for number in range(3):
        shop.write(f"in/{number}.csv", f"id,v\n1,{number}\n2,7")
        await shop.run(roots=["items"])
    assert await shop.rows("log") == [(1, 0), (1, 1), (1, 2), (2, 7)]


@pytest.mark.parametrize("python", [False, True])
async def test_a_recompute_gives_the_columns_of_a_rebuild(shop, python):
    shop.write("jobs.py", "def copy(ctx): return {'current': ctx.inputs['items']}")
    outputs = (
        "python: 'jobs:copy', outputs: [current]" if python else "outputs: {current: table items}"
    )
    definition = f"""
        stores: {{current: }}
        analyses:
          copy: {{{outputs}, inputs: {{items: {{load: changed, by: id}}}}}}
        queries:
          items: {{sql: "select 1 as id, %s"}}
          log:
            sql: select id from current
            table_strategy: append
            inputs: {{current: {{load: new}}}}
    """
    for columns in ("'9' as v, true as w", "9 as v", "'9' as v"):
        await shop.define(definition % columns, accept=["log"])
        await shop.run(roots=["items"])
        assert await shop.columns("current") == await shop.columns("items")
        assert await shop.rows("log") == [(1,)]


async def test_an_edit_keeps_the_windows_of_each_writer(shop):
    definition = """
        sources: {events: {file: events.csv}}
        stores: {days: {history: true}}
        analyses:
          a: {inputs: {events: {load: window, column: day}}, outputs: {days: table events}}
          b: {inputs: {events: {load: window, column: day}}, outputs: {days: "%s"}}
    """
    await shop.define(definition % "table events")
    for day in (1, 2):
        await load_day(shop, day, [day])
    await shop.define(definition % "select day::numeric, n from events")
    await load_day(shop, 3, [3])
    assert await shop.rows("days") == [(1, 1), (1, 1), (2, 1), (2, 1), (3, 1), (3, 1)]


async def stocked(shop, *quantities):
    for quantity in quantities:
        shop.write("stock.csv", f"id,qty\n1,{quantity}\n")
        execution = await shop.run(roots=["stock"])
    return execution


async def test_a_history_outlasts_a_change_of_how_their_input_is_written(shop):
    definition = """
        sources:
          stock: {file: stock.csv, %s}
        queries:
          log:
            sql: select qty from stock
            inputs: {stock: {load: new}}
            table_strategy: append
            history: true
    """
    await shop.define(definition % "")
    await stocked(shop, 1, 2)
    shop.write("stock.csv", "id,qty\n1,3\n")
    await shop.run("stock")
    await shop.define(definition % "table_strategy: merge, key: id", accept="log")
    await stocked(shop, 3, 4)
    await shop.rebuild(roots=["stock"])
    assert await shop.rows("log") == [(1,), (2,), (3,), (4,)]

    await shop.rebuild("log")
    await stocked(shop, 5)
    await shop.rebuild(roots=["stock"])
    assert await shop.rows("log") == [(4,), (5,)]


WRITERS = """
    sources:
      stock: {file: stock.csv}
    stores:
      latest: {table_strategy: overwrite, history: false}
      log: {table_strategy: append, history: true}
    analyses:
      snap:
        inputs: {stock: {load: new}}
        outputs: {latest: select qty from stock, log: select qty from stock}
      old: {outputs: {log: select -qty as qty from stock}}
"""


@pytest.mark.parametrize("store", ["latest", "log"])
async def test_the_rebuild_of_a_store_keeps_a_history(shop, store):
    await shop.define(WRITERS)
    await stocked(shop, 1, 2)
    before = await shop.rows("log")
    await shop.define(WRITERS.partition("      old:")[0], accept=["shop.old"])
    (note,) = (await shop.rebuild(store)).notes
    assert "they keep their rows and only run: shop.snap" in note
    assert await shop.rows("log") == ([(1,), (2,)] if store == "log" else before)
    if store == "log":  # its rows would come back with the undo of what has removed them
        await shop.rollback("shop.old", expect="rejected")
    await shop.rollback("snap")
    assert await shop.rows("log") == before
    await shop.rebuild(store, full=True)
    assert await shop.rows("log") == [(2,)]


async def test_a_dropped_derived_store_is_refilled_and_the_history_beside_it_goes_on(shop):
    await shop.define(WRITERS.partition("      old:")[0])
    await stocked(shop, 1)
    await ended(await shop.client.drop("latest"))
    await shop.run("snap")
    assert (await shop.rows("latest"), await shop.rows("log")) == ([(1,)], [(1,)])
    await stocked(shop, 2)
    assert (await shop.rows("latest"), await shop.rows("log")) == ([(2,)], [(1,), (2,)])


@pytest.mark.parametrize("source", ["stock", "other"])
async def test_a_history_keeps_its_rows_when_it_comes_to_read_new_rows(shop, source):
    definition = """
        sources:
          stock: {file: stock.csv, table_strategy: merge, key: id}
          other: {file: stock.csv, table_strategy: merge, key: id}
        queries:
          log: {sql: select qty from %s, table_strategy: append, %s}
    """
    await shop.define(definition % ("stock", ""))
    await stocked(shop, 1, 2)
    shop.write("stock.csv", "id,qty\n1,3\n")
    edited = definition % (source, f"inputs: {{{source}: {{load: new}}}}")
    await shop.define(edited, accept=["log"])
    await shop.run("log", upstream=True)
    await shop.rebuild(roots=[source])
    assert await shop.rows("log") == [(1,), (2,), (3,)]


async def test_windows_of_an_input_that_was_once_overwritten_are_guarded_too(shop):
    await shop.define(DAYS % ("as n", "", "history: true"))
    for day in (1, 2):
        await load_day(shop, day, [day])
    merged = "events.csv, table_strategy: merge, key: day"
    await shop.define((DAYS % ("as n", "", "")).replace("events.csv", merged))
    await shop.rebuild(roots=["events"], params={"start": 2, "end": 3})
    assert await shop.rows("days") == [(1, 1), (2, 1)]


async def test_swept_rows_leave_the_readers_of_a_store_too(shop):
    reader = (
        "    queries: {q: {sql: table log, inputs: {log: {load: new}}, table_strategy: append}}"
    )
    await shop.define(WRITERS + reader)
    await stocked(shop, 1)
    await shop.define(WRITERS.partition("      old:")[0] + reader, accept=["shop.old"])
    await shop.rebuild("log")
    await shop.run("q")
    assert await shop.rows("q") == [(1,)]


EDITED_LOG = """
    sources:
      %s: {file: stock.csv, table_strategy: merge, key: id}
    queries:
      log: {sql: select qty from %s, table_strategy: append, %s}
"""


async def test_one_run_is_a_history_already(shop):
    await shop.define(EDITED_LOG % ("stock", "stock", ""))
    await stocked(shop, 1)
    edited = EDITED_LOG % ("stock", "stock where qty > 1", "inputs: {stock: {load: new}}")
    with pytest.raises(DefinitionError, match="would keep its 1 row,"):
        await shop.define(edited)
    await shop.define(edited, accept=["log"])
    await shop.run("log")
    assert await shop.rows("log") == [(1,)]


async def test_a_history_takes_no_row_twice_from_a_renamed_input(shop):
    await shop.define(EDITED_LOG % ("stock", "stock", ""))
    await stocked(shop, 1, 2)
    edited = EDITED_LOG % ("other", "other", "inputs: {other: {load: new}}")
    await shop.define(edited, accept=["log", "shop.stock"])
    kept, spared = (await shop.run("log", upstream=True)).steps[1].notes
    assert ("no row that it has" in spared, "applies from now on" in kept) == (True, True)
    assert await shop.rows("log") == [(1,), (2,)]


async def test_a_sweep_does_not_stop_a_history_that_reads_the_store(shop):
    sql = "select log.qty from log, stock"
    settings = "inputs: {log: {load: new}}, table_strategy: append, history: true"
    reader = f"    queries: {{q: {{sql: '{sql}', {settings}}}}}"
    await shop.define(WRITERS + reader)
    await stocked(shop, 1)
    await shop.define(WRITERS.partition("      old:")[0] + reader, accept=["shop.old"])
    await shop.rebuild("log")
    await stocked(shop, 2)
    assert await shop.rows("q") == [(-1,), (1,), (2,)]


async def test_an_accept_covers_no_rollback_that_comes_after_it(shop):
    definition = """
        sources: {stock: {file: stock.csv, table_strategy: merge, key: id}}
        queries:
          log: {sql: select qty from stock, table_strategy: append, inputs: {stock: {load: new}}}
    """
    await shop.define(definition)
    await stocked(shop, 1, 2, 3)
    await shop.rollback("stock")
    await shop.define(definition, accept="log")
    await shop.rollback("stock")
    assert "since been rolled back" in (await shop.run("log", expect="failed")).steps[0].error
    await shop.define(definition, accept="log")
    await shop.run("log")
    assert await shop.rows("log") == [(1,), (2,), (3,)]
