"""Finds the stages that dbt's relations stand for, and so the inputs of its models."""

from rerail.definitions.dbt.testing import linked_test
from rerail.definitions.namespace import Lookup
from rerail.schemas.definitions import Input
from rerail.schemas.projects import Project
from rerail.schemas.selects import Place
from rerail.schemas.stages import ModelStage

_WITH_TABLES = ("source", "query", "store", "model")


def link_models(project: Project, lookup: Lookup) -> Project:
    """dbt has no edge from a source to the seed or stage that fills it, so names decide."""
    if project.dbt is None:
        return project
    names, published = lookup.namespace.names, lookup.namespace.published
    moved = {*published.values()}
    tables = {it: it for it in names if names[it].kind in _WITH_TABLES and it not in moved}
    tables |= published
    named = sorted({it.relation for it in project.dbt.graph.values() if it.relation})
    relations = {it: tables[it] for it in named if it in tables}

    models = [it for it in project.stages.values() if it.kind == "model"]
    # These have no inputs, so waiting for one that is not read after all makes no cycle.
    loaded = {it.name for it in models if it.node.materialization == "seed"}
    loaded |= {
        it for it in relations.values() if names[it].kind == "source" and lookup.can_read(it)
    }

    def linked(stage: ModelStage) -> ModelStage:
        named = {relations[it] for it in stage.node.reads if it in relations}
        chosen = loaded.intersection(map(relations.get, stage.node.may_read))
        read = sorted((named | chosen) - {stage.name})
        for name in read:
            lookup.input(name, stage.place, f"Model {stage.name.partition('.')[2]}")
        changes = {
            "inputs": dict.fromkeys(read, Input()),
            "reads_unmanaged": not relations.keys() >= {*stage.node.reads},
        }
        return stage.model_copy(update=changes)

    stages = {name: linked(it) if it.kind == "model" else it for name, it in project.stages.items()}
    models = [it for it in stages.values() if it.kind == "model"]
    tests = tuple(linked_test(it, relations, models) for it in project.dbt.tests)
    for test in tests:
        for name in test.reads:
            lookup.input(name, Place(file=test.file, line=test.line), f"Test {test.name}")
    dbt = project.dbt.model_copy(update={"relations": relations, "tests": tests})
    return project.model_copy(update={"stages": stages, "dbt": dbt})
