"""The checks across tables that the rows of a gap must pass before a run takes them.

These are otherwise made before the commit, where one bad gap would fail every later run.
"""

from collections.abc import Sequence

from rerail.schemas.catalog import Catalog
from rerail.schemas.checks import TableCheck
from rerail.storage import surveys
from rerail.workers.checks.kinds import examine
from rerail.workers.runtime.transaction import Transaction


async def passing_so_far(transaction: Transaction) -> list[TableCheck]:
    """One that fails already says nothing of a gap."""
    catalog, outputs = transaction.attempt.catalog, transaction.attempt.stage.outputs
    return [
        it
        for it in catalog.checks.at_commit(outputs)
        if it.definition.severity == "error"
        and (it.table in outputs if it.parent else _has_fixed_sides(catalog, it, outputs))
        and not await problem(transaction, [it])
    ]


async def problem(transaction: Transaction, checks: Sequence[TableCheck]) -> str | None:
    """Of the first that fails on the tables as they are by now."""
    attempt, session = transaction.attempt, transaction.session
    reader = surveys.Reader(attempt.claim.changeset)
    for check in checks:
        survey = await surveys.survey(session, attempt.addresses, (), check.reads, reader)
        tables = {name: it for name in check.reads if (it := survey.input(name))}
        is_built = len(tables) == len(check.reads)
        if is_built and (found := (await examine(attempt, session, check, tables, None)).problem):
            return check.message(found)
    return None


def _has_fixed_sides(catalog: Catalog, check: TableCheck, outputs: Sequence[str]) -> bool:
    """Another table that follows from windows may agree only once it has the same gap too."""
    writers = [it for name in check.reads if name not in outputs for it in catalog.writers[name]]
    stages = (catalog.stages[it] for it in {*writers, *catalog.upstream_of(writers)})
    has_views = check.sql is not None and bool(check.sql.behind_views)
    return not has_views and all(it.load != "window" for it in stages)
