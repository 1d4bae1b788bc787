"""A file is known by its content."""

import pytest

from rerail.workers.sources.deliveries import delivery
from tests.deliveries.support import APPEND, MERGE, archive, deliver, move, pack, refusal, source
from tests.engine.harness import counts


@pytest.mark.parametrize("strategy", [APPEND, MERGE, "table_strategy: overwrite"])
async def test_a_file_that_is_renamed_moved_or_packed_is_not_loaded_again(shop, strategy):
    await source(shop, strategy)
    await deliver(shop, a="id,v\n1,old\n2,old\n", b="id,v\n1,new\n")
    rows = await shop.rows("s")
    for change in (
        lambda: move(shop, "a.csv", "z.csv"),
        lambda: move(shop, "z.csv", "done/z.csv"),
        lambda: pack(shop, "done/z.csv"),
        lambda: pack(shop, "b.csv", keep=True),
    ):
        change()
        assert not (await deliver(shop)).steps[0].files
        assert await shop.rows("s") == rows
    await shop.rebuild("s")
    assert await shop.rows("s") == rows


async def test_a_run_says_which_file_it_knew_under_another_name(shop):
    await source(shop, APPEND)
    await deliver(shop, a="id\n1\n")
    archive(shop, "a.csv")
    assert (await deliver(shop, b="id\n1\n")).steps[0].notes == (
        "Loaded already: in/b.csv (as in/a.csv).",
    )


async def test_a_copy_beside_its_original_is_another_file(shop):
    await source(shop, APPEND)
    await deliver(shop, a="id\n1\n")
    await deliver(shop, b="id\n1\n")
    assert await shop.rows("s") == [(1,), (1,)]


async def test_the_same_content_in_another_partition_is_another_file(shop):
    await source(shop, APPEND)
    shop.write("in/day=1/part.csv", "id\n1\n")
    await deliver(shop)
    archive(shop, "day=1/part.csv")
    shop.write("in/day=2/part.csv", "id\n1\n")
    assert counts(await deliver(shop)) == (1, 0, 0)


async def test_a_log_that_grows_and_is_rotated_gives_each_row_once(shop):
    await source(shop, APPEND)
    await deliver(shop, log="id\n1\n")
    for n in range(2, 8, 2):
        with (shop.folder / "in/log.csv").open("a") as log:
            log.write(f"{n}\n")
        move(shop, "log.csv", "old.csv")
        await deliver(shop, log=f"id\n{n + 1}\n")
        assert await shop.rows("s") == [(it,) for it in range(1, n + 2)]


async def test_under_merge_content_that_is_delivered_again_counts_again(shop):
    await source(shop, MERGE)
    for name, value in ("a", "on"), ("b", "off"), ("c", "on"):
        await deliver(shop, **{name: f"id,v\n1,{value}\n"})
        archive(shop, f"{name}.csv")
        assert await shop.rows("s") == [(1, value)]


@pytest.mark.parametrize(
    ("setting", "value"),
    [("known_rows: skip", "paid"), ("known_rows: load", "open"), ("file_order: name", "open")],
)
async def test_under_merge_old_content_that_is_written_anew_is_refused(shop, setting, value):
    await source(shop, MERGE)
    await deliver(shop, _1="id,v\n1,open\n", _2="id,v\n1,paid\n")
    (shop.folder / "in/1.csv").unlink()
    assert "They disagree on the key" in await refusal(shop, _3="id,v\n1,open\n")
    await source(shop, f"{MERGE}, {setting}")
    await deliver(shop)
    assert await shop.rows("s") == [(1, value)]


@pytest.mark.parametrize("changed_files", ["", ", changed_files: add", ", changed_files: replace"])
@pytest.mark.parametrize(
    ("was_missed", "more"), [(False, [3]), (True, [3]), (True, [])], ids=["grown", "late", "same"]
)
@pytest.mark.parametrize(("setting", "ids"), [("skip", [1, 2]), ("load", [1, 1, 2, 2])])
async def test_a_file_that_may_be_a_deleted_one_is_refused(
    shop, changed_files, was_missed, more, setting, ids
):
    await source(shop, APPEND + changed_files)
    await deliver(shop, monday="id\n1\n2\n")
    (shop.folder / "in/monday.csv").unlink()  # which leaves its inode to the next file
    if was_missed:
        await deliver(shop)
    error = await refusal(shop, tuesday="id\n1\n2\n" + "".join(f"{it}\n" for it in more))
    assert "in/tuesday.csv has all the rows of in/monday.csv" in error
    await source(shop, f"{APPEND}{changed_files}, known_rows: {setting}")
    await deliver(shop)
    assert await shop.rows("s") == [(it,) for it in ids + more]


async def test_a_file_that_was_away_and_has_grown_gives_each_row_once(shop):
    await source(shop, APPEND)
    await deliver(shop, log="id\n1\n")
    away = (shop.folder / "in/log.csv").rename(shop.folder / "log.csv")
    await deliver(shop)
    with away.open("a") as log:
        log.write("2\n")
    away.rename(shop.folder / "in/old.csv")
    await deliver(shop)
    assert await shop.rows("s") == [(1,), (2,)]


async def test_one_row_in_common_with_a_file_that_went_away_earlier_means_nothing(shop):
    await source(shop, APPEND)
    await deliver(shop, monday="id\n1\n")
    archive(shop, "monday.csv")
    await deliver(shop)
    await deliver(shop, tuesday="id\n1\n2\n")
    assert await shop.rows("s") == [(1,), (1,), (2,)]


async def test_a_log_that_grows_and_is_packed_as_it_is_rotated_gives_each_row_once(shop):
    await source(shop, APPEND)
    await deliver(shop, log="id\n1\n2\n")
    shop.write("in/old.csv", "id\n1\n2\n3\n")
    pack(shop, "old.csv")
    assert "`known_rows: skip`" in await refusal(shop, log="id\n4\n")
    await source(shop, f"{APPEND}, known_rows: skip")
    await deliver(shop)
    assert await shop.rows("s") == [(1,), (2,), (3,), (4,)]


@pytest.mark.parametrize("strategy", [APPEND, f"{MERGE}, file_order: arrival"])
async def test_files_of_one_run_may_take_each_others_names(shop, strategy):
    await source(shop, strategy)
    await deliver(shop, _1="id\n1\n", _2="id\n2\n")
    move(shop, "2.csv", "3.csv")
    move(shop, "1.csv", "2.csv")
    assert counts(await deliver(shop, _1="id\n3\n")) == (1, 0, 0)
    assert counts(await deliver(shop)) == (0, 0, 0)


async def test_earlier_content_that_comes_back_under_another_name_is_known(shop):
    await source(shop, f"{APPEND}, changed_files: add, known_rows: skip")
    for text in "id\n1\n", "id\n2\n":
        await deliver(shop, current=text)
    for _ in range(2):
        await deliver(shop, restored="id\n1\n")
        assert await shop.rows("s") == [(1,), (2,)]


async def test_a_file_is_still_known_after_skip_footer_is_edited(shop):
    await source(shop, APPEND)
    await deliver(shop, a="name\nAda\nprinted\n")
    await source(shop, f"{APPEND}, skip_footer: 1, footer_prefix: printed")
    await deliver(shop, a="name\nAda\nprinted\n")
    move(shop, "a.csv", "b.csv")
    await deliver(shop)
    assert await shop.rows("s") == [("Ada",), ("printed",)]


async def test_content_without_rows_makes_way(shop):
    await source(shop, f"{APPEND}, columns: {{id: int}}")
    for text in "[]", '[{"id": 1}]':
        shop.write("in/a.json", text)
        await deliver(shop)
    assert await shop.rows("s") == [(1,)]


async def test_a_new_file_that_begins_like_an_archived_one_takes_no_row_away(shop):
    await source(shop, APPEND)
    await deliver(shop, a="id\n1")
    (shop.folder / "in/a.csv").unlink()
    await deliver(shop, b="id\n12\n13")
    assert await shop.rows("s") == [(1,), (12,), (13,)]


async def test_a_rollback_forgets_a_file_under_its_new_name_too(shop):
    await source(shop, APPEND)
    await deliver(shop, a="id\n1\n")
    second = await deliver(shop, b="id\n2\n")
    move(shop, "b.csv", "c.csv")
    await deliver(shop)
    await shop.rollback(execution=second.id)
    await deliver(shop)
    assert await shop.rows("s") == [(1,), (2,)]


async def test_a_run_cannot_be_undone_beneath_the_growth_of_its_renamed_file(shop):
    await source(shop, APPEND)
    await deliver(shop, a="id\n1\n")
    second = await deliver(shop, b="id\n2\n")
    move(shop, "b.csv", "c.csv")
    await deliver(shop, c="id\n2\n3\n")
    await shop.rollback(execution=second.id, expect="rejected")


async def test_a_held_file_that_has_been_renamed_is_taken_over(shop):
    more = "queries: {q: {sql: select 1 / min(id) as x from s}}\ntracks: {t: {roots: [s]}}"
    await source(shop, APPEND, more)
    shop.write("in/a.csv", "id\n0\n")
    await shop.run("t", expect="failed")
    move(shop, "a.csv", "b.csv")
    await deliver(shop)
    assert await shop.rows("s") == [(0,)]


async def test_one_column_that_goes_as_another_comes_is_refused_until_it_is_explained(shop):
    await source(shop, MERGE)
    await deliver(shop, a="id,amount\n1,10\n2,20\n")
    error = await refusal(shop, b="id,Amount EUR\n1,11\n3,30\n")
    assert error.startswith("in/b.csv lacks the column amount, and has a new one, amount_eur.")
    assert "`rename_columns: {amount_eur: amount}`" in error
    assert "rename_columns" in (await shop.rebuild("s", expect="failed")).error

    await source(shop, f"{MERGE}, rename_columns: {{amount_eur: amount}}")
    for bring_up_to_date in shop.run, shop.rebuild:
        await bring_up_to_date("s")
        assert await shop.rows("s") == [(1, 11), (2, 20), (3, 30)]
    assert "has both amount and amount_eur" in await refusal(
        shop, c="id,amount,amount_eur\n4,1,1\n"
    )


@pytest.mark.parametrize("new_columns", ["add", "ignore"])
async def test_a_declared_column_may_come_as_another_goes(shop, new_columns):
    await source(shop, f"{APPEND}, new_columns: {new_columns}")
    await deliver(shop, a="id,x\n1,10\n")
    assert "under `columns`" in await refusal(shop, b="id,y\n2,20\n")
    await source(shop, f"{APPEND}, new_columns: {new_columns}, columns: {{y: int}}")
    await deliver(shop)
    assert await shop.rows("s") == [(1, 10, None), (2, None, 20)]


async def test_columns_may_go_and_come_apart_and_json_may_leave_keys_out(shop):
    await source(shop, APPEND)
    for name, text in ("a", "id,x\n1,1\n"), ("b", "id\n2\n"), ("c", "id,y\n3,1\n"):
        await deliver(shop, **{name: text})
    for name, key in ("d", "y"), ("e", "z"):
        shop.write(f"in/{name}.jsonl", f'{{"id": 4, "{key}": 1}}\n{{"id": 5}}\n{{"id": 6}}\n')
        await deliver(shop)
    assert [*await shop.columns("s")] == ["id", "x", "y", "z"]


async def test_a_renamed_column_stays_excluded(shop):
    await source(shop, f"{APPEND}, exclude_columns: secret")
    await deliver(shop, a="id,secret\n1,x\n")
    assert "{token: secret}" in await refusal(shop, b="id,token\n2,y\n")
    await source(shop, f"{APPEND}, exclude_columns: secret, rename_columns: {{token: secret}}")
    await deliver(shop)
    assert await shop.rows("s") == [(1,), (2,)]


async def test_a_notation_is_remembered_and_undone_with_its_run(shop):
    await source(shop, APPEND)
    await deliver(shop, a="id,n\n1,5\n")
    settling = await deliver(shop, b='id,n\n2,"1.200,50"\n')
    archive(shop, "b.csv")
    thousands = await deliver(shop, c="id,n\n3,3.000\n")
    assert (await shop.rows("s"))[-1] == (3, 3000)
    for execution in thousands, settling:
        await shop.rollback(execution=execution.id)
    await deliver(shop)
    assert await shop.rows("s") == [(1, 5), (3, 3)]


@pytest.mark.parametrize("others", ["archived", "superseded"])
async def test_an_old_file_that_returns_grown_and_renamed_is_known(shop, monkeypatch, others):
    monkeypatch.setattr(delivery, "_SUPERSEDED_AT_FIRST", 1)
    await source(shop, f"{APPEND}, changed_files: add, known_rows: skip")
    await deliver(shop, a="id\n-1\n-2\n")
    if others == "archived":
        await deliver(shop, **{f"b{it}": f"id\n{it}\n" for it in range(101)})
        archive(shop, *(it.name for it in (shop.folder / "in").iterdir()))
        await deliver(shop, c="id\n200\n")
    else:
        for id_ in 1, 2:
            await deliver(shop, a=f"id\n{id_}\n")
    await deliver(shop, returned="id\n-1\n-2\n-3\n")
    assert [it for (it,) in await shop.rows("s") if it < 0] == [-3, -2, -1]
