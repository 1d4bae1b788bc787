"""Data strategies. Those declared in files are read-only."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import PlainTextResponse

from rerail.schemas.base import Model
from rerail.schemas.reports import StrategyInfo, StrategyPreview
from rerail.schemas.strategies import DataStrategy
from rerail.web.access import needs
from rerail.web.api.paging import DEFAULT_LIMIT, Cursor, Limit, Page, page_by_name
from rerail.web.api.tracks import Saved, Version
from rerail.web.dependencies import AppClient
from rerail.web.errors import JsonRoute

router = APIRouter(route_class=JsonRoute, tags=["strategies"])


class Deleted(Model):
    tracks: tuple[str, ...]  # that still name it, and will fail


@router.get("/strategies")
async def strategies(
    client: AppClient, search: str | None = None, cursor: Cursor = "", limit: Limit = DEFAULT_LIMIT
) -> Page[StrategyInfo]:
    return page_by_name(await client.strategies(search), cursor, limit)


@router.put("/strategies/{name}")
@needs("admin")
async def save_strategy(
    client: AppClient,
    name: str,
    strategy: DataStrategy,
    version: Version = None,
    confirmed: Annotated[list[int] | None, Query(description="The basis of a preview.")] = None,
) -> Saved:
    """Create one, or edit its deletion periods and, with `renamed_from`, its name."""
    written = strategy.model_dump(exclude_unset=True)
    return Saved(
        name=await client.save_strategy(name, written, version=version, confirmed=confirmed)
    )


@router.post("/strategies/{name}/preview")
@needs("admin")
async def preview_strategy(
    client: AppClient, name: str, strategy: DataStrategy, version: Version = None
) -> StrategyPreview:
    """What saving it would delete."""
    written = strategy.model_dump(exclude_unset=True)
    return await client.preview_strategy(name, written, version=version)


@router.delete("/strategies/{name}")
@needs("admin")
async def delete_strategy(
    client: AppClient, name: str, force: bool = False, version: Version = None
) -> Deleted:
    """Its data stays until it is due. Without `force` it is refused while tracks use it."""
    return Deleted(
        tracks=await client.delete_strategy(name, force=force, console_only=True, version=version)
    )


@router.get("/strategies/{name}/yaml", response_class=PlainTextResponse)
async def strategy_as_yaml(client: AppClient, name: str) -> str:
    return await client.as_yaml(name)


@router.get("/connections")
async def connections(client: AppClient) -> list[str]:
    """Those that a strategy made here may use."""
    return await client.connections()
