"""Ties checks to the tables that they read."""

from rerail.definitions.binding import Binder
from rerail.definitions.drafts import Entry
from rerail.definitions.namespace import Lookup
from rerail.schemas.checks import TableCheck
from rerail.schemas.definitions import TableSettings
from rerail.schemas.projects import Project
from rerail.schemas.selects import Place, Sql


def bind_checks(entry: Entry, lookup: Lookup) -> tuple[Sql, ...]:
    """Its `sql` checks."""
    label = f"A check of {entry.name}"
    if isinstance(settings := entry.checked.model, TableSettings):
        for position, check in enumerate(settings.checks):
            place = entry.checked.at("checks", position, "references")
            _find_parent(check.references, place, label, lookup)
    binder = Binder(label, lookup, "write the check in plainer SQL")
    return tuple(sql for written in entry.checks if (sql := binder.bind(written, None)))


def rebind_checks(project: Project, lookup: Lookup) -> dict[str, tuple[Sql, ...]]:
    """Checks that were applied before, now that other projects have changed."""
    rebound: dict[str, tuple[Sql, ...]] = {}
    places = project.store_places | {name: it.place for name, it in project.stages.items()}
    for check in TableCheck.all_of(project):
        table, label = check.table, f"An applied check of {check.table}"
        _find_parent(check.definition.references, places[table], label, lookup)
        if check.sql:
            for read in check.sql.relations.values():
                lookup.input(read, check.sql.place, label)
            sql = Binder(label, lookup).rebind(
                check.sql.model_copy(update={"behind_views": ()}), []
            )
            rebound[table] = (*rebound.get(table, ()), sql)
    return rebound


def _find_parent(references: dict[str, str], place: Place, label: str, lookup: Lookup) -> None:
    tables = set()
    for column, target in references.items():
        if target.count(".") not in (1, 2) or not all(target.split(".")):
            lookup.report(place, f"{label} refers to {target}. Write {column}: TABLE.COLUMN.")
        elif table := lookup.input(target.rpartition(".")[0], place, label):
            tables.add(table)
    if len(tables) > 1:
        both = " and ".join(sorted(tables))
        lookup.report(place, f"{label} refers to {both} with one key. List them apart.")
