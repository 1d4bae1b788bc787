"""A stage's page, its table's rows at any commit, and a row's versions."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from rerail.schemas.errors import NotFoundError, RefusedError, UsageError
from rerail.web.console.chart import Chart
from rerail.web.console.rendering import page
from rerail.web.console.routing import ConsoleRoute
from rerail.web.console.row_choices import MOST_ROWS, RowChoices, blame_address
from rerail.web.dependencies import AppClient

router = APIRouter(prefix="/stages/{name}", route_class=ConsoleRoute)

_COMMITS_SHOWN = 15


@router.get("")
async def stage(client: AppClient, name: str) -> Response:
    detail = await client.stage(name)
    return page(
        "stage",
        stage=detail,
        chart=Chart(detail.runs),
        runs=await client.history(detail.status.name, limit=5),
        blame_address=blame_address,
    )


@router.get("/rows")
async def rows(client: AppClient, name: str, choices: Annotated[RowChoices, Query()]) -> Response:
    commits = await client.commits(name, before=choices.before, limit=_COMMITS_SHOWN + 1)
    found, problem = None, None
    try:
        found = await client.rows(
            name, commit=choices.commit, where=choices.match, limit=choices.limit
        )
    except (NotFoundError, RefusedError, UsageError) as error:  # shown beside the other commits
        problem = str(error)
    return page(
        "rows",
        name=found.table if found else name,
        choices=choices,
        found=found,
        problem=problem,
        commits=commits[:_COMMITS_SHOWN],
        has_older=len(commits) > _COMMITS_SHOWN,
        most_rows=MOST_ROWS,
        blame_address=blame_address,
    )


@router.get("/blame")
async def blame(client: AppClient, name: str, choices: Annotated[RowChoices, Query()]) -> Response:
    if not choices.match:
        raise UsageError("The address names no row. Choose one among the table's rows.")
    found = await client.blame(name, where=choices.match)
    columns = [*dict.fromkeys(column for it in reversed(found.versions) for column in it.cells)]
    return page("blame", blame=found, columns=columns, choices=choices, most_rows=MOST_ROWS)
