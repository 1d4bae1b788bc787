"""How one catalog differs from another."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rerail.definitions.code import Code
from rerail.schemas.base import Model
from rerail.schemas.catalog import Catalog
from rerail.schemas.reports import Change
from rerail.schemas.selects import Sql


class _Content(NamedTuple):
    name: str
    says: object  # but not where it is written


def changes_between(before: Catalog, after: Catalog) -> list[Change]:
    old, new = _contents(before), _contents(after)
    changes = [
        Change(name=content.name, kind=kind, change="removed")
        for (id_, kind), content in old.items()
        if (id_, kind) not in new
    ]
    for (id_, kind), (name, says) in new.items():
        was = old.get((id_, kind))
        has_kind = kind in ("source", "query", "model", "analysis", "store")
        found = {
            "name": name,
            "kind": kind,
            "history": after.is_history(name) if has_kind else None,
        }
        if was is None:
            changes.append(Change(**found, change="added"))
        elif was.name != name:
            changes.append(Change(**found, change="renamed", renamed_from=was.name))
        elif was.says != says:
            changes.append(Change(**found, change="changed"))
    return sorted(changes, key=lambda change: (change.name, change.kind))


def project_settings(catalog: Catalog) -> dict[str, object]:
    """What a project says beside its definitions."""
    return {name: (it.keep_history, it.on_problem) for name, it in catalog.projects.items()}


def _contents(catalog: Catalog) -> dict[tuple[str, str], _Content]:
    """By id and kind."""
    return {
        (catalog.id_of(name), kind): _Content(name, says) for name, kind, says in _said(catalog)
    }


def _said(catalog: Catalog) -> Iterator[tuple[str, str, object]]:
    for project in catalog.projects.values():
        code = Code(project.code)
        for name, stage in project.stages.items():
            checks = (_digests(project.checks.get(name, ())), catalog.checks.test_digests(name))
            says = (_settings(stage.definition), [*stage.contracts.values()], stage.view_inputs)
            yield name, stage.kind, (*says, checks, stage.published_as)
        for name, store in project.stores.items():
            yield name, "store", (_settings(store), _digests(project.checks.get(name, ())))
        for name, track in project.tracks.items():
            yield name, "track", track
        for name, size in project.pools.items():
            yield name, "pool", size
        for name, strategy in project.strategies.items():
            yield name, "strategy", strategy
        for name, process in project.processes.items():
            tasks = process.definition.tasks.values()
            hooks = {h: code.needed_by(h) for task in tasks for h in (task.python, task.undo) if h}
            conditions = _digests(process.conditions.values())
            yield name, "process", (process.definition, conditions, hooks)


def _settings(definition: Model) -> dict[str, object]:
    """Without its SQL, which its contract stands for."""
    return definition.model_dump(exclude={"sql", "outputs", "renamed_from"})


def _digests(selects: Iterable[Sql]) -> set[object]:
    return {(sql.digest, sql.reads) for sql in selects}
