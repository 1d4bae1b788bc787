"""The track wizard: a form beside the graph, with its plan and ticks shown as it is filled in."""

from datetime import UTC, datetime
from itertools import islice
from typing import Annotated, Literal
from urllib.parse import quote
from zoneinfo import ZoneInfo

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel, ValidationError

from rerail.client import Client
from rerail.definitions.schedules import schedule_faults
from rerail.schemas.definitions import Track
from rerail.schemas.errors import RerailError, UsageError
from rerail.schemas.watched import Watched
from rerail.web.access import needs
from rerail.web.console import words
from rerail.web.console.choices import writes
from rerail.web.console.rendering import page
from rerail.web.console.routing import ConsoleRoute, Text, explained, go_to, start
from rerail.web.dependencies import AppClient

router = APIRouter(prefix="/wizard", route_class=ConsoleRoute)

_TICKS_SHOWN = 4
_ON_FAILURE = Track.model_fields["on_failure"]


class TrackForm(BaseModel):
    intent: Literal["save", "save_and_run", "run"] = "save"
    editing: Text = None
    name: str = ""
    roots: list[str] = []
    exclude: list[str] = []
    timing: Literal["none", "cron", "every", "at"] = "none"
    cron: str = "0 6 * * *"
    every: str = "1h"
    at: str = ""
    timezone: str = "UTC"
    overlap: str = "skip"
    catch_up: str = "latest"
    on_failure: str = _ON_FAILURE.default
    data_strategy: Text = None
    extracted_schema: Text = None
    processed_schema: Text = None

    @classmethod
    def of(cls, name: str, track: Track) -> "TrackForm":
        fields = track.model_dump(include=set(cls.model_fields))
        if schedule := track.schedule:
            timings = {
                "cron": schedule.cron,
                "every": schedule.every and words.interval(schedule.every),
                "at": schedule.at and schedule.at.isoformat(),
            }
            timing, value = next(item for item in timings.items() if item[1])
            fields |= schedule.model_dump(include={"timezone", "overlap", "catch_up"})
            fields |= {"timing": timing, timing: value}
        return cls(editing=name, name=name.partition(".")[2], **fields)

    def schedule(self) -> dict[str, object] | None:
        if self.timing == "none":
            return None
        return self.model_dump(include={self.timing, "timezone", "overlap", "catch_up"})

    def track(self, before: Track | None) -> dict[str, object]:
        """The keys that the wizard does not show stay as they were."""
        track = before.model_dump(mode="json", exclude_defaults=True) if before else {}
        track |= self.model_dump(include=set(Track.model_fields))
        track["schedule"] = schedule = self.schedule()
        if schedule and before and before.schedule and before.schedule.params:
            schedule["params"] = before.schedule.params
        return {key: value for key, value in track.items() if value}


@router.get("")
@needs("admin")
async def wizard(client: AppClient, edit: Text = None, root: Text = None) -> Response:
    pipeline = await client.graph()
    form = TrackForm(roots=[root] if root else [])
    if edit:
        form = TrackForm.of(edit, await _editable(client, edit))
    return page("wizard", pipeline=pipeline, form=form, strategies=await client.strategies())


@router.post("/preview")
@needs("admin")
async def preview(client: AppClient, form: Annotated[TrackForm, Form()]) -> Response:
    """A form that is half filled in is no error, so its faults are part of the answer."""
    plan = plan_fault = ticks = schedule_fault = None
    try:
        plan = (
            await client.plan(roots=form.roots, exclude=form.exclude, actions=False)
            if form.roots
            else None
        )
    except RerailError as error:
        plan_fault = explained(error)
    try:
        ticks = _next_ticks(form)
    except (RerailError, ValidationError) as error:
        schedule_fault = explained(error)
    chosen = [it.definition for it in await client.strategies() if it.name == form.data_strategy]
    return page(
        "wizard_preview",
        plan=plan,
        plan_fault=plan_fault,
        ticks=ticks,
        schedule_fault=schedule_fault,
        writes=writes(chosen[0]) if chosen else None,
    )


@router.post("")
@needs("admin")
async def finish(client: AppClient, form: Annotated[TrackForm, Form()]) -> Response:
    if not form.roots:
        raise UsageError("Choose at least one root on the graph.")
    if form.intent == "run":
        if form.data_strategy or form.on_failure != _ON_FAILURE.default:
            raise UsageError(
                "Only a saved track has a data strategy, or does other than hold a failed run. "
                "Save it."
            )
        return await start(client, "run", None, roots=form.roots, exclude=form.exclude)
    before = await _editable(client, form.editing) if form.editing else None
    if not before and form.name in (name.partition(".")[2] for name in await _saved(client)):
        raise UsageError(f"There is a track named {form.name} already. Edit it, or rename this.")
    name = await client.save_track(form.name, form.track(before))
    if form.intent == "save":
        return go_to(f"/tracks/{quote(name)}")
    return await start(client, "run", name)


def _next_ticks(form: TrackForm) -> list[datetime] | None:
    watched = Watched.model_validate({"schedule": form.schedule()})
    if watched.schedule is None:
        return None
    if fault := next(schedule_faults(watched), None):
        raise UsageError(f"The track {fault[1]}")
    ticks = islice(watched.schedule.ticks_after(datetime.now(UTC)), _TICKS_SHOWN)
    return [tick.astimezone(ZoneInfo(watched.schedule.timezone)) for tick in ticks]


async def _saved(client: Client) -> dict[str, Track]:
    return {it.name: it.definition for it in (await client.graph()).tracks if it.is_editable}


async def _editable(client: Client, name: str) -> Track:
    if track := (await _saved(client)).get(name):
        return track
    raise UsageError(f"{name} is not a track that was made in the console.")
