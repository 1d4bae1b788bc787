"""The key that makes digests of the values to erase, so that the values are never stored."""

from rerail.postgres import Executor
from rerail.queries import Queries
from rerail.schemas.erasures import ErasureKey
from rerail.schemas.errors import StepError
from rerail.schemas.requests import Request
from rerail.settings import ERASURE_KEY, erasure_secret

_sql = Queries("ledger", "erasures")


async def with_digests(database: Executor, request: Request) -> Request:
    """As it may be stored."""
    if not request.match:
        return request
    return request.with_digests(_from_environment() or await _stored_key(database))


async def key_of(database: Executor, key_id: str) -> ErasureKey:
    for key in (_from_environment(), await _stored_key(database)):
        if key and key.id == key_id:
            return key
    raise StepError(
        f"Its erased rows are known by a key that is not here. Set {ERASURE_KEY} as it was "
        "where the erase was asked for."
    )


async def _stored_key(database: Executor) -> ErasureKey:
    return ErasureKey(await database.fetchval(_sql.stored_key))


def _from_environment() -> ErasureKey | None:
    return ErasureKey(secret) if (secret := erasure_secret()) else None
