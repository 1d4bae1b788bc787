"""An undo is a change like any other, and rows keep their file and their order through it."""

import pytest

from tests.commits.support import upkeep
from tests.engine.harness import counts


@pytest.mark.parametrize("rows", [50, 3000])
async def test_a_changed_reader_takes_a_rollback_as_a_few_rows(shop, rows):
    await shop.define("""
        sources:
          orders: {file: in/*.csv, table_strategy: merge, key: id}
        queries:
          sums:
            sql: select id, sum(n)::int as n from orders group by 1
            inputs: {orders: {load: changed, by: id}}
    """)
    shop.write("in/1.csv", "id,n\n" + "".join(f"{id_},1\n" for id_ in range(rows)))
    await shop.run(roots=["orders"])
    before = await shop.rows("sums")
    shop.write("in/2.csv", "id,n\n7,2\n-1,2\n")
    second = await shop.run("orders")
    await shop.run("sums")
    await shop.rollback(execution=second.id)
    await upkeep(shop)
    execution = await shop.run("sums")
    assert execution.steps[0].action == "increment"
    assert sum(counts(execution)) <= 3
    assert await shop.rows("sums") == before


async def files_of_rows(shop):
    heap = await shop.db.fetchval(
        "select heap from rerail_data.datasets where name = 'shop.orders'"
    )
    rows = await shop.db.fetch(
        f"select id, path from only rerail_data.heap_{heap}"
        " left join rerail_data.files on (load_id, number) = (_rerail_load, _rerail_file)"
    )
    return dict(map(tuple, rows))


@pytest.mark.parametrize(
    "settings",
    ["table_strategy: append", "table_strategy: overwrite", "table_strategy: merge, key: id"],
)
async def test_each_row_knows_its_file(shop, settings):
    await shop.define(f"sources:\n  orders: {{file: in/*.csv, {settings}}}")
    shop.write("in/a.csv", "id,n\n1,1\n2,1\n")
    shop.write("in/b.csv", "id,n\n")
    shop.write("in/c.csv", "n,id\n1,3\n")
    await shop.run("orders")
    first = {1: "in/a.csv", 2: "in/a.csv", 3: "in/c.csv"}
    assert await files_of_rows(shop) == first
    is_merged = "merge" in settings
    shop.write("in/d.csv", "id,n\n4,2\n" + "2,2\n" * is_merged)
    shop.write("in/e.csv", "id,n,note\n5,2,x\n" + "4,3,x\n" * is_merged)
    await shop.run("orders")
    merged = {2: "in/d.csv", 4: "in/e.csv"} if is_merged else {}
    assert await files_of_rows(shop) == first | {4: "in/d.csv", 5: "in/e.csv"} | merged
    await shop.rollback("orders")
    assert await files_of_rows(shop) == first


@pytest.mark.parametrize("rows", [300, 2500])
async def test_an_export_keeps_the_order_of_its_query_through_runs_and_an_undo(shop, rows):
    await shop.define(f"""
        queries:
          top:
            sql: select n from generate_series(1, {rows}) n order by n * param('by')::int % 10007
        exports:
          file: {{input: top, file: top.csv}}
    """)

    def is_ordered(by):
        _, *numbers = (shop.folder / "top.csv").read_text().split()
        return [*map(int, numbers)] == sorted(range(1, rows + 1), key=lambda n: n * by % 10007)

    for by in range(1000, 1011):
        await shop.run("top", params={"by": str(by)})
        if by % 3 == 0:  # so that later rows fill the gaps that earlier ones left
            await upkeep(shop)
            for table in await shop.physical_tables():
                await shop.db.execute(f"vacuum rerail_data.{table}")
    await shop.run("file")
    assert is_ordered(1010)
    await shop.rollback("top")
    await shop.run("file")
    assert is_ordered(1009)
