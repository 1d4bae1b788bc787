"""What runs an export again unasked never puts the rows of one parameter into another's file."""

import pytest

from tests.engine.harness import ended

REGIONS = """
sources: {orders: {file: in/*.csv, table_strategy: append}}
queries:
  picked: {sql: "select id from orders where region = param('region')", table_strategy: virtual}
  kept: {sql: "select id from picked"}
exports: {report: {input: kept, file: "out/{region}.csv"}}
"""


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
    files = {it.name: it.read_text().split() for it in shop.folder.glob("out/*.csv")}
    assert files == {"north.csv": ["id", "1"] if how == "erase" else ["id", "1", "3"]}
    assert await shop.rows("kept") == [(2,)]
