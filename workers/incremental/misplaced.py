"""Refuses rows that lie outside their window where a window of another size would not help."""

from rerail.schemas.errors import StepError
from rerail.storage.axis import Axis
from rerail.storage.rows import all_rows
from rerail.words import some
from rerail.workers.incremental.trial import Trial


async def refuse_misplaced_rows(trial: Trial) -> None:
    """Those of a column of the wrong type, and those that come even from no windowed rows."""
    part, name = trial.part, trial.column.name
    own = {
        it: all_rows(trial.inputs[it], part.axis.contains(by, part.windows))
        for it, by in part.columns.items()
    }
    strays, outside = (
        f"select value::text from ({trial.result_of(rows)}) it where is_within is not true"
        for rows in ({}, own)
    )
    if problem := wrong_type(trial):
        for (value,) in await trial.rows(f"{outside} limit 1"):
            raise StepError(problem, rows=[f"{name} = {value}"])
    elif await trial.rows(f"{strays} limit 1"):
        for (value,) in await trial.rows(f"{outside} intersect {strays} order by 1 limit 1"):
            raise StepError(_of_strays(trial, value), rows=[f"{name} = {value or 'NULL'}"])


def wrong_type(trial: Trial) -> str | None:
    """What to say if the window does not fit a result that has turned its times into text."""
    column, by = trial.column, next(iter(trial.part.columns.values())).name
    if Axis.of([column]).is_time or not trial.part.axis.is_time:
        return None
    return (
        f"The result's {column.name} is {column.type}, which does not compare with the window "
        f"{trial.part} as a time does. Keep it a time, as in `date_trunc('month', {by}) as "
        f"{column.name}`, and give the {column.type} another name."
    )


def _of_strays(trial: Trial, value: str | None) -> str:
    name, inputs = trial.column.name, some([*trial.part.columns])
    if value is None:
        by = next(iter(trial.part.columns.values())).name
        return (
            f"A row has no {name}, so it is outside the window and any other: the SQL gives it "
            f"where {inputs} has no rows. Leave it out, with an inner join or "
            f"`having count({by}) > 0`."
        )
    return (
        f"A row is outside the window {trial.part}: the SQL gives it even where {inputs} has no "
        "rows, as from a calendar in an outer join. Give that input `load: window` too; or filter "
        "it by `param('start')` and `param('end')`, and say `history: true`."
    )
