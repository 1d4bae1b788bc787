"""A stage that is read through a user's view is an input like any other."""

from collections.abc import Collection, Mapping

from rerail.schemas.catalog import Catalog, Project, Sql, Stage
from rerail.schemas.definitions import Input

# By schema and name, the ids of the definitions whose tables each view reads.
UserViews = Mapping[tuple[str, str], Collection[str]]


def with_view_inputs(catalog: Catalog, views: UserViews) -> Catalog:
    def behind(*selects: Sql) -> set[str]:
        outside = (name for sql in selects for name in sql.outside)
        names = {catalog.name_of(id_) for name in outside for id_ in views.get(name, ())}
        return {it for it in names if it in catalog.writers and not catalog.is_virtual(it)}

    def with_check_reads(project: Project) -> Project:
        checks = {
            table: tuple(
                it.model_copy(update={"behind_views": (*sorted(behind(it)),)}) for it in sql
            )
            for table, sql in project.checks.items()
        }
        return project.model_copy(update={"checks": checks})

    def with_inputs(stage: Stage) -> Stage:
        if not (hidden := behind(*stage.selects.values()) - {*stage.inputs, *stage.outputs}):
            return stage
        inputs = {name: Input() for name in hidden} | stage.inputs
        changes = {
            "inputs": dict(sorted(inputs.items())),
            "view_inputs": tuple(sorted(hidden)),
        }
        return stage.model_copy(update=changes)

    linked = catalog.with_stages({name: with_inputs(it) for name, it in catalog.stages.items()})
    return linked.with_projects(map(with_check_reads, linked.projects.values()))
