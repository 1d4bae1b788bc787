"""Stages that are views. Whoever reads one has the tables behind it for inputs too."""

from collections.abc import Iterator

from rerail.definitions.graphs import in_order
from rerail.definitions.problems import Problems
from rerail.schemas.catalog import Catalog
from rerail.schemas.definitions import Input
from rerail.schemas.stages import Stage


def with_tables_behind_views(catalog: Catalog) -> Catalog:
    if not (views := {*filter(catalog.is_view, catalog.stages)}):
        return catalog
    stages = dict(catalog.stages)
    for name in in_order(catalog.upstream):
        behind = {it for view in views & stages[name].inputs.keys() for it in stages[view].inputs}
        stages[name] = reading_through_views(stages[name], behind)
    return catalog.with_stages(stages)


def reading_through_views(stage: Stage, tables: set[str]) -> Stage:
    if not (hidden := tables - {*stage.inputs, *stage.outputs}):
        return stage
    inputs = {name: Input() for name in hidden} | stage.inputs
    changes = {
        "inputs": dict(sorted(inputs.items())),
        "view_inputs": tuple(sorted({*hidden, *stage.view_inputs})),
    }
    return stage.model_copy(update=changes)


def without_view_inputs(stage: Stage) -> Stage:
    return stage.model_copy(update={"inputs": stage.named_inputs, "view_inputs": ()})


def check_views(catalog: Catalog, problems: Problems) -> None:
    for stage in catalog.stages.values():
        for text in _faults(catalog, stage):
            problems.add(stage.place, text)


def _faults(catalog: Catalog, stage: Stage) -> Iterator[str]:
    for name, how in stage.named_inputs.items():
        if how.load != "all" and catalog.is_view(name):
            yield (
                f"{stage.name} has load {how.load} for {name}, but a view keeps no record of its "
                "rows. Use `load: all`, or give that a table."
            )
    if not catalog.is_view(stage.name):
        return
    start = f"The view {stage.name} reads"
    for name in filter(catalog.is_virtual, sorted(catalog.writers.keys() & stage.named_inputs)):
        yield f"{start} {name}, which is virtual and so goes with its run. Make that a view too."
    if any(sql.params for sql in stage.selects.values()):
        yield f"{start} a parameter, and its readers have none. Give it a table."
