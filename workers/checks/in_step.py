"""The checks that a step makes of its own tables, so that rows that fail are not even held."""

from collections.abc import Iterable

from rerail.schemas.checks import CheckResult, TableCheck
from rerail.schemas.records import Dataset
from rerail.storage import check_results
from rerail.workers.checks.kinds import Finding
from rerail.workers.checks.making import Checker
from rerail.workers.runtime.transaction import Transaction
from rerail.workers.stages.target import Target


class StepChecks(Checker):
    def __init__(self, within: Transaction) -> None:
        super().__init__(within.attempt, within.session)
        self._results: list[CheckResult] = []

    async def check(self, target: Target) -> None:
        if not (checks := self._attempt.catalog.checks.in_step(target.name)):
            return
        before, after = target.table.before, target.table.after
        has_same_columns = before.layout.columns == after.layout.columns
        known = await check_results.of_tables(
            self._session, [before.id] if has_same_columns else []
        )
        for check in checks:
            result = known.get(before.id, check.digest, {before.id: before.position})
            if result and check.is_settled_by(result) and not target.counts:
                self.report(check, Finding(result.problem))
            elif _is_sifted_for(check, target) and (result or _has_only_new_rows(target)):
                result = CheckResult(dataset_id=before.id, digest=check.digest)
            else:
                result = await self.make(check, {target.name: after}, result)
            self._results.append(result)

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
