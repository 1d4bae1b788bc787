from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from rerail.schemas.backfills import batches
from rerail.schemas.errors import ConflictError, UsageError
from rerail.schemas.requests import Request
from tests.commits.conftest import gates
from tests.engine.harness import ended
from tests.windows.support import (
    FAILS_ON_0,
    TRACK,
    day,
    deliver,
    one_a_day,
    project,
    tick,
    totals,
    window,
    windows_of,
)

__all__ = ["gates"]


def bounds(*arguments):
    found = batches(*arguments)
    return [found[0][0], *(end for _, end in found)]


def test_batches_go_by_the_calendar_and_the_last_may_be_short():
    assert bounds("2020-01-31", "2020-04-15", "1mo") == [
        *("2020-01-31", "2020-02-29", "2020-03-31", "2020-04-15")
    ]
    assert bounds("5", "30", "10") == ["5", "15", "25", "30"]
    assert bounds("5", "30", None) == ["5", "30"]
    berlin = ZoneInfo("Europe/Berlin")
    assert [it[8:] for it in bounds("2020-03-29", "2020-03-31", None, berlin)] == [
        *("29T00:00:00+01:00", "30T00:00:00+02:00", "31T00:00:00+02:00")
    ]
    assert len(batches("2020-10-25", "2020-10-26", "1h", berlin)) == 25


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"start": "2020-01-01"}, "takes a start and an end"),
        ({"start": "2020-01-02", "end": "2020-01-02"}, "must come after"),
        ({"start": "9", "end": "1"}, "must come after"),
        ({"start": "0002-01-01", "end": "9998-01-01", "every": "1s"}, "more than 10,000 batches"),
        ({"start": "1", "end": "2020-01-01"}, "is not a time"),
        ({"start": "1", "end": "2", "every": "1d"}, "must be a number"),
        ({"start": "2020-01-01", "end": "2020-01-02", "every": "0d"}, "must be a duration"),
        ({"start": "1", "end": "2", "params": {"end": "3"}}, "sets the parameters"),
    ],
)
def test_a_range_that_makes_no_sense_is_refused(options, error):
    with pytest.raises(UsageError, match=error):
        Request.of("backfill", "t", options)


def test_a_request_may_name_its_range_as_the_command_does():
    request = Request.of("backfill", "t", {"from": day(1), "to": "2020-03-03"})
    assert (request.start, request.end, request.to) == ("2020-03-01", "2020-03-03", None)


async def backfill(shop, name, first, last, expect="succeeded", **options):
    return await ended(
        await shop.client.backfill(name, day(first), day(last + 1), **options), expect
    )


async def test_it_loads_paused_ticks_and_is_rolled_back_as_one(shop):
    await shop.define(project())
    one_a_day(shop, 7)
    await tick(shop, 1, 2, 3, 4, 5, outcome="paused")
    await tick(shop, 6)
    plan = await shop.client.plan("daily", start=day(1), end=day(6), every="2d")
    assert (len(plan.batches), plan.steps[0].action) == (3, "increment")
    execution = await backfill(shop, "daily", 1, 5, every=timedelta(days=2))
    assert [it.task[:10] for it in execution.steps] == [str(day(it)) for it in (1, 3, 5)]
    assert await windows_of(shop) == ([(1, 6)], [])
    await shop.rollback(execution=execution.id)
    await tick(shop, 7)
    assert await totals(shop) == {6: 6, 7: 7}
    await backfill(shop, "t", 1, 2)
    await shop.rollback("t")
    assert await totals(shop) == {6: 6, 7: 7}


@pytest.mark.parametrize(
    ("on_failure", "meanwhile"), [("hold", True), ("continue", False), ("rollback", False)]
)
async def test_a_resume_does_no_finished_batch_again(shop, on_failure, meanwhile):
    rest = f"""  log: {{sql: "select param('start')::date as at", table_strategy: append}}
  last: {{sql: "select param('start'), 1 / min(n) from daily, log"}}
tracks: {{t: {{roots: [events, log], on_failure: {on_failure}}}}}"""
    await shop.define(project(rest=rest))
    one_a_day(shop, 9)
    deliver(shop, (3, 3, 0))
    failed = await backfill(shop, "t", 1, 5, expect="failed")
    assert [*await totals(shop)] == [1, 2]
    await ended(await shop.client.resume(failed.id), "failed")
    deliver(shop, (3, 3, 3))
    if meanwhile:
        await shop.run("t", params=window(9))
    else:
        await shop.define(project(rest=rest.replace("1 / min", "min")))
    resumed = await ended(await shop.client.resume(failed.id))
    assert not (resumed.held or resumed.taken_over_by)
    assert await totals(shop) == {it: it for it in (1, 2, 3, 4, 5, *[9] * meanwhile)}
    assert await shop.rows("last") == [(str(day(5)), 1)]
    logged = [at for (at,) in await shop.rows("log")]
    assert [logged.count(day(it)) for it in (1, 2, 3, 4, 5)] == [1] * 5


async def test_a_cancelled_one_keeps_its_batches(shop, gates):
    sql = "select at::date as at, n from events where public.gate('day ' || n)"
    await shop.define(project(sql, "history: true"))
    one_a_day(shop, 4)
    async with gates.closed("day 3"):
        handle = await shop.client.backfill("t", day(1), day(5))
        await gates.reached("day 3")
        await ended(await shop.client.cancel(handle.id), "cancelled")
    assert await totals(shop) == {1: 1, 2: 2}
    resumed = await ended(await shop.client.resume(handle.id))
    assert [it.attempts for it in resumed.steps if it.stage == "shop.daily"] == [1, 1, 2, 1]


@pytest.mark.parametrize("name", ["daily", "readers"])
async def test_a_resume_reads_the_inputs_as_they_are_by_then(shop, name):
    first = "  first: {sql: select count(*) from events}\n"
    track = "tracks: {t: {roots: events}, readers: {roots: [daily, first]}}"
    await shop.define(project(FAILS_ON_0, rest=first + track))
    deliver(shop, (1, 1, 1), (2, 2, 0), (3, 3, 3), (9, 9, 9))
    await shop.run("events")
    failed = await backfill(shop, name, 1, 3, expect="failed")
    deliver(shop, (2, 2, 2))
    await shop.run("t", params=window(9))
    await ended(await shop.client.resume(failed.id))
    assert await totals(shop) == {1: 1, 2: 2, 3: 3, 9: 9}


async def test_one_that_was_rolled_back_is_not_resumed(shop):
    await shop.define(project(FAILS_ON_0))
    deliver(shop, (1, 1, 1), (2, 2, 0))
    failed = await backfill(shop, "t", 1, 2, expect="failed")
    await shop.rollback(execution=failed.id)
    assert await shop.rows("daily") is None
    with pytest.raises(ConflictError, match="rolled back"):
        await shop.client.resume(failed.id)


async def test_what_has_no_windows_is_rejected(shop):
    await shop.define(project(rest=TRACK + "processes: {p: {tasks: {a: {track: t}}}}"))
    for name, error in [("events", "neither loads a window"), ("p", "is a process")]:
        assert error in (await backfill(shop, name, 1, 2, expect="rejected")).error


async def test_an_append_that_reads_start_takes_no_window_twice(shop):
    days = "select 6 / (select n from public.gate) as n, substr(param('start'), 9, 2)::int as day"
    await shop.db.execute("create table public.gate as select 6 as n")
    await shop.define(f"""
        queries: {{days: {{sql: "{days}", table_strategy: append}}}}
        tracks: {{t: {{roots: [days], schedule: {{every: 1d}}}}}}""")
    await tick(shop, 1)
    await shop.db.execute("update public.gate set n = 0")
    failed = await tick(shop, 2, expect="failed")
    await shop.db.execute("update public.gate set n = 6")
    assert (await shop.client.plan("t", start=day(1), end=day(3))).steps[0].action == "refuse"
    refused = await ended(await shop.client.backfill("t", day(1), day(3), every="2d"), "failed")
    assert f"rows of {day(1)}" in refused.error
    await ended(await shop.client.backfill("t", day(2), day(3)))
    await ended(await shop.client.resume(failed.id), "failed")
    assert await shop.rows("days") == [(1, 1), (1, 2)]
