"""Data strategies: the overview, and creating, editing and deleting one."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel

from rerail.client import Client
from rerail.schemas.catalog import CONSOLE_PROJECT
from rerail.schemas.errors import NotFoundError, UsageError
from rerail.schemas.reports import StrategyInfo
from rerail.web.access import needs
from rerail.web.console.choices import combinations, writes
from rerail.web.console.rendering import page
from rerail.web.console.routing import BlankIsNone, ConsoleRoute, Text, go_to
from rerail.web.dependencies import AppClient

router = APIRouter(route_class=ConsoleRoute)

Days = Annotated[int | None, BlankIsNone]


class Editable(BaseModel):
    name: str
    extracted_days: Days = None
    processed_days: Days = None
    database_days: Days = None


class Creation(Editable):
    database: str
    connection: Text = None
    extracted_mode: Text = None
    extracted_schema: Text = None
    extracted_override: bool = False
    processed_mode: str
    processed_schema: Text = None
    processed_override: bool = False


@router.get("/strategies")
async def overview(client: AppClient, search: Text = None) -> Response:
    return page("strategies", strategies=await client.strategies(search), search=search)


@router.get("/new-strategy")
@needs("admin")
async def creation_form(client: AppClient) -> Response:
    return page("strategy_new", combinations=combinations(), connections=await client.connections())


@router.post("/strategies")
@needs("admin")
async def create(client: AppClient, form: Annotated[Creation, Form()]) -> Response:
    await _check_is_free(client, form.name)
    extracted = _given(
        database=form.database,
        connection=form.connection,
        mode=form.extracted_mode,
        schema=form.extracted_schema,
        schema_override=form.extracted_override,
    )
    processed = _given(
        mode=form.processed_mode,
        schema=form.processed_schema,
        schema_override=form.processed_override,
    )
    return await _save(client, form, extracted, processed)


@router.get("/strategies/{name}")
async def strategy(client: AppClient, name: str) -> Response:
    found = await _named(client, name)
    database = found.definition.extracted.database
    return page(
        "strategy",
        strategy=found,
        is_editable=found.project == CONSOLE_PROJECT,
        writes=writes(found.definition),
        database_expires=any(
            it["database_expires"] for it in combinations() if it["database"] == database
        ),
        yaml=await client.as_yaml(name),
    )


@router.post("/strategies/{name}")
@needs("admin")
async def edit(client: AppClient, name: str, form: Annotated[Editable, Form()]) -> Response:
    before = (await _named(client, name)).definition
    if form.name != name:
        await _check_is_free(client, form.name)
    extracted, processed = (
        area.model_dump(exclude_defaults=True, exclude={"delete_after_days"})
        for area in (before.extracted, before.processed)
    )
    return await _save(client, form, extracted, processed, name if form.name != name else None)


@router.post("/strategies/{name}/delete")
@needs("admin")
async def delete(client: AppClient, name: str, force: Annotated[bool, Form()] = False) -> Response:
    await client.delete_strategy(name, force=force, console_only=True)
    return go_to("/strategies")


async def _save(
    client: Client,
    form: Editable,
    extracted: dict[str, object],
    processed: dict[str, object],
    renamed_from: str | None = None,
) -> Response:
    written = _given(
        extracted=extracted | _given(delete_after_days=form.extracted_days),
        processed=processed | _given(delete_after_days=form.processed_days),
        delete_database_after_days=form.database_days,
        renamed_from=renamed_from,
    )
    return go_to(f"/strategies/{quote(await client.save_strategy(form.name, written))}")


async def _named(client: Client, name: str) -> StrategyInfo:
    for found in await client.strategies():
        if found.name == name:
            return found
    raise NotFoundError(f"There is no data strategy {name}.")


async def _check_is_free(client: Client, name: str) -> None:
    """Saving under a name that exists would edit that strategy."""
    if any(it.name == name for it in await client.strategies()):
        raise UsageError(f"There is a data strategy named {name} already.")


def _given(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value is not None}
