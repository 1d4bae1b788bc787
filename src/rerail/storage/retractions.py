"""Which retractions hold for a source. Its last run has them, with two exceptions."""

from collections.abc import Mapping

from pydantic import JsonValue

from rerail.postgres import Executor
from rerail.schemas.addresses import Addresses
from rerail.schemas.retractions import RETRACTED
from rerail.schemas.stages import SourceStage
from rerail.schemas.surveys import Survey
from rerail.storage import files, surveys


async def in_force(
    database: Executor, survey: Survey, stage: SourceStage, state: Mapping[str, JsonValue]
) -> dict[str, JsonValue]:
    """Its run's state with them. They outlast an expiry, and hold in a branch's own table too."""
    catalog, name, found = survey.addresses.catalog, stage.name, dict(state)
    if (branch := catalog.branch) and name in branch.tables and name not in branch.forks:
        survey = await surveys.survey(database, Addresses(catalog.without_branch), [stage])
        found.pop(RETRACTED, None)
    last = survey.standing(name, name).last
    if last is None or RETRACTED not in last.state:
        return found
    if last.is_cleared and await files.were_dropped_since(database, last.id):
        return found
    return {RETRACTED: last.state[RETRACTED]} | found
