"""A stage that is read through a user's view is an input like any other."""

from collections.abc import Collection, Mapping

from rerail.schemas.catalog import Catalog, Stage
from rerail.schemas.definitions import Input

# By schema and name, the ids of the definitions whose tables each view reads.
UserViews = Mapping[tuple[str, str], Collection[str]]


def with_view_inputs(catalog: Catalog, views: UserViews) -> Catalog:
    def with_inputs(stage: Stage) -> Stage:
        outside = (name for sql in stage.selects.values() for name in sql.outside)
        behind = {catalog.name_of(id_) for name in outside for id_ in views.get(name, ())}
        tables = (it for it in behind if it in catalog.writers and not catalog.is_virtual(it))
        if not (hidden := {*tables} - {*stage.own_inputs, *stage.outputs}):
            return stage
        inputs = {name: Input() for name in hidden} | stage.inputs
        changes = {
            "inputs": dict(sorted(inputs.items())),
            "view_inputs": tuple(sorted(hidden)),
            "check_inputs": tuple(it for it in stage.check_inputs if it not in hidden),
        }
        return stage.model_copy(update=changes)

    return catalog.with_stages({name: with_inputs(it) for name, it in catalog.stages.items()})
