"""What a track or a process, with all of its descendants, reads, writes and needs. Pure."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rerail.coordinator.planning.resolution import plan_for
from rerail.schemas.catalog import Catalog
from rerail.schemas.destinations import Destination


@dataclass
class Footprint:
    touches: set[str] = field(default_factory=set)  # as they are reserved
    writes: set[str] = field(default_factory=set)  # by name, in the projects' own schemas
    reads: set[str] = field(default_factory=set)  # likewise
    undoable: set[str] = field(default_factory=set)  # what its automatic compensation could undo
    holds: set[str] = field(default_factory=set)  # what it or a descendant could have to undo
    required: set[str] = field(default_factory=set)  # parameters that must be given to it
    declared: set[str] = field(default_factory=set)


def of_stages(
    catalog: Catalog, names: Iterable[str], destination: Destination | None, *, undoes_itself: bool
) -> Footprint:
    stages = [catalog.stages[name] for name in names]
    writes = {output for stage in stages for output in stage.outputs}
    reads = {read for stage in stages for read in stage.inputs}
    undoable = {name for name in writes if not catalog.is_virtual(name)}

    def resources(names: set[str], where: Destination | None = destination) -> set[str]:
        return {catalog.resource(name, where) for name in names}

    footprint = Footprint(resources(reads | writes), undoable=resources(undoable))
    if destination:  # its provision finds out where its inputs are
        footprint.touches |= resources(reads - writes, None)
    else:
        footprint.writes, footprint.reads = writes, reads - writes
    footprint.holds = footprint.undoable if undoes_itself else set()
    return footprint


class Footprints:
    """Each is worked out once, however often it is a child."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._known: dict[str, Footprint] = {}

    def of(self, name: str) -> Footprint:
        if name not in self._known:
            is_process = name in self._catalog.processes
            self._known[name] = self._of_process(name) if is_process else self._of_plan(name)
        return self._known[name]

    def _of_plan(self, name: str) -> Footprint:
        track = self._catalog.tracks.get(name)
        stages = (step.stage for step in plan_for(self._catalog, name)[1].steps)
        undoes_itself = track is not None and track.on_failure == "rollback"
        destination = self._catalog.destination(name) if track else None
        return of_stages(self._catalog, stages, destination, undoes_itself=undoes_itself)

    def _of_process(self, name: str) -> Footprint:
        model, whole = self._catalog.processes[name], Footprint()
        process = model.definition
        for task in process.tasks.values():
            if target := task.process or task.track or task.stage:
                part = self.of(target)
                whole.touches |= part.touches
                whole.reads |= part.reads
                whole.writes |= part.writes
                whole.undoable |= part.undoable if task.compensate else set()
                whole.holds |= part.holds
                whole.required |= part.required - task.params.keys()
                whole.declared |= part.declared
        for condition in model.conditions.values():
            whole.reads.update(condition.relations.values())
        whole.touches.update(map(self._catalog.id_of, whole.reads))
        if process.on_failure == "rollback":
            whole.holds |= whole.undoable
        whole.declared.update(process.params)
        whole.required -= {key for key, it in process.params.items() if it.default is not None}
        whole.required |= {key for key, it in process.params.items() if it.required}
        return whole
