"""The steps of a rollback. Pure."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from rerail.coordinator.planning.changesets import beside, redefining
from rerail.coordinator.rollback import saga
from rerail.coordinator.rollback.expired import Group
from rerail.coordinator.rollback.plan import Rollback
from rerail.schemas.catalog import Catalog
from rerail.schemas.destinations import Site
from rerail.schemas.jobs import Graph, Job, Turns, Verdict
from rerail.schemas.records import Run
from rerail.schemas.steps import (
    CallHook,
    Compensate,
    Origin,
    PlannedStep,
    Provision,
    Publish,
    Rehearse,
)


def rollback_graph(
    catalog: Catalog, rollback: Rollback, job: Job, unfinished: Sequence[int] = ()
) -> Graph:
    """The compensations, after a rehearsal wherever a file or a view may be in the way.

    `unfinished` are rollbacks of the same tables that stopped half-way. It publishes theirs too.
    """
    graph = Graph(
        rollback.target, notes=rollback.notes, pauses=rollback.pauses, basis=rollback.basis
    )
    if job.root_id == job.id:  # otherwise it shares the turns of what it undoes
        graph.turns = Turns(rollback.holds)
    if rollback.refusal:
        graph.verdict = Verdict("rejected", rollback.refusal, "refused")
        return graph
    graph.steps = _Steps(catalog, rollback, job, unfinished).planned()
    graph.undoes = sorted({*rollback.executions, *(run.execution_id for run in rollback.runs)})
    return graph


class _Steps:
    """Tables are undone in one commit for each database, and exported files after that.

    The undo of a Python task may look at the tables, so what comes before it is published first.
    """

    def __init__(
        self, catalog: Catalog, rollback: Rollback, job: Job, unfinished: Sequence[int]
    ) -> None:
        self._catalog = catalog
        self._rollback = rollback
        self._job = job
        self._publishes = tuple(map(str, (job.id, *unfinished)))
        self._is_automatic = job.compensates is not None
        self._in_groups = rollback.in_groups
        alone = [run for run in rollback.runs if run.step_id not in self._in_groups]
        self._dependencies = saga.undo_dependencies(alone)
        self._steps: list[PlannedStep] = []

    def planned(self) -> list[PlannedStep]:
        last: list[str] = []
        for group in [] if self._is_automatic else rehearsals(self._rollback):
            key = f"rehearse {group[0].step_id} {self._job.resumes}"
            work = Rehearse(steps=[run.step_id for run in group])
            self._steps.append(self._step(key, work, self._origin(group[0]), last))
            last = [key]
        stretch: list[Run] = []
        unpublished = self._rollback.undone_before
        for run in self._rollback.runs:
            if run.task:
                self._steps.append(self._undo(run, self._add(stretch, last, unpublished) or last))
                stretch, last, unpublished = [], [self._steps[-1].key], []
            else:
                stretch.append(run)
        self._add(stretch, last, unpublished)
        if (change := self._rollback.redefines) and not any(it.publishes for it in self._steps):
            self._steps.append(redefining(self._job.id, change.expected or 0, change))
        return self._steps

    def _add(self, runs: list[Run], first: list[str], unpublished: list[Origin]) -> list[str]:
        """The stage runs between two tasks. Gives the keys of their steps."""
        start = len(self._steps)
        by_site: dict[Site, list[int]] = defaultdict(list, {it.site: [] for it in unpublished})
        steps = {run.step_id for run in runs}
        groups = [it for it in self._rollback.groups if it.runs[0].step_id in steps]
        runs = [run for run in runs if run.step_id not in self._in_groups]
        for run in (it for it in runs if not it.has_file):
            before = [f"undo {step}" for step in self._dependencies[run.step_id]]
            if run.loads:
                by_site[self._origin(run).site].append(len(self._steps))
            self._steps.append(self._undo(run, before or first))
        for group in (it for it in groups if not it.runs[0].has_file):
            by_site[group.site].append(len(self._steps))
            self._steps.append(self._recompute(group, self._last_from(start) or first))
        earlier = {origin.site: origin for origin in unpublished}
        commits = [self._publish(at, earlier.get(site), first) for site, at in by_site.items()]
        for run in (it for it in runs if it.has_file):
            before = [f"undo {step}" for step in self._dependencies[run.step_id]]
            self._steps.append(self._undo(run, {*before, *commits} or first))
        for group in (it for it in groups if it.runs[0].has_file):
            self._steps.append(self._recompute(group, self._last_from(start) or first))
        return [step.key for step in self._steps[start:]]

    def _last_from(self, start: int) -> set[str]:
        """The keys of the steps from this place on that no other waits for."""
        steps = self._steps[start:]
        return {step.key for step in steps} - {key for step in steps for key in step.after}

    def _recompute(self, group: Group, after: Iterable[str]) -> PlannedStep:
        newest, *beneath = (run.step_id for run in group.runs)
        written = (self._rollback.datasets[run.step_id] for run in group.runs)
        work = Compensate(
            step=newest,
            beneath=beneath,
            datasets=[*dict.fromkeys(dataset.key for each in written for dataset in each)],
            recomputes=sorted(group.expired),
            is_automatic=self._is_automatic,
        )
        return self._step(f"undo {newest}", work, self._origin(group.runs[0]), after)

    def _publish(self, places: list[int], earlier: Origin | None, first: list[str]) -> str:
        """After the steps at these places. Gives the key of the one that publishes them."""
        undos = [self._steps[place] for place in places]
        changes = {"publishes": self._publishes, "changeset": str(self._job.id)}
        if len(undos) == 1 and not self._rollback.redefines:
            self._steps[places[0]] = undos[0].model_copy(update=changes)
            return undos[0].key
        inner = {key for step in undos for key in step.after}
        after = [step.key for step in undos if step.key not in inner] or first
        key = f"publish {len(self._steps)} {self._job.resumes}"
        work = Publish(is_automatic=self._is_automatic, redefines=self._rollback.redefines)
        like = undos[-1] if earlier is None else self._step(key, work, earlier, ())
        self._steps.append(beside(like, key, work).model_copy(update={**changes, "after": after}))
        return key

    def _origin(self, run: Run) -> Origin:
        return self._rollback.origins[run.step_id]

    def _undo(self, run: Run, after: Iterable[str]) -> PlannedStep:
        done = self._origin(run).work
        compensate = Compensate(
            step=run.step_id,
            datasets=[dataset.key for dataset in self._rollback.datasets[run.step_id]],
            undo=done.undo if isinstance(done, CallHook) else None,
            is_automatic=self._is_automatic,
            dismantles=isinstance(done, Provision),
        )
        return self._step(f"undo {run.step_id}", compensate, self._origin(run), after)

    def _step(
        self, key: str, work: Compensate | Rehearse | Publish, origin: Origin, after: Iterable[str]
    ) -> PlannedStep:
        catalog, settings = self._catalog, origin.settings
        name = catalog.name_of(origin.stage_id or "")
        if stage := catalog.stages.get(name):  # nobody may serve its old queue now
            queue = stage.definition.queue if origin.task is None else settings.queue
            settings = settings.model_copy(update={"queue": queue, "timeout": None})
        pool = settings.pool or ""
        return PlannedStep(
            key=key,
            after=sorted(after),
            work=work,
            project=origin.project,
            stage=name or None,
            stage_id=origin.stage_id,
            task=origin.task if isinstance(work, Compensate) else None,
            version_id=origin.version_id,
            settings=settings,
            params=origin.params,
            pools={pool: catalog.pools[pool]} if pool in catalog.pools else None,
            placement=origin.placement,
            changeset=str(self._job.id),
        )


def rehearsals(rollback: Rollback) -> list[list[Run]]:
    """The runs of each file, and in each database those of the tables whose columns change."""
    reshaped = {
        load.dataset_id for run in rollback.runs for load in run.loads if load.layout_before
    }
    groups: dict[object, list[Run]] = defaultdict(list)
    recomputed = rollback.in_groups
    for run in rollback.runs:
        site = rollback.origins[run.step_id].site
        for file in (saga.place_of(load) for load in run.loads if load.file):
            if run.step_id not in recomputed:
                groups[file, site].append(run)
        if any(load.dataset_id in reshaped for load in run.loads):
            groups[None, site].append(run)
    return [*groups.values()]
