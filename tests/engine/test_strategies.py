import asyncio
from decimal import Decimal

import pytest

from tests.engine.harness import counts, ended, statuses


def source(strategy, more=""):
    return f"sources:\n  t: {{file: 'in/*.csv', table_strategy: {strategy}, {more}}}\n"


async def test_overwrite_replaces_all_rows_and_skips_unchanged_files(shop):
    await shop.define(source("overwrite"))
    shop.write("in/a.csv", "id\n1\n2\n")
    assert counts(await shop.run("t")) == (2, 0, 0)
    assert counts(await shop.run("t")) == (0, 0, 0)
    shop.write("in/a.csv", "id\n3\n")
    assert counts(await shop.run("t")) == (1, 0, 2)
    assert await shop.rows("t") == [(3,)]


async def test_overwrite_by_a_header_only_file_keeps_the_types_and_can_be_undone(shop):
    await shop.define(source("overwrite"))
    shop.write("in/a.csv", "id,day\n1,2027-01-05\n")
    await shop.run("t")
    before = await shop.rows("t"), await shop.columns("t")
    shop.write("in/a.csv", "id,day\n")
    await shop.run("t")
    assert (await shop.rows("t"), await shop.columns("t")) == ([], before[1])
    await shop.rollback("t")
    assert await shop.rows("t") == before[0]


async def test_a_bad_last_line_or_a_missing_file_leaves_the_old_rows(shop):
    await shop.define(source("overwrite"))
    file = shop.write("in/a.csv", "id\n1\n")
    await shop.run("t")
    shop.write("in/a.csv", "id\n2\n3\nfour\n")
    error = (await shop.run("t", expect="failed")).error
    assert all(part in error for part in ("in/a.csv", "4", "id", "four"))
    file.unlink()
    assert "in/*.csv" in (await shop.run("t", expect="failed")).error
    assert await shop.rows("t") == [(1,)]


async def test_append_loads_only_new_files_and_the_added_rows_of_grown_ones(shop):
    await shop.define(source("append"))
    shop.write("in/a.csv", "id\n1\n")
    await shop.run("t")
    shop.write("in/a.csv", "id\n1\n2\n")
    shop.write("in/b.csv", "id\n3\n")
    assert counts(await shop.run("t")) == (2, 0, 0)
    assert counts(await shop.run("t")) == (0, 0, 0)
    assert await shop.rows("t") == [(1,), (2,), (3,)]


async def test_merge_rewrites_only_rows_that_differ(shop):
    await shop.define(source("merge", "key: [id]"))
    shop.write("in/a.csv", "id,v\n1,a\n2,b\n3,\n")
    await shop.run("t")
    shop.write("in/b.csv", "id,v\n1,a\n2,B\n3,\n4,d\n4,d\n")
    assert counts(await shop.run("t")) == (1, 1, 0)
    assert await shop.rows("t") == [(1, "a"), (2, "B"), (3, None), (4, "d")]


@pytest.mark.parametrize("filled", [False, True])
@pytest.mark.parametrize(
    ("batch", "named"), [("5,1,a\n5,1,b\n", "(id, part) = (5, 1)"), ("6,,a\n", "(6, NULL)")]
)
async def test_merge_fails_on_a_key_that_is_doubled_or_null(shop, filled, batch, named):
    await shop.define(source("merge", "key: [id, part]"))
    if filled:
        shop.write("in/a.csv", "id,part,v\n1,1,x\n")
        await shop.run("t")
    shop.write("in/b.csv", f"id,part,v\n{batch}")
    assert named in (await shop.run("t", expect="failed")).error
    assert await shop.rows("t") == ([(1, 1, "x")] if filled else None)


async def test_the_parts_of_a_key_do_not_run_together(shop):
    await shop.define(source("merge", "key: [a, b]"))
    for name, row in ("1", "4,56"), ("2", "45,6"):
        shop.write(f"in/{name}.csv", f"a,b\n{row}\n")
        await shop.run("t")
    assert await shop.rows("t") == [(4, 56), (45, 6)]


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize(
    ("more", "winner"), [("", (1, 5, "late")), ("latest_by: at", (1, 9, "new"))]
)
async def test_the_winner_is_the_same_in_one_run_or_two(shop, together, more, winner):
    await shop.define(source("merge", f"key: [id], {more}"))
    shop.write("in/a.csv", "id,at,v\n1,9,new\n")
    if not together:
        await shop.run("t")
    shop.write("in/b.csv", "id,at,v\n1,5,late\n")
    await shop.run("t")
    assert await shop.rows("t") == [winner]


async def test_a_new_key_leaves_one_row_of_each_and_goes_again_with_a_rollback(shop):
    await shop.define(source("merge", "key: [id]"))
    for name, row in ("a", "1,a,x"), ("b", "2,a,y"):
        shop.write(f"in/{name}.csv", f"id,v,w\n{row}\n")
        await shop.run("t")
    shop.write("in/c.csv", "id,v,w\n1,b,z\n")
    for key, kept in ("v", []), ("w", [(1, "a", "x")]):
        await shop.define(source("merge", f"key: [{key}]"), accept=["t"])
        await shop.run("t")
        assert await shop.rows("t") == [*kept, (1, "b", "z"), (2, "a", "y")]
        await shop.rollback("t")
        assert await shop.rows("t") == [(1, "a", "x"), (2, "a", "y")]


async def test_layout_gives_columns_and_no_rows(shop):
    await shop.define(source("layout") + "queries:\n  q: {sql: select 1, table_strategy: layout}")
    shop.write("in/a.csv", "id,price\n1,2.5\n")
    await shop.run(roots=["t", "q"])
    assert (await shop.rows("t"), await shop.rows("q")) == ([], [])
    assert await shop.columns("t") == {"id": "bigint", "price": "numeric"}


async def test_a_virtual_stage_feeds_its_readers_and_leaves_no_table(shop):
    await shop.define(source("virtual") + "queries:\n  total: {sql: select sum(id) from t}")
    shop.write("in/a.csv", "id\n1\n2\n")
    execution = await shop.run("total")
    (output,) = execution.steps[0].outputs
    assert (output.write, output.location) == ("discard", None)
    assert (await shop.rows("t"), await shop.rows("total")) == (None, [(3,)])
    assert len(await shop.physical_tables()) == 2  # a heap and its undo table


async def test_columns_are_matched_by_name_and_added_ones_go_with_a_rollback(shop):
    await shop.define(source("append"))
    shop.write("in/a.csv", "lo,hi\n1,9\n")
    await shop.run("t")
    shop.write("in/b.csv", "hi,lo,src\n8,2,x\n")
    await shop.run("t")
    assert await shop.rows("t") == [(1, 9, None), (2, 8, "x")]
    await shop.rollback("t")
    assert await shop.rows("t") == [(1, 9)]


@pytest.mark.parametrize("strategy", ["append", "merge"])
async def test_a_type_widens_and_narrows_again_with_a_rollback(shop, strategy):
    await shop.define(source(strategy, "key: [id]"))
    shop.write("in/a.csv", "id,qty\n1,2\n2,3\n")
    await shop.run("t")
    shop.write("in/b.csv", "id,qty\n2,2.5\n")
    await shop.run("t")
    assert {(1, 2), (2, Decimal("2.5"))} <= set(await shop.rows("t"))
    await shop.rollback("t")
    assert await shop.columns("t") == {"id": "bigint", "qty": "bigint"}
    assert await shop.rows("t") == [(1, 2), (2, 3)]


async def test_a_query_keeps_exact_types_and_follows_a_function_that_changes_its_own(shop):
    await shop.db.execute("create function f() returns int return 1")
    await shop.define("queries:\n  q: {sql: 'select f(), 1::numeric(5, 2) as n'}")
    await shop.run("q")
    await shop.db.execute("drop function f; create function f() returns numeric return 1.5")
    await shop.run("q")
    assert await shop.columns("q") == {"f": "numeric", "n": "numeric(5,2)"}
    assert await shop.rows("q") == [(Decimal("1.5"), 1)]


async def test_two_runs_of_one_stage_at_once_write_every_row_once(shop):
    await shop.define(source("append"))
    shop.write("in/a.csv", "id\n" + "".join(f"{n}\n" for n in range(5000)))
    await asyncio.gather(*[ended(await shop.client.run("t")) for _ in range(4)])
    assert await shop.rows("t") == [(n,) for n in range(5000)]


async def test_awkward_names_load_and_roll_back(shop):
    names = ["order", "x" * 62 + "a", "x" * 62 + "b"]
    await shop.define("sources:\n" + "".join(f"  {name}: {{file: a.csv}}\n" for name in names))
    for value in (1, 2):
        shop.write("a.csv", f"heap,arriving,rows,select\n{value},0,0,0\n")
        execution = await shop.run(roots=names)
    await shop.rollback(execution=execution.id)
    assert [await shop.rows(name) for name in names] == [[(1, 0, 0, 0)]] * 3


async def test_a_rebuild_spares_histories_unless_they_are_named(shop):
    await shop.define(
        source("append")
        + "queries:\n  log: {sql: select count(*) from t, table_strategy: append}\n"
        + "tracks:\n  all: {roots: [t]}"
    )
    first = shop.write("in/a.csv", "id\n1\n")
    await shop.run("all")
    first.unlink()
    shop.write("in/b.csv", "id\n2\n")
    assert statuses(await shop.rebuild("all")) == {"t": "succeeded", "log": "succeeded"}
    assert (await shop.rows("t"), await shop.rows("log")) == ([(1,), (2,)], [(1,), (2,)])
    await shop.rebuild("t")
    assert await shop.rows("t") == [(2,)]
    await shop.rebuild("all", full=True)
    assert await shop.rows("log") == [(1,)]


async def test_a_users_table_of_the_same_name_is_never_replaced(shop):
    await shop.define("queries:\n  q: {sql: select 1}")
    await shop.db.execute("create table shop.q as select 2")
    assert "is not Rerail's" in (await shop.run("q", expect="failed")).error
    assert await shop.rows("q") == [(2,)]


async def test_a_new_definition_takes_effect_with_no_new_file(shop):
    await shop.define(source("append"))
    shop.write("in/a.csv", "id,v\n1,7\n1,8\n")
    await shop.run("t")
    await shop.define(source("merge", "key: id"), accept=["t"])
    assert (
        "Two different rows have the key (id) = (1)" in (await shop.run("t", expect="failed")).error
    )
    await shop.define(source("append", "columns: {v: text}"))
    await shop.run("t")
    assert await shop.rows("t") == [(1, "7"), (1, "8")]


async def test_an_export_keeps_the_order_of_its_query(shop):
    await shop.define("""
        queries:
          q: {sql: "select n, repeat('x', n * 37 % 200) from generate_series(1, 1500) n order by n"}
        exports:
          file: {input: q, file: q.csv}
    """)
    for _ in range(3):
        await shop.run("+file")
        await shop.db.execute("vacuum")
    lines = (shop.folder / "q.csv").read_text().splitlines()[1:]
    assert [int(line.partition(",")[0]) for line in lines] == list(range(1, 1501))


async def test_a_merge_of_thousands_into_many_more_is_exact_and_can_be_undone(shop):
    await shop.define(source("merge", "key: [id]"))
    first = dict.fromkeys(range(10000), "old")
    second = {n: "new" if n % 2 else "old" for n in range(11_000, 8_000, -1)}
    for name, rows in (("a", first), ("b", second)):
        shop.write(f"in/{name}.csv", "id,v\n" + "".join(f"{n},{v}\n" for n, v in rows.items()))
        merged = await shop.run("t")
    assert counts(merged) == (1001, 1000, 0)
    assert dict(await shop.rows("t")) == first | second
    await shop.rollback("t")
    assert dict(await shop.rows("t")) == first


async def test_a_complete_set_is_loaded_again_after_an_edit_of_its_path_or_options(shop):
    shop.write("staging.csv", "id,v\n1,old\n")
    shop.write("prod.csv", "id,v\n2,NA\n")
    for settings, expected in [
        ("file: prod.csv", (2, "NA")),
        ("file: staging.csv", (1, "old")),
        ("file: prod.csv", (2, "NA")),
        ("file: prod.csv, nulls: [NA]", (2, None)),
    ]:
        merged = "table_strategy: merge, key: id, delete_missing: true"
        await shop.define(f"sources: {{t: {{{settings}, {merged}}}}}")
        await shop.run("t")
        assert await shop.rows("t") == [expected]


async def test_an_append_says_that_edited_options_do_not_reach_its_loaded_rows(shop):
    shop.write("t.csv", "id,v\n1,NA\n")
    notes = []
    for settings in ("", "nulls: [NA]", "nulls: [NA]"):
        await shop.define(f"sources: {{t: {{file: t.csv, table_strategy: append, {settings}}}}}")
        notes.append(len((await shop.run("t")).steps[0].notes))
    assert notes == [0, 1, 0]


async def test_no_edit_makes_an_older_file_the_complete_set(shop):
    async def run(settings, **options):
        merged = "table_strategy: merge, key: id, history: true"
        await shop.define(f"sources: {{t: {{{merged}, {settings}}}}}", **options)
        await shop.run("t")

    for number in (2, 1):
        shop.write(f"in/{number}.csv", f"id\n{number}\n")
        await run("file: in/*.csv")
    await run("file: in/*.csv, delete_missing: true", accept=["t"])
    (shop.folder / "in/2.csv").unlink()
    await run("file: 'in/[0-9].csv', delete_missing: true")
    assert await shop.rows("t") == [(1,), (2,)]
