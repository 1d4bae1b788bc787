"""The SQL that is new in a catalog. Only that is held to the syntax: what was applied stays."""

from collections.abc import Collection, Iterator

from rerail.definitions.problems import Problems
from rerail.definitions.statements import line_of_brace
from rerail.schemas.catalog import Catalog
from rerail.schemas.selects import Sql


def new_selects(before: Catalog, after: Catalog, without: Collection[str] = ()) -> list[Sql]:
    """`without` names the stages and stores whose SQL is left out."""
    applied = texts(before)
    return [sql for name, sql in _selects(after) if sql.text not in applied and name not in without]


def texts(catalog: Catalog) -> set[str]:
    return {sql.text for _, sql in _selects(catalog)}


def refuse_templates(before: Catalog, after: Catalog, problems: Problems) -> None:
    for sql in new_selects(before, after):
        if (lines := line_of_brace(sql.text)) is not None:
            problems.add(
                sql.place.below(lines),
                "The SQL has a brace outside quotes. Rerail fills in no templates: write plain "
                "SQL, and param('NAME') for a parameter.",
            )


def _selects(catalog: Catalog) -> Iterator[tuple[str, Sql]]:
    for name, stage in catalog.stages.items():
        yield from ((name, sql) for sql in stage.selects.values())
        if stage.kind == "source" and stage.definition.postgres and stage.definition.sql:
            yield name, Sql(text=stage.definition.sql, place=stage.place)
    for project in catalog.projects.values():
        for name, checks in project.checks.items():
            yield from ((name, sql) for sql in checks)
        for name, process in project.processes.items():
            yield from ((name, sql) for sql in process.conditions.values())
