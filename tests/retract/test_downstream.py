"""What a retract does to the stages that read its source."""

from tests.deliveries.support import APPEND, source
from tests.retract.support import refusal, retract

AUDIT = "audit: {sql: table s, table_strategy: append, history: true, inputs: {s: {load: new}}}"


async def load(shop, name, text, **options):
    shop.write(f"in/{name}.csv", text)
    return await shop.run(roots=["s"], **options)


async def test_tables_and_exports_follow_in_one_commit_with_their_last_parameters(shop):
    more = """
queries:
  passed: {sql: table s, table_strategy: virtual}
  total: {sql: "select sum(id)::int * param('times')::int as n from passed"}
exports: {out: {input: total, file: out.csv}}
"""
    await source(shop, APPEND, more)
    bad = await load(shop, "a", "id\n100\n", params={"times": "1"})
    await load(shop, "b", "id\n2\n", params={"times": "3"})
    assert (
        f"rerail retract --execution {bad.id}"
        in (await shop.client.preview_rollback(execution=bad.id)).refusal
    )
    await source(shop, APPEND, more.replace("queries:", "queries:\n  unbuilt: {sql: table s}"))
    execution = await retract(shop, execution=bad.id)
    assert await shop.rows("total") == [(6,)]
    assert (shop.folder / "out.csv").read_text().split() == ["n", "6"]
    assert await shop.rows("unbuilt") is None
    commits = "select count(*) from rerail_data.commits where execution_id = $1"
    assert await shop.db.fetchval(commits, execution.id) == 1
    await shop.rollback(execution=execution.id)
    assert (shop.folder / "out.csv").read_text().split() == ["n", "306"]


async def test_a_history_that_saw_the_rows_has_to_be_accepted(shop):
    await source(shop, APPEND, f"queries: {{{AUDIT}}}")
    await load(shop, "a", "id\n1\n")
    await load(shop, "b", "id\n2\n")
    shop.write("in/c.csv", "id\n3\n")
    await shop.run("s")
    await retract(shop, "s", file="in/c.csv")
    assert "add --accept shop.audit" in await refusal(shop, "s", file="in/b.csv")
    await retract(shop, "s", file="in/b.csv", accept=["audit"])
    await load(shop, "d", "id\n4\n")
    assert await shop.rows("s") == [(1,), (4,)]
    assert await shop.rows("audit") == [(1,), (2,), (4,)]


async def test_a_failure_downstream_leaves_all_as_it_was(shop):
    await source(shop, APPEND, "queries: {q: {sql: table s, checks: [{min_rows: 2}]}}")
    shop.write("in/a.csv", "id\n1\n")
    await load(shop, "b", "id\n2\n")
    await retract(shop, "s", file="in/b.csv", expect="failed")
    await load(shop, "c", "id\n3\n")
    assert await shop.rows("s") == await shop.rows("q") == [(1,), (2,), (3,)]


async def test_held_work_is_in_the_way_and_stays_held(shop):
    await source(shop, APPEND, "queries: {q: {sql: select 6 / id as n from s}}")
    await load(shop, "a", "id\n1\n")
    held = await load(shop, "b", "id\n0\n", expect="failed")
    assert f"execution {held.id} is held" in await refusal(shop, "s", file="in/a.csv")
    await shop.run("s")
    assert await shop.rows("s") == [(0,), (1,)]
    await retract(shop, execution=held.id)  # though another has published its load
    assert await shop.rows("s") == [(1,)]


async def test_an_execution_is_taken_out_of_all_its_sources(shop):
    await shop.define("""
        sources:
          s: {file: in/s*.csv, table_strategy: append}
          t: {file: in/t*.csv, table_strategy: merge, key: id}
        queries: {every: {sql: table s union all table t}}
        processes: {load: {tasks: {all: {track: all}}}}
        tracks: {all: {roots: [s, t]}}
    """)
    executions = []
    for day in 1, 2, 3:
        shop.write(f"in/s{day}.csv", f"id\n{day}\n")
        shop.write(f"in/t{day}.csv", f"id\n{day}0\n")
        executions.append(await shop.run("load"))
    await retract(shop, "t", execution=executions[0].id)
    execution = await retract(shop, execution=executions[1].id)
    assert execution.target == "shop.s, shop.t"
    assert await shop.rows("every") == [(1,), (3,), (30,)]


async def test_windows_that_had_the_rows_are_loaded_again(shop):
    more = """queries:
      daily:
        sql: select day, sum(n)::int as n from s group by day
        inputs: {s: {load: window, column: day}}
    """
    await source(shop, APPEND, more)
    for day in 1, 2:
        window = {"start": f"2027-03-0{day}", "end": f"2027-03-0{day + 1}"}
        shop.write(f"in/{day}a.csv", f"day,n\n2027-03-0{day},1\n")
        await load(shop, f"{day}b", f"day,n\n2027-03-0{day},10\n", params=window)
    await retract(shop, "s", file="in/1b.csv")
    assert [n for _, n in await shop.rows("daily")] == [1, 11]


async def test_readers_of_one_virtual_table_each_keep_their_parameters(shop):
    more = """queries:
      region: {sql: "select id from s where region = param('region')", table_strategy: virtual}
      north: {sql: table region}
      south: {sql: table region}
    """
    await source(shop, APPEND, more)
    shop.write("in/a.csv", "id,region\n1,north\n2,south\n5,south\n")
    shop.write("in/b.csv", "id,region\n3,north\n4,south\n")
    await shop.run("s")
    for name in "north", "south":
        await shop.run(name, params={"region": name})
    await retract(shop, "s", file="in/b.csv")
    assert (await shop.rows("north"), await shop.rows("south")) == ([(1,)], [(2,), (5,)])


async def test_what_an_edit_has_cut_off_is_found_by_what_it_read(shop):
    before = """queries:
      behind: {sql: table s}
      moved: {sql: table s}
      removed: {sql: table s}
      log: {sql: table s, table_strategy: append}
    """
    after = """queries:
      middle: {sql: table s}
      behind: {sql: table middle}
      moved: {sql: select 7 as id}
      log: {sql: select 7 as id, table_strategy: append}
    """
    await source(shop, APPEND, before)
    shop.write("in/a.csv", "id\n1\n")
    await load(shop, "b", "id\n2\n")
    await source(shop, APPEND, after)
    assert "input shop.middle has not been built" in await refusal(shop, "s", file="b.csv")
    await shop.run("middle")
    assert "add --accept shop.log" in await refusal(shop, "s", file="b.csv")
    execution = await retract(shop, "s", file="b.csv", accept=["log"])
    assert (await shop.rows("behind"), await shop.rows("moved")) == ([(1,)], [(7,)])
    assert "until you drop them: shop.removed." in execution.notes[-1]


async def test_the_other_files_of_an_export_are_named(shop):
    await source(shop, APPEND, "exports: {out: {input: s, file: 'out/{to}.csv'}}")
    await load(shop, "a", "id\n1\n", params={"to": "before"})
    await load(shop, "b", "id\n2\n", params={"to": "since"})
    await shop.run("out", params={"to": "last"})
    (note,) = (await retract(shop, "s", file="b.csv")).notes
    assert note.endswith("may keep the rows: out/since.csv.")


async def test_a_table_of_windows_that_was_last_rebuilt_follows_too(shop):
    windows = "queries: {ids: {sql: table s, inputs: {s: {load: window, column: id}}}}"
    await source(shop, APPEND, windows)
    shop.write("in/a.csv", "id\n1\n")
    await load(shop, "b", "id\n2\n", params={"start": "1", "end": "3"})
    await shop.rebuild("ids")
    await retract(shop, "s", file="in/a.csv")
    assert await shop.rows("ids") == [(2,)]
