"""Files that are corrected, or that were read while they were half written."""

from datetime import date

import pytest

from tests.deliveries.support import APPEND, MERGE, archive, deliver, refusal, source
from tests.engine.harness import counts

AUDIT = (
    "queries: {audit: {sql: table s, table_strategy: append, history: true,"
    " inputs: {s: {load: new}}}}"
)


@pytest.mark.parametrize(
    ("setting", "rows", "changes"),
    [
        ("replace", [(1, 10), (2, 25), (9, 90)], (1, 0, 1)),
        ("add", [(1, 10), (1, 10), (2, 20), (2, 25), (9, 90)], (2, 0, 0)),
    ],
)
async def test_other_content_is_refused_until_changed_files_says_what_it_is(
    shop, setting, rows, changes
):
    await source(shop, APPEND)
    await deliver(shop, a="id,n\n1,10\n2,20\n", b="id,n\n9,90\n")
    archive(shop, "b.csv")
    before = await shop.rows("s")
    error = await refusal(shop, a="id,n\n1,10\n2,25\n")
    assert error.startswith("in/a.csv was loaded with other content.")
    await source(shop, f"{APPEND}, changed_files: {setting}")
    for _ in range(2):
        execution = await deliver(shop)
        assert counts(execution) == changes
        assert await shop.rows("s") == rows
        await shop.rollback(execution=execution.id)
        assert await shop.rows("s") == before


async def test_a_history_downstream_takes_only_the_rows_that_differ(shop):
    await source(shop, f"{APPEND}, changed_files: replace", AUDIT)
    for text in "id,n\n1,10\n2,2", "id,n\n1,10\n2,20\n", "id,n\n1,10\n2,20\n2,20\n", "id,n\n2,20\n":
        await deliver(shop, a=text)
        await shop.run("audit")
    await shop.rebuild("s")
    await shop.run("audit")
    assert await shop.rows("audit") == [(1, 10), (2, 2), (2, 20), (2, 20)]


async def test_a_row_stays_with_its_file_through_a_rebuild_that_keeps_equal_rows(shop):
    await source(shop, f"{APPEND}, changed_files: replace", AUDIT)
    await deliver(shop, a="id\n1\n2\n", b="id\n3\n")
    shop.write("in/a.csv", "id\n1\n")
    shop.write("in/b.csv", "id\n2\n3\n")
    await shop.rebuild("s")
    await deliver(shop, a="id\n4\n")
    assert await shop.rows("s") == [(2,), (3,), (4,)]


@pytest.mark.parametrize("strategy", [APPEND, f"{APPEND}, changed_files: add", MERGE])
async def test_a_line_that_was_cut_off_is_completed(shop, strategy):
    await source(shop, strategy)
    await deliver(shop, a="id,n\n9,900\n")
    archive(shop, "a.csv")
    for text in "id,n\n1,100\n3,3", "id,n\n1,100\n3,30", "id,n\n1,100\n3,300\n4,400\n":
        await deliver(shop, b=text)
    assert await shop.rows("s") == [(1, 100), (3, 300), (4, 400), (9, 900)]


async def test_a_key_that_was_cut_off_gets_its_earlier_row_back(shop):
    await source(shop, MERGE)
    await deliver(shop, a="v,id\nfirst,1\n")
    cut = await deliver(shop, b="v,id\nother,1")
    archive(shop, "a.csv")
    error = await refusal(shop, b="v,id\nother,12\n")
    assert "in/a.csv may now win some of its keys, but that file is gone" in error
    await shop.rollback(execution=cut.id)
    await deliver(shop)
    assert await shop.rows("s") == [("first", 1), ("other", 12)]


@pytest.mark.parametrize("strategy", [APPEND, MERGE])
async def test_a_value_that_was_cut_off_leaves_no_mark_on_the_types(shop, strategy):
    await source(shop, strategy)
    await deliver(shop, a="id,day\n1,2027-01-0")
    completing = await deliver(shop, a="id,day\n1,2027-01-05\n2,2027-01-06\n")
    assert await shop.rows("s") == [(1, date(2027, 1, 5)), (2, date(2027, 1, 6))]
    await shop.rollback(execution=completing.id)
    assert await shop.rows("s") == [(1, "2027-01-0")]


@pytest.mark.parametrize("strategy", [APPEND, MERGE])
async def test_a_type_that_no_row_needs_stays_only_if_it_is_declared(shop, strategy):
    await source(shop, strategy)
    await deliver(shop, a="id,day\n1,\n")
    archive(shop, "a.csv")
    await deliver(shop, b="id,day\n2,2027-01-0")
    assert "`columns: {day: text}`" in await refusal(shop, b="id,day\n2,2027-01-05\n")
    await source(shop, f"{strategy}, columns: {{day: text}}")
    await deliver(shop)
    await source(shop, f"{strategy}, columns: {{day: date}}")
    await deliver(shop)
    assert await shop.rows("s") == [(1, None), (2, date(2027, 1, 5))]


async def test_a_header_that_was_cut_off_leaves_no_column(shop):
    await source(shop, APPEND)
    await deliver(shop, a="id,amo")
    await deliver(shop, a="id,amount\n1,2\n")
    assert await shop.columns("s") == {"id": "bigint", "amount": "bigint"}


async def test_types_stay_where_other_files_need_them_or_are_gone(shop):
    await source(shop, f"{APPEND}, changed_files: replace")
    await deliver(shop, a="zip\n007\n", b="zip\n100\n")
    assert (await deliver(shop, b="zip\n200\n")).steps[0].action == "increment"
    archive(shop, "a.csv")
    await deliver(shop, b="zip\n300\n")
    assert await shop.rows("s") == [("007",), ("300",)]


async def test_under_merge_other_content_is_merged_in_unless_it_is_to_replace(shop):
    await source(shop, MERGE)
    await deliver(shop, a="id,v\n1,a\n2,a\n")
    await deliver(shop, b="id,v\n2,b\n3,b\n")
    await deliver(shop, b="id,v\n4,b\n")
    assert await shop.rows("s") == [(1, "a"), (2, "b"), (3, "b"), (4, "b")]
    await shop.rebuild("s")
    await source(shop, f"{MERGE}, changed_files: replace")
    await deliver(shop, b="id,v\n2,b\n3,b\n")
    assert counts(await deliver(shop, b="id,v\n5,b\n")) == (1, 1, 1)
    assert await shop.rows("s") == [(1, "a"), (2, "a"), (5, "b")]


async def test_a_derived_source_is_rebuilt_instead(shop):
    await source(shop, f"{APPEND}, history: false")
    await deliver(shop, a="id\n1\n2\n")
    await deliver(shop, a="id\n1\n3\n")
    assert await shop.rows("s") == [(1,), (3,)]
