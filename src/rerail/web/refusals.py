"""What the guard answers to those whom it turns away: JSON for programs, pages for people."""

from http import HTTPStatus
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse, RedirectResponse

from rerail.schemas.errors import UnreachableError
from rerail.web.access import READS
from rerail.web.console.pages.login import login_path
from rerail.web.console.rendering import page
from rerail.web.errors import failure
from rerail.web.throttle import ThrottledError

_FOR_PROGRAMS = ("/api", "/metrics")


def unknown_caller(request: Request) -> Response:
    if _is_program(request):
        text = "Send a valid token as `Authorization: Bearer TOKEN`."
        refusal = failure(HTTPStatus.UNAUTHORIZED, text)
        refusal.headers["WWW-Authenticate"] = "Bearer"
        return refusal
    query = request.scope["query_string"].decode("latin-1")
    asked_for = f"{quote(request.scope['path'])}?{query}".removesuffix("?")
    way_back = asked_for if request.method in READS else "/"
    return RedirectResponse(login_path(way_back), HTTPStatus.SEE_OTHER)


def throttled(error: ThrottledError) -> Response:
    refusal = failure(HTTPStatus.TOO_MANY_REQUESTS, str(error))
    refusal.headers.update(error.headers)
    return refusal


def cannot_tell(request: Request, error: UnreachableError) -> Response:
    status, text = HTTPStatus.SERVICE_UNAVAILABLE, str(error)
    if _is_program(request):
        return failure(status, text)
    if request.method in READS:
        return page("error", status_code=status, message=text)
    return PlainTextResponse(text, status)


def foreign_write() -> Response:
    return failure(HTTPStatus.FORBIDDEN, "A write must come from the console's own pages.")


def too_large() -> Response:
    return failure(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "A request is limited to 1 MB.")


def _is_program(request: Request) -> bool:
    return request.scope["path"].startswith(_FOR_PROGRAMS) or "authorization" in request.headers
