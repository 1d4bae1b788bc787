import pytest

from tests.windows.support import (
    EVENTS,
    FAILS_ON_0,
    TOTALS,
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

KINDS = pytest.mark.parametrize("kind", ["history: false", "history: true"])
HOOK = """
def daily(ctx):
    with open("calls", "a") as calls:
        print(ctx.params["start"][:10], ctx.params["end"][:10], ctx.idempotency_key, file=calls)
    rows = ctx.inputs["events"].read_all().to_pylist()
    return {"daily": [{"at": it["at"].date(), "n": it["n"]} for it in rows]}
"""


@KINDS
async def test_a_run_makes_up_for_failed_skipped_and_undone_ticks_but_not_paused_ones(shop, kind):
    await shop.define(project(FAILS_ON_0, kind))
    one_a_day(shop, 8)
    deliver(shop, (1, 1, 0))
    await tick(shop, 1, expect="failed")
    deliver(shop, (1, 1, 1))
    await tick(shop, 2)
    assert await totals(shop) == {1: 1, 2: 2}

    await tick(shop, 3)
    await shop.rollback("daily")
    await tick(shop, 4, outcome="skipped")
    await tick(shop, 5, outcome="paused")
    await tick(shop, 6, outcome="missed")
    assert await windows_of(shop) == ([(1, 2)], [(3, 4), (6, 6)])
    await tick(shop, 7)
    assert await totals(shop) == {it: it for it in (1, 2, 3, 4, 6, 7)}
    assert await windows_of(shop) == ([(1, 4), (6, 7)], [])


async def test_runs_by_hand_ask_for_nothing_between_them(shop):
    await shop.define(project())
    one_a_day(shop, 3)
    for number in (1, 3, 1):
        await shop.run("t", params=window(number))
    assert await totals(shop) == {1: 1, 3: 3}
    assert await windows_of(shop) == ([(1, 1), (3, 3)], [])


async def test_a_new_stage_owes_nothing_of_earlier_ticks(shop):
    await shop.define(project())
    one_a_day(shop, 3)
    await tick(shop, 1, outcome="missed")
    await shop.define(project(rest=query(name="other") + TRACK))
    await tick(shop, 2)
    assert (await totals(shop), await totals(shop, "other")) == ({1: 1, 2: 2}, {2: 2})


@pytest.mark.parametrize(
    ("sql", "more", "error"),
    [
        (FAILS_ON_0, "", "division by zero"),
        (FAILS_ON_0, "history: true", "division by zero"),
        (TOTALS.replace("sum(n)", "nullif(sum(n), 0)"), "checks: [{not_null: n}]", "NULL"),
        (TOTALS, "checks: [{references: {n: events.id}}]", "references"),
        (TOTALS, "checks: [{sql: select n from daily except select id from events}]", "1 row"),
    ],
)
async def test_a_gap_that_fails_again_warns_and_costs_no_other_window(shop, sql, more, error):
    await shop.define(project(sql, more))
    one_a_day(shop, 8)
    deliver(shop, (3, 3, 0))
    await tick(shop, 1, 2, 3, 4, 5, outcome="missed")
    for number in (6, 7):
        step = step_of(await tick(shop, number))
        (warning,) = step.warnings
        assert (await shop.status(step.stage.removeprefix("shop."))).warnings == (warning,)
        assert warning.startswith(f"The gap {day(3)}") and error.lower() in warning.lower()
        assert await windows_of(shop) == ([(1, 2), (4, number)], [(3, 3)])
    deliver(shop, (3, 3, 3))
    assert not step_of(await tick(shop, 8)).warnings
    assert not any(it.warnings for it in (await shop.client.status()).stages)
    assert await totals(shop) == {it: it for it in range(1, 9)}


async def test_a_run_whose_own_window_fails_loads_no_gap(shop):
    await shop.define(project(FAILS_ON_0))
    deliver(shop, (1, 1, 1), (3, 3, 0))
    await tick(shop, 1, 2, outcome="missed")
    assert "division by zero" in (await tick(shop, 3, expect="failed")).error
    assert await windows_of(shop) == ([], [(1, 3)])


async def test_sql_sees_the_parameters_of_each_tick(shop):
    sql = "select param('start')::date as at, count(*)::int as n, param('end') as until from events"
    await shop.define(project(sql, "history: true"))
    one_a_day(shop, 3)
    await tick(shop, 1, 2, outcome="skipped")
    await tick(shop, 3)
    assert await shop.rows("daily") == [
        (day(it), 1, f"{day(it + 1)}T00:00:00+00:00") for it in (1, 2, 3)
    ]


async def test_a_hook_is_called_for_each_gap_and_each_late_window(shop):
    shop.write("hooks.py", HOOK)
    await shop.define(f"""{EVENTS}{TRACK}stores: {{daily: }}
analyses:
  a: {{python: "hooks:daily", outputs: [daily], inputs: {{events: {{load: window, column: at}}}}}}
""")
    one_a_day(shop, 5)
    for number in (1, 2):
        await tick(shop, number)
    await tick(shop, 3, 4, outcome="missed")
    deliver(shop, (1, 1, 10))
    await tick(shop, 5)
    assert await totals(shop) == {1: 10, 2: 2, 3: 3, 4: 4, 5: 5}
    calls = [line.split() for line in (shop.folder / "calls").read_text().splitlines()]
    assert [it[:2] for it in calls] == [[*window(it).values()] for it in (1, 2, 1, 3, 4, 5)]
    assert len({it[2] for it in calls}) == len(calls)


async def test_a_history_waits_for_the_gaps_of_its_inputs_and_for_later_ones(shop):
    kept = query("table daily", "history: true", name="kept", source="daily")
    await shop.define(project(FAILS_ON_0, rest=kept + TRACK))
    deliver(shop, (1, 1, 0), (2, 2, 2), (3, 3, 3), (4, 4, 4))
    await tick(shop, 1, 3, outcome="missed")
    (warning,) = step_of(await tick(shop, 2), "kept").warnings
    assert "It waits for shop.daily" in warning
    assert await totals(shop, "kept") == {2: 2}
    deliver(shop, (1, 1, 1))
    await tick(shop, 4)
    assert await totals(shop, "kept") == {1: 1, 2: 2, 3: 3, 4: 4}


async def test_the_ticks_of_a_process_leave_gaps_too(shop):
    await shop.define(
        project(
            rest="""tracks: {t: {roots: [events]}}
processes:
  inner: {tasks: {load: {track: t}}}
  p: {schedule: {every: 1d}, tasks: {child: {process: inner}}}
"""
        )
    )
    one_a_day(shop, 2)
    await tick(shop, 1, outcome="skipped", name="shop.p")
    await tick(shop, 2, name="shop.p")
    assert await totals(shop) == {1: 1, 2: 2}


async def test_a_held_window_that_is_discarded_comes_back(shop):
    last = "  last: {sql: select 1 / min(n) from daily}\n"
    await shop.define(project(rest=last + "tracks: {t: {roots: [events]}}"))
    file = deliver(shop, (1, 1, 0), (2, 2, 2))
    await shop.run("t", params=window(1), expect="failed")
    file.write_text(file.read_text().replace("09:00,0", "09:00,11"))
    await shop.run("t", params=window(2))
    assert await totals(shop) == {1: 11, 2: 2}


async def test_plan_status_and_run_agree_on_a_gap_among_many_idle_steps(shop):
    names = [f"q{number}" for number in range(10)]
    await shop.define(project(rest="".join(query(name=it) for it in names) + TRACK))
    one_a_day(shop, 2)
    last = await tick(shop, 1)

    async def actions(params):
        planned = (await shop.client.plan("t", params=params)).steps
        done = (await shop.run("t", params=params)).steps
        assert {it.stage: it.action for it in planned} == {it.stage: it.action for it in done}
        return {it.action for it in done if it.stage != "shop.events"}

    assert await actions(last.params) == {"skip"}
    await tick(shop, 2, outcome="skipped")
    assert (await shop.status("q0")).stale == "a tick has left a gap"
    assert await actions(last.params) == {"increment"}
    assert (await totals(shop, "q9"), (await shop.status("q0")).stale) == ({1: 1, 2: 2}, None)
    assert await actions({}) == {"skip"}


async def test_a_rebuild_leaves_no_gap_and_a_history_still_has_later_ones(shop):
    await shop.define(project(more="history: true"))
    one_a_day(shop, 1)
    await shop.run("events")
    await tick(shop, 1, outcome="missed")
    await shop.rebuild("daily")
    deliver(shop, (1, 1, 10), (2, 2, 2), (3, 3, 3))
    await tick(shop, 2, outcome="missed")
    await tick(shop, 3)
    assert await totals(shop) == {1: 1, 2: 2, 3: 3}


async def test_dropped_windows_do_not_come_back_as_gaps(shop):
    await shop.define(project())
    one_a_day(shop, 3)
    await tick(shop, 1)
    await (await shop.client.drop("daily")).wait()
    for number in (2, 3):
        await tick(shop, number)
    assert (await totals(shop), await windows_of(shop)) == ({2: 2, 3: 3}, ([(2, 3)], []))


async def test_many_ticks_are_one_record(shop):
    await shop.define(project())
    one_a_day(shop, 500)
    await tick(shop, *range(1, 500), outcome="missed")
    await tick(shop, 500)
    assert (len(await totals(shop)), await windows_of(shop)) == (500, ([(1, 500)], []))
    assert await shop.db.fetchval("select count(*) from rerail.due_windows") == 1
    deliver(shop, *((it, it, -1) for it in range(1, 500, 2)))
    await tick(shop, 501)
    assert await totals(shop) == {it: -1 if it % 2 else it for it in range(1, 501)}
