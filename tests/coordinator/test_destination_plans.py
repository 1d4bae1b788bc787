import pytest

from rerail.coordinator.planning.resolution import plan_for
from rerail.definitions.loader import load_catalog
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import StrategyGoneError

SHOP = """
project: shop
data_strategies: {audit: {extracted: {mode: new_schema}}}
sources: {orders: {file: o.csv, table_strategy: append}}
queries: {top: {sql: select * from orders}}
tracks:
  plain: {roots: orders}
  audited: {roots: orders, data_strategy: audit}
  mirror: {roots: +orders, replicate: {schema: copy}}
"""


@pytest.fixture
def catalog(tmp_path):
    (tmp_path / "rerail.yaml").write_text(SHOP)
    return load_catalog([tmp_path])


@pytest.mark.parametrize(
    ("track", "writes"),
    [
        ("plain", {"shop.orders": None, "shop.top": None}),
        ("audited", {"shop.orders": "once", "shop.top": None}),
        ("mirror", {"shop.orders": "append"}),
    ],
)
def test_a_plan_says_what_each_source_writes_to_a_destination(catalog, track, writes):
    assert {step.stage: step.write for step in plan_for(catalog, track)[1].steps} == writes


def test_a_track_whose_strategy_is_gone_has_no_plan(catalog):
    shop = catalog.projects["shop"].model_copy(update={"strategies": {}})
    with pytest.raises(StrategyGoneError, match="audit"):
        plan_for(Catalog(projects={"shop": shop}), "audited")
