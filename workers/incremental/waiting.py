"""A history cannot put a window right later, so it takes none whose rows its inputs lack."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rerail.postgres import quote
from rerail.schemas.catalog import Catalog
from rerail.schemas.decisions import Situation, decide
from rerail.schemas.errors import StepError
from rerail.schemas.stages import Stage
from rerail.schemas.windows import Window, merged, within, without
from rerail.storage import surveys
from rerail.storage.axis import Axis
from rerail.storage.coverage import window_columns
from rerail.storage.rows import relation
from rerail.storage.situations import Situations
from rerail.words import some
from rerail.workers.runtime.transaction import Transaction


async def without_awaited(
    transaction: Transaction, situations: Mapping[str, Situation]
) -> tuple[dict[str, Situation], list[str]]:
    """Leaves out the windows that a table upstream has yet to load, and warns of them."""
    found, warnings = dict(situations), list[str]()
    for table, situation in situations.items():
        coverage = situation.coverage
        if not (coverage and situation.now.history and decide(situation).action == "increment"):
            continue
        if situation.now.shape.load == "all" and not situation.now.loaded:
            continue  # it may not read its window at all
        for name, missing in await _awaited_upstream(transaction, Axis(coverage.column_type)):
            if not (waiting := merged(within(coverage.asked, missing))):
                continue
            own, windows = coverage.own, some([*map(str, waiting)])
            if own and within([own], missing):
                if without([own], [*coverage.due, *coverage.under_way]):  # no run would make it up
                    raise StepError(
                        f"{name} has yet to load {windows}, and this history would keep that as "
                        "empty. Run that first."
                    )
                own = None
            coverage = replace(coverage, own=own, gaps=without(coverage.gaps, missing))
            warnings.append(f"It waits for {name} to load {windows}.")
        found[table] = replace(situation, coverage=coverage)
    return found, [*dict.fromkeys(warnings)]


async def without_overwritten(
    transaction: Transaction, axis: Axis, ticks: Sequence[Window]
) -> tuple[list[Window], list[str]]:
    """Leaves out the ticks that an overwritten input does not reach back to, and warns of them."""
    attempt, session, survey = transaction.attempt, transaction.session, transaction.survey
    warnings = []
    for name, column in window_columns(survey, attempt.stage).items():
        if not (ticks and attempt.catalog.is_overwritten(name) and (dataset := survey.input(name))):
            continue
        value = f"heap.{quote(column.name)}"
        first = await session.select(
            f"select {value}::text from {relation(dataset)} heap"
            f" where {value} is not null order by {value} limit 1"
        )
        (reach,) = await axis.windows(session, [(text, None) for (text,) in first])
        if lost := [it for it in ticks if without([it], reach)]:
            ticks = sorted({*ticks} - {*lost})
            warnings.append(
                f"{stays_open(lost)}: {name} is overwritten, and its rows do not reach back that "
                "far. Load it with `rerail backfill`, together with that input."
            )
    return [*ticks], warnings


def stays_open(ticks: Sequence[Window]) -> str:
    gaps = [*map(str, merged(ticks))]
    return f"The gaps {some(gaps)} stay open" if gaps[1:] else f"The gap {gaps[0]} stays open"


async def _awaited_upstream(transaction: Transaction, axis: Axis) -> list[tuple[str, list[Window]]]:
    attempt, session = transaction.attempt, transaction.session
    if not (stages := _windowed_upstream(attempt.catalog, attempt.stage)):
        return []
    reader = surveys.Reader(attempt.claim.changeset)
    survey = await surveys.survey(session, attempt.addresses, stages, reader=reader)
    found, awaited = Situations(survey, attempt.database, session), []
    for stage in stages:
        for table, situation in (await found.of(stage, None)).items():
            bounds = [it.bounds for it in situation.coverage.awaited] if situation.coverage else []
            awaited.append((table, (await axis.windows(session, bounds))[0]))
    return awaited


def _windowed_upstream(catalog: Catalog, stage: Stage) -> list[Stage]:
    stages = (catalog.stages[it] for it in sorted(catalog.upstream_of([stage.name])))
    return [it for it in stages if it.load == "window"]
