"""Exchanges a token for a session, so that no page or script has to hold it."""

import re
from http import HTTPStatus
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from rerail.web.access import needs
from rerail.web.console.rendering import page
from rerail.web.console.routing import ConsoleRoute
from rerail.web.sign_in import SignIn
from rerail.web.throttle import ThrottledError

router = APIRouter(route_class=ConsoleRoute)

# To a browser, `//host` and `/\host` are other sites, and so are they with a tab between.
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


def login_path(way_back: str, **query: object) -> str:
    if way_back != "/":
        query["next"] = way_back
    return f"/login?{urlencode(query, safe='/')}".removesuffix("?")


@router.get("/login")
async def login(failed: bool = False, next: str = "/") -> Response:
    problem = "That token is wrong, or has been revoked." if failed else None
    return page("login", problem=problem, next=_on_this_site(next))


@router.post("/login")
@needs(None)
async def log_in(
    request: Request, token: Annotated[str, Form()] = "", next: Annotated[str, Form()] = "/"
) -> Response:
    sign_in: SignIn = request.app.state.sign_in
    token, next = token.strip(), _on_this_site(next)
    try:
        holder = await sign_in.by_token(request, token)
    except ThrottledError as error:
        status = HTTPStatus.TOO_MANY_REQUESTS
        refusal = page("login", status_code=status, problem=str(error), next=next)
        refusal.headers.update(error.headers)
        return refusal
    if not holder:
        return RedirectResponse(login_path(next, failed=1), HTTPStatus.SEE_OTHER)
    answer = RedirectResponse(next, HTTPStatus.SEE_OTHER)
    await sign_in.start(request, token, holder, answer)
    return answer


@router.post("/logout")
@needs(None)
async def log_out(request: Request) -> Response:
    sign_in: SignIn = request.app.state.sign_in
    answer = RedirectResponse("/login", HTTPStatus.SEE_OTHER)
    await sign_in.end(request, answer)
    return answer


def _on_this_site(path: str) -> str:
    return path if _OWN_PATH.fullmatch(path) else "/"
