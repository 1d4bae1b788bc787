"""How one catalog differs from another, and which rebuilds that forces."""

from collections.abc import Iterable, Iterator

from rerail.definitions.code import Code
from rerail.definitions.graphs import in_order
from rerail.schemas.catalog import Catalog, Sql
from rerail.schemas.reports import Change


def changes_between(before: Catalog, after: Catalog) -> tuple[Change, ...]:
    old, new = dict(_contents(before)), dict(_contents(after))
    rebuilds = _rebuilds(before, after)
    changes = []
    for name, kind in sorted({*old, *new}):
        if (name, kind) not in new:
            changes.append(Change(name=name, kind=kind, change="removed"))
        elif (name, kind) not in old:
            changes.append(Change(name=name, kind=kind, change="added"))
        elif name in rebuilds or old[name, kind] != new[name, kind]:
            changes.append(
                Change(name=name, kind=kind, change="changed", rebuild=rebuilds.get(name))
            )
    return tuple(changes)


def _contents(catalog: Catalog) -> Iterator[tuple[tuple[str, str], object]]:
    """By name and kind, what each definition says, but not where it is written."""
    for project in catalog.projects.values():
        code = Code(project.code)
        for name, stage in project.stages.items():
            checks = _texts(project.checks.get(name, ()))
            yield (name, stage.kind), (stage.definition, stage.fingerprint, checks)
        for name, store in project.stores.items():
            yield (name, "store"), (store, _texts(project.checks.get(name, ())))
        for name, track in project.tracks.items():
            yield (name, "track"), track
        for name, size in project.pools.items():
            yield (name, "pool"), size
        for name, strategy in project.strategies.items():
            yield (name, "strategy"), strategy
        for name, process in project.processes.items():
            tasks = process.definition.tasks.values()
            hooks = {h: code.needed_by(h) for task in tasks for h in (task.python, task.undo) if h}
            conditions = _texts(process.conditions.values())
            yield (name, "process"), (process.definition, conditions, hooks)


def _texts(selects: Iterable[Sql]) -> set[str]:
    return {sql.text for sql in selects}


def _rebuilds(before: Catalog, after: Catalog) -> dict[str, str]:
    """The stages whose next run will be a rebuild, and why."""
    rebuilds: dict[str, str] = {}
    for name in in_order(after.upstream):
        stage = after.stages[name]
        if name not in before.stages or stage.load == "all" or after.collects_snapshots(name):
            continue
        if before.collects_snapshots(name) and after.could_collect(name):
            continue
        writers = (writer for read in stage.own_inputs for writer in after.writers[read])
        if stage.fingerprint != before.stages[name].fingerprint:
            rebuilds[name] = "its definition changed"
        elif rebuilt := next((writer for writer in writers if writer in rebuilds), None):
            rebuilds[name] = f"it reads the rows of {rebuilt}, which will be rebuilt"
    return rebuilds
