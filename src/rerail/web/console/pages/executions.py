"""Executions: the list, the live page, and starting, cancelling and resuming one."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Literal, get_args
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Query, Response
from pydantic import BaseModel, Field

from rerail.client import Client
from rerail.schemas.errors import NotFoundError, UsageError
from rerail.schemas.executions import ExecutionStatus
from rerail.schemas.requests import Action
from rerail.web.access import needs
from rerail.web.console.rendering import page
from rerail.web.console.routing import (
    BlankIsNone,
    ConsoleRoute,
    ExecutionId,
    Text,
    go_to,
    start,
)
from rerail.web.console.timeline import Timeline
from rerail.web.dependencies import AppClient
from rerail.web.params import parse_params

router = APIRouter(prefix="/executions", route_class=ConsoleRoute)

_PAGE_SIZE = 50


class Filters(BaseModel):
    name: Text = None
    status: Annotated[ExecutionStatus | None, BlankIsNone] = None
    action: Annotated[Action | None, BlankIsNone] = None
    days: Annotated[Annotated[int, Field(gt=0, le=36_500)] | None, BlankIsNone] = None
    children: bool = False
    before: ExecutionId | None = None

    def link(self, before: int | None) -> str:
        chosen = self.model_copy(update={"before": before}).model_dump(exclude_defaults=True)
        return f"/executions?{urlencode(chosen)}"


class RunForm(BaseModel):
    action: Literal["run", "rebuild"]
    name: str
    params: str = ""
    upstream: bool = False
    track: Text = None
    exclude: tuple[str, ...] = ()
    reason: Text = None


@router.get("")
async def history(client: AppClient, filters: Annotated[Filters, Query()]) -> Response:
    try:
        problem = None
        found = await client.history(
            filters.name,
            since=datetime.now(UTC) - timedelta(days=filters.days) if filters.days else None,
            status=filters.status,
            action=filters.action,
            before=filters.before,
            roots_only=not (filters.children or filters.name),
            limit=_PAGE_SIZE + 1,
        )
    except UsageError as error:  # a mistyped name, shown beside the field that holds it
        found, problem = [], str(error)
    return page(
        "executions",
        executions=found[:_PAGE_SIZE],
        has_older=len(found) > _PAGE_SIZE,
        filters=filters,
        problem=problem,
        statuses=get_args(ExecutionStatus),
        actions=get_args(Action),
    )


@router.post("")
@needs("operator")
async def run(client: AppClient, form: Annotated[RunForm, Form()]) -> Response:
    params = parse_params(filter(str.strip, form.params.splitlines()))
    options = form.model_dump(exclude={"action", "name"}) | {"params": params}
    return await start(client, form.action, form.name, **options)


@router.get("/{number}")
async def execution(client: AppClient, number: ExecutionId) -> Response:
    tree = await client.tree(number)
    if number not in tree:
        raise NotFoundError(f"There is no execution {number}.")
    shown = tree[number]
    compensation = tree.get(shown.compensation) if shown.compensation else None
    is_live = not all(member.has_ended for member in tree.values())
    return page(
        "execution",
        execution=shown,
        timeline=Timeline(tree, shown),
        compensation=compensation,
        undo_timeline=compensation and Timeline(tree, compensation),
        is_live=is_live,
        waiting=[member for member in tree.values() if member.waiting],
        can_resume=not is_live and await client.can_resume(number),
        obstacle=await _obstacle(client) if is_live else None,
        logs=await client.logs(number),
    )


@router.get("/{number}/changes")
async def changes(client: AppClient, number: ExecutionId) -> Response:
    return page("changes", execution=await client.show(number), diff=await client.diff(number))


@router.post("/{number}/cancel")
@needs("operator")
async def cancel(client: AppClient, number: ExecutionId) -> Response:
    return go_to(f"/executions/{(await client.cancel(number)).id}")


@router.post("/{number}/resume")
@needs("operator")
async def resume(client: AppClient, number: ExecutionId) -> Response:
    return go_to(f"/executions/{(await client.resume(number)).id}")


async def _obstacle(client: Client) -> str | None:
    services = await client.services()
    if not services.has_coordinator:
        return "No coordinator is running. Start one with: rerail coordinator"
    if queues := [queue for queue in services.unserved if services.ready.get(queue)]:
        return f"No worker serves {queues[0]}. Start one with: rerail worker --queue {queues[0]}"
    return None
