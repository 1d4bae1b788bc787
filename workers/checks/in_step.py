"""The checks that a step makes of its own tables, so that rows that fail are not even held."""

from collections.abc import Iterable
from hashlib import sha256

from pydantic_core import to_json

from rerail.schemas.checks import CheckResult, TableCheck
from rerail.schemas.records import Dataset
from rerail.storage import check_results
from rerail.workers.checks.making import Checker
from rerail.workers.runtime.transaction import Transaction
from rerail.workers.stages.target import Target


class StepChecks(Checker):
    def __init__(self, within: Transaction) -> None:
        super().__init__(within.attempt, within.session)
        self._results: list[CheckResult] = []
        self._within = within

    async def check_logic(self) -> None:
        """A model's unit tests, before it is built."""
        stage = self._attempt.stage
        if stage.kind == "model" and not self._within.survey.unbuilt_inputs(stage):
            await self._make_unit_tests(self._within.outputs[stage.name].dataset)

    async def _make_unit_tests(self, table: Dataset) -> None:
        """One that gives `this` needs the table's columns, so it waits for a first build."""
        stage, survey = self._attempt.stage, self._within.survey
        made = {it.digest for it in self._results}
        due = [
            (check, check.test.gives_this)
            for check in self._attempt.catalog.checks.in_step(stage.name)
            if check.test and check.is_unit_test and check.digest not in made
            if table.layout.columns or not check.test.gives_this
        ]
        known = await check_results.of_tables(self._session, [table.id] if due else [])
        inputs = {name: it for name in stage.inputs if (it := survey.input(name))}
        for check, gives_this in due:
            given = [*inputs.values(), *([table] if gives_this else [])]
            basis = sha256(to_json([it.layout.types for it in given])).hexdigest()[:16]
            result = known.get(table.id, check.digest, {table.id: table.position})
            if result and check.is_settled_by(result) and result.basis == basis:
                self.repeat(check, result)
            else:
                result = await self.make(check, inputs | {stage.name: table}, None)
            self._results.append(result.model_copy(update={"basis": basis}))
        self.raise_failed_tests()

    async def check(self, target: Target) -> None:
        before, after = target.table.before, target.table.after
        await self._make_unit_tests(after)
        checks = self._attempt.catalog.checks.in_step(target.name)
        if not (checks := [it for it in checks if not it.is_unit_test]):
            return
        has_same_columns = before.layout.columns == after.layout.columns
        known = await check_results.of_tables(
            self._session, [before.id] if has_same_columns else []
        )
        for check in checks:
            result = known.get(before.id, check.digest, {before.id: before.position})
            if result and check.is_settled_by(result) and not target.counts:
                self.repeat(check, result)
            elif _is_sifted_for(check, target) and (result or _has_only_new_rows(target)):
                result = CheckResult(dataset_id=before.id, digest=check.digest)
            else:
                result = await self.make(check, {target.name: after}, result)
            self._results.append(result)
        self.raise_failed_tests()

    async def record(self, written: Iterable[Dataset]) -> None:
        """With the positions that the step's commit gives its tables."""
        positions = {it.id: {it.id: it.position} for it in written if it.kind == "table"}
        moved = [
            it.model_copy(update={"positions": now})
            for it in self._results
            if (now := positions.get(it.dataset_id)) and now != it.positions
        ]
        await check_results.record(self._session, moved)


def _is_sifted_for(check: TableCheck, target: Target) -> bool:
    """Whether `bad_rows` has kept out the arriving rows that fail it."""
    wanted = check.definition
    is_of_row = bool(wanted.not_null or wanted.values)
    return target.is_sifted and is_of_row and wanted.severity == "error"


def _has_only_new_rows(target: Target) -> bool:
    return target.how.replaces_all_rows or not target.table.before.built
