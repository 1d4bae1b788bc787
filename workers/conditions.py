"""Evaluates a task's `when`."""

from rerail.schemas.errors import StepError
from rerail.storage.rows import all_rows
from rerail.workers.inputs import built_inputs
from rerail.workers.runtime.context import Attempt
from rerail.workers.runtime.transaction import transaction
from rerail.workers.user_sql import BoundSql

_BOOLEAN = 16  # PostgreSQL's type id


class NotWantedError(Exception):
    """The condition is false."""


async def evaluate(attempt: Attempt, process: str) -> None:
    written = attempt.catalog.processes[process].conditions[attempt.claim.task or ""]
    names = set(written.relations.values())
    async with transaction(attempt, [], names) as within:
        inputs, session = built_inputs(within.survey, names), within.session
        sql = BoundSql(written, {name: all_rows(inputs[name]) for name in names})
        with sql.blamed(is_whole_statement=True):
            types = [type_ for _, type_ in await session.describe(sql.text)]
            rows = await session.select(f"{sql.text} limit 2") if types == [_BOOLEAN] else []
    if len(rows) != 1:
        raise StepError(f"{written.place}: `when` must give one row with one boolean.")
    if not rows[0][0]:
        raise NotWantedError
