"""One run of a stage: what it sees, the tables that it writes, and its commit."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_

from pydantic import JsonValue

from rerail.schemas.decisions import Decision, InputChange, Situation, decide, weightiest
from rerail.schemas.definitions import Retention
from rerail.schemas.errors import StepError
from rerail.schemas.executions import StepResult
from rerail.schemas.records import Dataset, Load, Positions
from rerail.schemas.surveys import WARNINGS, LastLoad
from rerail.schemas.tables import LoadedFile
from rerail.storage import changesets, files, placed, runs
from rerail.workers.checks.in_step import StepChecks
from rerail.workers.incremental import by_tick, changed, new, window
from rerail.workers.incremental.extent import Extent, Increment
from rerail.workers.runtime.transaction import Transaction
from rerail.workers.stages.target import Target, Written

_MADE_UP = "Its window is not loaded now: another run has made it up, or is going to."


class StageRun:
    def __init__(self, within: Transaction, situations: Mapping[str, Situation]) -> None:
        self.attempt = within.attempt
        self.session = within.session
        self.survey = within.survey
        self.outputs = within.outputs
        self.situations = dict(situations)
        stage = self.attempt.stage
        self.inputs: dict[str, Dataset] = {
            name: found for name in stage.inputs if (found := self.survey.input(name))
        }
        lasts = (self.survey.standing(stage.name, name).own for name in stage.outputs)
        self.last: LastLoad | None = max(filter(None, lasts), key=lambda it: it.id, default=None)
        self.state: dict[str, JsonValue] = dict(self.last.state) if self.last else {}
        self.targets: dict[str, Target] = {}
        self.files: Sequence[LoadedFile] = ()
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self.checks = StepChecks(within)
        self._transaction = within
        self._decisions: dict[str, Decision] = {}
        self._written: list[tuple[Written, Retention]] = []

    async def align_views(self) -> None:
        """Have users' views show its inputs as it sees them, where that is not as published."""
        await changesets.align_views(self.session, self.inputs.values())

    def decide(self, output: str, outside: InputChange | None = None) -> Decision:
        """`outside` is what a source or an export has found beyond the database."""
        situation = self.situations[output]
        if outside:
            situation = self.situations[output] = replace(
                situation, inputs=[*situation.inputs, outside]
            )
        decision = self._decisions[output] = decide(situation)
        if decision.action == "refuse":
            raise StepError(decision.why)
        self.notes += (it for it in _notes(situation, decision) if it not in self.notes)
        return decision

    async def target(self, output: str, outside: InputChange | None = None) -> Target:
        """Decide what becomes of one of its tables."""
        decision, extent = self.decide(output, outside), Extent()
        increment = Increment(self.session, self.survey, self.attempt.stage, output)
        if decision.action == "increment":
            match increment.stage.load:
                case "new":
                    extent = await new.extent(increment)
                case "changed":
                    extent = await changed.extent(increment)
                case "window":
                    extent = await window.extent(increment, self.situations[output])
                case "all":
                    is_resumed = self.attempt.claim.resumes > 0
                    extent = by_tick.extent(self.situations[output], is_resumed=is_resumed)
                    if extent.is_empty:
                        self.notes.append(_MADE_UP)
        self.situations[output] = await window.noted(increment, self.situations[output], decision)
        target = Target(self._transaction, output, self.situations[output], decision, extent)
        self.targets[output] = target
        self.notes += filter(None, [target.note_on_former_writers()])
        return target

    def target_as(self, output: str, decision: Decision) -> Target:
        """For a write that is asked for, whatever has become of the inputs."""
        self._decisions[output] = decision
        target = Target(self._transaction, output, self.situations[output], decision, Extent())
        self.targets[output] = target
        return target

    def add(self, written: Written, retention: Retention) -> None:
        self._written.append((written, retention))

    async def commit(self) -> StepResult:
        for target in self.targets.values():
            await target.settle()
        checks = await self._checked()
        for target in self.targets.values():
            await target.table.index()
        for target in self.targets.values():
            self.add(await target.finish(), target.how.settings)
            self.notes += filter(None, [target.note_on_descriptions()])
        action = weightiest([*self._decisions.values()]).action
        if self.warnings:  # they hold until a run has work and gives none
            self.state[WARNINGS] = [*self.warnings]
        elif action != "skip":
            self.state.pop(WARNINGS, None)
        is_view = self.attempt.catalog.is_view(self.attempt.stage.name)  # and made from no rows
        read = () if is_view else self.inputs.values()
        reads = reduce(or_, (it.positions for it in read), Positions())
        loads = [it.load for it, _ in self._written if it.dataset.kind != "virtual"]
        is_recorded = bool(loads) and (
            any(load.changed for load in loads) or self._has_moved(loads, reads)
        )
        changeset = self.attempt.claim.changeset if is_recorded else None
        datasets = [_after(*written, reads, changeset) for written in self._written]
        result = StepResult(
            action=action,
            changed=any(it.alters_data for it, _ in self._written) or await self._has_taken_over(),
            outputs=[it.output for it, _ in self._written],
            files=self.files,
            notes=self.notes,
            warnings=[*self.warnings, *checks.warnings],
            samples=checks.samples,
            tests=checks.tests,
        )
        record = runs.Commit(result, is_recorded, self.state, datasets)
        if is_recorded:
            record.loads, record.reads = loads, reads
        await self._transaction.record(record)
        await checks.record(datasets)
        if self.attempt.stage.kind == "source" and record.loads:
            load = record.loads[0]  # that of its rejects comes second
            is_afresh = (load.rebuild or load.is_whole) and not self.attempt.stage_work.retracts
            if self.files or is_afresh:
                await files.add(self.session, load, self.files)
        if expiring := [dataset.id for dataset in datasets if dataset.expiry]:
            home, step = self.attempt.database, self.attempt.claim.id
            await placed.note_expiries(home, self.session, step, expiring)
        return result

    async def _checked(self) -> StepChecks:
        checks = self.checks
        if due := [it for name in self.targets for it in self.attempt.catalog.checks.in_step(name)]:
            seen = [*self.inputs.values()]
            if any(it.is_volatile or it.test for it in due):
                tables = (it.table for it in self.targets.values())
                seen += (it.after.model_copy(update={"position": it.serial}) for it in tables)
            await changesets.align_views(self.session, seen)  # a function in a check may read them
            for target in self.targets.values():
                await checks.check(target)
        return checks

    async def _has_taken_over(self) -> bool:
        """Whether held rows of another execution are to be published as this run's."""
        held = (it.dataset.id for it in self.outputs.values() if it.dataset.changeset)
        writer = self.attempt.claim.stage_id or ""
        return any([await changesets.has_changed_rows(self.session, it, writer) for it in held])

    def _has_moved(self, loads: Sequence[Load], reads: Positions) -> bool:
        """Whether the next run has to start from this one, though no row has changed."""
        if self.last is None or self.files or self.state != self.last.state:
            return True
        written = (it.dataset for it, _ in self._written)
        if any((it.grants, it.comments) != (it.granted, it.commented) for it in written):
            return True
        if all(decision.action == "skip" for decision in self._decisions.values()):
            return False
        # No contract has the parameters of a virtual input, so only this record can tell them.
        virtual = self.attempt.catalog.with_virtual_inputs(self.attempt.stage.name)[1:]
        if any(sql.params for it in virtual for sql in it.selects.values()):
            return True
        return reads != self.last.positions or any(
            load.swept or not (load.contract and load.contract.is_like(situation.then))
            for load, situation in zip(loads, self.situations.values(), strict=True)
        )


def _after(
    written: Written, retention: Retention, reads: Positions, changeset: str | None
) -> Dataset:
    dataset, load, _ = written
    changes = {name: getattr(retention, name) for name in Retention.model_fields}
    changes |= {"built": True, "position": load.id if load.changed else dataset.position}
    if dataset.kind == "virtual":
        changes["made_from"] = (dataset.made_from or Positions()) | reads
    elif changeset:
        changes |= {
            "changeset": changeset,
            "standing_bytes": dataset.standing_bytes + load.undo_bytes,
        }
    return dataset.model_copy(update=changes)


def _notes(situation: Situation, decision: Decision) -> list[str]:
    """Where a run does more, or less, than one may expect of it."""
    if situation.then is None or decision.is_asked:
        return []
    afresh = f"To start it afresh: {situation.command('rebuild')}"
    if decision.action == "rebuild":
        shape = situation.now.shape
        builds_on_its_rows = shape.load != "all" or (shape.origin and shape.keeps_rows)
        is_unusual = builds_on_its_rows or situation.then.history
        return [f"Rebuilt, since {decision.why}."] if is_unusual else []
    notes = {
        f"It keeps its rows, and its new definition applies from now on. {afresh}": (
            situation.is_edited
        ),
        "It read an input again, and appends no row that it has already.": (
            decision.rereads and situation.now.shape.appends
        ),
        "It keeps the rows that it made from rolled-back ones.": bool(situation.undone_rows),
    }
    return [note for note, applies in notes.items() if applies]
