"""The actions that are shown before they are done. Each is a page, and a form that confirms it."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any

from fastapi import APIRouter, Form, Query, Response

from rerail.client import Client
from rerail.schemas.confirmations import Preview
from rerail.schemas.errors import RefusedError, UsageError
from rerail.schemas.tokens import Role
from rerail.web.access import needs
from rerail.web.console.changed_rows import RowsPage
from rerail.web.console.rendering import page
from rerail.web.console.request_choices import Choices, Confirmation
from rerail.web.console.routing import ConsoleRoute, go_to, start
from rerail.web.dependencies import AppClient

router = APIRouter(route_class=ConsoleRoute)

Facts = dict[str, Any]  # for the template; among them the `preview`, once enough is chosen
Look = Callable[[Client, Choices], Awaitable[Facts]]
Do = Callable[[Client, Confirmation], Awaitable[Response]]


def _previews(path: str, role: Role, do: Do) -> Callable[[Look], Look]:
    def add_routes(look: Look) -> Look:
        @router.get(f"/{path}", name=f"preview {path}")
        async def show(client: AppClient, choices: Annotated[Choices, Query()]) -> Response:
            facts: Facts = {"preview": None, "problem": None}
            try:
                facts |= await look(client, choices)
            except (UsageError, RefusedError) as error:  # shown beside the choices that mend it
                facts["problem"] = str(error)
            facts["destinations"] = await _destinations(client, choices)
            return page(f"previews/{path}", path=path, role=role, choices=choices, **facts)

        @router.post(f"/{path}", name=f"confirm {path}")
        @needs(role)
        async def confirm(client: AppClient, form: Annotated[Confirmation, Form()]) -> Response:
            return await do(client, form)

        return look

    return add_routes


def _submit(action: str) -> Do:
    async def submit(client: Client, form: Confirmation) -> Response:
        typed = {"params": form.params, "reason": form.reason, "confirmed": form.confirmed}
        return await start(client, action, form.name, **form.options, **typed)

    return submit


async def _delete_branch(client: Client, form: Confirmation) -> Response:
    """Nothing else of the form is passed on, since a drop with a name deletes a table."""
    how = {"branch": _branch(form), "reason": form.reason, "confirmed": form.confirmed}
    return await start(client, "drop", None, **how)


async def _resume(client: Client, form: Confirmation) -> Response:
    how = {"skip": form.skip, "reason": form.reason}
    handle = await client.resume(_execution(form), **how, confirmed=form.confirmed)
    return go_to(f"/executions/{handle.id}")


async def _cancel(client: Client, form: Confirmation) -> Response:
    handle = await client.cancel(_execution(form), confirmed=form.confirmed)
    return go_to(f"/executions/{handle.id}")


@_previews("rollback", "operator", _submit("rollback"))
async def rollback(client: Client, choices: Choices) -> Facts:
    named = await client.show(choices.execution) if choices.execution else None
    preview = await client.preview_rollback(choices.name, **choices.options)
    return {"preview": preview, "discards": bool(named and named.held and not named.published)}


@_previews("redo", "operator", _submit("redo"))
async def redo(client: Client, choices: Choices) -> Facts:
    return {"preview": await client.preview_redo(_execution(choices))}


@_previews("retract", "operator", _submit("retract"))
async def retract(client: Client, choices: Choices) -> Facts:
    if not (choices.file or choices.execution):
        return {}
    return {"preview": await client.preview_retract(choices.name, **choices.options)}


@_previews("publish", "operator", _submit("publish"))
async def publish(client: Client, choices: Choices) -> Facts:
    preview = await client.preview_publish(_execution(choices))
    shown = RowsPage()
    diff = None if preview.refusal else await shown.of(client, choices.execution)
    return {"preview": preview, "diff": diff, "shown": shown}


@_previews("backfill", "operator", _submit("backfill"))
async def backfill(client: Client, choices: Choices) -> Facts:
    if not (choices.start and choices.end):
        return {}
    names = {"start", "end", "every", "upstream", "roots", "exclude"}
    plan = await client.plan(choices.name, actions=False, **choices.model_dump(include=names))
    return {"preview": Preview(basis=plan.basis), "plan": plan}


@_previews("promote", "admin", _submit("promote"))
async def promote(client: Client, choices: Choices) -> Facts:
    accept = choices.options.get("accept", ())
    return {"preview": await client.preview_promote(_branch(choices), accept=accept)}


@_previews("delete-branch", "admin", _delete_branch)
async def delete_branch(client: Client, choices: Choices) -> Facts:
    branch = await client.branch(_branch(choices))
    return {"preview": Preview(basis=[branch.version]), "branch": branch}


@_previews("resume", "operator", _resume)
async def resume(client: Client, choices: Choices) -> Facts:
    return {"preview": await client.preview_resume(_execution(choices))}


@_previews("cancel", "operator", _cancel)
async def cancel(client: Client, choices: Choices) -> Facts:
    preview = await client.preview_cancel(_execution(choices))
    return {"preview": preview, "trees": {it: await client.tree(it) for it in preview.undoes}}


async def _destinations(client: Client, choices: Choices) -> list[str]:
    """The tracks in whose destination a stage may be meant."""
    found = {choices.track} if choices.track else set()
    if choices.name and not choices.branch:
        found.update(await client.destinations(choices.name))
    return sorted(found)


def _execution(choices: Choices) -> int:
    if choices.execution is None:
        raise UsageError("The address names no execution.")
    return choices.execution


def _branch(choices: Choices) -> str:
    if choices.branch is None:
        raise UsageError("The address names no branch.")
    return choices.branch
