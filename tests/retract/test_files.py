"""Retracting a file, or the files of an execution."""

import pytest

from rerail.schemas.errors import NotFoundError, UsageError
from tests.deliveries.support import APPEND, MERGE, archive, deliver, move, pack, source
from tests.engine.harness import counts, ended
from tests.retract.support import refusal, retract

BOTH = pytest.mark.parametrize("strategy", [APPEND, MERGE], ids=["append", "merge"])
NO_UNDO = "keep_runs: 1, keep_for: 0"


async def test_a_merge_goes_back_by_its_undo_data_and_needs_only_the_later_files(shop):
    await source(shop, MERGE)
    await deliver(shop, a="id,n\n1,10\n2,20\n3,30\n")
    await deliver(shop, b="id,n\n1,11\n2,21\n3,31\n4,41\n")
    await deliver(shop, c="id,n\n2,21\n3,32\n")
    archive(shop, "a.csv", "b.csv", "c.csv")
    assert "are gone or have changed: in/c.csv" in await refusal(shop, "s", file="in/b.csv")
    move(shop, "../archive/c.csv", "c.csv")
    shop.write("in/d.csv", "id,n\n9,90\n")
    execution = await retract(shop, "s", file="b.csv")
    assert await shop.rows("s") == [(1, 10), (2, 21), (3, 32)]
    assert counts(execution) == (0, 2, 1)


async def test_a_merge_without_its_undo_data_needs_all_files(shop):
    await source(shop, f"{MERGE}, {NO_UNDO}")
    for name, text in {"a": "1,10\n2,20", "b": "1,11", "c": "2,22", "d": "3,33"}.items():
        await deliver(shop, **{name: f"id,n\n{text}\n"})
    await shop.physical_tables()
    archive(shop, "a.csv")
    assert "undo data is no longer kept" in await refusal(shop, "s", file="in/b.csv")
    move(shop, "../archive/a.csv", "a.csv")
    await retract(shop, "s", file="in/b.csv")
    assert await shop.rows("s") == [(1, 10), (2, 22), (3, 33)]


@BOTH
async def test_the_content_is_not_loaded_again_and_a_corrected_file_is(shop, strategy):
    await source(shop, strategy)
    await deliver(shop, a="id\n1\n", b="id\n2\n")
    await retract(shop, "s", file="in/b.csv")
    assert "retracted from shop.s already" in await refusal(shop, "s", file="in/b.csv")
    for change in (
        lambda: None,
        lambda: move(shop, "b.csv", "c.csv"),
        lambda: pack(shop, "c.csv"),
    ):
        change()
        assert counts(await shop.run("s")) == (0, 0, 0)
    await shop.rebuild("s")
    await deliver(shop, b="id\n3\n")
    assert await shop.rows("s") == [(1,), (3,)]


async def test_a_delivery_that_came_twice_stays_once(shop):
    await source(shop, APPEND)
    await deliver(shop, a="id\n1\n")
    await deliver(shop, b="id\n1\n")
    await retract(shop, "s", file="in/b.csv")
    await shop.run("s")
    await shop.rebuild("s")
    assert await shop.rows("s") == [(1,)]


@pytest.mark.parametrize(("setting", "rows"), [("skip", [1, 3]), ("load", [1, 2, 3])])
async def test_known_rows_says_what_a_retracted_file_means_that_has_grown(shop, setting, rows):
    await source(shop, APPEND)
    await deliver(shop, a="id\n1\n", b="id\n2\n")
    await retract(shop, "s", file="in/b.csv")
    assert "`known_rows: skip`" in (await deliver(shop, "failed", b="id\n2\n3\n")).error
    await source(shop, f"{APPEND}, known_rows: {setting}")
    for action in shop.run, shop.run, shop.rebuild:
        await action("s")
        assert await shop.rows("s") == [(id_,) for id_ in rows]


@BOTH
async def test_an_instalment_of_a_growing_file_goes_alone(shop, strategy):
    await source(shop, strategy)
    await deliver(shop, a="id\n1\n")
    bad = await deliver(shop, a="id\n1\n2\n")
    await deliver(shop, a="id\n1\n2\n3\n")
    shop.write("in/a.csv", "id\n1\n2\n3\n4\n")
    await retract(shop, execution=bad.id)
    assert await shop.rows("s") == [(1,), (3,)]
    assert "Nothing that execution" in await refusal(shop, execution=bad.id)
    for action in shop.run, shop.rebuild:
        await action("s")
        assert await shop.rows("s") == [(1,), (3,), (4,)]


@BOTH
async def test_columns_and_types_that_only_it_brought_go_and_come_back(shop, strategy):
    await source(shop, strategy)
    await deliver(shop, a="id,n,unit\n1,many,cents\n")
    await deliver(shop, b="id,n\n2,20\n")
    before = await shop.rows("s")
    execution = await retract(shop, "s", file="in/a.csv")
    assert await shop.columns("s") == {"id": "bigint", "n": "bigint"}
    assert await shop.rows("s") == [(2, 20)]
    await shop.rollback(execution=execution.id)
    assert await shop.rows("s") == before


async def test_the_rows_of_archived_files_show_which_columns_an_append_needs(shop):
    await source(shop, APPEND)
    await deliver(shop, a="id,name,n,unit\n1,ann,0.5,cents\n")
    await deliver(shop, b="id,name,n\n2,bob,20\n")
    archive(shop, "a.csv", "b.csv")
    assert "If n is to stay numeric" in await refusal(shop, "s", file="in/a.csv")
    await source(shop, f"{APPEND}, columns: {{n: numeric}}")
    await retract(shop, "s", file="in/a.csv")
    assert await shop.rows("s") == [(2, "bob", 20)]


@BOTH
async def test_a_source_starts_afresh_once_its_only_file_is_retracted(shop, strategy):
    await source(shop, strategy)
    await deliver(shop, a="id,n,unit\n1,many,cents\n")
    await retract(shop, "s", file="in/a.csv")
    await shop.run("s")
    assert await shop.rows("s") == []
    await deliver(shop, a="id,n\n1,10\n")
    assert await shop.rows("s") == [(1, 10)]


@BOTH
async def test_most_of_a_large_table_goes_by_a_new_heap(shop, strategy):
    await source(shop, strategy)
    await deliver(shop, a="id\n" + "".join(f"{id_}\n" for id_ in range(3000)))
    await deliver(shop, b="id\n7\n")
    await deliver(shop, c="id\n8\n")
    first = await retract(shop, "s", file="in/a.csv")
    assert await shop.rows("s") == [(7,), (8,)]
    second = await retract(shop, "s", file="in/b.csv")
    await shop.run("s")
    assert await shop.rows("s") == [(8,)]
    for execution in second, first:
        await shop.rollback(execution=execution.id)
    assert counts(await shop.run("s")) == (0, 0, 0)
    assert len(await shop.rows("s")) == 3000 + 2 * (strategy == APPEND)


async def test_the_keys_that_it_deleted_come_back_and_earlier_deletes_hold(shop):
    await source(shop, f"{MERGE}, latest_by: v, deleted_when: gone")
    await deliver(shop, a="id,v,gone\n1,5,false\n2,5,true\n")
    await deliver(shop, b="id,v,gone\n1,9,true\n2,9,false\n")
    await deliver(shop, c="id,v,gone\n2,1,false\n")
    assert counts(await retract(shop, "s", file="in/b.csv")) == (1, 0, 1)
    await deliver(shop, d="id,v,gone\n1,6,false\n2,2,false\n")
    assert await shop.rows("s") == [(1, 6, False)]


@BOTH
async def test_its_rejects_go_with_it(shop, strategy):
    await source(shop, f"{strategy}, columns: {{n: int}}, bad_rows: {{to: rejects}}")
    for name, id_ in {"a": 1, "b": 2, "c": 3}.items():
        await deliver(shop, **{name: f"id,n\n{id_},1\n{id_}0,x\n"})
    await retract(shop, "s", file="in/b.csv")
    assert await shop.rows("s") == [(1, 1), (3, 1)]
    assert [row[0] for row in await shop.rows("rejects")] == ["in/a.csv", "in/c.csv"]


async def test_what_a_retract_cannot_do_is_refused(shop):
    await source(shop, f"{APPEND}, changed_files: replace")
    first = await deliver(shop, a="id\n1\n")
    second = await deliver(shop, a="id\n2\n")
    assert "with other content since" in await refusal(shop, execution=first.id)
    assert "cannot bring those back" in await refusal(shop, execution=second.id)
    with pytest.raises(NotFoundError, match=r"Did you mean in/a\.csv"):
        await shop.client.preview_retract("s", file="in/b.csv")
    with pytest.raises(UsageError, match="a file or an execution"):
        await shop.client.retract("s")


async def test_a_name_that_several_files_have_had_needs_an_execution(shop):
    await source(shop, MERGE)
    await deliver(shop, a="id,n\n1,1\n")
    bad = await deliver(shop, a="id,n\n1,2\n2,2\n")
    assert "Choose one with --execution" in await refusal(shop, "s", file="in/a.csv")
    await retract(shop, execution=bad.id)
    await shop.run("s")
    assert await shop.rows("s") == [(1, 1)]


async def test_an_overwritten_source_has_nothing_of_an_earlier_load(shop):
    await source(shop, "table_strategy: overwrite")
    first = await deliver(shop, a="id\n1\n")
    assert "holds only what its last load gave" in await refusal(shop, execution=first.id)
    await deliver(shop, a="id\n2\n")
    assert "Nothing that execution" in await refusal(shop, execution=first.id)
    [rejected] = await shop.client.history(limit=1)
    assert not (await shop.client.diff(rejected.id)).tables


@pytest.mark.parametrize("more", ["", ", delete_missing: true"])
async def test_versions_are_replayed_with_the_times_that_they_had(shop, more):
    await source(shop, f"table_strategy: scd2, key: id{more}")
    await deliver(shop, a="id,n\n1,10\n2,20\n")
    first = await shop.rows("s")
    bad = await deliver(shop, b="id,n,unit\n1,11,cents\n3,31,cents\n")
    await deliver(shop, c="id,n\n1,12\n2,20\n")
    before = await shop.rows("s")
    time = next(row[2] for row in before if row[1] == 12)
    archive(shop, "a.csv")
    assert "as it keeps versions" in await refusal(shop, execution=bad.id)
    move(shop, "../archive/a.csv", "a.csv")
    execution = await retract(shop, execution=bad.id)
    await shop.run("s")
    assert await shop.rows("s") == [(1, 10, first[0][2], time), (1, 12, time, None), first[1]]
    await shop.rollback(execution=execution.id)
    assert await shop.rows("s") == before
    for name in "abc":
        await retract(shop, "s", file=f"in/{name}.csv")
    assert await shop.rows("s") == []


@BOTH
async def test_the_past_blame_and_diff_show_it(shop, strategy):
    await source(shop, strategy)
    await deliver(shop, a="id\n1\n")
    await deliver(shop, b="id\n2\n")
    last = await deliver(shop, c="id\n3\n")
    execution = await retract(shop, "s", file="in/b.csv")
    assert len((await shop.client.sql("table shop.s", after=last.id)).rows) == 3
    [version] = (await shop.client.blame("s", where="id = 2")).versions
    assert (version.file, version.removed_by) == ("in/b.csv", execution.id)
    [table] = (await shop.client.diff(execution.id)).tables
    assert (table.counts.inserted, table.counts.deleted) == (0, 1)


async def test_a_derived_source_still_equals_its_rebuild(shop):
    await source(shop, f"{MERGE}, history: false")
    await deliver(shop, a="id,n\n1,10\n")
    await deliver(shop, b="id,n\n1,11\n2,21\n")
    await retract(shop, "s", file="in/b.csv")
    assert (await shop.run("s")).steps[0].action == "skip"
    assert await shop.rows("s") == [(1, 10)]
    assert [it.matches for it in await shop.client.verify("s")] == [True]


@pytest.mark.parametrize(
    ("file", "rows"), [("b", [(1, 10), (2, 23), (3, 30)]), ("c", [(1, 12), (2, 20), (3, 30)])]
)
async def test_a_corrected_file_counts_as_it_now_is(shop, file, rows):
    await source(shop, f"{MERGE}, changed_files: replace, file_order: name")
    await deliver(shop, a="id,n\n1,10\n2,20\n3,30\n")
    await deliver(shop, b="id,n\n1,11\n3,31\n")
    await deliver(shop, c="id,n\n2,23\n")
    await deliver(shop, b="id,n\n1,12\n")
    await retract(shop, "s", file=f"in/{file}.csv")
    assert await shop.rows("s") == rows


async def test_erased_rows_do_not_come_back(shop):
    await source(shop, MERGE)
    await deliver(shop, a="id,n\n1,10\n2,20\n")
    await deliver(shop, b="id,n\n1,11\n2,21\n")
    await ended(await shop.client.erase("s", match={"n": "11"}), "succeeded")
    await retract(shop, "s", file="in/b.csv")
    assert await shop.rows("s") == [(2, 20)]


async def test_rows_that_were_bad_only_by_its_types_are_loaded(shop):
    await source(shop, f"{APPEND}, bad_rows: {{to: rejects}}")
    await deliver(shop, a="id\n1\n")
    await deliver(shop, b="id,code\n2,7\n")
    await deliver(shop, c="id,code\n3,x\n4,y\n5,\n")
    await retract(shop, "s", file="in/b.csv")
    assert await shop.rows("s") == [(1, None), (3, "x"), (4, "y"), (5, None)]
    assert await shop.rows("rejects") == []


async def test_a_row_that_a_later_file_repeated_becomes_that_files(shop):
    await source(shop, "table_strategy: merge, key: id")
    for name, rows in {"a": "1,1", "b": "1,2", "c": "1,2\n2,2"}.items():
        shop.write(f"in/{name}.csv", f"id,n\n{rows}\n")
        await shop.run("s")
    await retract(shop, "s", file="b.csv")
    *_, present = (await shop.client.blame("s", where="id = 1")).versions
    assert (present.file, present.removed_by) == ("in/c.csv", None)


@pytest.mark.parametrize("edit", ["table_strategy: overwrite", f"{MERGE}, delete_missing: true"])
async def test_retracted_content_stays_out_under_another_strategy_and_in_a_branch(shop, edit):
    edited = f"sources: {{s: {{file: 'in/**', {edit}}}}}"
    await source(shop, APPEND)
    await deliver(shop, a="id\n1\n", b="id\n2\n")
    await shop.edit(edited)
    await shop.run(branch="b")
    await retract(shop, "s", file="b.csv")
    await shop.run(branch="b")
    assert (await shop.client.sql("table shop.s", branch="b")).rows == [(1,)]
    await shop.define(edited, accept=["s"])
    for name in ("b.csv", "c.csv"):
        move(shop, "b.csv", name)
        await shop.run("s")
        assert await shop.rows("s") == [(1,)]
