"""The steps that run a plan of stages. Pure."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rerail.schemas.addresses import Addresses
from rerail.schemas.catalog import Catalog
from rerail.schemas.decisions import Rebuilds
from rerail.schemas.destinations import Placement
from rerail.schemas.jobs import Job
from rerail.schemas.processes import StageEvent
from rerail.schemas.reports import Plan
from rerail.schemas.requests import Request
from rerail.schemas.stages import ModelStage
from rerail.schemas.step_settings import StepSettings
from rerail.schemas.steps import PlannedStep, RunStage
from rerail.schemas.strategies import source_write


@dataclass(frozen=True)
class Occasion:
    """What all steps of one execution are planned from."""

    catalog: Catalog
    version: int
    job: Job
    request: Request
    target: str
    placement: Placement | None = None
    track: str | None = None  # whose stages run within a process
    meets_held_work: bool = False  # its tables may have some
    settled: Collection[str] = ()  # the keys of the steps that a resume leaves as they are
    takes_over: int | None = None  # see `RunStage`

    @cached_property
    def triggers(self) -> dict[str, dict[StageEvent, list[str]]]:
        """By stage. No process is started by an execution that it has caused."""
        found: dict[str, dict[StageEvent, list[str]]] = defaultdict(lambda: defaultdict(list))
        for name, model in () if self.catalog.branch else self.catalog.processes.items():
            if name != self.target and name not in self.job.causes:
                for trigger in model.definition.triggers:
                    found[trigger.stage][trigger.event].append(name)
        return found

    def pools(self, *settings: StepSettings | None) -> dict[str, int] | None:
        """A stage stays in its own pool when a task, or one above that, names another."""
        names = (it.pool for it in (*settings, self.job.settings) if it)
        return {
            name: self.catalog.pools[name] for name in names if name in self.catalog.pools
        } or None

    def _refreshes(self, stage: ModelStage) -> bool:
        """A rebuild is dbt's --full-refresh. Nothing can give a snapshot's rows back."""
        is_rebuild = self.request.action == "rebuild"
        if stage.node.materialization == "snapshot":
            return is_rebuild and self.target == stage.name
        return is_rebuild if stage.node.full_refresh is None else stage.node.full_refresh

    def work(self, name: str) -> RunStage:
        stage, area, placement = self.catalog.stages[name], self.catalog.area(name), self.placement
        rebuilds: Rebuilds = "nothing"
        sweeps = []
        if self.request.action == "rebuild":
            is_meant = self.request.full or self.target == name
            rebuilds = "everything" if is_meant else "derived"
            sweeps = [it for it in stage.outputs if self.request.full or it == self.target]
        if stage.kind == "model" and stage.definition.history:
            rebuilds = "everything" if self._refreshes(stage) else "nothing"
            sweeps = sweeps if rebuilds == "everything" else []
        full_load: Literal["once", "overwrite"] | None = None
        if placement and stage.kind == "source":
            write = source_write(placement.extracted_mode, stage.definition.table_strategy)
            is_full = placement.overwrites(area) and (write == "once" or write == "overwrite")
            full_load = ("once" if write == "once" else "overwrite") if is_full else None
        elif placement and stage.kind != "export" and placement.overwrites(area):
            full_load = "overwrite"
        return RunStage(
            rebuilds=rebuilds,
            sweeps=sweeps,
            is_batch=self.request.action == "backfill",
            takes_over=self.takes_over,
            full_load=full_load,
            scope=Addresses(self.catalog, placement).writer(name).scope,
            track=self.track and self.catalog.id_of(self.track),
        )


def stage_steps(
    occasion: Occasion, plan: Plan, prefix: str = "", settings: StepSettings | None = None
) -> list[PlannedStep]:
    catalog, job = occasion.catalog, occasion.job

    def key(name: str) -> str:
        # A virtual table went when the execution ended, so a resume makes it in a new step.
        again = f" {job.resumes}" if job.resumes and catalog.leaves_no_table(name) else ""
        return f"{prefix}{catalog.id_of(name)}{again}"

    steps = []
    for planned in plan.steps:
        stage = catalog.stages[planned.stage]
        steps.append(
            PlannedStep(
                key=key(stage.name),
                after=tuple(map(key, planned.after)),
                work=occasion.work(stage.name),
                placement=occasion.placement,
                project=stage.project,
                stage=stage.name,
                stage_id=catalog.id_of(stage.name),
                version_id=occasion.version,
                settings=(settings or StepSettings()).over(stage.definition).over(job.settings),
                touches=[catalog.resource(it, occasion.placement) for it in stage.outputs],
                pools=occasion.pools(stage.definition, settings),
                triggers=occasion.triggers.get(stage.name),
            )
        )
    return steps
