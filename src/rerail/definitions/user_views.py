"""A stage that is read through a user's view is an input like any other."""

from collections.abc import Collection, Mapping

from rerail.definitions.views import reading_through_views
from rerail.schemas.catalog import Catalog
from rerail.schemas.projects import Project
from rerail.schemas.selects import Sql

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

    stages = catalog.stages.items()
    linked = catalog.with_stages(
        {name: reading_through_views(it, behind(*it.selects.values())) for name, it in stages}
    )
    return linked.with_projects(map(with_check_reads, linked.projects.values()))
