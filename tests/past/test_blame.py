"""`blame` tells the life of a row, and `diff` what an undone run or a rollback did."""

import pytest

from rerail.schemas.errors import UsageError
from tests.past.test_reading import PROJECT, load


async def lives(shop, name="orders", where="id = 1"):
    versions = (await shop.client.blame(name, where=where)).versions
    return [(it.row, it.execution, it.file, it.removed_by) for it in versions]


async def test_each_version_has_its_execution_and_its_file(shop):
    await shop.define(PROJECT)
    first = await load(shop, 1, "id,n\n1,10\n2,5\n")
    await load(shop, 2, "id,n\n2,6\n")
    third = await load(shop, 3, "id,n\n1,20\n")
    undo = await shop.rollback("daily")
    assert await lives(shop) == [
        ({"id": 1, "n": 10}, first.id, "in/1.csv", third.id),
        ({"id": 1, "n": 20}, third.id, "in/3.csv", undo.id),
        ({"id": 1, "n": 10}, undo.id, "in/1.csv", None),
    ]
    (version,) = (await shop.client.blame("orders", where="orders.n = 20 -- why")).versions
    assert (version.at, version.removed_at) == (third.published, undo.published)


@pytest.mark.parametrize("rows", [3, 5000])
async def test_a_row_that_is_written_again_unchanged_stays_one_version(shop, rows):
    sql = f"select id, param('n')::int * (id - 1) as n from generate_series(1, {rows}) id"
    await shop.define(f'queries: {{q: {{sql: "{sql}"}}}}')
    first, second = [await shop.run("q", params={"n": n}) for n in (1, 2)]
    undo = await shop.rollback("q")
    assert await lives(shop, "q") == [({"id": 1, "n": 0}, first.id, None, None)]
    assert [it[1::2] for it in await lives(shop, "q", "id = 2")] == [
        (first.id, second.id),
        (second.id, undo.id),
        (undo.id, None),
    ]


async def test_a_new_column_or_type_makes_no_new_version(shop):
    await shop.define(PROJECT)
    first = await load(shop, 1, "id,n\n1,10\n")
    await load(shop, 2, "id,n,note\n2,1.5,x\n")
    assert await lives(shop) == [({"id": 1, "n": "10", "note": None}, first.id, "in/1.csv", None)]


async def test_rows_that_nobody_saw_are_left_out_but_have_a_diff(shop):
    await shop.define(PROJECT.replace("sum(n)", "100 / min(n)"))
    first = await load(shop, 1, "id,n\n1,10\n")
    held = await load(shop, 2, "id,n\n1,0\n", expect="failed")
    expected = [({"id": 1, "n": 10}, first.id, "in/1.csv", None)]
    assert await lives(shop) == expected
    await shop.rollback(execution=held.id)
    assert await lives(shop) == expected
    (table,) = (await shop.client.diff(held.id)).tables
    assert table.updated.after.rows == [(1, 0)]


@pytest.mark.parametrize("where", ["nothing = 1", "", "true); drop table x; --", "id = $1"])
async def test_a_bad_condition_is_a_short_error(shop, where):
    await shop.define(PROJECT)
    await load(shop, 1, "id,n\n1,10\n")
    with pytest.raises(UsageError):
        await lives(shop, where=where)


async def test_too_many_versions_are_refused(shop):
    await shop.define("queries: {q: {sql: 'select generate_series(1, 10001) as id'}}")
    await shop.run("q")
    with pytest.raises(UsageError, match="Narrow"):
        await lives(shop, "q", "true")


@pytest.mark.parametrize("rows", [3, 5000])
@pytest.mark.parametrize("strategy", ["overwrite", "append", "merge, key: id"])
async def test_an_undone_run_keeps_its_diff_and_its_rollback_has_the_reverse(shop, strategy, rows):
    sql = f"select id + n as id, (id = 2)::int * n as v from generate_series(1, {rows}) id, param_n"
    sql = sql.replace("param_n", "cast(param('n') as int) n")
    await shop.define(f'queries: {{q: {{sql: "{sql}", table_strategy: {strategy}}}}}')
    runs = [await shop.run("q", params={"n": n}) for n in (0, 1)]
    diffs = [(await shop.client.diff(it.id)).tables for it in runs]
    for run, (made,) in zip(runs[::-1], diffs[::-1], strict=True):
        undo = await shop.rollback(execution=run.id)
        await shop.physical_tables()
        assert (await shop.client.diff(run.id)).tables == (made,)
        (reverse,) = (await shop.client.diff(undo.id)).tables
        assert (reverse.inserted, reverse.deleted) == (made.deleted, made.inserted)
        assert (reverse.updated.before, reverse.updated.after) == (
            made.updated.after,
            made.updated.before,
        )


async def test_a_value_that_the_present_type_cannot_hold_is_shown_and_counts_as_null(shop):
    await shop.define(PROJECT)
    await load(shop, 1, "id,n\n1,10\n")
    await load(shop, 2, "id,n\n1,2.5\n")
    await shop.rollback("orders")
    for where, values in (("id = 1", ["10", '"2.5"', "10"]), ("n is null", ['"2.5"'])):
        blame = await shop.client.blame("orders", where=where)
        assert [it.cells["n"] for it in blame.versions] == values
