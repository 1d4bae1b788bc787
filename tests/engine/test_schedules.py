import asyncio
from datetime import UTC, datetime, timedelta
from itertools import chain, islice

import pytest

from rerail.coordinator.schedules.scheduler import fire_due
from rerail.ledger.versions import Versions
from rerail.postgres import Database
from rerail.schemas.schedules import Schedule
from tests.engine.harness import ended

BERLIN = "Europe/Berlin"


def ticks(after, count=1, **schedule):
    found = Schedule(**schedule).ticks_after(datetime.fromisoformat(after))
    return [f"{tick:%F %H:%M}" for tick in islice(found, count)]


def test_a_tick_keeps_its_local_time_through_clock_changes():
    assert ticks("2027-03-01 00:00+01", cron="0 0 1 * *", timezone=BERLIN) == ["2027-03-31 22:00"]
    night = {"cron": "30 2 * * *", "timezone": BERLIN}
    assert ticks("2027-03-27 12:00Z", 2, **night) == ["2027-03-28 01:00", "2027-03-29 00:30"]
    assert ticks("2027-10-30 12:00Z", 2, **night) == ["2027-10-31 00:30", "2027-11-01 01:30"]
    assert ticks("2027-10-31 01:10Z", **night) == ["2027-11-01 01:30"]


def test_sunday_has_two_numbers_and_other_kinds_of_schedule_tick_too():
    for day in (0, 7):
        assert ticks("2027-01-01 00:00Z", cron=f"0 9 * * {day}") == ["2027-01-03 09:00"]
    assert ticks("2027-01-01 00:07Z", 2, every="15m") == ["2027-01-01 00:15", "2027-01-01 00:30"]
    assert ticks("2027-01-01 00:00Z", 2, at="2027-06-01 12:00", timezone=BERLIN) == [
        "2027-06-01 10:00"
    ]


@pytest.mark.parametrize("cron", ["30 2 * * *", "0 * * * *", "*/20 1-3 * * *"])
@pytest.mark.parametrize("day", ["2027-03-27", "2027-10-30"])
def test_the_windows_of_successive_ticks_meet(cron, day):
    schedule = Schedule(cron=cron, timezone=BERLIN)
    found = islice(schedule.ticks_after(datetime.fromisoformat(f"{day} 00:00Z")), 40)
    windows = [schedule.params_of(tick) for tick in found]
    assert [it["start"] for it in windows[1:]] == [it["end"] for it in windows[:-1]]


async def after_an_outage(shop, settings="", hours=3):
    """Hourly, with the last tick ten minutes ago. What became of the ticks, oldest first."""
    minute = (datetime.now(UTC) - timedelta(minutes=10)).minute
    await shop.define(f"""
        queries: {{q: {{sql: "select param('end'), param('v') as v", table_strategy: append}}}}
        tracks:
          t: {{roots: q, schedule: {{cron: "{minute} * * * *", {settings}}}}}
    """)
    await rewind(shop, hours)


async def rewind(shop, hours):
    await shop.db.execute(
        "update rerail.schedules set counted_to = now() - $1::interval, next_tick = '-infinity'",
        timedelta(hours=hours),
    )


async def fired(shop):
    """As by three coordinators at once."""
    async with Database(shop.servers.database_url) as database:
        started = [
            *chain(
                *await asyncio.gather(*[fire_due(database, Versions(database)) for _ in range(3)])
            )
        ]
    (schedule,) = (await shop.client.status()).schedules
    return started, [tick.outcome for tick in reversed(schedule.ticks)]


@pytest.mark.parametrize(
    ("catch_up", "outcomes"),
    [
        ("latest", ["missed", "missed", "started"]),
        ("none", ["missed", "missed", "missed"]),
        ("all", ["started", "waiting", "waiting"]),
    ],
)
async def test_ticks_that_nobody_saw_are_caught_up_on_or_recorded(idle_shop, catch_up, outcomes):
    await after_an_outage(idle_shop, f"catch_up: {catch_up}, params: {{v: x}}")
    started, found = await fired(idle_shop)
    assert (len(started), found) == (outcomes.count("started"), outcomes)
    runs = 3 - outcomes.count("missed")
    async with idle_shop.services(coordinators=2):
        await idle_shop.until(
            "select count(*) = $1 from rerail.steps where status = 'succeeded'", runs
        )
    rows = await idle_shop.rows("q") or []
    assert (len(set(rows)), {v for _, v in rows} <= {"x"}) == (runs, True)


@pytest.mark.parametrize(("overlap", "outcome"), [("skip", "skipped"), ("queue", "waiting")])
async def test_a_tick_does_not_start_beside_a_run(idle_shop, overlap, outcome):
    await after_an_outage(idle_shop, f"overlap: {overlap}", hours=1)
    await idle_shop.client.run("shop.t")
    assert await fired(idle_shop) == ([], [outcome])


async def test_an_edited_schedule_fires_future_ticks_only(idle_shop):
    await after_an_outage(idle_shop)
    await idle_shop.define(
        "queries: {q: {sql: select 1}}\ntracks: {t: {roots: q, schedule: {every: 1d}}}"
    )
    assert await fired(idle_shop) == ([], ["missed"] * 3)


@pytest.mark.slow
async def test_a_waiting_tick_keeps_its_window_through_an_edit(idle_shop):
    await after_an_outage(idle_shop, "catch_up: all")
    await fired(idle_shop)
    await idle_shop.define(
        "queries: {q: {sql: select 1}}\ntracks: {t: {roots: q, schedule: {every: 1d}}}"
    )
    async with idle_shop.services():
        await idle_shop.until("select count(*) = 3 from rerail.executions")
    windows = [it.params for it in await idle_shop.client.history()]
    assert [it["start"] for it in windows[:-1]] == [it["end"] for it in windows[1:]]


async def test_a_pause_leaves_no_tick_waiting_unless_all_are_caught_up_on(idle_shop):
    await after_an_outage(idle_shop, hours=2)
    await idle_shop.client.pause("t")
    await idle_shop.client.unpause("t")
    assert await fired(idle_shop) == ([], ["missed", "missed"])


async def test_a_pause_covers_its_own_ticks_though_no_coordinator_saw_them(idle_shop):
    await after_an_outage(idle_shop, "catch_up: all", hours=1)
    await idle_shop.client.pause("t")
    await rewind(idle_shop, 3)
    await idle_shop.client.unpause("t")
    assert (await fired(idle_shop))[1] == ["paused", "paused", "started"]


async def test_a_rollback_names_the_schedule_and_can_pause_it(idle_shop):
    shop = idle_shop
    await after_an_outage(shop, hours=0)
    async with shop.services():
        await shop.run("t")
        assert "shop.t will load this again" in (await shop.client.preview_rollback("q")).notes[0]
        await ended(await shop.client.rollback("q", pause=True))
    await rewind(shop, 1)
    assert await fired(shop) == ([], ["paused"])
    await shop.client.unpause("t")
    await rewind(shop, 2)
    assert not (await shop.client.status()).schedules[0].is_paused
