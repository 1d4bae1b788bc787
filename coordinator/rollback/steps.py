"""The steps of a rollback. Pure."""

from collections.abc import Iterable

from rerail.coordinator.rollback import saga
from rerail.coordinator.rollback.plan import Rollback
from rerail.schemas.catalog import Catalog
from rerail.schemas.jobs import Graph, Job, Verdict
from rerail.schemas.records import Run
from rerail.schemas.steps import CallHook, Compensate, PlannedStep, Provision, Rehearse


def rollback_graph(catalog: Catalog, rollback: Rollback, job: Job) -> Graph:
    """The compensations, after a rehearsal wherever a file or a view may be in the way."""
    graph = Graph(rollback.target, notes=rollback.notes, pauses=rollback.pauses)
    if job.root_id == job.id:  # otherwise it is under the reservation of what it undoes
        graph.holds = rollback.holds
    if rollback.refusal:
        graph.verdict = Verdict("rejected", rollback.refusal, "refused")
        return graph

    def add(key: str, work: Compensate | Rehearse, run: Run, after: Iterable[str]) -> None:
        origin = rollback.origins[run.step_id]
        settings = origin.settings
        name = catalog.name_of(origin.stage_id or "")
        if stage := catalog.stages.get(name):  # nobody may serve its old queue now
            queue = stage.definition.queue if origin.task is None else settings.queue
            settings = settings.model_copy(update={"queue": queue, "timeout": None})
        pool = settings.pool or ""
        graph.steps.append(
            PlannedStep(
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
            )
        )

    is_automatic = job.compensates is not None
    for group in [] if is_automatic else rehearsals(rollback):
        rehearse = Rehearse(steps=[run.step_id for run in group])
        before = [step.key for step in graph.steps[-1:]]
        add(f"rehearse {group[0].step_id} {job.resumes}", rehearse, group[0], before)
    rehearsed = [step.key for step in graph.steps[-1:]]
    dependencies = saga.undo_dependencies(rollback.runs)
    for run in rollback.runs:
        origin = rollback.origins[run.step_id]
        done = origin.work
        written = rollback.datasets[run.step_id]
        compensate = Compensate(
            step=run.step_id,
            datasets=[dataset.key for dataset in written],
            undo=done.undo if isinstance(done, CallHook) else None,
            is_automatic=is_automatic,
            dismantles=isinstance(done, Provision),
        )
        before = [f"undo {step}" for step in dependencies[run.step_id]]
        add(f"undo {run.step_id}", compensate, run, before or rehearsed)
    graph.undoes = sorted({*rollback.executions, *(run.execution_id for run in rollback.runs)})
    return graph


def rehearsals(rollback: Rollback) -> list[list[Run]]:
    """The runs of each file, and of each stage whose undo would change columns."""
    groups: dict[object, list[Run]] = {}
    for run in rollback.runs:
        files = (saga.place_of(load) for load in run.loads if load.file)
        written = next(files, (run.stage_id, run.scope))
        groups.setdefault((written, rollback.origins[run.step_id].site), []).append(run)
    return [
        group
        for group in groups.values()
        if any(load.file or load.layout_before for run in group for load in run.loads)
    ]
