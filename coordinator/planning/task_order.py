"""The turns that a process's tasks take among themselves. Pure.

They share their root's turns, so those that would get in each other's way run one after the other.
Tasks of one step need not: each commits and publishes in one go.
"""

from collections import defaultdict

from rerail.coordinator.planning.footprint import Footprint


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
