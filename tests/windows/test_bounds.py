import pytest

from tests.engine.harness import ended
from tests.windows.support import (
    EVENTS,
    TOTALS,
    day,
    deliver,
    project,
    step_of,
    tick,
    totals,
    window,
)

MORNING = {"start": "2020-03-01", "end": "2020-03-01T12:00"}
AFTERNOON = {"start": "2020-03-01T12:00", "end": "2020-03-02"}
BOTH_HALVES = "id,at,n,gone\n1,2020-03-01 09:00,100,false\n2,2020-03-01 15:00,1,false\n"


@pytest.mark.parametrize("kind", ["", "history: true"])
@pytest.mark.parametrize(
    "group",
    [
        "at::date",
        "date_trunc('day', at)",
        "date_bin('1 day', at, '2000-01-01')",
        "to_timestamp(floor(extract(epoch from at) / 86400) * 86400)",
    ],
)
async def test_a_part_of_a_group_is_refused_at_either_end(shop, group, kind):
    await shop.define(project(TOTALS.replace("at::date", group), kind))
    shop.write("in/1.csv", BOTH_HALVES)
    await shop.run("t", params=window(1))
    for half in (MORNING, AFTERNOON):
        error = (await shop.run("t", params=half, expect="failed")).error
        assert error.endswith(("whole groups.", "whole days."))
    assert [n for _, n in await shop.rows("daily")] == [101]


async def test_a_group_is_seen_beyond_many_rows_that_are_filtered_out(shop):
    sql = "select date_trunc('day', at) as at, sum(n) from events where n > 0 group by 1"
    await shop.define(project(sql))
    others = "".join(f"{id_},2020-03-01 13:00,0,false\n" for id_ in range(3, 1000))
    shop.write("in/1.csv", BOTH_HALVES + others)
    assert "cut a group" in (await shop.run("t", params=MORNING, expect="failed")).error


@pytest.mark.parametrize("group", ["date_trunc('day', at)", "at::date"])
async def test_a_part_of_a_group_is_refused_before_its_other_rows_have_come(shop, group):
    await shop.define(project(TOTALS.replace("at::date", group)))
    deliver(shop, (1, 2, 1))
    for start, end in [("2020-03-01", "2020-03-02T12:00"), ("2020-03-02T06:00", "2020-03-03")]:
        run = await shop.run("t", params={"start": start, "end": end}, expect="failed")
        assert run.error.endswith("whole groups.")


async def test_a_cut_group_is_shown_apart_from_the_error(shop):
    await shop.define(project(TOTALS.replace("at::date", "date_trunc('year', at)")))
    deliver(shop, (1, 1, 1))
    run = await shop.run("t", params={"start": "2019-06-01", "end": "2020-06-01"}, expect="failed")
    assert "2020-01-01" not in run.error
    assert any("-01-01" in row for it in step_of(run).samples for row in it.rows)


async def test_a_day_of_one_input_is_not_joined_to_some_hours_of_another(shop):
    shop.write("rates.csv", "day,rate\n2020-03-01 00:00,2\n")
    await shop.define(f"""{EVENTS}  rates: {{file: rates.csv, table_strategy: append}}
queries:
  daily:
    sql: select day, sum(n * rate)::int from rates join events on at::date = day group by 1
    inputs: {{events: {{load: window, column: at}}, rates: {{load: window, column: day}}}}
""")
    shop.write("in/1.csv", BOTH_HALVES)
    await shop.run("+daily", params=window(1))
    assert "cut a group" in (await shop.run("daily", params=MORNING, expect="failed")).error
    assert [n for _, n in await shop.rows("daily")] == [202]


async def test_sql_that_reads_across_windows_is_rebuilt_if_it_is_derived(shop):
    sql = "select at::date as at, sum(n) over (order by at)::int from events"
    await shop.define(project(sql, "history: false"))
    for number in (1, 2, 3):
        deliver(shop, (number, number, number))
        await shop.run("t", params=window(number))
    assert await totals(shop) == {1: 1, 2: 3, 3: 6}


async def test_days_of_a_time_zone_need_its_midnights(shop):
    sql = TOTALS.replace("at::date", "(at at time zone 'Europe/Berlin')::date")
    track = "tracks: {t: {roots: events, schedule: {cron: 0 0 * * *, timezone: Europe/Berlin}}}"
    await shop.define(project(sql, rest=track).replace("at: timestamp", "at: timestamptz"))
    times = [f"{day(it)} {hour}:30Z" for it in range(27, 32) for hour in (21, 22, 23)]
    lines = "".join(f"{id_},{at},1,false\n" for id_, at in enumerate(times))
    shop.write("in/1.csv", f"id,at,n,gone\n{lines}")
    in_utc = {name: f"{it}T00:00Z" for name, it in window(28).items()}
    assert "whole groups" in (await shop.run("t", params=in_utc, expect="failed")).error
    await shop.run("events")
    await ended(await shop.client.backfill("daily", day(28), day(30)))
    await tick(shop, 30, outcome="missed")
    await tick(shop, 31)
    assert await totals(shop) == {28: 3, 29: 2, 30: 3, 31: 3}  # the clocks change on the 29th


@pytest.mark.parametrize("result", ["at", "at::timestamp"])
async def test_a_date_column_takes_the_days_that_have_ended_within_a_window(shop, result):
    track = "tracks: {t: {roots: events, schedule: {cron: 0 6 * * *, timezone: Asia/Tokyo}}}"
    sql = TOTALS.replace("at::date", result)
    await shop.define(project(sql, rest=track).replace("at: timestamp", "at: date"))
    lines = "".join(f"{it},{day(it)},{it},false\n" for it in range(1, 5))
    shop.write("in/1.csv", f"id,at,n,gone\n{lines}")
    await tick(shop, 1, hour=6)
    await tick(shop, 2, outcome="skipped", hour=6)
    await tick(shop, 3, hour=6)
    for params in (MORNING, AFTERNOON):
        await shop.run("t", params=params)
        assert [n for _, n in await shop.rows("daily")] == [1, 2, 3]


async def test_a_hook_may_not_give_a_date_for_a_part_of_a_day(shop):
    shop.write(
        "hooks.py",
        "def daily(ctx):\n"
        "    rows = ctx.inputs['events'].read_all().to_pylist()\n"
        "    return {'daily': [{'at': rows[0]['at'].date(), 'n': sum(it['n'] for it in rows)}]}",
    )
    await shop.define(f"""{EVENTS}stores: {{daily: }}
analyses:
  a: {{python: "hooks:daily", outputs: [daily], inputs: {{events: {{load: window, column: at}}}}}}
""")
    shop.write("in/1.csv", BOTH_HALVES)
    await shop.run("+a", params=window(1))
    assert "part of a day" in (await shop.run("a", params=AFTERNOON, expect="failed")).error
    assert await totals(shop) == {1: 101}


async def test_bounds_that_make_no_window_change_nothing(shop):
    await shop.define(project())
    shop.write("in/1.csv", BOTH_HALVES)
    await shop.run("t", params=window(1))
    for start, end, error in [
        ("2020-03-02", "2020-03-01", "before its start"),
        ("'); drop table x; --", "2020-03-01", "its column holds timestamp"),
    ]:
        params = {"start": start, "end": end}
        (step,) = (await shop.client.plan("daily", params=params)).steps
        assert step.action == "refuse"
        assert error in (await shop.run("daily", params=params, expect="failed")).error
    await shop.run("daily", params={"start": "2020-03-01T12:00", "end": "2020-03-01T12:00"})
    assert await totals(shop) == {1: 101}


async def test_a_bound_that_reads_the_clock_is_recorded_as_what_it_meant(shop):
    await shop.define(project())
    deliver(shop, (1, 1, 1))
    await shop.run("t", params={"start": "yesterday", "end": "today"})
    (covered,) = (await shop.status("daily")).covered
    assert covered.end.endswith(" 00:00:00")
