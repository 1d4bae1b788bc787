"""The graph of steps that every execution becomes, and what a worker is handed of it."""

from datetime import datetime, timedelta
from typing import Annotated, Literal, NamedTuple
from uuid import UUID, uuid4

from pydantic import Field

from rerail.schemas.base import Model
from rerail.schemas.branches import Redefinition
from rerail.schemas.dbt import RunHookTime
from rerail.schemas.decisions import Rebuilds
from rerail.schemas.destinations import HOME, Area, Placement, Site
from rerail.schemas.erasures import Digests
from rerail.schemas.processes import StageEvent
from rerail.schemas.records import DatasetKey
from rerail.schemas.retractions import Retraction
from rerail.schemas.step_settings import StepSettings
from rerail.schemas.strategies import Part
from rerail.schemas.tables import Column


class RunStage(Model):
    kind: Literal["stage"] = "stage"
    rebuilds: Rebuilds = "nothing"
    sweeps: tuple[str, ...] = ()  # tables from which it removes even a former history's rows
    # What a data strategy makes of it instead: everything is loaded, and replaces all.
    full_load: Literal["once", "overwrite"] | None = None
    scope: str = ""  # of its runs; see `Writer`
    track: str | None = None  # the id of the track that it is part of, within a process
    is_batch: bool = False  # of a backfill, which is meant to come after runs of later windows
    retracts: Retraction | None = None  # from a source, which then loads nothing
    takes_over: int | None = None  # the version of the branch that is promoted
    lacks_params: bool = False  # so a history is at most taken over, and not run
    part: int = 0  # steps that run with other parameters must not share virtual tables


class Provision(Model):
    kind: Literal["provision"] = "provision"
    areas: tuple[Area, ...]  # whose schemas are needed
    outside: tuple[str, ...]  # the inputs that are not in the plan
    tables: tuple[str, ...] = ()  # that it writes, unless a deleted strategy has left them


class Open(Model):
    """Comes before a changeset's stages, to take over held work and to pin inputs."""

    kind: Literal["open"] = "open"
    writes: tuple[str, ...] = ()  # the tables in which another's work may be held
    reads: tuple[str, ...] = ()  # those that it does not write


class Publish(Model):
    """Comes after them. One that `publishes` nothing only puts exports in place, on their queue."""

    kind: Literal["publish"] = "publish"
    exports: tuple[str, ...] = ()  # by id
    execution: int | None = None  # whose work it is, if not its own execution's
    outlasts_cancel: bool = False
    tables: tuple[str, ...] = ()  # that its stages write, if a check across tables reads any
    task: str | None = None  # of those stages
    rechecks: bool = False  # some of the rows were held, and checks may have been added since
    is_automatic: bool = False  # as for `Compensate`
    redefines: Redefinition | None = None


class PrepareBranch(Model):
    kind: Literal["branch"] = "branch"


class ClearBranch(Model):
    """Deletes its tables and exports; if it is `deleted` or `unused`, the branch too."""

    kind: Literal["clear"] = "clear"
    branch: str
    why: Literal["deleted", "unused", "promoted", "erased"]
    as_of: datetime | None = None


class Expire(Model):
    kind: Literal["expire"] = "expire"
    due: dict[Part, list[Placement]]  # all in one database


class Prune(Model):
    """Delete the undo data and the history whose time is up, in every database."""

    kind: Literal["prune"] = "prune"
    as_of: datetime | None = None


class Drop(Model):
    kind: Literal["drop"] = "drop"
    scope: str  # of its table


class Erase(Model):
    kind: Literal["erase"] = "erase"
    digests: Digests
    column: Column  # that they are of, under its present name
    known_columns: tuple[str, ...]  # that the table has
    renames: dict[str, str]  # a source's `rename_columns`
    key: tuple[str, ...]
    cursor: str | None
    rejects: tuple[str, ...]  # the ids of the stores that have ever had a source's bad rows
    sites: tuple[Site, ...]  # all that may have the table


class Purge(Model):
    """Deletes the earlier versions of what was derived from erased rows."""

    kind: Literal["purge"] = "purge"
    datasets: tuple[DatasetKey, ...]
    deletes_tables: bool  # they are earlier versions themselves
    shaped_by_rows: tuple[DatasetKey, ...] = ()  # their columns' names or their SQL may hold values
    earlier_files: tuple[int, ...] = ()  # the steps whose files no stage writes again


class Reconcile(Model):
    """Accept a destination as it stands, after a restore of it or of the ledger."""

    kind: Literal["reconcile"] = "reconcile"
    # Each part leaves a commit record there, so that a restore from before it is noticed.
    part: Literal["accept", "repeat erases", "mark an erase"] = "accept"


class Adopt(Model):
    kind: Literal["adopt"] = "adopt"
    stages: tuple[str, ...]


class Eject(Model):
    kind: Literal["eject"] = "eject"
    project: str


class CallHook(Model):
    kind: Literal["python"] = "python"
    python: str
    undo: str | None


class Notify(Model):
    kind: Literal["notify"] = "notify"
    url: str  # as it was written
    title: str
    message: str


class RunDbtHooks(Model):
    kind: Literal["dbt hooks"] = "dbt hooks"
    when: RunHookTime
    models: tuple[str, ...]  # that the run has steps for


class Decide(Model):
    """Evaluate a task's `when`. The step is skipped if that is false."""

    kind: Literal["condition"] = "condition"
    process: str


class RunChild(Model):
    """Done by the coordinator, so a parent holds no worker while it waits."""

    kind: Literal["child"] = "child"
    target: str
    # Its failure makes an ancestor undo it, so it need not undo itself.
    is_covered: bool
    # A track that undoes itself, has a data strategy or is watched needs an execution of its own,
    # but is no child.
    is_track: bool = False


class Compensate(Model):
    kind: Literal["compensate"] = "compensate"
    step: int
    datasets: tuple[DatasetKey, ...] = ()
    undo: str | None = None  # the hook, for a Python task
    # Nobody is there to move a view out of the way, so leave the columns that one needs.
    is_automatic: bool = False
    dismantles: bool = False  # it undoes a provision
    recomputes: tuple[int, ...] = ()  # the datasets whose undo data has expired
    beneath: tuple[int, ...] = ()  # with those, the earlier steps that it undoes at the same time

    @property
    def steps(self) -> tuple[int, ...]:
        return (self.step, *self.beneath)


class Redo(Model):
    kind: Literal["redo"] = "redo"
    step: int
    undone_by: int  # the step of the rollback
    datasets: tuple[DatasetKey, ...] = ()
    provides: bool = False  # the step is a provision
    recomputed: tuple[int, ...] = ()  # the datasets that the rollback computed again


class Rehearse(Model):
    """Find what only a worker can see in the way of a rollback or a retract, beforehand."""

    kind: Literal["rehearse"] = "rehearse"
    steps: tuple[int, ...]  # of one stage or file, in the order in which they will be undone
    redoes: bool = False  # they will be redone instead
    retracts: Retraction | None = None  # instead, from its source


Work = Annotated[
    RunStage
    | Provision
    | Open
    | Publish
    | PrepareBranch
    | ClearBranch
    | Expire
    | Prune
    | Drop
    | Erase
    | Purge
    | Reconcile
    | Adopt
    | Eject
    | CallHook
    | Notify
    | RunDbtHooks
    | Decide
    | RunChild
    | Compensate
    | Redo
    | Rehearse,
    Field(discriminator="kind"),
]


class StepSpec(Model):
    """What a step is to do."""

    work: Work
    project: str
    stage: str | None = None  # as it was named then
    stage_id: str | None = None
    task: str | None = None
    version_id: int
    settings: StepSettings = StepSettings()
    params: dict[str, str] = Field(default_factory=dict)  # laid over its execution's
    placement: Placement | None = None
    changeset: str | None = None  # the work that is published together: of a track, or of a task
    publishes: tuple[str, ...] = ()  # changesets, once its own work is committed

    @property
    def site(self) -> Site:
        """Where its fence and its commit record are."""
        work = self.work
        is_about_site = isinstance(work, Provision | Reconcile) or (
            isinstance(work, Compensate) and work.dismantles
        )
        return self.placement.site if self.placement and not is_about_site else HOME

    @property
    def needed_sites(self) -> list[Site]:
        """What has to answer before it can begin. Some steps work on a destination's server."""
        placement = self.placement
        if isinstance(self.work, Expire):
            (placement, *_), *_ = self.work.due.values()
        own = Site(placement.connection) if placement and self.site == HOME else self.site
        sites = self.work.sites if isinstance(self.work, Erase) else [own]
        return [site for site in sites if site != HOME]

    @property
    def can_be_undone(self) -> bool:
        work = self.work
        return isinstance(work, RunStage | Provision) or (
            isinstance(work, CallHook) and bool(work.undo)
        )


class PlannedStep(StepSpec):
    key: str  # unique in its execution
    after: tuple[str, ...] = ()
    follows: tuple[str, ...] = ()  # it waits for these too, but however they end
    touches: tuple[str, ...] = ()  # the resources of its outputs; of a provision, those it copies
    pools: dict[str, int] | None = None  # that it takes a place in, with their sizes
    may_be_skipped: bool = False  # with no worker; see coordinator/engine/skipping.py
    optional: bool = False
    compensate: bool = True
    triggers: dict[StageEvent, list[str]] | None = None  # the processes that each event starts

    @property
    def waits_for(self) -> tuple[str, ...]:
        return (*self.after, *self.follows)


class Origin(StepSpec):
    """A step that is to be undone."""

    id: int
    execution_id: int
    compensate: bool
    touches: tuple[str, ...]
    finished_at: datetime


class Claim(StepSpec):
    """One attempt at a step. Work that is no step, and commits nothing, has the defaults."""

    id: int = 0
    attempt: int = 1
    execution_id: int = 0
    root_id: int = 0
    resumes: int = 0  # of its execution
    installation: str = ""
    hook_key: UUID = Field(default_factory=uuid4)  # the same for every attempt, and for its undo
    erased_tables: tuple[str, ...] | None = None  # the ids of those with erased rows, if known
    token: UUID | None = None  # tells its commit record from that of a lost step with the same id
    follows_doubt: bool = False  # an earlier attempt may have committed
    waited: timedelta | None = None  # for its destination, so far
    interruptions: int = 0
    failures: int = 0
    starts_triggers: bool = False
    has_sequel: bool = False
    may_be_skipped: bool = False
    # Set when the step is not to run again, and only what became of it is to be found out.
    stop: Literal["cancelled", "failed"] | None = None
    error: str | None = None

    @property
    def for_log(self) -> dict[str, int]:
        return {"execution": self.execution_id, "step": self.id, "attempt": self.attempt}


class StepState(NamedTuple):
    id: int
    key: str
    kind: str
    dependants: list[str]
    follows: list[str]
    stage: str | None
    task: str | None
    optional: bool
    status: str
    passed_on: bool
    has_effect: bool
    error: str | None

    @property
    def has_ended(self) -> bool:
        return self.status not in ("pending", "ready", "running")

    @property
    def is_settled(self) -> bool:
        """A resume leaves it as it is."""
        is_excused = self.status == "failed" and self.optional
        return self.status in ("succeeded", "rolled_back") or is_excused

    @property
    def went_wrong(self) -> bool:
        return self.status in ("failed", "cancelled")
