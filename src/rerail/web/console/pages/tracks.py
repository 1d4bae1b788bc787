"""Tracks and processes: the list, and each one's own page."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Form, Response

from rerail.definitions.rendering import settings_of, to_yaml
from rerail.schemas.errors import NotFoundError, RerailError
from rerail.schemas.overview import ProcessInfo, TrackInfo
from rerail.web.access import needs
from rerail.web.console.rendering import page
from rerail.web.console.routing import ConsoleRoute, go_to
from rerail.web.dependencies import AppClient

router = APIRouter(prefix="/tracks", route_class=ConsoleRoute)


@router.get("")
async def overview(client: AppClient) -> Response:
    schedules = {it.name: it for it in await client.schedules()}
    return page(
        "tracks",
        tracks=await client.tracks(),
        processes=await client.processes(),
        schedules=schedules,
    )


@router.get("/{name}")
async def track_or_process(client: AppClient, name: str) -> Response:
    runnable: list[TrackInfo | ProcessInfo] = [*await client.tracks(), *await client.processes()]
    found = next((it for it in runnable if it.name == name), None)
    if found is None:
        raise NotFoundError(f"There is no track or process named {name}.")
    declared = found.definition.params if isinstance(found, ProcessInfo) else {}
    try:
        plan, problem = await client.plan(name, actions=False), None
    except RerailError as error:  # it must still be possible to edit or delete it
        plan, problem = None, str(error)
    return page(
        "track",
        track=found,
        is_process=isinstance(found, ProcessInfo),
        params={key: it.default or "" for key, it in declared.items() if it.default or it.required},
        plan=plan,
        can_backfill=plan and await client.can_backfill(name, plan),
        problem=problem,
        yaml=_process_yaml(found) if isinstance(found, ProcessInfo) else await client.as_yaml(name),
        schedule=next((it for it in await client.schedules() if it.name == name), None),
        runs=await client.history(name, limit=10),
    )


@router.post("/{name}/pause")
@needs("operator")
async def pause(client: AppClient, name: str, paused: Annotated[bool, Form()]) -> Response:
    name = await client.pause(name, paused=paused)
    return go_to(f"/tracks/{quote(name)}", f"{'Paused' if paused else 'Unpaused'} {name}.")


@router.post("/{name}/delete")
@needs("admin")
async def delete(client: AppClient, name: str, version: Annotated[str, Form()]) -> Response:
    await client.delete_track(name, version=version)
    return go_to("/tracks", f"Deleted {name}.")


def _process_yaml(process: ProcessInfo) -> str:
    return to_yaml({"processes": {process.name.partition(".")[2]: settings_of(process.definition)}})
