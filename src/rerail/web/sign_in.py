"""Finds out who sends a request: by a token, or by the cookie that a browser got for one."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fastapi import Request, Response

from rerail.client.credentials import SESSION_LIFETIME, Credentials
from rerail.schemas.errors import UnreachableError
from rerail.schemas.tokens import SERVER_TOKEN, Caller
from rerail.web.errors import EXPECTED
from rerail.web.throttle import Throttle

log = logging.getLogger(__name__)

COOKIE = "rerail_session"


class SignIn:
    def __init__(self, credentials: Credentials) -> None:
        self._credentials = credentials
        self._throttle = Throttle()

    async def by_token(self, request: Request, token: str) -> Caller | None:
        """A named token cannot be guessed, so it works even from an address that must wait."""
        with _details_only_in_the_log():
            if named := await self._credentials.named(token):
                return named
        address = request.client.host if request.client else ""
        self._throttle.check(address)
        if self._credentials.is_server_token(token):
            return SERVER_TOKEN
        self._throttle.record(address, token)
        return None

    async def by_cookie(self, request: Request) -> Caller | None:
        with _details_only_in_the_log():
            return await self._credentials.signed_in(_sessions(request))

    async def start(self, request: Request, token: str, holder: Caller, answer: Response) -> None:
        cookie = _cookie(request)
        if replaced := request.cookies.get(cookie["key"]):
            await self._credentials.end_sessions([replaced])
        secret = await self._credentials.open_session(token, holder)
        seconds = int(SESSION_LIFETIME.total_seconds())
        answer.set_cookie(value=secret, max_age=seconds, **cookie)

    async def end(self, request: Request, answer: Response) -> None:
        await self._credentials.end_sessions(_sessions(request))
        answer.delete_cookie(**_cookie(request))


@contextmanager
def _details_only_in_the_log() -> Iterator[None]:
    """The caller may be anyone, and an error says where the server is."""
    try:
        yield
    except EXPECTED as error:
        log.warning("Cannot check a token or a session: %s", error)
        raise UnreachableError(
            "Rerail's servers cannot be reached, so it cannot tell who you are. Try again soon."
        ) from None


def _sessions(request: Request) -> list[str]:
    """Those of other ports too, which may be other processes of this installation."""
    return [secret for name, secret in request.cookies.items() if name.startswith(COOKIE)]


def _cookie(request: Request) -> dict[str, Any]:
    """A browser shares cookies among a host's ports, so each port's has a name of its own."""
    origin = request.headers.get("origin") or f"{request.url.scheme}://{request.url.netloc}"
    port = origin.rpartition(":")[2]
    return {
        "key": f"{COOKIE}_{port}" if port.isascii() and port.isdigit() else COOKIE,
        "httponly": True,
        "samesite": "lax",  # so that a link in an alert opens signed in
        "secure": origin.startswith("https"),
    }
