"""Tells who holds a token or a session."""

import hashlib
import hmac
import secrets
from collections.abc import Sequence
from datetime import timedelta

from rerail.client.installation import Installation
from rerail.ledger import tokens
from rerail.postgres import Database
from rerail.schemas.tokens import SERVER_TOKEN, Caller

SESSION_LIFETIME = timedelta(days=7)
_PREFIX = "rerail_"  # by which a scanner can find one that has leaked


def new_token() -> str:
    return _PREFIX + secrets.token_urlsafe(32)


def digest(secret: str) -> bytes:
    """The secrets that are stored have 256 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()


class Credentials:
    """Only the ledger knows named tokens and sessions, so all processes agree at once."""

    def __init__(self, installation: Installation, server_token: str) -> None:
        if not server_token:
            raise ValueError("The token must not be empty.")
        self._installation = installation
        self._server_key = digest(server_token)

    def is_server_token(self, token: str) -> bool:
        return hmac.compare_digest(digest(token), self._server_key)

    async def named(self, token: str) -> Caller | None:
        if not token.startswith(_PREFIX):
            return None
        return await tokens.holder(await self._ledger(), digest(token))

    async def open_session(self, token: str, holder: Caller) -> str:
        """Gives its secret."""
        secret, ledger = secrets.token_urlsafe(32), await self._ledger()
        if holder == SERVER_TOKEN:
            await tokens.open_session(ledger, self._keyed(secret), None, SESSION_LIFETIME)
        else:
            await tokens.open_session(ledger, digest(secret), digest(token), SESSION_LIFETIME)
        return secret

    async def signed_in(self, sessions: Sequence[str]) -> Caller | None:
        if not sessions:
            return None
        return await tokens.signed_in(await self._ledger(), self._digests(sessions))

    async def end_sessions(self, sessions: Sequence[str]) -> None:
        await tokens.end_sessions(await self._ledger(), self._digests(sessions))

    def _digests(self, sessions: Sequence[str]) -> list[bytes]:
        return [*map(digest, sessions), *map(self._keyed, sessions)]

    def _keyed(self, secret: str) -> bytes:
        """The server's token is not stored. Once it changes, its sessions are no longer found."""
        return hmac.digest(self._server_key, digest(secret), "sha256")

    async def _ledger(self) -> Database:
        await self._installation.check()
        return self._installation.database
