"""Makes checks on tables as a changeset has them, and on all others as they are now published."""

from collections.abc import Collection, Sequence

from rerail.schemas.checks import CheckResult, TableCheck
from rerail.schemas.steps import Publish
from rerail.storage import changesets, check_results, surveys
from rerail.workers.checks.findings import Finding
from rerail.workers.checks.making import Checker
from rerail.workers.runtime.transaction import Transaction


class ChangesetChecks(Checker):
    def __init__(self, within: Transaction, work: Publish, written: Collection[str]) -> None:
        super().__init__(within.attempt, within.session)
        self._survey = within.survey
        self._work = work
        self._written = written

    async def check(self, checks: Sequence[TableCheck], names: set[str]) -> list[CheckResult]:
        """The results that are new."""
        session, survey = self._session, self._survey
        latest = await surveys.survey(session, survey.addresses, (), names, surveys.EVERYTHING)
        own = [
            it for it in latest.datasets.values() if it.changeset in self._attempt.claim.publishes
        ]
        survey.datasets |= {it.key: it for it in own}
        await changesets.reading_as(session, own)
        known = await check_results.of_tables(session, [it.id for it in survey.datasets.values()])
        results = [await self._check(it, known) for it in checks if self._applies(it)]
        self.raise_failed_tests()
        return [*filter(None, results)]

    def _applies(self, check: TableCheck) -> bool:
        if not check.table:
            return True
        is_written, table = check.table in self._written, self._survey.table(check.table)
        if check.reads_params and not is_written:  # another run's parameters are not its own
            return False
        # What was made from a virtual table must not get past its check because that has gone.
        is_gone = is_written and self._attempt.catalog.is_virtual(check.table)
        return bool((table and table.built) or (is_gone and self._work.execution))

    async def _check(self, check: TableCheck, known: check_results.Known) -> CheckResult | None:
        if not check.table:  # it has no table to keep a result for
            await self.make(check, {}, None)
            return None
        tables = {name: it for name in check.reads if (it := self._survey.input(name))}
        for name in (it for it in check.reads if it not in tables):
            is_virtual = self._attempt.catalog.is_virtual(name)
            why = "is virtual, and not in this run" if is_virtual else "is not built"
            self.report(check, Finding(f"cannot be made: {name} {why}. Run the two together."))
            return None
        table, stored = tables[check.table], [it for it in tables.values() if it.kind == "table"]
        positions = {it.id: it.position for it in stored}
        passed = None
        if len(stored) == len(tables) and not any(it.is_volatile for it in stored):
            result = known.get(table.id, check.digest, positions)
            if result and check.is_settled_by(result):
                self.repeat(check, result)
                return None
            if check.behind is None and await check_results.has_only_new_rows(self._session, table):
                earlier = positions | {table.id: table.published_position}
                passed = known.get(table.id, check.digest, earlier)
        result = await self.make(check, tables, passed)
        # What a branch finds in one of production's tables is not for production's status.
        is_kept = table in stored and bool(table.branch) == bool(self._attempt.catalog.branch)
        return result.model_copy(update={"positions": positions}) if is_kept else None
