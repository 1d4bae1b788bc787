"""What is defined, and how it stands."""

from typing import Annotated

from fastapi import APIRouter, Query

from rerail.schemas.attention import Attention
from rerail.schemas.overview import Node, Pipeline, ProcessInfo, StageDetail
from rerail.schemas.reports import Plan, ScheduleStatus, Status
from rerail.web.access import needs
from rerail.web.api.paging import DEFAULT_LIMIT, Cursor, Limit, Page, page_by_name
from rerail.web.dependencies import AppClient
from rerail.web.errors import JsonRoute, blaming
from rerail.web.params import parse_params

router = APIRouter(route_class=JsonRoute, tags=["pipeline"])

Repeated = Annotated[tuple[str, ...], Query()]


@router.get("/status")
async def status(client: AppClient, track: str | None = None, branch: str | None = None) -> Status:
    return await client.status(track=track, branch=branch)


@router.get("/graph")
async def graph(client: AppClient) -> Pipeline:
    return await client.graph()


@router.get("/attention")
async def attention(client: AppClient) -> Attention:
    return await client.attention()


@router.get("/plan")
async def plan(
    client: AppClient,
    name: str | None = None,
    roots: Repeated = (),
    exclude: Repeated = (),
    upstream: bool = False,
    params: Annotated[tuple[str, ...], Query(description="Each as KEY=VALUE.")] = (),
) -> Plan:
    """The stages that a run of a name, or of roots, would include, and what each would do."""
    with blaming("params"):
        values = parse_params(params)
    with blaming("name" if name else "roots"):
        return await client.plan(
            name, roots=roots, exclude=exclude, upstream=upstream, params=values
        )


@router.get("/stages")
async def stages(
    client: AppClient, cursor: Cursor = "", limit: Limit = DEFAULT_LIMIT
) -> Page[Node]:
    """Stores too."""
    return page_by_name((await client.graph()).nodes, cursor, limit)


@router.get("/stages/{name}")
async def stage(client: AppClient, name: str) -> StageDetail:
    return await client.stage(name)


@router.get("/processes")
async def processes(
    client: AppClient, cursor: Cursor = "", limit: Limit = DEFAULT_LIMIT
) -> Page[ProcessInfo]:
    return page_by_name(await client.processes(), cursor, limit)


@router.get("/schedules")
async def schedules(
    client: AppClient, cursor: Cursor = "", limit: Limit = DEFAULT_LIMIT
) -> Page[ScheduleStatus]:
    return page_by_name(await client.schedules(), cursor, limit)


@router.post("/schedules/{name}/pause", status_code=204)
@needs("operator")
async def pause(client: AppClient, name: str) -> None:
    await client.pause(name)


@router.post("/schedules/{name}/unpause", status_code=204)
@needs("operator")
async def unpause(client: AppClient, name: str) -> None:
    await client.unpause(name)
