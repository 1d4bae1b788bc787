"""Under merge, files that come out of order, and keys that have been deleted."""

import pytest

from rerail.schemas.errors import DefinitionError
from tests.deliveries.support import MERGE, archive, deliver, refusal, source

DELETING = f"{MERGE}, deleted_when: gone"


@pytest.mark.parametrize(("order", "winner"), [("name", "ten"), ("arrival", "nine")])
async def test_a_late_file_that_disagrees_is_refused_until_file_order_settles_it(
    shop, order, winner
):
    await source(shop, MERGE)
    await deliver(shop, _10="id,v\n1,ten\n")
    error = await refusal(shop, _9="id,v\n1,nine\n2,nine\n")
    assert error.startswith(
        "in/9.csv sorts before in/10.csv, which is loaded already. They disagree"
    )
    await source(shop, f"{MERGE}, file_order: {order}")
    for bring_up_to_date in shop.run, shop.rebuild, shop.rebuild:
        await bring_up_to_date("s")
        assert await shop.rows("s") == [(1, winner), (2, "nine")]
        assert not any(it.missing or it.extra for it in await shop.client.verify("s"))


async def test_a_row_that_a_later_file_only_repeated_is_protected_too(shop):
    await source(shop, MERGE)
    await deliver(shop, _1="id,v\n1,on\n")
    await deliver(shop, _3="id,v\n1,on\n")
    assert "in/2.csv sorts before in/3.csv" in await refusal(shop, _2="id,v\n1,off\n")
    await source(shop, f"{MERGE}, file_order: name")
    archive(shop, "3.csv")
    assert "that file is gone" in await refusal(shop)
    await deliver(shop, _3="id,v\n1,on\n")
    assert await shop.rows("s") == [(1, "on")]


async def test_files_with_keys_of_their_own_may_come_in_any_order_and_be_archived(shop):
    await source(shop, MERGE)
    for day in range(3):
        await deliver(shop, **{f"eu{day}": f"id,n\n1,{day}\n2,0\n", f"us{day}": "id,n\n3,0\n"})
        archive(shop, f"eu{day}.csv", f"us{day}.csv")
    assert await shop.rows("s") == [(1, 2), (2, 0), (3, 0)]


async def test_latest_by_settles_all_but_a_tie(shop):
    await source(shop, f"{MERGE}, latest_by: at")
    await deliver(shop, _3="id,at,v\n1,5,c\n2,5,c\n")
    await deliver(shop, _2="id,at,v\n1,4,b\n2,6,b\n")
    assert await shop.rows("s") == [(1, 5, "c"), (2, 6, "b")]
    assert "with the same at. Set `file_order" in await refusal(shop, _1="id,at,v\n1,5,a\n")


@pytest.mark.parametrize("in_first_run", [True, False])
async def test_a_deleted_key_does_not_come_back_with_an_older_row(shop, in_first_run):
    await source(shop, f"{DELETING}, latest_by: at")
    if not in_first_run:
        await deliver(shop, a="id,at,gone\n1,2027-01-01,false\n")
    await deliver(shop, b="id,at,gone\n1,2027-01-05,true\n2,2027-01-05,true\n")
    archive(shop, "b.csv")
    # The key's type widens meanwhile, and so does that of `latest_by`.
    await deliver(shop, c="id,at,gone\n1.0,2027-01-04 23:00,false\n2,2027-01-05 01:00,false\n")
    assert [id_ for id_, *_ in await shop.rows("s")] == [2]


async def test_a_deletion_is_forgotten_by_its_rollback_and_by_a_rebuild_without_it(shop):
    await source(shop, f"{DELETING}, latest_by: at")
    await deliver(shop, a="id,at,gone\n9,1,false\n")
    deleting = await deliver(shop, b="id,at,gone\n1,5,true\n")
    await shop.rollback(execution=deleting.id)
    archive(shop, "b.csv")
    await deliver(shop, c="id,at,gone\n1,4,false\n", d="id,at,gone\n2,5,true\n")
    archive(shop, "d.csv")
    rebuilt = await shop.rebuild("s")
    returning = await deliver(shop, e="id,at,gone\n2,4,false\n")
    assert [id_ for id_, *_ in await shop.rows("s")] == [1, 2, 9]
    for execution in returning, rebuilt:
        await shop.rollback(execution=execution.id)
    await deliver(shop)
    assert [id_ for id_, *_ in await shop.rows("s")] == [1, 9]


async def test_a_late_file_does_not_undo_a_deletion(shop):
    await source(shop, DELETING)
    await deliver(shop, _3="id,gone\n1,true\n2,false\n")
    assert "They disagree on the key (id) = (1)" in await refusal(shop, _2="id,gone\n1,false\n")
    await source(shop, f"{DELETING}, file_order: name")
    await deliver(shop)
    assert await shop.rows("s") == [(2, False)]


async def test_a_hook_and_a_query_remember_their_deleted_keys_too(shop):
    shop.write(
        "jobs.py",
        "def rows(ctx):\n"
        "    yield {'id': 1, 'at': int(ctx.params['at']), 'gone': ctx.params['gone'] == 'y'}",
    )
    merging = f"{DELETING}, latest_by: at, history: true"
    sql = "select 1 as id, param('at')::int as at, param('gone') = 'y' as gone"
    await shop.define(f"""
        sources: {{s: {{python: 'jobs:rows', {merging}}}}}
        queries: {{q: {{sql: "{sql}", {merging}}}}}
        tracks: {{t: {{roots: [s, q]}}}}""")
    for at, gone, rows in (2, "y", 0), (5, "y", 0), (4, "n", 0), (6, "n", 1):
        await shop.run("t", params={"at": at, "gone": gone})
        assert len(await shop.rows("s")) == len(await shop.rows("q")) == rows


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ("changed_files: replace", "needs table_strategy append or merge"),
        ("table_strategy: append, file_order: name", "needs table_strategy merge"),
        (f"{MERGE}, delete_missing: true, file_order: name", "only its last file counts"),
        (f"{MERGE}, history: false, file_order: arrival", "only a history can keep to"),
    ],
)
async def test_settings_that_would_have_no_effect_are_refused(shop, settings, problem):
    with pytest.raises(DefinitionError, match=problem):
        await source(shop, settings)


async def test_a_name_comes_before_those_that_add_to_it(shop):
    await source(shop, MERGE)
    for name in "orders", "orders-9", "orders-10":
        await deliver(shop, **{name: f"id,v\n1,{name}\n"})
    await shop.rebuild("s")
    assert await shop.rows("s") == [(1, "orders-10")]


async def test_the_last_complete_set_is_the_highest_number_and_is_never_guessed(shop):
    await source(shop, f"{MERGE}, delete_missing: true")
    await deliver(shop, **{"all-9": "id\n9\n", "all-10": "id\n10\n"})
    assert await shop.rows("s") == [(10,)]
    assert "could be in/all.csv or in/all-10.csv" in await refusal(shop, all="id\n1\n")


@pytest.mark.parametrize("order", ["", ", file_order: arrival"])
async def test_rows_that_a_file_gained_win_the_same_when_it_is_read_again(shop, order):
    await source(shop, f"{MERGE}, changed_files: replace{order}")
    await deliver(shop, a="id,v\n1,old\n2,old\n")
    await deliver(shop, b="id,v\n1,new\n")
    await deliver(shop, a="id,v\n1,old\n2,old\n2,ne")
    await deliver(shop, a="id,v\n1,old\n2,old\n2,new\n", c="id,v\n8,new\n9,new\n")
    await deliver(shop, c="id,v\n8,new\n")
    for _ in range(3):
        assert await shop.rows("s") == [(1, "new"), (2, "new"), (8, "new")]
        await shop.rebuild("s")
