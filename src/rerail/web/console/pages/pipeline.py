"""The start page, and the graph of all projects."""

from urllib.parse import quote

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from rerail.schemas.errors import NotFoundError, StrategyGoneError, UsageError
from rerail.web.console.rendering import page
from rerail.web.console.routing import ConsoleRoute, Text
from rerail.web.dependencies import AppClient

router = APIRouter(route_class=ConsoleRoute)


@router.get("/")
async def start(client: AppClient) -> Response:
    return page("start", attention=await client.attention())


@router.get("/graph")
async def graph(client: AppClient, track: Text = None) -> Response:
    planned, problem = None, None
    try:
        if track:
            planned = [step.stage for step in (await client.plan(track, actions=False)).steps]
    except (NotFoundError, StrategyGoneError, UsageError) as error:  # another can still be chosen
        planned, problem = [], str(error)
    return page(
        "pipeline", pipeline=await client.graph(), track=track, planned=planned, problem=problem
    )


@router.get("/named/{name}")
async def named(client: AppClient, name: str) -> Response:
    """An execution knows its target's name, but not what kind of thing that is."""
    is_stage = all(it.name != name for it in (*await client.tracks(), *await client.processes()))
    return RedirectResponse(f"/{'stages' if is_stage else 'tracks'}/{quote(name)}")
