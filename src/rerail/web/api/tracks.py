"""Tracks. Those declared in files are read-only."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import PlainTextResponse

from rerail.schemas.base import Model
from rerail.schemas.definitions import Track
from rerail.schemas.overview import TrackInfo
from rerail.web.access import needs
from rerail.web.api.paging import DEFAULT_LIMIT, Cursor, Limit, Page, page_by_name
from rerail.web.dependencies import AppClient
from rerail.web.errors import JsonRoute

router = APIRouter(prefix="/tracks", route_class=JsonRoute, tags=["tracks"])

Version = Annotated[
    str | None,
    Query(description="The one that this was made from, or `new`. With another, it is refused."),
]


class Saved(Model):
    name: str


@router.get("")
async def tracks(
    client: AppClient, cursor: Cursor = "", limit: Limit = DEFAULT_LIMIT
) -> Page[TrackInfo]:
    return page_by_name(await client.tracks(), cursor, limit)


@router.put("/{name}")
@needs("admin")
async def save_track(client: AppClient, name: str, track: Track, version: Version = None) -> Saved:
    """Create or replace a track of the project `console`."""
    written = track.model_dump(exclude_defaults=True)
    return Saved(name=await client.save_track(name, written, version=version))


@router.delete("/{name}", status_code=204)
@needs("admin")
async def delete_track(client: AppClient, name: str, version: Version = None) -> None:
    await client.delete_track(name, version=version)


@router.get("/{name}/yaml", response_class=PlainTextResponse)
async def track_as_yaml(client: AppClient, name: str) -> str:
    return await client.as_yaml(name)
