"""All definitions at one version, and what follows from them together."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property

from pydantic import Field

from rerail.schemas.base import Model
from rerail.schemas.branches import Branch
from rerail.schemas.checks import Checks
from rerail.schemas.contracts import Contract
from rerail.schemas.definitions import (
    Store,
    TableSettings,
    Track,
)
from rerail.schemas.destinations import Area, Destination
from rerail.schemas.errors import StrategyGoneError
from rerail.schemas.names import CONSOLE_PROJECT, matching
from rerail.schemas.projects import ProcessModel, Project
from rerail.schemas.schedules import Schedule
from rerail.schemas.stages import Stage, published_elsewhere
from rerail.schemas.strategies import DataStrategy
from rerail.schemas.tables import FILE, Layout
from rerail.schemas.watched import Watched

_ALWAYS_ACCEPTED = 2**31  # as a version

# A B-tree refuses long values, so only these are indexed without being asked.
_SHORT_TYPES = ("smallint", "integer", "bigint", "numeric", "uuid", "date", "timestamp", "boolean")


class Catalog(Model):
    """Every project of an installation, at one version."""

    projects: dict[str, Project] = Field(default_factory=dict)
    # Data and history go by id, so that a name is only a label. A definition's id is the full name
    # that it was first applied under. These are the names that a rename has given another.
    ids: dict[str, str] = Field(default_factory=dict)
    # The ids of each stage, removed or not, and table in which derived rows became a history's.
    adoptions: tuple[tuple[str, str], ...] = ()
    branch: Branch | None = None  # None for production's

    def id_of(self, name: str) -> str:
        return self.ids.get(name, name)

    def name_of(self, id_: str) -> str:
        return self._renamed.get(id_, id_)

    def published_name(self, name: str) -> str:
        """What readers call a table in production: schema.table."""
        stage = self.stages.get(name)
        return (stage and stage.published_as) or name

    @cached_property
    def published_elsewhere(self) -> dict[str, str]:
        return published_elsewhere(self.stages.values())

    @cached_property
    def own_schemas(self) -> set[str]:
        """Those in which production's tables are published."""
        elsewhere = (name.partition(".")[0] for name in self.published_elsewhere)
        return {*self.projects, *elsewhere} - {CONSOLE_PROJECT}

    @cached_property
    def _renamed(self) -> dict[str, str]:
        return {id_: name for name, id_ in self.ids.items()}

    def with_projects(self, projects: Iterable[Project]) -> "Catalog":
        by_name = {it.name: it for it in projects}
        return Catalog(projects=by_name, ids=self.ids, adoptions=self.adoptions)

    def with_stages(self, stages: Mapping[str, Stage]) -> "Catalog":
        """Each of its stages replaced by the one of that name."""
        return self.with_projects(
            it.model_copy(update={"stages": {name: stages[name] for name in it.stages}})
            for it in self.projects.values()
        )

    def with_contracts(
        self, revise: Callable[[str, str, Contract], dict[str, object]]
    ) -> "Catalog":
        """`revise` gives the fields to change in the contract of a stage for a table."""
        revised: dict[str, Stage] = {}
        for name, stage in self.stages.items():
            for table, contract in stage.contracts.items():
                if update := revise(name, table, contract):
                    latest = revised.get(name, stage)
                    contracts = latest.contracts | {table: contract.model_copy(update=update)}
                    revised[name] = latest.model_copy(update={"contracts": contracts})
        return self.with_stages(self.stages | revised) if revised else self

    def as_branch(self, branch: Branch) -> "Catalog":
        return self.model_copy(update={"branch": branch})

    @cached_property
    def without_branch(self) -> "Catalog":
        return self.with_projects(self.projects.values())

    def target_id(self, name: str) -> str:
        """What its executions go by. Those of a branch are none of production's."""
        return self.id_of(name) + (f" in {self.branch.scope}" if self.branch else "")

    @cached_property
    def stages(self) -> dict[str, Stage]:
        return {name: s for p in self.projects.values() for name, s in p.stages.items()}

    @cached_property
    def tracks(self) -> dict[str, Track]:
        return {name: t for p in self.projects.values() for name, t in p.tracks.items()}

    @cached_property
    def stores(self) -> dict[str, Store]:
        return {name: s for p in self.projects.values() for name, s in p.stores.items()}

    @cached_property
    def processes(self) -> dict[str, ProcessModel]:
        return {name: m for p in self.projects.values() for name, m in p.processes.items()}

    @cached_property
    def checks(self) -> Checks:
        return Checks(self)

    @cached_property
    def writers(self) -> dict[str, list[str]]:
        """For each table or export, the stages that write it: itself, unless it is a store."""
        writers: dict[str, list[str]] = {name: [] for name in self.stores}
        for name in sorted(self.stages):
            for output in self.stages[name].outputs:
                writers.setdefault(output, []).append(name)
        return writers

    @cached_property
    def upstream(self) -> dict[str, list[str]]:
        """For each stage, those that write its inputs."""
        return {
            name: sorted({writer for read in stage.inputs for writer in self.writers.get(read, ())})
            for name, stage in self.stages.items()
        }

    def upstream_of(
        self, stages: Iterable[str], through: Callable[[str], bool] = lambda _: True
    ) -> set[str]:
        """At any remove, as far as each stage on the way is one to go `through`."""
        found, waiting = set[str](), [*stages]
        while waiting:
            new = {*filter(through, self.upstream[waiting.pop()])} - found
            found |= new
            waiting += new
        return found

    def with_virtual_inputs(self, stage: str) -> list[Stage]:
        names = sorted(self.upstream_of([stage], self.leaves_no_table))
        return [self.stages[it] for it in (stage, *names)]

    @cached_property
    def readers(self) -> dict[str, list[str]]:
        """For each stage, those that read what it writes."""
        readers: dict[str, list[str]] = {name: [] for name in self.stages}
        for name in sorted(self.stages):
            for writer in self.upstream[name]:
                readers[writer].append(name)
        return readers

    @cached_property
    def names(self) -> set[str]:
        return {*self.stages, *self.stores, *self.tracks, *self.processes}

    @cached_property
    def strategies(self) -> dict[str, DataStrategy]:
        return {name: s for p in self.projects.values() for name, s in p.strategies.items()}

    @cached_property
    def pools(self) -> dict[str, int]:
        return {name: size for p in self.projects.values() for name, size in p.pools.items()}

    @cached_property
    def watched(self) -> dict[str, Watched]:
        return {**self.tracks, **{name: it.definition for name, it in self.processes.items()}}

    @cached_property
    def schedules(self) -> dict[str, Schedule]:
        return {name: it.schedule for name, it in self.watched.items() if it.schedule}

    @cached_property
    def has_alerts(self) -> bool:
        listeners: list[Project | Watched] = [*self.projects.values(), *self.watched.values()]
        return any(it.on_problem for it in listeners)

    def destination(self, name: str) -> Destination | None:
        """Of a track. None means each project's own schema."""
        track = self.tracks[name]
        if self.branch:  # it has schemas of its own
            return None
        if track.replicate:
            strategy = track.replicate.strategy
        elif track.data_strategy is None:
            return None
        elif track.data_strategy in self.strategies:
            strategy = self.strategies[track.data_strategy]
        else:
            raise StrategyGoneError(
                f"The data strategy {track.data_strategy} of {name} has been deleted. "
                "Give the track another."
            )
        own = re.sub(r"\W", "_", self.id_of(name))  # so a rename moves no data
        extracted, processed = strategy.extracted, strategy.processed
        schemas: dict[Area, str] = {
            "extracted": track.extracted_schema or extracted.schema_name or f"{own}_extracted",
            "processed": track.processed_schema or processed.schema_name or f"{own}_processed",
        }
        return Destination.under(strategy, track.data_strategy, name, schemas, self.id_of(name))

    def resource(self, name: str, destination: Destination | None) -> str:
        """What executions take turns at. An export has the same files wherever its input is."""
        id_ = self.target_id(name)
        if destination is None or (name in self.stages and self.stages[name].kind == "export"):
            return id_
        return destination.by_id.resource(id_, self.area(name))

    def is_made_for_each_run(self, name: str, destination: Destination | None) -> bool:
        return bool(destination and self.table(name) and destination.is_per_run(self.area(name)))

    def area(self, name: str) -> Area:
        stages = (self.stages[it] for it in self.writers.get(name, [name]) if it in self.stages)
        is_source = any(stage.kind == "source" for stage in stages)
        return "extracted" if is_source else "processed"

    def table(self, name: str) -> TableSettings | None:
        """The settings of a source, a query or a store."""
        definition = self.stages[name].definition if name in self.stages else self.stores[name]
        return definition if isinstance(definition, TableSettings) else None

    def stages_meant_by(self, name: str) -> list[str]:
        """The stage itself, a store's analyses, or the stages that a pattern matches."""
        return self.writers[name] if name in self.stores else matching(name, self.stages)

    def is_virtual(self, name: str) -> bool:
        table = self.table(name)
        return table is not None and table.table_strategy == "virtual"

    def is_view(self, name: str) -> bool:
        table = self.table(name) if name in self.stages else None
        return table is not None and table.table_strategy == "view"

    def behind(self, name: str) -> Collection[str]:
        """The tables that a view reads, also through other views."""
        return self.stages[name].inputs if self.is_view(name) else ()

    def leaves_no_table(self, stage: str) -> bool:
        return any(map(self.is_virtual, self.stages[stage].outputs))

    @cached_property
    def lookups(self) -> dict[str, list[tuple[str, ...]]]:
        """For each table, the columns by which incremental runs find some of its rows."""
        found: dict[str, list[tuple[str, ...]]] = {}
        for stage in self.stages.values():
            if stage.kind == "source" and stage.definition.cursor:
                found.setdefault(stage.name, []).append(stage.definition.key)
            for name, it in stage.inputs.items():
                if by := it.by or ((it.column,) if it.column else ()):
                    for table in (*stage.outputs, *(() if self.is_overwritten(name) else [name])):
                        found.setdefault(table, []).append(by)
        return found

    def indexes(self, table: str, layout: Layout) -> tuple[tuple[str, ...], ...]:
        """Those that it lists, and those that incremental runs need, given its columns and key."""
        settings = self.table(table)
        short = {column.name for column in layout.columns if column.type.startswith(_SHORT_TYPES)}
        lookups = (by for by in self.lookups.get(table, ()) if layout.key[: len(by)] != by)
        listed = settings.indexes if settings else ()
        by_file = [(FILE,)] if getattr(settings, "changed_files", None) == "replace" else []
        return tuple(dict.fromkeys([*listed, *filter(short.issuperset, lookups), *by_file]))

    @cached_property
    def readers_of_new_rows(self) -> dict[str, list[Stage]]:
        found: dict[str, list[Stage]] = {}
        for stage in self.stages.values():
            for name in (name for name, it in stage.inputs.items() if it.load == "new"):
                found.setdefault(name, []).append(stage)
        return found

    def is_overwritten(self, table: str) -> bool:
        """Whether a run of one of its writers replaces all the rows that this has there."""
        writers = (self.stages[writer] for writer in self.writers[table])
        return any(not stage.contracts[table].shape.keeps_rows for stage in writers)

    def is_history(self, name: str) -> bool:
        """Of a table, whether any writer's rows are; of an analysis, whether any of its own are."""
        if name in self.stores:
            return any(self.stages[it].contracts[name].history for it in self.writers[name])
        return any(contract.history for contract in self.stages[name].contracts.values())

    def keeps_former_histories(self, table: str) -> bool:
        """Whether a history's rows stay in a table when their stage no longer writes it."""
        if table in self.stages:
            return self.is_history(table) and not self.is_overwritten(table)
        store = self.stores[table]
        piles_up = store.table_strategy == "scd2" or (store.keeps_rows and not store.delete_missing)
        return piles_up if store.history is None else store.history

    def contract(
        self, stage: str, table: str, destination: Destination | None, then: Contract | None = None
    ) -> Contract:
        """After the data strategy applies. `then` is the contract of the rows that are there."""
        own, settings = self.stages[stage].contracts[table], self.table(table)
        # A fork's rows are copies, so any edit goes ahead, and `diff` shows what became of them.
        if self.branch and table in self.branch.forks:
            return own.model_copy(update={"accepted_in": _ALWAYS_ACCEPTED})
        if destination is None or settings is None:
            return own
        if destination.overwrites(self.area(stage)):
            shape = own.shape.model_copy(update={"strategy": "overwrite", "inputs": {}})
            return own.model_copy(update={"history": False, "shape": shape, "follows": "nothing"})
        # Rows that outlive their input, or expire before it, are not what a rebuild would give.
        has_expired = then is not None and then.history and then.shape == own.shape
        if settings.history is None and own.shape.load in ("new", "window"):
            return own.model_copy(
                update={"history": own.history or destination.expires or has_expired}
            )
        return own
