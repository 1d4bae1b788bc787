"""Branches. Their runs, promotion and deletion are requests; their definitions come from files."""

from fastapi import APIRouter

from rerail.schemas.branches import BranchInfo
from rerail.schemas.diffs import Diff
from rerail.schemas.errors import FieldError
from rerail.schemas.reports import PromotionPreview
from rerail.schemas.requests import Request
from rerail.web.access import needs
from rerail.web.api.paging import DEFAULT_LIMIT, Cursor, Limit, Page, page_by_name
from rerail.web.dependencies import AppClient
from rerail.web.errors import JsonRoute, blaming

router = APIRouter(route_class=JsonRoute, tags=["branches"])


@router.get("/branches")
async def branches(
    client: AppClient, cursor: Cursor = "", limit: Limit = DEFAULT_LIMIT
) -> Page[BranchInfo]:
    return page_by_name(await client.branches(), cursor, limit)


@router.get("/branches/{name}/diff")
async def branch_diff(
    client: AppClient, name: str, limit: Limit = 20, offset: int = 0, table: str | None = None
) -> Diff:
    """How it differs from production: all rows are counted, and `limit` of each kind are given."""
    return await client.diff(branch=name, limit=limit, offset=offset, table=table)


@router.post("/previews/promote")
@needs("viewer")
async def preview_promote(client: AppClient, request: Request) -> PromotionPreview:
    """What this request would change if it started now, or why it would be refused."""
    if request.action != "promote":
        raise FieldError([("action", "Only a promote is previewed here.")])
    with blaming("branch"):
        return await client.preview_promote(request.branch or "", accept=request.accept)
