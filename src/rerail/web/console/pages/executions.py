"""Executions: the list, the live page, and starting, cancelling and resuming one."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Literal, get_args
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Query, Response
from pydantic import BaseModel, Field

from rerail.schemas.errors import ConflictError, UsageError
from rerail.schemas.executions import ExecutionStatus
from rerail.schemas.requests import Action
from rerail.web.access import needs
from rerail.web.console.changed_rows import RowsPage
from rerail.web.console.rendering import page
from rerail.web.console.request_choices import preview_address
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
from rerail.web.params import ParamFields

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


class RunForm(ParamFields):
    action: Literal["run", "rebuild"]
    name: Text = None
    branch: Text = None
    track: Text = None
    upstream: bool = False
    full: bool = False
    roots: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    reason: Text = None


@router.get("")
async def history(client: AppClient, filters: Annotated[Filters, Query()]) -> Response:
    try:
        problem = None
        found = await client.history(
            filters.name and filters.name.strip(),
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
    options = form.model_dump(exclude={"action", "name", *ParamFields.model_fields})
    return await start(client, form.action, form.name, params=form.params, **options)


@router.get("/{number}")
async def execution(client: AppClient, number: ExecutionId, all_steps: bool = False) -> Response:
    tree = await client.tree(number)
    shown, options = tree[number], await client.options(tree)
    compensation = tree.get(shown.compensation or 0)
    is_live = not all(member.has_ended for member in tree.values())
    return page(
        "execution",
        execution=shown,
        tree=tree,
        actions=options.actions,
        request=options.request,
        preview_address=options.request and preview_address(options.request),
        timeline=Timeline(tree, shown, is_whole=all_steps),
        compensation=compensation,
        undo_timeline=compensation and Timeline(tree, compensation, is_whole=all_steps),
        is_live=is_live,
        obstacles=(await client.services()).obstacles if is_live else (),
        logs=await client.logs(number),
    )


@router.get("/{number}/changes")
async def changes(
    client: AppClient, number: ExecutionId, shown: Annotated[RowsPage, Query()]
) -> Response:
    found, diff = await client.show(number), await shown.of(client, number)
    return page("changes", execution=found, diff=diff, shown=shown)


@router.post("/{number}/cancel")
@needs("operator")
async def cancel(client: AppClient, number: ExecutionId) -> Response:
    """It asks first if more would follow than that the steps stop."""
    try:
        await client.cancel(number, confirmed=())
    except ConflictError:
        return go_to(f"/cancel?execution={number}")
    return go_to(f"/executions/{number}")
