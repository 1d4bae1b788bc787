"""Versions of rows that come in files."""

from datetime import date, datetime

import pytest

from tests.deliveries.support import archive
from tests.engine.harness import counts
from tests.scd2.support import SCD2, load, put, refusal, states, versioned, versions

TIMED = "latest_by: at"
PLAIN = "id,city"


async def verified(shop, name="s"):
    return [(it.missing, it.extra, it.columns) for it in await shop.client.verify(name)]


async def test_a_change_closes_one_version_and_opens_the_next(shop):
    await versioned(shop, TIMED)
    assert counts(await load(shop, 1, "1,2027-01-01,Oslo 2,2027-01-01,Rome")) == (2, 0, 0)
    first = await shop.rows("s")
    second = await load(shop, 2, "1,2027-01-05,Bern 1,2027-01-03,Riga 2,2027-01-01,Rome")
    assert (counts(second), second.steps[0].outputs[0].write) == ((2, 1, 0), "scd2")
    days = {day: date(2027, 1, day) for day in (1, 3, 5)}
    assert await versions(shop) == [
        (1, "Oslo", days[1], days[3]),
        (1, "Riga", days[3], days[5]),
        (1, "Bern", days[5], None),
        (2, "Rome", days[1], None),
    ]
    (changes,) = (await shop.client.diff(second.id)).tables
    assert changes.counts == second.steps[0].outputs[0].rows
    assert (await shop.run("s")).steps[0].action == "skip"
    assert (await shop.status("s")).history
    assert await verified(shop) == [(0, 0, None)]
    await shop.rollback(execution=second.id)
    assert await shop.rows("s") == first


async def test_without_latest_by_each_file_has_the_time_of_its_run(shop):
    await versioned(shop)
    began = await shop.db.fetchval("select now()")
    put(shop, 1, "1,Oslo", PLAIN)
    await load(shop, 2, "1,Rome", PLAIN)
    await load(shop, 2, "1,Rome 1,Oslo", PLAIN)  # it has grown
    assert await states(shop) == [(1, "Oslo", False), (1, "Rome", False), (1, "Oslo", True)]
    assert all(start > began for (start,) in await versions(shop, "valid_from"))
    before = await shop.rows("s")
    assert await verified(shop) == [(0, 0, None)]
    await shop.rebuild("s")
    assert await shop.rows("s") == before


async def test_one_file_that_is_written_anew_for_each_run(shop):
    await versioned(shop, "delete_missing: true")
    for rows in ("1,Oslo 2,Rome", "1,Oslo", "1,Oslo 2,Rome", "1,Oslo 2,Rome 3,Bern", ""):
        await load(shop, "all", rows, PLAIN)
        assert [it[:2] for it in await states(shop) if it[2]] == [
            (int(row[0]), row[2:]) for row in rows.split()
        ]
    assert [it[0] for it in await states(shop)] == [1, 2, 2, 3]


async def test_complete_sets_tell_when_a_key_went_and_came_back(shop):
    await versioned(shop, f"{TIMED}, delete_missing: true")
    put(shop, 1, "1,1,Oslo 2,2,Rome")
    put(shop, 2, "1,5,Bern")
    await load(shop, 4, "1,9,Riga 2,2,Rome")
    assert (await versions(shop))[-2:] == [(2, "Rome", 2, 5), (2, "Rome", 9, None)]
    late = await load(shop, 3, "1,7,Bern 2,2,Rome")
    assert (late.steps[0].action, counts(late)) == ("rebuild", (2, 0, 2))
    assert (await versions(shop))[-2:] == [(2, "Rome", 2, 5), (2, "Rome", 7, None)]
    archive(shop, "1.csv")
    assert "in/1.csv is gone. Put it back, or set `file_order" in await refusal(shop, 0, "1,0,A")


async def test_a_late_row_finds_its_place_after_the_files_are_archived(shop):
    await versioned(shop, f"{TIMED}, deleted_when: gone")
    header = "id,at,city,gone"
    await load(shop, 1, "1,1,Oslo, 1,4,Oslo, 1,9,Oslo, 2,5,,true", header)
    archive(shop, "1.csv")
    await load(shop, 0, "1,2,Rome,false 2,3,Bern,false", header)
    assert await versions(shop) == [
        (1, "Oslo", 1, 2),
        (1, "Rome", 2, 4),
        (1, "Oslo", 4, None),
        (2, "Bern", 3, 5),
    ]


async def test_an_untracked_column_is_updated_in_the_present_version(shop):
    await versioned(shop, f"{TIMED}, track_columns: city")
    await load(shop, 1, "1,1,Oslo,a 1,2,Rome,b", "id,at,city,phone")
    assert counts(await load(shop, 2, "1,3,Rome,c", "id,at,city,phone")) == (0, 1, 0)
    assert await versions(shop, "phone, valid_from") == [("a", 1), ("c", 2)]


async def test_a_tie_goes_to_the_later_file(shop):
    await versioned(shop, TIMED)
    await load(shop, 1, "1,1,Oslo")
    await load(shop, 3, "1,1,Rome")
    assert await versions(shop) == [(1, "Rome", 1, None)]
    assert "disputes the key (id) = (1), with the same at" in await refusal(shop, 2, "1,1,Bern")
    await versioned(shop, f"{TIMED}, file_order: name")
    await shop.run("s")
    assert await versions(shop) == [(1, "Rome", 1, None)]
    await versioned(shop, f"{TIMED}, file_order: arrival")
    await load(shop, 0, "1,1,Riga")
    assert await versions(shop) == [(1, "Riga", 1, None)]


async def test_a_late_file_has_no_place_among_the_times_of_runs(shop):
    await versioned(shop)
    await load(shop, 5, "1,Oslo", PLAIN)
    await load(shop, 4, "1,Oslo 2,Rome", PLAIN)
    assert "`file_order: arrival`" in await refusal(shop, 3, "1,Bern", PLAIN)
    await versioned(shop, "file_order: arrival")
    await shop.run("s")
    assert (await states(shop))[:2] == [(1, "Oslo", False), (1, "Bern", True)]


@pytest.mark.parametrize("more", ["", "delete_missing: true"])
async def test_a_corrected_file_keeps_its_time(shop, more):
    await versioned(shop, f"changed_files: replace, {more}")
    for name, rows in enumerate(["1,Oslo 2,Bern", "1,Rmoe 2,Bern", "1,Riga 2,Bern"]):
        await load(shop, name, rows, PLAIN)
    before = await shop.rows("s")
    times = await versions(shop, "valid_from, valid_to")
    assert counts(await load(shop, 1, "1,Rome 2,Bern", PLAIN)) == (1, 0, 1)
    assert [city for _, city, _ in await states(shop)] == ["Oslo", "Rome", "Riga", "Bern"]
    assert await versions(shop, "valid_from, valid_to") == times
    await shop.rollback("s")
    assert await shop.rows("s") == before
    archive(shop, "0.csv")
    assert "in/0.csv is gone" in await refusal(shop, 1, "1,Rome 2,Bern", PLAIN)


async def test_a_line_that_was_cut_off_leaves_no_version(shop):
    await versioned(shop)
    shop.write("in/1.csv", "id,city\n1,Oslo\n2,Ro")
    await shop.run("s")
    await load(shop, 1, "1,Oslo 2,Rome", PLAIN)
    assert await states(shop) == [(1, "Oslo", True), (2, "Rome", True)]


async def test_columns_are_gained_and_widened(shop):
    await versioned(shop, TIMED)
    await load(shop, 0, "")
    await load(shop, 1, "1,2027-01-01,Oslo 2,2027-01-01,Rome")
    before = await shop.rows("s"), await shop.columns("s")
    await load(shop, 2, "1,2027-01-01T09:00,Oslo,7 2,2027-01-02T00:00,Rome,", "id,at,city,floor")
    midnight, morning = map(datetime.fromisoformat, ("2027-01-01", "2027-01-01T09"))
    assert await versions(shop, "floor, valid_from, valid_to") == [
        (None, midnight, morning),
        (7, morning, None),
        (None, midnight, None),
    ]
    assert await verified(shop) == [(0, 0, None)]
    await shop.rollback("s")
    assert (await shop.rows("s"), await shop.columns("s")) == before


@pytest.mark.parametrize(
    ("settings", "header", "rows", "words"),
    [
        ("", PLAIN, ",Oslo", "NULL in its key"),
        ("", PLAIN, "1,Oslo 1,Rome", "name the column that picks the winner"),
        ("", "id,valid_to", "1,2", "`rename_columns: {valid_to: given_valid_to}`"),
        ("track_columns: cty", PLAIN, "1,Oslo", "Did you mean city?"),
        (TIMED, "id,at", "1,1 1,", "(id) = (1) has NULL in at"),
        (TIMED, "id,at", "1,soon", "at is text"),
        (TIMED, "id,at,city", "1,1,Oslo 1,1,Rome 1,2,Bern", "They have the same at too"),
    ],
)
async def test_rows_that_cannot_be_placed_fail_the_step(shop, settings, header, rows, words):
    await versioned(shop, settings)
    assert words in await refusal(shop, 1, rows, header)


async def test_bad_rows_are_set_aside_once(shop):
    await versioned(shop, f"{TIMED}, bad_rows: {{to: bad}}, changed_files: replace")
    await load(shop, 1, "1,1,Oslo 1,,Rome ,2,Bern")
    await load(shop, 2, "1,3,Riga")
    await load(shop, 2, "1,4,Riga")
    assert await versions(shop) == [(1, "Oslo", 1, 4), (1, "Riga", 4, None)]
    assert len(await shop.rows("bad")) == 2


async def test_files_are_not_loaded_again_under_other_settings(shop):
    await versioned(shop, "changed_files: replace")
    await load(shop, 1, "1,Oslo", PLAIN)
    await load(shop, 2, "2,Rome", PLAIN)
    edited = f"{{file: in/*, {SCD2}, changed_files: replace, delete_missing: true}}"
    await shop.define(f"sources: {{s: {edited}}}", accept=["shop.s"])
    assert "with other contents or settings" in await refusal(shop, 2, "2,Bern", PLAIN)


async def test_a_corrected_file_leaves_the_columns_in_their_order(shop):
    await versioned(shop, f"{TIMED}, changed_files: replace")
    await load(shop, 1, "1,1,Oslo 2,1,Bern")
    await load(shop, 2, "1,2,Rmoe,7", "id,at,city,floor")
    columns = [*await shop.columns("s")]
    assert counts(await load(shop, 2, "1,2,Rome,7", "id,at,city,floor")) == (1, 0, 1)
    assert [*await shop.columns("s")] == columns


async def test_the_parts_of_a_folder_are_no_complete_sets(shop):
    await shop.define(f"sources: {{s: {{file: in, {SCD2}, delete_missing: true}}}}")
    put(shop, 1, "1,Oslo", PLAIN)
    assert "is a folder" in await refusal(shop, 2, "2,Rome", PLAIN)


async def test_a_plan_promises_no_increment_where_a_replay_may_come(shop):
    await versioned(shop, f"{TIMED}, changed_files: replace")
    await load(shop, 1, "1,1,Rmoe")
    assert (await shop.client.plan("s")).steps[0].action == "skip"
    put(shop, 1, "1,1,Rome")
    assert (await shop.client.plan("s")).steps[0].action == "unknown"
    assert (await shop.run("s")).steps[0].action == "rebuild"


async def test_readers_follow_a_corrected_file(shop):
    readers = """queries:
  last: {sql: 'select id, max(city) from s group by id', inputs: {s: {load: changed, by: id}}}
  log: {sql: 'select id, city from s', table_strategy: append, inputs: {s: {load: new}}}
tracks: {all: {roots: [s]}}"""
    await versioned(shop, f"{TIMED}, changed_files: replace", readers)
    for rows in ("1,1,Oslo 2,1,Rmoe", "1,1,Oslo 2,1,Rome"):
        put(shop, 1, rows)
        await shop.run("all")
    assert await shop.rows("last") == [(1, "Oslo"), (2, "Rome")]
    assert await shop.rows("log") == [(1, "Oslo"), (2, "Rmoe"), (2, "Rome")]


@pytest.mark.parametrize("late", ["1,2,Rome,b", "1,5,Rome,b", "1,9,Rome,b"])
async def test_a_late_row_gives_no_earlier_version_the_values_of_a_later_row(shop, late):
    settings, header = f"{TIMED}, track_columns: city", "id,at,city,phone"
    await versioned(shop, settings)
    await load(shop, 1, "1,1,Oslo,a 1,4,Oslo,c 1,9,Oslo,d", header)
    archive(shop, "1.csv")
    assert "(id) = (1)" in await refusal(shop, 3, late, header)
    await versioned(shop, f"{settings}, untracked_values: later")
    await shop.run("s")
    assert (await versions(shop, "city, phone"))[:2] == [("Oslo", "d"), ("Rome", "b")]


async def test_a_late_row_that_comes_with_the_one_before_it_needs_no_file(shop):
    await versioned(shop, f"{TIMED}, track_columns: city")
    await load(shop, 1, "1,1,Oslo,a 1,9,Oslo,d", "id,at,city,phone")
    archive(shop, "1.csv")
    await load(shop, 2, "1,2,Oslo,b 1,3,Rome,c", "id,at,city,phone")
    assert await versions(shop, "city, phone") == [("Oslo", "b"), ("Rome", "c"), ("Oslo", "d")]
