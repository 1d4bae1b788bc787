"""The page that asks for the token."""

from fastapi import APIRouter, Response

from rerail.web.console.rendering import page
from rerail.web.console.routing import ConsoleRoute

router = APIRouter(route_class=ConsoleRoute)


@router.get("/login")
async def login(failed: bool = False) -> Response:
    return page("login", failed=failed)
