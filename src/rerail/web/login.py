"""Exchanges the token for a cookie, so that no page or script has to hold it."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, Request
from fastapi.responses import RedirectResponse

from rerail.web.access import needs
from rerail.web.credentials import COOKIE, SESSION_SECONDS, Credentials
from rerail.web.errors import JsonRoute

router = APIRouter(route_class=JsonRoute, include_in_schema=False)


@router.post("/login")
@needs(None)
async def log_in(request: Request, token: Annotated[str, Form()] = "") -> RedirectResponse:
    credentials: Credentials = request.app.state.credentials
    if not credentials.is_token(token.strip()):
        return RedirectResponse("/login?failed=1", HTTPStatus.SEE_OTHER)
    response = RedirectResponse("/", HTTPStatus.SEE_OTHER)
    response.set_cookie(
        COOKIE,
        credentials.cookie(),
        max_age=SESSION_SECONDS,
        httponly=True,
        samesite="strict",
        secure=request.headers.get("origin", request.scope["scheme"]).startswith("https"),
    )
    return response


@router.post("/logout")
@needs(None)
async def log_out() -> RedirectResponse:
    response = RedirectResponse("/login", HTTPStatus.SEE_OTHER)
    response.delete_cookie(COOKIE, httponly=True, samesite="strict")
    return response
