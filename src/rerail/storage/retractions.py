"""Which retractions hold for a source. Its last run has them, with two exceptions."""

from collections.abc import Mapping

from pydantic import JsonValue

from rerail.postgres import Executor
from rerail.schemas.addresses import Addresses
from rerail.schemas.retractions import RETRACTED
from rerail.schemas.stages import Stage
from rerail.schemas.surveys import LastLoad, Survey
from rerail.storage import files, surveys


async def in_force(
    database: Executor, survey: Survey, stage: Stage, state: Mapping[str, JsonValue]
) -> dict[str, JsonValue]:
    """Its run's state with them. They outlast an expiry, and hold in a branch's own table too."""
    keeper, found = await where_recorded(database, survey, stage), dict(state)
    if keeper is not survey:
        found.pop(RETRACTED, None)
    last = keeper.standing(stage.name, stage.name).last
    if last is None or RETRACTED not in last.state:
        return found
    if last.is_cleared and await files.were_dropped_since(database, last.id):
        return found
    return {RETRACTED: last.state[RETRACTED]} | found


def differ(last: LastLoad | None, state: Mapping[str, JsonValue]) -> bool:
    """Whether production has retracted something since that load of a branch, or has it back."""
    return last is not None and last.state.get(RETRACTED) != state.get(RETRACTED)


async def where_recorded(database: Executor, survey: Survey, stage: Stage) -> Survey:
    """Production's survey, if the source has a table in a branch that is no copy of that."""
    catalog = survey.addresses.catalog
    if (branch := catalog.branch) and stage.name in {*branch.tables} - {*branch.forks}:
        return await surveys.survey(database, Addresses(catalog.without_branch), [stage])
    return survey
