"""Reads a table's coverage: what its last load has on record, beside what its ticks asked for."""

from collections.abc import Sequence
from dataclasses import replace

from rerail.ledger import due_windows
from rerail.postgres import Executor
from rerail.queries import Queries
from rerail.schemas.contracts import Contract, Loaded
from rerail.schemas.coverage import Coverage
from rerail.schemas.stages import Stage
from rerail.schemas.surveys import Survey
from rerail.schemas.tables import Column
from rerail.schemas.windows import EVERYTHING, Bounds, Window, merged, within, without
from rerail.storage.axis import INSTANT, Axis

_sql = Queries("storage", "windows")


def window_columns(survey: Survey, stage: Stage) -> dict[str, Column]:
    """By input, of those that have theirs."""
    return {
        name: column
        for name, it in stage.inputs.items()
        if it.column and (dataset := survey.input(name))
        for column in dataset.layout.columns
        if column.name == it.column
    }


async def read(
    home: Executor, warehouse: Executor, survey: Survey, stage: Stage, table: str, now: Contract
) -> Coverage:
    columns, standing = window_columns(survey, stage), survey.standing(stage.name, table)
    # Until an input shows the column's type, only the windows of ticks can be read.
    axis, given = (Axis.of(columns.values()), now.window) if columns else (Axis(INSTANT), None)
    loaded = standing.last.contract.loaded if standing.last else None
    owed = await due_windows.of(home, due_windows.debtor(survey.addresses, stage.name, table))
    own, covered, settled, due, under_way, unwatched = await axis.windows(
        warehouse,
        [given] if given else [],
        loaded.covered if loaded else [],
        loaded.settled if loaded else [],
        *owed,
        [] if loaded else await _of_format_1(home, warehouse, survey, stage, table),
    )
    found = Coverage(
        axis.type,
        own=next(iter(own), None),
        # Rows that have expired, or were dropped, do not come back as gaps.
        covered=merged(covered, unwatched) if standing.own else [],
        settled=merged(settled, (it for it in unwatched if None not in it.bounds)),
        due=without(due, under_way),
        under_way=within(due, under_way),
        unwatched=[] if now.history else unwatched,
        problem=await _problem(warehouse, axis, given, own) if given else None,
    )
    if now.history and axis.is_time and found.own and without(own, due):
        found = replace(found, is_early=await home.fetchval(_sql.is_to_come, found.own.end.text))
    return replace(found, gaps=found.gaps_for(now))


async def read_by_tick(
    home: Executor, survey: Survey, stage: Stage, table: str, now: Contract
) -> Coverage:
    """Of a history that may pick its rows by `start` itself. Its bounds count only as times."""
    owed = await due_windows.of(home, due_windows.debtor(survey.addresses, stage.name, table))
    standing = survey.standing(stage.name, table)
    # Runs that did not read `start` have left no tick lacking.
    loaded = now.loaded or Loaded(covered=(), settled=owed.due if standing.last else ())
    given = [now.window] if now.window else []
    own, covered, settled, made_up, due, under_way = await Axis(INSTANT).windows(
        home, given, loaded.covered, loaded.settled, loaded.made_up, *owed
    )
    found = Coverage(
        INSTANT,
        own=next((it for it in own if not it.is_empty), None),
        covered=covered if standing.own else [],
        settled=settled,
        due=without(due, under_way),
        under_way=within(due, under_way),
        made_up=made_up,
    )
    gaps = found.gaps_for(now)
    # Versions with no time of their own stay in the order in which they were loaded.
    if now.loaded or (now.shape.strategy == "scd2" and not now.shape.timed_by):
        return replace(found, gaps=gaps)
    # Only this run will show whether its hook reads `start`, so the gaps are left to the next.
    # A merge then loads this window again, as it belongs after them.
    return replace(found, is_early=bool(gaps) and not now.shape.appends)


async def _of_format_1(
    home: Executor, warehouse: Executor, survey: Survey, stage: Stage, table: str
) -> list[Bounds]:
    """Its loads have no coverage, so the parameters of its runs tell that, once."""
    last, dataset = survey.standing(stage.name, table).own, survey.table(table)
    if not (last and dataset and last.contract.shape.load == "window"):
        return []
    writer = survey.addresses.writer(stage.name)
    ((is_rebuilt, steps),) = await warehouse.fetch(_sql.of_format_1, dataset.id, *writer, last.id)
    return [*await due_windows.of_steps(home, steps), *[EVERYTHING.bounds] * is_rebuilt]


async def _problem(
    database: Executor, axis: Axis, given: Bounds, own: Sequence[Window]
) -> str | None:
    start, end = given
    if not own:
        return f"Its window is from {start!r} to {end!r}, but its column holds {axis.type}."
    if axis.is_time and own[0].is_empty:  # as a part of a day is, or the repeated autumn hour
        (own,) = await Axis(INSTANT).windows(database, [given])
    if any(it.end < it.start for it in own):
        return f"Its window ends at {end}, which is before its start, {start}."
    return None
