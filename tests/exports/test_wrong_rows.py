"""The rows of one parameter never get into the file of another."""

import pytest

from tests.engine.harness import ended

REGIONS = """
sources: {orders: {file: in/*.csv, table_strategy: append}}
queries:
  picked: {sql: "select id from orders where region = param('region')", table_strategy: virtual}
  kept: {sql: "select id from picked"}
exports: {report: {input: kept, file: "out/{region}.csv"}}
"""


def files(shop):
    return {it.name: it.read_text().split() for it in shop.folder.glob("out/*.csv")}


@pytest.mark.parametrize("how", ["retract", "erase", "promote"])
async def test_an_input_that_has_since_run_for_another_region(shop, how):
    shop.write("in/1.csv", "id,region\n1,north\n2,south\n")
    shop.write("in/2.csv", "id,region\n3,north\n")
    await shop.define(REGIONS)
    await shop.run(roots=["orders"], params={"region": "north"})
    await shop.run("kept", params={"region": "south"})
    if how == "retract":
        execution = await ended(await shop.client.retract("orders", file="in/2.csv"))
        assert "out/north.csv" in execution.notes[0]
    elif how == "erase":
        await ended(await shop.client.erase("orders", match={"id": 3}))
    else:
        await shop.edit(REGIONS.replace("from picked", "from picked where id > 0"))
        await shop.run(branch="b")
        assert "shop.report" in (await shop.promote()).notes[0]
    assert files(shop) == {"north.csv": ["id", "1"] if how == "erase" else ["id", "1", "3"]}
    assert await shop.rows("kept") == [(2,)]


async def with_orders(shop, more=""):
    shop.write("in/1.csv", "id,region\n1,north\n2,south\n3,east\n")
    await shop.define(REGIONS + more)
    await shop.run("orders")


async def test_an_export_that_runs_alone_after_another_region(shop):
    await with_orders(shop)
    await shop.run("kept", params={"region": "south"})
    failed = await shop.run("report", params={"region": "north"}, expect="failed")
    assert "shop.kept last ran with another region" in failed.error
    await shop.run("report", params={"region": "south"})
    assert files(shop) == {"south.csv": ["id", "2"]}


async def test_regions_with_the_same_rows_and_a_resume_get_their_files(shop):
    await with_orders(shop, "tracks: {t: {roots: kept, on_failure: continue}}")
    for region in ("west", "nowhere"):
        await shop.run("t", params={"region": region})
    (in_the_way := shop.folder / "out" / "north.csv").mkdir()
    failed = await shop.run("t", params={"region": "north"}, expect="failed")
    in_the_way.rmdir()
    await shop.run("t", params={"region": "south"})
    await ended(await shop.client.resume(failed.id))
    rows = {name: lines[1:] for name, lines in files(shop).items()}
    assert rows == {"west.csv": [], "nowhere.csv": [], "north.csv": ["1"], "south.csv": ["2"]}


async def test_the_tasks_of_a_process_for_each_region(shop):
    processes = """
processes:
  one: {tasks: {keep: {stage: kept}, write: {stage: report, after: keep}}}
  children:
    tasks:
      north: {process: one, params: {region: north}}
      south: {process: one, params: {region: south}}
      east: {process: one, params: {region: east}}
  flat:
    tasks:
      north: {stage: kept, params: {region: north}}
      write: {stage: report, params: {region: north}, after: north}
      south: {stage: kept, params: {region: south}%s}
"""
    await with_orders(shop, processes % "")
    await shop.run("children")
    assert [rows for _, (_, rows) in sorted(files(shop).items())] == ["3", "1", "2"]
    assert "Put south after write" in (await shop.run("flat", expect="rejected")).error
    await shop.define(REGIONS + processes % ", after: write")
    await shop.run("flat")


async def test_a_resume_does_not_put_older_rows_over_a_later_file(shop):
    await shop.db.execute("create table public.gate as select 0 as n")
    await shop.define("""
        sources: {orders: {file: in/*.csv, table_strategy: append}}
        queries:
          gated: {sql: "select id / n as id from orders, public.gate", table_strategy: virtual}
        exports: {report: {input: gated, file: out/all.csv}}
        tracks: {t: {roots: orders, on_failure: continue}}""")
    shop.write("in/1.csv", "id\n1\n")
    failed = await shop.run("t", expect="failed")
    await shop.db.execute("update public.gate set n = 1")
    shop.write("in/2.csv", "id\n2\n")
    await shop.run("t")
    resumed = await ended(await shop.client.resume(failed.id), None)
    assert files(shop) == {"all.csv": ["id", "1", "2"]}
    assert "must not replace" in resumed.error
