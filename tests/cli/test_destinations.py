import re

import pytest

SHOP = """
project: shop
data_strategies:
  audit: {extracted: {mode: new_schema, schema: raw, delete_after_days: 30}}
sources: {orders: {file: orders.csv}}
tracks:
  audited: {roots: orders, data_strategy: audit}
  mirror: {roots: orders, replicate: {schema: copy}}
"""


def define(rerail, text=SHOP):
    (rerail.folder / "queries/revenue.sql").unlink(missing_ok=True)
    rerail.write("orders.csv", "id\n1\n2\n")
    rerail.write("rerail.yaml", text)


@pytest.mark.slow
def test_a_strategy_from_its_plan_to_its_deletion(served):
    define(served)
    served("apply")
    assert re.search(r"shop\.orders +a root +once", served("plan", "audited").stdout)
    assert re.search(r"once in \w+\.raw_1\.orders: 2 inserted", served("run", "audited").stdout)
    assert re.search(r"shop\.audited +#1 .* raw_1 .* extracted until", served("status").stdout)
    listed = served("strategy", "list", "RAW").stdout
    assert re.search(r"audit .* extracted after 30 days +yes +shop\.audited", listed)

    define(served, SHOP.replace("schema: raw", "schema: other"))
    assert "extracted.schema must stay raw" in served("apply", "--dry-run", status=2).stderr

    assert "raw_1" in served("cleanup", "--dry-run", "--as-of", "2999-01-01").stdout
    assert "raw_1" in served("cleanup", "--as-of", "2999-01-01").stdout
    deleted = served.json("strategy", "delete", "audit", "--force")
    assert deleted == {"deleted": "audit", "tracks": ["shop.audited"]}


@pytest.mark.slow
def test_a_stage_is_meant_in_a_tracks_destination(served):
    define(served)
    served("apply")
    (step,) = served.json("run", "orders", "--track", "mirror")["steps"]
    assert step["outputs"][0]["location"]["schema"] == "copy"
    assert "2 deleted" in served("rollback", "orders", "--track", "mirror", "--dry-run").stdout
    assert served.json("drop", "orders", "--track", "mirror")["status"] == "succeeded"
    assert served.json("sql", "select to_regclass('copy.orders') as it") == [{"it": None}]
