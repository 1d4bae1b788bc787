"""How every table stands, kept between calls, so that only what has changed is surveyed again."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rerail.client.status import stage_statuses
from rerail.coordinator.planning.resolution import reach
from rerail.postgres import Database
from rerail.schemas.catalog import Catalog
from rerail.schemas.reports import StageStatus
from rerail.storage import datasets
from rerail.storage.datasets import Mark


class _Basis(NamedTuple):
    catalog: Catalog
    last_undo: int
    marks: Mapping[str, Mark]


class Surveyed:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known = _Basis(Catalog(), 0, {}), dict[str, StageStatus]()

    async def statuses(
        self, catalog: Catalog, marks: Mapping[str, Mark]
    ) -> Mapping[str, StageStatus]:
        """By name, in order. Only what a survey and the checks tell is filled in.

        `marks` were read before, so a change in between is surveyed once more the next time.
        """
        now = _Basis(catalog, await datasets.last_undo(self._database), marks)
        then, known = self._known
        names = {*catalog.stages, *catalog.stores}
        statuses = {name: it for name, it in known.items() if name in names}
        if wanted := (names - statuses.keys()) | _in_doubt(then, now, statuses.values()):
            found = await stage_statuses(self._database, catalog, (), [*wanted])
            statuses = dict(sorted((statuses | {it.name: it for it in found}).items()))
        self._known = now, statuses
        return statuses


def _in_doubt(then: _Basis, now: _Basis, statuses: Iterable[StageStatus]) -> set[str]:
    """The stages and stores that may stand otherwise by now."""
    catalog = now.catalog
    changed = {it for it in catalog.writers if now.marks.get(it) != then.marks.get(it)}
    changed |= _edited(then.catalog, catalog)
    # These may have read a table that their definitions no longer lead to.
    if changed:
        virtual = {it for it in catalog.writers if catalog.is_virtual(it)}
        readers = (it for it in catalog.stages.values() if not virtual.isdisjoint(it.inputs))
        changed |= {table for it in readers for table in it.outputs}
    if now.last_undo != then.last_undo:
        readers = (it for it in catalog.stages.values() if it.inputs)
        changed |= {table for it in readers if catalog.is_history(it.name) for table in it.outputs}
    # Ticks leave gaps, and checks read other tables, while the table itself stays as it is.
    changed |= {it.name for it in statuses if it.covered is not None}
    warned = {name for name, mark in now.marks.items() if mark.may_warn}
    writers = {writer for name in changed for writer in catalog.writers.get(name, [name])}
    stages = {*writers, *reach(writers, catalog.readers.__getitem__)}
    outputs = (table for it in stages for table in catalog.stages[it].outputs)
    return {*changed, *warned, *stages, *outputs}


def _edited(then: Catalog, now: Catalog) -> set[str]:
    """The tables and exports of each project that an apply has changed, and the stores it wrote."""
    if then is now:
        return set()
    if (then.ids, then.adoptions) != (now.ids, now.adoptions):
        return {*now.writers}
    same = {name for name, it in now.projects.items() if it == then.projects.get(name)}
    return {
        table
        for table, writers in now.writers.items()
        if writers != then.writers.get(table)
        or not same.issuperset(it.partition(".")[0] for it in (table, *writers))
    }
