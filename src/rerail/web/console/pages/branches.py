"""Branches: the list, and how each differs from production."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from rerail.web.console.changed_rows import RowsPage
from rerail.web.console.rendering import page
from rerail.web.console.routing import ConsoleRoute
from rerail.web.dependencies import AppClient

router = APIRouter(prefix="/branches", route_class=ConsoleRoute)


@router.get("")
async def branches(client: AppClient) -> Response:
    return page("branches", branches=await client.branches())


@router.get("/{name}")
async def branch(client: AppClient, name: str, shown: Annotated[RowsPage, Query()]) -> Response:
    found, diff = await client.branch(name), await shown.of(client, branch=name)
    return page("branch", branch=found, diff=diff, shown=shown)
