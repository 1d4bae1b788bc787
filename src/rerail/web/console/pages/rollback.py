"""A rollback's preview, and its confirmation."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Response
from pydantic import BaseModel

from rerail.web.access import needs
from rerail.web.console.rendering import page
from rerail.web.console.routing import ConsoleRoute, ExecutionId, Text, start
from rerail.web.dependencies import AppClient

router = APIRouter(prefix="/rollback", route_class=ConsoleRoute)


class Choice(BaseModel):
    name: Text = None
    execution: ExecutionId | None = None
    children: bool = False
    cascade: bool = False
    pause: bool = False


class Confirmation(Choice):
    steps: str = ""  # the ids that the preview showed, in one field since there may be thousands
    reason: Text = None


@router.get("")
async def preview(client: AppClient, choice: Annotated[Choice, Query()]) -> Response:
    found = await client.preview_rollback(**choice.model_dump())
    return page("rollback", choice=choice, preview=found)


@router.post("")
@needs("operator")
async def confirm(client: AppClient, form: Annotated[Confirmation, Form()]) -> Response:
    options = form.model_dump(exclude={"name", "steps"}) | {"confirmed": form.steps.split()}
    return await start(client, "rollback", form.name, **options)
