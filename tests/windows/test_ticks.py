"""The windows of ticks meet, whatever becomes of their schedule."""

from datetime import datetime

import pytest

from tests.windows.support import TRACK, day, deliver, one_a_day, project, tick, totals, windows_of

TRIGGERED = """
tracks: {t: {roots: [events], exclude: [daily], schedule: {every: 1d}}}
processes:
  p: {triggers: [{stage: events, event: %s}], tasks: {a: {stage: daily}}}
"""


@pytest.mark.parametrize("every", ["1h", "7d"])
async def test_a_tick_starts_where_the_last_one_ended_before_an_edit(shop, every):
    await shop.define(project(more="history: true"))
    one_a_day(shop, 3)
    first = await tick(shop, 1)
    await shop.define(project(more="history: true", rest=TRACK.replace("1d", every)))
    deliver(shop, (1, 1, 10))
    assert (await tick(shop, 3)).params["start"] == first.params["end"]
    assert await totals(shop) == {1: 1, 2: 2, 3: 3}


async def test_the_ticks_that_a_renamed_track_has_missed_are_gaps(shop):
    await shop.define(project(more="history: true"))
    one_a_day(shop, 3)
    await tick(shop, 1)
    await shop.db.execute(
        "update rerail.schedules set counted_to = $1", datetime.fromisoformat(f"{day(2)}T00:00Z")
    )
    await shop.define(project(more="history: true", rest=TRACK.replace("{t:", "{nightly:")))
    _, [(first, last)] = await windows_of(shop)
    assert first == 2 and last > 3


@pytest.mark.parametrize(("event", "gaps"), [("succeeded", [(1, 2)]), ("failed", [])])
async def test_a_triggered_process_owes_the_windows_of_the_ticks_that_start_it(shop, event, gaps):
    await shop.define(project(rest=TRIGGERED % event))
    await tick(shop, 1, 2, outcome="missed")
    assert await windows_of(shop) == ([], gaps)


async def test_a_task_that_reads_start_warns_of_the_ticks_that_it_did_not_get(shop):
    shop.write("jobs.py", "def bill(ctx):\n    return ctx.params['start']\ndef ping(ctx): pass\n")
    tasks = "{bill: {python: 'jobs:bill'}, ping: {python: 'jobs:ping'}}"
    await shop.define(f"processes: {{t: {{schedule: {{every: 1d}}, tasks: {tasks}}}}}")
    await tick(shop, 1, outcome="missed")
    await tick(shop, 2, outcome="skipped")
    ((task, warning),) = [
        (it.task, text) for it in (await tick(shop, 3)).steps for text in it.warnings
    ]
    assert task == "bill"
    assert f"start={day(1)}T00:00:00+00:00 --param end={day(3)}T00:00:00+00:00" in warning
    assert not any(it.warnings for it in (await tick(shop, 4)).steps)
