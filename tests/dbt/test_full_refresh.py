"""Which of a dbt project's histories a request builds anew."""

import pytest

from rerail.coordinator.planning.stage_steps import Occasion
from rerail.schemas.catalog import Catalog
from rerail.schemas.dbt import Node
from rerail.schemas.definitions import Query
from rerail.schemas.projects import Project
from rerail.schemas.requests import Request
from rerail.schemas.selects import Place
from rerail.schemas.stages import ModelStage

NODES = {
    "events": {"materialization": "incremental"},
    "kept": {"materialization": "incremental", "full_refresh": False},
    "always": {"materialization": "incremental", "full_refresh": True},
    "versions": {"materialization": "snapshot"},
}


@pytest.mark.parametrize(
    ("action", "target", "options", "rebuilt"),
    [
        ("run", "shop.build", {}, {"always"}),
        ("rebuild", "shop.build", {}, {"always", "events"}),
        ("rebuild", "shop.build", {"full": True}, {"always", "events"}),
        ("rebuild", "shop.kept", {}, {"always", "events"}),
        ("rebuild", "shop.versions", {}, {"always", "events", "versions"}),
    ],
)
def test_a_rebuild_is_a_full_refresh(action, target, options, rebuilt):
    stages = {
        f"shop.{name}": ModelStage(
            name=f"shop.{name}",
            place=Place(file=f"{name}.sql", line=1),
            definition=Query(history=True, table_strategy="append"),
            node=Node(unique_id=name, digest="", **node),
        )
        for name, node in NODES.items()
    }
    project = Project(name="shop", folder="shop", digest="", stages=stages, tracks={})
    request = Request(action=action, target=target, **options)
    occasion = Occasion(Catalog(projects={"shop": project}), 1, None, request, target)
    assert {it for it in NODES if occasion.work(f"shop.{it}").rebuilds != "nothing"} == rebuilt
