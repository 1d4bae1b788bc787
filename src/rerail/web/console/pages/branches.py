"""Branches: the list, and how each differs from production."""

from fastapi import APIRouter, Response

from rerail.web.console.changed_rows import FIRST_ROWS, RowLimit
from rerail.web.console.rendering import page
from rerail.web.console.routing import ConsoleRoute
from rerail.web.dependencies import AppClient

router = APIRouter(prefix="/branches", route_class=ConsoleRoute)


@router.get("")
async def branches(client: AppClient) -> Response:
    return page("branches", branches=await client.branches())


@router.get("/{name}")
async def branch(client: AppClient, name: str, limit: RowLimit = FIRST_ROWS) -> Response:
    found, diff = await client.branch(name), await client.diff(branch=name, limit=limit)
    return page("branch", branch=found, diff=diff, limit=limit)
