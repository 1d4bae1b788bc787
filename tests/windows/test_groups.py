"""Windows that cut a group are refused, and a refusal's advice works."""

import pytest

from tests.windows.support import EVENTS, TOTALS, day, deliver, project, tick, totals, window

FILTER = "where at >= param('start')::timestamp and at < param('end')::timestamp"
MORNING = {"start": "2020-03-01", "end": "2020-03-01T12:00"}
MARCH = window(1, 31)


def grouped(label, where=""):
    return f"select {label} as at, sum(n)::int as n from events {where} group by 1"


@pytest.mark.parametrize(
    ("sql", "part", "whole"),
    [
        (grouped("date_trunc('month', at)"), window(1), MARCH),
        (grouped("date_trunc('day', at)"), MORNING, window(1)),
        (grouped("date_trunc('day', at)", FILTER), MORNING, window(1)),
        (grouped("date_trunc('month', at)", "where param('x') is null"), window(1), MARCH),
        (grouped("date_trunc('month', param('start')::timestamp)"), window(1), MARCH),
    ],
)
async def test_a_history_takes_no_part_of_a_group_whose_rest_is_to_come(shop, sql, part, whole):
    await shop.define(project(sql, "history: true"))
    deliver(shop, (1, 1, 1))
    assert "cut a group" in (await shop.run("t", params=part, expect="failed")).error
    await shop.run("t", params=whole)
    assert [n for _, n in await shop.rows("daily")] == [1]


@pytest.mark.parametrize(
    "label",
    ["param('start')::date", "(param('end')::date - interval '1 month')::date", "param('x')::date"],
)
async def test_a_history_may_label_its_rows_by_a_parameter(shop, label):
    await shop.define(project(grouped(label, FILTER), "history: true"))
    deliver(shop, (1, 1, 1), (2, 31, 2), (3, 32, 4), (4, 62, 8))
    for first, last in ((1, 31), (32, 61)):
        await shop.run("t", params=window(first, last) | {"x": str(day(first))})
    assert await totals(shop) == {1: 3, 32: 4}


@pytest.mark.parametrize(("kind", "first"), [("", 11), ("history: true", 1)])
async def test_the_result_may_call_its_day_what_it_likes(shop, kind, first):
    sql = "select date_trunc('day', at) as day, sum(n)::int from events group by 1"
    await shop.define(project(sql, kind))
    deliver(shop, (1, 1, 1), (2, 2, 2), (3, 3, 3))
    await tick(shop, 1)
    deliver(shop, (4, 1, 10))
    await tick(shop, 2)
    assert {at.day: n for at, n in await shop.rows("daily")} == {1: first, 2: 2}
    assert "cut a group" in (await shop.run("t", params=MORNING, expect="failed")).error
    if not kind:
        assert [it.matches for it in await shop.client.verify("daily")] == [True]


@pytest.mark.parametrize("form", ["YYYY-MM", "Mon YYYY"])
async def test_a_month_as_text_is_told_to_stay_a_time(shop, form):
    await shop.define(project(grouped(f"to_char(at, '{form}')")))
    deliver(shop, (1, 1, 1), (2, 31, 2))
    assert "Keep it a time" in (await shop.run("t", params=MARCH, expect="failed")).error
    columns = f"date_trunc('month', at) as at, to_char(at, '{form}') as month, sum(n)::int"
    await shop.define(project(f"select {columns} from events group by 1, 2"))
    await shop.run("t", params=MARCH)
    assert [n for *_, n in await shop.rows("daily")] == [3]


async def test_rows_of_an_outer_join_that_have_no_day_are_told_to_go(shop):
    sql = TOTALS.replace("events", "generate_series(1, 2) id left join events using (id)")
    await shop.define(project(sql))
    deliver(shop, (1, 1, 1), (2, 2, 2))
    assert "inner join" in (await shop.run("t", params=window(1), expect="failed")).error
    for advised in (sql.replace("left join", "join"), f"{sql} having count(at) > 0"):
        await shop.define(project(advised))
        await shop.run("t", params=window(1))
        assert (await totals(shop))[1] == 1


def with_calendar(shop, *, where="", inputs="", more=""):
    shop.write("days.csv", f"day\n{day(1)}\n{day(2)}\n")
    return f"""{EVENTS}  days: {{file: days.csv, table_strategy: append}}
queries:
  daily:
    sql: select day as at, coalesce(sum(n), 0)::int from days left join events on at::date = day
      {where} group by 1
    inputs: {{events: {{load: window, column: at}}, {inputs}}}
    {more}
"""


@pytest.mark.parametrize(
    "advice",
    [
        {"inputs": "days: {load: window, column: day}"},
        {"where": FILTER.replace("at ", "day "), "more": "history: true"},
    ],
)
async def test_a_calendar_is_told_to_keep_to_the_window(shop, advice):
    await shop.define(with_calendar(shop))
    deliver(shop, (1, 1, 1))
    assert "calendar" in (await shop.run("+daily", params=window(1), expect="failed")).error
    await shop.define(with_calendar(shop, **advice))
    for number in (1, 2):
        await shop.run("+daily", params=window(number))
    assert await totals(shop) == {1: 1, 2: 0}


async def test_a_calendar_within_the_window_is_refused_only_if_a_day_is_cut(shop):
    await shop.define(with_calendar(shop).replace("day as at", "day::timestamp as at"))
    deliver(shop, (1, 1, 1))
    noon = {"start": str(day(1)), "end": f"{day(2)}T12:00"}
    assert "cut a group" in (await shop.run("+daily", params=noon, expect="failed")).error
    await shop.run("+daily", params=window(1, 2))
    assert [n for _, n in await shop.rows("daily")] == [1, 0]
