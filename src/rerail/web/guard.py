"""What every request passes through, whether it is for the API or for the console."""

from contextlib import suppress
from urllib.parse import urlsplit

from fastapi import Request, Response
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rerail.schemas.errors import FieldError, UnreachableError
from rerail.schemas.requests import MAX_REQUEST_BYTES
from rerail.web import refusals
from rerail.web.access import READS, caller
from rerail.web.errors import failure_of
from rerail.web.sign_in import SignIn
from rerail.web.throttle import ThrottledError

_OPEN_PATHS = ("/healthz", "/login")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class Guard:
    def __init__(self, app: ASGIApp, sign_in: SignIn) -> None:
        self._app = app
        self._sign_in = sign_in

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":  # there are no WebSockets, and nothing to start or stop
            return
        request = Request(scope, receive)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if "location" in headers:
                    headers["location"] = _without_origin(headers["location"])
                headers.setdefault(
                    "Cache-Control", "no-cache" if _is_static(request) else "no-store"
                )
            await send(message)

        with suppress(ClientDisconnect):
            if refusal := await self._admit(request) or _refuse_nul(request):
                await refusal(scope, receive, send_with_headers)
            elif (body := await _body_within_limit(request)) is None:
                await refusals.too_large()(scope, receive, send_with_headers)
            else:
                await self._app(scope, _replaying(body, receive), send_with_headers)

    async def _admit(self, request: Request) -> Response | None:
        """Sets the caller, or gives a refusal."""
        caller.set(None)  # a connection's next request may inherit this one's context
        is_read = request.method in READS
        if request.scope["path"] in _OPEN_PATHS or _is_static(request):
            is_foreign = not is_read and _is_same_origin(request) is False
            return refusals.foreign_write() if is_foreign else None
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        has_token = scheme.lower() == "bearer"
        try:
            if has_token:
                found = await self._sign_in.by_token(request, token.strip())
            else:
                found = await self._sign_in.by_cookie(request)
        except ThrottledError as error:
            return refusals.throttled(error)
        except UnreachableError as error:
            return refusals.cannot_tell(request, error)
        if found is None:
            return refusals.unknown_caller(request)
        if not (has_token or is_read or _is_same_origin(request)):
            return refusals.foreign_write()
        caller.set(found)
        return None


def _without_origin(location: str) -> str:
    """Behind a proxy, only the client knows the scheme, the host and the port that it used."""
    parts = urlsplit(location)
    return parts._replace(scheme="", netloc="", path=f"/{parts.path.lstrip('/')}").geturl()


def _is_static(request: Request) -> bool:
    return bool(request.scope["path"].startswith("/static/"))


def _is_same_origin(request: Request) -> bool | None:
    """None if it does not say. To SameSite, another port of this host is the same site."""
    if site := request.headers.get("sec-fetch-site"):
        return site == "same-origin"
    if origin := request.headers.get("origin"):
        return origin.partition("://")[2] == request.headers.get("host")
    return None


def _refuse_nul(request: Request) -> Response | None:
    """PostgreSQL takes no such text."""
    for field, text in (("path", request.scope["path"]), *request.query_params.multi_items()):
        if "\0" in text:
            return failure_of(FieldError([(field, "Text cannot hold a NUL character.")]))
    return None


async def _body_within_limit(request: Request) -> bytes | None:
    if int(request.headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
        return None
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_REQUEST_BYTES:
            return None
    return bytes(body)


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
