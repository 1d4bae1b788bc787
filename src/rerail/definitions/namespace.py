"""Every name of the installation, and who may refer to it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from rerail.definitions.drafts import STAGE_KINDS, Draft, Entry
from rerail.definitions.problems import Problems
from rerail.schemas.base import Model
from rerail.schemas.definitions import TableSettings
from rerail.schemas.projects import Project
from rerail.schemas.selects import Place
from rerail.schemas.stages import published_elsewhere


@dataclass(frozen=True)
class Wanted:
    """The kinds of definition that a name may stand for where it is written."""

    noun: str
    kinds: tuple[str, ...]


STAGES = Wanted("stage", STAGE_KINDS)
STAGES_OR_STORES = Wanted("stage or store", (*STAGE_KINDS, "store"))
SOURCES = Wanted("source", ("source",))
STORES = Wanted("store", ("store",))
TRACKS = Wanted("track", ("track",))
PROCESSES = Wanted("process", ("process",))

_READ_INSTEAD = {"export": "its input", "analysis": "one of its stores"}


@dataclass(frozen=True)
class Declared:
    kind: str
    definition: Model | None = None
    is_in_doubt: bool = False  # a fault hides whether it is shared
    states_strategy: bool = True  # or it may have: an applied table does not tell

    @property
    def is_shared(self) -> bool:
        table = self.definition
        return self.is_in_doubt or (isinstance(table, TableSettings) and table.shared)


class Namespace:
    def __init__(self, drafts: list[Draft], kept: Iterable[Project]) -> None:
        self.incomplete = {draft.name for draft in drafts if not draft.is_complete}
        self.projects = {draft.name for draft in drafts}
        self.names = {
            f"{draft.name}.{entry.name.lower()}": _declared(entry)
            for draft in drafts
            for entry in draft.entries.values()
        }
        self.pools = {pool for draft in drafts for pool in draft.pools}
        self.pools_in_doubt = self.incomplete | {d.name for d in drafts if d.has_faulty_pools}
        stages = (it.stage for draft in drafts for it in draft.entries.values() if it.stage)
        self.published = published_elsewhere(stages)
        self.dbt = {draft.name: draft.dbt.project for draft in drafts if draft.dbt}
        self.has_other_published_names = False  # than SQL that was applied has been bound by
        self.applied_sql: Collection[str] = ()
        for project in kept:
            self.published |= published_elsewhere(project.stages.values())
            self.pools.update(project.pools)
            self.projects.add(project.name)
            self.names |= dict.fromkeys(project.tracks, Declared("track"))
            self.names |= dict.fromkeys(project.processes, Declared("process"))
            self.names |= {n: Declared("store", store) for n, store in project.stores.items()}
            self.names |= {n: Declared(s.kind, s.definition) for n, s in project.stages.items()}


class Lookup:
    """Names as the project `home` writes them. One that will not do is reported, and gives None."""

    def __init__(self, home: str, namespace: Namespace, problems: Problems) -> None:
        self.home = home
        self.namespace = namespace
        self.report = problems.add
        self.warn = problems.warn
        self.near = problems.near

    def qualified(self, name: str) -> str:
        return name if "." in name else f"{self.home}.{name}"

    def find(self, name: str, wanted: Wanted, place: Place, who: str) -> str | None:
        """`who` starts the problem's sentence, as in "Query revenue reads"."""
        full, names = self.qualified(name), self.namespace.names
        declared = names.get(full)
        if declared and declared.kind in wanted.kinds:
            return full
        project = full.partition(".")[0]
        if declared:
            self.report(place, f"{who} {name}, which is {_a(declared.kind)}, not a {wanted.noun}.")
        elif project not in self.namespace.incomplete:
            hint = self.near(name, (n for n in names if names[n].kind in wanted.kinds), self.home)
            if project in self.namespace.projects:
                self.report(
                    place, f"{who} {name}, which is not a {wanted.noun} of {project}.{hint}"
                )
            else:
                hint = hint or " Apply it too."
                self.report(place, f"{who} {name}, but there is no project {project}.{hint}")
        return None

    def root(
        self, name: str, place: Place, who: str, wanted: Wanted = STAGES_OR_STORES
    ) -> str | None:
        """A stage or store to run, with its + if it has one."""
        full = self.find(name.removeprefix("+"), wanted, place, who)
        return f"+{full}" if full and name.startswith("+") else full

    def input(self, name: str, place: Place, label: str) -> str | None:
        return self._table(name, STAGES_OR_STORES, place, f"{label} reads")

    def can_read(self, full: str) -> bool:
        """Whether `input` would have nothing to report."""
        declared = self.namespace.names.get(full)
        return bool(declared and declared.kind in STAGES_OR_STORES.kinds and not self._flaw(full))

    def output(self, name: str, place: Place, label: str) -> str | None:
        return self._table(name, STORES, place, f"{label} writes")

    def pool(self, name: str, place: Place, label: str) -> str:
        full, pools = self.qualified(name), self.namespace.pools
        if full not in pools and full.partition(".")[0] not in self.namespace.pools_in_doubt:
            hint = self.near(name, sorted(pools), self.home) or " Declare it under `pools`."
            self.report(place, f"{label} is in the pool {name}, which does not exist.{hint}")
        return full

    def _table(self, name: str, wanted: Wanted, place: Place, who: str) -> str | None:
        full = self.find(name, wanted, place, who)
        if full is None:
            return None
        if flaw := self._flaw(full):
            self.report(place, f"{who} {name}, {flaw}.")
        return None if self.namespace.names[full].kind in _READ_INSTEAD else full

    def _flaw(self, full: str) -> str | None:
        """Why this stage or store is no table that `home` may use."""
        declared = self.namespace.names[full]
        if instead := _READ_INSTEAD.get(declared.kind):
            return f"{_a(declared.kind)}, which has no table. Read {instead}"
        if not full.startswith(f"{self.home}.") and not declared.is_shared:
            return "which is not shared. Give it `shared: true`"
        return None


def _declared(entry: Entry) -> Declared:
    model = entry.checked.model
    faulty = entry.checked.faulty
    return Declared(
        entry.kind,
        model,
        is_in_doubt=model is None or "shared" in faulty,
        states_strategy="table_strategy" in {*entry.checked.written, *faulty},
    )


def _a(kind: str) -> str:
    return f"an {kind}" if kind[0] in "aeiou" else f"a {kind}"
