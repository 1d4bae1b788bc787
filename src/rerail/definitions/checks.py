"""The `sql` checks of tables, bound and handed to the stages that write those tables."""

from rerail.definitions.binding import Binder
from rerail.definitions.drafts import Entry
from rerail.definitions.namespace import Lookup
from rerail.schemas.catalog import Project, Sql, Stage
from rerail.schemas.definitions import Input


def bind_checks(entry: Entry, lookup: Lookup) -> tuple[Sql, ...]:
    binder = Binder(f"A check of {entry.name}", lookup, "write the check in plainer SQL")
    return tuple(sql for written in entry.checks if (sql := binder.bind(written, None)))


def rebind_checks(table: str, checks: tuple[Sql, ...], lookup: Lookup) -> tuple[Sql, ...]:
    """Checks that were applied before, now that other projects have changed."""
    label = f"An applied check of {table}"
    for sql in checks:
        for read in sql.relations.values():
            lookup.input(read, sql.place, label)
    return tuple(Binder(label, lookup).rebind(sql, []) for sql in checks)


def hand_out_checks(projects: list[Project]) -> list[Project]:
    """This needs every project, as an analysis may write another's store."""
    checks = {table: sql for project in projects for table, sql in project.checks.items()}
    return [
        project.model_copy(
            update={"stages": {n: _with_checks(s, checks) for n, s in project.stages.items()}}
        )
        for project in projects
    ]


def _with_checks(stage: Stage, by_table: dict[str, tuple[Sql, ...]]) -> Stage:
    checks = {output: by_table[output] for output in stage.outputs if output in by_table}
    if not checks and not stage.checks:
        return stage
    own = stage.own_inputs
    read = {
        name
        for output, selects in checks.items()
        for sql in selects
        for name in sql.relations.values()
        if name != output
    }
    return stage.model_copy(
        update={
            "checks": checks,
            "inputs": {name: own.get(name, Input()) for name in sorted({*own, *read})},
            "check_inputs": tuple(sorted(read.difference(own))),
        }
    )
