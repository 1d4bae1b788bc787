"""What one database has on record about some stages and their inputs, in one snapshot. Pure."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import reduce
from hashlib import sha256
from operator import or_
from typing import Annotated

from pydantic import BeforeValidator, Field, JsonValue
from pydantic_core import to_json

from rerail.schemas.addresses import Addresses
from rerail.schemas.base import Model
from rerail.schemas.contracts import MOVING_DATE, Contract
from rerail.schemas.decisions import Change, InputChange, Rebuilds, Situation
from rerail.schemas.definitions import CUMULATIVE
from rerail.schemas.records import Dataset, DatasetKey, ExportedFile, Positions
from rerail.schemas.schedules import TICK_PARAMS
from rerail.schemas.stages import Stage
from rerail.schemas.tables import View


def change_of(names: list[str]) -> Change:
    return reduce(or_, (Change[name] for name in names), Change.NONE)


WARNINGS = "warnings"  # in the state of a run: those of its own that still hold


class Read(Model):
    """A position that a run read, and what has happened to that table since."""

    dataset_id: int
    is_copied: bool  # the id and the position are those in Rerail's own database
    position: int
    definition_id: str = ""
    change: Annotated[Change, BeforeValidator(change_of)] = Change.NONE
    undo_heaps: tuple[int, ...] = ()  # whose undo tables hold the rows that went or came back since
    # The earlier loads that stood undone there, and stand again, each with its lapses.
    redone: dict[int, str] = Field(default_factory=dict)


class LastLoad(Model):
    """A writer's newest load in a table that has not been undone."""

    id: int
    contract: Contract
    is_cleared: bool  # its rows have since been dropped, swept or overwritten by another writer
    file: ExportedFile | None
    rows: int  # that it inserted
    step_id: int
    execution_id: int
    ended_at: datetime
    state: dict[str, JsonValue]
    reads: tuple[Read, ...]

    @property
    def positions(self) -> Positions:
        return Positions(
            tables={it.dataset_id: it.position for it in self.reads if not it.is_copied},
            originals={it.dataset_id: it.position for it in self.reads if it.is_copied},
        )


class Standing(Model):
    """How one writer stands in one table."""

    last: LastLoad | None = None
    others: dict[str, Contract] = Field(default_factory=dict)  # the other writers that have rows

    @property
    def own(self) -> LastLoad | None:
        """The last load, if its rows are still there."""
        return None if self.last is None or self.last.is_cleared else self.last


@dataclass
class Survey:
    addresses: Addresses
    datasets: dict[DatasetKey, Dataset]
    standings: dict[tuple[str, str], Standing]  # by the names of the stage and the table
    last_undo: int = 0  # a serial
    time_zone: str = ""

    def table(self, name: str) -> Dataset | None:
        return self.datasets.get(self.addresses.of(name).key)

    def input(self, name: str) -> Dataset | None:
        found = (self.datasets.get(address.key) for address in self.addresses.of_input(name))
        return next((it.over(self.datasets) for it in found if it and it.built), None)

    def outdated_views(self, stage: Stage) -> list[str]:
        """The inputs that it cannot read as they stand."""
        return [
            name
            for name, how in stage.inputs.items()
            if (it := self.input(name)) and it.layout.view and (it.is_outdated or how.load != "all")
        ]

    def unbuilt_inputs(self, stage: Stage) -> list[str]:
        return [name for name in stage.inputs if not self.input(name)]

    def standing(self, stage: str, table: str) -> Standing:
        return self.standings.get((stage, table)) or Standing()

    def read_of(self, stage: str, table: str, name: str) -> Read | None:
        """How far a stage's rows in a table have come in one of its inputs."""
        last, dataset = self.standing(stage, table).own, self.input(name) or self.table(name)
        if last is None or dataset is None:
            return None
        # Windows leave out rows that their position covers, so no other load goes on from there.
        if last.contract.shape.load == "window" != self.addresses.catalog.stages[stage].load:
            return None
        is_copied = dataset.original is not None
        wanted = (dataset.original[0] if dataset.original else dataset.id, is_copied)
        return next((it for it in last.reads if (it.dataset_id, it.is_copied) == wanted), None)

    def leftovers(self, stage: str, table: str, *, even_histories: bool = False) -> dict[str, bool]:
        """The ids of the former writers whose rows leave a table with this stage's next run.

        With each, whether it was a history that appended or merged them.
        """
        if not (others := self.standing(stage, table).others):
            return {}
        catalog, leaving = self.addresses.catalog, {}
        keeps_histories = catalog.keeps_former_histories(table) and not even_histories
        for writer in sorted(others.keys() - {*map(catalog.id_of, catalog.writers[table])}):
            then = others[writer]
            is_history = then.history or (writer, catalog.id_of(table)) in catalog.adoptions
            is_at_stake = is_history and then.shape.strategy in CUMULATIVE
            if not (is_at_stake and keeps_histories):
                leaving[writer] = is_at_stake
        return leaving

    def situation(
        self, stage: Stage, table: str, params: Mapping[str, str] | None, rebuilds: Rebuilds
    ) -> Situation:
        """Without `params`, those of the last run are meant."""
        catalog, placement = self.addresses.catalog, self.addresses.placement
        last, dataset = self.standing(stage.name, table).own, self.table(table)
        then = last.contract if last else None
        now = catalog.contract(stage.name, table, placement, then)
        then = then and then.as_seen_by(now)
        of_run: dict[str, object] = {"time_zone": self.time_zone}
        if params:
            of_run |= fields_from_params(stage, table, params)
        elif then and params is None:
            of_run |= {"params": then.params, "window": then.window}
        if any(it.is_volatile for it in map(self.input, stage.inputs) if it):
            of_run["is_volatile"] = True
        now = now.model_copy(update=of_run)
        if placement and catalog.table(table) and placement.overwrites(catalog.area(stage.name)):
            rebuilds = "everything"
        leftovers = self.leftovers(stage.name, table)
        situation = Situation(
            name=stage.name,
            now=now,
            then=then,
            rebuilds=rebuilds,
            rows=dataset.rows if dataset else 0,
            track=placement.track if placement else None,
            unbuilt_input=next(iter(self.unbuilt_inputs(stage)), None),
            outdated_view=next(iter(self.outdated_views(stage)), None),
            leftovers=next(map(catalog.name_of, leftovers), None),
            leftover_history=next(map(catalog.name_of, filter(leftovers.get, leftovers)), None),
        )
        if last is None:
            return situation
        if dataset and dataset.layout.view:
            return replace(situation, inputs=self._changes_beneath(stage, dataset.layout.view))
        return replace(situation, inputs=self._changes(stage, table, last, now))

    def _changes_beneath(self, stage: Stage, view: View) -> list[InputChange]:
        """A view is made from no rows, so it records no reads."""
        seen = {it.definition_id: it for it in view.inputs.values()}

        def change(found: Dataset | None) -> Change:
            if found is None or (it := seen.get(found.definition_id)) is None:
                return Change.NONE
            if it.scope != found.scope:
                return Change.UNREAD
            return Change.NONE if it.columns == found.layout.columns else Change.RESHAPED

        return [InputChange(name, change(self.input(name))) for name in stage.inputs]

    def _changes(
        self, stage: Stage, table: str, last: LastLoad, now: Contract
    ) -> list[InputChange]:
        catalog, changes = self.addresses.catalog, []
        overwritten = {*last.contract.overwritten_inputs} & {*now.overwritten_inputs}
        for name, it in stage.inputs.items():
            if catalog.is_virtual(name):
                change = Change.UNKNOWN
            elif (read := self.read_of(stage.name, table, name)) is None:
                change = Change.UNREAD
            else:
                change = read.change
                # The stage may follow a table row by row, but not also through a view of it.
                for behind in catalog.behind(name):
                    if (through := self.read_of(stage.name, table, behind)) and through.change:
                        change |= Change.ROWS
            is_overwritten = catalog.id_of(name) in overwritten
            changes.append(InputChange(name, change, it.load != "all", is_overwritten))
        behind_virtual = (
            InputChange(name, read.change)
            for read in last.reads
            if read.change and (name := catalog.name_of(read.definition_id)) not in stage.inputs
        )
        return [*changes, *behind_virtual]


def fields_from_params(stage: Stage, table: str, params: Mapping[str, str]) -> dict[str, object]:
    """Those of a contract that a run's parameters fill in."""

    def digest(names: set[str]) -> str:
        read = sorted((name, params[name]) for name in names & params.keys())
        return sha256(to_json(read)).hexdigest()[:16] if read else ""

    has_window = stage.load == "window" and params.keys() >= {*TICK_PARAMS}
    names = stage.params_read(table, params)
    reads_clock = any(MOVING_DATE.match(params[name]) for name in names & params.keys())
    window = tuple(map(params.get, TICK_PARAMS)) if has_window else None
    fields = {"params": digest(names), "window": window}
    return {**fields, **({"is_volatile": True} if reads_clock else {})}
