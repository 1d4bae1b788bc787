"""What every request passes through, whether it is for the API or for the console."""

from contextlib import suppress
from http import HTTPStatus
from urllib.parse import urlsplit

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rerail.schemas.errors import FieldError
from rerail.schemas.requests import MAX_REQUEST_BYTES
from rerail.schemas.tokens import Caller
from rerail.web.access import caller
from rerail.web.credentials import COOKIE, Credentials
from rerail.web.errors import failure, failure_of

_OPEN_PATHS = ("/healthz", "/login")
_FOR_PROGRAMS = ("/api", "/metrics")
_READS = ("GET", "HEAD")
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
    def __init__(self, app: ASGIApp, credentials: Credentials) -> None:
        self._app = app
        self._credentials = credentials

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
            if refusal := self._refuse_without_login(request) or _refuse_nul(request):
                await refusal(scope, receive, send_with_headers)
            elif (body := await _body_within_limit(request)) is None:
                await _refuse_size()(scope, receive, send_with_headers)
            else:
                caller.set(Caller(name="admin", role="admin"))
                await self._app(scope, _replaying(body, receive), send_with_headers)

    def _refuse_without_login(self, request: Request) -> Response | None:
        path, is_read = request.scope["path"], request.method in _READS
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and self._credentials.is_token(token.strip()):
            return None
        if path in _OPEN_PATHS or _is_static(request):
            is_allowed = is_read or _is_same_origin(request) is not False
        elif self._credentials.is_cookie(request.cookies.get(COOKIE, "")):
            is_allowed = is_read or _is_same_origin(request) is True
        elif path.startswith(_FOR_PROGRAMS) or scheme:
            text = "Send the token as `Authorization: Bearer TOKEN`."
            refusal = failure(HTTPStatus.UNAUTHORIZED, text)
            refusal.headers["WWW-Authenticate"] = "Bearer"
            return refusal
        else:
            return RedirectResponse("/login", HTTPStatus.SEE_OTHER)
        if is_allowed:
            return None
        return failure(HTTPStatus.FORBIDDEN, "A write must come from the console's own pages.")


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


def _refuse_size() -> Response:
    return failure(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "A request is limited to 1 MB.")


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
