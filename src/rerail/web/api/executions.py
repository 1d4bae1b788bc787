"""Starting, stopping and reading executions."""

from http import HTTPStatus

from fastapi import APIRouter, Response

from rerail.schemas.base import Model
from rerail.schemas.diffs import Diff
from rerail.schemas.erasures import ErasurePreview
from rerail.schemas.errors import ConflictError, FieldError, NotFoundError
from rerail.schemas.executions import Execution, ExecutionStatus
from rerail.schemas.handover import HandoverPreview
from rerail.schemas.logs import LogLine
from rerail.schemas.reports import RollbackPreview
from rerail.schemas.requests import RUNS, Action, Request, Time
from rerail.schemas.retractions import RetractPreview
from rerail.schemas.values import Storable
from rerail.web.access import needs
from rerail.web.api.paging import DEFAULT_LIMIT, Limit, NumberCursor, Page, page, page_by_position
from rerail.web.dependencies import AppClient
from rerail.web.errors import JsonRoute, blaming

router = APIRouter(route_class=JsonRoute, tags=["executions"])


class Resumption(Model):
    skip: Storable | None = None  # a step of a rollback that was mended by hand
    reason: Storable | None = None


@router.post("/executions", status_code=HTTPStatus.ACCEPTED)
@needs("operator")
async def submit(client: AppClient, request: Request, response: Response) -> Execution:
    """Record a request, as the queue takes it. One idempotency key gives one execution."""
    # On the queue a wrong name can only be recorded. Here there is someone to tell.
    if request.branch:
        with blaming("branch"):
            if all(it.name != request.branch for it in await client.branches()):
                raise NotFoundError(f"There is no branch {request.branch}.")
    elif request.action in RUNS:
        with blaming("target" if request.target else "roots"):
            await client.plan(request.target, roots=request.roots, actions=False)
        if request.exclude:
            with blaming("exclude"):
                await client.plan(
                    request.target,
                    roots=request.roots,
                    exclude=request.exclude,
                    actions=False,
                    upstream=request.upstream,
                )
    elif request.action in ("adopt", "eject"):
        await preview_handover(client, request)
    elif request.target:
        with blaming("target"):
            await client.history(request.target, limit=1)
    elif request.execution:
        with blaming("execution"):
            await client.show(request.execution)
    handle = await client.submit(
        request.model_copy(update={"requester": request.requester or "http"})
    )
    execution = await client.show(handle.id)
    if request.idempotency_key != execution.idempotency_key:
        with blaming("idempotency_key"):
            raise ConflictError(execution.error)
    response.headers["Location"] = f"/api/executions/{handle.id}"
    return execution


@router.get("/executions")
async def history(
    client: AppClient,
    name: str | None = None,
    since: Time | None = None,
    status: ExecutionStatus | None = None,
    action: Action | None = None,
    roots_only: bool = False,
    cursor: NumberCursor = None,
    limit: Limit = DEFAULT_LIMIT,
) -> Page[Execution]:
    """Newest first, without their steps."""
    with blaming("name"):
        found = await client.history(
            name,
            since=since,
            status=status,
            action=action,
            roots_only=roots_only,
            before=cursor,
            limit=limit + 1,
        )
    return page(found, limit, lambda it: it.id)


@router.get("/executions/{id}")
async def show(client: AppClient, id: int) -> Execution:
    return await client.show(id)


@router.get("/executions/{id}/tree")
async def tree(
    client: AppClient, id: int, cursor: NumberCursor = None, limit: Limit = DEFAULT_LIMIT
) -> Page[Execution]:
    """It, its descendants and their compensations, oldest first."""
    found = [it for it in (await client.tree(id)).values() if it.id > (cursor or 0)]
    return page(found, limit, lambda it: it.id)


@router.get("/executions/{id}/logs")
async def logs(
    client: AppClient, id: int, cursor: NumberCursor = None, limit: Limit = DEFAULT_LIMIT
) -> Page[LogLine]:
    """What the Python hooks of its tree printed."""
    return page_by_position(await client.logs(id), cursor, limit)


@router.get("/executions/{id}/diff")
async def diff(
    client: AppClient, id: int, limit: Limit = 20, offset: int = 0, table: str | None = None
) -> Diff:
    """The rows that it changed: all are counted, and `limit` of each kind are given."""
    return await client.diff(id, limit=limit, offset=offset, table=table)


@router.post("/executions/{id}/cancel", status_code=HTTPStatus.ACCEPTED)
@needs("operator")
async def cancel(client: AppClient, id: int) -> Execution:
    return await client.show((await client.cancel(id)).id)


@router.post("/executions/{id}/resume", status_code=HTTPStatus.ACCEPTED)
@needs("operator")
async def resume(client: AppClient, id: int, how: Resumption | None = None) -> Execution:
    """Gives what goes on, which is its compensation if that is what failed."""
    handle = await client.resume(id, **dict(how or Resumption()))
    return await client.show(handle.id)


@router.post("/previews/rollback")
@needs("viewer")
async def preview_rollback(client: AppClient, request: Request) -> RollbackPreview:
    """What this request would undo if it started now, or why it would be refused."""
    if request.action != "rollback":
        raise FieldError([("action", "Only a rollback is previewed here.")])
    options = request.model_dump(exclude={"action", "target"}, exclude_defaults=True)
    with blaming("target" if request.target else "execution"):
        return await client.preview_rollback(request.target, **options)


@router.post("/previews/erase")
@needs("viewer")
async def preview_erase(client: AppClient, request: Request) -> ErasurePreview:
    """What this request would erase, compute again and leave, if it started now."""
    if not request.match:
        raise FieldError([("match", "Only an erase with a match is previewed here.")])
    with blaming("target"):
        return await client.preview_erase(request.target or "", match=request.match)


@router.post("/previews/retract")
@needs("viewer")
async def preview_retract(client: AppClient, request: Request) -> RetractPreview:
    """What this request would take out if it started now, or why it would be refused."""
    if request.action != "retract":
        raise FieldError([("action", "Only a retract is previewed here.")])
    options = request.model_dump(exclude={"action", "target"}, exclude_defaults=True)
    with blaming("target" if request.target else "execution"):
        return await client.preview_retract(request.target, **options)


@router.post("/previews/redo")
@needs("viewer")
async def preview_redo(client: AppClient, request: Request) -> RollbackPreview:
    """What this request would bring back if it started now, or why it would be refused."""
    if request.action != "redo":
        raise FieldError([("action", "Only a redo is previewed here.")])
    with blaming("execution"):
        return await client.preview_redo(request.execution or 0)


@router.post("/previews/handover")
@needs("viewer")
async def preview_handover(client: AppClient, request: Request) -> HandoverPreview:
    """The tables that an adopt or an eject would hand over, or why it would be refused."""
    if request.action not in ("adopt", "eject"):
        raise FieldError([("action", "Only an adopt or an eject is previewed here.")])
    with blaming("target"):
        if request.action == "adopt":
            return await client.preview_adopt(request.target)
        return await client.preview_eject(request.target or "")


@router.get("/previews/cleanup")
async def preview_cleanup(client: AppClient, as_of: Time | None = None) -> list[str]:
    """What a cleanup would delete."""
    return await client.preview_cleanup(as_of=as_of)
