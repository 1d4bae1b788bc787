"""Refuses a window that would cut a group in two.

The rule is that rows outside a window have no say in the result's rows within it. So the SELECT is
run on the nearest rows on each side, whatever functions it makes its groups with, and as the run
of that side would. Copies that are moved across the bound stand in for the rows yet to come.
"""

from collections.abc import Sequence
from datetime import timedelta
from decimal import Decimal

from rerail.postgres import Session
from rerail.schemas.errors import StepError
from rerail.schemas.tables import Column
from rerail.schemas.windows import EVERYTHING, without
from rerail.storage.axis import DATE, INSTANT, Axis
from rerail.workers.incremental.misplaced import wrong_type
from rerail.workers.incremental.probe import SAMPLES, Probe
from rerail.workers.incremental.trial import Trial
from rerail.workers.incremental.window import WindowSlice

_DAY = Decimal(timedelta(days=1).total_seconds())


async def refuse_cut_groups(trial: Trial, *, is_derived: bool) -> None:
    outside = without([EVERYTHING], trial.part.windows)
    before = [it for it in outside if it.end != EVERYTHING.end]
    after = [it for it in outside if it.start != EVERYTHING.start]
    for beside, is_after in ((before, False), (after, True)):
        for size in SAMPLES if beside else ():
            group, needs_more = await Probe(trial, is_derived, beside, is_after, size).cut_group()
            if group is not None:
                name = trial.column.name
                raise StepError(
                    wrong_type(trial)
                    or f"The window {trial.part} would cut a group in two: its rows with one value "
                    f"of {name} also depend on input rows outside it. Choose windows that hold "
                    "whole groups.",
                    rows=[f"{name} = {group}"],
                )
            if not needs_more:
                break


async def refuse_part_days(session: Session, part: WindowSlice, result: Sequence[Column]) -> None:
    """Where the result cannot be tried on other rows, its column's type tells something."""
    if part.axis.type == DATE or not part.axis.is_time or part.column(result).type != DATE:
        return
    bounded = [it.bounds for it in part.windows if None not in it.bounds]
    by_clock, by_instant = [
        (await Axis(it).windows(session, bounded))[0]
        for it in ("timestamp without time zone", INSTANT)
    ]
    for readings in zip(by_clock, by_instant, strict=True):  # they differ when the clocks change
        if all((Decimal(it.end.place) - Decimal(it.start.place)) % _DAY for it in readings):
            raise StepError(
                f"The window {readings[0]} would cut a group in two: it holds a part of a day, "
                f"and the result's {part.column(result).name} is a date. Choose whole days."
            )
