"""Changes production's definitions within the commit that publishes a changeset."""

from rerail.ledger import versions
from rerail.postgres import Session
from rerail.schemas.branches import Redefinition
from rerail.schemas.errors import StepError
from rerail.schemas.redefining import redefined
from rerail.storage.grants import follow_grants
from rerail.storage.renaming import follow_names
from rerail.workers.runtime.context import Attempt


async def redefine(attempt: Attempt, change: Redefinition, session: Session) -> None:
    """It may be done twice."""
    revision, execution = await attempt.versions.revision_in(session), attempt.claim.execution_id
    if await versions.stored_by(session, execution):
        return
    catalogs = [
        await attempt.versions.catalog(it, session) for it in (change.expected, change.wanted)
    ]
    if (wanted := redefined(revision.before, *catalogs)) is None:
        raise StepError("Other definitions have been applied meanwhile, so nothing is published.")
    await revision.store(wanted, by=execution)
    await follow_names(session, revision.before, wanted)
    await follow_grants(session, revision.before, wanted)
