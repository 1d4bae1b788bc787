"""Has a run make up its gaps, so that one which fails again costs it nothing but a warning.

A gap can fail in the SQL, in a key or in a check. So the whole run is tried, within a savepoint.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random

import asyncpg

from rerail.postgres import TRANSIENT_ERRORS, describe_error
from rerail.schemas.checks import TableCheck
from rerail.schemas.decisions import Situation, decide
from rerail.schemas.errors import StepError
from rerail.schemas.executions import StepResult
from rerail.schemas.windows import Window, within
from rerail.workers.incremental import gap_checks
from rerail.workers.incremental.ticks import open_ticks
from rerail.workers.incremental.waiting import stays_open, without_awaited
from rerail.workers.runtime.transaction import Transaction

# Writes and commits the step, with these warnings.
Run = Callable[[Mapping[str, Situation], Sequence[str]], Awaitable[StepResult]]

_MOST_TRIALS = 24  # to tell the ticks that fail from the others. The next run goes on with that.


async def with_gaps(
    transaction: Transaction, situations: Mapping[str, Situation], run: Run
) -> StepResult:
    situations, warnings = await without_awaited(transaction, situations)
    owing = {
        table: it
        for table, it in situations.items()
        if it.has_gaps and decide(it).action == "increment"
    }
    if not owing:
        return await run(situations, warnings)
    ticks, left_out = await open_ticks(transaction, owing)
    warnings += left_out
    checks = await gap_checks.passing_so_far(transaction) if ticks else []
    trials = _Trials(transaction, situations, owing, run, warnings, checks)
    if any(map(_depends_on_order, owing.values())):
        return await trials.in_order(ticks, alone=bool(left_out))
    if not ticks:
        return await run(trials.narrowed([]), warnings)
    if (not checks or await trials.of(ticks)) and (result := await trials.of(ticks, keeps=True)):
        return result
    if any(it.now.window is None for it in owing.values()):  # it has nothing else to do
        raise StepError(trials.error)
    if ticks[1:]:
        await trials.of([], raises=True)  # no gap is to blame if its own window fails
        sound = await trials.sound_ones(ticks)
        if sound and (result := await trials.of(sound, keeps=True, out_of=ticks)):
            return result
    return await run(trials.narrowed([]), [*warnings, trials.warning(ticks)])


def _depends_on_order(situation: Situation) -> bool:
    """With no window's column to go by, a gap that is merged later would replace newer rows."""
    shape = situation.now.shape
    return shape.load == "all" and not shape.appends


@dataclass
class _Trials:
    transaction: Transaction
    situations: Mapping[str, Situation]
    owing: Mapping[str, Situation]  # those of them that make up gaps
    run: Run
    warnings: Sequence[str]
    checks: Sequence[TableCheck]  # across tables, for gaps that are tried alone
    error: str = field(default="", init=False)  # of the last that failed

    def narrowed(self, ticks: Sequence[Window], *, alone: bool = False) -> dict[str, Situation]:
        """With no gaps but these, and if they are `alone` without the run's own window."""
        found = dict(self.situations)
        for table, situation in self.owing.items():
            if coverage := situation.coverage:
                gaps = within(ticks, coverage.gaps)
                coverage = replace(coverage, gaps=gaps, own=None if alone else coverage.own)
                found[table] = replace(situation, coverage=coverage)
        return found

    async def of(
        self,
        ticks: Sequence[Window],
        *,
        keeps: bool = False,
        raises: bool = False,
        out_of: Sequence[Window] = (),
    ) -> StepResult | None:
        """None if it fails. Only one that `keeps` its work leaves any."""
        session, left = self.transaction.session, sorted({*out_of} - {*ticks})
        alone = bool(ticks) and not keeps
        situations = self.narrowed(ticks, alone=alone)
        try:
            async with session.savepoint():
                result = await self.run(
                    situations, [*self.warnings, *([self.warning(left)] if left else [])]
                )
                if alone and (problem := await gap_checks.problem(self.transaction, self.checks)):
                    raise StepError(problem)
                if not keeps:
                    raise _TrialEndedError
        except _TrialEndedError:
            pass
        except (StepError, asyncpg.PostgresError) as error:
            if raises or isinstance(error, (*TRANSIENT_ERRORS, asyncpg.QueryCanceledError)):
                raise
            self.error = str(error) if isinstance(error, StepError) else describe_error(error)
            return None
        return result

    async def in_order(self, ticks: Sequence[Window], *, alone: bool) -> StepResult:
        """All of them or none."""
        try:
            return await self.run(self.narrowed(ticks, alone=alone), self.warnings)
        except StepError as error:
            if type(error) is not StepError:  # the others may be tried again
                raise
            fix = "If a tick's rows cannot be had, have it give none for that `start`."
            text = f"{error}\n{stays_open(ticks)}, and later ticks are merged after that. {fix}"
            raise StepError(text, rows=error.rows) from None

    async def sound_ones(self, ticks: Sequence[Window]) -> list[Window]:
        """By halves, in an order that differs from run to run, so that none is left for ever."""
        random, sound = Random(self.transaction.attempt.claim.id), list[Window]()

        def halves(group: Sequence[Window]) -> list[Sequence[Window]]:
            middle = len(group) // 2
            return random.sample([group[:middle], group[middle:]], 2) if middle else []

        waiting = halves(ticks)
        for _ in range(_MOST_TRIALS):
            if not waiting:
                break
            if await self.of(group := waiting.pop()):
                sound += group
            else:
                waiting += halves(group)
        return sorted(sound)

    def warning(self, ticks: Sequence[Window]) -> str:
        return f"{stays_open(ticks)}: {self.error}"


class _TrialEndedError(Exception):
    """Takes back a trial that has succeeded."""
