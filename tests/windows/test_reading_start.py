"""A history that picks its rows by `start` itself loses no tick, and doubles none."""

import pytest

from tests.engine.harness import ended
from tests.windows.support import day, tick, window, windows_of

JOBS = """
import os

def days(ctx):
    day = int(ctx.params["start"][8:10])
    if os.path.exists(f"down-{day}"):
        raise OSError("down")
    ctx.state["calls"] = ctx.state.get("calls", 0) + 1
    yield {"id": day, "n": ctx.state["calls"]}
    yield {"id": 0, "n": day}

def snapshot(ctx):
    yield {"day": int(ctx.params["end"][8:10]) - 1}

def passing_on(ctx):
    return (lambda start, end: [{"id": int(start[8:10])}])(**ctx.params)

def copying(ctx):
    yield {"id": int({name: it for name, it in ctx.params.items()}["start"][8:10])}

def defaulting(ctx):
    yield {"id": int(ctx.params.setdefault("start", "")[8:10])}

def constant(ctx):
    yield {"id": 0}

def resting(ctx):
    if ctx.params.get("end", "")[8:10] not in ("", "03", "05"):
        yield {"id": int(ctx.params["start"][8:10])}

def analyse(ctx):
    return {"t_store": [{"day": int(ctx.params.get("start")[8:10])}]}
"""
TRACK = "tracks: {t: {roots: [%s], schedule: {every: 1d}}}"


async def define(shop, settings, hook="days"):
    shop.write("jobs.py", JOBS)
    source = f'sources: {{daily: {{python: "jobs:{hook}", {settings}}}}}'
    await shop.define(f"{source}\n{TRACK % 'daily'}")


async def test_each_kind_of_stage_makes_up_the_ticks_that_it_missed(shop):
    shop.write("jobs.py", JOBS)
    await shop.define(f"""
        sources: {{seen: {{python: "jobs:snapshot", table_strategy: append}}}}
        queries:
          daily: {{sql: "select substr(param('start'), 9, 2)::int", table_strategy: append}}
          counted: {{sql: "select substr(param('end'), 9, 2)::int - 1", table_strategy: append}}
        stores: {{t_store: {{table_strategy: append}}}}
        analyses: {{a: {{python: "jobs:analyse", inputs: [seen], outputs: [t_store]}}}}
        {TRACK % "seen, daily, counted"}""")
    await tick(shop, 1)
    await tick(shop, 2, 3, outcome="missed")
    assert await windows_of(shop) == ([(1, 1)], [(2, 3)])
    assert (await shop.status("seen")).gaps == ()
    await tick(shop, 4)
    assert await shop.rows("daily") == await shop.rows("t_store") == [(1,), (2,), (3,), (4,)]
    assert await shop.rows("seen") == await shop.rows("counted") == [(1,), (4,)]


async def test_an_append_takes_a_failed_tick_once_whoever_asks_for_it(shop):
    await define(shop, "table_strategy: append")
    await tick(shop, 1)
    down = shop.write("down-2", "")
    failed = await tick(shop, 2, expect="failed")
    (warning,) = (await tick(shop, 3)).steps[0].warnings
    assert f"The gap {day(2)}" in warning
    down.unlink()
    await tick(shop, 4)
    await ended(await shop.client.resume(failed.id))
    assert [row for row in await shop.rows("daily") if row[0]] == [(1, 1), (2, 3), (3, 2), (4, 4)]


async def test_a_backfill_loads_retracted_windows_again_and_no_tick_does(shop):
    await define(shop, "table_strategy: append", "defaulting")
    await tick(shop, 1)
    await tick(shop, 2, outcome="missed")
    mistaken = await tick(shop, 3)
    await shop.run("t", params=window(3))
    await ended(await shop.client.retract(execution=mistaken.id))
    await tick(shop, 4)
    assert await shop.rows("daily") == [(1,), (3,), (4,)]
    assert await windows_of(shop) == ([(1, 1), (3, 4)], [])
    await ended(await shop.client.backfill("t", **window(2)))
    assert await shop.rows("daily") == [(1,), (2,), (3,), (4,)]


@pytest.mark.parametrize("strategy", ["merge", "scd2"])
async def test_a_merge_takes_its_ticks_in_order_or_not_at_all(shop, strategy):
    await define(shop, f"table_strategy: {strategy}, key: id")
    await tick(shop, 1)
    down = shop.write("down-2", "")
    failed = await tick(shop, 2, expect="failed")
    assert f"The gap {day(2)}" in (await tick(shop, 3, expect="failed")).steps[0].error
    down.unlink()
    await tick(shop, 4)
    await ended(await shop.client.resume(failed.id))
    present = "valid_to is null" if strategy == "scd2" else "true"
    rows = await shop.db.fetch(f"select id, n from shop.daily where {present} order by id")
    assert [*map(tuple, rows)] == [(0, 4), (1, 1), (2, 2), (3, 3), (4, 4)]


async def test_a_resume_does_not_merge_its_tick_over_a_first_run_that_came_later(shop):
    await define(shop, "table_strategy: merge, key: id")
    down = shop.write("down-1", "")
    failed = await tick(shop, 1, expect="failed")
    down.unlink()
    await tick(shop, 2)
    assert "must not replace" in (await ended(await shop.client.resume(failed.id), "failed")).error
    assert (await shop.rows("daily"))[0] == (0, 2)


async def test_the_versions_of_a_first_run_do_not_come_before_its_gaps(shop):
    await define(shop, "table_strategy: scd2, key: id")
    await tick(shop, 1, outcome="missed")
    await tick(shop, 2)
    await tick(shop, 3)
    versions = await shop.db.fetch("select n from shop.daily where id = 0 order by valid_from")
    assert [n for (n,) in versions] == [1, 2, 3]


@pytest.mark.parametrize("hook", ["passing_on", "copying", "defaulting"])
async def test_a_hook_that_merges_may_read_start_in_any_way(shop, hook):
    await define(shop, "table_strategy: merge, key: id", hook)
    await tick(shop, 1)
    await tick(shop, 2, outcome="missed")
    await tick(shop, 3)
    assert await shop.rows("daily") == [(1,), (2,), (3,)]


async def test_a_call_that_returns_before_it_reads_start_closes_no_gap(shop):
    await define(shop, "table_strategy: append", "resting")
    await tick(shop, 1)
    await tick(shop, 2)
    await tick(shop, 3, 4, 5, outcome="missed")
    await shop.run("t")
    await tick(shop, 6)
    assert await shop.rows("daily") == [(1,), (3,), (5,), (6,)]


async def test_the_ticks_before_the_first_run_are_made_up(shop):
    shop.write("jobs.py", JOBS)
    await shop.define(f"""
        sources:
          added: {{python: "jobs:defaulting", table_strategy: append}}
          merged: {{python: "jobs:days", table_strategy: merge, key: id}}
          seen: {{python: "jobs:snapshot", table_strategy: append}}
        queries:
          daily: {{sql: "select substr(param('start'), 9, 2)::int", table_strategy: append}}
        {TRACK % "added, merged, seen, daily"}""")
    await tick(shop, 1, outcome="missed")
    await tick(shop, 2)
    assert await shop.rows("daily") == [(1,), (2,)]
    assert await windows_of(shop, "added") == ([(2, 2)], [(1, 1)])
    await tick(shop, 3)
    assert await shop.rows("daily") == await shop.rows("added") == [(1,), (2,), (3,)]
    assert await shop.rows("merged") == [(0, 3), (1, 2), (2, 3), (3, 4)]
    assert await shop.rows("seen") == [(2,), (3,)]


async def test_the_ticks_of_a_broken_track_are_gaps(shop):
    daily = "daily: {sql: \"select substr(param('start'), 9, 2)::int\", table_strategy: append}"
    await shop.define(f"queries: {{{daily}, other: {{sql: select 1}}}}")
    track = {"roots": ["shop.daily", "shop.other"], "schedule": {"every": "1d"}}
    name = await shop.client.save_track("t", track)
    await tick(shop, 1, name=name)
    await shop.define(f"queries: {{{daily}}}")
    await tick(shop, 2, name=name, expect="rejected")
    await shop.client.save_track("t", track | {"roots": ["shop.daily"]})
    await tick(shop, 3, name=name)
    assert await shop.rows("daily") == [(1,), (2,), (3,)]


async def test_a_derived_hook_that_reads_its_tick_equals_its_rebuild(shop):
    rows = "[{**row, 'at': ctx.params['end']} for row in ctx.inputs['s'].read_all().to_pylist()]"
    shop.write("jobs.py", f"def stamp(ctx): return {{'stamped': {rows}}}")
    await shop.define("""
        sources: {s: {file: in/*.csv, table_strategy: append}}
        stores: {stamped: {table_strategy: append}}
        analyses: {a: {python: "jobs:stamp", inputs: {s: {load: new}}, outputs: [stamped]}}""")
    for number, end in enumerate("ab"):
        shop.write(f"in/{number}.csv", f"id\n{number}\n")
        await shop.run(roots=["s"], params={"end": end})
    assert await shop.rows("stamped") == [(0, "b"), (1, "b")]


async def test_each_tick_that_is_made_up_leaves_its_versions(shop):
    shop.write("jobs.py", JOBS)
    await shop.define(f"""
        sources: {{daily: {{python: "jobs:days", table_strategy: scd2, key: id}}}}
        queries:
          asked:
            sql: select 0 as id, substr(param('start'), 9, 2)::int as n
            table_strategy: scd2
            key: id
        {TRACK % "daily, asked"}""")
    await tick(shop, 1)
    await tick(shop, 2, 3, outcome="missed")
    await tick(shop, 4)
    for table in ("daily", "asked"):
        select = f"select n, valid_to is null from shop.{table} where id = 0 order by valid_from"
        versions = [*map(tuple, await shop.db.fetch(select))]
        assert versions == [(1, False), (2, False), (3, False), (4, True)]


@pytest.mark.parametrize(
    ("mended", "rows"), [("defaulting", [(1,), (2,), (3,), (4,)]), ("constant", [(0,), (1,), (3,)])]
)
async def test_an_append_that_takes_all_parameters_has_to_say_if_it_reads_start(shop, mended, rows):
    await define(shop, "table_strategy: append", "passing_on")
    await tick(shop, 1)
    await tick(shop, 2, outcome="missed")
    (warning,) = (await tick(shop, 3)).steps[0].warnings
    assert 'look up ctx.params["start"]' in warning
    assert await windows_of(shop) == ([(1, 1), (3, 3)], [(2, 2)])
    shop.write("jobs.py", f"{JOBS}\npassing_on = {mended}")
    await shop.client.apply(shop.folder)
    assert not (await tick(shop, 4)).steps[0].warnings
    assert await shop.rows("daily") == rows
    assert (await shop.status("daily")).gaps == ()
