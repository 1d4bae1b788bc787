"""How every table stands, kept between calls, so that only what has changed is surveyed again."""

from collections.abc import Mapping
from typing import NamedTuple

from rerail.client.status import stage_statuses
from rerail.coordinator.planning.resolution import reach
from rerail.postgres import Database
from rerail.schemas.catalog import Catalog
from rerail.schemas.reports import StageStatus
from rerail.storage import datasets
from rerail.storage.datasets import Mark


class _Known(NamedTuple):
    catalog: Catalog
    last_undo: int
    marks: Mapping[str, Mark]
    statuses: Mapping[str, StageStatus]


class Surveyed:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: _Known | None = None

    async def statuses(
        self, catalog: Catalog, marks: Mapping[str, Mark]
    ) -> Mapping[str, StageStatus]:
        """By name, in order. Only what a survey and the checks tell is filled in.

        `marks` were read before, so a change in between is surveyed once more the next time.
        """
        known, last_undo = self._known, await datasets.last_undo(self._database)
        if known is None or known.catalog is not catalog:
            statuses, names = {}, [*catalog.stages, *catalog.stores]
        else:
            statuses, names = {**known.statuses}, [*_in_doubt(known, marks, last_undo)]
        if names:
            found = await stage_statuses(self._database, catalog, (), names)
            statuses |= {it.name: it for it in found}
        self._known = _Known(catalog, last_undo, marks, statuses)
        return statuses


def _in_doubt(known: _Known, marks: Mapping[str, Mark], last_undo: int) -> set[str]:
    """The stages and stores that may stand otherwise by now."""
    catalog, before = known.catalog, known.marks
    changed = {name for name in marks.keys() | before.keys() if marks.get(name) != before.get(name)}
    # These may have read a table that their definitions no longer lead to.
    if changed:
        virtual = {it for it in catalog.writers if catalog.is_virtual(it)}
        readers = (it for it in catalog.stages.values() if not virtual.isdisjoint(it.inputs))
        changed |= {table for it in readers for table in it.outputs}
    if last_undo != known.last_undo:
        readers = (it for it in catalog.stages.values() if it.inputs)
        changed |= {table for it in readers if catalog.is_history(it.name) for table in it.outputs}
    # Ticks leave gaps, and checks read other tables, while the table itself stays as it is.
    changed |= {name for name, it in known.statuses.items() if it.covered is not None}
    warned = {name for name, mark in marks.items() if mark.may_warn}
    writers = {writer for table in changed for writer in catalog.writers[table]}
    stages = {*writers, *reach(writers, catalog.readers.__getitem__)}
    return {*warned, *stages, *(table for it in stages for table in catalog.stages[it].outputs)}
