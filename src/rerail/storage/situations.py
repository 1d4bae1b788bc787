"""Completes a survey into what `decide` needs. Runs, plans, `status` and `apply` all come here."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Self

from rerail.ledger import rollbacks
from rerail.postgres import Database, Executor
from rerail.schemas.addresses import Addresses
from rerail.schemas.contracts import Loaded
from rerail.schemas.decisions import Rebuilds, Situation, Undone, decide
from rerail.schemas.destinations import HOME
from rerail.schemas.records import Dataset
from rerail.schemas.schedules import TICK_PARAMS
from rerail.schemas.stages import Stage
from rerail.schemas.surveys import Survey
from rerail.schemas.windows import without
from rerail.storage import coverage, datasets, surveys
from rerail.storage.lineage import Lineage, Taken


class Situations:
    def __init__(self, survey: Survey, home: Executor, warehouse: Executor) -> None:
        self.survey = survey
        self._home = home
        self.warehouse = warehouse
        self._catalog = survey.addresses.catalog
        self._lineage = Lineage(warehouse, survey.last_undo)
        if survey.addresses.site != HOME:  # where a rollback of an original leaves no mark
            self._lineage = Lineage(warehouse, home=Lineage(home))

    @classmethod
    async def before_run(
        cls,
        home: Database,
        warehouse: Database | None,
        addresses: Addresses,
        stages: Sequence[Stage],
        reader: surveys.Reader = surveys.PUBLISHED,
    ) -> Self:
        """As a run would find them that started now. No `warehouse` is one that it would create."""
        survey = Survey(addresses, {}, {})
        if warehouse:
            survey = await surveys.survey(warehouse, addresses, stages, reader=reader)
        if addresses.site != HOME or warehouse is None:
            lacking = {name for it in stages for name in it.inputs if not survey.input(name)}
            at_home = await surveys.survey(home, Addresses(addresses.catalog), (), lacking)
            for name in lacking:
                if found := at_home.input(name):  # the run would copy it
                    copy = found.model_copy(update={"original": (found.id, found.position)})
                    survey.datasets[addresses.of_input(name)[-1].key] = copy
        return cls(survey, home, warehouse or home)

    async def of(
        self, stage: Stage, params: Mapping[str, str] | None, rebuilds: Rebuilds = "nothing"
    ) -> dict[str, Situation]:
        """By output. Without `params`, those of its last run are meant."""
        found = {}
        for table in stage.outputs:
            await self._follow_copies(stage.name, table)
            situation = self.survey.situation(stage, table, params, rebuilds)
            if situation.now.shape.load == "window":
                situation = await self._with_coverage(situation, stage, table)
            elif stage.may_load_by_tick(table, situation.now):
                situation = await self._with_ticks(situation, stage, table, params)
            if situation.now.history and stage.inputs:
                situation = await self._with_undone_rows(situation, stage, table)
            if self.survey.standing(stage.name, table).others and (
                situation.is_edited or decide(situation).action == "refuse"
            ):
                situation = replace(situation, rows=await self.own_rows(stage.name, table))
            found[table] = situation
        return found

    async def own_rows(self, stage: str, table: str) -> int:
        dataset, standing = self.survey.table(table), self.survey.standing(stage, table)
        if dataset is None or standing.own is None:
            return 0
        if not standing.others:
            return dataset.rows
        return await datasets.rows_of(self.warehouse, dataset, self._catalog.id_of(stage))

    async def _follow_copies(self, stage: str, table: str) -> None:
        standing = self.survey.standing(stage, table)
        if (last := standing.own) and (copied := [it for it in last.reads if it.is_copied]):
            reads = [it for it in last.reads if not it.is_copied]
            reads += await surveys.with_changes(self._home, copied)
            self.survey.standings[stage, table] = standing.model_copy(
                update={"last": last.model_copy(update={"reads": tuple(reads)})}
            )

    async def _with_coverage(self, situation: Situation, stage: Stage, table: str) -> Situation:
        now = situation.now
        found = await coverage.read(self._home, self.warehouse, self.survey, stage, table, now)
        if found.own:  # so `today` is another window tomorrow
            now = now.model_copy(update={"window": found.own.bounds})
        return replace(situation, now=now, coverage=found)

    async def _with_ticks(
        self, situation: Situation, stage: Stage, table: str, params: Mapping[str, str] | None
    ) -> Situation:
        last = self.survey.standing(stage.name, table).last
        loaded = last.contract.loaded if last and last.contract.shape.load == "all" else None
        window = situation.now.window
        if params and params.keys() >= {*TICK_PARAMS}:
            window = params["start"], params["end"]
        elif loaded is None:
            return situation
        if last is None and table in stage.selects:  # SQL shows that it reads `start` beforehand
            loaded = Loaded(covered=(), settled=())
        fields = {"window": window, "loaded": loaded, "reads_its_window": True}
        now = situation.now.model_copy(update=fields)
        found = await coverage.read_by_tick(self._home, self.survey, stage, table, now)
        if found.own is None:
            now = now.model_copy(update={"window": None})
        elif now.shape.appends and not without([found.own], found.made_up or ()):
            found = replace(found, own=None)  # a resume or a backfill would double its rows
        return replace(situation, now=now, coverage=found)

    async def _with_undone_rows(self, situation: Situation, stage: Stage, table: str) -> Situation:
        for name in stage.inputs:
            if found := self.survey.input(name):
                positions = found.positions
                reads = [(*it, False) for it in positions.tables.items()]
                reads += [(*it, True) for it in positions.originals.items()]
                if await self._lineage.undone_behind(reads):
                    situation = replace(situation, input_with_undone_rows=name)
                    break
        if situation.then and (own := self.survey.table(table)):
            stage_id = self._catalog.id_of(stage.name)
            if taken := await self._lineage.first_taken(own.id, own.position, stage_id):
                since = await self._taken_since_accept(situation, own, stage_id)
                origin, _, execution = since or taken
                undone = Undone(self._catalog.name_of(origin), execution, since is not None)
                situation = replace(situation, undone_rows=undone)
        return situation

    async def _taken_since_accept(
        self, situation: Situation, own: Dataset, stage_id: str
    ) -> Taken | None:
        """Counting only the rollbacks that came after the `apply --accept` which is pending."""
        if not situation.is_accepted:
            return None
        step = await rollbacks.first_step_since(self._home, situation.now.accepted_in)
        if step is None:
            return None
        return await self._lineage.from_step(step).first_taken(own.id, own.position, stage_id)
