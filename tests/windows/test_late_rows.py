import pytest

from tests.windows.support import (
    TOTALS,
    TRACK,
    counts_of,
    day,
    deliver,
    one_a_day,
    project,
    query,
    step_of,
    totals,
    window,
    windows_of,
)


async def loaded(shop, days, definition=None):
    await shop.define(definition or project())
    one_a_day(shop, days)
    for number in range(1, days + 1):
        await shop.run("t", params=window(number))


async def test_only_the_windows_with_changed_rows_are_loaded_again_all_down_a_chain(shop):
    await loaded(shop, 6, project(rest=query("table daily", name="next", source="daily") + TRACK))
    deliver(shop, (10, 1, 10), (2, 2, None), (3, 4, 3), (11, 9, 1))
    execution = await shop.run("t", params=window(7))
    assert counts_of(execution) == counts_of(execution, "next") == (2, 4)
    assert await totals(shop, "next") == {1: 11, 4: 7, 5: 5, 6: 6}

    await shop.rollback("events")
    execution = await shop.run(roots=["daily"], params=window(7))
    assert (step_of(execution).action, counts_of(execution)) == ("increment", (4, 2))
    assert await totals(shop, "next") == {it: it for it in range(1, 7)}


async def test_a_longer_window_replaces_those_within_it(shop):
    await loaded(shop, 4)
    await shop.run("t", params=window(2, 3))
    deliver(shop, (2, 2, 10))
    assert counts_of(await shop.run("t", params=window(5))) == (2, 2)


async def test_a_history_keeps_what_each_run_gave(shop):
    await loaded(shop, 2, project(more="history: true"))
    deliver(shop, (1, 1, 10))
    await shop.run("t", params=window(3))
    assert await totals(shop) == {1: 1, 2: 2}


async def test_a_rollback_takes_back_the_coverage_and_the_late_rows(shop):
    await loaded(shop, 1)
    deliver(shop, (1, 1, 10), (2, 2, 2), (3, 3, 3))
    await shop.run("t", params=window(2))
    await shop.rollback("daily")
    assert (await totals(shop), await windows_of(shop)) == ({1: 1}, ([(1, 1)], []))
    await shop.run("t", params=window(3))
    assert await totals(shop) == {1: 10, 3: 3}


async def test_a_rebuild_covers_everything_and_the_new_groups_hold(shop):
    await loaded(shop, 3)
    await shop.define(project(TOTALS.replace("at::date", "date_trunc('month', at)::date")))
    await shop.run("t", params=window(1, 31))
    assert await windows_of(shop) == ([(None, None)], [])
    deliver(shop, (10, 2, 10), (11, -20, 1), (12, 70, 1))
    await shop.run("t", params=window(32, 61))
    assert await totals(shop) == {-28: 1, 1: 16, 62: 1}


async def test_rows_with_no_time_are_kept_up_once_a_rebuild_has_loaded_them(shop):
    await loaded(shop, 1)
    shop.write("in/a.csv", "id,at,n,gone\n2,,2,false\n")
    await shop.run("events")
    await shop.rebuild("daily")
    shop.write("in/b.csv", "id,at,n,gone\n3,,3,false\n")
    await shop.run("t", params=window(2))
    assert await shop.rows("daily") == [(day(1), 1), (None, 5)]


async def test_changes_that_are_no_longer_on_record_reload_what_is_covered(shop):
    forgetful = project().replace("key: id", "key: id\n    keep_runs: 0\n    keep_for: 0")
    await loaded(shop, 2, forgetful)
    deliver(shop, (1, 1, None), (4, 4, 4))
    await shop.run("events")
    await shop.physical_tables()
    await shop.run("daily", params=window(3))
    assert await totals(shop) == {2: 2}


@pytest.mark.parametrize(
    ("type_", "values"),
    [
        ("bigint", [9, 10, 11, 12]),
        ("numeric(4,1)", [0.5, 1.5, 2.5, 10.5]),
        ("double precision", [0.1, 0.2, 0.3, 0.4]),
        ("date", ["2020-02-28", "2020-02-29", "2020-03-01", "2020-03-02"]),
        ("timestamp(0)", [f"2020-03-01 0{it}:00" for it in range(4)]),
        ("timestamptz", ["2020-03-01 05:00+05", "2020-03-01 01:00Z", "2020-03-02", "2020-03-03"]),
        ("text", ["2020-01", "2020-02", "2020-03", "o'clock"]),
    ],
)
async def test_windows_of_each_type(shop, type_, values):
    definition = project("select at, n from events").replace("at: timestamp", f"at: '{type_}'")
    await shop.define(definition)
    for number in range(3):
        lines = "".join(f"{n},{values[n]},{number},false\n" for n in {0, number})
        shop.write(f"in/{number}.csv", f"id,at,n,gone\n{lines}")
        await shop.run("t", params={"start": values[number], "end": values[number + 1]})
    assert [n for _, n in await shop.rows("daily")] == [2, 1, 2]
    (covered,) = (await shop.status("daily")).covered
    assert (covered.start, covered.end) == (str(values[0]), str(values[3]))


async def test_a_table_of_format_1_gets_its_coverage_and_the_rows_that_it_missed(shop):
    await shop.define(project())
    one_a_day(shop, 5)
    for number in (1, 2, 4):
        await shop.run("t", params=window(number))
    await shop.db.execute("""
        update rerail_data.loads set contract = contract - 'loaded';
        delete from rerail_data.window_bounds""")
    heap = await shop.db.fetchval("select heap from rerail_data.datasets where name = 'shop.daily'")
    await shop.db.execute(f"update rerail_data.heap_{heap} set n = 0")
    assert await windows_of(shop) == ([(1, 2), (4, 4)], [])
    await shop.run("t", params=window(4))
    assert await totals(shop) == {1: 1, 2: 2, 4: 4}
    deliver(shop, (1, 1, 10))
    assert counts_of(await shop.run("t", params=window(5))) == (2, 1)
