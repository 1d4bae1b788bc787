"""A history records a window once, so only when its rows are there."""

from datetime import UTC, datetime

import pytest

from tests.engine.harness import ended
from tests.windows.support import (
    FAILS_ON_0,
    TRACK,
    day,
    deliver,
    one_a_day,
    project,
    query,
    step_of,
    tick,
    totals,
    window,
    windows_of,
)

KEYED = "select id, at::date as at, n from events"


async def test_a_gap_that_an_overwritten_input_does_not_reach_back_to_stays_open(shop):
    sql = "select generate_series(param('start')::date - 1, param('start')::date, '1d')::date as at"
    await shop.define(
        f'queries:\n  events: {{sql: "{sql}, 1 as n"}}\n{query(more="history: true")}{TRACK}'
    )
    await tick(shop, 1, 2, outcome="missed")
    (warning,) = step_of(await tick(shop, 3)).warnings
    assert warning.startswith(f"The gap {day(1)}") and "rerail backfill" in warning
    assert await windows_of(shop) == ([(2, 3)], [(1, 1)])
    await ended(await shop.client.backfill("t", day(1), day(2)))
    assert (await totals(shop), await windows_of(shop)) == ({1: 1, 2: 1, 3: 1}, ([(1, 3)], []))


async def test_a_window_that_was_run_before_its_end_is_still_due_from_its_tick(shop):
    today = (datetime.now(UTC).date() - day(0)).days + 1  # so that midnight cannot come between
    await shop.define(project(more="history: true"))
    deliver(shop, (1, today, 1))
    await shop.run("t", params=window(today))
    deliver(shop, (2, today, 2))
    await tick(shop, today, outcome="missed")
    await tick(shop, today + 1)
    assert await totals(shop) == {today: 3}


async def test_its_own_window_waits_for_a_table_upstream(shop):
    rest = """
processes:
  p:
    schedule: {every: 1d}
    tasks:
      a: {stage: events}
      b: {stage: daily, after: [a], optional: true}
      c: {stage: kept, after: [b]}
"""
    kept = query("table daily", "history: true", name="kept", source="daily")
    await shop.define(project(FAILS_ON_0, rest=kept + rest))
    deliver(shop, (1, 1, 1), (2, 2, 0), (3, 3, 3))
    await tick(shop, 1, name="shop.p")
    (warning,) = step_of(await tick(shop, 2, name="shop.p"), "kept").warnings
    assert warning.startswith("It waits for shop.daily")
    by_hand = await shop.run("kept", params=window(2, 5), expect="failed")
    assert "shop.daily has yet to load" in by_hand.error
    deliver(shop, (2, 2, 2))
    await tick(shop, 3, name="shop.p")
    assert await totals(shop, "kept") == {1: 1, 2: 2, 3: 3}


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
@pytest.mark.parametrize(("latest_by", "winner"), [("", 2), ("latest_by: n", 1)])
async def test_of_rows_in_two_windows_the_later_keeps_the_key(shop, order, latest_by, winner):
    await shop.define(project(KEYED, f"history: true, table_strategy: merge, key: id, {latest_by}"))
    for number in order:
        deliver(shop, (1, number, 10 - number))
        last = await shop.run("t", params=window(number))
    assert await shop.rows("daily") == [(1, day(winner), 10 - winner)]
    await shop.rollback(execution=last.id)
    assert await shop.rows("daily") == [(1, day(order[0]), 10 - order[0])]


@pytest.mark.parametrize(("kind", "fix"), [("", "latest_by: at"), ("history: true", "merge")])
async def test_a_key_in_two_windows_is_otherwise_refused_with_the_fix(shop, kind, fix):
    await shop.define(project(KEYED.replace("id,", "7 as id,"), f"key: id, {kind}"))
    one_a_day(shop, 2)
    await shop.run("t", params=window(1))
    error = (await shop.run("t", params=window(2), expect="failed")).error
    assert "two windows have the same key (id)" in error and fix in error
