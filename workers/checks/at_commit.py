"""The checks that are made before a changeset's commit, on the tables as it would publish them.

These are the checks across tables, and those of held rows that have not passed them yet. No writer
of another table waits meanwhile: if one commits first, the checks are made again.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rerail.ledger import executions
from rerail.postgres import Session
from rerail.schemas.checks import TableCheck
from rerail.schemas.errors import StepError
from rerail.schemas.executions import StepResult
from rerail.schemas.steps import Publish
from rerail.schemas.surveys import Survey
from rerail.storage import changesets, check_results, surveys
from rerail.storage.publishing import Publication
from rerail.workers.checks.of_changeset import ChangesetChecks
from rerail.workers.publication import publish
from rerail.workers.runtime.context import Attempt
from rerail.workers.runtime.transaction import transaction
from rerail.workers.samples import FailedTestsError


class _OvertakenError(Exception):
    """Another commit has changed a table that the checks read."""


async def publish_if_checks_pass(attempt: Attempt, work: Publish) -> StepResult:
    claim, catalog = attempt.claim, attempt.catalog
    if not ((work.tables or work.rechecks) and catalog.checks.all):
        return StepResult()
    held = [*map(catalog.name_of, await changesets.tables(attempt.warehouse, claim.publishes))]
    checks = catalog.checks.at_commit({*work.tables, *held})
    if work.rechecks:
        of_held = (it for table in held for it in catalog.checks.in_step(table))
        checks += (
            it for it in of_held if it.definition.severity == "error" and not it.is_unit_test
        )
    while checks:
        try:
            return await _check_and_publish(attempt, work, checks, held)
        except _OvertakenError:
            continue
    return StepResult()


async def _check_and_publish(
    attempt: Attempt, work: Publish, checks: Sequence[TableCheck], held: Collection[str]
) -> StepResult:
    claim, names = attempt.claim, {name for check in checks for name in check.reads}
    # It reads past its changeset's pins, and shares the virtual tables of its stages.
    reader = replace(attempt, claim=claim.model_copy(update={"changeset": None, "task": work.task}))
    async with transaction(reader, [], names) as within:
        published = _published(within.survey)
        checker = ChangesetChecks(within, work, {*work.tables, *held})
        try:
            results = await checker.check(checks, names)
        except StepError as error:
            text = f"{error}\n{await _way_on(attempt, work)}"
            raise FailedTestsError(text, error.rows, checker.tests) from None
    await check_results.record(attempt.warehouse, results)

    async def refuse_if_overtaken(session: Session) -> None:
        await check_results.lock_commits(session)
        if _published(await surveys.survey(session, reader.addresses, (), names)) != published:
            raise _OvertakenError

    notes: Sequence[str] = ()
    if held:
        what = Publication(claim.publishes, work.execution or claim.execution_id, claim)
        _, notes = await publish(attempt, what._replace(guard=refuse_if_overtaken))
    return StepResult(
        notes=notes, warnings=checker.warnings, samples=checker.samples, tests=checker.tests
    )


def _published(survey: Survey) -> dict[int, int]:
    tables = (it for it in survey.datasets.values() if it.kind == "table")
    return {it.id: it.published_position for it in tables if it.published_position}


async def _way_on(attempt: Attempt, work: Publish) -> str:
    job = await executions.job(attempt.database, work.execution or attempt.claim.execution_id)
    if job.halts_on_failure or job.is_covered:
        return "Mend the data or the check, and run it again."
    return (
        "If its rows are wrong, mend their source and run it again: a resume loads nothing anew.\n"
        f"Or mend the check or the other table, and then: rerail resume {job.root_id}"
    )
