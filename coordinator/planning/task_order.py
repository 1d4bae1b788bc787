"""The turns that a process's tasks take among themselves. Pure.

They share their root's turns, so those that would get in each other's way run one after the other.
Tasks of one step need not: each commits and publishes in one go.
"""

from collections import defaultdict
from functools import cache
from itertools import product

from rerail.coordinator.planning.footprint import Footprint, Footprints
from rerail.coordinator.planning.resolution import reach
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import UsageError
from rerail.schemas.processes import Task
from rerail.schemas.projects import ProcessModel


class TaskOrder:
    """It is given the tasks in an order that their `after` allows."""

    def __init__(self) -> None:
        # By resource.
        self._exclusive: dict[str, str] = {}  # the last task that wanted it alone
        self._writers: dict[str, set[str]] = defaultdict(set)  # since that one
        self._undoers: dict[str, set[str]] = defaultdict(set)
        self._recorders: dict[str, set[str]] = defaultdict(set)

    def may_find_held_work(self, footprint: Footprint) -> bool:
        """That an earlier task leaves if it fails."""
        return not self._exclusive.keys().isdisjoint(footprint.written)

    def add(self, task: str, footprint: Footprint) -> set[str]:
        """The earlier tasks that have to end before it begins."""
        before = {self._exclusive[it] for it in footprint.written if it in self._exclusive}
        for resource in footprint.exclusive:
            before |= self._writers.pop(resource, set())
            self._exclusive[resource] = task
        for resource in footprint.written - footprint.exclusive:
            self._writers[resource].add(task)
        for resource in footprint.undone_within:
            before |= self._recorders[resource]
            self._undoers[resource].add(task)
        for resource in footprint.recorded:
            before |= self._undoers[resource]
            self._recorders[resource].add(task)
        return before - {task}


def refuse_rival_writers(catalog: Catalog, model: ProcessModel, footprints: Footprints) -> None:
    """One that computes a table with other parameters could come between a task and its reader."""
    process, tasks = model.definition, model.definition.tasks
    if not any(task.params for task in tasks.values()):
        return
    writers, readers = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    for name, task in tasks.items():
        part = footprints.of_task(process, task, within_covered=False)
        for table in part.writes:
            writers[table].append(name)
        for table in part.reads - part.writes:
            readers[table].append(name)

    @cache
    def before(name: str) -> set[str]:
        return {*reach([name], lambda it: tasks[it].after)}

    for table, names in sorted(writers.items()):
        if not names[1:] or catalog.is_history(table):
            continue
        for reader, rival in product(readers[table], names):
            if rival in before(reader) or reader in before(rival):
                continue
            for writer in (it for it in names if it in before(reader)):
                if _give_other_rows(catalog, table, tasks[writer], tasks[rival]):
                    raise UsageError(
                        f"{model.place}: The task {reader} reads {table} after {writer}, but "
                        f"{rival} could write it with other parameters in between. Put {rival} "
                        f"after {reader}, or make a child process of each writer and its readers."
                    )


def _give_other_rows(catalog: Catalog, table: str, one: Task, other: Task) -> bool:
    differing = {name for name, _ in one.params.items() ^ other.params.items()}
    names = {*catalog.writers[table], *catalog.upstream_of(catalog.writers[table])}
    stages = (catalog.stages[it] for it in names)
    return any(differing & it.params_read(out, differing) for it in stages for out in it.outputs)
