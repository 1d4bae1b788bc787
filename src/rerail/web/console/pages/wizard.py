"""The track wizard: a form beside the graph, with its plan and ticks shown as it is filled in."""

from datetime import UTC, datetime
from itertools import islice
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Form, Query, Request, Response
from pydantic import ValidationError

from rerail.client import Client
from rerail.schemas.definitions import Track
from rerail.schemas.errors import NotFoundError, RerailError, UsageError
from rerail.schemas.overview import TrackInfo
from rerail.schemas.reports import Plan
from rerail.web.access import needs
from rerail.web.console.choices import time_zones, writes
from rerail.web.console.rendering import page
from rerail.web.console.routing import ConsoleRoute, explained, go_to, start
from rerail.web.console.track_form import DEFAULT_ON_FAILURE, TrackForm
from rerail.web.dependencies import AppClient

router = APIRouter(prefix="/wizard", route_class=ConsoleRoute)

_TICKS_SHOWN = 4


@router.get("")
@needs("operator")
async def wizard(
    client: AppClient, request: Request, form: Annotated[TrackForm, Query()]
) -> Response:
    """The page keeps its draft in the address, so that it outlives the page."""
    saved = await _saved(client, form)
    if "version" not in request.query_params:
        if form.edit and not saved:
            raise NotFoundError(f"{form.edit} is not a track that was made in the console.")
        form = (
            TrackForm.of(saved) if saved else TrackForm.blank(request.query_params.getlist("root"))
        )
    return page(
        "wizard",
        nodes=await client.outline(),
        form=form,
        is_outdated=bool(form.edit) and form.version != (saved and saved.version),
        replicates=saved and saved.definition.replicate,
        strategies=await client.strategies(),
        time_zones=time_zones(),
    )


@router.post("/preview")
@needs("operator")
async def preview(client: AppClient, form: Annotated[TrackForm, Form()]) -> Response:
    """A form that is half filled in is no error, so its faults are part of the answer."""
    plan = plan_fault = schedule = schedule_fault = None
    try:
        plan = await _plan(client, form)
    except (RerailError, ValidationError) as error:
        plan_fault = explained(error)
    try:
        schedule = form.schedule()
    except (RerailError, ValidationError) as error:
        schedule_fault = explained(error)
    chosen = [it.definition for it in await client.strategies() if it.name == form.data_strategy]
    return page(
        "wizard_preview",
        plan=plan,
        plan_fault=plan_fault,
        schedule=schedule,
        ticks=schedule and [*islice(schedule.ticks_after(datetime.now(UTC)), _TICKS_SHOWN)],
        schedule_fault=schedule_fault,
        data_strategy=form.data_strategy,
        strategy=chosen[0] if chosen else None,
        writes=writes(chosen[0]) if chosen else None,
    )


@router.post("/run")
@needs("operator")
async def run_without_saving(client: AppClient, form: Annotated[TrackForm, Form()]) -> Response:
    _require_roots(form)
    saved = await _saved(client, form)
    is_placed = form.data_strategy or (saved and saved.definition.replicate)
    if is_placed or form.on_failure != DEFAULT_ON_FAILURE:
        raise UsageError(
            "Only a saved track has a data strategy, or does other than hold a failed run. Save it."
        )
    return await start(client, "run", None, roots=form.roots, exclude=form.exclude)


@router.post("")
@needs("admin")
async def save(client: AppClient, form: Annotated[TrackForm, Form()]) -> Response:
    _require_roots(form)
    before = saved.definition if (saved := await _saved(client, form)) else None
    name = await client.save_track(form.edit or form.name, form.track(before), version=form.version)
    if form.intent == "save":
        return go_to(f"/tracks/{quote(name)}", f"Saved {name}.")
    return await start(client, "run", name)


def _require_roots(form: TrackForm) -> None:
    if not form.roots:
        raise UsageError("Choose at least one root on the graph.")


async def _plan(client: Client, form: TrackForm) -> Plan | None:
    if not form.roots:
        return None
    saved = await _saved(client, form)
    replicate = saved.definition.replicate if saved else None
    draft = Track(roots=form.roots, exclude=form.exclude, replicate=replicate)
    return await client.plan_track(draft)


async def _saved(client: Client, form: TrackForm) -> TrackInfo | None:
    tracks = await client.tracks() if form.edit else ()
    return next((it for it in tracks if it.name == form.edit and it.is_editable), None)
