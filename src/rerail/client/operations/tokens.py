"""Creating, listing and revoking the tokens of the console and the HTTP API."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rerail.client.operations.base import Operations
from rerail.schemas.errors import ConflictError, NotFoundError, suggestion

if TYPE_CHECKING:
    from rerail.client.credentials import Credentials
    from rerail.schemas.tokens import NewToken, Role, TokenInfo


class Tokens(Operations):
    async def create_token(self, name: str, *, role: Role) -> NewToken:
        """Only its digest is stored, so nothing can show it again."""
        from rerail.client.credentials import digest, new_token
        from rerail.ledger import tokens
        from rerail.schemas.tokens import NewToken, new_holder

        holder, token = new_holder(name, role), new_token()
        await self._installation.check(create=True)
        if not (created_at := await tokens.add(self._installation.database, holder, digest(token))):
            raise ConflictError(f"There is a token named {name} already. Revoke that one first.")
        return NewToken(name=name, role=role, created_at=created_at, token=token)

    async def tokens(self) -> list[TokenInfo]:
        from rerail.ledger import tokens

        await self._installation.check()
        return await tokens.every(self._installation.database)

    async def revoke_token(self, name: str) -> TokenInfo:
        """Its sessions end at once. What it has started goes on."""
        from rerail.ledger import tokens

        names = [it.name for it in await self.tokens()]
        if name in names and (revoked := await tokens.remove(self._installation.database, name)):
            return revoked
        raise NotFoundError(f"There is no token named {name}.{suggestion(name, names)}")

    def credentials(self, server_token: str) -> Credentials:
        """For a web server whose own token that is."""
        from rerail.client.credentials import Credentials

        return Credentials(self._installation, server_token)
