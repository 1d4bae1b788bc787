"""Tracks. Those declared in files are read-only."""

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse

from rerail.schemas.base import Model
from rerail.schemas.definitions import Track
from rerail.schemas.overview import TrackInfo
from rerail.web.access import needs
from rerail.web.api.paging import DEFAULT_LIMIT, Cursor, Limit, Page, page_by_name
from rerail.web.dependencies import AppClient
from rerail.web.errors import JsonRoute

router = APIRouter(prefix="/tracks", route_class=JsonRoute, tags=["tracks"])


class Saved(Model):
    name: str


@router.get("")
async def tracks(
    client: AppClient, cursor: Cursor = "", limit: Limit = DEFAULT_LIMIT
) -> Page[TrackInfo]:
    return page_by_name((await client.graph()).tracks, cursor, limit)


@router.put("/{name}")
@needs("admin")
async def save_track(client: AppClient, name: str, track: Track) -> Saved:
    """Create or replace a track of the project `console`."""
    return Saved(name=await client.save_track(name, track.model_dump(exclude_defaults=True)))


@router.delete("/{name}", status_code=204)
@needs("admin")
async def delete_track(client: AppClient, name: str) -> None:
    await client.delete_track(name)


@router.get("/{name}/yaml", response_class=PlainTextResponse)
async def track_as_yaml(client: AppClient, name: str) -> str:
    return await client.as_yaml(name)
