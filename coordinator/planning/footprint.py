"""What a track or a process, with all of its descendants, reads, writes and needs. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rerail.coordinator.planning.resolution import plan_for
from rerail.schemas.catalog import Catalog
from rerail.schemas.destinations import Destination
from rerail.schemas.erasures import erasure_turn
from rerail.schemas.jobs import Turns
from rerail.schemas.processes import Process, Task
from rerail.schemas.stages import Stage


@dataclass
class Footprint:
    # By name, in the projects' own schemas.
    writes: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    placed: set[str] = field(default_factory=set)  # by name, what it writes in destinations
    # By resource.
    written: set[str] = field(default_factory=set)
    exclusive: set[str] = field(default_factory=set)  # where it leaves no room for another writer
    undoable: set[str] = field(default_factory=set)  # what an ancestor's compensation could undo
    undone_within: set[str] = field(default_factory=set)  # what it may publish and then undo itself
    recorded: set[str] = field(default_factory=set)  # what its histories are made from
    # Parameters.
    required: set[str] = field(default_factory=set)
    declared: set[str] = field(default_factory=set)

    @property
    def turns(self) -> Turns:
        return Turns(self.written, self.undone_within, self.recorded - self.written)


def of_stages(catalog: Catalog, names: Sequence[str], destination: Destination | None) -> Footprint:
    """`names` are in dependency order."""
    stages = [catalog.stages[name] for name in names]
    writes = {output for stage in stages for output in stage.outputs}
    reads = {read for stage in stages for read in stage.inputs} - writes
    written = {
        catalog.resource(name, destination)
        for name in writes
        if not (catalog.is_virtual(name) or catalog.is_made_for_each_run(name, destination))
    }
    recorded = _read_by_histories(catalog, stages, destination) - writes
    # A destination that is new, or made for each run, has no other turn that an erase could await.
    unerased = {erasure_turn(catalog.id_of(it)) for it in writes} if destination else set()
    if branch := catalog.branch:  # only an erase may wait for it
        unerased = {erasure_turn(catalog.id_of(it)) for it in (*writes, *reads)}
        return Footprint(writes, reads - {*branch.tables}, written, recorded=unerased)
    return Footprint(
        writes=set() if destination else writes,
        reads=set() if destination else reads,  # its provision finds out where those are
        placed=writes if destination else set(),
        written=written,
        exclusive=written if stages[1:] or catalog.checks.at_commit(writes) else set(),
        undoable=written,
        recorded=unerased
        | {catalog.resource(it, where) for it in recorded for where in (destination, None)},
    )


def _read_by_histories(
    catalog: Catalog, stages: Sequence[Stage], destination: Destination | None
) -> set[str]:
    """At any remove."""
    read: set[str] = set()
    for stage in reversed(stages):
        if stage.inputs and any(
            it in read or catalog.contract(stage.name, it, destination).history
            for it in stage.outputs
        ):
            read.update(stage.inputs)
    return read


def is_covered(catalog: Catalog, process: Process, task: Task, *, within_covered: bool) -> bool:
    """Whether a task's failure makes an ancestor undo it, so that it need not undo itself."""
    will_be_undone = within_covered or process.on_failure == "rollback"
    # One that is tried again has to undo itself first.
    is_retried = bool(task.process and task.retries) and (
        catalog.processes[task.process or ""].definition.on_failure == "rollback"
    )
    return will_be_undone and task.compensate and not (task.optional or is_retried)


class Footprints:
    """Each is worked out once, however often it is a child."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._known: dict[tuple[str, bool], Footprint] = {}

    def of(self, name: str, *, is_covered: bool = False) -> Footprint:
        if (name, is_covered) not in self._known:
            work_out = self._of_process if name in self._catalog.processes else self._of_plan
            self._known[name, is_covered] = work_out(name, is_covered)
        return self._known[name, is_covered]

    def of_task(self, process: Process, task: Task, *, within_covered: bool) -> Footprint:
        target = task.process or task.track or task.stage
        covered = is_covered(self._catalog, process, task, within_covered=within_covered)
        return self.of(target, is_covered=covered) if target else Footprint()

    def _of_plan(self, name: str, covered: bool) -> Footprint:
        track = self._catalog.tracks.get(name)
        stages = [step.stage for step in plan_for(self._catalog, name)[1].steps]
        found = of_stages(self._catalog, stages, self._catalog.destination(name) if track else None)
        if track and track.on_failure == "rollback" and not covered:
            found.exclusive = found.written
        return found

    def _of_process(self, name: str, covered: bool) -> Footprint:
        model, whole = self._catalog.processes[name], Footprint()
        process = model.definition
        for task in process.tasks.values():
            part = self.of_task(process, task, within_covered=covered)
            whole.reads |= part.reads
            whole.writes |= part.writes
            whole.placed |= part.placed
            whole.written |= part.written
            whole.exclusive |= part.exclusive
            whole.undoable |= part.undoable if task.compensate else set()
            whole.undone_within |= part.undone_within
            whole.recorded |= part.recorded
            whole.required |= part.required - task.params.keys()
            whole.declared |= part.declared
        for condition in model.conditions.values():
            whole.reads.update(condition.relations.values())
        # What one of its tasks writes for another to read must not be replaced in between.
        handed_on = {self._catalog.resource(it, None) for it in whole.writes & whole.reads}
        whole.exclusive |= handed_on & whole.written
        if process.on_failure == "rollback" and not covered:
            whole.undone_within |= whole.undoable
            whole.exclusive |= whole.undoable
        whole.declared.update(process.params)
        whole.required -= {key for key, it in process.params.items() if it.default is not None}
        whole.required |= {key for key, it in process.params.items() if it.required}
        return whole
